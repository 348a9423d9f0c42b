//! All that dealing a quiz needs of the teacher's program.

use super::run::{Input, Run};
use super::slips::Altered;
use super::stored::Program;
use crate::base::error::{Error, Result};
use crate::maze::carve::Dice;

pub(crate) enum Trial {
    Done(Box<Run>),
    /// It was cut off after `MAX_CALLS`.
    TooLong,
    Fails,
}

/// The teacher's program, which can be run.
pub(crate) trait Subject {
    fn program(&self) -> Program;

    /// One for each input.
    fn trials(&self, inputs: &[Input]) -> Result<Vec<Trial>>;

    /// Refuses a program that does not make this run every time.
    fn check_steadiness(&self, run: &Run) -> Result<()>;

    /// Why it fails on an input.
    fn failure(&self, input: &Input) -> Error;

    /// Copies with one slip each, run on these inputs.
    fn altered(&self, runs: &[Run], dice: &mut Dice) -> Result<Vec<Altered>>;
}
