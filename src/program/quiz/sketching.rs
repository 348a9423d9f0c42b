//! Makes a sketch of a program: its functions and their statements. What it does not know becomes `Unknown`.

use super::expressions::Reader;
use crate::course::language::Language;
use crate::program::language::dialect;
use crate::program::project::Project;
use crate::program::syntax::functions;
use crate::program::syntax::node::Node;
use crate::program::syntax::shapes::{self, Shape, shape};
use crate::program::syntax::source::Source;
use crate::program::syntax::tree::{ancestors, children, declarators, is_loop, nodes};
use crate::sketch::{Expression, Family, Operation, Parameter, Routine, Sketch, Statement};
use serde::Serialize;

const DECLARATORS: [&str; 2] = ["variable_declarator", "init_declarator"];
/// Of the syntax tree. Reading it recurses.
const MAX_NESTING: usize = 26;

pub(super) struct Sketcher<'a> {
    source: &'a Source,
    language: Language,
    reader: Reader<'a>,
}

/// Of a parameter or a declarator.
pub(super) fn declared_name<'a>(source: &'a Source, node: Node) -> Option<&'a str> {
    let named = ["name", "left"].iter().find_map(|field| node.child_by_field_name(field));
    let holder = declarators(node).last().or(named).unwrap_or(node);
    nodes(holder).find(|part| part.kind() == "identifier").map(|name| source.of(name))
}

/// JSON that is nested too deeply, as by a long chain of `elif`, could not be read back.
fn can_be_stored(part: &impl Serialize) -> bool {
    let as_deep_as_in_a_quiz = [[[[[[part]]]]]];
    serde_json::to_string(&as_deep_as_in_a_quiz)
        .and_then(|json| serde_json::from_str::<serde_json::Value>(&json))
        .is_ok()
}

impl<'a> Sketcher<'a> {
    pub fn new(project: &Project, source: &'a Source) -> Self {
        let family = match project.language {
            Language::Python => Family::Python,
            Language::JavaScript => Family::Javascript,
            Language::C => Family::C,
            Language::Java | Language::CSharp | Language::Cpp => Family::Typed,
        };
        Self { source, language: project.language, reader: Reader::new(source, family, MAX_NESTING) }
    }

    pub fn sketch(&self) -> Sketch {
        let recursive = functions::any_recursive(std::slice::from_ref(self.source));
        let routine =
            |node: Node<'a>| self.routine(node, recursive.iter().any(|each| each.node == node.id()));
        Sketch {
            family: self.reader.family,
            globals: self.globals(),
            routines: self
                .source
                .all(self.source.grammar.functions)
                .filter_map(routine)
                .filter(can_be_stored)
                .collect(),
        }
    }

    /// What stands behind each switch, in order.
    pub fn switched_calls(&self) -> Vec<Vec<Statement>> {
        let switch = format!("{}on(", dialect(self.language).grids().runtime());
        let is_switched = |node: &Node| {
            shapes::condition(self.source, *node)
                .is_some_and(|test| self.source.of(test).starts_with(&switch))
        };
        self.source
            .all(&["if_statement"])
            .filter(is_switched)
            .map(|node| self.part(node, "consequence").into_iter().filter(can_be_stored).collect())
            .collect()
    }

    fn is_function(&self, node: Node) -> bool {
        self.source.grammar.functions.contains(&node.kind())
    }

    fn globals(&self) -> Vec<Expression> {
        let is_outside =
            |node: &Node| !ancestors(*node).any(|outer| self.is_function(outer) || is_loop(outer));
        let global = |node: Node<'a>| match node.kind() {
            "preproc_def" => {
                let [name, value] = ["name", "value"].map(|field| node.child_by_field_name(field));
                let value = Expression::Literal(self.source.of(value?).trim().to_owned());
                Some(Expression::set(Expression::Name(self.source.of(name?).to_owned()), value, true))
            }
            "assignment" => Some(self.reader.read(node)),
            _ => self.declared(node),
        };
        let all = nodes(self.source.root()).filter(is_outside).filter_map(global).filter(can_be_stored);
        // A script's own trial of its function is no part of a run that we start.
        all.filter(|global| !matches!(global, Expression::Set { value, .. } if value.makes_a_call()))
            .collect()
    }

    /// C++ copies a vector or a string unless it is handed on by reference.
    fn is_copied(&self, declared: Node) -> bool {
        self.language == Language::Cpp
            && declarators(declared).next().is_some_and(|name| name.kind() == "identifier")
    }

    fn routine(&self, function: Node<'a>, is_recursive: bool) -> Option<Routine> {
        let parameter = |node: Node<'a>| {
            let name = declared_name(self.source, node).filter(|name| !["self", "cls"].contains(name))?;
            let default =
                ["value", "right", "default_value"].iter().find_map(|field| node.child_by_field_name(field));
            let default = default.map(|value| self.reader.read(value));
            Some(Parameter { name: name.to_owned(), is_copied: self.is_copied(node), default })
        };
        let body = function.child_by_field_name("body")?;
        let value = if body.kind() == "arrow_expression_clause" { children(body).pop()? } else { body };
        Some(Routine {
            name: functions::name(self.source, function)?.to_owned(),
            parameters: functions::parameters(function).into_iter().filter_map(parameter).collect(),
            body: match shapes::is_block(body) {
                true => self.statements(body),
                false => vec![Statement::Return(Some(self.reader.read(value)))],
            },
            is_recursive,
            is_outer: !is_recursive && nodes(body).any(|inner| self.is_function(inner)),
        })
    }

    /// `None` unless the node declares one variable.
    fn declared(&self, node: Node<'a>) -> Option<Expression> {
        let owner = node.parent().filter(|owner| owner.kind() == "declaration");
        let is_bare = owner.is_some() && ["identifier", "array_declarator"].contains(&node.kind());
        if !is_bare && !DECLARATORS.contains(&node.kind()) {
            return None;
        }
        let name = Expression::Name(declared_name(self.source, node)?.to_owned());
        let last = || children(node).get(1..)?.last().copied().filter(|last| last.kind() != "dimensions");
        let given = node.child_by_field_name("value").or_else(last).filter(|_| !is_bare);
        let sizes =
            [node].into_iter().chain(declarators(node)).filter_map(|each| each.child_by_field_name("size"));
        let kind = ancestors(node).find_map(|outer| outer.child_by_field_name("type"));
        let value = match (given, sizes.collect::<Vec<_>>().as_slice()) {
            (Some(given), _) if self.is_function(given) => return None,
            (Some(given), [size]) if shape(self.source, given) == Shape::List => {
                self.reader.padded(given, *size)
            }
            (Some(given), _) if self.is_copied(node) => {
                Expression::Apply(Operation::Copy, vec![self.reader.read(given)])
            }
            (Some(given), _) => self.reader.read(given),
            (None, [size]) => self.reader.zeros(*size),
            (None, []) => kind.map_or(Expression::nothing(), |kind| self.reader.empty(kind)),
            (None, _) => Expression::Unknown,
        };
        Some(Expression::set(name, value, true))
    }

    fn part(&self, node: Node<'a>, field: &str) -> Vec<Statement> {
        node.children_by_field_name(field).flat_map(|part| self.statements(part)).collect()
    }

    fn test(&self, node: Node<'a>) -> Expression {
        shapes::condition(self.source, node).map_or(Expression::whole(1), |test| self.reader.read(test))
    }

    /// Python lists each `elif` beside the `if`, and the others nest them.
    fn choice(&self, node: Node<'a>) -> Statement {
        let others: Vec<Node> = node.children_by_field_name("alternative").collect();
        let around = |otherwise: Vec<Statement>, clause: Node<'a>| match clause.kind() {
            "elif_clause" => vec![Statement::If {
                test: self.test(clause),
                then: self.part(clause, "consequence"),
                otherwise,
            }],
            _ => self.statements(clause),
        };
        let otherwise = others.into_iter().rev().fold(Vec::new(), around);
        Statement::If { test: self.test(node), then: self.part(node, "consequence"), otherwise }
    }

    fn repetition(&self, node: Node<'a>) -> Vec<Statement> {
        let field = |names: &[&str]| names.iter().find_map(|name| node.child_by_field_name(name));
        let body = self.part(node, "body");
        let Some(items) = field(&["right", "value"]) else {
            let step = [self.part(node, "update"), self.part(node, "increment")].concat();
            let first = if node.kind() == "do_statement" { body.clone() } else { Vec::new() };
            let again = vec![Statement::While { test: self.test(node), body, step }];
            return [self.part(node, "init"), self.part(node, "initializer"), first, again].concat();
        };
        let target = match field(&["left", "name"]) {
            Some(target) => self.reader.read(target),
            None => declared_name(self.source, node)
                .map_or(Expression::Unknown, |name| Expression::Name(name.into())),
        };
        vec![Statement::Each { target, items: self.reader.read(items), body }]
    }

    fn statements(&self, node: Node<'a>) -> Vec<Statement> {
        let inner = || children(node).into_iter().flat_map(|inner| self.statements(inner)).collect();
        match node.kind() {
            _ if ancestors(node).count() > MAX_NESTING => vec![Statement::Do(Expression::Unknown)],
            _ if !node.is_named() || self.is_function(node) => Vec::new(),
            "pass_statement" | "empty_statement" | "global_statement" | "nonlocal_statement" => Vec::new(),
            "else_clause" | "expression_statement" | "comma_expression" | "sequence_expression" => inner(),
            _ if shapes::is_block(node) => inner(),
            "if_statement" => vec![self.choice(node)],
            "assert_statement" => Vec::new(),
            "raise_statement" | "throw_statement" => vec![Statement::Fail],
            "break_statement" => vec![Statement::Break],
            "continue_statement" => vec![Statement::Continue],
            "return_statement" => {
                vec![Statement::Return(children(node).pop().map(|value| self.reader.read(value)))]
            }
            _ if is_loop(node) => self.repetition(node),
            _ if shapes::is_declaration(node) => {
                nodes(node).filter_map(|part| self.declared(part)).map(Statement::Do).collect()
            }
            _ => vec![Statement::Do(self.reader.read(node))],
        }
    }
}
