//! Parses a text, and corrects the one reading that the grammar of C++ gets wrong in tests of the bounds.
//!
//! Without types, `x < N && y >= 0` is also the template `x<N && y>`, followed by `= 0`.

use tree_sitter::Parser;

use super::grammar::Grammar;
use super::node::{Node, Tree};
use super::tree::{children, nodes};

/// Correcting one reading may bring out another.
const MAX_CORRECTIONS: usize = 4;

/// The place of the `>` that ends the arguments of a template, if they are joined as tests are.
fn false_end(node: Node) -> Option<usize> {
    let is_joined = |argument: &Node| {
        argument
            .child_by_field_name("operator")
            .is_some_and(|word| ["&&", "||", "and", "or"].contains(&word.kind()))
    };
    (node.kind() == "template_argument_list" && children(node).iter().any(is_joined))
        .then(|| node.end_byte() - 1)
}

/// Such a `>` is shown to the parser as `<`. So a node's kind may not be its sign, which is to be read from the text.
pub(super) fn tree_of(text: &str, grammar: &'static Grammar) -> Option<Tree> {
    let (mut parser, language) = (Parser::new(), (grammar.parser)());
    parser.set_language(&language).ok()?;
    let has_templates = language.id_for_node_kind("template_argument_list", true) != 0;
    let mut parse = |text: &[u8]| Some(Tree::copied(&parser.parse(text, None)?, grammar.names()));
    let (mut tree, mut shown) = (parse(text.as_bytes())?, text.as_bytes().to_vec());
    for _ in (0..MAX_CORRECTIONS).filter(|_| has_templates) {
        let mut ends: Vec<usize> = nodes(tree.root()).filter_map(false_end).collect();
        ends.retain(|&at| shown[at] == b'>');
        if ends.is_empty() {
            break;
        }
        ends.into_iter().for_each(|at| shown[at] = b'<');
        tree = parse(&shown)?;
    }
    Some(tree)
}
