//! The small slips that can be put into one line of a recursive function.

use std::collections::HashSet;
use std::ops::Range;

use super::sketching::declared_name;
use crate::course::language::Language;
use crate::maze::carve::Dice;
use crate::program::syntax::functions::{self, callee};
use crate::program::syntax::node::Node;
use crate::program::syntax::shapes::{self, Binary, Shape, shape};
use crate::program::syntax::source::{Edit, Source};
use crate::program::syntax::tree::{ancestors, is_loop, nodes};

pub(super) struct Slip {
    range: Range<usize>,
    text: String,
}

impl Slip {
    fn at(node: Node, text: impl Into<String>) -> Self {
        Self { range: node.byte_range(), text: text.into() }
    }

    pub fn edit(&self) -> Edit {
        Edit::replace(self.range.clone(), &self.text)
    }

    pub fn applied(&self, source: &Source) -> String {
        source.edited(0..source.text.len(), vec![self.edit()])
    }
}

fn other_signs(sign: &str, language: Language) -> &'static [&'static str] {
    match sign {
        "==" => &["!="],
        "===" => &["!=="],
        "!=" => &["=="],
        "!==" => &["==="],
        "<" => &["<=", ">"],
        "<=" => &["<"],
        ">" => &[">=", "<"],
        ">=" => &[">"],
        "+" => &["-", "*"],
        "*" => &["+"],
        "%" if language == Language::Python => &["//", "-"],
        "%" => &["/", "-"],
        "/" | "//" => &["%"],
        "+=" => &["="],
        "&&" => &["||"],
        "||" => &["&&"],
        "and" => &["or"],
        "or" => &["and"],
        _ => &[],
    }
}

struct Finder<'a> {
    source: &'a Source,
    language: Language,
    /// Of the recursive functions.
    names: &'a [&'a str],
    /// Those of the function that is looked at.
    parameters: Vec<&'a str>,
}

impl Finder<'_> {
    fn is_recursive_call(&self, node: Node) -> bool {
        shape(self.source, node) == Shape::Call
            && callee(self.source, node).is_some_and(|name| self.names.contains(&name))
    }

    fn of_binary(&self, Binary { whole, left, sign, right }: Binary) -> Vec<Slip> {
        let (of, is_sum) = (|node| self.source.of(node), shape(self.source, whole) == Shape::Arithmetic);
        let has_text = nodes(whole).any(|part| shape(self.source, part) == Shape::Text);
        let signs = other_signs(of(sign), self.language).iter().filter(|_| !(is_sum && has_text));
        let mut slips: Vec<Slip> = signs.map(|other| Slip::at(sign, *other)).collect();
        if is_sum && of(sign) != "<<" && !has_text {
            let is_a_step = matches!(shape(self.source, right), Shape::Number(_));
            let calls = [left, right].into_iter().filter(|&side| self.is_recursive_call(side));
            slips.extend(calls.chain(is_a_step.then_some(left)).map(|kept| Slip::at(whole, of(kept))));
            slips.extend(
                (!is_a_step).then(|| Slip::at(whole, format!("{} {} {}", of(right), of(sign), of(left)))),
            );
        }
        slips
    }

    fn swapped_arguments(&self, call: Node) -> Vec<Slip> {
        let swap = |pair: &[Node]| {
            let between = &self.source.text[pair[0].end_byte()..pair[1].start_byte()];
            let text = [self.source.of(pair[1]), between, self.source.of(pair[0])].concat();
            Slip { range: pair[0].start_byte()..pair[1].end_byte(), text }
        };
        shapes::arguments(call).windows(2).map(swap).collect()
    }

    fn of_node(&self, node: Node) -> Vec<Slip> {
        let text = self.source.of(node);
        match shape(self.source, node) {
            own if own.is_binary() || own == Shape::Assignment => {
                shapes::binaries(node).into_iter().flat_map(|binary| self.of_binary(binary)).collect()
            }
            Shape::Number(number) if shapes::is_value(self.source, node) => {
                let others = [number.saturating_add(1), number.saturating_sub(1)];
                others
                    .iter()
                    .filter(|&&other| other >= 0)
                    .map(|other| Slip::at(node, other.to_string()))
                    .collect()
            }
            Shape::Call if self.is_recursive_call(node) => self.swapped_arguments(node),
            Shape::Name if self.parameters.contains(&text) && shapes::is_value(self.source, node) => {
                let at = self.parameters.iter().position(|name| *name == text).unwrap_or(0);
                vec![Slip::at(node, self.parameters[(at + 1) % self.parameters.len()])]
            }
            _ => Vec::new(),
        }
    }
}

/// A slip in a loop's own count is about loops, and may never end.
fn steers_a_loop(node: Node) -> bool {
    let is_in_head =
        |outer: Node| shapes::body(outer).is_some_and(|body| node.start_byte() < body.start_byte());
    ancestors(node)
        .any(|outer| is_loop(outer) && is_in_head(outer) && outer.child_by_field_name("right").is_none())
}

/// At most `count` slips in the functions of these names, with the kinds of slip taking turns.
pub(super) fn chosen(
    source: &Source,
    language: Language,
    names: &[&str],
    count: usize,
    dice: &mut Dice,
) -> Vec<Slip> {
    let is_meant = |node: &Node| functions::name(source, *node).is_some_and(|name| names.contains(&name));
    let mut by_kind: Vec<(Shape, Vec<Slip>)> = Vec::new();
    for function in source.all(source.grammar.functions).filter(is_meant) {
        let declared = functions::parameters(function).into_iter();
        let parameters = declared.filter_map(|each| declared_name(source, each));
        let finder = Finder {
            source,
            language,
            names,
            parameters: parameters.filter(|name| *name != "self").collect(),
        };
        for node in function
            .child_by_field_name("body")
            .into_iter()
            .flat_map(nodes)
            .filter(|node| !steers_a_loop(*node))
        {
            let kind = if let Shape::Number(_) = shape(source, node) {
                Shape::Number(0)
            } else {
                shape(source, node)
            };
            let is_one_line = |slip: &Slip| {
                let old = &source.text[slip.range.clone()];
                !old.contains('\n') && old != slip.text
            };
            let slips = finder.of_node(node).into_iter().filter(is_one_line);
            match by_kind.iter_mut().find(|(own, _)| *own == kind) {
                Some((_, known)) => known.extend(slips),
                None => by_kind.push((kind, slips.collect())),
            }
        }
    }
    let mut ranked = Vec::new();
    for (_, mut slips) in by_kind {
        dice.shuffle(&mut slips);
        ranked.extend(slips.into_iter().enumerate());
    }
    ranked.sort_by_key(|(turn, _)| *turn);
    let mut texts = HashSet::new();
    ranked
        .into_iter()
        .map(|(_, slip)| slip)
        .filter(|slip| texts.insert(slip.applied(source)))
        .take(count)
        .collect()
}
