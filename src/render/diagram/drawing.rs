//! The call tree drawn from the top down, as SVG. A tree that is too large for its room is folded.

use std::fmt::Write;

use unicode_width::UnicodeWidthStr;

use super::layout;
use super::vertex::{Diagram, Look, Parents, Steps, Vertex};
use crate::explain::View;
use crate::render::templates::escape_xml;

pub(crate) const MONOSPACE: &str = "Menlo, Consolas, 'DejaVu Sans Mono', monospace";
const FONT: i32 = 16;
const SMALL_FONT: i32 = 12;
const LINE: i32 = 19;
/// Between a box and those below it.
const DROP: i32 = 30;
/// Around it all. A call's number stands above its box, and what is folded into it below.
const MARGIN: i32 = 18;
/// The depths that are tried, until the tree is too large.
const DEPTHS: [u32; 20] = [2, 3, 4, 5, 6, 7, 8, 9, 10, 12, 14, 16, 20, 24, 32, 48, 64, 96, 128, 256];

/// How large a drawing may be.
#[derive(Clone, Copy)]
pub(crate) struct Room {
    boxes: usize,
    width: i32,
    height: i32,
}

impl Room {
    /// On a 16:9 slide its text is then 10 pt or more.
    pub const SLIDE: Self = Self { boxes: 120, width: 1500, height: 860 };
    /// The player scrolls.
    pub const PLAYER: Self = Self { boxes: 600, width: 30_000, height: 15_000 };
    /// For a view that the user has chosen.
    pub const ANY: Self = Self { boxes: 2000, width: i32::MAX, height: i32::MAX };
}

pub(crate) struct Drawing {
    view: View,
    vertices: Vec<Vertex>,
    parents: Vec<Option<usize>>,
    widths: Vec<i32>,
    middles: Vec<i32>,
    box_height: i32,
    pub width: i32,
    pub height: i32,
    /// Whether the last calls in view had no room.
    pub is_cut: bool,
    /// Whether it shows less than the view that was asked for.
    pub is_folded: bool,
}

/// A monospaced letter is 0.6 of the font's size wide, and a Korean one counts as two.
fn text_width(text: &str, font: i32) -> i32 {
    text.width() as i32 * font * 61 / 100
}

impl Drawing {
    fn new(diagram: &dyn Diagram, view: View, room: Room) -> Self {
        let mut all = diagram.vertices(view);
        let vertices: Vec<Vertex> = all.by_ref().take(room.boxes).collect();
        let mut above = Parents::default();
        let parents: Vec<Option<usize>> = vertices.iter().map(|vertex| above.next(vertex.level)).collect();
        let width = |vertex: &Vertex| {
            let below = vertex.folded.as_deref().map_or(0, |text| text_width(text, SMALL_FONT));
            vertex.brief.iter().map(|text| text_width(text, FONT) + 14).fold(below.max(30), i32::max)
        };
        let widths: Vec<i32> = vertices.iter().map(width).collect();
        let (middles, width) = layout::place(&parents, &widths);
        let has_results = vertices.iter().any(|vertex| !vertex.brief[1].is_empty());
        let box_height = if has_results { 2 * LINE + 6 } else { LINE + 8 };
        let levels = vertices.iter().map(|vertex| vertex.level as i32).max().unwrap_or(0);
        let (width, height) = (width + 2 * MARGIN, levels * (box_height + DROP) + box_height + 2 * MARGIN);
        let is_cut = all.next().is_some();
        Self { view, vertices, parents, widths, middles, box_height, width, height, is_cut, is_folded: false }
    }

    fn fits(&self, room: Room) -> bool {
        !self.is_cut && self.width <= room.width && self.height <= room.height
    }

    /// The whole view if it fits. Otherwise it is folded, and then cut to the greatest depth that fits.
    pub fn within(diagram: &dyn Diagram, view: View, room: Room) -> Self {
        let whole = Self::new(diagram, view, room);
        if whole.fits(room) || view.depth.is_some() {
            return whole;
        }
        let folded =
            |depth| Self { is_folded: true, ..Self::new(diagram, View { fold: true, depth, ..view }, room) };
        Some(folded(None))
            .filter(|drawing| drawing.fits(room))
            .or_else(|| {
                DEPTHS
                    .into_iter()
                    .map(|depth| folded(Some(depth)))
                    .take_while(|drawing| drawing.fits(room))
                    .last()
            })
            .unwrap_or_else(|| folded(Some(DEPTHS[0])))
    }

    pub fn boxes(&self) -> usize {
        self.vertices.len()
    }

    /// The middle of the upper edge of a box.
    fn top(&self, index: usize) -> [i32; 2] {
        [MARGIN + self.middles[index], MARGIN + self.vertices[index].level as i32 * (self.box_height + DROP)]
    }

    fn edge(&self, index: usize) -> String {
        let Some(parent) = self.parents[index] else { return String::new() };
        let ([from_x, from_y], [x, y]) = (self.top(parent), self.top(index));
        let (from_y, bend) = (from_y + self.box_height, y - DROP / 2);
        format!(
            "<path d=\"M{from_x} {from_y}C{from_x} {bend} {x} {} {x} {y}\" fill=\"none\" stroke=\"#8b93a1\" stroke-width=\"1.5\"/>",
            bend - 6
        )
    }

    fn shape(&self, index: usize, is_over: bool, is_current: bool) -> String {
        let (vertex, [x, y], width, height) =
            (&self.vertices[index], self.top(index), self.widths[index], self.box_height);
        let look = if is_over { vertex.look } else { Look::Open };
        let ([fill, line, ink], left) = (look.colours(), x - width / 2);
        let (round, stroke) = (if look.is_round() { 11 } else { 0 }, if is_current { 4.0 } else { 1.5 });
        let dashes = if look.is_dashed() && !is_current { " stroke-dasharray=\"5 3\"" } else { "" };
        let mut svg = format!(
            "<rect x=\"{left}\" y=\"{y}\" width=\"{width}\" height=\"{height}\" rx=\"{round}\" fill=\"{fill}\" stroke=\"{line}\" stroke-width=\"{stroke}\"{dashes}/>"
        );
        let mut text = |class: &str, [x, y]: [i32; 2], style: &str, content: &str| {
            // Writing to a string can't fail.
            let _ = write!(
                svg,
                "<text class=\"{class}\" x=\"{x}\" y=\"{y}\" {style}>{}</text>",
                escape_xml(content)
            );
        };
        let (plain, small) =
            (format!("fill=\"{ink}\""), format!("fill=\"#6b7483\" font-size=\"{SMALL_FONT}\""));
        let [name, result] = &vertex.brief;
        let is_alone = result.is_empty() && height > LINE + 8;
        text("name", [x, y + LINE + if is_alone { LINE / 2 } else { 0 }], &plain, name);
        if is_over && !result.is_empty() {
            text("result", [x, y + 2 * LINE - 1], &format!("{plain} font-weight=\"bold\""), result);
        }
        if let Some(number) = vertex.number {
            let leans_left =
                self.parents[index].is_some_and(|parent| self.middles[parent] < self.middles[index]);
            let (edge, anchor) = if leans_left { (left + width - 2, "end") } else { (left + 2, "start") };
            text("small", [edge, y - 4], &format!("{small} text-anchor=\"{anchor}\""), &number.to_string());
        }
        if let Some(folded) = vertex.folded.as_ref().filter(|_| is_over) {
            text("small result", [x, y + height + 13], &small, folded);
        }
        svg
    }

    /// With a step, only what has happened by then, in the places that it has in the whole.
    /// Each box tells its steps, so that the player can do the same.
    pub fn shapes(&self, diagram: &dyn Diagram, step: Option<u32>) -> String {
        let mut svg =
            format!("<g font-family=\"{MONOSPACE}\" font-size=\"{FONT}\" text-anchor=\"middle\">\n");
        for (index, Steps { first, last }) in diagram.steps(self.view, self.boxes()).into_iter().enumerate() {
            if step.is_some_and(|now| first > now) {
                continue;
            }
            let is_over = step.is_none_or(|now| first == 0 || last.is_some_and(|last| last <= now));
            let is_current = step.is_some_and(|now| now > 0 && (first == now || last == Some(now)));
            let (edge, shape) = (self.edge(index), self.shape(index, is_over, is_current));
            let _ = writeln!(svg, "<g data-step=\"{first}\">{edge}{shape}</g>");
        }
        svg + "</g>\n"
    }
}
