//! The user's own compilers and runtimes: where they are, and how each is asked to build and run.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use super::job::Job;
use super::source::IMPLICIT_USINGS;
use super::{Function, Project};
use crate::course::doubt::{Doubt, ProgramDoubt, Result};
use crate::course::language::Language;

pub(super) const NATIVE_RUNTIME: &str = "mazetrace/probe.o";

#[derive(Clone, Debug)]
enum Tools {
    Python(PathBuf),
    Node(PathBuf),
    Java {
        javac: PathBuf,
        java: PathBuf,
    },
    /// The compiler is run directly, which needs no project file and no network.
    Dotnet {
        dotnet: PathBuf,
        compiler: PathBuf,
        references: Vec<PathBuf>,
        version: String,
    },
    Mono {
        mcs: PathBuf,
        mono: PathBuf,
    },
    Native(PathBuf),
}

#[derive(Clone, Debug)]
pub(super) struct Toolchain {
    tools: Tools,
    /// The folders of its own that a confined process must be able to read.
    pub folders: Vec<PathBuf>,
}

fn first_of(names: &[&str]) -> Option<PathBuf> {
    names.iter().find_map(|name| which::which(name).ok())
}

/// Asks a tool about itself. What is on PATH may be only a shim of a version manager.
fn ask(tool: &Path, arguments: &[&str]) -> Option<Vec<PathBuf>> {
    let output = Command::new(tool)
        .args(arguments)
        .current_dir(std::env::temp_dir())
        .stdin(Stdio::null())
        .output()
        .ok()
        .filter(|output| output.status.success())?;
    let text = String::from_utf8_lossy(&output.stdout) + String::from_utf8_lossy(&output.stderr);
    Some(
        text.lines()
            .map(|line| line.trim().trim_start_matches("java.home = ").into())
            .filter(|path: &PathBuf| path.is_absolute())
            .collect(),
    )
}

/// The parts of the installation that a program belongs to. Its prefix may be someone's home, so never all of it.
fn installation(program: &Path) -> Vec<PathBuf> {
    let places = [Some(program.to_owned()), program.canonicalize().ok()].into_iter().flatten();
    let prefixes = places.filter_map(|path| Some(path.parent()?.parent()?.to_owned()));
    prefixes
        .flat_map(|prefix| {
            ["bin", "lib", "lib64", "libexec", "include", "conf", "pyvenv.cfg"].map(|part| prefix.join(part))
        })
        .collect()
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

fn dotnet() -> Option<Toolchain> {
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
    Some(Toolchain { tools: Tools::Dotnet { dotnet, compiler, references, version }, folders })
}

impl Toolchain {
    pub fn find(language: Language) -> Result<Self> {
        let one = |tools: fn(PathBuf) -> Tools, paths: Vec<PathBuf>| {
            Some(Self {
                folders: paths.iter().flat_map(|path| installation(path)).collect(),
                tools: tools(paths.into_iter().next()?),
            })
        };
        let python = |name: &&str| {
            ask(
                &first_of(&[name])?,
                &[
                    "-I",
                    "-c",
                    "import sys; assert sys.version_info >= (3, 9); print(sys.executable); print(sys.base_prefix + '/bin/python')",
                ],
            )
        };
        let java = || {
            let home = ask(&first_of(&["java"])?, &["-XshowSettings:properties", "-version"])?
                .into_iter()
                .find(|path| which::which(path.join("bin/javac")).is_ok())?;
            let [javac, java] = ["javac", "java"].map(|name| home.join("bin").join(name));
            // Debian keeps a JDK's settings under /etc, behind links.
            let settings = walkdir::WalkDir::new(&home)
                .into_iter()
                .flatten()
                .filter(|entry| entry.path_is_symlink())
                .filter_map(|entry| entry.path().canonicalize().ok());
            Some(Self {
                folders: settings.filter(|path| path.starts_with("/etc")).chain([home.clone()]).collect(),
                tools: Tools::Java { javac, java },
            })
        };
        let mono = || {
            let (mcs, mono) = (first_of(&["mcs"])?, first_of(&["mono"])?);
            Some(Self {
                folders: [installation(&mono), vec!["/etc/mono".into()]].concat(),
                tools: Tools::Mono { mcs, mono },
            })
        };
        let (found, needed) = match language {
            Language::Python => (
                ["python3", "python"].iter().find_map(python).and_then(|paths| one(Tools::Python, paths)),
                "python3 (3.9+)",
            ),
            Language::JavaScript => (
                first_of(&["node", "nodejs"])
                    .and_then(|node| one(Tools::Node, ask(&node, &["-p", "process.execPath"])?)),
                "node",
            ),
            Language::Java => (java(), "JDK (java, javac)"),
            Language::CSharp => (dotnet().or_else(mono), ".NET SDK (dotnet) / Mono (mcs)"),
            Language::C => (
                first_of(&["gcc", "cc", "clang"]).and_then(|path| one(Tools::Native, vec![path])),
                "gcc / clang",
            ),
            Language::Cpp => (
                first_of(&["g++", "c++", "clang++"]).and_then(|path| one(Tools::Native, vec![path])),
                "g++ / clang++",
            ),
        };
        found.ok_or_else(|| Doubt::from(ProgramDoubt::NoToolchain { tools: needed }))
    }

    /// For C and C++, the job that makes `NATIVE_RUNTIME` from probe.c.
    pub fn compile_runtime(&self) -> Option<Job> {
        let Tools::Native(compiler) = &self.tools else { return None };
        Some(Job::new(compiler).args(["-pipe", "-x", "c", "-c", "probe.c", "-o", NATIVE_RUNTIME]))
    }

    /// Runs in the build folder. `None` for a language that is not compiled.
    pub fn compile(&self, project: &Project, folder: &Path, with_probes: bool) -> Option<Job> {
        let is_unit = |copy: &&String| {
            project.language.extensions().iter().any(|extension| copy.ends_with(&format!(".{extension}")))
        };
        let units: Vec<&String> = project.sources.iter().map(|source| &source.copy).filter(is_unit).collect();
        let job = match &self.tools {
            Tools::Node(_) => return None,
            Tools::Python(python) => {
                let place = |function: &Function| {
                    format!("{}:{}", project.sources[function.source].copy, function.line)
                };
                let watched = project.functions.iter().filter(|_| with_probes).map(place);
                // A file that is never imported may well be broken.
                let needed = project.functions.iter().map(|function| function.source).chain([project.entry]);
                let files =
                    needed.collect::<BTreeSet<_>>().into_iter().map(|source| &project.sources[source].copy);
                let job = Job::new(python).args(PYTHON).args(["-S", "mazetrace/instrument.py"]);
                return Some(job.args(watched).args(["--", "mazetrace_probe.py"]).args(files));
            }
            Tools::Java { javac, .. } => Job::new(javac).args(JVM.map(|flag| format!("-J{flag}"))).args([
                "-encoding",
                "UTF-8",
                "-nowarn",
                "-proc:none",
                "-XDstringConcat=inline",
                "-d",
                ".",
                "mazetrace/Probe.java",
            ]),
            Tools::Mono { mcs, .. } => Job::new(mcs)
                .args([
                    "-debug",
                    "-warn:0",
                    "-unsafe",
                    "-langversion:latest",
                    "-codepage:utf8",
                    "-out:program.exe",
                    "mazetrace/Probe.cs",
                ])
                // Its Point is a library of its own, which a small installation lacks.
                .args(
                    project
                        .sources
                        .iter()
                        .any(|source| source.text.contains("System.Drawing"))
                        .then_some("-r:System.Drawing"),
                ),
            Tools::Dotnet { dotnet, compiler, references, version } => {
                let settings = format!(
                    r#"{{"runtimeOptions": {{"rollForward": "Major", "framework": {{"name": "Microsoft.NETCore.App", "version": "{version}"}}}}}}"#
                );
                let usings = IMPLICIT_USINGS.map(|name| format!("global using {name}; ")).concat();
                std::fs::write(folder.join("program.runtimeconfig.json"), settings)
                    .and_then(|()| std::fs::write(folder.join("mazetrace/Usings.cs"), usings))
                    .ok()?;
                let references = references
                    .iter()
                    .map(|path| [OsString::from("-r:"), path.into()].into_iter().collect::<OsString>());
                Job::new(dotnet).args([compiler]).args(references).args([
                    "-nologo",
                    "-warn:0",
                    "-unsafe",
                    "-debug:embedded",
                    "-codepage:65001",
                    "-out:program.dll",
                    "mazetrace/Probe.cs",
                    "mazetrace/Usings.cs",
                ])
            }
            Tools::Native(compiler) => {
                // Without these checks, reading outside an array would go unnoticed, and differently in each run.
                let checks =
                    ["-fsanitize=bounds", "-fsanitize-undefined-trap-on-error", "-D_GLIBCXX_ASSERTIONS"];
                let probes = ["-Wno-narrowing", "-include", "mazetrace/probe.h", NATIVE_RUNTIME];
                // Linking is half the work for a C program, and each shared library adds to it.
                let is_lean = cfg!(target_os = "linux") && project.language == Language::C;
                let has_math = project.sources.iter().any(|source| source.text.contains("math"));
                // A file that another includes must not be compiled a second time.
                let alone = units.iter().filter(|unit| {
                    !project
                        .sources
                        .iter()
                        .any(|source| source.text.contains(&format!("#include \"{unit}\"")))
                });
                let job = Job::new(compiler)
                    .args(["-O0", "-w", "-pipe", "-o", "program"])
                    .args(checks)
                    .args(VISUAL_STUDIO)
                    .args((project.language == Language::Cpp).then_some("-fpermissive"))
                    .args(is_lean.then_some("-static-libgcc"))
                    .args(alone);
                return Some(
                    job.args(probes.into_iter().filter(|_| with_probes)).args(has_math.then_some("-lm")),
                );
            }
        };
        Some(job.args(units))
    }

    pub fn run(&self, project: &Project, folder: &Path) -> Job {
        let entry = &project.sources[project.entry];
        match &self.tools {
            Tools::Python(python) => Job::new(python)
                .args(PYTHON)
                .args(["-c", RUN_PYTHON])
                .args([folder, &folder.join(&entry.copy)])
                .with_deep_stack(),
            Tools::Node(node) => Job::new(node)
                .args(["--stack-size=6000", "--max-old-space-size=256", "--require"])
                .args([folder.join("mazetrace/probe.cjs"), folder.join(&entry.copy)])
                .with_helper_threads(),
            Tools::Java { java, .. } => Job::new(java)
                .args(JVM)
                .args(["-Xss16m", "-Djava.awt.headless=true", "-cp"])
                .args([folder])
                .args(entry.main_class())
                .with_helper_threads(),
            Tools::Dotnet { dotnet, .. } => {
                Job::new(dotnet).args([folder.join("program.dll")]).with_helper_threads()
            }
            Tools::Mono { mono, .. } => {
                Job::new(mono).args(["--debug"]).args([folder.join("program.exe")]).with_helper_threads()
            }
            Tools::Native(_) => Job::new(&folder.join("program")).with_deep_stack(),
        }
    }
}

/// Stand-ins for what a program from Visual Studio takes for granted.
const VISUAL_STUDIO: [&str; 4] = ["-idirafter", "mazetrace", "-Dscanf_s=scanf", "-Dprintf_s=printf"];

/// Nothing from the environment or the user's own packages, and no files of Python's own.
const PYTHON: [&str; 4] = ["-I", "-B", "-X", "utf8"];
/// The runtime is imported, since a script would be compiled anew for each run.
const RUN_PYTHON: &str =
    "import sys; sys.path.append(sys.argv[1]); import mazetrace_probe; mazetrace_probe.main(sys.argv[2])";

/// A quick start, little memory, and no files of the JVM's own.
const JVM: [&str; 6] = [
    "-XX:TieredStopAtLevel=1",
    "-XX:+UseSerialGC",
    "-Xms16m",
    "-Xmx256m",
    "-XX:-UsePerfData",
    "-Dfile.encoding=UTF-8",
];
