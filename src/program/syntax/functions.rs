//! Finds the functions that can reach themselves, and what their source says about them.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use super::node::Node;
use super::source::Source;
use super::tree::{ancestors, children, declarators, is_loop, nodes, nodes_without};
use crate::base::error::{Result, error};

/// A run's events are read once for each recursive function.
const MAX_FUNCTIONS: usize = 256;
/// Each pair of a function's parameters is tried as the position.
pub(crate) const MAX_PARAMETERS: usize = 64;

/// A call of a function, and whether anything is done with its result.
#[derive(Clone, Copy, Debug)]
pub(crate) struct CallSite {
    pub source: usize,
    pub line: u32,
    /// Where it begins in the text.
    pub offset: usize,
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
    /// Where its loops and its `return` statements stand in the text.
    pub loops: Vec<Range<usize>>,
    pub returns: Vec<Range<usize>>,
    /// Whether it has a `return 1`, which then stands for true and is no code of an enum.
    pub returns_one: bool,
    /// The id of its node.
    pub node: usize,
}

impl Function {
    /// `source` is its own.
    pub fn node_in<'a>(&self, source: &'a Source) -> Option<Node<'a>> {
        source.all(source.grammar.functions).find(|node| node.id() == self.node)
    }
}

/// Whether a C++ compiler may run it while it compiles.
pub(crate) fn is_constexpr(source: &Source, function: Node) -> bool {
    children(function)
        .into_iter()
        .any(|word| word.kind() == "type_qualifier" && source.of(word) == "constexpr")
}

pub(crate) fn last_word(text: &str) -> Option<&str> {
    // In `Tree<T>::find<int>` it is `find`.
    let member = text.rsplit_once(">::").map_or(text, |(_, member)| member);
    member
        .split('<')
        .next()?
        .rsplit(|c: char| !c.is_alphanumeric() && c != '_' && c != '$')
        .next()
        .filter(|word| !word.is_empty())
}

/// The name of the variable, field or key that holds a function.
fn holders_name<'a>(source: &'a Source, node: Node) -> Option<&'a str> {
    let fields = ["name", "declarator", "left", "key", "property"];
    last_word(source.of(fields.iter().find_map(|field| node.parent()?.child_by_field_name(field))?))
}

/// Its own name, or that of the variable which holds it.
pub(crate) fn name<'a>(source: &'a Source, node: Node) -> Option<&'a str> {
    // `a.go = function step() {…}` is known to the rest of the program only as `go`.
    if node.kind() == "function_expression"
        && let Some(name) = holders_name(source, node)
    {
        return Some(name);
    }
    let declared = if node.kind() == "function_definition" { declarators(node).last() } else { None };
    match node.child_by_field_name("name").or(declared) {
        Some(own) => last_word(source.of(own)),
        None => holders_name(source, node),
    }
}

pub(crate) fn parameters(node: Node<'_>) -> Vec<Node<'_>> {
    let list =
        [node].into_iter().chain(declarators(node)).find_map(|each| each.child_by_field_name("parameters"));
    list.map(children).or_else(|| Some(vec![node.child_by_field_name("parameter")?])).unwrap_or_default()
}

/// The type that a function returns, as a declaration would spell it. `auto` if it names none.
pub(crate) fn result_type(source: &Source, function: Node) -> String {
    let body = function.child_by_field_name("body");
    let trailing = nodes(function)
        .take_while(|&node| Some(node) != body)
        .find(|node| node.kind() == "trailing_return_type");
    let declared = trailing
        .and_then(|node| node.named_child(0))
        .or_else(|| ["returns", "type"].iter().find_map(|field| function.child_by_field_name(field)));
    let wrappers = declarators(function).take_while(|node| !node.kind().contains("function_declarator"));
    let stars: String =
        wrappers.map(|node| if node.kind() == "pointer_declarator" { '*' } else { '&' }).collect();
    let is_const = !stars.is_empty() && children(function).iter().any(|&word| source.of(word) == "const");
    let base = declared
        .map_or("auto".to_owned(), |node| source.of(node).split_whitespace().collect::<Vec<_>>().join(" "));
    format!("{}{base}{stars}", if is_const { "const " } else { "" })
}

/// The nodes of a function's body, without those of the functions inside it.
pub(crate) fn own_nodes<'a>(
    source: &'a Source,
    function: Node<'a>,
    kinds: &'static [&'static str],
) -> impl Iterator<Item = Node<'a>> {
    let is_other = move |node: Node| node != function && source.grammar.functions.contains(&node.kind());
    nodes_without(function, is_other).filter(move |node| kinds.contains(&node.kind()))
}

pub(crate) fn callee<'a>(source: &'a Source, call: Node) -> Option<&'a str> {
    last_word(source.of(call.child_by_field_name("name").or_else(|| call.child_by_field_name("function"))?))
}

fn site(index: usize, source: &Source, call: Node) -> CallSite {
    let user =
        ancestors(call).find(|node| !matches!(node.kind(), "await_expression" | "parenthesized_expression"));
    // A variable that is not named again in its block. One outside any function may be read by another file.
    let is_never_read = |user: Node| {
        let target = ["declarator", "name"].iter().find_map(|field| user.child_by_field_name(field));
        let is_block =
            |node: &Node| matches!(node.kind(), "block" | "compound_statement" | "statement_block");
        let is_named_once = |target: Node| {
            let is_target = |node: &Node| node.is_leaf() && source.of(*node) == source.of(target);
            ancestors(user).find(is_block).is_some_and(|block| nodes(block).filter(is_target).count() == 1)
        };
        user.kind().ends_with("_declarator")
            && target.filter(|target| target.kind() == "identifier").is_some_and(is_named_once)
    };
    let is_used = user.is_some_and(|node| node.kind() != "expression_statement" && !is_never_read(node));
    CallSite { source: index, line: call.line(), offset: call.start_byte(), is_used }
}

/// A function with a body and a name, recursive or not.
struct Definition<'a> {
    /// Its source, and the index of that.
    source: &'a Source,
    index: usize,
    node: Node<'a>,
    name: &'a str,
    /// Every call in its body, with the name that is called.
    calls: Vec<(Node<'a>, &'a str)>,
}

impl<'a> Definition<'a> {
    fn all_in(sources: &'a [Source]) -> Vec<Self> {
        let mut definitions = Vec::new();
        for (index, source) in sources.iter().enumerate() {
            for node in source.all(source.grammar.functions) {
                let (Some(name), Some(_)) = (name(source, node), node.child_by_field_name("body")) else {
                    continue;
                };
                let calls = nodes(node).filter(|inner| source.grammar.calls.contains(&inner.kind()));
                let calls = calls.filter_map(|call| Some((call, callee(source, call)?))).collect();
                definitions.push(Self { source, index, node, name, calls });
            }
        }
        definitions
    }

    fn calls_of_itself(&self) -> Vec<Node<'a>> {
        let parameters = parameters(self.node);
        // A C++ lambda is handed itself as its first parameter, and a function expression may have a name of its own.
        let alias = match self.node.kind() {
            "lambda_expression" => parameters.first().copied(),
            _ => self.node.child_by_field_name("name"),
        };
        let alias = alias.and_then(|node| last_word(self.source.of(node)));
        // An overloaded wrapper passes more arguments than it has.
        let fits = |call: &Node| {
            call.child_by_field_name("arguments")
                .is_none_or(|arguments| children(arguments).len() <= parameters.len())
        };
        self.calls
            .iter()
            .filter(|(call, callee)| (*callee == self.name || Some(*callee) == alias) && fits(call))
            .map(|&(call, _)| call)
            .collect()
    }

    /// Whether it calls an overload of itself that calls it back. They are told apart by their counts of parameters.
    fn recurs_through_overloads(&self, all: &[Self]) -> bool {
        let count = |definition: &Self| parameters(definition.node).len();
        let (mut reached, mut pending) = (HashSet::new(), vec![self]);
        while let Some(caller) = pending.pop() {
            let calls = caller.calls.iter().filter(|(_, callee)| *callee == self.name);
            let counts =
                calls.filter_map(|(call, _)| Some(children(call.child_by_field_name("arguments")?).len()));
            for given in counts.filter(|&given| reached.insert(given)) {
                pending.extend(all.iter().filter(|other| other.name == self.name && count(other) == given));
            }
        }
        reached.contains(&count(self))
    }

    fn calls_from_outside(&self, sources: &[Source]) -> Vec<CallSite> {
        let mut sites = Vec::new();
        for (index, source) in sources.iter().enumerate() {
            let is_inside =
                |call: Node| index == self.index && self.node.byte_range().contains(&call.start_byte());
            let calls =
                source.all(source.grammar.calls).filter(|&call| callee(source, call) == Some(self.name));
            sites.extend(calls.filter(|&call| !is_inside(call)).map(|call| site(index, source, call)));
        }
        sites
    }

    fn can_be_probed(&self) -> bool {
        let mut yields = own_nodes(self.source, self.node, &["yield", "yield_statement", "yield_expression"]);
        // A Python coroutine runs only after its call has returned.
        let is_coroutine = self.node.kind() == "function_definition"
            && self.node.child(0).is_some_and(|word| word.kind() == "async");
        !self.source.grammar.unprobed.contains(&self.node.kind()) && !is_coroutine && yields.next().is_none()
    }

    fn function(&self, sources: &[Source]) -> Function {
        let Self { source, index, node, name, .. } = *self;
        let returns = || own_nodes(source, node, &["return_statement"]);
        let header = node.child_by_field_name("name").or_else(|| declarators(node).last()).unwrap_or(node);
        Function {
            name: name.to_owned(),
            source: index,
            line: header.line(),
            last_line: node.last_line(),
            inner: self.calls_of_itself().into_iter().map(|call| site(index, source, call)).collect(),
            outer: self.calls_from_outside(sources),
            loops: nodes(node).filter(|&inner| is_loop(inner)).map(|inner| inner.byte_range()).collect(),
            returns: returns().map(|exit| exit.byte_range()).collect(),
            returns_one: returns().flat_map(children).any(|value| ["1", "TRUE"].contains(&source.of(value))),
            node: node.id(),
        }
    }
}

/// Which other functions each function calls.
struct CallGraph<'a>(HashMap<&'a str, HashSet<&'a str>>);

impl<'a> CallGraph<'a> {
    fn new(definitions: &[Definition<'a>]) -> Self {
        let mut callees: HashMap<&str, HashSet<&str>> = HashMap::new();
        for Definition { name, calls, .. } in definitions {
            let others = calls.iter().map(|&(_, callee)| callee).filter(|callee| callee != name);
            callees.entry(name).or_default().extend(others);
        }
        Self(callees)
    }

    fn recurs(&self, definition: &Definition) -> bool {
        !definition.calls_of_itself().is_empty() || self.is_on_a_cycle(definition.name)
    }

    fn is_on_a_cycle(&self, name: &str) -> bool {
        let (mut seen, mut pending) = (HashSet::new(), vec![name]);
        while let Some(caller) = pending.pop() {
            pending.extend(self.0.get(caller).into_iter().flatten().filter(|&&callee| seen.insert(callee)));
        }
        seen.contains(name)
    }
}

/// Whether no function of the student's can reach itself, not even one that takes no probes.
pub(crate) fn none_recurs(sources: &[Source]) -> bool {
    let definitions = Definition::all_in(sources);
    let graph = CallGraph::new(&definitions);
    let mut own = definitions.iter().filter(|definition| !definition.source.is_support);
    !own.any(|definition| graph.recurs(definition))
}

/// Refuses a program that could be followed only in part.
pub(crate) fn check_limits(sources: &[Source]) -> Result<()> {
    let definitions = Definition::all_in(sources);
    let graph = CallGraph::new(&definitions);
    for (index, definition) in definitions.iter().filter(|definition| graph.recurs(definition)).enumerate() {
        let cause = if index == MAX_FUNCTIONS {
            error!("program-too-many-functions", limit = MAX_FUNCTIONS)
        } else if parameters(definition.node).len() > MAX_PARAMETERS {
            error!("program-too-many-parameters", name = definition.name, limit = MAX_PARAMETERS)
        } else {
            continue;
        };
        return Err(cause.in_file(&definition.source.name));
    }
    Ok(())
}

/// The functions that can reach themselves, can take probes, and have a parameter that may be a position.
pub(crate) fn recursive(sources: &[Source]) -> Vec<Function> {
    recursive_where(sources, |node| !parameters(node).is_empty())
}

/// With or without parameters.
pub(crate) fn any_recursive(sources: &[Source]) -> Vec<Function> {
    recursive_where(sources, |_| true)
}

/// Those that can take probes, recursive or not.
pub(crate) fn all(sources: &[Source]) -> Vec<Function> {
    let definitions = Definition::all_in(sources);
    definitions.iter().filter(|each| each.can_be_probed()).map(|each| each.function(sources)).collect()
}

/// The names of the functions that can reach themselves and take no probes, such as generators and lambdas.
pub(crate) fn unwatchable_recursions(sources: &[Source]) -> Vec<&str> {
    let definitions = Definition::all_in(sources);
    let graph = CallGraph::new(&definitions);
    let unprobed = definitions.iter().filter(|each| !each.can_be_probed() && graph.recurs(each));
    let lambdas = sources.iter().flat_map(|source| {
        source.all(&["lambda", "lambda_expression"]).filter_map(|lambda| {
            holders_name(source, lambda).filter(|&name| nodes(lambda).any(|word| source.of(word) == name))
        })
    });
    unprobed.map(|each| each.name).chain(lambdas).collect()
}

fn recursive_where(sources: &[Source], is_wanted: fn(Node) -> bool) -> Vec<Function> {
    let definitions = Definition::all_in(sources);
    let graph = CallGraph::new(&definitions);
    let recurs = |each| graph.recurs(each) || each.recurs_through_overloads(&definitions);
    let watched =
        definitions.iter().filter(|&each| recurs(each) && each.can_be_probed() && is_wanted(each.node));
    watched.map(|definition| definition.function(sources)).collect()
}
