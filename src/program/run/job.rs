//! A command for a compiler or a student's program, with its clean environment and all that it may touch.

use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde::{Deserialize, Serialize};

use super::timer::Allowance;
use crate::base::files::MIB;

/// For each file, and so for what a program prints.
pub(super) const MAX_FILE: u64 = 64 * MIB;

const ENVIRONMENT: [(&str, &str); 2] = [("LANG", "C.UTF-8"), ("MALLOC_ARENA_MAX", "2")];
/// What Windows and Apple's compilers can't do without.
const INHERITED: [&str; 5] = ["SystemRoot", "ComSpec", "PATHEXT", "DEVELOPER_DIR", "SDKROOT"];

#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Job {
    program: OsString,
    arguments: Vec<OsString>,
    environment: Vec<(String, String)>,
    /// Runtimes that start threads give each a stack of this size, so only the others get a large one.
    pub has_deep_stack: bool,
    /// Whether its runtime works beside the program, on threads of its own.
    pub has_helper_threads: bool,
    /// Whether one process can do it again and again, as `process` describes.
    pub can_stay: bool,
    /// Memory that its runtime sets aside and hardly uses.
    pub reserve: u64,
}

impl Job {
    pub fn new(program: &Path) -> Self {
        Self {
            program: program.into(),
            arguments: Vec::new(),
            environment: Vec::new(),
            has_deep_stack: false,
            has_helper_threads: false,
            can_stay: false,
            reserve: 0,
        }
    }

    pub fn args(mut self, arguments: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Self {
        self.arguments.extend(arguments.into_iter().map(|argument| argument.as_ref().to_owned()));
        self
    }

    pub fn with_environment(mut self, settings: &[(&str, &str)]) -> Self {
        self.environment.extend(settings.iter().map(|&(name, value)| (name.to_owned(), value.to_owned())));
        self
    }

    pub fn with_deep_stack(self) -> Self {
        Self { has_deep_stack: true, ..self }
    }

    pub fn with_helper_threads(self) -> Self {
        Self { has_helper_threads: true, ..self }
    }

    pub fn with_reserve(self, reserve: u64) -> Self {
        Self { reserve, ..self }
    }

    pub fn able_to_stay(self, can_stay: bool) -> Self {
        Self { can_stay, ..self }
    }
}

/// One start of a job. Its paths are `OsString`s, which serde takes even if they are not UTF-8.
#[derive(Serialize, Deserialize)]
pub(super) struct Launch {
    pub job: Job,
    /// A compiler may start other programs, and gets more memory.
    pub is_compiler: bool,
    pub time: Allowance,
    /// The user and group to run as, when we are root.
    pub user: Option<(u32, u32)>,
    pub settings: Vec<(String, OsString)>,
    /// The files that are its standard input, output and error.
    pub streams: [OsString; 3],
    pub readable: Vec<OsString>,
    /// The first is the folder that it runs in.
    pub writable: Vec<OsString>,
}

impl Launch {
    pub fn folder(&self) -> &OsStr {
        &self.writable[0]
    }

    /// The most that it may use, in bytes.
    pub fn memory(&self) -> u64 {
        if self.is_compiler { 2048 * MIB } else { 512 * MIB }
    }

    pub fn open_streams(&self) -> io::Result<[File; 3]> {
        let [input, output, errors] = &self.streams;
        let append = |path| File::options().append(true).open(path);
        Ok([File::open(input)?, append(output)?, append(errors)?])
    }

    /// The program, its arguments and its environment.
    pub fn command(&self) -> io::Result<Command> {
        let (Job { program, arguments, environment, .. }, folder) = (&self.job, self.folder());
        let own = Path::new(program).parent().map(Path::to_owned);
        let usual: Vec<PathBuf> = match std::env::var_os("PATH") {
            // Nothing is confined there, and tools find their libraries and each other by it.
            Some(users) if !cfg!(target_os = "linux") => std::env::split_paths(&users).collect(),
            _ => ["/usr/local/bin", "/usr/bin", "/bin"].map(PathBuf::from).into(),
        };
        let path = own.into_iter().chain(usual);
        let mut command = Command::new(program);
        command
            .args(arguments)
            .env_clear()
            .envs(ENVIRONMENT)
            .envs(environment.iter().cloned())
            .envs(self.settings.iter().cloned())
            .env("PATH", std::env::join_paths(path).map_err(io::Error::other)?)
            .envs(["HOME", "USERPROFILE", "TMPDIR", "TEMP", "TMP"].map(|name| (name, folder)))
            .envs(INHERITED.into_iter().filter_map(|name| Some((name, std::env::var_os(name)?))));
        Ok(command)
    }
}
