//! A grid in a program's source as a maze: its walls, its start, its exits, and the cells that tests may change.

use std::collections::HashSet;

use super::Examiner;
use super::reading::ExitsFrom;
use crate::base::error::error;
use crate::course::doubt::Result;
use crate::maze::{Cell, End, Grid, Maze, Origin, Pos, ReadOptions};
use crate::program::Literal;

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

impl Examiner {
    /// The start and the exits that options, the assignment, or a given maze of this size set.
    fn given_ends(
        &self,
        grid: &Grid,
        places: &dyn Fn(&str) -> Vec<Pos>,
        mazes: &[Maze],
    ) -> Result<(Option<Pos>, Vec<Pos>)> {
        let like = mazes.iter().find(|maze| maze.grid.corner() == grid.corner());
        let cells = |end: &End| match end {
            End::At(pos) => vec![*pos],
            End::Symbol(symbol) => places(symbol),
            End::Border => grid.border().filter(|&pos| grid.is_open(pos) || !is_framed(grid)).collect(),
        };
        let (start, exits) = self.settings.ends()?;
        let start = start.and_then(|end| cells(&end).first().copied()).or(like.map(|maze| maze.start));
        let exits: Vec<Pos> = match &exits[..] {
            [] => like.map(|maze| maze.exits().to_vec()).unwrap_or_default(),
            [End::Border] => cells(&End::Border).into_iter().filter(|&pos| Some(pos) != start).collect(),
            ends => ends.iter().flat_map(cells).collect(),
        };
        match exits.iter().find(|&&exit| grid.index(exit).is_none()) {
            Some(exit) => {
                Err(error!("maze-exit-outside", exit = exit, rows = grid.rows(), cols = grid.cols()).into())
            }
            None => Ok((start, exits)),
        }
    }

    /// A literal as a maze, with one of its two symbols as the wall.
    pub(super) fn literal_maze(
        &self,
        literal: &Literal,
        name: String,
        wall: usize,
        calls: &[Pos],
        explored: &HashSet<Pos>,
        mazes: &[Maze],
    ) -> Result<(Maze, Vec<bool>, ExitsFrom)> {
        let at = |index: usize| Pos::new((index / literal.cols) as i32, (index % literal.cols) as i32);
        let places = |symbol: &str| {
            literal
                .cells
                .iter()
                .enumerate()
                .filter(|(_, cell)| *cell == symbol)
                .map(|(index, _)| at(index))
                .collect::<Vec<Pos>>()
        };
        // A third symbol that fills many cells and is never explored is another kind of wall.
        let others: HashSet<&String> =
            literal.cells.iter().filter(|cell| !literal.is_terrain(cell)).collect();
        let walls: Vec<&String> = others
            .into_iter()
            .filter(|symbol| {
                places(symbol).len() > 3 && places(symbol).iter().all(|pos| !explored.contains(pos))
            })
            .collect();
        let cell = |symbol: &String| {
            if *symbol == literal.terrain[wall] || walls.contains(&symbol) { Cell::Wall } else { Cell::Open }
        };
        let grid = Grid::new(literal.cols, literal.cells.iter().map(cell).collect());
        let markers: Vec<(Pos, &String)> = literal
            .cells
            .iter()
            .enumerate()
            .filter(|(index, cell)| !literal.is_terrain(cell) && grid.is_open(at(*index)))
            .map(|(index, cell)| (at(index), cell))
            .collect();
        let (given_start, given_exits) = self.given_ends(&grid, &places, mazes)?;
        let marked_start = markers
            .iter()
            .find(|(pos, symbol)| is_start_marker(symbol) && !given_exits.contains(pos))
            .map(|&(pos, _)| pos);
        let usual_start =
            Some(Pos::default()).filter(|&corner| !grid.is_open(calls[0]) && grid.is_open(corner));
        let start = given_start.or(marked_start).or(usual_start).unwrap_or(calls[0]);
        // The start's own symbol on several more cells is a trail of marks that was left in the source.
        let on_start = markers.iter().find(|(pos, _)| *pos == start).map(|&(_, symbol)| symbol);
        let trail = on_start.filter(|symbol| places(symbol).len() > 2);
        let marked_exits: Vec<Pos> = markers
            .iter()
            .filter(|&&(pos, symbol)| pos != start && Some(symbol) != trail)
            .map(|&(pos, _)| pos)
            .collect();
        let (exits, exits_from) = [(given_exits, ExitsFrom::Teacher), (marked_exits, ExitsFrom::Markers)]
            .into_iter()
            .find(|(exits, _)| !exits.is_empty())
            .unwrap_or_else(|| (usual_exits(&grid, start), ExitsFrom::Guess));
        // A program may rely on its frame of walls in place of a bounds test, so the frame stays.
        let frame: HashSet<Pos> = grid.border().filter(|_| is_framed(&grid)).collect();
        let free = (0..literal.cells.len())
            .map(|index| literal.is_terrain(&literal.cells[index]) && !frame.contains(&at(index)))
            .collect();
        Ok((
            Maze::new(
                grid,
                start,
                exits,
                Origin { name, title: None, wall: crate::base::text::printable(&literal.terrain[wall]) },
            ),
            free,
            exits_from,
        ))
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
