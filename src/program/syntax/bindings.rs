//! The names that a solver gives to the parts of a point, as in `r, c = pos`. Edits then use those.

use tree_sitter::Node;

use super::bounds::assigned;
use super::solver::SolverText;
use crate::program::syntax::tree::{children, nodes};

/// A name, and what it is given, spelt as `Known` spells a part of the position.
struct Binding<'a> {
    name: &'a str,
    value: String,
}

fn bindings<'a>(solver: &SolverText<'a>, target: Node<'a>, value: Node<'a>) -> Vec<Binding<'a>> {
    let whole = solver.of(value).replace("->", ".");
    let each = |part: &dyn Fn(usize, &str) -> String| {
        let names = children(target).into_iter().map(|name| solver.of(name)).enumerate();
        names.map(|(nth, name)| Binding { name, value: part(nth, name) }).collect()
    };
    match (target.kind(), value.kind()) {
        ("identifier", _) => vec![Binding { name: solver.of(target), value: whole }],
        (_, "expression_list" | "tuple" | "array") => {
            let pairs = children(target).into_iter().zip(children(value));
            pairs.flat_map(|(target, value)| bindings(solver, target, value)).collect()
        }
        ("pattern_list" | "tuple_pattern" | "array_pattern", _) => each(&|nth, _| format!("{whole}[{nth}]")),
        ("object_pattern", _) => each(&|_, name| format!("{whole}.{name}")),
        ("structured_binding_declarator", _) => {
            each(&|nth, _| format!("{whole}.{}", if nth == 0 { "first" } else { "second" }))
        }
        _ => Vec::new(),
    }
}

/// The first name that is given a part of the position and nothing else. Without one, the part itself.
pub(super) fn name_of(solver: &SolverText, part: &str) -> String {
    let assignments = nodes(solver.function).filter_map(|node| assigned(solver, node));
    let all: Vec<Binding> = assignments.flat_map(|(target, value)| bindings(solver, target, value)).collect();
    let is_set_once = |name: &str| all.iter().filter(|other| other.name == name).count() == 1;
    let is_of_point = part.contains(['.', '[']);
    let own = all.iter().find(|binding| is_of_point && binding.value == part && is_set_once(binding.name));
    own.map_or(part, |binding| binding.name).to_owned()
}
