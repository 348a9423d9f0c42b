//! Whether the temporary disk had room for all that a job wrote.
//!
//! A write that fails in a job shows only as lost events or as an error that looks like the student's. So a job
//! counts only if the disk had room to spare from its start to its end.

use std::io::{self, ErrorKind, Read};
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};

use crate::base::files::MIB;
use crate::course::doubt::{Doubt, ProgramDoubt, Result};

/// More than a compiler deletes again when it fails.
const SPARE: u64 = 8 * MIB;
const AMPLE: u64 = 2048 * MIB;
const BLOCK: u64 = 4096;

/// How often any job has found the disk full. The one that filled it may free it before another looks.
static SHORTAGES: AtomicUsize = AtomicUsize::new(0);

fn folder() -> String {
    std::env::temp_dir().display().to_string()
}

fn full() -> Doubt {
    ProgramDoubt::DiskFull { folder: folder() }.into()
}

/// The doubt for a failure to make a file among the temporary ones.
pub(super) fn unusable(cause: io::Error) -> Doubt {
    if !is_lack_of_room(&cause) {
        return ProgramDoubt::NoTemporaryFolder { folder: folder(), cause: cause.to_string() }.into();
    }
    SHORTAGES.fetch_add(1, Ordering::SeqCst);
    full()
}

pub(super) fn is_lack_of_room(cause: &io::Error) -> bool {
    matches!(cause.kind(), ErrorKind::StorageFull | ErrorKind::QuotaExceeded)
}

/// In bytes, where the system tells. A file system with no fixed size has no blocks.
fn free_space(_folder: &Path) -> Option<u64> {
    #[cfg(unix)]
    if let Ok(disk) = rustix::fs::statvfs(_folder)
        && disk.f_blocks > 0
    {
        return Some(disk.f_bavail.saturating_mul(disk.f_frsize));
    }
    None
}

/// Whether there is room for files that only save time.
pub(super) fn has_ample_room() -> bool {
    free_space(&std::env::temp_dir()).is_some_and(|free| free > AMPLE)
}

/// Only writing shows a quota, or a lack of inodes.
fn try_writing(folder: &Path, bytes: u64) -> io::Result<()> {
    io::copy(&mut io::repeat(1).take(bytes), &mut tempfile::tempfile_in(folder)?).map(drop)
}

/// Whether there is a temporary folder, with all the spare room.
pub(super) fn check_thoroughly() -> Result<()> {
    let folder = std::env::temp_dir();
    folder.metadata().and_then(|_| try_writing(&folder, SPARE)).map_err(unusable)
}

/// Watches the disk during one job.
pub(super) struct Watch<'a> {
    folder: &'a Path,
    earlier_shortages: usize,
}

impl<'a> Watch<'a> {
    pub fn start(folder: &'a Path) -> Result<Self> {
        let watch = Self { folder, earlier_shortages: SHORTAGES.load(Ordering::SeqCst) };
        watch.look().map(|()| watch)
    }

    pub fn look(&self) -> Result<()> {
        if free_space(self.folder).is_some_and(|free| free < SPARE) {
            return Err(unusable(ErrorKind::StorageFull.into()));
        }
        if SHORTAGES.load(Ordering::SeqCst) == self.earlier_shortages { Ok(()) } else { Err(full()) }
    }

    /// Call it before the job's files are emptied.
    pub fn end(self) -> Result<()> {
        try_writing(self.folder, BLOCK).map_err(unusable)?;
        self.look()
    }
}
