//! Students' programs. Each module uses only those before it in this list:
//!
//! - `syntax` and `instrument` read and change a text, and `project` is what they find in a program's files.
//! - `run` starts a process, confined.
//! - `language` has a file for each language, and `assemble` makes projects with it.
//! - `record` builds a project and tells which calls it makes.
//! - `tell` turns a run of any recursion into a tree of calls with their values.
//! - `quiz` runs a teacher's program on many inputs, and makes the code, the sketch and the slips of a quiz.
//! - `infer` reads those calls as a search in a maze, `suite` makes test mazes, and `diagnose` finds the mistake.
//! - `repair` searches for the edits that make a wrong program right, whatever its task.
//! - `task` is what a program is judged against, and `standard` is the task of agreeing with the teacher's solution.
//! - `examine` puts them together, into a trace or a judgement.

pub(crate) mod assemble;
mod diagnose;
pub(crate) mod examine;
mod infer;
mod instrument;
pub(crate) mod language;
pub(crate) mod project;
pub(crate) mod quiz;
mod record;
mod repair;
pub(crate) mod run;
pub(crate) mod standard;
mod suite;
mod syntax;
mod task;
pub(crate) mod tell;
pub(crate) mod tokens;
