//! Which column of a gradebook takes the scores, and what its heading says that they are out of.

use crate::base::error::{Result, error};
use crate::base::spreadsheet::heading;
use crate::base::text::{excerpt, fold};
use crate::course::full_marks::Heading;
use crate::course::listing::Listing;

const GRADES: &[&str] = &["grade", "성적", "점수", "score", "bewertung", "calificación", "note"];

/// What stands over a column.
struct Label<'a> {
    /// A heading that spans several columns, each with its own beneath. Empty if there is none.
    group: &'a str,
    own: &'a str,
}

/// The title in a heading that Canvas gives an assignment: "Title (1234)".
fn canvas_title(cell: &str) -> Option<String> {
    let folded = fold(cell);
    let (title, id) = folded.trim().strip_suffix(')')?.rsplit_once('(')?;
    id.parse::<u64>().is_ok().then(|| title.to_owned())
}

impl Label<'_> {
    fn whole(&self) -> String {
        format!("{} {}", self.group, self.own).trim().to_owned()
    }

    fn is_called(&self, name: &str) -> bool {
        let is_it = |text: &str| heading(text) == heading(name);
        is_it(&self.whole()) || canvas_title(self.own).is_some_and(|title| is_it(&title))
    }

    /// By its own heading alone, or by its group's if it holds the group's scores. Full marks may be left out.
    fn is_called_in_short(&self, name: &str) -> bool {
        let (name, title) = (heading(name), |text: &str| heading(&Heading::read(text).title));
        let is_it = |text: &str| heading(text) == name || title(text) == name;
        is_it(self.own) || (GRADES.contains(&title(self.own).as_str()) && is_it(self.group))
    }
}

fn labels(listing: &Listing) -> Vec<Label<'_>> {
    let (top, below) = (listing.headings(), listing.subheadings());
    let above = |column: usize| top.cell(Some(column));
    let under = |column: usize| {
        below.map(|row| row.cell(Some(column))).filter(|cell| cell.contains(char::is_alphabetic))
    };
    let goes_on = |column: usize| above(column).is_empty() && under(column).is_some();
    let mut group = "";
    let label = |column: usize| {
        if !above(column).is_empty() {
            group = if goes_on(column + 1) { above(column) } else { "" };
        }
        match under(column).filter(|_| goes_on(column) || goes_on(column + 1)) {
            Some(own) => Label { group, own },
            None => Label { group: "", own: above(column) },
        }
    };
    (0..top.cells.len().max(below.map_or(0, |row| row.cells.len()))).map(label).collect()
}

/// The full marks in the heading over a column.
pub(super) fn full_marks(listing: &Listing, column: usize) -> Option<f64> {
    let labels = labels(listing);
    let stated = |text: &str| {
        let Heading { title, full_marks, is_bare } = Heading::read(text);
        // "Lab (2)" is the second lab, and "Lab (1234)" has its id in Canvas.
        let has_namesake = labels.iter().filter(|label| Heading::read(label.own).title == title).count() > 1;
        let least = if title.contains(|c: char| c.is_ascii_digit()) { 1.0 } else { 5.0 };
        full_marks.filter(|full| !is_bare || (!has_namesake && (least..=100.0).contains(full)))
    };
    stated(labels[column].own).or_else(|| stated(labels[column].group))
}

/// `chosen` and `title` say which column to fill; without either, there must be only one choice.
pub(super) fn of_scores(listing: &Listing, chosen: Option<&str>, title: Option<&str>) -> Result<usize> {
    let labels = labels(listing);
    let all =
        |is_it: &dyn Fn(&Label) -> bool| Vec::from_iter((0..labels.len()).filter(|&at| is_it(&labels[at])));
    let only = |columns: &[usize]| if let &[only] = columns { Some(only) } else { None };
    let called = |name: &str| {
        let by_whole = labels.iter().position(|label| label.is_called(name));
        by_whole.or_else(|| only(&all(&|label| label.is_called_in_short(name))))
    };
    let assignments = all(&|label| canvas_title(label.own).is_some());
    let found = match chosen {
        Some(name) => called(name),
        None if assignments.is_empty() => title.into_iter().chain(GRADES.iter().copied()).find_map(called),
        None => title.and_then(called).or(only(&assignments)),
    };
    found.ok_or_else(|| {
        let choices = if assignments.is_empty() { all(&|label| !label.own.is_empty()) } else { assignments };
        let choices: Vec<String> = choices.into_iter().map(|at| excerpt(&labels[at].whole(), 40)).collect();
        error!("gradebook-column", columns = choices.join(" | "))
    })
}
