//! How a program gets to its right answers: whether by recursion, and in how many calls.

use std::cmp::Reverse;
use std::collections::HashSet;

use super::tried::{Outcome, Trial, Tried};
use crate::base::message::{Message, message};
use crate::course::doubt::Result;
use crate::course::mistake::MistakeId::{NotRecursive, TooManyCalls};
use crate::program::assemble::answering::WITHOUT_IDLE_CALLS;
use crate::program::project::Location;
use crate::program::task::Flaw;

/// Inputs differ enough in size to need a recursion that goes on, if the solution has so many depths on them.
const DEPTHS_THAT_TELL: usize = 4;

impl Tried<'_> {
    pub fn depth(&self) -> usize {
        self.trials.iter().map(|trial| trial.reply.watched.depth).max().unwrap_or(0)
    }

    /// Whether its text or its runs show a function that reaches itself.
    pub fn has_recursion(&self) -> bool {
        self.depth() > 1
            || self.answerer.with_questions(|questions| !questions.recursive(self.answerer.own).is_empty())
            || self.has_unwatchable_recursion()
    }

    /// Whether it gives the same answers with no recursion, once the calls whose results it does not use are left out.
    fn needs_no_call(&self) -> Result<bool> {
        let mut recursing: Vec<&Trial> =
            self.trials.iter().filter(|trial| trial.reply.watched.depth > 1).collect();
        recursing.retain(|trial| trial.outcome != Outcome::Unfinished);
        // A run in which the recursion matters is quickest to find among those with few calls, but more than two.
        recursing.sort_by_key(|trial| (trial.reply.watched.calls <= 2, trial.reply.watched.calls));
        for trial in &recursing {
            let reply = self.answerer.ask_of(
                &self.answerer.program,
                trial.input,
                WITHOUT_IDLE_CALLS,
                self.bounds(trial.case),
            )?;
            if reply.watched.depth > 1
                || reply.ending != trial.reply.ending
                || reply.answer != trial.reply.answer
            {
                return Ok(false);
            }
        }
        Ok(!recursing.is_empty())
    }

    fn why_not_recursive(&self) -> Result<Option<Message>> {
        let depths: HashSet<usize> = self.standard.key.graded().iter().map(|case| case.depth).collect();
        let most_calls = self
            .trials
            .iter()
            .filter(|trial| trial.reply.watched.depth > 1)
            .map(|trial| trial.reply.watched.calls)
            .max();
        Ok(match most_calls {
            _ if self.has_unwatchable_recursion() && !self.needs_no_unwatchable_call()? => None,
            None if self.has_unwatchable_recursion() => Some(message!("lab-fault-idle-recursion")),
            None if self.has_recursion() => Some(message!("lab-fault-never-recurs")),
            None => Some(message!("lab-fault-no-recursion")),
            Some(2) if depths.len() >= DEPTHS_THAT_TELL => Some(message!("lab-fault-recurs-once")),
            Some(_) => self.needs_no_call()?.then(|| message!("lab-fault-idle-recursion")),
        })
    }

    /// The run with the most calls, if all of them together have too many.
    pub fn extravagant(&self) -> Option<&Trial<'_>> {
        let graded = || self.trials.iter().take(self.standard.key.graded().len());
        let allowed = self.standard.allowed_calls(self.tools.settings)?;
        let calls: usize = graded().map(|trial| trial.reply.watched.calls).sum();
        let is_recursive = |trial: &&Trial| trial.reply.watched.depth > 1;
        graded()
            .filter(is_recursive)
            .min_by_key(|trial| Reverse(trial.reply.watched.calls))
            .filter(|_| calls > allowed)
    }

    /// The first line of the function that students write, or of the recursion.
    pub fn heading(&self) -> Option<Location> {
        let functions = &self.answerer.program.project.functions;
        let task = functions.iter().find(|function| self.standard.key.functions.contains(&function.name));
        task.or(functions.first())
            .map(|function| Location { source: function.source, line: function.line as usize })
    }

    /// What is amiss in a program whose answers are right.
    pub fn shortfalls(&self) -> Result<Vec<Flaw>> {
        let at = self.heading();
        if self.standard.needs_recursion(self.tools.settings)
            && let Some(what) = self.why_not_recursive()?
        {
            return Ok(vec![Flaw { id: NotRecursive, at, what }]);
        }
        let too_many = |Trial { case, reply, .. }: &Trial| {
            let id = if reply.watched.cut.is_some() {
                "lab-fault-countless-calls"
            } else {
                "lab-fault-many-calls"
            };
            let (calls, times) = (reply.watched.calls, self.tools.settings.most_calls.unwrap_or_default());
            let what =
                message!(id, input = case.shown_input(), calls = calls, right = case.calls, times = times);
            Flaw { id: TooManyCalls, at, what }
        };
        Ok(self.extravagant().map(too_many).into_iter().collect())
    }
}
