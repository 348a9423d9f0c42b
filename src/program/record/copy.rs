//! The files of a copy of a project.

use std::collections::HashMap;

use crate::program::instrument::lines;
use crate::program::instrument::probes::{ProbeSyntax, Probed};
use crate::program::instrument::steady::{has_own_seed, without_pauses};
use crate::program::language::{Dialect, Look, OwnFile, dialect, without_main};
use crate::program::project::Project;
use crate::program::syntax::boards::{BoardSite, Role};
use crate::program::syntax::source::{Around, Edit, Source};
use crate::program::syntax::tree::nodes;
use crate::program::syntax::variables::{Moment, Snapshot};

/// How much of a copy is changed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Probing {
    calls: bool,
    /// Statements and tests.
    lines: bool,
    /// The grids that it looks into.
    grids: bool,
    /// Variables, and the operands of results.
    values: bool,
    /// Each literal is rewritten: in this one of its forms, if it has several.
    pub form: Option<usize>,
}

impl Probing {
    pub const NOTHING: Self = Self { calls: false, lines: false, grids: false, values: false, form: None };
    pub const LINES: Self = Self { calls: true, lines: true, grids: true, values: true, form: None };

    pub fn whole(form: usize) -> Self {
        Self { form: Some(form), ..Self::LINES }
    }

    fn without_lines(self) -> Self {
        Self { lines: false, ..self }
    }

    /// What to try for a program that does not compile with all of this.
    pub fn fewer(self, project: &Project) -> Vec<Self> {
        let values = self.values && !project.tells_values;
        let only_calls = Self { lines: false, grids: false, values, ..self };
        let mut fewer = vec![
            Self { values, ..self },
            Self { grids: false, ..self },
            self.without_lines(),
            only_calls,
            Self { form: None, ..self },
            Self { form: None, ..only_calls },
        ];
        fewer.dedup();
        fewer.retain(|each| *each != self);
        fewer
    }
}

/// The probes on entry and at each return.
fn call_edits(
    project: &Project,
    function: &Probed,
    syntax: &dyn ProbeSyntax,
    with_values: bool,
) -> Vec<Edit> {
    let snapshots =
        project.state.snapshots.iter().filter(|each| with_values && each.function == function.number);
    let around = |snapshot: &Snapshot| {
        let locals = syntax.locals(&snapshot.variables, matches!(snapshot.moment, Moment::AtEnd { .. }));
        let around = match snapshot.moment {
            Moment::AtEnd { declares } => syntax.around_last(function, declares, &locals)?,
            Moment::Before { is_alone: true } => {
                Around { before: format!("{{ {locals} "), after: " }".to_owned() }
            }
            Moment::Before { is_alone: false } => {
                Around { before: format!("{locals} "), after: String::new() }
            }
        };
        Some(Edit::around(&snapshot.statement, around))
    };
    snapshots.filter_map(around).flatten().chain(function.edits(syntax)).collect()
}

fn probe_edits(project: &Project, index: usize, with_values: bool) -> Vec<Edit> {
    let Some(syntax) = dialect(project.language).probes() else { return Vec::new() };
    let source = &project.sources[index];
    let mut edits = Vec::new();
    for (number, function) in
        project.functions.iter().enumerate().filter(|(_, function)| function.source == index)
    {
        if let Some(node) = function.node_in(source) {
            let (sources, tells_values) = (&project.sources, project.tells_values);
            let mut probed =
                Probed { sources, source, node, number, tells_values, after_entry: String::new() };
            let shown = project.state.shown.iter().filter(|_| with_values);
            probed.after_entry = shown.filter_map(|path| syntax.shown(&probed, path)).collect();
            edits.extend(call_edits(project, &probed, syntax, with_values));
        }
    }
    edits
}

/// What makes a run quick and the same each time, where the runtime does not see to that.
fn steadying_edits(project: &Project, source: &Source) -> Vec<Edit> {
    let Some(syntax) = dialect(project.language).probes() else { return Vec::new() };
    // A recording keeps the program's own seed, and its clock, since it may print the time that it took.
    let steadied = |node| match project.tells_values {
        true => syntax.without_chance(source, node).filter(|_| !has_own_seed(source, node)),
        false => syntax.without_chance(source, node).or_else(|| syntax.without_clock(source, node)),
    };
    without_pauses(source).chain(nodes(source.root()).filter_map(steadied)).collect()
}

/// Whether a copy with probes is meant to run otherwise than the program: without its pauses, or with other lots.
pub(super) fn is_steadied(project: &Project) -> bool {
    let is_steadied = |source| {
        dialect(project.language).draws_lots(source)
            || without_pauses(source).next().is_some()
            || !steadying_edits(project, source).is_empty()
    };
    project.sources.iter().any(is_steadied)
}

/// A run finds its files in its own folder, wherever the student kept them.
fn without_folders(project: &Project, index: usize) -> impl Iterator<Item = Edit> {
    let text = &project.sources[index].text;
    let names = project.file_names.iter().filter(move |file| file.source == index);
    let has_folder = names.filter(|file| text[file.range.clone()].contains(['/', '\\']));
    has_folder.map(|file| Edit::replace(file.range.clone(), format!("\"{}\"", file.name)))
}

/// A list is shown before the statement, in case it has not been seen yet, and after one that changes it.
fn board_probes(dialect: &dyn Dialect, number: usize, site: &BoardSite) -> Around {
    let probe = |look| dialect.board_probe(number, site, look);
    let before = probe(if matches!(site.role, Role::Stores { .. }) { Look::Stored } else { Look::Before });
    let end = if dialect.words().has_braces { ";" } else { "" };
    let after =
        if site.role == Role::Changes { format!("; {}{end}", probe(Look::After)) } else { String::new() };
    match site.is_alone {
        true => Around { before: format!("{{ {before}; "), after: format!("{after} }}") },
        false => Around { before: format!("{before}; "), after },
    }
}

fn text(project: &Project, index: usize, probing: Probing) -> String {
    let source = &project.sources[index];
    let mut edits = Vec::new();
    // A statement's probe goes around the one that reports its `return`.
    let runtime = dialect(project.language).grids().runtime();
    if probing.lines {
        let sites = project.sites.iter().enumerate().filter(|(_, site)| site.source == index);
        edits.extend(sites.flat_map(|(number, site)| lines::edits(number, site, runtime)));
    }
    if probing.calls {
        edits.extend(probe_edits(project, index, probing.values));
        edits.extend(steadying_edits(project, source));
        edits.extend(without_folders(project, index));
        edits.extend(project.lab_edits.iter().flat_map(|all| all[index].clone()));
    }
    if probing.grids {
        for site in project.grid_sites.iter().filter(|site| site.source == index) {
            let offer = Around { before: format!("{runtime}grid({}, ", site.number), after: ")".to_owned() };
            edits.extend(Edit::around(&site.range, offer));
        }
    }
    let boards =
        project.state.boards.iter().enumerate().filter(|(_, site)| probing.grids && site.source == index);
    for (number, site) in boards {
        edits.extend(Edit::around(&site.statement, board_probes(dialect(project.language), number, site)));
    }
    let operands = project.state.formulas.operands.iter().enumerate();
    for (number, operand) in operands.filter(|(_, operand)| probing.values && operand.source == index) {
        let part = Around { before: format!(" {runtime}part({number}, "), after: ")".to_owned() };
        edits.extend(Edit::around(&operand.range, part));
    }
    if let Some(form) = probing.form {
        for literal in project.literals.iter().filter(|literal| literal.source == index) {
            edits.extend_from_slice(&literal.forms[form.min(literal.forms.len() - 1)]);
        }
    }
    edits.extend(dialect(project.language).adaptations(project, source));
    if project.is_driven() && !source.is_support && !dialect(project.language).allows_two_entries() {
        edits.extend(without_main(source, dialect(project.language).name_of_main()));
    }
    for statement in &project.left_out[index] {
        let nothing = if dialect(project.language).words().has_braces { ";" } else { "pass" };
        let line_ends = "\n".repeat(source.text[statement.clone()].matches('\n').count());
        edits.retain(|edit| !edit.is_within(statement));
        edits.push(Edit::replace(statement.clone(), format!("{nothing}{line_ends}")));
    }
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

/// Python and Node quote the line of an error. This puts the student's own in place of the copy's, and drops the
/// marks that point into it.
pub(super) fn without_probes(output: &str, project: &Project, probing: Probing) -> String {
    if !output.contains("_mazetrace_") {
        return output.to_owned();
    }
    let copies: Vec<String> = (0..project.sources.len()).map(|index| text(project, index, probing)).collect();
    let pairs =
        copies.iter().zip(&project.sources).flat_map(|(copy, own)| copy.lines().zip(own.text.lines()));
    let own: HashMap<&str, &str> = pairs.map(|(copy, own)| (copy.trim(), own.trim())).collect();
    let is_pointer = |line: &&str| line.contains('^') && line.chars().all(|c| "^~ \t".contains(c));
    let restore =
        |line: &str| own.get(line.trim()).map_or(line.to_owned(), |own| line.replace(line.trim(), own));
    output.lines().filter(|line| !is_pointer(line)).map(restore).collect::<Vec<_>>().join("\n")
}
