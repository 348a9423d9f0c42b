//! Teach: worksheets on mazes, or a quiz on a program, for each student of a roster.

use serde::Deserialize;

use super::maze::Drawn;
use super::reply::{Field, Given, Made, Reply, Result, only_file, with_progress};
use super::subject::{Subject, Tests};
use crate::base::archive::zipped;
use crate::base::error::{self, error};
use crate::base::memory::Memory;
use crate::base::range;
use crate::course::assignment::Student;
use crate::course::exercise::Exercise;
use crate::course::file::stem;
use crate::course::inputs::Inputs;
use crate::course::roster::{self, MAX_STUDENTS};
use crate::handout::{Handout, Lesson, Paper, Print, SheetFormat, SheetKind, Variant};
use crate::maze::Axes;
use crate::program::run::runner::Runner;
use crate::quiz;
use crate::render::words::{Lang, say};
use crate::render::{CodeLanguage, Templates, Voice};
use crate::solver::Choices;

#[derive(Deserialize)]
pub(super) struct Sheets {
    /// How many, if there is no roster.
    count: usize,
    seed: u64,
    /// The roster's lists that are the class, if it has several.
    #[serde(default)]
    list: Vec<String>,
    /// Set if everyone gets this one.
    maze: Option<Drawn>,
    quiz: Option<Quiz>,
    #[serde(flatten)]
    choices: Choices,
    code: CodeLanguage,
    paper: Paper,
    exercises: Vec<Exercise>,
    is_practice: bool,
    /// Whether one document of all the sheets and one of all the keys are wanted, to print.
    #[serde(default)]
    is_for_print: bool,
    /// Set in the sandbox, where only the runs count.
    #[serde(default)]
    is_rehearsal: bool,
}

#[derive(Deserialize)]
struct Quiz {
    subject: Subject,
    inputs: Inputs,
    /// A range, as it was typed.
    calls: Option<String>,
    may_repeat: bool,
}

/// A paper for each student.
struct Dealt {
    variants: Vec<Variant>,
    made: Made,
}

pub(super) fn exercise_name(exercise: Exercise, lang: Lang) -> String {
    say!(lang, format!("exercise-{}", exercise.id()))
}

impl Quiz {
    fn deal(&self, given: &Given, handout: &Handout, students: &[Student], seed: u64) -> Result<Dealt> {
        let (program, tests) = (self.subject.program(given)?, Tests::open(given)?);
        let about = Some(stem(&program.name).to_owned());
        let plan = quiz::Plan {
            program,
            inputs: Inputs { tests: tests.folders, ..self.inputs.clone() },
            calls: self.calls.as_deref().map(range::parse).transpose()?,
            seed,
            may_repeat: self.may_repeat,
        };
        let variants = plan.deal(handout, students, &tests.files, Runner)?;
        let lines = quiz::report(handout, &variants, |each| exercise_name(each, handout.voice.lang));
        Ok(Dealt { variants, made: Made { about, lines } })
    }
}

impl Sheets {
    fn handout(&self, lang: Lang) -> error::Result<Handout> {
        let (kind, all, templates) = match self.quiz {
            Some(_) => (SheetKind::Quiz, &Exercise::ON_PROGRAMS[..], Templates::default().for_quizzes()),
            None => (SheetKind::Maze, &Exercise::ON_MAZES[..], Templates::default()),
        };
        let mut lesson = Lesson::built_in(&Memory::default(), kind, lang)?;
        if self.exercises.is_empty() {
            return Err(error!("app-no-exercise"));
        } else if self.exercises.len() < all.len() {
            lesson.pick(&self.exercises)?;
        }
        lesson.fit_to(kind)?;
        Ok(Handout {
            lesson,
            solver: self.choices.solver()?,
            voice: Voice::new(lang, Axes::default()),
            code: self.code,
            format: if self.is_for_print { SheetFormat::Pdf } else { SheetFormat::Html },
            paper: self.paper,
            is_separate: false,
            is_practice: self.is_practice && !self.is_for_print,
            templates,
        })
    }

    fn students(&self, given: &Given) -> error::Result<Vec<Student>> {
        match only_file(given, Field::Roster) {
            Some((files, path)) => roster::read(files, &path, &self.list),
            None if self.count > MAX_STUDENTS => Err(error!("too-many-students", limit = MAX_STUDENTS)),
            None if self.count == 0 => Err(error!("roster-empty")),
            None => Ok(roster::numbered(self.count as u32)),
        }
    }

    fn deal(&self, given: &Given, handout: &Handout) -> Result<Dealt> {
        let students = self.students(given).map_err(|cause| Field::Roster.refuses(cause))?;
        let variants = match (&self.quiz, &self.maze) {
            (Some(quiz), _) => return quiz.deal(given, handout, &students, self.seed),
            (None, Some(drawn)) => handout.share(&drawn.maze()?, &students)?,
            (None, None) => handout.deal_evenly(self.seed, &students)?,
        };
        Ok(Dealt { made: Made { about: None, lines: handout.left_off(&variants) }, variants })
    }

    pub fn make(&self, given: &Given, lang: Lang) -> Result<Reply> {
        let handout = self.handout(lang)?;
        let Dealt { variants, mut made } = self.deal(given, &handout)?;
        if self.is_rehearsal {
            return Ok(Reply::of(()));
        }
        // The browser itself prints what the command would give to one.
        let as_it_is: Print = &|compose, sheets, _| Ok(vec![compose(0..sheets)?.into()]);
        let files = with_progress(2 * variants.len(), |tick| handout.files(&variants, Some(as_it_is), tick))?;
        if self.is_for_print {
            return Ok(Reply::file("sheet", files[0].1.clone()).with_file("key", files[1].1.clone()));
        }
        let done = if self.is_practice { "app-practice-done" } else { "app-sheets-done" };
        made.lines.insert(0, say!(lang, done, count = variants.len()));
        made.lines
            .extend(self.maze.is_none().then(|| say!(lang, "app-seed-used", seed = self.seed.to_string())));
        Ok(Reply::of(made).with_file("zip", zipped(&files)?))
    }
}
