//! The maze at one moment, cut to a window that a picture can hold.

use std::ops::Range;

use super::{Cursor, Frame, Step, Trace};
use crate::maze::{Cell, Dir, Grid, Maze, Pos};
use crate::solver::Goal;

/// A rectangle inside a grid.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Window {
    pub rows: Range<i32>,
    pub cols: Range<i32>,
}

impl Window {
    /// At most `side` cells a side, with `centre` as near the middle as the grid's edges allow.
    pub fn around(grid: &Grid, centre: Pos, side: usize) -> Self {
        let span = |centre: i32, length: usize| {
            let (side, length) = (side.min(length) as i32, length as i32);
            let from = centre.saturating_sub(side / 2).clamp(0, length - side);
            from..from + side
        };
        Self { rows: span(centre.row, grid.rows()), cols: span(centre.col, grid.cols()) }
    }

    pub fn contains(&self, pos: Pos) -> bool {
        self.rows.contains(&pos.row) && self.cols.contains(&pos.col)
    }

    pub fn positions(&self) -> impl Iterator<Item = Pos> + use<> {
        let cols = self.cols.clone();
        self.rows.clone().flat_map(move |row| cols.clone().map(move |col| Pos::new(row, col)))
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Scene {
    pub window: Window,
    /// Whether the window holds the whole maze.
    pub is_whole: bool,
    pub cells: Vec<Cell>,
    pub start: Pos,
    pub exits: Vec<Pos>,
    /// The steps from each waiting call to the next, where they touch the window.
    pub trail: Vec<(Pos, Pos)>,
    /// The cell that the moment is about.
    pub focus: Option<Pos>,
    /// A step being tried, or a value going back.
    pub arrow: Option<(Pos, Pos)>,
}

impl Scene {
    fn new(maze: &Maze, board: &Grid, centre: Pos, side: usize) -> Self {
        let window = Window::around(board, centre, side);
        Self {
            is_whole: window.rows.len() * window.cols.len() == board.area(),
            cells: window.positions().map(|pos| board.get(pos)).collect(),
            start: maze.start,
            exits: maze.exits().iter().copied().filter(|&exit| window.contains(exit)).collect(),
            trail: Vec::new(),
            focus: None,
            arrow: None,
            window,
        }
    }

    /// The maze before any call.
    pub fn before(maze: &Maze, side: usize) -> Self {
        Self::new(maze, &maze.grid, maze.start, side)
    }

    /// A board with a path drawn on it, shown around the path's end.
    pub fn with_path(maze: &Maze, board: &Grid, path: &[Pos], side: usize) -> Self {
        Self::new(maze, board, path.last().copied().unwrap_or(maze.start), side).along(path.iter().copied())
    }

    /// The marks that a run leaves, with the path if it stopped at one.
    pub fn at_end(trace: &Trace, side: usize) -> Self {
        Self::at_end_around(trace, None, side)
    }

    /// The same, about one cell if one is given.
    pub fn at_end_around(trace: &Trace, focus: Option<Pos>, side: usize) -> Self {
        let stopped_at_path = trace.result() == Some(true) && trace.solver.goal == Goal::First;
        let board = trace.final_grid();
        let mut path = stopped_at_path.then(|| trace.path_cells()).into_iter().flatten();
        let exit = path.next_back();
        let centre = focus.or(exit).unwrap_or(trace.maze.start);
        Self { focus, ..Self::new(&trace.maze, &board, centre, side).along(path.chain(exit)) }
    }

    /// The moment just after `step`, which the cursor has just given.
    pub fn after(maze: &Maze, cursor: &Cursor, step: &Step, side: usize) -> Self {
        let (focus, arrow) = match *step {
            Step::Attempt(attempt) => (attempt.pos, attempt.caller.map(|caller| (caller.pos, attempt.pos))),
            Step::Return(ret) => (ret.frame.pos, ret.caller.map(|caller| (ret.frame.pos, caller.pos))),
        };
        Self {
            focus: Some(focus),
            arrow,
            ..Self::new(maze, cursor.board(), focus, side).along(cursor.trail())
        }
    }

    fn along(mut self, mut cells: impl Iterator<Item = Pos>) -> Self {
        let Some(mut from) = cells.next() else { return self };
        for to in cells {
            if self.window.contains(from) || self.window.contains(to) {
                self.trail.push((from, to));
            }
            from = to;
        }
        self
    }

    /// Each cell of the window, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = (Pos, Cell)> + '_ {
        self.window.positions().zip(self.cells.iter().copied())
    }
}

/// The calls that wait at one moment, from the first. A long chain keeps its two ends.
#[derive(Clone, Debug)]
pub(crate) struct Callers {
    /// Each with the direction of the call that it waits for.
    pub shown: Vec<(Frame, Option<Dir>)>,
    /// How many are left out after the first.
    pub omitted: usize,
}

impl Callers {
    const SHOWN: usize = 20;

    /// `last` is the direction that the top of the stack waits on.
    pub fn new(stack: &[Frame], last: Option<Dir>) -> Self {
        Self::omitting(stack, last, stack.len().saturating_sub(Self::SHOWN))
    }

    pub fn all(stack: &[Frame], last: Option<Dir>) -> Self {
        Self::omitting(stack, last, 0)
    }

    fn omitting(stack: &[Frame], last: Option<Dir>, omitted: usize) -> Self {
        let waiting = |index: usize| (stack[index], stack.get(index + 1).map_or(last, |next| next.via));
        let indices = (0..stack.len().min(1)).chain(omitted + 1..stack.len());
        Self { shown: indices.map(waiting).collect(), omitted }
    }
}
