//! Each backtrack with its reasons, grouped into retreats.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use super::view::{Scope, View};
use crate::maze::{Dir, Pos};
use crate::trace::{Attempt, Callers, Frame, Return, Scene, Step, Trace};

/// The most cells a side in a backtrack's picture.
const SIDE: usize = 17;
/// The most cells that a retreat lists.
const LISTED: usize = 30;

/// One direction that a call tried, and what came of it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tried {
    pub attempt: Attempt,
    pub returned: Option<bool>,
    /// The number of the backtrack with which an exploring call came back.
    pub backtrack: Option<u32>,
}

/// An exploring call returns false.
#[derive(Clone, Debug)]
pub(crate) struct Backtrack {
    /// From 1, in the order that backtracks happen.
    pub number: u32,
    pub step: u32,
    pub ret: Return,
    pub tried: Vec<Tried>,
    pub untried: Vec<Dir>,
    pub callers: Callers,
    pub scene: Scene,
}

/// What ends a retreat.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Then {
    /// A waiting call finds a way on.
    GoesOn(Attempt),
    /// A waiting call returns true, for a path that it had found before.
    ReturnsTrue(Frame),
    /// The first call has returned false.
    Over,
    /// The run crashes or is cut off.
    Stopped,
}

/// Backtracks with no step forward between them: each is the caller of the one before.
#[derive(Clone, Debug)]
pub(crate) struct Retreat {
    pub numbers: RangeInclusive<u32>,
    /// Its first cells, from the dead end.
    pub cells: Vec<Pos>,
    pub last: Pos,
    pub then: Then,
    /// Those of its backtracks that are in view and within the budget.
    pub backtracks: Vec<Backtrack>,
}

pub(crate) struct Retreats {
    pub retreats: Vec<Retreat>,
    /// The backtracks in view from `first` on that did not fit, and the number of the first of them.
    pub left_out: Option<(u32, u32)>,
}

/// Explains at most `budget` of the backtracks in view, from number `first` on.
pub(crate) fn retreats(trace: &Trace, view: View, first: u32, budget: usize) -> Retreats {
    let (mut cursor, mut scope) = (trace.cursor(), Scope::new(view));
    let mut found = Retreats { retreats: Vec::new(), left_out: None };
    let mut current: Option<Retreat> = None;
    let mut room = budget;
    while let Some(step) = cursor.next() {
        let in_view = scope.admits(&step);
        let then = match step {
            Step::Attempt(attempt) if attempt.is_rejected() || attempt.is_stuck() => continue,
            Step::Attempt(attempt) => Then::GoesOn(attempt),
            Step::Return(ret @ Return { backtrack: None, .. }) => Then::ReturnsTrue(ret.frame),
            Step::Return(ret @ Return { backtrack: Some(number), .. }) => {
                let retreat = current.get_or_insert_with(|| Retreat {
                    numbers: number..=number,
                    cells: Vec::new(),
                    last: ret.frame.pos,
                    then: Then::Stopped,
                    backtracks: Vec::new(),
                });
                (retreat.numbers, retreat.last) = (*retreat.numbers.start()..=number, ret.frame.pos);
                if retreat.cells.len() < LISTED {
                    retreat.cells.push(ret.frame.pos);
                }
                if in_view && number >= first && room == 0 {
                    found.left_out.get_or_insert((0, number)).0 += 1;
                } else if in_view && number >= first {
                    room -= 1;
                    retreat.backtracks.push(Backtrack {
                        number,
                        step: cursor.steps(),
                        ret,
                        tried: Vec::new(),
                        untried: ret.frame.untried(cursor.plan()).map(|step| step.dir).collect(),
                        callers: Callers::new(cursor.stack(), ret.frame.via),
                        scene: Scene::after(&trace.maze, &cursor, &step, SIDE),
                    });
                }
                if ret.caller.is_some() {
                    continue;
                }
                Then::Over
            }
        };
        found
            .retreats
            .extend(current.take().filter(|r| !r.backtracks.is_empty()).map(|r| Retreat { then, ..r }));
    }
    found.retreats.extend(current.filter(|retreat| !retreat.backtracks.is_empty()));
    gather_tries(trace, &mut found.retreats);
    found
}

/// A second replay fills in what each chosen call tried, so that the first need not keep it for all.
fn gather_tries(trace: &Trace, retreats: &mut [Retreat]) {
    let chosen = retreats.iter_mut().flat_map(|retreat| &mut retreat.backtracks);
    let mut chosen: HashMap<u32, &mut Backtrack> = chosen.map(|b| (b.ret.frame.id, b)).collect();
    let last_step = chosen.values().map(|backtrack| backtrack.step).max().unwrap_or(0);
    for step in trace.cursor().take(last_step as usize) {
        match step {
            Step::Attempt(attempt) => {
                if let Some(caller) = attempt.caller.and_then(|caller| chosen.get_mut(&caller.id)) {
                    caller.tried.push(Tried { attempt, returned: attempt.returned, backtrack: None });
                }
            }
            Step::Return(ret) => {
                if let Some(tried) =
                    ret.caller.and_then(|caller| chosen.get_mut(&caller.id)?.tried.last_mut())
                {
                    (tried.returned, tried.backtrack) = (Some(ret.value), ret.backtrack);
                }
            }
        }
    }
}
