//! The toolchains that have been looked for, so that a class pays for that once.

use std::sync::OnceLock;

use crate::course::doubt::{ProgramDoubt, Result};
use crate::course::language::Language;
use crate::program::language::{OwnFile, SharedRuntime, Toolchain, find_toolchain};
use crate::program::run::job::Contents;
use crate::program::run::runner::Runner;

pub(super) struct Ready {
    pub toolchain: Box<dyn Toolchain>,
    /// What goes beside every program.
    pub files: Contents,
}

#[derive(Default)]
pub(crate) struct Toolchains([OnceLock<Result<Ready>>; Language::ALL.len()]);

fn prepare(language: Language, runner: &Runner) -> Result<Ready> {
    let toolchain = find_toolchain(language).map_err(|tools| ProgramDoubt::NoToolchain { tools })?;
    let entries = |files: Vec<OwnFile>| files.into_iter().map(OwnFile::into_entry).collect::<Contents>();
    let mut files = entries(toolchain.own_files());
    if let Some(SharedRuntime { sources, compilation }) = toolchain.shared_runtime() {
        files.extend(runner.compile_own(
            &[entries(sources), files.clone()].concat(),
            toolchain.installation(),
            compilation,
        )?);
    }
    Ok(Ready { toolchain, files })
}

impl Toolchains {
    pub(super) fn of(&self, language: Language, runner: &Runner) -> Result<&Ready> {
        self.0[language as usize].get_or_init(|| prepare(language, runner)).as_ref().map_err(Clone::clone)
    }
}
