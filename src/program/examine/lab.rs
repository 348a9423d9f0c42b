//! Builds one text of a program and examines it.

use super::approach::{self, Examined};
use super::experiment::Terms;
use crate::course::doubt::{Doubt, ProgramDoubt, Result};
use crate::course::program_settings::Settings;
use crate::program::assemble;
use crate::program::infer::tester::Tester;
use crate::program::project::Project;
use crate::program::record::program::Program;
use crate::program::record::toolchains::Toolchains;
use crate::program::run::runner::Runner;

pub(super) struct Lab<'a> {
    pub settings: &'a Settings,
    pub runner: &'a Runner,
    pub toolchains: &'a Toolchains,
    pub terms: Terms<'a>,
}

impl Lab<'_> {
    fn build_and_examine<T>(&self, project: Project, then: &impl Fn(Examined) -> Result<T>) -> Result<T> {
        Program::check(&project, self.settings, self.runner, self.toolchains)?;
        let program = Program::build(project, self.runner, self.toolchains)?;
        then(approach::examine(Tester::new(&program, self.settings.clone()), self.terms)?)
    }

    /// Examines a program as it is, or if nothing starts its search, with a call of ours.
    /// If `then` doubts that call, the next is tried.
    pub fn examine<T>(&self, project: &Project, then: impl Fn(Examined) -> Result<T>) -> Result<T> {
        self.runner.check()?;
        let doubt = match self.build_and_examine(project.clone(), &then) {
            Err(doubt @ Doubt::Program(ProgramDoubt::NoMain | ProgramDoubt::NeverCalled { .. })) => doubt,
            other => return other,
        };
        for called in assemble::with_callers(project, self.settings) {
            match self.build_and_examine(called, &then) {
                Err(Doubt::Program(
                    ProgramDoubt::NoMain | ProgramDoubt::NeverCalled { .. } | ProgramDoubt::NoMaze,
                )) => {}
                Err(Doubt::Program(ProgramDoubt::FailsFirst { .. } | ProgramDoubt::NoPosition { .. })) => {}
                other => return other,
            }
        }
        Err(doubt)
    }
}
