//! What a stretch of code may change when it runs, and which names it reads.

use std::collections::BTreeSet;

use super::functions::callee;
use super::node::Node;
use super::shapes::written;
use super::source::Source;
use super::tree::{children, nodes};
use super::variables::{bound_names, own_names};

pub(crate) type Names<'a> = BTreeSet<&'a str>;

const NAMES: [&str; 4] =
    ["identifier", "field_identifier", "property_identifier", "shorthand_property_identifier"];
/// Functions and methods of the libraries that only give a value, in lower case.
const ONLY_READING: [&str; 24] = [
    "len",
    "length",
    "size",
    "strlen",
    "empty",
    "isempty",
    "abs",
    "min",
    "max",
    "floor",
    "pow",
    "sqrt",
    "int",
    "str",
    "range",
    "charat",
    "substring",
    "substr",
    "slice",
    "equals",
    "contains",
    "includes",
    "startswith",
    "endswith",
];
const PRINTING: [&str; 8] = ["print", "println", "printf", "puts", "putchar", "log", "write", "writeline"];

/// Those of variables and fields.
pub(crate) fn names<'a>(source: &'a Source, code: Node) -> Names<'a> {
    let all = nodes(code).filter(|node| NAMES.contains(&node.kind())).map(|name| source.of(name));
    all.filter(|&name| name != "self").collect()
}

#[derive(Default)]
pub(crate) struct Effects<'a> {
    /// The plain names that get a value.
    pub assigned: Names<'a>,
    /// The lists and objects that have an element or a field set, or a method called.
    pub changed: Names<'a>,
    /// What it calls, but for what is known only to read or to print.
    pub called: Names<'a>,
    /// The plain names that are handed to those.
    pub handed: Names<'a>,
    pub prints: bool,
}

impl<'a> Effects<'a> {
    pub fn of(source: &'a Source, code: Node) -> Self {
        Self::among(source, nodes(code))
    }

    /// Those of some nodes, each without the ones below it.
    pub fn among<'n>(source: &'a Source, nodes: impl Iterator<Item = Node<'n>>) -> Self {
        let mut effects = Self::default();
        effects.add(source, nodes);
        effects
    }

    fn add<'n>(&mut self, source: &'a Source, nodes: impl Iterator<Item = Node<'n>>) {
        for node in nodes {
            if let Some(target) = written(source, node) {
                self.add_target(source, target);
            } else if node.kind().ends_with("_declarator") && node.kind() != "function_declarator" {
                self.assigned.extend(bound_names(node).into_iter().map(|name| source.of(name)));
            } else if source.grammar.calls.contains(&node.kind()) {
                self.add_call(source, node);
            } else if ["await", "yield", "new"].contains(&node.kind()) {
                self.called.insert(source.of(node));
            }
            self.prints |= node.kind() == "identifier" && source.of(node) == "cout";
        }
    }

    fn add_target(&mut self, source: &'a Source, target: Node) {
        if target.kind() == "identifier" {
            self.assigned.insert(source.of(target));
        } else if ["pattern", "list", "tuple"].iter().any(|many| target.kind().contains(many)) {
            children(target).into_iter().for_each(|part| self.add_target(source, part));
        } else {
            let whole =
                std::iter::successors(Some(target), |&part| Some(super::cells::indexed(source, part)?.base));
            self.changed.extend(whole.last().map(|whole| names(source, whole)).unwrap_or_default());
        }
    }

    fn add_call(&mut self, source: &'a Source, call: Node) {
        let name = callee(source, call).unwrap_or_default();
        if PRINTING.contains(&name.to_lowercase().as_str()) {
            self.prints = true;
        } else if !ONLY_READING.contains(&name.to_lowercase().as_str()) {
            self.called.insert(name);
            self.changed.extend(receiver(call).map(|receiver| names(source, receiver)).unwrap_or_default());
            let plain = arguments(call).into_iter().filter(|argument| argument.kind() == "identifier");
            self.handed.extend(plain.map(|name| source.of(name)));
        }
    }

    /// Whether it can do anything but work out a value.
    pub fn is_none(&self) -> bool {
        self.assigned.is_empty() && self.changed.is_empty() && self.called.is_empty() && !self.prints
    }
}

/// The object that a method is called on.
pub(crate) fn receiver(call: Node<'_>) -> Option<Node<'_>> {
    call.child_by_field_name("object").or_else(|| call.child_by_field_name("function")?.named_child(0))
}

pub(crate) fn arguments(call: Node<'_>) -> Vec<Node<'_>> {
    let given = call.child_by_field_name("arguments").map(children).unwrap_or_default();
    // C# wraps each.
    given
        .into_iter()
        .filter_map(|each| if each.kind() == "argument" { children(each).pop() } else { Some(each) })
        .collect()
}

/// The names that a function assigns to although they are not its own, so that another call can see the change.
pub(crate) fn shared_assignments<'a>(source: &'a Source, function: Node<'a>) -> Names<'a> {
    &Effects::of(source, function).assigned - &own_names(source, function)
}
