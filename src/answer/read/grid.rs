//! A final grid of 0, 1, 2 and 3 among an answer's lines.

use super::answer::WrittenGrid;
use super::cell;
use super::vocabulary::grid_digit;
use crate::base::error::{Error, Result, error};
use crate::base::lines::Line;
use crate::base::message::Place;
use crate::base::spreadsheet;

/// Takes every grid out of `lines`, and gives the last: programs print the maze before and after.
pub(super) fn take(
    lines: &mut Vec<Line>,
    (rows, cols): (usize, usize),
    has_table: bool,
) -> Result<Option<WrittenGrid>> {
    let mut last_grid = None;
    let mut wrong_size = None;
    let mut other_lines = Vec::new();
    let mut start = 0;
    for run in digits_of_lines(lines, rows, cols).chunk_by(|a, b| a.is_some() == b.is_some()) {
        let block = Block {
            lines: &lines[start..start + run.len()],
            rows: run.iter().flatten().map(Vec::as_slice).collect(),
        };
        start += run.len();
        if let Some(grid) = block.last_grid(rows, cols) {
            last_grid = Some(grid);
            continue;
        }
        if !has_table && block.looks_like_grid() {
            wrong_size = Some(block.size_error(rows, cols));
        }
        other_lines.extend_from_slice(block.lines);
    }
    *lines = other_lines;

    let Some(grid) = last_grid else { return wrong_size.map_or(Ok(None), Err) };
    // A grid with no marks beside a list of calls is the maze, copied out.
    let has_marks = grid.rows.iter().flatten().any(|&digit| is_mark(digit));
    let is_copy = !has_marks && (has_table || lines.iter().any(|line| cell::has_any(line.text)));
    Ok((!is_copy).then_some(grid))
}

/// Whether `lines` begin with a whole grid that is not a table of numbered calls.
pub(super) fn is_at(lines: &[Line], (rows, cols): (usize, usize)) -> bool {
    let lines = &lines[..rows.min(lines.len())];
    let all: Vec<Vec<u8>> = lines.iter().map_while(|line| digits(line.text)).collect();
    all.len() == rows
        && Block { lines, rows: all.iter().map(Vec::as_slice).collect() }.last_grid(rows, cols).is_some()
}

fn is_mark(digit: u8) -> bool {
    digit >= 2
}

/// Neighbouring lines that are all digits, or that all are not.
struct Block<'a, 'text> {
    lines: &'a [Line<'text>],
    /// Empty if the lines are not digits.
    rows: Vec<&'a [u8]>,
}

impl Block<'_, '_> {
    /// `None` unless the block is made of whole grids, row by row or each on one line.
    fn last_grid(&self, rows: usize, cols: usize) -> Option<WrittenGrid> {
        let cells = rows * cols;
        let digits = self.rows.concat();
        let is_whole_grids = !self.rows.is_empty()
            && digits.len().is_multiple_of(cells)
            && self.rows.iter().all(|row| row.len() == cols || row.len() == cells);
        if !is_whole_grids || (cols == 3 && self.is_numbered_calls()) {
            return None;
        }
        Some(WrittenGrid {
            first_line: Some(self.lines[self.rows.len().saturating_sub(rows)].place.line),
            rows: digits[digits.len() - cells..].chunks(cols).map(<[u8]>::to_vec).collect(),
        })
    }

    /// "1 0 0", "2 0 1", "3 1 1".
    fn is_numbered_calls(&self) -> bool {
        self.rows.len() > 2 && (1..).zip(&self.rows).all(|(number, row)| row[0] == number)
    }

    /// Whether its rows are too long to be calls.
    fn looks_like_grid(&self) -> bool {
        self.rows.len() > 1 && self.rows.iter().all(|row| row.len() > 3)
    }

    fn size_error(&self, rows: usize, cols: usize) -> Error {
        let width = self.rows.iter().map(|row| row.len()).find(|&width| width != cols).unwrap_or(cols);
        let found = format!("{}×{width}", self.rows.len());
        error!("answer-grid-size", found = found, rows = rows, cols = cols)
            .at(Place::line(self.lines[0].place.line))
    }
}

/// The digits of each line that could be a row of a grid.
fn digits_of_lines(lines: &[Line], rows: usize, cols: usize) -> Vec<Option<Vec<u8>>> {
    if cols == 2 && lines.len() == rows {
        // Rows of two, such as "3, 1", look like positions. A mark in the first shows that they are not.
        let pair =
            |line: &Line| line.text.chars().filter(|c| !", \t;".contains(*c)).map(grid_digit).collect();
        let pairs: Vec<Option<Vec<u8>>> = lines.iter().map(pair).collect();
        if pairs[0].iter().flatten().any(|&digit| is_mark(digit)) {
            return pairs;
        }
    }
    lines.iter().map(|line| digits(line.text)).collect()
}

fn digits(text: &str) -> Option<Vec<u8>> {
    let is_filler = |c: char| c.is_whitespace() || ",;|[]{}\"'•".contains(c);
    let words: Vec<&str> = text.split(is_filler).filter(|word| !word.is_empty()).collect();
    if words.len() > 2 && words.iter().all(|word| word.contains('.')) {
        return words.into_iter().map(decimal_digit).collect();
    }
    let digits: Vec<u8> =
        words.iter().flat_map(|word| word.chars()).map(grid_digit).collect::<Option<_>>()?;
    // In "12 0 3", the 12 is a call's number.
    if words.iter().any(|word| word.len() != words[0].len()) {
        return None;
    }
    // "0, 1" is a cell's position, but "01" is a row.
    let is_packed = !digits.is_empty() && !text.trim().contains(is_filler);
    (digits.len() > 2 || is_packed).then_some(digits)
}

/// NumPy and spreadsheets write 3 as "3." or "3.0".
fn decimal_digit(word: &str) -> Option<u8> {
    spreadsheet::whole(word).filter(|digit| (0..4).contains(digit)).map(|digit| digit as u8)
}
