//! Edits for what a program shares by accident: one row for a whole table, or one loop counter for all its calls.
//! And for a result that it fails to share.

use tree_sitter::Node;

use super::candidate::{Candidate, Change, Kind};
use super::solver::SolverText;
use crate::course::mistake::MistakeId::{SharedVariable, WrongReport};
use crate::program::syntax::functions::callee;
use crate::program::syntax::tree::{ancestors, children, is_loop, nodes};

/// Python's `[[0] * m] * n`, with a list of its own for each row.
fn repeated_row(solver: &SolverText, node: Node) -> Option<String> {
    let [outer, sign, count] = ["left", "operator", "right"].map(|field| node.child_by_field_name(field));
    let outer =
        outer.filter(|outer| outer.kind() == "list" && sign.is_some_and(|sign| solver.of(sign) == "*"))?;
    let [row] = children(outer)[..] else { return None };
    let count = solver.of(count?);
    nodes(row)
        .any(|part| part.kind().starts_with("list"))
        .then(|| format!("[{} for _ in range({count})]", solver.of(row)))
}

/// JavaScript's `Array(n).fill(Array(m).fill(0))`, likewise.
fn filled_with_row(solver: &SolverText, node: Node) -> Option<String> {
    let is_fill =
        |node: Node| node.kind() == "call_expression" && callee(solver.source, node) == Some("fill");
    let arguments = Some(node).filter(|&node| is_fill(node))?.child_by_field_name("arguments")?;
    let [row] = children(arguments)[..] else { return None };
    let table = solver.of(node.child_by_field_name("function")?);
    (is_fill(row) || ["array", "new_expression"].contains(&row.kind()))
        .then(|| format!("{table}().map(() => {})", solver.of(row)))
}

fn rows(solver: &SolverText) -> Vec<Change> {
    let apart = |node: Node| {
        let text = repeated_row(solver, node).or_else(|| filled_with_row(solver, node))?;
        Some(Change::new(Kind::Text, node, text))
    };
    nodes(solver.source.root()).filter_map(apart).collect()
}

/// Whether the solver itself declares a variable.
fn is_local(solver: &SolverText, name: &str) -> bool {
    let is_declaration =
        |node: &Node| node.kind().ends_with("declarator") || node.kind().ends_with("declaration");
    let declares_it = |declaration: Node| {
        let parts = [declaration.named_child(0), declaration.child_by_field_name("declarator")];
        parts.into_iter().flatten().any(|part| solver.of(part) == name)
    };
    nodes(solver.function).skip(1).filter(is_declaration).any(declares_it)
}

/// A loop around a call declares its counter, if the function does not. In Python it is local anyway.
fn counters(solver: &SolverText) -> Vec<Change> {
    if !solver.words.has_braces {
        return Vec::new();
    }
    let declared = |each_loop: Node| {
        let head = children(each_loop).into_iter().next()?;
        let name = match head.kind() {
            "assignment_expression" => head.child_by_field_name("left")?,
            "identifier" if each_loop.child_by_field_name("kind").is_none() && !solver.dialect.is_typed() => {
                head
            }
            _ => return None,
        };
        let word = if solver.dialect.is_typed() { "int" } else { "let" };
        (!is_local(solver, solver.of(name)))
            .then(|| Change::new(Kind::Text, name, format!("{word} {}", solver.of(name))))
    };
    let is_around_call =
        |node: &Node| is_loop(*node) && node.kind().starts_with("for") && solver.has_call(*node);
    nodes(solver.function).filter(is_around_call).filter_map(declared).collect()
}

fn names_set<'a>(solver: &SolverText<'a>, node: Node<'a>) -> Vec<&'a str> {
    let left = node.child_by_field_name("left").filter(|_| node.kind().ends_with("assignment"));
    let parts = |left: Node<'a>| if left.kind() == "pattern_list" { children(left) } else { vec![left] };
    left.into_iter()
        .flat_map(parts)
        .filter(|part| part.kind() == "identifier")
        .map(|name| solver.of(name))
        .collect()
}

/// In Python, a name that the script sets is another variable in the function, unless that says `global`.
fn lost_result(solver: &SolverText) -> Option<Candidate> {
    if solver.words.has_braces {
        return None;
    }
    let is_in_script = |node: &Node| !ancestors(*node).any(|outer| outer.kind() == "function_definition");
    let of_script: Vec<&str> =
        nodes(solver.source.root()).filter(is_in_script).flat_map(|node| names_set(solver, node)).collect();
    let is_used_once = |name: &&str| {
        nodes(solver.function).filter(|&node| node.child_count() == 0 && solver.of(node) == *name).count()
            == 1
    };
    let name = nodes(solver.function)
        .flat_map(|node| names_set(solver, node))
        .filter(is_used_once)
        .find(|name| of_script.contains(name))?;
    let first = *solver.lead_up().first()?.first()?;
    let indent = super::layout::indent(&solver.source.text, first.start_byte())?;
    let (at, text) = (first.start_byte(), format!("global {name}\n{indent}"));
    Some(Candidate::new(&[WrongReport], vec![Change { kind: Kind::Text, range: at..at, text }]))
}

pub(super) fn candidates(solver: &SolverText) -> Vec<Candidate> {
    let found = [rows(solver), counters(solver)].into_iter().filter(|changes| !changes.is_empty());
    found.map(|changes| Candidate::new(&[SharedVariable], changes)).chain(lost_result(solver)).collect()
}
