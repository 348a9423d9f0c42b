//! Edits to where a solver steps: in its calls, and in the first call.

use tree_sitter::Node;

use super::candidate::{Candidate, Change, Kind};
use super::limits::{plus, sides, sizes};
use super::solver::{SolverText, is_in_loop_head};
use super::step_tables::{in_tables, short_loops};
use crate::course::mistake::MistakeId::{
    self, Bounds, MissingDirection, NoUnmark, ThroughWall, Visited, WrongStart, WrongStep,
};
use crate::maze::{Dir, Pos};
use crate::program::syntax::bindings::assigned;
use crate::program::syntax::functions::{callee, parameters};
use crate::program::syntax::sites::operands;
use crate::program::syntax::tree::{ancestors, children, nodes};

/// A row and a column side by side, among arguments or as indices.
#[derive(Clone, Copy)]
struct Pair<'a> {
    /// The call or the cell.
    whole: Node<'a>,
    row: Node<'a>,
    col: Node<'a>,
    /// `None` if both are made of the same one of the two names.
    step: Option<Pos>,
}

/// By how much a text is more than a name.
fn offset(text: &str, name: &str) -> Option<i32> {
    let rest = text.replace(' ', "").strip_prefix(name)?.to_owned();
    if rest.is_empty() { Some(0) } else { rest.parse().ok().filter(|_| rest.starts_with(['+', '-'])) }
}

fn pairs<'a>(solver: &SolverText<'a>, node: Node<'a>) -> Vec<Pair<'a>> {
    let (row, col) = (&solver.known.row, &solver.known.col);
    let of = |whole: Node<'a>, parts: &[Node<'a>]| {
        parts.windows(2).find_map(|two| {
            let [first, second] =
                [two[0], two[1]].map(|part| [row, col].map(|name| offset(solver.of(part), name)));
            match (first, second) {
                ([Some(down), _], [_, Some(right)]) => {
                    Some(Pair { whole, row: two[0], col: two[1], step: Some(Pos::new(down, right)) })
                }
                ([_, Some(right)], [Some(down), _]) => {
                    Some(Pair { whole, row: two[1], col: two[0], step: Some(Pos::new(down, right)) })
                }
                ([Some(_), _], [Some(_), _]) | ([_, Some(_)], [_, Some(_)]) => {
                    Some(Pair { whole, row: two[0], col: two[1], step: None })
                }
                _ => None,
            }
        })
    };
    let in_lists = nodes(node).filter(|list| {
        matches!(list.kind(), "argument_list" | "arguments" | "tuple" | "array" | "list" | "initializer_list")
    });
    let in_lists = in_lists.filter_map(|list| {
        of(if list.kind().starts_with("argument") { list.parent()? } else { list }, &children(list))
    });
    in_lists.chain(solver.cells_in(node).filter_map(|(cell, indexed)| of(cell, &indexed.indices))).collect()
}

fn moved<'a>(solver: &SolverText, pair: &Pair<'a>, dir: Dir) -> [(Node<'a>, String); 2] {
    let is_tight = |part: Node| solver.of(part).contains(['+', '-']) && !solver.of(part).contains(' ');
    let spelt = |name: &str, step: i32| {
        if is_tight(pair.row) || is_tight(pair.col) {
            plus(name, step).replace(' ', "")
        } else {
            plus(name, step)
        }
    };
    [
        (pair.row, spelt(&solver.known.row, dir.delta().row)),
        (pair.col, spelt(&solver.known.col, dir.delta().col)),
    ]
}

/// All that belongs to one step: the largest part of the function around it that holds no other.
fn branch<'a>(solver: &SolverText<'a>, step: &Pair<'a>, all: &[Pair<'a>]) -> Node<'a> {
    let is_alone = |outer: &Node| {
        all.iter().filter(|each| outer.byte_range().contains(&each.whole.start_byte())).count() == 1
    };
    let around =
        ancestors(step.whole).take_while(|outer| !solver.watched.contains(outer)).take_while(is_alone);
    around.last().unwrap_or(step.whole)
}

/// A branch as it would be for another direction. Its test of the bounds is written anew.
fn turned(solver: &SolverText, branch: Node, from: &Pair, dir: Dir) -> String {
    let own = pairs(solver, branch).into_iter().filter(|pair| pair.step == from.step);
    let mut parts: Vec<(Node, String)> = own.flat_map(|pair| moved(solver, &pair, dir)).collect();
    let at = moved(solver, from, dir).map(|(_, text)| text);
    let side = sizes(solver, solver.function).first().map(|size| {
        let nth = match dir {
            Dir::N => 0,
            Dir::W => 1,
            Dir::S => 2,
            Dir::E => 3,
        };
        sides([&at[0], &at[1]], size, false)[nth].clone()
    });
    let is_bound = |test: &Node| {
        let names = [&solver.known.row, &solver.known.col];
        ancestors(*test).any(|outer| outer == branch)
            && !solver.reads_cell(*test)
            && !solver.has_call(*test)
            && nodes(*test).any(|part| names.iter().any(|name| *name == solver.of(part)))
            && !nodes(*test).any(|part| {
                solver.source.grammar.calls.contains(&part.kind())
                    && callee(solver.source, part) != Some("len")
            })
    };
    let bounds: Vec<Node> = solver.tests.iter().copied().filter(is_bound).collect();
    if let ([only], Some(side)) = (&bounds[..], side) {
        parts.push((*only, side));
    }
    solver.with(branch, &parts)
}

/// The function that makes the calls, and those calls. The solver may leave them to a helper.
fn stepping<'a>(solver: &SolverText<'a>) -> (Node<'a>, Vec<Node<'a>>) {
    let is_call = |&node: &Node| solver.is_call_of_solver(node);
    let helpers = solver.watched.iter().filter(|_| solver.calls.is_empty());
    let with_calls = helpers.map(|&helper| (helper, Vec::from_iter(nodes(helper).filter(is_call))));
    with_calls.max_by_key(|(_, calls)| calls.len()).unwrap_or((solver.function, solver.calls.clone()))
}

/// For steps that are written out: one gets a direction that is lacking, or a branch is added for that.
fn written_out<'a>(solver: &SolverText<'a>) -> Vec<Candidate> {
    let (function, calls) = stepping(solver);
    let all = pairs(solver, function);
    // A call has its step among its arguments, or in a point that is made there.
    let of_call = |&call: &Node<'a>| {
        let own = all.iter().find(|pair| pair.whole == call);
        let of_point = || all.iter().find(|pair| ancestors(pair.whole).any(|outer| outer == call));
        own.or_else(of_point).map(|pair| Pair { whole: call, ..*pair })
    };
    let mut steps: Vec<Pair> = calls.iter().filter_map(of_call).collect();
    if steps.len() < 2 {
        steps = all
            .iter()
            .copied()
            .filter(|pair| {
                matches!(pair.whole.kind(), "tuple" | "array" | "list") && pair.step != Some(Pos::default())
            })
            .collect();
    }
    let is_taken = |dir: &Dir| steps.iter().any(|pair| pair.step == Some(dir.delta()));
    let lacking: Vec<Dir> = Dir::ALL.into_iter().filter(|dir| !is_taken(dir) && steps.len() > 1).collect();
    let mut candidates = Vec::new();
    let to =
        |pair: &Pair, dir: Dir| moved(solver, pair, dir).map(|(part, text)| Change::expression(part, text));
    // Of two that are alike, the later is the copy.
    for step in steps.iter().rev() {
        let branch = branch(solver, step, &steps);
        let beside = || {
            pairs(solver, branch)
                .into_iter()
                .filter(|pair| pair.step != Some(Pos::default()) || pair.whole == step.whole)
        };
        for &dir in &lacking {
            candidates.push(Candidate::new(&[WrongStep], to(step, dir).into()));
            candidates.push(Candidate::new(&[WrongStep], beside().flat_map(|pair| to(&pair, dir)).collect()));
        }
        // The cell that is tested is not the one that is called.
        if let Some(dir) = step.step.and_then(|step| Pos::default().dir_to(step)) {
            candidates.extend(beside().map(|pair| Candidate::new(&[WrongStep], to(&pair, dir).into())));
        }
    }
    for step in steps.iter().rev().take(2).filter(|_| steps.len() + lacking.len() == 4) {
        let branch = branch(solver, step, &steps);
        let copies: Vec<String> = lacking.iter().map(|&dir| turned(solver, branch, step, dir)).collect();
        candidates.push(Candidate::new(&[MissingDirection], Vec::from_iter(added(solver, branch, &copies))));
    }
    candidates
}

/// Copies of a branch beside it: as statements, as more operands, as more `else if`s, or as more items.
fn added(solver: &SolverText, branch: Node, copies: &[String]) -> Option<Change> {
    let (parent, own) = (branch.parent()?, solver.of(branch));
    let with = |gap: &str| [own.to_owned()].iter().chain(copies).cloned().collect::<Vec<_>>().join(gap);
    let indent =
        super::layout::indent(&solver.source.text, branch.start_byte()).map(|indent| format!("\n{indent}"));
    let gap = indent.unwrap_or(" ".to_owned());
    Some(match branch.kind() {
        _ if copies.is_empty() => return None,
        _ if solver.is_anchor(branch) => Change::new(Kind::Before, branch, copies.join(&gap)),
        _ if operands(solver.source, parent).is_some()
            || matches!(parent.kind(), "binary_expression" | "binary_operator") =>
        {
            Change::expression(
                branch,
                with(&format!(" {} ", solver.of(parent.child_by_field_name("operator")?))),
            )
        }
        "tuple" | "array" | "list" => Change::new(Kind::Text, branch, with(", ")),
        "elif_clause" => Change::new(Kind::Text, branch, with(&gap)),
        "if_statement" | "else_clause" => {
            // The copies go in before the last `else`, which may end the chain.
            let last = if branch.kind() == "else_clause" { children(branch).pop()? } else { branch };
            let head = |copy: &String| {
                let tail = last.child_by_field_name("alternative").map_or(0, |rest| {
                    last.end_byte()
                        - rest
                            .prev_sibling()
                            .filter(|word| word.kind() == "else")
                            .unwrap_or(rest)
                            .start_byte()
                });
                format!(
                    "{} else ",
                    copy[..copy.len().saturating_sub(tail)].trim().trim_start_matches("else").trim()
                )
            };
            Change {
                kind: Kind::Text,
                range: last.start_byte()..last.start_byte(),
                text: copies.iter().map(head).collect(),
            }
        }
        _ => return None,
    })
}

/// For steps that are worked out: a loop stops short, or a sum has the wrong sign or the wrong part.
fn worked_out(solver: &SolverText) -> Vec<Candidate> {
    let mut candidates: Vec<Candidate> = short_loops(solver)
        .map(|three| Candidate::new(&[MissingDirection], vec![Change::expression(three, "4")]))
        .collect();
    let in_heads = nodes(solver.function).filter(|&node| node.is_named() && is_in_loop_head(node));
    let whole_size = |node: Node| {
        let size = solver.of(node.child_by_field_name("left")?);
        let is_one_less = solver.of(node).replace(' ', "") == format!("{size}-1");
        is_one_less.then(|| Candidate::new(&[MissingDirection], vec![Change::expression(node, size)]))
    };
    candidates.extend(in_heads.filter_map(whole_size));
    let is_late_start = |&node: &Node| {
        node.is_named()
            && solver.of(node) == "1"
            && is_in_loop_head(node)
            && node.prev_sibling().is_some_and(|before| ["=", "("].contains(&before.kind()))
    };
    candidates.extend(
        nodes(solver.function)
            .filter(is_late_start)
            .map(|one| Candidate::new(&[MissingDirection], vec![Change::expression(one, "0")])),
    );
    let names = [&solver.known.row, &solver.known.col];
    let sum = |node: Node<'_>| {
        let is_sum = matches!(node.kind(), "binary_expression" | "binary_operator")
            && ["+", "-"].contains(&solver.of(node.child_by_field_name("operator")?));
        let (left, right) =
            (solver.of(node.child_by_field_name("left")?), solver.of(node.child_by_field_name("right")?));
        (is_sum && names.iter().any(|name| *name == left) && right.parse::<i32>().is_err())
            .then_some((left, right))
    };
    let sums: Vec<(Node, (&str, &str))> =
        nodes(solver.function).filter_map(|node| Some((node, sum(node)?))).collect();
    let mut together = Vec::new();
    for &(node, (left, right)) in &sums {
        let mut texts: Vec<String> = names.iter().map(|name| format!("{name} + {right}")).collect();
        texts.extend(sums.iter().map(|(_, (_, other))| format!("{left} + {other}")));
        texts.extend(solver.twins(right).into_iter().map(|other| format!("{left} + {other}")));
        candidates.extend(
            texts.into_iter().map(|text| Candidate::new(&[WrongStep], vec![Change::expression(node, text)])),
        );
        // What is called should be what was tested.
        let tested = sums.iter().find(|(other, (name, _))| {
            *name == left && solver.tests.iter().any(|test| test.byte_range().contains(&other.start_byte()))
        });
        let is_stored = node.parent().is_some_and(|outer| assigned(solver.source, outer).is_some());
        together.extend(
            tested.filter(|_| is_stored).map(|(other, _)| Change::expression(node, solver.of(*other))),
        );
    }
    candidates.push(Candidate::new(&[WrongStep], together));
    candidates
}

/// The row and the column change places in a call, a cell or a pair.
fn mixed_up(solver: &SolverText) -> Vec<Candidate> {
    let swap = |pair: Pair| {
        let is_mark = ancestors(pair.whole).find(|outer| outer.kind().ends_with("statement")).is_some_and(
            |statement| statement.kind() == "expression_statement" && !solver.has_call(statement),
        );
        let ids: &[MistakeId] = match is_mark {
            _ if solver.calls.contains(&pair.whole) => &[WrongStep],
            true => &[Visited, NoUnmark],
            false => &[WrongStep, Bounds, ThroughWall, Visited],
        };
        Candidate::new(
            ids,
            vec![
                Change::expression(pair.row, solver.of(pair.col)),
                Change::expression(pair.col, solver.of(pair.row)),
            ],
        )
    };
    pairs(solver, stepping(solver).0).into_iter().map(swap).collect()
}

/// Arguments such as `x++` and `x -= 1` move the caller too. They all become plain sums.
fn moving_the_caller(solver: &SolverText) -> Vec<Candidate> {
    let as_sum = |argument: Node| {
        let text = solver.of(argument).replace(' ', "");
        let steps = [&solver.known.row, &solver.known.col].map(|name| [(name, '+', 1), (name, '-', -1)]);
        let (name, _, step) = steps.concat().into_iter().find(|(name, sign, _)| {
            let (after, before) = (format!("{name}{sign}{sign}"), format!("{sign}{sign}{name}"));
            [after, before, format!("{name}{sign}=1"), format!("{name}={name}{sign}1")].contains(&text)
        })?;
        Some(Change::expression(argument, plus(name, step)))
    };
    let arguments = solver.calls.iter().filter_map(|call| call.child_by_field_name("arguments"));
    vec![Candidate::new(&[WrongStep], arguments.flat_map(children).filter_map(as_sum).collect())]
}

pub(super) fn candidates(solver: &SolverText) -> Vec<Candidate> {
    let kinds = [moving_the_caller, written_out, in_tables, worked_out, mixed_up];
    kinds.into_iter().flat_map(|kind| kind(solver)).collect()
}

/// In the first call two arguments change places, or a number is one off, or a name is its twin's.
pub(super) fn of_start(solver: &SolverText) -> Vec<Candidate> {
    let source = solver.source;
    let is_first = |call: &Node| {
        solver.facts.outer.iter().any(|site| site.offset == call.start_byte())
            && callee(source, *call) == Some(&solver.facts.name)
    };
    let mut candidates = Vec::new();
    for call in source.all(source.grammar.calls).filter(is_first).take(1) {
        let arguments = call.child_by_field_name("arguments").map(children).unwrap_or_default();
        let parameters = parameters(solver.function);
        let slot = |name: &String| {
            parameters.iter().rev().position(|&each| nodes(each).any(|part| solver.of(part) == name))
        };
        let argument = |name: &String| arguments.iter().rev().nth(slot(name)?).copied();
        let Some((row, col)) = argument(&solver.known.row).zip(argument(&solver.known.col)) else { continue };
        let (down, right) = (solver.of(row), solver.of(col));
        let mut both = vec![[right.to_owned(), down.to_owned()]];
        both.extend(solver.twins(right).into_iter().map(|right| [down.to_owned(), right]));
        both.extend(solver.twins(down).into_iter().map(|down| [down, right.to_owned()]));
        // With `y, y` for `x, y` the start might be right, but only by luck.
        both.retain(|[down, right]| down != right);
        for step in [-1, 1] {
            both.extend([
                [plus(down, step), plus(right, step)],
                [plus(down, step), right.to_owned()],
                [down.to_owned(), plus(right, step)],
            ]);
        }
        candidates.extend(both.into_iter().map(|[down, right]| {
            Candidate::new(
                &[WrongStart],
                vec![Change::new(Kind::Text, row, down), Change::new(Kind::Text, col, right)],
            )
        }));
    }
    candidates
}
