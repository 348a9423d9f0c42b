//! What a test maze would show up in a program: a forced move, an edge, a loop, a dead end, a fork.

use std::sync::LazyLock;

use super::suite::Frame;
use crate::course::program_settings::MazeKind;
use crate::engine::solve;
use crate::maze::{Cell, Dir, Grid, Maze, Pos, carve};
use crate::solver::{Goal, Marks, Order, Solver};
use crate::trace::Outcome;

pub(super) const FEATURES: usize = 48;
static ORDERS: LazyLock<Vec<Order>> = LazyLock::new(|| Order::all().collect());

impl Frame {
    /// One bit for each thing that a maze would show up. What the frame rules out counts as shown.
    pub fn features(&self, maze: &Maze) -> u64 {
        let (grid, corner) = (&maze.grid, maze.grid.corner());
        let length = maze.shortest(self.dirs.dirs());
        let mut reached = grid.clone();
        let mut distances = vec![0; grid.area()];
        let note =
            |pos: Pos, distance: u32| grid.index(pos).inspect(|&index| distances[index] = distance).is_none();
        let count = reached.flood(maze.start, &Dir::ALL, note).1;
        let mut inside = Grid::filled(grid.rows(), grid.cols(), Cell::Wall);
        grid.positions()
            .filter(|&pos| reached.get(pos) == Cell::Path)
            .for_each(|pos| inside.set(pos, Cell::Open));
        let edge = |dir: Dir| grid.border().filter(move |&pos| grid.index(pos.step(dir)).is_none());
        let distance = |to: Pos| grid.index(to).map(|index| distances[index]);
        let (solvable, has_loop) = (length.is_some(), carve::has_loop(&inside));
        let all_paths = Solver { goal: Goal::All, marks: Marks::Unmark, ..Solver::default() };
        let is_gap = |pos: Pos| {
            pos.neighbours().iter().filter(|&&each| self.is_free(each) || grid.is_open(each)).count() < 2
        };
        let mut features = vec![
            length == Some(count as u32),
            solvable && has_loop && solve::count(maze, &all_paths, 20_000).0.count(Outcome::Exit) > 1,
            !solvable && has_loop,
            !solvable && maze.exits().iter().all(|&exit| grid.is_open(exit)),
            self.skip.contains(&MazeKind::WalledExit)
                || maze.exits().iter().any(|&exit| !self.is_free(exit))
                || maze.exits().iter().all(|&exit| !grid.is_open(exit) && inside.ways(exit) > 0),
            maze.exits().iter().all(|&exit| is_gap(exit))
                || (solvable && !has_loop && maze.exits().iter().any(|&exit| inside.ways(exit) > 1)),
        ];
        // One way out, from its end. What this way does without, the maze does without, and needs no search.
        let nearer = |&pos: &Pos| {
            pos.neighbours().into_iter().find(|&each| inside.is_open(each) && distance(each) < distance(pos))
        };
        let end = maze.exits().iter().copied().find(|&exit| solvable && inside.is_open(exit));
        let way: Vec<Pos> = std::iter::successors(end, nearer).collect();
        let is_stuck =
            |grid: &Grid, dirs: &[Dir]| grid.distance(maze.start, dirs, |pos| maze.is_exit(pos)).is_none();
        for dir in Dir::ALL {
            let others: Vec<Dir> = Dir::ALL.into_iter().filter(|&other| other != dir).collect();
            let is_rim =
                |pos: Pos| grid.index(pos.step(dir)).is_none() && pos != maze.start && !maze.is_exit(pos);
            let closed = || {
                let mut closed = grid.clone();
                grid.border().filter(|&pos| is_rim(pos)).for_each(|pos| closed.set(pos, Cell::Wall));
                closed
            };
            // Python reads index -1 from the far side, which shows only if that cell is open and has no mark.
            let far_side = |pos: Pos| {
                Pos::new(
                    pos.step(dir).row.rem_euclid(corner.row + 1),
                    pos.step(dir).col.rem_euclid(corner.col + 1),
                )
            };
            let is_low = matches!(dir, Dir::N | Dir::W);
            let is_lure = |pos: Pos| grid.is_open(pos) && !(is_low && inside.is_open(pos));
            let is_walled = !edge(dir).any(|pos| self.is_free(pos));
            features.extend([
                way.windows(2).any(|pair| pair[1].step(dir) == pair[0]) && is_stuck(grid, &others),
                is_walled || (way.iter().any(|&pos| is_rim(pos)) && is_stuck(&closed(), &Dir::ALL)),
                is_walled
                    || (!solvable && edge(dir).any(|pos| inside.is_open(pos) && is_lure(far_side(pos)))),
            ]);
        }
        features.extend(ORDERS.iter().map(|order| solvable && !has_loop && meets_dead_end(maze, order)));
        // A junction with no way out shows which of two directions is tried first.
        let pairs =
            (0..4).flat_map(|first| (first + 1..4).map(move |second| [Dir::ALL[first], Dir::ALL[second]]));
        let is_fork = |pos: Pos, pair: [Dir; 2]| {
            inside.is_open(pos)
                && inside.ways(pos) + usize::from(pos == maze.start) > 2
                && pair
                    .iter()
                    .all(|&dir| inside.is_open(pos.step(dir)) && distance(pos.step(dir)) > distance(pos))
        };
        features.extend(
            pairs.map(|pair| !solvable && !has_loop && grid.positions().any(|pos| is_fork(pos, pair))),
        );
        debug_assert_eq!(features.len(), FEATURES);
        features.into_iter().fold(0, |bits, has| bits << 1 | u64::from(has))
    }
}

/// Whether a solver must backtrack before it finds an exit, in a maze with no loop in reach.
fn meets_dead_end(maze: &Maze, order: &Order) -> bool {
    let (mut from, mut pos) = (maze.start, maze.start);
    while !maze.is_exit(pos) {
        let mut steps = order.dirs().iter().map(|&dir| pos.step(dir));
        match steps.find(|&next| next != from && maze.grid.is_open(next)) {
            Some(next) => (from, pos) = (pos, next),
            None => return true,
        }
    }
    false
}
