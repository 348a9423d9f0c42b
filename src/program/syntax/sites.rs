//! The places at which a run is watched: the statements and the tests of recursive functions and their helpers.
//!
//! A test is one operand of `and` and `or`, so that a run shows which part of a condition decided it.

use std::collections::HashSet;
use std::ops::Range;

use super::cells;
use super::functions::{self, Function, callee};
use super::node::Node;
use super::source::Source;
use super::tree::{ancestors, children, is_loop, nodes};

/// More than any solver has. Each costs the compiler time.
const MAX_SITES: usize = 4000;
pub(crate) const BLOCKS: [&str; 8] = [
    "block",
    "compound_statement",
    "statement_block",
    "case_statement",
    "switch_case",
    "switch_default",
    "switch_section",
    "switch_block_statement_group",
];
/// What runs at some other time, or must stay a constant.
const APART: [&str; 12] = [
    "lambda",
    "generator_expression",
    "list_comprehension",
    "set_comprehension",
    "dictionary_comprehension",
    "class_definition",
    "class_body",
    "field_declaration_list",
    "sizeof_expression",
    "static_assert_declaration",
    "switch_label",
    "query_expression",
];

#[derive(Clone, Debug)]
pub(crate) struct Site {
    pub source: usize,
    /// The id of its function's node.
    pub function: usize,
    pub line: u32,
    pub range: Range<usize>,
    pub kind: SiteKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SiteKind {
    /// `is_alone` if it is the body of an `if` or a loop, without braces.
    Statement {
        is_alone: bool,
    },
    Test(Test),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Test {
    /// Whether it can keep a call from being made. A loop's own test, and one of a call's result, do not count.
    pub is_guard: bool,
    pub reads_cell: bool,
}

impl Site {
    /// The innermost node that has its text.
    pub fn node_in<'a>(&self, sources: &'a [Source]) -> Node<'a> {
        sources[self.source].node_at(&self.range)
    }

    pub fn test(&self) -> Option<Test> {
        if let SiteKind::Test(test) = self.kind { Some(test) } else { None }
    }
}

/// The recursive functions, and those that they call by name, near or far.
pub(crate) fn watched<'a>(sources: &'a [Source], recursive: &[Function]) -> Vec<(usize, Node<'a>)> {
    let own = sources.iter().enumerate().filter(|(_, source)| !source.is_support);
    let all =
        own.flat_map(|(index, source)| source.all(source.grammar.functions).map(move |node| (index, node)));
    let (mut watched, mut rest): (Vec<_>, Vec<_>) =
        all.partition(|(_, node)| recursive.iter().any(|function| function.node == node.id()));
    let mut next = 0;
    while let Some(&(index, node)) = watched.get(next) {
        let source = &sources[index];
        let calls = nodes(node).filter(|inner| source.grammar.calls.contains(&inner.kind()));
        let called: HashSet<&str> = calls.filter_map(|call| callee(source, call)).collect();
        watched.extend(rest.extract_if(.., |&mut (index, helper)| {
            let source = &sources[index];
            !source.grammar.unprobed.contains(&helper.kind())
                && !functions::is_constexpr(source, helper)
                && functions::name(source, helper).is_some_and(|name| called.contains(name))
        }));
        next += 1;
    }
    watched
}

/// The operands of an `and` or an `or`.
pub(crate) fn operands<'a>(source: &Source, node: Node<'a>) -> Option<[Node<'a>; 2]> {
    let operator = source.of(node.child_by_field_name("operator")?);
    let both = [node.child_by_field_name("left")?, node.child_by_field_name("right")?];
    ["&&", "||", "and", "or"].contains(&operator).then_some(both)
}

fn is_negation(source: &Source, node: Node) -> bool {
    node.child(0).is_some_and(|first| ["!", "not"].contains(&source.of(first)))
}

/// What stands in brackets, or after `not`, if that is all that the node is.
fn inside<'a>(source: &Source, node: Node<'a>) -> Option<Node<'a>> {
    let is_bracket = matches!(node.kind(), "parenthesized_expression" | "condition_clause");
    match children(node)[..] {
        [only] if is_bracket || is_negation(source, node) => Some(only),
        _ => None,
    }
}

/// The part of a condition that decided it, and how that came out, given the last test that ran.
///
/// One false operand decides an `and`, but it takes them all to make it true. An `or` is the other way round.
pub(crate) fn deciding_part<'a>(source: &Source, test: Node<'a>, is_true: bool) -> (Node<'a>, bool) {
    let (mut part, mut node, mut value) = ((test, is_true), test, is_true);
    while let Some(outer) = node.parent() {
        if let Some([_, right]) = operands(source, outer) {
            let is_and = outer
                .child_by_field_name("operator")
                .is_some_and(|sign| ["&&", "and"].contains(&source.of(sign)));
            match value == is_and {
                true if node == right => part = (outer, value),
                // The rest ran unwatched.
                true => break,
                false => {}
            }
        } else if inside(source, outer).is_some() {
            value ^= is_negation(source, outer);
        } else {
            break;
        }
        node = outer;
    }
    part
}

/// What an `if`, a loop or a choice between two values turns on. For Python's `for` it is the items.
fn condition(node: Node<'_>) -> Option<Node<'_>> {
    match node.kind() {
        "switch_statement" | "switch_expression" => None,
        kind if kind.starts_with("preproc") => None,
        "conditional_expression" if node.child_by_field_name("condition").is_none() => {
            children(node).get(1).copied()
        }
        "for_statement" => node.child_by_field_name("condition").or(node.child_by_field_name("right")),
        _ => node.child_by_field_name("condition"),
    }
}

/// A compiler reasons about constants and patterns, and would not see through a probe.
fn can_be_wrapped(test: Node) -> bool {
    let declares = |node: Node| {
        matches!(
            node.kind(),
            "instanceof_expression" | "is_pattern_expression" | "declaration" | "expression_list"
        )
    };
    let is_constant = matches!(test.kind(), "true" | "false" | "boolean_literal" | "number_literal");
    !is_constant && !test.kind().ends_with("statement") && !nodes(test).any(declares)
}

/// Whether a statement is the body of an `if` or a loop, without braces. `None` if no other can be put before it.
pub(crate) fn is_alone(statement: Node) -> Option<bool> {
    let parent = statement.parent().filter(|parent| parent.kind() != "labeled_statement")?;
    let is_field = |field: &&str| parent.child_by_field_name(field) == Some(statement);
    if BLOCKS.contains(&parent.kind()) {
        return Some(false);
    }
    (parent.kind() == "else_clause" || ["body", "consequence", "alternative"].iter().any(is_field))
        .then_some(true)
}

/// Whether a node is a loop that a test ends, and not one over the items of something.
pub(crate) fn has_a_test(node: Node) -> bool {
    is_loop(node) && ["right", "value"].iter().all(|field| node.child_by_field_name(field).is_none())
}

/// A string by itself: a docstring or `"use strict"`, which counts only if nothing stands before it.
pub(crate) fn is_directive(source: &Source, statement: Node) -> bool {
    statement.kind() == "expression_statement"
        && children(statement).iter().all(|only| source.grammar.strings.contains(&only.kind()))
        && statement.named_child(0).is_some()
}

/// Finds the sites of one function, in the order of its text.
struct Finder<'a> {
    source: &'a Source,
    index: usize,
    function: Node<'a>,
    recursive: &'a [Function],
    sites: &'a mut Vec<Site>,
}

impl Finder<'_> {
    fn add(&mut self, node: Node, kind: SiteKind) {
        let (source, function) = (self.index, self.function.id());
        self.sites.push(Site { source, function, line: node.line(), range: node.byte_range(), kind });
    }

    fn statement(&mut self, node: Node) {
        let can_have_probe =
            self.source.grammar.statements.contains(&node.kind()) && !is_directive(self.source, node);
        if let Some(is_alone) = is_alone(node).filter(|_| can_have_probe) {
            self.add(node, SiteKind::Statement { is_alone });
        }
    }

    fn tests(&mut self, node: Node, is_loop_head: bool) {
        if let Some(both) = operands(self.source, node) {
            both.into_iter().for_each(|operand| self.tests(operand, is_loop_head));
        } else if let Some(inner) = inside(self.source, node) {
            self.tests(inner, is_loop_head);
        } else if can_be_wrapped(node) {
            let own = self.recursive.iter().filter(|function| function.source == self.index);
            let mut calls = own.flat_map(|function| &function.inner);
            let is_guard = !is_loop_head && !calls.any(|call| node.byte_range().contains(&call.offset));
            let reads_cell = nodes(node).any(|inner| cells::grid_of(self.source, inner).is_some());
            self.add(node, SiteKind::Test(Test { is_guard, reads_cell }));
        }
    }

    /// `Source` limits the depth of a tree.
    fn visit(&mut self, node: Node) {
        let is_static = node
            .child(0)
            .is_some_and(|first| ["static", "const", "constexpr"].contains(&self.source.of(first)))
            && matches!(node.kind(), "declaration" | "local_declaration_statement");
        if self.source.grammar.functions.contains(&node.kind()) || APART.contains(&node.kind()) {
            return;
        }
        self.statement(node);
        if operands(self.source, node).is_some() {
            return self.tests(node, false);
        }
        let condition = condition(node);
        let is_constant = node.children().any(|word| word.kind() == "constexpr");
        let is_worked_out_at_run_time =
            |&child: &Node| !(is_static || (is_constant && Some(child) == condition));
        for child in children(node).into_iter().filter(is_worked_out_at_run_time) {
            if Some(child) == condition { self.tests(child, is_loop(node)) } else { self.visit(child) }
        }
    }
}

/// A function that the parser has not understood gets none. Macros are the usual reason.
pub(crate) fn find(sources: &[Source], recursive: &[Function]) -> Vec<Site> {
    let mut sites = Vec::new();
    for (index, function) in watched(sources, recursive) {
        let is_understood = !function.has_error() && !ancestors(function).any(|outer| outer.is_error());
        if let Some(body) = function.child_by_field_name("body").filter(|_| is_understood) {
            Finder { source: &sources[index], index, function, recursive, sites: &mut sites }.visit(body);
        }
    }
    sites.truncate(MAX_SITES);
    sites
}

/// The same, and those in the rest of the program's loops that might not end.
pub(crate) fn with_all_loops(sources: &[Source], recursive: &[Function]) -> Vec<Site> {
    let (mut sites, watched) = (find(sources, recursive), watched(sources, recursive));
    for (index, source) in
        sources.iter().enumerate().filter(|(_, source)| !source.is_support && !source.root().has_error())
    {
        let is_function = |node: &Node| source.grammar.functions.contains(&node.kind());
        for each in nodes(source.root()).filter(|&node| has_a_test(node)) {
            let function = ancestors(each).find(is_function).unwrap_or(source.root());
            let is_outermost = !ancestors(each).take_while(|&outer| outer != function).any(has_a_test);
            if is_outermost
                && !watched.contains(&(index, function))
                && !functions::is_constexpr(source, function)
            {
                Finder { source, index, function, recursive, sites: &mut sites }.visit(each);
            }
        }
    }
    sites.truncate(MAX_SITES);
    sites
}
