//! What a compiler can work out once for many programs, such as a precompiled header.
//!
//! It only saves time. It is made from no student's code, a compiler may only read it, and a program that is refused
//! with it is compiled again without.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use super::job::Groundwork;
use super::workspace::Workspace;

/// Laying it costs as much as it saves in about so many builds.
const BUILDS_WITHOUT: usize = 3;
/// Each may take 100 MiB of the disk.
const MAX_LAID: usize = 12;

struct Entry {
    groundwork: Groundwork,
    builds: usize,
    /// Where it has been laid. Empty until then, and for good if that has failed.
    workspace: Arc<OnceLock<Workspace>>,
}

#[derive(Default)]
pub(super) struct Groundworks(Mutex<Vec<Entry>>);

impl Groundworks {
    /// Counts a build. `true` for the one that is to lay the groundwork.
    fn count(&self, groundwork: &Groundwork) -> (Arc<OnceLock<Workspace>>, bool) {
        let mut entries = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let has_room = entries.iter().filter(|entry| entry.workspace.get().is_some()).count() < MAX_LAID;
        let at = entries.iter().position(|entry| entry.groundwork == *groundwork).unwrap_or_else(|| {
            entries.push(Entry { groundwork: groundwork.clone(), builds: 0, workspace: Arc::default() });
            entries.len() - 1
        });
        let entry = &mut entries[at];
        entry.builds += 1;
        (entry.workspace.clone(), has_room && entry.builds == BUILDS_WITHOUT + 1)
    }

    /// The folder that has it, if it is ready. No build waits while another thread lays it.
    pub fn folder(
        &self,
        groundwork: &Groundwork,
        lay: impl FnOnce() -> Option<Workspace>,
    ) -> Option<PathBuf> {
        let (workspace, is_due) = self.count(groundwork);
        if is_due {
            _ = workspace.set(lay()?);
        }
        Some(workspace.get()?.build.clone())
    }
}

/// A link to groundwork in a program's folder, which is removed when this is dropped.
pub(super) struct Link(PathBuf);

impl Link {
    #[cfg(unix)]
    pub fn new(target: &Path, place: PathBuf) -> Option<Self> {
        std::os::unix::fs::symlink(target, &place).ok().map(|()| Self(place))
    }

    /// Windows lets few users make one.
    #[cfg(not(unix))]
    pub fn new(_target: &Path, _place: PathBuf) -> Option<Self> {
        None
    }
}

impl Drop for Link {
    fn drop(&mut self) {
        _ = std::fs::remove_file(&self.0);
    }
}
