//! Files that are held in memory, for where there is no disk.

use std::collections::BTreeMap;
use std::io::{self, Cursor, ErrorKind};
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use super::files::{Child, Children, Files, Kind, OpenFile};

/// Files by their paths. Folders exist only as parts of those.
#[derive(Default)]
pub(crate) struct Memory(BTreeMap<PathBuf, Arc<[u8]>>);

fn plain(path: &Path) -> PathBuf {
    path.components().filter(|part| matches!(part, Component::Normal(_))).collect()
}

impl<Name: AsRef<Path>, Bytes: Into<Vec<u8>>> FromIterator<(Name, Bytes)> for Memory {
    fn from_iter<All: IntoIterator<Item = (Name, Bytes)>>(all: All) -> Self {
        let mut files = Self::default();
        all.into_iter().for_each(|(path, bytes)| files.add(path, bytes));
        files
    }
}

impl Memory {
    pub fn add(&mut self, path: impl AsRef<Path>, bytes: impl Into<Vec<u8>>) {
        self.0.insert(plain(path.as_ref()), bytes.into().into());
    }

    /// Every file that is at `path` or under it.
    pub fn paths_in(&self, path: &Path) -> impl Iterator<Item = &PathBuf> + use<'_> {
        let path = plain(path);
        self.0.range(path.clone()..).map(|(file, _)| file).take_while(move |file| file.starts_with(&path))
    }

    #[cfg(feature = "web")]
    pub fn paths(&self) -> impl Iterator<Item = &PathBuf> {
        self.0.keys()
    }

    /// The files and folders that lie in no folder.
    #[cfg(any(feature = "web", test))]
    pub fn top(&self) -> Vec<PathBuf> {
        let names: std::collections::BTreeSet<_> =
            self.0.keys().filter_map(|file| file.iter().next()).collect();
        names.into_iter().map(PathBuf::from).collect()
    }
}

impl Files for Memory {
    fn kind(&self, path: &Path) -> io::Result<Kind> {
        let first = self.paths_in(path).next().ok_or(ErrorKind::NotFound)?;
        Ok(if *first == plain(path) { Kind::File } else { Kind::Folder })
    }

    fn open(&self, path: &Path) -> io::Result<OpenFile> {
        let bytes = self.0.get(&plain(path)).ok_or(ErrorKind::NotFound)?;
        Ok(OpenFile { size: bytes.len() as u64, source: Box::new(Cursor::new(bytes.clone())) })
    }

    fn children(&self, folder: &Path) -> io::Result<Children> {
        let mut kinds = BTreeMap::new();
        for below in self.paths_in(folder).filter_map(|file| file.strip_prefix(plain(folder)).ok()) {
            let name = below.iter().next().ok_or(ErrorKind::NotADirectory)?;
            kinds.insert(name.to_owned(), self.kind(&folder.join(name))?);
        }
        Ok(Box::new(kinds.into_iter().map(|(name, kind)| Ok(Child { name, kind }))))
    }

    fn absolute(&self, path: &Path) -> io::Result<PathBuf> {
        Ok(plain(path))
    }

    fn canonical(&self, path: &Path) -> io::Result<PathBuf> {
        self.kind(path).map(|_| plain(path))
    }
}
