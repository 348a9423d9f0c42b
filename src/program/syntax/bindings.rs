//! What a function assigns to its names, and so what it calls the parts of a point, as after `r, c = pos`.

use std::collections::HashMap;

use super::node::Node;
use super::source::Source;
use super::tree::{children, nodes};

/// The target and the value of a declaration or an assignment.
pub(crate) fn assigned<'a>(source: &Source, node: Node<'a>) -> Option<(Node<'a>, Node<'a>)> {
    let is_it = matches!(
        node.kind(),
        "variable_declarator" | "init_declarator" | "assignment" | "assignment_expression"
    );
    let has_sign = is_it && node.children().any(|part| source.of(part) == "=");
    let parts = children(node);
    Some((*parts.first()?, *parts.last()?)).filter(|_| has_sign)
}

/// A part of a point as the probes spell it: `p.0` for `p[0]`, and `p.row` for `p->row`.
pub(super) fn as_probed(code: &str) -> String {
    code.split_whitespace().collect::<String>().replace("->", ".").replace("[0]", ".0").replace("[1]", ".1")
}

struct Binding<'a> {
    name: &'a str,
    /// As the probes spell it.
    value: String,
}

fn bindings<'a>(source: &'a Source, target: Node<'a>, value: Node<'a>) -> Vec<Binding<'a>> {
    let whole = as_probed(source.of(value));
    let each = |field: &dyn Fn(usize, &str) -> String| {
        let names = children(target).into_iter().map(|name| source.of(name)).enumerate();
        names.map(|(nth, name)| Binding { name, value: format!("{whole}.{}", field(nth, name)) }).collect()
    };
    match (target.kind(), value.kind()) {
        ("identifier", _) => vec![Binding { name: source.of(target), value: whole }],
        (_, "expression_list" | "tuple" | "array") => {
            let pairs = children(target).into_iter().zip(children(value));
            pairs.flat_map(|(target, value)| bindings(source, target, value)).collect()
        }
        ("pattern_list" | "tuple_pattern" | "array_pattern", _) => each(&|nth, _| nth.to_string()),
        ("object_pattern", _) => each(&|_, name| name.to_owned()),
        ("structured_binding_declarator", _) => {
            each(&|nth, _| if nth == 0 { "first" } else { "second" }.to_owned())
        }
        _ => Vec::new(),
    }
}

/// The names in one function that are given a part of something, and nothing else.
pub(crate) struct Unpacked<'a>(Vec<Binding<'a>>);

impl<'a> Unpacked<'a> {
    pub fn of(source: &'a Source, function: Node<'a>) -> Self {
        let assignments = nodes(function).filter_map(|node| assigned(source, node));
        let mut all: Vec<Binding> =
            assignments.flat_map(|(target, value)| bindings(source, target, value)).collect();
        let mut times: HashMap<&str, usize> = HashMap::new();
        all.iter().for_each(|binding| *times.entry(binding.name).or_default() += 1);
        all.retain(|binding| times[binding.name] == 1 && binding.value.contains('.'));
        Self(all)
    }

    /// The name that a part is given, or else its own code.
    pub fn name_of(&self, code: &str) -> String {
        let part = as_probed(code);
        self.0.iter().find(|binding| binding.value == part).map_or(code, |binding| binding.name).to_owned()
    }

    /// What some code stands for, as the probes spell it.
    pub fn meaning_of(&self, code: &str) -> String {
        self.0
            .iter()
            .find(|binding| binding.name == code)
            .map_or_else(|| as_probed(code), |binding| binding.value.clone())
    }
}
