//! How a solver would name the size of its maze, and the edit for one that has the wrong idea of that size.

use super::known::Known;
use super::tables::{cells_in, grid_name};
use crate::course::mistake::MistakeId::{self, Bounds, ExitTest};
use crate::program::repair::candidate::{COMMON, Candidate, Change, Cost};
use crate::program::repair::code::{Code, is_in_loop_head};
use crate::program::repair::spelling::{offset, plus, squeezed};
use crate::program::syntax::node::Node;
use crate::program::syntax::shapes::{Binary, Shape};

/// The count of the rows, and that of the columns.
pub(super) type Size = [String; 2];

/// A test of a position against the far edge of the maze.
#[derive(Clone, Copy)]
pub(super) struct FarEdge<'a> {
    pub whole: Node<'a>,
    pub position: Node<'a>,
    limit: Node<'a>,
    /// 0 for the rows, 1 for the columns.
    pub axis: usize,
    /// Whether it names the last row or column, and not their count.
    names_last: bool,
    pub is_of_exit: bool,
}

/// By the solver's own row and column, or by where the same name stands among the indices of a cell.
fn axis(code: &Code, known: &Known, position: Node) -> Option<usize> {
    let name = offset(code.of(position)).0;
    let as_index = || {
        let mut cells = code.watched.iter().flat_map(|&function| cells_in(code, function));
        cells.find_map(|(_, cell)| cell.indices.iter().position(|&index| code.of(index) == name))
    };
    known.position.iter().position(|own| own == name).or_else(as_index)
}

impl<'a> FarEdge<'a> {
    pub fn all(code: &Code<'a>, known: &Known) -> Vec<Self> {
        let of = |Binary { whole, left, sign, right }: Binary<'a>| {
            let is_open =
                code.is_watched(whole) && !is_in_loop_head(whole) && grid_name(code, left).is_none();
            let (axis, limit) = axis(code, known, left)
                .map(|axis| (axis, right))
                .or_else(|| Some((axis(code, known, right)?, left)))?;
            let is_equal = code.of(sign).starts_with("==");
            let is_of_exit = is_equal && code.joiner(whole) != Some(code.words.or);
            let names_last = match (code.of(sign), limit == left) {
                _ if matches!(code.shape(limit), Shape::Number(..=0)) => return None,
                _ if is_equal => is_of_exit,
                ("<=" | ">", false) | (">=" | "<", true) => true,
                ("<" | ">=", false) | (">" | "<=", true) => false,
                _ => return None,
            };
            is_open.then_some(Self {
                whole,
                position: if limit == left { right } else { left },
                limit,
                axis,
                names_last,
                is_of_exit,
            })
        };
        code.comparisons().filter_map(of).collect()
    }

    /// The count of rows or columns that the test implies.
    fn count(&self, code: &Code) -> String {
        plus(code.of(self.limit), i32::from(self.names_last))
    }

    /// `None` if it has that size already. `at_source` says whether a variable that holds the size gets the new one.
    fn with_size(&self, code: &Code<'a>, size: &Size, at_source: bool) -> Option<Change> {
        let (own, count) = (self.count(code), &size[self.axis]);
        let function = code.function_around(self.limit).filter(|_| at_source);
        let change = match function.and_then(|function| code.definition(&own, function)) {
            Some(value) => Change::to(value, count),
            None => Change::to(self.limit, plus(count, -i32::from(self.names_last))),
        };
        let is_same = |text: &str| squeezed(text) == squeezed(&change.text);
        (!is_same(&own) && !is_same(&code.source.text[change.range.clone()])).then_some(change)
    }
}

/// Two variables that are declared side by side, and that nothing reads: a size, or an exit.
pub(super) fn unused_pairs(code: &Code) -> Vec<[String; 2]> {
    let names: Vec<&str> = code.scopes.declarations.iter().map(|&name| code.of(name)).collect();
    let pairs = names.windows(2).filter(|two| two.iter().all(|name| code.scopes.is_unused(name)));
    pairs
        .flat_map(|two| [[two[0], two[1]], [two[1], two[0]]])
        .map(|pair| pair.map(str::to_owned))
        .take(4)
        .collect()
}

/// The likeliest first.
pub(super) fn all(code: &Code, known: &Known, edges: &[FarEdge]) -> Vec<Size> {
    let implied = |is_of_exit: bool| {
        let count = |axis| {
            edges
                .iter()
                .find(|edge| edge.axis == axis && edge.is_of_exit == is_of_exit)
                .map(|edge| edge.count(code))
        };
        Some([count(0)?, count(1)?]).filter(|size| size.iter().all(|count| offset(count).1 == 0))
    };
    let cells = code.watched.iter().filter_map(|&function| cells_in(code, function).into_iter().next());
    let asked = cells.filter_map(|(cell, indexed)| {
        code.dialect.extents(code.of(indexed.base), code.of(cell), code.source)
    });
    let usual = [["rows", "cols"], ["ROWS", "COLS"], ["height", "width"], ["n", "m"], ["N", "M"], ["N", "N"]];
    let named = usual
        .into_iter()
        .filter(|pair| pair.iter().all(|name| code.scopes.is_declared(name)))
        .map(|pair| pair.map(str::to_owned));
    let written = known.size.map(|size| [size.row, size.col].map(|count| count.to_string()));
    let mut sizes: Vec<Size> = Vec::new();
    for size in implied(true)
        .into_iter()
        .chain(implied(false))
        .chain(named)
        .chain(asked)
        .chain(unused_pairs(code))
        .chain(written)
    {
        sizes.extend(Some(size).filter(|size| !sizes.contains(size)));
    }
    sizes
}

/// It may take the maze to be square, or as large as the sample. That is one mistake, though it spoils both the bounds
/// and the exit.
pub(super) fn edits<'a>(code: &Code<'a>, edges: &[FarEdge<'a>], sizes: &[Size]) -> Vec<Candidate> {
    let resized = |edges: &[FarEdge<'a>], ids: &'static [MistakeId]| {
        let agree = |one: &FarEdge| {
            edges.iter().all(|other| {
                one.axis != other.axis || squeezed(&one.count(code)) == squeezed(&other.count(code))
            })
        };
        let with_size = |size: &Size, at_source: bool| {
            let mut changes: Vec<Change> =
                edges.iter().filter_map(|edge| edge.with_size(code, size, at_source)).collect();
            changes.sort_by_key(|change| change.range.start);
            changes.dedup();
            let is_clear = changes.windows(2).all(|two| two[0].range != two[1].range);
            is_clear.then(|| {
                Candidate::new(
                    COMMON + 1 + Cost::from(!at_source) + 4 * Cost::from(size[0].parse::<i32>().is_ok()),
                    changes,
                )
                .mending(ids)
            })
        };
        let fitting = sizes.iter().filter(|_| edges.len() > 1 && edges.iter().all(agree));
        fitting.flat_map(|size| [with_size(size, true), with_size(size, false)]).flatten().collect::<Vec<_>>()
    };
    let (of_exit, of_bounds): (Vec<FarEdge>, Vec<FarEdge>) = edges.iter().partition(|edge| edge.is_of_exit);
    [resized(&of_bounds, &[Bounds]), resized(&of_exit, &[ExitTest]), resized(edges, &[Bounds, ExitTest])]
        .concat()
}
