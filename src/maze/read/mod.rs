//! Reads the mazes that people already have: text, then rows of symbols, then a legend, then ends.
//!
//! Where a file can be read in two ways it is refused, with the option that settles the doubt.
//! No line that could be a row is ever skipped.

mod digits;
mod ends;
mod layout;
mod legend;
mod literal;
mod margins;
mod marked_grid;
mod numbers;
mod settings;
mod size;
mod symbol_grid;
mod symbols;
mod table;
mod thin;
mod tokens;

use std::path::Path;

pub use settings::{End, ReadOptions};

use self::settings::Settings;
use self::symbol_grid::SymbolGrid;
use super::{Maze, Origin, bundled};
use crate::base::error::{Error, Result, error};
use crate::base::files::{Disk, Files, MIB};
use crate::base::message::Place;
use crate::base::{lines, text};

/// Room for the largest grid as an array literal.
const MAX_FILE_BYTES: u64 = 256 * MIB;

/// One maze of a file, before its symbols have a meaning.
struct Found {
    sheet: SymbolGrid,
    /// Why it is refused unless options give both ends: it has a bare line of coordinates.
    unless_ends_given: Option<Error>,
    /// Its first line looks nothing like the second, so it may be a header of an unknown kind.
    has_odd_top: bool,
}

impl From<SymbolGrid> for Found {
    fn from(sheet: SymbolGrid) -> Self {
        Self { sheet, unless_ends_given: None, has_odd_top: false }
    }
}

impl Maze {
    /// Opens a file, standard input (`-`), or a bundled maze. A file wins over a bundled name.
    pub fn open(source: impl AsRef<Path>, options: &ReadOptions) -> Result<Maze> {
        Self::open_in(&Disk, source.as_ref(), options)
    }

    pub(crate) fn open_in(files: &dyn Files, path: &Path, options: &ReadOptions) -> Result<Maze> {
        if path == Path::new("-") {
            return Self::parse(&files.read(path, MAX_FILE_BYTES)?, "stdin", options)
                .map_err(|e| e.in_file("stdin"));
        }
        let name = path.file_name().unwrap_or(path.as_os_str()).to_string_lossy();
        let maze = match path.to_str().and_then(bundled::find) {
            Some(maze) if !files.is_file(path) => Self::parse(maze.text.as_bytes(), maze.name, options),
            _ if files.kind(path).is_ok() => Self::parse(&files.read(path, MAX_FILE_BYTES)?, &name, options),
            _ => Err(bundled::unknown(files, path)),
        };
        maze.map_err(|e| e.in_file(path))
    }

    /// Reads a maze from the bytes of a file. `name` is what reports call it.
    pub fn parse(bytes: &[u8], name: &str, options: &ReadOptions) -> Result<Maze> {
        let raw = text::decode(bytes);
        if let Some(place) = lines::place_of(&raw, '\0') {
            return Err(error!("maze-binary").at(place));
        }
        size::check(&raw)?;
        let text = lines::tidy(&raw);
        let settings = Settings::scan(&text, &raw)?;
        let mut mazes = literal::find(&text)?;
        if mazes.is_empty() {
            mazes = layout::find(&text)?;
        }
        let (found, lines) = choose(mazes, options.case)?;
        let (options, title) = settings.for_maze(&lines, options);
        let ends_given = options.start.is_some() && !options.exits.is_empty();
        if !ends_given && let Some(refusal) = found.unless_ends_given {
            return Err(refusal);
        }
        let first_line = Place::line(found.sheet.first_line());
        let has_header = found.has_odd_top && found.sheet.size().0 > 1;
        let located = |mut e: Error| {
            if has_header && e.message.place.is_some_and(|place| place.line == first_line.line) {
                return error!("maze-odd-header").at(first_line);
            }
            e.message.place.get_or_insert(first_line);
            e
        };
        let reading = legend::read(found.sheet, &options).map_err(located)?;
        let (start, exits) = ends::find(&reading, &options).map_err(located)?;
        if reading.wall_is_assumed
            && !settings.has_legend(&lines)
            && digits::ones_may_be_open(&reading, start, &exits, &options)
        {
            return Err(error!("maze-which-wall").offering("wall", [1, 0]).at(first_line));
        }
        let origin = Origin { name: text::printable(name), title, wall: text::printable(&reading.wall) };
        let maze = Maze::new(reading.grid, start, exits, origin);
        settings.check_remarks(&lines, &maze, &options)?;
        Ok(maze)
    }
}

/// Picks one maze, with the lines that speak of it: from the maze before it to its own first row,
/// or to the end of the file for the last.
fn choose(mut mazes: Vec<Found>, case: Option<usize>) -> Result<(Found, std::ops::Range<usize>)> {
    let count = mazes.len();
    let index = match case {
        _ if count == 0 => return Err(error!("maze-empty").at(Place { line: 1, column: 1 })),
        None if count == 2 && mazes[0].has_odd_top && mazes[0].sheet.size().0 == 1 => {
            return Err(error!("maze-odd-header").at(Place::line(mazes[0].sheet.first_line())));
        }
        None if count > 1 => {
            let second = Place::line(mazes[1].sheet.first_line());
            return Err(error!("maze-several", count = count).offering("case", 1..=count.min(12)).at(second));
        }
        None => 0,
        Some(case) if (1..=count).contains(&case) => case - 1,
        Some(case) => return Err(error!("maze-no-such-case", case = case, count = count)),
    };
    let from = index.checked_sub(1).map_or(0, |before| mazes[before].sheet.first_line());
    let to = if index + 1 == count { usize::MAX } else { mazes[index].sheet.first_line() };
    Ok((mazes.swap_remove(index), from..to))
}
