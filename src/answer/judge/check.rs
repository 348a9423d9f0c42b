//! Checks aligned calls: lists their slips, and counts what is right and what is due.
//!
//! The alignment has settled the cells and the outcomes. Values and the end of the search are checked here.

use std::collections::{HashMap, HashSet};

use super::align::{Aligner, Placed};
use super::callers::{CheckedCallers, differ};
use super::deviation::Deviation;
use super::slips::{self, about_call};
use super::walker::{Returned, Treatment};
use crate::answer::read::WrittenCall;
use crate::course::judgement::Slip;
use crate::course::mistake::MistakeId;
use crate::maze::{Grid, Maze};

/// One list of calls, checked in one style.
#[derive(Clone, Debug)]
pub(super) struct CheckedCalls {
    /// In the order of the calls.
    pub slips: Vec<Slip>,
    pub right: RightCounts,
    /// The calls that the student's own search has, written or not.
    pub due: usize,
    /// The index of the first call on a right cell that says nothing of its outcome.
    pub first_without_outcome: Option<usize>,
    /// The same for a value, among the calls that have returned.
    pub first_without_value: Option<usize>,
    pub callers: CheckedCallers,
    /// The calls that say false where the search passes true up.
    pub dropped_trues: usize,
    /// How often it goes on rightly after a backtrack.
    pub right_resumes: usize,
    /// Whether a line that can't be read stands where a call is due.
    pub has_unread_call: bool,
    pub is_one_idea: bool,
    /// What the student's own search returns, once it is run to its end.
    pub result: bool,
    /// The marks that it leaves.
    pub board: Grid,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct RightCounts {
    pub calls: usize,
    pub outcomes: usize,
    pub values: usize,
}

/// `stated_result` is what the answer says the whole search returns.
/// At most `max_missing` calls are counted beyond the answer's end, since unmarking could go on for ever.
pub(super) fn check(
    aligner: &mut Aligner,
    maze: &Maze,
    stated_result: Option<bool>,
    max_missing: usize,
) -> CheckedCalls {
    let rest = run_to_end(aligner, stated_result, max_missing);
    let (calls, partings, result) = (aligner.calls, &aligner.partings, aligner.walker.status.result);
    let details = Details::check(aligner, &rest);
    let Details { mut right, first_without_outcome, first_without_value, .. } = details;

    let mut slips: Vec<Slip> =
        partings.iter().filter_map(|parting| slips::of_parting(parting, calls, maze)).collect();
    slips.extend(slip_of_early_end(aligner, &rest, stated_result));
    let callers = CheckedCallers::new(aligner);
    let dropped_trues = details.dropped_trues;
    slips.extend(details.into_slips(calls));
    slips.extend(callers.slip(calls));
    if slips.is_empty() && stated_result.is_some_and(|stated| stated != result) {
        slips.push(about_call(calls, 0, MistakeId::WrongReturn, "slip-result"));
        right.values = right.values.saturating_sub(1);
    }
    slips.sort_by_key(|slip| slip.call);

    let parted: HashSet<usize> = partings.iter().map(|parting| parting.index).collect();
    let is_right_resume = |placed: &&Placed| placed.follows_backtrack() && !parted.contains(&placed.index);
    let unplaced: usize = partings.iter().map(|parting| parting.deviation.unplaced_calls()).sum();
    CheckedCalls {
        is_one_idea: slips::are_one_idea(&slips),
        slips,
        right,
        due: aligner.placed.len() + unplaced + rest.missing_calls.max(aligner.calls_left()),
        first_without_outcome,
        first_without_value,
        callers,
        dropped_trues,
        right_resumes: aligner.placed.iter().filter(is_right_resume).count(),
        has_unread_call: partings.iter().any(|each| each.deviation == Deviation::Unread { is_call: true }),
        result,
        board: aligner.walker.board.clone(),
    }
}

/// The search from where the answer stops.
struct Rest {
    missing_calls: usize,
    /// The written calls that explored and have returned by the time that the next call is due.
    returned: Vec<Returned>,
    /// Whether the answer stops just after a backtrack, with no call having returned true.
    follows_backtrack: bool,
}

fn run_to_end(aligner: &mut Aligner, stated_result: Option<bool>, max_missing: usize) -> Rest {
    let walker = &mut *aligner.walker;
    walker.peek();
    let returned = walker.returned.clone();
    let follows_backtrack = walker.status.backtracked && walker.status.backtracks as usize == returned.len();
    let missing_calls = (0..max_missing).take_while(|_| walker.advance()).count();
    // A program that prints each cell after its exit test never prints the exit itself.
    let lacks_only_exit = missing_calls == 1
        && stated_result == Some(true)
        && walker.status.result
        && aligner.calls.iter().all(|call| call.value.is_none());
    Rest { missing_calls: if lacks_only_exit { 0 } else { missing_calls }, returned, follows_backtrack }
}

fn slip_of_early_end(aligner: &Aligner, rest: &Rest, stated_result: Option<bool>) -> Option<Slip> {
    if rest.missing_calls == 0 || aligner.calls_left() > 0 {
        return None;
    }
    let calls = aligner.calls;
    let says_false = stated_result == Some(false) || calls[0].value == Some(false);
    let was_right_so_far =
        aligner.partings.is_empty() || aligner.placed.iter().all(|placed| placed.caller.is_none());
    // In one retreat, each call that returns was made before the one that returned last.
    let is_first_retreat = rest.returned.windows(2).all(|pair| pair[1].index < pair[0].index);
    Some(if rest.follows_backtrack && is_first_retreat && says_false && was_right_so_far {
        about_call(calls, calls.len(), MistakeId::NoBacktrack, "slip-gives-up")
    } else {
        about_call(calls, calls.len(), MistakeId::Incomplete, "slip-ends")
    })
}

/// What is found in the outcomes and values of the calls.
#[derive(Default)]
struct Details {
    /// The calls whose values are wrong by themselves, the last first.
    wrong_values: Vec<WrongValue>,
    dropped_trues: usize,
    right: RightCounts,
    first_without_outcome: Option<usize>,
    first_without_value: Option<usize>,
}

/// What is found of one call.
struct CallCheck {
    deviation: Option<Deviation>,
    /// `None` if the call has not returned where the answer stops.
    due_value: Option<bool>,
}

struct WrongValue {
    index: usize,
    drops_true: bool,
}

impl Details {
    /// A value is checked only if nothing inside its call went wrong, since otherwise it may well follow
    /// from that. So this goes from the last call to the first, and each call can excuse its caller.
    fn check(aligner: &Aligner, rest: &Rest) -> Self {
        let deviations: HashMap<usize, Deviation> =
            aligner.partings.iter().map(|parting| (parting.index, parting.deviation)).collect();
        let values: HashMap<usize, bool> =
            rest.returned.iter().map(|each| (each.index, each.value)).collect();
        let mut is_excused = vec![false; aligner.calls.len()];
        let mut next_call_deviates = rest.missing_calls > 0;
        let mut details = Self::default();
        for placed in aligner.placed.iter().rev() {
            let (index, call) = (placed.index, &aligner.calls[placed.index]);
            let deviation = deviations.get(&index).copied();
            let explores = placed.treatment == Treatment::Explore;
            let due_value = if explores {
                values.get(&index).copied()
            } else {
                Some(placed.treatment == Treatment::Exit)
            };

            is_excused[index] |=
                deviation.is_some_and(|each| each.is_wrong_cell() || each.is_wrong_outcome());
            is_excused[index] |= explores && next_call_deviates;
            let is_wrong_value = !is_excused[index] && differ(call.value, due_value);
            if let Some(caller) = placed.caller_index() {
                is_excused[caller] |= is_excused[index] || is_wrong_value || deviation.is_some();
            }
            next_call_deviates = deviation.is_some();

            let drops_true = explores && due_value == Some(true) && call.value == Some(false);
            details.dropped_trues += usize::from(drops_true);
            details.wrong_values.extend(is_wrong_value.then_some(WrongValue { index, drops_true }));
            details.count(&CallCheck { deviation, due_value }, call, placed);
        }
        details
    }

    /// One false among the trues is a slip of the pen. Several show that true is not passed up.
    fn into_slips(self, calls: &[WrittenCall]) -> Vec<Slip> {
        let slip = |WrongValue { index, drops_true }| match drops_true && self.dropped_trues > 1 {
            true => about_call(calls, index, MistakeId::ResultDropped, "slip-drops-true"),
            false => about_call(calls, index, MistakeId::WrongReturn, "slip-value"),
        };
        self.wrong_values.into_iter().map(slip).collect()
    }

    fn count(&mut self, found: &CallCheck, call: &WrittenCall, placed: &Placed) {
        if found.deviation.is_some_and(Deviation::is_wrong_cell) {
            return;
        }
        // The calls inside it show that a call explores, so that needs no word.
        let has_outcome = call.claim.is_some() || placed.treatment == Treatment::Explore;
        let is_wrong_outcome = found.deviation.is_some_and(Deviation::is_wrong_outcome);
        let is_mistreated = found.deviation.is_some_and(Deviation::is_mistreatment);
        self.right.calls += usize::from(!is_mistreated);
        self.right.outcomes += usize::from(has_outcome && !is_wrong_outcome);
        // A value that follows from another wrong one is no slip, but earns no more than a blank.
        self.right.values += usize::from(call.value.is_some() && call.value == found.due_value);

        let is_readable = call.pos.is_some();
        if is_readable && !has_outcome {
            self.first_without_outcome = Some(placed.index);
        }
        if is_readable && call.value.is_none() && found.due_value.is_some() {
            self.first_without_value = Some(placed.index);
        }
    }
}
