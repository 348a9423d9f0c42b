//! A teacher's gradebook, in CSV or xlsx: whose each row is, and the cell for their score.

mod beside;
mod column;
mod fill;

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

pub(crate) use self::column::Terms;
pub(crate) use self::fill::Filled;

use self::column::Scale;
use super::assignment::Student;
use super::decision::Lateness;
use super::grade::Grade;
use super::list::{Export, List};
use super::roll::{Match, Person, Roll};
use crate::base::error::{Result, error};
use crate::base::files::{Files, MIB};
use crate::base::spreadsheet::fill::Address;
use crate::base::spreadsheet::{self, Row};
use crate::base::text::fold;
use crate::course::list::full_marks;

struct Cell {
    address: Address,
    text: String,
}

/// A cell as it is known in another copy of the gradebook.
#[derive(PartialEq, Eq, Hash)]
struct OtherCell {
    who: String,
    heading: String,
}

/// Where a person of the roll gets their score, and how it is written there.
struct Seat {
    /// Which of the lists it is in. A class may have one for each section.
    list: usize,
    score: Cell,
    out_of: Result<f64>,
    is_percentage: bool,
    has_decimal_comma: bool,
    comment: Option<Cell>,
    lateness: Lateness,
    export: Export,
}

pub(crate) struct Gradebook {
    bytes: Vec<u8>,
    pub roll: Roll,
    /// One for each person of the roll.
    seats: Vec<Seat>,
    /// The heading of each list's column of scores.
    labels: Vec<String>,
}

/// What the filled copy of a gradebook is called. A filled copy is its own, so that one file takes a whole term.
pub(crate) fn copy_of(gradebook: &Path) -> PathBuf {
    let is_workbook = gradebook.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("xlsx"));
    let stem = gradebook.file_stem().unwrap_or_default().to_string_lossy();
    let stem = stem.strip_suffix("-graded").unwrap_or(&stem);
    gradebook.with_file_name(format!("{stem}-graded.{}", if is_workbook { "xlsx" } else { "csv" }))
}

/// A second list of the same students may be one of attendance, or of totals.
fn check_apart(lists: &[(&List, usize)]) -> Result<()> {
    let mut homes: HashMap<String, usize> = HashMap::new();
    for (nth, (list, _)) in lists.iter().enumerate() {
        for who in list.rows.iter().map(|row| list.who(row)).filter(|who| !who.is_empty()) {
            if *homes.entry(fold(&who)).or_insert(nth) != nth {
                let all = Vec::from_iter(lists.iter().map(|(list, _)| *list));
                return Err(List::ask_which(&all, error!("gradebook-which-list", student = who)));
            }
        }
    }
    Ok(())
}

impl Gradebook {
    pub fn open(files: &dyn Files, path: &Path, terms: &Terms) -> Result<Self> {
        Self::read(files.read(path, 64 * MIB)?, terms).map_err(|cause| cause.in_file(path))
    }

    fn read(bytes: Vec<u8>, terms: &Terms) -> Result<Self> {
        let sheets = spreadsheet::sheets(&bytes)?;
        let lists = List::chosen(List::of_students(&sheets)?, terms.lists)?;
        let with_column =
            Vec::from_iter(lists.iter().filter_map(|list| Some((list, column::of_scores(list, terms)?))));
        if with_column.is_empty() {
            return Err(if lists.is_empty() { error!("roster-columns") } else { column::ask_which(&lists) });
        }
        check_apart(&with_column)?;
        let (mut people, mut seats) = (Vec::new(), Vec::new());
        for (nth, &(list, column)) in with_column.iter().enumerate() {
            let scale = Scale::new(list, column, terms);
            let (comments, lateness) = (beside::comments(list, column), beside::lateness(list, column));
            let cell = |row: &Row, column: usize| Cell {
                address: Address::new(list.sheet, row, column),
                text: row.cell(Some(column)).to_owned(),
            };
            people.extend(list.rows.iter().map(|row| list.person(row)));
            seats.extend(list.rows.iter().map(|row| Seat {
                list: nth,
                score: cell(row, column),
                out_of: scale.out_of(row),
                is_percentage: scale.has_percentages,
                has_decimal_comma: scale.has_decimal_comma(list, row, column),
                comment: comments.map(|column| cell(row, column)),
                lateness: beside::lateness_in(row, lateness),
                export: list.export,
            }));
        }
        // A question is better asked before the class is graded.
        if seats.iter().all(|seat| seat.out_of.is_err()) {
            seats.first().map(|seat| seat.out_of.clone()).transpose()?;
        }
        let labels = with_column.iter().map(|(list, column)| list.label(*column)).collect();
        Ok(Self { bytes, roll: Roll::new(people), seats, labels })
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

    /// If all its rows have the same.
    pub fn full_marks(&self) -> Option<f64> {
        let mut all = self.seats.iter().map(|seat| seat.out_of.as_ref().ok().copied());
        all.next()?.filter(|&first| all.all(|other| other == Some(first)))
    }

    /// A team is as late as the member who is least so, since one may have an extension.
    pub fn lateness(&self, owner: &Match) -> Lateness {
        owner.people().iter().map(|&person| self.seats[person].lateness).min().unwrap_or_default()
    }

    /// The people whom none of these submissions may belong to.
    fn absent(&self, owners: &[Match]) -> impl Iterator<Item = usize> {
        let doubted = owners
            .iter()
            .filter_map(|owner| if let Match::Contradicted(person) = owner { Some(person) } else { None });
        let present: HashSet<&usize> = owners.iter().flat_map(Match::people).chain(doubted).collect();
        (0..self.seats.len()).filter(move |person| !present.contains(person))
    }

    /// The students who have handed in nothing. Another section's are not missing.
    pub fn without_work(&self, owners: &[Match]) -> Vec<Student> {
        let in_use: HashSet<usize> =
            owners.iter().flat_map(Match::people).map(|&person| self.seats[person].list).collect();
        let student = |person: usize| {
            let Person { ids, name, .. } = self.roll.person(person);
            let id =
                ids.first().filter(|_| in_use.is_empty() || in_use.contains(&self.seats[person].list))?;
            Some(Student { id: id.clone(), name: name.clone(), aliases: Vec::new(), maze: None })
        };
        self.absent(owners).filter_map(student).collect()
    }

    /// How many scores an `earlier` copy has that a new one would lack.
    pub fn scores_only_in(&self, earlier: &Self, grades: &[Grade]) -> usize {
        let (own, theirs) = (self.other_cells(), earlier.other_cells());
        let is_lost =
            |(place, is_scored): &(&OtherCell, &bool)| **is_scored && own.get(*place) == Some(&false);
        self.absent_with_score_in(earlier, grades) + theirs.iter().filter(is_lost).count()
    }

    /// Whether each cell of the other assignments' columns has a number.
    fn other_cells(&self) -> HashMap<OtherCell, bool> {
        let (sheets, mut cells) = (spreadsheet::sheets(&self.bytes).unwrap_or_default(), HashMap::new());
        for list in List::all(&sheets) {
            for column in list.other_columns().filter(|&column| !self.labels.contains(&list.label(column))) {
                let heading = list.label(column);
                for row in &list.rows {
                    let has_number =
                        full_marks::points(row.cell(Some(column)).trim_end_matches('%')).is_some();
                    *cells.entry(OtherCell { who: list.who(row), heading: heading.clone() }).or_default() |=
                        has_number;
                }
            }
        }
        cells
    }

    /// How many students who are not among these grades have a score in an `earlier` copy, and none here.
    fn absent_with_score_in(&self, earlier: &Self, grades: &[Grade]) -> usize {
        let has_score =
            |book: &Self, person: usize| book.seats[person].score.text.contains(|c: char| c.is_ascii_digit());
        let scored = (0..earlier.seats.len()).filter(|&person| has_score(earlier, person));
        let scored: HashSet<_> =
            scored.map(|person| earlier.roll.person(person)).map(|own| (&own.ids, &own.name)).collect();
        let lost =
            self.absent(&self.owners(grades)).filter(|&person| !has_score(self, person)).collect::<Vec<_>>();
        lost.into_iter()
            .map(|person| self.roll.person(person))
            .filter(|own| scored.contains(&(&own.ids, &own.name)))
            .count()
    }
}
