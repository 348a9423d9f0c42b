//! The statements that change a list or a grid which outlives their own call.

use std::ops::Range;

use tree_sitter::Node;

use super::cells::{indexed, is_plain_name, last_name};
use super::functions::{Function, callee, own_nodes, parameters};
use super::sites::{BLOCKS, watched};
use super::source::Source;
use super::tree::{children, declarators, is_loop, nodes};

const MAX_SITES: usize = 200;
const STATEMENTS: [&str; 6] = [
    "expression_statement",
    "declaration",
    "lexical_declaration",
    "variable_declaration",
    "local_variable_declaration",
    "local_declaration_statement",
];
const WRITES: [&str; 6] = [
    "assignment",
    "augmented_assignment",
    "assignment_expression",
    "augmented_assignment_expression",
    "update_expression",
    "postfix_unary_expression",
];
/// Methods that change the list that they are called on, in lower case.
const CHANGERS: [&str; 16] = [
    "append",
    "appendleft",
    "pop",
    "popleft",
    "insert",
    "remove",
    "add",
    "set",
    "push",
    "shift",
    "unshift",
    "splice",
    "push_back",
    "pop_back",
    "removeat",
    "removelast",
];

#[derive(Clone, Debug)]
pub(crate) struct BoardSite {
    pub source: usize,
    pub statement: Range<usize>,
    /// Whether that is the body of an `if` or a loop, without braces.
    pub is_alone: bool,
    /// The list as the statement names it, and its name without any `this.` before it.
    pub expression: String,
    pub name: String,
    /// How many indices follow it here.
    pub indices: usize,
    /// The `N` of a parameter `int board[N][N]`, which C itself forgets.
    pub declared_length: Option<String>,
}

/// The elements or lists that a node writes to.
fn targets<'a>(source: &Source, node: Node<'a>) -> Vec<Node<'a>> {
    if WRITES.contains(&node.kind()) {
        let left = node.child_by_field_name("left").or(node.named_child(0));
        let parts =
            left.map(|left| if indexed(source, left).is_some() { vec![left] } else { children(left) });
        return parts.into_iter().flatten().filter(|&part| indexed(source, part).is_some()).collect();
    }
    let name = source.grammar.calls.contains(&node.kind()).then(|| callee(source, node)).flatten();
    match name.map(str::to_lowercase).as_deref() {
        Some("swap") => {
            let arguments = node.child_by_field_name("arguments").map(children).unwrap_or_default();
            arguments.into_iter().filter(|&argument| indexed(source, argument).is_some()).collect()
        }
        Some(name) if CHANGERS.contains(&name) => {
            let receiver = || node.child_by_field_name("function")?.named_child(0);
            Vec::from_iter(node.child_by_field_name("object").or_else(receiver))
        }
        _ => Vec::new(),
    }
}

/// Whether a function makes the variable itself, so that each call has its own.
fn is_local(source: &Source, function: Node, name: &str) -> bool {
    let Some(body) = function.child_by_field_name("body") else { return false };
    let declared = |node: Node<'_>| match node.kind() {
        "assignment" => node.child_by_field_name("left").map(|left| left.byte_range()),
        "variable_declarator" => node.child_by_field_name("name").map(|name| name.byte_range()),
        "declaration" | "init_declarator" | "array_declarator" => {
            declarators(node).last().map(|name| name.byte_range())
        }
        _ => None,
    };
    nodes(body).filter_map(declared).any(|range| source.text[range] == *name)
}

fn declared_length(source: &Source, function: Node, name: &str) -> Option<String> {
    let is_it =
        |array: &Node| array.child_by_field_name("declarator").is_some_and(|inner| source.of(inner) == name);
    let array = parameters(function).into_iter().flat_map(declarators).find(is_it)?;
    Some(source.of(array.child_by_field_name("size")?).to_owned()).filter(|size| !size.contains('\n'))
}

pub(crate) fn sites(sources: &[Source], recursive: &[Function]) -> Vec<BoardSite> {
    let mut sites: Vec<BoardSite> = Vec::new();
    for (index, function) in watched(sources, recursive) {
        let source = &sources[index];
        let statements = own_nodes(source, function, &STATEMENTS);
        let is_in_block =
            |statement: &Node| statement.parent().is_some_and(|outer| BLOCKS.contains(&outer.kind()));
        // The head of a `for` has statements too, as the parsers see it.
        let is_body = |statement: &Node| {
            let is_head =
                |outer: Node| is_loop(outer) && outer.child_by_field_name("body") != Some(*statement);
            statement.kind() == "expression_statement" && !statement.parent().is_some_and(is_head)
        };
        let is_whole =
            |statement: &Node| !statement.has_error() && (is_in_block(statement) || is_body(statement));
        for statement in statements.filter(is_whole) {
            for target in nodes(statement).flat_map(|node| targets(source, node)) {
                let chain: Vec<_> =
                    std::iter::successors(indexed(source, target), |outer| indexed(source, outer.base))
                        .collect();
                let whole = chain.last().map_or(target, |innermost| innermost.base);
                let (expression, is_alone, statement) =
                    (source.of(whole), !is_in_block(&statement), statement.byte_range());
                let is_known = sites
                    .last()
                    .is_some_and(|last| last.statement == statement && last.expression == expression);
                if is_plain_name(source, whole) && !is_known && !is_local(source, function, expression) {
                    sites.push(BoardSite {
                        source: index,
                        statement,
                        is_alone,
                        expression: expression.to_owned(),
                        name: last_name(expression),
                        indices: chain.iter().map(|each| each.indices.len()).sum(),
                        declared_length: declared_length(source, function, expression),
                    });
                }
            }
        }
    }
    sites.truncate(MAX_SITES);
    sites
}
