//! Temporary files and child processes, which must not outlive a command even if it is interrupted.

use std::io;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use wait_timeout::ChildExt;

#[derive(Default)]
pub(crate) struct Leftovers {
    paths: Vec<PathBuf>,
    groups: Vec<u32>,
}

static LEFTOVERS: Mutex<Leftovers> = Mutex::new(Leftovers { paths: Vec::new(), groups: Vec::new() });

/// An interrupt waits for as long as this is held.
pub(crate) fn hold() -> MutexGuard<'static, Leftovers> {
    LEFTOVERS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Makes Ctrl-C, and a request to terminate, clean up before the process ends.
#[cfg(feature = "cli")]
pub(crate) fn on_interrupt() {
    // Without a handler the command still works; it only leaves its temporary files if it is interrupted.
    let _ = ctrlc::set_handler(|| {
        let leftovers = hold();
        leftovers.groups.iter().for_each(|&group| end_group(group));
        leftovers.paths.iter().for_each(|path| remove(path));
        std::process::exit(130);
    });
}

fn remove(path: &Path) {
    // A process that is being ended may still add a file while its folder is emptied.
    for _ in 0..20 {
        match std::fs::remove_dir_all(path).or_else(|_| std::fs::remove_file(path)) {
            Err(_) if path.exists() => std::thread::sleep(Duration::from_millis(10)),
            _ => return,
        }
    }
}

/// A file or folder that is removed when this is dropped.
#[derive(Debug)]
pub(crate) struct Temporary(PathBuf);

impl Temporary {
    pub fn new(path: PathBuf) -> Self {
        hold().paths.push(path.clone());
        Self(path)
    }

    pub fn folder_in(parent: &Path) -> io::Result<Self> {
        Ok(Self::new(tempfile::Builder::new().prefix("mazetrace-").tempdir_in(parent)?.keep()))
    }

    /// A private folder among the system's temporary files.
    pub fn folder() -> io::Result<Self> {
        Self::folder_in(&std::path::absolute(std::env::temp_dir())?)
    }

    pub fn path(&self) -> &Path {
        &self.0
    }
}

impl Drop for Temporary {
    fn drop(&mut self) {
        remove(&self.0);
        hold().paths.retain(|path| *path != self.0);
    }
}

#[cfg(unix)]
fn end_group(leader: u32) {
    use rustix::process::{Pid, Signal, kill_process_group};
    // An error means that the group is already empty.
    let _ = Pid::from_raw(leader as i32).map(|pid| kill_process_group(pid, Signal::KILL));
}

#[cfg(not(unix))]
fn end_group(_leader: u32) {}

/// A process group, which an interrupt ends for as long as this exists.
pub(crate) struct Group(u32);

impl Group {
    #[cfg(target_os = "linux")]
    pub fn new(leader: u32) -> Self {
        hold().groups.push(leader);
        Self(leader)
    }

    pub fn leader(&self) -> u32 {
        self.0
    }

    pub fn end(&self) {
        end_group(self.0);
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        hold().groups.retain(|&group| group != self.0);
    }
}

/// A child process. It and every process that it starts are ended when this is dropped.
pub(crate) struct Process(Child, Group);

impl Process {
    pub fn start(command: &mut Command) -> io::Result<Self> {
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(command, 0);
        let mut leftovers = hold();
        let child = command.spawn()?;
        let leader = child.id();
        leftovers.groups.push(leader);
        Ok(Self(child, Group(leader)))
    }

    #[cfg(not(target_os = "linux"))]
    pub fn group(&self) -> u32 {
        self.1.leader()
    }

    /// `None` if it is still running after `limit`.
    pub fn wait(&mut self, limit: Duration) -> io::Result<Option<ExitStatus>> {
        self.0.wait_timeout(limit)
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.1.end();
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}
