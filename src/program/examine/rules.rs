//! What the assignment's rules make of a program's verdict.

use std::collections::BTreeSet;

use super::examination::Examination;
use super::exits;
use super::experiment::Experiment;
use crate::base::message::message;
use crate::course::assignment::Fixed;
use crate::course::doubt::ProgramDoubt;
use crate::course::mistake::MistakeId;
use crate::maze::{Cell, Dir, Pos};
use crate::program::diagnose::fault::{Cause, Diagnosis, Findings};
use crate::program::diagnose::output;
use crate::program::infer::behaviour::Behaviour;
use crate::program::infer::trial::{Stop, Trial};
use crate::solver::{Checks, Marks, Order};

/// Diagonals and jumps come in matching pairs. The steps of a slip of the pen do not.
fn has_other_moves(steps: &BTreeSet<Pos>) -> bool {
    let has_each = |partner: fn(Pos) -> Pos| steps.iter().all(|&step| steps.contains(&partner(step)));
    steps.len() > 3 && (has_each(Pos::transposed) || has_each(|step| Pos::default().minus(step)))
}

/// Whether what we took for the wall, in a maze with next to none, is the symbol on which the program succeeds.
fn has_exit_for_wall(examination: &Examination) -> bool {
    let grid = &examination.reading.own.grid;
    let is_on_wall = |trial: &Trial| {
        examination
            .behaviour
            .origin(trial)
            .is_some_and(|call| trial.maze.grid.get(call.pos) == Cell::Wall && !trial.maze.is_exit(call.pos))
    };
    (1..=2).contains(&grid.positions().filter(|&pos| !grid.is_open(pos)).count())
        && examination.trials.iter().any(is_on_wall)
}

/// Whether every answer is the opposite of the right one, as from a function that asks "am I stuck?".
fn is_inverted(examination: &Examination) -> bool {
    let is_solvable = |trial: &Trial| trial.maze.is_solvable();
    examination.trials.iter().any(is_solvable)
        && !examination.trials.iter().all(is_solvable)
        && examination
            .trials
            .iter()
            .filter(|trial| !trial.calls.is_empty())
            .all(|trial| examination.behaviour.answer(trial) == Some(!is_solvable(trial)))
}

/// How a correct program departs from the style that the assignment fixes.
fn departure(behaviour: &Behaviour, fixed: &Fixed) -> Option<(MistakeId, &'static str)> {
    let style = behaviour.style;
    let has_order = |order: Order| {
        behaviour
            .orders
            .iter()
            .any(|own| own.dirs().iter().filter(|dir| order.dirs().contains(dir)).eq(order.dirs()))
    };
    if fixed.order.is_some_and(|order| !has_order(order)) {
        return Some((MistakeId::WrongOrder, "slip-other-order"));
    }
    match fixed.checks {
        Some(Checks::OnEntry) if !style.calls_on.wall => {
            return Some((MistakeId::SkippedCall, "slip-other-checks"));
        }
        Some(Checks::BeforeCall) if style.calls_on.wall => {
            return Some((MistakeId::ExtraCall, "slip-other-checks"));
        }
        _ => {}
    }
    let unmarks_anyway = fixed.marks == Some(Marks::Keep) && style.solver.marks == Marks::Unmark;
    unmarks_anyway.then_some((MistakeId::ExtraCall, "slip-other-marks"))
}

fn style_fault(experiment: &Experiment, examination: &Examination) -> Option<Diagnosis> {
    let Examination { reading, behaviour, trials, .. } = examination;
    let (id, what) = departure(behaviour, &experiment.fixed)?;
    let function = &experiment.project().functions[reading.function];
    let cause = Cause::new(id, function.inner.first().map_or(function.line, |site| site.line));
    // The largest run is the likeliest to show the difference.
    let finished = (0..trials.len()).filter(|&index| trials[index].stop.is_none());
    let trial = finished.max_by_key(|&index| trials[index].calls.len().min(200)).unwrap_or(0);
    Some(Diagnosis { fault: cause.seen_as(message!(what, order = behaviour.style.solver.order)), trial })
}

/// Why a program that is not correct by our reading may be solving another task rightly.
fn other_task(experiment: &Experiment, examination: &Examination) -> Option<ProgramDoubt> {
    let Examination { behaviour, trials, .. } = examination;
    if has_other_moves(&behaviour.odd_steps) {
        return Some(ProgramDoubt::OtherSteps);
    }
    if has_exit_for_wall(examination) {
        return Some(ProgramDoubt::NoWalls);
    }
    if is_inverted(examination) {
        return Some(ProgramDoubt::Inverted);
    }
    let diagnosis = examination.findings.diagnosis()?;
    let (id, stop) = (diagnosis.fault.cause.id, trials[diagnosis.trial].stop);
    // A crash or a circle is one in any search.
    if stop.is_none() && trials.iter().any(|trial| trial.is_restarted) {
        return Some(ProgramDoubt::SeveralSearches);
    }
    if matches!(id, MistakeId::ExitTest | MistakeId::Bounds)
        && stop != Some(Stop::Crashed)
        && let Some(cell) = exits::possible_exit(examination)
    {
        return Some(ProgramDoubt::OtherExits { cell });
    }
    if id == MistakeId::ExitTest && output::announces_arrivals(trials) {
        return Some(ProgramDoubt::FalseOnExit);
    }
    let are_directions_set = experiment.tester.settings.directions.or(experiment.fixed.order).is_some();
    let is_down_and_right =
        id == MistakeId::MissingDirection && behaviour.dirs == BTreeSet::from([Dir::E, Dir::S]);
    (is_down_and_right && !are_directions_set)
        .then_some(ProgramDoubt::DownAndRight { order: behaviour.style.solver.order })
}

/// Holds a correct program to what the assignment fixes, and withholds a verdict that rests on what it leaves open.
pub(super) fn apply(experiment: &Experiment, examination: &mut Examination) {
    let changed = if examination.is_correct() {
        let seen = experiment.observations(&examination.reading, &examination.behaviour, &examination.trials);
        output::contradiction(&seen)
            .map(Findings::from)
            .or_else(|| style_fault(experiment, examination).map(Findings::Wrong))
    } else {
        other_task(experiment, examination).map(Findings::from)
    };
    if let Some(findings) = changed {
        examination.findings = findings;
    }
}
