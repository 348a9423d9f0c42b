//! A source text as tokens, without its comments and its layout, for comparing programs.

use super::language::{BUILT, dialect};
use super::syntax::source::Source;
use super::syntax::tree::nodes;
use crate::course::language::Language;
use crate::program::syntax::node::Node;

pub(crate) struct Token {
    /// A string's content is left out, since it is as easily changed as a name.
    pub text: String,
    /// Whether the program's author chose it.
    pub is_name: bool,
    pub line: u32,
}

/// Empty if the text is past the limits of a source, or in a language that this build does not read.
pub(crate) fn of(language: Language, text: &str) -> Vec<Token> {
    let parse = || Source::parse("", text.as_bytes(), dialect(language).grammar(), false).ok();
    let Some(source) = BUILT.contains(&language).then(parse).flatten() else { return Vec::new() };
    let is_code = |kind: &str| !["comment", "string", "escape"].iter().any(|word| kind.contains(word));
    let leaves = nodes(source.root()).filter(|node| node.is_leaf() && is_code(node.kind()));
    // Braces may be added or left out, and a semicolon says nothing.
    let leaves = leaves.filter(|node| !["{", "}", ";"].contains(&node.kind()));
    let token = |node: Node| Token {
        text: source.text[node.byte_range()].to_owned(),
        is_name: node.kind().ends_with("identifier"),
        line: node.line(),
    };
    leaves.map(token).collect()
}
