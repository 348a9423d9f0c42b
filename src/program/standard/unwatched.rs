//! Whether a recursion that no probe can follow, such as a generator's, does any of a program's work.

use super::answerer::Answerer;
use super::tried::{Outcome, Tried};
use crate::course::doubt::Result;
use crate::program::assemble;
use crate::program::language::dialect;
use crate::program::project::Project;
use crate::program::syntax::node::Node;
use crate::program::syntax::source::{Edit, Source};
use crate::program::syntax::tree::ancestors;
use crate::program::syntax::{functions, reach, shapes};

/// The calls by which the functions of these names call one another, also as in `name.apply(n)`.
fn calls_among<'a>(source: &'a Source, names: &[&str]) -> Vec<Node<'a>> {
    let is_named = |name: Option<&str>| name.is_some_and(|name| names.contains(&name));
    let is_one_of_them = |node: Node| {
        (source.grammar.functions.contains(&node.kind()) || node.kind() == "lambda")
            && is_named(functions::name(source, node))
    };
    let leads_back = |&call: &Node| {
        let holder = shapes::receiver(call).and_then(|node| functions::last_word(source.of(node)));
        (is_named(functions::callee(source, call)) || is_named(holder)) && ancestors(call).any(is_one_of_them)
    };
    source.all(source.grammar.calls).filter(leads_back).collect()
}

impl Tried<'_> {
    /// The names of those that a run may get to.
    fn unwatchable<'p>(&'p self, project: &'p Project) -> Vec<&'p str> {
        let tasks: Vec<&str> = self.standard.key.functions.iter().map(String::as_str).collect();
        let reached = reach::reached(&project.sources, &tasks);
        let mut names = functions::unwatchable_recursions(&project.sources);
        names.retain(|name| tasks.is_empty() || reached.contains(name));
        names
    }

    pub fn has_unwatchable_recursion(&self) -> bool {
        !self.unwatchable(self.answerer.own).is_empty()
    }

    /// The program with other code in the place of each of their recursive calls.
    fn with_stand_ins(&self, in_place_of: impl Fn(&str) -> Option<String>) -> Option<Project> {
        let own = self.answerer.own;
        let (names, mut project) = (self.unwatchable(own), own.clone());
        for (index, source) in own.sources.iter().enumerate() {
            let edit = |call: Node| match call.parent().filter(|&outer| shapes::effect(outer) == Some(call)) {
                // Not every expression may be a statement.
                Some(statement) if dialect(own.language).is_typed() => {
                    Some(Edit::replace(statement.byte_range(), "{}"))
                }
                _ => Some(Edit::replace(call.byte_range(), in_place_of(source.of(call))?)),
            };
            let edits: Vec<Edit> =
                calls_among(source, &names).into_iter().map(edit).collect::<Option<_>>()?;
            if !edits.is_empty() {
                let text = source.edited(0..source.text.len(), edits);
                project = assemble::with_text(&project, index, &text, self.tools.settings).ok()?;
            }
        }
        Some(project)
    }

    fn answers_as(&self, other: &Project) -> Result<bool> {
        let (questions, tasks) = (self.answerer.questions.clone(), &self.standard.key.functions);
        let answerer = Answerer::new(other, questions, tasks, self.tools)?;
        for trial in &self.trials {
            let reply = answerer.ask(trial.input, self.bounds(trial.case))?;
            let is_alike = reply.ending == trial.reply.ending && reply.answer == trial.reply.answer;
            if !is_alike || trial.outcome == Outcome::Unfinished {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Whether it is seen to give the same answers when none of their recursive calls is made.
    pub fn needs_no_unwatchable_call(&self) -> Result<bool> {
        // A stand-in may quote its call, so a plain one shows whether those calls are the whole recursion.
        let is_cut = self
            .with_stand_ins(|_| Some("0".to_owned()))
            .is_some_and(|cut| self.unwatchable(&cut).is_empty());
        let labs = dialect(self.answerer.own.language).labs();
        let Some(other) = self.with_stand_ins(|call| labs.in_place_of(call)).filter(|_| is_cut) else {
            return Ok(false);
        };
        match self.answers_as(&other) {
            Err(doubt) if !doubt.is_mishap() => Ok(false),
            seen => seen,
        }
    }
}
