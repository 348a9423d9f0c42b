//! Random mazes from a blueprint.
//!
//! They are narrow, with two loops at most, because a correct solver that unmarks is exponential.

use super::blueprint::Blueprint;
use super::features::Features;
use crate::engine::solve;
use crate::maze::carve::{self, Dice};
use crate::maze::{Cell, Dir, Grid, Maze, Pos};
use crate::solver::{Order, Solver};

/// Enough mazes to choose a few that show much, once every feature is among them.
const ENOUGH: usize = 80;

pub(super) struct Drawn {
    pub maze: Maze,
    pub features: Features,
}

/// Grows corridors from the start, until some time after an exit is reached. A plain one goes straight there.
fn grow(blueprint: &Blueprint, dice: &mut Dice, is_plain: bool) -> Grid {
    let own = &blueprint.maze.grid;
    let mut grid = Grid::filled(own.rows(), own.cols(), Cell::Wall);
    let mut growing = vec![blueprint.maze.start];
    let mut spare = if is_plain { 0 } else { dice.below(own.area() / 3 + 1) };
    let (mut reached, heads_out) = (false, is_plain || dice.below(3) == 0);
    grid.set(blueprint.maze.start, Cell::Open);
    while !growing.is_empty() && (!reached || spare > 0) {
        let last = growing.len() - 1;
        if reached || (!is_plain && dice.below(8) == 0) {
            growing.swap(dice.below(last + 1), last);
        }
        let mut next = growing[last].neighbours();
        dice.shuffle(&mut next);
        if heads_out && !reached {
            let exit = blueprint.maze.exits()[0];
            next.sort_by_key(|pos| pos.row.abs_diff(exit.row).saturating_add(pos.col.abs_diff(exit.col)));
        }
        let fits = |&pos: &Pos| {
            (blueprint.is_free(pos) || own.is_open(pos)) && !grid.is_open(pos) && grid.ways(pos) == 1
        };
        match next.into_iter().find(fits) {
            Some(pos) => {
                grid.set(pos, Cell::Open);
                growing.push(pos);
                (spare, reached) = (spare - usize::from(reached), reached || blueprint.maze.is_exit(pos));
            }
            None => growing.truncate(last),
        }
    }
    let stays_open = |pos: &Pos| {
        if blueprint.is_free(*pos) { blueprint.maze.exits() == [*pos] } else { own.is_open(*pos) }
    };
    own.positions().filter(stays_open).for_each(|pos| grid.set(pos, Cell::Open));
    grid
}

fn random(blueprint: &Blueprint, dice: &mut Dice) -> Maze {
    let mut grid = grow(blueprint, dice, false);
    let mut change = |grid: &mut Grid, to: Cell, fits: &dyn Fn(&Grid, Pos) -> bool| {
        if dice.below(3) != 0 {
            return;
        }
        let cells: Vec<Pos> = grid
            .positions()
            .filter(|&pos| blueprint.is_free(pos) && grid.get(pos) != to && fits(grid, pos))
            .collect();
        if !cells.is_empty() {
            grid.set(cells[dice.below(cells.len())], to);
        }
    };
    change(&mut grid, Cell::Open, &|grid, pos| grid.ways(pos) == 2);
    change(&mut grid, Cell::Open, &|grid, pos| grid.ways(pos) == 2);
    change(&mut grid, Cell::Wall, &|_, pos| {
        blueprint.maze.exits().iter().any(|exit| exit.row.abs_diff(pos.row) + exit.col.abs_diff(pos.col) <= 1)
    });
    change(&mut grid, Cell::Wall, &|_, pos| !blueprint.maze.is_exit(pos));
    blueprint.with(grid)
}

/// Mazes to choose from. All tries are used unless every feature has come up.
pub(super) fn pool(blueprint: &Blueprint) -> Vec<Drawn> {
    let tries = (60_000 / blueprint.maze.grid.area()).clamp(30, 600);
    let plain = blueprint.with(grow(blueprint, &mut Dice::new(1, 1), true));
    let mut dice = Dice::new(1, 0);
    let mazes = std::iter::once(plain).chain((0..tries).map(|_| random(blueprint, &mut dice)));
    let (mut pool, mut seen) = (Vec::new(), Features::default());
    for maze in mazes.filter(|maze| blueprint.allows(maze)) {
        let features = Features::of(&maze, blueprint);
        seen = seen.and(features);
        pool.push(Drawn { maze, features });
        if pool.len() >= ENOUGH && seen.has_all() {
            break;
        }
    }
    pool
}

pub(super) fn fresh(blueprint: &Blueprint) -> impl Iterator<Item = Maze> {
    let mut dice = Dice::new(1, 3);
    (0..100).map(move |_| random(blueprint, &mut dice)).filter(|maze| blueprint.allows(maze))
}

/// Mazes with several ways out. In some of them a search in any order finds a longer way before the shortest.
pub(super) fn with_many_ways(blueprint: &Blueprint) -> Vec<Maze> {
    let (mut dice, mut mazes) = (Dice::new(1, 2), Vec::new());
    let mut unfooled: Vec<Order> = Order::all().collect();
    for _ in 0..300 {
        let mut grid = grow(blueprint, &mut dice, false);
        for _ in 0..4 {
            let fits = |&pos: &Pos| blueprint.is_free(pos) && !grid.is_open(pos) && grid.ways(pos) >= 2;
            let cells: Vec<Pos> = grid.positions().filter(fits).collect();
            cells.get(dice.below(cells.len().max(1))).inspect(|&&pos| grid.set(pos, Cell::Open));
        }
        let maze = blueprint.with(grid);
        let Some(shortest) = maze.shortest(&Dir::ALL).filter(|_| blueprint.allows(&maze)) else { continue };
        let before = unfooled.len();
        unfooled.retain(|&order| {
            solve::count(&maze, &Solver { order, ..Solver::default() }, 10_000).0.path_length
                == Some(shortest)
        });
        if unfooled.len() < before || (mazes.len() < 2 && carve::has_loop(&maze.grid)) {
            mazes.push(maze);
        }
        if unfooled.is_empty() && mazes.len() > 2 {
            break;
        }
    }
    mazes
}
