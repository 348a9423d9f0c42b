//! The inputs of a lab: those that students may check with, those that only grading uses, and spare ones.
//!
//! The ends of each range are always among the first kind. One seed always gives the same inputs.

use std::collections::HashSet;
use std::sync::LazyLock;

use regex::Regex;
use serde::{Deserialize, Serialize};

use super::inputs::{Inputs, Pattern, tests_in};
use crate::base::error::{Result, error};
use crate::base::files::Files;
use crate::maze::carve::Dice;

/// So many inputs are drawn for grading, and at least so many from each pattern.
const DRAWN: usize = 60;
const FROM_EACH: usize = 12;
/// With more ranges than this, not every choice of their ends is tried.
const MAX_CORNERED: usize = 4;
/// All the calls stand in one function, whose size Java limits.
const MAX_CHARACTERS: usize = 24_000;
const MAX_PATTERNS: usize = 200;
const MAX_NEIGHBOURS: usize = 40;
/// Of the tests that are files, students get one in so many.
const PUBLIC_SHARE: usize = 3;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Role {
    /// Students get it with its answer. It is graded too.
    #[default]
    Public,
    Hidden,
    /// Only a fix is tried on it, so that one which fits the others by chance is not believed.
    Spare,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Input {
    /// A call, or what a whole program reads.
    pub text: String,
    pub role: Role,
}

/// Each choice of ends, or else all the low ones and all the high ones.
fn corners(pattern: &Pattern) -> Vec<String> {
    let count = pattern.ranges.len();
    let corner = |is_high: &dyn Fn(usize) -> bool| {
        pattern.with(|nth, range| if is_high(nth) { *range.end() } else { *range.start() })
    };
    match count {
        ..=MAX_CORNERED => (0..1 << count).map(|bits: usize| corner(&|nth| bits >> nth & 1 == 1)).collect(),
        _ => vec![corner(&|_| false), corner(&|_| true)],
    }
}

/// Those just above the low ends. Slips in a base case show there, and in the fewest calls.
fn smallest(pattern: &Pattern) -> Vec<String> {
    let raised = |by: i64, which: Option<usize>| {
        pattern.with(|nth, range| {
            (range.start() + by * i64::from(which.is_none_or(|own| own == nth))).min(*range.end())
        })
    };
    let each = (0..pattern.ranges.len().min(MAX_CORNERED)).map(Some).chain([None]);
    each.flat_map(|which| [1, 2, 3].map(|by| raised(by, which))).collect()
}

/// Every input of a pattern, if it has no more than `most`.
fn every(pattern: &Pattern, most: usize) -> Option<Vec<String>> {
    let mut sizes = pattern.ranges.iter().map(|range| (range.end() - range.start()) as usize + 1);
    let count = sizes.try_fold(1, usize::checked_mul).filter(|&count| count <= most)?;
    let nth_input = |mut rest: usize| {
        pattern.with(|_, range| {
            let size = (range.end() - range.start()) as usize + 1;
            let number = range.start() + (rest % size) as i64;
            rest /= size;
            number
        })
    };
    Some((0..count).map(nth_input).collect())
}

/// `quota` is how many are graded. Half as many again are spare.
fn of_pattern(pattern: &Pattern, quota: usize, dice: &mut Dice) -> Vec<Input> {
    let (ends, wanted) = (corners(pattern), quota + quota / 2);
    let mut others =
        every(pattern, wanted).unwrap_or_else(|| (0..4 * wanted).map(|_| pattern.draw(dice)).collect());
    let mut small = smallest(pattern);
    dice.shuffle(&mut others);
    dice.shuffle(&mut small);
    small.truncate(quota / 3);
    let mut known = HashSet::new();
    let mut texts: Vec<String> = ends.into_iter().filter(|text| known.insert(text.clone())).collect();
    let corner_count = texts.len();
    texts.extend(small.into_iter().chain(others).filter(|text| known.insert(text.clone())));
    // A pattern with few inputs is graded on them all.
    let graded = if every(pattern, wanted).is_some() { wanted } else { quota.max(corner_count + quota / 2) };
    let role = |nth: usize| match nth {
        _ if nth < corner_count => Role::Public,
        _ if nth >= graded => Role::Spare,
        _ if (nth - corner_count).is_multiple_of(2) => Role::Public,
        _ => Role::Hidden,
    };
    texts
        .into_iter()
        .take(graded + quota / 2)
        .enumerate()
        .map(|(nth, text)| Input { text, role: role(nth) })
        .collect()
}

fn of_patterns(texts: &[String], dice: &mut Dice, room: usize) -> Result<Vec<Input>> {
    if texts.len() > MAX_PATTERNS {
        return Err(error!("lab-too-many-inputs", limit = MAX_PATTERNS));
    }
    let patterns = texts.iter().map(|text| Pattern::parse(text)).collect::<Result<Vec<_>>>()?;
    let varied = patterns.iter().filter(|pattern| !pattern.ranges.is_empty()).count();
    let mut quota = (DRAWN / varied.max(1)).max(FROM_EACH);
    loop {
        let all: Vec<Input> = patterns.iter().flat_map(|pattern| of_pattern(pattern, quota, dice)).collect();
        match all.iter().map(|input| input.text.len()).sum::<usize>() {
            size if size <= room => return Ok(all),
            _ if quota > 2 => quota = quota * 2 / 3,
            _ => return Err(error!("lab-calls-too-long", limit = room)),
        }
    }
}

pub(crate) fn inputs(given: &Inputs, files: &dyn Files, seed: u64) -> Result<Vec<Input>> {
    if !given.first_calls.is_empty() && (!given.stdin.is_empty() || !given.tests.is_empty()) {
        return Err(error!("lab-two-kinds"));
    }
    let dice = &mut Dice::new(seed, 0);
    let typed: Vec<String> = given.stdin.iter().map(|text| text.replace("\\n", "\n")).collect();
    let calls: Vec<String> =
        given.first_calls.iter().map(|call| call.trim().trim_end_matches(';').to_owned()).collect();
    let mut all =
        [of_patterns(&calls, dice, MAX_CHARACTERS)?, of_patterns(&typed, dice, usize::MAX)?].concat();
    for folder in &given.tests {
        let mut texts: Vec<String> = tests_in(files, folder)?.into_iter().map(|test| test.text).collect();
        texts.sort_by_key(String::len);
        let role = |nth: usize| if nth.is_multiple_of(PUBLIC_SHARE) { Role::Public } else { Role::Hidden };
        all.extend(texts.into_iter().enumerate().map(|(nth, text)| Input { text, role: role(nth) }));
    }
    all.sort_by_key(|input| input.role);
    let mut known = HashSet::new();
    all.retain(|input| known.insert(input.text.clone()));
    Ok(all)
}

/// Inputs that are not among these, and differ from one of the first few in one number. None is negative unless some was.
pub(crate) fn neighbours(inputs: &[&str]) -> Vec<String> {
    static NUMBER: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"-?\b[0-9]{1,9}\b").expect("a valid pattern"));
    let numbers = |text| {
        NUMBER.find_iter(text).filter_map(|found| Some((found.range(), found.as_str().parse::<i64>().ok()?)))
    };
    let least = inputs.iter().flat_map(|&text| numbers(text)).fold(0, |least, (_, number)| least.min(number));
    let mut known: HashSet<String> = inputs.iter().map(|&text| text.to_owned()).collect();
    let mut found = Vec::new();
    for &text in inputs {
        for (place, number) in numbers(text) {
            let others = [number - 1, number + 1, number + 2, 0].into_iter().filter(|&other| other >= least);
            let texts = others.map(|other| format!("{}{other}{}", &text[..place.start], &text[place.end..]));
            found.extend(texts.filter(|text| known.insert(text.clone())));
        }
        if found.len() >= MAX_NEIGHBOURS {
            break;
        }
    }
    found.truncate(MAX_NEIGHBOURS);
    found
}

#[cfg(test)]
mod tests {
    use super::{Input, Inputs, Role, inputs, neighbours};
    use crate::base::files::Disk;

    fn spread(calls: &[&str], seed: u64) -> Vec<Input> {
        let first_calls = calls.iter().map(|&call| call.to_owned()).collect();
        inputs(&Inputs { first_calls, ..Inputs::default() }, &Disk, seed).unwrap()
    }

    fn count(all: &[Input], role: Role) -> usize {
        all.iter().filter(|input| input.role == role).count()
    }

    #[test]
    fn the_ends_are_public_under_any_seed_and_as_many_others_are_hidden_as_public() {
        for seed in 0..20 {
            let all = spread(&["f({2..900}, {0..700})"], seed);
            for corner in ["f(2, 0)", "f(900, 0)", "f(2, 700)", "f(900, 700)"] {
                assert!(all.contains(&Input { text: corner.to_owned(), role: Role::Public }), "{corner}");
            }
            assert_eq!([Role::Public, Role::Hidden, Role::Spare].map(|role| count(&all, role)), [32, 28, 30]);
        }
        assert_eq!(spread(&["f({1..999})"], 5), spread(&["f({1..999})"], 5));
        assert_ne!(spread(&["f({1..999})"], 5), spread(&["f({1..999})"], 6));
    }

    #[test]
    fn a_small_range_is_graded_whole_and_no_input_comes_twice() {
        let all = spread(&["f({0..79})", "f(3)"], 1);
        assert_eq!((all.len(), count(&all, Role::Spare)), (80, 0));
    }

    #[test]
    fn long_calls_are_drawn_less_often() {
        let all = spread(&[&format!("f([{}])", ["{0..1}"; 400].join(", "))], 1);
        assert!((6..=20).contains(&all.len()), "{}", all.len());
    }

    #[test]
    fn neighbours_differ_in_one_number_and_stay_above_zero() {
        assert_eq!(neighbours(&["f2(0)", "f2(1)"]), ["f2(2)", "f2(3)"]);
    }
}
