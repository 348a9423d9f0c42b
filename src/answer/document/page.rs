//! Lays out paragraphs, lists and tables as lines of text, for Word and HTML alike.

use super::purpose::Purpose;

/// More than any list of calls is indented, or any cell spans. It keeps a short tag from making much text.
pub(super) const MAX_REPEAT: usize = 64;
/// Stands for a cell that is merged with the one above it.
pub(super) const DITTO: &str = "〃";

/// What stands before an item of an outermost list. Letters and Roman numerals are given as numbers.
#[derive(Clone, Copy)]
pub(super) enum Marker {
    Number(u32),
    Bullet,
}

struct TableRow {
    start: usize,
    cell_ends: Vec<usize>,
    /// The columns whose cells are merged with those above.
    continued: Vec<usize>,
    holds_table: bool,
}

pub(super) struct Page {
    purpose: Purpose,
    text: String,
    line_start: usize,
    /// Held back until the line has text, so that an item that is struck out leaves no number behind.
    marker: Option<Marker>,
    indent: usize,
    /// The open rows, outermost first.
    rows: Vec<TableRow>,
}

impl Page {
    pub fn new(purpose: Purpose) -> Self {
        Self { purpose, text: String::new(), line_start: 0, marker: None, indent: 0, rows: Vec::new() }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn finish(mut self) -> String {
        self.end_block();
        self.text
    }

    /// Whether the line has more than the white space that lays out HTML's source.
    pub fn has_line(&self) -> bool {
        !self.text[self.line_start..].trim_ascii_end().is_empty()
    }

    pub fn set_marker(&mut self, marker: Option<Marker>) {
        self.marker = marker.filter(|_| self.purpose == Purpose::Answer);
    }

    /// The spaces before each line from here on.
    pub fn set_indent(&mut self, spaces: usize) {
        if self.purpose == Purpose::Program {
            self.indent = spaces.min(MAX_REPEAT);
        }
    }

    /// Adds text that has no line end.
    pub fn write(&mut self, text: &str) {
        if self.text.len() == self.line_start {
            self.text.extend(std::iter::repeat_n(' ', self.indent));
        }
        if !text.trim().is_empty() {
            self.write_marker();
        }
        self.text += text;
    }

    fn write_marker(&mut self) {
        match self.marker.take() {
            Some(Marker::Number(number)) => self.text += &format!("{number}. "),
            Some(Marker::Bullet) if self.rows.is_empty() => self.text += "• ",
            _ => {}
        }
    }

    /// Students press Tab until their columns line up, so in an answer it doesn't count cells.
    pub fn tab(&mut self) {
        self.write(if self.purpose == Purpose::Program { "\t" } else { " " });
    }

    pub fn end_line(&mut self) {
        self.write_marker();
        self.text.push('\n');
        self.line_start = self.text.len();
    }

    /// Ends the line, if one has begun.
    pub fn end_block(&mut self) {
        if self.has_line() {
            self.end_line();
        } else {
            self.text.truncate(self.line_start);
        }
    }

    pub fn start_row(&mut self) {
        self.end_block();
        if let Some(outer) = self.rows.last_mut() {
            outer.holds_table = true;
        }
        self.rows.push(TableRow {
            start: self.text.len(),
            cell_ends: Vec::new(),
            continued: Vec::new(),
            holds_table: false,
        });
    }

    /// The column of the next cell in the open row.
    pub fn column(&self) -> usize {
        self.rows.last().map_or(0, |row| row.cell_ends.len())
    }

    /// Says that the cell which ends next is merged with the one above.
    pub fn continue_cell(&mut self) {
        if let Some(row) = self.rows.last_mut().filter(|row| row.continued.len() < MAX_REPEAT) {
            row.continued.push(row.cell_ends.len());
        }
    }

    pub fn end_cell(&mut self, columns: usize) {
        self.end_block();
        let Some(row) = self.rows.last_mut() else { return };
        let start = row.cell_ends.last().copied().unwrap_or(row.start);
        let is_gutter = self.purpose == Purpose::Program
            && !row.holds_table
            && self.text[start..].chars().all(|c| c.is_ascii_digit() || c.is_whitespace());
        if is_gutter {
            self.text.truncate(start);
            self.line_start = start;
        }
        row.cell_ends.extend(std::iter::repeat_n(self.text.len(), columns.clamp(1, MAX_REPEAT)));
    }

    /// Puts a row's cells on one line, unless the row is only a frame round an answer or another table.
    pub fn end_row(&mut self) {
        self.end_block();
        let Some(row) = self.rows.pop() else { return };
        if self.purpose == Purpose::Program {
            if self.text.len() == row.start {
                self.end_line();
            }
            return;
        }
        if row.holds_table || row.cell_ends.first() == row.cell_ends.last() && !self.is_one_line(row.start) {
            return;
        }
        let cells = self.text.split_off(row.start);
        let mut start = 0;
        for (column, end) in row.cell_ends.iter().map(|end| end - row.start).enumerate() {
            let cell = if row.continued.contains(&column) { DITTO } else { cells[start..end].trim() };
            self.text += &cell.replace(['\t', '\n'], " ");
            self.text.push('\t');
            start = end;
        }
        self.end_line();
    }

    fn is_one_line(&self, start: usize) -> bool {
        self.text[start..].lines().count() == 1
    }
}
