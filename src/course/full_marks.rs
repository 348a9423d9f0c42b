//! How a teacher's table says what a column is out of: in its heading, or in a row of its own.

use std::sync::LazyLock;

use regex::Regex;

use crate::base::spreadsheet::Row;
use crate::base::text::fold;

const NUMBER: &str = "[1-9][0-9]{0,3}(?:[.,][0-9]+)?";
const UNIT: &str = r"점(?:\s*만점)?|만점|(?:pts?|points?|marks?)\b";
const WORD: &str = "out of|max(?:imum|points)?|total pts:(?: up to)?|만점|배점";

pub(super) fn is_row_of(row: &Row) -> bool {
    const WORDS: &[&str] = &[
        "pointspossible",
        "possiblepoints",
        "fullmarks",
        "maxpoints",
        "maxmarks",
        "maximumpoints",
        "maximummarks",
        "outof",
        "배점",
        "만점",
    ];
    WORDS.contains(&row.first_word().as_str())
}

/// Under the class, such a row may give the best score instead.
pub(super) fn may_be_row_of(row: &Row) -> bool {
    ["maximum", "maxscore", "points", "totalpoints"].contains(&row.first_word().as_str())
}

/// A number of points, which may have a decimal comma and a unit.
pub(super) fn points(text: &str) -> Option<f64> {
    static WITH_UNIT: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(&format!(r"\s*(?:{UNIT})$")).expect("a valid pattern"));
    let number = WITH_UNIT.replace(fold(text).trim(), "").replace(',', ".");
    number.parse().ok().filter(|points: &f64| points.is_finite())
}

/// A number alone may as well be a week, a date or an average.
pub(super) fn is_bare(text: &str) -> bool {
    text.replace(',', ".").parse::<f64>().is_ok()
}

/// As in `20`, `(20점)` or `/20`.
pub(super) fn in_cell(text: &str) -> Option<f64> {
    points(text.trim_matches(['(', ')', '/', ' '])).filter(|&full| full > 0.0)
}

/// A heading, taken apart.
pub(super) struct Heading {
    /// Folded, and without the full marks.
    pub title: String,
    pub full_marks: Option<f64>,
    /// Whether they are only a number in brackets, which might as well tell columns apart.
    pub is_bare: bool,
}

impl Heading {
    pub fn read(text: &str) -> Self {
        static STATED: LazyLock<Regex> = LazyLock::new(|| {
            let ways = [
                format!(r"\b(?:{WORD})[\s:.]*({NUMBER})(?:\s*(?:{UNIT}))?"),
                // "Lab 4 points" are those of the fourth lab.
                format!(r"(?:[(\[,:\n]|\s-)\s*({NUMBER})\s*(?:{UNIT})(?:\W|$)"),
                format!(r"\b({NUMBER})\s*(?:점|만점|pts)\b"),
                // After a digit, it would be a date.
                format!(r"(?:[^0-9\s]|\s)/\s?({NUMBER})[\s)\]]*$"),
                r"[(\[](%|percent(?:age)?|백분율)[)\]]".to_owned(),
                format!(r"\((?<bare>{NUMBER})\)\s*$"),
            ];
            Regex::new(&ways.join("|")).expect("a valid pattern")
        });
        let text = fold(text);
        let Some(found) = STATED.captures(&text) else {
            return Self { title: text, full_marks: None, is_bare: false };
        };
        let number = found.iter().skip(1).flatten().next().map_or("", |number| number.as_str());
        // The slash's pattern begins with the last sign of the title.
        let start = found.get_match().start() + found[0].find('/').unwrap_or(0);
        Self {
            title: text[..start].trim_end_matches(['(', '[', '-', ',', ' ', '\n']).to_owned(),
            full_marks: Some(points(number).unwrap_or(100.0)),
            is_bare: found.name("bare").is_some(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Heading;

    #[test]
    fn a_heading_gives_its_title_and_its_full_marks() {
        for (text, title, full_marks) in [
            ("과제1 (10점)", "과제1", Some(10.0)),
            ("과제1\n（15점 만점）", "과제1", Some(15.0)),
            ("과제1(배점: 7.5)", "과제1", Some(7.5)),
            ("Lab 4 /20", "lab 4", Some(20.0)),
            ("Lab/20", "lab", Some(20.0)),
            ("Lab 4 (out of 25)", "lab 4", Some(25.0)),
            ("Lab 4 - 50 pts", "lab 4", Some(50.0)),
            ("Lab 4 [Total Pts: 30 Score] |88123", "lab 4", Some(30.0)),
            ("Lab <Numeric MaxPoints:30 Weight:10>", "lab <numeric", Some(30.0)),
            ("Lab 4 (%)", "lab 4", Some(100.0)),
            ("Lab 4 (20%)", "lab 4 (20%)", None),
            ("과제1 (3/15)", "과제1 (3/15)", None),
            ("과제 1 점수", "과제 1 점수", None),
            ("Lab 4 points", "lab 4 points", None),
            ("Lab 4 Marks", "lab 4 marks", None),
            ("과제1(0315)", "과제1(0315)", None),
        ] {
            let heading = Heading::read(text);
            assert_eq!((heading.title.as_str(), heading.full_marks), (title, full_marks), "{text}");
        }
    }
}
