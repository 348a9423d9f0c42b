//! Searches for the edits that make a wrong program right. It knows no task, and starts no process.
//!
//! `task` says what it needs: runs on the inputs, a test of rightness, and a solution to borrow from. The edits are
//! made on the syntax tree, of the student's own words.

pub(crate) mod budget;
pub(crate) mod candidate;
pub(crate) mod code;
pub(crate) mod compiling;
mod expressions;
mod kin;
mod layout;
mod loops;
pub(crate) mod patch;
mod proposals;
pub(crate) mod ranking;
mod results;
mod scopes;
pub(crate) mod screen;
pub(crate) mod search;
mod sharing;
mod sisters;
pub(crate) mod solution;
pub(crate) mod spelling;
pub(crate) mod statements;
mod stranded;
mod switches;
pub(crate) mod task;
#[cfg(test)]
mod tests;
