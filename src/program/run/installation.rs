//! The user's own compilers and runtimes: finding them, and what must be known to run them confined.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::OnceLock;

use regex::Regex;

use crate::base::text;

pub(crate) struct Installation {
    /// The folders of its own that a confined process must be able to read.
    pub folders: Vec<PathBuf>,
    /// The system only refuses memory, so it takes a runtime's own last words to tell that it has run out.
    /// Each pattern must start a line, since error messages also quote the student's source.
    out_of_memory: &'static [&'static str],
    compiled: OnceLock<Regex>,
}

impl Installation {
    pub fn new(folders: Vec<PathBuf>, out_of_memory: &'static [&'static str]) -> Self {
        Self { folders, out_of_memory, compiled: OnceLock::new() }
    }

    /// Whether a job that failed says that it ran out of memory.
    pub(super) fn tells_of_no_memory(&self, stderr: &str) -> bool {
        let compile =
            || Regex::new(&format!("(?m)^({})", self.out_of_memory.join("|"))).expect("a valid pattern");
        self.compiled.get_or_init(compile).is_match(stderr)
    }
}

pub(crate) fn first_of(names: &[&str]) -> Option<PathBuf> {
    names.iter().find_map(|name| which::which(name).ok())
}

/// What a tool prints, if it succeeds.
pub(crate) fn output_of(tool: &Path, arguments: &[&str]) -> Option<String> {
    let mut command = Command::new(tool);
    let output =
        command.args(arguments).current_dir(std::env::temp_dir()).stdin(Stdio::null()).output().ok()?;
    output.status.success().then(|| text::decode(&[output.stdout, output.stderr].concat()).into_owned())
}

/// Asks a tool about itself. What is on PATH may be only a shim of a version manager.
///
/// Gives the lines that are a path, alone or after `label`.
pub(crate) fn ask(tool: &Path, arguments: &[&str], label: &str) -> Option<Vec<PathBuf>> {
    let path = |line: &str| PathBuf::from(line.trim().trim_start_matches(label));
    Some(output_of(tool, arguments)?.lines().map(path).filter(|path| path.is_absolute()).collect())
}

/// The parts of the installation that a program belongs to. Its prefix may be someone's home, so never all of it.
pub(crate) fn folders_of(program: &Path) -> Vec<PathBuf> {
    let places = [Some(program.to_owned()), program.canonicalize().ok()].into_iter().flatten();
    let prefixes = places.filter_map(|path| Some(path.parent()?.parent()?.to_owned()));
    let condas_sysroot = format!("{}-conda-linux-gnu", std::env::consts::ARCH);
    let parts = ["bin", "lib", "lib64", "libexec", "include", "conf", "pyvenv.cfg", &condas_sysroot];
    prefixes.flat_map(|prefix| parts.map(|part| prefix.join(part))).collect()
}
