//! What any program is tried on: calls that we make, or text that it reads.
//!
//! `{A..B}` in a call or a text stands for a whole number from A to B. One seed always draws the same numbers.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use regex::{Captures, Regex};
use serde::Deserialize;

use crate::base::error::{Result, error};
use crate::base::files::{Files, MIB};
use crate::base::text;
use crate::maze::carve::Dice;

const MAX_TESTS: usize = 1000;
/// So many numbers lie between A and B at most.
const MAX_SPAN: i64 = u32::MAX as i64;

static RANGE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"\{(-?[0-9]+)\.\.(-?[0-9]+)\}").expect("a valid pattern"));

/// Each field is an option, and a key under `[program]`.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[serde(default)]
pub(crate) struct Inputs {
    /// A call to make in place of the program's own start, such as 'gcd({30..99}, 12)'. {A..B} is a number from A to B
    #[cfg_attr(feature = "cli", arg(long = "first-call", value_name = "CALL"))]
    pub first_calls: Vec<String>,
    /// What to type in, with \n between lines
    #[cfg_attr(feature = "cli", arg(long, value_name = "TEXT", allow_hyphen_values = true))]
    pub stdin: Vec<String>,
    /// A folder of files NAME.in, each of which the program reads in one run
    #[cfg_attr(feature = "cli", arg(long, value_name = "DIR"))]
    pub tests: Vec<PathBuf>,
}

/// What one run of a whole program reads.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Typed {
    pub text: String,
    /// Set if it is one of the tests.
    pub file: Option<PathBuf>,
}

/// The inputs with their numbers drawn.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Drawn {
    pub first_calls: Vec<String>,
    pub typed: Vec<Typed>,
}

/// A call or a text, with ranges in it.
pub(super) struct Pattern<'a> {
    text: &'a str,
    pub ranges: Vec<RangeInclusive<i64>>,
}

impl<'a> Pattern<'a> {
    pub fn parse(text: &'a str) -> Result<Self> {
        let range = |found: Captures| {
            let ends = found[1].parse::<i64>().ok().zip(found[2].parse::<i64>().ok());
            let fits = |&(low, high): &(i64, i64)| {
                high.checked_sub(low).is_some_and(|span| (0..MAX_SPAN).contains(&span))
            };
            ends.filter(fits)
                .map(|(low, high)| low..=high)
                .ok_or_else(|| error!("bad-number-range", text = &found[0]))
        };
        Ok(Self { text, ranges: RANGE.captures_iter(text).map(range).collect::<Result<_>>()? })
    }

    /// `number` is given each range in turn, with its place among them.
    pub fn with(&self, mut number: impl FnMut(usize, &RangeInclusive<i64>) -> i64) -> String {
        let mut numbers = self.ranges.iter().enumerate().map(|(nth, range)| number(nth, range));
        RANGE
            .replace_all(self.text, |_: &Captures| numbers.next().unwrap_or_default().to_string())
            .into_owned()
    }

    pub fn draw(&self, dice: &mut Dice) -> String {
        self.with(|_, range| number_in(range, dice))
    }
}

pub(super) fn number_in(range: &RangeInclusive<i64>, dice: &mut Dice) -> i64 {
    range.start() + dice.below((range.end() - range.start()) as usize + 1) as i64
}

pub(crate) fn with_low_ends(pattern: &str) -> Result<String> {
    Ok(Pattern::parse(pattern)?.with(|_, range| *range.start()))
}

fn with_numbers(pattern: &str, dice: &mut Dice) -> Result<String> {
    Ok(Pattern::parse(pattern)?.draw(dice))
}

/// In the order of their names.
pub(crate) fn tests_in(files: &dyn Files, folder: &Path) -> Result<Vec<Typed>> {
    let children = files.children(folder).map_err(|_| error!("tests-none").in_file(folder))?;
    let paths = children.flatten().map(|child| folder.join(child.name));
    let is_test = |path: &PathBuf| path.extension().is_some_and(|kind| kind.eq_ignore_ascii_case("in"));
    let mut paths: Vec<PathBuf> = paths.filter(is_test).take(MAX_TESTS + 1).collect();
    paths.sort();
    let read = |path: PathBuf| {
        let text = text::decode(&files.read(&path, MIB)?).replace("\r\n", "\n");
        Ok(Typed { text, file: Some(path) })
    };
    match paths.len() {
        0 => Err(error!("tests-none").in_file(folder)),
        1..=MAX_TESTS => paths.into_iter().map(read).collect(),
        _ => Err(error!("too-many-files", limit = MAX_TESTS).in_file(folder)),
    }
}

impl Inputs {
    pub fn is_empty(&self) -> bool {
        self.first_calls.is_empty() && self.stdin.is_empty() && self.tests.is_empty()
    }

    /// Each draw with the same dice gives other numbers.
    pub fn draw(&self, files: &dyn Files, dice: &mut Dice) -> Result<Drawn> {
        let mut drawn = Drawn::default();
        for call in &self.first_calls {
            drawn.first_calls.push(with_numbers(call, dice)?);
        }
        for text in &self.stdin {
            drawn.typed.push(Typed { text: with_numbers(&text.replace("\\n", "\n"), dice)?, file: None });
        }
        for folder in &self.tests {
            drawn.typed.extend(tests_in(files, folder)?);
        }
        Ok(drawn)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::{Dice, with_numbers};

    #[test]
    fn a_range_gives_each_of_its_numbers_and_other_braces_stay() {
        let draw = |seed| with_numbers("f({-1..1}, {7..7}, {1, 2})", &mut Dice::new(seed, 0)).unwrap();
        let all: BTreeSet<String> = (0..40).map(draw).collect();
        assert_eq!(Vec::from_iter(all), ["f(-1, 7, {1, 2})", "f(0, 7, {1, 2})", "f(1, 7, {1, 2})"]);
        assert_eq!(draw(3), draw(3));
    }

    #[test]
    fn a_range_that_is_empty_or_too_wide_is_refused() {
        for range in ["{2..1}", "{0..9999999999}", "{1..99999999999999999999}"] {
            assert_eq!(with_numbers(range, &mut Dice::new(1, 0)).unwrap_err().id(), "bad-number-range");
        }
    }
}
