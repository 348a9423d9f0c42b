//! Launchers: copies of this binary that stay for a whole class, and start one confined job at a time.
//!
//! Starting this binary and confining it anew costs several times what a C program's run does. A launcher
//! does most of that once, and has the single thread that `spawn` needs.
//!
//! A launcher reads a `Launch` as a line of JSON, and answers with two `Reply` lines: the job's
//! process id, and then its wait status.

use std::collections::HashMap;
use std::error::Error;
use std::io::{self, BufRead, BufReader, ErrorKind, Write};
use std::os::fd::{BorrowedFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::ExitStatusExt;
use std::process::{Command, ExitStatus};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, ThreadId};
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::retry_on_intr;
use rustix::process::{
    Pid, Signal, WaitOptions, getpid, getppid, set_parent_process_death_signal, setpgid, waitpid,
};
use rustix::stdio::{dup2_stderr, dup2_stdin, dup2_stdout};

use super::{Confinement, Confiner};
use crate::base::cleanup::{Group, Process};
use crate::base::group::Members;
use crate::program::run::launch::Launch;

type Reply = Result<i32, String>;

fn send(mut to: impl Write, message: &impl serde::Serialize) -> io::Result<()> {
    to.write_all((serde_json::to_string(message)? + "\n").as_bytes())
}

/// Serves until its input ends. The process must have no other thread.
pub(crate) fn serve(limits_only: bool) -> Result<(), Box<dyn Error>> {
    // If mazetrace is killed outright, nobody is left to end the job.
    set_parent_process_death_signal(Some(Signal::KILL))?;
    let mut confiner = (!limits_only).then(Confiner::new).transpose()?;
    let reply = |reply: Reply| send(io::stdout(), &reply);
    for line in io::stdin().lines() {
        match start(confiner.as_mut(), serde_json::from_str(&line?)?) {
            Ok(job) => {
                reply(Ok(job.as_raw_pid()))?;
                let (_, status) = waitpid(Some(job), WaitOptions::empty())?.ok_or("no status")?;
                reply(Ok(status.as_raw()))?;
            }
            Err(cause) => reply(Err(cause.to_string()))?,
        }
    }
    Ok(())
}

fn start(confiner: Option<&mut Confiner>, launch: Launch) -> Result<Pid, Box<dyn Error>> {
    let (command, [input, output, errors]) = (launch.command()?, launch.open_streams()?);
    let confinement = confiner.map(|confiner| confiner.prepare(&launch)).transpose()?;
    let launcher = getpid();
    super::spawn::spawn(&command, &|| {
        dup2_stdin(&input).and(dup2_stdout(&output)).and(dup2_stderr(&errors))?;
        std::env::set_current_dir(launch.folder())?;
        setpgid(None, None)?;
        super::set_limits(&launch)?;
        launch.user.map(super::become_user).transpose()?;
        // Changing the user clears this, so it comes after.
        set_parent_process_death_signal(Some(Signal::KILL))?;
        if getppid() != Some(launcher) {
            return Err("the launcher has ended".into());
        }
        confinement.as_ref().map_or(Ok(()), Confinement::enter)
    })
}

struct Launcher {
    line: BufReader<UnixStream>,
    _process: Process,
}

impl Launcher {
    fn new(limits_only: bool) -> io::Result<Self> {
        let (ours, theirs) = UnixStream::pair()?;
        let theirs = OwnedFd::from(theirs);
        let mut command = Command::new("/proc/self/exe");
        command.arg("launcher").args(limits_only.then_some("--limits-only")).env_clear();
        let process = Process::start(command.stdin(theirs.try_clone()?).stdout(theirs))?;
        Ok(Self { line: BufReader::new(ours), _process: process })
    }

    fn reply(&mut self) -> io::Result<i32> {
        let mut text = String::new();
        if self.line.read_line(&mut text)? == 0 {
            return Err(io::Error::other("the launcher has ended"));
        }
        serde_json::from_str::<Reply>(&text)?.map_err(io::Error::other)
    }

    /// Waits for a reply, but no longer than `limit`, or than it takes until `other` can be read.
    fn has_reply(&self, limit: Duration, other: BorrowedFd) -> io::Result<bool> {
        if !self.line.buffer().is_empty() {
            return Ok(true);
        }
        let mut files = [PollFd::new(self.line.get_ref(), PollFlags::IN), PollFd::new(&other, PollFlags::IN)];
        let limit = Timespec::try_from(limit).map_err(io::Error::other)?;
        retry_on_intr(|| poll(&mut files, Some(&limit)))?;
        Ok(!files[0].revents().is_empty())
    }
}

/// The launchers that have no job. Each thread has its own, which the system ends with that thread.
#[derive(Clone, Default)]
pub(in crate::program::run) struct Launchers(Arc<Mutex<HashMap<ThreadId, Vec<Launcher>>>>);

impl Launchers {
    fn idle(&self) -> MutexGuard<'_, HashMap<ThreadId, Vec<Launcher>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn start(&self, launch: &Launch, limits_only: bool) -> io::Result<Running> {
        let thread = thread::current().id();
        let idle = self.idle().entry(thread).or_default().pop();
        let mut launcher = idle.map_or_else(|| Launcher::new(limits_only), Ok)?;
        send(launcher.line.get_ref(), launch)?;
        let group = Group::new(launcher.reply()? as u32);
        Ok(Running { launchers: self.clone(), thread, launcher: Some(launcher), group })
    }
}

/// A job. It and every process that it starts are ended when this is dropped.
pub(in crate::program::run) struct Running {
    launchers: Launchers,
    thread: ThreadId,
    /// `None` once the job is over.
    launcher: Option<Launcher>,
    group: Group,
}

impl Running {
    pub fn members(&self) -> &Members {
        &self.group.members
    }

    fn status(&mut self) -> io::Result<ExitStatus> {
        let status = self.launcher.as_mut().ok_or(ErrorKind::NotFound)?.reply()?;
        self.launchers.idle().entry(self.thread).or_default().extend(self.launcher.take());
        Ok(ExitStatus::from_raw(status))
    }

    /// `None` if it is still running after `limit`, or when `other` can be read.
    pub fn wait(&mut self, limit: Duration, other: BorrowedFd) -> io::Result<Option<ExitStatus>> {
        let is_over = self.launcher.as_ref().ok_or(ErrorKind::NotFound)?.has_reply(limit, other)?;
        is_over.then(|| self.status()).transpose()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.group.members.end();
        // A launcher that gives no status is not used again.
        let _ = self.status();
    }
}
