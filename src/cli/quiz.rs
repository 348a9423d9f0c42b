//! `mazetrace handout --program`

use std::ops::RangeInclusive;
use std::path::PathBuf;

use crate::base::error::{Result, error};
use crate::base::files::Disk;
use crate::course::assignment::Student;
use crate::course::inputs::Inputs;
use crate::course::language::Language;
use crate::course::solution::TeachersProgram;
use crate::handout::{Handout, SheetKind, Variant};
use crate::program::run::runner::Runner;
use crate::quiz::Plan;

#[derive(clap::Args)]
#[command(next_help_heading = "A quiz on a program")]
pub struct QuizArgs {
    /// Ask about this recursive program in place of a maze: a source file, or a bundled exercise such as hanoi
    #[arg(long, value_name = "FILE")]
    pub program: Option<PathBuf>,
    /// The language of a bundled exercise [default: python]
    #[arg(long, requires = "program", ignore_case = true)]
    language: Option<Language>,
    #[command(flatten)]
    inputs: Inputs,
    /// If too few inputs fit, let several students have the same
    #[arg(long, requires = "program")]
    repeat_inputs: bool,
}

impl QuizArgs {
    pub fn kind(&self) -> Result<SheetKind> {
        match self.program {
            Some(_) => Ok(SheetKind::Quiz),
            None if !self.inputs.is_empty() => Err(error!("quiz-inputs-need-program")),
            None => Ok(SheetKind::Maze),
        }
    }

    pub fn deal(
        &self,
        handout: &Handout,
        students: &[Student],
        calls: Option<RangeInclusive<u32>>,
        seed: u64,
        unconfined: bool,
    ) -> Result<Vec<Variant>> {
        let path = self.program.clone().unwrap_or_default();
        let program = TeachersProgram::open(&Disk, &path, self.language)?;
        let plan = Plan { program, inputs: self.inputs.clone(), calls, seed, may_repeat: self.repeat_inputs };
        plan.deal(handout, students, &Disk, Runner::new(unconfined, None))
            .map_err(|cause| cause.in_file(&path))
    }
}
