//! The teacher's program that a lab or a quiz is about: a file, or one of the bundled exercises.

use std::path::Path;

use super::bundled::{Bundled, Solution};
use super::language::Language;
use crate::base::choice::Choice;
use crate::base::error::{Result, error};
use crate::base::files::{Files, MIB};

pub(crate) struct TeachersProgram {
    /// That of its file, without the folder.
    pub name: String,
    pub source: Vec<u8>,
    /// Set if it is one of ours, which comes with its task and its inputs.
    pub bundled: Option<(Bundled, Solution)>,
}

impl TeachersProgram {
    /// `language` chooses among the versions of a bundled exercise.
    pub fn open(files: &dyn Files, path: &Path, language: Option<Language>) -> Result<Self> {
        if files.is_file(path) || path.extension().is_some() {
            if language.is_some() {
                return Err(error!("lab-language-of-file").in_file(path));
            }
            let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
            return Ok(Self { name, source: files.read(path, MIB)?, bundled: None });
        }
        let unknown = || error!("lab-no-such-exercise", names = Bundled::ids().join(", ")).in_file(path);
        let exercise = path.to_str().and_then(Bundled::named).ok_or_else(unknown)?;
        let solution = exercise.solution(language.unwrap_or(Language::Python));
        let (name, source) = (solution.file_name.to_owned(), solution.source.into());
        Ok(Self { name, source, bundled: Some((exercise, solution)) })
    }
}
