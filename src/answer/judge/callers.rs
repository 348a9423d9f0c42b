//! The columns of a tracing table that say who made each call, and in which direction.
//!
//! They are checked only up to the first slip in the calls, since any slip may shift the numbers after it.

use super::align::{Aligner, Placed};
use super::slips::about_call;
use crate::answer::read::WrittenCall;
use crate::course::judgement::Slip;
use crate::course::mistake::MistakeId;

/// The places of calls among the written ones.
#[derive(Clone, Debug, Default)]
pub(super) struct CheckedCallers {
    /// How many calls were checked.
    pub due: usize,
    pub wrong: Vec<usize>,
    pub blank: Vec<usize>,
    /// Whether the first that is wrong has only its direction wrong.
    begins_with_direction: bool,
}

/// What is not written, or not known, is not wrong.
pub(super) fn differ<T: PartialEq>(written: Option<T>, due: Option<T>) -> bool {
    written.zip(due).is_some_and(|(written, due)| written != due)
}

impl CheckedCallers {
    pub fn new(aligner: &Aligner) -> Self {
        let end = aligner.partings.first().map_or(usize::MAX, |parting| parting.index);
        let mut checked = Self::default();
        for placed @ &Placed { index, caller, .. } in
            aligner.placed.iter().take_while(|placed| placed.index < end)
        {
            let (Some(caller), Some(pos)) = (caller, aligner.pos_of(index)) else { continue };
            let call = &aligner.calls[index];
            let is_wrong_caller =
                differ(call.caller, placed.caller_index().and_then(|at| aligner.calls[at].number));
            checked.due += 1;
            if is_wrong_caller || differ(call.dir, caller.pos.dir_to(pos)) {
                checked.begins_with_direction |= checked.wrong.is_empty() && !is_wrong_caller;
                checked.wrong.push(index);
            } else if call.caller.is_none() || call.dir.is_none() {
                checked.blank.push(index);
            }
        }
        checked
    }

    /// A wrong column is one slip, however many rows it has.
    pub fn slip(&self, calls: &[WrittenCall]) -> Option<Slip> {
        let message_id = match self.wrong[..] {
            [] => return None,
            [_] if self.begins_with_direction => "slip-direction",
            [_] => "slip-caller",
            _ => "slip-callers",
        };
        Some(about_call(calls, self.wrong[0], MistakeId::WrongCaller, message_id))
    }
}
