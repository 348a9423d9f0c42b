//! Fills scores into a copy of a Canvas gradebook or a Moodle grading worksheet, in CSV or xlsx.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::{Path, PathBuf};

use super::assignment::Student;
use super::columns::Columns;
use super::grade::Grade;
use super::roll::{Match, Participant, Person, Roll};
use super::roster;
use super::sheet::Total;
use crate::base::error::{Result, error};
use crate::base::files::{Files, MIB};
use crate::base::message::{Message, message};
use crate::base::spreadsheet::{self, Row, fill, heading};
use crate::base::text::{self, excerpt, fold};

const TEAMS: &[&str] = &["group", "groups", "team", "그룹", "모둠", "조", "팀", "gruppe", "grupo", "groupe"];
const GRADES: &[&str] = &["grade", "성적", "점수", "score", "bewertung", "calificación", "note"];
const MAXIMA: &[&str] = &[
    "maximumgrade",
    "최고성적",
    "최대성적",
    "최고점수",
    "bestwertung",
    "calificaciónmáxima",
    "notemaximale",
];

/// The file as it was, so that only the scores change.
enum Original {
    Csv { records: Vec<String>, separator: u8, needs_mark: bool },
    Workbook { bytes: Vec<u8>, sheet: usize },
}

pub(crate) struct Gradebook {
    original: Original,
    rows: Vec<Row>,
    /// The row of the headings. The roll has a person for each row below it.
    head: usize,
    pub roll: Roll,
    column: usize,
}

pub(crate) struct Filled {
    pub bytes: Vec<u8>,
    pub scores: usize,
    /// One for each score that is not in it.
    pub remarks: Vec<Message>,
}

/// Where each field of a record begins and ends.
fn fields(record: &str, separator: u8) -> Vec<std::ops::Range<usize>> {
    let (mut fields, mut start, mut quoted) = (Vec::new(), 0, false);
    let end = record.trim_end_matches(['\r', '\n']).len();
    for (index, byte) in record.bytes().enumerate().take(end) {
        quoted ^= byte == b'"' && record.as_bytes()[start] == b'"';
        if byte == separator && !quoted {
            fields.push(start..index);
            start = index + 1;
        }
    }
    fields.push(start..end);
    fields
}

/// The title in a heading that Canvas gives an assignment: "Title (1234)".
fn canvas_title(cell: &str) -> Option<String> {
    let folded = fold(cell);
    let (title, id) = folded.trim().strip_suffix(')')?.rsplit_once('(')?;
    id.parse::<u64>().is_ok().then(|| title.to_owned())
}

/// `chosen` and `title` say which column to fill; without either, there must be only one choice.
fn score_column(headings: &Row, chosen: Option<&str>, title: Option<&str>) -> Result<usize> {
    let called = |name: &str| {
        let is_called = |text: &str| heading(text) == heading(name);
        headings
            .cells
            .iter()
            .position(|cell| is_called(cell) || canvas_title(cell).is_some_and(|title| is_called(&title)))
    };
    let all = 0..headings.cells.len();
    let assignments: Vec<usize> =
        all.clone().filter(|&at| canvas_title(&headings.cells[at]).is_some()).collect();
    let only = match assignments[..] {
        [] => headings.column(GRADES),
        [only] => Some(only),
        _ => None,
    };
    let found = match chosen {
        Some(name) => called(name),
        None => title.and_then(called).or(only),
    };
    found.ok_or_else(|| {
        let choices = if assignments.is_empty() { all.collect() } else { assignments };
        let choices: Vec<String> = choices.into_iter().map(|at| excerpt(&headings.cells[at], 40)).collect();
        error!("gradebook-column", columns = choices.join(" | "))
    })
}

/// Moodle translates its worksheet's headings. It is known by its first column, which has the same word and
/// a number in every row, and the name follows that.
fn is_moodle_worksheet(headings: &Row, rows: &[Row]) -> bool {
    let has_heading = headings.column(&["identifier", "식별자"]) == Some(0);
    let firsts = rows.iter().map(|row| row.cell(Some(0))).filter(|cell| !cell.is_empty());
    let words: Option<Vec<String>> = firsts.map(|cell| Some(Participant::parse(cell)?.word)).collect();
    // A student number may have a letter or two before it.
    let is_shared = |words: &Vec<String>| words.iter().all(|word| *word == words[0] && word.len() > 5);
    has_heading || words.as_ref().is_some_and(is_shared)
}

fn roll(headings: &Row, rows: &[Row]) -> Roll {
    let is_worksheet = is_moodle_worksheet(headings, rows);
    let mut columns = Columns::from_headings(headings).unwrap_or_default();
    if is_worksheet && headings.column(&["identifier", "식별자"]).is_none() {
        columns = columns.or_name_in(1);
    }
    let teams = headings.column(TEAMS);
    let person = |row: &Row| {
        let participant = Participant::parse(row.cell(Some(0))).filter(|_| is_worksheet);
        let identifier = participant.as_ref().map(|_| row.cell(Some(0)).to_owned());
        let ids = columns.ids(row).into_iter().chain(identifier).collect();
        Person { ids, name: columns.name(row), participant, team: row.cell(teams).to_owned() }
    };
    Roll::new(rows.iter().map(person).collect())
}

fn read_csv(bytes: &[u8]) -> Result<(Original, Vec<Row>)> {
    let text = text::exact_text(bytes)?;
    let separator = spreadsheet::separator(&text);
    let rows: Vec<Row> = spreadsheet::rows(&text, separator).collect();
    let later_starts = rows.iter().skip(1).map(|row| row.offset);
    let starts: Vec<usize> = [0].into_iter().chain(later_starts).chain([text.len()]).collect();
    let records = starts.windows(2).map(|pair| text[pair[0]..pair[1]].to_owned()).collect();
    // The copy is UTF-8, as the sites need. Unless the original was plain UTF-8 too, Excel needs to be told.
    Ok((Original::Csv { records, separator, needs_mark: text.as_bytes() != bytes }, rows))
}

/// The first sheet that lists students.
fn read_workbook(bytes: &[u8]) -> Result<(Original, Vec<Row>)> {
    let has_students =
        |rows: &Vec<Row>| rows.iter().take(20).any(|row| Columns::from_headings(row).is_some());
    let mut sheets = spreadsheet::workbook(bytes)?.into_iter().enumerate();
    let (sheet, rows) =
        sheets.find(|(_, rows)| has_students(rows)).ok_or_else(|| error!("roster-columns"))?;
    Ok((Original::Workbook { bytes: bytes.to_vec(), sheet }, rows))
}

fn put_field(record: &mut String, separator: u8, column: usize, text: &str) {
    let spans = fields(record, separator);
    let last = spans[spans.len() - 1].end;
    let padding = char::from(separator).to_string().repeat((column + 1).saturating_sub(spans.len()));
    record.replace_range(spans.get(column).cloned().unwrap_or(last..last), &(padding + text));
}

/// What the filled copy of a gradebook is called.
pub(crate) fn copy_of(gradebook: &Path) -> PathBuf {
    let is_workbook = gradebook.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("xlsx"));
    let stem = gradebook.file_stem().unwrap_or_default().to_string_lossy();
    gradebook.with_file_name(format!("{stem}-graded.{}", if is_workbook { "xlsx" } else { "csv" }))
}

impl Gradebook {
    pub fn open(files: &dyn Files, path: &Path, column: Option<&str>, title: Option<&str>) -> Result<Self> {
        Self::read(&files.read(path, 64 * MIB)?, column, title).map_err(|cause| cause.in_file(path))
    }

    fn read(bytes: &[u8], column: Option<&str>, title: Option<&str>) -> Result<Self> {
        let (original, rows) =
            if spreadsheet::is_zip(bytes) { read_workbook(bytes) } else { read_csv(bytes) }?;
        let head = rows.iter().take(20).position(|row| Columns::from_headings(row).is_some()).unwrap_or(0);
        let headings = rows.get(head).ok_or_else(|| error!("roster-empty"))?;
        let (column, roll) = (score_column(headings, column, title)?, roll(headings, &rows[head + 1..]));
        Ok(Self { original, rows, head, roll, column })
    }

    /// Whose score each grade is: by the names of its files, and by who that is on the class list.
    pub fn owners(&self, grades: &[Grade]) -> Vec<Match> {
        let authors: Vec<_> = grades.iter().map(|grade| &grade.author).collect();
        // A site's names have numbers in them that could pass for a student's id.
        let titles =
            |at: usize| if authors[at].account.is_none() { grades[at].file_titles() } else { Vec::new() };
        let by_authors = self.roll.match_all(&authors, titles);
        let listed: Vec<Person> = grades.iter().flat_map(|grade| &grade.listed).map(Person::from).collect();
        let mut by_lists = self.roll.find_all_listed(&listed).into_iter();
        let owner = |(grade, by_author): (&Grade, Match)| {
            let Some(by_list) = grade.listed.as_ref().and_then(|_| by_lists.next()) else { return by_author };
            match (by_author, by_list) {
                (_, by_list) if grade.author.account.is_none() => by_list,
                (Match::Person(one), Match::Person(other)) if one != other => Match::Nobody,
                (Match::Nobody | Match::Team(_), by_list) => by_list,
                (by_author, _) => by_author,
            }
        };
        grades.iter().zip(by_authors).map(owner).collect()
    }

    /// The students whose rows none of these submissions may belong to.
    pub fn without_work(&self, owners: &[Match]) -> Vec<Student> {
        let columns = Columns::from_headings(&self.rows[self.head]).unwrap_or_default();
        let doubted = owners
            .iter()
            .filter_map(|owner| if let Match::Contradicted(person) = owner { Some(person) } else { None });
        let present: HashSet<&usize> = owners.iter().flat_map(Match::people).chain(doubted).collect();
        let absent = |(person, row): (usize, &Row)| {
            let Person { ids, name, .. } = self.roll.person(person);
            let id = ids
                .first()
                .filter(|_| !present.contains(&person) && !roster::is_no_student(row, &columns))?;
            Some(Student { id: id.clone(), name: name.clone(), aliases: Vec::new(), maze: None })
        };
        self.rows[self.head + 1..].iter().enumerate().filter_map(absent).collect()
    }

    /// Full marks as the gradebook writes them for this row.
    fn maximum(&self, row: usize) -> &str {
        // Canvas has them in a row near the top.
        let possible =
            self.rows.iter().take(self.head + 5).find(|row| row.column(&["pointspossible"]).is_some());
        match possible {
            Some(possible) => possible.cell(Some(self.column)),
            None => self.rows[row].cell(self.rows[self.head].column(MAXIMA)),
        }
    }

    fn score(&self, row: usize, grade: &Grade, points: Option<f64>) -> Result<f64> {
        let stated = fold(self.maximum(row)).replace(',', ".").parse().ok().filter(|&full: &f64| full > 0.0);
        let of_sheet = Total::of(grade.exercises()).map(|total| total.out_of);
        let full = stated.or(points).or(of_sheet).ok_or_else(|| error!("gradebook-points"))?;
        Ok(grade.points(full).unwrap_or_default())
    }

    /// `scores` are by row.
    fn with_scores(&self, scores: &BTreeMap<usize, f64>) -> Result<Vec<u8>> {
        let (mut records, separator, needs_mark) = match &self.original {
            Original::Csv { records, separator, needs_mark } => (records.clone(), *separator, *needs_mark),
            Original::Workbook { bytes, sheet } => {
                let by_line = scores.iter().map(|(&row, &score)| (self.rows[row].line, score)).collect();
                return fill::filled(bytes, *sheet, self.column, &by_line);
            }
        };
        for (&row, score) in scores {
            let mut score = score.to_string();
            if self.maximum(row).contains(',') && score.contains('.') {
                score = format!("\"{}\"", score.replace('.', ","));
            }
            put_field(&mut records[row], separator, self.column, &score);
        }
        Ok(format!("{}{}", if needs_mark { "\u{feff}" } else { "" }, records.concat()).into_bytes())
    }

    /// `points` are full marks, for a gradebook that does not say.
    pub fn fill(self, grades: &[Grade], points: Option<f64>) -> Result<Filled> {
        let owners = self.owners(grades);
        let mut claims: HashMap<usize, usize> = HashMap::new();
        owners.iter().flat_map(Match::people).for_each(|&person| *claims.entry(person).or_default() += 1);
        let (mut scores, mut remarks) = (BTreeMap::new(), Vec::new());
        for (grade, owner) in grades.iter().zip(&owners).filter(|(grade, _)| grade.score().is_some()) {
            if let Match::Contradicted(person) = owner {
                let row = &self.roll.person(*person).name;
                remarks.push(message!("gradebook-other-name", student = grade.who(), row = row));
            } else if owner.people().is_empty() {
                remarks.push(message!("gradebook-no-row", student = grade.who()));
            }
            for person in owner.people() {
                let row = self.head + 1 + person;
                let is_member = matches!(owner, Match::Team(_));
                let student = if is_member { self.roll.person(*person).name.clone() } else { grade.who() };
                if claims[person] > 1 {
                    remarks.push(message!("gradebook-shared-row", student = student));
                } else if self.rows[row].cell(Some(self.column)).eq_ignore_ascii_case("EX") {
                    remarks.push(message!("gradebook-excused", student = student));
                } else if grade.is_partial() {
                    remarks.push(message!("gradebook-partial", student = student));
                } else {
                    scores.insert(row, self.score(row, grade, points)?);
                }
            }
        }
        Ok(Filled { bytes: self.with_scores(&scores)?, scores: scores.len(), remarks })
    }
}
