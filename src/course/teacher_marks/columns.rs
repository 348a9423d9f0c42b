//! Which column of the teacher's table holds the points of each exercise, and on what scale.

use std::sync::LazyLock;

use regex::Regex;

use crate::base::error::{Result, error};
use crate::base::message::Place;
use crate::base::spreadsheet::{Row, heading};
use crate::base::text::excerpt;
use crate::course::exercise::Exercise;
use crate::course::full_marks::{self, Heading};
use crate::course::listing::Listing;
use crate::course::sheet::SetExercise;

/// The column of one exercise.
pub(super) struct Column {
    pub at: usize,
    exercise: SetExercise,
    /// What the teacher marks it out of, which may not be what the sheet does.
    out_of: f64,
}

/// The number that a heading begins with, as in "2. Draw the stack (1)", "Q2" or "2번", and the words after it.
/// "2주차" and "2/14" have none.
fn numbered(text: &str) -> Option<(usize, String)> {
    static NUMBERED: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(
            r"(?s)^(?:q|question|ex|exercise|problem|no|#|문제|문항|문)?[.\s]*([0-9]{1,2})(?:번|\b)(.*)",
        )
        .expect("a valid pattern")
    });
    let title = Heading::read(text).title;
    let (_, [number, rest]) = NUMBERED.captures(title.trim())?.extract();
    Some((number.parse().ok()?, heading(rest))).filter(|_| !rest.starts_with('/'))
}

/// Whether the words after an exercise's number agree that the column holds its points.
fn agree(words: &str, exercise: Exercise) -> bool {
    let own: &[&str] = match exercise {
        Exercise::Table => &["trac", "표"],
        Exercise::Stack => &["스택"],
        Exercise::Backtrack => &["백트래킹"],
        Exercise::Grid => &["미로", "격자"],
        Exercise::Order => &["순서"],
        Exercise::Bug => &["버그"],
        Exercise::Wall => &["벽"],
    };
    let has_any = |some: &[&str]| some.iter().any(|word| words.contains(word));
    let is_plain = ["", "score", "points", "mark", "marks", "점수", "문제", "문항"].contains(&words);
    (is_plain || has_any(&[exercise.id()]) || has_any(own)) && !has_any(&["감점", "deduct", "penalt"])
}

fn has_numbers(listing: &Listing, column: usize) -> bool {
    let mut cells = listing.entries().map(|row| listing.rows[row].cell(Some(column)));
    cells.any(|cell| cell.starts_with(|c: char| c.is_ascii_digit()))
}

impl Column {
    /// `None` if the list has none for it.
    fn find(listing: &Listing, number: usize, exercise: SetExercise) -> Result<Option<Self>> {
        let text = |at: usize| listing.headings().cell(Some(at));
        let quoted = |at: usize| excerpt(text(at), 40);
        let words = |at: usize| numbered(text(at)).filter(|(own, _)| *own == number).map(|(_, words)| words);
        let is_its = |at: usize| {
            heading(&Heading::read(text(at)).title) == exercise.name.id()
                || words(at).is_some_and(|words| agree(&words, exercise.name))
        };
        let claimed = (0..listing.headings().cells.len()).filter(|&at| is_its(at) || words(at).is_some());
        let at = match Vec::from_iter(claimed.clone().filter(|&at| has_numbers(listing, at)))[..] {
            [first, second, ..] => {
                return Err(error!("marks-two-columns", first = quoted(first), second = quoted(second)));
            }
            [only] if is_its(only) => only,
            [only] => return Err(error!("marks-other-words", heading = quoted(only), number = number)),
            [] => match claimed.clone().find(|&at| is_its(at)) {
                Some(empty) => empty,
                None => return Ok(None),
            },
        };
        let in_row = listing.full_marks(at).and_then(full_marks::in_cell);
        let out_of = in_row.or(Heading::read(text(at)).full_marks).unwrap_or(exercise.points);
        Ok(Some(Self { at, exercise, out_of }))
    }

    /// As in `2`, `2점`, `2/4` or `50%`.
    fn read(&self, text: &str) -> Option<f64> {
        if let Some(percent) = text.strip_suffix('%') {
            return Some(full_marks::points(percent)? / 100.0 * self.out_of);
        }
        // Out of anything else, "1/2" might be half a point, or half of the points.
        let is_whole = |whole: &str| full_marks::points(whole) == Some(self.out_of);
        full_marks::points(
            text.split_once('/').filter(|(_, whole)| is_whole(whole)).map_or(text, |(part, _)| part),
        )
    }

    pub fn points(&self, row: &Row) -> Result<Option<(Exercise, f64)>> {
        let (text, SetExercise { name, points: full }) = (row.cell(Some(self.at)), self.exercise);
        match self.read(text) {
            // An empty cell may be formatted for a percentage.
            _ if text.is_empty() || text == "%" => Ok(None),
            Some(points) if (0.0..=self.out_of).contains(&points) => {
                Ok(Some((name, (points / self.out_of * full * 1e4).round() / 1e4)))
            }
            _ => Err(error!(
                "marks-bad-points",
                text = excerpt(text, 20),
                name = name.id(),
                most = self.out_of
            )
            .at(Place::line(row.line))),
        }
    }
}

/// A table whose numbered columns go on past the last exercise is of something else, such as the weeks of a term.
pub(super) fn of_exercises(listing: &Listing, exercises: &[SetExercise]) -> Result<Vec<Column>> {
    let is_one_more =
        |text: &&String| numbered(text).is_some_and(|(number, _)| number == exercises.len() + 1);
    if let Some(text) = listing.headings().cells.iter().find(is_one_more) {
        return Err(error!("marks-more-columns", heading = excerpt(text, 40), count = exercises.len()));
    }
    let found = (1..).zip(exercises).map(|(number, &exercise)| Column::find(listing, number, exercise));
    found.filter_map(Result::transpose).collect()
}
