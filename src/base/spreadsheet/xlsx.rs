//! The cells of a workbook, within limits on what they take in memory as well as on the file's size.

use std::collections::BTreeMap;
use std::io::Cursor;

use calamine::{Data, DataRef, Reader, SheetVisible, Style, Xlsx};

use super::Row;
use super::office::{self, Package, Step};
use crate::base::error::{Error, Result, error};
use crate::base::files::MIB;

/// More than any class list or tracing table has.
const MAX_ROWS: usize = 1_000_000;
const MAX_COLUMNS: usize = 256;
const MAX_SHEETS: usize = 100;
const MAX_UNPACKED: u64 = 256 * MIB;
/// A string or a format is stored once and copied to each use, so a small file can hold a great deal.
const MAX_HELD: usize = 128 * MIB as usize;

pub(crate) struct Cell<'a> {
    pub value: &'a DataRef<'a>,
    pub style: Option<&'a Style>,
    pub is_on_hidden_sheet: bool,
    pub line: usize,
    pub column: usize,
}

impl Cell<'_> {
    pub fn text(&self) -> String {
        Data::from(self.value.clone()).to_string()
    }
}

/// A cell's name, such as B7. Lines count from 1, and columns from 0.
pub(crate) fn cell_name(line: usize, column: usize) -> String {
    let places = std::iter::successors(Some(column), |rest| (rest / 26).checked_sub(1));
    let letters: Vec<char> = places.map(|place| char::from(b'A' + (place % 26) as u8)).collect();
    format!("{}{line}", letters.iter().rev().collect::<String>())
}

fn too_full() -> Error {
    error!("workbook-too-full", sheets = MAX_SHEETS, limit = MAX_HELD as u64 / MIB)
}

/// The rows of each sheet of a workbook.
pub(crate) fn workbook(bytes: &[u8]) -> Result<Vec<Vec<Row>>> {
    read(open(bytes)?, |cell| Ok(cell.text()))
}

fn damaged(cause: calamine::XlsxError) -> Error {
    error!("workbook-damaged", cause = cause)
}

/// A workbook whose size is within the limits.
pub(crate) struct Book<'a>(Xlsx<Cursor<&'a [u8]>>);

pub(crate) fn open(bytes: &[u8]) -> Result<Book<'_>> {
    if let Ok(mut package) = Package::open(bytes) {
        package.check_size(MAX_UNPACKED)?;
        check_shared_parts(&mut package)?;
    }
    let book = Xlsx::new(Cursor::new(bytes)).map_err(damaged)?;
    if book.sheets_metadata().len() > MAX_SHEETS {
        return Err(too_full());
    }
    Ok(Book(book))
}

/// The rows of each sheet, with each cell's text as `text_of` gives it.
pub(crate) fn read(Book(mut book): Book, text_of: impl Fn(&Cell) -> Result<String>) -> Result<Vec<Vec<Row>>> {
    let (mut sheets, mut held) = (Vec::new(), 0);
    for sheet in book.sheets_metadata().to_vec() {
        // Cell by cell, because one stray cell far away would make a whole range enormous.
        let Ok(mut reader) = book.worksheet_cells_reader(&sheet.name) else { continue };
        let mut rows: BTreeMap<usize, Vec<String>> = BTreeMap::new();
        while let Some((cell, style)) = reader.next_cell_with_style_id().map_err(damaged)? {
            let (row, column) = cell.get_position();
            let (line, column) = ((row as usize).saturating_add(1), column as usize);
            let text = text_of(&Cell {
                value: cell.get_value(),
                style: reader.styles().get(style),
                is_on_hidden_sheet: sheet.visible != SheetVisible::Visible,
                line,
                column,
            })?;
            if text.is_empty() {
                continue;
            }
            if line > MAX_ROWS || column >= MAX_COLUMNS {
                return Err(error!("workbook-too-large", rows = MAX_ROWS, columns = MAX_COLUMNS));
            }
            let cells = rows.entry(line).or_default();
            let width = cells.len().max(column + 1);
            held += text.len() + (width - cells.len()) * size_of::<String>();
            if held > MAX_HELD {
                return Err(too_full());
            }
            cells.resize(width, String::new());
            cells[column] = text;
        }
        sheets.push(rows.into_iter().map(|(line, cells)| Row { line, offset: 0, cells }).collect());
    }
    Ok(sheets)
}

/// calamine loads all strings and formats on opening, and gives each format its own copy of a font's name.
fn check_shared_parts(package: &mut Package) -> Result<()> {
    for name in package.names(|name| name.ends_with("sharedstrings.xml")) {
        let xml = package.part(&name)?;
        // Each string has a tag of its own.
        if memchr::memchr_iter(b'<', xml.as_bytes()).count() * size_of::<String>() > MAX_HELD {
            return Err(too_full());
        }
    }
    for name in package.names(|name| name.ends_with("styles.xml")) {
        let (mut formats, mut longest_copied) = (0_usize, 0);
        office::walk(&package.part(&name)?, |path, step| match (path, step) {
            ([.., "xf" | "font" | "fill" | "border"], Step::Open(_)) => formats += 1,
            ([.., "numFmt"] | [.., "font", _], Step::Open(tag)) => {
                longest_copied = tag.size().max(longest_copied)
            }
            _ => {}
        })?;
        if formats.saturating_mul(size_of::<Style>() + longest_copied) > MAX_HELD {
            return Err(too_full());
        }
    }
    Ok(())
}
