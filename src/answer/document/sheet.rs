//! An answer in a spreadsheet, which may have made dates and numbers of the positions that were typed.

use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

use calamine::{DataRef, ExcelDateTime};
use regex::Regex;

use super::page::DITTO;
use crate::base::error::{Result, error};
use crate::base::spreadsheet::office::Package;
use crate::base::spreadsheet::strikes::Strikes;
use crate::base::spreadsheet::xlsx::{self, Cell, Merge, cell_name};
use crate::base::spreadsheet::{self, Row, Sheet};
use crate::base::text::excerpt;

/// Empty rows are kept so that a line's number is its row's, up to this many: each sheet may have a million.
const MAX_EMPTY_LINES: usize = 100_000;

/// Wider than two tracing tables side by side. It keeps a short tag from making much text.
const MAX_TABLE_WIDTH: usize = 20;

/// The sheets one below another, with tabs between cells.
pub(super) fn text(bytes: &[u8], package: &mut Package) -> Result<String> {
    let mut book = xlsx::open(bytes)?;
    let strikes = Strikes::read(package)?;
    let mut text = String::new();
    let mut empty_lines = 0;
    let sheets = xlsx::read(&mut book, |cell| shown(cell, &strikes))?;
    for (index, Sheet { name, mut rows, .. }) in
        sheets.into_iter().enumerate().filter(|(_, sheet)| !sheet.is_hidden)
    {
        drop_replaced(&mut rows, &xlsx::hidden_lines(package, index)?);
        add_dittos(&mut rows, book.merges(&name)?);
        let (mut previous_line, mut above) = (0, Vec::new());
        for row in rows {
            if row.line == previous_line + 1 {
                check_row(&row, &above)?;
            }
            let gap = (row.line - previous_line - 1).min(MAX_EMPTY_LINES.saturating_sub(empty_lines).max(1));
            empty_lines += gap;
            text.extend(std::iter::repeat_n('\n', gap));
            let cells: Vec<String> =
                row.cells.iter().map(|cell| cell.replace(['\t', '\n', '\r'], " ")).collect();
            text += &cells.join("\t");
            text.push('\n');
            (previous_line, above) = (row.line, row.cells);
        }
    }
    Ok(text)
}

/// A filter hides rows that are part of the answer. So a hidden row is dropped only if one that is shown has its number.
fn drop_replaced(rows: &mut Vec<Row>, hidden: &HashSet<usize>) {
    let number = |row: &Row| spreadsheet::whole(row.cells.iter().find(|cell| !cell.is_empty())?);
    let mut shown: HashMap<i32, usize> = HashMap::new();
    for number in rows.iter().filter(|row| !hidden.contains(&row.line)).filter_map(number) {
        *shown.entry(number).or_default() += 1;
    }
    // A first column of coordinates repeats itself, and numbers no row.
    if shown.len() * 2 > shown.values().sum() {
        rows.retain(|row| {
            !hidden.contains(&row.line) || number(row).is_none_or(|own| !shown.contains_key(&own))
        });
    }
}

/// What a merged cell holds counts for each of its rows.
fn add_dittos(rows: &mut [Row], merges: Vec<Merge>) {
    let mut merges = merges.into_iter().filter(|merge| merge.column < MAX_TABLE_WIDTH).peekable();
    let mut last_lines: HashMap<usize, usize> = HashMap::new();
    for row in rows {
        while let Some(merge) = merges.next_if(|merge| *merge.lines.start() < row.line) {
            last_lines.insert(merge.column, *merge.lines.end());
        }
        last_lines.retain(|_, last| row.line <= *last);
        for &column in last_lines.keys() {
            row.cells.resize(row.cells.len().max(column + 1), String::new());
            row.cells[column] = DITTO.to_owned();
        }
    }
}

/// A CSV file keeps such a date as it was shown: `2-Jan`, or `01월 02일`.
pub(crate) fn check_csv(text: &str) -> Result<()> {
    let mut above = Vec::new();
    for row in spreadsheet::rows(text, spreadsheet::separator(text)) {
        check_row(&row, &above)?;
        above = row.cells;
    }
    Ok(())
}

/// Refuses a date, or a number that no grid or count has, in a column of positions.
fn check_row(row: &Row, above: &[String]) -> Result<()> {
    static POSITION: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"^\(? *-?[0-9]{1,3} *[-/,;:] *-?[0-9]{1,3} *\)?$").expect("a valid pattern")
    });
    static CHANGED: LazyLock<Regex> = LazyLock::new(|| {
        let date = r"[0-9]{1,4}[-/.][0-9]{1,2}[-/.][0-9]{1,4}|[0-9]{1,2}(?:-|\. ?)\pL{3}|\pL{3}-[0-9]{1,2}|[0-9]+월 ?[0-9]+일";
        let number = r"-[0-9]+|-?[0-9]+\.[0-9]+|[0-9]{4,6}";
        Regex::new(&format!("^(?:{date}|{number})$")).expect("valid patterns")
    });
    let is_changed = |(cell, above): (&String, &String)| {
        POSITION.is_match(above.trim()) && CHANGED.is_match(cell.trim()) && !is_grid_row(cell)
    };
    let Some(column) = row.cells.iter().zip(above).position(is_changed) else { return Ok(()) };
    let text = excerpt(&row.cells[column], 30);
    Err(error!("workbook-changed-cell", cell = cell_name(row.line, column), text = text))
}

/// A grid may begin just below the last position, with a packed row such as `3201` or with `3.0`.
fn is_grid_row(cell: &str) -> bool {
    cell.trim().trim_end_matches(".0").chars().all(|c| c.is_digit(4))
}

/// What a person reads in a cell.
fn shown(cell: &Cell, strikes: &Strikes) -> Result<String> {
    if cell.is_on_hidden_sheet {
        return Ok(String::new());
    }
    Ok(strikes.left_in(cell)?.unwrap_or_else(|| match cell.value {
        DataRef::DateTime(date) => date_text(date, cell),
        _ => cell.text(),
    }))
}

/// Whether `1-2` became January 2 or February 1 depends on the student's computer. Only `2-2` is certain.
fn date_text(date: &ExcelDateTime, cell: &Cell) -> String {
    let (_, month, day, ..) = date.to_ymd_hms_milli();
    let format = cell.style.and_then(|style| style.number_format.as_ref());
    let is_day_and_month = format.is_some_and(|format| {
        let code = format.format_code.to_lowercase();
        code.contains('d') && !code.contains(['y', 'h'])
    });
    if is_day_and_month && month == day { format!("{month}-{day}") } else { xlsx::whole_date(date) }
}
