//! Traces and judges a program by what it does on a suite of mazes, in whatever style it is written.
//!
//! A `hypothesis` holds all that must be known to test a program. `inquiry` is the one loop that tries them, `rivals`
//! says which are worth trying, and `verdict` compares them and decides. `wrong` needs a maze on which the program
//! demonstrably misbehaves under the hypothesis that explains it best. Anything less is `ungraded`.

mod estimate;
mod examiner;
mod exits;
mod facts;
mod hypothesis;
mod inquiry;
mod judge;
mod lab;
mod mend;
mod model_solver;
mod questions;
mod results;
mod rivals;
mod setup;
mod shrink;
mod suspicion;
mod tested;
#[cfg(test)]
mod tests;
mod to_trace;
mod uncompiled;
mod verdict;
mod wish;

pub(crate) use examiner::Examiner;
pub(crate) use wish::{Kind, Wish};
