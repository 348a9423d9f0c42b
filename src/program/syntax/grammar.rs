//! What a language's syntax trees call the things that we look for.

use std::sync::OnceLock;

use super::node::Names;

/// The `statements` of the languages that have braces. One list serves them all, since no name has two meanings.
pub(crate) const BRACED_STATEMENTS: &[&str] = &[
    "expression_statement",
    "return_statement",
    "break_statement",
    "continue_statement",
    "throw_statement",
    "declaration",
    "lexical_declaration",
    "variable_declaration",
    "local_variable_declaration",
    "local_declaration_statement",
    "for_statement",
    "for_in_statement",
    "for_range_loop",
    "foreach_statement",
    "enhanced_for_statement",
    "switch_statement",
];

/// Kinds of node.
pub(crate) struct Grammar {
    pub parser: fn() -> tree_sitter::Language,
    /// Empty at first.
    pub names: OnceLock<Names>,
    /// Anything with a `return` of its own.
    pub functions: &'static [&'static str],
    /// Those of the functions that no probe can be put into.
    pub unprobed: &'static [&'static str],
    /// The statements that another can be put in front of, on the same line.
    pub statements: &'static [&'static str],
    pub calls: &'static [&'static str],
    pub lists: &'static [&'static str],
    pub strings: &'static [&'static str],
}

impl Grammar {
    pub(super) fn names(&self) -> &Names {
        self.names.get_or_init(|| Names::of(&(self.parser)()))
    }
}
