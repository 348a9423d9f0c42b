//! `mazetrace render`

use std::path::PathBuf;

use super::show::ShowArgs;
use crate::base::error::Result;
use crate::base::files::Disk;
use crate::explain::Recording;
use crate::render::words::Lang;

#[derive(clap::Args)]
#[command(after_help = "Example:
  mazetrace trace classic -o classic.json
  mazetrace render classic.json -o report.md")]
pub struct Args {
    /// A trace saved as JSON, or - for standard input
    trace: PathBuf,
    #[command(flatten)]
    show: ShowArgs,
}

impl Args {
    pub fn run(self, lang: Lang) -> Result<()> {
        self.show.show(lang, &[&self.trace], || Recording::open(&Disk, &self.trace))
    }
}
