//! Where a grid ends if its floors are blank, so that a margin looks just like an open row or column.

use std::borrow::Cow;

use super::symbol_grid::{BLANK, Margins, Stretch, SymbolGrid, within_limit};
use crate::base::error::{Result, error};
use crate::base::message::Place;
use crate::maze::grid::border;

/// A rectangle of a sheet.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Window {
    top: usize,
    left: usize,
    rows: usize,
    cols: usize,
}

impl Window {
    fn whole(sheet: &SymbolGrid) -> Self {
        let (rows, cols) = sheet.full_size();
        Self { top: 0, left: 0, rows, cols }
    }

    /// The smallest that holds every symbol.
    fn drawn(sheet: &SymbolGrid) -> Self {
        let blank_rows = |stretch: &Stretch| (stretch.filled == 0).then_some(stretch.rows);
        let top: usize = sheet.stretches.iter().map_while(blank_rows).sum();
        let bottom: usize = sheet.stretches.iter().rev().map_while(blank_rows).sum();
        let left = sheet.stretches.iter().filter(|s| s.filled > 0).map(|s| s.lead).min().unwrap_or(0);
        Self { top, left, rows: sheet.full_size().0.saturating_sub(top + bottom), cols: sheet.size().1 }
    }

    fn is_stated(self, sheet: &SymbolGrid) -> bool {
        [Some((self.rows, self.cols)), Some((self.cols, self.rows))].contains(&sheet.stated_size)
    }

    /// Its cells, with short rows filled up with blanks.
    fn cells(self, sheet: &SymbolGrid) -> Result<Vec<u8>> {
        within_limit(self.rows.saturating_mul(self.cols))?;
        let mut cells = Vec::with_capacity(self.rows * self.cols);
        for (_, row) in sheet.rows().skip(self.top).take(self.rows) {
            cells.extend(row.iter().copied().skip(self.left).chain(std::iter::repeat(BLANK)).take(self.cols));
        }
        Ok(cells)
    }

    /// Whether two thirds of its border are symbols of a kind.
    fn is_edged_with(self, sheet: &SymbolGrid, is_kind: impl Fn(u8) -> bool) -> Result<bool> {
        let cells = self.cells(sheet)?;
        let edge =
            || border(self.rows, self.cols).map(|pos| cells[pos.row as usize * self.cols + pos.col as usize]);
        Ok(edge().filter(|&code| is_kind(code)).count() * 3 >= edge().count() * 2)
    }
}

/// The width and the cells of a grid whose floors are blank. Short rows are open.
pub(super) fn padded<'a>(
    sheet: &'a SymbolGrid,
    walls: &[u8],
    floor: Option<u8>,
) -> Result<(usize, Cow<'a, [u8]>)> {
    let window = choose(sheet, walls, floor)?;
    Ok((window.cols, window.cells(sheet)?.into()))
}

fn choose(sheet: &SymbolGrid, walls: &[u8], floor: Option<u8>) -> Result<Window> {
    let (whole, drawn) = (Window::whole(sheet), Window::drawn(sheet));
    if sheet.margins == Margins::None || whole == drawn {
        return Ok(whole);
    }
    let is_fields = sheet.margins == Margins::AllSides;
    if is_fields || drawn.left > 0 {
        let is_drawn = |code: u8| code != BLANK && Some(code) != floor;
        if !drawn.is_edged_with(sheet, is_drawn)? {
            return Err(error!("maze-blank-margin").at(Place { line: sheet.first_line(), column: 1 }));
        }
    }
    if is_fields || drawn.is_stated(sheet) {
        return Ok(drawn);
    }
    let unindented = Window { left: drawn.left, cols: whole.cols - drawn.left, ..whole };
    if unindented == drawn || unindented.is_stated(sheet) {
        return Ok(unindented);
    }
    let has_inside = drawn.rows.min(drawn.cols) > 2;
    if has_inside && drawn.is_edged_with(sheet, |code| walls.contains(&code))? {
        return Ok(drawn);
    }
    // Spaces that fill every row up to one length were typed as cells. Others may be a slip.
    let is_even = sheet.stretches.iter().all(|stretch| stretch.width == whole.cols);
    match sheet.stretches.iter().find(|stretch| stretch.width > drawn.left + drawn.cols) {
        Some(longer) if !is_even => Err(error!("maze-trailing-space").at(longer.end)),
        _ => Ok(unindented),
    }
}
