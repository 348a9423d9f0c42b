//! The toolchains that have been looked for, so that a class pays for that once.

use std::sync::OnceLock;

use crate::course::doubt::{ProgramDoubt, Result};
use crate::course::language::Language;
use crate::program::language::{Toolchain, dialect};
use crate::program::run::runner::Runner;

pub(super) struct Ready {
    pub toolchain: Box<dyn Toolchain>,
    /// The names and contents of what goes beside every program.
    pub files: Vec<(String, Vec<u8>)>,
}

#[derive(Default)]
pub(crate) struct Toolchains([OnceLock<Result<Ready>>; Language::ALL.len()]);

fn prepare(language: Language, runner: &Runner) -> Result<Ready> {
    let toolchain =
        dialect(language).find_toolchain().map_err(|tools| ProgramDoubt::NoToolchain { tools })?;
    let mut files: Vec<_> =
        toolchain.own_files().into_iter().map(|file| (file.name, file.text.into_bytes())).collect();
    if let Some(object) = toolchain.shared_object() {
        let source = (object.source.name.as_str(), object.source.text.as_str());
        let bytes = runner.compile_own(source, toolchain.installation(), object.job, object.name)?;
        files.push((object.name.to_owned(), bytes));
    }
    Ok(Ready { toolchain, files })
}

impl Toolchains {
    pub(super) fn of(&self, language: Language, runner: &Runner) -> Result<&Ready> {
        self.0[language as usize].get_or_init(|| prepare(language, runner)).as_ref().map_err(Clone::clone)
    }
}
