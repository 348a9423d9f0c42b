//! A program that is started by calls which the user has written, in place of its own `main`.

use crate::base::error::{Result, error};
use crate::course::language::Language;
use crate::program::language::{dialect, without_main};
use crate::program::project::Project;
use crate::program::syntax::caller::{FirstCalls, owner_of};
use crate::program::syntax::node::Node;
use crate::program::syntax::source::Source;
use crate::program::syntax::written_call::WrittenCall;
use crate::program::syntax::{functions, trial_code};

/// The names that stand before an opening bracket, in order.
fn called_names(call: &str) -> impl Iterator<Item = &str> {
    let heads = call.split_inclusive('(').filter_map(|piece| piece.strip_suffix('('));
    heads
        .filter_map(|head| head.trim_end().rsplit(|c: char| !c.is_alphanumeric() && !"_$".contains(c)).next())
}

/// The function of this name, with the index of its source.
pub(crate) fn defined<'a>(sources: &'a [Source], name: &str) -> Option<(usize, Node<'a>)> {
    sources.iter().enumerate().find_map(|(index, source)| {
        let is_it = |node: &Node| functions::name(source, *node) == Some(name);
        Some((index, source.all(source.grammar.functions).find(is_it)?))
    })
}

/// The first function of the program's that a call names: its name, the index of its source, and its definition.
pub(super) fn target<'a>(sources: &'a [Source], call: &'a str) -> Result<(&'a str, usize, Node<'a>)> {
    let found =
        called_names(call).find_map(|name| defined(sources, name).map(|(index, node)| (name, index, node)));
    found.ok_or_else(|| error!("first-call-unknown", call = call))
}

/// A call on one line. A method may be called by its bare name.
pub(crate) fn with_receiver(project: &Project, call: &str) -> Result<String> {
    let call = call.trim().trim_end_matches(';').replace(['\n', '\r'], " ");
    let (name, index, node) = target(&project.sources, &call)?;
    Ok(match owner_of(&project.sources[index], node).filter(|_| call.starts_with(name)) {
        Some(owner) => dialect(project.language).receiver(&owner) + &call,
        None => call,
    })
}

/// A call as it stands in the program.
pub(super) fn spelt(project: &Project, call: &str) -> Result<String> {
    let (dialect, (name, ..)) = (dialect(project.language), target(&project.sources, call)?);
    let Some(written) = WrittenCall::parse(call, dialect.grammar(), dialect.is_typed()) else {
        return with_receiver(project, call);
    };
    let (source, labs) = (&written.source, dialect.labs());
    let arguments = written.arguments_of(&[name.to_owned()]).into_iter();
    let changeable = arguments.filter(|&argument| labs.is_changeable(source, argument));
    with_receiver(project, &written.with(changeable.map(|each| (each, labs.lasting(source.of(each))))))
}

/// `statements` take the place of its own start, in the file and the class of the first of the `calls`.
pub(super) fn started(project: &Project, calls: &[String], statements: Vec<String>) -> Result<Project> {
    let (dialect, own) = (dialect(project.language), &project.sources);
    let targets = calls.iter().map(|call| target(own, call)).collect::<Result<Vec<_>>>()?;
    let Some(&(_, entry, function)) = targets.first() else { return Ok(project.clone()) };
    let first = FirstCalls {
        calls: statements,
        end_of_class: owner_of(&own[entry], function).map(|owner| owner.end),
    };
    let mut project = Project { entry, has_entry: true, ..project.clone() };
    let names: Vec<&str> = targets.iter().map(|&(name, ..)| name).collect();
    for (index, source) in own.iter().enumerate() {
        let mut edits = if index == entry { vec![dialect.first_calls(&first, source)] } else { Vec::new() };
        if dialect.is_typed() {
            edits.extend(without_main(source, dialect.name_of_main()));
        } else {
            // The calls are added at the end, so these stay where they are.
            project.left_out[index] = trial_code::statements(source, &names);
        }
        project.sources[index] = source.with(edits)?;
    }
    Ok(project)
}

pub(crate) fn with_first_calls(project: &Project, calls: &[String]) -> Result<Project> {
    started(project, calls, calls.iter().map(|call| spelt(project, call)).collect::<Result<_>>()?)
}

/// A run makes only the call whose number, from 1, is its switch.
pub(crate) fn with_switched_calls(project: &Project, calls: &[String]) -> Result<Project> {
    let runtime = dialect(project.language).grids().runtime();
    let colon = if project.language == Language::Python { ":" } else { "" };
    let switched = |(nth, call): (usize, &String)| {
        Ok(format!("if ({runtime}on({})){colon} {}", nth + 1, spelt(project, call)?))
    };
    started(project, calls, calls.iter().enumerate().map(switched).collect::<Result<_>>()?)
}
