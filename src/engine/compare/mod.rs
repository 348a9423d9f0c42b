//! Runs one solver in several direction orders, keeping counts and no traces.

mod account;
mod divergence;
mod tally;

use rayon::prelude::*;

pub(crate) use account::Account;
pub(crate) use divergence::{Branch, Divergence};
pub(crate) use tally::Tally;

use super::solve;
use crate::base::error::Result;
use crate::maze::{Dir, Maze};
use crate::solver::{Order, Solver};
use crate::trace::{Ending, Scene, Stats};

/// The most cells a side in the picture of what an order explored.
const SIDE: usize = 33;

/// What to compare.
#[derive(Clone, Debug)]
pub(crate) struct CompareOptions {
    /// Its own order is not used.
    pub solver: Solver,
    /// At least one, without repeats.
    pub orders: Vec<Order>,
    pub max_calls: Option<u32>,
    /// The two whose difference is to be told, if the reader has chosen them.
    pub pair: Option<[Order; 2]>,
}

#[derive(Clone, Debug)]
pub(crate) struct Run {
    pub order: Order,
    pub stats: Stats,
    pub ending: Ending,
    pub explored: u32,
    /// Runs that explore the very same cells share a group. Groups count from 0, best first.
    pub group: usize,
    pub scene: Option<Box<Scene>>,
}

impl Run {
    pub fn result(&self) -> Option<bool> {
        self.ending.result(&self.stats)
    }

    /// Lower is better. Finding the exit comes before saving calls, and an answer before none.
    fn rank(&self) -> (std::cmp::Reverse<Option<bool>>, u32) {
        (std::cmp::Reverse(self.result()), self.stats.calls)
    }
}

/// Every order's run on one maze.
#[derive(Clone, Debug)]
pub(crate) struct Comparison {
    pub maze: Maze,
    /// The cells on a shortest way out, in any direction.
    pub shortest: Option<u32>,
    /// Best first. Never empty.
    pub runs: Vec<Run>,
}

impl CompareOptions {
    pub fn solver_with(&self, order: Order) -> Result<Solver> {
        Solver { order, ..self.solver }.settled()
    }

    /// `tick` is called after each run.
    pub fn run(&self, maze: Maze, with_pictures: bool, tick: &(dyn Fn() + Sync)) -> Result<Comparison> {
        let budget = solve::budget(&maze, self.max_calls)?;
        let one = |&order: &Order| {
            let mut stats = Stats::default();
            let (ending, footprint) = solve::run(&maze, &self.solver_with(order)?, budget, &mut stats);
            let cells = footprint.explored();
            let scene = with_pictures
                .then(|| Box::new(Scene::with_path(&maze, &footprint.grid(maze.grid.cols()), &[], SIDE)));
            tick();
            let explored = cells.iter().map(|word| word.count_ones()).sum();
            Ok((Run { order, stats, ending, explored, group: 0, scene }, cells))
        };
        let mut runs: Vec<(Run, Vec<u64>)> = self.orders.par_iter().map(one).collect::<Result<_>>()?;
        runs.sort_by_key(|(run, _)| run.rank());
        let mut groups: Vec<Vec<u64>> = Vec::new();
        let runs: Vec<Run> = (runs.into_iter())
            .map(|(run, cells)| {
                let group = groups.iter().position(|known| *known == cells).unwrap_or(groups.len());
                groups.extend((group == groups.len()).then_some(cells));
                Run { group, ..run }
            })
            .collect();
        let no_way = self.solver.mistake.is_none()
            && runs.iter().any(|run| run.order.is_full() && run.result() == Some(false));
        Ok(Comparison { shortest: if no_way { None } else { maze.shortest(&Dir::ALL) }, maze, runs })
    }
}

impl Comparison {
    /// The runs that give the best run's answer, which are the ones that can be ranked by calls.
    fn rivals(&self) -> impl DoubleEndedIterator<Item = &Run> {
        let answer = self.runs[0].result();
        self.runs.iter().filter(move |run| answer.is_some() && run.result() == answer)
    }

    /// The last of the rivals, unless they all take as many calls.
    pub fn worst(&self) -> Option<&Run> {
        self.rivals().next_back().filter(|run| run.rank() != self.runs[0].rank())
    }

    /// Whether every order gives the same answer with as many calls.
    pub fn is_tie(&self) -> bool {
        self.runs.iter().all(|run| run.result().is_some() && run.rank() == self.runs[0].rank())
    }

    /// Whether no order does better. A run with no answer never wins.
    pub fn wins(&self, run: &Run) -> bool {
        run.result().is_some() && run.rank() == self.runs[0].rank()
    }

    pub fn is_worst(&self, run: &Run) -> bool {
        self.worst().is_some_and(|worst| worst.rank() == run.rank())
    }

    /// The two orders whose difference is worth telling: those asked for, or the best against
    /// the lesson's, or if the lesson's is the best, against the worst.
    pub fn pair(&self, options: &CompareOptions) -> Option<[Order; 2]> {
        if let Some(chosen) = options.pair.or(options.orders[..].try_into().ok()) {
            return Some(chosen);
        }
        let lesson =
            self.rivals().find(|run| run.order == options.solver.form.lesson_order() && !self.wins(run));
        Some([lesson.or(self.worst())?.order, self.runs[0].order])
    }
}
