//! C#, built by the .NET SDK or else by Mono.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use tree_sitter::Node;

use super::dialect::{
    Dialect, Homework, OwnFile, Signs, Toolchain, driven_class, has_main_function, referring_to, template,
    without_main,
};
use crate::program::instrument::grid::{GridSyntax, WrittenGrid, in_place, narrowed_choice};
use crate::program::instrument::probes::{ProbeSyntax, Probed};
use crate::program::project::Project;
use crate::program::run::installation::{Installation, first_of, folders_of};
use crate::program::run::job::Job;
use crate::program::run::runner::Compilation;
use crate::program::syntax::caller::{Caller, MAZE};
use crate::program::syntax::grammar::{BRACED_STATEMENTS, Grammar};
use crate::program::syntax::roles::{Parameter, Role};
use crate::program::syntax::source::{Around, Edit, Source};
use crate::program::syntax::tree::{ancestors, children};

static GRAMMAR: Grammar = Grammar {
    parser: || tree_sitter_c_sharp::LANGUAGE.into(),
    functions: &[
        "method_declaration",
        "local_function_statement",
        "constructor_declaration",
        "lambda_expression",
        "anonymous_method_expression",
    ],
    unprobed: &["constructor_declaration", "lambda_expression"],
    statements: BRACED_STATEMENTS,
    calls: &["invocation_expression"],
    lists: &["initializer_expression", "collection_expression"],
    strings: &["string_literal", "verbatim_string_literal"],
};

const RUNTIME: &str = "global::MazetraceProbe.";
const OWN_SOURCES: [&str; 2] = ["mazetrace/Probe.cs", "mazetrace/Grids.cs"];
const OUT_OF_MEMORY: &[&str] = &[
    r"(\[ERROR\] .*: |Unhandled exception\. )?System\.OutOfMemoryException|Out of memory\.",
    "Error: Garbage collector could not allocate",
];
/// What a modern C# project has without asking.
const IMPLICIT_USINGS: [&str; 6] = [
    "System",
    "System.Collections.Generic",
    "System.IO",
    "System.Linq",
    "System.Threading",
    "System.Threading.Tasks",
];

pub(super) struct CSharp;

/// Adds the implicit usings to a file that relies on them. Mono has no other way to be told.
fn implicit_usings(source: &Source) -> Option<Edit> {
    if source.text.contains("using System;") || source.text.contains("global using") {
        return None;
    }
    let first = children(source.root()).into_iter().find(|node| !node.kind().starts_with("preproc"))?;
    Some(Edit::insert(first.start_byte(), IMPLICIT_USINGS.map(|name| format!("using {name}; ")).concat()))
}

/// A class's name with its namespaces. `namespace Lab;` holds the rest of its file without standing around it.
fn full_name(source: &Source, class: Node) -> String {
    let around = ancestors(class).filter(|outer| outer.kind() == "namespace_declaration");
    let holders = [class].into_iter().chain(around).chain(source.all(&["file_scoped_namespace_declaration"]));
    let mut names: Vec<&str> =
        holders.filter_map(|each| each.child_by_field_name("name")).map(|name| source.of(name)).collect();
    names.reverse();
    names.join(".")
}

/// An empty grid of a type such as `char[,]`, `int[][]` or `string[]`.
fn blank(type_name: &str, Caller { rows, cols, .. }: &Caller) -> String {
    let element = type_name.split('[').next().unwrap_or_default();
    let row = match type_name.matches('[').count() {
        _ if type_name.contains(',') => return format!("new {element}[{rows}, {cols}]"),
        1 => format!("new string(' ', {cols})"),
        _ => format!("new {element}[{cols}]"),
    };
    format!("new[] {{{}}}", vec![row; *rows].join(", "))
}

fn argument(Parameter { type_name, role, .. }: &Parameter, caller: &Caller) -> String {
    let (numbers, element) =
        (caller.numbers(*role).unwrap_or_default(), type_name.split('[').next().unwrap_or_default());
    match role {
        Role::Maze => MAZE.to_owned(),
        Role::Table => blank(type_name, caller),
        Role::False => "false".to_owned(),
        Role::Text => "\"\"".to_owned(),
        Role::List if type_name.contains('[') && !type_name.contains('<') => {
            format!("new {element}[{}]", caller.rows * caller.cols)
        }
        Role::StartCell | Role::ExitCell if type_name.contains('[') => format!("new[] {{{numbers}}}"),
        Role::List | Role::Set | Role::StartCell | Role::ExitCell => {
            format!("new {}({numbers})", type_name.replace("IList", "List"))
        }
        _ => numbers,
    }
}

impl Dialect for CSharp {
    fn grammar(&self) -> &'static Grammar {
        &GRAMMAR
    }

    fn signs(&self) -> Signs {
        Signs { pattern: r"\busing System|\bvoid Main\b", rank: 2 }
    }

    fn has_entry(&self, source: &Source) -> bool {
        source.all(&["global_statement"]).next().is_some() || has_main_function(source)
    }

    fn allows_two_entries(&self) -> bool {
        false
    }

    fn probes(&self) -> Option<&dyn ProbeSyntax> {
        Some(self)
    }

    fn caller(&self, caller: &Caller, source: &Source) -> Option<Vec<Edit>> {
        let owner = caller.owner.as_ref()?;
        let maze = caller.maze().map(|Parameter { type_name, .. }| {
            let cell = if type_name.contains(',') { "[0, 0]" } else { "[0][0]" };
            format!("var {MAZE} = {}; object mazetrace_cell = {MAZE}{cell}; ", blank(type_name, caller))
        });
        let call = caller.managed_call(owner, |parameter| argument(parameter, caller));
        let main = format!("static void Main() {{ {}{call} }} ", maze.unwrap_or_default());
        Some(without_main(source).chain([Edit::insert(owner.end, main)]).collect())
    }

    fn grids(&self) -> &dyn GridSyntax {
        self
    }

    fn adaptations(&self, project: &Project, source: &Source) -> Vec<Edit> {
        let mut edits = Vec::from_iter(implicit_usings(source));
        if source.is_support
            && let Some((holder, class)) = driven_class(project)
            && !holder.is_support
        {
            edits.extend(referring_to(&full_name(holder, class), project, source));
        }
        edits
    }

    fn own_files(&self, _project: &Project) -> Vec<OwnFile> {
        vec![
            OwnFile::new(OWN_SOURCES[0], template!("probes/Probe.cs")),
            OwnFile::new(OWN_SOURCES[1], template!("probes/Grids.cs")),
        ]
    }

    fn find_toolchain(&self) -> Result<Box<dyn Toolchain>, &'static str> {
        if let Some(dotnet) = Dotnet::find() {
            return Ok(Box::new(dotnet));
        }
        Ok(Box::new(Mono::find().ok_or(".NET SDK (dotnet) / Mono (mcs)")?))
    }

    fn homework(&self) -> Homework {
        Homework {
            starter: OwnFile::new("Solver.cs", template!("assignment/starters/Solver.cs")),
            driver: OwnFile::new("Driver.cs", template!("assignment/starters/Driver.cs")),
            packages: "mono-mcs",
        }
    }
}

impl GridSyntax for CSharp {
    fn runtime(&self) -> &'static str {
        RUNTIME
    }

    fn choice(&self, grid: &WrittenGrid, test: &str, first: &str, second: &str) -> String {
        narrowed_choice(grid, test, first, second)
    }

    fn forms(&self, grid: &WrittenGrid) -> Vec<Vec<Edit>> {
        vec![in_place(grid, self, false)]
    }
}

impl ProbeSyntax for CSharp {
    fn allows_returning_void(&self) -> bool {
        false
    }

    fn around_body(&self, function: &Probed, _last_line: u32, end: &str) -> Around {
        let end = if function.result_type() == "void" { end } else { "" };
        Around {
            before: format!("{} try {{", function.managed_entry(RUNTIME, "object")),
            after: format!("{end} }} finally {{ {RUNTIME}leave(mazetrace_call); }}"),
        }
    }

    fn give(&self, _function: &Probed, line: u32, value: Option<&str>) -> String {
        format!("{RUNTIME}give(mazetrace_call, {line}, {});", value.unwrap_or("null"))
    }

    /// The body has the arrow in it, and a semicolon follows.
    fn expression_body<'a>(&self, function: &Probed<'a>, body: Node<'a>) -> (Node<'a>, usize) {
        (children(body).pop().unwrap_or(body), function.node.end_byte())
    }
}

/// The compiler is run directly, which needs no project file and no network.
struct Dotnet {
    dotnet: PathBuf,
    compiler: PathBuf,
    references: Vec<PathBuf>,
    version: String,
    installation: Installation,
}

fn newest(folder: &Path) -> Option<PathBuf> {
    let version = |path: &PathBuf| {
        path.file_name()
            .unwrap_or_default()
            .to_string_lossy()
            .split(['.', '-'])
            .map(|part| part.parse().unwrap_or(0))
            .collect::<Vec<u32>>()
    };
    folder.read_dir().ok()?.flatten().map(|entry| entry.path()).max_by_key(version)
}

impl Dotnet {
    fn find() -> Option<Self> {
        let dotnet = first_of(&["dotnet"])?.canonicalize().ok()?;
        let root = dotnet.parent()?.to_owned();
        let compiler =
            Some(newest(&root.join("sdk"))?.join("Roslyn/bincore/csc.dll")).filter(|path| path.is_file())?;
        let pack = newest(&root.join("packs/Microsoft.NETCore.App.Ref"))?;
        let libraries = newest(&pack.join("ref"))?.read_dir().ok()?.flatten().map(|entry| entry.path());
        let references =
            libraries.filter(|path| path.extension().is_some_and(|extension| extension == "dll")).collect();
        let version = format!("{}.0.0", pack.file_name()?.to_string_lossy().split('.').next()?);
        // A package manager may keep the libraries that it links to one level up.
        let beside = root.parent().filter(|parent| parent.ends_with("lib")).map(Path::to_owned);
        let folders = ["dotnet", "host", "sdk", "shared", "packs"]
            .map(|part| root.join(part))
            .into_iter()
            .chain(beside)
            .collect();
        Some(Self {
            dotnet,
            compiler,
            references,
            version,
            installation: Installation::new(folders, OUT_OF_MEMORY),
        })
    }

    fn job(&self, assembly: &Path) -> Job {
        Job::new(&self.dotnet).args([assembly]).with_environment(&[
            ("DOTNET_EnableDiagnostics", "0"),
            ("DOTNET_EnableWriteXorExecute", "0"),
            ("DOTNET_GCHeapHardLimit", "10000000"),
            ("DOTNET_SYSTEM_GLOBALIZATION_INVARIANT", "1"),
            ("DOTNET_TieredPGO", "0"),
        ])
    }
}

impl Toolchain for Dotnet {
    fn installation(&self) -> &Installation {
        &self.installation
    }

    fn own_files(&self) -> Vec<OwnFile> {
        let framework = serde_json::json!({"name": "Microsoft.NETCore.App", "version": self.version});
        let settings =
            serde_json::json!({"runtimeOptions": {"rollForward": "Major", "framework": framework}});
        vec![
            OwnFile::new("program.runtimeconfig.json", settings.to_string()),
            OwnFile::new(
                "mazetrace/Usings.cs",
                IMPLICIT_USINGS.map(|name| format!("global using {name}; ")).concat(),
            ),
        ]
    }

    fn compile(&self, project: &Project, _with_probes: bool) -> Option<Compilation> {
        let reference = |path: &PathBuf| OsString::from_iter([OsString::from("-r:"), path.into()]);
        let options =
            ["-nologo", "-warn:0", "-unsafe", "-debug:embedded", "-codepage:65001", "-out:program.dll"];
        let job = self.job(&self.compiler).args(self.references.iter().map(reference)).args(options);
        Some(job.args(OWN_SOURCES).args(["mazetrace/Usings.cs"]).args(project.units()).into())
    }

    fn run(&self, _project: &Project, folder: &Path) -> Job {
        self.job(&folder.join("program.dll")).with_helper_threads()
    }
}

struct Mono {
    mcs: PathBuf,
    mono: PathBuf,
    installation: Installation,
}

const MONO_ENVIRONMENT: &[(&str, &str)] = &[("MONO_DISABLE_SHARED_AREA", "1")];

impl Mono {
    fn find() -> Option<Self> {
        let (mcs, mono) = (first_of(&["mcs"])?, first_of(&["mono"])?);
        let folders = [folders_of(&mono), vec!["/etc/mono".into()]].concat();
        Some(Self { mcs, mono, installation: Installation::new(folders, OUT_OF_MEMORY) })
    }
}

impl Toolchain for Mono {
    fn installation(&self) -> &Installation {
        &self.installation
    }

    fn compile(&self, project: &Project, _with_probes: bool) -> Option<Compilation> {
        let options =
            ["-debug", "-warn:0", "-unsafe", "-langversion:latest", "-codepage:utf8", "-out:program.exe"];
        // Its Point is a library of its own, which a small installation lacks.
        let drawing = project.mentions("System.Drawing").then_some("-r:System.Drawing");
        let job = Job::new(&self.mcs).with_environment(MONO_ENVIRONMENT).args(options);
        Some(job.args(OWN_SOURCES).args(drawing).args(project.units()).into())
    }

    fn run(&self, _project: &Project, folder: &Path) -> Job {
        let job = Job::new(&self.mono).with_environment(MONO_ENVIRONMENT);
        job.args(["--debug"]).args([folder.join("program.exe")]).with_helper_threads()
    }
}
