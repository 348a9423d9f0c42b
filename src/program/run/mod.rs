//! Starts compilers and students' programs: confined, in a clean environment, within limits.
//!
//! It knows no language. A `Job` says what to start, and an `Installation` what that may read.

#[cfg(target_os = "linux")]
pub(crate) mod confine;
pub(crate) mod installation;
pub(crate) mod job;
mod process;
pub(crate) mod runner;
pub(crate) mod timer;
mod usage;
pub(crate) mod workspace;
