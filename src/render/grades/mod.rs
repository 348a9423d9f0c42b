//! Grades in each format: a table, data for other programs, and pages for students and the class.

mod accounts;
mod data;
mod feedback;
mod recognise;

use serde::Serialize;

pub(crate) use self::recognise::{is_feedback_page, is_results};

use self::feedback::{Audience, Feedback, Reader};
use super::picture::Medium;
use super::table::{Bar, Table};
use super::words::{Lang, say};
use super::{Templates, Voice, mistakes};
use crate::base::choice::choice;
use crate::base::error::Result;
use crate::base::text;
use crate::course::assignment::Assignment;
use crate::course::grade::{Grade, Verdict};
use crate::grade::Class;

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

const COLUMNS: [&str; 4] = ["column-student", "column-verdict", "column-score", "column-note"];

/// A graded class, and how to speak of it.
pub(crate) struct Results<'a> {
    pub class: &'a Class,
    pub assignment: &'a Assignment,
    pub lang: Lang,
    pub templates: &'a Templates,
}

#[derive(Serialize)]
struct ClassPage {
    title: String,
    summary: String,
    lists: Vec<String>,
    bars: Vec<Bar>,
    misconceptions: Vec<Misconception>,
    table: Table,
}

#[derive(Serialize)]
struct Misconception {
    heading: String,
    /// Nameless, so that it can be shown in a lecture.
    example: Feedback,
}

#[derive(Serialize)]
struct StudentPage {
    title: String,
    student: String,
    feedback: Feedback,
}

impl Results<'_> {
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
        let page = self.templates.load(&format!("feedback.{}", medium.extension()), self.lang)?;
        let names = text::file_names(self.class.grades.iter().map(|grade| grade.student.as_str()));
        let one = |(name, grade): (String, &Grade)| {
            let title = self.title("feedback-title");
            let view = StudentPage {
                title,
                student: grade.who(),
                feedback: self.feedback(grade, medium, Audience::Student),
            };
            Ok((format!("{name}.{}", medium.extension()), page.render(&view)?.into_bytes()))
        };
        names.into_iter().zip(&self.class.grades).map(one).collect()
    }

    fn title(&self, id: &str) -> String {
        let own = say!(self.lang, id);
        self.assignment
            .title
            .as_deref()
            .map_or(own.clone(), |title| format!("{own}: {}", text::printable(title)))
    }

    fn feedback(&self, grade: &Grade, medium: Medium, audience: Audience) -> Feedback {
        let reader = Reader { audience, withhold: self.assignment.withhold && audience != Audience::Class };
        Feedback::new(grade, self.lang, medium, reader, &self.score(grade))
    }

    fn plain_feedback(&self, grade: &Grade, audience: Audience) -> String {
        self.feedback(grade, Medium::Markdown, audience).text(Voice { lang: self.lang, ..Voice::default() })
    }

    fn score(&self, grade: &Grade) -> String {
        match (grade.score(), self.assignment.points) {
            (None, _) => "–".to_owned(),
            (_, Some(full)) => format!("{}/{full}", grade.points(full).unwrap_or_default()),
            (Some(score), None) => format!("{}%", (score * 1000.0).round() / 10.0),
        }
    }

    /// The root cause or the reason, and what else the teacher should know.
    fn remark(&self, grade: &Grade) -> String {
        let main = match &grade.judgement {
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
                let more =
                    Some(judgement.slips.len() - 1).filter(|&more| more > 0).map(|more| format!(" +{more}"));
                format!("{}{place}{}", slip.id.id(), more.unwrap_or_default())
            }),
        };
        let late = grade.author.is_late.then(|| say!(self.lang, "note-late"));
        main.into_iter()
            .chain(late)
            .chain(grade.notes.iter().map(|note| note.text(self.lang)))
            .collect::<Vec<_>>()
            .join("; ")
    }

    fn table(&self) -> Table {
        let row = |grade: &Grade| {
            vec![
                grade.who(),
                say!(self.lang, format!("verdict-{}", grade.verdict().id())),
                self.score(grade),
                self.remark(grade),
            ]
        };
        Table::new(self.lang, &COLUMNS, self.class.grades.iter().map(row).collect())
    }

    fn summary(&self) -> String {
        let [correct, wrong, ungraded] =
            [Verdict::Correct, Verdict::Wrong, Verdict::Ungraded].map(|verdict| self.class.count(verdict));
        say!(self.lang, "class-summary", correct = correct, wrong = wrong, ungraded = ungraded)
    }

    fn text(&self) -> String {
        let lines = |lines: Vec<String>| -> String { lines.into_iter().map(|line| line + "\n").collect() };
        if let [only] = &self.class.grades[..] {
            let notes = only.notes.iter().map(|note| note.text(self.lang));
            let about = lines([only.files[0].clone()].into_iter().chain(notes).collect());
            let accounts = lines(self.accounts());
            let gap = if accounts.is_empty() { "" } else { "\n" };
            return format!("{about}{}{gap}{accounts}", self.plain_feedback(only, Audience::Teacher));
        }
        let lists = lines(self.lists());
        let ranking = self
            .class
            .misconceptions()
            .into_iter()
            .map(|(id, grades)| format!("{} {}", id.id(), grades.len()))
            .collect::<Vec<_>>();
        let ranking = if ranking.is_empty() {
            String::new()
        } else {
            say!(self.lang, "class-causes", list = ranking.join(", ")) + "\n"
        };
        format!("{}\n{}\n{ranking}{lists}", self.table().text(), self.summary())
    }

    fn class_page(&self, medium: Medium) -> Result<String> {
        let causes = self.class.misconceptions();
        let name = |id| say!(self.lang, mistakes::name(id));
        let misconception = |(id, grades): &(_, Vec<&Grade>)| {
            // The answer with the fewest other slips shows this one most clearly.
            let clearest = grades
                .iter()
                .min_by_key(|grade| grade.judgement.as_ref().map_or(0, |judgement| judgement.slips.len()))?;
            let heading = say!(self.lang, "class-misconception", name = name(*id), count = grades.len());
            Some(Misconception { heading, example: self.feedback(clearest, medium, Audience::Class) })
        };
        let page = ClassPage {
            title: self.title("class-title"),
            summary: self.summary(),
            lists: self.lists(),
            bars: Bar::chart(
                causes
                    .iter()
                    .map(|(id, grades)| (name(*id), grades.len() as f64, grades.len().to_string(), false)),
            ),
            misconceptions: causes.iter().filter_map(misconception).collect(),
            table: self.table(),
        };
        self.templates.render(&format!("class.{}", medium.extension()), self.lang, &page)
    }
}
