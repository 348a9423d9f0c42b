//! Edits of whole statements: one is deleted, moved or added, or control goes another way.

use super::candidate::{CERTAIN, COMMON, Candidate, Change, Cost, Kind, PLAUSIBLE, RARE};
use super::code::{Code, holds, without_repeats};
use super::kin::Kin;
use super::layout;
use crate::course::mistake::MistakeId::NoUnmark;
use crate::program::syntax::functions::callee;
use crate::program::syntax::node::Node;
use crate::program::syntax::shapes::{self, Binary, Shape, binaries, body, effect, is_block, is_if, is_jump};
use crate::program::syntax::tree::{ancestors, children, is_loop, nodes};

/// Over how many others a statement may be moved.
const FARTHEST: usize = 6;

/// A method that adds an item, and those that may take it away again. `{}` stands for the item.
const INVERSES: [(&str, &[&str]); 9] = [
    ("append", &["pop()"]),
    ("add", &["remove({})", "delete({})", "remove({own}.size() - 1)"]),
    ("Add", &["Remove({})", "RemoveAt({own}.Count - 1)"]),
    ("push", &["pop()"]),
    ("Push", &["Pop()"]),
    ("push_back", &["pop_back()"]),
    ("emplace_back", &["pop_back()"]),
    ("addLast", &["removeLast()"]),
    ("insert", &["erase({})"]),
];

/// Whether a statement calls a method that takes an item away.
pub(crate) fn takes_away(code: &Code, statement: Node) -> bool {
    let method = effect(statement).and_then(|call| callee(code.source, call));
    INVERSES.iter().flat_map(|(_, all)| *all).any(|inverse| inverse.split('(').next() == method)
}

/// In Python a block must keep one statement.
fn removal(code: &Code, statement: Node) -> Change {
    let is_alone = statement.parent().is_some_and(|block| children(block).len() == 1);
    if is_alone && !code.words.has_braces {
        Change::to(statement, "pass")
    } else {
        Change::new(Kind::Removal, statement, "")
    }
}

/// `kind` says on which side of `anchor` it goes.
fn moved(code: &Code, statement: Node, kind: Kind, anchor: Node, cost: Cost) -> Candidate {
    let text = &code.source.text;
    let own = layout::lifted(text, statement.byte_range(), anchor.start_byte());
    let mut gone = removal(code, statement);
    if gone.kind == Kind::Removal {
        gone.range = layout::with_comment(text, gone.range);
    }
    Candidate { is_move: true, ..Candidate::new(cost, [gone, Change::new(kind, anchor, own)]) }
}

/// Within its block.
fn reordered(code: &Code, statement: Node, block: &[Node]) -> Vec<Candidate> {
    let Some(own) = block.iter().position(|&each| each == statement) else { return Vec::new() };
    // A guard that is asked earlier is the plainer account of the same move.
    let cost = |steps: usize, is_up: bool| {
        COMMON + steps.min(3) as Cost + Cost::from(!is_up) + Cost::from(!is_if(statement))
    };
    let earlier = block[..own].iter().rev().take(FARTHEST).enumerate();
    let later = block[own + 1..].iter().take_while(|&&each| !is_jump(each)).take(FARTHEST).enumerate();
    let up = earlier.map(|(steps, &anchor)| moved(code, statement, Kind::Before, anchor, cost(steps, true)));
    let down = later.map(|(steps, &anchor)| moved(code, statement, Kind::After, anchor, cost(steps, false)));
    up.chain(down).filter(|_| !is_jump(statement)).collect()
}

/// Out of its block, or into the one beside it: a slip of the indentation or of a brace.
fn across_blocks<'a>(code: &Code<'a>, statement: Node<'a>, block: &[Node<'a>]) -> Vec<Candidate> {
    let mut candidates = Vec::new();
    let is_last = block.last() == Some(&statement);
    for (steps, owner) in (0..).zip(code.around(statement).into_iter().rev().take(2)) {
        candidates.push(moved(
            code,
            statement,
            Kind::After,
            owner,
            steps + if is_last { COMMON } else { RARE },
        ));
        candidates.extend(
            (!is_jump(statement)).then(|| moved(code, statement, Kind::Before, owner, steps + PLAUSIBLE + 1)),
        );
    }
    let own = block.iter().position(|&each| each == statement).unwrap_or(0);
    if let Some(mut inner) = own.checked_sub(1).and_then(|before| body(block[before])) {
        if !is_block(inner) && !is_jump(inner) {
            let text = layout::braced(
                &code.source.text,
                block[own - 1].start_byte(),
                &[code.of(inner), code.of(statement)],
            );
            let gap = code.source.text[..inner.start_byte()].trim_end().len()..inner.end_byte();
            let changes = [removal(code, statement), Change::of_stretch(gap, text)];
            candidates
                .push(Candidate { is_move: true, ..Candidate::new(COMMON, changes) }.with_motif("brace"));
        }
        while let Some(&last) = code.statements_in(inner).last() {
            let side = if is_jump(last) { Kind::Before } else { Kind::After };
            candidates.push(moved(code, statement, side, last, PLAUSIBLE).with_motif("indent"));
            inner = body(last).unwrap_or(last);
        }
    }
    let next = block.get(own + 1).and_then(|&next| code.statements_in(body(next)?).first().copied());
    candidates.extend(next.map(|first| moved(code, statement, Kind::Before, first, PLAUSIBLE + 1)));
    candidates
}

fn deleted_or_moved(code: &Code) -> Vec<Candidate> {
    let mut candidates = Vec::new();
    let is_free = |&&statement: &&Node| code.is_anchor(statement) && !shapes::is_declaration(statement);
    for &statement in code.statements.iter().filter(is_free) {
        let block = statement.parent().map(|block| code.statements_in(block)).unwrap_or_default();
        if !code.has_call(statement) {
            let cost = if effect(statement).is_some() { PLAUSIBLE } else { RARE };
            candidates.push(Candidate::new(cost, [removal(code, statement)]));
        }
        if !is_loop(statement) && !code.has_call(statement) {
            candidates.extend(reordered(code, statement, &block));
            candidates.extend(across_blocks(code, statement, &block));
        }
    }
    candidates
}

/// The statements with which a function could be left at some place, with their costs.
fn ways_out<'a>(code: &Code<'a>, at: Node<'a>) -> Vec<(String, Cost)> {
    let Some(function) = code.function_around(at) else { return Vec::new() };
    let plain = code
        .returned(function)
        .into_iter()
        .filter(|&value| code.shape(value) != Shape::Call && !code.shape(value).is_binary());
    let own = plain.map(|value| code.statement(&format!("return {}", code.of(value))));
    let returns =
        without_repeats([false, true].map(|truth| code.returning(function, truth)).into_iter().chain(own));
    let is_in_loop = ancestors(at).take_while(|&outer| outer != function).any(is_loop);
    let jumps = ["continue", "break"]
        .map(|word| (code.statement(word), PLAUSIBLE))
        .into_iter()
        .filter(|_| is_in_loop);
    returns.into_iter().take(4).map(|text| (text, COMMON + 1)).chain(jumps).collect()
}

/// A branch that ran on, or the function itself, ends with a `return`.
fn closed<'a>(code: &Code<'a>, branch: Node<'a>) -> Vec<Candidate> {
    let last = if is_block(branch) { children(branch).pop() } else { Some(branch) };
    if last.is_some_and(is_jump) {
        return Vec::new();
    }
    let edit = |(text, cost): (String, Cost)| {
        let change = match last {
            Some(last) if code.of(last) == "pass" => Change::to(last, &text),
            Some(last) if code.is_anchor(last) => Change::new(Kind::After, last, &text),
            Some(last) if code.words.has_braces => {
                Change::to(last, format!("{{ {} {text} }}", code.of(last)))
            }
            Some(last) => Change::to(last, format!("{}; {text}", code.of(last))),
            None => Change::to(
                branch,
                layout::braced(&code.source.text, branch.start_byte(), &[&text]).trim_start(),
            ),
        };
        let is_empty = last.is_none_or(|last| code.of(last) == "pass");
        Candidate::new(if is_empty { cost - 3 } else { cost }, [change]).with_motif(text)
    };
    ways_out(code, branch).into_iter().map(edit).collect()
}

/// Two neighbours in a chain of `else if` change places.
fn rechained(code: &Code, guard: Node) -> Option<Candidate> {
    let mut later = guard
        .child_by_field_name("alternative")
        .or(guard.next_named_sibling().filter(|_| guard.kind() == "elif_clause"))?;
    if code.words.has_braces && later.kind() == "else_clause" {
        later = children(later).pop()?;
    }
    let parts = |own: Node<'_>| {
        Some([
            shapes::condition(code.source, own)?.byte_range(),
            body(own).filter(|_| is_if(own))?.byte_range(),
        ])
    };
    let (first, second, text) = (parts(guard)?, parts(later)?, &code.source.text);
    let there = first.iter().zip(&second).flat_map(|(one, other)| [(one, other), (other, one)]);
    let changes = there.map(|(own, other)| Change::of_stretch(own.clone(), &text[other.clone()]));
    Some(Candidate { is_move: true, ..Candidate::new(COMMON, changes) })
}

/// Whether the code after an `if` can run when its branch has.
fn runs_on(guard: Node) -> bool {
    let last =
        body(guard).and_then(|branch| if is_block(branch) { children(branch).pop() } else { Some(branch) });
    !last.is_some_and(is_jump)
}

fn control(code: &Code) -> Vec<Candidate> {
    let mut candidates = Vec::new();
    let elifs = code
        .statements
        .iter()
        .flat_map(|&statement| children(statement))
        .filter(|part| part.kind() == "elif_clause");
    for statement in code.statements.iter().copied().chain(elifs).filter(|&each| code.is_watched(each)) {
        let (own, branch) = (code.of(statement), body(statement));
        if let Some(empty) = branch.filter(|&branch| code.of(branch) == ";") {
            candidates.push(Candidate { is_pervasive: true, ..Candidate::replacing(CERTAIN, empty, "") });
        } else if let Some(branch) = branch.filter(|_| is_if(statement)) {
            candidates.extend(closed(code, branch));
        }
        candidates
            .extend(rechained(code, statement).filter(|_| !branch.is_some_and(|own| code.has_call(own))));
        if is_jump(statement) && !code.has_call(statement) {
            let other = |(text, cost): (String, Cost)| {
                Candidate::replacing(cost + 1, statement, &text).with_motif(format!("{own} {text}"))
            };
            candidates.extend(ways_out(code, statement).into_iter().map(other));
        }
        // A value that is worked out, and then not returned.
        let unused = effect(statement)
            .filter(|&value| !matches!(code.shape(value), Shape::Assignment | Shape::Count | Shape::Text));
        if let Some(value) =
            unused.filter(|&value| code.shape(value) != Shape::Call || !code.calls.contains(&value))
        {
            let cost = if code.shape(value) == Shape::Call { RARE } else { CERTAIN };
            candidates
                .push(Candidate::replacing(cost, statement, format!("return {own}")).with_motif("return"));
        }
        let before = statement
            .prev_named_sibling()
            .filter(|&before| is_if(before) && is_if(statement) && code.is_anchor(before));
        if let Some(before) =
            before.filter(|before| before.child_by_field_name("alternative").is_none() && runs_on(*before))
        {
            let (both, at) = (before.start_byte()..statement.end_byte(), statement.start_byte());
            let word = if code.words.has_braces { "else " } else { "el" };
            let text = format!("{}{word}{own}", &code.source.text[both.start..at]);
            candidates.push(Candidate::new(RARE, [Change::of_stretch(both, text)]));
        }
    }
    let bodies = code.watched.iter().filter_map(|function| function.child_by_field_name("body"));
    for whole in bodies
        .filter(|&whole| is_block(whole) && whole.parent().is_some_and(|own| !code.returned(own).is_empty()))
    {
        candidates.extend(closed(code, whole));
    }
    candidates
}

/// The statements that would take back what one does.
fn inverses(code: &Code, kin: &Kin, change: Node) -> Vec<String> {
    let own = code.of(change);
    match (code.shape(change), binaries(change).first()) {
        (Shape::Count, _) if own.contains("++") => vec![own.replace("++", "--")],
        (Shape::Count, _) => vec![own.replace("--", "++")],
        (Shape::Assignment, Some(&Binary { left, sign, right, .. })) => match code.of(sign) {
            "+=" => vec![code.with(change, &[(sign, "-=".to_owned())])],
            "-=" => vec![code.with(change, &[(sign, "+=".to_owned())])],
            // An exchange is its own inverse.
            "=" if code.of(left).contains(',') && code.shape(left) != Shape::Item => vec![own.to_owned()],
            "=" if code.shape(left) != Shape::Name => {
                let truths =
                    code.words.truths.into_iter().filter(|_| matches!(code.shape(right), Shape::Truth(_)));
                let is_plain = |other: &&str| !other.contains(['[', '(', '+']) && *other != code.of(right);
                let others = truths.chain(kin.relatives(right)).filter(is_plain).take(6);
                others.map(|other| code.with(change, &[(right, other.to_owned())])).collect()
            }
            _ => Vec::new(),
        },
        (Shape::Call, _) => {
            let method = callee(code.source, change).unwrap_or_default();
            let (Some(holder), item) = (shapes::receiver(change), shapes::arguments(change).pop()) else {
                return Vec::from_iter(method.to_lowercase().contains("swap").then(|| own.to_owned()));
            };
            let head = &code.source.text[change.start_byte()..holder.end_byte()];
            let dot = if own[head.len()..].starts_with("->") { "->" } else { "." };
            let spelt = |inverse: &&str| {
                format!(
                    "{head}{dot}{}",
                    inverse.replace("{own}", head).replace("{}", item.map_or("", |item| code.of(item)))
                )
            };
            INVERSES
                .iter()
                .filter(|(adding, _)| *adding == method)
                .flat_map(|(_, all)| all.iter().map(spelt))
                .collect()
        }
        _ => Vec::new(),
    }
}

/// What is changed before the calls is changed back after them.
fn undone(code: &Code, kin: &Kin) -> Vec<Candidate> {
    let mut candidates = Vec::new();
    for &statement in code
        .statements
        .iter()
        .filter(|&&each| code.is_anchor(each) && code.is_watched(each) && !code.has_call(each))
    {
        let (Some(change), Some(block)) = (effect(statement), statement.parent()) else { continue };
        let is_later = |&&call: &&Node| holds(block, call) && call.start_byte() > statement.start_byte();
        let Some(&last) = code.calls.iter().rfind(is_later) else { continue };
        let around =
            |call| code.around(call).into_iter().filter(|&each| holds(block, each) && !is_jump(each));
        // Of two calls, the first may be made with a choice and the second without it.
        let first = code
            .calls
            .iter()
            .find(is_later)
            .filter(|&&first| first != last)
            .and_then(|&first| around(first).next());
        for (depth, anchor) in (0..).zip(around(last).take(2)).chain(first.map(|anchor| (1, anchor))) {
            // `stack[top++] = x` counts as well as stores.
            let counts = nodes(change).skip(1).filter(|&part| code.shape(part) == Shape::Count);
            for inverse in counts.chain([change]).flat_map(|change| inverses(code, kin, change)) {
                let edit = Candidate::new(
                    COMMON + 3 * depth,
                    [Change::new(Kind::After, anchor, code.statement(&inverse))],
                );
                let ending = inverse
                    .rsplit([']', '.'])
                    .next()
                    .unwrap_or_default()
                    .split('(')
                    .next()
                    .unwrap_or_default();
                candidates.push(edit.mending(&[NoUnmark]).with_motif(format!("undo {ending}")));
            }
        }
    }
    candidates
}

pub(super) fn candidates(code: &Code, kin: &Kin) -> Vec<Candidate> {
    [control(code), undone(code, kin), deleted_or_moved(code)].concat()
}
