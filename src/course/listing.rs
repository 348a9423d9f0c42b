//! The lists of students in a spreadsheet: where their headings are, and which sheet they are on.

use super::columns::{self, Columns};
use crate::base::spreadsheet::{Row, Sheet, heading};

/// Titles and remarks may stand above the headings, on so many rows.
const MAX_ROWS_ABOVE: usize = 20;
const MAX_SIDE_BY_SIDE: usize = 4;

/// One list with headings.
pub(crate) struct Listing {
    /// Its sheet's place among all those of the workbook.
    pub sheet: usize,
    /// All of its sheet's rows. The cells of a list beside it are empty.
    pub rows: Vec<Row>,
    /// The row of the headings.
    pub head: usize,
    pub columns: Columns,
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

fn only_columns(row: &Row, columns: std::ops::Range<usize>) -> Row {
    let kept = |(column, cell): (usize, &String)| {
        if columns.contains(&column) { cell.clone() } else { String::new() }
    };
    Row { cells: row.cells.iter().enumerate().map(kept).collect(), ..*row }
}

impl Listing {
    /// Those on the sheets that are not hidden, in reading order.
    pub fn all(sheets: &[Sheet]) -> Vec<Self> {
        let shown = sheets.iter().enumerate().filter(|(_, sheet)| !sheet.is_hidden);
        shown.flat_map(|(index, sheet)| Self::on_sheet(index, &sheet.rows)).collect()
    }

    fn on_sheet(sheet: usize, rows: &[Row]) -> Vec<Self> {
        let Some(head) = head_of(rows) else { return Vec::new() };
        let starts = starts(&rows[head]);
        let list = |nth: usize| {
            let start = if nth == 0 { 0 } else { starts[nth] };
            let end = starts.get(nth + 1).copied().unwrap_or(usize::MAX);
            let rows: Vec<Row> = rows.iter().map(|row| only_columns(row, start..end)).collect();
            Some(Self { sheet, columns: Columns::from_headings(&rows[head])?, rows, head })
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

    /// The places of the rows under the headings, but for empty ones, and headings that recur with their captions.
    pub fn entries(&self) -> impl Iterator<Item = usize> {
        let filled = |at: usize| self.rows[at].cells.iter().filter(|cell| !cell.trim().is_empty()).count();
        let is_head = |at: usize| self.rows.get(at).is_some_and(|row| row.cells == self.headings().cells);
        let is_caption = move |at: usize| filled(at) == 1 && filled(self.head) > 1 && is_head(at + 1);
        (self.head + 1..self.rows.len()).filter(move |&at| filled(at) > 0 && !is_head(at) && !is_caption(at))
    }
}
