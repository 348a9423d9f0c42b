//! The teacher's own points for exercises: a table with a row for each student and a column for each exercise.

mod columns;

use std::collections::HashMap;
use std::path::Path;

use self::columns::Column;
use super::exercise::Exercise;
use super::full_marks;
use super::listing::Listing;
use super::roll::Person;
use super::roster;
use super::sheet::SetExercise;
use crate::base::error::{Error, Result, error};
use crate::base::files::{Files, MIB};
use crate::base::message::Place;
use crate::base::spreadsheet::{self, Row};
use crate::base::text::{excerpt, fold};

/// One row that has some points in it.
pub(crate) struct TeacherMarks {
    pub person: Person,
    pub points: Vec<(Exercise, f64)>,
    /// The file and the line.
    pub origin: String,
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
        let sheet = Some(excerpt(&sheets[listing.sheet].name, 40)).filter(|_| sheets.len() > 1);
        let on_sheet = |cause: Error| match &sheet {
            Some(sheet) => error!("marks-on-sheet", sheet = sheet, cause = cause),
            None => cause,
        };
        let columns = columns::of_exercises(listing, exercises).map_err(on_sheet)?;
        has_columns |= !columns.is_empty();
        let place = sheet.as_ref().map_or(file.to_owned(), |sheet| format!("{file}[{sheet}]"));
        for marks in rows(listing, &columns, &place).map_err(on_sheet)? {
            let who = marks.person.ids.first().unwrap_or(&marks.person.name);
            if let Some(first) = origins.insert(fold(who), marks.origin.clone()) {
                return Err(error!("marks-twice", student = who, first = first, second = marks.origin));
            }
            all.push(marks);
        }
    }
    if has_columns { Ok(all) } else { Err(error!("marks-no-columns")) }
}

/// `place` names the file, and the sheet if it has several.
fn rows(listing: &Listing, columns: &[Column], place: &str) -> Result<Vec<TeacherMarks>> {
    let is_heading = |row: &Row| {
        listing.subheadings().is_some_and(|own| own.line == row.line)
            && !columns.iter().any(|column| full_marks::is_bare(row.cell(Some(column.at))))
    };
    let (people, mut all) = (&listing.columns, Vec::new());
    for row in listing.entries().map(|at| &listing.rows[at]) {
        if roster::is_no_student(row, people) || is_heading(row) {
            continue;
        }
        let given = columns.iter().filter_map(|column| column.points(row).transpose());
        let points: Vec<(Exercise, f64)> = given.collect::<Result<_>>()?;
        let person = Person { ids: people.ids(row), name: people.name(row), ..Person::default() };
        if points.is_empty() {
            continue;
        } else if person.ids.is_empty() && person.name.is_empty() {
            return Err(error!("marks-whose").at(Place::line(row.line)));
        }
        all.push(TeacherMarks { person, points, origin: format!("{place}:{}", row.line) });
    }
    Ok(all)
}
