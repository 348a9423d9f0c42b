//! A maze at one moment, as SVG or as text. Neither relies on colour.

use std::collections::{HashMap, HashSet};
use std::fmt::Write;

use serde::Serialize;

use super::voice::Voice;
use super::words::say;
use crate::maze::{Cell, Pos};
use crate::trace::{Scene, Window};

/// The side of a cell, in SVG units.
const UNIT: i32 = 20;

/// What a template shows pictures with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Medium {
    Markdown,
    Html,
}

impl Medium {
    /// The extension of its files and its templates.
    pub fn extension(self) -> &'static str {
        if self == Medium::Html { "html" } else { "md" }
    }
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Picture {
    /// SVG for a page; lines of text for Markdown.
    pub body: String,
    pub caption: String,
}

impl Picture {
    pub fn new(voice: Voice, medium: Medium, scene: &Scene, caption: String) -> Self {
        let caption = full_caption(voice, scene, caption);
        let body = match medium {
            Medium::Markdown => text(scene),
            Medium::Html => {
                let Drawing { view: [x, y, width, height], shapes } = drawing(scene);
                // The page sets how large a cell is drawn; --cells tells it how many there are.
                let cells = f64::from(width) / f64::from(UNIT);
                format!(
                    r#"<svg class="maze" viewBox="{x} {y} {width} {height}" style="--cells:{cells}" role="img" aria-label="{caption}">{shapes}</svg>"#
                )
            }
        };
        Self { body, caption }
    }
}

/// Adds the rows and columns that are shown, if they are not the whole maze.
pub(super) fn full_caption(voice: Voice, scene: &Scene, caption: String) -> String {
    let Window { rows, cols } = &scene.window;
    if scene.is_whole {
        return caption;
    }
    say!(
        voice,
        "picture-window",
        caption = caption,
        top = rows.start,
        bottom = rows.end - 1,
        left = cols.start,
        right = cols.end - 1
    )
}

fn end_letter(scene: &Scene, pos: Pos) -> Option<char> {
    if pos == scene.start { Some('S') } else { scene.exits.binary_search(&pos).is_ok().then_some('E') }
}

fn text(scene: &Scene) -> String {
    let Window { rows, cols } = &scene.window;
    let digits = |last: i32| (last - 1).to_string().len();
    let (margin, width) = (digits(rows.end), digits(cols.end).max(2) + 1);
    let onward: HashMap<Pos, Pos> = scene.trail.iter().copied().collect();
    let mut lines = vec![cols.clone().fold(" ".repeat(margin), |line, col| line + &format!("{col:>width$}"))];
    for (pos, cell) in scene.cells() {
        if pos.col == cols.start {
            lines.push(format!("{:>margin$} ", pos.row));
        }
        let arrow =
            onward.get(&pos).and_then(|&to| pos.dir_to(to)).map(|dir| ['^', '>', 'v', '<'][dir as usize]);
        let symbol = match cell {
            Cell::Wall => '#',
            Cell::Blocked => 'x',
            Cell::Path | Cell::Kept => end_letter(scene, pos).or(arrow).unwrap_or('*'),
            _ => end_letter(scene, pos).or(arrow).unwrap_or('.'),
        };
        let cell = if scene.focus == Some(pos) { format!("[{symbol}]") } else { format!("{symbol} ") };
        if let Some(line) = lines.last_mut() {
            *line += &format!("{cell:>width$}");
        }
    }
    lines.iter().map(|line| line.trim_end()).collect::<Vec<_>>().join("\n")
}

/// SVG shapes and the box that holds them. They carry their own colours, which a page may restyle.
pub(super) struct Drawing {
    pub view: [i32; 4],
    pub shapes: String,
}

pub(super) fn drawing(scene: &Scene) -> Drawing {
    let Window { rows, cols } = &scene.window;
    let (width, height) = (cols.len() as i32 * UNIT, rows.len() as i32 * UNIT);
    // A position far outside is drawn just outside.
    let corner = |pos: Pos| {
        let (col, row) = (pos.col.clamp(cols.start - 1, cols.end), pos.row.clamp(rows.start - 1, rows.end));
        ((col - cols.start) * UNIT, (row - rows.start) * UNIT)
    };
    let centre = |pos: Pos| (corner(pos).0 + UNIT / 2, corner(pos).1 + UNIT / 2);
    let mut shapes = format!(r##"<rect class="floor" width="{width}" height="{height}" fill="#fff"/>"##);
    let mut path = |class: &str, style: &str, outline: String| {
        if !outline.is_empty() {
            shapes += &format!(r#"<path class="{class}" {style} d="{outline}"/>"#);
        }
    };
    let cells: Vec<(Pos, Cell)> = scene.cells().collect();
    let filled = |kinds: &[Cell]| {
        let runs = cells.chunk_by(|a, b| a.0.row == b.0.row && kinds.contains(&a.1) == kinds.contains(&b.1));
        joined(runs.filter(|run| kinds.contains(&run[0].1)), |run| {
            let ((x, y), length) = (corner(run[0].0), run.len() as i32 * UNIT);
            format!("M{x} {y}h{length}v{UNIT}h-{length}z")
        })
    };
    path("path", r##"fill="#d3e4fd""##, filled(&[Cell::Path, Cell::Kept]));
    path("blocked", r##"fill="#f9e4e0""##, filled(&[Cell::Blocked]));
    let across = joined(0..=rows.len() as i32, |row| format!("M0 {}h{width}", row * UNIT));
    let down = joined(0..=cols.len() as i32, |col| format!("M{} 0v{height}", col * UNIT));
    path("lines", r##"stroke="#b4bac4" stroke-width=".6""##, across + &down);
    path("wall", r##"fill="#39414e""##, filled(&[Cell::Wall]));
    let crossed =
        cells.iter().filter(|&&(pos, cell)| cell == Cell::Blocked && end_letter(scene, pos).is_none());
    let crosses =
        joined(crossed, |&(pos, _)| format!("M{} {}l8 8m0-8l-8 8", corner(pos).0 + 6, corner(pos).1 + 6));
    path("cross", r##"stroke="#b3362b" stroke-width="1.6" stroke-linecap="round""##, crosses);
    let trail = joined(&scene.trail, |&(from, to)| {
        format!("M{} {}L{} {}", centre(from).0, centre(from).1, centre(to).0, centre(to).1)
    });
    path("trail", r##"stroke="#1b5cbf" stroke-width="3" stroke-linecap="round""##, trail);
    let on_trail: HashSet<Pos> = scene.trail.iter().flat_map(|&(from, to)| [from, to]).collect();
    let dotted =
        cells.iter().filter(|(pos, cell)| matches!(cell, Cell::Path | Cell::Kept) && !on_trail.contains(pos));
    let dots = joined(dotted, |&(pos, _)| format!("M{} {}h.1", centre(pos).0, centre(pos).1));
    path("dots", r##"stroke="#1b5cbf" stroke-width="6" stroke-linecap="round""##, dots);
    let ring = scene.focus.map(|pos| format!("M{} {}h18v18h-18z", corner(pos).0 + 1, corner(pos).1 + 1));
    path("focus", r##"fill="none" stroke="#d97400" stroke-width="2.4""##, ring.unwrap_or_default());
    shapes += r#"<g font-family="sans-serif" text-anchor="middle">"#;
    for (pos, letter) in cells.iter().filter_map(|&(pos, _)| Some((pos, end_letter(scene, pos)?))) {
        let (x, y) = centre(pos);
        let _ = write!(
            shapes,
            r##"<circle class="end" cx="{x}" cy="{y}" r="6.5" fill="#fff" stroke="#1c2330"/>"##
        );
        let _ = write!(
            shapes,
            r##"<text class="letter" x="{x}" y="{}" font-size="9" font-weight="bold" fill="#1c2330">{letter}</text>"##,
            y + 3
        );
    }
    let is_outside = |pos: &Pos| !scene.window.contains(*pos);
    let (left, top) = scene.focus.filter(is_outside).map_or((0, 0), corner);
    let (margin_x, margin_y) = (left.min(0), top.min(0));
    let (ruler, ruler_width) = rulers(&scene.window, margin_x, margin_y);
    shapes += &format!("{ruler}</g>");
    if let Some((from, to)) = scene.arrow {
        shapes += &arrow(centre(from), centre(to));
    }
    let (x, y) = (margin_x - ruler_width, margin_y - 14);
    Drawing { view: [x, y, width.max(left + UNIT) - x + 4, height.max(top + UNIT) - y + 2], shapes }
}

fn joined<T>(items: impl IntoIterator<Item = T>, part: impl Fn(T) -> String) -> String {
    items.into_iter().map(part).collect()
}

/// Row and column numbers, thinned where they would touch, and the width that the row numbers take.
fn rulers(window: &Window, x: i32, y: i32) -> (String, i32) {
    let Window { rows, cols } = window;
    let every = |range: &std::ops::Range<i32>, crowded: bool| {
        if range.len() > 30 || crowded && range.len() > 5 { 5 } else { 1 }
    };
    let (row_step, col_step) = (every(rows, false), every(cols, cols.end > 1000));
    let size = if rows.len().max(cols.len()) > 30 { 14 } else { 10 };
    let numbers = joined(cols.clone().filter(|col| col % col_step == 0), |col| {
        format!(r#"<text x="{}" y="{}">{col}</text>"#, (col - cols.start) * UNIT + UNIT / 2, y - 3)
    }) + &joined(rows.clone().filter(|row| row % row_step == 0), |row| {
        format!(
            r#"<text x="{}" y="{}" text-anchor="end">{row}</text>"#,
            x - 4,
            (row - rows.start) * UNIT + 14
        )
    });
    let width = (rows.end - 1).to_string().len() as i32 * size * 2 / 3 + 6;
    (format!(r##"<g class="ruler" font-size="{size}" fill="#566070">{numbers}</g>"##), width)
}

/// A triangle on the edge between two cells, pointing from one to the other.
fn arrow(from: (i32, i32), to: (i32, i32)) -> String {
    let (x, y) = ((from.0 + to.0) / 2, (from.1 + to.1) / 2);
    let angle = f64::from(to.1 - from.1).atan2(f64::from(to.0 - from.0)).to_degrees().round();
    format!(
        r##"<path class="arrow" transform="translate({x} {y}) rotate({angle})" d="M-4-5.5L5 0-4 5.5z" fill="#d97400" stroke="#fff" stroke-width="1"/>"##
    )
}
