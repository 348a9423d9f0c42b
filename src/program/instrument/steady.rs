//! Changes that make a run quick, and the same each time.

use crate::program::syntax::effects::arguments;
use crate::program::syntax::functions::callee;
use crate::program::syntax::node::Node;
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

/// Whether a call or a constructor is given one number, and so draws the same lots in every run already.
pub(crate) fn has_own_seed(source: &Source, node: Node) -> bool {
    matches!(arguments(node)[..], [seed] if source.of(seed).starts_with(|c: char| c.is_ascii_digit()))
}

/// Gives a call or a constructor a seed of the runtime's, in place of its own arguments.
#[cfg(feature = "programs")]
pub(crate) fn with_seed(source: &Source, call: Node, runtime: &str) -> Option<Edit> {
    let arguments = call.child_by_field_name("arguments")?;
    Some(source.replace_keeping_lines(arguments.byte_range(), format!("({runtime}seed())")))
}

/// For Java and C#: gives `new Random(…)` such a seed.
#[cfg(feature = "programs")]
pub(crate) fn with_seeded_generator(source: &Source, node: Node, runtime: &str) -> Option<Edit> {
    let class = node.child_by_field_name("type").filter(|_| node.kind() == "object_creation_expression")?;
    with_seed(source, node, runtime).filter(|_| source.of(class).rsplit('.').next() == Some("Random"))
}
