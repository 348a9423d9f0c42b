//! The parts of one source that edits are made of, and made to.

use std::collections::HashSet;
use std::ops::Range;

use super::layout;
use super::scopes::Scopes;
use crate::program::language::{Dialect, Words, dialect};
use crate::program::project::Project;
use crate::program::syntax::bindings::assigned;
use crate::program::syntax::functions::{callee, own_nodes};
use crate::program::syntax::node::Node;
use crate::program::syntax::shapes::{self, Binary, Shape, binaries, is_block, is_return};
use crate::program::syntax::sites;
use crate::program::syntax::source::{Edit, Source};
use crate::program::syntax::tree::{ancestors, children, is_loop, nodes, nodes_without};

/// A list with more constants than this is the program's input, and is left as it is.
const MAX_TABLE: usize = 16;
/// Far more than a solver has. The recursion's come first.
const MAX_VALUES: usize = 600;

pub(crate) struct Code<'a> {
    /// Among the project's sources.
    pub index: usize,
    pub source: &'a Source,
    pub dialect: &'static dyn Dialect,
    pub words: Words,
    /// The recursive functions, and their helpers.
    pub watched: Vec<Node<'a>>,
    /// The calls of recursive functions in those.
    pub calls: Vec<Node<'a>>,
    /// The calls that start them.
    pub first_calls: Vec<Node<'a>>,
    /// The expressions and the statements that may be edited.
    pub values: Vec<Node<'a>>,
    pub statements: Vec<Node<'a>>,
    pub scopes: Scopes<'a>,
    printing: Printing,
}

/// What a program's printing is to its task.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Printing {
    /// It is how we see the work, and so is never edited.
    Report,
    Work,
}

pub(crate) fn without_repeats(texts: impl IntoIterator<Item = String>) -> Vec<String> {
    let mut known = HashSet::new();
    texts.into_iter().filter(|text| known.insert(text.clone())).collect()
}

pub(crate) fn holds(outer: Node, inner: Node) -> bool {
    outer.start_byte() <= inner.start_byte() && inner.end_byte() <= outer.end_byte()
}

pub(crate) fn is_in_loop_head(node: Node) -> bool {
    ancestors(node).any(|outer| is_loop(outer) && shapes::body(outer).is_some_and(|body| !holds(body, node)))
}

impl<'a> Code<'a> {
    /// One for each of the student's own sources.
    pub fn all(project: &'a Project) -> Vec<Self> {
        Self::all_with(project, Printing::Report)
    }

    pub fn all_with(project: &'a Project, printing: Printing) -> Vec<Self> {
        let own = (0..project.sources.len()).filter(|&index| !project.sources[index].is_support);
        own.map(|index| Self::new(project, index, printing)).collect()
    }

    fn new(project: &'a Project, index: usize, printing: Printing) -> Self {
        let (source, dialect) = (&project.sources[index], dialect(project.language));
        let watched = sites::watched(&project.sources, &project.functions).into_iter();
        let is_recursive = |call: &Node| {
            project.functions.iter().any(|function| callee(source, *call) == Some(&function.name))
        };
        let mut code = Self {
            index,
            source,
            dialect,
            words: dialect.words(),
            watched: watched.filter(|&(own, _)| own == index).map(|(_, function)| function).collect(),
            calls: Vec::new(),
            first_calls: Vec::new(),
            values: Vec::new(),
            statements: Vec::new(),
            scopes: Scopes::of(source, dialect.words().has_braces),
            printing,
        };
        (code.calls, code.first_calls) =
            source.all(source.grammar.calls).filter(is_recursive).partition(|&call| code.is_watched(call));
        let mut open: Vec<Node> = nodes_without(source.root(), |node| code.is_left_alone(node)).collect();
        open.sort_by_key(|&node| !code.is_watched(node));
        code.statements = open.iter().copied().filter(|&node| shapes::is_statement(node)).collect();
        code.values =
            open.into_iter().filter(|&node| shapes::is_value(source, node)).take(MAX_VALUES).collect();
        code
    }

    /// The program's data and its printing. An edit there would change the task or what we see, and not the work.
    fn is_left_alone(&self, node: Node) -> bool {
        let is_data = || {
            let size = |part: Node| if self.shape(part) == Shape::Text { self.of(part).len() - 2 } else { 1 };
            let constants = nodes(node).filter(|&part| self.shape(part).is_constant());
            // A table of steps has negative numbers.
            let is_grid =
                children(node).iter().any(|&row| self.shape(row) == Shape::List && children(row).len() > 2)
                    && !nodes(node)
                        .any(|part| matches!(self.shape(part), Shape::Number(..0) | Shape::Arithmetic));
            !self.has_call(node) && (is_grid || constants.map(size).sum::<usize>() > MAX_TABLE)
        };
        match self.shape(node) {
            Shape::List => is_data(),
            Shape::Text => false,
            _ if self.printing == Printing::Work => shapes::is_import(node),
            _ => shapes::is_import(node) || self.only_prints(node) || self.is_display(node),
        }
    }

    fn starts_recursion(&self, node: Node) -> bool {
        self.calls.iter().chain(&self.first_calls).any(|&call| holds(node, call))
    }

    pub fn prints(&self, statement: Node) -> bool {
        let name = |effect: Node| match self.shape(effect) {
            Shape::Call => callee(self.source, effect),
            _ => self.of(effect).split("<<").next()?.trim().rsplit(':').next(),
        };
        shapes::effect(statement).and_then(name).is_some_and(|name| self.words.printers.contains(&name))
    }

    fn only_prints(&self, statement: Node) -> bool {
        self.prints(statement) && !self.starts_recursion(statement)
    }

    /// A loop that draws a table.
    fn is_display(&self, node: Node) -> bool {
        let has_effect = |inner: Node| {
            is_return(inner) || (self.shape(inner) == Shape::Item && shapes::is_target(self.source, inner))
        };
        is_loop(node)
            && !self.starts_recursion(node)
            && nodes(node).any(|inner| self.prints(inner))
            && !nodes(node).any(has_effect)
    }

    pub fn of(&self, node: Node) -> &'a str {
        self.source.of(node)
    }

    pub fn shape(&self, node: Node) -> Shape {
        shapes::shape(self.source, node)
    }

    /// The text of a node, with other texts for some of its parts.
    pub fn with(&self, node: Node, parts: &[(Node, String)]) -> String {
        let edits = parts.iter().map(|(part, text)| Edit::replace(part.byte_range(), text));
        self.source.edited(node.byte_range(), edits.collect())
    }

    /// The smallest named node that holds a stretch of the text.
    pub fn node_at(&self, range: &Range<usize>) -> Node<'a> {
        self.source.named_node_at(range)
    }

    pub fn is_watched(&self, node: Node) -> bool {
        self.watched.iter().any(|&function| holds(function, node))
    }

    pub fn has_call(&self, node: Node) -> bool {
        self.calls.iter().any(|&call| holds(node, call))
    }

    pub fn function_around(&self, node: Node<'a>) -> Option<Node<'a>> {
        ancestors(node).find(|outer| self.source.grammar.functions.contains(&outer.kind()))
    }

    /// The node itself, if it is one.
    pub fn statement_around(&self, node: Node<'a>) -> Option<Node<'a>> {
        [node]
            .into_iter()
            .chain(ancestors(node))
            .find(|&outer| shapes::is_statement(outer) || shapes::is_if(outer))
    }

    pub fn shaped(&self, shape: Shape) -> impl Iterator<Item = Node<'a>> + '_ {
        self.values.iter().copied().filter(move |&value| self.shape(value) == shape)
    }

    pub fn comparisons(&self) -> impl Iterator<Item = Binary<'a>> + '_ {
        self.shaped(Shape::Comparison).flat_map(binaries)
    }

    /// What conditions are made of: all that is not joined, negated or bracketed, in the order of the text.
    pub fn tests_in(&self, condition: Node<'a>) -> Vec<Node<'a>> {
        let is_frame = |node: Node| matches!(self.shape(node), Shape::Joined | Shape::Not | Shape::Brackets);
        match is_frame(condition) {
            true => children(condition).into_iter().flat_map(|part| self.tests_in(part)).collect(),
            false => vec![condition],
        }
    }

    /// The whole condition that a test is a part of.
    pub fn condition_around(&self, test: Node<'a>) -> Node<'a> {
        let is_frame =
            |node: &Node| matches!(self.shape(*node), Shape::Joined | Shape::Not | Shape::Brackets);
        shapes::without_brackets(self.source, ancestors(test).take_while(is_frame).last().unwrap_or(test))
    }

    /// Those of `if`s, loops and choices, and any other expression that compares or joins.
    pub fn conditions(&self) -> Vec<Node<'a>> {
        let is_asked = |value: Node| {
            let owner = ancestors(value).find(|&outer| self.shape(outer) != Shape::Brackets);
            owner.and_then(|owner| shapes::condition(self.source, owner)) == Some(value)
        };
        let is_condition = |&value: &Node<'a>| {
            let tests = matches!(self.shape(value), Shape::Joined | Shape::Comparison | Shape::Not);
            (tests && self.condition_around(value) == value) || is_asked(value)
        };
        self.values.iter().copied().filter(is_condition).collect()
    }

    /// The word that joins a test to its neighbours, if it has any.
    pub fn joiner(&self, test: Node) -> Option<&'a str> {
        let chain = test.parent().filter(|&outer| self.shape(outer) == Shape::Joined)?;
        Some(self.of(binaries(chain).first()?.sign))
    }

    /// What may replace a test: with `word` between the two parts, in brackets where that is needed.
    pub fn joined(&self, test: Node, first: &str, word: &str, second: &str) -> String {
        let is_negated = test.parent().is_some_and(|outer| self.shape(outer) == Shape::Not);
        let needs_brackets = is_negated || self.joiner(test).is_some_and(|own| own != word);
        if needs_brackets { format!("({first} {word} {second})") } else { format!("{first} {word} {second}") }
    }

    /// Whether a statement can have another put beside it.
    pub fn is_anchor(&self, statement: Node) -> bool {
        let is_on_own_line = layout::indent(&self.source.text, statement.start_byte()).is_some();
        let is_script = |parent: Node| parent == self.source.root() && !self.dialect.is_typed();
        // Python refuses a name that is used above its `global`.
        let must_stay_first = !self.words.has_braces && shapes::is_declaration(statement);
        (shapes::is_statement(statement) || is_block(statement))
            && !must_stay_first
            && statement.parent().is_some_and(|parent| is_block(parent) || is_script(parent))
            && (self.words.has_braces || is_on_own_line)
    }

    /// The statements of a block, without a text that documents it.
    pub fn statements_in(&self, block: Node<'a>) -> Vec<Node<'a>> {
        let is_text = |node: Node| shapes::effect(node).is_some_and(|only| self.shape(only) == Shape::Text);
        children(block).into_iter().filter(|&node| self.is_anchor(node) && !is_text(node)).collect()
    }

    /// The statements around a node in its function, the outermost first.
    pub fn around(&self, node: Node<'a>) -> Vec<Node<'a>> {
        let outer =
            ancestors(node).take_while(|outer| !self.source.grammar.functions.contains(&outer.kind()));
        let mut statements: Vec<Node> = outer.filter(|&outer| self.is_anchor(outer)).collect();
        statements.reverse();
        statements
    }

    /// The value of a variable that is set only once within a node.
    pub fn definition(&self, name: &str, within: Node<'a>) -> Option<Node<'a>> {
        let all = nodes(within).filter_map(|node| assigned(self.source, node));
        let values: Vec<Node> =
            all.filter(|&(target, _)| self.of(target) == name).map(|(_, value)| value).collect();
        <[Node; 1]>::try_from(values).ok().map(|[only]| only)
    }

    pub fn calls_in(&self, function: Node<'a>) -> Vec<Node<'a>> {
        self.calls.iter().copied().filter(|&call| self.function_around(call) == Some(function)).collect()
    }

    /// The values that a function returns.
    pub fn returned(&self, function: Node<'a>) -> Vec<Node<'a>> {
        own_nodes(self.source, function, &["return_statement"]).flat_map(children).collect()
    }

    /// True or false, as a function spells that where it returns.
    pub fn truth(&self, function: Node<'a>, truth: bool) -> &'static str {
        let spellings: &[&str] = if truth {
            &["true", "True", "TRUE", "1"]
        } else {
            &["false", "False", "FALSE", "0", "None", "null"]
        };
        let returned = self.returned(function);
        let is_used = |spelling: &&str| returned.iter().any(|&value| self.of(value) == *spelling);
        spellings.iter().copied().find(is_used).unwrap_or(self.words.truths[usize::from(truth)])
    }

    /// The statement with which a function gives up or succeeds.
    pub fn returning(&self, function: Node<'a>, truth: bool) -> String {
        let has_bare =
            own_nodes(self.source, function, &["return_statement"]).any(|own| children(own).is_empty());
        match self.returned(function).is_empty() || (has_bare && !truth) {
            true => self.statement("return"),
            false => self.statement(&format!("return {}", self.truth(function, truth))),
        }
    }

    pub fn statement(&self, text: &str) -> String {
        format!("{text}{}", if self.words.has_braces { ";" } else { "" })
    }

    pub fn guard(&self, test: &str, statement: &str) -> String {
        if self.words.has_braces {
            format!("if ({test}) {statement}")
        } else {
            format!("if {test}: {statement}")
        }
    }
}
