//! Traces and judges a program by what it does on a suite of mazes, in whatever style it is written.
//!
//! `wrong` needs a maze on which the program demonstrably misbehaves, under every reading of the
//! program that its calls support. Anything less is `ungraded`.

mod approach;
mod budget;
mod examination;
mod examiner;
mod exits;
mod experiment;
mod judge;
mod known;
mod lab;
mod mend;
mod rules;
mod shrink;
mod suspicion;
mod switchboard;
mod to_trace;
mod wish;

pub(crate) use examiner::{Examiner, JudgedProgram};
pub(crate) use wish::{Kind, Wish};
