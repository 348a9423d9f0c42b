//! Tries whether a search that has failed succeeds once it takes back what it wrote into a list.
//!
//! Many right searches leave their marks, so only a copy that then succeeds shows this to be a mistake.

use std::collections::{BTreeMap, HashSet};
use std::ops::Range;

use super::boards::Followed;
use super::leftovers::location;
use super::replay::{Found, Replayed};
use super::runs::Recorder;
use super::tidy::NO_VALUE;
use crate::course::doubt::Result;
use crate::program::language::dialect;
use crate::program::project::Project;
use crate::program::syntax::bindings::assigned;
use crate::program::syntax::boards::BoardSite;
use crate::program::syntax::effects::Effects;
use crate::program::syntax::node::Node;
use crate::program::syntax::tree::{ancestors, children};
use crate::trace::calls::{Call, CallTree, Flaw, Undo};

/// Each costs a build.
const MAX_TRIES: usize = 2;

/// What a statement has overwritten for good, and the step at which it first did.
struct Overwritten<'a> {
    value: &'a str,
    step: u32,
}

/// By the index of the statement. One that has overwritten different values can't be undone with one.
fn overwritten(list: &Followed) -> BTreeMap<usize, Overwritten<'_>> {
    let (mut touched, mut by_site) = (HashSet::new(), BTreeMap::new());
    for (change, write) in list.changes.iter().zip(&list.writes) {
        if let (true, Some(site), Some(old)) =
            (touched.insert((change.row, change.col)), write.site, &write.old)
            && list.cell(change.row, change.col) != Some(old)
        {
            let first = by_site.entry(site).or_insert(Some(Overwritten { value: old, step: change.step }));
            first.take_if(|first| first.value != old);
        }
    }
    by_site.into_iter().filter_map(|(site, first)| Some((site, first?))).collect()
}

/// A statement that puts a value back, at the place that is reached when the calls after a change have failed.
struct Undoing {
    code: String,
    after_line: u32,
    offset: usize,
    text: String,
}

fn undoing(project: &Project, site: &BoardSite, value: &str) -> Option<Undoing> {
    let source = &project.sources[site.source];
    let node = source.node_at(&site.statement);
    let statement =
        [node].into_iter().chain(ancestors(node)).find(|each| each.kind() == "expression_statement")?;
    let (target, _) = assigned(source, statement.named_child(0)?).filter(|_| !site.is_alone)?;
    let function = ancestors(statement).find(|outer| source.grammar.functions.contains(&outer.kind()))?;
    let failure = dialect(project.language).words().truths[0];
    let fails =
        |exit: Node| children(exit).iter().all(|&value| [failure, "false"].contains(&source.of(value)));
    let is_other_end = |last: &Node| last.kind() == "return_statement" && !fails(*last);
    let mut rest: Vec<_> =
        children(statement.parent()?).into_iter().skip_while(|&each| each != statement).collect();
    let ends = [rest.last().copied(), children(function.child_by_field_name("body")?).pop()];
    let recurs = |each: &Node| {
        let called = Effects::of(source, *each).called;
        project.functions.iter().any(|function| called.contains(function.name.as_str()))
    };
    rest.pop_if(|last| last.kind() == "return_statement");
    let last =
        rest.last().filter(|_| rest[1..].iter().any(recurs) && !ends.iter().flatten().any(is_other_end))?;
    let line_start = source.text[..statement.start_byte()].rfind('\n').map_or(0, |at| at + 1);
    let indent: String = source.text[line_start..].chars().take_while(|&c| c == ' ' || c == '\t').collect();
    let code = format!("{} = {value}", source.on_one_line(target));
    Some(Undoing {
        text: format!("\n{indent}{code};"),
        code,
        after_line: last.last_line(),
        offset: last.end_byte(),
    })
}

fn first_calls(tree: &CallTree) -> impl Iterator<Item = usize> {
    (0..tree.calls.len()).filter(|&index| tree.calls[index].parent.is_none())
}

pub(super) fn finding(recorder: &Recorder, run: &Replayed) -> Result<Option<Found>> {
    let (tree, project) = (&run.tree, run.project);
    let [no, yes] = dialect(project.language).words().truths;
    let has_failed = |&call: &usize| {
        tree.calls[call].inside > 0
            && tree.calls[call]
                .value()
                .is_none_or(|value| [no, "false"].contains(&value) || NO_VALUE.contains(&value))
    };
    let can_succeed = |call: &usize| {
        let function = &project.functions[run.origins[*call].function];
        let source = &project.sources[function.source];
        let gives_true = |exit: &Range<usize>| {
            let exit = children(source.node_at(exit));
            exit.iter().any(|&value| [yes, "true"].contains(&source.of(value)))
        };
        function.returns.iter().any(gives_true)
    };
    let Some((nth, failed)) =
        first_calls(tree).enumerate().find(|(_, call)| has_failed(call) && can_succeed(call))
    else {
        return Ok(None);
    };
    let tries = run.lists.iter().flat_map(overwritten).filter_map(|(site, first)| {
        let site = &project.state.boards[site];
        Some((site, first.step, undoing(project, site, first.value)?))
    });
    for (site, step, Undoing { code, after_line, offset, text }) in tries.take(MAX_TRIES) {
        let Some(other) = recorder.with_statement(site.source, offset, &text)? else { continue };
        let same = first_calls(&other)
            .nth(nth)
            .map(|call| &other.calls[call])
            .filter(|call| call.args == tree.calls[failed].args);
        if let Some(returned) =
            same.and_then(|call| call.value()).filter(|value| [yes, "true"].contains(value))
        {
            let undo =
                Undo { code, after_line, first_call: failed as u32 + 1, returned: returned.to_owned() };
            let is_open =
                |call: &Call| call.first_step <= step && call.last_step.is_none_or(|last| last > step);
            let call = tree.calls.iter().rposition(is_open).unwrap_or(failed);
            return Ok(Some(Found {
                flaw: Flaw::NoUnmark { name: site.name.clone(), undo: Some(undo) },
                location: location(site),
                call,
            }));
        }
    }
    Ok(None)
}
