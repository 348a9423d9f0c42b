//! Finding the user's own compilers and runtimes.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use crate::base::text;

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
