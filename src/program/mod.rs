//! Students' programs: finds the recursion and the maze in their source, puts probes into a copy,
//! builds it once, and runs it confined on any maze. It says what happened, never whether it is right.

mod built;
#[cfg(target_os = "linux")]
pub(crate) mod confine;
mod events;
pub(crate) mod examine;
mod functions;
mod job;
mod language;
mod literal;
mod memory;
mod probes;
mod runner;
mod source;
mod timer;
mod toolchain;
mod usage;
mod workspace;

use std::time::Duration;

pub(crate) use built::Program;
pub(crate) use events::{Call, Observed, Value};
pub(crate) use functions::Function;
pub(crate) use literal::Literal;
pub(crate) use runner::{Finish, Runner};
pub(crate) use source::Project;

/// What one run is given.
pub(crate) struct Input {
    /// For each replaceable cell of the literals, whether it gets the literal's commonest symbol.
    pub bits: String,
    pub stdin: String,
    pub max_calls: u32,
    pub max_depth: usize,
    pub cpu_time: Duration,
}

/// What one run left behind.
pub(crate) struct Run {
    pub events: String,
    pub finish: Finish,
    pub stdout: String,
    pub stderr: String,
}
