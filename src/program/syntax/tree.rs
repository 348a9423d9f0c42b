//! Walking a syntax tree.

use super::node::Node;

/// A node and all below it, in source order.
pub(crate) fn nodes(root: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    nodes_without(root, |_| false)
}

/// The same, but for the nodes that are left out and all below those.
pub(crate) fn nodes_without<'a>(
    root: Node<'a>,
    is_left_out: impl Fn(Node<'a>) -> bool,
) -> impl Iterator<Item = Node<'a>> {
    root.walk(is_left_out)
}

pub(crate) fn children(node: Node<'_>) -> Vec<Node<'_>> {
    let is_code = |child: &Node| !child.kind().ends_with("comment") && child.kind() != "line_continuation";
    node.named_children().filter(is_code).collect()
}

pub(crate) fn ancestors(node: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    std::iter::successors(node.parent(), Node::parent)
}

pub(crate) fn is_loop(node: Node) -> bool {
    let kinds = ["for_", "foreach_", "enhanced_for_", "while_", "do_"];
    node.is_named()
        && kinds.iter().any(|kind| node.kind().starts_with(kind))
        && node.kind() != "for_in_clause"
}

/// The chain of declarators that C wraps around a name: pointers, references, parameters.
pub(crate) fn declarators(node: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    let inner = |node: &Node<'_>| node.kind() == "reference_declarator";
    std::iter::successors(node.child_by_field_name("declarator"), move |node| {
        node.child_by_field_name("declarator").or_else(|| node.named_child(0).filter(|_| inner(node)))
    })
}
