//! The Python that is installed.

use std::path::{Path, PathBuf};

use super::dialect::{OwnFile, SharedRuntime, Toolchain, template};
use super::python_runtime::{checked_files, watched};
use crate::program::project::Project;
use crate::program::run::installation::Installation;
use crate::program::run::job::{Compilation, Job};
use crate::program::run::tools::{ask, first_of, folders_of};

/// Python's own, and NumPy's.
const OUT_OF_MEMORY: &[&str] = &[r"[\w.]*MemoryError\b", r"OSError: \[Errno 12\]"];
/// Nothing from the environment or the user's own packages, and no files of Python's own.
const OPTIONS: [&str; 4] = ["-I", "-B", "-X", "utf8"];
const ENVIRONMENT: &[(&str, &str)] = &[("OPENBLAS_NUM_THREADS", "1"), ("PYTHONHASHSEED", "0")];
const WHERE_IT_IS: &str = "import sys; assert sys.version_info >= (3, 9); print(sys.executable); print(sys.base_prefix + '/bin/python')";
/// Without the folder that it runs in, as with `-I`. Our sources come after their compiled forms, and serve if those
/// are lost: the Python of the Microsoft Store may write new files into a private copy of the temporary folder.
const RUN: &str = "import sys; sys.path = [*filter(None, sys.path), sys.argv[1], sys.argv[1] + '/sources']; import mazetrace_host; mazetrace_host.main(*sys.argv[2:])";
/// A module without a source beside it is imported as it is, and so is not compiled again for each student.
const COMPILE_RUNTIME: &str = "import sys, marshal, _frozen_importlib_external as external
for name in sys.argv[1:]:
    code = compile(open(name.replace('/', '/sources/'), encoding='utf-8').read(), name, 'exec')
    open(name + 'c', 'wb').write(external.MAGIC_NUMBER + bytes(12) + marshal.dumps(code))";
const CHECK: &str = "import sys
for name in sys.argv[1:]:
    try: compile(open(name, encoding='utf-8').read(), name, 'exec')
    except SyntaxError as error: sys.excepthook(SyntaxError, error.with_traceback(None), None); sys.exit(1)";

fn runtime() -> Vec<OwnFile> {
    vec![
        OwnFile::new("mazetrace/mazetrace_host.py", template!("probes/mazetrace_host.py")),
        OwnFile::new("mazetrace/mazetrace_compile.py", template!("probes/mazetrace_compile.py")),
        OwnFile::new("mazetrace/mazetrace_grids.py", template!("probes/mazetrace_grids.py")),
        OwnFile::new("mazetrace/mazetrace_values.py", template!("probes/mazetrace_values.py")),
        OwnFile::new("mazetrace/mazetrace_state.py", template!("probes/mazetrace_state.py")),
        OwnFile::new("mazetrace/mazetrace_teller.py", template!("probes/mazetrace_teller.py")),
        OwnFile::new("mazetrace/mazetrace_probe.py", template!("probes/mazetrace_probe.py")),
    ]
}

pub(super) struct Interpreter {
    python: PathBuf,
    installation: Installation,
}

impl Interpreter {
    pub fn find() -> Option<Self> {
        let paths = ["python3", "python", "py"]
            .iter()
            .find_map(|name| ask(&first_of(&[name])?, &["-I", "-X", "utf8", "-c", WHERE_IT_IS], ""))?;
        let folders = paths.iter().flat_map(|path| folders_of(path)).collect();
        Some(Self {
            python: paths.into_iter().next()?,
            installation: Installation::new(folders, OUT_OF_MEMORY),
        })
    }

    fn job(&self) -> Job {
        Job::new(&self.python).args(OPTIONS)
    }
}

impl Toolchain for Interpreter {
    fn installation(&self) -> &Installation {
        &self.installation
    }

    fn own_files(&self) -> Vec<OwnFile> {
        let moved = |file: OwnFile| OwnFile { name: file.name.replace('/', "/sources/"), ..file };
        runtime().into_iter().map(moved).collect()
    }

    fn shared_runtime(&self) -> Option<SharedRuntime> {
        let names = runtime().into_iter().map(|file| file.name);
        let job = self.job().args(["-S", "-c", COMPILE_RUNTIME]).args(names);
        Some(SharedRuntime { sources: Vec::new(), compilation: job.into() })
    }

    /// Only the student's own text is checked. A copy with probes is compiled when it is run.
    fn compile(&self, project: &Project, with_probes: bool) -> Option<Compilation> {
        (!with_probes).then(|| self.job().args(["-S", "-c", CHECK]).args(checked_files(project)).into())
    }

    fn run(&self, project: &Project, folder: &Path) -> Job {
        // `-I` would ignore the seed, which fixes the order of sets. The environment is ours anyway.
        Job::new(&self.python)
            .with_environment(ENVIRONMENT)
            .args(["-s", "-B", "-X", "utf8", "-c", RUN])
            .args([folder.join("mazetrace"), folder.join(&project.sources[project.entry].copy)])
            .args([watched(project)])
            .with_deep_stack()
            .able_to_stay(true)
    }

    fn run_plainly(&self, project: &Project, folder: &Path) -> Job {
        // `-I` would keep it from importing the modules beside it.
        Job::new(&self.python)
            .with_environment(ENVIRONMENT)
            .args(["-B", "-s", "-X", "utf8"])
            .args([folder.join(&project.sources[project.entry].copy)])
    }
}
