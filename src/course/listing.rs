//! The lists of students in a spreadsheet: where their headings are, and which sheet they are on.

use std::ops::Range;

use super::columns::{self, Columns};
use super::full_marks;
use crate::base::spreadsheet::{Row, Sheet, heading};

/// Titles and remarks may stand above the headings, on so many rows.
const MAX_ROWS_ABOVE: usize = 20;
const MAX_SIDE_BY_SIDE: usize = 4;

/// One list with headings.
pub(crate) struct Listing {
    /// Its sheet's place among all those of the workbook.
    pub sheet: usize,
    /// How many of its sheet's rows belong to the lists above it.
    pub rows_before: usize,
    /// From its title to the next list. The cells of a list beside it are empty.
    pub rows: Vec<Row>,
    /// The row of the headings.
    pub head: usize,
    pub columns: Columns,
    /// The cells of its row of full marks, if it has one.
    full_marks: Vec<String>,
}

/// A title may have a word such as "name" in it too, so a row that heads both ids and names comes first.
fn head_of(rows: &[Row]) -> Option<usize> {
    let all = rows.iter().take(MAX_ROWS_ABOVE).enumerate();
    let headed = all.filter_map(|(head, row)| Some((head, Columns::from_headings(row)?)));
    headed.min_by_key(|(_, columns)| !(columns.has_ids() && columns.has_names())).map(|(head, _)| head)
}

/// The first column of each list under a row. Another list begins where the first two headings recur.
fn starts(headings: &Row) -> Vec<usize> {
    let all: Vec<String> = headings.cells.iter().map(|cell| heading(cell)).collect();
    let first = all.iter().position(|heading| !heading.is_empty()).unwrap_or(0);
    let recurs =
        |&column: &usize| column == first || all.get(column..column + 2) == all.get(first..first + 2);
    (first..all.len()).filter(recurs).take(MAX_SIDE_BY_SIDE).collect()
}

fn only_columns(row: &Row, columns: Range<usize>) -> Row {
    let kept = |(column, cell): (usize, &String)| {
        if columns.contains(&column) { cell.clone() } else { String::new() }
    };
    Row { cells: row.cells.iter().enumerate().map(kept).collect(), ..*row }
}

fn filled(row: &Row) -> usize {
    row.cells.iter().filter(|cell| !cell.trim().is_empty()).count()
}

/// The rows of one list, or of some that stand side by side.
struct Band {
    rows: Range<usize>,
    head: usize,
}

/// Another band begins where the headings of the ids and names recur, with the caption that stands over them.
fn bands(rows: &[Row]) -> Vec<Band> {
    let Some(first) = head_of(rows) else { return Vec::new() };
    let people = Columns::from_headings(&rows[first]).unwrap_or_default();
    let (id, name) = (people.ids(&rows[first]).into_iter().next(), people.name(&rows[first]));
    let is_head = |row: &Row| {
        let has_same_people = |own: Columns| own.ids(row).into_iter().next() == id && own.name(row) == name;
        // Finding the columns in every row would be slow.
        let may_be = id.as_ref().is_none_or(|id| row.cells.iter().any(|cell| cell.trim() == id));
        row.cells == rows[first].cells || (may_be && Columns::from_headings(row).is_some_and(has_same_people))
    };
    let has_full_marks_above = rows[..first].iter().any(full_marks::is_row_of);
    // A student's row may have one cell too, while there are no scores yet.
    let is_caption = |at: usize| {
        let stands_out = filled(&rows[at - 1]) != 1 || rows[..first].iter().any(|row| filled(row) == 1);
        let has_word = rows[at].first_word().contains(char::is_alphabetic);
        filled(&rows[at]) == 1 && filled(&rows[first]) > 1 && stands_out && has_word
    };
    let mut bands = vec![Band { rows: 0..rows.len(), head: first }];
    for head in (first + 1..rows.len()).filter(|&at| is_head(&rows[at])) {
        let mut start = head - usize::from(has_full_marks_above && full_marks::is_row_of(&rows[head - 1]));
        start -= usize::from(start > first + 1 && is_caption(start - 1));
        if let Some(above) = bands.last_mut() {
            start = start.max(above.head + 1);
            above.rows.end = start;
        }
        bands.push(Band { rows: start..rows.len(), head });
    }
    bands
}

impl Listing {
    /// Those on the sheets that are not hidden, in reading order.
    pub fn all(sheets: &[Sheet]) -> Vec<Self> {
        let mut all: Vec<Self> = Vec::new();
        for (sheet, Sheet { rows, .. }) in sheets.iter().enumerate().filter(|(_, sheet)| !sheet.is_hidden) {
            for listing in bands(rows).into_iter().flat_map(|band| Self::side_by_side(sheet, rows, band)) {
                all.push(listing.with_full_marks(&all));
            }
        }
        all
    }

    /// The whole of a file in whose first row no heading is known.
    pub fn under_first_row(rows: Vec<Row>) -> Self {
        let columns = Columns::default();
        Self { sheet: 0, rows_before: 0, rows, head: 0, columns, full_marks: Vec::new() }.with_full_marks(&[])
    }

    /// Headings that recur on each page don't repeat the row of full marks.
    fn with_full_marks(self, earlier: &[Self]) -> Self {
        let mut near = earlier.iter().rev().take(MAX_SIDE_BY_SIDE);
        let continued =
            near.find(|other| other.sheet == self.sheet && other.headings().cells == self.headings().cells);
        let own = self.own_full_marks().map(|at| &self.rows[at].cells);
        let full_marks = own.or(continued.map(|other| &other.full_marks)).cloned().unwrap_or_default();
        Self { full_marks, ..self }
    }

    fn side_by_side(sheet: usize, all_rows: &[Row], band: Band) -> Vec<Self> {
        let rows_before = band.rows.start;
        let (rows, head) = (&all_rows[band.rows], band.head - rows_before);
        let starts = starts(&rows[head]);
        let list = |nth: usize| {
            let start = if nth == 0 { 0 } else { starts[nth] };
            let end = starts.get(nth + 1).copied().unwrap_or(usize::MAX);
            let rows: Vec<Row> = rows.iter().map(|row| only_columns(row, start..end)).collect();
            let columns = Columns::from_headings(&rows[head])?;
            Some(Self { sheet, rows_before, columns, rows, head, full_marks: Vec::new() })
        };
        // Under "Student" and "Parent", only the first list is of students.
        let above = head.checked_sub(1).map(|above| &rows[above]);
        let is_of_students =
            |nth: usize| above.is_some_and(|row| columns::means_students(row.cell(Some(starts[nth]))));
        let are_told_apart = (0..starts.len()).any(is_of_students);
        let has_title = |nth: usize| above.is_some_and(|row| !row.cell(Some(starts[nth])).is_empty());
        (0..starts.len())
            .filter(|&nth| !are_told_apart || is_of_students(nth) || !has_title(nth))
            .filter_map(list)
            .collect()
    }

    pub fn headings(&self) -> &Row {
        &self.rows[self.head]
    }

    /// The places of the rows under the headings, but for empty ones.
    pub fn entries(&self) -> impl Iterator<Item = usize> {
        (self.head + 1..self.rows.len()).filter(|&at| filled(&self.rows[at]) > 0)
    }

    /// The row under the headings, if it is nobody's and so may go on with them.
    pub fn subheadings(&self) -> Option<&Row> {
        let is_nobodys = |row: &&Row| self.columns.ids(row).is_empty() && self.columns.name(row).is_empty();
        self.rows.get(self.head + 1).filter(is_nobodys)
    }

    /// The place of the row that gives the columns' full marks.
    fn own_full_marks(&self) -> Option<usize> {
        let find = |end: usize, is_it: fn(&Row) -> bool| {
            self.rows.iter().take(end).position(|row| is_it(row) && !self.columns.has_id_and_name(row))
        };
        find(usize::MAX, full_marks::is_row_of).or_else(|| find(self.head + 5, full_marks::may_be_row_of))
    }

    /// The text that gives a column's full marks: in a row for them, or as `(20점)` under its heading.
    pub fn full_marks(&self, column: usize) -> Option<&str> {
        let in_row = self.full_marks.get(column).map(|cell| cell.trim());
        let below =
            self.subheadings().map(|row| row.cell(Some(column))).filter(|cell| !full_marks::is_bare(cell));
        in_row.into_iter().chain(below).find(|cell| full_marks::in_cell(cell).is_some())
    }
}
