//! `mazetrace handout`

use std::path::PathBuf;

use super::args::{MazeArgs, SolverArgs};
use super::generate::RecipeArgs;
use super::output::{Destination, FileSet, SetKind};
use super::quiz::QuizArgs;
use crate::base::error::{Result, error};
use crate::base::files::Disk;
use crate::base::range;
use crate::base::text::printable;
use crate::course::assignment::Student;
use crate::course::exercise::Exercise;
use crate::course::roster::{self, MAX_STUDENTS};
use crate::handout::{
    self, Compose, Handout, Lesson, Paper, Print, Printer, SheetFormat, SheetKind, Variant,
};
use crate::maze::{Axes, Maze};
use crate::render::words::{Lang, say};
use crate::render::{CodeLanguage, Templates, Voice};
use crate::solver::{Goal, Solver};

#[derive(clap::Args)]
#[command(
    after_help = "With no MAZE, each student gets a different one: 6x7, with 30 to 34 calls and 2 or 3 backtracks, from seed 1.

Examples:
  mazetrace handout corridor -o week3
  mazetrace handout --roster class.csv --seed 7 --lang ko --code java --format pdf -o week4
  mazetrace handout --variants 4 --exercises table,grid -o quiz
  mazetrace handout --program gcd.py --first-call \"gcd({30..99}, {10..29})\" --roster class.csv -o week5
  mazetrace handout --program hanoi --language java --variants 4 --format pdf -o exam"
)]
pub struct Args {
    /// A file or a bundled name, if everyone is to get the same maze
    #[arg(conflicts_with = "program")]
    maze: Option<PathBuf>,
    /// The folder to write students/ and teacher/ in
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    /// Make this many numbered sheets
    #[arg(long, value_name = "N", conflicts_with = "roster", value_parser = clap::value_parser!(u32).range(1..=MAX_STUDENTS as i64))]
    variants: Option<u32>,
    /// Make a sheet for each student of a class list (CSV or xlsx)
    #[arg(long, value_name = "FILE")]
    roster: Option<PathBuf>,
    /// The roster's list that is the class, by its sheet or its first cell, or "all". May be repeated
    #[arg(long, value_name = "PLACE", requires = "roster")]
    list: Vec<String>,
    /// Use your own Markdown. "mazetrace lesson" writes one to start from
    #[arg(long, value_name = "FILE")]
    lesson: Option<PathBuf>,
    /// Run programs without confinement. They can then do all that you can
    #[arg(long)]
    unconfined: bool,
    /// Set only these exercises [default: all that the lesson has]
    #[arg(long, value_name = "NAME,…", value_delimiter = ',', ignore_case = true)]
    exercises: Vec<Exercise>,
    /// The language of the solver's code
    #[arg(long, value_name = "LANGUAGE", default_value = "pseudocode", ignore_case = true)]
    code: CodeLanguage,
    /// Which coordinate of find(x, y) is the row
    #[arg(long, default_value = "row-col")]
    axes: Axes,
    /// The form of the sheets
    #[arg(long, default_value = "html", ignore_case = true, help_heading = "Output")]
    format: SheetFormat,
    /// With --format pdf, make a file for each student
    #[arg(long, help_heading = "Output")]
    separate: bool,
    /// Make sheets that check and explain each step. They hold the answers, and go to practice/
    #[arg(long, help_heading = "Output")]
    practice: bool,
    /// The size of the printed page
    #[arg(long, default_value = "a4", ignore_case = true, help_heading = "Output")]
    paper: Paper,
    /// The browser that prints the PDF [default: the Chrome, Chromium or Edge that is installed]
    #[arg(long, value_name = "PROGRAM", help_heading = "Output")]
    browser: Option<PathBuf>,
    /// Take templates from this folder where it has them
    #[arg(long, value_name = "DIR", help_heading = "Output")]
    templates: Option<PathBuf>,
    /// Replace the handout that is already there. Files that you edited go to a backup
    #[arg(long, help_heading = "Output")]
    force: bool,
    #[command(flatten)]
    quiz: QuizArgs,
    #[command(flatten)]
    recipe: RecipeArgs,
    #[command(flatten)]
    read: MazeArgs,
    #[command(flatten)]
    solver: SolverArgs,
}

impl Args {
    fn handout(&self, lang: Lang) -> Result<Handout> {
        let solver = self.solver.solver()?;
        if solver != solver.repaired() || solver.goal == Goal::All || self.solver.max_calls.is_some() {
            return Err(error!("handout-needs-correct-solver"));
        }
        if self.separate && self.format != SheetFormat::Pdf {
            return Err(error!("option-needs-format", option = "--separate", formats = "pdf"));
        } else if self.practice && self.format != SheetFormat::Html {
            return Err(error!("option-needs-format", option = "--practice", formats = "html"));
        }
        let kind = self.quiz.kind()?;
        let is_about_mazes =
            self.recipe.shapes_the_maze_itself() || self.read.is_given() || solver != Solver::default();
        if kind == SheetKind::Quiz && (is_about_mazes || self.code != CodeLanguage::default()) {
            return Err(error!("quiz-maze-options"));
        }
        let mut lesson = match &self.lesson {
            Some(path) => Lesson::open(&Disk, path)?,
            None => Lesson::built_in(&Disk, kind, lang)?,
        };
        lesson.record_programs(|path, stdin| super::record::calls_of(path, stdin, self.unconfined))?;
        if !self.exercises.is_empty() {
            lesson.pick(&self.exercises)?;
        }
        lesson.fit_to(kind)?;
        let templates = self.templates.as_ref().map_or(Ok(Templates::default()), Templates::from_folder)?;
        Ok(Handout {
            lesson,
            solver,
            voice: Voice::new(lang, self.axes),
            code: self.code,
            format: self.format,
            paper: self.paper,
            is_separate: self.separate,
            is_practice: self.practice,
            templates: if kind == SheetKind::Quiz { templates.for_quizzes() } else { templates },
        })
    }

    fn variants(&self, handout: &Handout) -> Result<Vec<Variant>> {
        let count = self.variants.unwrap_or(u32::from(self.maze.is_none()));
        let students: Vec<Student> = self
            .roster
            .as_deref()
            .map_or_else(|| Ok(roster::numbered(count)), |path| roster::read(&Disk, path, &self.list))?;
        let seed = self.recipe.seed.unwrap_or(1);
        if self.quiz.kind()? == SheetKind::Quiz {
            let calls = self.recipe.calls.as_deref().map(range::parse).transpose()?;
            return self.quiz.deal(handout, &students, calls, seed, self.unconfined);
        }
        match &self.maze {
            Some(_) if self.recipe.shapes_the_maze() => Err(error!("handout-maze-and-recipe")),
            Some(path) => handout
                .share(&Maze::open(path, &self.read.options()?)?, &students)
                .map_err(|e| e.in_file(path)),
            None if self.recipe.shapes_the_maze() => {
                let recipe =
                    self.recipe.recipe(self.recipe.around(handout::default_recipe(handout.solver)))?;
                handout.deal(&recipe, None, seed, &students)
            }
            None => handout.deal_evenly(seed, &students),
        }
    }

    pub fn run(self, lang: Lang) -> Result<()> {
        let set = FileSet::new(&self.output, SetKind::Handout, self.force)?;
        let handout = self.handout(lang)?;
        let printer =
            (self.format == SheetFormat::Pdf).then(|| Printer::find(self.browser.as_deref())).transpose()?;
        let variants = self.variants(&handout)?;
        let given = [&self.maze, &self.roster, &self.quiz.program].into_iter().flatten().cloned();
        let inputs: Vec<PathBuf> =
            given.chain(handout.lesson.files.clone()).chain(handout.templates.files()).collect();
        set.check(&handout.names(&variants), &inputs)?;
        let print = printer
            .map(|printer| move |compose: Compose, sheets, binding| printer.print(compose, sheets, binding));
        let files = super::progress::counting(2 * variants.len(), |tick| {
            handout.files(&variants, print.as_ref().map(|print| print as Print), tick)
        })?;
        set.write(&files, &inputs)?.tell(lang);
        Destination::new(None, &[])?.write_text(&(self.report(&handout, &variants).join("\n") + "\n"))
    }

    /// What was made, and what the teacher is to do with it.
    fn report(&self, handout: &Handout, variants: &[Variant]) -> Vec<String> {
        let lang = handout.voice.lang;
        let [students, teacher] = [handout.students_folder(), "teacher"]
            .map(|name| printable(&self.output.join(name).to_string_lossy()));
        let (mut lines, done) = match variants.first().and_then(Variant::trace) {
            Some(trace) => {
                let reading = self.maze.as_ref().map(|_| handout.voice.reading(trace));
                (reading.into_iter().chain(handout.left_off(variants)).collect(), "handout-done")
            }
            None => (crate::quiz::report(handout, variants, |each| each.id().to_owned()), "quiz-done"),
        };
        let has_usual_seed = self.maze.is_none() && self.recipe.seed.is_none();
        lines.extend(has_usual_seed.then(|| say!(lang, "handout-usual-seed")));
        lines.push(say!(lang, done, count = variants.len(), students = students, teacher = teacher));
        let posting = handout.posting(variants, &self.output);
        lines.extend((!posting.is_empty()).then(String::new).into_iter().chain(posting));
        lines
    }
}
