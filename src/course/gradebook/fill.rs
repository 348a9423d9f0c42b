//! Puts scores into a copy of a gradebook, and says why any is left out.

use std::collections::{BTreeSet, HashMap};

use super::{Cell, Gradebook, Seat};
use crate::base::error::Result;
use crate::base::message::{Message, message};
use crate::base::spreadsheet::fill::{self, Entry, Value};
use crate::base::spreadsheet::{before_inert, heading};
use crate::base::text::{excerpt, fold};
use crate::course::grade::Grade;
use crate::course::list::{Export, full_marks};
use crate::course::roll::Match;

const EXCUSES: &[&str] = &["ex", "excused", "exempt", "공결", "병결", "면제"];
/// What course sites write for no score. Anything else in a cell is the teacher's.
const NO_SCORES: &[&str] = &["", "-", "–", "—", "needs grading", "in progress"];

#[derive(Default)]
pub(crate) struct Filled {
    pub bytes: Vec<u8>,
    /// One for each score that is not in it.
    pub remarks: Vec<Message>,
    /// How many scores, words and comments were kept that differ from the new ones.
    pub kept: usize,
    has_late_cost_on_canvas: bool,
    entries: Vec<Entry>,
    scores: usize,
    /// The full marks that its scores are out of.
    scales: BTreeSet<String>,
    columns: BTreeSet<String>,
}

impl Filled {
    /// What was done. `file` is the name that it was saved under.
    pub fn summary(&self, file: &str) -> Message {
        let joined = |texts: &BTreeSet<String>| Vec::from_iter(texts.iter().cloned()).join(", ");
        let (column, full) = (joined(&self.columns), joined(&self.scales));
        match self.scores {
            0 => message!("gradebook-none", column = column, file = file),
            count => message!("gradebook-done", count = count, column = column, full = full, file = file),
        }
    }

    /// Gives what the teacher should know, if the score is left out or takes the place of something.
    fn put_score(
        &mut self,
        seat: &Seat,
        student: &str,
        grade: &Grade,
        overwrite: bool,
    ) -> Result<Option<Message>> {
        let (held, text) = (seat.score.text.as_str(), excerpt(&seat.score.text, 40));
        if EXCUSES.contains(&heading(held).as_str()) {
            return Ok(Some(message!("gradebook-excused", student = student)));
        }
        let out_of = seat.out_of.clone()?;
        let Some(points) = grade.points(out_of).filter(|_| grade.waits().is_none()) else {
            return Ok(Some(message!("gradebook-waits", student = student)));
        };
        let is_same =
            full_marks::points(held.trim_end_matches('%')).is_some_and(|own| (own - points).abs() < 0.005);
        // A workbook shows an empty cell for a percentage as "%".
        let is_taken = !is_same && !NO_SCORES.contains(&fold(held.trim_end_matches('%')).trim());
        if is_taken && !overwrite && !grade.decision.has_numbers() {
            self.kept += 1;
            return Ok(Some(message!("gradebook-kept", student = student, text = text, ours = points)));
        }
        self.has_late_cost_on_canvas |= seat.export == Export::Canvas && grade.late_cost() > 0.0;
        let spelling = format!("{points}{}", if seat.is_percentage { "%" } else { "" });
        let spelling = if seat.has_decimal_comma { spelling.replace('.', ",") } else { spelling };
        // A workbook shows 1 as 100% in a cell that is formatted for that.
        let number = if held.ends_with('%') { (points * 100.0).round() / 1e4 } else { points };
        self.entries.push(Entry { address: seat.score.address, value: Value::Number { number, spelling } });
        self.scales.insert(out_of.to_string());
        self.scores += 1;
        Ok(is_taken.then(|| message!("gradebook-replaced", student = student, text = text)))
    }

    fn put_comment(&mut self, seat: &Seat, student: &str, comment: &str, overwrite: bool) {
        let Some(Cell { address, text: held }) = seat.comment.as_ref().filter(|_| !comment.is_empty()) else {
            return;
        };
        // Moodle takes a comment as HTML.
        let is_html = matches!(seat.export, Export::MoodleWorksheet | Export::MoodleGradebook);
        let text = if is_html {
            quick_xml::escape::partial_escape(comment).replace('\n', "<br>")
        } else {
            comment.to_owned()
        };
        if overwrite || held.is_empty() || [comment, &text].contains(&before_inert(held)) {
            self.entries.push(Entry { address: *address, value: Value::Text(text) });
        } else {
            self.kept += 1;
            self.remarks.push(message!(
                "gradebook-kept-comment",
                student = student,
                text = excerpt(held, 40)
            ));
        }
    }
}

impl Gradebook {
    /// Without `overwrite`, a word, or a number that differs from ours, stays, unless ours is the teacher's own decision.
    pub fn fill(&self, grades: &[Grade], overwrite: bool) -> Result<Filled> {
        let owners = self.owners(grades);
        let mut claims: HashMap<usize, usize> = HashMap::new();
        owners.iter().flat_map(Match::people).for_each(|&person| *claims.entry(person).or_default() += 1);
        let columns = self.labels.iter().map(|label| excerpt(label, 60)).collect();
        let mut filled = Filled { columns, ..Filled::default() };
        let is_to_tell = |(grade, owner): &(&Grade, &Match)| {
            let waits = grade.waits().is_some() && !owner.people().is_empty();
            waits || grade.score().is_some() || !grade.decision.comment.is_empty()
        };
        for (grade, owner) in grades.iter().zip(&owners).filter(is_to_tell) {
            if let Match::Contradicted(person) = owner {
                let row = &self.roll.person(*person).name;
                filled.remarks.push(message!("gradebook-other-name", student = grade.who(), row = row));
            } else if owner.people().is_empty() {
                filled.remarks.push(message!("gradebook-no-row", student = grade.who()));
            }
            for &person in owner.people() {
                let is_member = matches!(owner, Match::Team(_));
                let student = if is_member { self.roll.person(person).name.clone() } else { grade.who() };
                if claims[&person] > 1 {
                    filled.remarks.push(message!("gradebook-shared-row", student = student));
                } else {
                    let remark = filled.put_score(&self.seats[person], &student, grade, overwrite)?;
                    filled.remarks.extend(remark);
                    filled.put_comment(&self.seats[person], &student, &grade.decision.comment, overwrite);
                }
            }
        }
        filled.remarks.extend(filled.has_late_cost_on_canvas.then(|| message!("gradebook-canvas-late")));
        Ok(Filled { bytes: fill::filled(&self.bytes, &filled.entries)?, ..filled })
    }
}
