//! Bold text in Korean, where a particle follows its word with no space: `**미로(maze)**는`.
//!
//! CommonMark ends no emphasis between a sign and a letter, and begins none between a letter and a sign.

use std::ops::Range;
use std::sync::LazyLock;

use pulldown_cmark::{Event, Parser, Tag};
use regex::{Captures, Regex};

/// Invisible, and neither a sign nor a space to Markdown.
const WORD_JOINER: &str = "\u{2060}";

fn is_hangul(letter: char) -> bool {
    ('가'..='힣').contains(&letter)
}

/// What must stand between the stars and the character `inside` them, when `outside` is on their other side.
fn joint(inside: Option<char>, outside: Option<char>) -> &'static str {
    let is_sign = inside.is_some_and(|sign| !sign.is_alphanumeric());
    if is_sign && outside.is_some_and(is_hangul) { WORD_JOINER } else { "" }
}

/// The same Markdown, in which all the bold text is read as bold. Code is left alone.
pub(super) fn mended(source: &str) -> String {
    static BOLD: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"\*\*([^*\s](?:[^*\n]*[^*\s])?)\*\*").expect("a valid pattern"));
    let code: Vec<Range<usize>> = Parser::new(source)
        .into_offset_iter()
        .filter(|(event, _)| matches!(event, Event::Code(_) | Event::Start(Tag::CodeBlock(_))))
        .map(|(_, range)| range)
        .collect();
    let is_in_code = |offset: usize| {
        code.get(code.partition_point(|range| range.end <= offset))
            .is_some_and(|range| range.contains(&offset))
    };
    let mend = |bold: &Captures| {
        let (Range { start, end }, text) = (bold.get_match().range(), &bold[1]);
        if is_in_code(start) || is_in_code(end - 1) {
            return bold[0].to_owned();
        }
        let before = joint(text.chars().next(), source[..start].chars().next_back());
        let after = joint(text.chars().next_back(), source[end..].chars().next());
        format!("**{before}{text}{after}**")
    };
    BOLD.replace_all(source, mend).into_owned()
}
