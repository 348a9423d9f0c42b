//! The lists of a gradebook that have the column for the scores, and the scale that each keeps them on.

use super::column;
use crate::base::error::{Result, error};
use crate::base::spreadsheet::Row;
use crate::course::listing::Listing;
use crate::course::{full_marks, roster};

const MAXIMA: &[&str] = &[
    "maximumgrade",
    "최고성적",
    "최대성적",
    "최고점수",
    "bestwertung",
    "calificaciónmáxima",
    "notemaximale",
];

/// A list of students that has the column for the scores. A class may have one for each section.
pub(super) struct Section {
    pub listing: Listing,
    pub column: usize,
    /// The column that gives full marks for each student, as Moodle's does.
    maxima: Option<usize>,
    /// The full marks that its heading gives.
    pub in_heading: Option<f64>,
    /// Whether scores that it has already are percentages.
    pub has_percentages: bool,
}

impl Section {
    fn new(listing: Listing, column: usize) -> Self {
        let is_percentage = |row: &Row| row.cell(Some(column)).ends_with('%');
        let is_students = |row: &&Row| {
            let (ids, name) = (listing.columns.ids(row), listing.columns.name(row));
            !(ids.is_empty() && name.is_empty() || roster::is_no_student(row, &listing.columns))
        };
        Self {
            maxima: listing.headings().column(MAXIMA),
            in_heading: column::full_marks(&listing, column),
            has_percentages: listing.rows[listing.head + 1..].iter().filter(is_students).any(is_percentage),
            listing,
            column,
        }
    }

    /// The listings that have the column. If none has, the first one's choices are named.
    pub fn all(listings: Vec<Listing>, chosen: Option<&str>, title: Option<&str>) -> Result<Vec<Self>> {
        let (mut sections, mut refusal) = (Vec::new(), None);
        for listing in listings {
            match column::of_scores(&listing, chosen, title) {
                Ok(column) => sections.push(Self::new(listing, column)),
                Err(cause) => _ = refusal.get_or_insert(cause),
            }
        }
        if sections.is_empty() {
            Err(refusal.unwrap_or_else(|| error!("roster-columns")))
        } else {
            Ok(sections)
        }
    }

    pub fn cell(&self, row: usize) -> &str {
        self.listing.rows[row].cell(Some(self.column))
    }

    /// Whether its column has more words than numbers, as one that ticks off who has handed in does.
    pub fn holds_words(&self) -> bool {
        let filled = self.listing.entries().map(|row| self.cell(row)).filter(|cell| !cell.is_empty());
        let (numbers, words): (Vec<&str>, Vec<&str>) =
            filled.partition(|cell| cell.contains(|c: char| c.is_ascii_digit() || c == '%'));
        words.len() > numbers.len() && words.len() * 2 > self.listing.entries().count()
    }

    /// Full marks as a cell of the gradebook gives them for this row.
    fn stated(&self, row: usize) -> &str {
        self.listing.full_marks(self.column).unwrap_or(self.listing.rows[row].cell(self.maxima))
    }

    pub fn in_cell(&self, row: usize) -> Option<f64> {
        full_marks::in_cell(self.stated(row))
    }

    /// A number under the heading, with nothing to say what it is.
    pub fn unexplained(&self) -> Option<f64> {
        let cell = self.listing.subheadings()?.cell(Some(self.column));
        full_marks::in_cell(cell).filter(|_| full_marks::is_bare(cell))
    }

    pub fn has_decimal_comma(&self, row: usize) -> bool {
        self.stated(row).contains(',')
    }
}
