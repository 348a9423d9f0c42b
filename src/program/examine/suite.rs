//! Test mazes for a program: a few that between them expose each mistake, and some random ones.
//!
//! They are narrow, with two loops at most, because a correct solver that unmarks is exponential.

use std::sync::{Mutex, PoisonError};

use super::features::FEATURES;
use crate::course::program_settings::MazeKind;
use crate::maze::carve::{self, Dice};
use crate::maze::{Cell, Dir, Grid, Maze, Origin, Pos};
use crate::solver::Order;

const RANDOM: usize = 4;
/// Enough mazes to choose a few that show much, once every feature is among them.
const ENOUGH: usize = 80;
/// The sizes for a program that reads its maze.
pub(super) const SHAPES: [(usize, usize); 6] = [(2, 2), (2, 4), (4, 2), (5, 5), (5, 7), (7, 5)];

/// What stays the same in every maze of a suite.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct Frame {
    pub maze: Maze,
    pub free: Vec<bool>,
    pub dirs: Order,
    pub skip: Vec<MazeKind>,
}

impl Frame {
    pub fn is_free(&self, pos: Pos) -> bool {
        self.maze.grid.index(pos).is_some_and(|index| self.free[index]) && pos != self.maze.start
    }

    pub fn with(&self, grid: Grid) -> Maze {
        let mut maze = self.maze.clone();
        maze.grid = grid;
        maze
    }

    /// Without all that a suite does not depend on: the maze's name, and the cells that are free to change.
    fn blank(&self) -> Self {
        let mut blank = self.clone();
        self.maze
            .grid
            .positions()
            .filter(|&pos| self.is_free(pos))
            .for_each(|pos| blank.maze.grid.set(pos, Cell::Wall));
        blank.maze.origin = Origin::default();
        blank
    }

    /// Whether the assignment allows a maze.
    pub fn allows(&self, maze: &Maze) -> bool {
        let is_case = |case: &MazeKind| match case {
            MazeKind::WalledExit => maze.exits().iter().all(|&exit| !maze.grid.is_open(exit)),
            MazeKind::NoWay => maze.shortest(self.dirs.dirs()).is_none(),
            MazeKind::Loop => carve::has_loop(&maze.grid),
            MazeKind::NotSquare => maze.grid.rows() != maze.grid.cols(),
        };
        // With fewer directions set, a solver that has all four must get the same answer.
        let dirs = self.dirs.dirs();
        !self.skip.iter().any(is_case)
            && (dirs.len() == Dir::ALL.len() || maze.shortest(dirs).is_some() == maze.is_solvable())
    }

    /// Grows corridors from the start, until some time after an exit is reached. A plain one goes straight there.
    fn grow(&self, dice: &mut Dice, is_plain: bool) -> Grid {
        let own = &self.maze.grid;
        let mut grid = Grid::filled(own.rows(), own.cols(), Cell::Wall);
        let mut growing = vec![self.maze.start];
        let mut spare = if is_plain { 0 } else { dice.below(own.area() / 3 + 1) };
        let (mut reached, heads_out) = (false, is_plain || dice.below(3) == 0);
        grid.set(self.maze.start, Cell::Open);
        while !growing.is_empty() && (!reached || spare > 0) {
            let last = growing.len() - 1;
            if reached || (!is_plain && dice.below(8) == 0) {
                growing.swap(dice.below(last + 1), last);
            }
            let mut next = growing[last].neighbours();
            dice.shuffle(&mut next);
            if heads_out && !reached {
                let exit = self.maze.exits()[0];
                next.sort_by_key(|pos| pos.row.abs_diff(exit.row).saturating_add(pos.col.abs_diff(exit.col)));
            }
            let fits = |&pos: &Pos| {
                (self.is_free(pos) || own.is_open(pos)) && !grid.is_open(pos) && grid.ways(pos) == 1
            };
            match next.into_iter().find(fits) {
                Some(pos) => {
                    grid.set(pos, Cell::Open);
                    growing.push(pos);
                    (spare, reached) = (spare - usize::from(reached), reached || self.maze.is_exit(pos));
                }
                None => growing.truncate(last),
            }
        }
        let stays_open =
            |pos: &Pos| if self.is_free(*pos) { self.maze.exits() == [*pos] } else { own.is_open(*pos) };
        own.positions().filter(stays_open).for_each(|pos| grid.set(pos, Cell::Open));
        grid
    }

    fn random(&self, dice: &mut Dice) -> Maze {
        let mut grid = self.grow(dice, false);
        let mut change = |grid: &mut Grid, to: Cell, fits: &dyn Fn(&Grid, Pos) -> bool| {
            if dice.below(3) != 0 {
                return;
            }
            let cells: Vec<Pos> = grid
                .positions()
                .filter(|&pos| self.is_free(pos) && grid.get(pos) != to && fits(grid, pos))
                .collect();
            if !cells.is_empty() {
                grid.set(cells[dice.below(cells.len())], to);
            }
        };
        change(&mut grid, Cell::Open, &|grid, pos| grid.ways(pos) == 2);
        change(&mut grid, Cell::Open, &|grid, pos| grid.ways(pos) == 2);
        change(&mut grid, Cell::Wall, &|_, pos| {
            self.maze.exits().iter().any(|exit| exit.row.abs_diff(pos.row) + exit.col.abs_diff(pos.col) <= 1)
        });
        change(&mut grid, Cell::Wall, &|_, pos| !self.maze.is_exit(pos));
        self.with(grid)
    }

    /// Mazes to choose from, with their features. All tries are used unless every feature has come up.
    fn draw(&self) -> Vec<(u64, Maze)> {
        let tries = (60_000 / self.maze.grid.area()).clamp(30, 600);
        let plain = self.with(self.grow(&mut Dice::new(1, 1), true));
        let mut dice = Dice::new(1, 0);
        let mazes = std::iter::once(plain).chain((0..tries).map(|_| self.random(&mut dice)));
        let (mut pool, mut seen) = (Vec::new(), 0);
        for maze in mazes.filter(|maze| self.allows(maze)) {
            let features = self.features(&maze);
            seen |= features;
            pool.push((features, maze));
            if pool.len() >= ENOUGH && seen.count_ones() as usize == FEATURES {
                break;
            }
        }
        pool
    }
}

pub(super) fn open_cells(maze: &Maze) -> usize {
    maze.grid.cells().iter().filter(|&&cell| cell == Cell::Open).count()
}

/// The suites made so far. A class's mazes mostly have one size, start and exit, and so one suite.
#[derive(Default)]
pub(super) struct Suites(Mutex<Vec<(Vec<Frame>, Vec<Maze>)>>);

impl Suites {
    pub fn of(&self, frames: &[Frame]) -> Vec<Maze> {
        let blanks: Vec<Frame> = frames.iter().map(Frame::blank).collect();
        let suites = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let known = suites().iter().find(|(known, _)| *known == blanks).map(|(_, suite)| suite.clone());
        let mut suite = known.unwrap_or_else(|| {
            let suite = build(&blanks);
            suites().push((blanks, suite.clone()));
            suite
        });
        suite.iter_mut().for_each(|maze| maze.origin = frames[0].maze.origin.clone());
        suite
    }
}

/// The same frames always give the same mazes, the simplest first.
fn build(frames: &[Frame]) -> Vec<Maze> {
    let mut suite: Vec<Maze> = Vec::new();
    // Each shape of grid covers the features anew, but a shape's smaller size goes first.
    for shape in [std::cmp::Ordering::Equal, std::cmp::Ordering::Less, std::cmp::Ordering::Greater] {
        let has_shape = |frame: &&Frame| frame.maze.grid.rows().cmp(&frame.maze.grid.cols()) == shape;
        let pool: Vec<(u64, Maze)> = frames.iter().filter(has_shape).flat_map(Frame::draw).collect();
        let mut covered = 0;
        let gain = |covered: u64, (features, maze): &(u64, Maze)| {
            ((features & !covered).count_ones(), std::cmp::Reverse((maze.grid.area(), open_cells(maze))))
        };
        while let Some((features, maze)) = pool
            .iter()
            .max_by_key(|each| gain(covered, each))
            .filter(|(features, _)| features & !covered != 0)
        {
            covered |= features;
            suite.push(maze.clone());
        }
        let simplest = pool
            .iter()
            .map(|(_, maze)| maze)
            .filter(|maze| maze.is_solvable())
            .min_by_key(|maze| open_cells(maze));
        suite.extend(
            simplest
                .into_iter()
                .chain(pool.iter().rev().take(RANDOM.div_ceil(frames.len())).map(|(_, maze)| maze))
                .cloned(),
        );
    }
    suite.sort_by_cached_key(|maze| (open_cells(maze), maze.to_text()));
    suite.dedup();
    suite
}
