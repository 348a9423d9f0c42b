//! What a test maze would show up in a program: a forced move, an edge, a loop, a dead end, a fork.

use std::sync::LazyLock;

use super::blueprint::Blueprint;
use crate::course::program_settings::MazeKind;
use crate::engine::solve;
use crate::maze::{Cell, Dir, Grid, Maze, Pos, carve};
use crate::solver::{Goal, Marks, Order, Solver};
use crate::trace::Outcome;

#[derive(Clone, Copy)]
enum Feature {
    /// The way out is all that can be reached.
    Corridor,
    SeveralWaysOut,
    LoopAndNoWayOut,
    OpenExitOutOfReach,
    WalledExitInReach,
    /// The search could go on past the exit.
    ExitWithTwoWays,
    /// Every way out has a step in this direction.
    ForcedMove(Dir),
    /// Every way out touches this edge.
    ForcedEdge(Dir),
    /// The only way out steps onto this edge from within. It shows a bound that is one short on the side of the start.
    StepOntoEdge(Dir),
    /// A step off this edge would come to an open cell, if it wrapped round as Python's index -1 does.
    LureBeyondEdge(Dir),
    /// A solver with this order must backtrack before it finds the exit.
    DeadEndFor(Order),
    /// A junction with no way out, which shows which of the two directions is tried first.
    Fork(Dir, Dir),
}

static ALL: LazyLock<Vec<Feature>> = LazyLock::new(|| {
    use Feature::*;
    let mut all = vec![
        Corridor,
        SeveralWaysOut,
        LoopAndNoWayOut,
        OpenExitOutOfReach,
        WalledExitInReach,
        ExitWithTwoWays,
    ];
    for (index, dir) in Dir::ALL.into_iter().enumerate() {
        all.extend([ForcedMove(dir), ForcedEdge(dir), StepOntoEdge(dir), LureBeyondEdge(dir)]);
        all.extend(Dir::ALL[index + 1..].iter().map(|&other| Fork(dir, other)));
    }
    all.extend(Order::all().map(DeadEndFor));
    all
});

/// A set of features, with a bit for each of `ALL`.
#[derive(Clone, Copy, Default)]
pub(super) struct Features(u64);

impl Features {
    /// What the blueprint rules out counts as shown.
    pub fn of(maze: &Maze, blueprint: &Blueprint) -> Self {
        let survey = Survey::new(maze, blueprint);
        Self(ALL.iter().fold(0, |bits, &feature| bits << 1 | u64::from(survey.has(feature))))
    }

    pub fn and(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn count_beyond(self, other: Self) -> u32 {
        (self.0 & !other.0).count_ones()
    }

    pub fn has_all(self) -> bool {
        self.0.count_ones() as usize == ALL.len()
    }
}

/// What several features need to know of a maze.
struct Survey<'a> {
    maze: &'a Maze,
    blueprint: &'a Blueprint,
    /// The maze with all walled up that can't be reached, and how many cells can.
    inside: Grid,
    reached: usize,
    /// From the start, by index.
    distances: Vec<u32>,
    shortest: Option<u32>,
    has_loop: bool,
    /// One way out, from its end. What this way does without, the maze does without, and needs no search.
    way: Vec<Pos>,
}

impl<'a> Survey<'a> {
    fn new(maze: &'a Maze, blueprint: &'a Blueprint) -> Self {
        let grid = &maze.grid;
        let (mut flooded, mut distances) = (grid.clone(), vec![0; grid.area()]);
        let note =
            |pos: Pos, distance: u32| grid.index(pos).inspect(|&index| distances[index] = distance).is_none();
        let reached = flooded.flood(maze.start, &Dir::ALL, note).1;
        let mut inside = Grid::filled(grid.rows(), grid.cols(), Cell::Wall);
        grid.positions()
            .filter(|&pos| flooded.get(pos) == Cell::Path)
            .for_each(|pos| inside.set(pos, Cell::Open));
        let (shortest, has_loop) = (maze.shortest(blueprint.dirs.dirs()), carve::has_loop(&inside));
        let mut survey =
            Self { maze, blueprint, inside, reached, distances, shortest, has_loop, way: Vec::new() };
        let end =
            maze.exits().iter().copied().find(|&exit| shortest.is_some() && survey.inside.is_open(exit));
        survey.way = std::iter::successors(end, |&pos| survey.nearer(pos)).collect();
        survey
    }

    fn distance(&self, pos: Pos) -> Option<u32> {
        self.maze.grid.index(pos).map(|index| self.distances[index])
    }

    fn nearer(&self, pos: Pos) -> Option<Pos> {
        pos.neighbours()
            .into_iter()
            .find(|&each| self.inside.is_open(each) && self.distance(each) < self.distance(pos))
    }

    fn edge(&self, dir: Dir) -> impl Iterator<Item = Pos> {
        let grid = &self.maze.grid;
        grid.border().filter(move |&pos| grid.index(pos.step(dir)).is_none())
    }

    fn is_edge_fixed(&self, dir: Dir) -> bool {
        !self.edge(dir).any(|pos| self.blueprint.is_free(pos))
    }

    fn is_stuck(&self, grid: &Grid, dirs: &[Dir]) -> bool {
        grid.distance(self.maze.start, dirs, |pos| self.maze.is_exit(pos)).is_none()
    }

    fn has(&self, feature: Feature) -> bool {
        let (maze, is_solvable) = (self.maze, self.shortest.is_some());
        match feature {
            Feature::Corridor => self.shortest == Some(self.reached as u32),
            Feature::SeveralWaysOut => {
                let all_paths = Solver { goal: Goal::All, marks: Marks::Unmark, ..Solver::default() };
                is_solvable
                    && self.has_loop
                    && solve::count(maze, &all_paths, 20_000).0.count(Outcome::Exit) > 1
            }
            Feature::LoopAndNoWayOut => !is_solvable && self.has_loop,
            Feature::OpenExitOutOfReach => {
                !is_solvable && maze.exits().iter().all(|&exit| maze.grid.is_open(exit))
            }
            Feature::WalledExitInReach => self.has_walled_exit(),
            Feature::ExitWithTwoWays => self.has_exit_with_two_ways(),
            Feature::ForcedMove(dir) => self.forces_move(dir),
            Feature::ForcedEdge(dir) => self.is_edge_fixed(dir) || self.forces_edge(dir),
            Feature::StepOntoEdge(dir) => self.is_edge_fixed(dir) || self.steps_onto_edge(dir),
            Feature::LureBeyondEdge(dir) => self.is_edge_fixed(dir) || (!is_solvable && self.has_lure(dir)),
            Feature::DeadEndFor(order) => is_solvable && !self.has_loop && meets_dead_end(maze, &order),
            Feature::Fork(first, second) => {
                !is_solvable
                    && !self.has_loop
                    && maze.grid.positions().any(|pos| self.is_fork(pos, [first, second]))
            }
        }
    }

    fn has_walled_exit(&self) -> bool {
        let exits = || self.maze.exits().iter().copied();
        self.blueprint.skip.contains(&MazeKind::WalledExit)
            || exits().any(|exit| !self.blueprint.is_free(exit))
            || exits().all(|exit| !self.maze.grid.is_open(exit) && self.inside.ways(exit) > 0)
    }

    fn has_exit_with_two_ways(&self) -> bool {
        let may_be_open = |pos: &Pos| self.blueprint.is_free(*pos) || self.maze.grid.is_open(*pos);
        let is_gap = |exit: &Pos| exit.neighbours().into_iter().filter(may_be_open).count() < 2;
        self.maze.exits().iter().all(is_gap)
            || (self.shortest.is_some()
                && !self.has_loop
                && self.maze.exits().iter().any(|&exit| self.inside.ways(exit) > 1))
    }

    fn forces_move(&self, dir: Dir) -> bool {
        let others: Vec<Dir> = Dir::ALL.into_iter().filter(|&other| other != dir).collect();
        self.way.windows(2).any(|pair| pair[1].step(dir) == pair[0])
            && self.is_stuck(&self.maze.grid, &others)
    }

    fn forces_edge(&self, dir: Dir) -> bool {
        let maze = self.maze;
        let is_on_it =
            |pos: Pos| maze.grid.index(pos.step(dir)).is_none() && pos != maze.start && !maze.is_exit(pos);
        if !self.way.iter().any(|&pos| is_on_it(pos)) {
            return false;
        }
        let mut closed = maze.grid.clone();
        maze.grid.border().filter(|&pos| is_on_it(pos)).for_each(|pos| closed.set(pos, Cell::Wall));
        self.is_stuck(&closed, &Dir::ALL)
    }

    fn steps_onto_edge(&self, dir: Dir) -> bool {
        let is_onto =
            |to: Pos, from: Pos| from.step(dir) == to && self.maze.grid.index(to.step(dir)).is_none();
        !self.has_loop && self.way.windows(2).any(|pair| is_onto(pair[0], pair[1]))
    }

    fn has_lure(&self, dir: Dir) -> bool {
        let grid = &self.maze.grid;
        let far_side = |pos: Pos| {
            let beyond = pos.step(dir);
            Pos::new(beyond.row.rem_euclid(grid.rows() as i32), beyond.col.rem_euclid(grid.cols() as i32))
        };
        // Reading index -1 shows only if the cell on the far side is open and has no mark.
        let is_lure =
            |pos: Pos| grid.is_open(pos) && !(matches!(dir, Dir::N | Dir::W) && self.inside.is_open(pos));
        self.edge(dir).any(|pos| self.inside.is_open(pos) && is_lure(far_side(pos)))
    }

    fn is_fork(&self, pos: Pos, dirs: [Dir; 2]) -> bool {
        let leads_on = |dir: Dir| {
            self.inside.is_open(pos.step(dir)) && self.distance(pos.step(dir)) > self.distance(pos)
        };
        self.inside.is_open(pos)
            && self.inside.ways(pos) + usize::from(pos == self.maze.start) > 2
            && dirs.into_iter().all(leads_on)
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
