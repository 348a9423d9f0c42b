//! Tells where the trace ends and the answers to the sheet's other exercises begin. They name cells too.

use super::cell;
use super::patterns::PATTERNS;
use crate::base::lines::Line;

/// Fewer cells than this may be a description of the maze, with the trace still to come.
const SHORTEST_TRACE: usize = 5;
/// Beginnings that make a heading only if the first stood above the trace, each with that of the second.
const HEADINGS: [(&str, &str); 2] = [("•", "•"), ("1 ", "2 ")];

#[derive(Default)]
pub(super) struct Exercises {
    previous_line: usize,
    /// In a numbered list of calls, "2." is only the next call.
    has_numbered_calls: bool,
    /// How the next heading begins, if the trace stands under a heading such as "• Trace" or "1 Trace".
    next_heading: Option<&'static str>,
    has_ended: bool,
}

impl Exercises {
    /// Takes each line that is not blank in turn, with the number of calls before it.
    pub fn is_past_the_trace(&mut self, line: &Line, calls: usize) -> bool {
        let text = line.text.trim();
        let follows_gap = self.previous_line + 1 < line.place.line;
        self.previous_line = line.place.line;
        let is_next_heading = self.next_heading.is_some_and(|start| text.starts_with(start));
        let has_cells = || cell::has_any(text);

        let may_be_heading = PATTERNS.section.is_match(text) || is_next_heading;
        if may_be_heading && calls >= SHORTEST_TRACE {
            let stands_out = !self.has_numbered_calls && (follows_gap || !has_cells());
            self.has_ended |= stands_out || is_title(text);
        }
        self.has_numbered_calls |= PATTERNS.numbering.is_match(text) && has_cells();
        if let Some((_, next)) = HEADINGS.into_iter().find(|(first, _)| text.starts_with(first)) {
            // Otherwise the calls themselves have bullets or numbers.
            self.next_heading = (calls == 0 && !has_cells()).then_some(next);
        }
        self.has_ended
    }
}

/// Whether a numbered line is a heading, and not a step of a numbered trace.
fn is_title(text: &str) -> bool {
    let is_spelt_out = !text.starts_with(|c: char| c.is_ascii_digit()) && !cell::has_any(text);
    is_spelt_out || ["stack", "스택", "explain", "설명"].iter().any(|word| text.to_lowercase().contains(word))
}
