//! Makes mazes to order: carves them until one meets the teaching target.

use std::ops::RangeInclusive;

use super::solve;
use crate::base::error::{Result, error};
use crate::maze::carve::{self, Dice};
use crate::maze::{MAX_CELLS, Maze};
use crate::solver::Solver;

/// The cells that may be carved in search of a target: about a second's work.
/// A budget of work, not of time, so that a seed succeeds or fails on every machine alike.
const WORK: usize = 12_000_000;

/// What kind of maze to make.
#[derive(Clone, Debug)]
pub struct Recipe {
    /// The height.
    pub rows: usize,
    /// The width.
    pub cols: usize,
    /// Whether it has a loop. Otherwise there is at most one path between two cells.
    pub loops: bool,
    /// Whether the exit can be reached.
    pub solvable: bool,
    /// Whether the start may be any corner, and the exit anywhere on the far edges.
    /// Small mazes between two fixed corners are solved in too few different ways for a class.
    pub varied_ends: bool,
    /// The calls that `solver` must take.
    pub calls: RangeInclusive<u32>,
    /// The backtracks that `solver` must make at least.
    pub min_backtracks: u32,
    /// The solver that the targets are about.
    pub solver: Solver,
}

impl Recipe {
    /// A solvable maze with no loops and no target.
    pub fn new(rows: usize, cols: usize) -> Self {
        Self {
            rows,
            cols,
            loops: false,
            solvable: true,
            varied_ends: false,
            calls: 0..=u32::MAX,
            min_backtracks: 0,
            solver: Solver::default(),
        }
    }

    /// Refuses what no search could find.
    fn check(&self) -> Result<()> {
        let Self { rows, cols, .. } = *self;
        let too_small =
            |option: &str| Err(error!("generate-too-small", rows = rows, cols = cols, option = option));
        match rows.saturating_mul(cols) {
            0 => return Err(error!("bad-size", text = format!("{rows}x{cols}"))),
            cells if cells > MAX_CELLS => return Err(error!("maze-too-large", limit = MAX_CELLS)),
            _ if self.loops && rows.min(cols) < 3 => return too_small("--loops"),
            cells if !self.solvable && cells < 3 => return too_small("--unsolvable"),
            _ if self.solver != (Solver { order: self.solver.order, ..Solver::default() }) => return Ok(()),
            _ => {}
        }
        // The classic solver makes a call for each cell of its path, and four from each dead end.
        let (cells, dirs) = ((rows * cols) as u32, self.solver.order.dirs().len() as u32);
        let across = if self.varied_ends { rows.min(cols) } else { rows + cols - 1 };
        let path = if self.solvable { across as u32 } else { 1 };
        let (least, most) = (path, dirs * (cells - 1) + 1);
        if *self.calls.end() < least || *self.calls.start() > most {
            return Err(error!(
                "generate-impossible-calls",
                rows = rows,
                cols = cols,
                least = least,
                most = most
            ));
        }
        let most = (cells - path).min((self.calls.end() - path) / dirs);
        if self.min_backtracks > most {
            Err(error!("generate-impossible-backtracks", most = most))
        } else {
            Ok(())
        }
    }

    fn carve(&self, dice: &mut Dice) -> Option<Maze> {
        let mut grid = carve::perfect(self.rows, self.cols, dice);
        let made = (!self.loops || carve::add_loops(&mut grid, dice))
            && (self.solvable
                || (carve::cut_off(&mut grid, dice) && (!self.loops || carve::has_loop(&grid))));
        made.then(|| {
            if self.varied_ends {
                carve::vary_ends(&grid, self.solvable, dice)
            } else {
                Maze::corner_to_corner(grid)
            }
        })
    }

    /// The first maze from these dice that meets the target and that `accept` takes.
    pub(crate) fn find(&self, dice: &mut Dice, mut accept: impl FnMut(&Maze) -> bool) -> Result<Maze> {
        self.check()?;
        let solver = self.solver.settled()?;
        let tries = (WORK / (self.rows * self.cols)).clamp(2, 100_000);
        let (mut least, mut most, mut backtracks) = (u32::MAX, 0, 0);
        for maze in (0..tries).filter_map(|_| self.carve(dice)) {
            let budget = solve::default_budget(&maze);
            let (stats, _) = solve::count(&maze, &solver, budget);
            if self.calls.contains(&stats.calls) && stats.backtracks >= self.min_backtracks && accept(&maze) {
                return Ok(maze);
            }
            (least, most, backtracks) =
                (least.min(stats.calls), most.max(stats.calls), backtracks.max(stats.backtracks));
        }
        Err(match most {
            0 => error!(
                "generate-too-small",
                rows = self.rows,
                cols = self.cols,
                option = if self.loops { "--loops" } else { "--unsolvable" }
            ),
            _ => error!(
                "generate-not-found",
                tries = tries,
                least = least,
                most = most,
                backtracks = backtracks
            ),
        })
    }
}

/// Makes a maze. A seed always gives the same maze.
pub fn generate(recipe: &Recipe, seed: u64) -> Result<Maze> {
    recipe.find(&mut Dice::new(seed, 0), |_| true)
}
