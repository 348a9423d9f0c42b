//! The teacher's own points for exercises: a table with a row for each student and a column for each exercise.

use std::path::Path;

use super::exercise::Exercise;
use super::listing::Listing;
use super::roll::Person;
use super::sheet::SetExercise;
use crate::base::error::{Result, error};
use crate::base::files::{Files, MIB};
use crate::base::message::Place;
use crate::base::spreadsheet::{self, Row, heading};
use crate::base::text::{excerpt, fold};

/// One row that has some points in it.
pub(crate) struct TeacherMarks {
    pub person: Person,
    pub points: Vec<(Exercise, f64)>,
    /// The file and the line.
    pub origin: String,
}

/// A heading is the exercise's name, or begins with its number, as in "2. Draw the stack (1)".
fn column(headings: &Row, number: usize, exercise: Exercise) -> Option<usize> {
    let has_number = |cell: &String| {
        let cell = fold(cell);
        let rest = cell.trim().strip_prefix(&number.to_string());
        rest.is_some_and(|rest| !rest.starts_with(|c: char| c.is_ascii_digit()))
    };
    headings
        .cells
        .iter()
        .position(|cell| heading(cell) == exercise.id())
        .or_else(|| headings.cells.iter().position(has_number))
}

fn points(row: &Row, column: usize, exercise: SetExercise) -> Result<Option<(Exercise, f64)>> {
    let text = row.cell(Some(column));
    match fold(text).replace(',', ".").parse() {
        _ if text.is_empty() => Ok(None),
        Ok(points) if (0.0..=exercise.points).contains(&points) => Ok(Some((exercise.name, points))),
        _ => Err(error!(
            "marks-bad-points",
            text = excerpt(text, 20),
            name = exercise.name.id(),
            most = exercise.points
        )
        .at(Place::line(row.line))),
    }
}

pub(crate) fn open(files: &dyn Files, path: &Path, exercises: &[SetExercise]) -> Result<Vec<TeacherMarks>> {
    read(&files.read(path, 16 * MIB)?, &path.to_string_lossy(), exercises)
        .map_err(|cause| cause.in_file(path))
}

fn read(bytes: &[u8], file: &str, exercises: &[SetExercise]) -> Result<Vec<TeacherMarks>> {
    if exercises.is_empty() {
        return Err(error!("marks-need-exercises"));
    }
    let first = Listing::all(&spreadsheet::unstruck_sheets(bytes)?).into_iter().next();
    let Listing { rows, head, columns: people, .. } = first.ok_or_else(|| error!("roster-columns"))?;
    let with_column = |(number, &exercise): (usize, &SetExercise)| {
        Some((column(&rows[head], number, exercise.name)?, exercise))
    };
    let columns: Vec<(usize, SetExercise)> = (1..).zip(exercises).filter_map(with_column).collect();
    if columns.is_empty() {
        return Err(error!("marks-no-columns"));
    }
    let mut all: Vec<TeacherMarks> = Vec::new();
    let mut known = std::collections::HashSet::new();
    for row in &rows[head + 1..] {
        let given =
            columns.iter().filter_map(|&(column, exercise)| points(row, column, exercise).transpose());
        let points: Vec<(Exercise, f64)> = given.collect::<Result<_>>()?;
        let person = Person { ids: people.ids(row), name: people.name(row), ..Person::default() };
        let who = person.ids.first().unwrap_or(&person.name).clone();
        if points.is_empty() {
            continue;
        } else if who.is_empty() {
            return Err(error!("marks-whose").at(Place::line(row.line)));
        } else if !known.insert(fold(&who)) {
            return Err(error!("student-twice", id = who).at(Place::line(row.line)));
        }
        all.push(TeacherMarks { person, points, origin: format!("{file}:{}", row.line) });
    }
    Ok(all)
}
