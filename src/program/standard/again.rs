//! Whether a function is still right when it is called a second time. Each of a lab's inputs starts afresh, which hides
//! a list in a default argument, or a result that grows in a global.

use super::answerer::{Answerer, Question};
use super::reply::Ending;
use super::same::excerpts;
use super::tried::{Outcome, Trial, Tried};
use crate::course::doubt::{ProgramDoubt, Result};
use crate::course::key::{Answer, Aspect};
use crate::program::language::dialect;
use crate::program::project::Project;

/// The input that is repeated is the largest that takes no more calls.
const MAX_CALLS: usize = 200;

impl Tried<'_> {
    /// `None` if it gives none.
    fn second_answer(&self, project: &Project, trial: &Trial) -> Result<Option<Answer>> {
        let (key, call) = (&self.standard.key, &trial.case.input);
        let ask = || {
            let twice = Question::new(&format!("[{call}, {call}][1]"), key.language, &key.functions)?;
            Answerer::new(project, vec![&twice], &key.functions, self.tools)?.ask(0, self.bounds(trial.case))
        };
        match ask() {
            Err(doubt) if doubt.is_mishap() => Err(doubt),
            reply => {
                Ok(reply.ok().filter(|reply| reply.ending == Ending::Answered).map(|reply| reply.answer))
            }
        }
    }

    /// Set if its second value is wrong, and the solution's is right. Only Python and JavaScript can be asked so.
    pub fn second_call(&self) -> Result<Option<ProgramDoubt>> {
        let (standard, own) = (self.standard, self.answerer.own);
        let can_ask = standard.key.has_calls() && !dialect(own.language).is_typed();
        let is_apt = |trial: &&Trial| {
            trial.outcome == Outcome::Right
                && trial.case.calls <= MAX_CALLS
                && trial.case.checks.contains(&Aspect::Value)
        };
        let (true, Some(solution), Some(trial)) =
            (can_ask, &standard.solution, self.trials.iter().rfind(is_apt))
        else {
            return Ok(None);
        };
        let is_right = |answer: &Answer| standard.rules.agree(answer, &trial.case.answer, Aspect::Value);
        let Some(second) = self.second_answer(own, trial)?.filter(|answer| !is_right(answer)) else {
            return Ok(None);
        };
        let [value, _] = excerpts(&second.part(Aspect::Value), &trial.case.answer.part(Aspect::Value));
        let doubt = ProgramDoubt::SecondCall { input: trial.case.shown_input(), value };
        Ok(self.second_answer(solution, trial)?.filter(is_right).map(|_| doubt))
    }
}
