//! Fills scores into a copy of a Canvas gradebook or a Moodle grading worksheet, in CSV or xlsx.

mod column;
mod section;

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::{Path, PathBuf};

use self::section::Section;
use super::assignment::Student;
use super::grade::Grade;
use super::listing::Listing;
use super::roll::{Match, Participant, Person, Roll};
use super::roster;
use super::sheet::Total;
use crate::base::error::{Result, error};
use crate::base::files::{Files, MIB};
use crate::base::message::{Message, message};
use crate::base::spreadsheet::{self, Row, Sheet, fill, heading};
use crate::base::text::{self, excerpt, fold};

const TEAMS: &[&str] = &["group", "groups", "team", "그룹", "모둠", "조", "팀", "gruppe", "grupo", "groupe"];
const EXCUSES: &[&str] = &["ex", "excused", "exempt", "공결", "병결", "면제"];

/// The file as it was, so that only the scores change.
enum Original {
    Csv { records: Vec<String>, separator: u8, needs_mark: bool },
    Workbook(Vec<u8>),
}

/// Where a person of the roll stands.
#[derive(Clone, Copy)]
struct Seat {
    section: usize,
    row: usize,
}

pub(crate) struct Gradebook {
    original: Original,
    sections: Vec<Section>,
    pub roll: Roll,
    /// One for each person of the roll.
    seats: Vec<Seat>,
    /// One for each list that has the column for the same students again.
    lists_left: Vec<Message>,
}

/// Full marks, for a gradebook whose cells don't give them.
#[derive(Clone, Copy)]
pub(crate) struct Points {
    /// What the teacher asks for in this run. It outranks a heading, which we might misread.
    pub asked: Option<f64>,
    pub of_assignment: Option<f64>,
}

/// What goes into one row.
struct Score {
    seat: Seat,
    points: f64,
    out_of: f64,
}

pub(crate) struct Filled {
    pub bytes: Vec<u8>,
    /// One for each score that is not in it.
    pub remarks: Vec<Message>,
    scores: usize,
    /// The full marks that its scores are out of, each once.
    scales: Vec<String>,
}

impl Filled {
    /// What was done. `file` is the name that it was saved under.
    pub fn summary(&self, file: &str) -> Message {
        if self.scores == 0 {
            message!("gradebook-none", file = file)
        } else {
            message!("gradebook-done", count = self.scores, full = self.scales.join(", "), file = file)
        }
    }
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

/// One for each of the listing's entries.
fn people(listing: &Listing) -> Vec<Person> {
    let (headings, rows) = (listing.headings(), &listing.rows[listing.head + 1..]);
    let is_worksheet = is_moodle_worksheet(headings, rows);
    let mut columns = listing.columns.clone();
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
    listing.entries().map(|at| person(&listing.rows[at])).collect()
}

fn read_csv(bytes: &[u8]) -> Result<(Original, Vec<Listing>)> {
    let text = text::exact_text(bytes)?;
    let separator = spreadsheet::separator(&text);
    let rows: Vec<Row> = spreadsheet::rows(&text, separator).collect();
    let later_starts = rows.iter().skip(1).map(|row| row.offset);
    let starts: Vec<usize> = [0].into_iter().chain(later_starts).chain([text.len()]).collect();
    let records = starts.windows(2).map(|pair| text[pair[0]..pair[1]].to_owned()).collect();
    // The copy is UTF-8, as the sites need. Unless the original was plain UTF-8 too, Excel needs to be told.
    let original = Original::Csv { records, separator, needs_mark: text.as_bytes() != bytes };
    let mut sheets = [Sheet { rows, ..Sheet::default() }];
    let mut listings = Listing::all(&sheets);
    // Moodle's headings may be in any language.
    if listings.is_empty() && !sheets[0].rows.is_empty() {
        let rows = std::mem::take(&mut sheets[0].rows);
        listings.push(Listing::under_first_row(rows));
    }
    Ok((original, listings))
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
        let is_workbook = spreadsheet::is_zip(bytes);
        let sheets = if is_workbook { spreadsheet::sheets(bytes)? } else { Vec::new() };
        let (original, listings) = match is_workbook {
            true => (Original::Workbook(bytes.to_vec()), Listing::all(&sheets)),
            false => read_csv(bytes)?,
        };
        let mut sections = Section::all(listings, column, title)?;
        sections.sort_by_cached_key(Section::holds_words);
        let (mut kept, mut everyone, mut seats) = (Vec::new(), Vec::new(), Vec::new());
        let (mut known, mut lists_left) = (HashSet::new(), Vec::new());
        for section in sections {
            let people = people(&section.listing);
            let who = |person: &Person| fold(person.ids.first().unwrap_or(&person.name));
            // A list of the same students again, such as one of attendance, is left alone.
            if people.iter().filter(|person| known.contains(&who(person))).count() * 2 > people.len() {
                let (sheet, line) = (sheets.get(section.listing.sheet), section.listing.headings().line);
                let name = excerpt(sheet.map_or("CSV", |sheet| &sheet.name), 40);
                lists_left.push(message!("gradebook-list-again", sheet = name, line = line));
                continue;
            }
            known.extend(people.iter().map(who).filter(|who| !who.is_empty()));
            seats.extend(section.listing.entries().map(|row| Seat { section: kept.len(), row }));
            everyone.extend(people);
            kept.push(section);
        }
        Ok(Self { original, sections: kept, roll: Roll::new(everyone), seats, lists_left })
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

    /// The students whose rows none of these submissions may belong to. Another section's are not missing.
    pub fn without_work(&self, owners: &[Match]) -> Vec<Student> {
        let doubted = owners
            .iter()
            .filter_map(|owner| if let Match::Contradicted(person) = owner { Some(person) } else { None });
        let present: HashSet<&usize> = owners.iter().flat_map(Match::people).chain(doubted).collect();
        let in_use: HashSet<usize> = present.iter().map(|&&person| self.seats[person].section).collect();
        let absent = |(person, seat): (usize, &Seat)| {
            let (Person { ids, name, .. }, listing) =
                (self.roll.person(person), &self.sections[seat.section].listing);
            let is_expected = (in_use.is_empty() || in_use.contains(&seat.section))
                && !roster::is_no_student(&listing.rows[seat.row], &listing.columns);
            let id = ids.first().filter(|_| is_expected && !present.contains(&person))?;
            Some(Student { id: id.clone(), name: name.clone(), aliases: Vec::new(), maze: None })
        };
        self.seats.iter().enumerate().filter_map(absent).collect()
    }

    fn score(&self, seat: Seat, grade: &Grade, points: Points) -> Result<Score> {
        let section = &self.sections[seat.section];
        let is_workbook = matches!(self.original, Original::Workbook(_));
        // A workbook shows 1 as 100% there.
        if is_workbook && section.cell(seat.row).ends_with('%') {
            return Ok(Score { seat, points: grade.score().unwrap_or_default(), out_of: 100.0 });
        }
        let in_percent = section.has_percentages.then_some(100.0);
        let of_sheet = Total::of(grade.exercises()).map(|total| total.out_of);
        let stated = in_percent.or(section.in_cell(seat.row)).or(points.asked).or(section.in_heading);
        let out_of =
            stated.or(points.of_assignment).or(of_sheet).ok_or_else(|| error!("gradebook-points"))?;
        if let Some(number) = section.unexplained().filter(|&number| stated.is_none() && number != out_of) {
            return Err(error!("gradebook-unexplained", number = number));
        }
        Ok(Score { seat, points: grade.points(out_of).unwrap_or_default(), out_of })
    }

    fn with_scores(&self, scores: &[Score]) -> Result<Vec<u8>> {
        let (mut records, separator, needs_mark) = match &self.original {
            Original::Csv { records, separator, needs_mark } => (records.clone(), *separator, *needs_mark),
            Original::Workbook(bytes) => {
                let empty = |Section { listing, column, .. }: &Section| fill::Column {
                    sheet: listing.sheet,
                    column: *column,
                    numbers: BTreeMap::new(),
                };
                let mut columns: Vec<fill::Column> = self.sections.iter().map(empty).collect();
                for &Score { seat: Seat { section, row }, points, .. } in scores {
                    columns[section].numbers.insert(self.sections[section].listing.rows[row].line, points);
                }
                return fill::filled(bytes, &columns);
            }
        };
        for &Score { seat: Seat { section, row }, points, .. } in scores {
            let section = &self.sections[section];
            let mut score = format!("{points}{}", if section.has_percentages { "%" } else { "" });
            if section.has_decimal_comma(row) && score.contains('.') {
                score = format!("\"{}\"", score.replace('.', ","));
            }
            put_field(&mut records[section.listing.rows_before + row], separator, section.column, &score);
        }
        Ok(format!("{}{}", if needs_mark { "\u{feff}" } else { "" }, records.concat()).into_bytes())
    }

    pub fn fill(self, grades: &[Grade], points: Points) -> Result<Filled> {
        let owners = self.owners(grades);
        let mut claims: HashMap<usize, usize> = HashMap::new();
        owners.iter().flat_map(Match::people).for_each(|&person| *claims.entry(person).or_default() += 1);
        let (mut scores, mut remarks) = (Vec::new(), self.lists_left.clone());
        for (grade, owner) in grades.iter().zip(&owners).filter(|(grade, _)| grade.score().is_some()) {
            if let Match::Contradicted(person) = owner {
                let row = &self.roll.person(*person).name;
                remarks.push(message!("gradebook-other-name", student = grade.who(), row = row));
            } else if owner.people().is_empty() {
                remarks.push(message!("gradebook-no-row", student = grade.who()));
            }
            for person in owner.people() {
                let seat = self.seats[*person];
                let held = self.sections[seat.section].cell(seat.row);
                let is_member = matches!(owner, Match::Team(_));
                let student = if is_member { self.roll.person(*person).name.clone() } else { grade.who() };
                if claims[person] > 1 {
                    remarks.push(message!("gradebook-shared-row", student = student));
                } else if EXCUSES.contains(&heading(held).as_str()) {
                    remarks.push(message!("gradebook-excused", student = student));
                } else if grade.is_partial() {
                    remarks.push(message!("gradebook-partial", student = student));
                } else {
                    scores.push(self.score(seat, grade, points)?);
                    if held.contains(char::is_alphabetic) {
                        remarks.push(message!(
                            "gradebook-replaced",
                            student = student,
                            text = excerpt(held, 40)
                        ));
                    }
                }
            }
        }
        let mut scales: Vec<String> = scores.iter().map(|score| score.out_of.to_string()).collect();
        scales.sort();
        scales.dedup();
        Ok(Filled { bytes: self.with_scores(&scores)?, remarks, scores: scores.len(), scales })
    }
}
