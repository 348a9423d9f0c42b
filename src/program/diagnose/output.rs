//! What a program prints, for when its calls don't return its answer.

use std::collections::HashSet;

use super::fault::{Cause, Diagnosis, Findings};
use super::observations::Observations;
use crate::base::message::message;
use crate::course::doubt::ProgramDoubt;
use crate::course::mistake::MistakeId;
use crate::program::infer::signal::Signal;
use crate::program::infer::trial::Trial;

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
pub(crate) fn announces_arrivals(trials: &[Trial]) -> bool {
    let (solved, unsolved): (Vec<&Trial>, Vec<&Trial>) =
        trials.iter().partition(|trial| trial.maze.is_solvable());
    let stops_on_exit = |trial: &&Trial| {
        let mut arrivals = trial.calls.iter().filter(|call| trial.maze.is_exit(call.pos)).peekable();
        arrivals.peek().is_some() && arrivals.all(|call| !call.makes_calls())
    };
    let says_more = solved.iter().all(|trial| !trial.stdout.trim().is_empty())
        && unsolved.iter().all(|trial| trial.stdout.trim().is_empty());
    !solved.is_empty()
        && !unsolved.is_empty()
        && solved.iter().all(stops_on_exit)
        && (says_more || tells(&solved, &unsolved))
}

/// For a void function whose calls are all right: does the output tell the two kinds of maze apart?
pub(super) fn findings(seen: &Observations) -> Findings {
    let (solved, unsolved): (Vec<&Trial>, Vec<&Trial>) =
        seen.trials.iter().partition(|trial| seen.is_solvable(trial));
    let has_both = !solved.is_empty() && !unsolved.is_empty();
    let text = seen.trials[0].stdout.trim();
    let is_constant =
        has_both && !text.is_empty() && seen.trials.iter().all(|trial| trial.stdout.trim() == text);
    let says_no = ["false", "no", "0", "-1", "no path"].contains(&text.to_lowercase().as_str());
    if is_constant && says_no {
        let trial = seen.trials.iter().position(|trial| seen.is_solvable(trial)).unwrap_or(0);
        let what = message!("fault-same-output", text = text);
        let fault = Cause::new(MistakeId::Unknown, seen.function.line).seen_as(what);
        return Findings::Wrong(Diagnosis { fault, trial });
    }
    if is_constant {
        return ProgramDoubt::SameOutput.into();
    }
    if seen.behaviour.signal == Signal::Output
        && !(has_both && (tells(&solved, &unsolved) || tells(&unsolved, &solved)))
    {
        return ProgramDoubt::UnclearValue.into();
    }
    Findings::Correct
}
