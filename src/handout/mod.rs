//! Worksheets and keys for a class, as a set of files.
//!
//! A student's sheet is built from facts that hold no answer, so no template can put one in it.

mod class;
mod exercise;
mod lesson;
mod pdf;
mod question;
mod sheet;

use clap::ValueEnum;
use rayon::prelude::*;

pub(crate) use class::{Pupil, default_recipe};
pub(crate) use exercise::Exercise;
pub(crate) use lesson::Lesson;
pub(crate) use pdf::Printer;

use self::sheet::{Document, Sheet};
use crate::base::choice::choice;
use crate::base::error::Result;
use crate::course::assignment::{Assignment, Fixed, Part, Student, Work};
use crate::render::picture::Medium;
use crate::render::{CodeLanguage, Templates, Voice};
use crate::solver::Solver;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub(crate) enum SheetFormat {
    /// A page for each student, made for print
    #[default]
    Html,
    /// A Markdown file for each student
    #[value(alias = "md")]
    Markdown,
    /// One document for the class, printed by Chrome, Chromium or Edge
    Pdf,
}

choice! {
    /// The size of the printed page.
    Paper {
        /// 210 by 297 mm
        A4 = "a4",
        /// 8.5 by 11 inches
        Letter = "letter",
    }
}

/// Everything that the sheets of one class share.
pub(crate) struct Handout {
    pub lesson: Lesson,
    pub solver: Solver,
    pub voice: Voice,
    pub code: CodeLanguage,
    pub format: SheetFormat,
    pub paper: Paper,
    pub templates: Templates,
}

impl Handout {
    fn medium(&self) -> Medium {
        if self.format == SheetFormat::Markdown { Medium::Markdown } else { Medium::Html }
    }

    /// Each document's two files, a worksheet and a key, and the pupils in it.
    fn documents<'a>(&self, pupils: &'a [Pupil]) -> Vec<([String; 2], &'a [Pupil])> {
        let extension = if self.format == SheetFormat::Pdf { "pdf" } else { self.medium().extension() };
        let names =
            |name: &str| [format!("students/{name}.{extension}"), format!("teacher/{name}-key.{extension}")];
        match pupils {
            [_, _, ..] if self.format == SheetFormat::Pdf => vec![(names("class"), pupils)],
            _ => pupils.chunks(1).map(|pupil| (names(&pupil[0].file), pupil)).collect(),
        }
    }

    /// The names of the files, which can be checked before the slow work of making them.
    pub fn names(&self, pupils: &[Pupil]) -> Vec<String> {
        let documents = self.documents(pupils).into_iter().flat_map(|(names, _)| names);
        documents
            .chain(pupils.iter().map(|pupil| format!("teacher/{}", pupil.maze_file())))
            .chain([ASSIGNMENT.to_owned()])
            .collect()
    }

    /// `printer` is needed for PDF. `tick` is called twice for each pupil.
    pub fn files(
        &self,
        pupils: &[Pupil],
        printer: Option<&Printer>,
        tick: &(dyn Fn() + Sync),
    ) -> Result<Vec<(String, Vec<u8>)>> {
        let page = self.templates.load(&format!("handout.{}", self.medium().extension()), self.voice.lang)?;
        let make = |(name, is_key, pupils): (String, bool, &[Pupil])| {
            let sheets = pupils.par_iter().map(|pupil| Sheet::new(self, pupil, is_key).inspect(|_| tick()));
            let text = page.render(&Document::new(self, sheets.collect::<Result<_>>()?, is_key))?;
            Ok((
                name,
                printer.map_or_else(
                    || Ok(text.clone().into_bytes()),
                    |printer| printer.print(&text, pupils.len()),
                )?,
            ))
        };
        let documents = self.documents(pupils).into_iter();
        let jobs: Vec<_> = documents
            .flat_map(|([sheet, key], pupils)| [(sheet, false, pupils), (key, true, pupils)])
            .collect();
        let mut files: Vec<(String, Vec<u8>)> = jobs.into_par_iter().map(make).collect::<Result<_>>()?;
        files.extend(pupils.iter().map(|pupil| {
            (format!("teacher/{}", pupil.maze_file()), pupil.trace.maze.to_text().into_bytes())
        }));
        files.push((ASSIGNMENT.to_owned(), self.assignment(pupils)?.into_bytes()));
        Ok(files)
    }

    /// The sheet shows the code, so the whole style is fixed.
    fn assignment(&self, pupils: &[Pupil]) -> Result<String> {
        let Solver { order, checks, marks, goal, .. } = self.solver;
        let has_table = self.lesson.exercises().any(|each| each == Exercise::Table)
            && pupils.iter().all(|pupil| pupil.can_answer(Exercise::Table));
        let listed = pupils
            .iter()
            .filter_map(|pupil| Some(Student { maze: Some(pupil.maze_file()), ..pupil.student.clone()? }));
        let assignment = Assignment {
            title: self.lesson.title.clone(),
            accepts: Some(vec![Work::Written]),
            mazes: pupils
                .iter()
                .filter(|pupil| pupil.student.is_none() || pupils.len() == 1)
                .map(Pupil::maze_file)
                .collect(),
            require: if has_table { vec![Part::Calls, Part::Outcomes, Part::Returns] } else { Vec::new() },
            given_calls: pupils.iter().map(Pupil::given_calls).min().filter(|_| has_table).unwrap_or(0),
            fixed: Fixed {
                order: Some(order),
                checks: Some(checks),
                marks: Some(marks),
                axes: Some(self.voice.axes),
                goal: Some(goal),
            },
            students: listed.collect(),
            ..Assignment::default()
        };
        let body = toml::to_string(&assignment).map_err(std::io::Error::other)?;
        Ok(format!("# {}\n\n{body}", crate::render::words::say!(self.voice, "handout-assignment-comment")))
    }
}

const ASSIGNMENT: &str = "teacher/assignment.toml";
