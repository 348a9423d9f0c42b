//! How true travels back from the exit, and the paths that a search for all of them finds.

use crate::maze::{Dir, Pos};
use crate::trace::{Attempt, Finding, Frame, Scene, Step, Trace};

/// A longer chain of returns keeps half of this many from each end.
const SHOWN: usize = 40;

/// A waiting call gets true and passes it on.
#[derive(Clone, Debug)]
pub(crate) struct Relay {
    pub frame: Frame,
    pub step: u32,
    /// The direction that true came back from.
    pub from: Option<Dir>,
    pub untried: Vec<Dir>,
}

#[derive(Clone, Debug)]
pub(crate) struct Unwinding {
    pub exit: Attempt,
    /// From the exit's caller to the first call.
    pub relays: Vec<Relay>,
    /// How many relays are left out, and before which of those shown.
    pub omitted: Option<(usize, usize)>,
}

impl Unwinding {
    /// `None` unless true goes from the first exit straight up to the first call.
    pub fn new(trace: &Trace) -> Option<Self> {
        let length = trace.stats.path_length? as usize - 1;
        let mut cursor = trace.cursor();
        let exit = first_exit(&mut cursor)?;
        let left_out = if length > SHOWN { SHOWN / 2..length - SHOWN / 2 } else { 0..0 };
        let (mut relays, mut from) = (Vec::new(), exit.via);
        for index in 0..length {
            let Step::Return(ret) = cursor.next()? else { return None };
            if !ret.value {
                return None;
            }
            if !left_out.contains(&index) {
                let untried = ret.frame.untried(cursor.plan()).map(|step| step.dir).collect();
                relays.push(Relay { frame: ret.frame, step: cursor.steps(), from, untried });
            }
            from = ret.frame.via;
        }
        let omitted = (!left_out.is_empty()).then_some((left_out.len(), left_out.start));
        (exit.returned == Some(true)).then_some(Self { exit, relays, omitted })
    }
}

fn first_exit(cursor: &mut crate::trace::Cursor) -> Option<Attempt> {
    cursor.find_map(|step| match step {
        Step::Attempt(attempt) if attempt.finding == Finding::Exit => Some(attempt),
        _ => None,
    })
}

/// The first `budget` times that an exit is reached: the call, and a picture of the path.
pub(crate) fn paths(trace: &Trace, budget: usize, side: usize) -> Vec<(Attempt, Scene)> {
    let mut cursor = trace.cursor();
    let path = || {
        let exit = first_exit(&mut cursor)?;
        let cells: Vec<Pos> = cursor.trail().chain([exit.pos]).collect();
        Some((exit, Scene::with_path(&trace.maze, cursor.board(), &cells, side)))
    };
    std::iter::from_fn(path).take(budget).collect()
}
