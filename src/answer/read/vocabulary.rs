//! The words that students use for outcomes and values, in English and Korean.

use std::sync::LazyLock;

use regex::{Regex, RegexSet};

use crate::trace::Finding::{self, Blocked, Exit, Explore, OnPath, OutOfBounds, StillMarked, Wall};

/// The findings that a student's words could mean. A vague word is right for any of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Claim(&'static [Finding]);

impl Claim {
    pub fn allows(self, finding: Finding) -> bool {
        self.0.contains(&finding)
    }

    /// The likeliest meaning.
    pub fn main(self) -> Finding {
        self.0[0]
    }

    pub(super) fn is_rejection(self) -> bool {
        !self.allows(Explore) && !self.allows(Exit)
    }
}

/// Builds a pattern that ignores case, in which `\b` is ASCII's, so that `true를` has the word `true`.
pub(super) fn pattern(text: &str) -> Regex {
    Regex::new(&expand(text)).expect("a valid pattern")
}

fn expand(text: &str) -> String {
    format!("(?i){}", text.replace(r"\b", r"(?-u:\b)"))
}

/// The first that matches is the meaning.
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
    static SET: LazyLock<RegexSet> = LazyLock::new(|| {
        RegexSet::new(MEANINGS.iter().map(|(words, _)| expand(words))).expect("valid patterns")
    });
    static DENIED: LazyLock<Regex> = LazyLock::new(|| {
        pattern(
            r"\b(not?|isn't|non)[ -](a |an |the |yet )?(out of \w+|\w+)|\b(in|within) (bounds|range)|\S+ ?(아님|아니\S*|없\S*)|범위 ?(안|내)|방문 ?(안|하지) ?\S*",
        )
    });
    if !text.contains(char::is_alphabetic) {
        return None;
    }
    SET.matches(&DENIED.replace_all(text, " ")).iter().next().map(|index| Claim(MEANINGS[index].1))
}

pub(super) fn value(text: &str) -> Option<bool> {
    static VALUE: LazyLock<Regex> = LazyLock::new(|| {
        let lead = r"(?:->|=>|→|⇒|⟶|➔|➜|=|\breturn\w*)\s*";
        pattern(&format!(
            r"(\btrue\b|\bsuccess|참(?:$|[^가-힣]|을)|성공|(?-i:\bT\b)|{lead}1\s*$)|\bfalse\b|\bfail|거짓|실패|(?-i:\bF\b)|{lead}0\s*$"
        ))
    });
    VALUE.captures(text).map(|found| found.get(1).is_some())
}

impl From<Finding> for Claim {
    fn from(finding: Finding) -> Self {
        Self(std::slice::from_ref(&FINDINGS[finding as usize]))
    }
}

static FINDINGS: [Finding; 8] = Finding::ALL;
