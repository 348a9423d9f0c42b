//! `mazetrace record`

use std::path::{Path, PathBuf};

use super::args::ShowArgs;
use crate::base::error::{Result, error};
use crate::base::files;
use crate::course::assignment::{Assignment, Fixed};
use crate::course::program_settings::Settings;
use crate::grade::gather::files_of;
use crate::maze::{Maze, ReadOptions};
use crate::program::Runner;
use crate::program::examine::{Examiner, projects};
use crate::render::words::Lang;

/// How programs are read and run, in `record` and `grade`.
#[derive(clap::Args)]
#[command(next_help_heading = "Programs")]
pub struct ProgramArgs {
    /// The assignment: its file, or its folder
    #[arg(long, value_name = "FILE")]
    assignment: Option<PathBuf>,
    /// The recursive function [default: the one whose calls move by single steps]
    #[arg(long, value_name = "NAME")]
    function: Option<String>,
    /// The parameters that hold the row and the column, such as y,x or p.row,p.col
    #[arg(long, value_name = "ROW,COL")]
    position: Option<String>,
    /// The variable that holds the maze
    #[arg(long, value_name = "NAME")]
    literal: Option<String>,
    /// The layout of the maze on standard input, such as '{rows} {cols}\n{grid}'
    #[arg(long, value_name = "LAYOUT")]
    input: Option<String>,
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
        self.assignment.as_deref().map(Assignment::locate)
    }

    pub fn assignment(&self) -> Result<Assignment> {
        self.assignment_file().map_or_else(|| Ok(Assignment::default()), |path| Assignment::open(&path))
    }

    /// `ends` are the options for the start, the exit and the wall, where they are about the program's own maze.
    pub fn examiner(
        &self,
        assignment: &Assignment,
        fixed: Fixed,
        [start, exit, wall]: [Option<String>; 3],
    ) -> Result<Examiner> {
        let own = assignment.program.clone();
        let settings = Settings {
            function: self.function.clone().or(own.function.clone()),
            position: self.position.clone().or(own.position.clone()),
            literal: self.literal.clone().or(own.literal.clone()),
            input: self.input.clone().or(own.input.clone()),
            open: self.open.clone().or(own.open.clone()),
            start: start.or(own.start.clone()),
            exit: exit.or(own.exit.clone()),
            wall: wall.or(own.wall.clone()),
            ..own
        };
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
        Ok(Examiner::new(
            settings,
            fixed,
            support,
            Runner::new(self.unconfined, self.run_as.as_ref().map(ids).transpose()?),
        ))
    }

    /// The options that `record` needs to read a program as this does.
    pub fn words(&self, [start, exit, wall]: [Option<String>; 3]) -> Vec<String> {
        let assignment = self.assignment.as_ref().map(|path| path.display().to_string());
        let options = [
            ("assignment", &assignment),
            ("function", &self.function),
            ("position", &self.position),
            ("literal", &self.literal),
            ("input", &self.input),
            ("open", &self.open),
            ("start", &start),
            ("exit", &exit),
            ("wall", &wall),
        ];
        let given = options
            .into_iter()
            .filter_map(|(name, value)| Some([format!("--{name}"), value.as_ref()?.replace('\n', "\\n")]));
        given.flatten().chain(self.unconfined.then(|| "--unconfined".to_owned())).collect()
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
        let examiner = self.program.examiner(
            &assignment,
            assignment.fixed,
            self.read.for_programs(self.maze.is_some()),
        )?;
        let files = files_of(&self.files)?;
        let own = files.iter().filter_map(|file| file.on_disk.clone()).chain(self.files.clone());
        let inputs: Vec<PathBuf> = own
            .chain(self.maze.clone())
            .chain(self.program.assignment_file())
            .chain(assignment.files())
            .collect();
        self.show.show(lang, &inputs.iter().map(PathBuf::as_path).collect::<Vec<_>>(), || {
            let given = match (&self.maze, &self.grid) {
                (Some(path), _) => Some((Maze::open(path, &self.read.options()?)?, true)),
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
            let mut projects = projects(&files, &examiner);
            let (shown, project) =
                projects.pop().ok_or_else(|| error!("program-not-source").in_file(&self.files[0]))?;
            if let Some((other, _)) = projects.first() {
                return Err(error!("program-several", other = other).in_file(shown));
            }
            examiner.runner.check()?;
            project
                .and_then(|project| {
                    examiner.record(project, given.as_ref().map(|(maze, ends)| (maze, *ends)), self.max_calls)
                })
                .map_err(|doubt| doubt.to_error().in_file(shown))
        })
    }
}
