//! Finds the cells that a text names: `(0, 1)`, `[0][1]`, `x = 0 y = 1`, `0,1` or `0 1`.

use std::ops::Range;

use regex::Captures;

use super::patterns::PATTERNS;
use crate::maze::Pos;

/// A line with more words than this is a sentence, whatever else is in it.
const MAX_WORDS_OF_CALL: usize = 7;

pub(super) struct WrittenCell {
    pub pos: Pos,
    /// The bytes that it takes in the text.
    pub span: Range<usize>,
}

/// The cells in the first of the forms that the text has.
pub(super) fn find_all(text: &str) -> Vec<WrittenCell> {
    for form in &PATTERNS.cells {
        let cells: Vec<_> = form.captures_iter(text).filter_map(|found| read(&found, text)).collect();
        if !cells.is_empty() {
            return cells;
        }
    }
    Vec::new()
}

pub(super) fn has_any(text: &str) -> bool {
    !find_all(text).is_empty()
}

fn read(found: &Captures, text: &str) -> Option<WrittenCell> {
    let (label, first, second) = (found.get(1), found.get(2)?, found.get(3)?);
    let number = |digits: &str| digits.replace(' ', "").parse().ok();
    let pos = Pos::new(number(first.as_str())?, number(second.as_str())?);
    let is_y_first = label.is_some_and(|label| label.as_str().eq_ignore_ascii_case("y"));

    let mut span = found.get_match().range();
    // The form that finds "wall 2 3 false" matches the whole line, but the words are not part of the cell.
    if span == (0..text.len()) {
        if !text.starts_with(['(', '[']) {
            span.start = first.start();
        }
        span.end = text.floor_char_boundary(second.end() + 1);
    }
    Some(WrittenCell { pos: if is_y_first { pos.transposed() } else { pos }, span })
}

/// Whether a line with no readable cell was meant as a call: `find(O, 2)`.
pub(super) fn looks_like_call(text: &str) -> bool {
    PATTERNS.call_like.is_match(text) && word_count(text) <= MAX_WORDS_OF_CALL
}

/// Numbers and signs are not counted.
pub(super) fn word_count(text: &str) -> usize {
    text.split_whitespace().filter(|word| word.contains(char::is_alphabetic)).count()
}
