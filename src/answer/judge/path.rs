//! Compares a written path with the one that a solver finds.

use std::collections::HashSet;

use super::credit::{self, Overlap};
use super::part::JudgedPart;
use crate::answer::read::{Route, WrittenPath};
use crate::base::message::message;
use crate::course::judgement::Slip;
use crate::course::mistake::MistakeId;
use crate::maze::{Axes, Cell, Dir, Grid, Maze, Pos};

pub(super) fn judge(written: &WrittenPath, right: &[Pos], maze: &Maze, axes: Axes) -> JudgedPart {
    let compare = |cells: &[Pos]| {
        if cells == right {
            return JudgedPart::RIGHT;
        }
        let overlap = overlap(cells, right, &written.route);
        let slip = slip_at(overlap.leading, cells, written.line, maze, axes);
        JudgedPart { credit: credit::for_wrong_path(overlap), slips: vec![slip] }
    };
    match &written.route {
        Route::Moves(moves) => compare(&cells_of_moves(maze.start, moves)),
        // Cells may be listed from either end.
        Route::Cells(cells) => {
            let mut cells: Vec<Pos> = cells.iter().map(|&pos| axes.apply(pos)).collect();
            let forward = compare(&cells);
            cells.reverse();
            let backward = compare(&cells);
            if backward.credit > forward.credit { backward } else { forward }
        }
    }
}

fn overlap(own: &[Pos], right: &[Pos], route: &Route) -> Overlap {
    let leading = common_start(own.iter(), right.iter());
    let shared = match route {
        Route::Cells(_) => right.iter().collect::<HashSet<_>>().intersection(&own.iter().collect()).count(),
        // After one wrong move every cell is off, so the rest is compared as moves, from the end.
        Route::Moves(_) => leading + common_start(moves_from_end(own), moves_from_end(right)),
    };
    Overlap { leading, shared, longest: own.len().max(right.len()) }
}

fn common_start<T: PartialEq>(one: impl Iterator<Item = T>, other: impl Iterator<Item = T>) -> usize {
    one.zip(other).take_while(|(one, other)| one == other).count()
}

fn moves_from_end(cells: &[Pos]) -> impl Iterator<Item = Pos> {
    cells.windows(2).rev().map(|pair| pair[1].minus(pair[0]))
}

/// The slip of a path whose first `index` cells are right.
fn slip_at(index: usize, cells: &[Pos], line: usize, maze: &Maze, axes: Axes) -> Slip {
    let message_id = match cells.get(index) {
        Some(&cell) if maze.grid.get(cell) == Cell::Open => "slip-path",
        Some(_) => "slip-path-closed",
        None if cells.is_empty() => "slip-no-path",
        None => "slip-path-ends",
    };
    let cell = cells.get(index).or(cells.last()).copied();
    let what = message!(message_id, n = index + 1, cell = axes.apply(cell.unwrap_or_default()));
    Slip { id: MistakeId::WrongPath, call: None, line: Some(line), cell, what }
}

pub(super) fn cells_of_moves(start: Pos, moves: &[Dir]) -> Vec<Pos> {
    let mut cells = vec![start];
    let mut here = start;
    for &dir in moves {
        here = here.step(dir);
        cells.push(here);
    }
    cells
}

/// Whether the path lists just the cells that a board has marked as its path.
pub(super) fn is_path_of(written: &WrittenPath, board: &Grid, axes: Axes) -> bool {
    let Route::Cells(cells) = &written.route else { return false };
    let on_path = board.cells().iter().filter(|&&cell| cell == Cell::Kept).count();
    on_path > 0 && cells.len() == on_path && cells.iter().all(|&pos| board.get(axes.apply(pos)) == Cell::Kept)
}

/// Whether cells mostly run from neighbour to neighbour without repeating, as calls seldom do.
pub(super) fn looks_like_path(cells: &[Pos]) -> bool {
    let most = cells.len() - cells.len() / 8;
    let steps_to_neighbour = cells.windows(2).filter(|pair| pair[0].dir_to(pair[1]).is_some()).count();
    let distinct = cells.iter().collect::<HashSet<_>>().len();
    // The constants leave room for one wrong cell, however short the path is.
    cells.iter().all(|pos| pos.row >= 0 && pos.col >= 0)
        && steps_to_neighbour + 3 >= most
        && distinct + 1 >= most
}

/// Whether, with either axes, the cells are all open and one is an exit.
pub(super) fn leads_through(cells: &[Pos], maze: &Maze) -> bool {
    Axes::ALL.iter().any(|axes| {
        let cells = || cells.iter().map(|&pos| axes.apply(pos));
        cells().all(|pos| maze.grid.is_open(pos)) && cells().any(|pos| maze.is_exit(pos))
    })
}
