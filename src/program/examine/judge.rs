//! The judgement of an examined program, with the evidence of its mistake.

use super::lab::{Lab, Likeliest};
use super::mend::{self, Fix};
use super::results::Results;
use super::setup::Setup;
use super::shrink::shrink;
use super::suspicion::Suspicion;
use super::tested::Tested;
use super::{estimate, to_trace};
use crate::base::message::{Message, message};
use crate::base::text::excerpt;
use crate::course::assignment::Fixed;
use crate::course::doubt::{Doubt, ProgramDoubt, Result};
use crate::course::judgement::{Content, Evidence, Judgement, OwnRun};
use crate::course::mistake::MistakeId;
use crate::course::program_settings::Report;
use crate::course::style::{Style, reference};
use crate::program::diagnose::fault::{Fault, Findings};
use crate::program::diagnose::{chatter, check};
use crate::program::infer::reading::Supply;
use crate::program::infer::trial::Trial;
use crate::program::project::{Location, Project};
use crate::program::repair::budget::Budget;
use crate::program::repair::search::Mended;
use crate::program::task::{Flaw, Judged};
use crate::solver::{Order, Solver};
use crate::trace::{Step, Trace};

/// A correct run, and where a program's own run parts from it.
struct Comparison {
    right: Trace,
    own_step: u32,
    /// `None` if the correct run is over by then.
    right_step: Option<u32>,
}

impl Comparison {
    fn new(own: &Trace, right: Trace) -> Self {
        let (own_step, right_step) = parting(own, &right);
        Self { right, own_step, right_step }
    }
}

/// Of the orders that the program may have, the one that it follows longest.
fn nearest_correct_run(own: &Trace, results: &Results, fixed: &Fixed) -> Result<Comparison> {
    let asked = results.asked_style(fixed);
    let compare = |order: Order| -> Result<Comparison> {
        let right = reference(&own.maze, &Style { solver: Solver { order, ..asked.solver }, ..asked })?;
        Ok(Comparison::new(own, right))
    };
    let others: &[Order] = if fixed.order.is_some() { &[] } else { &results.behaviour.orders };
    let further =
        |best: Comparison, next: Comparison| if next.own_step > best.own_step { next } else { best };
    Ok(others.iter().flat_map(|&order| compare(order)).fold(compare(asked.solver.order)?, further))
}

/// The student sees a crash where we see a right answer, if the deepest run is too deep for the usual stack.
fn overflow_remark(setup: &Setup, results: &Results) -> Result<Option<Message>> {
    let Some(trial) = results.trials.iter().max_by_key(|trial| trial.depth()) else { return Ok(None) };
    let error = setup.tester.overflow(&results.reading, trial)?;
    Ok(error.map(|error| {
        message!("read-overflow", error = error, maze = trial.maze.origin.name, depth = trial.depth())
    }))
}

/// For a starter that is handed in with no search in it.
pub(super) fn not_attempted(report: Report) -> Judged {
    let faults = vec![Flaw { id: MistakeId::NotAttempted, at: None, what: message!("fault-not-attempted") }];
    let judgement = Judgement::blank(Content::Program(report));
    Judged { judgement, faults, mended: None, main_source: 0 }
}

/// One program, and what is needed besides its runs to judge it.
pub(super) struct Case<'a> {
    pub lab: &'a Lab<'a>,
    pub project: &'a Project,
    /// Where the teacher has it. This and the options are for the command that repeats a run.
    pub path: &'a str,
    pub options: &'a [String],
}

/// Whether a fix begins with what is reported. The calls are right then, and part from no others.
fn is_of_report(fix: Option<&Fix>) -> bool {
    fix.and_then(|fix| fix.mistakes.first()).is_some_and(|first| first.id == MistakeId::WrongReport)
}

/// The mistakes that a fix proves, or else the one that was seen. A cause that is only suspected is not named.
fn faults(tested: &Tested, fix: Option<&Fix>, trial: &Trial) -> Result<Vec<Flaw>> {
    let Tested { setup, results, verdict } = tested;
    let seen = setup.observations(&results.reading, &results.behaviour, &results.trials);
    let observed = verdict.diagnosis().map(|diagnosis| {
        let on_this_maze = check::run(&seen, trial).ok().flatten();
        on_this_maze
            .filter(|fault| fault.cause.id == diagnosis.fault.cause.id)
            .unwrap_or(diagnosis.fault.clone())
    });
    if let Some(Fix { mistakes, .. }) = fix {
        let prints_the_same =
            matches!(results.findings, Findings::Unclear(Doubt::Program(ProgramDoubt::SameOutput)));
        let report = || chatter::reports(&results.trials).pop().unwrap_or_default().join(" ");
        let symptom = || match prints_the_same && is_of_report(fix) {
            true => message!("fault-same-output", text = excerpt(report().trim(), 80)),
            false => check::symptom(&seen, trial),
        };
        // What was observed is told with the first mistake, so that must be its cause.
        let mut mistakes = mistakes.clone();
        mistakes.sort_by_key(|mended| observed.as_ref().is_none_or(|fault| fault.cause.id != mended.id));
        let whats = [
            observed.map_or_else(symptom, |fault| fault.what),
            message!("fault-second"),
            message!("fault-third"),
        ];
        return Ok(mistakes
            .iter()
            .zip(whats)
            .map(|(&Mended { id, at, .. }, what)| Flaw { id, at: Some(at), what })
            .collect());
    }
    match (observed, verdict) {
        (_, Findings::Unclear(doubt)) => Err(doubt.clone()),
        (None, _) => Ok(Vec::new()),
        (Some(Fault { cause, what }), _) => {
            let id = if cause.is_seen { cause.id } else { MistakeId::Unknown };
            let source = setup.project().functions[results.reading.function].source;
            Ok(vec![Flaw { id, at: cause.line.map(|line| Location { source, line: line as usize }), what }])
        }
    }
}

/// These are seen in a search that is right on every maze, and need no fix to prove them.
fn is_plain_to_see(mistake: MistakeId) -> bool {
    is_of_style(mistake) || mistake == MistakeId::WrongReport
}

fn is_of_style(mistake: MistakeId) -> bool {
    matches!(mistake, MistakeId::WrongOrder | MistakeId::SkippedCall | MistakeId::ExtraCall)
}

/// The program's run on the failing maze, beside that of the mended program or else the nearest correct one.
fn evidence(case: &Case, tested: &Tested, trial: &Trial, fix: Option<&Fix>) -> Result<Evidence> {
    let Tested { setup, results, verdict } = tested;
    let Results { reading, behaviour, .. } = results;
    let own = to_trace::trace(setup.project(), reading, behaviour, trial);
    let has_right_calls = is_of_report(fix) || verdict.mistake() == Some(MistakeId::WrongReport);
    let mended_run = fix.and_then(|fix| fix.proof.clone());
    // With an order that changes from cell to cell, the runs part where nothing is wrong.
    let has_order = !behaviour.orders.is_empty() || setup.fixed.order.is_some();
    let can_compare = (has_order || mended_run.is_some()) && !has_right_calls;
    let Comparison { right, own_step, right_step } = match mended_run {
        Some(right) => Comparison::new(&own, right),
        None => nearest_correct_run(&own, results, &setup.fixed)?,
    };
    let grid = trial.maze.grid.lines().collect::<Vec<_>>().join("/");
    let own = OwnRun {
        trace: own,
        step: can_compare.then_some(own_step),
        path: case.path.to_owned(),
        options: [&["--grid".to_owned(), grid], case.options].concat(),
    };
    Ok(Evidence { right, step: right_step.filter(|_| can_compare), own: Some(own) })
}

/// What the search for a fix has come to under one hypothesis.
struct Inspected<'a> {
    tested: &'a Tested<'a>,
    /// On the simplest maze on which it fails.
    trial: Trial,
    fix: Option<Fix>,
}

/// `None` if nothing is wrong, or if no edit could settle the doubt.
fn inspect<'a>(case: &Case, tested: &'a Tested<'a>, budget: &Budget) -> Option<Inspected<'a>> {
    let suspicion = Suspicion::of(tested)?;
    let trial = shrink(tested, &suspicion);
    let fix = (!is_of_style(suspicion.observed))
        .then(|| mend::search(case.lab, case.project, tested, &trial.maze, budget));
    Some(Inspected { tested, trial, fix: fix.flatten().filter(|_| !budget.is_late()) })
}

/// With no slip yet.
fn as_tested(tested @ Tested { setup, results, .. }: &Tested) -> Judgement {
    let report = setup.tester.settings.report();
    Judgement {
        style: results.behaviour.style,
        shows_order: results.behaviour.is_order_known,
        maze: results.reading.own.clone(),
        is_about_one_maze: matches!(results.reading.supply, Supply::Held(..)),
        reading: results.remarks(setup.project(), report, tested.is_correct()),
        ..Judgement::blank(Content::Program(report))
    }
}

pub(super) fn judged(case: &Case, Likeliest { best, equals }: &Likeliest) -> Result<Judged> {
    let source_of =
        |Tested { setup, results, .. }: &Tested| setup.project().functions[results.reading.function].source;
    let budget = Budget::new();
    let Some(first) = inspect(case, best, &budget) else {
        if let Findings::Unclear(doubt) = &best.verdict {
            return Err(doubt.clone());
        }
        let mut judgement = as_tested(best);
        judgement.reading.extend(overflow_remark(&best.setup, &best.results)?);
        return Ok(Judged { judgement, faults: Vec::new(), mended: None, main_source: source_of(best) });
    };
    // A bug may hide which of some hypotheses is true. The one under which the smallest fix is found is.
    let size = |inspected: &Inspected| inspected.fix.as_ref().map_or(usize::MAX, |fix| fix.mistakes.len());
    let mut smallest = first;
    for equal in equals {
        let other = (size(&smallest) > 1).then(|| inspect(case, equal, &budget)).flatten();
        smallest = [smallest].into_iter().chain(other).min_by_key(size).expect("there is the first");
    }
    let Inspected { tested, trial, fix } = smallest;
    let (mut judgement, faults) = (as_tested(tested), faults(tested, fix.as_ref(), &trial)?);
    if fix.is_none() && !tested.verdict.mistake().is_some_and(is_plain_to_see) {
        (judgement.score, judgement.repair.scoring) = estimate::of(tested);
        judgement.repair.is_estimate = true;
    }
    if budget.is_late() {
        judgement.reading.push(message!("read-fix-too-slow"));
        judgement.repair.is_estimate = true;
    }
    judgement.evidence = Some(Box::new(evidence(case, tested, &trial, fix.as_ref())?));
    Ok(Judged { judgement, faults, mended: fix.map(|fix| fix.project), main_source: source_of(tested) })
}

/// The step of each run at which the two first differ. The correct run has none if it is over by then.
///
/// Only calls and returns can be seen of a program, so a test before a call is no difference,
/// unless the program calls the very cell that the test turns down.
fn parting(own: &Trace, right: &Trace) -> (u32, Option<u32>) {
    let tested = |step: &Step| match step {
        Step::Attempt(attempt) if attempt.call.is_none() => Some(attempt.pos),
        _ => None,
    };
    let (mut due, mut last) = ((1..).zip(right.cursor()), 0);
    for (number, step) in (1..).zip(own.cursor()).filter(|(_, step)| tested(step).is_none()) {
        let called = if let Step::Attempt(attempt) = step { Some(attempt.pos) } else { None };
        match due.find(|(_, each)| tested(each).is_none_or(|pos| Some(pos) == called)) {
            Some((_, each)) if each.does_the_same(&step) && tested(&each).is_none() => last = number,
            other => return (number, other.map(|(number, _)| number)),
        }
    }
    // The program has stopped. What it should have done next may well be a test.
    (last.max(1), due.next().map(|(number, _)| number))
}
