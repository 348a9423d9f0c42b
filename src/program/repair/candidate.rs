//! One edit, and the text that it gives.

use std::collections::{HashMap, HashSet};
use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;
use tree_sitter::Node;

use super::layout;
use super::solver::SolverText;
use crate::course::mistake::MistakeId;
use crate::program::syntax::source::{Edit, Source};

/// The size of a word that is new to the solver, and that of an edit which only moves words.
const FOREIGN: usize = 5;
const MOVE: usize = 3;

pub(super) fn tokens(text: &str) -> impl Iterator<Item = &str> {
    static TOKEN: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"(?-u:\w)+|\S").expect("a valid pattern"));
    TOKEN.find_iter(text).map(|token| token.as_str())
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Kind {
    /// An expression becomes another of the same type.
    Expression,
    /// A new statement goes before one in a block, or after it.
    Before,
    After,
    /// A statement that is an expression becomes another, or none.
    Statement,
    /// A test goes, now that it stands earlier. It would do no harm where it is.
    Moved,
    /// Anything else. It can't be put behind a switch, and so costs a build of its own.
    Text,
}

#[derive(Clone, Debug)]
pub(crate) struct Change {
    pub kind: Kind,
    pub range: Range<usize>,
    pub text: String,
}

impl Change {
    pub fn new(kind: Kind, node: Node, text: impl Into<String>) -> Self {
        Self { kind, range: node.byte_range(), text: text.into() }
    }

    pub fn expression(node: Node, text: impl Into<String>) -> Self {
        Self::new(Kind::Expression, node, text)
    }

    fn edit(&self, source: &Source) -> Edit {
        let Self { kind, range, text } = self;
        match kind {
            Kind::Before => layout::before(&source.text, range, text),
            Kind::After => layout::after(&source.text, range, text),
            Kind::Statement | Kind::Moved if text.is_empty() => layout::removal(&source.text, range),
            _ => Edit::replace(range.clone(), text),
        }
    }
}

/// What an edit changes. If we have misread that part of a right program, the edit might make up for our mistake.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Reach {
    /// Only how it searches.
    Search,
    /// Where its maze ends.
    Size,
    /// Its wall, its start or its exit.
    Task,
}

/// The same candidates, with this reach. One that moves the exit always reaches the task.
pub(super) fn reaching(reach: Reach, candidates: Vec<Candidate>) -> Vec<Candidate> {
    let of = |each: &Candidate| if each.ids[0] == MistakeId::ExitTest { Reach::Task } else { reach };
    candidates.into_iter().map(|each| Candidate { reach: of(&each), ..each }).collect()
}

#[derive(Clone, Debug)]
pub(crate) struct Candidate {
    /// The mistakes that it may mend, the likeliest first.
    pub ids: &'static [MistakeId],
    pub changes: Vec<Change>,
    pub reach: Reach,
    /// Whether it works in a way that the student can't have meant. It is tried after the others.
    pub is_makeshift: bool,
}

impl Candidate {
    pub fn new(ids: &'static [MistakeId], changes: Vec<Change>) -> Self {
        Self { ids, changes, reach: Reach::Search, is_makeshift: false }
    }

    /// Where an edit could mend several mistakes, what was observed decides.
    pub fn id(&self, observed: MistakeId) -> MistakeId {
        if self.ids.contains(&observed) { observed } else { self.ids[0] }
    }

    pub fn can_be_switched(&self) -> bool {
        self.changes.iter().all(|change| change.kind != Kind::Text)
    }

    /// How many words and signs it takes away and adds. One that is not among the solver's `own` counts for several.
    pub fn size(&self, solver: &SolverText, own: &HashSet<&str>) -> usize {
        let mut balance: HashMap<&str, isize> = HashMap::new();
        for Change { kind, range, text } in &self.changes {
            let old = if matches!(kind, Kind::Before | Kind::After) {
                ""
            } else {
                &solver.source.text[range.clone()]
            };
            tokens(old).for_each(|token| *balance.entry(token).or_default() -= 1);
            tokens(text).for_each(|token| *balance.entry(token).or_default() += 1);
        }
        let is_foreign = |token: &str| token.starts_with(char::is_alphanumeric) && !own.contains(token);
        let cost = |(token, count): (&str, isize)| {
            count.unsigned_abs() * if is_foreign(token) { FOREIGN } else { 1 }
        };
        match balance.into_iter().map(cost).sum() {
            0 => MOVE,
            sum => sum,
        }
    }

    /// Whether two candidates, of two texts of one program, make the same edit.
    pub fn is_like(&self, other: &Self) -> bool {
        self.changes.iter().map(|change| &change.text).eq(other.changes.iter().map(|change| &change.text))
    }

    pub fn applied(&self, solver: &SolverText) -> String {
        let source = solver.source;
        source.edited(0..source.text.len(), self.changes.iter().map(|change| change.edit(source)).collect())
    }
}
