//! `mazetrace trace`

use std::path::PathBuf;

use super::args::{MazeArgs, SolverArgs};
use super::show::ShowArgs;
use crate::base::error::Result;
use crate::engine::solve::solve;
use crate::maze::Maze;
use crate::render::words::Lang;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  mazetrace trace classic
  mazetrace trace classic -o report.html --lang ko
  mazetrace trace classic --focus 22 --fold
  mazetrace trace loop --mistake visited")]
pub struct Args {
    /// A file, a bundled name (see "mazetrace mazes"), or - for standard input
    maze: PathBuf,
    #[command(flatten)]
    read: MazeArgs,
    #[command(flatten)]
    solver: SolverArgs,
    #[command(flatten)]
    show: ShowArgs,
}

impl Args {
    pub fn run(self, lang: Lang) -> Result<()> {
        let (options, solver) = (self.read.options()?, self.solver.solver()?);
        self.show.show(lang, &[&self.maze], || {
            solve(Maze::open(&self.maze, &options)?, solver, self.solver.max_calls).map(Into::into)
        })
    }
}
