//! What an assignment or the options say about programs.

use std::time::Duration;

use serde::Deserialize;

use crate::base::choice::choice;
use crate::base::error::{Result, error};
use crate::maze::End;
use crate::solver::Order;

choice! {
    /// A kind of test maze that an assignment may rule out.
    MazeKind {
        /// The exit is a wall
        WalledExit = "walled-exit",
        /// No way leads out
        NoWay = "no-way",
        /// The maze has a loop
        Loop = "loop",
        /// The maze is not square
        NotSquare = "not-square",
    }
}

/// What an assignment or the options say about programs. Whatever is not said is worked out.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub(crate) struct Settings {
    pub function: Option<String>,
    /// The parameters that hold the row and the column, as `x,y` or `p.row,p.col`.
    pub position: Option<String>,
    /// The variable that holds the maze.
    pub literal: Option<String>,
    pub wall: Option<String>,
    pub open: Option<String>,
    pub start: Option<String>,
    pub exit: Option<String>,
    /// The layout of standard input, for programs that read their maze.
    pub input: Option<String>,
    /// The directions that a solver must be able to take.
    pub directions: Option<Order>,
    pub support: Vec<String>,
    /// What the student's file is called when support files refer to it, without the extension.
    pub name: Option<String>,
    pub skip: Vec<MazeKind>,
    /// The CPU time for one run.
    pub seconds: Option<f64>,
}

const DEFAULT_SECONDS: f64 = 10.0;
/// Less could not be told apart from the time that a program takes to start.
const MIN_SECONDS: f64 = 0.1;
const MAX_SECONDS: f64 = 86_400.0;

impl Settings {
    /// Refuses a slip now, which would otherwise make every program of a class ungraded.
    pub fn check(&self) -> Result<()> {
        let names = ["rows", "cols", "grid", "packed", "start_row", "start_col", "exit_row", "exit_col"];
        let is_layout = |text: &&String| {
            (text.contains("{grid}") || text.contains("{packed}"))
                && !names
                    .iter()
                    .fold((*text).clone(), |rest, name| rest.replace(&format!("{{{name}}}"), ""))
                    .contains('{')
        };
        if let Some(text) = self.input.as_ref().filter(|text| !is_layout(text)) {
            return Err(error!("bad-layout", text = text));
        }
        if let Some(seconds) = self.seconds.filter(|seconds| !(0.0..=MAX_SECONDS).contains(seconds)) {
            return Err(error!("bad-seconds", text = seconds, most = MAX_SECONDS));
        }
        self.ends().map(drop)
    }

    pub fn cpu_time(&self) -> Duration {
        Duration::from_secs_f64(self.seconds.unwrap_or(DEFAULT_SECONDS).max(MIN_SECONDS))
    }

    /// The start and the exits that are set.
    pub fn ends(&self) -> Result<(Option<End>, Vec<End>)> {
        let exits = self.exit.iter().flat_map(|exits| exits.split('/')).map(str::parse);
        Ok((self.start.as_deref().map(str::parse).transpose()?, exits.collect::<Result<_>>()?))
    }

    /// The symbols that stand for the start and the exit on standard input, where there are any.
    pub fn markers(&self) -> [Option<String>; 2] {
        let (start, exits) = self.ends().unwrap_or_default();
        [start, exits.into_iter().next()].map(|end| match end {
            Some(End::Symbol(symbol)) => Some(symbol),
            _ => None,
        })
    }
}
