//! One way to read a program: its function, its position, its maze and its wall.

use std::rc::Rc;

use super::holder::{Holder, Legend};
use crate::maze::{Axes, Cell, Grid, Maze, Pos};
use crate::program::record::events::{Observed, RecordedCall};

/// How a maze gets into the program.
#[derive(Clone, Debug)]
pub(crate) enum Supply {
    Held(Rc<Holder>, Legend),
    Input,
}

/// How a reading came by its exits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ExitsFrom {
    /// The options, the assignment or a given maze, so that no others need be considered.
    Teacher,
    Markers,
    Guess,
}

/// The names of the numbers that are the row and the column.
#[derive(Clone, Debug, Default)]
pub(crate) struct Position {
    pub row: String,
    pub col: String,
}

impl Position {
    /// The probes call the first part of a pair `p.0`.
    pub fn as_code(&self) -> Self {
        let spell = |name: &str| match name.rsplit_once('.') {
            Some((pair, index @ ("0" | "1"))) => format!("{pair}[{index}]"),
            _ => name.to_owned(),
        };
        Self { row: spell(&self.row), col: spell(&self.col) }
    }

    pub fn swapped(&self) -> Self {
        Self { row: self.col.clone(), col: self.row.clone() }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Reading {
    pub function: usize,
    pub position: Position,
    pub axes: Axes,
    /// Where the program's own coordinates put the top-left cell. Some pad the maze, or count from 1.
    pub origin: Pos,
    pub supply: Supply,
    /// The maze that it holds, or the first that it was given.
    pub own: Maze,
    /// The cells that a test maze may change.
    pub free: Vec<bool>,
    pub exits_from: ExitsFrom,
}

impl Reading {
    /// Of a program about which nothing is known yet.
    pub fn blank() -> Self {
        let own = Maze::corner_to_corner(Grid::filled(1, 1, Cell::Open));
        Self {
            function: 0,
            position: Default::default(),
            axes: Axes::RowCol,
            origin: Pos::default(),
            supply: Supply::Input,
            own,
            free: Vec::new(),
            exits_from: ExitsFrom::Teacher,
        }
    }

    /// The cell of each call. `None` if a call lacks the position, but a first call that has none is on `start`.
    pub fn cells(&self, observed: &Observed, start: Option<Pos>) -> Option<Vec<Pos>> {
        let slot = |name: &String| observed.names.iter().position(|own| own == name);
        let (row, col) = (slot(&self.position.row), slot(&self.position.col));
        let cell =
            |call: &RecordedCall| Some(Pos::new(call.numbers[row?]?, call.numbers[col?]?).minus(self.origin));
        observed.calls.iter().map(|call| cell(call).or(start.filter(|_| call.parent.is_none()))).collect()
    }
}
