//! What a solver's mistake does on this maze, found by running the same solver without it.

use crate::engine::solve;
use crate::maze::{Cell, Pos};
use crate::solver::{Goal, Mistake};
use crate::trace::{Ending, Maker, Outcome, Step, Trace};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Harm {
    /// It crashes or is cut off; the conclusion tells how.
    NoAnswer,
    WrongAnswer {
        right: bool,
    },
    PathStartsElsewhere(Pos),
    PathCrossesWall(Pos),
    PathJumps(Pos, Pos),
    WrongCount {
        found: u32,
        right: u32,
    },
    /// The answer is right, by different calls.
    Hidden {
        calls: u32,
    },
    /// Not one call differs.
    Invisible,
    /// The solver without the mistake was cut off, so there is nothing to compare with.
    Unknown,
}

#[derive(Clone, Debug)]
pub(crate) struct Fault {
    pub mistake: Mistake,
    /// The first step that differs: its number, what happens, and what should.
    pub parting: Option<(u32, Step, Step)>,
    pub harm: Harm,
}

impl Fault {
    pub fn new(trace: &Trace) -> Option<Self> {
        let mistake = trace.solver.mistake.filter(|_| trace.maker == Maker::Engine)?;
        let budget = solve::default_budget(&trace.maze).max(trace.stats.calls);
        let sound = solve::solve(trace.maze.clone(), trace.solver.repaired(), Some(budget)).ok()?;
        let parting =
            (1..).zip(trace.cursor().zip(sound.cursor())).find(|(_, (own, right))| !own.does_the_same(right));
        let parting = parting.map(|(number, (own, right))| (number, own, right));
        let exits = |trace: &Trace| trace.stats.count(Outcome::Exit);
        let harm = match (trace.result(), sound.result()) {
            (None, _) => Harm::NoAnswer,
            (Some(own), Some(right)) if own != right => Harm::WrongAnswer { right },
            _ if let Some(harm) = bad_path(trace) => harm,
            _ if sound.ending != Ending::Returned => Harm::Unknown,
            _ if trace.solver.goal == Goal::All && exits(trace) != exits(&sound) => {
                Harm::WrongCount { found: exits(trace), right: exits(&sound) }
            }
            _ if parting.is_some() => Harm::Hidden { calls: sound.stats.calls },
            _ => Harm::Invisible,
        };
        Some(Self { mistake, parting, harm })
    }
}

/// The first thing wrong with any path that the run takes to an exit.
fn bad_path(trace: &Trace) -> Option<Harm> {
    // The first flaw on the stack, and the depth at which it lies.
    let mut flaw: Option<(Harm, u32)> = None;
    for step in trace.cursor() {
        match step {
            Step::Attempt(attempt) if !attempt.is_rejected() => {
                let own = match attempt.caller {
                    None if attempt.pos != trace.maze.start => Some(Harm::PathStartsElsewhere(attempt.pos)),
                    _ if trace.maze.grid.get(attempt.pos) == Cell::Wall => {
                        Some(Harm::PathCrossesWall(attempt.pos))
                    }
                    Some(caller) if attempt.via.is_none() => Some(Harm::PathJumps(caller.pos, attempt.pos)),
                    _ => None,
                };
                let first = flaw.or(own.map(|harm| (harm, attempt.depth)));
                if attempt.explores() {
                    flaw = first;
                } else if let Some((harm, _)) = first {
                    return Some(harm);
                }
            }
            Step::Return(ret) if flaw.is_some_and(|(_, depth)| depth == ret.depth) => flaw = None,
            _ => {}
        }
    }
    None
}
