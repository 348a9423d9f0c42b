//! The files of a copy of a project.

use crate::program::instrument::probes::{Probed, without_pauses};
use crate::program::language::{OwnFile, dialect};
use crate::program::project::Project;
use crate::program::syntax::source::Edit;

/// How much of a copy is changed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Probing {
    Nothing,
    /// The grids stay as they are written.
    Calls,
    /// Each grid is rewritten too: in this one of its forms, if it has several.
    Whole {
        form: usize,
    },
}

fn probe_edits(project: &Project, index: usize) -> Vec<Edit> {
    let Some(syntax) = dialect(project.language).probes() else { return Vec::new() };
    let source = &project.sources[index];
    let mut edits = Vec::new();
    for (number, function) in
        project.functions.iter().enumerate().filter(|(_, function)| function.source == index)
    {
        if let Some(node) = source.all(source.grammar.functions).find(|node| node.id() == function.node) {
            edits.extend(Probed { sources: &project.sources, source, node, number }.edits(syntax));
        }
    }
    edits.extend(without_pauses(source));
    edits
}

fn text(project: &Project, index: usize, probing: Probing) -> String {
    let source = &project.sources[index];
    let mut edits = if probing == Probing::Nothing { Vec::new() } else { probe_edits(project, index) };
    if let Probing::Whole { form } = probing {
        for literal in project.literals.iter().filter(|literal| literal.source == index) {
            edits.extend_from_slice(&literal.forms[form.min(literal.forms.len() - 1)]);
        }
    }
    edits.extend(dialect(project.language).adaptations(project, source));
    source.edited(0..source.text.len(), edits)
}

/// Names and contents. A later file replaces an earlier one of its name.
pub(super) fn files(project: &Project, probing: Probing) -> Vec<(String, Vec<u8>)> {
    let mut files = project.data.clone();
    for (index, source) in project.sources.iter().enumerate() {
        files.push((source.copy.clone(), text(project, index, probing).into_bytes()));
    }
    let ours = dialect(project.language).own_files(project);
    files.extend(ours.into_iter().map(OwnFile::into_entry));
    files
}
