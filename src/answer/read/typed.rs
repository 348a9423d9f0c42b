//! The worksheet's tracing table as students type it out: `7 1 E (5, 7) out of bounds false`.

use std::sync::LazyLock;

use regex::Regex;

use super::vocabulary::{self, pattern};
use super::{Call, line, table};
use crate::base::lines::Line;
use crate::maze::Dir;

/// The number, the caller and the direction that begin a row. The first call has a dash for each.
static START: LazyLock<Regex> = LazyLock::new(|| {
    let (gap, dir) = (r"[\s/|,;]+", "[NESWUDLR]|north|east|south|west|[북동남서]");
    pattern(&format!(r"(?:^|[\s|])([0-9]{{1,4}})[.)]?{gap}(?:([0-9]{{1,4}})|-)번?{gap}(?:({dir})|-)쪽?{gap}"))
});

/// A call from what follows the start of its row.
fn call(line: usize, rest: &str) -> Call {
    let (pos, span) = line::cells(rest).into_iter().next().unzip();
    let words = &rest[span.map_or(0, |span| span.end)..];
    let last = words.split(|c: char| c.is_whitespace() || "/|,;".contains(c)).rfind(|word| !word.is_empty());
    let value = vocabulary::value(words).or_else(|| table::truth(last?));
    Call { line, pos, claim: vocabulary::claim(words), value, ..Call::default() }
}

/// The rows on one line. The sheet prints two side by side.
fn rows(line: &Line) -> Vec<Call> {
    let text = line.text.trim_start_matches(|c: char| c.is_whitespace() || "|•".contains(c));
    let starts: Vec<_> = START.captures_iter(text).collect();
    let row = |(index, start): (usize, &regex::Captures)| {
        let end = starts.get(index + 1).map_or(text.len(), |next| next.get_match().start());
        let number = |group: usize| start.get(group)?.as_str().parse().ok();
        let dir = start.get(3).and_then(|dir| Dir::from_letter(dir.as_str().chars().next()?));
        let rest = &text[start.get_match().end().min(end)..end];
        Call { number: number(1), caller: number(2), dir, ..call(line.place.line, rest) }
    };
    let is_row = starts.first().is_some_and(|first| first.get_match().start() == 0);
    starts.iter().enumerate().filter(|_| is_row).map(row).collect()
}

/// Whether a row names a cell, if only one that can't be read.
fn has_cell(rest: &str) -> bool {
    !line::cells(rest).is_empty() || line::looks_like_call(rest)
}

/// Takes the table out of `lines`, and gives its calls.
pub(super) fn take(lines: &mut Vec<Line>) -> Option<Vec<Call>> {
    let read: Vec<Vec<Call>> = lines.iter().map(rows).collect();
    let first = read.iter().position(|rows| !rows.is_empty())?;
    let last = read.iter().rposition(|rows| !rows.is_empty())?;
    // "3 1 -" could begin many a line. It is this table if callers come before their calls.
    let with_caller = read.iter().flatten().filter(|row| row.dir.is_some() && row.caller.is_some());
    if with_caller.filter(|row| row.caller < row.number).count() * 2 <= (last - first).max(4) {
        return None;
    }
    // A row that lacks its caller or its direction is a call all the same, also at either end.
    let is_numbered_call = |line: &&Line| {
        let text = line.text.trim_start();
        let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
        rest.len() < text.len() && rest.starts_with([' ', '\t', '/']) && has_cell(rest)
    };
    let from = first - lines[..first].iter().rev().take_while(is_numbered_call).count();
    let to = last + 1 + lines[last + 1..].iter().take_while(is_numbered_call).count();
    let is_side_by_side = read.iter().any(|rows| rows.len() > 1);
    let mut calls = Vec::new();
    for (line, rows) in lines.drain(from..to).zip(&read[from..to]) {
        let rest = line.text.trim_start_matches(|c: char| c.is_ascii_digit() || c == ' ');
        let number = line.text[..line.text.len() - rest.len()].split_whitespace().next();
        let short = Call { number: number.and_then(|text| text.parse().ok()), ..call(line.place.line, rest) };
        calls.extend(rows.iter().copied().chain((rows.is_empty() && has_cell(rest)).then_some(short)));
    }
    if is_side_by_side {
        calls.sort_by_key(|call| call.number);
    }
    Some(calls)
}
