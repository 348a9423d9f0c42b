//! How names and ids are compared.

use crate::base::text::fold;

/// What Moodle calls a student in English and Korean, where it gives a number in place of a name.
pub(super) const PARTICIPANT_WORDS: [&str; 3] = ["Participant", "참가자", "참여자"];

/// Letters and digits only, as Canvas squashes a name.
pub(crate) fn squash(text: &str) -> String {
    fold(text).chars().filter(|c| c.is_alphanumeric()).collect()
}

pub(super) fn words(text: &str) -> Vec<String> {
    fold(text)
        .split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .map(str::to_owned)
        .collect()
}

/// A name squashed with each of its words first: Jane Doe is also doejane.
pub(super) fn spellings(name: &str) -> Vec<String> {
    let words = words(name);
    (0..words.len()).map(|turn| [&words[turn..], &words[..turn]].concat().concat()).collect()
}

pub(super) fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// The form in which ids are compared. A spreadsheet drops the zeros before a number.
pub(super) fn key(id: &str) -> String {
    let folded = fold(id);
    if is_number(&folded) { folded.trim_start_matches('0').to_owned() } else { folded }
}

/// The number in `Participant 12` or `참가자12`.
pub(crate) fn participant_number(id: &str) -> Option<&str> {
    let rest = PARTICIPANT_WORDS.iter().find_map(|word| id.strip_prefix(word))?;
    Some(rest.trim_start()).filter(|rest| is_number(rest))
}

/// Whether one name has all of the other in it, as `Team A-Ann Ash` and `Ash, Ann B.` have `Ann Ash`.
pub(super) fn one_holds_the_other(first: &str, second: &str) -> bool {
    let holds = |long: &str, short: &str| {
        let (short_words, long_words) = (words(short), words(long));
        spellings(short).iter().any(|spelling| squash(long).contains(spelling))
            || (short_words.len() > 1 && short_words.iter().all(|word| long_words.contains(word)))
    };
    holds(first, second) || holds(second, first)
}

/// Whether two lists that were made apart could mean one person by these names: `Bob Birch` and
/// `Robert Birch`, or `김민수` and `Minsu Kim`.
pub(super) fn may_be_one_person(first: &str, second: &str) -> bool {
    let is_latin = |name: &str| name.chars().any(|c| c.is_ascii_alphabetic());
    let shares_a_word = |one: &str, other: &str| {
        words(one).iter().any(|word| word.chars().count() > 2 && squash(other).contains(word))
    };
    first.is_empty()
        || second.is_empty()
        || is_latin(first) != is_latin(second)
        || one_holds_the_other(first, second)
        || shares_a_word(first, second)
        || shares_a_word(second, first)
}
