//! The variables of one source, and where each can be named.

use std::collections::HashMap;
use std::ops::Range;

use super::spelling;
use crate::program::syntax::node::Node;
use crate::program::syntax::shapes::{self, Shape, is_block};
use crate::program::syntax::source::Source;
use crate::program::syntax::tree::{ancestors, is_loop};

#[derive(Default)]
struct Variable {
    scopes: Vec<Range<usize>>,
    reads: usize,
}

pub(crate) struct Scopes<'a> {
    variables: HashMap<&'a str, Variable>,
    /// Where each variable is declared, or first given a value.
    pub declarations: Vec<Node<'a>>,
}

/// A name that is no value may also be a function's, a type's, a member's or a label.
fn declares(source: &Source, name: Node) -> bool {
    let Some(parent) = name.parent() else { return false };
    let is_type = parent.child_by_field_name("type") == Some(name);
    let is_function = parent.kind() == "function_declarator";
    let binds = ["declarator", "parameter", "pattern"].iter().any(|kind| parent.kind().contains(kind))
        || matches!(
            parent.kind(),
            "declaration" | "field_declaration" | "preproc_def" | "enumerator" | "for_in_clause"
        );
    // A macro may stand for a type, or for any other code.
    let is_code = parent.kind() == "preproc_def"
        && !parent.child_by_field_name("value").is_some_and(|value| {
            source.of(value).trim_start_matches('(').starts_with(|first: char| !first.is_alphabetic())
        });
    (binds || is_loop(parent)) && !is_type && !is_function && !is_code
}

fn scope(source: &Source, name: Node, has_braces: bool) -> Range<usize> {
    let is_function = |outer: Node| source.grammar.functions.contains(&outer.kind());
    let is_in_function = ancestors(name).any(is_function);
    let encloses = |&outer: &Node| {
        let is_own = outer.kind().ends_with("comprehension") || outer.kind() == "generator_expression";
        is_function(outer)
            || is_own
            || ((has_braces || !is_in_function) && is_loop(outer))
            || (has_braces && is_block(outer))
    };
    ancestors(name).find(encloses).map_or(0..source.text.len(), |outer| name.end_byte()..outer.end_byte())
}

impl<'a> Scopes<'a> {
    pub(super) fn of(source: &'a Source, has_braces: bool) -> Self {
        let mut scopes = Self { variables: HashMap::new(), declarations: Vec::new() };
        for name in source.all(&["identifier", "field_identifier"]) {
            let is_value = shapes::shape(source, name) == Shape::Name && shapes::is_value(source, name);
            let is_bound = if is_value {
                !has_braces && shapes::is_target(source, name)
            } else {
                declares(source, name)
            };
            let variable = scopes.variables.entry(source.of(name)).or_default();
            if is_bound {
                variable.scopes.push(scope(source, name, has_braces));
                scopes.declarations.push(name);
            } else {
                variable.reads += 1;
            }
        }
        scopes
    }

    pub fn is_declared(&self, name: &str) -> bool {
        self.variables.get(name).is_some_and(|variable| !variable.scopes.is_empty())
    }

    /// A variable that nothing reads was most likely meant for somewhere.
    pub fn is_unused(&self, name: &str) -> bool {
        self.variables.get(name).is_some_and(|variable| variable.reads == 0)
    }

    /// Whether each variable in some code could be named at a place. What the source does not declare can be.
    pub fn can_see(&self, code: &str, at: usize) -> bool {
        let scopes = spelling::names(code).filter_map(|name| Some(&self.variables.get(name)?.scopes));
        scopes.into_iter().all(|scopes| scopes.is_empty() || scopes.iter().any(|scope| scope.contains(&at)))
    }
}
