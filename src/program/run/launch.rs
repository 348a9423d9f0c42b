//! One start of a job, with its clean environment and all that it may touch.

use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde::{Deserialize, Serialize};

use super::job::{Allowance, Job};
use crate::base::files::MIB;

const ENVIRONMENT: [(&str, &str); 2] = [("LANG", "C.UTF-8"), ("MALLOC_ARENA_MAX", "2")];
/// What Windows and Apple's compilers can't do without.
const INHERITED: [&str; 5] = ["SystemRoot", "ComSpec", "PATHEXT", "DEVELOPER_DIR", "SDKROOT"];

/// Its paths are `OsString`s, which serde takes even if they are not UTF-8.
#[derive(Serialize, Deserialize)]
pub(super) struct Launch {
    pub job: Job,
    /// A compiler may start other programs, and gets more memory.
    pub is_compiler: bool,
    pub time: Allowance,
    /// For each file that it writes, in bytes.
    pub max_file: u64,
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
            .envs(["HOME", "USERPROFILE", "TMPDIR", "TEMP", "TMP"].map(|name| (name, folder)))
            .envs(environment.iter().cloned())
            .envs(self.settings.iter().cloned())
            .env("PATH", std::env::join_paths(path).map_err(io::Error::other)?)
            .envs(INHERITED.into_iter().filter_map(|name| Some((name, std::env::var_os(name)?))));
        Ok(command)
    }
}
