//! `mazetrace templates`

use std::path::PathBuf;

use super::output::{FileSet, SetKind};
use crate::base::error::Result;
use crate::render::templates::BUILT_IN;
use crate::render::words::Lang;

#[derive(clap::Args)]
#[command(after_help = "Example:
  mazetrace templates my-look
  mazetrace trace classic --templates my-look -o report.html")]
pub struct Args {
    /// The folder to write to. Keep the files that you change, and delete the rest
    dir: PathBuf,
    /// Replace files that are already there, with a backup of those that you edited
    #[arg(long)]
    force: bool,
}

impl Args {
    pub fn run(self, lang: Lang) -> Result<()> {
        let files: Vec<_> = BUILT_IN.iter().map(|&(name, text)| (name.to_owned(), text.into())).collect();
        FileSet::new(&self.dir, SetKind::Templates, self.force)?.write(&files, &[])?.tell(lang);
        Ok(())
    }
}
