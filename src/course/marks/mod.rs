//! The marks file: the teacher's decisions, in a table with a row for each student.

mod cells;
mod columns;

use std::collections::HashMap;
use std::path::Path;

pub(crate) use self::cells::MAX_COMMENT;
pub(crate) use self::columns::Terms;

use super::decision::Decision;
use super::list::List;
use super::roll::Person;
use crate::base::error::{Result, error};
use crate::base::files::{Files, MIB};
use crate::base::message::Place;
use crate::base::spreadsheet;
use crate::base::text::{excerpt, fold};

/// One row that says something.
#[derive(Clone)]
pub(crate) struct MarksRow {
    pub person: Person,
    pub decision: Decision,
    /// The file and the line.
    pub origin: String,
}

impl MarksRow {
    /// The first id, or else the name.
    pub fn who(&self) -> &str {
        self.person.ids.first().unwrap_or(&self.person.name)
    }
}

pub(crate) fn open(files: &dyn Files, path: &Path, terms: &Terms) -> Result<Vec<MarksRow>> {
    read(&files.read(path, 16 * MIB)?, &path.to_string_lossy(), terms).map_err(|cause| cause.in_file(path))
}

fn read(bytes: &[u8], file: &str, terms: &Terms) -> Result<Vec<MarksRow>> {
    let sheets = spreadsheet::unstruck_sheets(bytes)?;
    let lists = List::of_students(&sheets)?;
    if lists.is_empty() {
        return Err(error!("roster-columns"));
    }
    let (mut all, mut origins) = (Vec::new(), HashMap::new());
    for list in &lists {
        let sheet = Some(excerpt(&sheets[list.sheet].name, 40)).filter(|_| sheets.len() > 1);
        let place = sheet.as_ref().map_or(file.to_owned(), |sheet| format!("{file}[{sheet}]"));
        for row in rows(list, terms, &place).map_err(|cause| cause.in_file(&place))? {
            if let Some(first) =
                origins.insert((fold(row.who()), row.decision.work.clone()), row.origin.clone())
            {
                return Err(error!("marks-twice", student = row.who(), first = first, second = row.origin));
            }
            all.push(row);
        }
    }
    Ok(all)
}

/// Whether a typed score only adds up the few exercises beside it, and so would take the points of the others away.
fn is_subtotal(decision: &Decision, terms: &Terms) -> bool {
    let sum: f64 = decision.exercises.iter().map(|(_, points)| points).sum();
    let points = decision.score.zip(terms.full_marks).map(|(score, full)| score * full);
    decision.work.is_none()
        && (1..terms.exercises.len()).contains(&decision.exercises.len())
        && points.is_some_and(|points| (points - sum).abs() < 0.005)
}

/// `place` names the file, and the sheet if it has several.
fn rows(list: &List, terms: &Terms, place: &str) -> Result<Vec<MarksRow>> {
    let (columns, mut all) = (columns::of(list, terms)?, Vec::new());
    for row in &list.rows {
        let decision = cells::decision(&columns, row)?;
        if decision.is_empty() {
            continue;
        } else if list.who(row).is_empty() {
            return Err(error!("marks-whose").at(Place::line(row.line)));
        } else if is_subtotal(&decision, terms) {
            let score = columns.iter().filter(|column| matches!(column.content, columns::Content::Score));
            let answers = score.map(|column| list.column_as_answer(column.at)).collect();
            return Err(error!("marks-subtotal").at(Place::line(row.line)).asking("ignore-column", answers));
        }
        all.push(MarksRow { person: list.person(row), decision, origin: format!("{place}:{}", row.line) });
    }
    Ok(all)
}
