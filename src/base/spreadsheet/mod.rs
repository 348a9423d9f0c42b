//! Tables as spreadsheets save them: CSV with any of the usual separators, or xlsx.

pub(crate) mod fill;
pub(crate) mod office;
pub(crate) mod strikes;
pub(crate) mod xlsx;

use self::office::Package;
use self::strikes::Strikes;
use super::error::Result;
use super::text;

pub(crate) struct Row {
    /// Its line in a CSV file, or its row in a sheet.
    pub line: usize,
    /// Where it begins in a CSV file's text.
    pub offset: usize,
    pub cells: Vec<String>,
}

#[derive(Default)]
pub(crate) struct Sheet {
    pub name: String,
    pub is_hidden: bool,
    pub rows: Vec<Row>,
}

impl Row {
    pub fn cell(&self, column: Option<usize>) -> &str {
        column.and_then(|column| self.cells.get(column)).map_or("", |cell| cell.trim())
    }

    /// The first cell with text, in `heading` form. A student may well have a remark such as "만점" further on.
    pub fn first_word(&self) -> String {
        self.cells.iter().find(|cell| !cell.trim().is_empty()).map(|cell| heading(cell)).unwrap_or_default()
    }

    /// The column whose heading is the earliest of `names` that any has. Names are in `heading` form.
    pub fn column(&self, names: &[&str]) -> Option<usize> {
        names.iter().find_map(|name| self.cells.iter().position(|cell| heading(cell) == *name))
    }
}

/// A heading without its case, spaces and punctuation.
pub(crate) fn heading(text: &str) -> String {
    text::fold(text).chars().filter(|&c| c.is_alphanumeric() || c == '#').collect()
}

/// A whole number, however a spreadsheet has formatted it.
pub(crate) fn whole(text: &str) -> Option<i32> {
    let number: f64 = text.replace(' ', "").parse().ok()?;
    Some(number as i32).filter(|&whole| f64::from(whole) == number)
}

pub(crate) fn is_zip(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04")
}

/// The sheets of a workbook, or a CSV file as one sheet.
pub(crate) fn sheets(bytes: &[u8]) -> Result<Vec<Sheet>> {
    if is_zip(bytes) {
        return xlsx::read(&mut xlsx::open(bytes)?, |cell| Ok(cell.formatted()));
    }
    let text = text::exact_text(bytes)?;
    Ok(vec![Sheet { rows: rows(&text, separator(&text)).collect(), ..Sheet::default() }])
}

/// The same, without the text that is struck out.
pub(crate) fn unstruck_sheets(bytes: &[u8]) -> Result<Vec<Sheet>> {
    if !is_zip(bytes) {
        return sheets(bytes);
    }
    let mut book = xlsx::open(bytes)?;
    let strikes = Strikes::read(&mut Package::open(bytes)?)?;
    xlsx::read(&mut book, |cell| Ok(strikes.left_in(cell)?.unwrap_or_else(|| cell.formatted())))
}

/// The separator that cuts the most lines into the same number of fields.
pub(crate) fn separator(text: &str) -> u8 {
    let agreement = |&separator: &u8| {
        let mut votes = std::collections::BTreeMap::new();
        for row in rows(text, separator).take(200).filter(|row| row.cells.len() > 1) {
            *votes.entry(row.cells.len()).or_insert(0) += 1;
        }
        votes.into_values().max()
    };
    // A tie goes to the later: "Doe, Jane;12" has a comma by chance, but hardly a semicolon.
    b",;\t"
        .iter()
        .copied()
        .filter(|separator| agreement(separator).is_some())
        .max_by_key(agreement)
        .unwrap_or(b',')
}

pub(crate) fn rows(text: &str, separator: u8) -> impl Iterator<Item = Row> {
    let reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .delimiter(separator)
        .from_reader(text.as_bytes());
    // The reader counts lines wrongly after CRLF, so they are counted here.
    let (mut line, mut counted) = (1, 0);
    reader.into_records().map_while(Result::ok).map(move |record| {
        let offset = record.position().map_or(0, |position| position.byte() as usize);
        let start = offset
            + text.as_bytes()[offset..].iter().take_while(|byte| matches!(byte, b'\r' | b'\n')).count();
        line += text[counted..start].replace("\r\n", "\n").matches(['\r', '\n']).count();
        counted = start;
        Row { line, offset: start, cells: record.iter().map(str::to_owned).collect() }
    })
}
