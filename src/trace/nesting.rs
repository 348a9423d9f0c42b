//! Turns a flat list of calls, each of which names its caller, into the events of a log.

use super::log::{Event, Hop, Outcome};
use super::stats::Sink;
use crate::maze::Pos;

#[derive(Clone, Copy)]
pub(crate) struct FlatCall {
    pub id: usize,
    pub caller: Option<usize>,
    pub pos: Pos,
    pub outcome: Outcome,
    /// `None` if it never returned.
    pub returned: Option<bool>,
}

#[derive(Default)]
pub(crate) struct Nesting<S> {
    sink: S,
    /// The exploring calls that are open, the innermost last.
    open: Vec<FlatCall>,
}

impl<S: Sink> Nesting<S> {
    /// Lets the calls inside `caller` return. Gives the first of them that has no value, and so returns false.
    pub fn return_to(&mut self, caller: Option<usize>) -> Option<usize> {
        let mut without_value = None;
        while let Some(done) = self.open.pop_if(|top| Some(top.id) != caller) {
            if done.returned.is_none() {
                without_value = without_value.or(Some(done.id));
            }
            self.sink.event(Event::Return(done.returned == Some(true)));
        }
        without_value
    }

    pub fn innermost(&self) -> Option<&FlatCall> {
        self.open.last()
    }

    pub fn add(&mut self, call: FlatCall) {
        self.return_to(call.caller);
        let explores = call.outcome == Outcome::Explore;
        self.sink.event(Event::Call {
            hop: Hop::between(self.innermost().map(|caller| caller.pos), call.pos),
            outcome: call.outcome,
            returned: if explores { None } else { call.returned },
        });
        if explores {
            self.open.push(call);
        }
    }

    /// Lets the open calls return, as far out as they did.
    pub fn finish(mut self) -> S {
        for value in self.open.iter().rev().map_while(|call| call.returned) {
            self.sink.event(Event::Return(value));
        }
        self.sink
    }
}
