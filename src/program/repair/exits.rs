//! Edits to the test for the exit: it is added, or it is made to refuse a wall.

use tree_sitter::Node;

use super::candidate::{Candidate, Change, Kind, Reach, reaching};
use super::cells::{self, holds};
use super::limits::{plus, sizes};
use super::solver::{SolverText, without_repeats};
use crate::course::mistake::MistakeId::{ExitBeforeWall, ExitTest};
use crate::program::syntax::tree::{children, nodes};

fn added(solver: &SolverText) -> Vec<Candidate> {
    let (known, and) = (&solver.known, solver.words.and);
    let at = |[row, col]: [String; 2]| format!("{} == {row} {and} {} == {col}", known.row, known.col);
    let mut tests: Vec<String> = Vec::new();
    if let Some(marker) = &known.exit_marker {
        tests.extend(
            cells::tables(solver)
                .iter()
                .map(|table| holds(solver, &table.own_cell, &solver.constant(marker), true)),
        );
    }
    tests.extend(
        sizes(solver, solver.function).into_iter().map(|size| at(size.map(|count| plus(&count, -1)))),
    );
    tests.extend(known.exit.map(|exit| at([exit.row, exit.col].map(|number| number.to_string()))));
    let anchors: Vec<Node> = solver.lead_up().into_iter().take(2).flatten().take(8).collect();
    let mut candidates = Vec::new();
    for test in without_repeats(tests) {
        let guard = solver.guard(&test, &solver.returning(true));
        candidates.extend(
            anchors
                .iter()
                .rev()
                .map(|&anchor| Candidate::new(&[ExitTest], vec![Change::new(Kind::Before, anchor, &guard)])),
        );
    }
    candidates
}

/// A test of the row alone gets one of the column, or the other way round.
fn completed(solver: &SolverText) -> Vec<Candidate> {
    let names = [&solver.known.row, &solver.known.col];
    let mut candidates = Vec::new();
    for comparison in solver.comparisons.iter().copied().filter(|each| solver.of(each.sign).starts_with("=="))
    {
        let Some(own) = names.iter().position(|name| *name == solver.of(comparison.left)) else { continue };
        let limit = solver.of(comparison.right);
        let from_sizes =
            sizes(solver, solver.home(comparison.whole)).into_iter().map(|size| plus(&size[1 - own], -1));
        for other in
            without_repeats(solver.twins(limit).into_iter().chain([limit.to_owned()]).chain(from_sizes))
        {
            let more = format!("{} {} {other}", names[1 - own], solver.of(comparison.sign));
            let text = solver.joined(comparison.whole, solver.of(comparison.whole), solver.words.and, &more);
            candidates.push(Candidate::new(&[ExitTest], vec![Change::expression(comparison.whole, text)]));
        }
    }
    candidates
}

/// The numbers in `(r, c) == (7, 7)` are each made one more and one less.
fn in_pairs(solver: &SolverText) -> Vec<Candidate> {
    let mut candidates = Vec::new();
    for comparison in
        solver.comparisons.iter().copied().filter(|each| matches!(each.right.kind(), "tuple" | "list"))
    {
        let parts = children(comparison.right);
        for (chosen, step) in
            parts.chunks(1).chain([&parts[..]]).flat_map(|chosen| [(chosen, 1), (chosen, -1)])
        {
            let moved: Vec<(Node, String)> =
                chosen.iter().map(|&part| (part, plus(solver.of(part), step))).collect();
            candidates.push(Candidate::new(
                &[ExitTest],
                vec![Change::expression(comparison.whole, solver.with(comparison.whole, &moved))],
            ));
        }
    }
    candidates
}

/// The last part of a condition with `==` and no cell in it gets a test for a wall after it.
fn refusing_walls(solver: &SolverText) -> Vec<Candidate> {
    let is_of_position =
        |test: Node| solver.of(test).contains("==") && !solver.reads_cell(test) && !solver.has_call(test);
    let is_last = |test: Node| test.next_sibling().is_none_or(|next| solver.of(next) != solver.words.and);
    let mut open: Vec<String> = Vec::new();
    for table in cells::tables(solver) {
        open.extend(
            cells::walls(solver, &table).iter().map(|wall| holds(solver, &table.own_cell, wall, false)),
        );
        if table.holds_truths() {
            open.extend([true, false].map(|is_so| holds(solver, &table.own_cell, "true", is_so)));
        }
    }
    // The solver's own tests of its cell, such as `is_safe(r, c)`, either way round.
    let is_own = |test: &&Node| {
        solver.home(**test) == solver.function && solver.reads_cell(**test) && !solver.has_call(**test)
    };
    for &test in solver
        .tests
        .iter()
        .filter(is_own)
        .filter(|test| !nodes(**test).any(|part| matches!(part.kind(), "+" | "-")))
    {
        open.extend([solver.of(test).to_owned(), format!("{}({})", solver.words.not, solver.of(test))]);
    }
    let mut candidates = Vec::new();
    for &test in solver
        .tests
        .iter()
        .filter(|&&test| solver.home(test) == solver.function && is_of_position(test) && is_last(test))
    {
        let with = |more: &String| {
            Change::expression(test, solver.joined(test, solver.of(test), solver.words.and, more))
        };
        candidates.extend(open.iter().map(|more| Candidate::new(&[ExitBeforeWall], vec![with(more)])));
    }
    candidates
}

pub(super) fn candidates(solver: &SolverText) -> Vec<Candidate> {
    [
        reaching(Reach::Task, [added(solver), completed(solver), in_pairs(solver)].concat()),
        refusing_walls(solver),
    ]
    .concat()
}
