//! Starts compilers and students' programs: confined, in a clean environment, within limits.
//!
//! It knows no language. A `Job` says what to start, and an `Installation` what that may read.
//! A browser has no processes, so there `hosted.rs` is the runner, and the page runs the jobs.

#[cfg(all(feature = "programs", target_os = "linux"))]
pub(crate) mod confine;
#[cfg(feature = "programs")]
mod disk;
#[cfg(feature = "programs")]
mod groundwork;
pub(crate) mod installation;
pub(crate) mod job;
#[cfg(feature = "programs")]
mod launch;
pub(crate) mod mishap;
pub(crate) mod outcome;
#[cfg(feature = "programs")]
mod process;
#[cfg_attr(not(feature = "programs"), path = "hosted.rs")]
pub(crate) mod runner;
#[cfg(feature = "programs")]
mod timer;
#[cfg(feature = "programs")]
pub(crate) mod tools;
#[cfg(feature = "programs")]
mod usage;
#[cfg(feature = "programs")]
mod workspace;
