//! The ways in which a student's calls may part from the right ones.

use super::walker::{Expected, Treatment};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Deviation {
    /// The line can't be read, and may be the right call or nothing.
    Unread { is_call: bool },
    /// So many calls were made, but not written.
    Omit(usize),
    /// So many dead ends in a row are never entered.
    SkipDeadEnds(usize),
    /// A call is written, but not made.
    Extra,
    /// The right call with the wrong cell written.
    Typo,
    /// The right call with the wrong outcome written.
    Mislabel,
    /// The cell is treated as something that it is not.
    Mistreat(Treatment),
    /// The same, seen only at the call after it.
    MistreatPrevious(Treatment),
    /// A later direction is tried first.
    Swap,
    /// After a backtrack, the search goes on so many frames too far out.
    Resume(usize),
    /// After a backtrack, the caller is written as a new call, or starts its directions again, or both.
    Restart { is_written: bool, starts_over: bool },
    /// So many directions are not tried.
    Skip(usize),
    /// The wrong cell, from which the search goes on.
    Stray,
}

impl Deviation {
    pub fn is_wrong_cell(self) -> bool {
        matches!(self, Self::Typo | Self::Stray | Self::Swap)
    }

    pub fn is_mistreatment(self) -> bool {
        matches!(self, Self::Mistreat(_) | Self::MistreatPrevious(_))
    }

    pub fn is_wrong_outcome(self) -> bool {
        self == Self::Mislabel || self.is_mistreatment()
    }

    /// Whether it lies wholly before the written call at which it shows.
    pub fn precedes_the_call(self) -> bool {
        matches!(
            self,
            Self::Omit(_)
                | Self::SkipDeadEnds(_)
                | Self::Skip(_)
                | Self::MistreatPrevious(_)
                | Self::Restart { is_written: false, .. }
        )
    }

    /// The calls that it adds to those that are due, beyond the written calls that are placed.
    pub fn unplaced_calls(self) -> usize {
        match self {
            Self::Omit(count) => count,
            // However many calls a dead end takes, it is two decisions: to go in, and where to go on.
            Self::SkipDeadEnds(count) => 2 * count,
            Self::Extra | Self::Skip(_) | Self::Resume(_) | Self::Restart { .. } => 1,
            _ => 0,
        }
    }
}

/// A deviation at one of the written calls.
#[derive(Clone, Copy, Debug)]
pub(super) struct Parting {
    pub index: usize,
    pub deviation: Deviation,
    /// What a correct solver does there, from the student's own state.
    pub expected: Option<Expected>,
}
