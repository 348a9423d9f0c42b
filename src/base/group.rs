//! A process and all that it starts: a process group on Unix, and a job object on Windows.

use std::io;
use std::process::{Child, Command};

#[cfg(unix)]
pub(crate) use unix::Members;
#[cfg(windows)]
pub(crate) use windows::Members;

#[cfg(unix)]
mod unix {
    use rustix::process::{Pid, Signal, kill_process_group};

    use super::{Child, Command, io};

    /// The id of its leader.
    #[derive(Clone)]
    pub struct Members(pub u32);

    impl Members {
        pub fn start(command: &mut Command) -> io::Result<(Child, Self)> {
            let child = std::os::unix::process::CommandExt::process_group(command, 0).spawn()?;
            let leader = child.id();
            Ok((child, Self(leader)))
        }

        pub fn end(&self) {
            // An error means that the group is already empty.
            let _ = Pid::from_raw(self.0 as i32).map(|pid| kill_process_group(pid, Signal::KILL));
        }
    }
}

#[cfg(windows)]
mod windows {
    use std::os::windows::io::AsRawHandle;
    use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

    use win32job::{ExtendedLimitInfo, Job};

    use super::{Child, Command, io};

    /// Windows ends a job's processes when its handle is closed, so also if mazetrace is killed.
    #[derive(Clone)]
    pub struct Members(Arc<Mutex<Option<Job>>>);

    impl Members {
        pub fn start(command: &mut Command) -> io::Result<(Child, Self)> {
            let job = Job::create_with_limit_info(ExtendedLimitInfo::new().limit_kill_on_job_close())?;
            let mut child = command.spawn()?;
            // A process that has already ended can't join, and need not.
            if let (Err(cause), None) =
                (job.assign_process(child.as_raw_handle() as isize), child.try_wait()?)
            {
                child.kill()?;
                return Err(cause.into());
            }
            Ok((child, Self(Arc::new(Mutex::new(Some(job))))))
        }

        /// `None` once it has been ended.
        pub fn job(&self) -> MutexGuard<'_, Option<Job>> {
            self.0.lock().unwrap_or_else(PoisonError::into_inner)
        }

        pub fn end(&self) {
            self.job().take();
        }
    }
}
