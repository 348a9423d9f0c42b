//! The groups of options that keep one meaning in every command that has them.
//!
//! Values with a syntax of our own are taken as text, so that their errors come in the user's language.

use clap::Args;

use crate::base::error::{Result, error};
use crate::course::program_settings::Settings;
use crate::maze::ReadOptions;
use crate::solver::{Checks, Choices, Form, Goal, Marks, Mistake, Solver};

#[derive(Args)]
#[command(next_help_heading = "Maze")]
pub struct MazeArgs {
    /// The start: ROW,COL counting from 0, or a symbol in the grid
    #[arg(long, value_name = "WHERE", allow_hyphen_values = true)]
    start: Option<String>,
    /// An exit: ROW,COL, a symbol, or "border" for every gap in it. May be repeated
    #[arg(long, value_name = "WHERE", allow_hyphen_values = true)]
    exit: Vec<String>,
    /// The symbol that is a wall. May be repeated
    #[arg(long, value_name = "SYMBOL", allow_hyphen_values = true)]
    wall: Vec<String>,
    /// Which maze of a file that has several, from 1
    #[arg(long, value_name = "N")]
    case: Option<usize>,
}

impl MazeArgs {
    /// The start, the exits and the wall, as they apply to a program. With a maze file, the two ends are about that.
    pub fn for_programs(&self, has_maze_file: bool) -> Settings {
        if has_maze_file {
            return Settings { wall: self.wall.first().cloned(), ..Settings::default() };
        }
        Settings {
            start: self.start.clone(),
            exit: Some(self.exit.join("/")).filter(|exits| !exits.is_empty()),
            wall: self.wall.first().cloned(),
            ..Settings::default()
        }
    }

    pub fn is_given(&self) -> bool {
        self.start.is_some() || !self.exit.is_empty() || !self.wall.is_empty() || self.case.is_some()
    }

    /// For a maze that a program is to be run on, where `--wall` describes the program.
    pub fn options_without_wall(&self) -> Result<ReadOptions> {
        Ok(ReadOptions { walls: Vec::new(), ..self.options()? })
    }

    pub fn options(&self) -> Result<ReadOptions> {
        Ok(ReadOptions {
            start: self.start.as_deref().map(str::parse).transpose()?,
            exits: self.exit.iter().map(|exit| exit.parse()).collect::<Result<_>>()?,
            walls: self.wall.clone(),
            case: self.case,
        })
    }
}

#[derive(Args)]
#[command(next_help_heading = "Solver")]
pub struct SolverArgs {
    /// Which of the lesson's programs to run [default: classic]
    #[arg(long, ignore_case = true)]
    pub solver: Option<Form>,
    /// The directions to try, as letters of NESW or URDL [default: NESW; SENW for exit-first]
    #[arg(long, value_name = "LETTERS")]
    pub order: Option<String>,
    /// Where a cell is tested [default: on-entry]
    #[arg(long, ignore_case = true)]
    pub checks: Option<Checks>,
    /// What a dead end does with its mark [default: keep; unmark for --goal all]
    #[arg(long, ignore_case = true)]
    pub marks: Option<Marks>,
    /// When the search is over [default: first]
    #[arg(long, ignore_case = true)]
    pub goal: Option<Goal>,
    /// Make a classic mistake, and explain what goes wrong
    #[arg(long, value_name = "ID", ignore_case = true)]
    pub mistake: Option<Mistake>,
    /// Cut a run off after this many calls [default: 1000000, or four for each cell if that is more]
    #[arg(long, value_name = "N")]
    pub max_calls: Option<u32>,
}

impl SolverArgs {
    pub fn solver(&self) -> Result<Solver> {
        let Self { solver: form, checks, marks, goal, mistake, .. } = *self;
        Choices { form, order: self.order.clone(), checks, marks, goal, mistake }.solver()
    }
}

/// Reads `9x13`, or `9` for a square.
pub fn size(text: &str) -> Result<(usize, usize)> {
    let (rows, cols) = text.split_once(['x', 'X', '×', '*', ',']).unwrap_or((text, text));
    let side = |side: &str| side.trim().parse().ok().filter(|&side| side > 0);
    side(rows).zip(side(cols)).ok_or_else(|| error!("bad-size", text = text))
}
