//! My code: one program, recorded and judged as `record`, `grade` and `check` would.

use serde::{Deserialize, Serialize};

use super::explore::Shape;
use super::maze::Drawn;
use super::pages;
use super::reply::{Field, Given, Reply, Result, only_file};
use super::source::MAX_SOURCE;
use crate::base::choice::Choice;
use crate::base::error::{self, error};
use crate::base::files::{Files, MIB};
use crate::base::memory::Memory;
use crate::course::assignment::{Assignment, Fixed};
use crate::course::doubt::Doubt;
use crate::course::file::{File, extension};
use crate::course::inputs::Inputs;
use crate::course::language::Language;
use crate::course::program_settings::Settings;
use crate::course::verdict::Verdict;
use crate::explain::Recording;
use crate::grade::Class;
use crate::grade::check::checked;
use crate::maze::Maze;
use crate::maze::carve::Dice;
use crate::program::assemble;
use crate::program::examine::{Examiner, Kind, Wish};
use crate::program::language::BUILT;
use crate::program::run::runner::Runner;
use crate::render::grades::{Audience, Results};
use crate::render::picture::Medium;
use crate::render::words::{Lang, say};
use crate::render::{CodeLanguage, Templates};

/// What the editor has.
#[derive(Deserialize)]
pub(super) struct Text {
    language: Language,
    source: String,
}

#[derive(Deserialize)]
pub(super) struct Submission {
    #[serde(flatten)]
    text: Text,
    /// `None` if its runs are to decide.
    kind: Option<Kind>,
    stdin: Option<String>,
    #[serde(default)]
    first_calls: Vec<String>,
    /// The names whose values each call is to have.
    #[serde(default)]
    shown: Vec<String>,
    settings: Settings,
    /// To run it on, in place of its own.
    maze: Option<Drawn>,
    #[serde(default)]
    shows_fix: bool,
    /// Set if a file is wanted, and not the page.
    shape: Option<Shape>,
}

#[derive(Default, Serialize)]
struct Examined {
    /// The report on its run.
    run: Option<String>,
    /// Why there is no run, or what else its author should know.
    note: Option<String>,
    /// For a maze solver, or a lab.
    diagnosis: Option<Diagnosis>,
}

#[derive(Serialize)]
struct Diagnosis {
    html: String,
    is_correct: bool,
    has_fix: bool,
    /// That of the first mistake.
    line: Option<usize>,
}

impl Diagnosis {
    /// `class` has the one student.
    fn new(class: &Class, assignment: &Assignment, audience: Audience, lang: Lang) -> error::Result<Self> {
        let (templates, grade) = (pages::embedded(), &class.grades[0]);
        let results = Results::alone(class, assignment, lang, &templates);
        let (_, page) = results.pages_for(audience, Medium::Html)?.remove(0);
        let judgement = grade.judgement.as_ref().ok();
        Ok(Self {
            html: String::from_utf8_lossy(&page).into_owned(),
            is_correct: grade.verdict() == Verdict::Correct,
            has_fix: audience == Audience::Alone && judgement.is_some_and(|own| own.repair.fix().is_some()),
            line: judgement.and_then(|own| own.slips.first()?.line),
        })
    }
}

fn show(recording: &Recording, shape: Shape, lang: Lang, templates: Templates) -> error::Result<Vec<u8>> {
    let axes = match recording {
        Recording::Maze(trace) => trace.program().map(|program| program.axes),
        Recording::Calls(_) => None,
    };
    shape.render(recording, lang, axes.unwrap_or_default(), templates)
}

fn report(recording: &Recording, lang: Lang) -> error::Result<Option<String>> {
    Ok(Some(String::from_utf8_lossy(&show(recording, Shape::PAGE, lang, pages::embedded())?).into_owned()))
}

impl Text {
    fn parses(&self) -> bool {
        let project = || {
            assemble::project(
                self.language,
                &[(&self.name(), self.source.as_bytes())],
                &[],
                &Settings::default(),
            )
        };
        BUILT.contains(&self.language)
            && project().is_ok_and(|project| project.first_syntax_error().is_none())
    }

    /// Refuses a text that is not in the chosen language, if it has the signs of another.
    pub fn check_language(&self) -> error::Result<()> {
        // Those that are not built can't be told apart for sure.
        let is_other = |other: &Language| {
            *other != self.language && [other, &self.language].iter().any(|each| BUILT.contains(each))
        };
        let Some(other) = Language::of_text(&self.source).filter(|other| is_other(other) && !self.parses())
        else {
            return Ok(());
        };
        let [name, chosen] =
            [other, self.language].map(|each| CodeLanguage::named(each.id()).map_or("", CodeLanguage::name));
        Err(error!("app-other-language", name = name, chosen = chosen).offering("language", [other.id()]))
    }

    fn name(&self) -> String {
        format!("main.{}", self.language.extensions()[0])
    }

    fn file(&self, name: String) -> error::Result<File> {
        if self.source.len() as u64 > MAX_SOURCE {
            return Err(error!("file-too-large", limit = MAX_SOURCE / MIB));
        } else if !BUILT.contains(&self.language) {
            return Err(error!("grade-needs-command"));
        }
        self.check_language()?;
        Ok(File {
            shown: name.clone(),
            parts: vec![name],
            on_disk: None,
            bytes: Ok(self.source.clone().into_bytes()),
        })
    }
}

/// A run that the command has saved as JSON.
#[derive(Deserialize)]
pub(super) struct Saved {
    /// Set if a file is wanted, and not the page.
    shape: Option<Shape>,
}

impl Saved {
    pub fn show(&self, given: &Given, lang: Lang) -> Result<Reply> {
        let (files, path) = only_file(given, Field::Code).ok_or_else(|| error!("file-missing"))?;
        let recording = Recording::open(files, &path)?;
        Ok(match self.shape {
            Some(shape) => Reply::file("download", show(&recording, shape, lang, Templates::default())?),
            None => Reply::of(Examined { run: report(&recording, lang)?, ..Examined::default() }),
        })
    }
}

/// A student's work on a lab.
#[derive(Deserialize)]
pub(super) struct Attempt {
    #[serde(flatten)]
    text: Text,
    /// The starter's.
    file: Option<String>,
}

impl Attempt {
    pub fn check(&self, given: &Given, lang: Lang) -> Result<Reply> {
        let (files, path) = only_file(given, Field::Check).ok_or_else(|| error!("file-missing"))?;
        let name =
            self.file.clone().filter(|name| Language::of(&extension(name)) == Some(self.text.language));
        let file = self.text.file(name.unwrap_or_else(|| self.text.name()))?;
        let (assignment, class) = checked(&files.read(&path, 256 * MIB)?, &[file], Runner)?;
        let diagnosis = Some(Diagnosis::new(&class, &assignment, Audience::Check, lang)?);
        Ok(Reply::of(Examined { diagnosis, ..Examined::default() }))
    }
}

impl Submission {
    fn wish<'a>(&'a self, first_calls: &'a [String], maze: Option<&'a Maze>) -> Wish<'a> {
        Wish {
            kind: self.kind,
            stdin: self.stdin.as_deref(),
            first_calls,
            shown: &self.shown,
            maze: maze.map(|maze| (maze, true)),
            has_maze: maze.is_some(),
            names_a_solver: self.settings.is_about_a_maze() || self.settings.answer.is_some(),
            max_calls: None,
        }
    }

    pub fn examine(&self, lang: Lang) -> Result<Reply> {
        self.settings.check()?;
        let (file, maze) =
            (self.text.file(self.text.name())?, self.maze.as_ref().map(Drawn::maze).transpose()?);
        let examiner = Examiner::new(self.settings.clone(), Fixed::default(), Vec::new(), Runner);
        let found = examiner.projects(std::slice::from_ref(&file)).pop();
        let project = found.ok_or_else(|| error!("calls-no-recursion"))?.project?;
        let inputs = Inputs { first_calls: self.first_calls.clone(), ..Inputs::default() };
        let first_calls = inputs.draw(&Memory::default(), &mut Dice::new(1, 0))?.first_calls;
        let wish = self.wish(&first_calls, maze.as_ref());
        let recording = wish.record(&examiner, &project);
        if let Some(shape) = self.shape {
            return Ok(Reply::file("download", show(&recording?, shape, lang, Templates::default())?));
        }
        let mut examined = Examined::default();
        let is_solver = match recording {
            Ok(recording) => {
                examined.run = report(&recording, lang)?;
                examined.note =
                    wish.is_surprised_by(&recording, &project).then(|| say!(lang, "calls-not-a-maze"));
                matches!(recording, Recording::Maze(_))
            }
            // A solver that reads its maze has no run of its own, but can be judged.
            Err(doubt) if wish.settled_kind()? == Some(Kind::Maze) && self.settings.input.is_some() => {
                examined.note = Some(doubt.to_error().full_sentence(lang));
                true
            }
            Err(doubt) => return Err(doubt.into()),
        };
        if is_solver {
            let judged = examiner.judge_all(std::slice::from_ref(&file), maze.as_slice()).pop();
            // No teacher stands behind the page, so a doubt is told in full.
            match judged.map_or(Err(Doubt::NoFiles), |judged| judged.judgement) {
                Ok(judgement) => {
                    let assignment = Assignment { show_fix: self.shows_fix, ..Assignment::default() };
                    let class = Class::alone(&file.shown, Ok(judgement));
                    examined.diagnosis = Some(Diagnosis::new(&class, &assignment, Audience::Alone, lang)?);
                }
                Err(doubt) => {
                    let reason = doubt.to_error().full_sentence(lang);
                    examined.note = Some(format!("{} {reason}", say!(lang, "app-not-judged")));
                }
            }
        }
        Ok(Reply::of(examined))
    }
}
