//! The C or C++ compiler that is installed: GCC, MinGW or Clang.
//!
//! Their defaults differ, so every one that decides whether a program compiles is set here.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::dialect::{OwnFile, SharedRuntime, Toolchain, template};
use super::{native, precompiled, stand_ins, visual_studio};
use crate::program::project::Project;
use crate::program::run::installation::Installation;
use crate::program::run::job::{Compilation, Job};
use crate::program::run::tools::{first_of, folders_of, output_of};
use crate::program::syntax::source::Source;

const RUNTIME_OBJECT: &str = "mazetrace/probe.o";
const OUT_OF_MEMORY: &[&str] = &[
    r"(terminate called|libc\+\+abi).*(std::|St9)bad_alloc",
    "mazetrace: out of memory",
    r"virtual memory exhausted|(cc1\w*|LLVM ERROR): out of memory",
];
/// As GCC, its `collect2` and Clang say it.
const KILLED_HELPER: &[&str] = &[
    r"[\w+.-]+: (fatal|internal compiler) error: (Killed|Terminated|\S+ terminated with signal (9|15) )",
    r"[\w+.-]+: error: unable to execute command: (Killed|Terminated)",
];
/// Only on Linux can a process be given a larger stack as it starts.
const DEEP_STACK: &[&str] = if cfg!(windows) {
    &["-Wl,--stack,134217728"]
} else if cfg!(target_os = "macos") {
    &["-Wl,-stack_size,0x8000000"]
} else {
    &[]
};
/// Newer compilers refuse by default what older ones and Visual Studio take, such as `return;` in `main`.
/// The first is enough for GCC, and means nothing to Clang.
const LENIENT: [&str; 3] = ["-fpermissive", "-Wno-return-type", "-Wno-narrowing"];
/// Without these, reading outside an array would go unnoticed, and differently in each run.
const CHECKS: [&str; 4] = [
    "-fsanitize=bounds",
    "-fsanitize-undefined-trap-on-error",
    "-D_GLIBCXX_ASSERTIONS",
    "-D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_FAST",
];

/// A file that another includes must not be compiled a second time.
fn is_included(project: &Project, unit: &str) -> bool {
    let includes = |source: &Source| {
        let paths = source.all(&["preproc_include"]).filter_map(|line| line.child_by_field_name("path"));
        let mut paths = paths.filter_map(|path| source.of(path).strip_prefix('"')?.strip_suffix('"'));
        paths.any(|path| Path::new(unit).ends_with(path.trim_start_matches(['.', '/'])))
    };
    project.sources.iter().any(includes)
}

/// The sources that are given to the compiler.
fn units(project: &Project) -> Vec<&Source> {
    let is_unit = |source: &&Source| project.units().any(|unit| *unit == source.copy);
    project.sources.iter().filter(is_unit).filter(|unit| !is_included(project, &unit.copy)).collect()
}

/// What is included before each unit of a copy with probes.
fn probe_headers(project: &Project) -> &'static [&'static str] {
    match project.tells_values || project.lab_edits.is_some() {
        true => &["mazetrace/probe.h", "mazetrace/values.h"],
        false => &["mazetrace/probe.h"],
    }
}

/// The student's own build may have named any of the project's folders. That of the including file still comes first.
fn header_folders(project: &Project) -> impl Iterator<Item = &str> {
    let folders = project.sources.iter().filter_map(|source| Some(source.copy.rsplit_once('/')?.0));
    BTreeSet::from_iter(folders.chain(["."])).into_iter().flat_map(|folder| ["-iquote", folder])
}

fn program_in(folder: &Path) -> PathBuf {
    folder.join("program").with_extension(std::env::consts::EXE_EXTENSION)
}

/// Another folder for the compiler's own temporary files, if it can't use ours.
///
/// MinGW's assembler and linker can't open a path that has Hangul in it, as the temporary folder of a Korean user
/// does. `TMP=.` is no help, since Windows makes that absolute. Every user may add files to the system's folder.
fn plain_temporary_folder() -> Option<String> {
    if !cfg!(windows) || std::env::temp_dir().as_os_str().is_ascii() {
        return None;
    }
    let systems = format!(r"{}\Temp", std::env::var("SystemRoot").ok()?);
    tempfile::tempfile_in(&systems).is_ok().then_some(systems)
}

/// What differs between C and C++.
pub(super) struct Wanted {
    /// The commands, the preferred one first.
    pub commands: &'static [&'static str],
    /// As the option `-x` calls the language.
    pub language: &'static str,
    pub standards: &'static [&'static str],
    pub options: Vec<&'static str>,
}

pub(super) struct Compiler {
    path: PathBuf,
    standards: Vec<&'static str>,
    options: Vec<&'static str>,
    temporary: Option<String>,
    installation: Installation,
}

impl Compiler {
    pub fn find(wanted: &Wanted) -> Option<Self> {
        wanted.commands.iter().find_map(|command| Self::at(first_of(&[command])?, wanted))
    }

    /// `None` if it knows none of the standards. A Mac without Apple's tools has a `gcc` that only offers them.
    fn at(path: PathBuf, wanted: &Wanted) -> Option<Self> {
        let is_known =
            |standard: &&str| output_of(&path, &[standard, "-x", wanted.language, "-E", "-"]).is_some();
        let standards: Vec<&str> = wanted.standards.iter().copied().filter(is_known).collect();
        let installation = Installation::new(folders_of(&path), OUT_OF_MEMORY).with_helpers(KILLED_HELPER);
        let (options, temporary) = (wanted.options.clone(), plain_temporary_folder());
        (!standards.is_empty()).then_some(Self { path, standards, options, temporary, installation })
    }

    fn job(&self) -> Job {
        let temporary = self.temporary.as_deref().map(|folder| ("TMP", folder));
        Job::new(&self.path).with_environment(temporary.as_slice())
    }
}

impl Toolchain for Compiler {
    fn installation(&self) -> &Installation {
        &self.installation
    }

    fn standards(&self) -> &[&'static str] {
        &self.standards
    }

    fn shared_runtime(&self) -> Option<SharedRuntime> {
        let job = self.job().args(["-pipe", "-x", "c", "-c", "mazetrace/probe.c", "-o", RUNTIME_OBJECT]);
        let sources = vec![
            OwnFile::new("mazetrace/probe.c", template!("probes/probe.c")),
            OwnFile::new("mazetrace/grids.c", template!("probes/grids.c")),
            OwnFile::new("mazetrace/values.c", template!("probes/values.c")),
            OwnFile::new("mazetrace/state.c", template!("probes/state.c")),
        ];
        Some(SharedRuntime { sources: [sources, native::headers().into()].concat(), compilation: job.into() })
    }

    fn compile(&self, project: &Project, with_probes: bool) -> Option<Compilation> {
        let compiler = self
            .job()
            .args(["-O0", "-w", "-pipe"])
            .args(LENIENT)
            .args(CHECKS)
            .args(stand_ins::OPTIONS)
            .args(visual_studio::MACROS)
            .args(&self.options);
        let (units, headers) = (units(project), if with_probes { probe_headers(project) } else { &[] });
        let groundwork = precompiled::header(compiler.clone(), headers, &units);
        let mut job = compiler
            .args(["-o", "program"])
            .args(header_folders(project))
            .args(headers.iter().flat_map(|header| ["-include", header]))
            .args(units.iter().map(|unit| &unit.copy));
        if with_probes {
            job = job.args([RUNTIME_OBJECT]).args(DEEP_STACK);
        }
        Some(Compilation { groundwork, ..job.args(["-lm"]).into() })
    }

    fn run(&self, _project: &Project, folder: &Path) -> Job {
        Job::new(&program_in(folder)).with_deep_stack()
    }

    fn run_plainly(&self, _project: &Project, folder: &Path) -> Job {
        Job::new(&program_in(folder))
    }

    fn reserves_globals(&self) -> bool {
        cfg!(target_os = "linux")
    }
}
