//! Builds and examines the programs of a class, on the assignment's terms.

use std::path::Path;

use super::lab::{Lab, Likeliest, Scope};
use super::results::Results;
use super::setup::Terms;
use super::tested::Tested;
use super::{judge, model_solver, questions, to_trace, uncompiled};
use crate::base::error::{self, error};
use crate::base::files::{Files, MIB};
use crate::base::text::{self, printable};
use crate::course::assignment::{Assignment, Fixed};
use crate::course::deductions::Deductions;
use crate::course::doubt::{Doubt, ProgramDoubt, Result};
use crate::course::file::File;
use crate::course::judgement::JudgedProgram;
use crate::course::key::Key;
use crate::course::program_settings::Settings;
use crate::course::spread;
use crate::engine::solve;
use crate::explain::Recording;
use crate::maze::Maze;
use crate::program::diagnose::fault::Findings;
use crate::program::infer::reading::Supply;
use crate::program::infer::tester::RECORDING_TIME;
use crate::program::language::language_of_file;
use crate::program::project::Project;
use crate::program::record::program::Program;
use crate::program::record::toolchains::Toolchains;
use crate::program::run::mishap;
use crate::program::run::runner::Runner;
use crate::program::standard::{Comparison, KeyStore, Standard};
use crate::program::suite::Suites;
use crate::program::task::{Judged, Task};
use crate::program::tell::Tools;
use crate::program::{assemble, tell};
use crate::trace::calls::CallTree;
use crate::trace::{Halt, Maker, Trace};

#[derive(Default)]
pub(crate) struct Examiner {
    pub settings: Settings,
    pub fixed: Fixed,
    pub deductions: Deductions,
    pub support: Vec<(String, Vec<u8>)>,
    pub runner: Runner,
    /// What follows `mazetrace record FILE` in a command that repeats a run.
    pub record_options: Vec<String>,
    /// The class's mazes, where programs get them read in another way than written answers do.
    pub mazes: Option<Vec<Maze>>,
    /// Set if programs are compared with a solution, and not judged as maze solvers.
    pub standard: Option<Standard>,
    toolchains: Toolchains,
    suites: Suites,
}

/// The task of finding the way out of a maze.
struct Mazes<'a> {
    lab: Lab<'a>,
    options: &'a [String],
}

impl Task for Mazes<'_> {
    fn judge(&self, project: &Project, path: &str) -> Result<Judged> {
        let lab @ Lab { settings, runner, toolchains, .. } = &self.lab;
        if project.is_unattempted(settings) {
            // A slip of indentation can hide a whole search from our parser.
            return match Program::check(project, settings, runner, toolchains) {
                Err(doubt @ Doubt::Program(ProgramDoubt::CompileError { .. })) => Err(doubt),
                _ => Ok(judge::not_attempted(settings.report())),
            };
        }
        let case = judge::Case { lab, project, path, options: self.options };
        let judged = lab.examine(project, Scope::Everything, |likeliest| judge::judged(&case, &likeliest));
        judged.map_err(|doubt| match doubt {
            Doubt::Program(ProgramDoubt::IgnoresInput | ProgramDoubt::NoMain) if settings.must_read() => {
                ProgramDoubt::ReadsNoMaze.into()
            }
            _ => questions::tried(doubt, lab, project),
        })
    }
}

/// A program of several files is named by the folder that holds them all. The solver's file comes first.
fn path(files: &[&File]) -> String {
    let Some((solver, others)) = files.split_first() else { return String::new() };
    // A file in an archive has no path that a command could name.
    let on_disk = solver.on_disk.as_deref();
    if others.is_empty() {
        return printable(&on_disk.map_or(solver.name().into(), Path::to_string_lossy));
    }
    let holds_all =
        |folder: &&Path| others.iter().flat_map(|file| &file.on_disk).all(|path| path.starts_with(folder));
    let folder = on_disk.and_then(|path| path.ancestors().find(holds_all)).filter(|folder| folder.is_dir());
    printable(&folder.map_or(".".into(), Path::to_string_lossy))
}

impl Examiner {
    pub fn new(settings: Settings, fixed: Fixed, support: Vec<(String, Vec<u8>)>, runner: Runner) -> Self {
        Self { settings, fixed, support, runner, ..Self::default() }
    }

    /// `settings` are the assignment's, with any options laid over them.
    pub fn of(
        assignment: &Assignment,
        files: &dyn Files,
        settings: Settings,
        runner: Runner,
    ) -> Result<Self> {
        settings.check()?;
        let file = |name: &String| {
            let path = assignment.beside(name);
            let own_name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
            Ok((own_name, files.read(&path, MIB)?))
        };
        let support = settings.support.iter().map(file).collect::<Result<_>>()?;
        Ok(Self {
            deductions: assignment.deductions.clone(),
            ..Self::new(settings, assignment.fixed, support, runner)
        })
    }

    /// The teacher's program, with the assignment's support files.
    pub fn solution(&self, name: &str, bytes: &[u8]) -> Result<Project> {
        let language = language_of_file(name)?;
        Ok(assemble::project(language, &[(name, bytes)], &self.support, &self.settings)?)
    }

    /// Runs the assignment's solution on its inputs, or reads the answers that it has given.
    pub fn with_standard(self, assignment: &Assignment, files: &dyn Files) -> error::Result<Self> {
        self.with_stored_standard(assignment, files, None)
    }

    /// The same, where `store` may have the solution's answers from an earlier run.
    pub fn with_stored_standard(
        self,
        assignment: &Assignment,
        files: &dyn Files,
        store: Option<&dyn KeyStore>,
    ) -> error::Result<Self> {
        let (path, standard) = match (&self.settings.answers, &self.settings.solution) {
            (Some(name), _) => {
                let path = assignment.beside(name);
                let key = Key::parse(&text::decode(&files.read(&path, 256 * MIB)?))?;
                (path, Standard::of_key(key, &self.settings))
            }
            (None, Some(name)) if self.settings.has_inputs() => {
                let (path, inputs) = (
                    assignment.beside(name),
                    spread::inputs(&assignment.inputs(), files, self.settings.seed)?,
                );
                let solution = self.solution(
                    &path.file_name().unwrap_or_default().to_string_lossy(),
                    &files.read(&path, MIB)?,
                );
                (
                    path,
                    solution
                        .and_then(|solution| Standard::of_solution(solution, &inputs, self.tools(), store)),
                )
            }
            _ => return Ok(self),
        };
        Ok(Self { standard: Some(standard.map_err(|doubt| doubt.to_error().in_file(path))?), ..self })
    }

    /// With no assignment.
    pub fn plain(runner: Runner) -> Self {
        Self { runner, ..Self::default() }
    }

    pub fn projects(&self, files: &[File]) -> Vec<assemble::Found> {
        assemble::projects(files, &self.support, &self.settings)
    }

    fn lab<'a>(&'a self, mazes: &'a [Maze]) -> Lab<'a> {
        let terms = Terms { fixed: self.fixed, suites: &self.suites, mazes };
        Lab { settings: &self.settings, runner: &self.runner, toolchains: &self.toolchains, terms }
    }

    pub fn tools(&self) -> Tools<'_> {
        Tools { settings: &self.settings, runner: &self.runner, toolchains: &self.toolchains }
    }

    fn task<'a>(&'a self, mazes: &'a [Maze]) -> Box<dyn Task + 'a> {
        let options = &self.record_options;
        match &self.standard {
            Some(standard) => Box::new(Comparison { standard, tools: self.tools(), options }),
            None => Box::new(Mazes { lab: self.lab(mazes), options }),
        }
    }

    /// Whether its compiler takes a program as it is written.
    pub fn compiles(&self, project: &Project) -> Result<bool> {
        match Program::plain(project.clone(), &self.runner, &self.toolchains) {
            Err(Doubt::Program(ProgramDoubt::CompileError { at, .. })) => {
                Ok(at.is_none() && !project.has_entry)
            }
            built => built.map(|_| true),
        }
    }

    /// The settings under which the teacher's own maze solver is right, with all that it shows of the task.
    pub fn settings_of(&self, solver: &Project) -> Result<Settings> {
        mishap::without(|| model_solver::settings(&self.lab(&[]), solver))
    }

    /// Judges each program among a student's files. After a mishap none counts, since the best may be the one lost.
    pub fn judge_all(&self, files: &[File], mazes: &[Maze]) -> Vec<JudgedProgram> {
        let mazes = self.mazes.as_deref().unwrap_or(mazes);
        let judge = |assemble::Found { shown, project }| match project {
            Ok(project) => self.judge_among(files, shown, project, mazes),
            Err(cause) => {
                JudgedProgram { files: vec![shown], sources: Vec::new(), judgement: Err(cause.into()) }
            }
        };
        let mut judged: Vec<JudgedProgram> = self.projects(files).into_iter().map(judge).collect();
        match judged.iter().position(|each| each.judgement.as_ref().is_err_and(Doubt::is_mishap)) {
            Some(lost) => vec![judged.swap_remove(lost)],
            None => judged,
        }
    }

    /// `shown` is the one of the files that has the recursion.
    fn judge_among(&self, files: &[File], shown: String, project: Project, mazes: &[Maze]) -> JudgedProgram {
        let own: Vec<_> = project.sources.iter().filter(|source| !source.is_support).collect();
        let is_part = |file: &&File| {
            own.len() > 1
                && file.shown != shown
                && own.iter().any(|source| source.path == assemble::path_of(file))
        };
        let solver = files.iter().find(|file| file.shown == shown);
        let parts: Vec<&File> = solver.into_iter().chain(files.iter().filter(is_part)).collect();
        let (path, files) = (path(&parts), parts.iter().map(|file| file.shown.clone()).collect());
        let sources = own.iter().map(|source| source.text.clone()).collect();
        let task = self.task(mazes);
        let judge = |project: &Project| task.judge(project, &path);
        let judged = mishap::without(|| uncompiled::judged(&project, &self.settings, &judge));
        let judgement = judged.map(|judged| judged.charged(&project, &self.deductions));
        JudgedProgram { files, sources, judgement }
    }

    /// The program's calls on its own maze, or on the given one. `ends_too` says whether that maze's start and exits count.
    pub fn record_maze(
        &self,
        project: &Project,
        given: Option<(&Maze, bool)>,
        max_calls: Option<u32>,
    ) -> Result<Trace> {
        let mazes: Vec<Maze> =
            given.iter().filter(|(_, ends_too)| *ends_too).map(|(maze, _)| (*maze).clone()).collect();
        let record = |Likeliest { best, .. }: Likeliest| trace(best, given, max_calls);
        mishap::without(|| self.lab(&mazes).examine(project, Scope::Everything, record))
    }

    pub fn record_calls(
        &self,
        project: &Project,
        order: tell::Order,
        max_calls: Option<u32>,
    ) -> Result<CallTree> {
        let order = tell::Order {
            max_calls: solve::checked_budget(max_calls.unwrap_or(solve::DEFAULT_CALLS))?,
            cpu_time: self.settings.cpu_time() * RECORDING_TIME,
            ..order
        };
        mishap::without(|| tell::calls(project, &self.settings, (&self.runner, &self.toolchains), &order))
    }

    /// The calls of a program that never gets out of a loop. Each try to read it as a solver would wait for that.
    fn record_if_stuck(&self, project: &Project, max_calls: Option<u32>) -> Option<CallTree> {
        let glimpse =
            tell::Order { max_calls: 20_000, cpu_time: self.settings.cpu_time(), ..tell::Order::default() };
        let tools = (&self.runner, &self.toolchains);
        mishap::without(|| tell::loops_for_long(project, &self.settings, tools, &glimpse))
            .ok()
            .filter(|&is| is)?;
        self.record_calls(project, tell::Order::default(), max_calls)
            .ok()
            .filter(|tree| tree.halt == Some(Halt::Limit))
    }

    /// A maze trace if the program is shown to be a maze solver, and otherwise its calls.
    pub fn record(&self, project: &Project, max_calls: Option<u32>) -> Result<Recording> {
        if project.grid_sites.is_empty() && project.literals.is_empty() {
            return Ok(self.record_calls(project, tell::Order::default(), max_calls)?.into());
        }
        if let Some(calls) = self.record_if_stuck(project, max_calls) {
            return Ok(calls.into());
        }
        let if_solver = |Likeliest { best: tested, .. }: Likeliest| match tested.results.is_of_a_solver() {
            true => trace(tested, None, max_calls).map(Some),
            false => tested.trust_call().map(|()| None),
        };
        match mishap::without(|| self.lab(&[]).examine(project, Scope::AsItRuns, if_solver)) {
            Ok(Some(trace)) => Ok(trace.into()),
            Err(doubt @ Doubt::Program(ProgramDoubt::CompileError { .. })) => Err(doubt),
            Err(doubt) if doubt.is_mishap() => Err(doubt),
            Ok(None) | Err(_) => Ok(self.record_calls(project, tell::Order::default(), max_calls)?.into()),
        }
    }
}

fn trace(tested: Tested, given: Option<(&Maze, bool)>, max_calls: Option<u32>) -> Result<Trace> {
    tested.trust_call()?;
    let Tested { setup, results: Results { reading, behaviour, .. }, verdict } = tested;
    if let Findings::Unclear(doubt @ Doubt::Program(ProgramDoubt::WhichLayout { .. })) = verdict {
        return Err(doubt);
    }
    let mut maze = reading.own.clone();
    match (given, &reading.supply) {
        (None, Supply::Input) => return Err(error!("program-needs-maze").into()),
        (None, Supply::Held(..)) => {}
        (Some((given, _)), _) if !setup.fits(&reading, given) => {
            return Err(
                error!("program-maze-misfit", rows = maze.grid.rows(), cols = maze.grid.cols()).into()
            );
        }
        (Some((given, false)), Supply::Held(..)) => maze.grid = given.grid.clone(),
        (Some((given, _)), _) => maze = given.clone(),
    }
    let trial = setup.tester.trial(&reading, &maze, solve::budget(&maze, max_calls)?)?;
    let mut trace = to_trace::trace(setup.project(), &reading, &behaviour, &trial);
    if let Maker::Program(facts) = &mut trace.maker {
        facts.overflow = setup.tester.overflow(&reading, &trial)?.map(str::to_owned);
    }
    Ok(trace)
}
