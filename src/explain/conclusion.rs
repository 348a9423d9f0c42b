//! Why a run ended as it did.

use std::collections::HashSet;

use crate::engine::solve;
use crate::maze::{Cell, Pos};
use crate::solver::{Form, Goal, Solver};
use crate::trace::{Attempt, Ending, Frame, Halt, Maker, Outcome, Step, Trace};

#[derive(Clone, Debug)]
pub(crate) enum Conclusion {
    Found {
        length: u32,
    },
    AllPaths {
        count: u32,
    },
    /// True, though no call reached an exit.
    Unfounded,
    /// True, from a call that tests for the exit before it would call it.
    NextDoor,
    /// True, from a call on the exit that goes on to explore.
    ExploresExit,
    /// A program stops inside a call, for a reason of its own.
    Halted {
        halt: Halt,
        last: Option<Attempt>,
        call: u32,
    },
    StartOutside,
    StartOnWall,
    ExitWalled,
    NoWay,
    /// There is a way, but it needs a direction that the order leaves out.
    NeedsOtherDirections,
    /// False, though there is a way that this solver should have found.
    Missed,
    /// A cell outside the grid is read. `repaired` is the result and the calls with bounds tested first.
    ReadOutside {
        attempt: Attempt,
        repaired: Option<(bool, u32)>,
    },
    /// A crash whose cause the trace does not show.
    Crashed,
    /// `again` enters the cell of `first`, which is still waiting. `cells` is one lap.
    Circle {
        first: Frame,
        again: Attempt,
        cells: Vec<Pos>,
    },
    OutOfCalls,
}

impl Conclusion {
    pub fn new(trace: &Trace) -> Self {
        match (trace.ending, trace.result(), trace.stats.path_length) {
            _ if let Some(halt) =
                trace.program().and_then(|program| program.halt).filter(|&halt| halt != Halt::Calls) =>
            {
                let mut cursor = trace.cursor();
                let last = cursor.by_ref().last().and_then(|step| {
                    if let Step::Attempt(attempt) = step {
                        Some(attempt).filter(Attempt::is_stuck)
                    } else {
                        None
                    }
                });
                Self::Halted {
                    halt,
                    last,
                    call: last
                        .and_then(|attempt| attempt.call)
                        .or(cursor.stack().last().map(|frame| frame.id))
                        .unwrap_or(0),
                }
            }
            (Ending::Crashed, ..) => crash(trace),
            (Ending::CutOff, ..) => circle(trace).unwrap_or(Self::OutOfCalls),
            (_, Some(true), Some(_)) if trace.solver.goal == Goal::All => {
                Self::AllPaths { count: trace.stats.count(Outcome::Exit) }
            }
            (_, Some(true), Some(length)) => Self::Found { length },
            (_, Some(true), None) => {
                let first_true = trace.cursor().find_map(|step| {
                    if let Step::Return(ret) = step { ret.value.then_some(ret.frame.pos) } else { None }
                });
                let is_way_out = |pos: Pos| trace.maze.is_exit(pos) && trace.maze.grid.is_open(pos);
                match first_true {
                    Some(pos) if is_way_out(pos) => Self::ExploresExit,
                    Some(pos) if pos.neighbours().into_iter().any(is_way_out) => Self::NextDoor,
                    _ => Self::Unfounded,
                }
            }
            _ => failure(trace),
        }
    }
}

fn failure(trace: &Trace) -> Conclusion {
    let maze = &trace.maze;
    match maze.grid.get(maze.start) {
        Cell::Outside => Conclusion::StartOutside,
        Cell::Wall => Conclusion::StartOnWall,
        _ if maze.exits().iter().all(|&exit| !maze.grid.is_open(exit)) => Conclusion::ExitWalled,
        // A sound search in all four directions is its own proof.
        _ if trace.is_sound() && trace.solver.order.is_full() => Conclusion::NoWay,
        _ if maze.shortest(trace.solver.order.dirs()).is_some() => Conclusion::Missed,
        _ if maze.is_solvable() => Conclusion::NeedsOtherDirections,
        _ => Conclusion::NoWay,
    }
}

fn crash(trace: &Trace) -> Conclusion {
    match trace.cursor().last() {
        Some(Step::Attempt(attempt)) if attempt.is_stuck() && attempt.cell == Cell::Outside => {
            let solver = match trace.solver.form {
                Form::ExitFirst => Solver { form: Form::Classic, ..trace.solver },
                Form::Classic => trace.solver.repaired(),
            };
            let (stats, ending) = solve::count(&trace.maze, &solver, solve::default_budget(&trace.maze));
            let repaired = ending.result(&stats).filter(|_| trace.maker == Maker::Engine);
            Conclusion::ReadOutside { attempt, repaired: repaired.map(|result| (result, stats.calls)) }
        }
        _ => Conclusion::Crashed,
    }
}

fn circle(trace: &Trace) -> Option<Conclusion> {
    if trace.is_sound() {
        return None;
    }
    let mut cursor = trace.cursor();
    let mut waiting = HashSet::new();
    let again = cursor.find_map(|step| match step {
        Step::Attempt(attempt) => (attempt.explores() && !waiting.insert(attempt.pos)).then_some(attempt),
        Step::Return(ret) => {
            waiting.remove(&ret.frame.pos);
            None
        }
    })?;
    let lap = &cursor.stack()[cursor.stack().iter().position(|frame| frame.pos == again.pos)?..];
    Some(Conclusion::Circle { first: lap[0], again, cells: lap.iter().map(|frame| frame.pos).collect() })
}
