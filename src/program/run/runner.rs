//! Runs compilers and students' programs: confined, in a clean environment, within limits.

use std::fs;
use std::path::Path;
use std::process::ExitStatus;
use std::time::Duration;

use super::installation::Installation;
use super::job::{Job, Launch, MAX_FILE};
use super::timer::{Allowance, Timer};
use super::workspace::{Workspace, text_of};
use crate::course::doubt::{Doubt, Limit, ProgramDoubt, Result};

const COMPILE_CPU_TIME: Duration = Duration::from_secs(60);
/// What is kept of a program's output.
const KEPT: u64 = 256 << 10;

/// What one run is given.
pub(crate) struct Input {
    /// For each replaceable cell of the literals, whether it gets the literal's commonest symbol.
    pub bits: String,
    pub stdin: String,
    pub max_calls: u32,
    pub max_depth: usize,
    pub cpu_time: Duration,
}

/// What one run left behind.
pub(crate) struct Run {
    pub events: String,
    pub finish: Finish,
    pub stdout: String,
    pub stderr: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Finish {
    Normal,
    /// It ended with an error status.
    Failed,
    /// The system stopped it, as for a bad address.
    Killed,
    Stopped(Limit),
}

impl Finish {
    /// How a job ended that we did not stop.
    fn of(status: ExitStatus, stderr: &str, tools: &Installation) -> Result<Self> {
        if status.success() {
            return Ok(Self::Normal);
        }
        if tools.tells_of_no_memory(stderr) {
            return Ok(Self::Stopped(Limit::Memory));
        }
        #[cfg(unix)]
        {
            use rustix::process::Signal;
            match std::os::unix::process::ExitStatusExt::signal(&status).and_then(Signal::from_named_raw) {
                Some(Signal::XFSZ) => return Ok(Self::Stopped(Limit::Output)),
                // No mistake in a program raises this. A machine that is short of memory does.
                Some(Signal::KILL) => return Err(ProgramDoubt::Killed.into()),
                _ => {}
            }
        }
        Ok(if status.code().is_some() { Self::Failed } else { Self::Killed })
    }
}

#[derive(Default)]
pub(crate) struct Runner {
    unconfined: bool,
    /// The user and group to run as, when we are root.
    user: Option<(u32, u32)>,
    #[cfg(target_os = "linux")]
    launchers: super::confine::launcher::Launchers,
}

fn ours(cause: std::io::Error) -> Doubt {
    Doubt::from(ProgramDoubt::CannotRun { cause: cause.to_string() })
}

fn is_full(file: &Path) -> bool {
    file.metadata().is_ok_and(|data| data.len() >= MAX_FILE)
}

impl Runner {
    pub fn new(unconfined: bool, user: Option<(u32, u32)>) -> Self {
        Self { unconfined, user, ..Self::default() }
    }

    /// Refuses to go on where programs can't be confined, unless the user has said to.
    pub fn check(&self) -> Result<()> {
        #[cfg(target_os = "linux")]
        if super::confine::is_available() {
            return Ok(());
        }
        if self.unconfined { Ok(()) } else { Err(ProgramDoubt::NoConfinement.into()) }
    }

    /// Compiles one of our own sources, and gives the file that it makes.
    pub fn compile_own(
        &self,
        source: (&str, &str),
        tools: &Installation,
        job: Job,
        made: &str,
    ) -> Result<Vec<u8>> {
        // No student's code is in it, so it is not handed to the user that theirs runs as.
        let workspace = Workspace::new(vec![(source.0.to_owned(), source.1.into())], None).map_err(ours)?;
        match self.compile(&workspace, tools, job)? {
            Some(output) => Err(ProgramDoubt::ProbesFail { output }.into()),
            None => fs::read(workspace.build.join(made)).map_err(ours),
        }
    }

    pub fn workspace(&self, files: Vec<(String, Vec<u8>)>) -> Result<Workspace> {
        Workspace::new(files, self.user).map_err(ours)
    }

    /// A job that may read its toolchain and its own files, and as yet write nowhere.
    fn launch(workspace: &Workspace, tools: &Installation, job: Job, time: Allowance) -> Launch {
        Launch {
            job,
            is_compiler: false,
            time,
            user: workspace.user,
            settings: Vec::new(),
            streams: workspace.streams.clone().map(Into::into),
            readable: tools.folders.iter().chain([&workspace.build]).map(Into::into).collect(),
            writable: Vec::new(),
        }
    }

    /// Runs a job to its end or to a limit, and gives what it printed.
    fn finish(
        &self,
        workspace: &Workspace,
        tools: &Installation,
        launch: &Launch,
        stdin: &str,
    ) -> Result<Run> {
        let [_, output, errors] = &workspace.streams;
        workspace.reset_streams(stdin).map_err(ours)?;
        #[cfg(target_os = "linux")]
        let mut process = self.launchers.start(launch, self.unconfined).map_err(ours)?;
        #[cfg(not(target_os = "linux"))]
        let mut process = {
            let ([input, output, errors], mut command) =
                (launch.open_streams().map_err(ours)?, launch.command().map_err(ours)?);
            crate::base::cleanup::Process::start(
                command.current_dir(launch.folder()).stdin(input).stdout(output).stderr(errors),
            )
            .map_err(ours)?
        };
        let mut timer = Timer::start(launch.time, process.group());
        let end = loop {
            let status = process.wait(Duration::from_millis(50)).map_err(ours)?;
            if is_full(output) || is_full(errors) {
                break Err(Limit::Output);
            }
            if let Some(status) = status {
                break Ok(status);
            }
            if let Some(limit) = timer.check() {
                break Err(limit);
            }
            if workspace.is_too_full() {
                break Err(Limit::Output);
            }
        };
        drop(process);
        let (stdout, stderr) = (text_of(output, KEPT), text_of(errors, KEPT));
        let finish = match end {
            Ok(status) => Finish::of(status, &stderr, tools)?,
            Err(limit) => Finish::Stopped(limit),
        };
        Ok(Run { events: String::new(), finish, stdout, stderr })
    }

    /// The compiler's messages, if it fails.
    pub fn compile(&self, workspace: &Workspace, tools: &Installation, job: Job) -> Result<Option<String>> {
        let writable = vec![workspace.build.clone().into()];
        // Large pages for its heap save a compiler about a tenth of its time on a small file.
        let heap = "glibc.malloc.hugetlb=1:glibc.malloc.top_pad=4194304";
        let settings = vec![("GLIBC_TUNABLES".to_owned(), heap.into())];
        let time = Allowance::new(COMPILE_CPU_TIME);
        let launch =
            Launch { is_compiler: true, settings, writable, ..Self::launch(workspace, tools, job, time) };
        let Run { finish, stdout, stderr, .. } = self.finish(workspace, tools, &launch, "")?;
        // A confined linker is not allowed to change a file's mode.
        #[cfg(unix)]
        if !self.unconfined {
            let mode = std::os::unix::fs::PermissionsExt::from_mode(0o755);
            let _ = fs::set_permissions(workspace.build.join("program"), mode);
        }
        match finish {
            Finish::Normal => Ok(None),
            Finish::Failed => Ok(Some(stdout + &stderr)),
            Finish::Killed => Err(ProgramDoubt::CompilerStopped { output: stderr.clone() }.into()),
            Finish::Stopped(limit) => Err(ProgramDoubt::CompilerLimit { limit, output: stderr }.into()),
        }
    }

    pub fn run(
        &self,
        workspace: &Workspace,
        tools: &Installation,
        job: Job,
        input: &Input,
        time: Allowance,
    ) -> Result<Run> {
        workspace.reset_run().map_err(ours)?;
        let events = &workspace.events;
        let settings = [
            ("MAZETRACE_EVENTS", events.into()),
            ("MAZETRACE_MAZE", format!("{}0", input.bits).into()),
            ("MAZETRACE_CALLS", input.max_calls.to_string().into()),
            ("MAZETRACE_DEPTH", input.max_depth.to_string().into()),
        ];
        let time = if job.has_helper_threads { time.with_helper_threads() } else { time };
        let launch = Launch {
            settings: settings.map(|(name, value)| (name.to_owned(), value)).into(),
            writable: vec![workspace.run.clone().into(), events.into()],
            ..Self::launch(workspace, tools, job, time)
        };
        let run = self.finish(workspace, tools, &launch, &input.stdin)?;
        let finish = if is_full(events) { Finish::Stopped(Limit::Output) } else { run.finish };
        Ok(Run { events: text_of(events, MAX_FILE), finish, ..run })
    }
}
