//! What the code around a call does with its result.

use super::bindings::assigned;
use super::functions::{self, callee};
use super::node::Node;
use super::source::Source;
use super::tree::{ancestors, is_loop, nodes};
use super::variables::own_names;

/// A result is followed through so many functions that only return it.
const MAX_RELAYS: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fate {
    /// Nothing reads it, nor anything that is worked out from it.
    Dropped,
    /// It is returned as it is.
    Relayed,
    Used,
}

fn function_around<'a>(source: &Source, node: Node<'a>) -> Option<Node<'a>> {
    ancestors(node).find(|outer| source.grammar.functions.contains(&outer.kind()))
}

/// Whether an expression does nothing with one of its parts but to work out its own value.
fn only_computes(source: &Source, whole: Node, part: Node) -> bool {
    let sign = whole.child_by_field_name("operator").map(|sign| source.of(sign));
    let is_first = whole.named_child(0) == Some(part);
    match whole.kind() {
        "parenthesized_expression" | "await_expression" | "await" => true,
        "binary_expression" | "binary_operator" | "boolean_operator" => match sign {
            Some("&&" | "||" | "and" | "or") => !is_first,
            Some("<<" | ">>") => false,
            _ => true,
        },
        "conditional_expression" | "ternary_expression" => {
            whole.child_by_field_name("condition").or(whole.named_child(1)) != Some(part)
        }
        _ => false,
    }
}

/// The variable of the function's own that gets the value of an expression.
fn holder<'a>(source: &'a Source, user: Node<'a>) -> Option<&'a str> {
    let name = source.of(assigned(source, user)?.0);
    let function = function_around(source, user)?;
    let is_reference = |part: Node| matches!(part.kind(), "reference_declarator" | "ref" | "out");
    (own_names(source, function).contains(name) && !nodes(function).any(is_reference)).then_some(name)
}

fn is_read_later(source: &Source, name: &str, assignment: Node) -> bool {
    let Some(function) = function_around(source, assignment) else { return true };
    let outermost_loop =
        ancestors(assignment).take_while(|&outer| outer != function).filter(|&outer| is_loop(outer)).last();
    let from = outermost_loop.map_or(assignment.end_byte(), |each| each.start_byte());
    let is_target = |word: Node| {
        word.parent().and_then(|user| assigned(source, user)).is_some_and(|(target, _)| target == word)
    };
    let is_in_closure = |word: Node| function_around(source, word) != Some(function);
    let mut mentions = nodes(function).filter(|&word| word.is_leaf() && source.of(word) == name);
    mentions.any(|word| (word.start_byte() >= from || is_in_closure(word)) && !is_target(word))
}

pub(crate) fn fate(source: &Source, call: Node) -> Fate {
    let (mut value, mut is_unchanged) = (call, true);
    while let Some(whole) = value.parent().filter(|&whole| only_computes(source, whole, value)) {
        is_unchanged &= !whole.kind().starts_with("binary_");
        value = whole;
    }
    let Some(user) = value.parent() else { return Fate::Used };
    let is_returned = matches!(user.kind(), "return_statement" | "arrow_expression_clause" | "lambda")
        || source.grammar.functions.contains(&user.kind());
    let is_whole_statement = |each: Node| {
        each.kind().ends_with("_declarator")
            || each.parent().is_some_and(|outer| outer.kind() == "expression_statement")
    };
    match user.kind() {
        "expression_statement" => Fate::Dropped,
        _ if is_returned && is_unchanged => Fate::Relayed,
        _ if is_whole_statement(user)
            && holder(source, user).is_some_and(|name| !is_read_later(source, name, user)) =>
        {
            Fate::Dropped
        }
        _ => Fate::Used,
    }
}

pub(crate) fn calls_of<'a>(
    source: &'a Source,
    within: Node<'a>,
    name: &'a str,
) -> impl Iterator<Item = Node<'a>> {
    nodes(within).filter(move |&node| {
        source.grammar.calls.contains(&node.kind()) && callee(source, node) == Some(name)
    })
}

fn is_wanted_through(sources: &[Source], name: &str, relays: usize) -> bool {
    let is_wanted = |source: &Source, call: Node| {
        let caller = function_around(source, call).and_then(|function| functions::name(source, function));
        match fate(source, call) {
            _ if caller == Some(name) => false,
            Fate::Dropped => false,
            Fate::Relayed => {
                relays > 0 && caller.is_some_and(|caller| is_wanted_through(sources, caller, relays - 1))
            }
            Fate::Used => true,
        }
    };
    sources.iter().any(|source| calls_of(source, source.root(), name).any(|call| is_wanted(source, call)))
}

/// Whether some code outside a function uses its result.
pub(crate) fn is_wanted(sources: &[Source], name: &str) -> bool {
    is_wanted_through(sources, name, MAX_RELAYS)
}
