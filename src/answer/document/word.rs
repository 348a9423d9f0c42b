//! The text of a Word file, with its tracked changes accepted.
//!
//! The XML is walked here because the docx crates read a part whatever its size, and lose either
//! non-breaking hyphens or text boxes.

use super::page::Page;
use super::purpose::Purpose;
use super::word_styles::{Format, Numbering, Styles};
use crate::base::error::Result;
use crate::base::spreadsheet::office::{self, Package, Step, Tag};

/// The indent button gives 720 twips, which is to be four spaces.
const TWIPS_PER_SPACE: u32 = 180;

#[derive(Default)]
struct Paragraph {
    format: Format,
    style: Format,
    /// The paragraph's end is deleted, so that it runs on into the next.
    is_joined: bool,
    has_erased_text: bool,
    /// Of the run that is being read.
    run_format: Format,
    run_style: Format,
}

struct Reader {
    page: Page,
    styles: Styles,
    numbering: Numbering,
    /// A text box puts paragraphs inside a paragraph.
    paragraphs: Vec<Paragraph>,
    /// How many columns each open cell spans.
    cells: Vec<usize>,
    /// The depth of the element that is being passed over.
    skipped: Option<usize>,
    /// The depth of the `AlternateContent` of which one form has been read.
    chosen: Option<usize>,
}

pub(super) fn text(package: &mut Package, body: &str, purpose: Purpose) -> Result<String> {
    let mut related = |kind: &str| match package.related(body, kind)? {
        Some(name) => package.part(&name),
        None => Ok(String::new()),
    };
    let mut reader = Reader {
        page: Page::new(purpose),
        styles: Styles::read(&related("styles")?)?,
        numbering: Numbering::read(&related("numbering")?)?,
        paragraphs: Vec::new(),
        cells: Vec::new(),
        skipped: None,
        chosen: None,
    };
    office::walk(&package.part(body)?, |path, step| reader.step(path, step))?;
    Ok(reader.page.finish())
}

impl Reader {
    fn step(&mut self, path: &[&str], step: Step) {
        if let Some(depth) = self.skipped {
            if matches!(step, Step::Close) && path.len() == depth {
                self.skipped = None;
            }
            return;
        }
        match (path, step) {
            (_, Step::Open(tag)) => self.open(path, tag),
            (_, Step::Close) => self.close(path),
            // Field codes and the positions of drawings are text too, but of other elements.
            ([.., "t"], Step::Text(text)) => self.write(&text.replace('\n', " ")),
            _ => {}
        }
    }

    fn open(&mut self, path: &[&str], tag: Tag) {
        match path {
            [.., "pPr", "rPr", "del" | "moveFrom"] => self.set_property(path, tag),
            [.., "del" | "moveFrom" | "rt"] => self.skipped = Some(path.len()),
            // A text box is stored twice, for new readers and for old.
            [.., "Choice" | "Fallback"] if self.chosen == Some(path.len() - 1) => {
                self.skipped = Some(path.len())
            }
            [.., "p"] => self.paragraphs.push(Paragraph::default()),
            [.., "txbxContent"] => self.page.end_block(),
            [.., "tr"] => self.page.start_row(),
            [.., "tc"] => self.cells.push(1),
            [.., "tc", "tcPr", "gridSpan"] => {
                self.cells.pop();
                self.cells.push(tag.number("val").unwrap_or(1) as usize);
            }
            [.., "tc", "tcPr", "vMerge"] if tag.get("val").as_deref() != Some("restart") => {
                self.page.continue_cell()
            }
            [.., "r", "br" | "cr"] => self.page.end_line(),
            [.., "r", "tab" | "ptab"] => self.page.tab(),
            [.., "r", "noBreakHyphen"] => self.write("-"),
            [.., "r", "sym"] => self.write(symbol(tag)),
            // An equation's brackets are an element round their content.
            [.., "d"] => self.write("("),
            _ => self.set_property(path, tag),
        }
    }

    fn set_property(&mut self, path: &[&str], tag: Tag) {
        let Some(paragraph) = self.paragraphs.last_mut() else { return };
        match path {
            [.., "r"] => (paragraph.run_format, paragraph.run_style) = Default::default(),
            [.., "r", "rPr", "rStyle"] => paragraph.run_style = self.styles.named_by(tag),
            [.., "r", "rPr", property] => paragraph.run_format.set(&["rPr", property], tag),
            [.., "p", "pPr", "pStyle"] => paragraph.style = self.styles.named_by(tag),
            [.., "p", "pPr", "numPr", property] => paragraph.format.set(&["pPr", "numPr", property], tag),
            [.., "p", "pPr", "rPr", "del" | "moveFrom"] => paragraph.is_joined = true,
            [.., "p", "pPr", "ind"] => {
                let spaces = |name: &str| (tag.number(name).unwrap_or(0) / TWIPS_PER_SPACE) as usize;
                let indent = spaces("left") + spaces("start") + spaces("firstLine");
                self.page.set_indent(indent.saturating_sub(spaces("hanging")));
            }
            _ => {}
        }
    }

    fn close(&mut self, path: &[&str]) {
        match path {
            [.., "Choice"] => self.chosen = Some(path.len() - 1),
            [.., "AlternateContent"] => self.chosen = None,
            [.., "p", "pPr"] => self.mark_paragraph(),
            [.., "p"] => self.end_paragraph(),
            [.., "tc"] => self.page.end_cell(self.cells.pop().unwrap_or(1)),
            [.., "tr"] => self.page.end_row(),
            [.., "d"] => self.write(")"),
            [.., "d" | "mr", "e"] => self.write(" "),
            [.., "mr"] => self.page.end_line(),
            _ => {}
        }
    }

    fn mark_paragraph(&mut self) {
        if let Some(paragraph) = self.paragraphs.last().filter(|paragraph| !paragraph.is_joined) {
            let marker = self.numbering.next(paragraph.format.or(paragraph.style));
            self.page.set_marker(marker.filter(|_| !self.page.has_line()));
        }
    }

    fn end_paragraph(&mut self) {
        let Some(paragraph) = self.paragraphs.pop() else { return };
        if paragraph.has_erased_text {
            self.page.set_marker(None);
        }
        if !paragraph.is_joined {
            self.page.end_line();
        }
        self.page.set_indent(0);
    }

    fn write(&mut self, text: &str) {
        let Some(paragraph) = self.paragraphs.last_mut() else { return };
        if paragraph.run_format.or(paragraph.run_style).or(paragraph.style).is_erased() {
            paragraph.has_erased_text = true;
        } else {
            self.page.write(text);
        }
    }
}

/// A character of a symbol font. AutoCorrect turns `-->` into one.
fn symbol(tag: Tag) -> &'static str {
    let code = tag.get("char").and_then(|hex| u16::from_str_radix(&hex, 16).ok()).unwrap_or(0) & 0xff;
    match (tag.get("font").unwrap_or_default().as_str(), code) {
        ("Wingdings", 0xe0 | 0xe8) | ("Symbol", 0xae | 0xde) => "→",
        ("Wingdings", 0xdf | 0xe7) | ("Symbol", 0xac | 0xdc) => "←",
        ("Wingdings", 0xe1 | 0xe9) | ("Symbol", 0xad | 0xdd) => "↑",
        ("Wingdings", 0xe2 | 0xea) | ("Symbol", 0xaf | 0xdf) => "↓",
        ("Symbol", 0x2d) => "-",
        _ => " ",
    }
}
