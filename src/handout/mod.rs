//! Worksheets and keys for a class, as a set of files.
//!
//! A student's sheet is built from facts that hold no answer, so no template can put one in it.

mod class;
mod lesson;
#[cfg(feature = "pdf")]
mod pdf;
mod question;
mod sheet;

use rayon::prelude::*;

use crate::course::exercise::Exercise;
pub(crate) use class::{Variant, default_recipe};
pub(crate) use lesson::Lesson;
#[cfg(feature = "pdf")]
pub(crate) use pdf::Printer;

use self::sheet::{Document, Sheet};
use crate::base::choice::choice;
use crate::base::error::Result;
use crate::course::assignment::{Assignment, Fixed, Part, Student, Work};
use crate::render::picture::Medium;
use crate::render::{CodeLanguage, Templates, Voice};
use crate::solver::Solver;

choice! {
    /// The forms that sheets can take.
    #[derive(Default)]
    SheetFormat {
        /// A page for each student, made for print
        #[default]
        Html = "html",
        /// A Markdown file for each student
        Markdown = "markdown" | "md",
        /// One document for the class, printed by Chrome, Chromium or Edge
        Pdf = "pdf",
    }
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

/// Makes a PDF from the HTML of a document that holds this many sheets.
pub(crate) type Print<'a> = &'a (dyn Fn(&str, usize) -> Result<Vec<u8>> + Sync);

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

    /// Each document's two files, a worksheet and a key, and the variants in it.
    fn documents<'a>(&self, variants: &'a [Variant]) -> Vec<([String; 2], &'a [Variant])> {
        let extension = if self.format == SheetFormat::Pdf { "pdf" } else { self.medium().extension() };
        let names =
            |name: &str| [format!("students/{name}.{extension}"), format!("teacher/{name}-key.{extension}")];
        match variants {
            [_, _, ..] if self.format == SheetFormat::Pdf => vec![(names("class"), variants)],
            _ => variants.chunks(1).map(|variant| (names(&variant[0].file), variant)).collect(),
        }
    }

    /// The names of the files, which can be checked before the slow work of making them.
    pub fn names(&self, variants: &[Variant]) -> Vec<String> {
        let documents = self.documents(variants).into_iter().flat_map(|(names, _)| names);
        documents
            .chain(variants.iter().map(|variant| format!("teacher/{}", variant.maze_file())))
            .chain([ASSIGNMENT.to_owned()])
            .collect()
    }

    /// `print` is needed for PDF. `tick` is called twice for each variant.
    pub fn files(
        &self,
        variants: &[Variant],
        print: Option<Print>,
        tick: &(dyn Fn() + Sync),
    ) -> Result<Vec<(String, Vec<u8>)>> {
        let page = self.templates.load(&format!("handout.{}", self.medium().extension()), self.voice.lang)?;
        let make = |(name, is_key, variants): (String, bool, &[Variant])| {
            let sheets =
                variants.par_iter().map(|variant| Sheet::new(self, variant, is_key).inspect(|_| tick()));
            let text = page.render(&Document::new(self, sheets.collect::<Result<_>>()?, is_key))?;
            Ok((
                name,
                print.map_or_else(|| Ok(text.clone().into_bytes()), |print| print(&text, variants.len()))?,
            ))
        };
        let documents = self.documents(variants).into_iter();
        let jobs: Vec<_> = documents
            .flat_map(|([sheet, key], variants)| [(sheet, false, variants), (key, true, variants)])
            .collect();
        let mut files: Vec<(String, Vec<u8>)> = jobs.into_par_iter().map(make).collect::<Result<_>>()?;
        files.extend(variants.iter().map(|variant| {
            (format!("teacher/{}", variant.maze_file()), variant.trace.maze.to_text().into_bytes())
        }));
        files.push((ASSIGNMENT.to_owned(), self.assignment(variants)?.into_bytes()));
        Ok(files)
    }

    /// The sheet shows the code, so the whole style is fixed.
    fn assignment(&self, variants: &[Variant]) -> Result<String> {
        let Solver { order, checks, marks, goal, .. } = self.solver;
        let has_table = self.lesson.exercises().any(|each| each == Exercise::Table)
            && variants.iter().all(|variant| variant.can_answer(Exercise::Table));
        let listed = variants.iter().filter_map(|variant| {
            Some(Student { maze: Some(variant.maze_file()), ..variant.student.clone()? })
        });
        let assignment = Assignment {
            title: self.lesson.title.clone(),
            accepts: Some(vec![Work::Written]),
            mazes: variants
                .iter()
                .filter(|variant| variant.student.is_none() || variants.len() == 1)
                .map(Variant::maze_file)
                .collect(),
            require: if has_table { vec![Part::Calls, Part::Outcomes, Part::Returns] } else { Vec::new() },
            given_calls: variants.iter().map(Variant::given_calls).min().filter(|_| has_table).unwrap_or(0),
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
