//! Python. Its probes are put in by `instrument.py`, which has Python's own syntax tree at hand.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::dialect::{Dialect, Homework, OwnFile, Signs, Toolchain, calls_at_top_level, template};
use crate::program::instrument::grid::{GridSyntax, WrittenGrid, in_place};
use crate::program::instrument::probes::ProbeSyntax;
use crate::program::project::Project;
use crate::program::run::installation::{Installation, ask, first_of, folders_of};
use crate::program::run::job::Job;
use crate::program::syntax::functions::Function;
use crate::program::syntax::grammar::Grammar;
use crate::program::syntax::source::{Edit, Source};

static GRAMMAR: Grammar = Grammar {
    parser: || tree_sitter_python::LANGUAGE.into(),
    functions: &["function_definition"],
    unprobed: &[],
    calls: &["call"],
    lists: &["list", "tuple"],
    strings: &["string"],
};

/// Python's own, and NumPy's.
const OUT_OF_MEMORY: &[&str] = &[r"[\w.]*MemoryError\b", r"OSError: \[Errno 12\]"];
/// Nothing from the environment or the user's own packages, and no files of Python's own.
const OPTIONS: [&str; 4] = ["-I", "-B", "-X", "utf8"];
const WHERE_IT_IS: &str = "import sys; assert sys.version_info >= (3, 9); print(sys.executable); print(sys.base_prefix + '/bin/python')";
/// The runtime is imported, since a script would be compiled anew for each run.
const RUN: &str =
    "import sys; sys.path.append(sys.argv[1]); import mazetrace_probe; mazetrace_probe.main(sys.argv[2])";

pub(super) struct Python;

impl Dialect for Python {
    fn grammar(&self) -> &'static Grammar {
        &GRAMMAR
    }

    fn signs(&self) -> Signs {
        Signs { pattern: r"(?m)^\s*def \w+\(", rank: 4 }
    }

    fn has_entry(&self, source: &Source) -> bool {
        calls_at_top_level(source)
    }

    fn allows_two_entries(&self) -> bool {
        true
    }

    fn probes(&self) -> Option<&dyn ProbeSyntax> {
        None
    }

    fn grids(&self) -> &dyn GridSyntax {
        self
    }

    fn own_files(&self, _project: &Project) -> Vec<OwnFile> {
        vec![
            OwnFile::new("mazetrace_probe.py", template!("probes/probe.py")),
            OwnFile::new("mazetrace/instrument.py", template!("probes/instrument.py")),
        ]
    }

    fn find_toolchain(&self) -> Result<Box<dyn Toolchain>, &'static str> {
        Ok(Box::new(Interpreter::find().ok_or("python3 (3.9+)")?))
    }

    fn homework(&self) -> Homework {
        Homework {
            starter: OwnFile::new("solver.py", template!("assignment/starters/solver.py")),
            driver: OwnFile::new("driver.py", template!("assignment/starters/driver.py")),
            packages: "python3",
        }
    }
}

impl GridSyntax for Python {
    fn runtime(&self) -> &'static str {
        "_mazetrace_."
    }

    fn choice(&self, _grid: &WrittenGrid, test: &str, first: &str, second: &str) -> String {
        format!("({first} if {test} else {second})")
    }

    fn forms(&self, grid: &WrittenGrid) -> Vec<Vec<Edit>> {
        vec![in_place(grid, self, false)]
    }
}

struct Interpreter {
    python: PathBuf,
    installation: Installation,
}

impl Interpreter {
    fn find() -> Option<Self> {
        let paths = ["python3", "python"]
            .iter()
            .find_map(|name| ask(&first_of(&[name])?, &["-I", "-c", WHERE_IT_IS], ""))?;
        let folders = paths.iter().flat_map(|path| folders_of(path)).collect();
        Some(Self {
            python: paths.into_iter().next()?,
            installation: Installation::new(folders, OUT_OF_MEMORY),
        })
    }

    fn job(&self) -> Job {
        Job::new(&self.python).args(OPTIONS).with_environment(&[("OPENBLAS_NUM_THREADS", "1")])
    }
}

impl Toolchain for Interpreter {
    fn installation(&self) -> &Installation {
        &self.installation
    }

    fn compile(&self, project: &Project, with_probes: bool) -> Option<Job> {
        let place =
            |function: &Function| format!("{}:{}", project.sources[function.source].copy, function.line);
        let watched: Vec<String> =
            if with_probes { project.functions.iter().map(place).collect() } else { Vec::new() };
        // A file that is never imported may well be broken.
        let needed: BTreeSet<usize> =
            project.functions.iter().map(|function| function.source).chain([project.entry]).collect();
        let files = needed.into_iter().map(|source| &project.sources[source].copy);
        Some(
            self.job()
                .args(["-S", "mazetrace/instrument.py"])
                .args(watched)
                .args(["--", "mazetrace_probe.py"])
                .args(files),
        )
    }

    fn run(&self, project: &Project, folder: &Path) -> Job {
        self.job()
            .args(["-c", RUN])
            .args([folder, &folder.join(&project.sources[project.entry].copy)])
            .with_deep_stack()
    }
}
