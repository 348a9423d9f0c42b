//! Knows what `grade` itself has written, so that an earlier run's pages are not graded as students.

use std::sync::LazyLock;

use regex::Regex;

use super::COLUMNS;
use super::data::CSV_COLUMNS;
use crate::words::{Lang, say};

/// How each of our pages and tables begins in one language.
fn openings(lang: Lang) -> Vec<String> {
    let joined = |ids: &[&str], between: &str| {
        ids.iter().map(|id| regex::escape(&say!(lang, id))).collect::<Vec<_>>().join(between)
    };
    let title = format!("(?:{})(?:: .*)?", joined(&["feedback-title", "class-title"], "|"));
    vec![
        format!(r#"(?s:<!doctype html>.*Content-Security-Policy.*)<title>{title}</title>"#),
        format!(r"# {title}\r?\n\r?\n"),
        format!(r"{}\r?\n", joined(&CSV_COLUMNS, ",")),
        format!(r" *{}\r?\n", joined(&COLUMNS, " +")),
    ]
}

/// Whether a text that begins like this is a table, page or data file of ours.
pub(crate) fn is_results(start: &str) -> bool {
    static OPENINGS: LazyLock<Regex> = LazyLock::new(|| {
        let data = [
            r#"\{\s*"format": "mazetrace-grades""#,
            r#"<\?xml[^>]*>\s*<testsuites[^>]*>\s*<testsuite name="mazetrace""#,
        ];
        let all: Vec<String> =
            Lang::ALL.iter().flat_map(|&lang| openings(lang)).chain(data.map(str::to_owned)).collect();
        Regex::new(&format!(r"\A(?:{})", all.join("|"))).expect("a valid pattern")
    });
    OPENINGS.is_match(start)
}
