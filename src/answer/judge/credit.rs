//! The credit, from 0 to 1, that each part of an answer earns. `score` weighs the parts.
//!
//! The credit of a grid or a path also picks the style that they are judged in.

use crate::course::style::OTHER_STYLE_CREDIT;

/// Less than for another style, since the rejected calls are most of the work.
const WITHOUT_REJECTED_CALLS: f64 = 0.5;
/// For calls that are right but for changing between (row, column) and (column, row).
pub(super) const WITH_AXES_SWAPPED: f64 = 0.8;
/// Another style always costs something, however little it changes on this maze.
const MOST_FOR_OTHER_STYLE: f64 = 0.9;
/// Too little to show in a score.
const TIE_BREAK: f64 = 1e-9;

/// What calls, their outcomes and their values are measured against.
pub(super) struct CallScale {
    due: usize,
    given: usize,
    style_credit: f64,
}

impl CallScale {
    /// Of the `due` calls of the student's own search, the worksheet filled in `given`. They earn nothing.
    pub fn new(due: usize, given: usize, style_credit: f64) -> Self {
        Self { due, given: given.min(due.saturating_sub(1)), style_credit }
    }

    /// A slip may cut the search short. What follows is right, but it is not the whole task.
    pub fn at_least_half_of(self, calls_of_right_trace: usize) -> Self {
        Self { due: self.due.max(calls_of_right_trace / 2), ..self }
    }

    pub fn credit(&self, right: usize) -> f64 {
        self.style_credit * right.saturating_sub(self.given) as f64 / (self.due - self.given).max(1) as f64
    }
}

/// What right work keeps in a style that was not set. It keeps more if, in the style that was set,
/// most of the `due` calls are `right` too.
pub(super) fn for_other_style(lacks_rejected_calls: bool, right: usize, due: usize) -> f64 {
    let least = if lacks_rejected_calls { WITHOUT_REJECTED_CALLS } else { OTHER_STYLE_CREDIT };
    let in_set_style = right as f64 / due.max(1) as f64;
    least.max(in_set_style.min(MOST_FOR_OTHER_STYLE))
}

/// Only cells that are `wrong` or have a mark are `at_stake`: copying the maze earns nothing.
pub(super) fn for_grid(wrong: usize, at_stake: usize) -> f64 {
    1.0 - wrong as f64 / at_stake.max(1) as f64
}

/// How much a wrong path has in common with the right one, in cells.
pub(super) struct Overlap {
    /// Those at the front, before the first difference.
    pub leading: usize,
    pub shared: usize,
    /// The length of the longer of the two.
    pub longest: usize,
}

pub(super) fn for_wrong_path(Overlap { leading, shared, longest }: Overlap) -> f64 {
    // The start alone earns nothing, and a wrong path never earns everything.
    let earning = if shared < 2 { 0 } else { shared.min(longest - 1) };
    // A path shares the same cells from either end. It is meant from the end at which more are in place.
    earning as f64 / longest as f64 + leading as f64 * TIE_BREAK
}
