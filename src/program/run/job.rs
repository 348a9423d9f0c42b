//! What a runner is asked to do: a command for a compiler or a student's program, its input and its time.

use std::ffi::{OsStr, OsString};
use std::path::Path;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::base::files::MIB;

/// For each file, and so for what a program prints.
pub(super) const MAX_FILE: u64 = 64 * MIB;

/// How much longer than its CPU time a job may sleep.
const EXTRA_SLEEP: Duration = Duration::from_secs(10);

/// Names and contents. A later file replaces an earlier one of its name.
pub(crate) type Contents = Vec<(String, Vec<u8>)>;

#[derive(Clone, PartialEq, Eq)]
#[cfg_attr(feature = "programs", derive(Serialize, Deserialize))]
pub(crate) struct Job {
    pub(super) program: OsString,
    pub(super) arguments: Vec<OsString>,
    pub(super) environment: Vec<(String, String)>,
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

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Allowance {
    /// For all its threads and processes together.
    pub cpu: Duration,
    pub sleep: Duration,
}

impl Allowance {
    pub fn new(cpu: Duration) -> Self {
        Self { cpu, sleep: cpu + EXTRA_SLEEP }
    }

    /// Adds the CPU time that a virtual machine needs to start, and to compile and collect garbage on threads of its own.
    pub fn with_helper_threads(self) -> Self {
        Self { cpu: 2 * self.cpu + Duration::from_secs(1), ..self }
    }
}

/// What one run is given.
pub(crate) struct Input {
    /// What the probes are asked to do.
    pub request: String,
    pub stdin: String,
    /// What it finds in its folder.
    pub files: Contents,
    /// Whether the probes write to standard output, among what the program prints.
    pub has_events_in_output: bool,
    /// If not, only the beginning of what it prints is read.
    pub is_output_compared: bool,
}

/// How a compiler is started.
pub(crate) struct Compilation {
    pub compiler: Job,
    pub arguments: Vec<String>,
    /// What can serve a whole class in its place.
    pub server: Option<Server>,
    pub groundwork: Option<Groundwork>,
}

/// A file that makes a compilation quicker and changes nothing else, and how to make it.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Groundwork {
    pub sources: Contents,
    /// It gets the compilation's `arguments` too.
    pub job: Job,
    /// Where the job puts it, and where the compiler looks for it.
    pub product: String,
}

pub(crate) struct Server {
    /// Files of ours that lie beside every program. The job gets the path of the first, and then `arguments`.
    pub files: &'static [&'static str],
    pub job: Job,
    pub arguments: Vec<OsString>,
}

impl From<Job> for Compilation {
    fn from(compiler: Job) -> Self {
        Self { compiler, arguments: Vec::new(), server: None, groundwork: None }
    }
}
