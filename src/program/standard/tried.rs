//! One text of a program, run on a lab's inputs and compared with the key.

use super::answerer::{Answerer, Bounds};
use super::reply::{Ending, Reply, Watched};
use super::terms::Standard;
use crate::course::doubt::{ProgramDoubt, Result};
use crate::course::key::{Aspect, Case};
use crate::program::project::Project;
use crate::program::record::protocol::Cut;
use crate::program::run::runner::Runner;
use crate::program::tell::Tools;

/// Past so many calls, a run is repeated with nothing watched, which is far quicker.
const WATCHED_CALLS: usize = 3000;
/// With a limit on calls, they are counted this far at most.
const COUNTED_CALLS: usize = 1_000_000;
const MARKS_FOR_A_CALL: usize = 60;
/// Deeper than this, a solution needs the stack that only a watched run is given.
const DEEP: usize = 300;
/// In bytes. An output that is so much longer than four of the solution's is wrong whatever follows.
const SPARE_OUTPUT: usize = 64 << 10;
/// After so many runs that fail only at some limit, the larger inputs are left.
const MAX_COSTLY: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Outcome {
    Right,
    Differs(Aspect),
    /// It gives no answer, for the reason in its ending.
    Fails,
    /// It has used up its time, and might have been right.
    Unfinished,
}

pub(super) struct Trial<'a> {
    /// Among the key's cases.
    pub input: usize,
    pub case: &'a Case,
    pub reply: Reply,
    pub outcome: Outcome,
}

impl Trial<'_> {
    pub fn is_wrong(&self) -> bool {
        matches!(self.outcome, Outcome::Differs(_) | Outcome::Fails)
    }
}

pub(super) struct Tried<'a> {
    pub standard: &'a Standard,
    pub tools: Tools<'a>,
    pub answerer: Answerer<'a>,
    /// The smallest input first. It may lack the largest ones, if it fails or is slow before those.
    pub trials: Vec<Trial<'a>>,
}

impl Standard {
    pub(super) fn outcome(&self, reply: &Reply, case: &Case) -> Outcome {
        match reply.ending {
            Ending::Answered => {
                self.rules.difference(&reply.answer, case).map_or(Outcome::Right, Outcome::Differs)
            }
            Ending::Slow | Ending::Cut => Outcome::Unfinished,
            _ => Outcome::Fails,
        }
    }
}

impl<'a> Tried<'a> {
    /// On the first `count` of the key's inputs.
    pub fn new(project: &'a Project, standard: &'a Standard, count: usize, tools: Tools<'a>) -> Result<Self> {
        let questions = standard.questions[..count].iter().collect();
        let answerer = Answerer::new(project, questions, &standard.key.functions, tools)?;
        let mut tried = Self { standard, tools, answerer, trials: Vec::new() };
        tried.run_all()?;
        Ok(tried)
    }

    pub fn bounds(&self, case: &Case) -> Bounds {
        let allowed = self.standard.allowed_calls(self.tools.settings).map_or(0, |allowed| allowed + 1);
        let with_stack = if case.depth > DEEP { 4 * case.calls } else { 0 };
        let calls = WATCHED_CALLS.max(allowed.min(COUNTED_CALLS)).max(with_stack);
        let depth = (DEEP + 4 * case.depth).min(Runner::DEPTHS[0]);
        Bounds {
            calls,
            depth,
            marks: MARKS_FOR_A_CALL * calls.min(COUNTED_CALLS / 15),
            time: self.tools.settings.cpu_time(),
            output: SPARE_OUTPUT + 4 * case.answer.output.len(),
        }
    }

    fn trial(&self, input: usize) -> Result<Trial<'a>> {
        let case = &self.standard.key.cases[input];
        let bounds = self.bounds(case);
        let has_recursed =
            self.trials.iter().any(|trial| trial.reply.watched.calls > 2 && trial.reply.watched.depth > 1);
        let reply = if case.calls > bounds.calls && has_recursed {
            Reply {
                watched: Watched { cut: Some(Cut::Calls), ..Watched::default() },
                ..self.answerer.ask_unwatched(input, bounds)?
            }
        } else {
            let watched = self.answerer.ask(input, bounds)?;
            match watched.ending {
                // The probes may be what has made it slow.
                Ending::Cut | Ending::Slow => {
                    watched.completed_by(self.answerer.ask_unwatched(input, bounds)?)
                }
                _ => watched,
            }
        };
        Ok(Trial { input, case, outcome: self.standard.outcome(&reply, case), reply })
    }

    fn run_all(&mut self) -> Result<()> {
        self.trials.clear();
        for input in 0..self.answerer.questions.len() {
            let is_costly = |trial: &&Trial| {
                trial.outcome == Outcome::Fails
                    && !matches!(trial.reply.ending, Ending::Fails(_) | Ending::Quits)
            };
            if self.unfinished().is_some() || self.trials.iter().filter(is_costly).count() == MAX_COSTLY {
                break;
            }
            self.trials.push(self.trial(input)?);
        }
        Ok(())
    }

    /// An earlier run may have left something behind in its process, so a failure must show in a new one too.
    pub fn confirmed(mut self) -> Result<Self> {
        let is_repeated = |tried: &Self| -> Result<bool> {
            let Some(first) = tried.first_wrong().filter(|trial| trial.input > 0) else { return Ok(true) };
            tried.answerer.share(false);
            Ok(tried.trial(first.input)?.outcome != Outcome::Right)
        };
        if !is_repeated(&self)? {
            self.run_all()?;
            if let (false, Some(first)) = (is_repeated(&self)?, self.first_wrong()) {
                return Err(ProgramDoubt::UnsteadyAnswer { input: first.case.shown_input() }.into());
            }
        }
        self.answerer.share(true);
        Ok(self)
    }

    pub fn first_wrong(&self) -> Option<&Trial<'a>> {
        self.trials.iter().find(|trial| trial.is_wrong())
    }

    pub fn unfinished(&self) -> Option<&Trial<'a>> {
        self.trials.last().filter(|trial| trial.outcome == Outcome::Unfinished)
    }

    pub fn passed(&self) -> usize {
        self.trials.iter().filter(|trial| trial.outcome == Outcome::Right).count()
    }
}
