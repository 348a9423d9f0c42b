//! The statements with which a script tries its own function. A driver that imports it would run them too.

use std::collections::HashSet;
use std::ops::Range;

use super::functions::{self, callee};
use super::node::Node;
use super::source::Source;
use super::tree::{ancestors, children, nodes};

/// They would take the driver's input, or end its run.
const DISTURBING: [&str; 8] =
    ["input", "prompt", "read", "readline", "readFileSync", "createInterface", "exit", "quit"];

fn is_function(source: &Source, node: Node) -> bool {
    source.grammar.functions.contains(&node.kind())
}

fn called<'a>(source: &'a Source, parts: impl Iterator<Item = Node<'a>>) -> impl Iterator<Item = &'a str> {
    parts.filter(|part| source.grammar.calls.contains(&part.kind())).filter_map(|call| callee(source, call))
}

/// The names that must not be called: the searches, what disturbs, and every function that calls one of those.
fn barred<'a>(source: &'a Source, searches: &[&'a str]) -> HashSet<&'a str> {
    let mut names: HashSet<&str> = DISTURBING.iter().chain(searches).copied().collect();
    loop {
        let callers = source.all(source.grammar.functions);
        let callers = callers.filter(|&each| called(source, nodes(each)).any(|name| names.contains(name)));
        let more: Vec<&str> = callers
            .filter_map(|each| functions::name(source, each))
            .filter(|name| !names.contains(name))
            .collect();
        if more.is_empty() {
            return names;
        }
        names.extend(more);
    }
}

fn is_target(name: Node) -> bool {
    let is_part_of_target = |outer: &Node| outer.kind().contains("pattern") || outer.kind() == "tuple";
    let target = ancestors(name).take_while(is_part_of_target).last().unwrap_or(name);
    target.parent().is_some_and(|outer| {
        ["assignment", "assignment_expression", "variable_declarator"].contains(&outer.kind())
            && outer.named_child(0) == Some(target)
    })
}

/// The outermost statements that call a search or read input, and those that use what these assign.
pub(crate) fn statements(source: &Source, searches: &[&str]) -> Vec<Range<usize>> {
    let (barred, mut unset) = (barred(source, searches), HashSet::new());
    let mut found = Vec::new();
    for statement in children(source.root()) {
        let runs_at_once = |part: &Node| !ancestors(*part).any(|outer| is_function(source, outer));
        let parts: Vec<Node> = nodes(statement).filter(runs_at_once).collect();
        let names = || parts.iter().copied().filter(|part| part.kind() == "identifier");
        if called(source, parts.iter().copied()).any(|name| barred.contains(name))
            || names().any(|name| !is_target(name) && unset.contains(source.of(name)))
        {
            unset.extend(names().filter(|&name| is_target(name)).map(|name| source.of(name)));
            found.push(statement.byte_range());
        }
    }
    found
}
