//! What all of a program's runs show of its tests: the direction that each is about, and those that are about none.

use std::collections::{HashMap, HashSet};

use super::flow::{Chance, Decision, Try};
use super::trial::{Call, Trial};
use crate::maze::{Dir, Pos};
use crate::program::instrument::lines::Mark;

#[derive(Clone, Debug, Default)]
pub(crate) struct Ways {
    /// The step that each chance takes when it is not turned down. Empty if that varies.
    steps: HashMap<Chance, Pos>,
    /// The outcomes that are seen only once the exit has been reached, as that of `if (found) return;`.
    after_exit: HashSet<Mark>,
}

/// A direction that a call tried.
#[derive(Clone, Copy)]
pub(crate) enum Tried {
    /// The index of the call that it made.
    Called(usize),
    TurnedDown(Dir, Decision),
}

fn steps(trials: &[Trial]) -> Option<HashMap<Chance, Pos>> {
    let mut steps = HashMap::new();
    for trial in trials {
        for call in &trial.calls {
            let Some((chance, parent)) = call.chance.zip(call.parent) else { continue };
            let step = call.pos.minus(trial.calls[parent].pos);
            if *steps.entry(chance).or_insert(step) != step {
                return None;
            }
        }
    }
    Some(steps)
}

fn after_exit(trials: &[Trial]) -> HashSet<Mark> {
    let (mut before, mut after) = (HashSet::new(), HashSet::new());
    for trial in trials {
        let arrival = trial.calls.iter().position(|call| trial.is_open_exit(call.pos)).unwrap_or(usize::MAX);
        for (index, call) in trial.calls.iter().enumerate() {
            let mut is_late = index > arrival;
            let mut note =
                |is_late: bool, test: Mark| if is_late { after.insert(test) } else { before.insert(test) };
            let mut children = call.children.iter();
            for each in &call.flow.tries {
                match each {
                    Try::Called(_) => {
                        is_late |=
                            children.next().is_some_and(|&child| trial.calls[child].last_inside >= arrival)
                    }
                    Try::TurnedDown(_, decision) => _ = note(is_late, decision.test),
                }
            }
            call.flow.decision.inspect(|decision| _ = note(is_late, decision.test));
        }
    }
    // Without a run that never finds the exit, any test may be late by chance.
    let has_hopeless = trials.iter().any(|trial| !trial.maze.is_solvable() && trial.calls.len() > 1);
    after.into_iter().filter(|test| has_hopeless && !before.contains(test)).collect()
}

impl Ways {
    pub fn of(trials: &[Trial]) -> Self {
        Self { steps: steps(trials).unwrap_or_default(), after_exit: after_exit(trials) }
    }

    pub fn dir_of(&self, chance: Chance) -> Option<Dir> {
        Pos::default().dir_to(*self.steps.get(&chance)?)
    }

    /// Whether the call was turned back because the search was over, whatever its cell holds.
    pub fn is_too_late(&self, call: &Call) -> bool {
        !call.makes_calls()
            && call.flow.decision.is_some_and(|decision| self.after_exit.contains(&decision.test))
    }

    /// In order. A test whose direction is not known is left out.
    pub fn tried<'a>(&'a self, call: &'a Call) -> impl Iterator<Item = Tried> + 'a {
        let mut children = call.children.iter().copied();
        call.flow.tries.iter().filter_map(move |each| match *each {
            Try::Called(_) => children.next().map(Tried::Called),
            Try::TurnedDown(_, decision) if self.after_exit.contains(&decision.test) => None,
            Try::TurnedDown(chance, decision) => Some(Tried::TurnedDown(self.dir_of(chance)?, decision)),
        })
    }

    pub fn dirs_tried<'a>(&'a self, trial: &'a Trial, call: &'a Call) -> impl Iterator<Item = Dir> + 'a {
        self.tried(call).filter_map(|each| match each {
            Tried::Called(child) => call.pos.dir_to(trial.calls[child].pos),
            Tried::TurnedDown(dir, _) => Some(dir),
        })
    }

    /// Whether it turned a direction down by a test.
    pub fn has_tested(&self, call: &Call) -> bool {
        self.tried(call).any(|each| matches!(each, Tried::TurnedDown(..)))
    }
}
