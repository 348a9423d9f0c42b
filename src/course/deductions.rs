//! What each mistake costs a program.

use std::collections::{BTreeMap, BTreeSet};

use serde::Deserialize;

use super::mistake::MistakeId;

/// The shares of the marks that an assignment sets in place of the usual ones.
#[derive(Clone, Debug, Default, Deserialize)]
pub(crate) struct Deductions(BTreeMap<MistakeId, f64>);

fn usual(mistake: MistakeId) -> f64 {
    use MistakeId::*;
    match mistake {
        ExitBeforeWall => 0.1,
        Bounds | WrongStart | WrongReport | SharedVariable => 0.2,
        ExitTest | AlwaysFalse | WrongStep | MissingDirection | NoUnmark | WrongOrder => 0.3,
        // A program makes these when it has another style than the one that is set.
        SkippedCall | ExtraCall => 0.3,
        Visited | ThroughWall | ResultDropped => 0.4,
        NoBacktrack | Unknown => 0.5,
        NotAttempted => 1.0,
        // Only written work has these, and is scored in another way.
        WrongOutcome | WrongReturn | WrongResume | Incomplete | WrongMark | WrongPath => 0.5,
        WrongCaller | SwappedAxes | SkippedDeadEnd => 0.5,
    }
}

impl Deductions {
    /// The first that is not a share from 0 to 1.
    pub fn impossible(&self) -> Option<MistakeId> {
        self.0.iter().find(|(_, share)| !(0.0..=1.0).contains(*share)).map(|(&mistake, _)| mistake)
    }

    /// The score of a program with these mistakes. One that is made twice costs once.
    pub fn left_after(&self, mistakes: impl Iterator<Item = MistakeId>) -> f64 {
        let cost = |mistake: MistakeId| self.0.get(&mistake).copied().unwrap_or(usual(mistake));
        (1.0 - mistakes.collect::<BTreeSet<_>>().into_iter().map(cost).sum::<f64>()).max(0.0)
    }
}
