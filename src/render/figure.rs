//! A stand-alone SVG: a drawing on a white sheet, under its caption.

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::RenderOptions;
use super::diagram::drawing::{Drawing, Room};
use super::diagram::{Diagram, graph};
use super::templates::escape_xml;
use super::voice::plain;
use super::words::{Lang, say};

const FONT: usize = 12;
/// A generous width for one terminal column of text.
const CHAR: usize = 7;
const LINE: usize = 17;
pub(super) const PAD: usize = 10;
const KOREAN_FONTS: &str = "'Malgun Gothic', 'Apple SD Gothic Neo', 'Noto Sans CJK KR', NanumGothic, ";
const LEAST_WIDTH: usize = 420;
/// Kept for the caption of a step, so that the pictures of a series have one size.
const STEP_LINES: usize = 7;

pub(super) struct Sheet {
    /// The first is also its title. They may hold a user's text.
    pub caption: Vec<String>,
    pub width: usize,
    pub height: usize,
    pub drawing: String,
    /// Whether it is one of a series. Its caption then stands below, so that the drawing holds still.
    pub is_step: bool,
}

pub(super) fn text(x: usize, y: usize, colour: &str, content: &str) -> String {
    format!("<text x=\"{x}\" y=\"{y}\" fill=\"{colour}\">{}</text>\n", escape_xml(content))
}

/// Breaks paragraphs into lines of at most `columns`, at spaces where it can.
fn wrap(paragraphs: &[String], columns: usize) -> Vec<String> {
    let mut lines = Vec::new();
    for paragraph in paragraphs {
        let (mut line, mut used) = (String::new(), 0);
        for word in paragraph.split_inclusive(' ') {
            for (index, c) in word.chars().enumerate() {
                let needed = if index == 0 { word.trim_end().width() } else { usize::from(c != ' ') };
                if used > 0 && used + needed > columns {
                    lines.push(std::mem::take(&mut line));
                    used = 0;
                }
                line.push(c);
                used += c.width().unwrap_or(0);
            }
        }
        lines.push(line);
    }
    lines
}

impl Sheet {
    pub fn svg(&self, options: &RenderOptions) -> String {
        let paragraphs = if options.no_caption { &[][..] } else { &self.caption };
        let width = if options.no_caption { self.width } else { self.width.max(LEAST_WIDTH) } + 2 * PAD;
        let lines = wrap(paragraphs, (width - 2 * PAD) / CHAR);
        let room = match lines.len() {
            0 => 0,
            count if self.is_step => count.max(STEP_LINES) * LINE + PAD,
            count => count * LINE + PAD,
        };
        let (top, words_top) = if self.is_step { (PAD, self.height + 2 * PAD) } else { (room + PAD, 4) };
        let words: String = (1..)
            .zip(&lines)
            .map(|(number, line)| text(PAD, words_top + number * LINE, "#1c2330", line))
            .collect();
        let fonts = if options.lang == Lang::Ko { KOREAN_FONTS } else { "" };
        let (height, drawing) = (room + self.height + 2 * PAD, &self.drawing);
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\" \
             font-family=\"{fonts}Arial, Helvetica, 'Liberation Sans', 'DejaVu Sans', sans-serif\" font-size=\"{FONT}\" role=\"img\">\n<title>{}</title>\n\
             <rect width=\"{width}\" height=\"{height}\" fill=\"#fff\"/>\n{words}<g transform=\"translate({PAD} {top})\">\n{drawing}</g>\n</svg>\n",
            escape_xml(&self.caption[0])
        )
    }
}

/// A step, and the sentence about it.
pub(super) struct Told {
    pub step: u32,
    pub sentence: String,
}

/// The tree from the top down: all of it, or as far as a step.
pub(super) fn top_down(diagram: &dyn Diagram, options: &RenderOptions, told: Option<Told>) -> Sheet {
    let is_chosen = options.view.depth.is_some() || options.view.fold;
    let drawing = Drawing::within(diagram, options.view, if is_chosen { Room::ANY } else { Room::SLIDE });
    let mut caption = graph::heading(diagram, options, drawing.boxes(), drawing.is_cut);
    let shapes = drawing.shapes(diagram, told.as_ref().map(|told| told.step));
    let is_step = told.is_some();
    match told {
        Some(told) => caption.push(told.sentence),
        None if drawing.boxes() > 1 => caption.push(diagram.key()),
        None => {}
    }
    caption.extend((drawing.is_folded && !is_step).then(|| plain(&say!(options.lang, "drawing-folded"))));
    Sheet {
        caption,
        width: drawing.width as usize,
        height: drawing.height as usize,
        drawing: shapes,
        is_step,
    }
}
