//! Stand-alone figures: the maze at one step, or the call tree.
//!
//! The tree gives each exploring call a row and its own calls a box each, in the order tried.
//! That fits `classic` on one A4 page at 9 pt, where a node for every call would need 3 pt.

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::graph::{self, Look, Node};
use super::picture::{self, Drawing};
use super::templates::escape_xml;
use super::voice::{Voice, plain};
use super::words::say;
use super::{RenderOptions, sentence};
use crate::base::error::Result;
use crate::maze::Dir;
use crate::trace::{Scene, Trace};

const MAX_SIDE: usize = 301;
const MAX_NODES: usize = 2000;
const FONT: usize = 12;
/// A generous width for one terminal column of text.
const CHAR: usize = 7;
const LINE: usize = 17;
const ROW: usize = 23;
const PAD: usize = 10;

pub(super) fn render(trace: &Trace, options: &RenderOptions) -> Result<String> {
    Ok(match options.step {
        Some(moment) => maze(trace, options.voice(), moment.number(trace)?),
        None => tree(trace, options),
    })
}

fn text(x: usize, y: usize, colour: &str, content: &str) -> String {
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

/// A white sheet with paragraphs above a drawing of the given size.
fn sheet(paragraphs: &[String], width: usize, height: usize, drawing: &str) -> String {
    let width = width.max(420) + 2 * PAD;
    let lines = wrap(paragraphs, (width - 2 * PAD) / CHAR);
    let heading: String =
        (1..).zip(&lines).map(|(number, line)| text(PAD, number * LINE + 4, "#1c2330", line)).collect();
    let top = lines.len() * LINE + 2 * PAD;
    let height = top + height + PAD;
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\" \
         font-family=\"Arial, Helvetica, sans-serif\" font-size=\"{FONT}\" role=\"img\">\n<title>{}</title>\n\
         <rect width=\"{width}\" height=\"{height}\" fill=\"#fff\"/>\n{heading}<g transform=\"translate({PAD} {top})\">\n{drawing}</g>\n</svg>\n",
        escape_xml(&paragraphs[0])
    )
}

fn maze(trace: &Trace, voice: Voice, number: u32) -> String {
    let mut cursor = trace.cursor();
    let step = cursor.by_ref().take(number as usize).last();
    let steps = cursor.clone().finish().steps();
    let (scene, happens) = match step {
        None => (
            Scene::before(&trace.maze, MAX_SIDE),
            say!(voice, "step-begin", cell = voice.cell(trace.maze.start.plus(trace.plan().start_shift))),
        ),
        Some(step) if number == steps && trace.result().is_some() => {
            (Scene::at_end(trace, MAX_SIDE), sentence::of_step(voice, trace, &step))
        }
        Some(step) => {
            (Scene::after(&trace.maze, &cursor, &step, MAX_SIDE), sentence::of_step(voice, trace, &step))
        }
    };
    let caption =
        picture::full_caption(voice, &scene, say!(voice, "picture-step", step = number, steps = steps));
    let Drawing { view: [x, y, width, height], shapes } = picture::drawing(&scene);
    let scale = if width.max(height) > 500 { 1 } else { 2 };
    let drawing = format!("<g transform=\"scale({scale}) translate({} {})\">{shapes}</g>\n", -x, -y);
    sheet(
        &[voice.reading(trace), format!("{caption}. {}", plain(&happens))],
        (width * scale) as usize,
        (height * scale) as usize,
        &drawing,
    )
}

/// "N 25 wall": one call, as a box in its caller's row.
fn box_text(voice: Voice, node: &Node) -> Option<String> {
    let attempt = node.call.as_ref().ok()?.attempt;
    let number = attempt.call.map(|id| format!("{id} ")).unwrap_or_default();
    let finding = if attempt.explores() {
        "↓".to_owned()
    } else {
        say!(voice, format!("short-{}", attempt.finding.id()))
    };
    Some(format!("{} {number}{finding}", attempt.via.map_or("?", Dir::letter)))
}

fn tree(trace: &Trace, options: &RenderOptions) -> String {
    let voice = options.voice();
    let mut all = graph::nodes(trace, options.view);
    let nodes: Vec<Node> = all.by_ref().take(MAX_NODES).collect();
    let has_row = |node: &Node| {
        node.parent.is_none() || !node.call.as_ref().is_ok_and(|call| call.attempt.is_rejected())
    };
    let rows: Vec<usize> = (0..nodes.len()).filter(|&index| has_row(&nodes[index])).collect();
    let row_of = |index: usize| rows.partition_point(|&row| row < index);
    let deepest = nodes.iter().map(|node| node.level as usize).max().unwrap_or(0);
    let indent = if deepest > 40 { 4 } else { 9 };
    let left = |node: &Node| node.level as usize * indent;
    let label = |node: &Node| {
        [node.name(voice), node.result(voice)].join(if node.call.is_ok() { " → " } else { "" })
    };
    let boxes_at =
        rows.iter().map(|&index| left(&nodes[index]) + label(&nodes[index]).width() * 6).max().unwrap_or(0)
            + 2 * PAD;
    let box_width = nodes
        .iter()
        .filter_map(|node| box_text(voice, node))
        .map(|text| text.width() * 13 / 2 + 12)
        .max()
        .unwrap_or(0);
    let (mut back, mut front, mut boxes) = (String::new(), String::new(), vec![0; rows.len()]);
    for (index, node) in nodes.iter().enumerate() {
        let look = node.call.as_ref().map_or(Look::Outside, Look::of);
        let [fill, line, ink] = look.colours();
        let (x, y) = (left(node), row_of(index) * ROW);
        if has_row(node) {
            let colour = if look == Look::Wall { fill } else { line };
            let dot = if matches!(look, Look::True | Look::Exit) { line } else { "#fff" };
            front += &format!(
                "<circle cx=\"{}\" cy=\"{}\" r=\"3.5\" fill=\"{dot}\" stroke=\"{colour}\" stroke-width=\"1.5\"/>\n",
                x + 4,
                y + 10
            );
            front += &text(x + 12, y + 14, colour, &label(node));
            back +=
                &format!("<path d=\"M0 {}h{}\" stroke=\"#e3e6eb\" stroke-width=\".6\"/>\n", y + 21, boxes_at);
        }
        let Some(parent) = node.parent else { continue };
        let row = row_of(parent);
        if has_row(node) {
            back += &format!(
                "<path d=\"M{} {}V{}H{}\" fill=\"none\" stroke=\"#8b93a1\"/>\n",
                left(&nodes[parent]) + 4,
                row * ROW + 10,
                y + 10,
                x + 4
            );
        }
        if let Some(content) = box_text(voice, node) {
            let (x, y) = (boxes_at + boxes[row] * box_width, row * ROW);
            let dashes =
                if matches!(look, Look::Outside | Look::Open) { " stroke-dasharray=\"3 2\"" } else { "" };
            let round = if node.call.as_ref().is_ok_and(|call| call.attempt.is_rejected()) { 0 } else { 9 };
            front += &format!(
                "<rect x=\"{x}\" y=\"{y}\" width=\"{}\" height=\"19\" rx=\"{round}\" fill=\"{fill}\" stroke=\"{line}\"{dashes}/>\n",
                box_width - 4
            );
            front += &text(x + 6, y + 14, ink, &content);
            boxes[row] += 1;
        }
    }
    let mut heading = graph::heading(trace, options, nodes.len(), all.next().is_some());
    heading.extend((nodes.len() > 1 && options.view.at.is_none()).then(|| say!(voice, "figure-key")));
    let width = boxes_at + boxes.iter().max().unwrap_or(&0) * box_width;
    sheet(&heading, width, rows.len() * ROW, &(back + &front))
}
