//! Cuts the lines of a trace into mentions: each cell, with the words that belong to it.

use std::collections::HashSet;

use super::cell::{WrittenCell, word_count};
use super::patterns::PATTERNS;
use super::vocabulary;
use crate::maze::Pos;

/// How far back to look for a cell's earlier mention, so that a long answer is read in linear time.
const LOOK_BACK: usize = 2000;
const WORDS_FOR_ENDS: [&str; 6] = ["start", "exit", "goal", "end", "시작", "출구"];

pub(super) struct Mention<'a> {
    pub line: usize,
    pub subject: Subject,
    pub before: &'a str,
    pub after: &'a str,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Subject {
    Cell(Pos),
    /// `find(O, 2)`
    UnreadableCell,
    /// `return false`
    LoneValue,
}

impl<'a> Mention<'a> {
    pub fn unreadable(line: usize) -> Self {
        Self { line, subject: Subject::UnreadableCell, before: "", after: "" }
    }

    pub fn lone_value(line: usize, text: &'a str) -> Self {
        Self { line, subject: Subject::LoneValue, before: "", after: text }
    }

    pub fn pos(&self) -> Option<Pos> {
        match self.subject {
            Subject::Cell(pos) => Some(pos),
            Subject::UnreadableCell | Subject::LoneValue => None,
        }
    }

    /// `find` in "find(0, 1)", and `wall` in "wall at 2,3".
    pub fn word_before(&self) -> Option<&'a str> {
        let word = PATTERNS.word_before.captures(self.before)?.get(1)?.as_str();
        word.contains(char::is_alphabetic).then_some(word)
    }

    /// "Start: (0, 0)" or "Exit = (7, 7)".
    fn describes_maze(&self) -> bool {
        self.before.trim_end().ends_with([':', '='])
            && self.word_before().is_some_and(|word| WORDS_FOR_ENDS.contains(&word.to_lowercase().as_str()))
    }
}

/// Adds a mention for each of a line's `cells`, but for those that are only referred to.
pub(super) fn add_line<'a>(
    mentions: &mut Vec<Mention<'a>>,
    line: usize,
    text: &'a str,
    cells: &[WrittenCell],
) {
    let Some(first) = cells.first() else { return };
    let is_return = PATTERNS.returning.is_match(&text[..first.span.start]);
    let mut words_end = 0;
    for (index, cell) in cells.iter().enumerate() {
        let mut before = &text[words_end..cell.span.start];
        words_end = end_of_words(text, cell, cells.get(index + 1));
        let after = &text[cell.span.end..words_end];

        if index == 0 && cells.len() > 1 {
            // In "find(0, 1): find(-1, 1), find(0, 2)", an earlier call heads the calls that it makes.
            if after.starts_with(':') && was_mentioned(cell.pos, mentions) {
                continue;
            }
            // In "Visited in order: (0, 0), (0, 1)", the words head the list and are no outcome.
            if before.trim_end().ends_with(':') && word_count(before) > 1 {
                before = "";
            }
        }

        let previous_end = if index == 0 { 0 } else { cells[index - 1].span.end };
        if !is_only_referred_to(&text[previous_end..cell.span.start], after) {
            mentions.push(Mention { line, subject: Subject::Cell(cell.pos), before, after });
        } else if index == 1
            && let Some(last) = mentions.last_mut()
            && last.line == line
        {
            // In "(0, 1) is a dead end, so back to (0, 0)", all the words are about the first cell.
            last.after = &text[first.span.end..];
        }
        // Any further cell on a return's line only says where the search goes on.
        if is_return {
            break;
        }
    }
}

/// What lies between two cells belongs to the first, except for the function's name before the second.
fn end_of_words(text: &str, cell: &WrittenCell, next: Option<&WrittenCell>) -> usize {
    let Some(next) = next else { return text.len() };
    let between = &text[cell.span.end..next.span.start];
    cell.span.end + between.trim_end_matches(|c: char| c.is_alphanumeric() || c == '_').len()
}

fn was_mentioned(pos: Pos, mentions: &[Mention]) -> bool {
    mentions.iter().rev().take(LOOK_BACK).any(|mention| mention.subject == Subject::Cell(pos))
}

/// "back to (0, 0)", "(0, 2) is not called" or "(0, 0)으로 돌아감".
fn is_only_referred_to(before: &str, after: &str) -> bool {
    if PATTERNS.no_call.is_match(before) {
        return true;
    }
    // In English, a "back to" after a cell leads to the next one. Korean puts those words after their cell.
    let is_about_this_cell = after.contains("call") || !after.is_ascii();
    is_about_this_cell && PATTERNS.no_call.is_match(after) && vocabulary::value(after).is_none()
}

/// Where most lines name a caller and its call, as in "(0, 0) -> (0, 1)", keeps only the call.
pub(super) fn without_callers(mentions: Vec<Mention>) -> Vec<Mention> {
    let lines: Vec<&[Mention]> = mentions.chunk_by(|a, b| a.line == b.line).collect();
    let Some(caller_place) = [0, 1].into_iter().find(|&place| has_callers_at(place, &lines)) else {
        return mentions;
    };
    let mut is_kept: Vec<bool> = Vec::with_capacity(mentions.len());
    for line in &lines {
        is_kept.extend((0..line.len()).map(|place| line.len() != 2 || place != caller_place));
    }
    // The first caller of all has no line of its own as a call.
    is_kept[0] = true;
    mentions.into_iter().zip(is_kept).filter_map(|(mention, is_kept)| is_kept.then_some(mention)).collect()
}

/// Whether three lines in four have two cells, and the one at `place` was named on an earlier line.
fn has_callers_at(place: usize, lines: &[&[Mention]]) -> bool {
    if lines.len() <= 2 {
        return false;
    }
    let first_caller = lines[0].get(place).unwrap_or(&lines[0][0]);
    let mut seen = HashSet::from([first_caller.pos()]);
    let mut with_caller = 0;
    for line in lines {
        if line.len() == 2 && seen.contains(&line[place].pos()) {
            with_caller += 1;
        }
        seen.extend(line.iter().map(Mention::pos));
    }
    with_caller * 4 >= lines.len() * 3
}

/// "Start: (0, 0)" and "Exit: (7, 7)" above the calls are no calls.
pub(super) fn without_maze_description(mut mentions: Vec<Mention>) -> Vec<Mention> {
    let described = mentions.iter().take_while(|mention| mention.describes_maze()).count();
    // Unless the trace repeats the start, "Start: (0, 0)" is its first call too.
    let is_first_call =
        described > 0 && mentions.get(described).is_some_and(|next| next.pos() != mentions[0].pos());
    let kept = usize::from(is_first_call);
    mentions.drain(kept..described);
    mentions
}
