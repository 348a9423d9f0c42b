//! The expressions that name a cell of a grid: `m[r][c]`, `m[r, c]`, `m.get(r).get(c)`, `m[r].charAt(c)`.

use tree_sitter::Node;

use super::functions::callee;
use super::source::Source;
use super::tree::children;

const SUBSCRIPTS: [&str; 4] =
    ["subscript", "subscript_expression", "array_access", "element_access_expression"];
const GETTERS: [&str; 3] = ["get", "charAt", "at"];

/// Something with its indices.
pub(crate) struct Indexed<'a> {
    pub base: Node<'a>,
    pub indices: Vec<Node<'a>>,
}

fn indexed<'a>(source: &Source, node: Node<'a>) -> Option<Indexed<'a>> {
    if SUBSCRIPTS.contains(&node.kind()) {
        let parts = children(node);
        let unlisted = |&part: &Node<'a>| {
            if part.kind().ends_with("argument_list") || part.kind() == "tuple" {
                children(part)
            } else {
                vec![part]
            }
        };
        return Some(Indexed {
            base: *parts.first()?,
            indices: parts[1..].iter().flat_map(unlisted).collect(),
        });
    }
    if !source.grammar.calls.contains(&node.kind()) || !GETTERS.contains(&callee(source, node)?) {
        return None;
    }
    let base = node
        .child_by_field_name("object")
        .or_else(|| node.child_by_field_name("function")?.named_child(0))?;
    let indices = children(node.child_by_field_name("arguments")?);
    (indices.len() == 1).then_some(Indexed { base, indices })
}

/// The grid and the two indices, if the node is a cell.
pub(crate) fn grid_of<'a>(source: &Source, node: Node<'a>) -> Option<Indexed<'a>> {
    let outer = indexed(source, node)?;
    let cell = match indexed(source, outer.base) {
        Some(row) if outer.indices.len() == 1 => {
            Indexed { base: row.base, indices: [row.indices, outer.indices].concat() }
        }
        _ => outer,
    };
    (cell.indices.len() == 2).then_some(cell)
}
