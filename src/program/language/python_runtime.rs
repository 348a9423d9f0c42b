//! What every Python needs to run a program with probes, be it installed or in a browser.

use std::collections::BTreeSet;

use crate::program::project::Project;
use crate::program::syntax::functions::Function;

/// The files that must compile.
pub(super) fn checked_files(project: &Project) -> impl Iterator<Item = &String> {
    // A file that is never imported may well be broken.
    let mut needed: BTreeSet<usize> = project.functions.iter().map(|function| function.source).collect();
    // An error may be why no recursion was found.
    if needed.is_empty() {
        needed.extend(0..project.sources.len());
    }
    needed.insert(project.entry);
    needed.into_iter().map(|source| &project.sources[source].copy)
}

/// PATH:LINE for the `def` of each function to watch.
pub(super) fn watched(project: &Project) -> String {
    let place = |function: &Function| format!("{}:{}", project.sources[function.source].copy, function.line);
    project.functions.iter().map(place).collect::<Vec<_>>().join(" ")
}
