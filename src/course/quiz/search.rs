//! Finds inputs on which a program does about the same work.

use std::ops::RangeInclusive;

use super::candidates::{self, Candidate};
use super::output::Output;
use super::run::{Input, MAX_CALLS, Run};
use super::subject::{Subject, Trial};
use crate::base::error::{Error, Result, error};

/// The first runs, which settle what a usual one is like.
const SAMPLE: usize = 64;
/// The most runs that are asked for at once.
const BATCH: usize = 400;
/// The inputs that are tried before giving up: so many, and `TRIES_EACH` for each student.
const TRIES: usize = 600;
const TRIES_EACH: usize = 20;
/// What a quiz has unless the teacher says otherwise, if the inputs allow it.
const USUAL_CALLS: RangeInclusive<usize> = 4..=20;
const BEST_CALLS: usize = 5;

/// What decides which exercises a run has. It is the same for the whole class.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Shape {
    is_writable: bool,
    has_results: bool,
    has_output: bool,
    is_deep: bool,
    branches: bool,
}

impl Shape {
    fn of(run: &Run) -> Self {
        Self {
            is_writable: run.is_writable(),
            has_results: run.has_results(),
            has_output: Output::of(run).can_be_asked(),
            is_deep: run.depth() > 1,
            branches: run.branches(),
        }
    }
}

/// A narrow stretch of sizes that many runs have, and of those the nearest to the best.
fn usual_calls(runs: &[&Run]) -> Option<RangeInclusive<usize>> {
    let mut sizes: Vec<usize> = runs.iter().map(|run| run.calls.len()).filter(|&size| size > 1).collect();
    if sizes.iter().any(|size| USUAL_CALLS.contains(size)) {
        sizes.retain(|size| USUAL_CALLS.contains(size));
    }
    let stretch = |least: usize| least..=(least + (least / 4).max(1)).min(MAX_CALLS as usize);
    let count = |least: usize| sizes.iter().filter(|size| stretch(least).contains(size)).count();
    let most = sizes.iter().map(|&least| count(least)).max()?;
    let common = sizes.iter().copied().filter(|&least| 5 * count(least) >= 3 * most);
    let distance =
        |least: usize| if stretch(least).contains(&BEST_CALLS) { 0 } else { least.abs_diff(BEST_CALLS) };
    common.min_by_key(|&least| (distance(least), most - count(least), least)).map(stretch)
}

/// Runs candidates, in order, until enough of them fit.
pub(super) struct Search<'a> {
    subject: &'a dyn Subject,
    pub candidates: Vec<Candidate>,
    trials: Vec<Trial>,
}

pub(super) struct Target {
    pub calls: RangeInclusive<usize>,
    /// `None` if no run of the sample has so many calls.
    shape: Option<Shape>,
}

impl<'a> Search<'a> {
    pub fn new(subject: &'a dyn Subject, candidates: Vec<Candidate>) -> Self {
        Self { subject, candidates, trials: Vec::new() }
    }

    fn try_more(&mut self, count: usize) -> Result<()> {
        let next = self.candidates[self.trials.len()..].iter().take(count);
        let inputs: Vec<Input> = next.map(|candidate| candidate.input.clone()).collect();
        self.trials.extend(self.subject.trials(&inputs)?);
        Ok(())
    }

    fn done(&self) -> impl Iterator<Item = (&Candidate, &Run)> {
        let pairs = self.candidates.iter().zip(&self.trials);
        pairs.filter_map(
            |(candidate, trial)| if let Trial::Done(run) = trial { Some((candidate, &**run)) } else { None },
        )
    }

    fn fitting(&self, target: &Target) -> Vec<(&Candidate, &Run)> {
        let mut sized: Vec<_> =
            self.done().filter(|(_, run)| target.calls.contains(&run.calls.len())).collect();
        let shape = target.shape.or(sized.first().map(|(_, run)| Shape::of(run)));
        sized.retain(|(_, run)| Some(Shape::of(run)) == shape);
        sized
    }

    pub fn target(&mut self, wanted: Option<&RangeInclusive<u32>>) -> Result<Target> {
        self.try_more(SAMPLE)?;
        if self.trials.iter().all(|trial| matches!(trial, Trial::Fails)) {
            return Err(self.subject.failure(&self.candidates[0].input));
        }
        let mut runs: Vec<&Run> = self.done().map(|(_, run)| run).collect();
        // A recursion that can branch is asked about where it does.
        let is_telling = |run: &&Run| run.branches() && USUAL_CALLS.contains(&run.calls.len());
        if wanted.is_none() && runs.iter().any(is_telling) {
            runs.retain(is_telling);
        }
        let given =
            wanted.map(|calls| (*calls.start()).max(1) as usize..=(*calls.end()).min(MAX_CALLS) as usize);
        let calls = given.or_else(|| usual_calls(&runs)).unwrap_or(USUAL_CALLS);
        let shapes: Vec<Shape> =
            runs.iter().filter(|run| calls.contains(&run.calls.len())).map(|run| Shape::of(run)).collect();
        let shape = shapes.iter().max_by_key(|&shape| shapes.iter().filter(|&other| other == shape).count());
        Ok(Target { calls, shape: shape.copied() })
    }

    /// At most `count` runs, and fewer if no more are found.
    pub fn find(&mut self, target: &Target, count: usize) -> Result<Vec<Run>> {
        loop {
            let (found, tried) = (self.fitting(target).len(), self.trials.len());
            let patience = if found == 0 { TRIES } else { TRIES + TRIES_EACH * count };
            if found >= count || tried >= patience.min(self.candidates.len()) {
                return Ok(self
                    .fitting(target)
                    .into_iter()
                    .take(count)
                    .map(|(_, run)| run.clone())
                    .collect());
            }
            let likely = (count - found) * (tried + 1) / (found + 1);
            self.try_more((likely + likely / 4).clamp(SAMPLE, BATCH))?;
        }
    }

    /// Says what was found, and what would give more.
    pub fn too_few(&self, target: &Target, students: usize) -> Error {
        let (fitting, tried) = (self.fitting(target), self.trials.len());
        let (least, most, found) = (target.calls.start(), target.calls.end(), fitting.len());
        let sizes = || self.done().map(|(_, run)| run.calls.len());
        let is_any_too_long = self.trials.iter().any(|trial| matches!(trial, Trial::TooLong));
        let longest =
            if is_any_too_long { format!("{MAX_CALLS}+") } else { sizes().max().unwrap_or(0).to_string() };
        let range = candidates::range_to_widen(fitting.iter().map(|(candidate, _)| *candidate));
        match (sizes().min(), range) {
            (None, _) => error!("quiz-all-too-long", limit = MAX_CALLS),
            (Some(1), _) if longest == "1" => error!("quiz-no-recursive-call"),
            (Some(shortest), _) if found == 0 => {
                error!(
                    "quiz-none-fit",
                    tried = tried,
                    least = least,
                    most = most,
                    shortest = shortest,
                    longest = longest
                )
            }
            (_, Some(range)) => error!(
                "quiz-widen-range",
                found = found,
                least = least,
                most = most,
                students = students,
                range = range
            )
            .offering("repeat-inputs", [true]),
            (Some(shortest), None) => error!(
                "quiz-widen-calls",
                found = found,
                least = least,
                most = most,
                students = students,
                shortest = shortest,
                longest = longest
            )
            .offering("repeat-inputs", [true]),
        }
    }
}
