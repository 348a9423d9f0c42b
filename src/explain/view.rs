//! Which calls of a trace to show.

use crate::base::error::{Result, error};
use crate::maze::Pos;
use crate::trace::Step;

/// A selection of calls. The default shows them all.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct View {
    /// Show no calls, only the result and the counts.
    pub summary: bool,
    /// Show this many levels, counted from the focus if there is one.
    pub depth: Option<u32>,
    /// Show only this call and the calls inside it, under its callers.
    pub focus: Option<u32>,
    /// Show only the calls on this cell.
    pub at: Option<Pos>,
    /// Hide rejected calls, and show a corridor as one row.
    pub fold: bool,
}

impl View {
    pub(crate) fn check(&self, calls: u32) -> Result<()> {
        match self.focus {
            Some(call) if !(1..=calls).contains(&call) => {
                Err(error!("no-such-call", call = call, calls = calls))
            }
            _ => Ok(()),
        }
    }

    pub(crate) fn is_whole(&self) -> bool {
        *self == Self::default()
    }
}

/// Follows a replay, and says of each step whether the view has it.
#[derive(Clone)]
pub(crate) struct Scope {
    view: View,
    /// The depth of the topmost call in view, once the replay has reached it.
    top: Option<u32>,
    done: bool,
}

impl Scope {
    pub fn new(view: View) -> Self {
        Self { view, top: view.focus.is_none().then_some(1), done: view.summary }
    }

    /// Whether nothing more can come into view.
    pub fn is_done(&self) -> bool {
        self.done
    }

    pub fn has_begun(&self) -> bool {
        self.top.is_some()
    }

    /// Whether calls at this depth are the deepest that are shown.
    #[inline]
    pub fn is_floor(&self, depth: u32) -> bool {
        self.view.depth.zip(self.top).is_some_and(|(levels, top)| depth - top + 1 >= levels)
    }

    /// Must see every step, in order.
    #[inline(always)]
    pub fn admits(&mut self, step: &Step) -> bool {
        let (call, depth, pos, closes) = match step {
            Step::Attempt(attempt) => (attempt.call, attempt.depth, attempt.pos, !attempt.explores()),
            Step::Return(ret) => (Some(ret.frame.id), ret.depth, ret.frame.pos, true),
        };
        if self.done {
            return false;
        }
        if call.is_some() && call == self.view.focus {
            (self.top, self.done) = (Some(depth), closes);
        }
        let Some(top) = self.top else { return false };
        self.view.depth.is_none_or(|levels| depth - top < levels) && self.view.at.is_none_or(|at| at == pos)
    }
}
