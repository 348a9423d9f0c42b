//! Which mistake of a recursion an edit mends, by its place: a base case, a call's arguments, or what follows the calls.

use std::collections::HashSet;

use crate::course::key::Key;
use crate::course::mistake::MistakeId::{self, *};
use crate::program::project::Project;
use crate::program::repair::candidate::{Candidate, Change, Cost, Kind};
use crate::program::repair::code::{Code, holds, is_in_loop_head};
use crate::program::repair::spelling::{names, tokens};
use crate::program::repair::statements::takes_away;
use crate::program::repair::task::Blame;
use crate::program::syntax::bindings::assigned;
use crate::program::syntax::node::Node;
use crate::program::syntax::shapes::{self, Shape, is_if, is_return};
use crate::program::syntax::tree::{ancestors, children, is_loop, nodes};
use crate::program::syntax::{functions, reach};

pub(super) struct Blamer<'a> {
    code: &'a Code<'a>,
    /// The names that a lab's call can get to. `None` for a whole program.
    reached: Option<HashSet<&'a str>>,
    recursive: Vec<&'a str>,
    conditions: Vec<Node<'a>>,
    answers_with_truths: bool,
}

/// What a truth costs as the answer to a task that has none. It may pass, since it counts as 0 or 1.
const TRUTH_FOR_NUMBER: Cost = 4;

fn has_truth(text: &str) -> bool {
    tokens(text).any(|token| ["true", "false", "True", "False"].contains(&token))
}

impl<'a> Blamer<'a> {
    pub fn new(code: &'a Code<'a>, project: &'a Project, key: &'a Key) -> Self {
        let mut values = key.cases.iter().filter_map(|case| case.answer.value.as_deref());
        let tasks: Vec<&str> = key.functions.iter().map(String::as_str).collect();
        Self {
            code,
            reached: (!tasks.is_empty()).then(|| reach::reached(&project.sources, &tasks)),
            recursive: project.functions.iter().map(|function| function.name.as_str()).collect(),
            conditions: code.conditions(),
            answers_with_truths: values.any(has_truth),
        }
    }

    /// An edit of the student's own trials changes nothing that is graded.
    fn is_graded(&self, place: Node<'a>) -> bool {
        let (code, Some(reached)) = (self.code, &self.reached) else { return true };
        let name = |outer: Node| match assigned(code.source, outer) {
            Some((target, _)) if code.function_around(outer).is_none() => Some(code.of(target)),
            _ if code.source.grammar.functions.contains(&outer.kind()) => functions::name(code.source, outer),
            _ => None,
        };
        [place].into_iter().chain(ancestors(place)).filter_map(name).any(|name| reached.contains(name))
    }

    /// Whether a recursive call has been made, and has come back, whenever this place is reached.
    fn follows_call(&self, place: Node<'a>) -> bool {
        let leads_here = |&call: &Node<'a>| {
            let is_left = self.code.statement_around(call).is_some_and(is_return);
            call.end_byte() <= place.start_byte()
                && !is_left
                && self.code.function_around(call) == self.code.function_around(place)
                && ancestors(call).filter(|&outer| is_if(outer) && holds(outer, place)).all(|outer| {
                    shapes::body(outer).is_none_or(|branch| !holds(branch, call) || holds(branch, place))
                })
        };
        self.code.calls.iter().any(leads_here)
    }

    /// Whether the call that gets here ends without making another.
    fn is_in_base_case(&self, place: Node<'a>) -> bool {
        let code = self.code;
        let inside = ancestors(place).take_while(|&outer| Some(outer) != code.function_around(place));
        let is_branch = |node: &Node| {
            node.parent().is_some_and(|outer| is_if(outer) || code.shape(outer) == Shape::Choice)
        };
        let ends = |branch: Node| {
            let whole = branch.parent().unwrap_or(branch);
            let is_last = code.calls.iter().all(|call| call.start_byte() < whole.end_byte());
            code.shape(whole) == Shape::Choice || is_last || nodes(branch).any(is_return)
        };
        let statement = code.statement_around(place).unwrap_or(place);
        let mut branches = [place].into_iter().chain(inside).filter(is_branch);
        !self.follows_call(place)
            && (branches.any(|branch| !code.has_call(branch) && ends(branch))
                || (is_return(statement) && !code.has_call(statement)))
    }

    fn of_test(&self, condition: Node<'a>) -> MistakeId {
        let code = self.code;
        let owner =
            ancestors(condition).find(|&outer| code.shape(outer) != Shape::Brackets).unwrap_or(condition);
        let is_asked = shapes::condition(code.source, owner) == Some(condition);
        let branches: Vec<Node> =
            children(owner).into_iter().filter(|&part| !holds(part, condition)).collect();
        let leaves = |branch: Node| {
            !code.has_call(branch) && (code.shape(owner) == Shape::Choice || nodes(branch).any(is_return))
        };
        match () {
            () if code.has_call(condition) || self.follows_call(condition) => WrongCombination,
            () if is_in_loop_head(condition) => {
                if code.has_call(owner) {
                    WrongStep
                } else {
                    OutsideRecursion
                }
            }
            () if !is_asked => {
                if self.is_in_base_case(condition) {
                    BaseValue
                } else {
                    BaseCase
                }
            }
            () if ancestors(owner).any(|outer| is_loop(outer) && code.has_call(outer)) => WrongStep,
            // It chooses between two ways to go on.
            () if shapes::body(owner).is_some_and(|own| code.has_call(own))
                && code
                    .calls
                    .iter()
                    .any(|call| call.start_byte() > shapes::body(owner).map_or(0, |own| own.end_byte())) =>
            {
                WrongStep
            }
            () if branches.iter().all(|&own| code.has_call(own)) && branches.len() > 1 => WrongStep,
            () if branches.iter().any(|&own| leaves(own) || code.has_call(own)) => BaseCase,
            () => WrongCombination,
        }
    }

    /// Whether a statement sets a variable that a recursive call is given.
    fn prepares_call(&self, statement: Node<'a>) -> bool {
        let code = self.code;
        let set = nodes(statement)
            .filter_map(|part| assigned(code.source, part).map(|(name, _)| name).or(shapes::receiver(part)));
        let set: Vec<&str> = set.flat_map(|target| names(code.of(target)).next()).collect();
        code.calls
            .iter()
            .flat_map(|&call| shapes::arguments(call))
            .any(|argument| names(code.of(argument)).any(|name| set.contains(&name)))
    }

    /// The smallest part of a stretch that a change makes another.
    fn changed_part(&self, change: &Change) -> Node<'a> {
        let old = &self.code.source.text[change.range.clone()];
        let count =
            |pairs: &mut dyn Iterator<Item = (u8, u8)>| pairs.take_while(|(one, other)| one == other).count();
        let before = count(&mut old.bytes().zip(change.text.bytes()));
        let after = count(&mut old.bytes().skip(before).rev().zip(change.text.bytes().skip(before).rev()));
        match change.kind == Kind::Within && before + after < old.len() {
            true => self.code.node_at(&(change.range.start + before..change.range.end - after)),
            false => self.code.node_at(&change.range),
        }
    }

    fn of_place(&self, change: &Change) -> MistakeId {
        let (code, place) = (self.code, self.changed_part(change));
        let function = code.function_around(place).filter(|&own| !code.calls_in(own).is_empty());
        let statement = code.statement_around(place).unwrap_or(place);
        let is_new = matches!(change.kind, Kind::Before | Kind::After);
        let writes_call = names(&change.text).any(|name| self.recursive.contains(&name));
        let writes_return = tokens(&change.text).next() == Some("return");
        let is_guard = |text: &str| tokens(text).next() == Some("if") && !writes_call;
        match () {
            () if function.is_none() => OutsideRecursion,
            () if is_new && is_guard(&change.text) && !self.follows_call(place) => BaseCase,
            () if is_new && writes_call => WrongStep,
            () if writes_return
                && !is_new
                && shapes::effect(statement).is_some()
                && code.has_call(statement) =>
            {
                ResultDropped
            }
            () if !is_new
                && code.calls.iter().any(|&call| holds(call, place) && (call != place || writes_call)) =>
            {
                WrongStep
            }
            () if !is_new && let Some(&test) = self.conditions.iter().rfind(|&&own| holds(own, place)) => {
                self.of_test(test)
            }
            () if is_if(place) && !is_new && !code.has_call(place) && !self.follows_call(place) => BaseCase,
            () if !is_new && is_in_loop_head(place) && code.has_call(statement) => WrongStep,
            () if !is_new && code.prints(statement) && !code.has_call(statement) => WrongReport,
            () if self.is_in_base_case(place) => BaseValue,
            () if is_new && writes_return && !code.has_call(place) && !self.follows_call(place) => BaseCase,
            () if !is_new && takes_away(code, statement) && self.follows_call(place) => NoUnmark,
            () if !code.has_call(statement) && !self.follows_call(place) && self.prepares_call(statement) => {
                WrongStep
            }
            () => WrongCombination,
        }
    }

    pub fn blame(&self, edit: &Candidate) -> Option<Blame> {
        self.is_graded(self.code.node_at(edit.place())).then_some(())?;
        let id = match edit.mistakes.first() {
            Some(&id @ (ResultDropped | NoUnmark | SharedVariable | BaseCase)) => id,
            Some(WrongReport) => SharedVariable,
            Some(NoBacktrack) => WrongCombination,
            Some(WrongStep | MissingDirection) => WrongStep,
            _ => self.of_place(&edit.changes[0]),
        };
        let is_odd = |change: &Change| has_truth(&change.text) && !has_truth(&self.code.source.text);
        let surcharge =
            TRUTH_FOR_NUMBER * Cost::from(!self.answers_with_truths && edit.changes.iter().any(is_odd));
        Some(Blame { id, among: &[], surcharge, needs_own_build: false })
    }
}
