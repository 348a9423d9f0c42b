//! Tables with a `|` between their cells: Markdown's, and those with a box round every cell.

use std::sync::LazyLock;

use regex::Regex;

use super::symbols;
use crate::base::lines::{Line, Lines};
use crate::base::message::Place;

/// Whether `second` is the `|---|---|` that makes `first` the top row of a Markdown table.
fn begins_markdown(first: &str, second: &str) -> bool {
    static DELIMITER: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"^( *:?-+:? *\|)+ *:?-+:? *$").expect("a valid pattern"));
    DELIMITER.is_match(inside(second))
        && inside(first).split('|').count() == inside(second).split('|').count()
}

/// A row without its outer bars, which Markdown does not require.
fn inside(row: &str) -> &str {
    let row = row.trim();
    let row = row.strip_prefix('|').unwrap_or(row);
    row.strip_suffix('|').unwrap_or(row)
}

/// The lines of the Markdown table that `top` begins, other than `top`. None, if it begins no table.
pub(super) fn markdown_below<'a>(
    top: Line<'a>,
    below: Lines<'a>,
) -> Option<impl Iterator<Item = Line<'a>> + Clone + use<'a>> {
    let is_table = top.text.contains('|') && begins_markdown(top.text, below.clone().next()?.text);
    is_table.then(|| below.take_while(|line| line.text.contains('|')))
}

/// Whether every cell has a box round it. Taken for thin walls, the boxes would seal each cell in.
fn is_boxed<'a>(lines: impl Iterator<Item = Line<'a>> + Clone) -> bool {
    let is_rule =
        |line: Line| line.text.trim().starts_with('+') && line.text.trim().chars().all(|c| "+-".contains(c));
    let Some(top) = lines.clone().next().filter(|&top| is_rule(top)) else { return false };
    let posts = top.text.matches('+').count();
    let rows = lines.clone().skip(1).step_by(2);
    let is_terrain = |cell: &str| cell == "1" || symbols::is_wall(cell) || symbols::is_floor(cell);
    lines.step_by(2).all(is_rule)
        && rows.clone().all(|row| row.text.matches('|').count() == posts)
        && rows.flat_map(|row| row.text.split('|')).any(|cell| is_terrain(cell.trim()))
}

/// A table's rows as comma-separated text, with every cell in the column where it was written.
pub(super) struct Table {
    rows: Vec<(usize, String)>,
}

impl Table {
    pub fn parse<'a>(lines: impl Iterator<Item = Line<'a>> + Clone) -> Option<Self> {
        let (first, second) = (lines.clone().next()?, lines.clone().nth(1)?);
        let convert = |row: Line| (row.place.line, with_commas(row.text));
        let rows = if begins_markdown(first.text, second.text) {
            std::iter::once(first).chain(lines.skip(2)).map(convert).collect()
        } else if is_boxed(lines.clone()) {
            lines.skip(1).step_by(2).map(convert).collect()
        } else {
            return None;
        };
        Some(Self { rows })
    }

    pub fn lines(&self) -> impl Iterator<Item = Line<'_>> + Clone {
        self.rows.iter().map(|(line, text)| Line { text, place: Place { line: *line, column: 1 } })
    }
}

fn with_commas(row: &str) -> String {
    let margin =
        row.chars().take_while(|c| c.is_whitespace()).count() + usize::from(row.trim().starts_with('|'));
    let cells: Vec<String> = inside(row).split('|').map(without_markup).collect();
    " ".repeat(margin) + &cells.join(",")
}

/// Blanks out the marks of `**S**`, `` `#` `` and `\*`, and a corner such as `row\col`.
fn without_markup(cell: &str) -> String {
    let mut text = cell.trim();
    for mark in ["**", "`"] {
        text = text.strip_prefix(mark).and_then(|rest| rest.strip_suffix(mark)).unwrap_or(text);
    }
    text = text.strip_prefix('\\').unwrap_or(text);
    let names_axes = text.contains(['\\', '/']) && text.starts_with(char::is_alphabetic);
    let width = cell.chars().count();
    if names_axes {
        return " ".repeat(width);
    }
    let lead = cell.find(text).unwrap_or(0);
    let tail = width.saturating_sub(lead + text.chars().count());
    [&" ".repeat(lead), text, &" ".repeat(tail)].concat()
}
