//! The judgement of an examined program, with the evidence of its mistake.

use super::examination::Examination;
use super::experiment::Experiment;
use super::shrink::shrink;
use super::to_trace;
use crate::base::message::{Message, message};
use crate::course::assignment::Fixed;
use crate::course::doubt::Result;
use crate::course::judgement::{Content, Evidence, Judgement, OwnRun, Slip};
use crate::course::mistake::MistakeId;
use crate::course::program_settings::Report;
use crate::course::style::{CallsOn, Style, reference};
use crate::maze::Axes;
use crate::program::diagnose::fault::{Fault, Findings};
use crate::program::infer::reading::Reading;
use crate::solver::{Order, Solver};
use crate::trace::{Step, Trace};

/// The program as the teacher has it, and as its student does.
#[derive(Clone)]
pub(super) struct Paths {
    pub teachers: String,
    pub students: String,
}

/// A correct run, and where a program's own run parts from it.
struct Comparison {
    right: Trace,
    own_step: u32,
    /// `None` if the correct run is over by then.
    right_step: Option<u32>,
}

/// Of the orders that the program may have, the one that it follows longest.
fn nearest_correct_run(own: &Trace, examination: &Examination, fixed: &Fixed) -> Result<Comparison> {
    let asked = examination.asked_style(fixed);
    let compare = |order: Order| -> Result<Comparison> {
        let right = reference(&own.maze, &Style { solver: Solver { order, ..asked.solver }, ..asked })?;
        let (own_step, right_step) = parting(own, &right);
        Ok(Comparison { right, own_step, right_step })
    };
    let others: &[Order] = if fixed.order.is_some() { &[] } else { &examination.behaviour.orders };
    let further =
        |best: Comparison, next: Comparison| if next.own_step > best.own_step { next } else { best };
    Ok(others.iter().flat_map(|&order| compare(order)).fold(compare(asked.solver.order)?, further))
}

/// The student sees a crash where we see a right answer, if the deepest run is too deep for the usual stack.
fn overflow_remark(experiment: &Experiment, examination: &Examination) -> Result<Option<Message>> {
    let Some(trial) = examination.trials.iter().max_by_key(|trial| trial.depth()) else { return Ok(None) };
    let error = experiment.tester.overflow(&examination.reading, trial)?;
    Ok(error.map(|error| {
        message!("read-overflow", error = error, maze = trial.maze.origin.name, depth = trial.depth())
    }))
}

/// For a starter that is handed in with no search in it.
pub(super) fn not_attempted(report: Report) -> Judgement {
    let what = message!("fault-not-attempted");
    Judgement {
        content: Content::Program(report),
        score: 0.0,
        style: Style { solver: Solver::default(), axes: Axes::default(), calls_on: CallsOn::ALL },
        shows_order: false,
        maze: Reading::blank().own,
        slips: vec![Slip { id: MistakeId::NotAttempted, call: None, line: None, cell: None, what }],
        is_one_idea: false,
        reading: Vec::new(),
        evidence: None,
    }
}

/// `paths` and `record_options` are for the command that repeats a run.
pub(super) fn judgement(
    experiment: &Experiment,
    examination: &Examination,
    paths: Paths,
    record_options: &[String],
) -> Result<Judgement> {
    let Examination { reading, behaviour, .. } = examination;
    let report = experiment.tester.settings.report();
    let mut judgement = Judgement {
        content: Content::Program(report),
        score: examination.score(),
        style: behaviour.style,
        shows_order: behaviour.is_order_known,
        maze: reading.own.clone(),
        slips: Vec::new(),
        is_one_idea: false,
        reading: examination.remarks(experiment.project(), report),
        evidence: None,
    };
    let diagnosis = match &examination.findings {
        Findings::Correct => {
            judgement.reading.extend(overflow_remark(experiment, examination)?);
            return Ok(judgement);
        }
        Findings::Unclear(doubt) => return Err(doubt.clone()),
        Findings::Wrong(diagnosis) => diagnosis,
    };
    let (trial, Fault { cause, what }) = shrink(experiment, examination, diagnosis);
    let own = to_trace::trace(experiment.project(), reading, behaviour, &trial);
    let Comparison { right, own_step, right_step } =
        nearest_correct_run(&own, examination, &experiment.fixed)?;
    // With an order that changes from cell to cell, the runs part where nothing is wrong.
    let has_order = !behaviour.orders.is_empty() || experiment.fixed.order.is_some();
    let can_compare = has_order && cause.id != MistakeId::WrongReport;
    let (own_step, step) = if can_compare { (Some(own_step), right_step) } else { (None, None) };
    let call = own_step
        .map(|number| own.cursor().take(number as usize).last().and_then(|step| step.call()).unwrap_or(1));
    let grid = trial.maze.grid.lines().collect::<Vec<_>>().join("/");
    let options = [&["--grid".to_owned(), grid], record_options].concat();
    judgement.slips.push(Slip { id: cause.id, call, line: Some(cause.line as usize), cell: None, what });
    judgement.evidence = Some(Box::new(Evidence {
        right,
        step,
        own: Some(OwnRun {
            trace: own,
            step: own_step,
            teachers_path: paths.teachers,
            students_path: paths.students,
            options,
        }),
    }));
    Ok(judgement)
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
