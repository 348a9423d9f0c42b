//! What was dropped on a field, with each zip opened.

use std::path::{Path, PathBuf};

use crate::base::error::{Result, error};
use crate::base::files::{Files, MIB};
use crate::base::memory::Memory;
use crate::course::file::extension;
use crate::grade::gather::archive::Archive;

/// For the files of one field together.
const MAX_UNPACKED: u64 = 64 * MIB;

/// Files that are taken out of zips, up to a size for them all.
pub(super) struct Unpacking {
    pub files: Memory,
    limit: u64,
    used: u64,
}

impl Unpacking {
    pub fn up_to(limit: u64) -> Self {
        Self { files: Memory::default(), limit, used: 0 }
    }

    fn keep(&mut self, path: PathBuf, bytes: Vec<u8>) -> Result<()> {
        self.used += bytes.len() as u64;
        self.files.add(path, bytes);
        if self.used > self.limit { Err(error!("file-too-large", limit = self.limit / MIB)) } else { Ok(()) }
    }

    /// Its members go into a folder that has the zip's name.
    pub fn add_zip(
        &mut self,
        given: &Memory,
        zip: &Path,
        mut is_needed: impl FnMut(&Path) -> bool,
    ) -> Result<()> {
        let archive = Archive::open(given.open(zip)?.source, 0).map_err(|cause| cause.in_file(zip))?;
        for (index, member) in archive.members.iter().enumerate() {
            let path = zip.join(member.path.join("/"));
            // A Mac's own zip has a shadow of each file there.
            if member.path[0] != "__MACOSX" && is_needed(&path) {
                self.keep(path, archive.read(index, self.limit)?)?;
            }
        }
        Ok(())
    }
}

pub(super) fn extension_of(path: &Path) -> String {
    extension(&path.file_name().unwrap_or_default().to_string_lossy())
}

/// The files that are needed, from zips and folders alike.
pub(super) fn unpacked(given: &Memory, mut is_needed: impl FnMut(&Path) -> bool) -> Result<Memory> {
    let mut unpacking = Unpacking::up_to(MAX_UNPACKED);
    for path in given.paths() {
        if extension_of(path) == "zip" {
            unpacking.add_zip(given, path, &mut is_needed)?;
        } else if is_needed(path) {
            unpacking.keep(path.clone(), given.read(path, MAX_UNPACKED)?)?;
        }
    }
    Ok(unpacking.files)
}

/// The paths that `unpacked` would give, with no file read.
pub(super) fn paths_in(given: &Memory) -> Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    unpacked(given, |path| {
        paths.push(path.to_owned());
        false
    })?;
    Ok(paths)
}

/// Each file under a folder, by its path from there.
pub(super) fn contents_of(files: &Memory, folder: &Path) -> Result<Vec<(String, Vec<u8>)>> {
    let content = |path: &PathBuf| {
        let name = path.strip_prefix(folder).unwrap_or(path).to_string_lossy().into_owned();
        Ok((name, files.read(path, u64::MAX / 2)?))
    };
    files.paths_in(folder).map(content).collect()
}
