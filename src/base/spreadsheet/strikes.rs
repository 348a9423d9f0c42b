//! Text that is struck out in a workbook: a whole cell's, or a part of it.

use std::collections::HashMap;

use super::office::{self, Package, Step};
use super::xlsx::{Cell, cell_name};
use crate::base::error::{Result, error};

/// The strings of a workbook that are struck out in part, by their whole text.
pub(crate) struct Strikes(HashMap<String, Unstruck>);

impl Strikes {
    pub fn read(package: &mut Package) -> Result<Self> {
        rich_texts(package).map(Self)
    }

    /// The text that is left in a cell. `None` if nothing in it is struck out.
    pub fn left_in(&self, cell: &Cell) -> Result<Option<String>> {
        let is_struck =
            cell.style.and_then(|style| style.font.as_ref()).is_some_and(|font| font.strikethrough);
        let Some(unstruck) = self.0.get(&cell.text()) else { return Ok(is_struck.then(String::new)) };
        let left = if is_struck { &unstruck.in_struck_cell } else { &unstruck.in_plain_cell };
        let is_unclear = || error!("workbook-struck-cell", cell = cell_name(cell.line, cell.column));
        left.clone().ok_or_else(is_unclear).map(Some)
    }
}

/// What is left of a string that is formatted in runs. A run with no font of its own has the cell's.
///
/// calamine gives a cell's string but not its place in the list, so it is looked up by its text. `None`
/// stands for strings that have the same text and are struck differently.
struct Unstruck {
    in_plain_cell: Option<String>,
    in_struck_cell: Option<String>,
}

#[derive(Default)]
struct CellString {
    whole: String,
    in_plain_cell: String,
    in_struck_cell: String,
}

fn rich_texts(package: &mut Package) -> Result<HashMap<String, Unstruck>> {
    // Some programs keep strings in the sheets, and not in the shared list.
    let has_strings = |name: &str| {
        name == "xl/sharedstrings.xml" || name.starts_with("xl/worksheets/") && name.ends_with(".xml")
    };
    let mut parts = Vec::new();
    for name in package.names(has_strings) {
        let xml = package.part(&name)?;
        if xml.contains("rPr") {
            parts.push(xml);
        }
    }
    let mut texts = HashMap::new();
    each_string(&parts, |string| {
        if string.in_plain_cell != string.whole || !string.in_struck_cell.is_empty() {
            let (in_plain_cell, in_struck_cell) = (Some(string.in_plain_cell), Some(string.in_struck_cell));
            texts.insert(string.whole, Unstruck { in_plain_cell, in_struck_cell });
        }
    })?;
    each_string(&parts, |string| {
        if let Some(known) = texts.get_mut(&string.whole) {
            known.in_plain_cell.take_if(|left| *left != string.in_plain_cell);
            known.in_struck_cell.take_if(|left| *left != string.in_struck_cell);
        }
    })?;
    Ok(texts)
}

fn each_string(parts: &[String], mut visit: impl FnMut(CellString)) -> Result<()> {
    let (mut string, mut run) = (CellString::default(), String::new());
    // `None` while the run has no font of its own.
    let mut is_struck = None;
    let mut take_step = |path: &[&str], step: Step| match (path, step) {
        ([.., "r", "rPr"], Step::Open(_)) => is_struck = Some(false),
        ([.., "r", "rPr", "strike"], Step::Open(tag)) => is_struck = Some(tag.is_on()),
        ([.., "si" | "is" | "r", "t"], Step::Text(text)) => run += text,
        ([.., "si" | "is" | "r", "t"], Step::Close) => {
            string.whole += &run;
            if is_struck != Some(true) {
                string.in_plain_cell += &run;
            }
            if is_struck == Some(false) {
                string.in_struck_cell += &run;
            }
            run.clear();
        }
        ([.., "r"], Step::Close) => is_struck = None,
        ([.., "si" | "is"], Step::Close) => visit(std::mem::take(&mut string)),
        _ => {}
    };
    parts.iter().try_for_each(|xml| office::walk(xml, &mut take_step))
}
