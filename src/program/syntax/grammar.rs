//! What a language's syntax trees call the things that we look for.

/// Kinds of node.
pub(crate) struct Grammar {
    pub parser: fn() -> tree_sitter::Language,
    /// Anything with a `return` of its own.
    pub functions: &'static [&'static str],
    /// Those of the functions that no probe can be put into.
    pub unprobed: &'static [&'static str],
    pub calls: &'static [&'static str],
    pub lists: &'static [&'static str],
    pub strings: &'static [&'static str],
}
