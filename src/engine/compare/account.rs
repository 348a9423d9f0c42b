//! What every call of a run was spent on, so that two runs can be compared down to the last call.

use crate::maze::Pos;
use crate::solver::Goal;
use crate::trace::{Step, Trace};

/// A region that a run enters from its path and leaves with false.
#[derive(Clone, Copy, Debug)]
pub(crate) struct DeadEnd {
    pub entrance: Pos,
    first_call: u32,
    /// With the rejected calls that are made in it.
    pub calls: u32,
}

/// The three parts add up to all the calls.
#[derive(Clone, Debug)]
pub(crate) struct Account {
    pub path: u32,
    /// The calls that cells of the path make on a wall, a marked cell or a place outside.
    pub rejected: u32,
    pub dead_ends: Vec<DeadEnd>,
}

impl Account {
    /// `None` unless a correct solver has found one path.
    pub fn of(trace: &Trace) -> Option<Self> {
        let has_one_path =
            trace.is_sound() && trace.result() == Some(true) && trace.solver.goal == Goal::First;
        let path = trace.stats.path_length.filter(|_| has_one_path)?;
        let (mut cursor, mut dead_ends) = (trace.cursor(), Vec::<DeadEnd>::new());
        while let Some(step) = cursor.next() {
            if let Step::Return(ret) = step
                && !ret.value
            {
                let first_call = ret.frame.id;
                dead_ends.truncate(dead_ends.partition_point(|earlier| earlier.first_call < first_call));
                dead_ends.push(DeadEnd {
                    entrance: ret.frame.pos,
                    first_call,
                    calls: cursor.calls() - first_call + 1,
                });
            }
        }
        let account = Self { path, rejected: 0, dead_ends };
        Some(Self { rejected: trace.stats.calls - path - account.in_dead_ends(), ..account })
    }

    pub fn in_dead_ends(&self) -> u32 {
        self.dead_ends.iter().map(|dead_end| dead_end.calls).sum()
    }
}
