//! One file of a student's work, in memory.

use std::path::PathBuf;

use crate::base::error::Result;

#[derive(Clone, Debug)]
pub(crate) struct File {
    /// As the teacher would find it.
    pub shown: String,
    /// The folders and the name, as the student gave them.
    pub parts: Vec<String>,
    pub on_disk: Option<PathBuf>,
    /// A file that can't be read spoils only its own student's grade.
    pub bytes: Result<Vec<u8>>,
}

impl File {
    pub fn name(&self) -> &str {
        self.parts.last().map_or("", String::as_str)
    }

    pub fn extension(&self) -> String {
        extension(self.name())
    }
}

pub(crate) fn file_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

/// In lower case, without the dot.
pub(crate) fn extension(name: &str) -> String {
    name.rsplit_once('.').map(|(_, extension)| extension.to_lowercase()).unwrap_or_default()
}

pub(crate) fn stem(name: &str) -> &str {
    name.rsplit_once('.').filter(|(stem, _)| !stem.is_empty()).map_or(name, |(stem, _)| stem)
}
