//! The grids that may hold a program's maze: those that its search looks into, and those that are written in its text.
//!
//! A literal serves where the running grid can't be changed or read: a constant, a flat array, cells that are objects.

use std::collections::{BTreeSet, HashMap};

use crate::maze::Pos;
use crate::program::instrument::literal::{Literal, MAX_BITS, MAX_SYMBOLS, by_frequency};
use crate::program::project::Project;
use crate::program::record::grids::{SeenGrid, Symbol};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Place {
    /// The grid that is offered at this site, and its cells as they were seen.
    Running { site: usize, seen: Vec<Symbol> },
    /// An index into the project's.
    Literal(usize),
}

#[derive(Clone, Debug)]
pub(crate) struct Holder {
    /// Its variables.
    pub names: Vec<String>,
    pub line: u32,
    pub cols: usize,
    /// Row by row.
    pub cells: Vec<Symbol>,
    pub place: Place,
    /// What the search was seen to write into it.
    pub marks: BTreeSet<Symbol>,
    /// Whether the program may set its exit by itself, so that a wall there would be our doing.
    pub may_set_exit: bool,
}

/// The rows up to the first empty one, as wide as the narrowest, and without the ends of lines or of C's strings.
fn rectangle(rows: &[Vec<Symbol>]) -> Option<(usize, usize)> {
    let is_end = |cell: &Symbol| {
        matches!(cell, Symbol::Number(0 | 10 | 13)) || ["\n", "\r"].map(Symbol::text).contains(cell)
    };
    let is_text = matches!(rows.first()?.first()?, Symbol::Text(_));
    let width = |row: &Vec<Symbol>| row.iter().take_while(|cell| !is_text || !is_end(cell)).count();
    let widths: Vec<usize> = rows.iter().map(width).take_while(|&width| width > 0).collect();
    let (&narrowest, &widest) = (widths.iter().min()?, widths.iter().max()?);
    (widest - narrowest < 2).then_some((widths.len(), narrowest))
}

/// The corner of a far larger array that holds anything but zeros.
fn used_part(rows: &[Vec<Symbol>], (height, width): (usize, usize)) -> Option<(usize, usize)> {
    let is_used = |cell: &Symbol| !matches!(cell, Symbol::Number(0) | Symbol::Other);
    let last_used = |row: &Vec<Symbol>| row.iter().rposition(is_used);
    let used_rows = rows.iter().rposition(|row| last_used(row).is_some())? + 1;
    let used_cols = rows.iter().filter_map(last_used).max()? + 1;
    (2 * used_rows * used_cols < height * width && used_rows < height && used_cols < width)
        .then_some((used_rows, used_cols))
}

/// Whether a grid begins with a literal's pattern, but for a few cells that were set afterwards.
fn is_made_from(rows: &[Vec<Symbol>], literal: &Literal) -> bool {
    let mut pairs: HashMap<(&String, &Symbol), usize> = HashMap::new();
    for (at, written) in literal.cells.iter().enumerate() {
        let Some(seen) = rows.get(at / literal.cols).and_then(|row| row.get(at % literal.cols)) else {
            return false;
        };
        *pairs.entry((written, seen)).or_default() += 1;
    }
    let mut ranked: Vec<_> = pairs.into_iter().collect();
    ranked.sort_by_key(|&(pair, count)| (std::cmp::Reverse(count), pair));
    let (mut written_symbols, mut seen_symbols, mut differing) = (BTreeSet::new(), BTreeSet::new(), 0);
    for ((written, seen), count) in ranked {
        if written_symbols.contains(written) || seen_symbols.contains(seen) {
            differing += count;
        } else {
            written_symbols.insert(written);
            seen_symbols.insert(seen);
        }
    }
    differing <= 2 && differing * 6 <= literal.cells.len()
}

/// Which of a holder's symbols are floor and wall.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Legend {
    pub floor: Symbol,
    pub wall: Symbol,
    pub basis: Basis,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Basis {
    /// The program was seen to enter the one and refuse the other.
    Experiment,
    /// It treats both alike, or the teacher has said which.
    Convention,
    /// It refuses the wall, which its own maze does not have. But that may be a slip, or only its mark.
    Unsure,
}

impl Holder {
    pub fn index(&self, Pos { row, col }: Pos) -> Option<usize> {
        let col = usize::try_from(col).ok().filter(|&col| col < self.cols)?;
        Some(usize::try_from(row).ok()? * self.cols + col).filter(|&index| index < self.cells.len())
    }

    fn running(
        project: &Project,
        grid: &SeenGrid,
        (rows, cols): (usize, usize),
        literal: Option<&Literal>,
    ) -> Option<Self> {
        let site = project.grid_sites.get(grid.site)?;
        let cells: Vec<Symbol> =
            grid.rows.get(..rows)?.iter().flat_map(|row| row.iter().take(cols)).cloned().collect();
        let symbols = by_frequency(&cells);
        let is_steps = symbols.contains(&&Symbol::Number(-1)) && rows.min(cols) <= 3 && rows != cols;
        if rows.min(cols) < 2 || cells.len() != rows * cols || cells.len() > MAX_BITS {
            return None;
        }
        if is_steps || symbols.len() > MAX_SYMBOLS || symbols.contains(&&Symbol::Other) {
            return None;
        }
        // A grid of one symbol is like a table of visited cells, so it is filled only once the search has begun.
        let is_uniform = symbols.len() == 1;
        let is_named_before = project.grid_sites.iter().any(|site| site.function.is_none());
        let may_set_exit = match literal {
            _ if is_uniform => is_named_before,
            Some(literal) => project.stamped.contains(&literal.name),
            None => !project.stamped.is_empty(),
        };
        let seen = if is_uniform { vec![Symbol::Other; cells.len()] } else { cells.clone() };
        Some(Self {
            names: literal
                .map(|literal| literal.name.clone())
                .into_iter()
                .chain([site.name.clone()])
                .collect(),
            line: literal.map_or(site.line, |literal| literal.line),
            cols,
            cells,
            place: Place::Running { site: grid.site, seen },
            marks: grid.marks.clone(),
            may_set_exit,
        })
    }

    /// The ways to take a grid that was seen. Only an array in C or Java is likely to be larger than its maze.
    pub fn of_seen(project: &Project, grid: &SeenGrid) -> Vec<Self> {
        let Some(whole) = rectangle(&grid.rows) else { return Vec::new() };
        let made_from = project.literals.iter().filter(|literal| is_made_from(&grid.rows, literal));
        let literal = made_from.max_by_key(|literal| literal.cells.len());
        let written = literal.map(|literal| (literal.cells.len() / literal.cols, literal.cols));
        let is_padding = |(row, cells): (usize, &Vec<Symbol>)| {
            let inside = written.filter(|&(rows, _)| row < rows).map_or(0, |(_, cols)| cols);
            cells.iter().skip(inside).all(|cell| *cell == Symbol::Number(0))
        };
        let literal =
            literal.filter(|_| written == Some(whole) || grid.rows.iter().enumerate().all(is_padding));
        let sizes =
            if literal.is_some() { [written, None] } else { [used_part(&grid.rows, whole), Some(whole)] };
        sizes.into_iter().filter_map(|size| Self::running(project, grid, size?, literal)).collect()
    }

    pub fn of_literal(project: &Project, index: usize) -> Self {
        let literal = &project.literals[index];
        Self {
            names: vec![literal.name.clone()],
            line: literal.line,
            cols: literal.cols,
            cells: literal.cells.iter().map(|cell| Symbol::text(cell)).collect(),
            place: Place::Literal(index),
            marks: BTreeSet::new(),
            may_set_exit: project.stamped.contains(&literal.name),
        }
    }

    /// The one or two symbols that may be the floor and the wall.
    pub fn terrain(&self, project: &Project) -> Vec<Symbol> {
        match self.place {
            Place::Literal(index) => {
                project.literals[index].terrain.iter().map(|text| Symbol::text(text)).collect()
            }
            Place::Running { .. } => by_frequency(&self.cells).into_iter().take(2).cloned().collect(),
        }
    }

    /// A symbol that stands once or twice may be the exit, which stops a search as a wall does.
    pub fn is_rare(&self, symbol: &Symbol) -> bool {
        self.count(symbol) <= 2 && self.cells.len() > 8
    }

    pub fn count(&self, symbol: &Symbol) -> usize {
        self.cells.iter().filter(|cell| *cell == symbol).count()
    }
}
