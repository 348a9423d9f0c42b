//! The statements that change, rename or store a list or a grid which outlives their own call.

use std::collections::BTreeSet;
use std::ops::Range;

use super::bindings::assigned;
use super::cells::{indexed, is_plain_name, last_name};
use super::effects::{Effects, arguments, receiver};
use super::functions::{self, Function, callee, own_nodes, parameters};
use super::node::Node;
use super::shapes::written;
use super::sites::{is_alone, watched};
use super::source::Source;
use super::tree::{ancestors, children, declarators, nodes};
use super::variables::{bound_names, outer_variable, own_names};

const MAX_SITES: usize = 200;
const STATEMENTS: [&str; 6] = [
    "expression_statement",
    "declaration",
    "lexical_declaration",
    "variable_declaration",
    "local_variable_declaration",
    "local_declaration_statement",
];
/// Methods that put their last argument into the list that they are called on, in lower case.
const ADDERS: [&str; 8] = ["append", "appendleft", "insert", "add", "set", "push", "unshift", "push_back"];
/// The others that change it.
const CHANGERS: [&str; 14] = [
    "pop",
    "popleft",
    "remove",
    "shift",
    "splice",
    "pop_back",
    "removeat",
    "removelast",
    "extend",
    "clear",
    "sort",
    "reverse",
    "fill",
    "swap",
];
/// Their functions change the first argument.
const LIBRARIES: [&str; 3] = ["Collections", "Arrays", "Array"];
/// A part of these may not run, or has names of its own.
const UNCERTAIN: [&str; 6] =
    ["conditional", "ternary", "boolean_operator", "comprehension", "lambda", "function"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Changes,
    /// It gives the list, or a row of it, another name, under which that is changed.
    Renames,
    /// It puts the list itself into another, or into a variable that outlives the call.
    Stores {
        is_added: bool,
    },
}

/// How long a list is sure to exist, which C and C++ can't be asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Life {
    ForNow,
    InCall,
    Global,
}

#[derive(Clone, Debug)]
pub(crate) struct BoardSite {
    pub source: usize,
    pub statement: Range<usize>,
    pub line: u32,
    /// Whether that is the body of an `if` or a loop, without braces.
    pub is_alone: bool,
    pub role: Role,
    /// The list as the statement names it, and its name without any `this.` before it.
    pub expression: String,
    pub name: String,
    /// How many indices lead to a cell.
    pub indices: usize,
    /// The `N` of a parameter `int board[N][N]`, which C itself forgets.
    pub declared_length: Option<String>,
    pub life: Life,
}

/// A list as a statement names it, or a part of one.
struct Mention<'a> {
    node: Node<'a>,
    role: Role,
}

/// The whole that an element belongs to, and the count of its indices.
fn whole_of<'a>(source: &Source, element: Node<'a>) -> (Node<'a>, usize) {
    let chain: Vec<_> =
        std::iter::successors(indexed(source, element), |outer| indexed(source, outer.base)).collect();
    (
        chain.last().map_or(element, |innermost| innermost.base),
        chain.iter().map(|each| each.indices.len()).sum(),
    )
}

struct Finder<'a> {
    source: &'a Source,
    function: Node<'a>,
    own_names: BTreeSet<&'a str>,
    /// Its variables but for its parameters. Each call has its own.
    locals: BTreeSet<&'a str>,
    /// The names through which it changes something.
    changed: BTreeSet<&'a str>,
    /// The functions of the program that change something through a parameter.
    changers: &'a BTreeSet<&'a str>,
}

impl<'a> Finder<'a> {
    fn in_assignment(&self, node: Node<'a>) -> Vec<Mention<'a>> {
        let source = self.source;
        let is_element = |part: &Node| indexed(source, *part).is_some();
        let targets =
            written(source, node).map(|left| if is_element(&left) { vec![left] } else { children(left) });
        let changed = targets.into_iter().flatten().filter(is_element);
        let mut mentions: Vec<Mention> = changed.map(|node| Mention { node, role: Role::Changes }).collect();
        if let Some((target, value)) = assigned(source, node) {
            let name = bound_names(target).first().map(|&name| source.of(name));
            if !name.is_some_and(|name| self.own_names.contains(name)) {
                let role = Role::Stores { is_added: false };
                mentions.extend((value.kind() == "identifier").then_some(Mention { node: value, role }));
            } else if name.is_some_and(|name| self.changed.contains(name)) {
                mentions.push(Mention { node: value, role: Role::Renames });
            }
        }
        mentions
    }

    fn in_call(&self, call: Node<'a>) -> Vec<Mention<'a>> {
        let (source, given) = (self.source, arguments(call));
        let name = callee(source, call).unwrap_or_default();
        let elements = |role| {
            let elements = given.iter().filter(|&&argument| indexed(source, argument).is_some());
            elements.map(|&node| Mention { node, role }).collect()
        };
        let changes = |node| Mention { node, role: Role::Changes };
        let object = receiver(call).filter(|object| object.kind() != "namespace_identifier");
        match (name.to_lowercase().as_str(), object) {
            _ if self.changers.contains(name) => elements(Role::Renames),
            ("swap", None) => elements(Role::Changes),
            (method, Some(object)) if CHANGERS.contains(&method) => {
                let is_library = LIBRARIES.contains(&last_name(source.of(object)).as_str());
                if is_library { given.first().copied() } else { Some(object) }
                    .into_iter()
                    .map(changes)
                    .collect()
            }
            (method, Some(object)) if ADDERS.contains(&method) => {
                let stored = given.last().filter(|&&last| is_variable(source, last));
                let stored = stored.map(|&node| Mention { node, role: Role::Stores { is_added: true } });
                stored.into_iter().chain([changes(object)]).collect()
            }
            _ => Vec::new(),
        }
    }

    fn mentions(&self, statement: Node<'a>) -> Vec<Mention<'a>> {
        let source = self.source;
        let is_uncertain = |outer: Node| {
            UNCERTAIN.iter().any(|kind| outer.kind().contains(kind))
                || super::sites::operands(source, outer).is_some()
        };
        let is_certain =
            |node: &Node| !ancestors(*node).take_while(|&outer| outer != statement).any(is_uncertain);
        let of_node = |node: Node<'a>| match source.grammar.calls.contains(&node.kind()) {
            true => self.in_call(node),
            false => self.in_assignment(node),
        };
        nodes(statement).skip(1).filter(is_certain).flat_map(of_node).collect()
    }

    fn declared_length(&self, name: &str) -> Option<String> {
        let source = self.source;
        let is_it = |array: &Node| {
            array.child_by_field_name("declarator").is_some_and(|inner| source.of(inner) == name)
        };
        let array = parameters(self.function).into_iter().flat_map(declarators).find(is_it)?;
        Some(source.of(array.child_by_field_name("size")?).to_owned()).filter(|size| !size.contains('\n'))
    }

    fn life(&self, whole: Node, is_recursive: bool) -> Life {
        let name = self.source.of(whole);
        let is_at_top = self.function.parent().is_some_and(|outer| outer.parent().is_none());
        let is_global = is_at_top
            && !self.own_names.contains(name)
            && outer_variable(self.source, self.function, name).is_some();
        match whole.kind() {
            "identifier" if is_global => Life::Global,
            "identifier" if is_recursive => Life::InCall,
            _ => Life::ForNow,
        }
    }
}

fn is_variable(source: &Source, node: Node) -> bool {
    is_plain_name(source, node) && nodes(node).any(|part| part.kind().ends_with("identifier"))
}

/// The names that run code of the program's when they are read: getters and properties.
fn getters(sources: &[Source]) -> BTreeSet<&str> {
    fn of_source(source: &Source) -> impl Iterator<Item = &str> {
        let has_code = |property: &Node| {
            nodes(*property).any(|part| matches!(part.kind(), "block" | "arrow_expression_clause"))
        };
        let properties = source.all(&["property_declaration"]).filter(has_code);
        source
            .all(source.grammar.functions)
            .chain(properties)
            .filter_map(|node| functions::name(source, node))
    }
    sources.iter().flat_map(of_source).collect()
}

fn changes_a_parameter(source: &Source, function: Node) -> bool {
    let changed = Effects::of(source, function).changed;
    parameters(function).into_iter().flat_map(bound_names).any(|name| changed.contains(source.of(name)))
}

pub(crate) fn sites(sources: &[Source], recursive: &[Function]) -> Vec<BoardSite> {
    let (watched, getters) = (watched(sources, recursive), getters(sources));
    let is_recursive = |node: Node| recursive.iter().any(|function| function.node == node.id());
    let helpers = watched
        .iter()
        .filter(|&&(index, node)| !is_recursive(node) && changes_a_parameter(&sources[index], node));
    let changers = helpers.filter_map(|&(index, node)| functions::name(&sources[index], node)).collect();
    let mut sites: Vec<BoardSite> = Vec::new();
    for &(index, function) in &watched {
        let source = &sources[index];
        let given =
            parameters(function).into_iter().flat_map(bound_names).map(|name| source.of(name)).collect();
        let own_names = own_names(source, function);
        let (locals, changed) = (&own_names - &given, Effects::of(source, function).changed);
        let finder = Finder { source, function, own_names, locals, changed, changers: &changers };
        for statement in own_nodes(source, function, &STATEMENTS).filter(|statement| !statement.has_error()) {
            let Some(is_alone) = is_alone(statement) else { continue };
            for Mention { node, role } in finder.mentions(statement) {
                let (whole, indices) = whole_of(source, node);
                let expression = source.of(whole);
                let is_same = |known: &BoardSite| {
                    (known.source, &known.statement, known.role) == (index, &statement.byte_range(), role)
                        && known.expression == expression
                };
                let is_shared = matches!(role, Role::Stores { .. }) || !finder.locals.contains(expression);
                let runs_code = expression.split(['.', '>', '-']).any(|name| getters.contains(name));
                if is_variable(source, whole)
                    && is_shared
                    && !runs_code
                    && !sites.iter().any(is_same)
                    && sites.len() < MAX_SITES
                {
                    sites.push(BoardSite {
                        source: index,
                        statement: statement.byte_range(),
                        line: statement.line(),
                        is_alone,
                        role,
                        expression: expression.to_owned(),
                        name: last_name(expression),
                        indices: indices + usize::from(role == Role::Renames),
                        declared_length: finder.declared_length(expression),
                        life: finder.life(whole, is_recursive(function)),
                    });
                }
            }
        }
    }
    sites
}
