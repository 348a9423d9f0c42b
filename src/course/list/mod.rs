//! The lists of students in a spreadsheet, for rosters, gradebooks and marks files alike.
//!
//! This only finds them. Where it matters which list or column is meant, the teacher is asked.

mod export;
pub(crate) mod full_marks;
pub(crate) mod people;

use std::collections::HashMap;
use std::ops::Range;

pub(crate) use self::export::Export;
use self::full_marks::Heading;
use self::people::People;
use super::roll::{Participant, Person, squash};
use crate::base::error::{Answer, Error, Result, error};
use crate::base::spreadsheet::xlsx::{cell_name, column_name};
use crate::base::spreadsheet::{Row, Sheet, heading};
use crate::base::text::fold;

/// Titles and remarks may stand above the headings, on so many rows.
const MAX_ROWS_ABOVE: usize = 20;
const MAX_SIDE_BY_SIDE: usize = 4;
const PREVIEWED: usize = 3;
const TEAMS: &[&str] = &["group", "groups", "team", "그룹", "모둠", "조", "팀", "gruppe", "grupo", "groupe"];
const CANVAS_TEST_STUDENT: &[&str] = &["studenttest", "teststudent", "학생테스트", "테스트학생"];

pub(crate) struct List<'a> {
    /// Its sheet's place among all those of the workbook.
    pub sheet: usize,
    /// The first cell of its headings, as in `Class:A3`.
    pub place: String,
    /// What stands just over that cell.
    pub title: &'a str,
    /// Titles and remarks, if it is the first list of its sheet.
    above: &'a [Row],
    pub export: Export,
    pub people: People,
    pub headings: &'a Row,
    /// Another list may stand beside it.
    pub columns: Range<usize>,
    /// The row under the headings, if it is nobody's and so goes on with them.
    pub subheadings: Option<&'a Row>,
    /// Its students, and rows with something in them that name nobody.
    pub rows: Vec<&'a Row>,
    /// Those that may give full marks: its own above the students, or else any under the same headings.
    pub rows_of_full_marks: Vec<&'a Row>,
    teams: Option<usize>,
}

/// The headings in `columns`, in `heading` form and in their places.
fn headings_in(row: &Row, columns: &Range<usize>) -> Vec<String> {
    let kept = |(column, cell): (usize, &String)| {
        if columns.contains(&column) { heading(cell) } else { String::new() }
    };
    row.cells.iter().enumerate().map(kept).collect()
}

fn people_in(row: &Row) -> Option<People> {
    People::under(&headings_in(row, &(0..usize::MAX)))
}

/// The rows of headings. A title may have a word such as "name" in it too, so a row that heads both ids and names
/// comes first. Another list begins where its headings of people recur.
fn heads(rows: &[Row]) -> Vec<usize> {
    let headed =
        rows.iter().take(MAX_ROWS_ABOVE).enumerate().filter_map(|(at, row)| Some((at, people_in(row)?)));
    let Some((first, people)) =
        headed.min_by_key(|(_, people)| people.ids.is_empty() || people.name.is_empty())
    else {
        let is_worksheet =
            rows.split_first().is_some_and(|(head, rest)| export::is_moodle_worksheet(head, rest, false));
        return Vec::from_iter(is_worksheet.then_some(0));
    };
    let words =
        people.ids.first().into_iter().chain(&people.name).map(|&column| rows[first].cell(Some(column)));
    let recur = |row: &Row| words.clone().all(|word| row.cells.iter().any(|cell| cell.trim() == word));
    (first..rows.len()).filter(|&at| recur(&rows[at])).collect()
}

/// The columns of each list under a row. Another list begins where the first two headings recur.
fn side_by_side(row: &Row) -> Vec<Range<usize>> {
    let all: Vec<String> = row.cells.iter().map(|cell| heading(cell)).collect();
    let first = all.iter().position(|heading| !heading.is_empty()).unwrap_or(0);
    let recurs =
        |&column: &usize| column == first || all.get(column..column + 2) == all.get(first..first + 2);
    let starts: Vec<usize> = (first..all.len()).filter(recurs).take(MAX_SIDE_BY_SIDE).collect();
    let ends = starts.iter().skip(1).copied().chain([usize::MAX]);
    starts.iter().zip(ends).map(|(&start, end)| start..end).collect()
}

/// A list, and every row of full marks near it.
struct Found<'a> {
    list: List<'a>,
    stating: Vec<&'a Row>,
}

/// Headings that recur on each page don't repeat the row of full marks.
fn with_shared_full_marks(all: Vec<Found>) -> Vec<List> {
    let mut shared: HashMap<_, Vec<&Row>> = HashMap::new();
    for Found { list, stating } in &all {
        let rows = shared.entry((list.sheet, &list.headings.cells)).or_default();
        rows.extend(stating);
        rows.dedup_by_key(|row| &row.cells);
        rows.truncate(MAX_SIDE_BY_SIDE);
    }
    let mut lists: Vec<List> = all.into_iter().map(|found| found.list).collect();
    for list in lists.iter_mut().filter(|list| list.rows_of_full_marks.is_empty()) {
        list.rows_of_full_marks.clone_from(&shared[&(list.sheet, &list.headings.cells)]);
    }
    lists
}

impl<'a> List<'a> {
    /// Those on the sheets that are not hidden, in reading order.
    pub fn all(sheets: &'a [Sheet]) -> Vec<Self> {
        let mut all = Vec::new();
        for (index, sheet) in sheets.iter().enumerate().filter(|(_, sheet)| !sheet.is_hidden) {
            let heads = heads(&sheet.rows);
            let ends = heads.iter().skip(1).copied().chain([sheet.rows.len()]);
            for (&head, end) in heads.iter().zip(ends) {
                let parts = side_by_side(&sheet.rows[head]).into_iter();
                all.extend(
                    parts
                        .filter_map(|columns| Self::find(index, sheet, head..end, columns, head == heads[0])),
                );
            }
        }
        with_shared_full_marks(all)
    }

    /// The same for a file with a row for each student, of whom there can be only so many.
    pub fn of_students(sheets: &'a [Sheet]) -> Result<Vec<Self>> {
        const MAX_STUDENTS: usize = 50_000;
        let all = Self::all(sheets);
        if all.iter().map(|list| list.rows.len()).sum::<usize>() > MAX_STUDENTS {
            return Err(error!("too-many-students", limit = MAX_STUDENTS));
        }
        Ok(all)
    }

    /// `lines` begins with the headings.
    fn find(
        index: usize,
        sheet: &'a Sheet,
        lines: Range<usize>,
        columns: Range<usize>,
        is_first: bool,
    ) -> Option<Found<'a>> {
        let (headings, below) = sheet.rows[lines.clone()].split_first()?;
        let words = headings_in(headings, &columns);
        let (mut people, mut export) = (People::under(&words), Export::of(&words, below));
        if export::is_moodle_worksheet(headings, below, people.is_some()) {
            // The identifier is in the first column, and the name follows it. A student number is a better id.
            let mut own = people.unwrap_or_default();
            own.ids.extend((!own.ids.contains(&0)).then_some(0));
            own.name.extend(
                (own.name.is_empty() && headings.column(&["identifier", "식별자"]).is_none()).then_some(1),
            );
            (people, export) = (Some(own), Export::MoodleWorksheet);
        }
        let corner = cell_name(headings.line, columns.start);
        let mut list = Self {
            sheet: index,
            place: if sheet.name.is_empty() { corner } else { format!("{}:{corner}", sheet.name) },
            title: sheet.rows[..lines.start].last().map_or("", |row| row.cell(Some(columns.start))),
            above: &sheet.rows[..if is_first { lines.start } else { 0 }],
            export,
            people: people?,
            headings,
            teams: words.iter().position(|word| TEAMS.contains(&word.as_str())),
            columns,
            subheadings: None,
            rows: Vec::new(),
            rows_of_full_marks: Vec::new(),
        };
        list.subheadings = below.first().filter(|row| list.who(row).is_empty());
        let has_words =
            |row: &&Row| list.cells(row).all(|(_, cell)| cell.replace(',', ".").parse::<f64>().is_err());
        let skipped = usize::from(list.subheadings.as_ref().is_some_and(has_words));
        list.rows = list.students_among(&below[skipped..]);
        let top = list.rows.iter().find(|row| !list.who(row).is_empty()).map_or(usize::MAX, |row| row.line);
        let states = |row: &&Row| {
            !list.has_id_and_name(row) && full_marks::heads_row(list.first_cell(row), row.line < top)
        };
        let stating: Vec<&Row> = list.above.iter().chain(below).filter(states).collect();
        list.rows_of_full_marks =
            stating.iter().copied().filter(|row| (headings.line..top).contains(&row.line)).collect();
        Some(Found { list, stating })
    }

    pub fn cells(&self, row: &'a Row) -> impl Iterator<Item = (usize, &'a str)> {
        let own = row.cells.iter().enumerate().take(self.columns.end).skip(self.columns.start);
        own.map(|(column, cell)| (column, cell.trim())).filter(|(_, cell)| !cell.is_empty())
    }

    fn first_cell(&self, row: &'a Row) -> &'a str {
        self.cells(row).next().map_or("", |(_, cell)| cell)
    }

    /// Such a row is a student's, even that of Max Marks.
    fn has_id_and_name(&self, row: &Row) -> bool {
        let is_id = |id: &String| id.contains(|c: char| c.is_ascii_digit() || c == '@');
        self.people.ids(&row.cells).iter().any(is_id)
            && self.people.name(&row.cells).contains(char::is_alphabetic)
    }

    /// Leaves out rows about the columns, and a caption or a remark: a lone cell that is unlike the student numbers.
    fn students_among(&self, rows: &'a [Row]) -> Vec<&'a Row> {
        let first_id = |row: &Row| self.people.ids(&row.cells).into_iter().next().unwrap_or_default();
        let is_number = |id: &str| id.len() > 4 && id.bytes().all(|byte| byte.is_ascii_digit());
        let are_numbered = rows.iter().any(|row| is_number(&first_id(row)));
        let is_student = |row: &&'a Row| {
            let (first, id) = (self.first_cell(row), first_id(row));
            let is_unlike = !id.is_empty()
                && (id.contains(' ')
                    || (are_numbered && id.chars().filter(char::is_ascii_digit).count() < 5));
            let is_remark = !self.people.name.is_empty() && self.cells(row).count() == 1 && is_unlike;
            let is_about_columns = people::is_about_columns(first) || full_marks::heads_row(first, true);
            let is_test = CANVAS_TEST_STUDENT.contains(&squash(&self.people.name(&row.cells)).as_str());
            !first.is_empty() && !is_test && (self.has_id_and_name(row) || !(is_remark || is_about_columns))
        };
        rows.iter().filter(is_student).collect()
    }

    pub fn person(&self, row: &Row) -> Person {
        Person {
            ids: self.people.ids(&row.cells),
            name: self.people.name(&row.cells),
            participant: Participant::parse(row.cell(Some(0)))
                .filter(|_| self.export == Export::MoodleWorksheet),
            team: row.cell(self.teams).to_owned(),
        }
    }

    /// The first id, or else the name.
    pub fn who(&self, row: &Row) -> String {
        self.people.ids(&row.cells).into_iter().next().unwrap_or_else(|| self.people.name(&row.cells))
    }

    /// What stands over a column. A heading may span several, each with a word of its own beneath.
    pub fn label(&self, column: usize) -> String {
        let above = |column: usize| self.headings.cell(Some(column));
        let under = |column: usize| {
            self.subheadings
                .map(|row| row.cell(Some(column)))
                .filter(|cell| cell.contains(char::is_alphabetic))
        };
        let goes_on = |column: usize| above(column).is_empty() && under(column).is_some();
        let Some(own) = under(column).filter(|_| goes_on(column) || goes_on(column + 1)) else {
            return above(column).to_owned();
        };
        let spanning = (self.columns.start..=column).rfind(|&column| !goes_on(column)).map_or("", above);
        format!("{spanning} {own}").trim().to_owned()
    }

    /// The columns that have a heading, and do not say who a row is.
    pub fn other_columns(&self) -> impl Iterator<Item = usize> {
        let width = self.headings.cells.len().max(self.subheadings.map_or(0, |row| row.cells.len()));
        (self.columns.start..self.columns.end.min(width))
            .filter(|&column| !self.people.has_column(column) && !self.label(column).is_empty())
    }

    /// The heading of a column that can take scores.
    pub fn assignment(&self, column: usize) -> Option<Heading> {
        let is_in_row = !self.full_marks(column).is_empty();
        self.export.assignment(&self.label(column), &self.label(column + 1), is_in_row)
    }

    /// The different full marks that rows give for a column: rows for them, or `(20점)` under its heading.
    pub fn full_marks(&self, column: usize) -> Vec<f64> {
        let below =
            self.subheadings.filter(|row| row.cell(Some(column)).replace(',', ".").parse::<f64>().is_err());
        let rows = self.rows_of_full_marks.iter().copied().chain(below);
        let mut all: Vec<f64> = rows.filter_map(|row| full_marks::in_cell(row.cell(Some(column)))).collect();
        all.sort_by(f64::total_cmp);
        all.dedup();
        all
    }

    /// Numbers near a column that may be its full marks, or else a week or a date: over or under its heading,
    /// in a title, or in every row of one of the columns `beside` it.
    pub fn hints_of_scale(&self, column: usize, beside: impl Iterator<Item = usize>) -> Vec<f64> {
        let in_column = |row: &Row| full_marks::in_cell(row.cell(Some(column)));
        let near = self.above.iter().chain(self.subheadings).filter_map(in_column);
        let titles = self.above.iter().flat_map(|row| self.cells(row));
        let in_titles = titles.map(|(_, text)| Heading::read(text)).filter(|title| !title.is_doubtful);
        let in_every_row = |other: usize| {
            let mut numbers = self.rows.iter().map(|row| full_marks::in_cell(row.cell(Some(other))));
            numbers.next()?.filter(|&first| numbers.all(|number| number == Some(first)))
        };
        let beside =
            beside.filter(|&other| other == column + 1 || full_marks::heads_row(&self.label(other), true));
        near.chain(in_titles.filter_map(|title| title.full_marks))
            .chain(beside.filter_map(in_every_row))
            .collect()
    }

    /// Whether an option's value means this column: by its heading, or by its letter.
    pub fn is_called(&self, column: usize, name: &str) -> bool {
        name == column_name(column)
            || (!heading(name).is_empty() && heading(name) == heading(&self.label(column)))
    }

    /// A column as an answer to a question, with its first cells.
    pub fn column_as_answer(&self, column: usize) -> Answer {
        let label = self.label(column);
        let is_only_one = self.other_columns().filter(|&other| self.is_called(other, &label)).eq([column]);
        let cells = self.rows.iter().map(|row| row.cell(Some(column))).filter(|cell| !cell.is_empty());
        let cells = cells.take(PREVIEWED).map(str::to_owned);
        match is_only_one && label.chars().count() <= 80 && !label.contains(char::is_control) {
            true => Answer { value: label, preview: cells.collect() },
            false => {
                Answer { value: column_name(column), preview: [label].into_iter().chain(cells).collect() }
            }
        }
    }

    /// `refusal`, with each list as an answer to `--list`.
    pub fn ask_which(lists: &[&Self], refusal: Error) -> Error {
        let answer = |list: &&Self| {
            let first = list.rows.iter().take(PREVIEWED).map(|row| list.who(row));
            let preview = [list.title.to_owned()].into_iter().chain(first).filter(|text| !text.is_empty());
            Answer { value: list.place.clone(), preview: preview.collect() }
        };
        refusal.asking("list", lists.iter().take(100).map(answer).collect())
    }

    /// Those that the teacher names, each by its place or its sheet's name. No name means all.
    pub fn chosen(mut lists: Vec<Self>, names: &[String]) -> Result<Vec<Self>> {
        let is_named = |list: &Self, name: &String| {
            let place = fold(&list.place);
            name == "all"
                || place == fold(name)
                || place.rsplit_once(':').is_some_and(|(sheet, _)| sheet == fold(name))
        };
        if let Some(name) = names.iter().find(|name| !lists.iter().any(|list| is_named(list, name))) {
            return Err(Self::ask_which(&Vec::from_iter(&lists), error!("list-unknown", name = name)));
        }
        lists.retain(|list| names.is_empty() || names.iter().any(|name| is_named(list, name)));
        Ok(lists)
    }
}
