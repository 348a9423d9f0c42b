//! Runs compilers and students' programs: confined, in a clean environment, within limits.

use std::collections::HashMap;
use std::path::Path;
use std::process::ExitStatus;
use std::sync::{LazyLock, Mutex, PoisonError};
use std::thread::{self, ThreadId};
use std::time::{Duration, Instant};

use regex::Regex;

use super::disk;
use super::groundwork::{Groundworks, Link};
use super::installation::Installation;
use super::job::{Allowance, Compilation, Contents, Groundwork, Input, Job, MAX_FILE, Server};
use super::launch::Launch;
use super::mishap::{noting, patiently};
use super::outcome::{Finish, Run};
use super::process::{ORDERS, Over, Process, Starter};
use super::timer::Timer;
use super::tools::was_ended_from_outside;
use super::workspace::{MAX_WRITTEN, Workspace, end_of, read_all, text_of, write_all};
use crate::course::doubt::{Doubt, Limit, ProgramDoubt, Result};

/// A process is replaced after so long, well before the system's own limit on its CPU time.
const LONGEST_STAY: Duration = Duration::from_secs(60);
const COMPILE_CPU_TIME: Duration = Duration::from_secs(60);
/// What is kept of a program's output.
const KEPT: u64 = 256 << 10;

/// A workspace, and the process that has stayed in it. It serves one student, or else runs no student's code.
pub(crate) struct Seat {
    // The process ends before its folder goes.
    resident: Option<Resident>,
    workspace: Workspace,
}

struct Resident {
    process: Process,
    job: Job,
    since: Instant,
}

impl Seat {
    fn new(files: &[(String, Vec<u8>)], user: Option<(u32, u32)>) -> Result<Self> {
        noting(|| Ok(Self { resident: None, workspace: Workspace::new(files, user).map_err(ours)? }))
    }

    /// Where the program's files lie.
    pub fn folder(&self) -> &Path {
        &self.workspace.build
    }

    /// Makes the next run start a process of its own.
    pub fn vacate(&mut self) {
        self.resident = None;
    }
}

impl Finish {
    /// How a job ended that we did not stop.
    fn of(over: &Over, stderr: &str, tools: &Installation) -> Result<Self> {
        match over {
            Over::Waits { is_normal: true } => Ok(Self::Normal),
            Over::Ended(status) if status.success() => Ok(Self::Normal),
            _ if tools.tells_of_no_memory(stderr) => Ok(Self::Stopped(Limit::Memory)),
            Over::Waits { .. } => Ok(Self::Failed),
            Over::Ended(status) => Self::of_failure(*status),
        }
    }

    fn of_failure(status: ExitStatus) -> Result<Self> {
        if was_ended_from_outside(status) {
            return Err(ProgramDoubt::Killed.into());
        }
        #[cfg(unix)]
        if std::os::unix::process::ExitStatusExt::signal(&status)
            == Some(rustix::process::Signal::XFSZ.as_raw())
        {
            return Ok(Self::Stopped(Limit::Output));
        }
        // Windows ends a process with a status of its own, from C0000000 on, where Unix has a signal.
        let is_own = status.code().is_some_and(|code| !(0xC000_0000..0xD000_0000).contains(&(code as u32)));
        Ok(if is_own { Self::Failed } else { Self::Killed })
    }
}

/// Is shown the end of what a long job has printed, again and again while it runs.
type Onlooker = Box<dyn Fn(&str) + Send + Sync>;

#[derive(Default)]
pub(crate) struct Runner {
    unconfined: bool,
    /// The user and group to run as, when we are root.
    user: Option<(u32, u32)>,
    /// The resident compilers, by thread and by the name of their first file.
    servers: Mutex<HashMap<(ThreadId, &'static str), Seat>>,
    groundworks: Groundworks,
    starter: Starter,
    pub onlooker: Option<Onlooker>,
}

fn ours(cause: std::io::Error) -> Doubt {
    if disk::is_lack_of_room(&cause) {
        return disk::unusable(cause);
    }
    Doubt::from(ProgramDoubt::CannotRun { cause: cause.to_string() })
}

fn is_full(file: &Path) -> bool {
    file.metadata().is_ok_and(|data| data.len() >= MAX_FILE)
}

/// Whether a compiler's messages point into a text, as `a.c:3:`, `a.cs(3,1)` and `line 3` do.
fn names_a_line(output: &str) -> bool {
    static LINE: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"\.\w+[:(][0-9]|line [0-9]").expect("a valid pattern"));
    LINE.is_match(output)
}

impl Runner {
    /// Where any recursion is cut off: deeper than Python and Node go by themselves, and within the stack that
    /// every runtime is given.
    pub const DEPTHS: &[usize] = &[10_000];
    /// How far one is followed that might yet end. `state.c` has room for so many calls.
    pub const DEEPEST: Option<usize> = Some(200_000);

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

    /// Refuses to go on without a temporary folder. Tools fail there as if they were not installed.
    pub fn check_disk(&self) -> Result<()> {
        noting(disk::check_thoroughly)
    }

    /// Compiles sources of our own, and gives the files that this makes.
    pub fn compile_own(
        &self,
        sources: &Contents,
        tools: &Installation,
        how: Compilation,
    ) -> Result<Contents> {
        // No student's code is in it, so it is not handed to the user that theirs runs as.
        let mut seat = Seat::new(sources, None)?;
        if let Some(output) = self.compile(&mut seat, tools, how)? {
            return Err(ProgramDoubt::ProbesFail { output }.into());
        }
        let mut files = noting(|| read_all(&seat.workspace.build).map_err(ours))?;
        files.retain(|file| !sources.contains(file));
        Ok(files)
    }

    pub fn seat(&self, files: &[(String, Vec<u8>)]) -> Result<Seat> {
        Seat::new(files, self.user)
    }

    /// A job that may read its toolchain and its own files, and write in its scratch folder.
    fn launch(workspace: &Workspace, tools: &Installation, job: Job, time: Allowance) -> Launch {
        let mut settings = vec![("MAZETRACE_FOLDER".to_owned(), workspace.root().into())];
        settings.extend(job.can_stay.then(|| ("MAZETRACE_RESIDENT".to_owned(), ORDERS.into())));
        let Workspace { build, run, events, request, pipes, .. } = workspace;
        Launch {
            job,
            is_compiler: false,
            time,
            max_file: MAX_FILE,
            user: workspace.user,
            settings,
            streams: workspace.streams.clone().map(Into::into),
            readable: tools.folders.iter().chain([build, request]).map(Into::into).collect(),
            writable: [run, events].into_iter().chain(pipes).map(Into::into).collect(),
        }
    }

    /// The process that has stayed, set going again, or else a new one. `true` for a new one.
    fn start(&self, seat: &mut Seat, launch: &Launch) -> std::io::Result<(Resident, bool)> {
        let is_fit =
            |resident: &Resident| resident.job == launch.job && resident.since.elapsed() < LONGEST_STAY;
        // One that takes no order has ended since its last run.
        if let Some(mut resident) = seat.resident.take().filter(is_fit)
            && resident.process.run_again().is_ok()
        {
            return Ok((resident, false));
        }
        let process = patiently(|| self.starter.start(launch, &seat.workspace.pipes, self.unconfined))?;
        Ok((Resident { process, job: launch.job.clone(), since: Instant::now() }, true))
    }

    /// Runs a job to its end or to a limit, and gives what it printed.
    fn finish(&self, seat: &mut Seat, tools: &Installation, launch: &Launch, stdin: &str) -> Result<Run> {
        seat.workspace.reset_streams(stdin).map_err(ours)?;
        let folder = seat.workspace.root().to_owned();
        let room = disk::Watch::start(&folder)?;
        let (mut resident, is_new) = self.start(seat, launch).map_err(ours)?;
        let [_, output, errors] = &seat.workspace.streams;
        let mut timer =
            Timer::start(launch.time, launch.memory(), resident.process.members().clone(), is_new);
        let end = loop {
            let over = resident.process.wait(Duration::from_millis(50)).map_err(ours)?;
            room.look()?;
            if is_full(output) || is_full(errors) {
                break Err(Limit::Output);
            }
            if let Some(over) = over {
                break Ok(over);
            }
            if let Some(onlooker) = &self.onlooker {
                onlooker(&end_of(output).unwrap_or_default());
            }
            if let Some(limit) = timer.check() {
                break Err(limit);
            }
            if seat.workspace.is_too_full() {
                break Err(Limit::Output);
            }
        };
        room.end()?;
        seat.resident = (launch.job.can_stay && matches!(end, Ok(Over::Waits { .. }))).then_some(resident);
        let (stdout, stderr) = (text_of(output, KEPT).map_err(ours)?, text_of(errors, KEPT).map_err(ours)?);
        let finish = match end {
            Ok(over) => Finish::of(&over, &stderr, tools)?,
            Err(limit) => Finish::Stopped(limit),
        };
        if finish == Finish::Stopped(Limit::Memory) {
            seat.vacate();
        }
        Ok(Run { events: String::new(), finish, stdout, stderr })
    }

    /// A job that may write beside the sources.
    fn compiler_launch(workspace: &Workspace, tools: &Installation, job: Job) -> Launch {
        let mut launch = Self::launch(workspace, tools, job, Allowance::new(COMPILE_CPU_TIME));
        // Large pages for its heap save a compiler about a tenth of its time on a small file.
        let heap = "glibc.malloc.hugetlb=1:glibc.malloc.top_pad=4194304";
        launch.settings = vec![("GLIBC_TUNABLES".to_owned(), heap.into())];
        (launch.is_compiler, launch.writable) = (true, vec![workspace.build.clone().into()]);
        launch
    }

    /// `groundwork` is a further folder that it may read.
    fn compile_alone(
        &self,
        seat: &mut Seat,
        tools: &Installation,
        how: &Compilation,
        groundwork: Option<&Path>,
    ) -> Result<Run> {
        let job = how.compiler.clone().args(&how.arguments);
        let mut launch = Self::compiler_launch(&seat.workspace, tools, job);
        launch.readable.extend(groundwork.map(Into::into));
        let run = self.finish(seat, tools, &launch, "")?;
        // A confined linker is not allowed to change a file's mode.
        #[cfg(unix)]
        if !self.unconfined {
            let mode = std::os::unix::fs::PermissionsExt::from_mode(0o755);
            let _ = std::fs::set_permissions(seat.workspace.build.join("program"), mode);
        }
        Ok(run)
    }

    fn lay(&self, groundwork: &Groundwork, tools: &Installation) -> Option<Workspace> {
        let mut seat = disk::has_ample_room().then(|| self.seat(&groundwork.sources))?.ok()?;
        let launch = Self::compiler_launch(&seat.workspace, tools, groundwork.job.clone());
        let run = self.finish(&mut seat, tools, &Launch { max_file: MAX_WRITTEN, ..launch }, "").ok()?;
        (run.finish == Finish::Normal).then_some(seat.workspace)
    }

    /// `false` if the compiler refuses the program, or if there is no groundwork to use.
    fn compile_on_groundwork(
        &self,
        seat: &mut Seat,
        tools: &Installation,
        how: &Compilation,
    ) -> Result<bool> {
        let Some(mut groundwork) = how.groundwork.clone() else { return Ok(false) };
        groundwork.job = groundwork.job.args(&how.arguments);
        let Some(folder) = self.groundworks.folder(&groundwork, || self.lay(&groundwork, tools)) else {
            return Ok(false);
        };
        let link = Link::new(&folder.join(&groundwork.product), seat.folder().join(&groundwork.product));
        Ok(link.is_some() && self.compile_alone(seat, tools, how, Some(&folder))?.finish == Finish::Normal)
    }

    /// The server sees one program at a time: a copy in its own scratch folder.
    fn compile_by(
        &self,
        server: &Server,
        own: &Workspace,
        tools: &Installation,
        how: &Compilation,
    ) -> Result<Run> {
        let servers = || self.servers.lock().unwrap_or_else(PoisonError::into_inner);
        let (key, sources) = ((thread::current().id(), server.files[0]), read_all(&own.build).map_err(ours)?);
        let is_servers = |(name, _): &&(String, Vec<u8>)| server.files.contains(&name.as_str());
        let known = servers().remove(&key);
        let mut seat = known
            .map_or_else(|| self.seat(&Vec::from_iter(sources.iter().filter(is_servers).cloned())), Ok)?;
        seat.workspace.reset_run(&how.arguments.join("\n"), &[]).map_err(ours)?;
        write_all(&seat.workspace.run, &sources).map_err(ours)?;
        let job = server
            .job
            .clone()
            .args([seat.workspace.build.join(server.files[0])])
            .args(&server.arguments)
            .able_to_stay(true);
        let launch = Self::launch(&seat.workspace, tools, job, Allowance::new(COMPILE_CPU_TIME));
        let run = self.finish(&mut seat, tools, &Launch { is_compiler: true, ..launch }, "")?;
        let mut made = read_all(&seat.workspace.run).map_err(ours)?;
        made.retain(|file| !sources.contains(file));
        write_all(&own.build, &made).map_err(ours)?;
        #[cfg(unix)]
        own.hand_over().map_err(ours)?;
        servers().insert(key, seat);
        Ok(run)
    }

    fn compile_once(
        &self,
        seat: &mut Seat,
        tools: &Installation,
        how: &Compilation,
    ) -> Result<Option<String>> {
        if self.compile_on_groundwork(seat, tools, how)? {
            return Ok(None);
        }
        let Run { finish, stdout, stderr, .. } = match &how.server {
            Some(server) => self.compile_by(server, &seat.workspace, tools, how)?,
            None => self.compile_alone(seat, tools, how, None)?,
        };
        match finish {
            Finish::Normal => Ok(None),
            Finish::Failed if tools.tells_of_killed_helper(&stderr) => Err(ProgramDoubt::Killed.into()),
            Finish::Failed => disk::check_thoroughly().map(|()| Some(stdout + &stderr)),
            Finish::Killed => Err(ProgramDoubt::CompilerStopped { output: stderr }.into()),
            Finish::Stopped(limit) => Err(ProgramDoubt::CompilerLimit { limit, output: stderr }.into()),
        }
    }

    /// The compiler's messages, if it fails. A failure that blames no line may be its own, and must repeat to count.
    pub fn compile(&self, seat: &mut Seat, tools: &Installation, how: Compilation) -> Result<Option<String>> {
        noting(|| match self.compile_once(seat, tools, &how)? {
            Some(output) if !names_a_line(&output) => self.compile_once(seat, tools, &how),
            outcome => Ok(outcome),
        })
    }

    pub fn run(
        &self,
        seat: &mut Seat,
        tools: &Installation,
        job: Job,
        input: &Input,
        time: Allowance,
    ) -> Result<Run> {
        noting(|| self.run_afresh(seat, tools, job, input, time))
    }

    fn run_afresh(
        &self,
        seat: &mut Seat,
        tools: &Installation,
        job: Job,
        input: &Input,
        time: Allowance,
    ) -> Result<Run> {
        // Windows keeps a file that the last run left open, until its process has ended.
        if seat.workspace.reset_run(&input.request, &input.files).is_err() {
            seat.vacate();
            seat.workspace.reset_run(&input.request, &input.files).map_err(ours)?;
        }
        let time = if job.has_helper_threads { time.with_helper_threads() } else { time };
        let launch = Self::launch(&seat.workspace, tools, job, time);
        let mut run = self.finish(seat, tools, &launch, &input.stdin)?;
        let Workspace { events, streams: [_, output, _], .. } = &seat.workspace;
        if input.is_output_compared && run.stdout.len() as u64 >= KEPT / 2 {
            run.stdout = text_of(output, MAX_FILE).map_err(ours)?;
        }
        let events = if input.has_events_in_output { output } else { events };
        let finish = if is_full(events) { Finish::Stopped(Limit::Output) } else { run.finish };
        Ok(Run { events: text_of(events, MAX_FILE).map_err(ours)?, finish, ..run })
    }
}
