//! The worksheet's tracing table as students type it out: `7 1 E (5, 7) out of bounds false`.

use std::sync::LazyLock;

use regex::{Captures, Regex};

use super::answer::WrittenCall;
use super::patterns::pattern;
use super::{cell, vocabulary};
use crate::base::lines::Line;
use crate::maze::Dir;

/// The number, the caller and the direction that begin a row. The first call has a dash for each.
static START: LazyLock<Regex> = LazyLock::new(|| {
    let (gap, dir) = (r"[\s/|,;]+", "[NESWUDLR]|north|east|south|west|[북동남서]");
    pattern(&format!(r"(?:^|[\s|])([0-9]{{1,4}})[.)]?{gap}(?:([0-9]{{1,4}})|-)번?{gap}(?:({dir})|-)쪽?{gap}"))
});

/// Takes the table out of `lines`, and gives its calls.
pub(super) fn take(lines: &mut Vec<Line>) -> Option<Vec<WrittenCall>> {
    let rows_by_line: Vec<Vec<WrittenCall>> = lines.iter().map(full_rows).collect();
    let first = rows_by_line.iter().position(|rows| !rows.is_empty())?;
    let last = rows_by_line.iter().rposition(|rows| !rows.is_empty())?;
    // "3 1 -" could begin many a line. It is this table if callers mostly come before their calls.
    let convincing_rows = rows_by_line.iter().flatten().filter(|row| follows_its_caller(row)).count();
    if convincing_rows * 2 <= (last - first).max(4) {
        return None;
    }
    // A row that lacks its caller or its direction is a call all the same, also at either end.
    let start = first - lines[..first].iter().rev().take_while(|line| is_numbered_call(line)).count();
    let end = last + 1 + lines[last + 1..].iter().take_while(|line| is_numbered_call(line)).count();
    let mut calls = Vec::new();
    for (line, rows) in lines.drain(start..end).zip(&rows_by_line[start..end]) {
        if rows.is_empty() {
            calls.extend(short_row(&line));
        } else {
            calls.extend(rows);
        }
    }
    let is_side_by_side = rows_by_line.iter().any(|rows| rows.len() > 1);
    if is_side_by_side {
        calls.sort_by_key(|call| call.number);
    }
    Some(calls)
}

fn follows_its_caller(row: &WrittenCall) -> bool {
    row.dir.is_some() && row.caller.is_some() && row.caller < row.number
}

fn is_numbered_call(line: &Line) -> bool {
    let text = line.text.trim_start();
    let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
    rest.len() < text.len() && rest.starts_with([' ', '\t', '/']) && has_cell(rest)
}

/// Whether a row names a cell, if only one that can't be read.
fn has_cell(rest: &str) -> bool {
    cell::has_any(rest) || cell::looks_like_call(rest)
}

/// The rows on one line that have a number, a caller and a direction. The sheet prints two side by side.
fn full_rows(line: &Line) -> Vec<WrittenCall> {
    let text = line.text.trim_start_matches(|c: char| c.is_whitespace() || "|•".contains(c));
    let starts: Vec<Captures> = START.captures_iter(text).collect();
    if starts.first().is_none_or(|first| first.get_match().start() > 0) {
        return Vec::new();
    }
    let row = |(index, start): (usize, &Captures)| {
        let end = starts.get(index + 1).map_or(text.len(), |next| next.get_match().start());
        let number = |group: usize| start.get(group)?.as_str().parse().ok();
        let dir = start.get(3).and_then(|dir| Dir::from_letter(dir.as_str().chars().next()?));
        let rest = &text[start.get_match().end().min(end)..end];
        WrittenCall { number: number(1), caller: number(2), dir, ..call(line.place.line, rest) }
    };
    starts.iter().enumerate().map(row).collect()
}

/// A row without its caller or its direction: `7 (5, 7) wall false`.
fn short_row(line: &Line) -> Option<WrittenCall> {
    let rest = line.text.trim_start_matches(|c: char| c.is_ascii_digit() || c == ' ');
    if !has_cell(rest) {
        return None;
    }
    let numbers = &line.text[..line.text.len() - rest.len()];
    let number = numbers.split_whitespace().next().and_then(|first| first.parse().ok());
    Some(WrittenCall { number, ..call(line.place.line, rest) })
}

/// A call from what follows the start of its row.
fn call(line: usize, rest: &str) -> WrittenCall {
    let cell = cell::find_all(rest).into_iter().next();
    let words = cell.as_ref().map_or(rest, |cell| &rest[cell.span.end..]);
    let last = words.split(|c: char| c.is_whitespace() || "/|,;".contains(c)).rfind(|word| !word.is_empty());
    WrittenCall {
        line,
        pos: cell.map(|cell| cell.pos),
        claim: vocabulary::claim(words),
        value: vocabulary::value(words).or_else(|| vocabulary::value_in_column(last?)),
        ..WrittenCall::default()
    }
}
