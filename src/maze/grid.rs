//! A rectangle of cells: a maze's walls, or the marks that a solver has left on them.

use std::collections::VecDeque;

use super::{Dir, Pos};

/// The most cells that a maze may have, in any shape.
pub const MAX_CELLS: usize = 30_000_000;

/// What a solver finds at a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Cell {
    Open,
    Wall,
    /// Marked as a known dead end.
    Blocked,
    /// Marked as path by a call that is still waiting.
    Path,
    /// Marked as path by a call that has returned.
    Kept,
    Outside,
}

impl Cell {
    pub const ALL: [Cell; 6] = [Cell::Open, Cell::Wall, Cell::Blocked, Cell::Path, Cell::Kept, Cell::Outside];

    /// The lesson's code for the cell.
    pub fn digit(self) -> char {
        char::from(b"012331"[self as usize])
    }
}

/// The cells of a maze, row by row. Never empty.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid {
    rows: usize,
    cols: usize,
    cells: Vec<Cell>,
}

impl Grid {
    pub(crate) fn new(cols: usize, cells: Vec<Cell>) -> Self {
        debug_assert!(!cells.is_empty() && cells.len().is_multiple_of(cols));
        Self { rows: cells.len() / cols, cols, cells }
    }

    pub(crate) fn filled(rows: usize, cols: usize, cell: Cell) -> Self {
        Self::new(cols, vec![cell; rows * cols])
    }

    /// The height.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The width.
    pub fn cols(&self) -> usize {
        self.cols
    }

    /// Each row in the lesson's digits: 0 open, 1 wall, 2 blocked, 3 path.
    pub fn lines(&self) -> impl Iterator<Item = String> + '_ {
        let digits = |row: &[Cell]| row.iter().map(|cell| cell.digit() as u8).collect();
        self.cells.chunks(self.cols).map(move |row| String::from_utf8(digits(row)).unwrap_or_default())
    }

    pub(crate) fn area(&self) -> usize {
        self.cells.len()
    }

    pub(crate) fn corner(&self) -> Pos {
        Pos::new(self.rows as i32 - 1, self.cols as i32 - 1)
    }

    #[inline]
    pub(crate) fn index(&self, pos: Pos) -> Option<usize> {
        let (row, col) = (pos.row as u32 as usize, pos.col as u32 as usize);
        (row < self.rows && col < self.cols).then(|| row * self.cols + col)
    }

    pub(crate) fn position(&self, index: usize) -> Pos {
        Pos::new((index / self.cols) as i32, (index % self.cols) as i32)
    }

    pub(crate) fn positions(&self) -> impl Iterator<Item = Pos> + '_ {
        (0..self.area()).map(|index| self.position(index))
    }

    pub(crate) fn cells(&self) -> &[Cell] {
        &self.cells
    }

    #[inline]
    pub(crate) fn get(&self, pos: Pos) -> Cell {
        self.index(pos).map_or(Cell::Outside, |index| self.cells[index])
    }

    /// Does nothing outside the grid.
    #[inline]
    pub(crate) fn set(&mut self, pos: Pos, cell: Cell) {
        if let Some(index) = self.index(pos) {
            self.cells[index] = cell;
        }
    }

    pub(crate) fn is_open(&self, pos: Pos) -> bool {
        self.get(pos) == Cell::Open
    }

    /// How many of a cell's four neighbours are open.
    pub(crate) fn ways(&self, pos: Pos) -> usize {
        pos.neighbours().into_iter().filter(|&each| self.is_open(each)).count()
    }

    pub(crate) fn border(&self) -> impl Iterator<Item = Pos> + use<> {
        border(self.rows, self.cols)
    }

    /// The number of cells on a shortest open path to a goal, ends included.
    pub(crate) fn distance(&self, from: Pos, dirs: &[Dir], is_goal: impl Fn(Pos) -> bool) -> Option<u32> {
        self.clone().flood(from, dirs, |pos, _| is_goal(pos)).0
    }

    /// Marks the open cells in reach as path, nearest first, until `stop` accepts one.
    /// Gives that cell's distance, counting `from` as 1, and the number of cells seen.
    pub(crate) fn flood(
        &mut self,
        from: Pos,
        dirs: &[Dir],
        mut stop: impl FnMut(Pos, u32) -> bool,
    ) -> (Option<u32>, usize) {
        let (mut queue, mut seen) = (VecDeque::new(), 0);
        let mut visit = |queue: &mut VecDeque<(Pos, u32)>, pos: Pos, distance: u32| {
            if self.is_open(pos) {
                self.set(pos, Cell::Path);
                queue.push_back((pos, distance));
            }
        };
        visit(&mut queue, from, 1);
        while let Some((pos, distance)) = queue.pop_front() {
            seen += 1;
            if stop(pos, distance) {
                return (Some(distance), seen);
            }
            dirs.iter().for_each(|&dir| visit(&mut queue, pos.step(dir), distance + 1));
        }
        (None, seen)
    }
}

/// The outermost cells of a rectangle, once each, in reading order.
pub(super) fn border(rows: usize, cols: usize) -> impl Iterator<Item = Pos> {
    (0..rows).flat_map(move |row| {
        let stride = if row == 0 || row == rows - 1 { 1 } else { (cols - 1).max(1) };
        (0..cols).step_by(stride).map(move |col| Pos::new(row as i32, col as i32))
    })
}
