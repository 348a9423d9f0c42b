//! The columns of a class list or a gradebook that say who a row is.

use crate::base::spreadsheet::{Row, heading};
use crate::base::text::excerpt;

/// Headings, the likeliest first. In a class list the first that is present gives the id, and the others aliases.
const IDS: &[&str] = &[
    "학번",
    "studentid",
    "studentnumber",
    "studentno",
    "sid",
    "idnumber",
    "id번호",
    "id",
    "sisuserid",
    "userid",
    "username",
    "login",
    "sisloginid",
    "netid",
    "아이디",
    "사용자아이디",
    "identifier",
    "식별자",
    "email",
    "emailaddress",
    "이메일",
    "이메일주소",
];
/// A running number identifies nobody if there is anything better.
const NUMBERS: &[&str] = &["번호", "no", "number", "#", "순번"];
const NAMES: &[&str] =
    &["name", "fullname", "studentname", "student", "성명", "학생명", "학생이름", "전체이름", "학생", "이름"];
const FIRST_NAMES: &[&str] = &["firstname", "givenname", "first"];
const LAST_NAMES: &[&str] = &["lastname", "surname", "familyname", "last"];

/// The parts of a name are joined by `glue`.
#[derive(Clone, Default)]
pub(crate) struct Columns {
    ids: Vec<usize>,
    name: Vec<usize>,
    glue: &'static str,
}

fn tidy(text: &str) -> String {
    excerpt(&text.split_whitespace().collect::<Vec<_>>().join(" "), 100)
}

/// Whether a heading over several columns says that they are about the students.
pub(super) fn means_students(title: &str) -> bool {
    ["student", "학생", "수강생"].iter().any(|word| heading(title).starts_with(word))
}

impl Columns {
    pub fn from_headings(row: &Row) -> Option<Self> {
        let mut ids: Vec<usize> = IDS.iter().filter_map(|name| row.column(&[name])).collect();
        let parts = |first: &[&str], second: &[&str]| Some(vec![row.column(first)?, row.column(second)?]);
        let (name, glue) = match (parts(&["성"], &["이름"]), row.column(NAMES)) {
            (Some(korean), _) => (korean, ""),
            (None, Some(whole)) => (vec![whole], ""),
            (None, None) => (parts(FIRST_NAMES, LAST_NAMES).unwrap_or_default(), " "),
        };
        ids.extend(row.column(NUMBERS).filter(|_| ids.is_empty() && name.is_empty()));
        (!ids.is_empty() || !name.is_empty()).then_some(Self { ids, name, glue })
    }

    /// With no headings: a list of names or of ids, or a column of each.
    pub fn from_content(rows: &[&Row]) -> Option<Self> {
        let width = rows.iter().map(|row| row.cells.len()).max().unwrap_or(0);
        let used: Vec<usize> =
            (0..width).filter(|&column| rows.iter().any(|row| !row.cell(Some(column)).is_empty())).collect();
        let has_digits =
            |row: &Row, column: usize| row.cell(Some(column)).contains(|c: char| c.is_ascii_digit());
        let (ids, name): (Vec<usize>, Vec<usize>) =
            used.iter().partition(|&&column| rows.iter().all(|row| has_digits(row, column)));
        (ids.len() <= 1 && name.len() <= 1).then_some(Self { ids, name, glue: "" })
    }

    /// These, with the name in `column` if no heading has shown where it is.
    pub fn or_name_in(mut self, column: usize) -> Self {
        if self.name.is_empty() {
            self.name.push(column);
        }
        self
    }

    pub fn has_ids(&self) -> bool {
        !self.ids.is_empty()
    }

    pub fn has_names(&self) -> bool {
        !self.name.is_empty()
    }

    /// Such a row is a student's, even that of Max Marks.
    pub fn has_id_and_name(&self, row: &Row) -> bool {
        let is_id = |id: &String| id.contains(|c: char| c.is_ascii_digit() || c == '@');
        self.ids(row).iter().any(is_id) && !self.name(row).is_empty()
    }

    /// The row's ids that are filled in.
    pub fn ids(&self, row: &Row) -> Vec<String> {
        self.ids.iter().map(|&column| tidy(row.cell(Some(column)))).filter(|id| !id.is_empty()).collect()
    }

    pub fn name(&self, row: &Row) -> String {
        tidy(&self.name.iter().map(|&column| row.cell(Some(column))).collect::<Vec<_>>().join(self.glue))
    }
}
