//! The text of a written answer, from a text file, an online text box, a Word file or a workbook.
//!
//! It is the text that a person would read there: nothing hidden, deleted or struck out, and with the
//! numbers that an editor puts before a list's items.

mod html;
mod page;
mod purpose;
mod sheet;
mod word;
mod word_styles;

pub(crate) use purpose::Purpose;
pub(super) use sheet::check_csv;

use crate::base::error::{Result, error};
use crate::base::spreadsheet::office::Package;
use crate::base::{spreadsheet, text};
use crate::course::file::File;

pub(crate) fn text(file: &File, purpose: Purpose) -> Result<String> {
    let bytes = file.bytes.as_ref().map_err(Clone::clone)?;
    if spreadsheet::is_zip(bytes) {
        return office_text(bytes, purpose);
    }
    let text = text::decode(bytes);
    if text.contains('\0') || text.starts_with("%PDF") || text.starts_with("{\\rtf") {
        return Err(error!("answer-unsupported"));
    }
    if matches!(file.extension().as_str(), "html" | "htm") {
        return Ok(html::text(&text, purpose));
    }
    Ok(text.into_owned())
}

/// Whether it is a Word file or a workbook with a picture in it.
pub(crate) fn has_picture(file: &File) -> bool {
    let bytes = file.bytes.as_ref().ok().filter(|bytes| spreadsheet::is_zip(bytes));
    let package = bytes.and_then(|bytes| Package::open(bytes).ok());
    package.is_some_and(|package| !package.names(|name| name.contains("/media/")).is_empty())
}

fn office_text(bytes: &[u8], purpose: Purpose) -> Result<String> {
    let mut package = Package::open(bytes)?;
    if package.has("xl/workbook.xml") {
        return sheet::text(bytes, &mut package);
    }
    // Word Online may call the body document2.xml.
    let body = package.related("", "officeDocument")?.unwrap_or_else(|| "word/document.xml".to_owned());
    if !body.starts_with("word/") || !package.has(&body) {
        return Err(error!("answer-unsupported"));
    }
    word::text(&mut package, &body, purpose)
}
