//! Which definitions of a program some code needs, as far as their names show.

use std::collections::HashSet;

use super::bindings::assigned;
use super::functions;
use super::node::Node;
use super::source::Source;
use super::tree::{nodes, nodes_without};

/// The names of functions, variables and types in a node.
pub(crate) fn names_in<'a>(source: &'a Source, node: Node<'a>) -> impl Iterator<Item = &'a str> {
    nodes(node).filter(|word| word.kind().ends_with("identifier")).map(|word| source.of(word))
}

/// These names, and those that the functions of these names mention, near or far. What a variable outside all functions
/// is given counts as its definition, and Python calls a method such as `__call__` without naming it.
pub(crate) fn reached<'a>(sources: &'a [Source], roots: &[&'a str]) -> HashSet<&'a str> {
    let definition = |source: &'a Source, node: Node<'a>| match assigned(source, node) {
        Some((target, _)) => Some(source.of(target)),
        None => functions::name(source, node),
    };
    let mut pending: Vec<(&str, &Source, Node)> = Vec::new();
    for source in sources {
        let is_function = |node: Node| source.grammar.functions.contains(&node.kind());
        let globals =
            nodes_without(source.root(), is_function).filter(|&node| assigned(source, node).is_some());
        for node in source.all(source.grammar.functions).chain(globals) {
            pending.extend(definition(source, node).map(|name| (name, source, node)));
        }
    }
    let mut names: HashSet<&str> = roots.iter().copied().collect();
    while let Some(at) = pending.iter().position(|(name, ..)| names.contains(name) || name.ends_with("__")) {
        let (name, source, node) = pending.swap_remove(at);
        names.extend(names_in(source, node).chain([name]));
    }
    names
}
