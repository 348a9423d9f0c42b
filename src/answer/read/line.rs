//! Sorts an answer's lines into the result, the path, the trace, and what is none of these.

use super::answer::WrittenPath;
use super::cell::{self, WrittenCell};
use super::exercises::Exercises;
use super::mention::{self, Mention};
use super::path::{self, PathLines};
use super::patterns::PATTERNS;
use super::vocabulary;
use crate::base::lines::Line;

/// The lines that are looked at to tell whether calls are numbered.
const SAMPLE_LINES: usize = 200;
/// With more words before its first cell, a line is a sentence about the cell, and no call.
const MAX_WORDS_BEFORE_CALL: usize = 5;
/// The most words on a line that only gives a value: "so return false".
const MAX_WORDS_OF_VALUE: usize = 3;

pub(super) struct SortedLines<'a> {
    /// The trace.
    pub mentions: Vec<Mention<'a>>,
    pub path: Option<WrittenPath>,
    pub result: Option<bool>,
    /// The lines that name a cell, and belong to neither the trace nor the path.
    pub passed_over: Vec<usize>,
}

pub(super) fn read<'a>(lines: &[Line<'a>]) -> SortedLines<'a> {
    let mut sorter = Sorter { has_call_numbers: has_call_numbers(lines), ..Sorter::default() };
    for line in lines {
        sorter.add(line);
    }
    let Sorter { mentions, path_lines, is_in_path, result, passed_over, .. } = sorter;
    let has_no_trace = mentions.iter().all(|mention| mention.pos().is_none());
    let path = path_lines.into_path(is_in_path || has_no_trace);
    SortedLines { mentions, path, result, passed_over }
}

#[derive(Default)]
struct Sorter<'a> {
    /// Whether `3,0,1` is call 3, on (0, 1).
    has_call_numbers: bool,
    exercises: Exercises,
    /// Whether the latest line belongs to a path.
    is_in_path: bool,
    /// Whether a result has closed the trace.
    is_after_result: bool,
    mentions: Vec<Mention<'a>>,
    path_lines: PathLines,
    result: Option<bool>,
    passed_over: Vec<usize>,
}

/// What is left of a line without its number and its label.
struct Body<'a> {
    line: usize,
    text: &'a str,
    cells: Vec<WrittenCell>,
}

impl<'a> Sorter<'a> {
    fn add(&mut self, line: &Line<'a>) {
        let is_in_other_exercise = self.exercises.is_past_the_trace(line, self.mentions.len());
        let whole = line.text.trim();
        let unnumbered = PATTERNS.numbering.find(whole).map_or(whole, |number| &whole[number.end()..]);
        // "1. Path: …" is the path. In a later exercise, "5. Path: …" may be another solver's.
        let labelled = if is_in_other_exercise { whole } else { unnumbered };
        if let Some(result) = PATTERNS.result.captures(labelled) {
            self.result = vocabulary::value(&result[1]);
            // Our own output goes on to explain the result, in sentences that name cells.
            self.is_after_result = !self.mentions.is_empty();
            return;
        }

        let path_label = PATTERNS.path_label.find(labelled);
        let mut text = path_label.map_or(unnumbered, |label| &labelled[label.end()..]);
        if self.has_call_numbers {
            text = without_call_number(text);
        }
        let body = Body { line: line.place.line, text, cells: cell::find_all(text) };
        self.is_in_path = path_label.is_some() || self.begins_path(&body) || self.continues_path(&body);

        if body.cells.is_empty() && PATTERNS.no_path.is_match(line.text) {
            self.result.get_or_insert(false);
            return;
        }
        if self.add_to_path(&body) || self.is_after_result || body.is_heading() {
            return;
        }
        if is_in_other_exercise || body.is_code() {
            self.pass_over(&body);
        } else {
            self.add_to_trace(&body);
        }
    }

    /// A row of bare cells, after calls that have a name, is a path even with no label.
    fn begins_path(&self, body: &Body) -> bool {
        body.cells.len() > 2
            && body.is_only_cells()
            && self.mentions.last().is_some_and(|last| last.word_before().is_some())
    }

    fn continues_path(&self, body: &Body) -> bool {
        self.is_in_path && (body.is_only_cells() || path::moves(body.text).is_some())
    }

    /// Gives whether the line is dealt with.
    fn add_to_path(&mut self, body: &Body) -> bool {
        if !body.cells.is_empty() {
            if self.is_in_path {
                self.path_lines.add_cells(body.line, body.cells.iter().map(|cell| cell.pos));
            }
            return self.is_in_path;
        }
        let Some(moves) = path::moves(body.text) else { return false };
        // Among calls, "east" only says which call comes next.
        if self.is_in_path || self.mentions.is_empty() {
            self.path_lines.add_moves(body.line, moves);
        }
        true
    }

    fn add_to_trace(&mut self, body: &Body<'a>) {
        let &Body { line, text, ref cells } = body;
        if PATTERNS.triple.is_match(text) {
            self.mentions.push(Mention::unreadable(line));
        } else if let Some(first) = cells.first() {
            if cell::word_count(&text[..first.span.start]) > MAX_WORDS_BEFORE_CALL {
                self.pass_over(body);
            } else {
                mention::add_line(&mut self.mentions, line, text, cells);
            }
        } else if cell::looks_like_call(text) {
            self.mentions.push(Mention::unreadable(line));
        } else if cell::word_count(text) <= MAX_WORDS_OF_VALUE && vocabulary::value(text).is_some() {
            self.mentions.push(Mention::lone_value(line, text));
        }
    }

    fn pass_over(&mut self, body: &Body) {
        if !body.cells.is_empty() {
            self.passed_over.push(body.line);
        }
    }
}

impl Body<'_> {
    fn is_only_cells(&self) -> bool {
        !self.cells.is_empty() && !self.text.contains(|c: char| c.is_alphabetic() && !"xy".contains(c))
    }

    fn is_heading(&self) -> bool {
        PATTERNS.heading.is_match(self.text) && !self.text.contains("find")
    }

    fn is_code(&self) -> bool {
        if !self.cells.is_empty() {
            return PATTERNS.code_with_cells.is_match(self.text);
        }
        PATTERNS.code.is_match(self.text) && !PATTERNS.mistyped_call.is_match(self.text)
    }
}

/// Whether the lines of three numbers mostly count up in their first.
fn has_call_numbers(lines: &[Line]) -> bool {
    let firsts: Vec<i64> = lines.iter().take(SAMPLE_LINES).filter_map(first_of_three_numbers).collect();
    let steps_of_one = firsts.windows(2).filter(|pair| pair[0].checked_add(1) == Some(pair[1])).count();
    firsts.len() > 2 && steps_of_one * 2 >= firsts.len()
}

fn first_of_three_numbers(line: &Line) -> Option<i64> {
    let parts = line.text.split([' ', '\t', ',', ';']).filter(|part| !part.is_empty());
    let numbers: Vec<i64> = parts.map_while(|part| part.parse().ok()).take(4).collect();
    (numbers.len() == 3).then(|| numbers[0])
}

fn without_call_number(text: &str) -> &str {
    let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
    if rest.len() < text.len() { rest.trim_start_matches(',') } else { text }
}
