//! `mazetrace record`

use std::path::{Path, PathBuf};

use indicatif::ProgressBar;

use super::show::ShowArgs;
use crate::base::error::{Result, error};
use crate::base::files::Disk;
use crate::base::text::excerpt;
use crate::course::assignment::Assignment;
use crate::course::file::File;
use crate::course::inputs::{Drawn, Inputs, Typed};
use crate::course::program_settings::Settings;
use crate::explain::Recording;
use crate::grade::gather::files_of;
use crate::maze::carve::Dice;
use crate::maze::{Maze, ReadOptions};
use crate::program::assemble::Found;
use crate::program::examine::{Examiner, Kind, Wish};
use crate::program::project::Project;
use crate::program::run::runner::Runner;
use crate::program::tell::{Order, calls_so_far};
use crate::render::words::{Lang, say};
use crate::trace::calls::CallTree;

/// How programs are read and run, in `record` and `grade`.
#[derive(clap::Args)]
#[command(next_help_heading = "Programs")]
pub struct ProgramArgs {
    /// The assignment: its file, or its folder
    #[arg(long, value_name = "FILE")]
    assignment: Option<PathBuf>,
    #[command(flatten)]
    settings: Settings,
    /// The symbol of an open cell on standard input [default: 0 or 1 beside the other as wall, else .]
    #[arg(long, value_name = "SYMBOL", allow_hyphen_values = true)]
    open: Option<String>,
    /// Run programs without confinement. They can then do all that you can
    #[arg(long)]
    unconfined: bool,
    /// As root, run programs as this user
    #[arg(long, value_name = "UID:GID")]
    pub run_as: Option<String>,
}

pub fn parse_user(text: &str) -> Result<(u32, u32)> {
    let ids = text.split_once(':').and_then(|(user, group)| user.parse().ok().zip(group.parse().ok()));
    ids.ok_or_else(|| error!("bad-user", text = text))
}

impl ProgramArgs {
    pub fn assignment_file(&self) -> Option<PathBuf> {
        self.assignment.as_deref().map(|path| Assignment::locate(&Disk, path))
    }

    pub fn assignment(&self) -> Result<Assignment> {
        self.assignment_file()
            .map_or_else(|| Ok(Assignment::default()), |path| Assignment::open(&Disk, &path))
    }

    /// `own_maze` holds the options that are about the program's own maze.
    pub fn examiner(&self, assignment: &Assignment, own_maze: Settings) -> Result<Examiner> {
        let given = Settings { open: self.open.clone(), ..self.settings.clone() }.with_options(own_maze);
        let settings = assignment.program.clone().with_options(given.clone());
        let runner = Runner::new(self.unconfined, self.run_as.as_deref().map(parse_user).transpose()?);
        let mut examiner = Examiner::of(assignment, &Disk, settings, runner)?;
        examiner.record_options = self.words(given);
        Ok(examiner)
    }

    /// Whether an option says that the program is a maze solver.
    fn is_about_a_maze(&self) -> bool {
        self.assignment.is_some() || self.open.is_some() || self.settings.is_about_a_maze()
    }

    /// The options that `record` needs to read a program as this does.
    fn words(&self, given: Settings) -> Vec<String> {
        let assignment = self.assignment.as_ref().map(|path| ("assignment", path.display().to_string()));
        let mut words = Vec::new();
        for (name, value) in assignment.into_iter().chain(given.into_options()) {
            words.extend([format!("--{name}"), value.replace('\n', "\\n")]);
        }
        words.extend(self.unconfined.then(|| "--unconfined".to_owned()));
        words
    }
}

#[derive(clap::Args)]
#[command(after_help = "Python, Java, C#, C, C++ and JavaScript. The program itself is never changed.

Examples:
  mazetrace record Maze.java
  mazetrace record fib.py --stdin 5 -o tree.png
  mazetrace record search.py --first-call \"search([2, 3, 5], 5, 0, 2)\" --show mid
  mazetrace record maze.py -o steps.html
  mazetrace record reader.c --input \"{rows} {cols}\\n{grid}\" --maze classic")]
pub struct Args {
    /// The program's source files, or their folder
    #[arg(value_name = "PROGRAM", required = true)]
    files: Vec<PathBuf>,
    /// What to record it as [default: maze if it is shown to be a maze solver, else calls]
    #[arg(long = "as", value_name = "KIND", ignore_case = true)]
    kind: Option<Kind>,
    #[command(flatten)]
    inputs: Inputs,
    /// Draws the numbers for {A..B}, and chooses among several texts to type in
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Put the value of this local, global or field on each call's label
    #[arg(long = "show", value_name = "NAME")]
    shown: Vec<String>,
    /// Run it on this maze in place of its own
    #[arg(long, help_heading = "Maze")]
    maze: Option<PathBuf>,
    /// The same, with the rows written out in 0 and 1, such as 001/100
    #[arg(long, value_name = "ROWS", conflicts_with = "maze", help_heading = "Maze")]
    grid: Option<String>,
    #[command(flatten)]
    read: super::args::MazeArgs,
    /// Cut the run off after this many calls [default: 1000000]
    #[arg(long, value_name = "N")]
    max_calls: Option<u32>,
    #[command(flatten)]
    program: ProgramArgs,
    #[command(flatten)]
    show: ShowArgs,
}

/// The one program among some files, and the file that has its recursion.
fn only_program(examiner: &Examiner, files: &[File], given: &Path) -> Result<(String, Project)> {
    let mut projects = examiner.projects(files);
    let Found { shown, project } =
        projects.pop().ok_or_else(|| error!("program-not-source").in_file(given))?;
    if let Some(other) = projects.first() {
        return Err(error!("program-several", other = other.shown).in_file(shown));
    }
    examiner.runner.check()?;
    let project = project.map_err(|cause| cause.in_file(&shown))?;
    Ok((shown, project))
}

/// For a lesson that names a program.
pub fn calls_of(path: &Path, stdin: &str, unconfined: bool) -> Result<CallTree> {
    let examiner = Examiner::plain(Runner::new(unconfined, None));
    let (shown, project) = only_program(&examiner, &files_of(&Disk, &[path.to_owned()])?, path)?;
    examiner
        .record_calls(&project, Order { stdin, ..Order::default() }, None)
        .map_err(|doubt| doubt.to_error().in_file(shown))
}

/// Counts the calls of a recording while it runs.
fn show_progress(runner: &mut Runner, lang: Lang) -> ProgressBar {
    let bar = super::progress::with_clock("{msg}");
    let own = bar.clone();
    runner.onlooker = Some(Box::new(move |output| {
        if let Some(calls) = calls_so_far(output) {
            own.set_message(say!(lang, "calls-so-far", calls = calls));
        }
    }));
    bar
}

impl Args {
    /// The maze to run it on, and whether that maze's start and exits count.
    fn given_maze(&self) -> Result<Option<(Maze, bool)>> {
        if let Some(path) = &self.maze {
            return Ok(Some((Maze::open(path, &self.read.options_without_wall()?)?, true)));
        }
        let Some(rows) = &self.grid else { return Ok(None) };
        let (bottom, right) =
            (rows.split('/').count() - 1, rows.find('/').unwrap_or(rows.len()).saturating_sub(1));
        let text = format!("wall: 1\nstart: 0,0\nexit: {bottom},{right}\n{}", rows.replace('/', "\n"));
        let maze = Maze::parse(text.as_bytes(), "grid", &ReadOptions::default());
        Ok(Some((maze.map_err(|_| error!("bad-grid", text = rows))?, false)))
    }

    /// One run makes all the first calls, and reads one of the texts.
    fn drawn_inputs(&self, lang: Lang) -> Result<(Vec<String>, Option<String>)> {
        let mut dice = Dice::new(self.seed, 0);
        let Drawn { first_calls, mut typed } = self.inputs.draw(&Disk, &mut dice)?;
        let count = typed.len();
        let chosen = (count > 0).then(|| typed.swap_remove(dice.below(count)));
        if let Some(Typed { text, file }) = chosen.as_ref().filter(|_| count > 1) {
            let input =
                file.as_ref().map_or_else(|| text.replace('\n', "\\n"), |file| file.display().to_string());
            super::tell(&say!(lang, "calls-input-chosen", input = excerpt(&input, 200), count = count));
        }
        Ok((first_calls, chosen.map(|typed| typed.text)))
    }

    fn record(&self, mut examiner: Examiner, files: &[File], lang: Lang) -> Result<Recording> {
        let (given, (first_calls, stdin)) = (self.given_maze()?, self.drawn_inputs(lang)?);
        let wish = Wish {
            kind: self.kind,
            stdin: stdin.as_deref(),
            first_calls: &first_calls,
            shown: &self.shown,
            maze: given.as_ref().map(|(maze, has_ends)| (maze, *has_ends)),
            has_maze: given.is_some()
                || self.read.is_given()
                || (stdin.is_some() && self.program.settings.input.is_some()),
            names_a_solver: self.program.is_about_a_maze(),
            max_calls: self.max_calls,
        };
        wish.settled_kind()?;
        let (shown, project) = only_program(&examiner, files, &self.files[0])?;
        let progress = show_progress(&mut examiner.runner, lang);
        let recording = wish.record(&examiner, &project);
        progress.finish_and_clear();
        let recording = recording.map_err(|doubt| doubt.to_error().in_file(shown))?;
        if wish.is_surprised_by(&recording, &project) {
            super::tell(&say!(lang, "calls-not-a-maze"));
        }
        Ok(recording)
    }

    pub fn run(mut self, lang: Lang) -> Result<()> {
        super::wildcards::expand(&mut self.files)?;
        let assignment = self.program.assignment()?;
        let examiner = self.program.examiner(&assignment, self.read.for_programs(self.maze.is_some()))?;
        let files = files_of(&Disk, &self.files)?;
        let own = files.iter().filter_map(|file| file.on_disk.clone()).chain(self.files.clone());
        let inputs: Vec<PathBuf> = own
            .chain(self.maze.clone())
            .chain(self.program.assignment_file())
            .chain(assignment.files())
            .collect();
        let inputs: Vec<&Path> = inputs.iter().map(PathBuf::as_path).collect();
        self.show.show(lang, &inputs, || self.record(examiner, &files, lang))
    }
}
