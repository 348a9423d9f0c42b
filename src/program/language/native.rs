//! What C and C++ share: their grammar, and the probes' runtime.

use std::sync::OnceLock;

use super::dialect::{OwnFile, template};
use super::native_values::{self, is_whole};
use super::{stand_ins, visual_studio};
use crate::program::instrument::probes::Probed;
use crate::program::instrument::steady::with_seed;
use crate::program::project::Project;
use crate::program::syntax::functions::{self, own_nodes, parameters};
use crate::program::syntax::grammar::{BRACED_STATEMENTS, Grammar};
use crate::program::syntax::node::Node;
use crate::program::syntax::source::{Around, Edit, Source};
use crate::program::syntax::tree::{children, declarators, nodes};

pub(super) const RUNTIME: &str = "mazetrace_";
pub(super) const HEADERS: &[&str] = &["h", "hpp"];

pub(super) const fn grammar(parser: fn() -> tree_sitter::Language) -> Grammar {
    Grammar {
        parser,
        names: OnceLock::new(),
        functions: &["function_definition", "lambda_expression"],
        unprobed: &[],
        statements: BRACED_STATEMENTS,
        calls: &["call_expression"],
        lists: &["initializer_list"],
        strings: &["string_literal"],
    }
}

pub(super) fn adaptations(project: &Project, source: &Source) -> Vec<Edit> {
    // With a buffer of its own, `cout` would print long after the call that wrote to it.
    let is_unsyncing =
        |call: &Node| project.tells_values && functions::callee(source, *call) == Some("sync_with_stdio");
    let switches = source
        .all(source.grammar.calls)
        .filter(is_unsyncing)
        .filter_map(|call| call.child_by_field_name("arguments"));
    let synced =
        switches.map(|arguments| source.replace_keeping_lines(arguments.byte_range(), "(true)".to_owned()));
    synced.chain(visual_studio::adaptations(project, source)).collect()
}

pub(super) fn headers() -> [OwnFile; 2] {
    [
        OwnFile::new("mazetrace/probe.h", template!("probes/probe.h")),
        OwnFile::new("mazetrace/values.h", template!("probes/values.h")),
    ]
}

pub(super) fn own_files() -> Vec<OwnFile> {
    stand_ins::headers().chain(headers()).collect()
}

/// The runtime itself fixes the clock.
pub(super) fn without_chance(source: &Source, node: Node) -> Option<Edit> {
    match (node.kind(), source.of(node)) {
        ("call_expression", _) if functions::callee(source, node) == Some("srand") => {
            with_seed(source, node, RUNTIME)
        }
        ("qualified_identifier" | "type_identifier", "std::random_device" | "random_device") => {
            Some(Edit::replace(node.byte_range(), "mazetrace_device"))
        }
        _ => None,
    }
}

/// The names of all fields in the program that hold whole numbers.
fn whole_fields(sources: &[Source]) -> Vec<&str> {
    let mut names = vec!["first", "second"];
    for source in sources {
        let has_whole_type =
            |field: &Node| field.child_by_field_name("type").is_some_and(|name| is_whole(source.of(name)));
        let declared = source.all(&["field_declaration"]).filter(has_whole_type).flat_map(children);
        names.extend(declared.filter(|node| node.kind() == "field_identifier").map(|node| source.of(node)));
    }
    names
}

/// The whole-number fields of a parameter that the function uses, as `p.x` or `p->x`.
fn fields_used(function: &Probed, parameter: &str, whole_fields: &[&str]) -> Vec<String> {
    let source = function.source;
    let part = |node: &Node, field: &str| node.child_by_field_name(field).map(|part| source.of(part));
    let is_wanted = |node: &Node| {
        node.kind() == "field_expression"
            && part(node, "argument") == Some(parameter)
            && part(node, "field").is_some_and(|field| whole_fields.contains(&field))
    };
    nodes(function.node)
        .filter(is_wanted)
        .map(|node| source.of(node).replace(char::is_whitespace, ""))
        .collect()
}

/// A running program can't be asked, so these are the expressions that the source shows to be whole numbers.
/// `may_be_whole` tells that from the name of a parameter's type.
pub(super) fn whole_numbers(function: &Probed, may_be_whole: fn(&str) -> bool) -> Vec<String> {
    let whole_fields = whole_fields(function.sources);
    let mut numbers: Vec<String> = Vec::new();
    for parameter in parameters(function.node) {
        let chain: Vec<Node> = declarators(parameter).collect();
        let name = chain.last().filter(|name| name.kind() == "identifier");
        let (Some(&name), Some(type_name)) = (name, parameter.child_by_field_name("type")) else { continue };
        let (name, type_name) = (function.source.of(name), function.source.of(type_name));
        let is_scalar = chain.iter().all(|node| matches!(node.kind(), "identifier" | "reference_declarator"));
        let is_pair = type_name.contains("pair<")
            && !["vector", "set", "stack"].iter().any(|many| type_name.contains(many));
        let mut parts = fields_used(function, name, &whole_fields);
        if is_scalar && is_pair {
            parts = vec![format!("{name}.first"), format!("{name}.second")];
        } else if is_scalar && parts.is_empty() && may_be_whole(type_name) {
            parts.push(name.to_owned());
        }
        for part in parts {
            if !numbers.contains(&part) {
                numbers.push(part);
            }
        }
    }
    numbers
}

/// `kind` is the letter for the value in the events, or 0 if it is `number`.
pub(super) fn give(line: u32, kind: &str, number: &str) -> String {
    format!("mazetrace_give(mazetrace_call, {line}, {kind}, {number});")
}

/// `as_number` gives the expression that turns one of the `numbers` into a `long long`.
pub(super) fn around_body(
    function: &Probed,
    numbers: &[String],
    as_number: fn(&str) -> String,
    last_line: u32,
    end: &str,
) -> Around {
    let (told, numbers) = if function.tells_values {
        (native_values::arguments(function), &[][..])
    } else {
        (String::new(), numbers)
    };
    let format: String = numbers.iter().map(|name| format!("\\t{}=%lld", name.replace("->", "."))).collect();
    let values: String = numbers.iter().map(|name| format!(", {}", as_number(name))).collect();
    // Not `int`, which programs for online judges define as `long long`.
    let declaration = "signed mazetrace_call __attribute__((cleanup(mazetrace_leave)))";
    let mut returns = own_nodes(function.source, function.node, &["return_statement"]);
    let is_valueless = match function.result_type().as_str() {
        "auto" => returns.all(|exit| children(exit).is_empty()),
        type_name => type_name == "void",
    };
    // A function that falls off its end without a value would behave differently with probes, so that is reported itself.
    let end = if is_valueless {
        end.to_owned()
    } else {
        give(last_line, "'z'", "0") + &native_values::by_luck(function)
    };
    Around {
        before: format!(
            "{told}{declaration} = mazetrace_enter({}, \"{format}\"{values}); {{",
            function.number
        ),
        after: format!("}} {end}"),
    }
}
