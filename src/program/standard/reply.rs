//! What one run of a lab's program has come to.

use std::collections::{HashMap, HashSet};

use crate::course::doubt::{Limit, ProgramDoubt, Result};
use crate::course::key::Answer;
use crate::program::assemble::answering::BEGINNING;
use crate::program::instrument::lines::Mark;
use crate::program::language::dialect;
use crate::program::project::Project;
use crate::program::record::program::stack_error;
use crate::program::record::protocol::{self, Cut, Event};
use crate::program::run::outcome::{Finish, Run, error_message};
use crate::trace::calls::CUT;

/// How scripts spell the result of a function that returns nothing.
const NO_VALUES: [&str; 2] = ["None", "undefined"];

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Ending {
    Answered,
    /// With its runtime's message, if there is one.
    Fails(Option<String>),
    /// Its calls go deeper than its stack allows.
    Overflows,
    /// It ends the whole program inside the call.
    Quits,
    /// It has used up its memory, or its room for output.
    Exhausts,
    /// It has used up its CPU time.
    Slow,
    /// The probes have ended it, and so it is not known how it would end.
    Cut,
}

/// What the probes have seen of a run.
#[derive(Clone, Debug, Default)]
pub(super) struct Watched {
    /// Of the functions that reach themselves, or of all if none does.
    pub calls: usize,
    /// The most calls of one function that were open at once.
    pub depth: usize,
    pub marks: HashSet<Mark>,
    /// With each repeat.
    pub mark_count: usize,
    pub cut: Option<Cut>,
}

#[derive(Clone, Debug)]
pub(super) struct Reply {
    pub ending: Ending,
    /// As far as it got.
    pub answer: Answer,
    /// The arguments of `answer`, before the call.
    pub given: Vec<String>,
    pub watched: Watched,
    /// In bytes, with what is not kept.
    pub printed: usize,
    pub stderr: String,
}

/// Counts the calls of each function, and how deep they nest.
#[derive(Default)]
struct Nesting {
    open: Vec<(usize, usize)>,
    functions: HashMap<usize, Count>,
}

#[derive(Default)]
struct Count {
    calls: usize,
    open: usize,
    deepest: usize,
}

impl Nesting {
    fn enter(&mut self, call: usize, function: usize) {
        self.open.push((call, function));
        let count = self.functions.entry(function).or_default();
        (count.calls, count.open) = (count.calls + 1, count.open + 1);
        count.deepest = count.deepest.max(count.open);
    }

    fn leave(&mut self, call: usize) {
        if let Some((_, function)) = self.open.pop_if(|(own, _)| *own == call) {
            self.functions.entry(function).or_default().open -= 1;
        }
    }

    fn calls_and_depth(&self) -> (usize, usize) {
        let depth = self.functions.values().map(|count| count.deepest).max().unwrap_or(0);
        let counted = self.functions.values().filter(|count| depth == 1 || count.deepest > 1);
        (counted.map(|count| count.calls).sum(), depth)
    }
}

impl Reply {
    /// `calls` is how many of the lab's calls it was to make, and 0 if it was to read an input.
    pub fn of(run: Run, project: &Project, calls: usize) -> Result<Self> {
        let (mut answer, mut given, mut watched) = (Answer::default(), Vec::new(), Watched::default());
        let (mut nesting, mut finished, is_call) = (Nesting::default(), 0, calls > 0);
        for event in protocol::read(&run.events) {
            match event {
                Event::Enter { call, function, .. } => nesting.enter(call, function),
                Event::Return { call, .. } | Event::Leave { call } => nesting.leave(call),
                Event::Marks(marks) => {
                    watched.marks.extend(marks.each().inspect(|_| watched.mark_count += 1))
                }
                Event::Cut(cut) => watched.cut = Some(cut),
                Event::Held(value) => given.push(value.to_owned()),
                Event::Answer(value) => {
                    answer.value = Some(value.to_owned()).filter(|_| !NO_VALUES.contains(&value))
                }
                Event::Finished { arguments } => {
                    answer.arguments =
                        arguments.iter().flat_map(|all| all.split('\t')).map(str::to_owned).collect();
                    finished += 1;
                }
                _ => {}
            }
        }
        (watched.calls, watched.depth) = nesting.calls_and_depth();
        let has_beginning = is_call && !dialect(project.language).is_typed();
        // What a stopped program has printed may still be in its buffer.
        let was_stopped = watched.cut.is_some() || matches!(run.finish, Finish::Stopped(_));
        answer.output = match run.stdout.split_once(BEGINNING).filter(|_| has_beginning) {
            Some((_, rest)) => rest.to_owned(),
            None if has_beginning && !was_stopped => {
                return Err(ProgramDoubt::EndsEarly { output: run.stderr }.into());
            }
            None => run.stdout.clone(),
        };
        let ending = match run.finish {
            _ if is_call && finished >= calls => Ending::Answered,
            _ if watched.cut.is_some() => Ending::Cut,
            Finish::Stopped(Limit::Clock) => return Err(ProgramDoubt::RunLimit(Limit::Clock).into()),
            Finish::Stopped(Limit::CpuTime) => Ending::Slow,
            Finish::Stopped(_) => Ending::Exhausts,
            // A `main` may end with any status that it likes.
            _ if run.finish == Finish::Normal || run.has_failed_silently() => {
                if is_call {
                    Ending::Quits
                } else {
                    Ending::Answered
                }
            }
            Finish::Failed if stack_error(&run, project).is_some() => Ending::Overflows,
            _ => Ending::Fails(error_message(&run.stderr)),
        };
        Ok(Self { ending, answer, given, watched, printed: run.stdout.len(), stderr: run.stderr })
    }

    /// An output that is longer ends in a sign, so that it still differs from one that is not.
    pub fn with_output_of(mut self, bytes: usize) -> Self {
        let output = &self.answer.output;
        if output.len() > bytes {
            self.answer.output = format!("{}{CUT}", &output[..output.floor_char_boundary(bytes)]);
        }
        self
    }

    /// What is known of a run that was cut off, once the same input has been run with nothing watched.
    pub fn completed_by(self, whole: Self) -> Self {
        let has_gone_deep = self.watched.cut == Some(Cut::Depth);
        let ending = match whole.ending {
            // C gives no reason for a crash.
            Ending::Fails(None) | Ending::Exhausts if has_gone_deep => Ending::Overflows,
            other => other,
        };
        Self { ending, watched: self.watched, ..whole }
    }
}
