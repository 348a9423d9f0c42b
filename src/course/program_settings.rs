//! What an assignment or the options say about programs.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::file::file_name;
use super::key::Aspect;
use crate::base::choice::choice;
use crate::base::error::{Result, error};
use crate::maze::{Axes, End};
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

choice! {
    /// What a way out is written as.
    PathShape {
        /// Its cells
        Cells = "cells",
        /// The direction of each move
        Moves = "moves",
        /// The maze, with the way marked in it
        Marks = "marks",
    }
}

/// How a way out is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct PathForm {
    #[serde(rename = "as")]
    pub shape: PathShape,
    /// Whether it begins at the exit.
    #[serde(default)]
    pub backwards: bool,
    /// This and the next are about cells.
    #[serde(default)]
    pub axes: Axes,
    #[serde(default)]
    pub counts_from_one: bool,
}

impl PathForm {
    /// The more usual first.
    pub fn all() -> impl Iterator<Item = Self> {
        let plain = |shape| Self { shape, backwards: false, axes: Axes::RowCol, counts_from_one: false };
        let both_ways = |form: Self| [form, Self { backwards: true, ..form }];
        let numberings = [false, true]
            .into_iter()
            .flat_map(|from_one| Axes::ALL.iter().map(move |&axes| (axes, from_one)));
        let cells = numberings.map(move |(axes, counts_from_one)| Self {
            axes,
            counts_from_one,
            ..plain(PathShape::Cells)
        });
        cells.chain([plain(PathShape::Moves)]).flat_map(both_ways).chain([plain(PathShape::Marks)])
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
    /// How a maze solver must write its path.
    #[cfg_attr(feature = "cli", arg(skip))]
    pub path: Option<PathForm>,
    /// What it must print when there is no way out.
    #[cfg_attr(feature = "cli", arg(skip))]
    pub no_way: Option<String>,
    /// The teacher's program. With inputs, it says what is right.
    #[cfg_attr(feature = "cli", arg(skip))]
    pub solution: Option<String>,
    /// In a starter, the file that has the solution's answers to the public inputs.
    #[cfg_attr(feature = "cli", arg(skip))]
    pub answers: Option<String>,
    #[cfg_attr(feature = "cli", arg(skip))]
    pub first_calls: Vec<String>,
    #[cfg_attr(feature = "cli", arg(skip))]
    pub stdin: Vec<String>,
    #[cfg_attr(feature = "cli", arg(skip))]
    pub tests: Vec<String>,
    /// It draws the inputs.
    #[cfg_attr(feature = "cli", arg(skip))]
    pub seed: u64,
    /// The parts of an answer that count. If it is empty, those that the solution has.
    #[cfg_attr(feature = "cli", arg(skip))]
    pub checks: Vec<Aspect>,
    #[cfg_attr(feature = "cli", arg(skip))]
    pub any_order: bool,
    /// As a multiple of the solution's.
    #[cfg_attr(feature = "cli", arg(skip))]
    pub most_calls: Option<f64>,
    #[cfg_attr(feature = "cli", arg(skip))]
    pub recursive: Option<bool>,
}

const DEFAULT_SECONDS: f64 = 10.0;
/// Less could not be told apart from the time that a program takes to start.
const MIN_SECONDS: f64 = 0.1;
const MAX_SECONDS: f64 = 86_400.0;
const MAX_TIMES: f64 = 1000.0;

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
        if let Some(times) = self.most_calls.filter(|times| !(1.0..=MAX_TIMES).contains(times)) {
            return Err(error!("lab-bad-most-calls", text = times, most = MAX_TIMES));
        }
        if self.has_inputs() && self.solution.is_none() {
            return Err(error!("lab-needs-solution"));
        }
        self.ends().map(drop)
    }

    /// The starter's file has that name too.
    pub fn is_name_of_solution(&self, name: &str) -> bool {
        self.solution.as_deref().map(file_name) == Some(name)
    }

    pub fn has_inputs(&self) -> bool {
        !(self.first_calls.is_empty() && self.stdin.is_empty() && self.tests.is_empty())
    }

    /// Whether programs are compared with a solution's answers, and not judged as maze solvers.
    pub fn has_standard(&self) -> bool {
        self.has_inputs() || self.answers.is_some()
    }

    /// Whether reading the maze is a part of the task, since the teacher's solution or driver does so.
    pub fn must_read(&self) -> bool {
        (self.solution.is_some() || self.ignore_main) && self.input.is_some()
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
