//! Two orders on one maze: where they part, and what each one's choice costs.

use super::CompareOptions;
use crate::base::error::Result;
use crate::engine::solve::solve;
use crate::maze::{Dir, Maze, Pos};
use crate::solver::Order;
use crate::trace::{Attempt, Cursor, Step, Trace};

/// The first step forward that one order takes and the other does not.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Branch {
    pub from: Pos,
    pub via: Option<Dir>,
    /// The calls from this one until it returns.
    pub calls: u32,
    pub returned: Option<bool>,
    /// Those of its calls that explore in vain, or are made by one that does.
    pub wasted: u32,
}

pub(crate) struct Divergence {
    pub traces: [Trace; 2],
    /// The number of the first call that differs, and each order's call of that number.
    pub first_difference: Option<(u32, [Option<Attempt>; 2])>,
    /// Both `None` if the two walk the same cells in the same sequence.
    pub branches: [Option<Branch>; 2],
}

fn next_attempt(cursor: &mut Cursor, wanted: impl Fn(&Attempt) -> bool) -> Option<Attempt> {
    cursor
        .find_map(|step| if let Step::Attempt(attempt) = step { Some(attempt).filter(&wanted) } else { None })
}

/// Moves both replays to the first wanted attempts that differ.
fn part(cursors: &mut [Cursor; 2], wanted: impl Fn(&Attempt) -> bool) -> [Option<Attempt>; 2] {
    let place = |attempt: &Attempt| (attempt.caller.map(|caller| caller.pos), attempt.pos);
    loop {
        let pair = cursors.each_mut().map(|cursor| next_attempt(cursor, &wanted));
        if pair[0].is_none() || pair[0].as_ref().map(place) != pair[1].as_ref().map(place) {
            return pair;
        }
    }
}

fn branch(cursor: &mut Cursor, first: Attempt) -> Option<Branch> {
    // The outermost calls that have returned false so far, and the calls that each stands for.
    let (mut dead_ends, mut returned) = (Vec::<(u32, u32)>::new(), first.returned);
    while let Some(step) = (first.explores() && returned.is_none()).then(|| cursor.next()).flatten() {
        let Step::Return(ret) = step else { continue };
        if !ret.value {
            dead_ends.truncate(dead_ends.partition_point(|&(id, _)| id < ret.frame.id));
            dead_ends.push((ret.frame.id, cursor.calls() - ret.frame.id + 1));
        }
        returned = (ret.depth == first.depth).then_some(ret.value);
    }
    Some(Branch {
        from: first.caller?.pos,
        via: first.via,
        calls: cursor.calls() - first.call? + 1,
        returned,
        wasted: dead_ends.iter().map(|&(_, calls)| calls).sum(),
    })
}

impl Divergence {
    pub fn new(options: &CompareOptions, maze: &Maze, orders: [Order; 2]) -> Result<Self> {
        let run = |order| solve(maze.clone(), options.solver_with(order)?, options.max_calls);
        let (first, second) = rayon::join(|| run(orders[0]), || run(orders[1]));
        let traces = [first?, second?];
        let calls = part(&mut traces.each_ref().map(Trace::cursor), |attempt| attempt.call.is_some());
        let first_difference =
            calls.iter().flatten().find_map(|attempt| attempt.call).map(|number| (number, calls));
        let mut cursors = traces.each_ref().map(Trace::cursor);
        let forward = part(&mut cursors, |attempt| !attempt.is_rejected() && !attempt.is_stuck());
        let branches = [0, 1].map(|side| branch(&mut cursors[side], forward[side]?));
        Ok(Self { traces, first_difference, branches })
    }
}
