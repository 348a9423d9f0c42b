//! Grades in each format: a table, data for other programs, and pages for students and the class.

mod accounts;
mod class_page;
mod counterexample;
mod data;
mod exercises;
mod feedback;
mod final_word;
mod quoted;
mod recognise;
mod review;
mod upload;

use std::path::Path;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use rayon::prelude::*;
use serde::Serialize;

pub(crate) use self::recognise::is_results;

pub(crate) use self::feedback::Audience;

use self::feedback::{Feedback, Reader};
use super::code::{self, Listing};
use super::mistakes::Topic;
use super::picture::Medium;
use super::player::{self, PlayerView};
use super::table::Table;
use super::words::{Lang, say};
use super::{Moment, RenderOptions, Templates, Voice, calls};
use crate::base::choice::choice;
use crate::base::error::Result;
use crate::base::text;
use crate::course::assignment::Assignment;
use crate::course::counterexample::Counterexample;
use crate::course::grade::{Grade, Wait, in_points};
use crate::course::judgement::Judgement;
use crate::course::mistake::MistakeId;
use crate::course::sheet::{ExerciseMark, Total};
use crate::course::verdict::Verdict;
use crate::grade::Class;
use crate::maze::Axes;

choice! {
    /// The forms in which grades can be shown.
    #[derive(Default)]
    GradeFormat {
        /// A table; for one submission, its feedback
        #[default]
        Text = "text",
        /// Every grade as data
        Json = "json",
        /// One row for each student
        Csv = "csv",
        /// JUnit XML, for a build server
        Junit = "junit",
        /// The class page, for GitHub
        Markdown = "markdown" | "md",
        /// The class page: the misconceptions, with an example of each
        Html = "html",
        /// results.json for one submission on Gradescope
        Gradescope = "gradescope",
    }
}

/// The class page has them all.
const NAMED_PAIRS: usize = 5;
const COLUMNS: [&str; 4] = ["column-student", "column-verdict", "column-score", "column-note"];

/// A graded class, and how to speak of it.
pub(crate) struct Results<'a> {
    pub class: &'a Class,
    pub assignment: &'a Assignment,
    pub lang: Lang,
    pub templates: &'a Templates,
    /// The way from the class page to the students' pages, if those are written. See `address`.
    pub pages: Option<&'a str>,
    /// Tells this assignment from others in a browser's storage, such as where its file lies. It is not shown.
    pub identity: &'a str,
}

#[derive(Serialize)]
struct StudentPage {
    title: String,
    student: String,
    feedback: Feedback,
    /// Their own program on the maze or the input that shows its mistake, and its source.
    player: Option<PlayerView>,
    code: Vec<Listing>,
}

fn in_address(name: &str) -> String {
    const KEPT: &AsciiSet = &NON_ALPHANUMERIC.remove(b'.').remove(b'-').remove(b'_');
    utf8_percent_encode(name, KEPT).to_string()
}

/// A relative path to a folder, as the start of a link.
pub(crate) fn address(folder: &Path) -> String {
    folder.iter().map(|part| in_address(&part.to_string_lossy()) + "/").collect()
}

impl<'a> Results<'a> {
    /// For somebody who looks at their own program, with no class page.
    pub fn alone(class: &'a Class, assignment: &'a Assignment, lang: Lang, templates: &'a Templates) -> Self {
        Self { class, assignment, lang, templates, pages: None, identity: "" }
    }

    pub fn render(&self, format: GradeFormat) -> Result<String> {
        match format {
            GradeFormat::Text => Ok(self.text()),
            GradeFormat::Json => data::json(self),
            GradeFormat::Csv => data::csv(self),
            GradeFormat::Junit => Ok(data::junit(self)),
            GradeFormat::Gradescope => data::gradescope(self),
            GradeFormat::Markdown => self.class_page(Medium::Markdown),
            GradeFormat::Html => self.class_page(Medium::Html),
        }
    }

    /// A file name and a page for each student.
    pub fn feedback_pages(&self, medium: Medium) -> Result<Vec<(String, Vec<u8>)>> {
        self.pages_for(Audience::Student, medium)
    }

    pub fn pages_for(&self, audience: Audience, medium: Medium) -> Result<Vec<(String, Vec<u8>)>> {
        let page = self.templates.load(&format!("feedback.{}", medium.extension()), self.lang)?;
        let one = |(name, grade): (String, &Grade)| {
            let played = grade
                .judgement
                .as_ref()
                .ok()
                .filter(|_| medium == Medium::Html && grade.verdict() != Verdict::Correct);
            let (player, code) =
                played.map(|judgement| self.player(judgement)).transpose()?.flatten().unzip();
            let view = StudentPage {
                title: self.title("feedback-title"),
                student: grade.who(),
                feedback: self.feedback(grade, medium, audience),
                player,
                code: code.into_iter().flatten().collect(),
            };
            Ok((name, page.render(&view)?.into_bytes()))
        };
        self.page_names(medium).into_par_iter().zip(&self.class.grades).map(one).collect()
    }

    fn page_names(&self, medium: Medium) -> Vec<String> {
        let names = text::file_names(self.class.grades.iter().map(|grade| grade.student.as_str()));
        names.into_iter().map(|name| format!("{name}.{}", medium.extension())).collect()
    }

    /// The program's own run and its source. It opens where the run parts from the right one, or at the wrong call.
    fn player(&self, judgement: &Judgement) -> Result<Option<(PlayerView, Option<Listing>)>> {
        let at = |step: Option<u32>| RenderOptions {
            lang: self.lang,
            axes: judgement.style.axes,
            step: step.map(Moment::Step),
            ..RenderOptions::default()
        };
        if let Some(run) = judgement.own_run() {
            let step = run.step.map(|step| step.min(run.trace.cursor().finish().steps()));
            return Ok(Some((player::view(&run.trace, &at(step))?, code::source(&run.trace))));
        }
        let Some(Counterexample { own_calls: Some(tree), culprit, .. }) = judgement.counterexample.as_deref()
        else {
            return Ok(None);
        };
        let step =
            culprit.as_ref().map(|culprit| tree.calls[culprit.call].last_step.unwrap_or(tree.shown_steps()));
        Ok(Some((calls::played(tree, &at(step))?, Some(code::sources(&tree.language, &tree.files)))))
    }

    fn title(&self, id: &str) -> String {
        let own = say!(self.lang, id);
        self.assignment
            .title
            .as_deref()
            .map_or(own.clone(), |title| format!("{own}: {}", text::printable(title)))
    }

    fn feedback(&self, grade: &Grade, medium: Medium, audience: Audience) -> Feedback {
        let withhold = self.assignment.withhold && !matches!(audience, Audience::Class | Audience::Review);
        let reader = Reader {
            audience,
            withhold,
            shows_fix: match audience {
                Audience::Student | Audience::Alone => self.assignment.show_fix,
                Audience::Check => false,
                Audience::Teacher | Audience::Review | Audience::Class => true,
            },
            topic: Topic::of(self.assignment),
        };
        let own = Feedback::new(grade, self.assignment, self.lang, medium, reader, &self.own_score(grade));
        self.with_final_word(own, grade, audience)
    }

    pub fn plain_feedback(&self, grade: &Grade, audience: Audience) -> String {
        self.feedback(grade, Medium::Markdown, audience).text(Voice::new(self.lang, Axes::default()))
    }

    /// What a grade's points are out of. `None` for a percentage, or for a worksheet's own points.
    fn out_of(&self, grade: &Grade) -> Option<f64> {
        self.assignment.points.or(self.class.full_marks.filter(|_| grade.is_changed()))
    }

    fn in_words(share: Option<f64>, full: Option<f64>) -> String {
        match (share, full) {
            (None, _) => "–".to_owned(),
            (Some(share), Some(full)) => format!("{}/{full}", in_points(share, full)),
            (Some(share), None) => format!("{}%", (share * 1000.0).round() / 10.0),
        }
    }

    fn own_score(&self, grade: &Grade) -> String {
        let (share, full) = (grade.own_share(), self.assignment.points);
        match Total::of(grade.exercises()).filter(|_| share.is_none() || full.is_none()) {
            Some(Total { points, out_of }) => format!("{points}/{out_of}"),
            None => Self::in_words(share, full),
        }
    }

    fn score(&self, grade: &Grade) -> String {
        match grade.share().filter(|_| grade.is_changed()) {
            None => self.own_score(grade),
            share => Self::in_words(share, self.out_of(grade)),
        }
    }

    fn remark(&self, grade: &Grade) -> String {
        self.remark_with(grade, |mistake| self.short_name(mistake))
    }

    /// An id is English already.
    fn short_name(&self, mistake: MistakeId) -> String {
        if self.lang == Lang::En {
            mistake.id().to_owned()
        } else {
            say!(self.lang, Topic::of(self.assignment).name(mistake))
        }
    }

    /// The numbers of a sheet's exercises that have one verdict.
    fn exercises_with(&self, grade: &Grade, verdict: Verdict) -> Option<String> {
        let has_it = |(_, mark): &(usize, &ExerciseMark)| mark.verdict() == verdict;
        let numbers: Vec<String> =
            (1..).zip(grade.exercises()).filter(has_it).map(|(number, _)| number.to_string()).collect();
        (!numbers.is_empty()).then(|| numbers.join(", "))
    }

    /// The root cause or the reason, and what else the teacher should know.
    fn remark_with(&self, grade: &Grade, name: impl Fn(MistakeId) -> String) -> String {
        let is_by_teacher = grade.decision.score.is_some();
        let main = match &grade.judgement {
            _ if is_by_teacher && grade.counted_slips().is_empty() => None,
            Err(reason) if grade.notes.is_empty() => {
                Some(text::excerpt(&reason.to_error().message(self.lang), 160))
            }
            Err(reason) => {
                Some(text::excerpt(reason.to_error().message(self.lang).trim_end_matches('.'), 160))
            }
            Ok(judgement) => judgement.slips.first().map(|slip| {
                let place = slip
                    .line
                    .map(|line| format!(" ({})", say!(self.lang, "at-line", line = line)))
                    .unwrap_or_default();
                let more = Some(judgement.slips.len() - 1)
                    .filter(|&more| more > 0)
                    .map(|more| format!(" {}", say!(self.lang, "note-more", count = more)));
                format!("{}{place}{}", name(slip.id), more.unwrap_or_default())
            }),
        };
        let late = match (grade.waits(), grade.days_late()) {
            (Some(Wait::DaysLate), _) => Some(say!(self.lang, "note-late-unknown")),
            (_, Some(days)) => {
                (days > 0 && grade.late_cost() == 0.0).then(|| say!(self.lang, "note-days-late", days = days))
            }
            (_, None) => grade.author.is_late.then(|| say!(self.lang, "note-late")),
        };
        let exercises = |verdict: Verdict| self.exercises_with(grade, verdict).filter(|_| !is_by_teacher);
        let changed = grade.outdated.as_ref().map(|_| say!(self.lang, "note-changed"));
        changed
            .into_iter()
            .chain(is_by_teacher.then(|| say!(self.lang, "note-by-teacher")))
            .chain(main)
            .chain(grade.is_estimate().then(|| say!(self.lang, "note-no-fix")))
            .chain(exercises(Verdict::Wrong).map(|list| say!(self.lang, "note-exercises-wrong", list = list)))
            .chain(
                exercises(Verdict::Ungraded)
                    .map(|list| say!(self.lang, "note-exercises-unmarked", list = list)),
            )
            .chain(self.steps_to_score(grade))
            .chain(late)
            .chain(grade.notes.iter().map(|note| note.text(self.lang)))
            .collect::<Vec<_>>()
            .join("; ")
    }

    fn table(&self, remark: impl Fn(&Grade) -> String) -> Table {
        let row = |grade: &Grade| {
            vec![
                grade.who(),
                say!(self.lang, format!("verdict-{}", grade.verdict().id())),
                self.score(grade),
                remark(grade),
            ]
        };
        Table::new(self.lang, &COLUMNS, self.class.grades.iter().map(row).collect())
    }

    fn summary(&self) -> String {
        let [correct, wrong, ungraded] =
            [Verdict::Correct, Verdict::Wrong, Verdict::Ungraded].map(|verdict| self.class.count(verdict));
        let counts = say!(self.lang, "class-summary", correct = correct, wrong = wrong, ungraded = ungraded);
        match self.class.grades.iter().filter(|grade| grade.waits().is_some()).count() {
            0 => counts,
            count => format!("{counts} {}", say!(self.lang, "class-to-look-at", count = count)),
        }
    }

    fn text(&self) -> String {
        let lines = |lines: Vec<String>| -> String { lines.into_iter().map(|line| line + "\n").collect() };
        if let [only] = &self.class.grades[..] {
            let changed = only.outdated.as_ref().map(|_| say!(self.lang, "note-changed"));
            let notes = only.notes.iter().map(|note| note.text(self.lang)).chain(changed);
            let about = lines([only.files[0].clone()].into_iter().chain(notes).collect());
            let accounts = lines(self.accounts());
            let gap = if accounts.is_empty() { "" } else { "\n" };
            return format!("{about}{}{gap}{accounts}", self.plain_feedback(only, Audience::Teacher));
        }
        let pairs = self.class.similar.iter().take(NAMED_PAIRS).map(|pair| self.pair_in_words(pair));
        let similar = say!(
            self.lang,
            "similar-line",
            count = self.class.similar.len(),
            list = pairs.collect::<Vec<_>>().join("; ")
        );
        let lists = lines(
            self.lists().into_iter().chain((!self.class.similar.is_empty()).then_some(similar)).collect(),
        );
        let ranking = self
            .class
            .misconceptions()
            .into_iter()
            .map(|(id, grades)| format!("{} {}", self.short_name(id), grades.len()))
            .collect::<Vec<_>>();
        let ranking = if ranking.is_empty() {
            String::new()
        } else {
            say!(self.lang, "class-causes", list = ranking.join(", ")) + "\n"
        };
        format!("{}\n{}\n{ranking}{lists}", self.table(|grade| self.remark(grade)).text(), self.summary())
    }
}
