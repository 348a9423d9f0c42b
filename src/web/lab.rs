//! Teach: a lab from the teacher's solution.

use serde::Deserialize;

use super::reply::{Given, Made, Reply, Result};
use super::subject::{Subject, Tests};
use crate::base::archive::zipped;
use crate::course::file::stem;
use crate::course::program_settings::Settings;
use crate::lab::Plan;
use crate::program::run::runner::Runner;
use crate::render::words::Lang;

#[derive(Deserialize)]
pub(super) struct Order {
    subject: Subject,
    settings: Settings,
    title: Option<String>,
    /// Markdown.
    task: Option<String>,
}

impl Order {
    pub fn set(self, given: &Given, lang: Lang) -> Result<Reply> {
        let (program, tests) = (self.subject.program(given)?, Tests::open(given)?);
        let name = stem(&program.name).to_owned();
        let mut plan = Plan::new(program, self.settings, tests.folders)?;
        (plan.title, plan.task) = (self.title, self.task);
        let lab = plan.set(&tests.files, Runner, lang)?;
        Ok(Reply::of(Made { about: Some(name), lines: lab.account }).with_file("zip", zipped(&lab.files)?))
    }
}
