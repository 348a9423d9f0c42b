//! Edits of a `while` that never ends.

use super::candidate::{COMMON, Candidate, Change, Kind};
use super::code::{Code, without_repeats};
use crate::program::syntax::node::Node;
use crate::program::syntax::shapes::{self, Shape, written};
use crate::program::syntax::tree::nodes;

/// The names in its test, if the loop changes none of them.
fn standing_names<'a>(code: &Code<'a>, whole: Node<'a>) -> Vec<String> {
    let parts = shapes::condition(code.source, whole).into_iter().flat_map(nodes);
    let names = parts.filter(|&part| code.shape(part) == Shape::Name && shapes::is_value(code.source, part));
    let names = without_repeats(names.map(|name| code.of(name).to_owned()));
    let mut targets = nodes(whole).filter_map(|part| written(code.source, part));
    if targets.any(|target| names.iter().any(|name| name == code.of(target))) { Vec::new() } else { names }
}

/// It was meant as an `if`, or it lacks the step of its counter.
fn of_loop<'a>(code: &Code<'a>, whole: Node<'a>) -> Vec<Candidate> {
    let names = standing_names(code, whole);
    let word = whole.child(0).filter(|_| !names.is_empty());
    let last = shapes::body(whole).and_then(|body| code.statements_in(body).pop());
    let steps = names.iter().flat_map(|name| ["+=", "-="].map(|sign| format!("{name} {sign} 1")));
    let step = |text: String| {
        Some(Change::new(Kind::After, last.filter(|&own| code.is_anchor(own))?, code.statement(&text)))
    };
    let changes = word.map(|word| Change::to(word, "if")).into_iter().chain(steps.filter_map(step));
    changes.map(|change| Candidate::new(COMMON, [change])).collect()
}

pub(super) fn candidates(code: &Code) -> Vec<Candidate> {
    let loops =
        code.statements.iter().filter(|&&each| each.kind() == "while_statement" && code.is_watched(each));
    loops.flat_map(|&whole| of_loop(code, whole)).collect()
}
