//! What a program prints, for when its calls don't return its answer.

use std::collections::HashSet;

use super::behaviour::Signal;
use super::diagnose::{Diagnosis, Doctor};
use super::trial::Trial;
use crate::base::message::message;
use crate::course::doubt::{ProgramDoubt, Result};
use crate::course::mistake::MistakeId;

/// The lines that it prints, without the numbers inside longer ones.
fn lines(trial: &Trial) -> HashSet<String> {
    let general = |line: &str| line.replace(|c: char| c.is_ascii_digit() && line.trim().len() > 2, "");
    trial.stdout.lines().map(general).collect()
}

/// Whether some line is printed in all of these runs and none of those.
fn tells(these: &[&Trial], those: &[&Trial]) -> bool {
    let [these, those] =
        [these, those].map(|trials| trials.iter().map(|trial| lines(trial)).collect::<Vec<_>>());
    these
        .first()
        .into_iter()
        .flatten()
        .any(|line| these.iter().all(|own| own.contains(line)) && those.iter().all(|own| !own.contains(line)))
}

/// Whether every call on the exit ends there, and the program prints something just when there is such a call.
pub(super) fn announces_arrivals(trials: &[Trial]) -> bool {
    let (solved, unsolved): (Vec<&Trial>, Vec<&Trial>) =
        trials.iter().partition(|trial| trial.maze.is_solvable());
    let stops_on_exit = |trial: &&Trial| {
        let mut arrivals = trial.calls.iter().filter(|call| trial.maze.is_exit(call.pos)).peekable();
        arrivals.peek().is_some() && arrivals.all(|call| call.children.is_empty())
    };
    let says_more = solved.iter().all(|trial| !trial.stdout.trim().is_empty())
        && unsolved.iter().all(|trial| trial.stdout.trim().is_empty());
    !solved.is_empty()
        && !unsolved.is_empty()
        && solved.iter().all(stops_on_exit)
        && (says_more || tells(&solved, &unsolved))
}

impl Doctor<'_> {
    /// For a void function whose calls are all right: does the output tell the two kinds of maze apart?
    pub fn check_output(&self) -> Result<Option<Diagnosis>> {
        let (solved, unsolved): (Vec<&Trial>, Vec<&Trial>) =
            self.trials.iter().partition(|trial| self.is_solvable(trial));
        let has_both = !solved.is_empty() && !unsolved.is_empty();
        let text = self.trials[0].stdout.trim();
        let is_constant =
            has_both && !text.is_empty() && self.trials.iter().all(|trial| trial.stdout.trim() == text);
        let says_no = ["false", "no", "0", "-1", "no path"].contains(&text.to_lowercase().as_str());
        if is_constant && says_no {
            let trial = self.trials.iter().position(|trial| self.is_solvable(trial)).unwrap_or(0);
            let what = message!("fault-same-output", text = text);
            return Ok(Some(Diagnosis { id: MistakeId::Unknown, line: self.function.line, what, trial }));
        }
        match self.behaviour.signal {
            _ if is_constant => Err(ProgramDoubt::SameOutput.into()),
            Signal::Output if !has_both || !tells(&solved, &unsolved) && !tells(&unsolved, &solved) => {
                Err(ProgramDoubt::UnclearValue.into())
            }
            _ => Ok(None),
        }
    }
}
