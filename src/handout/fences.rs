//! The fences of a lesson's blocks. One that leaves a doubt is refused, since a key might be printed on the sheets.

use std::ops::Range;

use pulldown_cmark::{CodeBlockKind, Event, Tag};

use super::mending::is_key;
use crate::base::error::{Error, Result, error};
use crate::base::message::Place;

const NAME: &str = "mazetrace";

/// A block between two fences, of ours or of code.
struct Fenced<'a> {
    /// The first word after the fence.
    name: &'a str,
    argument: &'a str,
    range: Range<usize>,
}

fn name_and_argument<'a>(event: &'a Event) -> Option<(&'a str, &'a str)> {
    let Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(info))) = event else { return None };
    Some(info.split_once([' ', '\t', ':']).unwrap_or((info, "")))
}

/// What follows `mazetrace` on the line that opens one of our blocks.
pub(super) fn argument<'a>(event: &'a Event) -> Option<&'a str> {
    name_and_argument(event).filter(|(name, _)| name.eq_ignore_ascii_case(NAME)).map(|(_, argument)| argument)
}

fn at(source: &str, offset: usize, cause: Error) -> Error {
    cause.at(Place::line(Place::of(source, offset).line))
}

/// Whether a text ends as a sentence or a heading does, and has no sign of code in it.
fn is_prose(text: &str) -> bool {
    let last = text.trim_end().lines().last().unwrap_or_default();
    let ends_well = last.ends_with(['.', ':', '?', '!', '다', '요']) || last.starts_with("##");
    let is_code = |line: &str| line.starts_with([' ', '\t']) || line.trim_end().ends_with([';', '{', '}']);
    // A row of a maze may end in a dot.
    ends_well && last.contains(char::is_alphabetic) && !text.lines().any(is_code)
}

impl Fenced<'_> {
    fn lines<'a>(&self, source: &'a str) -> Vec<&'a str> {
        source[self.range.clone()].trim_end().lines().collect()
    }

    fn check_own(&self, source: &str, next: Option<&Fenced>) -> Result<()> {
        let lines = self.lines(source);
        let [_, inner @ .., closing] = &lines[..] else {
            return Err(at(source, self.range.start, error!("lesson-unclosed-block")));
        };
        let runs_into_another = inner.iter().any(|line| line.starts_with("```mazetrace"));
        if runs_into_another || !closing.trim_start_matches(['>', ' ', '\t']).starts_with(['`', '~']) {
            return Err(at(source, self.range.start, error!("lesson-unclosed-block")));
        }
        // Code inside a key reads as the key's end, a paragraph, and a block of code, with no empty line around it.
        // Then the key seems to break off, the paragraph is no sentence, or the block seems to be empty.
        let breaks_off = inner
            .last()
            .is_none_or(|line| line.trim_end().ends_with(':') || ["", "key"].contains(&line.trim()));
        let is_cut = is_key(self.argument, inner.iter().copied())
            && next.filter(|next| next.name.is_empty()).is_some_and(|next| {
                let between = &source[self.range.end..next.range.start];
                let is_tight = !between.starts_with("\n\n") && !between.ends_with("\n\n");
                let is_odd = breaks_off || !is_prose(between) || next.lines(source).len() < 3;
                is_tight && !between.trim().is_empty() && is_odd
            });
        if is_cut { Err(at(source, self.range.end, error!("lesson-key-ends-early"))) } else { Ok(()) }
    }

    fn check(&self, source: &str, next: Option<&Fenced>) -> Result<()> {
        let cause = match strsim::damerau_levenshtein(&self.name.to_lowercase(), NAME) {
            0 => return self.check_own(source, next),
            1 | 2 => error!("lesson-misspelt-fence", name = self.name),
            _ => return Ok(()),
        };
        Err(at(source, self.range.start, cause))
    }
}

pub(super) fn check(source: &str, events: &[(Event, Range<usize>)]) -> Result<()> {
    let mut blocks = Vec::new();
    for (event, range) in events {
        blocks.extend(name_and_argument(event).map(|(name, argument)| Fenced {
            name,
            argument,
            range: range.clone(),
        }));
    }
    blocks.iter().enumerate().try_for_each(|(index, block)| block.check(source, blocks.get(index + 1)))
}
