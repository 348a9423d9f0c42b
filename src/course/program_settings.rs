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
        /// The maze has no frame of walls around it
        OpenEdge = "open-edge",
        /// The maze is not square
        NotSquare = "not-square",
    }
}

choice! {
    /// What a program must report.
    #[derive(Default)]
    Report {
        /// Whether there is a way out
        #[default]
        Found = "found",
        /// A way out
        Path = "path",
        /// The number of all simple paths
        Count = "count",
        /// The length of the shortest way, in cells or in moves
        Shortest = "shortest",
    }
}

/// What an assignment or the options say about programs. Whatever is not said is worked out.
///
/// Each field is a key under `[program]`. One with `arg(long)` is an option too, and its comment is the help.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[serde(deny_unknown_fields, default)]
pub(crate) struct Settings {
    /// The recursive function [default: the one whose calls move by single steps]
    #[cfg_attr(feature = "cli", arg(long, value_name = "NAME"))]
    pub function: Option<String>,
    /// The parameters that hold the row and the column, such as y,x or p.row,p.col
    #[cfg_attr(feature = "cli", arg(long, value_name = "ROW,COL"))]
    pub position: Option<String>,
    /// The variable that holds the maze
    #[cfg_attr(feature = "cli", arg(long, value_name = "NAME"))]
    pub literal: Option<String>,
    #[cfg_attr(feature = "cli", arg(skip))]
    pub wall: Option<String>,
    #[cfg_attr(feature = "cli", arg(skip))]
    pub open: Option<String>,
    #[cfg_attr(feature = "cli", arg(skip))]
    pub start: Option<String>,
    #[cfg_attr(feature = "cli", arg(skip))]
    pub exit: Option<String>,
    /// The layout of the maze on standard input, such as '{rows} {cols}\n{grid}'
    #[cfg_attr(feature = "cli", arg(long, value_name = "LAYOUT"))]
    pub input: Option<String>,
    /// What the program must print or return [default: found]
    #[cfg_attr(feature = "cli", arg(long, value_name = "WHAT"))]
    pub answer: Option<Report>,
    /// The directions that a solver must be able to take.
    #[cfg_attr(feature = "cli", arg(skip))]
    pub directions: Option<Order>,
    #[cfg_attr(feature = "cli", arg(skip))]
    pub support: Vec<String>,
    /// Whether a driver starts the program even if the student's file has a `main`.
    #[cfg_attr(feature = "cli", arg(skip))]
    pub ignore_main: bool,
    /// What the student's file is called when support files refer to it, without the extension.
    #[cfg_attr(feature = "cli", arg(skip))]
    pub name: Option<String>,
    #[cfg_attr(feature = "cli", arg(skip))]
    pub skip: Vec<MazeKind>,
    /// The CPU time for one run.
    #[cfg_attr(feature = "cli", arg(skip))]
    pub seconds: Option<f64>,
}

const DEFAULT_SECONDS: f64 = 10.0;
/// Less could not be told apart from the time that a program takes to start.
const MIN_SECONDS: f64 = 0.1;
const MAX_SECONDS: f64 = 86_400.0;

impl Settings {
    /// Each setting that an option can give, with the option's name.
    fn options(&mut self) -> [(&'static str, &mut Option<String>); 8] {
        [
            ("function", &mut self.function),
            ("position", &mut self.position),
            ("literal", &mut self.literal),
            ("input", &mut self.input),
            ("open", &mut self.open),
            ("start", &mut self.start),
            ("exit", &mut self.exit),
            ("wall", &mut self.wall),
        ]
    }

    /// These settings, with the options that are `given` laid over them.
    pub fn with_options(mut self, mut given: Settings) -> Self {
        for ((_, own), (_, option)) in self.options().into_iter().zip(given.options()) {
            if option.is_some() {
                *own = option.take();
            }
        }
        Self { answer: given.answer.or(self.answer), ..self }
    }

    /// The name and the value of each option that would give these settings.
    pub fn into_options(mut self) -> Vec<(&'static str, String)> {
        self.options().into_iter().filter_map(|(name, value)| Some((name, value.take()?))).collect()
    }

    /// Whether an option is set that only a maze solver has a use for.
    pub fn is_about_a_maze(&self) -> bool {
        self.clone().into_options().iter().any(|(name, _)| *name != "function")
    }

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

    pub fn report(&self) -> Report {
        self.answer.unwrap_or_default()
    }

    pub fn cpu_time(&self) -> Duration {
        Duration::from_secs_f64(self.seconds.unwrap_or(DEFAULT_SECONDS).max(MIN_SECONDS))
    }

    /// The start and the exits that are set.
    pub fn ends(&self) -> Result<(Option<End>, Vec<End>)> {
        let exits = self.exit.iter().flat_map(|exits| exits.split('/')).map(str::parse);
        Ok((self.start.as_deref().map(str::parse).transpose()?, exits.collect::<Result<_>>()?))
    }

    /// The symbols of an open cell and of a wall on standard input.
    pub fn symbols(&self) -> [&str; 2] {
        let wall = self.wall.as_deref().unwrap_or(if self.open.as_deref() == Some("1") { "0" } else { "1" });
        let usual_open = match wall {
            "1" => "0",
            "0" => "1",
            _ => ".",
        };
        [self.open.as_deref().unwrap_or(usual_open), wall]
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
