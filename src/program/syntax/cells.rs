//! The expressions that name a cell of a grid: `m[r][c]`, `m[r, c]`, `m.get(r).get(c)`, `m[r].charAt(c)`.

use std::collections::HashMap;
use std::ops::Range;

use super::bindings::{Unpacked, as_probed};
use super::functions::{Function, callee};
use super::node::Node;
use super::source::Source;
use super::tree::{ancestors, children, nodes};

const SUBSCRIPTS: [&str; 4] =
    ["subscript", "subscript_expression", "array_access", "element_access_expression"];
/// As many as `grids.c` has room for.
const MAX_SITES: usize = 1000;
const NOT_RUN: [&str; 3] = ["type", "sizeof_expression", "decltype"];
const GETTERS: [&str; 3] = ["get", "charAt", "at"];

/// Something with its indices.
pub(crate) struct Indexed<'a> {
    pub base: Node<'a>,
    pub indices: Vec<Node<'a>>,
}

pub(crate) fn indexed<'a>(source: &Source, node: Node<'a>) -> Option<Indexed<'a>> {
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

/// A place at which the program names a cell. The grid is offered to the runtime there.
#[derive(Clone, Debug)]
pub(crate) struct GridSite {
    pub source: usize,
    pub line: u32,
    /// Where the grid's name stands, and that name without any `this.` before it.
    pub range: Range<usize>,
    pub name: String,
    /// Without blanks. A part of a point is spelt as by the probes, whatever name the function gives it.
    pub indices: [String; 2],
    /// The recursive function that it stands in, as an index.
    pub function: Option<usize>,
    /// What the events call it. That is its index, unless `sites_by_grid` made it.
    pub number: usize,
}

impl GridSite {
    pub fn has_same_grid(&self, other: &Self) -> bool {
        (&self.name, self.function) == (&other.name, other.function)
    }
}

/// Whether it is a name, or a field of one. Naming it twice then does no harm.
pub(super) fn is_plain_name(source: &Source, node: Node) -> bool {
    let is_part = |c: char| c.is_alphanumeric() || "_$.".contains(c);
    source.of(node).replace("->", ".").chars().all(is_part) && !node.kind().contains("string")
}

pub(super) fn last_name(text: &str) -> String {
    text.rsplit(['.', '>']).next().unwrap_or_default().to_owned()
}

fn recursion_around(node: Node, recursive: &[Function]) -> Option<usize> {
    ancestors(node).find_map(|outer| recursive.iter().position(|function| function.node == outer.id()))
}

fn all_sites(sources: &[Source], recursive: &[Function]) -> Vec<GridSite> {
    let mut sites = Vec::new();
    for (index, source) in sources.iter().enumerate().filter(|(_, source)| !source.is_support) {
        let is_recursive = |node: &Node| recursive.iter().any(|function| function.node == node.id());
        let functions = source.all(source.grammar.functions).filter(is_recursive);
        let unpacked: HashMap<usize, Unpacked> =
            functions.map(|node| (node.id(), Unpacked::of(source, node))).collect();
        for node in nodes(source.root()) {
            let Some(Indexed { base, indices }) = grid_of(source, node) else { continue };
            let is_apart = |outer: Node| outer.is_error() || NOT_RUN.contains(&outer.kind());
            if is_plain_name(source, base) && !ancestors(node).any(is_apart) {
                let function = recursion_around(node, recursive);
                let names = function.and_then(|function| unpacked.get(&recursive[function].node));
                let meaning =
                    |code: &str| names.map_or_else(|| as_probed(code), |names| names.meaning_of(code));
                sites.push(GridSite {
                    number: sites.len(),
                    source: index,
                    line: node.line(),
                    range: base.byte_range(),
                    name: last_name(source.of(base)),
                    indices: [0, 1].map(|nth| meaning(source.of(indices[nth]))),
                    function,
                });
            }
        }
    }
    sites
}

pub(crate) fn sites(sources: &[Source], recursive: &[Function]) -> Vec<GridSite> {
    all_sites(sources, recursive).into_iter().take(MAX_SITES).collect()
}

/// For a text with many edits in it, any of which may be the first to name a cell: a grid's sites share a number.
pub(crate) fn sites_by_grid(sources: &[Source], recursive: &[Function]) -> Vec<GridSite> {
    let all = all_sites(sources, recursive);
    let first =
        |site: &GridSite| all.iter().position(|other| other.has_same_grid(site)).unwrap_or(site.number);
    all.iter().map(|site| GridSite { number: first(site), ..site.clone() }).collect()
}

/// The variables that have an element set outside the recursion, as in `maze[7][7] = 9`.
pub(crate) fn stamped(sources: &[Source], recursive: &[Function]) -> Vec<String> {
    let mut names = Vec::new();
    for source in sources {
        let assignments = source.all(&["assignment", "assignment_expression"]);
        for assignment in assignments.filter(|&node| recursion_around(node, recursive).is_none()) {
            let whole = std::iter::successors(assignment.child_by_field_name("left"), |&node| {
                Some(indexed(source, node)?.base)
            });
            names.extend(whole.skip(1).last().map(|name| last_name(source.of(name))));
        }
    }
    names
}
