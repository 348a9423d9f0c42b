//! A job's process, which may stay for more runs, since starting a runtime costs far more than a maze does.
//!
//! A process that stays writes a byte to the pipe `replies` after each run: `0` if it was normal. Then it waits
//! for a byte on `orders`. It may also just end, as any other does. Only on Linux is one asked to stay.

use std::io;
use std::process::ExitStatus;
use std::time::Duration;

/// How a run has ended, if nothing stopped it.
pub(super) enum Over {
    Ended(ExitStatus),
    #[cfg_attr(not(target_os = "linux"), expect(dead_code))]
    Waits {
        is_normal: bool,
    },
}

pub(super) const CAN_STAY: bool = cfg!(target_os = "linux");

#[cfg(target_os = "linux")]
pub(super) use linux::{Process, Starter};
#[cfg(not(target_os = "linux"))]
pub(super) use other::{Process, Starter};

#[cfg(target_os = "linux")]
mod linux {
    use std::fs::File;
    use std::io::{Read, Write};
    use std::os::fd::AsFd;
    use std::os::unix::fs::OpenOptionsExt;
    use std::path::PathBuf;

    use super::{Duration, Over, io};
    use crate::program::run::confine::launcher::{Launchers, Running};
    use crate::program::run::job::Launch;

    #[derive(Default)]
    pub struct Starter(Launchers);

    pub struct Process {
        running: Running,
        /// Open for both reading and writing, so that neither side ever waits to open them.
        orders: File,
        replies: File,
    }

    impl Starter {
        pub fn start(&self, launch: &Launch, pipes: &[PathBuf; 2], unconfined: bool) -> io::Result<Process> {
            let open =
                |pipe| File::options().read(true).write(true).custom_flags(libc::O_NONBLOCK).open(pipe);
            let (orders, replies) = (open(&pipes[0])?, open(&pipes[1])?);
            Ok(Process { running: self.0.start(launch, unconfined)?, orders, replies })
        }
    }

    impl Process {
        pub fn group(&self) -> u32 {
            self.running.group()
        }

        pub fn run_again(&mut self) -> io::Result<()> {
            self.orders.write_all(b"1")
        }

        /// `None` if it is still running after `limit`.
        pub fn wait(&mut self, limit: Duration) -> io::Result<Option<Over>> {
            if let Some(status) = self.running.wait(limit, self.replies.as_fd())? {
                return Ok(Some(Over::Ended(status)));
            }
            let mut reply = [0];
            Ok(self
                .replies
                .read_exact(&mut reply)
                .is_ok()
                .then_some(Over::Waits { is_normal: reply == *b"0" }))
        }
    }
}

#[cfg(not(target_os = "linux"))]
mod other {
    use std::path::PathBuf;

    use super::{Duration, Over, io};
    use crate::base::cleanup;
    use crate::program::run::job::Launch;

    #[derive(Default)]
    pub struct Starter;

    pub struct Process(cleanup::Process);

    impl Starter {
        pub fn start(
            &self,
            launch: &Launch,
            _pipes: &[PathBuf; 2],
            _unconfined: bool,
        ) -> io::Result<Process> {
            let ([input, output, errors], mut command) = (launch.open_streams()?, launch.command()?);
            command.current_dir(launch.folder()).stdin(input).stdout(output).stderr(errors);
            cleanup::Process::start(&mut command).map(Process)
        }
    }

    impl Process {
        pub fn group(&self) -> u32 {
            self.0.group()
        }

        pub fn run_again(&mut self) -> io::Result<()> {
            Err(io::ErrorKind::Unsupported.into())
        }

        pub fn wait(&mut self, limit: Duration) -> io::Result<Option<Over>> {
            Ok(self.0.wait(limit)?.map(Over::Ended))
        }
    }
}
