//! Which expressions could stand in each other's place. No types are needed, since use shows it: two are kin if they are
//! compared, added, assigned to each other or passed for one parameter.

use std::collections::HashMap;

use super::code::Code;
use super::spelling::{squeezed, tokens};
use crate::program::syntax::bindings::assigned;
use crate::program::syntax::cells::indexed;
use crate::program::syntax::functions::{self, callee};
use crate::program::syntax::node::Node;
use crate::program::syntax::shapes::{self, Shape, arguments, bare, binaries};
use crate::program::syntax::tree::{children, nodes};

/// In tokens. Nobody writes a longer piece for another by a slip.
const LONGEST_TERM: usize = 12;

/// What has one type, wherever it stands.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Key {
    /// All that is counted with, or is an index.
    Numbers,
    Truths,
    /// All that has items, or all that has members.
    Holders {
        has_items: bool,
    },
    Variable(String),
    ItemsOf(Box<Key>),
    ResultOf(String),
    /// A constant, or something else that is only kin to what it meets.
    Node(usize),
}

pub(super) struct Kin<'a> {
    code: &'a Code<'a>,
    /// A forest, with a tree for each family.
    links: HashMap<Key, Key>,
    /// The code of each family's members.
    members: HashMap<Key, Vec<String>>,
    lent: Vec<String>,
}

impl<'a> Kin<'a> {
    pub fn of(code: &'a Code<'a>) -> Self {
        let mut kin = Self { code, links: HashMap::new(), members: HashMap::new(), lent: Vec::new() };
        code.values.iter().for_each(|&value| kin.learn_from(value));
        for node in nodes(code.source.root()) {
            if let Some((target, value)) = assigned(code.source, node) {
                kin.join(kin.key(target), kin.key(value));
            }
        }
        code.source.all(code.source.grammar.functions).for_each(|function| kin.learn_from_function(function));
        let is_offered = |&node: &Node| {
            let shape = code.shape(node);
            (shape.is_term() || shape.is_constant() || shape == Shape::Arithmetic)
                && !code.has_call(node)
                && !code.first_calls.contains(&node)
                && tokens(code.of(node)).count() <= LONGEST_TERM
        };
        for member in code.values.iter().chain(&code.scopes.declarations).copied().filter(is_offered) {
            // A variable that has met nothing but a number, or itself, may be one.
            kin.admit(kin.family(member), code.of(member));
            if kin.is_stray(member) {
                kin.admit(kin.root(Key::Numbers), code.of(member));
            }
        }
        kin
    }

    fn is_stray(&self, node: Node) -> bool {
        let is_number = |value: Node| matches!(self.code.shape(value), Shape::Number(_));
        let value = node.parent().and_then(|parent| assigned(self.code.source, parent));
        let is_only_passed_on =
            |read: Node| self.code.calls.iter().any(|&call| arguments(call).contains(&read));
        let mut reads = self
            .code
            .shaped(Shape::Name)
            .filter(|&read| read != node && self.code.of(read) == self.code.of(node));
        self.code.scopes.declarations.contains(&node)
            && value.is_none_or(|(_, value)| is_number(value))
            && reads.all(is_only_passed_on)
    }

    fn key(&self, node: Node) -> Key {
        let (source, node) = (self.code.source, shapes::without_brackets(self.code.source, bare(node)));
        let is_sequence = |part: Node| matches!(self.code.shape(part), Shape::Text | Shape::List);
        match self.code.shape(node) {
            Shape::Name => Key::Variable(source.of(node).to_owned()),
            Shape::Member => {
                Key::Variable(children(node).pop().map_or("", |name| source.of(name)).to_owned())
            }
            Shape::Item => indexed(source, node).map_or(Key::Node(node.id()), |item| {
                item.indices.iter().fold(self.key(item.base), |base, _| Key::ItemsOf(Box::new(base)))
            }),
            Shape::Call => Key::ResultOf(callee(source, node).unwrap_or_default().to_owned()),
            Shape::Joined | Shape::Comparison | Shape::Not => Key::Truths,
            Shape::Arithmetic if children(node).into_iter().any(is_sequence) => Key::Node(node.id()),
            Shape::Arithmetic | Shape::Signed | Shape::Count => Key::Numbers,
            _ => Key::Node(node.id()),
        }
    }

    fn root(&self, mut key: Key) -> Key {
        while let Some(next) = self.links.get(&key) {
            key = next.clone();
        }
        key
    }

    fn join(&mut self, one: Key, other: Key) {
        let (one, other) = (self.root(one), self.root(other));
        if one != other {
            self.links.insert(other, one);
        }
    }

    fn learn_from(&mut self, value: Node<'a>) {
        let code = self.code;
        match code.shape(value) {
            Shape::Comparison | Shape::Assignment => {
                for own in binaries(value).into_iter().filter(|own| !code.of(own.sign).ends_with("in")) {
                    self.join(self.key(own.left), self.key(own.right));
                }
            }
            Shape::Arithmetic | Shape::Signed | Shape::Count => {
                let is_number = self.key(value) == Key::Numbers;
                let parts = children(value).into_iter();
                for part in parts.filter(|&part| is_number || !matches!(code.shape(part), Shape::Number(_))) {
                    self.join(self.key(value), self.key(part));
                }
            }
            Shape::Item => {
                let Some(item) = indexed(code.source, value) else { return };
                item.indices.iter().for_each(|&index| self.join(Key::Numbers, self.key(index)));
                if code.shape(item.base) != Shape::Item {
                    self.join(Key::Holders { has_items: true }, self.key(item.base));
                }
            }
            Shape::Call => {
                if let Some(holder) =
                    shapes::receiver(value).filter(|&own| code.scopes.is_declared(code.of(own)))
                {
                    self.join(Key::Holders { has_items: false }, self.key(holder));
                }
            }
            _ => {}
        }
    }

    fn learn_from_function(&mut self, function: Node<'a>) {
        let (code, source) = (self.code, self.code.source);
        let Some(name) = functions::name(source, function) else { return };
        for value in code.returned(function) {
            self.join(Key::ResultOf(name.to_owned()), self.key(value));
        }
        let name_of = |parameter| nodes(parameter).find(|part| code.scopes.declarations.contains(part));
        let parameters: Vec<Option<Node>> =
            functions::parameters(function).into_iter().map(name_of).collect();
        for call in code.shaped(Shape::Call).filter(|&call| callee(source, call) == Some(name)) {
            // A method of Python's has one parameter more, and a call with fewer still is an overload's.
            let given = arguments(call);
            let is_whole = parameters.len()
                == given.len() + usize::from(!code.words.has_braces && shapes::receiver(call).is_some());
            for (parameter, argument) in parameters.iter().rev().zip(given.iter().rev()).filter(|_| is_whole)
            {
                parameter.inspect(|&parameter| self.join(self.key(parameter), self.key(*argument)));
            }
        }
    }

    fn family(&self, node: Node) -> Key {
        self.root(self.key(node))
    }

    fn admit(&mut self, family: Key, code: &str) {
        let members = self.members.entry(family).or_default();
        if members.iter().all(|member| squeezed(member) != squeezed(code)) {
            members.push(code.to_owned());
        }
    }

    /// Takes in code that the program lacks, as kin to some that it has.
    pub fn adopt(&mut self, code: &str, like: &str) {
        if let Some(&relative) = self.code.values.iter().find(|&&value| self.code.of(value) == like) {
            self.admit(self.family(relative), code);
            self.lent.push(squeezed(code));
        }
    }

    pub fn is_lent(&self, code: &str) -> bool {
        self.lent.contains(&squeezed(code))
    }

    pub fn are_kin(&self, one: Node, other: Node) -> bool {
        self.family(one) == self.family(other)
    }

    pub fn is_number(&self, node: Node) -> bool {
        matches!(self.code.shape(node), Shape::Number(_)) || self.family(node) == self.root(Key::Numbers)
    }

    /// The code that could stand in a node's place.
    pub fn relatives(&self, node: Node) -> impl Iterator<Item = &str> {
        let members = self.members.get(&self.family(node)).into_iter().flatten();
        members.map(String::as_str).filter(move |member| self.code.scopes.can_see(member, node.start_byte()))
    }
}
