//! The options of `init` that set a lab from a solution.

use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;

use crate::base::error::{Result, error};
use crate::base::files::Disk;
use crate::course::inputs::Inputs;
use crate::course::key::Aspect;
use crate::course::language::Language;
use crate::course::program_settings::Settings;
use crate::course::solution::TeachersProgram;
use crate::lab::Plan;

#[derive(clap::Args)]
#[command(next_help_heading = "A lab from a solution")]
pub struct SolutionArgs {
    /// Your solution, or a bundled one: factorial, power, gcd, binary-search, hanoi, blob-count, queens, subsets, permutations
    #[arg(long, value_name = "FILE")]
    pub from: Option<PathBuf>,
    #[command(flatten)]
    inputs: Inputs,
    /// The lines printed, or the items of the list returned, may come in any order
    #[arg(long, requires = "from")]
    any_order: bool,
    /// A program may make N times the solution's calls [default: any number]
    #[arg(long, value_name = "N", requires = "from")]
    most_calls: Option<f64>,
    /// What is compared [default: all that the solution gives]
    #[arg(long, value_name = "PART,…", value_delimiter = ',', ignore_case = true, requires = "from")]
    checks: Vec<Aspect>,
    /// Draws the inputs [default: a new one]
    #[arg(long, requires = "from")]
    seed: Option<u32>,
    #[command(flatten, next_help_heading = "A lab from a maze solver")]
    maze: Settings,
    /// The symbol that is a wall
    #[arg(long, value_name = "SYMBOL", allow_hyphen_values = true, requires = "from")]
    wall: Option<String>,
    /// The symbol of an open cell on standard input [default: 0 or 1 beside the other as wall, else .]
    #[arg(long, value_name = "SYMBOL", allow_hyphen_values = true, requires = "from")]
    open: Option<String>,
    /// The start: ROW,COL counting from 0, or a symbol in the grid
    #[arg(long, value_name = "WHERE", requires = "from")]
    start: Option<String>,
    /// An exit: ROW,COL, a symbol, or "border" for every gap in it. May be repeated
    #[arg(long, value_name = "WHERE", requires = "from")]
    exit: Vec<String>,
}

impl SolutionArgs {
    fn settings(&self) -> Settings {
        Settings {
            first_calls: self.inputs.first_calls.clone(),
            stdin: self.inputs.stdin.clone(),
            seed: self.seed.map_or_else(|| RandomState::new().hash_one(0) >> 1, u64::from),
            checks: self.checks.clone(),
            any_order: self.any_order,
            most_calls: self.most_calls,
            wall: self.wall.clone(),
            open: self.open.clone(),
            start: self.start.clone(),
            exit: Some(self.exit.join("/")).filter(|exits| !exits.is_empty()),
            ..self.maze.clone()
        }
    }

    /// `None` without `--from`. `language` is that of a bundled exercise.
    pub fn plan(&self, language: Option<Language>) -> Result<Option<Plan>> {
        let settings = self.settings();
        if let Some(path) = &self.from {
            let program = TeachersProgram::open(&Disk, path, language)?;
            return Plan::new(program, settings, self.inputs.tests.clone()).map(Some);
        }
        let is_of_maze = settings.is_about_a_maze() || settings.answer.is_some();
        let is_given = is_of_maze || !self.inputs.is_empty() || settings.function.is_some();
        if is_given { Err(error!("lab-needs-from")) } else { Ok(None) }
    }
}
