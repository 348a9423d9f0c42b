//! The words that students use for outcomes, values and marks, in English and Korean.

use std::sync::LazyLock;

use regex::{Regex, RegexSet};

use super::patterns::{pattern, pattern_set};
use crate::trace::Finding::{self, Blocked, Exit, Explore, OnPath, OutOfBounds, StillMarked, Wall};

/// The findings that a student's words could mean. A vague word is right for any of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Claim(&'static [Finding]);

impl Claim {
    pub fn allows(self, finding: Finding) -> bool {
        self.0.contains(&finding)
    }

    pub fn likeliest(self) -> Finding {
        self.0[0]
    }

    pub(super) fn is_rejection(self) -> bool {
        !self.allows(Explore) && !self.allows(Exit)
    }
}

/// Words, and the findings that they may mean. The first that matches counts.
const MEANINGS: &[(&str, &[Finding])] = &[
    (
        r"out.?of.?(bound|range|the|maze|grid)|outside|\boob\b|off.(the.)?(grid|board|maze|map|edge)|\bbound|^\W*out\b|\bout\W*(false)?\W*$|범위|밖|벗어|경계",
        &[OutOfBounds],
    ),
    (r"\bwalls?\b|obstacle|벽|장애물", &[Wall]),
    (
        r"\bmark\w* (it |as |the cell )*(visited|path)|unvisited|(방문|경로).{0,3}표시하|미방문",
        &[Explore, Exit],
    ),
    (r"(visited|already|방문|이미).*(blocked|dead.?end|막)", &[Blocked]),
    (r"(visited|already|방문|이미).*(current path|on.(the.)?path|현재 경로)", &[OnPath, StillMarked]),
    (
        r"visited|already|\bseen\b|revisit|been here|이미|방문(함|한|됨|된|했)|재방문|지나온|왔던",
        &[OnPath, Blocked, StillMarked],
    ),
    (r"dead.?end|backtrack|막다른|백트래킹|되돌|후퇴", &[Explore, Blocked]),
    (r"\bexit\b|\bgoal\b|destination|출구|도착|목적지", &[Exit]),
    (r"block|막힘|막힌|막혀|막혔", &[Wall, Blocked, OutOfBounds, OnPath, Explore]),
    (r"invalid|illegal|불가", &[Wall, Blocked, OutOfBounds, OnPath, StillMarked]),
    (r"\bmark|\bpath\b|경로|표시|방문", &[Explore, Exit, OnPath, Blocked, StillMarked]),
    (r"explor|recurs|탐색|재귀", &[Explore]),
    (r"\b(open|free|empty|valid|ok|found|start)\b|빈 ?칸|통로|^\W*길|이동|시작", &[Explore, Exit]),
];

pub(super) fn claim(text: &str) -> Option<Claim> {
    static SET: LazyLock<RegexSet> = LazyLock::new(|| pattern_set(MEANINGS.iter().map(|&(words, _)| words)));
    // "not a wall" and "in bounds" name what the call does not find.
    static DENIED: LazyLock<Regex> = LazyLock::new(|| {
        pattern(
            r"\b(not?|isn't|non)[ -](a |an |the |yet )?(out of \w+|\w+)|\b(in|within) (bounds|range)|\S+ ?(아님|아니\S*|없\S*)|범위 ?(안|내)|방문 ?(안|하지) ?\S*",
        )
    });
    if !text.contains(char::is_alphabetic) {
        return None;
    }
    let first_match = SET.matches(&DENIED.replace_all(text, " ")).iter().next()?;
    let (_, findings) = MEANINGS[first_match];
    Some(Claim(findings))
}

pub(super) fn value(text: &str) -> Option<bool> {
    static VALUE: LazyLock<Regex> = LazyLock::new(|| {
        let lead = r"(?:->|=>|→|⇒|⟶|➔|➜|=|\breturn\w*)\s*";
        pattern(&format!(
            r"(\btrue\b|\bsuccess|참(?:$|[^가-힣]|을)|성공|(?-i:\bT\b)|{lead}1\s*$)|\bfalse\b|\bfail|거짓|실패|(?-i:\bF\b)|{lead}0\s*$"
        ))
    });
    // The pattern's one group holds the words for true.
    VALUE.captures(text).map(|found| found.get(1).is_some())
}

/// In a table's column of return values, a digit or a sign is enough.
pub(super) fn value_in_column(field: &str) -> Option<bool> {
    match field.to_uppercase().as_str() {
        "1" | "O" | "○" | "YES" => Some(true),
        "0" | "X" | "✕" | "×" | "NO" => Some(false),
        text => value(text).or_else(|| {
            let is_typo = |word: &str| strsim::damerau_levenshtein(text, word) == 1;
            [true, false].into_iter().find(|&truth| is_typo(&truth.to_string().to_uppercase()))
        }),
    }
}

/// Whether a field says "as in the row above".
pub(super) fn is_ditto(field: &str) -> bool {
    ["〃", "″", "\"", "”", "“", "''", "′′", "ditto", "same", "상동", "동일", "같음"]
        .contains(&field.trim().to_lowercase().as_str())
}

/// One of the 0, 1, 2 and 3 that a final grid is written in.
pub(super) fn grid_digit(c: char) -> Option<u8> {
    c.to_digit(4).map(|digit| digit as u8)
}

impl From<Finding> for Claim {
    fn from(finding: Finding) -> Self {
        Self(std::slice::from_ref(&FINDINGS[finding as usize]))
    }
}

static FINDINGS: [Finding; Finding::ALL.len()] = Finding::ALL;
