//! Teach: the program that a quiz or a lab is about, and its files of input.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use serde::Deserialize;

use super::reply::{Field, Given, Result, only_file};
use super::unpack::{extension_of, unpacked};
use crate::base::error::error;
use crate::base::memory::Memory;
use crate::course::language::Language;
use crate::course::solution::TeachersProgram;
use crate::program::language::language_of_file;

#[derive(Deserialize)]
pub(super) struct Subject {
    /// `None` for the teacher's own file.
    bundled: Option<String>,
    /// That of a bundled exercise.
    language: Language,
}

impl Subject {
    pub fn program(&self, given: &Given) -> Result<TeachersProgram> {
        let program = match (&self.bundled, only_file(given, Field::Solution)) {
            (Some(name), _) => {
                TeachersProgram::open(&Memory::default(), Path::new(name), Some(self.language))
            }
            (None, Some((files, path))) => TeachersProgram::open(files, &path, None),
            (None, None) => Err(error!("app-no-solution")),
        };
        let runnable = program.and_then(|program| language_of_file(&program.name).map(|_| program));
        runnable.map_err(|cause| Field::Solution.refuses(cause))
    }
}

#[derive(Default)]
pub(super) struct Tests {
    pub files: Memory,
    /// Those that hold files `NAME.in`.
    pub folders: Vec<PathBuf>,
}

impl Tests {
    pub fn open(given: &Given) -> Result<Self> {
        let Some(dropped) = given.get(&Field::Tests) else { return Ok(Self::default()) };
        let files = unpacked(dropped, |_| true).map_err(|cause| Field::Tests.refuses(cause))?;
        let inputs = files.paths().filter(|path| extension_of(path) == "in");
        let folders: BTreeSet<PathBuf> = inputs.filter_map(|path| Some(path.parent()?.to_owned())).collect();
        if folders.is_empty() {
            return Err(Field::Tests.refuses(error!("tests-none")));
        }
        Ok(Self { folders: folders.into_iter().collect(), files })
    }
}
