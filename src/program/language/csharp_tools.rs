//! The two ways to build and run C#: the .NET SDK, and Mono.

use std::path::{Path, PathBuf};

use super::dialect::{OwnFile, SharedRuntime, Toolchain, template};
use crate::program::project::Project;
use crate::program::run::installation::Installation;
use crate::program::run::job::{Compilation, Job, Server};
use crate::program::run::tools::{first_of, folders_of, output_of};

/// Our runtime. It runs the programs, which refer to it, and it keeps the compiler loaded.
const HOST: &str = "mazetrace/host.exe";
const HOST_SETTINGS: &str = "mazetrace/host.runtimeconfig.json";
const PROGRAM: &str = "program.exe";
const OUT_OF_MEMORY: &[&str] = &[
    r"(\[ERROR\] .*: |Unhandled exception\. )?System\.OutOfMemoryException|Out of memory\.",
    "Error: Garbage collector could not allocate",
];
/// What a modern C# project has without asking.
pub(super) const IMPLICIT_USINGS: [&str; 6] = [
    "System",
    "System.Collections.Generic",
    "System.IO",
    "System.Linq",
    "System.Threading",
    "System.Threading.Tasks",
];

/// `compiling` gives the compilation for a program's name and its sources.
fn host(compiling: impl Fn(&str, Vec<String>) -> Compilation) -> SharedRuntime {
    let sources = vec![
        OwnFile::new("mazetrace/Host.cs", template!("probes/Host.cs")),
        OwnFile::new("mazetrace/Grids.cs", template!("probes/Grids.cs")),
        OwnFile::new("mazetrace/Values.cs", template!("probes/Values.cs")),
        OwnFile::new("mazetrace/State.cs", template!("probes/State.cs")),
        OwnFile::new("mazetrace/Probe.cs", template!("probes/Probe.cs")),
    ];
    let compilation = compiling(HOST, sources.iter().map(|file| file.name.clone()).collect());
    SharedRuntime { sources, compilation: Compilation { server: None, ..compilation } }
}

fn server(job: Job, compiler: &Path) -> Server {
    Server { files: &[HOST, HOST_SETTINGS], job, arguments: vec!["--compile".into(), compiler.into()] }
}

fn inputs(project: &Project, with_probes: bool) -> Vec<String> {
    project.units().cloned().chain(with_probes.then(|| format!("-r:{HOST}"))).collect()
}

/// The host neither rewinds the raw streams nor waits for a program's threads.
fn hosted(runtime: Job, project: &Project, folder: &Path) -> Job {
    let can_stay = !["OpenStandardInput", "OpenStandardOutput", "OpenStandardError"]
        .iter()
        .any(|name| project.has_word(name))
        && !project.sources.iter().any(|source| source.has_tokens(&["Thread", "("]));
    runtime.args([folder.join(HOST), folder.join(PROGRAM)]).with_helper_threads().able_to_stay(can_stay)
}

/// The compiler is run directly, which needs no project file and no network.
pub(super) struct Dotnet {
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
    pub fn find() -> Option<Self> {
        // What is on PATH may be only a script. The lines are such as `8.0.100 [/usr/lib/dotnet/sdk]`, the newest last.
        let sdks = output_of(&first_of(&["dotnet"])?, &["--list-sdks"])?;
        let (newest_sdk, folder) =
            sdks.lines().rev().find_map(|line| line.trim().strip_suffix(']')?.split_once(" ["))?;
        // Older compilers don't know the `global using` of today's projects.
        newest_sdk.split('.').next()?.parse::<u32>().ok().filter(|&major| major >= 6)?;
        let root = Path::new(folder).parent()?.to_owned();
        let dotnet = root.join(format!("dotnet{}", std::env::consts::EXE_SUFFIX));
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

    fn compiling(&self, name: &str, inputs: Vec<String>) -> Compilation {
        let references = self.references.iter().map(|path| format!("-r:{}", path.display()));
        let options =
            ["-nologo", "-warn:0", "-unsafe", "-debug:embedded", "-codepage:65001"].map(str::to_owned);
        Compilation {
            compiler: self.job().args([&self.compiler]),
            arguments: references.chain(options).chain([format!("-out:{name}")]).chain(inputs).collect(),
            server: Some(server(self.job(), &self.compiler)),
            groundwork: None,
        }
    }

    fn job(&self) -> Job {
        Job::new(&self.dotnet).with_environment(&[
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
            OwnFile::new(HOST_SETTINGS, settings.to_string()),
            OwnFile::new(
                "mazetrace/Usings.cs",
                IMPLICIT_USINGS.map(|name| format!("global using {name}; ")).concat(),
            ),
        ]
    }

    fn shared_runtime(&self) -> Option<SharedRuntime> {
        Some(host(|name, inputs| self.compiling(name, inputs)))
    }

    fn compile(&self, project: &Project, with_probes: bool) -> Option<Compilation> {
        let usings = vec!["mazetrace/Usings.cs".to_owned()];
        Some(self.compiling(PROGRAM, [usings, inputs(project, with_probes)].concat()))
    }

    fn run(&self, project: &Project, folder: &Path) -> Job {
        hosted(self.job(), project, folder)
    }

    fn run_plainly(&self, _project: &Project, folder: &Path) -> Job {
        self.job().args([folder.join(PROGRAM)]).with_helper_threads()
    }
}

pub(super) struct Mono {
    mcs: PathBuf,
    mono: PathBuf,
    installation: Installation,
}

const MONO_ENVIRONMENT: &[(&str, &str)] = &[("MONO_DISABLE_SHARED_AREA", "1")];

impl Mono {
    pub fn find() -> Option<Self> {
        let (mcs, mono) = (first_of(&["mcs"])?, first_of(&["mono"])?);
        let folders = [folders_of(&mono), vec!["/etc/mono".into()]].concat();
        Some(Self { mcs, mono, installation: Installation::new(folders, OUT_OF_MEMORY) })
    }

    fn job(&self) -> Job {
        Job::new(&self.mono).with_environment(MONO_ENVIRONMENT)
    }

    fn compiling(&self, name: &str, inputs: Vec<String>) -> Compilation {
        let options =
            ["-debug", "-warn:0", "-unsafe", "-langversion:latest", "-codepage:utf8"].map(str::to_owned);
        let mut assemblies = self.installation.folders.iter().map(|folder| folder.join("mono/4.5/mcs.exe"));
        Compilation {
            compiler: Job::new(&self.mcs).with_environment(MONO_ENVIRONMENT),
            arguments: options.into_iter().chain([format!("-out:{name}")]).chain(inputs).collect(),
            server: assemblies.find(|path| path.is_file()).map(|compiler| server(self.job(), &compiler)),
            groundwork: None,
        }
    }
}

impl Toolchain for Mono {
    fn installation(&self) -> &Installation {
        &self.installation
    }

    fn shared_runtime(&self) -> Option<SharedRuntime> {
        Some(host(|name, inputs| self.compiling(name, inputs)))
    }

    fn compile(&self, project: &Project, with_probes: bool) -> Option<Compilation> {
        let mut inputs = inputs(project, with_probes);
        // Its Point is a library of its own, which a small installation lacks.
        inputs.extend(project.has_word("Drawing").then(|| "-r:System.Drawing".to_owned()));
        Some(self.compiling(PROGRAM, inputs))
    }

    fn run(&self, project: &Project, folder: &Path) -> Job {
        hosted(self.job().args(["--debug"]), project, folder)
    }

    fn run_plainly(&self, _project: &Project, folder: &Path) -> Job {
        self.job().args([folder.join(PROGRAM)]).with_helper_threads()
    }
}
