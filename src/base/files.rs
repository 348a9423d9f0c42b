//! Reading users' files, within a limit. The core reaches them only through [`Files`], so it runs where
//! there is no disk.

use std::ffi::OsString;
use std::fs;
use std::io::{self, ErrorKind, Read, Seek};
use std::path::{Path, PathBuf};

use super::error::{Result, error};

pub const MIB: u64 = 1 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    File,
    Folder,
    /// A link, a pipe or a device.
    Other,
}

/// The bytes of an open file. A zip is read out of order.
pub(crate) trait Source: Read + Seek + Send {}
impl<T: Read + Seek + Send> Source for T {}

pub(crate) struct OpenFile {
    pub source: Box<dyn Source>,
    /// 0 for a pipe, whose size is not known.
    pub size: u64,
}

/// Something that lies directly in a folder.
pub(crate) struct Child {
    pub name: OsString,
    /// A link is not followed.
    pub kind: Kind,
}

/// Lazy, so that a caller can stop early in a huge folder.
pub(crate) type Children = Box<dyn Iterator<Item = io::Result<Child>>>;

/// A place that holds users' files.
pub(crate) trait Files: Sync {
    /// What is at a path, after any links.
    fn kind(&self, path: &Path) -> io::Result<Kind>;

    fn open(&self, path: &Path) -> io::Result<OpenFile>;

    /// In any order.
    fn children(&self, folder: &Path) -> io::Result<Children>;

    /// The path with all the folders above it. Links are kept, since their names may be students'.
    fn absolute(&self, path: &Path) -> io::Result<PathBuf>;

    /// The one path that all paths to the same file or folder share.
    fn canonical(&self, path: &Path) -> io::Result<PathBuf>;

    /// What the path `-` stands for.
    fn standard_input(&self) -> io::Result<Box<dyn Read>> {
        Err(ErrorKind::NotFound.into())
    }

    fn is_file(&self, path: &Path) -> bool {
        matches!(self.kind(path), Ok(Kind::File))
    }

    /// Reads a file, or standard input for `-`, and refuses one of more than `limit` bytes.
    fn read(&self, path: &Path, limit: u64) -> Result<Vec<u8>> {
        let too_large = || error!("file-too-large", limit = limit / MIB).in_file(path);
        let unreadable = |cause: io::Error| {
            match cause.kind() {
                ErrorKind::NotFound => error!("file-missing"),
                ErrorKind::IsADirectory => error!("file-is-folder"),
                ErrorKind::OutOfMemory => error!("file-no-memory"),
                _ => error!("cannot-read", cause = cause),
            }
            .in_file(path)
        };
        let mut bytes = Vec::new();
        let source: Box<dyn Read> = if path == Path::new("-") {
            self.standard_input().map_err(unreadable)?
        } else {
            let OpenFile { source, size } = self.open(path).map_err(unreadable)?;
            if size > limit {
                return Err(too_large());
            }
            bytes.try_reserve_exact(size as usize).map_err(|cause| unreadable(cause.into()))?;
            source
        };
        source.take(limit + 1).read_to_end(&mut bytes).map_err(unreadable)?;
        if bytes.len() as u64 > limit {
            return Err(too_large());
        }
        Ok(bytes)
    }
}

/// This machine's own files.
pub(crate) struct Disk;

impl From<fs::FileType> for Kind {
    fn from(kind: fs::FileType) -> Self {
        if kind.is_dir() {
            Kind::Folder
        } else if kind.is_file() {
            Kind::File
        } else {
            Kind::Other
        }
    }
}

impl Files for Disk {
    fn kind(&self, path: &Path) -> io::Result<Kind> {
        Ok(path.metadata()?.file_type().into())
    }

    fn open(&self, path: &Path) -> io::Result<OpenFile> {
        let file = fs::File::open(path)?;
        Ok(OpenFile { size: file.metadata()?.len(), source: Box::new(file) })
    }

    fn children(&self, folder: &Path) -> io::Result<Children> {
        Ok(Box::new(folder.read_dir()?.map(|entry| {
            let entry = entry?;
            Ok(Child { name: entry.file_name(), kind: entry.file_type()?.into() })
        })))
    }

    fn absolute(&self, path: &Path) -> io::Result<PathBuf> {
        std::path::absolute(path)
    }

    fn canonical(&self, path: &Path) -> io::Result<PathBuf> {
        path.canonicalize()
    }

    fn standard_input(&self) -> io::Result<Box<dyn Read>> {
        Ok(Box::new(io::stdin()))
    }
}

/// For the command line, whose files are always on the disk.
#[cfg(feature = "cli")]
pub fn read(path: &Path, limit: u64) -> Result<Vec<u8>> {
    Disk.read(path, limit)
}
