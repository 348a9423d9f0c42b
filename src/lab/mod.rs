//! Sets a lab from the teacher's solution: the assignment, a starter, a task to edit, and what to tell the teacher.

mod account;
mod settings_file;
mod task;

use std::path::PathBuf;

use self::task::Statement;
use crate::base::error::{Error, Result, error};
use crate::base::files::Files;
use crate::base::memory::Memory;
use crate::course::assignment::Assignment;
use crate::course::bundled::Bundled;
use crate::course::check::{self, Check};
use crate::course::doubt::{Doubt, ProgramDoubt};
use crate::course::file::stem;
use crate::course::inputs::tests_in;
use crate::course::key::Aspect;
use crate::course::program_settings::Settings;
use crate::course::solution::TeachersProgram;
use crate::program::examine::Examiner;
use crate::program::language::dialect;
use crate::program::project::Project;
use crate::program::run::runner::Runner;
use crate::program::standard::{self, Remarks, starter_of_program};
use crate::render::words::{Lang, say};

const TESTS: &str = "tests";

/// The CPU time for one input. A loop that never ends costs this much.
const SECONDS: f64 = 3.0;

/// What the teacher gives.
pub(crate) struct Plan {
    program: TeachersProgram,
    /// With the inputs, but for the tests. With no input at all, the solution is taken for a maze solver.
    settings: Settings,
    /// Folders of files `NAME.in`.
    tests: Vec<PathBuf>,
    /// Without one, it is called after the solution.
    pub title: Option<String>,
    /// Markdown. Without one, a bundled exercise has its own, and any other a gap for the teacher to fill.
    pub task: Option<String>,
}

pub(crate) struct Lab {
    /// Names in the assignment's folder, and contents.
    pub files: Vec<(String, Vec<u8>)>,
    /// What will be checked, and any warnings, a line each.
    pub account: Vec<String>,
}

impl Plan {
    /// `settings` may have other inputs than a bundled exercise's own.
    pub fn new(program: TeachersProgram, mut settings: Settings, tests: Vec<PathBuf>) -> Result<Self> {
        if let Some((exercise, solution)) = program.bundled {
            if !settings.has_inputs() && tests.is_empty() {
                settings.first_calls = solution.first_calls.to_vec();
            }
            settings.any_order |= exercise.any_order();
            // Its task says what is to be left in the arguments.
            if settings.checks.is_empty() && exercise == Bundled::BlobCount {
                settings.checks = Aspect::ALL.to_vec();
            }
        }
        let has_inputs = settings.has_inputs() || !tests.is_empty();
        let is_of_maze = settings.is_about_a_maze() || settings.answer.is_some();
        let is_of_inputs = settings.any_order || settings.most_calls.is_some() || !settings.checks.is_empty();
        if (has_inputs && is_of_maze) || (!has_inputs && is_of_inputs) {
            return Err(error!("lab-maze-or-inputs"));
        }
        settings.seconds = has_inputs.then_some(SECONDS);
        Ok(Self { program, settings, tests, title: None, task: None })
    }

    /// Those are known to be enough.
    fn has_bundled_inputs(&self) -> bool {
        self.program.bundled.is_some_and(|(_, solution)| solution.first_calls == self.settings.first_calls)
    }

    /// The solution and the tests, under their names in the assignment's folder.
    fn teachers_files(&self, from: &dyn Files) -> Result<Vec<(String, Vec<u8>)>> {
        let mut files = vec![(format!("solution/{}", self.program.name), self.program.source.clone())];
        for (nth, folder) in self.tests.iter().enumerate() {
            let prefix = if self.tests.len() > 1 { format!("{}-", nth + 1) } else { String::new() };
            for test in tests_in(from, folder)? {
                let name = test
                    .file
                    .as_ref()
                    .and_then(|path| path.file_name())
                    .unwrap_or_default()
                    .to_string_lossy();
                files.push((format!("{TESTS}/{prefix}{name}"), test.text.into_bytes()));
            }
        }
        Ok(files)
    }

    fn refusal(&self, doubt: Doubt) -> Error {
        match doubt {
            Doubt::Program(
                ProgramDoubt::NoRecursion
                | ProgramDoubt::NoMaze
                | ProgramDoubt::NoMain
                | ProgramDoubt::NoPosition { .. }
                | ProgramDoubt::NoSolver,
            ) => error!("lab-needs-inputs"),
            other => other.to_error(),
        }
        .in_file(&self.program.name)
    }

    /// `from` has the tests.
    pub fn set(mut self, from: &dyn Files, runner: Runner, lang: Lang) -> Result<Lab> {
        let mut files = self.teachers_files(from)?;
        let folder = Memory::from_iter(files.clone());
        self.settings.solution = Some(files[0].0.clone());
        self.settings.tests = Vec::from_iter((!self.tests.is_empty()).then(|| TESTS.to_owned()));
        let draft = Assignment { program: self.settings.clone(), ..Assignment::default() };
        let examiner = Examiner::of(&draft, &folder, self.settings.clone(), runner)?;
        let solution = examiner
            .solution(&self.program.name, &self.program.source)
            .map_err(|doubt| self.refusal(doubt))?;
        let mut examiner = examiner
            .with_standard(&draft, &folder)
            .map_err(|cause| cause.without_file().in_file(&self.program.name))?;
        let remarks = Remarks { task: say!(lang, "lab-starter-task"), trial: say!(lang, "starter-trial") };
        let (starter, warnings) = match &examiner.standard {
            Some(standard) => {
                examiner.settings.recursive = Some(standard.needs_recursion(&examiner.settings));
                let warnings = match self.has_bundled_inputs() {
                    true => Vec::new(),
                    false => {
                        standard::warnings(standard, examiner.tools()).map_err(|doubt| self.refusal(doubt))?
                    }
                };
                (standard.starter(&solution, &remarks)?, warnings)
            }
            None => {
                examiner.settings = examiner.settings_of(&solution).map_err(|doubt| self.refusal(doubt))?;
                (starter_of_program(&solution, &remarks)?, Vec::new())
            }
        };
        let bundled = self.program.bundled.map(|(exercise, _)| exercise.text(lang.id()));
        let title =
            self.title.as_deref().or(bundled.map(|text| &*text.title)).unwrap_or(stem(&self.program.name));
        let text = settings_file::text(title, &examiner.settings, lang);
        let key = examiner.standard.as_ref().map(|standard| &standard.key);
        let check = Check::new(&text, &Assignment::parse(&text)?, &folder, key, &[])?;
        let task = self.task.as_deref().or(bundled.map(|text| &*text.task));
        let statement = Statement {
            title,
            task,
            file: &self.program.name,
            language: solution.language,
            examiner: &examiner,
        };
        let mut account = account::lines(&examiner, lang);
        account.extend(warnings.iter().map(|warning| warning.text(lang)));
        account.extend(account::other_outputs(&examiner, &self.tests, from, lang)?);
        if !examiner.compiles(&examiner.solution(&self.program.name, starter.as_bytes())?)? {
            account.push(say!(lang, "lab-warn-starter"));
        }
        files.insert(0, ("assignment.toml".to_owned(), text.into_bytes()));
        let for_students = [
            (self.program.name.clone(), with_mark(&solution, starter)),
            (check::FILE.to_owned(), check.to_json()),
        ];
        let for_students = statement.files(lang).into_iter().chain(for_students);
        files.extend(for_students.map(|(name, text)| (format!("starter/{name}"), text.into_bytes())));
        Ok(Lab { files, account })
    }
}

/// Without a byte-order mark, Visual Studio reads Hangul in the system's old encoding.
fn with_mark(solution: &Project, code: String) -> String {
    if dialect(solution.language).homework().needs_mark && !code.is_ascii() {
        format!("\u{feff}{code}")
    } else {
        code
    }
}
