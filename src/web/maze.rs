//! The maze that the page holds and lets its user draw on.

use serde::{Deserialize, Serialize};

use super::reply::{Field, Given, Reply, Result, only_file};
use crate::base::error::{self, error};
use crate::base::memory::Memory;
use crate::base::text::{excerpt, printable};
use crate::engine::generate::{Recipe, generate};
use crate::maze::{Axes, Cell, Grid, MAX_CELLS, Maze, Origin, Pos, ReadOptions, bundled};
use crate::render::Voice;
use crate::render::words::Lang;

/// What a maze is called once it has been drawn on. It is also the name of its download.
const OWN_NAME: &str = "maze.txt";

#[derive(Serialize, Deserialize)]
pub(super) struct Drawn {
    /// With 1 for a wall.
    rows: Vec<String>,
    start: [i32; 2],
    exits: Vec<[i32; 2]>,
    /// `None` once it is no longer as its file had it.
    origin: Option<Source>,
}

#[derive(Serialize, Deserialize)]
struct Source {
    name: String,
    title: Option<String>,
    wall: String,
}

impl Drawn {
    pub fn of(maze: &Maze) -> Self {
        let Origin { name, title, wall } = maze.origin.clone();
        Self {
            rows: maze.grid.lines().collect(),
            start: maze.start.pair(),
            exits: maze.exits().iter().map(|exit| exit.pair()).collect(),
            origin: Some(Source { name, title, wall }),
        }
    }

    pub fn all_bundled() -> error::Result<Vec<Self>> {
        let parse =
            |each: &bundled::Bundled| Maze::parse(each.text.as_bytes(), each.name, &ReadOptions::default());
        bundled::ALL.iter().map(|each| Ok(Self::of(&parse(each)?))).collect()
    }

    fn grid(&self) -> Option<Grid> {
        let cols = self.rows.first()?.len();
        let cell = |digit: u8| match digit {
            b'0' => Some(Cell::Open),
            b'1' => Some(Cell::Wall),
            _ => None,
        };
        if !(1..=MAX_CELLS).contains(&cols.saturating_mul(self.rows.len()))
            || self.rows.iter().any(|row| row.len() != cols)
        {
            return None;
        }
        Some(Grid::new(cols, self.rows.iter().flat_map(|row| row.bytes()).map(cell).collect::<Option<_>>()?))
    }

    /// It may have come in a link, so nothing about it is taken on trust.
    pub fn maze(&self) -> error::Result<Maze> {
        let grid = self.grid().ok_or_else(|| error!("bad-grid", text = excerpt(&self.rows.join("/"), 40)))?;
        let place = |[row, col]: [i32; 2]| format!("{row},{col}").parse::<Pos>();
        let exits: Vec<Pos> = self.exits.iter().copied().map(place).collect::<error::Result<_>>()?;
        if exits.is_empty() || exits.iter().any(|&exit| grid.index(exit).is_none()) {
            return Err(error!("app-exit-outside"));
        }
        let origin = match &self.origin {
            Some(Source { name, title, wall }) => Origin {
                name: printable(name),
                title: title.as_deref().map(printable),
                wall: printable(wall),
            },
            None => Origin { name: OWN_NAME.to_owned(), ..Origin::default() },
        };
        Ok(Maze::new(grid, place(self.start)?, exits, origin))
    }
}

/// A bundled maze or a file, with the options of the command that settle how it is read.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Opening {
    bundled: String,
    start: Option<String>,
    exit: Option<String>,
    wall: Option<String>,
    case: Option<usize>,
}

impl Opening {
    fn maze(&self, given: &Given) -> error::Result<Maze> {
        let exits = self.exit.iter().flat_map(|exits| exits.split('/'));
        let options = ReadOptions {
            start: self.start.as_deref().map(str::parse).transpose()?,
            exits: exits.map(str::parse).collect::<error::Result<_>>()?,
            walls: self.wall.iter().flat_map(|walls| walls.split_whitespace()).map(str::to_owned).collect(),
            case: self.case,
        };
        match only_file(given, Field::Maze) {
            Some((files, path)) => Maze::open_in(files, &path, &options),
            None => Maze::open_in(&Memory::default(), self.bundled.as_ref(), &options),
        }
    }

    pub fn open(&self, given: &Given, lang: Lang) -> Result<Reply> {
        let maze = self.maze(given).map_err(|cause| Field::Maze.refuses(cause))?;
        Ok(Reply::of(Opened { maze: Drawn::of(&maze), reading: Voice::new(lang, Axes::RowCol).maze(&maze) }))
    }
}

#[derive(Serialize)]
struct Opened {
    maze: Drawn,
    /// How it was read.
    reading: String,
}

/// A new maze.
#[derive(Deserialize)]
pub(super) struct Order {
    rows: usize,
    cols: usize,
    loops: bool,
    unsolvable: bool,
    seed: u64,
}

impl Order {
    pub fn generate(&self) -> Result<Reply> {
        let recipe =
            Recipe { loops: self.loops, solvable: !self.unsolvable, ..Recipe::new(self.rows, self.cols) };
        Ok(Reply::of(Drawn { origin: None, ..Drawn::of(&generate(&recipe, self.seed)?) }))
    }
}
