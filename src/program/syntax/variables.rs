//! A function's own variables, and the places at which probes look at them in the languages that have braces.

use std::collections::BTreeSet;
use std::ops::Range;

use super::bindings::assigned;
use super::functions::{Function, callee, own_nodes, parameters};
use super::node::Node;
use super::shapes::written;
use super::sites::{BLOCKS, has_a_test, is_alone};
use super::source::Source;
use super::tree::{ancestors, children, declarators, is_loop, nodes};

const MAX_VARIABLES: usize = 24;
const MAX_SNAPSHOTS: usize = 1000;
const DECLARATIONS: [&str; 6] = [
    "declaration",
    "lexical_declaration",
    "variable_declaration",
    "local_variable_declaration",
    "local_declaration_statement",
    "field_declaration",
];

#[derive(Clone, Debug)]
pub(crate) struct Variable {
    pub name: String,
    /// How many lengths it is declared with, as a C array.
    pub dimensions: usize,
    /// Whether it keeps its value from the probe to the call or the return that follows.
    pub is_steady: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Moment {
    /// Before a statement. `is_alone` if that is the body of an `if` or a loop, without braces.
    Before { is_alone: bool },
    /// After the last statement of a function.
    AtEnd { declares: bool },
}

/// The variables that are in scope at one place, and sure to have a value there.
#[derive(Clone, Debug)]
pub(crate) struct Snapshot {
    /// An index into the project's.
    pub function: usize,
    pub statement: Range<usize>,
    pub moment: Moment,
    pub variables: Vec<Variable>,
}

/// The names that a parameter, a declarator or a pattern brings in.
pub(crate) fn bound_names(declared: Node<'_>) -> Vec<Node<'_>> {
    let field = || ["name", "left"].iter().find_map(|field| declared.child_by_field_name(field));
    let only = || declared.named_child(0).filter(|_| declared.kind() == "reference_declarator");
    let inner = declarators(declared).last().or_else(field).or_else(only).unwrap_or(declared);
    let is_name = |node: &Node| {
        matches!(node.kind(), "identifier" | "field_identifier" | "shorthand_property_identifier_pattern")
    };
    match inner.kind() {
        "typed_parameter" | "spread_parameter" => nodes(inner).find(is_name).into_iter().collect(),
        kind if kind.contains("pattern") || kind == "structured_binding_declarator" => {
            let is_default = |name: &Node| name.prev_sibling().is_some_and(|sign| sign.kind() == "=");
            // In `a[i], a[j] = …` no name is bound.
            let is_in_pattern = |name: &Node| {
                name.parent().is_some_and(|outer| outer == inner || outer.kind().contains("pattern"))
            };
            nodes(inner).filter(is_name).filter(is_in_pattern).filter(|name| !is_default(name)).collect()
        }
        _ => Some(inner).filter(is_name).into_iter().collect(),
    }
}

struct Declared<'a> {
    name: &'a str,
    dimensions: usize,
    has_value: bool,
}

/// A `Span` and its like can't be handed to a probe.
fn can_be_held(source: &Source, declared: Node) -> bool {
    let is_bound_to_stack = |node: Node| {
        ["Span", "ReadOnlySpan", "stackalloc", "register"].contains(&source.of(node)) && node.is_leaf()
    };
    !nodes(declared).any(is_bound_to_stack)
}

/// What a statement declares.
fn declared<'a>(source: &'a Source, statement: Node<'a>) -> Vec<Declared<'a>> {
    if !DECLARATIONS.contains(&statement.kind()) || !can_be_held(source, statement) {
        return Vec::new();
    }
    let list = children(statement).into_iter().find(|part| part.kind() == "variable_declaration");
    let list = list.unwrap_or(statement);
    let mut each: Vec<Node> = list.children_by_field_name("declarator").collect();
    if each.is_empty() {
        each = children(list).into_iter().filter(|part| part.kind() == "variable_declarator").collect();
    }
    let is_library_class = list.child_by_field_name("type").is_some_and(|class| {
        matches!(class.kind(), "template_type" | "qualified_identifier") || source.of(class) == "string"
    });
    let of_declarator = |declarator: Node<'a>| {
        let count = |kind| {
            [declarator].into_iter().chain(declarators(declarator)).filter(|node| node.kind() == kind).count()
        };
        let has_value = declarator.kind() == "init_declarator"
            || assigned(source, declarator).is_some()
            || (is_library_class && declarator.kind() == "identifier");
        let dimensions = count("array_declarator");
        let names = bound_names(declarator).into_iter().filter(move |_| count("function_declarator") == 0);
        names.map(|name| Declared { name: source.of(name), dimensions, has_value }).collect::<Vec<_>>()
    };
    each.into_iter().flat_map(of_declarator).collect()
}

fn with_values<'a>(source: &'a Source, holders: Vec<Node<'a>>) -> Vec<Declared<'a>> {
    let declared = |holder: Node<'a>| {
        let has_value = !nodes(holder).any(|word| word.kind() == "out");
        bound_names(holder).into_iter().map(move |name| Declared {
            name: source.of(name),
            dimensions: 0,
            has_value,
        })
    };
    holders.into_iter().filter(|&holder| can_be_held(source, holder)).flat_map(declared).collect()
}

/// What the head of a loop declares for its body.
fn loop_variables<'a>(source: &'a Source, head: Node<'a>) -> Vec<Declared<'a>> {
    let field = |names: &[&str]| names.iter().find_map(|name| head.child_by_field_name(name));
    match field(&["init", "initializer"]) {
        Some(first) => declared(source, first),
        None => with_values(source, field(&["name", "left", "declarator"]).into_iter().collect()),
    }
}

/// The names that have a value after a statement, whichever way it goes.
fn surely_assigned<'a>(source: &'a Source, statement: Node<'a>) -> BTreeSet<&'a str> {
    let of_part = |part| surely_assigned(source, part);
    let branch = |field: &str| statement.child_by_field_name(field).map(of_part);
    match statement.kind() {
        "if_statement" => branch("consequence")
            .zip(branch("alternative"))
            .map(|(one, other)| &one & &other)
            .unwrap_or_default(),
        "block" | "compound_statement" | "statement_block" | "else_clause" | "expression_statement" => {
            children(statement).into_iter().flat_map(of_part).collect()
        }
        _ => assigned(source, statement).map(|(target, _)| source.of(target)).into_iter().collect(),
    }
}

/// In the order of their declarations.
fn in_scope<'a>(
    source: &'a Source,
    function: Node<'a>,
    statement: Node<'a>,
    is_after: bool,
) -> Vec<Declared<'a>> {
    let (mut found, mut hidden, mut set) = (Vec::new(), BTreeSet::new(), BTreeSet::new());
    let mut inner = statement;
    for outer in ancestors(statement) {
        let own = if outer == function {
            with_values(source, parameters(function))
        } else if BLOCKS.contains(&outer.kind()) {
            let is_past = |each: &Node| each.start_byte() < inner.start_byte() || is_after;
            let (past, ahead): (Vec<Node>, Vec<Node>) = children(outer).into_iter().partition(is_past);
            // In JavaScript, a name is out of reach in a block that is yet to declare it again.
            hidden.extend(ahead.into_iter().flat_map(|each| declared(source, each)).map(|each| each.name));
            set.extend(past.iter().flat_map(|&each| surely_assigned(source, each)));
            past.into_iter().flat_map(|each| declared(source, each)).collect()
        } else if is_loop(outer) {
            loop_variables(source, outer)
        } else {
            Vec::new()
        };
        let is_usable =
            |each: &Declared<'a>| hidden.insert(each.name) && (each.has_value || set.contains(each.name));
        found.extend(own.into_iter().rev().filter(is_usable));
        if outer == function {
            break;
        }
        inner = outer;
    }
    found
        .into_iter()
        .rev()
        .filter(|each| each.name != "_" && each.dimensions <= 2)
        .take(MAX_VARIABLES)
        .collect()
}

/// Its parameters, and the names that it declares, or in Python assigns to. Each call has its own.
pub(crate) fn own_names<'a>(source: &'a Source, function: Node<'a>) -> BTreeSet<&'a str> {
    let of_node = |node: Node<'a>| match node.kind() {
        "assignment" | "augmented_assignment" | "named_expression" => written(source, node).map(bound_names),
        kind if kind.ends_with("_declarator") && kind != "function_declarator" => Some(bound_names(node)),
        "declaration" => Some(node.children_by_field_name("declarator").flat_map(bound_names).collect()),
        _ => is_loop(node).then(|| bound_names(node)),
    };
    let body = function.child_by_field_name("body").into_iter().flat_map(nodes).filter_map(of_node).flatten();
    let all = parameters(function).into_iter().flat_map(bound_names).chain(body);
    let shared = own_nodes(source, function, &["global_statement", "nonlocal_statement"]).flat_map(children);
    let is_static = |each: &Node| each.child(0).is_some_and(|first| source.of(first) == "static");
    let statics = own_nodes(source, function, &["declaration"])
        .filter(is_static)
        .flat_map(|each| declared(source, each));
    let shared = shared.map(|name| source.of(name)).chain(statics.map(|each| each.name)).collect();
    &all.map(|name| source.of(name)).collect::<BTreeSet<_>>() - &shared
}

/// A field or a global that a function can name.
pub(crate) fn outer_variable(source: &Source, function: Node, name: &str) -> Option<Variable> {
    let is_in_reach = |each: &Node| each.kind() != "declaration" || each.start_byte() < function.start_byte();
    let around = ancestors(function).flat_map(children).filter(is_in_reach);
    let found = around.flat_map(|each| declared(source, each)).find(|each| each.name == name)?;
    Some(Variable { name: name.to_owned(), dimensions: found.dimensions, is_steady: true })
}

pub(crate) fn of_parameters(source: &Source, function: Node) -> Vec<Variable> {
    let given = with_values(source, parameters(function)).into_iter().filter(|each| each.has_value);
    given.map(|each| Variable { name: each.name.to_owned(), dimensions: 0, is_steady: true }).collect()
}

struct Finder<'a> {
    source: &'a Source,
    node: Node<'a>,
    number: usize,
    /// The calls of recursive functions in it.
    calls: Vec<Node<'a>>,
}

impl<'a> Finder<'a> {
    /// The innermost of its own statements that holds a node, and that another can be put in front of.
    fn statement_of(&self, node: Node<'a>) -> Option<Node<'a>> {
        let chain: Vec<Node> =
            [node].into_iter().chain(ancestors(node)).take_while(|&each| each != self.node).collect();
        let nested = chain.iter().rposition(|each| self.source.grammar.functions.contains(&each.kind()));
        let is_statement = |each: &Node| {
            (each.kind().ends_with("_statement") || DECLARATIONS.contains(&each.kind()))
                && !BLOCKS.contains(&each.kind())
                && is_alone(*each).is_some()
        };
        chain.into_iter().skip(nested.map_or(0, |at| at + 1)).find(is_statement)
    }

    /// The names that may change after a probe before the statement, and before one of its calls or its return.
    fn unsteady(&self, statement: Node<'a>) -> BTreeSet<&'a str> {
        let own: Vec<&Node> =
            self.calls.iter().filter(|&&call| self.statement_of(call) == Some(statement)).collect();
        if own.is_empty() && statement.kind() != "return_statement" {
            return BTreeSet::new();
        }
        let head =
            statement.child_by_field_name("condition").filter(|_| !is_loop(statement)).unwrap_or(statement);
        let comes_after = |write: &Node| {
            !is_loop(statement)
                && !own.is_empty()
                && own.iter().all(|call| write.byte_range().contains(&call.start_byte()))
        };
        let targets =
            nodes(head).filter(|write| !comes_after(write)).filter_map(|write| written(self.source, write));
        targets.map(|target| self.source.of(target)).collect()
    }

    fn snapshot(&self, statement: Node<'a>, moment: Moment) -> Snapshot {
        let is_after = matches!(moment, Moment::AtEnd { .. });
        let unsteady = if is_after { BTreeSet::new() } else { self.unsteady(statement) };
        let variable = |Declared { name, dimensions, .. }| Variable {
            name: name.to_owned(),
            dimensions,
            is_steady: !unsteady.contains(name),
        };
        let variables =
            in_scope(self.source, self.node, statement, is_after).into_iter().map(variable).collect();
        Snapshot { function: self.number, statement: statement.byte_range(), moment, variables }
    }

    /// Before each call and return, in each round of a loop that might not end, and at the end.
    fn snapshots(&self) -> Vec<Snapshot> {
        let Some(body) = self.node.child_by_field_name("body").filter(|body| BLOCKS.contains(&body.kind()))
        else {
            return Vec::new();
        };
        let first_in_loop = |each: Node<'a>| {
            let body = each.child_by_field_name("body").filter(|_| has_a_test(each))?;
            if BLOCKS.contains(&body.kind()) { children(body).first().copied() } else { Some(body) }
        };
        let places = own_nodes(self.source, self.node, &["return_statement"])
            .chain(self.calls.iter().copied())
            .chain(nodes(body).filter_map(first_in_loop));
        let mut statements: Vec<Node> = places.filter_map(|place| self.statement_of(place)).collect();
        statements.sort_by_key(|each| (each.start_byte(), each.id()));
        statements.dedup();
        let last = children(body)
            .pop()
            .filter(|last| !matches!(last.kind(), "return_statement" | "throw_statement"));
        let at_end = last
            .map(|last| self.snapshot(last, Moment::AtEnd { declares: DECLARATIONS.contains(&last.kind()) }));
        let before =
            |each: Node<'a>| self.snapshot(each, Moment::Before { is_alone: is_alone(each) == Some(true) });
        at_end.into_iter().chain(statements.into_iter().map(before)).collect()
    }
}

/// A function gets all of its own or none, since a missing one would leave old values standing.
pub(crate) fn snapshots(sources: &[Source], recursive: &[Function]) -> Vec<Snapshot> {
    let mut all = Vec::new();
    for (number, function) in recursive.iter().enumerate() {
        let source = &sources[function.source];
        let Some(node) = function.node_in(source).filter(|node| !node.has_error()) else { continue };
        let recurs = |call: &Node| {
            source.grammar.calls.contains(&call.kind())
                && (function.inner.iter().any(|site| site.offset == call.start_byte())
                    || callee(source, *call)
                        .is_some_and(|name| recursive.iter().any(|each| each.name == name)))
        };
        let calls: Vec<Node> = nodes(node).filter(recurs).collect();
        if all.len() + calls.len() + function.returns.len() + function.loops.len() < MAX_SNAPSHOTS {
            all.extend(Finder { source, node, number, calls }.snapshots());
        }
    }
    all
}
