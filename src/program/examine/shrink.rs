//! Makes a maze on which a program fails as simple as it can be.

use std::collections::BTreeSet;

use super::diagnose::Diagnosis;
use super::examiner::{Examination, Examiner};
use super::reading::Supply;
use super::suite::{self, Frame};
use super::trial::{TEST_CALLS, Trial};
use crate::engine::solve::solve;
use crate::maze::{Cell, Dir, Maze, Pos};
use crate::program::Program;
use crate::solver::{Order, Solver};

/// The runs that shrinking may take.
const SHRINK_RUNS: usize = 16;

impl Examiner {
    /// Walls up cells for as long as the same mistake shows, the largest part first.
    pub(super) fn shrink(
        &self,
        program: &Program,
        examination: &Examination,
        mut diagnosis: Diagnosis,
    ) -> (Trial, Diagnosis) {
        let Examination { reading, behaviour, trials, .. } = examination;
        let doctor = self.doctor(&program.project, reading, behaviour, trials);
        let mut best = trials[diagnosis.trial].clone();
        if examination.passed[diagnosis.trial] {
            return (best, diagnosis);
        }
        let free = if matches!(reading.supply, Supply::Input) {
            vec![true; best.maze.grid.area()]
        } else {
            reading.free.clone()
        };
        let frame = self.frame(best.maze.clone(), free, true);
        let mut failed: Vec<Maze> = Vec::new();
        let mut untried = simpler(&frame, &best).into_iter();
        for _ in 0..SHRINK_RUNS {
            let Some(maze) = untried.find(|maze| frame.allows(maze) && !failed.contains(maze)) else { break };
            let trial = self.trial(program, reading, &maze, TEST_CALLS).ok();
            match trial
                .and_then(|trial| Some((doctor.check(&trial).ok()??, trial)))
                .filter(|((id, ..), _)| *id == diagnosis.id)
            {
                Some(((_, line, what), trial)) => {
                    (best, diagnosis.line, diagnosis.what) = (trial, line, what);
                    untried = simpler(&frame, &best).into_iter();
                }
                None => failed.push(maze),
            }
        }
        (best, diagnosis)
    }
}

/// Mazes with fewer open cells than a trial's, the boldest first.
fn simpler(frame: &Frame, trial: &Trial) -> Vec<Maze> {
    let maze = &trial.maze;
    let only = |keep: &dyn Fn(Pos) -> bool| {
        let mut grid = maze.grid.clone();
        maze.grid
            .positions()
            .filter(|&pos| frame.is_free(pos) && !maze.is_exit(pos) && !keep(pos))
            .for_each(|pos| grid.set(pos, Cell::Wall));
        // What can't be reached is only clutter.
        let mut reached = grid.clone();
        reached.flood(maze.start, &Dir::ALL, |_, _| false);
        maze.grid
            .positions()
            .filter(|&pos| frame.is_free(pos) && !maze.is_exit(pos) && reached.get(pos) != Cell::Path)
            .for_each(|pos| grid.set(pos, Cell::Wall));
        frame.with(grid)
    };
    let way: BTreeSet<Pos> = Order::all()
        .filter_map(|order| solve(maze.clone(), Solver { order, ..Solver::default() }, None).ok())
        .map(|trace| trace.path())
        .min_by_key(Vec::len)
        .unwrap_or_default()
        .into_iter()
        .collect();
    let open: Vec<Pos> =
        maze.grid.positions().filter(|&pos| maze.grid.is_open(pos) && frame.is_free(pos)).take(400).collect();
    let mut mazes: Vec<Maze> = [only(&|_| false), only(&|pos| way.contains(&pos))]
        .into_iter()
        .chain(open.iter().map(|&cut| only(&|pos| pos != cut)))
        .collect();
    // A wrong answer needs the right one to stay as it is. Other faults need not.
    mazes.retain(|each| {
        suite::open_cells(each) < suite::open_cells(maze)
            && (trial.stop.is_some() || each.is_solvable() == maze.is_solvable())
    });
    mazes.sort_by_cached_key(suite::open_cells);
    // Halving finds the least that is needed in few runs.
    let middle = mazes.get(mazes.len() / 2).cloned();
    mazes.splice(mazes.len().min(2)..mazes.len().min(2), middle);
    mazes
}
