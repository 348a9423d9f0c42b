//! Writes numbers into columns of a workbook. Every other part, and every other cell, stays byte for byte.

use std::collections::BTreeMap;
use std::io::{Cursor, Write};
use std::ops::Range;

use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};

use super::office::{Package, Tag, damaged};
use super::xlsx::{WORKBOOK, cell_name, sheet_part};
use crate::base::error::{Result, error};

/// Columns count from 0.
fn column_of(name: &str) -> usize {
    let letters = name.bytes().take_while(u8::is_ascii_uppercase).take(3);
    letters.fold(0, |number: usize, letter| number * 26 + usize::from(letter - b'A' + 1)).saturating_sub(1)
}

/// A number's cell, with the prefix of the tag beside it and the style of the cell that it replaces.
fn cell(beside: &str, name: &str, style: Option<String>, number: f64) -> String {
    let prefix = beside.rfind(':').map_or("", |colon| &beside[..=colon]);
    let style = style.map(|style| format!(" s=\"{style}\"")).unwrap_or_default();
    format!("<{prefix}c r=\"{name}\"{style}><{prefix}v>{number}</{prefix}v></{prefix}c>")
}

/// Finds where each number goes in a sheet's XML.
struct Filler<'a> {
    xml: &'a str,
    reader: Reader<&'a [u8]>,
    column: usize,
    edits: Vec<(Range<usize>, String)>,
}

impl Filler<'_> {
    fn offset(&self) -> usize {
        self.reader.buffer_position() as usize
    }

    /// Reads a row to its end, or to the place of the number. A cell without a name follows the one before it.
    fn fill_row(&mut self, row: &BytesStart, line: usize, number: f64) -> Result<()> {
        let (name, mut next_column) = (cell_name(line, self.column), 0);
        let new = |style| cell(row.name().as_ref(), &name, style, number);
        loop {
            let start = self.offset();
            let tag = match self.reader.read_event().map_err(damaged)? {
                Event::Start(tag) => self.reader.read_to_end(tag.name()).map(|_| tag).map_err(damaged)?,
                Event::Empty(tag) => tag,
                Event::End(_) | Event::Eof => break self.edits.push((start..start, new(None))),
                _ => continue,
            };
            let column = Tag(&tag).get("r").map_or(next_column, |name| column_of(&name));
            next_column = column + 1;
            if column > self.column {
                break self.edits.push((start..start, new(None)));
            } else if column == self.column {
                let has_formula = ["<f>", "<f ", ":f>", ":f "]
                    .iter()
                    .any(|sign| self.xml[start..self.offset()].contains(sign));
                self.edits.push((start..self.offset(), new(Tag(&tag).get("s"))));
                return if has_formula { Err(error!("gradebook-formula", cell = name)) } else { Ok(()) };
            }
        }
        Ok(())
    }
}

fn with_numbers(xml: &str, column: usize, numbers: &BTreeMap<usize, f64>) -> Result<String> {
    let (mut filler, mut line) =
        (Filler { xml, reader: Reader::from_str(xml), column, edits: Vec::new() }, 0);
    loop {
        match filler.reader.read_event().map_err(damaged)? {
            Event::Eof => break,
            Event::Start(row) if row.local_name().as_ref() == "row" => {
                line = Tag(&row).number("r").map_or(line + 1, |number| number as usize);
                numbers.get(&line).map(|&number| filler.fill_row(&row, line, number)).transpose()?;
            }
            Event::Empty(row) if row.local_name().as_ref() == "row" => line += 1,
            _ => {}
        }
    }
    let (mut text, mut done) = (String::new(), 0);
    for (range, cell) in filler.edits {
        text.extend([&xml[done..range.start], &cell]);
        done = range.end;
    }
    Ok(text + &xml[done..])
}

/// Totals that other cells hold are out of date, so the spreadsheet is to work them out when it opens the file.
fn with_recalculation(workbook: &str) -> String {
    match workbook.contains("fullCalcOnLoad") {
        true => workbook
            .replace("fullCalcOnLoad=\"0\"", "fullCalcOnLoad=\"1\"")
            .replace("fullCalcOnLoad=\"false\"", "fullCalcOnLoad=\"1\""),
        false => workbook.replacen("calcPr ", "calcPr fullCalcOnLoad=\"1\" ", 1),
    }
}

/// Numbers for one column of one sheet.
pub(crate) struct Column {
    pub sheet: usize,
    pub column: usize,
    /// By line, counted from 1. Each of those lines must have some cell already.
    pub numbers: BTreeMap<usize, f64>,
}

pub(crate) fn filled(bytes: &[u8], columns: &[Column]) -> Result<Vec<u8>> {
    let mut package = Package::open(bytes)?;
    let mut changed = BTreeMap::from([(WORKBOOK.to_owned(), with_recalculation(&package.part(WORKBOOK)?))]);
    for Column { sheet, column, numbers } in columns {
        let part = sheet_part(&mut package, *sheet)?;
        let xml = changed.remove(&part).map_or_else(|| package.part(&part), Ok)?;
        changed.insert(part, with_numbers(&xml, *column, numbers)?);
    }
    let mut old = zip::ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    let mut new = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for index in 0..old.len() {
        let entry = old.by_index_raw(index).map_err(damaged)?;
        let name = entry.name().map_err(damaged)?.to_string();
        match changed.get(&name) {
            Some(text) => {
                new.start_file(name, zip::write::SimpleFileOptions::default()).map_err(damaged)?;
                new.write_all(text.as_bytes())?;
            }
            None => new.raw_copy_file(entry).map_err(damaged)?,
        }
    }
    Ok(new.finish().map_err(damaged)?.into_inner())
}
