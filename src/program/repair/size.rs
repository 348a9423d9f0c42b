//! One edit for a solver that has the wrong idea of its maze's size, in all the tests that rest on that idea.
//!
//! It may take the maze to be square, or as large as the sample. That is one mistake, though it spoils both the
//! bounds and the exit.

use super::candidate::{Candidate, Change, Reach, reaching};
use super::limits::{is_equality, plus, sizes};
use super::solver::{Limit, SolverText};
use crate::course::mistake::MistakeId::{self, Bounds, ExitTest};

/// A test of a position against the far edge of the maze.
#[derive(Clone, Copy)]
struct FarEdge<'a> {
    limit: Limit<'a>,
    /// 0 for the rows, 1 for the columns.
    axis: usize,
    /// Whether it names the last row or column, and not their count.
    names_last: bool,
    is_of_exit: bool,
}

impl<'a> FarEdge<'a> {
    fn of(solver: &SolverText<'a>, limit: Limit<'a>) -> Option<Self> {
        let is_near_edge = solver.of(limit.value).parse::<i32>().is_ok_and(|number| number <= 0);
        let comparison = limit.comparison;
        let is_equal = is_equality(solver, &comparison);
        let is_of_exit = is_equal && solver.joiner(comparison.whole) != Some(solver.words.or);
        let names_last = match (solver.of(comparison.sign), comparison.left == limit.value) {
            _ if is_near_edge => return None,
            _ if is_equal => is_of_exit,
            ("<=" | ">", false) | (">=" | "<", true) => true,
            ("<" | ">=", false) | (">" | "<=", true) => false,
            _ => return None,
        };
        Some(Self { limit, axis: axis(solver, limit)?, names_last, is_of_exit })
    }

    /// The count of rows or columns that the test implies.
    fn count(&self, solver: &SolverText) -> String {
        plus(solver.of(self.limit.value), i32::from(self.names_last)).replace(' ', "")
    }

    /// `None` if it has that size already.
    fn with_size(&self, solver: &SolverText, size: &[String; 2]) -> Option<Change> {
        let (whole, count) = (self.limit.comparison.whole, &size[self.axis]);
        let value = plus(count, -i32::from(self.names_last));
        (self.count(solver) != count.replace(' ', ""))
            .then(|| Change::expression(whole, solver.with(whole, &[(self.limit.value, value)])))
    }
}

/// By the solver's own row and column, or by where the same name stands among the indices of a cell.
fn axis(solver: &SolverText, limit: Limit) -> Option<usize> {
    let position = solver.of(limit.position());
    let name = position.split(['+', '-']).next().unwrap_or(position).trim();
    let as_index = || {
        let mut cells = solver.watched.iter().flat_map(|&function| solver.cells_in(function));
        cells.find_map(|(_, cell)| cell.indices.iter().take(2).position(|&index| solver.of(index) == name))
    };
    [&solver.known.row, &solver.known.col].iter().position(|own| *own == name).or_else(as_index)
}

/// Variables for the size that the solver has and may not use, as where C's arrays don't know their own.
fn named_sizes(solver: &SolverText) -> Vec<[String; 2]> {
    let pairs = [["rows", "cols"], ["height", "width"], ["n", "m"]].into_iter();
    pairs
        .filter(|pair| pair.iter().all(|name| solver.has_name(name)))
        .map(|pair| pair.map(str::to_owned))
        .collect()
}

/// The edits that give these tests a right size, if they all agree on a wrong one.
fn resized(solver: &SolverText, edges: &[FarEdge], ids: &'static [MistakeId]) -> Vec<Candidate> {
    let agree = |one: &FarEdge| {
        edges.iter().all(|other| one.axis != other.axis || one.count(solver) == other.count(solver))
    };
    let Some(first) = edges.first().filter(|_| edges.iter().all(agree)) else { return Vec::new() };
    let with_size = |size: [String; 2]| {
        Candidate::new(ids, edges.iter().filter_map(|edge| edge.with_size(solver, &size)).collect())
    };
    let candidates =
        sizes(solver, solver.home(first.limit.value)).into_iter().chain(named_sizes(solver)).map(with_size);
    candidates.filter(|candidate| candidate.changes.len() > 1).collect()
}

pub(super) fn candidates(solver: &SolverText) -> Vec<Candidate> {
    let edges: Vec<FarEdge> = solver.limits.iter().filter_map(|&limit| FarEdge::of(solver, limit)).collect();
    let (of_exit, of_bounds): (Vec<FarEdge>, Vec<FarEdge>) = edges.iter().partition(|edge| edge.is_of_exit);
    let apart = [resized(solver, &of_bounds, &[Bounds]), resized(solver, &of_exit, &[ExitTest])].concat();
    [reaching(Reach::Size, apart), reaching(Reach::Task, resized(solver, &edges, &[Bounds]))].concat()
}
