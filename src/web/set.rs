//! Teach: what was set for a class, which is the folder that `handout` or `init` writes, or a zip of it.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::reply::{Field, Given, Reply, Result};
use super::unpack::{contents_of, extension_of, paths_in, unpacked};
use crate::base::archive::zipped;
use crate::base::error::{self, error};
use crate::base::files::Files;
use crate::base::memory::Memory;
use crate::course::assignment::Assignment;
use crate::maze::{Maze, ReadOptions};

const ASSIGNMENT: &str = "assignment.toml";
const STARTER: &str = "starter";

fn assignment_among<'a>(paths: impl Iterator<Item = &'a PathBuf>) -> error::Result<&'a PathBuf> {
    let found: Vec<_> = paths.filter(|path| path.ends_with(ASSIGNMENT)).collect();
    let [path] = found[..] else { return Err(error!("app-not-a-set", count = found.len())) };
    Ok(path)
}

/// An assignment, and the files beside it.
#[derive(Default)]
pub(super) struct Set {
    pub assignment: Assignment,
    pub files: Memory,
    pub mazes: Vec<Maze>,
}

impl Set {
    pub fn open(given: &Memory) -> error::Result<Self> {
        let files = unpacked(given, |path| !["html", "pdf", "md"].contains(&extension_of(path).as_str()))?;
        let assignment = Assignment::open(&files, assignment_among(files.paths())?)?;
        let mazes =
            assignment.mazes.iter().map(|name| assignment.maze(&files, name, &ReadOptions::default()));
        Ok(Self { mazes: mazes.collect::<error::Result<_>>()?, assignment, files })
    }

    pub fn starter(&self) -> Option<PathBuf> {
        Some(self.assignment.beside(STARTER)).filter(|folder| self.files.paths_in(folder).next().is_some())
    }

    /// The files that the judging of a program needs, by their paths from the assignment's folder.
    pub fn terms(&self) -> error::Result<Vec<(String, Vec<u8>)>> {
        let Self { assignment, files, .. } = self;
        let named = [assignment.files(), vec![assignment.beside(ASSIGNMENT)]].concat();
        let is_named = |name: &str| named.iter().any(|path| assignment.folder.join(name).starts_with(path));
        Ok(contents_of(files, &assignment.folder)?.into_iter().filter(|(name, _)| is_named(name)).collect())
    }
}

/// What the students get.
#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "kebab-case")]
enum Kind {
    /// One file, which asks each student for their id.
    Sheets,
    /// The same, with the answers in it.
    Practice,
    /// A starter.
    Lab,
}

/// Asks what a set has for students, if anything.
#[derive(Deserialize)]
pub(super) struct Handing {
    #[serde(default)]
    wants_file: bool,
}

/// The class's file among the sheets in a folder, or else the only sheet.
fn file_to_post<'a>(paths: &'a [PathBuf], folder: &Path) -> Option<&'a PathBuf> {
    let is_sheet = |path: &&PathBuf| path.parent() == Some(folder) && extension_of(path) == "html";
    let sheets: Vec<&PathBuf> = paths.iter().filter(is_sheet).collect();
    sheets.iter().copied().find(|path| sheets.len() == 1 || path.ends_with("index.html"))
}

impl Handing {
    fn reply(&self, given: &Memory) -> error::Result<Reply> {
        let paths = paths_in(given)?;
        let folder = assignment_among(paths.iter())?.parent().unwrap_or(Path::new(""));
        let sheets = |name: &str| file_to_post(&paths, &folder.with_file_name(name)).cloned();
        let starter = Some(folder.join(STARTER)).filter(|own| paths.iter().any(|path| path.starts_with(own)));
        let places =
            [(Kind::Lab, starter), (Kind::Sheets, sheets("students")), (Kind::Practice, sheets("practice"))];
        let Some((kind, place)) = places.into_iter().find_map(|(kind, place)| Some((kind, place?))) else {
            return Ok(Reply::of(()));
        };
        if !self.wants_file {
            return Ok(Reply::of(kind));
        }
        let files = unpacked(given, |path| path.starts_with(&place))?;
        let bytes = match kind {
            Kind::Lab => zipped(&contents_of(&files, &place)?)?,
            Kind::Sheets | Kind::Practice => files.read(&place, u64::MAX / 2)?,
        };
        Ok(Reply::of(kind).with_file("download", bytes))
    }

    pub fn find(&self, given: &Given) -> Result<Reply> {
        self.reply(given.get(&Field::Set).unwrap_or(&Memory::default()))
            .map_err(|cause| Field::Set.refuses(cause))
    }
}
