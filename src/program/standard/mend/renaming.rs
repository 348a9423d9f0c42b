//! Pieces of the solution, spelt in the names of a student's function.

use std::collections::HashMap;

use crate::program::repair::code::Code;
use crate::program::repair::spelling::squeezed;
use crate::program::syntax::bindings::assigned;
use crate::program::syntax::functions::{name, parameters};
use crate::program::syntax::node::Node;
use crate::program::syntax::shapes::{self, Shape, binaries};
use crate::program::syntax::tree::nodes;
use crate::program::syntax::variables::bound_names;

/// A function of the solution, and the student's that it is taken to stand for.
pub(super) struct Renaming<'a> {
    pub lender: &'a Code<'a>,
    pub theirs: Node<'a>,
    pub code: &'a Code<'a>,
    pub own: Node<'a>,
    /// What stands for each of the solution's names. A variable that the student lacks has its value there.
    names: HashMap<&'a str, String>,
}

fn parameter_names<'a>(code: &Code<'a>, function: Node<'a>) -> Vec<&'a str> {
    let names = parameters(function).into_iter().flat_map(bound_names).map(|name| code.of(name));
    names.filter(|&name| name != "self").collect()
}

/// The variables of a function that are set only once, each with its value.
fn definitions<'a>(code: &Code<'a>, function: Node<'a>) -> Vec<(&'a str, Node<'a>)> {
    let all = nodes(function).filter_map(|node| assigned(code.source, node));
    let once =
        |(target, _): (Node, Node)| Some((code.of(target), code.definition(code.of(target), function)?));
    all.filter(|(target, _)| code.shape(*target) == Shape::Name).filter_map(once).collect()
}

impl<'a> Renaming<'a> {
    /// Parameters are matched by name if the student has all those names, and else by their order.
    pub fn new(lender: &'a Code<'a>, theirs: Node<'a>, code: &'a Code<'a>, own: Node<'a>) -> Option<Self> {
        let (lent, given) = (parameter_names(lender, theirs), parameter_names(code, own));
        let mut names = HashMap::from([(name(lender.source, theirs)?, name(code.source, own)?.to_owned())]);
        let is_permuted = lent.iter().all(|name| given.contains(name));
        names.extend(
            lent.iter()
                .zip(if is_permuted { &lent } else { &given })
                .map(|(&from, &to)| (from, to.to_owned())),
        );
        let mut renaming = Self { lender, theirs, code, own, names };
        let mut free = definitions(code, own);
        for (variable, value) in definitions(lender, theirs) {
            let Some(text) = renaming.spelt(value) else { continue };
            let likeness = |&(name, own): &(&str, Node)| {
                let has_call =
                    code.has_call(own) && lender.has_call(value) && code.shape(own) == lender.shape(value);
                (squeezed(code.of(own)) == squeezed(&text), name == variable, has_call)
            };
            let best = (0..free.len()).rev().max_by_key(|&nth| likeness(&free[nth]));
            let stands_for = match best.filter(|&nth| likeness(&free[nth]) != (false, false, false)) {
                Some(nth) => free.remove(nth).0.to_owned(),
                None if lender.shape(value).is_binary() => format!("({text})"),
                None => text,
            };
            renaming.names.insert(variable, stands_for);
        }
        Some(renaming)
    }

    /// `None` if it names a variable that the student does not have, or can't be said in their language.
    pub fn spelt(&self, piece: Node<'a>) -> Option<String> {
        let (lender, code) = (self.lender, self.code);
        let is_foreign = !std::ptr::eq(lender.source.grammar, code.source.grammar);
        let mut parts = Vec::new();
        for part in nodes(piece) {
            let (text, shape) = (lender.of(part), lender.shape(part));
            let is_member = part.parent().is_some_and(|outer| {
                lender.shape(outer) == Shape::Member && outer.named_child(0) != Some(part)
            });
            match shape {
                Shape::Name if is_member => {}
                Shape::Name if let Some(own) = self.names.get(text) => parts.push((part, own.clone())),
                Shape::Name
                    if lender.scopes.is_declared(text)
                        && !code.scopes.is_declared(text)
                        && shapes::is_value(lender.source, part) =>
                {
                    // A name that the piece brings in itself needs no other.
                    let is_own =
                        lender.scopes.declarations.iter().any(|&own| {
                            lender.of(own) == text && piece.byte_range().contains(&own.start_byte())
                        });
                    is_own.then_some(())?;
                }
                Shape::Choice | Shape::Not | Shape::Member
                    if is_foreign && lender.words.has_braces != code.words.has_braces =>
                {
                    return None;
                }
                Shape::Truth(truth) if is_foreign => {
                    parts.push((part, code.words.truths[usize::from(truth)].to_owned()))
                }
                Shape::Joined if is_foreign => {
                    let word = |sign: Node| {
                        if lender.of(sign) == lender.words.and { code.words.and } else { code.words.or }
                    };
                    parts.extend(binaries(part).into_iter().map(|own| (own.sign, word(own.sign).to_owned())));
                }
                Shape::Arithmetic if is_foreign => {
                    let halving = if code.words.has_braces { "/" } else { "//" };
                    let signs =
                        binaries(part).into_iter().filter(|own| ["/", "//"].contains(&lender.of(own.sign)));
                    parts.extend(signs.map(|own| (own.sign, halving.to_owned())));
                }
                _ => {}
            }
        }
        let text = lender.with(piece, &parts);
        Some(text.split('\n').map(str::trim).collect::<Vec<_>>().join(" "))
    }
}
