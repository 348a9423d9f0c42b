//! A call that the user has written, such as `gcd(18, 12)`, parsed by itself.

use super::bindings::assigned;
use super::functions::callee;
use super::grammar::Grammar;
use super::node::Node;
use super::shapes::arguments;
use super::source::{Edit, Source};
use super::tree::nodes;

pub(crate) struct WrittenCall {
    /// It has the call as the value of its first assignment.
    pub source: Source,
}

impl WrittenCall {
    /// `None` if it is no expression.
    pub fn parse(text: &str, grammar: &'static Grammar, is_typed: bool) -> Option<Self> {
        let text = text.trim().trim_end_matches(';').replace(['\n', '\r'], " ");
        let whole = if is_typed { format!("void f() {{ x = {text}; }}") } else { format!("x = {text}") };
        let call = Self { source: Source::parse("call", whole.as_bytes(), grammar, true).ok()? };
        (call.source.of(call.found()?) == text).then_some(call)
    }

    fn found(&self) -> Option<Node<'_>> {
        nodes(self.source.root()).find_map(|node| assigned(&self.source, node)).map(|(_, value)| value)
    }

    pub fn whole(&self) -> Node<'_> {
        self.found().unwrap_or(self.source.root())
    }

    /// Each call in it with the name that is called, the outermost first.
    pub fn calls(&self) -> impl Iterator<Item = (&str, Node<'_>)> {
        let calls = nodes(self.whole()).filter(|node| self.source.grammar.calls.contains(&node.kind()));
        calls.filter_map(|call| Some((callee(&self.source, call)?, call)))
    }

    /// Those of its outermost call of one of these functions.
    pub fn arguments_of(&self, functions: &[String]) -> Vec<Node<'_>> {
        let mut calls = self.calls().filter(|(name, _)| functions.iter().any(|own| own == name));
        calls.next().map(|(_, call)| arguments(call)).unwrap_or_default()
    }

    /// Its text, with other texts for some of its parts.
    pub fn with<'a>(&self, parts: impl IntoIterator<Item = (Node<'a>, String)>) -> String {
        let edits = parts.into_iter().map(|(part, text)| Edit::replace(part.byte_range(), text));
        self.source.edited(self.whole().byte_range(), edits.collect())
    }
}
