//! Edits within an expression: its operators, its names and constants, and the order of its parts.

use super::candidate::{CERTAIN, COMMON, Candidate, Change, Cost, MAKESHIFT, PLAUSIBLE, RARE};
use super::code::{Code, holds, is_in_loop_head, without_repeats};
use super::kin::Kin;
use super::spelling::{self, distance, plus, squeezed};
use crate::program::syntax::cells::{grid_of, indexed};
use crate::program::syntax::functions::callee;
use crate::program::syntax::node::Node;
use crate::program::syntax::shapes::{self, Binary, Shape, arguments, binaries};
use crate::program::syntax::tree::{ancestors, children, is_loop};

/// The signs that are often written for each other, and those that seldom are.
fn other_signs(sign: &str) -> [&'static [&'static str]; 2] {
    match sign {
        "<" => [&["<=", ">"], &[">=", "==", "!="]],
        "<=" => [&["<", ">="], &[">", "=="]],
        ">" => [&[">=", "<"], &["<=", "==", "!="]],
        ">=" => [&[">", "<="], &["<", "=="]],
        "==" => [&["!="], &[">=", "<=", ">", "<"]],
        "===" => [&["!=="], &[">=", "<=", "=="]],
        "!=" => [&["=="], &["<", ">"]],
        "!==" => [&["==="], &["<", ">", "!="]],
        "in" => [&["not in"], &[]],
        "not in" => [&["in"], &[]],
        "is" => [&["==", "is not"], &[]],
        "is not" => [&["!=", "is"], &[]],
        "&&" => [&["||"], &[]],
        "||" => [&["&&"], &[]],
        "and" => [&["or"], &[]],
        "or" => [&["and"], &[]],
        "+" => [&["-"], &["*"]],
        "-" => [&["+"], &["/"]],
        "*" => [&["+"], &["/"]],
        "/" => [&["//", "%"], &["*", "-"]],
        "//" => [&["%"], &["/", "*", "-"]],
        "%" => [&["/", "//"], &["-"]],
        "=" => [&[], &["+="]],
        "+=" => [&["-=", "="], &["*="]],
        "-=" => [&["+="], &["="]],
        "*=" => [&["+="], &["="]],
        _ => [&[], &[]],
    }
}

fn operators(code: &Code, kin: &Kin) -> Vec<Candidate> {
    let mut candidates = Vec::new();
    for Binary { left, sign, .. } in code.values.iter().copied().flat_map(binaries) {
        let own = code.of(sign);
        let is_declared_here = code.scopes.declarations.contains(&left);
        for (others, cost) in other_signs(own).into_iter().zip([COMMON, RARE]) {
            // A loop that counts up to and including its limit goes once too often far more often than not.
            let cost = if own == "<=" && is_in_loop_head(sign) { cost - 2 } else { cost };
            // With braces, `//` begins a comment.
            let fits = |other: &&&str| {
                (**other != "//" || !code.words.has_braces)
                    && (own != "=" || (kin.is_number(left) && !is_declared_here))
            };
            let edit =
                |other: &&str| Candidate::replacing(cost, sign, *other).with_motif(format!("{own} {other}"));
            candidates.extend(others.iter().filter(fits).map(edit));
        }
    }
    for count in code.shaped(Shape::Count) {
        let own = code.of(count);
        let other = if own.contains("++") { own.replace("++", "--") } else { own.replace("--", "++") };
        candidates.push(Candidate::replacing(RARE, count, other));
    }
    candidates
}

fn is_argument(code: &Code, node: Node) -> bool {
    code.calls.iter().any(|&call| arguments(call).contains(&node))
}

/// Code that the language takes, but in another sense than a beginner's.
fn misreadings(code: &Code) -> Vec<Candidate> {
    let mut candidates = Vec::new();
    let mut add = |motif: &str, node: Node, text: String| {
        let is_pervasive = text == "=" && !code.words.has_braces;
        candidates
            .push(Candidate { is_pervasive, ..Candidate::replacing(CERTAIN, node, text) }.with_motif(motif));
    };
    let tests: Vec<Node> = code.conditions().into_iter().flat_map(|whole| code.tests_in(whole)).collect();
    for Binary { whole, left, sign, right } in code.values.iter().copied().flat_map(binaries) {
        let is_statement = whole.parent().and_then(shapes::effect) == Some(whole);
        let inner = binaries(left).pop().filter(|_| code.shape(left) == Shape::Comparison);
        match (code.of(sign), inner) {
            ("=", _) if tests.iter().any(|&test| holds(test, whole)) => add("compare", sign, "==".to_owned()),
            ("==" | "===", _) if is_statement => add("assign", sign, "=".to_owned()),
            // `0 <= x < n` compares a truth value with `n`, except in Python.
            ("<" | "<=" | ">" | ">=", Some(inner)) => {
                let second = [inner.right, sign, right].map(|part| code.of(part)).join(" ");
                add("chain", whole, code.joined(whole, code.of(left), code.words.and, &second));
            }
            // An argument such as `x += 1` moves the caller too.
            ("+=" | "-=", _) if is_argument(code, whole) => {
                add(
                    "argument",
                    whole,
                    format!("{} {} {}", code.of(left), &code.of(sign)[..1], code.of(right)),
                );
            }
            ("=", _) if is_argument(code, whole) => add("argument", whole, code.of(right).to_owned()),
            _ => {}
        }
    }
    for count in code.shaped(Shape::Count).filter(|&count| is_argument(code, count)) {
        let step = if code.of(count).contains("++") { 1 } else { -1 };
        add("argument", count, plus(code.of(count).trim_matches(['+', '-', ' ']), step));
    }
    candidates
}

/// A test is turned round, left out, or asked first or last.
fn conditions(code: &Code) -> Vec<Candidate> {
    let mut candidates = Vec::new();
    for negation in code.shaped(Shape::Not) {
        let plain =
            children(negation).pop().map(|inner| Candidate::replacing(COMMON, negation, code.of(inner)));
        candidates.extend(plain.map(|edit| edit.with_motif("affirm")));
    }
    for whole in code.conditions() {
        let is_negated = |test: Node| test.parent().is_some_and(|outer| code.shape(outer) == Shape::Not);
        for test in
            code.tests_in(whole).into_iter().filter(|&test| code.shape(test).is_term() && !is_negated(test))
        {
            let negation = format!("{}{}", code.words.not, code.of(test));
            candidates.push(Candidate::replacing(COMMON + 1, test, negation).with_motif("negate"));
        }
        if code.shape(whole) == Shape::Joined {
            candidates.push(Candidate::replacing(
                PLAUSIBLE,
                whole,
                format!("{}({})", code.words.not, code.of(whole)),
            ));
        }
    }
    for chain in code.shaped(Shape::Joined) {
        let word = binaries(chain).first().map_or("", |own| code.of(own.sign));
        if code.joiner(chain) != Some(word) {
            candidates.extend(rearranged(code, chain, word));
        }
    }
    candidates
}

/// The operands that one word joins.
fn links<'a>(code: &Code, chain: Node<'a>, word: &str) -> Vec<Node<'a>> {
    match binaries(chain).first() {
        Some(own) if code.of(own.sign) == word => [links(code, own.left, word), vec![own.right]].concat(),
        _ => vec![chain],
    }
}

fn rearranged<'a>(code: &Code, chain: Node<'a>, word: &str) -> Vec<Candidate> {
    let (parts, mut candidates) = (links(code, chain, word), Vec::new());
    // The parts change places, and the layout between them stays.
    let in_order = |order: Vec<Node>| {
        let moved = parts.iter().zip(order).filter(|(own, other)| *own != other);
        let changes = moved.map(|(&own, other)| Change::to(own, code.of(other)));
        Candidate { is_move: true, ..Candidate::new(COMMON + 1, changes) }
    };
    for (nth, &part) in parts.iter().enumerate() {
        let others = [&parts[..nth], &parts[nth + 1..]].concat();
        let gone = match nth {
            0 => part.start_byte()..parts[1].start_byte(),
            _ => parts[nth - 1].end_byte()..part.end_byte(),
        };
        candidates.push(Candidate::new(RARE, [Change::of_stretch(gone, "")]));
        // The order of the calls changes no answer.
        if !parts.iter().all(|&each| code.has_call(each)) {
            candidates.push(in_order([&others[..], &[part]].concat()).with_motif(format!("{nth} last")));
            candidates.push(in_order([&[part], &others[..]].concat()).with_motif(format!("{nth} first")));
        }
    }
    // `a and b or c` was meant as `a and (b or c)`, or `a or b and c` as `(a or b) and c`.
    if let [first, .., last] = parts[..] {
        let inner = |part: Node<'a>| binaries(part).pop().filter(|_| code.shape(part) == Shape::Joined);
        let ranges = [
            inner(first).map(|own| own.right.start_byte()..chain.end_byte()),
            inner(last).map(|own| chain.start_byte()..own.left.end_byte()),
        ];
        for range in ranges.into_iter().flatten() {
            let text = format!("({})", &code.source.text[range.clone()]);
            candidates.push(Candidate::new(COMMON, [Change::of_stretch(range, text)]));
        }
    }
    candidates
}

/// The comparison that a value is a side of, with its other side.
fn comparison_of<'a>(code: &Code<'a>, value: Node<'a>) -> Option<(&'a str, Node<'a>)> {
    let sum =
        ancestors(value).take_while(|&outer| code.shape(outer) == Shape::Arithmetic).last().unwrap_or(value);
    let comparison = sum.parent().filter(|&outer| code.shape(outer) == Shape::Comparison)?;
    let own = binaries(comparison).into_iter().find(|own| own.left == sum || own.right == sum)?;
    Some((code.of(own.sign), if own.left == sum { own.right } else { own.left }))
}

/// A number is one more or one less, or a constant is its opposite.
fn nudged(code: &Code, kin: &Kin) -> Vec<Candidate> {
    let mut candidates = Vec::new();
    for &value in code.values.iter().filter(|&&value| !shapes::is_target(code.source, value)) {
        let (own, shape) = (code.of(value), code.shape(value));
        let is_in_sum = value.parent().is_some_and(|outer| {
            binaries(outer).first().is_some_and(|sum| ["+", "-"].contains(&code.of(sum.sign)))
        });
        let is_countable = shape.is_term() || matches!(shape, Shape::Number(_) | Shape::Arithmetic);
        for step in [-1, 1].into_iter().filter(|_| is_countable && !is_in_sum && kin.is_number(value)) {
            let (other, compared) = (plus(own, step), comparison_of(code, value));
            let is_limit = compared.is_some_and(|(_, side)| side.start_byte() < value.start_byte());
            let cost = match () {
                () if other == "-1" => PLAUSIBLE,
                () if other.len() < own.len() || shape.is_constant() => COMMON + 1,
                () if is_limit => PLAUSIBLE - 1,
                () => RARE - 1,
            };
            let role = compared.map_or("", |(sign, _)| sign);
            let motif = format!(
                "{step} {role} {is_limit} {}",
                shape.is_constant() && matches!(own, "0" | "-1" | "1")
            );
            candidates.push(Candidate::replacing(cost, value, other).with_motif(motif));
        }
        let opposite = match shape {
            Shape::Truth(truth) if own.starts_with(char::is_uppercase) => {
                Some(["True", "False"][usize::from(truth)].to_owned())
            }
            Shape::Truth(truth) => Some((!truth).to_string()),
            Shape::Number(number) if number != 0 && !is_in_sum => Some(number.saturating_neg().to_string()),
            _ => None,
        };
        let cost = if matches!(shape, Shape::Truth(_)) { COMMON } else { RARE };
        candidates.extend(
            opposite.map(|other| Candidate::replacing(cost, value, other).with_motif(format!("not {own}"))),
        );
    }
    candidates
}

fn replacement_cost(code: &Code, value: Node, other: &str) -> Cost {
    let own = code.of(value);
    let is_constant = |text: &str| spelling::names(text).all(|name| !name.contains(char::is_lowercase));
    let cost = match distance(own, other) {
        _ if !code.scopes.is_declared(own)
            && code.shape(value) == Shape::Name
            && spelling::is_near(own, other) =>
        {
            return CERTAIN;
        }
        _ if own.trim_matches(['"', '\'']).eq_ignore_ascii_case(other.trim_matches(['"', '\''])) => {
            return COMMON - 1;
        }
        tokens @ ..=4 => PLAUSIBLE + tokens / 3,
        tokens => RARE + tokens / 4,
    };
    // A value that is stored, and never read.
    let is_read_later = |&later: &Node| {
        code.of(later) == own
            && later.start_byte() > value.start_byte()
            && !shapes::is_target(code.source, later)
    };
    let is_lost = code.shape(value) == Shape::Name
        && shapes::is_target(code.source, value)
        && code.is_watched(value)
        && !ancestors(value).any(is_loop)
        && !code.values.iter().any(is_read_later);
    let cost = if is_lost { COMMON } else { cost };
    cost + 3 * Cost::from(is_constant(own) != is_constant(other))
        - 2 * Cost::from(code.scopes.is_unused(other))
}

/// A name, a constant or another small expression becomes one of its kin.
fn replaced(code: &Code, kin: &Kin) -> Vec<Candidate> {
    let mut candidates = Vec::new();
    for &value in &code.values {
        let (own, shape) = (code.of(value), code.shape(value));
        let is_whole = value.parent().and_then(shapes::effect) == Some(value);
        if !(shape.is_term() || shape.is_constant() || shape == Shape::Arithmetic)
            || code.has_call(value)
            || is_whole
        {
            continue;
        }
        let is_target = shapes::is_target(code.source, value);
        // In Python, one assignment makes a name local throughout its function.
        let is_variable = |other: &&str| {
            code.values.iter().filter(|&&each| code.of(each) == *other).any(|&each| match code.shape(each) {
                Shape::Name if shape == Shape::Name => {
                    shapes::is_target(code.source, each)
                        && code.function_around(each) == code.function_around(value)
                }
                own => own == Shape::Item,
            })
        };
        // A name that is declared nowhere has met only what it stands beside.
        let strangers = code.scopes.declarations.iter().map(|&name| code.of(name)).chain(code.words.truths);
        let mistyped =
            strangers.filter(|other| !code.scopes.is_declared(own) && spelling::is_near(own, other));
        for other in kin.relatives(value).filter(|other| !is_target || is_variable(other)).chain(mistyped) {
            let (cost, is_lent) = (replacement_cost(code, value, other), kin.is_lent(other));
            let cost = cost - Cost::from(is_lent && cost > COMMON);
            let edit = Candidate {
                is_lent: is_lent && other.parse::<i64>().is_err(),
                ..Candidate::replacing(cost, value, other)
            };
            let beside =
                comparison_of(code, value).map(|(_, side)| format!("{own} {other} {}", code.of(side)));
            let motifs = [format!("{own} {other}")].into_iter().chain(beside);
            candidates.push(motifs.fold(edit, Candidate::with_motif));
        }
    }
    for sum in code.shaped(Shape::Arithmetic) {
        candidates
            .extend(children(sum).into_iter().map(|part| Candidate::replacing(RARE, sum, code.of(part))));
    }
    candidates
}

/// Two arguments, indices or operands change places, or two names do throughout a statement.
fn exchanged(code: &Code, kin: &Kin) -> Vec<Candidate> {
    // Two names that are only handed on, as the pegs of Hanoi are, never meet.
    let is_token = |part: Node| code.shape(part) == Shape::Name && !kin.is_number(part);
    let may_be_mixed_up =
        |one: Node, other: Node| kin.are_kin(one, other) || (is_token(one) && is_token(other));
    let mut candidates = Vec::new();
    for &value in &code.values {
        let parts = match code.shape(value) {
            Shape::Item => grid_of(code.source, value)
                .or(indexed(code.source, value))
                .map_or(Vec::new(), |own| own.indices),
            Shape::Call => arguments(value),
            Shape::List | Shape::Arithmetic => children(value),
            _ => continue,
        };
        let is_idle = binaries(value)
            .first()
            .is_some_and(|own| ["+", "*"].contains(&code.of(own.sign)) && kin.is_number(value));
        for (nth, &one) in parts.iter().enumerate().filter(|_| !is_idle && parts.len() <= 8) {
            for (gap, &other) in
                parts[nth + 1..].iter().enumerate().filter(|(_, other)| may_be_mixed_up(one, **other))
            {
                let cost = if gap == 0 && code.shape(value) != Shape::List { PLAUSIBLE - 1 } else { RARE };
                let edit =
                    Candidate::new(cost, [Change::to(one, code.of(other)), Change::to(other, code.of(one))]);
                let name =
                    indexed(code.source, value).map(|own| code.of(own.base)).or(callee(code.source, value));
                candidates.push(edit.with_motif(format!(
                    "exchange {nth} {gap} {:?}",
                    name.map(|name| name.split('[').next())
                )));
            }
        }
    }
    let effects =
        code.statements.iter().filter(|&&each| shapes::body(each).is_none() && !shapes::is_declaration(each));
    for whole in code.conditions().into_iter().chain(effects.copied()) {
        candidates.extend(exchanged_throughout(code, kin, whole));
    }
    candidates
}

fn exchanged_throughout(code: &Code, kin: &Kin, whole: Node) -> Vec<Candidate> {
    let is_term =
        |&&value: &&Node| holds(whole, value) && code.shape(value) != Shape::Item && !code.has_call(value);
    let terms: Vec<Node> =
        code.values.iter().filter(is_term).copied().filter(|&term| kin.is_number(term)).collect();
    let is_plain =
        |&&term: &&Node| code.shape(term).is_term() || matches!(code.shape(term), Shape::Number(2..));
    let texts = without_repeats(terms.iter().filter(is_plain).map(|&term| code.of(term).to_owned()));
    let mut candidates = Vec::new();
    for (nth, one) in texts.iter().enumerate() {
        for other in &texts[nth + 1..] {
            let swap = |&term: &Node| match code.of(term) {
                own if own == one => Some(Change::to(term, other)),
                own => (own == other).then(|| Change::to(term, one)),
            };
            let cost = if distance(one, other) <= 3 { PLAUSIBLE } else { MAKESHIFT };
            candidates.push(
                Candidate::new(cost, terms.iter().filter_map(swap)).with_motif(format!("swap {one} {other}")),
            );
        }
    }
    candidates
}

/// A call lacks an argument that another call of its function has.
fn completed(code: &Code) -> Vec<Candidate> {
    let mut candidates = Vec::new();
    for &call in &code.calls {
        let own = arguments(call);
        let is_fuller = |&&sister: &&Node| {
            callee(code.source, sister) == callee(code.source, call)
                && arguments(sister).len() == own.len() + 1
        };
        let Some(&sister) = code.calls.iter().chain(&code.first_calls).find(is_fuller) else { continue };
        for (nth, argument) in arguments(sister).into_iter().enumerate() {
            let change = match (own.get(nth), own.last()) {
                (Some(&next), _) => Change::to(next, format!("{}, {}", code.of(argument), code.of(next))),
                (None, Some(&last)) => Change::to(last, format!("{}, {}", code.of(last), code.of(argument))),
                (None, None) => continue,
            };
            let is_there = own.iter().any(|&each| squeezed(code.of(each)) == squeezed(code.of(argument)));
            candidates.push(
                Candidate::new(if is_there { RARE } else { COMMON }, [change])
                    .with_motif(format!("argument {nth}")),
            );
        }
    }
    candidates
}

pub(super) fn candidates(code: &Code, kin: &Kin) -> Vec<Candidate> {
    [
        misreadings(code),
        operators(code, kin),
        conditions(code),
        nudged(code, kin),
        replaced(code, kin),
        exchanged(code, kin),
        completed(code),
    ]
    .concat()
}
