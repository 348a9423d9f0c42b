//! The correct ways to solve a maze and to write the calls down.

use crate::base::error::Result;
use crate::engine::solve::solve;
use crate::maze::{Axes, Maze};
use crate::solver::{Checks, Solver};
use crate::trace::{Event, Recorder, Sink, Trace};

/// A correct way to solve a maze and to write it down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Style {
    pub solver: Solver,
    pub axes: Axes,
    /// Whether a cell that is outside, a wall, or visited gets a call. With mixed checks, some do.
    pub calls_on: [bool; 3],
}

impl Style {
    pub fn checks_id(&self) -> &'static str {
        if self.calls_on.contains(&true) && self.calls_on.contains(&false) {
            "mixed"
        } else {
            self.solver.checks.id()
        }
    }
}

/// The run of a style, with only the calls that it makes.
pub(crate) fn reference(maze: &Maze, style: &Style) -> Result<Trace> {
    if style.checks_id() != "mixed" {
        return solve(maze.clone(), style.solver, None);
    }
    let full = solve(maze.clone(), Solver { checks: Checks::OnEntry, ..style.solver }, None)?;
    let mut recorder = Recorder::default();
    let is_made = |event: &Event| match event {
        Event::Call { outcome, .. } => style.calls_on.get(*outcome as usize) != Some(&false),
        Event::Return(_) => true,
    };
    full.log.events().filter(is_made).for_each(|event| recorder.event(event));
    Ok(recorder.finish(full.maze, style.solver, full.author, full.ending))
}
