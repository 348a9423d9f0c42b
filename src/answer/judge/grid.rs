//! Compares a written grid with the marks that a search leaves.

use super::credit;
use super::part::JudgedPart;
use crate::answer::read::WrittenGrid;
use crate::base::message::message;
use crate::course::judgement::Slip;
use crate::course::mistake::MistakeId;
use crate::maze::{Axes, Grid, Maze, Pos};

/// The most wrong cells that are named. All of them count in the credit.
const MAX_SLIPS: usize = 200;

pub(super) fn judge(written: &WrittenGrid, right: &Grid, maze: &Maze, axes: Axes) -> JudgedPart {
    let written_at = |pos: Pos| written.digit(pos).map_or('?', |digit| char::from(b'0' + digit));
    let is_hidden = |pos: Pos| {
        written.digit(pos) == Some(WrittenGrid::HIDDEN) && (pos == maze.start || maze.is_exit(pos))
    };
    let is_wrong = |&pos: &Pos| !is_hidden(pos) && written_at(pos) != right.get(pos).digit();
    let has_mark = |&pos: &Pos| right.get(pos).digit() > '1';
    let wrong: Vec<Pos> = right.positions().filter(is_wrong).collect();
    let at_stake = right.positions().filter(|pos| has_mark(pos) || is_wrong(pos)).count();
    let slip = |&pos: &Pos| Slip {
        id: MistakeId::WrongMark,
        call: None,
        line: written.first_line.map(|first| first + pos.row as usize),
        cell: Some(pos),
        what: message!("slip-mark", cell = axes.apply(pos), mark = name_of_mark(written_at(pos))),
    };
    JudgedPart {
        credit: credit::for_grid(wrong.len(), at_stake),
        slips: wrong.iter().take(MAX_SLIPS).map(slip).collect(),
    }
}

pub(super) fn has_walls_of(written: &WrittenGrid, maze: &Maze) -> bool {
    let is_wall = |pos: Pos| written.digit(pos) == Some(1);
    maze.grid.positions().all(|pos| is_wall(pos) != maze.grid.is_open(pos))
}

/// A student may have drawn a mark, and never seen its digit.
fn name_of_mark(digit: char) -> &'static str {
    match digit {
        '1' => "wall",
        '2' => "blocked",
        '3' => "path",
        _ => "none",
    }
}
