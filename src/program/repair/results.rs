//! Edits to what a solver does with the results of its calls, and to what it returns.

use tree_sitter::Node;

use super::candidate::{Candidate, Change, Kind, Reach, reaching};
use super::solver::{SolverText, without_repeats};
use crate::course::mistake::MistakeId::{
    self, AlwaysFalse, Bounds, ExitTest, NoBacktrack, ResultDropped, ThroughWall, Visited,
};
use crate::program::syntax::bindings::assigned;
use crate::program::syntax::functions::own_nodes;
use crate::program::syntax::sites::BLOCKS;
use crate::program::syntax::tree::{ancestors, children, is_loop, nodes};

/// Each change alone, and all of them together.
fn each_and_all(ids: &'static [MistakeId], changes: Vec<Change>) -> Vec<Candidate> {
    changes.chunks(1).chain([&changes[..]]).map(|chosen| Candidate::new(ids, chosen.to_vec())).collect()
}

/// "If the call is true, return true", in the place of a statement.
fn passing_on(solver: &SolverText, statement: Node, call: Node) -> Change {
    let (text, is_anchor) =
        (solver.guard(solver.of(call), &solver.returning(true)), solver.is_anchor(statement));
    let kind =
        if is_anchor && statement.kind() == "expression_statement" { Kind::Statement } else { Kind::Text };
    let text = match (is_anchor, solver.words.has_braces) {
        (true, _) => text,
        (false, true) => format!("{{ {text} }}"),
        // In Python, `if a: f()` gets a block.
        (false, false) => {
            let line = solver.source.text[..statement.start_byte()].rsplit('\n').next().unwrap_or_default();
            format!("\n{}    {text}", &line[..line.len() - line.trim_start().len()])
        }
    };
    Change::new(kind, statement, text)
}

fn statements<'a>(solver: &SolverText<'a>, kind: &str) -> Vec<(Node<'a>, Node<'a>)> {
    let with_statement = |&call: &Node<'a>| {
        call.parent().filter(|outer| outer.kind() == kind).map(|statement| (statement, call))
    };
    solver.calls.iter().filter_map(with_statement).collect()
}

/// The `return` that is missing at the end, if one is.
fn last_return(solver: &SolverText) -> Option<Change> {
    let last = children(solver.function.child_by_field_name("body")?).pop()?;
    (last.kind() != "return_statement" && solver.is_anchor(last))
        .then(|| Change::new(Kind::After, last, solver.returning(false)))
}

/// Each `else if` that leads to a call becomes an `if`.
fn without_else(solver: &SolverText) -> Vec<Change> {
    let is_else = |word: &Node| {
        let next = word.next_sibling().filter(|next| word.kind() == "else" && next.kind() == "if_statement");
        let branch = if word.kind() == "elif" { word.parent() } else { next };
        // A chain that begins with guards keeps the `else` before its first call.
        let follows_call = solver.calls.first().is_some_and(|call| call.start_byte() < word.start_byte());
        follows_call && branch.is_some_and(|branch| solver.has_call(branch))
    };
    let change = |word: Node| match word.next_sibling().filter(|_| word.kind() == "else") {
        Some(next) => {
            Change { kind: Kind::Text, range: word.start_byte()..next.start_byte(), text: String::new() }
        }
        None => Change::new(Kind::Text, word, "if"),
    };
    nodes(solver.function).filter(is_else).map(change).collect()
}

fn dropped(solver: &SolverText) -> Vec<Candidate> {
    let bare: Vec<Change> = statements(solver, "expression_statement")
        .into_iter()
        .map(|(statement, call)| passing_on(solver, statement, call))
        .collect();
    let mut candidates = each_and_all(&[ResultDropped], bare.clone());
    candidates.push(Candidate::new(&[ResultDropped], bare.into_iter().chain(last_return(solver)).collect()));
    let kept = solver.calls.iter().filter_map(|&call| {
        let (name, _) =
            assigned(solver.source, call.parent().filter(|outer| outer.kind().starts_with("assignment"))?)?;
        Some(Change::expression(call, format!("{} {} {}", solver.of(name), solver.words.or, solver.of(call))))
    });
    let kept: Vec<Change> = kept.collect();
    candidates.push(Candidate::new(&[ResultDropped], kept.iter().skip(1).cloned().collect()));
    candidates.extend(each_and_all(&[ResultDropped], kept));
    candidates
}

/// A statement that only works a value out returns it, or stores it as the statement of another call does.
fn not_kept(solver: &SolverText) -> Vec<Candidate> {
    let before_call = |call: &Node| {
        let statement = ancestors(*call).find(|outer| outer.kind() == "expression_statement")?;
        Some(&solver.source.text[statement.start_byte()..call.start_byte()])
            .filter(|text| text.trim_end().ends_with('='))
    };
    let beginnings =
        without_repeats(solver.calls.iter().filter_map(before_call).chain(["return "]).map(str::to_owned));
    let is_unused = |statement: &Node| {
        let is_assignment = statement.named_child(0).is_some_and(|inner| inner.kind().contains("assignment"));
        statement.kind() == "expression_statement" && !is_assignment && solver.leads_to_call(*statement)
    };
    let unused: Vec<Node> = solver.all().filter(is_unused).collect();
    let begun = |beginning: &String| {
        let kind = |statement: Node| {
            if solver.is_anchor(statement) && beginning != "return " { Kind::Statement } else { Kind::Text }
        };
        unused
            .iter()
            .map(|&statement| {
                Change::new(kind(statement), statement, format!("{beginning}{}", solver.of(statement)))
            })
            .collect()
    };
    let mut candidates: Vec<Candidate> =
        beginnings.iter().flat_map(|beginning| each_and_all(&[ResultDropped], begun(beginning))).collect();
    // Of several calls side by side, none can be returned as it is.
    candidates.retain(|each| each.can_be_switched() || unused.len() == 1);
    candidates
}

/// `found = f(); return found;` in a loop returns only if it is true.
fn giving_up_on_result(solver: &SolverText) -> Vec<Candidate> {
    let results: Vec<&str> = solver
        .calls
        .iter()
        .filter_map(|call| assigned(solver.source, call.parent()?))
        .map(|(name, _)| solver.of(name))
        .collect();
    let guarded = |statement: Node| {
        let value = solver.of(children(statement).pop()?);
        let is_early =
            ancestors(statement).any(is_loop) && solver.is_anchor(statement) && results.contains(&value);
        is_early.then(|| Change::new(Kind::Text, statement, solver.guard(value, solver.of(statement))))
    };
    let changes =
        own_nodes(solver.source, solver.function, &["return_statement"]).filter_map(guarded).collect();
    vec![Candidate::new(&[NoBacktrack], changes)]
}

/// A `return` of false in the loop over the directions only goes on to the next. At the loop's end it just goes.
fn giving_up_in_loop(solver: &SolverText) -> Vec<Candidate> {
    let is_around_call = |outer: &Node| is_loop(*outer) && solver.has_call(*outer);
    let going_on = |statement: Node| {
        let body = ancestors(statement).find(is_around_call)?.child_by_field_name("body")?;
        let change = if children(body).last() == Some(&statement) {
            let after_previous = solver.source.text[..statement.start_byte()].trim_end().len();
            Change { kind: Kind::Text, range: after_previous..statement.end_byte(), text: String::new() }
        } else {
            Change::new(Kind::Text, statement, solver.statement("continue"))
        };
        children(statement).iter().all(|&value| solver.of(value) == solver.truth(false)).then_some(change)
    };
    let changes: Vec<Change> =
        own_nodes(solver.source, solver.function, &["return_statement"]).filter_map(going_on).collect();
    let closing = last_return(solver).filter(|_| solver.returns_values());
    let mut candidates = each_and_all(&[NoBacktrack], changes);
    candidates.retain(|each| !each.changes.is_empty());
    candidates.iter_mut().for_each(|each| each.changes.extend(closing.clone()));
    candidates
}

/// A branch that is taken when a call succeeds gets a `return` at its end.
fn not_returned(solver: &SolverText) -> Vec<Candidate> {
    let last_of_branch = |node: Node<'_>| {
        node.child_by_field_name("condition").filter(|&condition| solver.has_call(condition))?;
        let branch = node.child_by_field_name("consequence")?;
        let last = children(branch)
            .pop()
            .filter(|&last| solver.is_anchor(last) && last.kind() != "return_statement")?;
        Some(Change::new(Kind::After, last, solver.returning(true)))
    };
    each_and_all(&[ResultDropped], nodes(solver.function).filter_map(last_of_branch).collect())
}

/// `if (a) return f();` becomes `if (a && f()) return true;`, after which an `else` is right as it stands.
fn into_condition(solver: &SolverText, statement: Node, call: Node) -> Option<[Change; 2]> {
    let branch = statement
        .parent()
        .filter(|&block| BLOCKS.contains(&block.kind()) && children(block).len() == 1)
        .unwrap_or(statement);
    let guard = branch.parent().filter(|guard| guard.child_by_field_name("consequence") == Some(branch))?;
    let condition = guard.child_by_field_name("condition")?;
    let is_bracket = matches!(condition.kind(), "parenthesized_expression" | "condition_clause")
        && solver.words.has_braces;
    let test = if is_bracket { children(condition).pop()? } else { condition };
    let has_or = test.child_by_field_name("operator").is_some_and(|word| solver.of(word) == solver.words.or);
    let own = if has_or { format!("({})", solver.of(test)) } else { solver.of(test).to_owned() };
    let both = format!("{own} {} {}", solver.words.and, solver.of(call));
    Some([Change::expression(test, both), Change::expression(call, solver.truth(true))])
}

fn giving_up(solver: &SolverText) -> Vec<Candidate> {
    let returned = statements(solver, "return_statement");
    let joined = returned.iter().filter_map(|&(statement, call)| into_condition(solver, statement, call));
    let wrapped: Vec<Change> =
        returned.iter().map(|&(statement, call)| passing_on(solver, statement, call)).collect();
    // The last direction may well be returned as it is.
    let but_last = wrapped[..wrapped.len().saturating_sub(1)].to_vec();
    let closed = last_return(solver)
        .filter(|_| !wrapped.is_empty())
        .map(|last| [wrapped.clone(), vec![last]].concat());
    let apart = without_else(solver);
    let mut all = vec![apart.clone()];
    // With nothing to take apart, wrapping is the plainer edit.
    if !apart.is_empty() {
        all.push(joined.flatten().collect());
    }
    // A function that gives no value of its own only has to go on.
    if solver.returns_only_calls() {
        let bare = |&(statement, call): &(Node, Node)| {
            Change::new(Kind::Text, statement, solver.statement(solver.of(call)))
        };
        all.push(returned.iter().map(bare).collect());
    }
    all.extend([but_last, wrapped].into_iter().chain(closed));
    all.into_iter().map(|changes| Candidate::new(&[NoBacktrack], changes)).collect()
}

/// A `return` of true that should be false, or the other way round.
fn constants(solver: &SolverText) -> Vec<Candidate> {
    let pairs = [["true", "false"], ["True", "False"], ["TRUE", "FALSE"], ["1", "0"]];
    let mut candidates = Vec::new();
    let returns =
        solver.watched.iter().flat_map(|&function| own_nodes(solver.source, function, &["return_statement"]));
    for value in returns.flat_map(children) {
        let Some([yes, no]) = pairs.into_iter().find(|pair| pair.contains(&solver.of(value))) else {
            continue;
        };
        let guard = ancestors(value).find(|outer| matches!(outer.kind(), "if_statement" | "elif_clause"));
        let is_of_call = guard
            .and_then(|guard| guard.child_by_field_name("condition"))
            .is_none_or(|test| solver.has_call(test));
        let ids: &[MistakeId] = match (is_of_call, solver.of(value) == yes) {
            (true, _) => &[ResultDropped, AlwaysFalse, NoBacktrack],
            (false, true) => &[ExitTest, Bounds, ThroughWall, Visited],
            (false, false) => &[ExitTest, AlwaysFalse],
        };
        candidates.push(Candidate::new(
            ids,
            vec![Change::expression(value, if solver.of(value) == yes { no } else { yes })],
        ));
    }
    candidates
}

pub(super) fn candidates(solver: &SolverText) -> Vec<Candidate> {
    let of_values = if solver.returns_values() {
        [dropped(solver), not_kept(solver), not_returned(solver)].concat()
    } else {
        Vec::new()
    };
    [
        of_values,
        giving_up(solver),
        giving_up_on_result(solver),
        giving_up_in_loop(solver),
        reaching(Reach::Search, constants(solver)),
    ]
    .concat()
}
