//! The statements that spell a C or C++ function's values. A running program can't be asked for a struct's
//! fields, so those come from the source. `values.h` does the rest.

use super::dialect::Look;
use crate::program::instrument::probes::Probed;
use crate::program::syntax::boards::{BoardSite, Life};
use crate::program::syntax::functions::parameters;
use crate::program::syntax::node::Node;
use crate::program::syntax::source::Source;
use crate::program::syntax::tree::{children, declarators};
use crate::program::syntax::variables::Variable;

const MAX_FIELDS: usize = 6;
const WHOLE_TYPES: [&str; 6] = ["int", "long", "short", "unsigned", "size_t", "ll"];

pub(super) fn is_whole(type_name: &str) -> bool {
    type_name.split(|c: char| !c.is_alphanumeric() && c != '_').all(|word| {
        word.is_empty()
            || WHOLE_TYPES.contains(&word)
            || word == "std"
            || word.trim_start_matches('u').starts_with("int") && word.ends_with("_t")
    })
}

/// Whether a struct is called so, by its own name or a `typedef`.
fn is_named(source: &Source, definition: Node, name: &str) -> bool {
    let alias = definition.parent().filter(|outer| outer.kind() == "type_definition");
    let names = [
        definition.child_by_field_name("name"),
        alias.and_then(|alias| alias.child_by_field_name("declarator")),
    ];
    names.into_iter().flatten().any(|own| source.of(own) == name)
}

/// The fields that anyone may read, and that hold one value each.
fn open_fields<'a>(source: &'a Source, definition: Node) -> Vec<&'a str> {
    let (mut is_open, mut names) = (definition.kind() == "struct_specifier", Vec::new());
    for member in definition.child_by_field_name("body").map(children).unwrap_or_default() {
        if member.kind() == "access_specifier" {
            is_open = source.of(member).starts_with("public");
        }
        let is_plain = !children(member).iter().any(|part| part.kind() == "bitfield_clause");
        if is_open && is_plain && member.kind() == "field_declaration" {
            let declared = member.children_by_field_name("declarator").collect::<Vec<_>>();
            let pointee = |node: Node<'_>| source.of(node).trim_start_matches(['*', ' ']);
            names.extend(
                declared
                    .into_iter()
                    .map(pointee)
                    .filter(|name| name.chars().all(|c| c.is_alphanumeric() || c == '_')),
            );
        }
    }
    names.truncate(MAX_FIELDS);
    names
}

fn fields<'a>(sources: &'a [Source], type_name: &str) -> Vec<&'a str> {
    let name = type_name.split_whitespace().next_back().unwrap_or_default();
    let of_source = |source: &'a Source| {
        let definitions = source.all(&["struct_specifier", "class_specifier"]);
        let named = definitions.filter(|&definition| is_named(source, definition, name));
        named.map(|definition| open_fields(source, definition)).find(|fields| !fields.is_empty())
    };
    sources.iter().find_map(of_source).unwrap_or_default()
}

/// `stars` is how many pointers lead from the variable to its type.
fn spelling(function: &Probed, variable: &str, type_name: &str, stars: usize) -> String {
    let (whole, fields) = (format!("mazetrace_show({variable});"), fields(function.sources, type_name));
    let each = |reach: &str| -> String {
        let field = |(nth, field): (usize, &&str)| {
            let before = if nth == 0 { "{" } else { ", " };
            format!("mazetrace_words(\"{before}{field}: \"); mazetrace_show({variable}{reach}{field}); ")
        };
        fields.iter().enumerate().map(field).collect::<String>() + "mazetrace_words(\"}\");"
    };
    match stars {
        0 if !fields.is_empty() => each("."),
        1 if !fields.is_empty() => {
            format!("{whole} if (mazetrace_can_read({variable}, sizeof *{variable})) {{ {} }}", each("->"))
        }
        _ => whole,
    }
}

pub(super) fn arguments(function: &Probed) -> String {
    let source = function.source;
    let argument = |parameter: Node| {
        let chain: Vec<Node> = declarators(parameter).collect();
        let name = source.of(*chain.last().filter(|name| name.kind() == "identifier")?);
        let type_name = source.of(parameter.child_by_field_name("type")?);
        let count = |kind: &str| chain.iter().filter(|node| node.kind() == kind).count();
        // An array of structs may be empty, so its first is not read.
        let stars = count("pointer_declarator") + 2 * count("array_declarator");
        let is_own_lambda = type_name == "auto" && parameter.prev_named_sibling().is_none();
        (!is_own_lambda).then(|| {
            format!("mazetrace_next(\"\\t{name}=\"); {} ", spelling(function, name, type_name, stars))
        })
    };
    parameters(function.node).into_iter().filter_map(argument).collect()
}

pub(super) fn result(function: &Probed, variable: &str) -> String {
    let type_name = function.result_type();
    let spelling =
        spelling(function, variable, type_name.trim_end_matches(['*', '&']), type_name.matches('*').count());
    let kept =
        fits_a_register(&type_name).then(|| format!("mazetrace_last_result = (long long){variable}; "));
    format!("{}mazetrace_next(\"\\t\"); {spelling} ", kept.unwrap_or_default())
}

fn fits_a_register(type_name: &str) -> bool {
    type_name.ends_with('*')
        || ["bool", "_Bool", "char"].contains(&type_name)
        || (is_whole(type_name) && !type_name.ends_with('&'))
}

/// With no `return`, a function gives what its last call left in the register for results. Probes would spoil that.
pub(super) fn by_luck(function: &Probed) -> String {
    let type_name = function.result_type();
    let is_kept = function.tells_values && fits_a_register(&type_name);
    if is_kept { format!(" return ({type_name})mazetrace_last_result;") } else { String::new() }
}

/// What the runtime needs to spell a variable at any time.
fn thing(Variable { name, dimensions, .. }: &Variable) -> String {
    format!("mazetrace_{}({name})", ["variable", "items_of", "rows_of"][(*dimensions).min(2)])
}

pub(super) fn locals(variables: &[Variable], is_last: bool) -> String {
    let held: String = variables
        .iter()
        .map(|each| format!("mazetrace_hold(\"{}\", {}); ", each.name, thing(each)))
        .collect();
    format!("mazetrace_let_go(); {held}mazetrace_held({});", u8::from(is_last))
}

pub(super) fn shown(function: &Probed, path: &str) -> Option<String> {
    let root = function.root_of(path)?;
    let variable =
        if root.name == path { root } else { Variable { name: path.to_owned(), dimensions: 0, ..root } };
    let guard = |(at, _)| format!("if (mazetrace_can_read({0}, sizeof *{0})) ", &path[..at]);
    let guards: String = path.match_indices("->").map(guard).collect();
    Some(format!("{guards}mazetrace_shown(\"{path}\", {});", thing(&variable)))
}

pub(super) fn list(number: usize, site: &BoardSite, look: Look, thing: &str) -> String {
    let life = match site.life {
        Life::ForNow => "FOR_NOW",
        Life::InCall => "IN_CALL",
        Life::Global => "GLOBAL",
    };
    format!("mazetrace_list({number}, {}, MAZETRACE_{life}, {thing})", look as u8)
}
