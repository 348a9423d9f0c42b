//! The misconceptions in a list of calls. Each costs a share of the whole, once, however few rows it touches.
//!
//! Most rows of a trace are routine. Counted by rows, never backtracking would cost almost nothing.

use super::check::{CheckedCalls, RightCounts};
use crate::course::mistake::MistakeId::{
    self, Bounds, NoBacktrack, ResultDropped, SkippedDeadEnd, ThroughWall, Visited, WrongResume,
};

/// For what the lesson is about: going into a dead end and back, and passing true up.
const CENTRAL: f64 = 0.25;
/// For a base case that is ignored more than once, and for a column of callers that is wrong or blank.
const OTHER: f64 = 0.2;
/// The least share of its cost that a mistake about backtracking has, if the trace also backtracks rightly.
const LAPSE: f64 = 0.2;
const BASE_CASES: [MistakeId; 3] = [Bounds, ThroughWall, Visited];

fn count(checked: &CheckedCalls, mistake: MistakeId) -> usize {
    checked.slips.iter().filter(|slip| slip.id == mistake).count()
}

/// The share of the score that is left.
pub(super) fn left(checked: &CheckedCalls, requires_callers: bool) -> f64 {
    let whole = |mistake: MistakeId| if count(checked, mistake) > 0 { CENTRAL } else { 0.0 };
    let of_backtracking = |mistake: MistakeId| {
        let wrong = count(checked, mistake);
        whole(mistake) * (wrong as f64 / (wrong + checked.right_resumes).max(1) as f64).max(LAPSE)
    };
    let of_base_case = |mistake: MistakeId| if count(checked, mistake) > 1 { OTHER } else { 0.0 };
    // With half of the column wrong, the idea is missing.
    let callers = &checked.callers;
    let faulty = callers.wrong.len() + if requires_callers { callers.blank.len() } else { 0 };
    let of_callers = OTHER * (2.0 * faulty as f64 / callers.due.max(1) as f64).min(1.0);

    let costs = [
        whole(NoBacktrack),
        whole(ResultDropped),
        of_backtracking(SkippedDeadEnd),
        of_backtracking(WrongResume),
        of_callers,
    ];
    costs.into_iter().chain(BASE_CASES.map(of_base_case)).map(|cost| 1.0 - cost).product()
}

/// What is right, with the rows that a misconception has paid for already.
pub(super) fn right_besides(checked: &CheckedCalls) -> RightCounts {
    let RightCounts { calls, outcomes, values } = checked.right;
    let mistreated: usize =
        BASE_CASES.map(|mistake| count(checked, mistake)).into_iter().filter(|&rows| rows > 1).sum();
    let dropped = if count(checked, ResultDropped) > 0 { checked.dropped_trues } else { 0 };
    RightCounts { calls: calls + mistreated, outcomes: outcomes + mistreated, values: values + dropped }
}
