//! Where a solver keeps its maze and its marks: in grids, or in a set.

use super::known::{Known, MARK_NAMES};
use crate::program::repair::code::{Code, without_repeats};
use crate::program::syntax::bindings::assigned;
use crate::program::syntax::cells::{Indexed, grid_of};
use crate::program::syntax::functions::callee;
use crate::program::syntax::node::Node;
use crate::program::syntax::shapes::{self, Shape, arguments, binaries};
use crate::program::syntax::tree::nodes;

/// A method that adds to a set, and one that may ask for an item in the same kind of set.
const METHODS: [(&str, &str); 7] = [
    ("add", "contains"),
    ("add", "has"),
    ("append", "contains"),
    ("Add", "Contains"),
    ("insert", "count"),
    ("push", "includes"),
    ("push", "contains"),
];

pub(super) struct Table<'a> {
    pub name: &'a str,
    /// One of its cells.
    pub cell: Node<'a>,
    /// The constants that its cells are compared with, and those that are written into them.
    pub compared: Vec<String>,
    pub written: Vec<String>,
}

/// The cells that some code names. A table of steps is read at fixed places, and is left out.
pub(super) fn cells_in<'a>(code: &Code<'a>, node: Node<'a>) -> Vec<(Node<'a>, Indexed<'a>)> {
    let cells = nodes(node).filter_map(|inner| Some((inner, grid_of(code.source, inner)?)));
    cells.filter(|(_, cell)| !code.shape(shapes::bare(cell.indices[1])).is_constant()).collect()
}

/// The grid whose cell a node is, or holds a copy of, as after `here = m[r][c]`.
pub(super) fn grid_name<'a>(code: &Code<'a>, node: Node<'a>) -> Option<&'a str> {
    let copied = || {
        let mut values = nodes(code.function_around(node)?).filter_map(|each| assigned(code.source, each));
        values
            .find_map(|(name, value)| grid_of(code.source, value).filter(|_| code.of(name) == code.of(node)))
    };
    let cell = grid_of(code.source, node).or_else(|| (code.shape(node) == Shape::Name).then(copied)?)?;
    (!code.shape(shapes::bare(cell.indices[1])).is_constant()).then(|| code.of(cell.base))
}

/// The two sides of a comparison, of `equals`, or of an assignment, either way round.
pub(super) fn sides<'a>(code: &Code<'a>, node: Node<'a>) -> Vec<[Node<'a>; 2]> {
    let by_method = (code.shape(node) == Shape::Call
        && matches!(callee(code.source, node), Some("equals" | "Equals")))
    .then(|| Some([shapes::receiver(node)?, arguments(node).pop()?]));
    let pairs = binaries(node).into_iter().map(|own| [own.left, own.right]).chain(by_method.flatten());
    pairs.flat_map(|[one, other]| [[one, other], [other, one]]).collect()
}

impl<'a> Table<'a> {
    pub fn all(code: &Code<'a>) -> Vec<Self> {
        let mut tables: Vec<Self> = Vec::new();
        for (cell, indexed) in code.watched.iter().flat_map(|&function| cells_in(code, function)) {
            let name = code.of(indexed.base);
            let constants = |shapes: &[Shape]| {
                let met = code
                    .values
                    .iter()
                    .filter(|&&value| code.is_watched(value) && shapes.contains(&code.shape(value)));
                let of_cells = met
                    .flat_map(|&value| sides(code, value))
                    .filter(|&[own, _]| grid_name(code, own) == Some(name));
                let is_plain = |&other: &Node| {
                    grid_name(code, other).is_none()
                        && !matches!(code.shape(other), Shape::Call | Shape::Arithmetic)
                };
                without_repeats(
                    of_cells.map(|[_, other]| other).filter(is_plain).map(|other| code.of(other).to_owned()),
                )
            };
            if tables.iter().all(|table| table.name != name) {
                let (compared, written) =
                    (constants(&[Shape::Comparison, Shape::Call]), constants(&[Shape::Assignment]));
                tables.push(Self { name, cell, compared, written });
            }
        }
        tables
    }

    pub fn holds_truths(&self) -> bool {
        let is_truth = |value: &String| ["true", "false"].contains(&value.to_lowercase().as_str());
        self.compared.iter().chain(&self.written).any(is_truth)
            || (self.compared.is_empty() && self.written.is_empty())
    }

    /// Whether it may be the maze, and not a table of visits.
    pub fn may_be_maze(&self, known: &Known) -> bool {
        !self.holds_truths() || ["true", "false"].contains(&known.wall.to_lowercase().as_str())
    }

    pub fn is_named_for_marks(&self) -> bool {
        MARK_NAMES.iter().any(|word| self.name.to_lowercase().contains(word))
    }

    pub fn cell_at(&self, code: &Code, point: &[String; 2]) -> String {
        let indices = grid_of(code.source, self.cell).map(|own| own.indices).unwrap_or_default();
        code.with(self.cell, &indices.into_iter().zip(point.clone()).collect::<Vec<_>>())
    }
}

/// A set or a list of the cells that have been seen.
pub(super) struct Set<'a> {
    pub name: &'a str,
    /// What it is asked for or given, which names one cell.
    pub item: Node<'a>,
    /// The methods that add and ask.
    pub methods: Vec<(&'static str, &'static str)>,
}

impl<'a> Set<'a> {
    /// If the node asks a set, or adds to it.
    pub fn used_in(code: &Code<'a>, node: Node<'a>) -> Option<Self> {
        if let Some(test) = binaries(node).pop().filter(|own| code.of(own.sign).ends_with("in")) {
            let is_set = code.shape(test.right).is_term() && grid_name(code, test.left).is_none();
            return is_set.then(|| Self {
                name: code.of(test.right),
                item: test.left,
                methods: vec![("add", ""), ("append", "")],
            });
        }
        let method = (code.shape(node) == Shape::Call).then(|| callee(code.source, node))??;
        let methods: Vec<_> =
            METHODS.into_iter().filter(|&(adding, asking)| adding == method || asking == method).collect();
        let (name, item) = (code.of(shapes::receiver(node)?), arguments(node).pop()?);
        (!methods.is_empty()).then_some(Self { name, item, methods })
    }
}
