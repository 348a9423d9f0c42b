//! Finds the functions that can reach themselves, and what their source says about them.

use std::collections::{HashMap, HashSet};

use tree_sitter::Node;

use super::source::{Source, ancestors, children, line, nodes};
use crate::course::language::Language;

/// A call of a function, and whether anything is done with its result.
#[derive(Clone, Copy, Debug)]
pub(crate) struct CallSite {
    pub source: usize,
    pub line: u32,
    pub is_used: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Function {
    pub name: String,
    pub source: usize,
    pub line: u32,
    pub last_line: u32,
    /// Its calls of itself, in source order.
    pub inner: Vec<CallSite>,
    /// The calls that start it.
    pub outer: Vec<CallSite>,
    /// For the line of each `return`, the line of the `if` that it belongs to.
    pub guards: HashMap<u32, u32>,
    /// Whether it has a `return 1`, which then stands for true and is no code of an enum.
    pub returns_one: bool,
    /// The line of a recursive call whose arguments are out of step with the others'.
    pub odd_call: Option<u32>,
    pub(super) node: usize,
}

fn last_word(text: &str) -> Option<&str> {
    text.split('<')
        .next()?
        .rsplit(|c: char| !c.is_alphanumeric() && c != '_' && c != '$')
        .next()
        .filter(|word| !word.is_empty())
}

/// The chain of declarators that C wraps around a name: pointers, references, parameters.
pub(super) fn declarators(node: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    let inner = |node: &Node<'_>| node.kind() == "reference_declarator";
    std::iter::successors(node.child_by_field_name("declarator"), move |node| {
        node.child_by_field_name("declarator").or_else(|| node.named_child(0).filter(|_| inner(node)))
    })
}

/// Its own name, or that of the variable which holds it.
pub(super) fn name<'a>(source: &'a Source, node: Node) -> Option<&'a str> {
    let own = node
        .child_by_field_name("name")
        .or_else(|| declarators(node).last().filter(|_| node.kind() == "function_definition"));
    let holder = || {
        ["name", "declarator", "left", "key", "property"]
            .iter()
            .find_map(|field| node.parent()?.child_by_field_name(field))
    };
    last_word(source.of(own.or_else(holder)?))
}

pub(super) fn parameters(node: Node<'_>) -> Vec<Node<'_>> {
    let list =
        [node].into_iter().chain(declarators(node)).find_map(|each| each.child_by_field_name("parameters"));
    list.map(children).or_else(|| Some(vec![node.child_by_field_name("parameter")?])).unwrap_or_default()
}

/// The nodes of a function's body, without those of the functions inside it.
pub(super) fn own_nodes<'a>(
    function: Node<'a>,
    language: Language,
    kinds: &'static [&'static str],
) -> impl Iterator<Item = Node<'a>> {
    let is_own = move |node: &Node| {
        ancestors(*node).find(|outer| language.grammar().functions.contains(&outer.kind())) == Some(function)
    };
    nodes(function).filter(move |node| kinds.contains(&node.kind())).filter(is_own)
}

pub(super) fn callee<'a>(source: &'a Source, call: Node) -> Option<&'a str> {
    last_word(source.of(call.child_by_field_name("name").or_else(|| call.child_by_field_name("function"))?))
}

fn site(index: usize, source: &Source, call: Node) -> CallSite {
    let user =
        ancestors(call).find(|node| !matches!(node.kind(), "await_expression" | "parenthesized_expression"));
    // A variable that is not named again in its block. One outside any function may be read by another file.
    let is_never_read = |user: Node| {
        let target = ["declarator", "name"].iter().find_map(|field| user.child_by_field_name(field));
        let block = ancestors(user)
            .find(|node| matches!(node.kind(), "block" | "compound_statement" | "statement_block"));
        user.kind().ends_with("_declarator")
            && target.filter(|target| target.kind() == "identifier").zip(block).is_some_and(
                |(target, block)| {
                    nodes(block)
                        .filter(|&node| node.child_count() == 0 && source.of(node) == source.of(target))
                        .count()
                        == 1
                },
            )
    };
    let is_used = user.is_some_and(|node| node.kind() != "expression_statement" && !is_never_read(node));
    CallSite { source: index, line: line(call), is_used }
}

/// Of three or more calls, one that repeats an earlier one, or else the only one with its number of + and − signs.
fn odd_call(source: &Source, function: Node, kinds: &[&str], name: &str) -> Option<u32> {
    let calls: Vec<(u32, String)> = nodes(function)
        .filter(|&node| kinds.contains(&node.kind()) && callee(source, node) == Some(name))
        .map(|call| (line(call), source.of(call).split_whitespace().collect()))
        .collect();
    let signs = |text: &str| text.matches(['+', '-']).count();
    let repeats = |&index: &usize| calls[..index].iter().any(|(_, text)| *text == calls[index].1);
    let is_alone =
        |&index: &usize| calls.iter().filter(|(_, text)| signs(text) == signs(&calls[index].1)).count() == 1;
    let all = || (0..calls.len()).filter(|_| (3..=16).contains(&calls.len()));
    all().find(repeats).or_else(|| all().find(is_alone)).map(|index| calls[index].0)
}

pub(super) fn find(sources: &[Source], language: Language) -> Vec<Function> {
    let grammar = language.grammar();
    let mut defined = Vec::new();
    let mut callees: HashMap<&str, HashSet<&str>> = HashMap::new();
    for (index, source) in sources.iter().enumerate() {
        for node in source.all(grammar.functions).filter(|node| node.child_by_field_name("body").is_some()) {
            let Some(name) = name(source, node) else { continue };
            // A C++ lambda is handed itself as its first parameter.
            let alias = parameters(node)
                .first()
                .and_then(|&first| last_word(source.of(first)))
                .filter(|_| node.kind() == "lambda_expression");
            let calls: Vec<(Node, &str)> = nodes(node)
                .filter(|inner| grammar.calls.contains(&inner.kind()))
                .filter_map(|call| Some((call, callee(source, call)?)))
                .collect();
            // An overloaded wrapper passes more arguments than it has.
            let fits = |call: &Node| {
                call.child_by_field_name("arguments")
                    .is_none_or(|arguments| children(arguments).len() <= parameters(node).len())
            };
            let inner: Vec<CallSite> = calls
                .iter()
                .filter(|(call, callee)| (*callee == name || Some(*callee) == alias) && fits(call))
                .map(|&(call, _)| site(index, source, call))
                .collect();
            callees
                .entry(name)
                .or_default()
                .extend(calls.iter().map(|&(_, callee)| callee).filter(|&callee| callee != name));
            defined.push((index, node, name, inner));
        }
    }
    let is_on_a_cycle = |name: &str| {
        let (mut seen, mut pending) = (HashSet::new(), vec![name]);
        while let Some(caller) = pending.pop() {
            pending.extend(callees.get(caller).into_iter().flatten().filter(|&&callee| seen.insert(callee)));
        }
        seen.contains(name)
    };
    let can_be_probed = |node: Node| {
        let is_plain_lambda = node.kind() == "lambda_expression" && language != Language::Cpp;
        !parameters(node).is_empty()
            && !is_plain_lambda
            && node.kind() != "constructor_declaration"
            && own_nodes(node, language, &["yield", "yield_statement", "yield_expression"]).next().is_none()
    };
    let recursive = defined
        .into_iter()
        .filter(|(_, node, name, inner)| (!inner.is_empty() || is_on_a_cycle(name)) && can_be_probed(*node));
    let function = |(index, node, name, inner): (usize, Node, &str, Vec<CallSite>)| {
        let calls = sources.iter().enumerate().flat_map(|(other, source)| {
            source
                .all(grammar.calls)
                .filter(move |&call| callee(source, call) == Some(name))
                .map(move |call| (other, call))
        });
        let outer =
            calls.filter(|(other, call)| *other != index || !node.byte_range().contains(&call.start_byte()));
        let guard = |exit: Node| {
            let mut within = ancestors(exit).take_while(|&outer| outer != node);
            (
                line(exit),
                within
                    .find(|outer| matches!(outer.kind(), "if_statement" | "elif_clause"))
                    .map_or(line(exit), line),
            )
        };
        let header = node.child_by_field_name("name").or_else(|| declarators(node).last()).unwrap_or(node);
        Function {
            name: name.to_owned(),
            source: index,
            line: line(header),
            last_line: node.end_position().row as u32 + 1,
            odd_call: odd_call(&sources[index], node, grammar.calls, name),
            inner,
            outer: outer.map(|(other, call)| site(other, &sources[other], call)).collect(),
            guards: own_nodes(node, language, &["return_statement"]).map(guard).collect(),
            returns_one: own_nodes(node, language, &["return_statement"])
                .flat_map(children)
                .any(|value| ["1", "TRUE"].contains(&sources[index].of(value))),
            node: node.id(),
        }
    };
    recursive.take(16).map(function).collect()
}
