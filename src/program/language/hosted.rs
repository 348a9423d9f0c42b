//! Python and JavaScript in a browser. `app/src/sandbox` does these jobs.

use std::path::Path;

use super::dialect::{OwnFile, Toolchain, template};
use super::python_runtime::{checked_files, runtime, watched};
use crate::course::language::Language;
use crate::program::project::Project;
use crate::program::run::installation::Installation;
use crate::program::run::job::{Compilation, Job};

pub(super) struct InPage {
    language: Language,
    installation: Installation,
}

impl InPage {
    pub fn new(language: Language) -> Self {
        Self { language, installation: Installation::new(Vec::new(), &[]) }
    }

    fn job(&self, task: &str) -> Job {
        Job::new(Path::new(self.language.id())).args([task])
    }
}

impl Toolchain for InPage {
    fn installation(&self) -> &Installation {
        &self.installation
    }

    fn own_files(&self) -> Vec<OwnFile> {
        if self.language != Language::Python {
            return Vec::new();
        }
        let host = OwnFile::new("mazetrace/mazetrace_page.py", template!("probes/mazetrace_page.py"));
        [runtime(), vec![host]].concat()
    }

    fn compile(&self, project: &Project, with_probes: bool) -> Option<Compilation> {
        (!with_probes).then(|| self.job("check").args(checked_files(project)).into())
    }

    fn run(&self, project: &Project, _folder: &Path) -> Job {
        self.job("run").args([&project.sources[project.entry].copy, &watched(project)])
    }

    fn run_plainly(&self, project: &Project, _folder: &Path) -> Job {
        self.job("plain").args([&project.sources[project.entry].copy])
    }
}
