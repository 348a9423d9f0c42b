//! Gives the slips in a list of calls their mistake ids and their words.

use super::deviation::{Deviation, Parting};
use super::walker::{Expected, Treatment};
use crate::answer::read::WrittenCall;
use crate::base::message::message;
use crate::course::judgement::Slip;
use crate::course::mistake::MistakeId;
use crate::maze::Maze;
use crate::trace::Finding;

/// A slip at a call. One that lies past the end has the line and the cell of the last call.
pub(super) fn about_call(
    calls: &[WrittenCall],
    index: usize,
    id: MistakeId,
    message_id: &'static str,
) -> Slip {
    let call = calls.get(index).or(calls.last()).copied().unwrap_or_default();
    let what = message!(message_id, n = index + 1, cell = call.pos.unwrap_or_default());
    Slip { id, call: Some(index as u32 + 1), line: call.known_line(), cell: None, what }
}

/// `None` for a line that can't be read, which is not held against the student.
pub(super) fn of_parting(parting: &Parting, calls: &[WrittenCall], maze: &Maze) -> Option<Slip> {
    let is_first_call = parting.expected.is_some_and(|expected| expected.slot.is_none());
    let (id, message_id) = match parting.deviation {
        Deviation::Unread { .. } => return None,
        Deviation::Omit(_) | Deviation::Skip(_) => (MistakeId::SkippedCall, "slip-skipped"),
        Deviation::SkipDeadEnds(_) => (MistakeId::SkippedDeadEnd, "slip-dead-end"),
        Deviation::Extra => (MistakeId::ExtraCall, "slip-extra"),
        Deviation::Typo | Deviation::Stray if is_first_call => (MistakeId::WrongStart, "slip-cell"),
        Deviation::Typo | Deviation::Stray | Deviation::Swap => (MistakeId::WrongStep, "slip-cell"),
        Deviation::Mislabel => (MistakeId::WrongOutcome, "slip-outcome"),
        Deviation::Resume(_) | Deviation::Restart { .. } => (MistakeId::WrongResume, "slip-resume"),
        Deviation::Mistreat(treatment) | Deviation::MistreatPrevious(treatment) => {
            let (call, expected) = (&calls[parting.index], parting.expected?);
            match treatment {
                Treatment::Explore => (mistake_of_exploring(expected.finding), "slip-explores"),
                Treatment::Exit => (mistake_of_stopping(call, &expected, maze), "slip-stops"),
                Treatment::Reject if goes_past_exit(call, &expected) => {
                    (MistakeId::ResultDropped, "slip-goes-on")
                }
                Treatment::Reject => (MistakeId::WrongOutcome, "slip-turns-down"),
            }
        }
    };
    Some(about_call(calls, parting.index, id, message_id))
}

fn mistake_of_exploring(finding: Finding) -> MistakeId {
    match finding {
        Finding::Wall => MistakeId::ThroughWall,
        Finding::OutOfBounds => MistakeId::Bounds,
        Finding::Exit => MistakeId::ExitTest,
        _ => MistakeId::Visited,
    }
}

fn mistake_of_stopping(call: &WrittenCall, expected: &Expected, maze: &Maze) -> MistakeId {
    if expected.finding == Finding::Wall && maze.is_exit(expected.pos) {
        return MistakeId::ExitBeforeWall;
    }
    // "wall, true" does not take the cell for the exit. It only has the wrong value.
    if call.claim.is_some_and(|claim| claim.likeliest() != Finding::Exit) {
        return MistakeId::WrongReturn;
    }
    MistakeId::ExitTest
}

/// Whether the call is on the exit, and its words don't take the cell for something else.
fn goes_past_exit(call: &WrittenCall, expected: &Expected) -> bool {
    expected.finding == Finding::Exit && call.claim.is_none_or(|claim| claim.allows(Finding::Exit))
}

/// Whether one wrong idea accounts for every slip. Slips of the pen may well repeat without one.
pub(super) fn are_one_idea(slips: &[Slip]) -> bool {
    use MistakeId::{Bounds, NoBacktrack, ResultDropped, SkippedDeadEnd, ThroughWall, Visited, WrongResume};
    match slips {
        [only] => matches!(only.id, NoBacktrack | ResultDropped),
        [first, ..] => {
            matches!(first.id, ThroughWall | Visited | Bounds | WrongResume | SkippedDeadEnd)
                && slips.iter().all(|slip| slip.id == first.id)
        }
        [] => false,
    }
}
