//! Changes to a folder that one run makes at a time, and that are undone unless all of them succeed.

use std::fs::{self, File, OpenOptions};
use std::io;
use std::path::{Path, PathBuf};

use same_file::Handle;

const LOCK: &str = ".mazetrace-lock";

enum Step {
    MadeFolder(PathBuf),
    Locked { path: PathBuf, file: File },
    Renamed { from: PathBuf, to: PathBuf },
}

/// Dropping it undoes whatever is not kept, and lets the next run in.
pub(super) struct Moves(Vec<Step>);

impl Moves {
    /// Makes the folder, and waits until no other run is changing it.
    pub fn begin(folder: &Path) -> io::Result<Self> {
        let mut moves = Self(Vec::new());
        let path = folder.join(LOCK);
        if path.is_symlink() {
            fs::remove_file(&path)?;
        }
        loop {
            moves.make_folder(folder)?;
            let file = OpenOptions::new().read(true).write(true).create(true).truncate(false).open(&path)?;
            // Some network drives have no locks, which is no reason to write nothing there.
            let has_lock = file.lock().is_ok();
            // The run before removes the file as it leaves, and a lock on a removed file stops nobody.
            let held = Handle::from_file(file.try_clone()?)?;
            if !has_lock || Handle::from_path(&path).is_ok_and(|current| current == held) {
                moves.0.push(Step::Locked { path, file });
                return Ok(moves);
            }
        }
    }

    fn make_folder(&mut self, folder: &Path) -> io::Result<()> {
        let missing: Vec<&Path> =
            folder.ancestors().take_while(|path| !path.as_os_str().is_empty() && !path.is_dir()).collect();
        for path in missing.into_iter().rev() {
            match fs::create_dir(path) {
                Ok(()) => self.0.push(Step::MadeFolder(path.to_owned())),
                Err(_) if path.is_dir() => {}
                Err(cause) => return Err(cause),
            }
        }
        Ok(())
    }

    pub fn rename(&mut self, from: PathBuf, to: PathBuf) -> io::Result<()> {
        self.make_folder(to.parent().unwrap_or(Path::new("")))?;
        fs::rename(&from, &to)?;
        self.0.push(Step::Renamed { from, to });
        Ok(())
    }

    pub fn keep(mut self) {
        self.0.retain(|step| matches!(step, Step::Locked { .. }));
    }
}

impl Drop for Moves {
    fn drop(&mut self) {
        while let Some(step) = self.0.pop() {
            let _ = match step {
                // Only if it is empty: another run may have filled it.
                Step::MadeFolder(path) => fs::remove_dir(path),
                Step::Locked { path, file } => fs::remove_file(path).and_then(|()| file.unlock()),
                Step::Renamed { from, to } => fs::rename(to, from),
            };
        }
    }
}
