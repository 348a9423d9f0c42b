//! One edit, how unusual it is, and the text that it gives.

use std::ops::Range;

use super::layout;
use crate::course::mistake::MistakeId;
use crate::program::syntax::node::Node;
use crate::program::syntax::source::{Edit, Source};

/// How far from the usual an edit is. Edits are tried in this order, and of those that work the cheapest is given.
pub(crate) type Cost = i32;

/// The code as it stands is nearly always a slip.
pub(crate) const CERTAIN: Cost = 0;
/// Many students make the slip that it mends.
pub(crate) const COMMON: Cost = 4;
pub(crate) const PLAUSIBLE: Cost = 7;
pub(crate) const RARE: Cost = 10;
/// It works in a way that the student can hardly have meant.
pub(crate) const MAKESHIFT: Cost = 14;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Kind {
    /// A new statement goes before one in a block, or after it.
    Before,
    After,
    /// A statement of a block goes.
    Removal,
    /// A stretch gets another text.
    Within,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Change {
    pub kind: Kind,
    pub range: Range<usize>,
    pub text: String,
}

impl Change {
    pub fn new(kind: Kind, node: Node, text: impl Into<String>) -> Self {
        Self { kind, range: node.byte_range(), text: text.into() }
    }

    pub fn to(node: Node, text: impl Into<String>) -> Self {
        Self::new(Kind::Within, node, text)
    }

    pub fn of_stretch(range: Range<usize>, text: impl Into<String>) -> Self {
        Self { kind: Kind::Within, range, text: text.into() }
    }

    pub(super) fn edit(&self, source: &Source) -> Edit {
        let Self { kind, range, text } = self;
        match kind {
            Kind::Before => layout::before(&source.text, range, text),
            Kind::After => layout::after(&source.text, range, text),
            Kind::Removal => layout::removal(&source.text, range),
            Kind::Within => Edit::replace(range.clone(), text),
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Candidate {
    /// The first is where the mistake is.
    pub changes: Vec<Change>,
    pub cost: Cost,
    /// What it mends, the likeliest first. Empty if only its place can tell.
    pub mistakes: &'static [MistakeId],
    /// Edits with a motif in common are also tried together, since one slip may be made in several places.
    pub(super) motifs: Vec<String>,
    /// Whether the code that it changes is a slip in any program.
    pub is_evident: bool,
    /// Whether what it writes is the solution's, or a sister's.
    pub(super) is_lent: bool,
    /// Whether it takes a statement to another place.
    pub is_move: bool,
    /// Whether it has an effect even where it does not run, and so can't be put behind a switch.
    pub(super) is_pervasive: bool,
}

impl Candidate {
    pub fn new(cost: Cost, changes: impl IntoIterator<Item = Change>) -> Self {
        let changes = changes.into_iter().collect();
        Self {
            changes,
            cost,
            mistakes: &[],
            motifs: Vec::new(),
            is_evident: cost <= CERTAIN + 1,
            is_lent: false,
            is_move: false,
            is_pervasive: false,
        }
    }

    pub fn replacing(cost: Cost, node: Node, text: impl Into<String>) -> Self {
        Self::new(cost, [Change::to(node, text)])
    }

    pub fn mending(self, mistakes: &'static [MistakeId]) -> Self {
        Self { mistakes, ..self }
    }

    pub fn lent(self) -> Self {
        Self { is_lent: true, ..self }
    }

    pub(super) fn with_motif(mut self, motif: impl Into<String>) -> Self {
        self.motifs.push(motif.into());
        self
    }

    /// Whether it adds statements, and leaves the student's own as they are.
    pub(super) fn only_adds(&self) -> bool {
        self.changes.iter().all(|change| matches!(change.kind, Kind::Before | Kind::After))
    }

    pub fn place(&self) -> &Range<usize> {
        &self.changes[0].range
    }

    pub(super) fn applied(&self, source: &Source) -> String {
        source.edited(0..source.text.len(), self.changes.iter().map(|change| change.edit(source)).collect())
    }
}
