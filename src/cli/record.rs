//! `mazetrace record`

use std::path::{Path, PathBuf};

use super::args::ShowArgs;
use crate::base::error::{Result, error};
use crate::base::files::{self, Disk};
use crate::course::assignment::Assignment;
use crate::course::program_settings::Settings;
use crate::grade::gather::files_of;
use crate::maze::{Maze, ReadOptions};
use crate::program::assemble::Found;
use crate::program::examine::Examiner;
use crate::program::run::runner::Runner;
use crate::render::words::Lang;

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
    run_as: Option<String>,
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
        settings.check()?;
        let file = |name: &String| {
            Ok((
                Path::new(name).file_name().unwrap_or_default().to_string_lossy().into_owned(),
                files::read(&assignment.folder.join(name), files::MIB)?,
            ))
        };
        let support = settings.support.iter().map(file).collect::<Result<_>>()?;
        let ids = |text: &String| {
            text.split_once(':')
                .and_then(|(user, group)| user.parse().ok().zip(group.parse().ok()))
                .ok_or_else(|| error!("bad-user", text = text))
        };
        let runner = Runner::new(self.unconfined, self.run_as.as_ref().map(ids).transpose()?);
        let mut examiner = Examiner::new(settings, assignment.fixed, support, runner);
        examiner.deductions = assignment.deductions.clone();
        examiner.record_options = self.words(given);
        Ok(examiner)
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
  mazetrace record maze.py -o steps.html
  mazetrace record reader.c --input '{rows} {cols}\\n{grid}' --maze classic")]
pub struct Args {
    /// The program's source files, or their folder
    #[arg(value_name = "PROGRAM", required = true)]
    files: Vec<PathBuf>,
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

impl Args {
    pub fn run(self, lang: Lang) -> Result<()> {
        let assignment = self.program.assignment()?;
        let examiner = self.program.examiner(&assignment, self.read.for_programs(self.maze.is_some()))?;
        let files = files_of(&Disk, &self.files)?;
        let own = files.iter().filter_map(|file| file.on_disk.clone()).chain(self.files.clone());
        let inputs: Vec<PathBuf> = own
            .chain(self.maze.clone())
            .chain(self.program.assignment_file())
            .chain(assignment.files())
            .collect();
        self.show.show(lang, &inputs.iter().map(PathBuf::as_path).collect::<Vec<_>>(), || {
            let given = match (&self.maze, &self.grid) {
                (Some(path), _) => Some((Maze::open(path, &self.read.options_without_wall()?)?, true)),
                (None, Some(rows)) => {
                    let corner = format!(
                        "{},{}",
                        rows.split('/').count() - 1,
                        rows.find('/').unwrap_or(rows.len()).saturating_sub(1)
                    );
                    let text = format!("wall: 1\nstart: 0,0\nexit: {corner}\n{}", rows.replace('/', "\n"));
                    Some((
                        Maze::parse(text.as_bytes(), "grid", &ReadOptions::default())
                            .map_err(|_| error!("bad-grid", text = rows))?,
                        false,
                    ))
                }
                (None, None) => None,
            };
            let mut projects = examiner.projects(&files);
            let Found { shown, project } =
                projects.pop().ok_or_else(|| error!("program-not-source").in_file(&self.files[0]))?;
            if let Some(other) = projects.first() {
                return Err(error!("program-several", other = other.shown).in_file(shown));
            }
            examiner.runner.check()?;
            project
                .map_err(Into::into)
                .and_then(|project| {
                    examiner.record(project, given.as_ref().map(|(maze, ends)| (maze, *ends)), self.max_calls)
                })
                .map_err(|doubt| doubt.to_error().in_file(shown))
        })
    }
}
