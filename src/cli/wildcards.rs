//! File names with `*` and `?`, which cmd and PowerShell leave to the program.
//!
//! Only names of inputs are expanded, since a symbol such as `--wall *` must stay as it is.

use std::path::PathBuf;

use glob::{MatchOptions, glob_with};

use crate::base::error::{Result, error};

fn matches(path: PathBuf) -> Result<Vec<PathBuf>> {
    let Some(text) = path.to_str().filter(|text| text.contains(['*', '?']) && !path.exists()) else {
        return Ok(vec![path]);
    };
    // Square brackets are common in the names of Korean courses' folders, and mean nothing to those shells.
    let pattern = text.replace('[', "[[]");
    let options =
        MatchOptions { case_sensitive: false, require_literal_leading_dot: true, ..MatchOptions::new() };
    let found: Vec<PathBuf> = glob_with(&pattern, options).into_iter().flatten().flatten().collect();
    if found.is_empty() { Err(error!("no-file-matches").in_file(path)) } else { Ok(found) }
}

pub(super) fn expand(paths: &mut Vec<PathBuf>) -> Result<()> {
    *paths = paths.drain(..).map(matches).collect::<Result<Vec<_>>>()?.concat();
    Ok(())
}
