//! Python. A function's own probes are put in by `mazetrace_compile.py`, which has Python's syntax tree at hand.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::dialect::{
    Dialect, Homework, OwnFile, SharedRuntime, Signs, Toolchain, Words, calls_at_top_level, template,
};
use crate::program::instrument::grid::{GridSyntax, WrittenGrid, in_place};
use crate::program::instrument::probes::ProbeSyntax;
use crate::program::project::Project;
use crate::program::run::installation::{Installation, ask, first_of, folders_of};
use crate::program::run::job::Job;
use crate::program::run::runner::Compilation;
use crate::program::syntax::caller::{Caller, MAZE};
use crate::program::syntax::functions::Function;
use crate::program::syntax::grammar::Grammar;
use crate::program::syntax::roles::{Parameter, Role};
use crate::program::syntax::source::{Edit, Source};

static GRAMMAR: Grammar = Grammar {
    parser: || tree_sitter_python::LANGUAGE.into(),
    functions: &["function_definition"],
    unprobed: &[],
    statements: &[
        "expression_statement",
        "return_statement",
        "break_statement",
        "continue_statement",
        "raise_statement",
        "delete_statement",
        "assert_statement",
        "pass_statement",
    ],
    calls: &["call"],
    lists: &["list", "tuple"],
    strings: &["string"],
};

/// Python's own, and NumPy's.
const OUT_OF_MEMORY: &[&str] = &[r"[\w.]*MemoryError\b", r"OSError: \[Errno 12\]"];
/// Nothing from the environment or the user's own packages, and no files of Python's own.
const OPTIONS: [&str; 4] = ["-I", "-B", "-X", "utf8"];
const WHERE_IT_IS: &str = "import sys; assert sys.version_info >= (3, 9); print(sys.executable); print(sys.base_prefix + '/bin/python')";
const RUN: &str =
    "import sys; sys.path.append(sys.argv[1]); import mazetrace_host; mazetrace_host.main(*sys.argv[2:])";
/// A module without a source beside it is imported as it is, and so is not compiled again for each student.
const COMPILE_RUNTIME: &str = "import sys, marshal, _frozen_importlib_external as external
for name in sys.argv[1:]:
    code = compile(open(name, encoding='utf-8').read(), name, 'exec')
    open(name + 'c', 'wb').write(external.MAGIC_NUMBER + bytes(12) + marshal.dumps(code))";
const CHECK: &str = "import sys
for name in sys.argv[1:]:
    try: compile(open(name, encoding='utf-8').read(), name, 'exec')
    except SyntaxError as error: sys.excepthook(SyntaxError, error.with_traceback(None), None); sys.exit(1)";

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

    fn words(&self) -> Words {
        Words { and: "and", or: "or", not: "not ", truths: ["False", "True"], has_braces: false }
    }

    fn is_typed(&self) -> bool {
        false
    }

    fn caller(&self, caller: &Caller, source: &Source) -> Option<Vec<Edit>> {
        let blank = format!("[[0] * {} for _ in range({})]", caller.cols, caller.rows);
        let value = |parameter: &Parameter| match parameter.role {
            Role::Maze => MAZE.to_owned(),
            Role::Table => blank.clone(),
            Role::False => "False".to_owned(),
            Role::Text => "''".to_owned(),
            Role::List => "[]".to_owned(),
            Role::Set => "set()".to_owned(),
            role => format!("({})", caller.numbers(role).unwrap_or_default()),
        };
        let maze = caller.maze().map(|_| format!("{MAZE} = {blank}; {MAZE}[0][0]; ")).unwrap_or_default();
        // A class's static method may be called on an object as well.
        Some(vec![Edit::insert(source.text.len(), format!("\n{maze}print({})\n", caller.call("", value)))])
    }

    fn extents(&self, grid: &str, _cell: &str, _source: &Source) -> Option<[String; 2]> {
        Some([format!("len({grid})"), format!("len({grid}[0])")])
    }

    fn grids(&self) -> &dyn GridSyntax {
        self
    }

    fn find_toolchain(&self) -> Result<Box<dyn Toolchain>, &'static str> {
        Ok(Box::new(Interpreter::find().ok_or("python3 (3.9+)")?))
    }

    fn homework(&self) -> Homework {
        Homework {
            starter: OwnFile::new("solver.py", template!("assignment/starters/solver.py")),
            driver: OwnFile::new("driver.py", template!("assignment/starters/driver.py")),
            function: "find",
            command: "python solver.py",
            needs_mark: false,
            solution: OwnFile::new("maze.py", template!("doctor/maze.py")),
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
        Job::new(&self.python).args(OPTIONS).with_environment(&[("OPENBLAS_NUM_THREADS", "1")])
    }
}

impl Toolchain for Interpreter {
    fn installation(&self) -> &Installation {
        &self.installation
    }

    fn shared_runtime(&self) -> Option<SharedRuntime> {
        let sources = vec![
            OwnFile::new("mazetrace/mazetrace_host.py", template!("probes/mazetrace_host.py")),
            OwnFile::new("mazetrace/mazetrace_compile.py", template!("probes/mazetrace_compile.py")),
            OwnFile::new("mazetrace/mazetrace_grids.py", template!("probes/mazetrace_grids.py")),
            OwnFile::new("mazetrace/mazetrace_teller.py", template!("probes/mazetrace_teller.py")),
            OwnFile::new("mazetrace/mazetrace_probe.py", template!("probes/mazetrace_probe.py")),
        ];
        let job = self.job().args(["-S", "-c", COMPILE_RUNTIME]).args(sources.iter().map(|file| &file.name));
        Some(SharedRuntime { sources, compilation: job.into() })
    }

    /// Only the student's own text is checked. A copy with probes is compiled when it is run.
    fn compile(&self, project: &Project, with_probes: bool) -> Option<Compilation> {
        // A file that is never imported may well be broken.
        let needed: BTreeSet<usize> =
            project.functions.iter().map(|function| function.source).chain([project.entry]).collect();
        let files = needed.into_iter().map(|source| &project.sources[source].copy);
        (!with_probes).then(|| self.job().args(["-S", "-c", CHECK]).args(files).into())
    }

    fn run(&self, project: &Project, folder: &Path) -> Job {
        let place =
            |function: &Function| format!("{}:{}", project.sources[function.source].copy, function.line);
        let watched: Vec<String> = project.functions.iter().map(place).collect();
        self.job()
            .args(["-c", RUN])
            .args([folder.join("mazetrace"), folder.join(&project.sources[project.entry].copy)])
            .args([watched.join(" ")])
            .with_deep_stack()
            .able_to_stay(true)
    }

    fn run_plainly(&self, project: &Project, folder: &Path) -> Job {
        // `-I` would keep it from importing the modules beside it.
        Job::new(&self.python)
            .args(["-B", "-s", "-X", "utf8"])
            .args([folder.join(&project.sources[project.entry].copy)])
    }

    fn is_syntax_error(&self, stderr: &str) -> bool {
        ["SyntaxError", "IndentationError", "TabError"].iter().any(|name| stderr.contains(name))
    }
}
