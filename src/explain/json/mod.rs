//! The published JSON form of a trace. Its types are its own, so that the library's can change.
//!
//! `docs/trace.schema.json` is generated from these types; their comments become its descriptions.
//! Frames are a flat list, because nested trees break JSON readers from 63 levels on.

pub(super) mod label;
mod read;
mod write;

use serde::{Deserialize, Serialize};

pub(super) use read::read;
pub(crate) use write::write;

use crate::maze::{Dir, Maze};
use crate::solver::{Checks, Form, Goal, Marks, Mistake, Order, Solver};
use crate::trace::{Ending, Finding, Maker, Outcome, Stats, Step, Trace};

const FORMAT: &str = "mazetrace-trace";
const VERSION: u64 = 1;

type Position = [i32; 2];

/// One run of the maze solver `find(x, y)`. Every position is `[row, col]`.
#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(title = "mazetrace trace"))]
struct Document {
    #[cfg_attr(test, schemars(extend("const" = FORMAT)))]
    format: String,
    #[cfg_attr(test, schemars(extend("const" = VERSION)))]
    version: u64,
    /// True if view options left frames out. Such a file can't be rendered.
    #[serde(default)]
    partial: bool,
    maze: MazeRecord,
    solver: SolverRecord,
    /// Only in a trace that `record` made.
    #[serde(default)]
    program: Option<crate::trace::ProgramFacts>,
    ending: Ending,
    /// What the first call returned. Null unless the ending is `returned`.
    result: Option<bool>,
    stats: StatsRecord,
    /// The cells from the start to the first exit that was reached. Empty if none was.
    path: Vec<Position>,
    /// The grid after the run: 0 open, 1 wall, 2 blocked, 3 path.
    final_grid: Vec<String>,
    /// The calls, in the order that they are made.
    frames: Vec<FrameRecord>,
    /// The exploring calls that return false, in the order that they do so.
    backtracks: Vec<BacktrackRecord>,
}

/// The maze before the run.
#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct MazeRecord {
    /// The bundled name, or the name of the file.
    #[serde(default)]
    name: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    title: Option<String>,
    /// The symbols that were walls in the file.
    #[serde(default)]
    wall: Option<String>,
    rows: usize,
    cols: usize,
    /// One string for each row: 0 open, 1 wall, whatever the file used.
    grid: Vec<String>,
    /// May be a wall, or outside the grid.
    start: Position,
    exits: Vec<Position>,
}

impl From<&Maze> for MazeRecord {
    fn from(maze: &Maze) -> Self {
        Self {
            name: Some(maze.origin.name.clone()),
            title: maze.origin.title.clone(),
            wall: Some(maze.origin.wall.clone()),
            rows: maze.grid.rows(),
            cols: maze.grid.cols(),
            grid: maze.grid.lines().collect(),
            start: maze.start.pair(),
            exits: maze.exits().iter().map(|exit| exit.pair()).collect(),
        }
    }
}

/// The solver that ran.
#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct SolverRecord {
    /// Absent when the calls come from a program other than mazetrace's own solvers.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    name: Option<Form>,
    #[cfg_attr(test, schemars(with = "String", regex(pattern = "^[NESW]{1,4}$")))]
    order: Order,
    checks: Checks,
    marks: Marks,
    goal: Goal,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    mistake: Option<Mistake>,
}

impl From<&Trace> for SolverRecord {
    fn from(trace: &Trace) -> Self {
        let Solver { form, order, checks, marks, goal, mistake } = trace.solver;
        Self { name: (trace.maker == Maker::Engine).then_some(form), order, checks, marks, goal, mistake }
    }
}

/// Counts over the whole run, also in a partial file.
#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct StatsRecord {
    calls: u32,
    /// The most frames on the stack at once.
    max_depth: u32,
    backtracks: u32,
    /// How many calls had each outcome.
    #[serde(default)]
    outcomes: Option<OutcomeCounts>,
}

#[derive(Serialize, Deserialize, PartialEq, Eq)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct OutcomeCounts {
    explore: u32,
    wall: u32,
    visited: u32,
    out_of_bounds: u32,
    exit: u32,
    refused: u32,
}

impl From<&Stats> for StatsRecord {
    fn from(stats: &Stats) -> Self {
        let outcomes = OutcomeCounts {
            explore: stats.count(Outcome::Explore),
            wall: stats.count(Outcome::Wall),
            visited: stats.count(Outcome::Visited),
            out_of_bounds: stats.count(Outcome::OutOfBounds),
            exit: stats.count(Outcome::Exit),
            refused: stats.count(Outcome::Refused),
        };
        Self {
            calls: stats.calls,
            max_depth: stats.max_depth,
            backtracks: stats.backtracks,
            outcomes: Some(outcomes),
        }
    }
}

/// One call of `find`.
#[derive(Deserialize, Clone, Copy, PartialEq, Eq)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct FrameRecord {
    /// Calls are numbered from 1.
    id: u32,
    /// The id of the caller. Null for the first call.
    parent: Option<u32>,
    /// The frames on the stack, this one included.
    depth: u32,
    row: i32,
    col: i32,
    /// The direction from the caller. Null for the first call and for a step that is not to a neighbour.
    via: Option<Dir>,
    outcome: Outcome,
    /// Why a cell counts as visited.
    #[serde(default)]
    visited: Option<Visited>,
    /// Null if the call never returned.
    #[serde(deserialize_with = "Option::deserialize")]
    #[cfg_attr(test, schemars(with = "Option<bool>"))]
    returned: Option<bool>,
}

#[derive(Serialize, Deserialize, Clone, Copy, PartialEq, Eq)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
enum Visited {
    /// A waiting call has the cell.
    OnPath,
    /// The cell is a known dead end.
    Blocked,
    /// A call that has since returned left its path mark there.
    StillMarked,
}

impl Visited {
    fn of(finding: Finding) -> Option<Self> {
        match finding {
            Finding::OnPath => Some(Self::OnPath),
            Finding::Blocked => Some(Self::Blocked),
            Finding::StillMarked => Some(Self::StillMarked),
            _ => None,
        }
    }
}

/// An exploring call returns false.
#[derive(Deserialize, Clone, Copy, PartialEq, Eq)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct BacktrackRecord {
    call: u32,
    /// The call that receives false. Null when the first call gives up.
    resumes: Option<u32>,
    /// The direction that the caller tries next. Null if it tries none.
    next: Option<Dir>,
}

impl BacktrackRecord {
    #[inline(always)]
    fn of(step: &Step) -> Option<Self> {
        match step {
            Step::Return(ret) if !ret.value => Some(Self {
                call: ret.frame.id,
                resumes: ret.caller.map(|caller| caller.id),
                next: ret.next_dir(),
            }),
            _ => None,
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn published_schema_matches_the_types() {
        super::label::assert_published(&schemars::schema_for!(super::Document), "trace");
    }
}
