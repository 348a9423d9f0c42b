//! Rows of symbols, one byte a cell, before any symbol has a meaning.

use std::borrow::Cow;

use super::symbols;
use crate::base::error::{Result, error};
use crate::base::message::Place;
use crate::base::text::excerpt;
use crate::maze::MAX_CELLS;
use crate::maze::grid::border;

/// The code of a space or an empty field.
pub(super) const BLANK: u8 = 0;
/// Each takes as much memory as fifty cells.
const MAX_STRETCHES: usize = 8_000_000;

#[derive(Clone, Debug, Default)]
pub(super) struct Symbol {
    /// As `symbols::canonical` gives it.
    pub key: String,
    /// As first written.
    pub text: String,
    pub count: usize,
    pub first: Place,
    pub second: Place,
}

/// Consecutive rows of one shape. A regular grid is a single stretch, however tall.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stretch {
    pub width: usize,
    /// Blanks before the first symbol; the whole width for a blank row.
    pub lead: usize,
    /// Cells from the first symbol to the last.
    pub filled: usize,
    pub rows: usize,
    /// The end of its first row.
    pub end: Place,
}

/// Which blanks around a grid might be no part of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Margins {
    /// Quoted rows: every blank is a cell.
    None,
    Indentation,
    /// A spreadsheet's unused rows and columns, and trailing separators.
    AllSides,
}

#[derive(Clone, Debug)]
pub(super) struct SymbolGrid {
    /// Indexed by a cell's code.
    pub symbols: Vec<Symbol>,
    pub margins: Margins,
    /// The first blank that has symbols on both sides.
    pub inner_blank: Option<Place>,
    /// What to call the walls, if not by their symbol.
    pub wall_name: Option<&'static str>,
    /// The two numbers of its size header, in the order written.
    pub stated_size: Option<(usize, usize)>,
    cells: Vec<u8>,
    pub stretches: Vec<Stretch>,
    row_start: usize,
    last_blank: Option<Place>,
    ascii_codes: [u8; 128],
}

impl SymbolGrid {
    pub fn new(margins: Margins) -> Self {
        Self {
            symbols: vec![Symbol::default()],
            margins,
            inner_blank: None,
            wall_name: None,
            stated_size: None,
            cells: Vec::new(),
            stretches: Vec::new(),
            row_start: 0,
            last_blank: None,
            ascii_codes: [BLANK; 128],
        }
    }

    /// Adds a cell to the current row. A blank token is a blank cell.
    #[inline]
    pub fn push(&mut self, token: &str, place: Place) -> Result<()> {
        let code = match *token.as_bytes() {
            [byte] if self.ascii_codes[usize::from(byte & 127)] != BLANK => {
                self.ascii_codes[usize::from(byte & 127)]
            }
            [] | [b' ' | b'\t'] => {
                if self.cells[self.row_start..].last().is_some_and(|&before| before != BLANK) {
                    self.last_blank = Some(place);
                }
                self.cells.push(BLANK);
                return Ok(());
            }
            _ => self.code_of(token, place)?,
        };
        let symbol = &mut self.symbols[usize::from(code)];
        symbol.count += 1;
        if symbol.count == 2 {
            symbol.second = place;
        }
        if self.last_blank.is_some() {
            self.inner_blank = self.inner_blank.or(self.last_blank.take());
        }
        self.cells.push(code);
        Ok(())
    }

    /// Adds a cell for each byte at once, if all are symbols that are past their second place.
    pub fn push_known(&mut self, text: &[u8]) -> bool {
        let count = |symbol: &Symbol| match *symbol.text.as_bytes() {
            [byte] if symbol.count > 1 => memchr::memchr_iter(byte, text).count(),
            _ => 0,
        };
        if self.last_blank.is_some() || self.symbols.iter().map(count).sum::<usize>() < text.len() {
            return false;
        }
        self.symbols.iter_mut().for_each(|symbol| symbol.count += count(symbol));
        self.cells.extend(text.iter().map(|&byte| self.ascii_codes[usize::from(byte & 127)]));
        true
    }

    fn code_of(&mut self, token: &str, place: Place) -> Result<u8> {
        let known = self.symbols.iter().position(|symbol| symbol.text == token).or_else(|| {
            let key = symbols::canonical(token);
            self.symbols.iter().position(|symbol| symbol.key == key)
        });
        let code = u8::try_from(known.unwrap_or(self.symbols.len()))
            .map_err(|_| error!("maze-stray-symbol", symbol = excerpt(token, 20)).at(place))?;
        if known.is_none() {
            let (key, text) = (symbols::canonical(token), token.to_owned());
            self.symbols.push(Symbol { key, text, count: 0, first: place, second: place });
        }
        if let &[byte] = token.as_bytes() {
            self.ascii_codes[usize::from(byte & 127)] = code;
        }
        Ok(code)
    }

    pub fn end_row(&mut self, end: Place) -> Result<()> {
        let row = &self.cells[self.row_start..];
        let lead = row.iter().position(|&code| code != BLANK).unwrap_or(row.len());
        let filled = row.iter().rposition(|&code| code != BLANK).map_or(0, |last| last + 1 - lead);
        let is_full = self.stretches.len() == MAX_STRETCHES;
        match self.stretches.last_mut() {
            Some(last) if (last.width, last.lead, last.filled) == (row.len(), lead, filled) => last.rows += 1,
            _ if is_full => return Err(error!("maze-irregular", limit = MAX_STRETCHES).at(end)),
            _ => self.stretches.push(Stretch { width: row.len(), lead, filled, rows: 1, end }),
        }
        (self.row_start, self.last_blank) = (self.cells.len(), None);
        // Margins are not cells, so the exact limit is checked once they are gone.
        within_limit(self.cells.len() / 2).map_err(|e| e.at(end))
    }

    pub fn first_line(&self) -> usize {
        self.stretches.first().map_or(0, |stretch| stretch.end.line)
    }

    pub fn code(&self, key: &str) -> Option<u8> {
        self.symbols.iter().position(|symbol| symbol.count > 0 && symbol.key == key).map(|code| code as u8)
    }

    /// Rows and columns, leaving out blank margins.
    pub fn size(&self) -> (usize, usize) {
        let used = || self.stretches.iter().filter(|stretch| stretch.filled > 0);
        let left = used().map(|stretch| stretch.lead).min().unwrap_or(0);
        let right = used().map(|stretch| stretch.lead + stretch.filled).max().unwrap_or(0);
        (used().map(|stretch| stretch.rows).sum(), right - left)
    }

    /// Whether it is a spreadsheet whose empty cells are more than a margin.
    pub fn has_empty_fields(&self) -> bool {
        let mut shapes = self.stretches.iter().filter(|s| s.filled > 0).map(|s| (s.lead, s.filled));
        let first = shapes.next();
        self.margins == Margins::AllSides && shapes.any(|shape| Some(shape) != first)
    }

    /// Rows and columns with every blank counted.
    pub fn full_size(&self) -> (usize, usize) {
        let cols = self.stretches.iter().map(|stretch| stretch.width).max().unwrap_or(0);
        (self.stretches.iter().map(|stretch| stretch.rows).sum(), cols)
    }

    /// Cuts a sheet of one row into `first` rows of `second` cells, as a size header says.
    /// The numbers are taken the other way round only if just that way gives a solid frame.
    pub fn fold(&mut self, first: usize, second: usize) {
        let Some((&Stretch { lead, filled, end, .. }, row)) = self.rows().find(|(shape, _)| shape.filled > 0)
        else {
            return;
        };
        self.cells = row[lead..lead + filled].to_vec();
        let framed = |rows: usize, cols: usize| {
            let at = |pos: crate::maze::Pos| self.cells[pos.row as usize * cols + pos.col as usize];
            border(rows, cols).filter(|&pos| at(pos) != self.cells[0]).count() <= 2
        };
        let swap = !framed(first, second) && framed(second, first);
        let (rows, width) = if swap { (second, first) } else { (first, second) };
        self.stretches = vec![Stretch { width, lead: 0, filled: width, rows, end }];
    }

    pub fn rows(&self) -> impl Iterator<Item = (&Stretch, &[u8])> {
        let mut start = 0;
        self.stretches.iter().flat_map(|stretch| std::iter::repeat_n(stretch, stretch.rows)).map(
            move |stretch| {
                start += stretch.width;
                (stretch, &self.cells[start - stretch.width..start])
            },
        )
    }

    /// The width and the cells of a grid whose floors are spelled out. Its rows must be equally long.
    pub fn trimmed(&self) -> Result<(usize, Cow<'_, [u8]>)> {
        let used = |stretch: &&Stretch| stretch.filled > 0;
        let from = self.stretches.iter().position(|stretch| used(&stretch)).unwrap_or(0);
        let to = self.stretches.iter().rposition(|stretch| used(&stretch)).unwrap_or(0);
        let mut votes = std::collections::BTreeMap::new();
        self.stretches.iter().filter(used).for_each(|s| *votes.entry(s.filled).or_insert(0) += s.rows);
        let cols = votes.iter().max_by_key(|&(_, rows)| rows).map_or(0, |(&width, _)| width);
        if let Some(odd) = self.stretches[from..=to].iter().find(|stretch| stretch.filled != cols) {
            let id = if odd.filled < cols { "maze-short-row" } else { "maze-long-row" };
            return Err(error!(id, found = odd.filled, expected = cols).at(odd.end));
        }
        within_limit(self.size().0 * cols)?;
        if self.size().0 * cols == self.cells.len() {
            return Ok((cols, Cow::Borrowed(&self.cells)));
        }
        let mut cells = Vec::with_capacity(self.cells.len());
        self.rows().for_each(|(s, row)| cells.extend_from_slice(&row[s.lead..s.lead + s.filled]));
        Ok((cols, cells.into()))
    }
}

pub(super) fn within_limit(cells: usize) -> Result<()> {
    if cells > MAX_CELLS { Err(error!("maze-too-large", limit = MAX_CELLS)) } else { Ok(()) }
}
