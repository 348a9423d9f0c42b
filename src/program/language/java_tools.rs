//! The JDK, which builds and runs Java.

use std::path::{Path, PathBuf};

use super::dialect::{OwnFile, SharedRuntime, Toolchain, template};
use super::java_classes::entry_class;
use crate::program::project::Project;
use crate::program::run::installation::Installation;
use crate::program::run::job::{Compilation, Job, Server};
use crate::program::run::tools::{ask, first_of};

/// A set of enums, or of objects with no hash of their own, then has the same order in every run.
const SAME_HASHES: &[&str] =
    &["-XX:+IgnoreUnrecognizedVMOptions", "-XX:+UnlockExperimentalVMOptions", "-XX:hashCode=2"];
const COMPILER: &str = "mazetrace/Compiler.java";
const OUT_OF_MEMORY: &[&str] =
    &[r#"(Exception in thread ".*" |Caused by: |Exception: )?java\.lang\.OutOfMemoryError"#];
/// A quick start, little memory, and no files of the JVM's own.
const JVM: [&str; 8] = [
    "-XX:TieredStopAtLevel=1",
    "-XX:+UseSerialGC",
    "-Xms16m",
    "-Xmx256m",
    "-XX:-UsePerfData",
    "-Dfile.encoding=UTF-8",
    // From Java 19 on, these two follow the system's code page, whatever that one says.
    "-Dstdout.encoding=UTF-8",
    "-Dstderr.encoding=UTF-8",
];

pub(super) struct Jdk {
    home: PathBuf,
    /// Whether `java` takes a source file, as our resident compiler is.
    runs_sources: bool,
    installation: Installation,
}

impl Jdk {
    pub fn find() -> Option<Self> {
        let paths = ask(&first_of(&["java"])?, &["-XshowSettings:properties", "-version"], "java.home = ")?;
        // Up to Java 8, `java.home` is a folder inside the JDK.
        let mut homes = paths.iter().flat_map(|path| path.ancestors().take(2));
        let home = homes.find(|path| which::which(path.join("bin").join("javac")).is_ok())?.to_owned();
        let release = std::fs::read_to_string(home.join("release")).unwrap_or_default();
        let version = release
            .split_once("JAVA_VERSION=\"")
            .and_then(|(_, rest)| rest.split(['.', '"', '-']).next()?.parse().ok());
        let runs_sources = version >= Some(11_u32);
        // Debian keeps a JDK's settings under /etc, behind links.
        let links =
            walkdir::WalkDir::new(&home).into_iter().flatten().filter(|entry| entry.path_is_symlink());
        let settings = links
            .filter_map(|entry| entry.path().canonicalize().ok())
            .filter(|path| path.starts_with("/etc"));
        let folders = settings.chain([home.clone()]).collect();
        Some(Self { home, runs_sources, installation: Installation::new(folders, OUT_OF_MEMORY) })
    }

    fn job(&self, tool: &str) -> Job {
        Job::new(&self.home.join("bin").join(tool))
    }

    fn java(&self, class_path: &Path) -> Job {
        self.job("java")
            .args(JVM)
            .args(["-Djava.awt.headless=true", "-cp"])
            .args([class_path])
            .with_helper_threads()
    }

    /// `folder` is where the classes go.
    fn javac<'a>(&self, folder: &str, files: impl Iterator<Item = &'a String>) -> Compilation {
        let options = [
            "-encoding",
            "UTF-8",
            "-nowarn",
            // A build with switches needs to hear of every edit that does not fit.
            "-Xmaxerrs",
            "1000",
            "-proc:none",
            "-XDstringConcat=inline",
            "-cp",
            ".",
            "-d",
            folder,
        ];
        Compilation {
            compiler: self.job("javac").args(JVM.map(|flag| format!("-J{flag}"))),
            arguments: options.map(str::to_owned).into_iter().chain(files.cloned()).collect(),
            server: self.runs_sources.then(|| Server {
                files: &[COMPILER],
                // With the usual small heap, a tenth of its time goes to collecting.
                job: self.job("java").args(JVM).args(["-Xms128m"]),
                arguments: Vec::new(),
            }),
            groundwork: None,
        }
    }
}

impl Toolchain for Jdk {
    fn installation(&self) -> &Installation {
        &self.installation
    }

    fn own_files(&self) -> Vec<OwnFile> {
        // Java 8 does not make the folder for the classes.
        vec![OwnFile::new(COMPILER, template!("probes/Compiler.java")), OwnFile::new("classes/.keep", "")]
    }

    fn shared_runtime(&self) -> Option<SharedRuntime> {
        let sources = vec![
            OwnFile::new("Host.java", template!("probes/Host.java")),
            OwnFile::new("Grids.java", template!("probes/Grids.java")),
            OwnFile::new("Values.java", template!("probes/Values.java")),
            OwnFile::new("State.java", template!("probes/State.java")),
            OwnFile::new("Probe.java", template!("probes/Probe.java")),
        ];
        Some(SharedRuntime { compilation: self.javac(".", sources.iter().map(|file| &file.name)), sources })
    }

    fn compile(&self, project: &Project, _with_probes: bool) -> Option<Compilation> {
        Some(self.javac("classes", project.units()))
    }

    /// A program that opens its streams by their descriptors would find them used.
    fn run(&self, project: &Project, folder: &Path) -> Job {
        self.java(folder)
            .args(if project.tells_values { &[] } else { SAME_HASHES })
            .args(["mazetrace.Host"])
            .args(entry_class(project))
            .able_to_stay(!project.has_word("FileDescriptor"))
    }

    fn run_plainly(&self, project: &Project, folder: &Path) -> Job {
        self.java(&folder.join("classes")).args(entry_class(project))
    }
}
