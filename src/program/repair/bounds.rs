//! Edits to the tests of a position: those of the bounds, and that of the exit where it is one too.

use tree_sitter::Node;

use super::candidate::{Candidate, Change, Kind, Reach, reaching};
use super::layout;
use super::limits::{is_equality, plus, positions, sides, sizes};
use super::solver::{Comparison, Limit, SolverText, is_in_loop_head, without_repeats};
use crate::course::mistake::MistakeId::{
    self, AlwaysFalse, Bounds, ExitBeforeWall, ExitTest, ThroughWall, Visited,
};
use crate::program::syntax::bindings::assigned;
use crate::program::syntax::sites::operands;
use crate::program::syntax::tree::{ancestors, nodes};

/// `r == 7 && c == 7` is the exit, and `r == 8 || c == 8` a bound.
fn ids(solver: &SolverText, comparison: &Comparison) -> &'static [MistakeId] {
    match is_equality(solver, comparison) {
        true if solver.joiner(comparison.whole) == Some(solver.words.or) => &[Bounds, ExitTest],
        true => &[ExitTest],
        false => &[Bounds],
    }
}

fn other_signs(sign: &str) -> &'static [&'static str] {
    match sign {
        "<" => &["<=", ">", ">="],
        "<=" => &["<", ">", ">="],
        ">" => &[">=", "<", "<="],
        ">=" => &[">", "<", "<="],
        "==" | "===" => &[">="],
        _ => &["<", ">", "=="],
    }
}

/// A comparison with another text for one of its parts.
fn with_part(solver: &SolverText, comparison: Comparison, part: Node, text: &str) -> Change {
    Change::expression(comparison.whole, solver.with(comparison.whole, &[(part, text.to_owned())]))
}

/// One comparison with another sign, and all those of a function that have the same sign.
fn signs(solver: &SolverText) -> Vec<Candidate> {
    let mut candidates = Vec::new();
    for Limit { comparison, .. } in &solver.limits {
        let (sign, home) = (solver.of(comparison.sign), solver.home(comparison.whole));
        let mut alike: Vec<Comparison> = solver.limits.iter().map(|each| each.comparison).collect();
        alike.retain(|each| solver.of(each.sign) == sign && solver.home(each.whole) == home);
        alike.dedup_by_key(|each| each.whole);
        for other in other_signs(sign) {
            for chosen in [&[*comparison][..], &alike] {
                let changes = chosen.iter().map(|&each| with_part(solver, each, each.sign, other));
                candidates.push(Candidate::new(ids(solver, comparison), changes.collect()));
            }
        }
    }
    candidates
}

/// What else a limit could be: another's, a size, its twin, or the same sum with the other size in it.
fn other_values(solver: &SolverText, limit: Limit, nearby: &[Limit]) -> Vec<String> {
    let (text, sizes) = (solver.of(limit.value), sizes(solver, solver.home(limit.value)));
    let both_ways = sizes.iter().flat_map(|[rows, cols]| [(rows, cols), (cols, rows)]);
    let with_other_size =
        both_ways.filter_map(|(own, other)| Some(format!("{other}{}", text.strip_prefix(own)?)));
    let of_others = nearby.iter().map(|other| solver.of(other.value).to_owned());
    let of_sizes = sizes.iter().flatten().flat_map(|size| [plus(size, -1), size.clone()]);
    let is_number = |text: &str| text.parse::<i32>().is_ok();
    let is_fitting = |other: &String| text != "0" && other != "0" && (is_number(text) || !is_number(other));
    without_repeats(
        with_other_size.chain(of_others).chain(of_sizes).chain(solver.twins(text)).filter(is_fitting),
    )
}

/// A limit is one off, or is another's, or is compared with the wrong one of the row and the column.
fn other_limits(solver: &SolverText) -> Vec<Candidate> {
    let to = |limit: &Limit, text: &str| with_part(solver, limit.comparison, limit.value, text);
    let mut candidates = Vec::new();
    for &limit in &solver.limits {
        let (comparison, text, home) = (limit.comparison, solver.of(limit.value), solver.home(limit.value));
        let mut add =
            |changes: Vec<Change>| candidates.push(Candidate::new(ids(solver, &comparison), changes));
        let mut nearby = solver.limits.to_vec();
        nearby.retain(|other| {
            solver.home(other.value) == home
                && is_equality(solver, &other.comparison) == is_equality(solver, &comparison)
        });
        for step in [1, -1] {
            add(vec![to(&limit, &plus(text, step))]);
            let on_same_side = nearby.iter().filter(|other| (solver.of(other.value) == "0") == (text == "0"));
            add(on_same_side.map(|other| to(other, &plus(solver.of(other.value), step))).collect());
        }
        for other in other_values(solver, limit, &nearby) {
            add(vec![to(&limit, &other)]);
            let swapped = |each: &Limit| match solver.of(each.value) {
                own if own == text => Some(to(each, &other)),
                own => (own == other).then(|| to(each, text)),
            };
            add(nearby.iter().filter_map(swapped).collect());
        }
        for other in
            without_repeats(nearby.iter().map(|each| solver.of(each.position()).to_owned())).iter().take(4)
        {
            add(vec![with_part(solver, comparison, limit.position(), other)]);
        }
    }
    candidates
}

/// A variable that holds a size, as in `int m = maze.length`, gets the other size. Or two get both.
fn size_variables(solver: &SolverText) -> Vec<Candidate> {
    let (used, positions) = (&solver.limits, positions(solver));
    let is_limit = |name: Node| {
        used.iter().any(|limit| nodes(limit.value).any(|part| solver.of(part) == solver.of(name)))
    };
    let value = |node| {
        assigned(solver.source, node).filter(|&(name, _)| {
            is_limit(name) && name.kind() == "identifier" && !positions.contains(&solver.of(name))
        })
    };
    let values: Vec<Node> = nodes(solver.function).filter_map(value).map(|(_, value)| value).collect();
    let mut candidates = Vec::new();
    for [rows, cols] in
        sizes(solver, solver.function).into_iter().filter(|[rows, _]| rows.contains(['.', '(']))
    {
        for &value in &values {
            candidates.extend(
                [&rows, &cols].map(|size| Candidate::new(&[Bounds], vec![Change::expression(value, size)])),
            );
        }
        if let [first, second] = values[..] {
            let both = |a: &String, b: &String| {
                Candidate::new(&[Bounds], vec![Change::expression(first, a), Change::expression(second, b)])
            };
            candidates.extend([both(&rows, &cols), both(&cols, &rows)]);
        }
    }
    candidates
}

/// `and` for `or`: one of them, or all in a condition.
fn joiners(solver: &SolverText) -> Vec<Candidate> {
    let mut candidates = Vec::new();
    let is_joined = |node: &Node| operands(solver.source, *node).is_some();
    for whole in
        solver.all().filter(|node| is_joined(node) && !node.parent().is_some_and(|outer| is_joined(&outer)))
    {
        let other = |node: Node<'_>| {
            let word = solver.of(node.child_by_field_name("operator")?);
            Some(if word == solver.words.and { solver.words.or } else { solver.words.and }.to_owned())
        };
        let words: Vec<(Node, String)> = nodes(whole)
            .filter(is_joined)
            .filter_map(|node| node.child_by_field_name("operator").zip(other(node)))
            .collect();
        let is_of_exit = solver
            .limits
            .iter()
            .filter(|each| ancestors(each.value).any(|outer| outer == whole))
            .map(|each| is_equality(solver, &each.comparison))
            .reduce(|a, b| a && b);
        let ids: &[MistakeId] = match is_of_exit {
            _ if solver.has_call(whole) => &[MistakeId::NoBacktrack, MistakeId::ResultDropped],
            Some(true) => &[ExitTest],
            Some(false) => &[Bounds, AlwaysFalse, ThroughWall, Visited],
            None => &[AlwaysFalse, ThroughWall, Visited, ExitTest],
        };
        if !is_in_loop_head(whole) {
            let choices = words.chunks(1).chain([&words[..]]);
            candidates.extend(choices.map(|chosen| {
                Candidate::new(ids, vec![Change::expression(whole, solver.with(whole, chosen))])
            }));
        }
    }
    candidates
}

/// `0 <= x < n` means what it says only in Python. Elsewhere it compares a truth value with `n`.
fn chains(solver: &SolverText) -> Vec<Candidate> {
    let is_order = |each: &&Comparison| solver.of(each.sign).starts_with(['<', '>']);
    let apart = |outer: &Comparison| {
        let inner = solver.comparisons.iter().filter(is_order).find(|inner| inner.whole == outer.left)?;
        let second = [inner.right, outer.sign, outer.right].map(|part| solver.of(part)).join(" ");
        let both = solver.joined(outer.whole, solver.of(inner.whole), solver.words.and, &second);
        Some(Change::expression(outer.whole, both))
    };
    vec![Candidate::new(&[Bounds], solver.comparisons.iter().filter(is_order).filter_map(apart).collect())]
}

/// A test of the bounds that lacks sides gets them where it stands.
fn completed_tests(solver: &SolverText) -> Vec<Candidate> {
    let at = [solver.known.row.as_str(), solver.known.col.as_str()];
    let is_own_bound =
        |limit: &&Limit| !is_equality(solver, &limit.comparison) && at.contains(&solver.of(limit.position()));
    let Some(Limit { comparison, .. }) = solver.limits.iter().find(is_own_bound) else { return Vec::new() };
    let (test, words) = (comparison.whole, &solver.words);
    let Some(size) = sizes(solver, solver.home(test)).into_iter().next() else { return Vec::new() };
    let word = solver.joiner(test).unwrap_or(words.or);
    let sides = sides(at, &size, word == words.or);
    let with = |group: &[String]| {
        let text = solver.joined(test, &group.join(&format!(" {word} ")), word, solver.of(test));
        Candidate::new(&[Bounds], vec![Change::expression(test, text)])
    };
    sides.chunks(1).chain(sides.chunks(2)).map(with).collect()
}

/// A side or all four are added: before the first test of a cell in a condition, or as a statement at the top.
fn added_tests(solver: &SolverText) -> Vec<Candidate> {
    let (mut candidates, words) = (Vec::new(), &solver.words);
    let mut needed: [Vec<Change>; 2] = Default::default();
    let mut tests: Vec<Node> = solver
        .tests
        .iter()
        .copied()
        .filter(|&test| solver.cells_in(test).next().is_some() && !solver.has_call(test))
        .collect();
    tests.dedup_by_key(|test| ancestors(*test).find(|outer| outer.kind().ends_with("statement")));
    for test in tests {
        let Some((_, cell)) = solver.cells_in(test).next() else { continue };
        let at = [0, 1].map(|nth| solver.of(cell.indices[nth]));
        let Some(size) = sizes(solver, solver.home(test)).into_iter().next() else { continue };
        for (word, is_outside) in [(words.and, false), (words.or, true)] {
            if solver.joiner(test).is_some_and(|own| own != word) {
                continue;
            }
            let add = |side: &str| Change::expression(test, solver.joined(test, side, word, solver.of(test)));
            let sides = sides(at, &size, is_outside);
            let groups = [&sides[..2], &sides[2..], &sides[..]].map(|group| group.join(&format!(" {word} ")));
            candidates
                .extend(sides.iter().chain(&groups).map(|side| Candidate::new(&[Bounds], vec![add(side)])));
            // `m[r + 1][c]` can only be off the bottom.
            let leans = |nth: usize| at[nth % 2].contains(if nth < 2 { '-' } else { '+' });
            needed[usize::from(is_outside)]
                .extend((0..4).filter(|&nth| leans(nth)).take(1).map(|nth| add(&sides[nth])));
        }
    }
    candidates.extend(needed.map(|changes| Candidate::new(&[Bounds], changes)));
    let at = [solver.known.row.as_str(), solver.known.col.as_str()];
    let first = solver
        .lead_up()
        .concat()
        .into_iter()
        .find(|&statement| solver.reads_cell(statement) || solver.has_call(statement));
    for (statement, size) in first
        .into_iter()
        .flat_map(|first| sizes(solver, solver.function).into_iter().map(move |size| (first, size)))
    {
        let sides = sides(at, &size, true);
        for group in [&sides[..], &sides[..2], &sides[2..]].into_iter().chain(sides.chunks(1)) {
            let guard = solver.guard(&group.join(&format!(" {} ", words.or)), &solver.returning(false));
            candidates.push(Candidate::new(&[Bounds], vec![Change::new(Kind::Before, statement, guard)]));
        }
    }
    candidates
}

/// A guard goes before an earlier one, or the test of a cell to the end of its condition.
fn reorderings(solver: &SolverText) -> Vec<Candidate> {
    let (mut candidates, text) = (Vec::new(), &solver.source.text);
    for block in solver.lead_up() {
        for (nth, &guard) in block
            .iter()
            .enumerate()
            .filter(|(_, node)| node.kind() == "if_statement" && !solver.has_call(**node))
        {
            let Some(condition) = guard.child_by_field_name("condition") else { continue };
            let ids: &[MistakeId] = if solver.reads_cell(condition) {
                &[ExitBeforeWall, Bounds, Visited, ExitTest]
            } else {
                &[Bounds, ExitTest]
            };
            for &earlier in block[..nth].iter().rev() {
                let is_inline = layout::indent(text, earlier.start_byte()).is_none();
                let range = if is_inline {
                    guard.byte_range()
                } else {
                    layout::with_comment(text, guard.byte_range())
                };
                let copy = Change::new(Kind::Before, earlier, &text[range.clone()]);
                candidates.push(Candidate::new(
                    ids,
                    vec![copy, Change { kind: Kind::Moved, range, text: String::new() }],
                ));
            }
        }
    }
    for &test in solver.tests.iter().filter(|&&test| solver.reads_cell(test) && !solver.has_call(test)) {
        let Some(word) = solver.joiner(test) else { continue };
        let is_same_chain =
            |outer: &Node| outer.child_by_field_name("operator").is_some_and(|own| solver.of(own) == word);
        let Some(whole) =
            ancestors(test).take_while(is_same_chain).last().filter(|&whole| !solver.has_call(whole))
        else {
            continue;
        };
        let (mut parts, mut rest) = (Vec::new(), whole);
        while let Some([left, right]) = operands(solver.source, rest).filter(|_| is_same_chain(&rest)) {
            parts.insert(0, right);
            rest = left;
        }
        parts.insert(0, rest);
        parts.sort_by_key(|&part| solver.reads_cell(part));
        let texts: Vec<&str> = parts.into_iter().map(|part| solver.of(part)).collect();
        candidates.push(Candidate::new(
            &[Bounds],
            vec![Change::expression(whole, texts.join(&format!(" {word} ")))],
        ));
    }
    candidates
}

/// `=` in a condition, where `==` was meant: one of them, or all.
fn assignments(solver: &SolverText) -> Vec<Candidate> {
    let is_in_condition = |node: Node| {
        let conditions = ancestors(node)
            .filter(|outer| outer.kind() == "if_statement")
            .filter_map(|outer| outer.child_by_field_name("condition"));
        conditions.take(1).any(|condition| condition.byte_range().contains(&node.start_byte()))
    };
    let signs = solver.all().filter(|&node| node.kind() == "=" && is_in_condition(node));
    let changes: Vec<Change> = signs.map(|sign| Change::new(Kind::Text, sign, "==")).collect();
    let ids = &[ExitTest, AlwaysFalse, ThroughWall, Visited, Bounds];
    changes.chunks(1).chain([&changes[..]]).map(|chosen| Candidate::new(ids, chosen.to_vec())).collect()
}

pub(super) fn candidates(solver: &SolverText) -> Vec<Candidate> {
    let of_limits = [signs, other_limits, size_variables, completed_tests, added_tests]
        .into_iter()
        .flat_map(|kind| kind(solver));
    [
        reaching(Reach::Size, of_limits.collect()),
        chains(solver),
        joiners(solver),
        reorderings(solver),
        assignments(solver),
    ]
    .concat()
}
