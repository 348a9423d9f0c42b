//! `mazetrace mazes`

use super::output::Destination;
use crate::base::error::Result;
use crate::engine::solve::solve;
use crate::maze::{Maze, ReadOptions, bundled};
use crate::render::table::Table;
use crate::render::words::{Lang, say};
use crate::solver::Solver;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  mazetrace mazes")]
pub struct Args {}

impl Args {
    pub fn run(self, lang: Lang) -> Result<()> {
        let mut rows = Vec::new();
        for entry in bundled::ALL {
            let maze = Maze::parse(entry.text.as_bytes(), entry.name, &ReadOptions::default())?;
            let size = format!("{}×{}", maze.grid().rows(), maze.grid().cols());
            let calls = solve(maze, Solver::default(), None)?.stats().calls;
            rows.push(vec![
                entry.name.to_owned(),
                size,
                calls.to_string(),
                say!(lang, format!("point-{}", entry.name)),
            ]);
        }
        Destination::new(None, &[])?.write_text(
            &Table::new(lang, &["mazes-name", "mazes-size", "mazes-calls", "mazes-point"], rows).text(),
        )
    }
}
