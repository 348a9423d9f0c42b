//! Edits that make a call, or a row of a table, like its sisters.
//!
//! Many recursions step from a pair of numbers in several ways that mirror each other. A way that lacks its mirror
//! image shows what is missing, and a way that is there twice shows what to change.

use std::collections::BTreeMap;

use super::candidate::{CERTAIN, COMMON, Candidate, Change, Kind, PLAUSIBLE};
use super::code::{Code, holds, is_in_loop_head};
use super::layout;
use super::solution::Solution;
use super::spelling::{offset, plus, squeezed};
use crate::course::mistake::MistakeId::{MissingDirection, WrongStep};
use crate::program::syntax::cells::grid_of;
use crate::program::syntax::node::Node;
use crate::program::syntax::shapes::{self, Shape, arguments, bare, binaries};
use crate::program::syntax::tree::{ancestors, children, nodes};

type Step = [i32; 2];

/// The mirror images of some steps that are not among them, those of the shortest first.
fn lacking(steps: &[Step]) -> Vec<Step> {
    let length = |step: &Step| step[0].abs() + step[1].abs();
    let mut images: Vec<Step> = steps.iter().flat_map(|&[a, b]| [[-a, -b], [b, a], [-b, -a]]).collect();
    images.retain(|image| !steps.contains(image));
    images.sort_by_key(|image| (length(image), *image));
    images.dedup();
    images.retain(|image| {
        steps.iter().any(|step| {
            length(step) == length(image)
                && steps.iter().filter(|own| length(own) == length(step)).count() > 1
        })
    });
    images
}

/// Two values side by side: as indices, as arguments, or in a list.
#[derive(Clone, Copy)]
struct Pair<'a> {
    whole: Node<'a>,
    parts: [Node<'a>; 2],
}

fn pairs<'a>(code: &Code<'a>, within: Node<'a>) -> Vec<Pair<'a>> {
    let of = |whole: Node<'a>| {
        let parts = match (grid_of(code.source, whole), code.shape(whole)) {
            (Some(cell), _) => cell.indices.into_iter().map(bare).collect(),
            (None, Shape::List) => children(whole),
            (None, _) => arguments(whole),
        };
        parts.windows(2).map(|two| Pair { whole, parts: [two[0], two[1]] }).collect::<Vec<_>>()
    };
    nodes(within).flat_map(of).collect()
}

/// A function whose steps are written out, each from the same two `bases`.
struct Stepper<'a> {
    code: &'a Code<'a>,
    bases: [&'a str; 2],
    /// The pair of each call, or else each pair in a list.
    steps: Vec<Pair<'a>>,
}

impl<'a> Stepper<'a> {
    fn of(code: &'a Code<'a>, function: Node<'a>) -> Option<Self> {
        let all = pairs(code, function);
        let base = |part: Node| offset(code.of(part));
        let mut counts: BTreeMap<[&str; 2], usize> = BTreeMap::new();
        for Pair { parts, .. } in all.iter().filter(|pair| pair.parts.iter().any(|&part| base(part).1 != 0)) {
            *counts.entry(parts.map(|part| base(part).0)).or_default() += 1;
        }
        let bases =
            counts.into_iter().filter(|([one, other], _)| one != other).max_by_key(|&(_, count)| count)?.0;
        let mut stepper = Self { code, bases, steps: Vec::new() };
        let of_call = |call: Node<'a>| Some(Pair { whole: call, ..*stepper.pairs_in(call).first()? });
        stepper.steps = code.calls_in(function).into_iter().filter_map(of_call).collect();
        if stepper.steps.len() < 2 {
            let is_listed =
                |pair: &Pair| code.shape(pair.whole) == Shape::List && stepper.step(pair) != Some([0, 0]);
            stepper.steps = stepper.pairs_in(function).into_iter().filter(is_listed).collect();
        }
        Some(stepper)
    }

    /// Those that are made of the bases, in any order.
    fn pairs_in(&self, node: Node<'a>) -> Vec<Pair<'a>> {
        let is_based =
            |pair: &Pair| pair.parts.iter().all(|&part| self.bases.contains(&offset(self.code.of(part)).0));
        pairs(self.code, node).into_iter().filter(is_based).collect()
    }

    /// `None` if its parts are not the bases in their order.
    fn step(&self, pair: &Pair) -> Option<Step> {
        let [one, other] = pair.parts.map(|part| offset(self.code.of(part)));
        ([one.0, other.0] == self.bases).then_some([one.1, other.1])
    }

    fn spelt(&self, step: Step) -> [String; 2] {
        let is_tight = |part: &Node| offset(self.code.of(*part)).1 != 0 && !self.code.of(*part).contains(' ');
        let is_tight = self.steps.iter().flat_map(|pair| &pair.parts).any(is_tight);
        [0, 1]
            .map(|nth| plus(self.bases[nth], step[nth]))
            .map(|text| if is_tight { squeezed(&text) } else { text })
    }

    /// All that belongs to one step: the largest part of the function around it that holds no other.
    fn branch(&self, step: &Pair<'a>) -> Node<'a> {
        let is_alone = |outer: &Node| self.steps.iter().filter(|each| holds(*outer, each.whole)).count() == 1;
        let around =
            ancestors(step.whole).take_while(|outer| !self.code.watched.contains(outer)).take_while(is_alone);
        around.last().unwrap_or(step.whole)
    }

    /// What makes a branch take another step. A test of one base alone is borrowed anew.
    fn turned(&self, from: &Pair<'a>, to: Step, solution: &Solution) -> Vec<(Node<'a>, String)> {
        let (code, branch, spelt) = (self.code, self.branch(from), self.spelt(to));
        let own = self.pairs_in(branch).into_iter().filter(|pair| self.step(pair) == self.step(from));
        let mut parts: Vec<(Node, String)> =
            own.flat_map(|pair| pair.parts.into_iter().zip(spelt.clone())).collect();
        let is_limit = |test: &Node| {
            code.shape(*test) == Shape::Comparison
                && children(*test).into_iter().any(|side| self.bases.contains(&offset(code.of(side)).0))
        };
        if let ([only], Some(test)) =
            (&nodes(branch).filter(is_limit).collect::<Vec<_>>()[..], solution.test_before(&spelt))
        {
            parts.push((*only, test.to_owned()));
        }
        parts
    }

    fn candidates(&self, solution: &Solution) -> Vec<Candidate> {
        let taken: Vec<Step> = self.steps.iter().filter_map(|pair| self.step(pair)).collect();
        let (wanted, mut candidates) = (lacking(&taken), Vec::new());
        let changes = |parts: Vec<(Node, String)>| {
            parts.into_iter().map(|(part, text)| Change::to(part, text)).collect::<Vec<_>>()
        };
        // Of two that are alike, the later is the copy.
        for (pair, &step) in
            self.steps.iter().rev().flat_map(|pair| wanted.iter().map(move |step| (pair, step)))
        {
            let alone = pair.parts.into_iter().zip(self.spelt(step)).collect();
            for parts in [alone, self.turned(pair, step, solution)] {
                candidates.push(Candidate::new(COMMON - 1, changes(parts)).mending(&[WrongStep]));
            }
        }
        for pair in self.steps.iter().rev().take(2).filter(|_| !wanted.is_empty()) {
            let copy = |&step: &Step| self.code.with(self.branch(pair), &self.turned(pair, step, solution));
            let added = beside(self.code, self.branch(pair), &wanted.iter().map(copy).collect::<Vec<_>>());
            candidates.push(
                Candidate { is_lent: true, ..Candidate::new(COMMON, added) }.mending(&[MissingDirection]),
            );
        }
        candidates
    }
}

/// Copies of a branch beside it: as statements, as more operands, as more `else if`s, or as more items.
fn beside(code: &Code, branch: Node, copies: &[String]) -> Option<Change> {
    let with =
        |gap: &str| [code.of(branch).to_owned()].iter().chain(copies).cloned().collect::<Vec<_>>().join(gap);
    let gap = layout::indent(&code.source.text, branch.start_byte())
        .map_or(" ".to_owned(), |indent| format!("\n{indent}"));
    let chain = binaries(branch.parent()?).pop();
    Some(match (branch.kind(), chain) {
        _ if code.is_anchor(branch) => Change::new(Kind::Before, branch, copies.join(&gap)),
        (_, Some(chain)) => Change::to(branch, with(&format!(" {} ", code.of(chain.sign)))),
        _ if code.shape(branch) == Shape::List => Change::to(branch, with(", ")),
        ("elif_clause", _) => Change::to(branch, with(&gap)),
        ("if_statement" | "else_clause", _) => {
            // The copies go in before the last `if`, whose `else` may end the chain.
            let last = if shapes::is_if(branch) { branch } else { children(branch).pop()? };
            let tail = last.end_byte() - shapes::body(last)?.end_byte();
            let head = |copy: &String| {
                format!("{} else ", copy[..copy.len().saturating_sub(tail)].trim_start_matches("else").trim())
            };
            Change::of_stretch(
                last.start_byte()..last.start_byte() + 2,
                copies.iter().map(head).collect::<String>() + "if",
            )
        }
        _ => return None,
    })
}

/// The rows of each table of steps: two lists side by side, or a list of pairs.
fn tables<'a>(code: &Code<'a>) -> Vec<Vec<[Node<'a>; 2]>> {
    let numbers = |list: Node<'a>| {
        let items = if code.shape(list) == Shape::List { children(list) } else { arguments(list) };
        let items: Vec<Node> =
            items.into_iter().map(bare).filter(|&item| code.shape(item) != Shape::Text).collect();
        items.iter().all(|&item| matches!(code.shape(item), Shape::Number(-2..=2))).then_some(items)
    };
    let lists: Vec<Node> = code.source.all(code.source.grammar.lists).collect();
    let singles: Vec<Vec<Node>> =
        lists.iter().filter_map(|&list| numbers(list)).filter(|all| all.len() > 2).collect();
    let is_even = |two: &&[Vec<Node>]| two[0].len() == two[1].len();
    let side_by_side = singles
        .windows(2)
        .filter(is_even)
        .map(|two| two[0].iter().zip(&two[1]).map(|(&a, &b)| [a, b]).collect());
    let row = |item: Node<'a>| nodes(item).find_map(|inner| <[Node; 2]>::try_from(numbers(inner)?).ok());
    let of_pairs =
        lists.iter().filter_map(|&list| children(list).into_iter().map(row).collect::<Option<Vec<_>>>());
    let has_negative =
        |table: &Vec<[Node; 2]>| table.iter().flatten().any(|&number| code.of(number).starts_with('-'));
    side_by_side
        .chain(of_pairs)
        .filter(|table| (3..=8).contains(&table.len()) && has_negative(table))
        .collect()
}

/// A row that has no sister becomes the one that is lacking, or that one is added.
fn in_table(code: &Code, table: &[[Node; 2]]) -> Vec<Candidate> {
    let steps: Vec<Step> =
        table.iter().map(|row| row.map(|number| squeezed(code.of(number)).parse().unwrap_or(0))).collect();
    let (&[wanted], Some(last)) = (&lacking(&steps)[..], table.last()) else { return Vec::new() };
    let is_spare = |nth: &usize| lacking(&[&steps[..*nth], &[wanted], &steps[nth + 1..]].concat()).is_empty();
    let spelt = |row: &[Node<'_>; 2]| [0, 1].map(|nth| Change::to(row[nth], wanted[nth].to_string()));
    let changed = (0..table.len())
        .rev()
        .filter(is_spare)
        .map(|nth| Candidate::new(CERTAIN, spelt(&table[nth])).mending(&[WrongStep]));
    let more = |node: Node, text: String| Change::to(node, format!("{}, {text}", code.of(node)));
    let mut added = match ancestors(last[0])
        .find(|&outer| holds(outer, last[1]))
        .filter(|&row| !holds(row, table[0][0]))
    {
        Some(row) => vec![more(row, code.with(row, &[0, 1].map(|nth| (last[nth], wanted[nth].to_string()))))],
        None => [0, 1].map(|nth| more(last[nth], wanted[nth].to_string())).into(),
    };
    // The table's length may be written out, in its declaration and in the loop over it.
    let is_length = |&value: &Node| {
        is_in_loop_head(value) || value.parent().is_some_and(|outer| outer.kind() == "array_declarator")
    };
    let lengths = code.shaped(Shape::Number(table.len() as i64)).filter(is_length);
    added.extend(lengths.map(|length| Change::to(length, (table.len() + 1).to_string())));
    let changed: Vec<Candidate> = changed.collect();
    if changed.is_empty() {
        vec![Candidate::new(CERTAIN + 1, added).mending(&[MissingDirection])]
    } else {
        changed
    }
}

/// A pair of indices or arguments becomes another pair of its function, as `seen[r][c]` becomes `seen[nr][nc]`.
fn repointed<'a>(code: &Code<'a>, function: Node<'a>) -> Vec<Candidate> {
    let all = pairs(code, function);
    let texts = |pair: &Pair| pair.parts.map(|part| code.of(part));
    let mut points: Vec<[&str; 2]> =
        all.iter().filter(|pair| code.shape(pair.whole) != Shape::Call).map(texts).collect();
    let is_point = |pair: &&Pair| pair.parts.iter().all(|&part| !code.shape(part).is_constant());
    let is_sum = |&part: &Node| code.shape(part) == Shape::Arithmetic;
    let of_calls = all.iter().filter(|pair| {
        pair.parts
            .iter()
            .all(|part| is_sum(part) || points.iter().flatten().any(|own| *own == code.of(*part)))
    });
    let of_calls: Vec<&Pair> = of_calls.filter(|pair| pair.parts.iter().any(is_sum)).collect();
    points.extend(of_calls.into_iter().map(texts));
    points.sort_unstable();
    points.dedup();
    let mut candidates = Vec::new();
    for pair in all.iter().filter(is_point).filter(|pair| points.contains(&texts(pair))) {
        for point in points.iter().filter(|point| point[0] != texts(pair)[0] && point[1] != texts(pair)[1]) {
            let edit = Candidate::new(PLAUSIBLE, [0, 1].map(|nth| Change::to(pair.parts[nth], point[nth])));
            candidates.push(edit.with_motif(format!("{:?} {point:?}", texts(pair))));
            if let [Some(one), Some(other)] = texts(pair).map(|name| code.definition(name, function)) {
                candidates.push(Candidate::new(
                    PLAUSIBLE - 1,
                    [Change::to(one, point[0]), Change::to(other, point[1])],
                ));
            }
        }
    }
    candidates
}

pub(super) fn candidates(code: &Code, solution: &Solution) -> Vec<Candidate> {
    let mut candidates: Vec<Candidate> =
        tables(code).iter().flat_map(|table| in_table(code, table)).collect();
    for &function in &code.watched {
        candidates
            .extend(Stepper::of(code, function).iter().flat_map(|stepper| stepper.candidates(solution)));
        candidates.extend(repointed(code, function));
    }
    candidates
}
