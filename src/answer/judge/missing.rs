//! The parts that an assignment requires and an answer lacks.

use super::calls::JudgedCalls;
use super::results::JudgedResults;
use super::slips::about_call;
use crate::base::message::{Message, message};
use crate::course::assignment::{Assignment, Part};
use crate::course::judgement::Slip;
use crate::course::mistake::MistakeId;

/// Outcomes and values can't be given without their calls.
pub(super) fn requires_calls(assignment: &Assignment) -> bool {
    assignment
        .require
        .iter()
        .any(|part| matches!(part, Part::Calls | Part::Outcomes | Part::Returns | Part::Callers))
}

/// A path is never missing, since the calls and the grid show it.
pub(super) fn slips(
    calls: Option<&JudgedCalls>,
    results: &JudgedResults,
    assignment: &Assignment,
) -> Vec<Slip> {
    let requires = |part: Part| assignment.require.contains(&part);
    let mut slips = Vec::new();
    if let Some(calls) = calls {
        if requires(Part::Outcomes) {
            slips.extend(calls.checked.first_without_outcome.map(|at| gap(calls, at, "slip-no-outcome")));
        }
        if requires(Part::Returns) {
            slips.extend(calls.checked.first_without_value.map(|at| gap(calls, at, "slip-no-value")));
        }
        if requires(Part::Callers) {
            slips.extend(calls.checked.callers.blank.first().map(|&at| gap(calls, at, "slip-no-caller")));
        }
    } else if requires_calls(assignment) {
        slips.push(absent(message!("slip-no-calls")));
    }
    if requires(Part::Grid) && results.grid.is_none() {
        slips.push(absent(message!("slip-no-grid")));
    }
    slips
}

/// The call itself is right, so the slip has its line but not its number.
fn gap(calls: &JudgedCalls, index: usize, message_id: &'static str) -> Slip {
    Slip { call: None, ..about_call(&calls.written, index, MistakeId::Incomplete, message_id) }
}

fn absent(what: Message) -> Slip {
    Slip { id: MistakeId::Incomplete, call: None, line: None, cell: None, what }
}
