//! Runs the classic maze solver `find(x, y)`, records its whole call tree and explains it.
//!
//! ```
//! use mazetrace::{Format, Maze, ReadOptions, RenderOptions, Solver, render, solve};
//!
//! let maze = Maze::parse(b"001\n011\n000\n", "tiny", &ReadOptions::default())?;
//! let trace = solve(maze, Solver::default(), None)?;
//! assert_eq!(trace.result(), Some(true));
//! assert_eq!(trace.stats().backtracks, 1);
//!
//! let mut report = Vec::new();
//! let options = RenderOptions { format: Format::Markdown, ..RenderOptions::default() };
//! render(&trace, &options, &mut report)?;
//! assert!(String::from_utf8_lossy(&report).contains("(0, 1) is a dead end"));
//! # Ok::<(), mazetrace::Error>(())
//! ```

#![warn(missing_docs)]
#![cfg_attr(
    not(feature = "cli"),
    allow(dead_code, unused_imports, reason = "only the command line calls comparing, handouts and grading")
)]

mod answer;
mod base;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod course;
mod engine;
mod explain;
mod grade;
mod handout;
#[cfg(any(feature = "programs", feature = "web"))]
mod lab;
mod maze;
#[cfg(any(feature = "programs", feature = "web"))]
mod program;
#[cfg(any(feature = "programs", feature = "web"))]
mod quiz;
mod render;
mod sketch;
mod solver;
mod trace;
#[cfg(all(feature = "web", not(feature = "programs")))]
mod web;
#[cfg(test)]
mod without_disk;

pub use base::error::{Error, Result};
pub use engine::generate::{Recipe, generate};
pub use engine::solve::{MAX_CALLS, solve};
pub use explain::View;
pub use maze::{Axes, Dir, End, Grid, MAX_CELLS, Maze, Pos, ReadOptions};
pub use render::words::Lang;
pub use render::{Blank, CodeLanguage, Figure, Format, Moment, RenderOptions, Templates, render};
pub use solver::{Checks, Form, Goal, Marks, Mistake, Order, Solver};
pub use trace::{Ending, Outcome, Stats, Trace};
