//! What a solver compares its position with, and how it would name the size of its maze.

use tree_sitter::Node;

use super::solver::{Comparison, Limit, SolverText, is_in_loop_head};
use crate::program::syntax::functions::parameters;
use crate::program::syntax::tree::{children, nodes};

/// `text` plus a number, as a person would write it: `n - 1` plus 1 is `n`.
pub(super) fn plus(text: &str, number: i32) -> String {
    if let Ok(value) = text.replace(' ', "").parse::<i32>() {
        return value.saturating_add(number).to_string();
    }
    let last =
        text.rfind(['+', '-']).and_then(|at| Some((at, text[at..].replace(' ', "").parse::<i32>().ok()?)));
    let (base, sum) =
        last.map_or((text, number), |(at, own)| (text[..at].trim_end(), own.saturating_add(number)));
    let gap = if last.is_some() && !text.contains(' ') { "" } else { " " };
    match sum {
        0 => base.to_owned(),
        1.. => format!("{base}{gap}+{gap}{sum}"),
        _ => format!("{base}{gap}-{gap}{}", sum.unsigned_abs()),
    }
}

pub(super) fn is_equality(solver: &SolverText, comparison: &Comparison) -> bool {
    solver.of(comparison.sign).starts_with("==")
}

/// The row, the column, every index of a cell, and every variable that a call is given.
pub(super) fn positions<'a>(solver: &'a SolverText) -> Vec<&'a str> {
    let indices = solver
        .watched
        .iter()
        .flat_map(|&function| solver.cells_in(function))
        .flat_map(|(_, cell)| cell.indices);
    let lists = solver.calls.iter().filter_map(|call| call.child_by_field_name("arguments"));
    let parameters: Vec<&str> =
        parameters(solver.function).into_iter().flat_map(nodes).map(|part| solver.of(part)).collect();
    let arguments = lists.flat_map(children).map(|argument| solver.of(argument));
    let arguments = arguments
        .filter(|text| !parameters.contains(text) && text.chars().all(|c| c.is_alphanumeric() || c == '_'));
    let own = [solver.known.row.as_str(), solver.known.col.as_str()];
    indices
        .map(|index| solver.of(index))
        .chain(arguments)
        .chain(own)
        .filter(|text| text.parse::<i32>().is_err())
        .collect()
}

pub(super) fn find<'a>(solver: &SolverText<'a>) -> Vec<Limit<'a>> {
    let positions = positions(solver);
    let is_position = |node: Node| {
        let first = node.named_child(0).filter(|_| node.kind().starts_with("binary"));
        [node].into_iter().chain(first).any(|part| positions.contains(&solver.of(part)))
    };
    let limit = |comparison: Comparison<'a>| {
        let Comparison { whole, left, sign, right } = comparison;
        if is_in_loop_head(whole) || solver.reads_cell(whole) || solver.has_call(whole) {
            return None;
        }
        // A helper such as `inside(a, b)` has names of its own.
        let is_in_helper = solver.of(sign).starts_with(['<', '>']) && solver.home(whole) != solver.function;
        let value = match (is_position(left), is_position(right)) {
            (true, _) => right,
            (_, true) => left,
            _ if !is_in_helper => return None,
            _ if solver.of(left).parse::<i32>().is_ok() => left,
            _ => right,
        };
        Some(Limit { comparison, value })
    };
    solver.comparisons.iter().copied().filter_map(limit).collect()
}

/// Ways to name the count of rows and that of columns in a function.
pub(super) fn sizes(solver: &SolverText, home: Node) -> Vec<[String; 2]> {
    let from_exit = |name: &String| {
        let is_last = |Limit { comparison, value }: &&Limit| {
            is_equality(solver, comparison)
                && solver.of(comparison.left) == name
                && solver.of(*value).contains('-')
                && solver.home(*value) == home
        };
        solver.limits.iter().find(is_last).map(|limit| plus(solver.of(limit.value), 1))
    };
    let mut sizes = Vec::from_iter(
        from_exit(&solver.known.row).zip(from_exit(&solver.known.col)).map(<[String; 2]>::from),
    );
    if let Some((cell, indexed)) = solver.cells_in(home).next() {
        sizes.extend(solver.dialect.extents(solver.of(indexed.base), solver.of(cell), solver.source));
    }
    sizes.extend(solver.known.size.map(|size| [size.row, size.col].map(|count| count.to_string())));
    sizes
}

/// The tests that a position is outside, or else that it is inside: for each of the four sides.
pub(super) fn sides(at: [&str; 2], size: &[String; 2], is_outside: bool) -> [String; 4] {
    let [low, high] = if is_outside { ["<", ">="] } else { [">=", "<"] };
    [
        format!("{} {low} 0", at[0]),
        format!("{} {low} 0", at[1]),
        format!("{} {high} {}", at[0], size[0]),
        format!("{} {high} {}", at[1], size[1]),
    ]
}
