//! A program's own grid as a maze: its walls, its start, its exits, and the cells that tests may change.

use std::collections::HashSet;

use super::holder::{Holder, Legend};
use super::reading::ExitsFrom;
use crate::base::error::error;
use crate::base::text::printable;
use crate::course::doubt::Result;
use crate::course::program_settings::Settings;
use crate::maze::{Cell, End, Grid, Maze, Origin, Pos, ReadOptions};
use crate::program::record::grids::Symbol;

fn is_framed(grid: &Grid) -> bool {
    grid.rows().min(grid.cols()) > 3
        && grid.border().filter(|&pos| grid.is_open(pos)).count() * 6 <= grid.border().count().max(12)
        && !grid.is_open(Pos::default())
}

/// The cells of a frame of walls and those around it, such as the blank lines at both ends of a text.
fn frame_cells(grid: &Grid) -> HashSet<Pos> {
    let walls = || grid.positions().filter(|&pos| !grid.is_open(pos));
    let (Some(first), Some(last)) = (walls().next(), walls().last()) else { return HashSet::new() };
    let (rows, cols) = (first.row..=last.row, first.col..=last.col);
    let is_within = |pos: &Pos| rows.contains(&pos.row) && cols.contains(&pos.col);
    let cells: Vec<Cell> = grid.positions().filter(is_within).map(|pos| grid.get(pos)).collect();
    let is_inside = |pos: &Pos| pos.neighbours().iter().all(is_within);
    let is_inner_frame = walls().all(|pos| is_within(&pos))
        && 2 * cells.len() > grid.area()
        && is_framed(&Grid::new(cols.clone().count(), cells));
    match is_framed(grid) {
        true => grid.border().collect(),
        false => grid.positions().filter(|pos| is_inner_frame && !is_inside(pos)).collect(),
    }
}

/// The exits that a maze has by convention: the other gaps in its frame, or its far corner.
fn usual_exits(grid: &Grid, start: Pos) -> Vec<Pos> {
    let gaps: Vec<Pos> = grid.border().filter(|&pos| grid.is_open(pos) && pos != start).collect();
    match is_framed(grid) {
        true if gaps.is_empty() => vec![grid.corner().minus(Pos::new(1, 1))],
        true => gaps,
        false => vec![grid.corner()],
    }
}

fn is_start_marker(symbol: &Symbol) -> bool {
    ["S", "START"].contains(&symbol.to_string().to_uppercase().as_str())
}

pub(super) struct OwnMaze {
    pub maze: Maze,
    /// The cells that a test maze may change.
    pub free: Vec<bool>,
    pub exits_from: ExitsFrom,
}

/// The start and the exits that options, the assignment, or a given maze of this size set.
struct GivenEnds {
    start: Option<Pos>,
    exits: Vec<Pos>,
}

/// A grid, with its legend.
pub(super) struct Symbols<'a> {
    holder: &'a Holder,
    legend: &'a Legend,
    grid: Grid,
}

/// Where the first call was made.
#[derive(Clone, Copy)]
pub(super) struct FirstCall {
    pub pos: Pos,
    /// Whether a wall there may be no fault: the maze is random, or we chose the cell.
    pub is_chance: bool,
}

fn cells_of(holder: &Holder) -> impl Iterator<Item = (Pos, &Symbol)> {
    let at = |index: usize| Pos::new((index / holder.cols) as i32, (index % holder.cols) as i32);
    holder.cells.iter().enumerate().map(move |(index, symbol)| (at(index), symbol))
}

fn places(holder: &Holder, is_it: impl Fn(&Symbol) -> bool) -> Vec<Pos> {
    cells_of(holder).filter(|&(_, each)| is_it(each)).map(|(pos, _)| pos).collect()
}

impl<'a> Symbols<'a> {
    /// `explored` are the cells on which the program was seen to make calls.
    pub fn new(holder: &'a Holder, legend: &'a Legend, explored: &HashSet<Pos>) -> Self {
        // A third symbol that fills many cells and is never explored is another kind of wall.
        let mut walls: HashSet<&Symbol> = holder.cells.iter().filter(|cell| **cell != legend.floor).collect();
        walls.retain(|&symbol| {
            let places = places(holder, |each| each == symbol);
            *symbol == legend.wall || (places.len() > 3 && places.iter().all(|pos| !explored.contains(pos)))
        });
        let cell = |symbol: &Symbol| if walls.contains(symbol) { Cell::Wall } else { Cell::Open };
        Self { holder, legend, grid: Grid::new(holder.cols, holder.cells.iter().map(cell).collect()) }
    }

    fn is_terrain(&self, symbol: &Symbol) -> bool {
        *symbol == self.legend.floor || *symbol == self.legend.wall
    }

    fn given_ends(&self, settings: &Settings, mazes: &[Maze]) -> Result<GivenEnds> {
        let grid = &self.grid;
        let like = mazes.iter().find(|maze| maze.grid.corner() == grid.corner());
        let cells = |end: &End| match end {
            End::At(pos) => vec![*pos],
            End::Symbol(symbol) => places(self.holder, |each| each.to_string() == *symbol),
            End::Border => grid.border().filter(|&pos| grid.is_open(pos) || !is_framed(grid)).collect(),
        };
        let (start, exits) = settings.ends()?;
        let start = start.and_then(|end| cells(&end).first().copied()).or(like.map(|maze| maze.start));
        let exits: Vec<Pos> = match &exits[..] {
            [] => like.map(|maze| maze.exits().to_vec()).unwrap_or_default(),
            [End::Border] => cells(&End::Border).into_iter().filter(|&pos| Some(pos) != start).collect(),
            ends => ends.iter().flat_map(cells).collect(),
        };
        if let Some(exit) = exits.iter().find(|&&exit| grid.index(exit).is_none()) {
            return Err(
                error!("maze-exit-outside", exit = exit, rows = grid.rows(), cols = grid.cols()).into()
            );
        }
        Ok(GivenEnds { start, exits })
    }

    /// Open cells that have neither of the two symbols.
    fn markers(&self) -> impl Iterator<Item = (Pos, &Symbol)> {
        cells_of(self.holder).filter(|&(pos, symbol)| !self.is_terrain(symbol) && self.grid.is_open(pos))
    }

    fn start(&self, given: &GivenEnds, first: FirstCall) -> Pos {
        let marked =
            self.markers().find(|(pos, symbol)| is_start_marker(symbol) && !given.exits.contains(pos));
        // A maze may begin with a wall, to show that there is no way. A frame's corner is never meant as the start.
        let is_blocked_corner = first.pos == Pos::default() && !is_framed(&self.grid);
        let may_be_start = self.grid.is_open(first.pos)
            || (self.grid.index(first.pos).is_some() && (is_blocked_corner || first.is_chance));
        let first_open = self.grid.positions().find(|&pos| self.grid.is_open(pos));
        given
            .start
            .or(marked.map(|(pos, _)| pos))
            .or(first_open.filter(|_| !may_be_start))
            .unwrap_or(first.pos)
    }

    fn marked_exits(&self, start: Pos) -> Vec<Pos> {
        // The start's own symbol on several more cells is a trail of marks that was left in the source.
        let on_start = self.markers().find(|&(pos, _)| pos == start).map(|(_, symbol)| symbol);
        let trail = on_start.filter(|symbol| self.holder.count(symbol) > 2);
        self.markers()
            .filter(|&(pos, symbol)| pos != start && Some(symbol) != trail)
            .map(|(pos, _)| pos)
            .collect()
    }

    /// `mazes` are the assignment's.
    pub fn maze(self, name: &str, first: FirstCall, settings: &Settings, mazes: &[Maze]) -> Result<OwnMaze> {
        let given = self.given_ends(settings, mazes)?;
        let start = self.start(&given, first);
        let (exits, exits_from) =
            [(given.exits, ExitsFrom::Teacher), (self.marked_exits(start), ExitsFrom::Markers)]
                .into_iter()
                .find(|(exits, _)| !exits.is_empty())
                .unwrap_or_else(|| (usual_exits(&self.grid, start), ExitsFrom::Guess));
        // A program may rely on its frame of walls in place of a bounds test, so the frame stays.
        let mut fixed = frame_cells(&self.grid);
        // So does the wall that a wrong first call lands on.
        fixed.extend((first.pos != start && !self.grid.is_open(first.pos)).then_some(first.pos));
        let free = cells_of(self.holder)
            .map(|(pos, symbol)| self.is_terrain(symbol) && !fixed.contains(&pos))
            .collect();
        let origin =
            Origin { name: name.to_owned(), title: None, wall: printable(&self.legend.wall.to_string()) };
        Ok(OwnMaze { maze: Maze::new(self.grid, start, exits, origin), free, exits_from })
    }
}

/// The maze with this symbol as its wall, if that makes a frame.
fn frame_of(holder: &Holder, wall: &Symbol) -> Option<Grid> {
    let cells = holder.cells.iter().map(|cell| if cell == wall { Cell::Wall } else { Cell::Open });
    let grid = Grid::new(holder.cols, cells.collect());
    // A border that is merely open for the most part seldom has all four corners alike.
    let far = grid.corner();
    let corners = [far, Pos::new(0, far.col), Pos::new(far.row, 0)];
    (is_framed(&grid) && !corners.iter().any(|&pos| grid.is_open(pos))).then_some(grid)
}

/// Whether a symbol runs all round the maze, and is none that usually means an open cell.
pub(super) fn is_closed_frame(holder: &Holder, symbol: &Symbol) -> bool {
    let is_closed = |grid: Grid| grid.border().all(|edge| !grid.is_open(edge));
    !["0", ".", " "].contains(&symbol.to_string().as_str()) && frame_of(holder, symbol).is_some_and(is_closed)
}

pub(super) fn is_inside_frame(holder: &Holder, wall: &Symbol, pos: Pos) -> bool {
    frame_of(holder, wall).is_some_and(|grid| grid.border().all(|edge| edge != pos))
}

/// Which of two symbols is the wall by convention, for a search that begins at `first`: one with a wall's name,
/// that of a frame, the one that a maze file would have, or the one that is not in the top-left cell.
pub(super) fn usual_wall<'a>(holder: &Holder, terrain: &'a [Symbol], first: Pos) -> &'a Symbol {
    let quoted = |row: &[Symbol]| row.iter().map(|cell| format!("\"{cell}\"")).collect::<Vec<_>>().join(",");
    let text: Vec<String> = holder.cells.chunks(holder.cols).map(quoted).collect();
    let in_a_file =
        || Some(Maze::parse(text.join("\n").as_bytes(), "", &ReadOptions::default()).ok()?.origin.wall);
    let is_named = |symbol: &Symbol| ["#", "WALL"].contains(&symbol.to_string().to_uppercase().as_str());
    let is_frame =
        |symbol: &Symbol| frame_of(holder, symbol).is_some_and(|grid| grid.get(first) != Cell::Wall);
    let find = |is_wall: &dyn Fn(&Symbol) -> bool| terrain.iter().find(|symbol| is_wall(symbol));
    find(&is_named)
        .or_else(|| find(&is_frame))
        .or_else(|| in_a_file().and_then(|wall| find(&|symbol| symbol.to_string() == wall)))
        .or_else(|| find(&|symbol| *symbol != holder.cells[0]))
        .unwrap_or(&terrain[0])
}
