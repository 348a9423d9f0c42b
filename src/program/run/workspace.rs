//! One program's private folder: its files, its standard streams, and the scratch folder of its runs.
//!
//! A program that runs as another user is given what is in the folder, but never the folder itself.
//! So it can't put a link in the place of a file that is opened here afterwards.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use crate::base::cleanup::Temporary;
use crate::base::files::MIB;
use crate::course::language::Language;

/// For all that a run writes.
const MAX_WRITTEN: u64 = 256 * MIB;
const MAX_FILES: usize = 2000;

pub(crate) struct Workspace {
    root: Temporary,
    /// The user and group that its jobs run as, when we are root.
    pub user: Option<(u32, u32)>,
    pub build: PathBuf,
    pub run: PathBuf,
    pub events: PathBuf,
    pub streams: [PathBuf; 3],
    /// The files that a run finds in its folder.
    data: BTreeMap<String, Vec<u8>>,
}

pub(super) fn text_of(path: &Path, limit: u64) -> String {
    let mut bytes = Vec::new();
    // What could be read before an error is all there is.
    let _ = File::open(path).and_then(|file| file.take(limit).read_to_end(&mut bytes));
    String::from_utf8_lossy(&bytes).into_owned()
}

fn empty(file: &Path) -> io::Result<()> {
    if file.metadata()?.len() == 0 { Ok(()) } else { File::create(file).map(drop) }
}

impl Workspace {
    pub fn new(files: Vec<(String, Vec<u8>)>, user: Option<(u32, u32)>) -> io::Result<Self> {
        let root = Temporary::folder()?;
        let [build, run, events, streams @ ..] =
            ["build", "run", "events", "stdin", "stdout", "stderr"].map(|name| root.path().join(name));
        [&build, &build.join("mazetrace"), &run].into_iter().try_for_each(fs::create_dir)?;
        streams.iter().chain([&events]).try_for_each(|path| File::create(path).map(drop))?;
        files.iter().try_for_each(|(name, bytes)| fs::write(build.join(name), bytes))?;
        let is_data = |(name, _): &(String, Vec<u8>)| {
            !name.contains('/') && Language::of(name.rsplit('.').next().unwrap_or_default()).is_none()
        };
        let data = files.into_iter().filter(is_data).collect();
        let workspace = Self { root, user, build, run, events, streams, data };
        #[cfg(unix)]
        workspace.hand_over()?;
        Ok(workspace)
    }

    #[cfg(unix)]
    fn hand_over(&self) -> io::Result<()> {
        use std::os::unix::fs::{PermissionsExt, chown};
        let (root, Some((user, group))) = (self.root.path(), self.user) else { return Ok(()) };
        for entry in walkdir::WalkDir::new(root).min_depth(1).contents_first(true) {
            chown(entry?.path(), Some(user), Some(group))?;
        }
        chown(root, None, Some(group))?;
        fs::set_permissions(root, PermissionsExt::from_mode(0o710))
    }

    /// Empties the streams, and puts `input` into the first.
    pub fn reset_streams(&self, input: &str) -> io::Result<()> {
        // ext4 goes to the disk for a file that is emptied and written in one opening.
        self.streams.iter().try_for_each(|path| empty(path))?;
        File::options().append(true).open(&self.streams[0])?.write_all(input.as_bytes())
    }

    /// Leaves nothing of an earlier run. The folder and the file of events stay, since Landlock's rules name them.
    pub fn reset_run(&self) -> io::Result<()> {
        for entry in self.run.read_dir()? {
            let path = entry?.path();
            fs::remove_dir_all(&path).or_else(|_| fs::remove_file(&path))?;
        }
        empty(&self.events)?;
        for (name, bytes) in &self.data {
            // The folder is the program's, so whatever has this name by now may be a link.
            let mut file = File::create_new(self.run.join(name))?;
            file.write_all(bytes)?;
            #[cfg(unix)]
            std::os::unix::fs::fchown(&file, self.user.map(|ids| ids.0), self.user.map(|ids| ids.1))?;
        }
        Ok(())
    }

    pub fn is_too_full(&self) -> bool {
        let sizes: Vec<u64> = walkdir::WalkDir::new(self.root.path())
            .into_iter()
            .flatten()
            .take(MAX_FILES)
            .map(|entry| entry.metadata().map_or(0, |data| data.len()))
            .collect();
        sizes.len() == MAX_FILES || sizes.iter().sum::<u64>() > MAX_WRITTEN
    }
}
