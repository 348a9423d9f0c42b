//! `mazetrace generate`

use std::hash::{BuildHasher, RandomState};
use std::io::Write;
use std::path::PathBuf;

use super::args;
use super::output::Destination;
use crate::base::error::Result;
use crate::base::range;
use crate::engine::generate::{Recipe, generate};
use crate::render::words::{Lang, say};
use crate::solver::Solver;

/// What kind of maze to make, wherever mazes are made.
#[derive(clap::Args)]
#[command(next_help_heading = "New mazes")]
pub struct RecipeArgs {
    /// Rows and columns, such as 9x13
    #[arg(long, value_name = "ROWSxCOLS")]
    pub size: Option<String>,
    /// The same seed gives the same mazes
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Give the maze a loop; otherwise it has none
    #[arg(long)]
    pub loops: bool,
    /// Cut the exit off
    #[arg(long)]
    pub unsolvable: bool,
    /// How many calls a run must take, such as 20-40
    #[arg(long, value_name = "LEAST-MOST")]
    pub calls: Option<String>,
    /// How many backtracks the solver must make at least
    #[arg(long, value_name = "N")]
    pub min_backtracks: Option<u32>,
}

impl RecipeArgs {
    pub fn shapes_the_maze(&self) -> bool {
        self.shapes_the_maze_itself() || self.calls.is_some()
    }

    /// By an option that a quiz has no use for.
    pub fn shapes_the_maze_itself(&self) -> bool {
        self.size.is_some() || self.loops || self.unsolvable || self.min_backtracks.is_some()
    }

    /// A usual recipe's target belongs to its size. A larger maze can't meet it, so it is dropped.
    pub fn around(&self, usual: Recipe) -> Recipe {
        let too_far = self
            .size
            .as_deref()
            .and_then(|text| args::size(text).ok())
            .is_some_and(|(rows, cols)| rows.saturating_add(cols) > usual.rows + usual.cols + 1);
        if too_far { Recipe { calls: 0..=u32::MAX, ..usual } } else { usual }
    }

    /// `usual`, changed by whichever options are given.
    pub fn recipe(&self, usual: Recipe) -> Result<Recipe> {
        let (rows, cols) = self.size.as_deref().map_or(Ok((usual.rows, usual.cols)), args::size)?;
        Ok(Recipe {
            rows,
            cols,
            loops: self.loops || usual.loops,
            solvable: !self.unsolvable,
            calls: self.calls.as_deref().map_or(Ok(usual.calls), range::parse)?,
            min_backtracks: self.min_backtracks.unwrap_or(usual.min_backtracks),
            ..usual
        })
    }

    /// Runs `make` with the given seed, or with a fresh one that the user is then told.
    pub fn with_seed<T>(&self, lang: Lang, make: impl FnOnce(u64) -> Result<T>) -> Result<T> {
        let seed = self.seed.unwrap_or_else(|| RandomState::new().hash_one(0) % 1_000_000);
        let made = make(seed)?;
        if self.seed.is_none() {
            super::tell(&say!(lang, "generate-seed", seed = seed));
        }
        Ok(made)
    }
}

#[derive(clap::Args)]
#[command(after_help = "The size is 9x9 unless --size is given.

Examples:
  mazetrace generate --size 9x13 --seed 4
  mazetrace generate --size 5x5 --seed 1 --calls 20-40 --min-backtracks 2 -o quiz.txt")]
pub struct Args {
    #[command(flatten)]
    recipe: RecipeArgs,
    /// The order that --calls and --min-backtracks are about
    #[arg(long, value_name = "LETTERS", default_value = "NESW")]
    order: String,
    /// Write to this file
    #[arg(short, long, value_name = "FILE", help_heading = "Output")]
    output: Option<PathBuf>,
}

impl Args {
    pub fn run(self, lang: Lang) -> Result<()> {
        let solver = Solver { order: self.order.parse()?, ..Solver::default() };
        let recipe = self.recipe.recipe(Recipe { solver, ..Recipe::new(9, 9) })?;
        let destination = Destination::new(self.output.as_deref(), &[])?;
        self.recipe.with_seed(lang, |seed| {
            let maze = generate(&recipe, seed)?;
            destination.write(|out| Ok(maze.grid().lines().try_for_each(|line| writeln!(out, "{line}"))?))
        })
    }
}
