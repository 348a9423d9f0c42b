//! Edits for what a program shares by accident: one row for a whole table, one loop counter for all its calls, or
//! one list for all its results. And for a variable that it fails to share.

use super::candidate::{CERTAIN, COMMON, Candidate, Change, Kind, PLAUSIBLE};
use super::code::{Code, without_repeats};
use crate::course::mistake::MistakeId::{SharedVariable, WrongReport};
use crate::program::syntax::bindings::assigned;
use crate::program::syntax::functions::{callee, parameters};
use crate::program::syntax::node::Node;
use crate::program::syntax::shapes::{self, Shape};
use crate::program::syntax::tree::{children, is_loop, nodes};

/// Python's `[[0] * m] * n`, with a list of its own for each row.
fn repeated_row(code: &Code, node: Node) -> Option<String> {
    let [outer, sign, count] = ["left", "operator", "right"].map(|field| node.child_by_field_name(field));
    let outer =
        outer.filter(|outer| outer.kind() == "list" && sign.is_some_and(|sign| code.of(sign) == "*"))?;
    let [row] = children(outer)[..] else { return None };
    let count = code.of(count?);
    nodes(row)
        .any(|part| part.kind().starts_with("list"))
        .then(|| format!("[{} for _ in range({count})]", code.of(row)))
}

/// JavaScript's `Array(n).fill(Array(m).fill(0))`, likewise.
fn filled_with_row(code: &Code, node: Node) -> Option<String> {
    let is_fill = |node: Node| node.kind() == "call_expression" && callee(code.source, node) == Some("fill");
    let arguments = Some(node).filter(|&node| is_fill(node))?.child_by_field_name("arguments")?;
    let [row] = children(arguments)[..] else { return None };
    let table = code.of(node.child_by_field_name("function")?);
    (is_fill(row) || ["array", "new_expression"].contains(&row.kind()))
        .then(|| format!("{table}().map(() => {})", code.of(row)))
}

fn rows(code: &Code) -> Candidate {
    let apart = |node: Node| {
        Some(Change::to(node, repeated_row(code, node).or_else(|| filled_with_row(code, node))?))
    };
    Candidate::new(CERTAIN, nodes(code.source.root()).filter_map(apart)).mending(&[SharedVariable])
}

/// A loop around a call declares its counter, if the function does not. In Python it is local anyway.
fn counters(code: &Code, function: Node) -> Candidate {
    let declared = |each_loop: Node| {
        let head = children(each_loop).into_iter().next()?;
        let name = match code.shape(head) {
            Shape::Assignment => head.child_by_field_name("left")?,
            Shape::Name if each_loop.child_by_field_name("kind").is_none() && !code.dialect.is_typed() => {
                head
            }
            _ => return None,
        };
        let is_own = code.scopes.declarations.iter().any(|&own| {
            own != name && code.of(own) == code.of(name) && code.function_around(own) == Some(function)
        });
        let word = if code.dialect.is_typed() { "int" } else { "let" };
        (!is_own).then(|| Change::to(name, format!("{word} {}", code.of(name))))
    };
    let is_around_call = |node: &Node| code.words.has_braces && is_loop(*node) && code.has_call(*node);
    Candidate::new(CERTAIN, nodes(function).filter(is_around_call).filter_map(declared))
        .mending(&[SharedVariable])
}

/// In Python, a name that is set outside is another variable in the function, unless that says `global` or `nonlocal`.
fn unshared_names(code: &Code, function: Node) -> Vec<Candidate> {
    let first =
        function.child_by_field_name("body").and_then(|body| code.statements_in(body).first().copied());
    let Some(first) = first.filter(|_| !code.words.has_braces) else { return Vec::new() };
    let is_set_here =
        |&&name: &&Node| code.function_around(name) == Some(function) && shapes::is_target(code.source, name);
    let names = without_repeats(
        code.scopes.declarations.iter().filter(is_set_here).map(|&name| code.of(name).to_owned()),
    );
    let shared = |name: String| {
        let is_outer = |&&own: &&Node| {
            code.of(own) == name
                && [None, code.function_around(function)].contains(&code.function_around(own))
        };
        let declares_it = |node: Node| {
            shapes::is_declaration(node) && children(node).iter().any(|&own| code.of(own) == name)
        };
        (!nodes(function).skip(1).any(declares_it)).then_some(())?;
        let outer = *code.scopes.declarations.iter().find(is_outer)?;
        let is_outer_local =
            code.function_around(outer).is_some_and(|own| !nodes(own).skip(1).any(declares_it));
        let word = if is_outer_local { "nonlocal" } else { "global" };
        let change = Change::new(Kind::Before, first, format!("{word} {name}"));
        Some(
            Candidate { is_pervasive: true, ..Candidate::new(CERTAIN + 1, [change]) }
                .mending(&[WrongReport])
                .with_motif("share"),
        )
    };
    names.into_iter().filter_map(shared).collect()
}

/// In C++, a parameter that the function changes is a copy, unless it is a reference.
fn unshared_parameters(code: &Code, function: Node) -> Vec<Candidate> {
    let is_changed = |name: Node| {
        let is_it = |&value: &Node| code.of(value).split(['[', '.']).next() == Some(code.of(name));
        code.values
            .iter()
            .copied()
            .filter(is_it)
            .any(|value| shapes::is_target(code.source, value) || code.shape(value) == Shape::Call)
    };
    let names =
        parameters(function).into_iter().filter_map(|parameter| parameter.child_by_field_name("declarator"));
    let copies = names
        .filter(|&name| code.words.has_references && code.shape(name) == Shape::Name && is_changed(name));
    let shared = |name: Node| Candidate {
        is_pervasive: true,
        ..Candidate::replacing(COMMON, name, format!("&{}", code.of(name)))
    };
    copies.map(|name| shared(name).mending(&[WrongReport])).collect()
}

/// A list that is stored or handed on is copied, if the program goes on changing it.
fn copies(code: &Code) -> Vec<Candidate> {
    let Some(pattern) = code.words.copy else { return Vec::new() };
    let changes = |part: Node, name: &str| match code.shape(part) {
        Shape::Call => {
            shapes::receiver(part).is_some_and(|own| code.of(own) == name)
                && part.parent().and_then(shapes::effect) == Some(part)
        }
        Shape::Item => shapes::is_target(code.source, part) && code.of(part).split('[').next() == Some(name),
        _ => false,
    };
    let is_changed = |name: Node| code.values.iter().any(|&part| changes(part, code.of(name)));
    let is_item = |name: Node| name.parent().is_some_and(|outer| code.shape(outer) == Shape::List);
    let user = |name: Node| code.shaped(Shape::Call).find(|&call| shapes::arguments(call).contains(&name));
    let copied = |name: Node| {
        let cost = match user(name) {
            Some(call) if call.parent().and_then(shapes::effect) == Some(call) && !code.has_call(call) => {
                COMMON - 1
            }
            Some(call) if code.calls.contains(&call) || code.first_calls.contains(&call) => PLAUSIBLE,
            _ if is_item(name)
                || name.parent().is_some_and(|outer| {
                    assigned(code.source, outer).is_some_and(|(_, value)| value == name)
                }) =>
            {
                COMMON + 1
            }
            _ => return None,
        };
        let edit = Candidate::replacing(cost, name, pattern.replace("{}", code.of(name)));
        Some(edit.mending(&[SharedVariable]).with_motif(format!("copy {}", code.of(name))))
    };
    code.shaped(Shape::Name).filter(|&name| is_changed(name)).filter_map(copied).collect()
}

pub(super) fn candidates(code: &Code) -> Vec<Candidate> {
    let of_function = |&function: &Node| {
        [vec![counters(code, function)], unshared_names(code, function), unshared_parameters(code, function)]
            .concat()
    };
    code.watched.iter().flat_map(of_function).chain([rows(code)]).chain(copies(code)).collect()
}
