//! Edits for a solver that keeps the cells that it has seen in a set or a list.

use tree_sitter::Node;

use super::candidate::{Candidate, Change, Kind};
use super::solver::SolverText;
use crate::course::mistake::MistakeId::{AlwaysFalse, Visited};
use crate::program::syntax::tree::{ancestors, is_loop};

/// A method that adds, and one that may ask for an item in the same kind of collection.
const METHODS: [(&str, &str); 6] = [
    ("add", "contains"),
    ("add", "has"),
    ("append", "contains"),
    ("Add", "Contains"),
    ("insert", "count"),
    ("push", "includes"),
];

/// The statements that put the call's cell into a set which is tested, as by `(r, c) in seen`.
pub(super) fn additions(solver: &SolverText, remove: bool) -> Vec<String> {
    let parts = |&test: &Node| {
        let text = solver.of(test);
        let by_word = text
            .split_once(" not in ")
            .or(text.split_once(" in "))
            .map(|(item, set)| (set.to_owned(), item.to_owned()));
        by_word.filter(|_| !solver.reads_cell(test)).or_else(|| {
            let (set, item) =
                [".has(", ".contains(", ".Contains("].iter().find_map(|method| text.split_once(method))?;
            Some((set.to_owned(), item.strip_suffix(')')?.to_owned()))
        })
    };
    let methods: &[&str] = match (solver.words.has_braces, remove) {
        (true, false) => &["add"],
        (true, true) => &[],
        (false, false) => &["add", "append"],
        (false, true) => &["remove"],
    };
    // The test may be of a neighbour, under other names.
    let own = format!("({}, {})", solver.known.row, solver.known.col);
    let with_own = |(set, item): (String, String)| {
        let is_pair = !solver.words.has_braces && item.starts_with('(');
        is_pair.then(|| (set.clone(), own.clone())).into_iter().chain([(set, item)])
    };
    let spelt =
        |(set, item): (String, String)| methods.iter().map(move |method| format!("{set}.{method}({item})"));
    solver.tests.iter().filter_map(parts).flat_map(with_own).flat_map(spelt).collect()
}

/// Python's `in` for `not in`, or the other way round.
pub(super) fn turned_tests(solver: &SolverText) -> Vec<Candidate> {
    let turned = |&test: &Node| {
        let text = solver.of(test);
        let (from, to) = if text.contains(" not in ") { (" not in ", " in ") } else { (" in ", " not in ") };
        let change = Change::expression(test, text.replacen(from, to, 1));
        (test.kind() == "comparison_operator").then(|| Candidate::new(&[Visited, AlwaysFalse], vec![change]))
    };
    solver.tests.iter().filter_map(turned).collect()
}

/// Cells are put into a set that nothing asks. A test goes before the statement that does it.
pub(super) fn added_tests(solver: &SolverText) -> Vec<Candidate> {
    let mut candidates = Vec::new();
    for statement in
        solver.all().filter(|&node| node.kind() == "expression_statement" && solver.is_anchor(node))
    {
        let spell = |(adding, asking): (&str, &str)| {
            let (set, item) = solver.of(statement).split_once(&format!(".{adding}("))?;
            let item = item.trim_end_matches(';').strip_suffix(')')?;
            Some(if solver.words.has_braces {
                format!("{set}.{asking}({item})")
            } else {
                format!("{item} in {set}")
            })
        };
        let leave = if ancestors(statement).any(is_loop) {
            solver.statement("continue")
        } else {
            solver.returning(false)
        };
        let before = |test: String| Change::new(Kind::Before, statement, solver.guard(&test, &leave));
        candidates.extend(
            METHODS.into_iter().filter_map(spell).map(|test| Candidate::new(&[Visited], vec![before(test)])),
        );
    }
    candidates
}
