//! One program's private folder: its files, its standard streams, and the scratch folder of its runs.
//!
//! A program that runs as another user is given what is in the folder, but never the folder itself.
//! So it can't put a link in the place of a file that is opened here afterwards.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use super::job::Contents;
use crate::base::cleanup::Temporary;
use crate::base::files::MIB;

/// For all that a run writes.
pub(super) const MAX_WRITTEN: u64 = 256 * MIB;
const MAX_FILES: usize = 2000;

pub(crate) struct Workspace {
    root: Temporary,
    /// The user and group that its jobs run as, when we are root.
    pub user: Option<(u32, u32)>,
    pub build: PathBuf,
    pub run: PathBuf,
    pub events: PathBuf,
    pub streams: [PathBuf; 3],
    /// What the next run is asked to do.
    pub request: PathBuf,
    /// The orders and the replies of a process that stays.
    pub pipes: [PathBuf; 2],
}

pub(super) fn text_of(path: &Path, limit: u64) -> io::Result<String> {
    let file = File::open(path)?;
    let mut bytes = Vec::with_capacity(file.metadata()?.len().min(limit) as usize);
    file.take(limit).read_to_end(&mut bytes)?;
    let text = String::from_utf8(bytes).unwrap_or_else(|odd| String::from_utf8_lossy(odd.as_bytes()).into());
    Ok(if cfg!(windows) { text.replace("\r\n", "\n") } else { text })
}

/// The last few lines of a file that is being written.
pub(super) fn end_of(path: &Path) -> io::Result<String> {
    const LENGTH: u64 = 4096;
    let (mut file, mut bytes) = (File::open(path)?, Vec::new());
    file.seek(SeekFrom::Start(file.metadata()?.len().saturating_sub(LENGTH)))?;
    file.take(LENGTH).read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

fn empty(file: &Path) -> io::Result<()> {
    if file.metadata()?.len() == 0 { Ok(()) } else { File::create(file).map(drop) }
}

pub(super) fn write_all(folder: &Path, files: &[(String, Vec<u8>)]) -> io::Result<()> {
    files.iter().try_for_each(|(name, bytes)| {
        let path = folder.join(name);
        fs::create_dir_all(path.parent().unwrap_or(folder))?;
        fs::write(path, bytes)
    })
}

/// The files under a folder that only a compiler has written to.
pub(super) fn read_all(folder: &Path) -> io::Result<Contents> {
    let mut files = Vec::new();
    for entry in walkdir::WalkDir::new(folder) {
        let entry = entry?;
        if let (true, Ok(name)) = (entry.file_type().is_file(), entry.path().strip_prefix(folder)) {
            files.push((
                name.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/"),
                fs::read(entry.path())?,
            ));
        }
    }
    Ok(files)
}

fn replace(file: &Path, text: &str) -> io::Result<()> {
    // ext4 goes to the disk for a file that is emptied and written in one opening.
    empty(file)?;
    File::options().append(true).open(file)?.write_all(text.as_bytes())
}

impl Workspace {
    pub fn new(files: &[(String, Vec<u8>)], user: Option<(u32, u32)>) -> io::Result<Self> {
        let root = Temporary::folder()?;
        let [build, run, events, request] =
            ["build", "run", "events", "request"].map(|name| root.path().join(name));
        let streams = ["stdin", "stdout", "stderr"].map(|name| root.path().join(name));
        let pipes = ["orders", "replies"].map(|name| root.path().join(name));
        [&build, &run].into_iter().try_for_each(fs::create_dir)?;
        streams.iter().chain([&events, &request]).try_for_each(|path| File::create(path).map(drop))?;
        #[cfg(target_os = "linux")]
        for pipe in &pipes {
            rustix::fs::mkfifoat(rustix::fs::CWD, pipe, rustix::fs::Mode::RUSR | rustix::fs::Mode::WUSR)?;
        }
        write_all(&build, files)?;
        let workspace = Self { root, user, build, run, events, streams, request, pipes };
        #[cfg(unix)]
        workspace.hand_over()?;
        Ok(workspace)
    }

    pub fn root(&self) -> &Path {
        self.root.path()
    }

    #[cfg(unix)]
    pub(super) fn hand_over(&self) -> io::Result<()> {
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
        self.streams[1..].iter().try_for_each(|path| empty(path))?;
        replace(&self.streams[0], input)
    }

    /// Leaves nothing of an earlier run. The folder and the file of events stay, since Landlock's rules name them.
    pub fn reset_run(&self, request: &str, files: &[(String, Vec<u8>)]) -> io::Result<()> {
        for entry in self.run.read_dir()? {
            let path = entry?.path();
            fs::remove_dir_all(&path).or_else(|_| fs::remove_file(&path))?;
        }
        empty(&self.events)?;
        replace(&self.request, request)?;
        for (name, bytes) in files.iter().map(|(name, bytes)| (name, bytes)).collect::<BTreeMap<_, _>>() {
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
