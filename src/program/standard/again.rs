//! Whether a function is still right after it has been called before. Each of a lab's inputs starts afresh, which hides
//! a list in a default argument, or a result that grows in a global.

use super::answerer::{Answerer, Bounds};
use super::reply::Ending;
use super::tried::{Trial, Tried};
use crate::course::doubt::{ProgramDoubt, Result};
use crate::course::key::{Answer, Aspect};

/// So many inputs are asked in one run: the largest on which the solution makes no more calls.
const IN_TURN: usize = 8;
const MAX_CALLS: usize = 200;

impl Tried<'_> {
    /// The smallest first. They all have the same parts that count.
    fn small_trials(&self) -> Vec<&Trial<'_>> {
        let small = self.trials.iter().rev().filter(|trial| trial.case.calls <= MAX_CALLS);
        let checks = small.clone().next().map(|trial| &trial.case.checks);
        let mut trials =
            Vec::from_iter(small.filter(|trial| Some(&trial.case.checks) == checks).take(IN_TURN));
        trials.reverse();
        trials
    }

    /// `alone` are its answers in runs of their own, whose outputs may end otherwise than the solution's.
    /// `None` if the run does not tell. There is at least one trial.
    fn is_right_in_turn(
        &self,
        answerer: &Answerer,
        trials: &[&Trial],
        alone: &[&Answer],
    ) -> Result<Option<bool>> {
        let last = trials[trials.len() - 1].case;
        let output: String = alone.iter().map(|answer| answer.output.as_str()).collect();
        let bounds = Bounds { output: self.bounds(last).output + 4 * output.len(), ..self.bounds(last) };
        let reply = answerer.ask_in_turn(&Vec::from_iter(trials.iter().map(|trial| trial.input)), bounds)?;
        let right = Answer { output, ..last.answer.clone() };
        let mut aspects = last.checks.iter().filter(|&&aspect| aspect != Aspect::Arguments);
        Ok(match reply.ending {
            Ending::Answered => {
                Some(aspects.all(|&aspect| self.standard.rules.agree(&reply.answer, &right, aspect)))
            }
            Ending::Fails(_) | Ending::Overflows | Ending::Quits => Some(false),
            Ending::Cut | Ending::Slow | Ending::Exhausts => None,
        })
    }

    /// For a program that is right on each input. Set if it is wrong on several in one run, and the solution is not.
    pub fn second_call(&self) -> Result<Option<ProgramDoubt>> {
        let (key, trials) = (&self.standard.key, self.small_trials());
        let (true, Some(solution), [_, .., last]) = (key.has_calls(), &self.standard.solution, &trials[..])
        else {
            return Ok(None);
        };
        let own = Vec::from_iter(trials.iter().map(|trial| &trial.reply.answer));
        if self.is_right_in_turn(&self.answerer, &trials, &own)? != Some(false) {
            return Ok(None);
        }
        let solution = Answerer::new(solution, self.answerer.questions.clone(), &key.functions, self.tools)?;
        let right = Vec::from_iter(trials.iter().map(|trial| &trial.case.answer));
        let is_own_fault = self.is_right_in_turn(&solution, &trials, &right)? == Some(true);
        Ok(is_own_fault.then(|| ProgramDoubt::SecondCall { input: last.case.shown_input() }))
    }
}
