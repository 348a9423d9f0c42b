//! A job's process, which may stay for more runs, since starting a runtime costs far more than a maze does.
//!
//! A process that stays writes a byte to `replies` after each run: `0` if it was normal. Then it waits for a byte
//! on `orders`. It may also just end, as any other does. On Linux the two are named pipes. Elsewhere `replies` is a
//! plain file, and orders come on the standard input that the process was started with.

use std::io;
use std::process::ExitStatus;
use std::time::Duration;

use crate::base::group::Members;

/// How a run has ended, if nothing stopped it.
pub(super) enum Over {
    Ended(ExitStatus),
    Waits { is_normal: bool },
}

/// What a process that stays is told of where its orders come from.
pub(super) const ORDERS: &str = if cfg!(target_os = "linux") { "pipe" } else { "stdin" };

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

    use super::{Duration, Members, Over, io};
    use crate::program::run::confine::launcher::{Launchers, Running};
    use crate::program::run::launch::Launch;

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
        pub fn members(&self) -> &Members {
            self.running.members()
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
    use std::fs::File;
    use std::io::{PipeWriter, Read, Write};
    use std::path::PathBuf;
    use std::time::Instant;

    use super::{Duration, Members, Over, io};
    use crate::base::cleanup;
    use crate::program::run::launch::Launch;

    const PAUSE: Duration = Duration::from_micros(500);

    #[derive(Default)]
    pub struct Starter;

    pub struct Process {
        running: cleanup::Process,
        orders: PipeWriter,
        replies: File,
    }

    impl Starter {
        pub fn start(
            &self,
            launch: &Launch,
            [_, replies]: &[PathBuf; 2],
            _unconfined: bool,
        ) -> io::Result<Process> {
            let ([input, output, errors], mut command) = (launch.open_streams()?, launch.command()?);
            let (their_orders, orders) = io::pipe()?;
            command.current_dir(launch.folder()).stdout(output).stderr(errors);
            if launch.job.can_stay {
                command.stdin(their_orders)
            } else {
                command.stdin(input)
            };
            File::create(replies)?;
            Ok(Process {
                replies: File::open(replies)?,
                running: cleanup::Process::start(&mut command)?,
                orders,
            })
        }
    }

    impl Process {
        pub fn members(&self) -> &Members {
            self.running.members()
        }

        pub fn run_again(&mut self) -> io::Result<()> {
            self.orders.write_all(b"1")
        }

        /// `None` if it is still running after `limit`.
        pub fn wait(&mut self, limit: Duration) -> io::Result<Option<Over>> {
            let (begun, mut reply) = (Instant::now(), [0]);
            while begun.elapsed() < limit {
                if self.replies.read(&mut reply)? == 1 {
                    return Ok(Some(Over::Waits { is_normal: reply == *b"0" }));
                }
                if let Some(status) = self.running.wait(Duration::ZERO)? {
                    return Ok(Some(Over::Ended(status)));
                }
                std::thread::sleep(PAUSE);
            }
            Ok(None)
        }
    }
}
