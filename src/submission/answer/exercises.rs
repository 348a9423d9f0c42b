//! Tells where the trace ends and the answers to the sheet's other exercises begin. They name cells too.

use super::line::cells;
use super::patterns::PATTERNS;
use crate::lines::Line;

/// Fewer cells than this may be a description of the maze, with the trace still to come.
const SHORTEST_TRACE: usize = 5;

#[derive(Default)]
pub(super) struct Exercises {
    previous_line: usize,
    /// In a numbered list of calls, "2." is only the next call.
    has_numbered_calls: bool,
    /// Whether the trace stands under a bullet and has none itself, so that bullets head the exercises.
    bullets_are_headings: bool,
    has_ended: bool,
}

impl Exercises {
    /// Takes each line that is not blank in turn, with the number of calls before it.
    pub fn is_past_the_trace(&mut self, line: &Line, calls: usize) -> bool {
        let text = line.text.trim();
        let follows_gap = self.previous_line + 1 < line.place.line;
        self.previous_line = line.place.line;
        let has_bullet = text.starts_with('•');
        let has_cells = || !cells(text).is_empty();

        let may_be_heading = PATTERNS.section.is_match(text) || has_bullet && self.bullets_are_headings;
        if may_be_heading && calls >= SHORTEST_TRACE {
            let stands_out = !self.has_numbered_calls && (follows_gap || !has_cells());
            self.has_ended |= stands_out || is_title(text);
        }
        self.has_numbered_calls |= PATTERNS.numbering.is_match(text) && has_cells();
        if has_bullet {
            self.bullets_are_headings = calls == 0 && !has_cells();
        }
        self.has_ended
    }
}

/// Whether a numbered line is a heading, and not a step of a numbered trace.
fn is_title(text: &str) -> bool {
    !text.starts_with(|c: char| c.is_ascii_digit()) && cells(text).is_empty()
        || ["stack", "스택", "explain", "설명"].iter().any(|word| text.to_lowercase().contains(word))
}
