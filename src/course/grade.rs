//! One student's grade.

use super::assignment::Student;
use super::doubt::Doubt;
use super::file::stem;
use super::judgement::{Judgement, Slip};
use super::roll;
use super::sheet::{ExerciseMark, Total};
use super::verdict::Verdict;
use crate::base::message::Message;
use crate::base::text::printable;

#[derive(Clone, Debug)]
pub(crate) struct Grade {
    pub student: String,
    pub name: String,
    /// What the names of the files say, and who that is on the class list. Both help to find a gradebook's row.
    pub author: roll::Author,
    pub listed: Option<Student>,
    /// What the grade rests on. Never empty: the file that feedback is about comes first.
    pub files: Vec<String>,
    pub judgement: Result<Judgement, Doubt>,
    /// For the teacher.
    pub notes: Vec<Message>,
}

impl Grade {
    /// The same grade, under a student's id and name from the class list.
    pub fn given_to(self, student: &Student) -> Self {
        let name = if student.name.is_empty() { self.name } else { printable(&student.name) };
        Self { student: printable(&student.id), name, listed: Some(student.clone()), ..self }
    }

    /// The names of the files that it rests on, without extensions. A short one such as `1` names nobody.
    pub fn file_titles(&self) -> Vec<String> {
        let names = self.files.iter().filter_map(|file| file.rsplit(['/', '\\']).next());
        names.map(stem).filter(|title| title.len() > 3).map(str::to_owned).collect()
    }

    /// The id, and the name if that says more.
    pub fn who(&self) -> String {
        if self.name.is_empty() || self.name == self.student {
            self.student.clone()
        } else {
            format!("{} {}", self.student, self.name)
        }
    }

    /// Whether it is of a wrong program for which no fix was found.
    pub fn is_estimate(&self) -> bool {
        self.judgement.iter().filter_map(Judgement::own_run).any(|run| run.is_estimate)
    }

    /// Whether its score can't be taken as it is.
    pub fn needs_a_person(&self) -> bool {
        self.judgement.is_err() || self.is_estimate() || self.is_partial()
    }

    /// Each mistake of a program costs marks. In written work, the later slips mostly follow from the first.
    pub fn counted_slips(&self) -> &[Slip] {
        match &self.judgement {
            Ok(judgement) if judgement.own_run().is_some() => &judgement.slips,
            Ok(judgement) => &judgement.slips[..judgement.slips.len().min(1)],
            Err(_) => &[],
        }
    }

    pub fn verdict(&self) -> Verdict {
        match &self.judgement {
            Ok(judgement) if judgement.is_right() => Verdict::Correct,
            Ok(_) => Verdict::Wrong,
            Err(_) => Verdict::Ungraded,
        }
    }

    /// To three places, and never rounded up to full marks.
    pub fn score(&self) -> Option<f64> {
        let judgement = self.judgement.as_ref().ok()?;
        Some(if judgement.is_right() {
            1.0
        } else {
            ((judgement.score * 1000.0).round() / 1000.0).clamp(0.0, 0.999)
        })
    }

    pub fn exercises(&self) -> &[ExerciseMark] {
        self.judgement.as_ref().map_or(&[], |judgement| &judgement.exercises)
    }

    pub fn is_partial(&self) -> bool {
        self.judgement.as_ref().is_ok_and(Judgement::is_partial)
    }

    /// To two places, out of `full`. A sheet that is marked only in part has none yet.
    pub fn points(&self, full: f64) -> Option<f64> {
        let of_sheet = Total::of(self.exercises()).map(|total| total.points / total.out_of);
        of_sheet
            .or(self.score())
            .filter(|_| !self.is_partial())
            .map(|score| (score * full * 100.0 + 1e-6).floor() / 100.0)
    }
}
