//! The constants in a program that may be the symbols of its maze, or the name of its file.

use std::ops::Range;

use super::node::Node;
use super::rows::unquoted;
use super::source::Source;
use super::tree::{ancestors, nodes};

const NUMBERS: [&str; 5] =
    ["integer", "number", "number_literal", "integer_literal", "decimal_integer_literal"];
const CHARACTERS: [&str; 2] = ["char_literal", "character_literal"];
const DATA_EXTENSIONS: [&str; 9] = ["txt", "dat", "in", "inp", "csv", "map", "maze", "maz", "data"];

fn own(sources: &[Source]) -> impl Iterator<Item = (&Source, Node<'_>)> {
    let own = sources.iter().filter(|source| !source.is_support);
    own.flat_map(|source| nodes(source.root()).filter(Node::is_named).map(move |node| (source, node)))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Short {
    Digit(u32),
    Character(char),
}

/// Each once. The characters that something is compared with come first.
pub(crate) fn short(sources: &[Source]) -> Vec<Short> {
    let (mut compared, mut others) = (Vec::new(), Vec::new());
    for (source, node) in own(sources) {
        let compares = |outer: Node| ["==", "!=", " in "].iter().any(|sign| source.of(outer).contains(sign));
        if NUMBERS.contains(&node.kind()) {
            others.extend(source.of(node).parse().ok().filter(|&number| number < 10).map(Short::Digit));
        } else if CHARACTERS.contains(&node.kind()) || source.grammar.strings.contains(&node.kind()) {
            let list = if ancestors(node).take(2).any(compares) { &mut compared } else { &mut others };
            list.extend(unquoted(source.of(node)).parse().map(Short::Character));
        }
    }
    let mut constants = Vec::new();
    for constant in compared.into_iter().chain(others) {
        if !constants.contains(&constant) {
            constants.push(constant);
        }
    }
    constants
}

/// A string that names a file of data.
#[derive(Clone, Debug)]
pub(crate) struct FileName {
    pub source: usize,
    pub range: Range<usize>,
    /// Without its folders.
    pub name: String,
}

pub(crate) fn file_names(sources: &[Source]) -> Vec<FileName> {
    let mut names = Vec::new();
    for (index, source) in sources.iter().enumerate() {
        for string in source.all(source.grammar.strings) {
            let name = unquoted(source.of(string)).rsplit(['/', '\\']).next().unwrap_or_default();
            let is_data = name.rsplit_once('.').is_some_and(|(stem, extension)| {
                let is_plain = |c: char| c.is_alphanumeric() || "_-.".contains(c);
                (1..60).contains(&stem.len())
                    && stem.chars().all(is_plain)
                    && DATA_EXTENSIONS.contains(&extension.to_lowercase().as_str())
            });
            if is_data && !source.of(string).contains('\n') {
                names.push(FileName { source: index, range: string.byte_range(), name: name.to_owned() });
            }
        }
    }
    names.truncate(16);
    names
}
