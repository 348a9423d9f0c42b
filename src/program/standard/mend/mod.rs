//! A lab's program as the search for a fix sees it. `loans` borrows from the solution, and `blame` names the mistake.

mod blame;
mod loans;
mod renaming;

use std::hash::{Hash, Hasher};
use std::time::Duration;

use super::answerer::Bounds;
use super::reply::{Ending, Reply};
use super::tried::{Outcome, Trial, Tried};
use crate::course::doubt::{self, Doubt, ProgramDoubt};
use crate::course::key::Aspect;
use crate::course::mistake::MistakeId::{NotRecursive, TooManyCalls};
use crate::program::assemble;
use crate::program::project::{Location, Project};
use crate::program::record::program::Program;
use crate::program::repair::budget::{Budget, RUNAWAY};
use crate::program::repair::candidate::Candidate;
use crate::program::repair::code::{Code, Printing};
use crate::program::repair::ranking::Coverage;
use crate::program::repair::search;
use crate::program::repair::solution::Solution;
use crate::program::repair::task::{self, Blame, Subject, Switchboard, TestRecord};
use crate::program::task::Flaw;

/// An edit is screened on so many inputs. The rest wait for its plain text.
const SCREENED: usize = 14;
/// For a run of an edit, which may have made a loop endless.
const TIME: Duration = Duration::from_secs(1);
/// A run counts once more for so many calls, statements, or bytes of output.
const CALLS_IN_A_RUN: usize = 300;
const MARKS_IN_A_RUN: usize = 5000;
const BYTES_IN_A_RUN: usize = 50_000;

/// What is still amiss in a mended program, whose answers are right.
type Shortfalls = Vec<Flaw>;
pub(super) type Fix = search::Fix<Shortfalls>;

/// One text of a program.
pub(super) struct Text<'a, 'lab> {
    tried: &'a Tried<'lab>,
    /// With the functions in which an edit is looked for first.
    project: Project,
    budget: &'a Budget,
    /// Whether the student's own text has a recursion, which a fix must then keep.
    had_recursion: bool,
    /// The inputs that edits are run on, if they are not to be chosen.
    inputs: Option<Vec<usize>>,
}

fn work(reply: &Reply) -> usize {
    match reply.ending {
        Ending::Slow | Ending::Exhausts => RUNAWAY,
        _ => {
            1 + reply.watched.calls / CALLS_IN_A_RUN
                + reply.watched.mark_count / MARKS_IN_A_RUN
                + reply.printed / BYTES_IN_A_RUN
        }
    }
}

/// From 0 to 1. An answer is nearer than none, and one that begins rightly is nearer still.
fn merit(Trial { case, reply, outcome, .. }: &Trial) -> f64 {
    match *outcome {
        Outcome::Right => 1.0,
        Outcome::Differs(aspect) => {
            let [own, right] = [&reply.answer, &case.answer].map(|answer| answer.part(aspect));
            let alike = own.bytes().zip(right.bytes()).take_while(|(one, other)| one == other).count();
            let has_one = if own.is_empty() { 0.0 } else { 0.15 };
            0.2 + has_one + 0.25 * alike as f64 / own.len().max(right.len()).max(8) as f64
        }
        Outcome::Fails | Outcome::Unfinished => 0.0,
    }
}

impl<'a, 'lab> Text<'a, 'lab> {
    pub fn new(tried: &'a Tried<'lab>, budget: &'a Budget) -> Self {
        let project = Self::with_functions(tried, tried.answerer.own.clone());
        Self { tried, project, budget, had_recursion: tried.has_recursion(), inputs: None }
    }

    pub fn on_inputs(self, inputs: Vec<usize>) -> Self {
        Self { inputs: Some(inputs), ..self }
    }

    fn with_functions(tried: &Tried, project: Project) -> Project {
        Project {
            functions: tried.answerer.with_questions(|questions| questions.watched(&project)),
            ..project
        }
    }

    /// The smallest that fails, a larger one, and then those that pass and fail by turns, in all sizes.
    fn telling_inputs(&self) -> Vec<usize> {
        let (passing, failing): (Vec<&Trial>, Vec<&Trial>) =
            self.tried.trials.iter().partition(|trial| trial.outcome == Outcome::Right);
        let small_half = |trials: &[&Trial]| -> Vec<usize> {
            let quick: Vec<&&Trial> = trials
                .iter()
                .enumerate()
                .filter(|(nth, trial)| *nth == 0 || trial.case.calls < CALLS_IN_A_RUN)
                .map(|(_, trial)| trial)
                .collect();
            quick.iter().step_by(quick.len().div_ceil(SCREENED / 2).max(1)).map(|trial| trial.input).collect()
        };
        let (passing, mut failing) = (small_half(&passing), small_half(&failing));
        let middle = failing.len() / 2;
        if middle > 1 {
            failing.swap(1, middle);
        }
        // A program that fails at some limit has not been run on the larger inputs.
        let cases = &self.tried.standard.key.cases[..self.tried.answerer.questions.len()];
        let untried =
            (self.tried.trials.len()..cases.len()).filter(|&input| cases[input].calls < CALLS_IN_A_RUN);
        failing.into_iter().chain(passing).chain(untried.step_by(4)).take(SCREENED).collect()
    }
}

impl Subject<Shortfalls> for Text<'_, '_> {
    fn project(&self) -> &Project {
        &self.project
    }

    fn printing(&self) -> Printing {
        if self.tried.standard.key.checks(Aspect::Output) { Printing::Work } else { Printing::Report }
    }

    fn rewritten(&self, source: usize, text: &str) -> Option<Project> {
        assemble::with_text(&self.project, source, text, self.tried.tools.settings).ok()
    }

    fn is_attempt(&self) -> bool {
        self.had_recursion || !self.tried.standard.needs_recursion(self.tried.tools.settings)
    }

    fn merit(&self) -> f64 {
        let graded = self.tried.standard.key.graded().len();
        self.tried.trials.iter().take(graded).map(merit).sum::<f64>() / graded as f64
    }

    fn proof(&self) -> Option<Shortfalls> {
        let shortfalls = self.tried.first_wrong().is_none().then(|| self.tried.shortfalls())?.ok()?;
        let has = |id| shortfalls.iter().any(|shortfall| shortfall.id == id);
        let is_finished = self.tried.unfinished().is_none() || has(TooManyCalls);
        (is_finished && !(self.had_recursion && has(NotRecursive))).then_some(shortfalls)
    }

    fn coverage(&self, source: usize) -> Vec<Coverage> {
        let project = &self.tried.answerer.program.project;
        let watched = self.tried.trials.iter().filter(|trial| !trial.reply.watched.marks.is_empty());
        let of_run = |trial: &Trial| {
            Coverage::new(
                project,
                source,
                trial.reply.watched.marks.iter().copied(),
                trial.outcome == Outcome::Right,
            )
        };
        watched.map(of_run).collect()
    }

    fn tests(&self) -> Vec<TestRecord> {
        let marks = self.tried.trials.iter().flat_map(|trial| &trial.reply.watched.marks).copied();
        TestRecord::all(&self.tried.answerer.program.project, marks)
    }

    fn solution(&self, code: &Code) -> Solution {
        let standard = self.tried.standard;
        // To lend the recursion itself would be to do the task.
        let lender = standard.solution.as_ref().filter(|_| self.inputs.is_none() && self.is_attempt());
        loans::solution(code, lender.map(|own| Self::with_functions(self.tried, own.clone())).as_ref())
    }

    fn blames(&self, code: &Code, edits: &[Candidate]) -> Vec<Option<Blame>> {
        let blamer = blame::Blamer::new(code, &self.project, &self.tried.standard.key);
        edits.iter().map(|edit| blamer.blame(edit)).collect()
    }

    fn switchboard(&self, switched: Project) -> Result<Box<dyn Switchboard + '_>, Vec<Location>> {
        let inputs = self.inputs.clone().unwrap_or_else(|| self.telling_inputs());
        let board = Board { tried: self.tried, program: self.tried.answerer.variant(&switched)?, inputs };
        // A script is not compiled until it runs.
        match board.reply(0, 0) {
            Err(Doubt::Program(ProgramDoubt::CompileError { at: Some(at), .. })) => {
                let source = switched.sources.iter().position(|source| source.name == at.file);
                Err(Vec::from_iter(source.map(|source| Location { source, line: at.line })))
            }
            _ => Ok(Box::new(board)),
        }
    }

    fn examine(&self, edited: &Project, _blames: &[Blame], then: &mut dyn FnMut(&dyn Subject<Shortfalls>)) {
        let Tried { standard, tools, .. } = *self.tried;
        // An edited text that can't be run is no fix.
        if let Ok(tried) = Tried::new(edited, standard, standard.key.cases.len(), tools) {
            tried.trials.iter().for_each(|trial| self.budget.charge(Some(work(&trial.reply))));
            then(&Text { had_recursion: self.had_recursion, ..Text::new(&tried, self.budget) });
        }
    }
}

struct Board<'a, 'lab> {
    tried: &'a Tried<'lab>,
    program: Program<'lab>,
    inputs: Vec<usize>,
}

impl Board<'_, '_> {
    /// Far more than the solution needs, or the student's own text where that comes to an end.
    fn bounds(&self, input: usize) -> Bounds {
        let case = &self.tried.standard.key.cases[input];
        let ended = self
            .tried
            .trials
            .iter()
            .filter(|trial| trial.reply.watched.cut.is_none() && trial.input <= input);
        let calls = ended.map(|trial| trial.reply.watched.calls).fold(case.calls, usize::max);
        let calls = 150 + 8 * calls;
        Bounds {
            calls,
            depth: 120 + 4 * case.depth,
            marks: 30 * calls,
            time: TIME,
            ..self.tried.bounds(case)
        }
    }

    fn reply(&self, switch: usize, nth: usize) -> doubt::Result<Reply> {
        let input = self.inputs[nth];
        self.tried.answerer.ask_of(&self.program, input, switch, self.bounds(input))
    }
}

impl Switchboard for Board<'_, '_> {
    fn inputs(&self) -> usize {
        self.inputs.len()
    }

    fn run(&mut self, switch: usize, nth: usize) -> Option<task::Outcome> {
        let Ok(reply) = self.reply(switch, nth) else {
            return Some(task::Outcome { merit: 0.0, course: 0, work: 1 })
                .filter(|_| !self.program.has_stalled());
        };
        let mut course = fnv::FnvHasher::default();
        (&reply.answer, reply.ending == Ending::Answered, reply.watched.calls).hash(&mut course);
        let (input, work) = (self.inputs[nth], work(&reply));
        let case = &self.tried.standard.key.cases[input];
        let merit = merit(&Trial { input, case, outcome: self.tried.standard.outcome(&reply, case), reply });
        Some(task::Outcome { merit, course: course.finish(), work })
    }

    fn are_right_together(&self) -> bool {
        true
    }
}

pub(super) fn search(tried: &Tried, budget: &Budget) -> Option<Fix> {
    search::search(&Text::new(tried, budget), budget)
}
