//! Reads a class list, as a spreadsheet, Canvas or Moodle saves it.

use std::collections::HashSet;
use std::path::Path;
use std::sync::LazyLock;

use regex::Regex;

use super::assignment::Student;
use super::columns::Columns;
use super::full_marks;
use super::listing::Listing;
use super::roll::{participant_number, squash};
use crate::base::error::{Result, error};
use crate::base::files::{Files, MIB};
use crate::base::message::Place;
use crate::base::spreadsheet::{self, Row, Sheet};
use crate::base::text;

pub(crate) const MAX_STUDENTS: usize = 5000;

/// How a row of weights or of statistics begins. "Max" and "Min" are names too.
const ABOUT_COLUMNS: &[&str] = &[
    "weight",
    "weighting",
    "mean",
    "median",
    "classaverage",
    "overallaverage",
    "비중",
    "비율",
    "반영비율",
    "가중치",
    "최고점",
    "최저점",
    "표준편차",
];

pub(crate) fn read(files: &dyn Files, path: &Path) -> Result<Vec<Student>> {
    parse(&files.read(path, 16 * MIB)?).map_err(|e| e.in_file(path))
}

/// Stands in for a class list, where sheets have only numbers.
pub(crate) fn numbered(count: u32) -> Vec<Student> {
    (1..=count).map(|number| Student { id: number.to_string(), ..Student::default() }).collect()
}

fn parse(bytes: &[u8]) -> Result<Vec<Student>> {
    let mut sheets = spreadsheet::unstruck_sheets(bytes)?;
    // Rules such as "---", and the code fence of a list that was copied from a chat, are no students.
    let has_words = |row: &Row| {
        row.cells.iter().any(|cell| cell.contains(char::is_alphanumeric) && !cell.starts_with("```"))
    };
    sheets.iter_mut().for_each(|sheet| sheet.rows.retain(has_words));
    let listings = Listing::all(&sheets);
    let students =
        if listings.is_empty() { without_headings(&sheets) } else { under_headings(&listings, &sheets) }?;
    match students.len() {
        0 => Err(error!("roster-empty")),
        count if count > MAX_STUDENTS => Err(error!("too-many-students", limit = MAX_STUDENTS)),
        _ => Ok(students),
    }
}

fn without_headings(sheets: &[Sheet]) -> Result<Vec<Student>> {
    let first = sheets.iter().find(|sheet| !sheet.is_hidden && !sheet.rows.is_empty());
    let rows: Vec<&Row> = first.iter().flat_map(|sheet| &sheet.rows).filter(|row| !is_total(row)).collect();
    let columns = Columns::from_content(&rows).ok_or_else(|| error!("roster-columns"))?;
    students(student_rows(rows, &columns))
}

/// Another sheet may list the class again. One with other students may be another section's, or last year's.
fn under_headings(listings: &[Listing], sheets: &[Sheet]) -> Result<Vec<Student>> {
    let first = listings[0].sheet;
    let own = students(listings.iter().filter(|listing| listing.sheet == first).flat_map(listed).collect())?;
    let known: HashSet<String> =
        own.iter().flat_map(|student| [squash(&student.id), squash(&student.name)]).collect();
    let is_stranger = |(row, columns): &Entry| {
        let who = columns.ids(row).into_iter().map(|id| key(&id)).chain([columns.name(row)]);
        let who: Vec<String> = who.filter(|text| !text.is_empty()).collect();
        !who.is_empty() && !who.iter().any(|text| known.contains(&squash(text)))
    };
    let is_other_class = |listing: &&Listing| {
        let entries = listed(listing);
        listing.columns.has_ids() == listings[0].columns.has_ids()
            && entries.iter().filter(|entry| is_stranger(entry)).count() * 2 > entries.len()
    };
    match listings.iter().filter(|listing| listing.sheet != first).find(is_other_class) {
        Some(other) => {
            Err(error!("roster-two-sheets", first = sheets[first].name, other = sheets[other.sheet].name))
        }
        None => Ok(own),
    }
}

/// A row, and the columns of the list that it is in.
type Entry<'a> = (&'a Row, &'a Columns);

fn listed(listing: &Listing) -> Vec<Entry<'_>> {
    student_rows(listing.entries().map(|at| &listing.rows[at]).collect(), &listing.columns)
}

fn student_rows<'a>(mut rows: Vec<&'a Row>, columns: &'a Columns) -> Vec<Entry<'a>> {
    rows.retain(|row| !is_no_student(row, columns));
    drop_footer(&mut rows, columns);
    rows.into_iter().map(|row| (row, columns)).collect()
}

fn students(entries: Vec<Entry>) -> Result<Vec<Student>> {
    let (mut students, mut ids) = (Vec::new(), HashSet::new());
    for (row, columns) in entries {
        let name = columns.name(row);
        let mut keys: Vec<String> = columns.ids(row).iter().map(|cell| key(cell)).collect();
        if keys.is_empty() && name.is_empty() {
            continue;
        }
        // With its word, the number is known to be Moodle's, and can be trusted in blind marking.
        keys.extend(columns.ids(row).into_iter().filter(|id| participant_number(id).is_some()));
        let place = Place::line(row.line);
        let id = match keys.is_empty() {
            true if columns.has_ids() => return Err(error!("roster-no-id", name = name).at(place)),
            // Two students may well share a name.
            true => (1..)
                .map(|n| if n == 1 { name.clone() } else { format!("{name}-{n}") })
                .find(|id| !ids.contains(&text::fold(id)))
                .unwrap_or_default(),
            false => keys.remove(0),
        };
        if id.parse::<f64>().is_ok() && id.to_uppercase().contains("E+") {
            return Err(error!("roster-rounded-id", id = id).at(place));
        } else if !ids.insert(text::fold(&id)) {
            return Err(error!("student-twice", id = id).at(place));
        }
        students.push(Student { id, name, aliases: keys, maze: None });
    }
    Ok(students)
}

pub(super) fn is_no_student(row: &Row, columns: &Columns) -> bool {
    let is_about_columns = ABOUT_COLUMNS.contains(&row.first_word().as_str())
        || full_marks::is_row_of(row)
        || full_marks::may_be_row_of(row);
    is_canvas_test_student(row, columns)
        || is_total(row)
        || (is_about_columns && !columns.has_id_and_name(row))
}

fn is_canvas_test_student(row: &Row, columns: &Columns) -> bool {
    let names = ["studenttest", "teststudent", "학생테스트", "테스트학생"];
    names.contains(&squash(&columns.name(row)).as_str())
}

/// A row such as "Total: 30 students" or "총 30명".
fn is_total(row: &Row) -> bool {
    static TOTAL: LazyLock<Regex> = LazyLock::new(|| {
        let word =
            "total|subtotal|grandtotal|count|sum|average|총|총계|총원|합계|소계|계|평균|인원|수강인원|이상";
        let unit = "students?|명";
        Regex::new(&format!("^(?:(?:{word})+(?:{unit})?[0-9]*(?:{unit})?|[0-9]+(?:{unit}))$"))
            .expect("a valid pattern")
    });
    TOTAL.is_match(&row.first_word())
}

/// Drops what stands under a list of student numbers and names, and has no such number: a count or a remark.
fn drop_footer(rows: &mut Vec<&Row>, columns: &Columns) {
    let is_number = |id: &String| id.len() > 4 && key(id).bytes().all(|byte| byte.is_ascii_digit());
    let is_student =
        |row: &&Row| columns.ids(row).first().is_some_and(is_number) && !columns.name(row).is_empty();
    let students = rows.iter().take_while(|row| is_student(row)).count();
    let is_remark = |row: &&Row| match (columns.ids(row).first(), columns.name(row)) {
        (Some(id), name) if name.is_empty() => id.contains(' ') || *id == students.to_string(),
        (None, name) => name == students.to_string(),
        _ => false,
    };
    if students > 0 && rows[students..].iter().all(is_remark) {
        rows.truncate(students);
    }
}

/// An id without what spreadsheets and Moodle put around it.
fn key(cell: &str) -> String {
    static GROUPED: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"^[0-9]{1,3}([,'’\s][0-9]{3})+$").expect("a valid pattern"));
    if GROUPED.is_match(cell) {
        return cell.chars().filter(char::is_ascii_digit).collect();
    }
    let bare = cell.trim_start_matches(['\'', '=']).trim_matches('"');
    let whole = bare.strip_suffix(".0").filter(|digits| digits.bytes().all(|b| b.is_ascii_digit()));
    let is_number = bare.bytes().all(|b| b.is_ascii_digit());
    whole.or(participant_number(bare)).unwrap_or(if is_number { bare } else { cell }).to_owned()
}
