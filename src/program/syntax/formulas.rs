//! The sums and products that recursive functions return, such as `n * fact(n - 1)`, cut into their operands.

use std::ops::Range;

use super::effects::arguments;
use super::functions::{Function, callee, own_nodes};
use super::node::Node;
use super::sites::BLOCKS;
use super::source::Source;
use super::tree::{children, nodes};

const MAX_OPERANDS: usize = 1000;
const OPERATORS: [&str; 7] = ["+", "-", "*", "/", "//", "%", "**"];

#[derive(Clone, Debug)]
pub(crate) enum Piece {
    /// A sign, a bracket or a literal.
    Text(String),
    /// An index into `Formulas::operands`.
    Operand(usize),
}

#[derive(Clone, Debug)]
pub(crate) struct Operand {
    pub source: usize,
    pub range: Range<usize>,
    /// An index into `Formulas::pieces`.
    pub formula: usize,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Formulas {
    /// Those of each formula.
    pub pieces: Vec<Vec<Piece>>,
    pub operands: Vec<Operand>,
}

fn operator<'a>(source: &'a Source, node: Node) -> Option<&'a str> {
    let sign = node.child_by_field_name("operator").filter(|_| node.kind().starts_with("binary_"))?;
    Some(source.of(sign)).filter(|sign| OPERATORS.contains(sign))
}

/// `max` or `min`, if the node calls that on several values.
fn extreme(source: &Source, node: Node) -> Option<String> {
    let name = callee(source, node).filter(|_| source.grammar.calls.contains(&node.kind()))?.to_lowercase();
    let is_plain = |argument: &Node| {
        !["argument", "splat", "spread", "list"].iter().any(|kind| argument.kind().contains(kind))
    };
    let given = arguments(node);
    (["max", "min"].contains(&name.as_str()) && given.len() > 1 && given.iter().all(is_plain)).then_some(name)
}

fn is_literal(source: &Source, node: Node) -> bool {
    let is_number =
        source.of(node).trim_start_matches('-').parse::<f64>().is_ok() && node.kind() != "identifier";
    let is_filled_in = |part: Node| ["interpolation", "template_substitution"].contains(&part.kind());
    is_number || (source.grammar.strings.contains(&node.kind()) && !nodes(node).any(is_filled_in))
}

/// The values that an expression may give, of which a choice has several.
fn alternatives(value: Node<'_>) -> Vec<Node<'_>> {
    let parts = children(value);
    match (value.kind(), &parts[..]) {
        ("parenthesized_expression" | "arrow_expression_clause", &[only]) => alternatives(only),
        ("conditional_expression" | "ternary_expression", &[first, second, otherwise]) => {
            let then = if value.child_by_field_name("condition").is_some() { second } else { first };
            [alternatives(then), alternatives(otherwise)].concat()
        }
        _ => vec![value],
    }
}

impl Formulas {
    /// `Source` limits the depth of a tree.
    fn cut(&mut self, (index, source): (usize, &Source), node: Node, pieces: &mut Vec<Piece>) {
        let text = |text: &str| Piece::Text(text.to_owned());
        let (opening, parts, between, closing) = match (operator(source, node), extreme(source, node)) {
            (Some(sign), _) => {
                (String::new(), children(node), format!(" {} ", if sign == "*" { "×" } else { sign }), "")
            }
            (_, Some(name)) => (format!("{name}("), arguments(node), ", ".to_owned(), ")"),
            _ if node.kind() == "parenthesized_expression"
                && children(node).iter().all(|&only| operator(source, only).is_some()) =>
            {
                ("(".to_owned(), children(node), String::new(), ")")
            }
            _ if is_literal(source, node) => return pieces.push(text(source.of(node))),
            _ => {
                pieces.push(Piece::Operand(self.operands.len()));
                return self.operands.push(Operand {
                    source: index,
                    range: node.byte_range(),
                    formula: self.pieces.len(),
                });
            }
        };
        for (nth, part) in parts.into_iter().enumerate() {
            pieces.push(text(if nth == 0 { &opening } else { &between }));
            self.cut((index, source), part, pieces);
        }
        pieces.push(text(closing));
    }

    pub fn find(sources: &[Source], recursive: &[Function]) -> Self {
        let mut formulas = Self::default();
        for function in recursive {
            let source = &sources[function.source];
            let Some(node) = function.node_in(source).filter(|node| !node.has_error()) else { continue };
            let body = node.child_by_field_name("body").filter(|body| !BLOCKS.contains(&body.kind()));
            let returned =
                own_nodes(source, node, &["return_statement"]).filter_map(|exit| children(exit).pop());
            for value in returned.chain(body).flat_map(alternatives) {
                let is_formula = operator(source, value).is_some() || extreme(source, value).is_some();
                if is_formula && formulas.operands.len() < MAX_OPERANDS {
                    let mut pieces = Vec::new();
                    formulas.cut((function.source, source), value, &mut pieces);
                    formulas.pieces.push(pieces);
                }
            }
        }
        formulas
    }

    /// The formula that the last of these operands belongs to, with their values in it.
    pub fn filled_in(&self, values: &[(usize, String)]) -> Option<String> {
        let formula = self.operands.get(values.last()?.0)?.formula;
        let mut text = String::new();
        for piece in &self.pieces[formula] {
            match piece {
                Piece::Text(sign) => text += sign,
                Piece::Operand(operand) => {
                    let (_, value) = values.iter().rfind(|(own, _)| own == operand)?;
                    let follows_a_sign = text.ends_with(' ') && !text.ends_with(", ");
                    text += &if follows_a_sign && value.starts_with('-') {
                        format!("({value})")
                    } else {
                        value.clone()
                    };
                }
            }
        }
        Some(text)
    }
}
