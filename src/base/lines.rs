//! Lines of text with their places, whatever ends them.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;

use super::message::Place;

/// A line, or a string literal that stands for one.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Line<'a> {
    pub text: &'a str,
    /// Where its first character is.
    pub place: Place,
}

impl Line<'_> {
    /// The place of the character with this index.
    pub fn at(&self, index: usize) -> Place {
        Place { line: self.place.line, column: self.place.column + index }
    }
}

/// Splits at LF, CRLF and CR.
#[derive(Clone, Debug)]
pub(crate) struct Lines<'a> {
    rest: &'a str,
    number: usize,
}

impl<'a> Lines<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { rest: text, number: 1 }
    }
}

impl<'a> Iterator for Lines<'a> {
    type Item = Line<'a>;

    fn next(&mut self) -> Option<Line<'a>> {
        if self.rest.is_empty() {
            return None;
        }
        let end = memchr::memchr2(b'\n', b'\r', self.rest.as_bytes()).unwrap_or(self.rest.len());
        let (text, rest) = self.rest.split_at(end);
        self.rest = rest.strip_prefix("\r\n").or_else(|| rest.get(1..)).unwrap_or("");
        self.number += 1;
        Some(Line { text, place: Place { line: self.number - 1, column: 1 } })
    }
}

pub(crate) fn place_of(text: &str, wanted: char) -> Option<Place> {
    text.find(wanted)?;
    Lines::new(text).find_map(|line| line.text.chars().position(|c| c == wanted).map(|index| line.at(index)))
}

/// Undoes what word processors, web pages and Korean input methods do to plain characters.
pub(crate) fn tidy(text: &str) -> Cow<'_, str> {
    if text.is_ascii() && !text.contains('\x1a') {
        return Cow::Borrowed(text);
    }
    let plain = |c: char| match c {
        '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' | '\u{fe0e}' | '\u{fe0f}' | '\x1a' => None,
        '\u{85}' | '\u{2028}' | '\u{2029}' => Some('\n'),
        '‘' | '’' => Some('\''),
        '“' | '”' => Some('"'),
        '‐' | '‑' | '‒' | '–' | '—' | '−' | '﹣' => Some('-'),
        '！'..='～' => char::from_u32(c as u32 - 0xfee0),
        c if !c.is_ascii() && c.is_whitespace() => Some(' '),
        c => Some(c),
    };
    Cow::Owned(text.nfc().filter_map(plain).collect())
}
