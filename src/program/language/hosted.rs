//! Python and JavaScript in a browser. `app/src/sandbox` does these jobs.

use std::path::Path;

use super::dialect::Toolchain;
use super::python_runtime::{checked_files, watched};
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
