//! A grid in a program's source as a maze: its walls, its start, its exits, and the cells that tests may change.

use std::collections::HashSet;

use super::reading::ExitsFrom;
use crate::base::error::error;
use crate::base::text::printable;
use crate::course::doubt::Result;
use crate::course::program_settings::Settings;
use crate::maze::{Cell, End, Grid, Maze, Origin, Pos, ReadOptions};
use crate::program::instrument::literal::Literal;

fn is_framed(grid: &Grid) -> bool {
    grid.rows().min(grid.cols()) > 3
        && grid.border().filter(|&pos| grid.is_open(pos)).count() * 6 <= grid.border().count().max(12)
        && !grid.is_open(Pos::default())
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

fn is_start_marker(symbol: &str) -> bool {
    ["S", "START"].contains(&symbol.to_uppercase().as_str())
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

/// A literal with one of its two symbols as the wall.
pub(super) struct Symbols<'a> {
    literal: &'a Literal,
    wall: &'a str,
    grid: Grid,
}

fn cells_of(literal: &Literal) -> impl Iterator<Item = (Pos, &str)> {
    let at = |index: usize| Pos::new((index / literal.cols) as i32, (index % literal.cols) as i32);
    literal.cells.iter().enumerate().map(move |(index, symbol)| (at(index), symbol.as_str()))
}

fn places(literal: &Literal, symbol: &str) -> Vec<Pos> {
    cells_of(literal).filter(|&(_, each)| each == symbol).map(|(pos, _)| pos).collect()
}

impl<'a> Symbols<'a> {
    /// `explored` are the cells on which the program was seen to make calls.
    pub fn new(literal: &'a Literal, wall: usize, explored: &HashSet<Pos>) -> Self {
        let wall = literal.terrain[wall].as_str();
        // A third symbol that fills many cells and is never explored is another kind of wall.
        let mut other_walls: HashSet<&String> =
            literal.cells.iter().filter(|cell| !literal.is_terrain(cell)).collect();
        other_walls.retain(|symbol| {
            let places = places(literal, symbol);
            places.len() > 3 && places.iter().all(|pos| !explored.contains(pos))
        });
        let cell = |symbol: &String| {
            if symbol == wall || other_walls.contains(symbol) { Cell::Wall } else { Cell::Open }
        };
        Self { literal, wall, grid: Grid::new(literal.cols, literal.cells.iter().map(cell).collect()) }
    }

    fn given_ends(&self, settings: &Settings, mazes: &[Maze]) -> Result<GivenEnds> {
        let grid = &self.grid;
        let like = mazes.iter().find(|maze| maze.grid.corner() == grid.corner());
        let cells = |end: &End| match end {
            End::At(pos) => vec![*pos],
            End::Symbol(symbol) => places(self.literal, symbol),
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
    fn markers(&self) -> impl Iterator<Item = (Pos, &str)> {
        cells_of(self.literal)
            .filter(|&(pos, symbol)| !self.literal.is_terrain(symbol) && self.grid.is_open(pos))
    }

    fn start(&self, given: &GivenEnds, first_call: Pos) -> Pos {
        let marked =
            self.markers().find(|(pos, symbol)| is_start_marker(symbol) && !given.exits.contains(pos));
        let corner = Pos::default();
        let usual =
            if !self.grid.is_open(first_call) && self.grid.is_open(corner) { corner } else { first_call };
        given.start.or(marked.map(|(pos, _)| pos)).unwrap_or(usual)
    }

    fn marked_exits(&self, start: Pos) -> Vec<Pos> {
        // The start's own symbol on several more cells is a trail of marks that was left in the source.
        let on_start = self.markers().find(|&(pos, _)| pos == start).map(|(_, symbol)| symbol);
        let trail = on_start.filter(|symbol| places(self.literal, symbol).len() > 2);
        self.markers()
            .filter(|&(pos, symbol)| pos != start && Some(symbol) != trail)
            .map(|(pos, _)| pos)
            .collect()
    }

    /// `mazes` are the assignment's.
    pub fn maze(self, name: &str, first_call: Pos, settings: &Settings, mazes: &[Maze]) -> Result<OwnMaze> {
        let given = self.given_ends(settings, mazes)?;
        let start = self.start(&given, first_call);
        let (exits, exits_from) =
            [(given.exits, ExitsFrom::Teacher), (self.marked_exits(start), ExitsFrom::Markers)]
                .into_iter()
                .find(|(exits, _)| !exits.is_empty())
                .unwrap_or_else(|| (usual_exits(&self.grid, start), ExitsFrom::Guess));
        // A program may rely on its frame of walls in place of a bounds test, so the frame stays.
        let fixed: HashSet<Pos> =
            if is_framed(&self.grid) { self.grid.border().collect() } else { HashSet::new() };
        let free = cells_of(self.literal)
            .map(|(pos, symbol)| self.literal.is_terrain(symbol) && !fixed.contains(&pos))
            .collect();
        let origin = Origin { name: name.to_owned(), title: None, wall: printable(self.wall) };
        Ok(OwnMaze { maze: Maze::new(self.grid, start, exits, origin), free, exits_from })
    }
}

/// Which of the two symbols is the wall by convention, for a search that begins at `first`: one with a wall's name,
/// that of a frame, the one that a maze file would have, or the one that is not in the top-left cell.
pub(super) fn usual_wall(literal: &Literal, first: Pos) -> usize {
    let text: Vec<String> = literal
        .cells
        .chunks(literal.cols)
        .map(|row| row.iter().map(|cell| format!("\"{cell}\"")).collect::<Vec<_>>().join(","))
        .collect();
    let wall = Maze::parse(text.join("\n").as_bytes(), "", &ReadOptions::default())
        .ok()
        .map(|maze| maze.origin.wall);
    let is_named = |symbol: &String| ["#", "WALL"].contains(&symbol.to_uppercase().as_str());
    let is_frame = |symbol: &String| {
        let cells = literal.cells.iter().map(|cell| if cell == symbol { Cell::Wall } else { Cell::Open });
        let grid = Grid::new(literal.cols, cells.collect());
        // A border that is merely open for the most part seldom has all four corners alike.
        let far = grid.corner();
        let corners = [far, Pos::new(0, far.col), Pos::new(far.row, 0)];
        is_framed(&grid) && grid.is_open(first) && !corners.iter().any(|&pos| grid.is_open(pos))
    };
    let find = |is_wall: &dyn Fn(&String) -> bool| literal.terrain.iter().position(is_wall);
    find(&is_named)
        .or_else(|| find(&is_frame))
        .or_else(|| find(&|symbol| Some(symbol) == wall.as_ref()))
        .unwrap_or(usize::from(literal.cells[0] == literal.terrain[0]))
}
