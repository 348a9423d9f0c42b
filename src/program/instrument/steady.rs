//! Changes that make a run quick, and the same each time.

use tree_sitter::Node;

use crate::program::syntax::functions::callee;
use crate::program::syntax::source::{Edit, Source};
use crate::program::syntax::tree::children;

/// Pauses that animate the search would only use up the time limit.
pub(crate) fn without_pauses(source: &Source) -> impl Iterator<Item = Edit> {
    source.all(source.grammar.calls).filter_map(|call| {
        let nothing = match callee(source, call)? {
            "sleep" | "Sleep" | "usleep" => "0",
            "sleep_for" => "std::chrono::seconds(0)",
            _ => return None,
        };
        let [time] = children(call.child_by_field_name("arguments")?)[..] else { return None };
        (!source.of(time).contains('\n')).then(|| Edit::replace(time.byte_range(), nothing))
    })
}

/// Takes every seed from the runtime, so that a random maze repeats. Python's and Node's runtimes need no edit.
pub(crate) fn with_fixed_lots(source: &Source, runtime: &str) -> Vec<Edit> {
    let kinds = &[
        "call_expression",
        "method_invocation",
        "object_creation_expression",
        "qualified_identifier",
        "type_identifier",
    ];
    let edit = |node: Node| {
        let part = |field: &str| node.child_by_field_name(field);
        let seeded = |arguments: Node| {
            source.replace_keeping_lines(arguments.byte_range(), format!("({runtime}seed())"))
        };
        match (node.kind(), source.of(node)) {
            ("method_invocation", "Math.random()") => {
                Some(Edit::replace(node.byte_range(), format!("{runtime}random()")))
            }
            ("call_expression", _) if callee(source, node) == Some("srand") => part("arguments").map(seeded),
            ("object_creation_expression", _)
                if source.of(part("type")?).rsplit('.').next() == Some("Random") =>
            {
                part("arguments").map(seeded)
            }
            (_, "std::random_device" | "random_device")
                if node.parent()?.kind() != "qualified_identifier" =>
            {
                Some(Edit::replace(node.byte_range(), "mazetrace_device"))
            }
            _ => None,
        }
    };
    source.all(kinds).filter_map(edit).collect()
}
