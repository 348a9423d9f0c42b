//! Turns an alignment into named slips and shares of credit.

use std::collections::HashMap;

use super::align::{Aligner, Parting, Repair};
use super::walker::Treat;
use crate::answer::read::Call;
use crate::base::message::message;
use crate::course::judgement::Slip;
use crate::course::mistake::MistakeId;
use crate::course::style::Style;
use crate::maze::{Dir, Grid, Maze};
use crate::trace::Finding;

/// Calls that are counted beyond an answer's end. Unmarking could go on for ever.
const MAX_MISSING: usize = 100_000;

/// The calls of one reading, judged in one style.
#[derive(Clone, Debug)]
pub(super) struct Marked {
    pub slips: Vec<Slip>,
    /// The calls that are right, and among them those with a right outcome and with a right value.
    pub right: [usize; 3],
    /// The calls that the student's own search has, written or not.
    pub due: usize,
    /// Right calls that say nothing of their outcome, and of their value.
    pub silent: [Option<usize>; 2],
    pub has_unread_call: bool,
    pub is_one_idea: bool,
    /// The marks that the student's own search leaves.
    pub board: Grid,
}

fn slip(id: MistakeId, index: usize, calls: &[Call], what: &'static str) -> Slip {
    let call = calls.get(index).or(calls.last()).copied().unwrap_or_default();
    let what = message!(what, n = index + 1, cell = call.pos.unwrap_or_default());
    Slip {
        id,
        call: Some(index as u32 + 1),
        line: Some(call.line).filter(|&line| line > 0),
        cell: None,
        what,
    }
}

fn name(parting: &Parting, calls: &[Call], maze: &Maze) -> Option<Slip> {
    let finding = parting.expected.map(|expected| expected.finding);
    let on_exit = parting.expected.is_some_and(|expected| maze.is_exit(expected.pos));
    let call = calls[parting.index];
    let (id, what) = match parting.repair {
        Repair::Unread { .. } => return None,
        Repair::Omit(_) | Repair::Skip(_) => (MistakeId::SkippedCall, "slip-skipped"),
        Repair::Extra => (MistakeId::ExtraCall, "slip-extra"),
        Repair::Typo | Repair::Stray if parting.expected.is_some_and(|expected| expected.slot.is_none()) => {
            (MistakeId::WrongStart, "slip-cell")
        }
        Repair::Typo | Repair::Stray | Repair::Swap => (MistakeId::WrongStep, "slip-cell"),
        Repair::Label => (MistakeId::WrongOutcome, "slip-outcome"),
        Repair::Resume(_) | Repair::Restart { .. } => (MistakeId::WrongResume, "slip-resume"),
        Repair::Believe(treat) | Repair::Flip(treat) => match (treat, finding?) {
            (Treat::Explore, Finding::Wall) => (MistakeId::ThroughWall, "slip-explores"),
            (Treat::Explore, Finding::OutOfBounds) => (MistakeId::Bounds, "slip-explores"),
            (Treat::Explore, Finding::Exit) => (MistakeId::ExitTest, "slip-explores"),
            (Treat::Explore, _) => (MistakeId::Visited, "slip-explores"),
            (Treat::Reject, Finding::Exit) if call.claim.is_none_or(|claim| claim.allows(Finding::Exit)) => {
                (MistakeId::ResultDropped, "slip-goes-on")
            }
            (Treat::Reject, _) => (MistakeId::WrongOutcome, "slip-turns-down"),
            (Treat::Exit, Finding::Wall) if on_exit => (MistakeId::ExitBeforeWall, "slip-stops"),
            (Treat::Exit, _) if call.claim.is_some_and(|claim| claim.main() != Finding::Exit) => {
                (MistakeId::WrongReturn, "slip-stops")
            }
            (Treat::Exit, _) => (MistakeId::ExitTest, "slip-stops"),
        },
    };
    Some(slip(id, parting.index, calls, what))
}

/// `result` is what the answer says the whole search returns.
pub(super) fn mark(
    aligner: &mut Aligner,
    calls: &[Call],
    maze: &Maze,
    style: &Style,
    result: Option<bool>,
) -> Marked {
    let partings = aligner.partings.clone();
    let mut slips: Vec<Slip> = partings.iter().filter_map(|parting| name(parting, calls, maze)).collect();
    let is_finished = aligner.walker.peek().is_none();
    let (status, returned) = (aligner.walker.status, aligner.walker.returns.len());
    let mut missing = (0..MAX_MISSING).take_while(|_| aligner.walker.advance()).count();
    let says = |value: bool| result == Some(value) || calls[0].value == Some(value);
    // A program that prints each cell after its exit test never prints the exit itself.
    if missing == 1
        && result == Some(true)
        && aligner.walker.status.result
        && calls.iter().all(|call| call.value.is_none())
    {
        missing = 0;
    } else if !is_finished && aligner.index == calls.len() {
        let gives_up = status.backtracked
            && status.backtracks as usize == returned
            && says(false)
            && aligner.placed.iter().all(|each| each.caller.is_none() || partings.is_empty());
        let only_retreat =
            gives_up && aligner.walker.returns[..returned].windows(2).all(|pair| pair[1].0 < pair[0].0);
        slips.push(if only_retreat {
            slip(MistakeId::NoBacktrack, calls.len(), calls, "slip-gives-up")
        } else {
            slip(MistakeId::Incomplete, calls.len(), calls, "slip-ends")
        });
    }
    let at: HashMap<usize, Repair> = partings.iter().map(|parting| (parting.index, parting.repair)).collect();
    let values: HashMap<usize, bool> = aligner.walker.returns[..returned].iter().copied().collect();
    let (mut right, mut silent) = ([0; 3], [None; 2]);
    // A value is judged only if nothing inside its call went wrong: otherwise it may well follow from that.
    let mut spoiled = vec![false; calls.len()];
    let mut late_slips = Vec::new();
    let mut next_spoils = missing > 0;
    for placed in aligner.placed.iter().rev() {
        let (index, call) = (placed.index, calls[placed.index]);
        let repair = at.get(&index).copied();
        let is_misplaced = matches!(repair, Some(Repair::Typo | Repair::Stray | Repair::Swap));
        let is_misjudged = matches!(repair, Some(Repair::Label | Repair::Believe(_) | Repair::Flip(_)));
        let value = if placed.treat == Treat::Explore {
            values.get(&index).copied()
        } else {
            Some(placed.treat == Treat::Exit)
        };
        spoiled[index] |= is_misjudged || is_misplaced || (next_spoils && placed.treat == Treat::Explore);
        let is_wrong_value =
            !spoiled[index] && call.value.zip(value).is_some_and(|(written, due)| written != due);
        late_slips.extend(is_wrong_value.then(|| slip(MistakeId::WrongReturn, index, calls, "slip-value")));
        let caller_entry = placed.caller.and_then(|(_, entry)| entry);
        if let Some(caller) = caller_entry {
            spoiled[caller] |= spoiled[index] || is_wrong_value || repair.is_some();
        }
        let due_caller = caller_entry.and_then(|entry| calls[entry].number);
        let due_dir: Option<Dir> =
            placed.caller.zip(call.pos).and_then(|((from, _), pos)| from.dir_to(style.axes.apply(pos)));
        let wrong_caller = repair.is_none()
            && partings.is_empty()
            && call.caller.zip(due_caller).is_some_and(|(written, due)| written != due);
        let wrong_dir =
            repair.is_none() && call.dir.zip(due_dir).is_some_and(|(written, due)| written != due);
        late_slips.extend(wrong_caller.then(|| slip(MistakeId::WrongResume, index, calls, "slip-caller")));
        late_slips.extend(wrong_dir.then(|| slip(MistakeId::WrongStep, index, calls, "slip-direction")));
        next_spoils = repair.is_some();
        if is_misplaced {
            continue;
        }
        let has_outcome = call.claim.is_some() || placed.treat == Treat::Explore;
        let is_call_right = !wrong_caller && !wrong_dir && (repair == Some(Repair::Label) || !is_misjudged);
        right[0] += usize::from(is_call_right);
        right[1] += usize::from(has_outcome && !is_misjudged);
        right[2] += usize::from(call.value.is_some() && !is_wrong_value);
        for (first, is_silent) in
            silent.iter_mut().zip([!has_outcome, call.value.is_none() && value.is_some()])
        {
            *first = if is_silent && call.pos.is_some() { Some(index) } else { *first };
        }
    }
    if slips.is_empty()
        && late_slips.is_empty()
        && result.is_some_and(|result| result != aligner.walker.status.result)
    {
        late_slips.push(slip(MistakeId::WrongReturn, 0, calls, "slip-result"));
        right[2] = right[2].saturating_sub(1);
    }
    slips.extend(late_slips);
    slips.sort_by_key(|slip| slip.call);
    let unplaced = partings.iter().map(|parting| match parting.repair {
        Repair::Omit(count) => count,
        Repair::Extra | Repair::Skip(_) | Repair::Resume(_) | Repair::Restart { .. } => 1,
        _ => 0,
    });
    let due = aligner.placed.len() + unplaced.sum::<usize>() + missing.max(calls.len() - aligner.index);
    let is_one_idea = is_one_idea(&slips);
    let has_unread_call = partings.iter().any(|parting| parting.repair == Repair::Unread { is_call: true });
    Marked { slips, right, due, silent, has_unread_call, is_one_idea, board: aligner.walker.board.clone() }
}

/// Whether one wrong idea accounts for every slip. Slips of the pen may well repeat without one.
fn is_one_idea(slips: &[Slip]) -> bool {
    use MistakeId::{Bounds, NoBacktrack, ResultDropped, ThroughWall, Visited, WrongResume};
    match slips {
        [only] => matches!(only.id, NoBacktrack | ResultDropped),
        [first, ..] => {
            matches!(first.id, ThroughWall | Visited | Bounds | WrongResume)
                && slips.iter().all(|slip| slip.id == first.id)
        }
        [] => false,
    }
}
