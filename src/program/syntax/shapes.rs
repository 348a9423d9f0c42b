//! What an expression or a statement is, in any of the languages. No name of a node has two meanings among them.

use super::cells::indexed;
use super::node::Node;
use super::sites::BLOCKS;
use super::source::Source;
use super::tree::{children, is_loop};

const BINARY: [&str; 4] = ["binary_expression", "binary_operator", "boolean_operator", "comparison_operator"];
const UNARY: [&str; 6] = [
    "unary_expression",
    "unary_operator",
    "not_operator",
    "prefix_unary_expression",
    "postfix_unary_expression",
    "update_expression",
];
const ASSIGNMENTS: [&str; 4] =
    ["assignment_expression", "augmented_assignment_expression", "assignment", "augmented_assignment"];
const MEMBERS: [&str; 5] =
    ["field_expression", "field_access", "member_expression", "member_access_expression", "attribute"];
const ARGUMENTS: [&str; 2] = ["argument_list", "arguments"];
/// What only carries values: each of its parts is one.
const CARRIERS: [&str; 12] = [
    "argument",
    "list_splat",
    "spread_element",
    "bracketed_argument_list",
    "subscript_argument_list",
    "expression_list",
    "slice",
    "dimensions_expr",
    "array_rank_specifier",
    "return_statement",
    "expression_statement",
    "arrow_expression_clause",
];
/// The parts of any other node that are values.
const VALUE_FIELDS: [&str; 8] =
    ["value", "condition", "right", "size", "body", "update", "increment", "object"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shape {
    Name,
    Number(i64),
    Truth(bool),
    Text,
    /// `a && b` or `a || b`.
    Joined,
    Comparison,
    Arithmetic,
    Not,
    /// `-a`, and the like.
    Signed,
    /// `a++` or `--a`.
    Count,
    Assignment,
    Member,
    Item,
    Call,
    List,
    Brackets,
    /// `a ? b : c`.
    Choice,
    Other,
}

impl Shape {
    pub fn is_constant(self) -> bool {
        matches!(self, Self::Number(_) | Self::Truth(_) | Self::Text)
    }

    /// Whether it names something that can be read again.
    pub fn is_term(self) -> bool {
        matches!(self, Self::Name | Self::Member | Self::Item | Self::Call)
    }

    pub fn is_binary(self) -> bool {
        matches!(self, Self::Joined | Self::Comparison | Self::Arithmetic)
    }
}

/// `left sign right`, of an operator or an assignment.
#[derive(Clone, Copy)]
pub(crate) struct Binary<'a> {
    pub whole: Node<'a>,
    pub left: Node<'a>,
    /// To be read from the text, as `parsing` says.
    pub sign: Node<'a>,
    pub right: Node<'a>,
}

/// A chain of comparisons in Python has several. Anything but an operator or an assignment has none.
pub(crate) fn binaries(whole: Node<'_>) -> Vec<Binary<'_>> {
    if !BINARY.contains(&whole.kind()) && !ASSIGNMENTS.contains(&whole.kind()) {
        return Vec::new();
    }
    let parts: Vec<Node> = whole.children().filter(|part| !part.is_extra()).collect();
    parts
        .windows(3)
        .step_by(2)
        .map(|three| Binary { whole, left: three[0], sign: three[1], right: three[2] })
        .collect()
}

fn of_operator(sign: &str) -> Shape {
    match sign {
        "&&" | "||" | "and" | "or" => Shape::Joined,
        "<" | "<=" | ">" | ">=" | "==" | "!=" | "===" | "!==" | "in" | "not in" | "is" | "is not" => {
            Shape::Comparison
        }
        _ => Shape::Arithmetic,
    }
}

pub(crate) fn shape(source: &Source, node: Node) -> Shape {
    let (kind, text) = (node.kind(), source.of(node));
    let number = || text.replace(' ', "").parse().ok().map(Shape::Number);
    match kind {
        _ if !node.is_named() => Shape::Other,
        "true" | "false" | "boolean_literal" => Shape::Truth(text.eq_ignore_ascii_case("true")),
        "identifier" => Shape::Name,
        "char_literal" | "character_literal" => Shape::Text,
        "parenthesized_expression" | "condition_clause" => Shape::Brackets,
        "conditional_expression" | "ternary_expression" => Shape::Choice,
        "tuple_expression" => Shape::List,
        _ if source.grammar.strings.contains(&kind) => Shape::Text,
        _ if source.grammar.lists.contains(&kind) => Shape::List,
        _ if BINARY.contains(&kind) => {
            binaries(node).first().map_or(Shape::Other, |own| of_operator(source.of(own.sign)))
        }
        _ if ASSIGNMENTS.contains(&kind) => Shape::Assignment,
        _ if MEMBERS.contains(&kind) => Shape::Member,
        _ if UNARY.contains(&kind) => match () {
            () if ["++", "--"].iter().any(|sign| text.starts_with(sign) || text.ends_with(sign)) => {
                Shape::Count
            }
            () if text.starts_with(['!', 'n']) => Shape::Not,
            () => number().unwrap_or(Shape::Signed),
        },
        _ if indexed(source, node).is_some() => Shape::Item,
        _ if source.grammar.calls.contains(&kind) => Shape::Call,
        _ if node.is_leaf() => number().unwrap_or(Shape::Other),
        _ => Shape::Other,
    }
}

fn is_field(parent: Node, name: &str, node: Node) -> bool {
    parent.child_by_field_name(name) == Some(node)
}

/// Whether it is an expression that is worked out, or assigned to. A name that is declared or called is none.
pub(crate) fn is_value(source: &Source, node: Node) -> bool {
    let Some(parent) = node.parent().filter(|_| shape(source, node) != Shape::Other) else { return false };
    match shape(source, parent) {
        Shape::Number(_) | Shape::Text => false,
        Shape::Member => parent.named_child(0) == Some(node),
        Shape::Call | Shape::Item if source.grammar.calls.contains(&parent.kind()) => {
            is_field(parent, "object", node)
        }
        Shape::Other => {
            let is_first_value =
                parent.kind() == "variable_declarator" && parent.named_child(0) != Some(node);
            CARRIERS.contains(&parent.kind())
                || ARGUMENTS.contains(&parent.kind())
                || is_first_value
                || VALUE_FIELDS.iter().any(|field| is_field(parent, field, node))
        }
        _ => true,
    }
}

/// Whether it is assigned to, or counted up or down.
pub(crate) fn is_target(source: &Source, node: Node) -> bool {
    node.parent().is_some_and(|parent| match shape(source, parent) {
        Shape::Assignment => is_field(parent, "left", node),
        Shape::Count => true,
        _ => false,
    })
}

/// The expressions between the brackets of a call, or of a `new`.
pub(crate) fn arguments(call: Node<'_>) -> Vec<Node<'_>> {
    let list = call.child_by_field_name("arguments").filter(|list| ARGUMENTS.contains(&list.kind()));
    list.map(children).unwrap_or_default().into_iter().map(bare).collect()
}

/// C# has a node around each argument and index.
pub(crate) fn bare(node: Node<'_>) -> Node<'_> {
    if node.kind() == "argument" { children(node).pop().unwrap_or(node) } else { node }
}

/// What a method is called on.
pub(crate) fn receiver(call: Node<'_>) -> Option<Node<'_>> {
    let member = || call.child_by_field_name("function").filter(|callee| MEMBERS.contains(&callee.kind()));
    call.child_by_field_name("object").or_else(|| member()?.named_child(0))
}

pub(crate) fn without_brackets<'a>(source: &Source, node: Node<'a>) -> Node<'a> {
    let inner = |node: &Node<'a>| children(*node).pop().filter(|_| shape(source, *node) == Shape::Brackets);
    std::iter::successors(Some(node), inner).last().unwrap_or(node)
}

/// What an `if`, a loop or a choice between two values turns on, without its brackets.
pub(crate) fn condition<'a>(source: &Source, node: Node<'a>) -> Option<Node<'a>> {
    let own = match node.child_by_field_name("condition") {
        _ if node.kind().starts_with("switch") || node.kind().starts_with("preproc") => None,
        None if shape(source, node) == Shape::Choice => children(node).get(1).copied(),
        own => own,
    };
    own.map(|own| without_brackets(source, own))
}

pub(crate) fn is_if(node: Node) -> bool {
    matches!(node.kind(), "if_statement" | "elif_clause")
}

pub(crate) fn is_return(node: Node) -> bool {
    node.kind() == "return_statement"
}

pub(crate) fn is_jump(node: Node) -> bool {
    is_return(node) || matches!(node.kind(), "break_statement" | "continue_statement")
}

/// The expression that a statement consists of.
pub(crate) fn effect(statement: Node<'_>) -> Option<Node<'_>> {
    children(statement).pop().filter(|_| statement.kind() == "expression_statement")
}

pub(crate) fn is_block(node: Node) -> bool {
    BLOCKS.contains(&node.kind())
}

/// It brings in a name, so it can't be put inside another statement.
pub(crate) fn is_declaration(node: Node) -> bool {
    let kinds =
        ["declaration", "definition", "declaration_statement", "global_statement", "nonlocal_statement"];
    kinds.iter().any(|kind| node.kind().ends_with(kind)) || is_import(node)
}

pub(crate) fn is_import(node: Node) -> bool {
    node.kind().starts_with("import") || matches!(node.kind(), "using_directive" | "preproc_include")
}

pub(crate) fn is_statement(node: Node) -> bool {
    node.is_named() && (node.kind().ends_with("statement") || is_loop(node) || is_declaration(node))
}

/// The branch of an `if`, or the body of a loop: a block, or one statement.
pub(crate) fn body(node: Node<'_>) -> Option<Node<'_>> {
    match () {
        () if is_if(node) => node.child_by_field_name("consequence"),
        () if is_loop(node) => node.child_by_field_name("body"),
        () => None,
    }
}

/// What a node writes to: a name, an element, a field, or several of those.
pub(crate) fn written<'a>(source: &Source, node: Node<'a>) -> Option<Node<'a>> {
    let has_sign = |signs: &[&str]| node.children().any(|part| signs.contains(&source.of(part)));
    match node.kind() {
        kind if ASSIGNMENTS.contains(&kind) => node.named_child(0),
        "named_expression" | "update_expression" | "delete_statement" => node.named_child(0),
        "prefix_unary_expression" | "postfix_unary_expression" if has_sign(&["++", "--"]) => {
            node.named_child(0)
        }
        // Whoever has its address may write to it.
        "pointer_expression" | "argument" if has_sign(&["&", "ref", "out"]) => children(node).pop(),
        "binary_expression" if has_sign(&[">>"]) => node.child_by_field_name("right"),
        _ if is_loop(node) => node.child_by_field_name("left"),
        _ => None,
    }
}
