//! Finds the step of the correct run that feedback shows for a slip.

use crate::base::error::Result;
use crate::course::judgement::{Evidence, Slip};
use crate::course::mistake::MistakeId;
use crate::course::style::{Style, reference};
use crate::maze::Maze;
use crate::trace::{Step, Trace};

/// A caller tries at most its other directions between a return and its next call.
const MAX_STEPS_AFTER_RETURN: usize = 4;

pub(super) fn of(slip: &Slip, maze: &Maze, style: &Style) -> Result<Evidence> {
    let right = reference(maze, style)?;
    let step = step_to_show(slip, &right).map(|index| index as u32 + 1);
    Ok(Evidence { right, step, own: None })
}

fn step_to_show(slip: &Slip, right: &Trace) -> Option<usize> {
    let call = slip.call?;
    let is_of_value = matches!(slip.id, MistakeId::WrongReturn | MistakeId::ResultDropped);
    let index = right.cursor().position(|step| match step {
        // The value of a call that explores is known only at its return.
        Step::Attempt(attempt) => attempt.call == Some(call) && !(is_of_value && attempt.explores()),
        Step::Return(returned) => returned.frame.id == call,
    })?;
    Some(match slip.id {
        // The return before the call shows where the search goes on.
        MistakeId::WrongResume | MistakeId::NoBacktrack => return_just_before(index, right).unwrap_or(index),
        // The step after the exit shows true being passed up.
        MistakeId::ResultDropped if matches!(right.cursor().nth(index), Some(Step::Attempt(_))) => index + 1,
        _ => index,
    })
}

fn return_just_before(index: usize, right: &Trace) -> Option<usize> {
    let earlier = right.cursor().take(index).enumerate();
    let (last_return, _) = earlier.filter(|(_, step)| matches!(step, Step::Return(_))).last()?;
    (index - last_return <= MAX_STEPS_AFTER_RETURN).then_some(last_return)
}
