//! The teacher's own points for exercises: a table with a row for each student and a column for each exercise.

use std::collections::HashMap;
use std::path::Path;
use std::sync::LazyLock;

use regex::Regex;

use super::exercise::Exercise;
use super::full_marks::{self, Heading};
use super::listing::Listing;
use super::roll::Person;
use super::roster;
use super::sheet::SetExercise;
use crate::base::error::{Result, error};
use crate::base::files::{Files, MIB};
use crate::base::message::Place;
use crate::base::spreadsheet::{self, Row, heading};
use crate::base::text::{excerpt, fold};

const DEDUCTIONS: [&str; 3] = ["감점", "deduct", "penalt"];

/// One row that has some points in it.
pub(crate) struct TeacherMarks {
    pub person: Person,
    pub points: Vec<(Exercise, f64)>,
    /// The file and the line.
    pub origin: String,
}

/// The column of one exercise.
struct Column {
    at: usize,
    exercise: SetExercise,
    /// What the teacher marks it out of, which may not be what the sheet does.
    out_of: f64,
}

/// The number of the exercise that a heading begins with, as in "2. Draw the stack (1)", "Q2" or "2번". "2주차" has none.
fn number_in(heading: &str) -> Option<usize> {
    static NUMBERED: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"^(?:q|question|ex|exercise|problem|no|#|문제|문항|문)?[.\s]*([0-9]{1,2})(?:번|\b)")
            .expect("a valid pattern")
    });
    NUMBERED.captures(fold(heading).trim())?[1].parse().ok()
}

impl Column {
    /// `None` if the list has none for it.
    fn find(listing: &Listing, number: usize, exercise: SetExercise) -> Result<Option<Self>> {
        let (headings, name) = (listing.headings(), exercise.name.id());
        let is_named = |at: &usize| {
            let text = headings.cell(Some(*at));
            heading(&Heading::read(text).title) == name || number_in(text) == Some(number)
        };
        let has_number = |at: &usize| {
            listing
                .entries()
                .any(|row| listing.rows[row].cell(Some(*at)).starts_with(|c: char| c.is_ascii_digit()))
        };
        let named: Vec<usize> = (0..headings.cells.len()).filter(is_named).collect();
        let quoted = |at: usize| excerpt(headings.cell(Some(at)), 40);
        let at = match (named.first(), &Vec::from_iter(named.iter().copied().filter(has_number))[..]) {
            (_, &[first, second, ..]) => {
                return Err(error!("marks-two-columns", first = quoted(first), second = quoted(second)));
            }
            (_, &[only]) | (Some(&only), []) => only,
            (None, []) => return Ok(None),
        };
        if DEDUCTIONS.iter().any(|word| heading(&quoted(at)).contains(word)) {
            return Err(error!("marks-deductions", heading = quoted(at)));
        }
        let in_row = listing.full_marks_row(at).and_then(full_marks::in_cell);
        let out_of = in_row.or(Heading::read(headings.cell(Some(at))).full_marks).unwrap_or(exercise.points);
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

    fn points(&self, row: &Row) -> Result<Option<(Exercise, f64)>> {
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
fn columns(listing: &Listing, exercises: &[SetExercise]) -> Result<Vec<Column>> {
    let is_one_more = |text: &&String| number_in(text) == Some(exercises.len() + 1);
    if let Some(text) = listing.headings().cells.iter().find(is_one_more) {
        return Err(error!("marks-more-columns", heading = excerpt(text, 40), count = exercises.len()));
    }
    let found = (1..).zip(exercises).map(|(number, &exercise)| Column::find(listing, number, exercise));
    found.filter_map(Result::transpose).collect()
}

pub(crate) fn open(files: &dyn Files, path: &Path, exercises: &[SetExercise]) -> Result<Vec<TeacherMarks>> {
    read(&files.read(path, 16 * MIB)?, &path.to_string_lossy(), exercises)
        .map_err(|cause| cause.in_file(path))
}

fn read(bytes: &[u8], file: &str, exercises: &[SetExercise]) -> Result<Vec<TeacherMarks>> {
    if exercises.is_empty() {
        return Err(error!("marks-need-exercises"));
    }
    let sheets = spreadsheet::unstruck_sheets(bytes)?;
    let listings = Listing::all(&sheets);
    if listings.is_empty() {
        return Err(error!("roster-columns"));
    }
    let (mut all, mut origins, mut has_columns) = (Vec::new(), HashMap::new(), false);
    for listing in &listings {
        let (columns, people) = (columns(listing, exercises)?, &listing.columns);
        let sheet =
            if sheets.len() > 1 { format!("[{}]", sheets[listing.sheet].name) } else { String::new() };
        has_columns |= !columns.is_empty();
        for row in listing.entries().map(|at| &listing.rows[at]) {
            if roster::is_no_student(row, people)
                || listing.subheadings().is_some_and(|own| own.line == row.line)
            {
                continue;
            }
            let given = columns.iter().filter_map(|column| column.points(row).transpose());
            let points: Vec<(Exercise, f64)> = given.collect::<Result<_>>()?;
            let person = Person { ids: people.ids(row), name: people.name(row), ..Person::default() };
            let who = person.ids.first().unwrap_or(&person.name).clone();
            let origin = format!("{file}{sheet}:{}", row.line);
            if points.is_empty() {
                continue;
            } else if who.is_empty() {
                return Err(error!("marks-whose").at(Place::line(row.line)));
            } else if let Some(first) = origins.insert(fold(&who), origin.clone()) {
                return Err(error!("marks-twice", student = who, first = first, second = origin));
            }
            all.push(TeacherMarks { person, points, origin });
        }
    }
    if has_columns { Ok(all) } else { Err(error!("marks-no-columns")) }
}
