//! What the assignment's rules make of a program's verdict.

use std::collections::BTreeSet;

use super::examination::Examination;
use super::exits;
use super::experiment::{Experiment, OnInput};
use crate::base::message::message;
use crate::course::assignment::Fixed;
use crate::course::doubt::{Doubt, ProgramDoubt};
use crate::course::mistake::MistakeId;
use crate::maze::{Dir, Pos};
use crate::program::diagnose::fault::{Cause, Diagnosis, Findings};
use crate::program::diagnose::{check, output};
use crate::program::infer::behaviour::Behaviour;
use crate::program::infer::holder::Basis;
use crate::program::infer::input::{Corner, has_misread};
use crate::program::infer::reading::Supply;
use crate::program::infer::trial::{Stop, Trial};
use crate::solver::{Checks, Marks, Order};

/// Diagonals and jumps come in matching pairs. The steps of a slip of the pen do not.
fn has_other_moves(steps: &BTreeSet<Pos>) -> bool {
    let has_each = |partner: fn(Pos) -> Pos| steps.iter().all(|&step| steps.contains(&partner(step)));
    steps.len() > 3 && (has_each(Pos::transposed) || has_each(|step| Pos::default().minus(step)))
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

/// A maze may be too small to need a direction that the assignment demands. A search that stands beside an open
/// cell, and gives up without it, shows the lack all the same.
fn lacking_direction(experiment: &Experiment, examination: &Examination) -> Option<Diagnosis> {
    experiment.tester.settings.directions.or(experiment.fixed.order)?;
    let seen = experiment.observations(&examination.reading, &examination.behaviour, &examination.trials);
    let mut trials = examination.trials.iter().enumerate().filter(|(_, trial)| !trial.maze.is_solvable());
    trials
        .find_map(|(index, trial)| Some(Diagnosis { fault: check::never_goes(&seen, trial)?, trial: index }))
}

/// Why a program that is not correct by our reading may be solving another task rightly.
fn other_task(experiment: &Experiment, examination: &Examination) -> Option<ProgramDoubt> {
    let Examination { behaviour, trials, .. } = examination;
    if has_other_moves(&behaviour.odd_steps) {
        return Some(ProgramDoubt::OtherSteps);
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
    let only_advances = behaviour.dirs == BTreeSet::from([Dir::E, Dir::S])
        && behaviour.odd_steps.iter().all(|step| step.row >= 0 && step.col >= 0);
    if are_directions_set
        || !only_advances
        || !matches!(id, MistakeId::MissingDirection | MistakeId::WrongStep)
    {
        return None;
    }
    Some(match behaviour.odd_steps.contains(&Pos::new(1, 1)) {
        true => ProgramDoubt::OtherSteps,
        false => ProgramDoubt::DownAndRight { order: behaviour.style.solver.order },
    })
}

/// A circle is one with any wall. Every other verdict rests on the symbol.
fn unsure_wall(experiment: &Experiment, examination: &Examination) -> Option<ProgramDoubt> {
    let basis = match &examination.reading.supply {
        Supply::Held(_, legend) => legend.basis,
        Supply::Input => experiment.input.as_ref()?.reader.basis,
    };
    (basis == Basis::Unsure && examination.findings.mistake() != Some(MistakeId::Visited))
        .then(|| ProgramDoubt::WhichWall { wall: examination.reading.own.origin.wall.clone() })
}

/// A program that reads its maze seems to make these mistakes when we send it the wrong symbols, or have the wrong
/// cells for its ends.
fn may_be_our_input(experiment: &Experiment, examination: &Examination) -> Option<ProgramDoubt> {
    let OnInput { reader, first_maze, .. } =
        experiment.input.as_ref().filter(|_| experiment.has_our_mazes())?;
    let is_guess = reader.basis == Basis::Convention && reader.tester.settings.wall.is_none();
    let settings = &reader.tester.settings;
    let is_told = settings.input.as_ref().is_some_and(|layout| layout.contains("{start_row}"));
    let is_start_set = is_told || settings.start.is_some() || !experiment.mazes.is_empty();
    match examination.findings.mistake()? {
        MistakeId::ThroughWall | MistakeId::AlwaysFalse if is_guess => Some(ProgramDoubt::WhichSymbols),
        MistakeId::ExitTest if reader.corner != Corner::default() => Some(ProgramDoubt::WhichEnds),
        MistakeId::WrongStart if !is_start_set => Some(ProgramDoubt::WhichEnds),
        _ => has_misread(&experiment.first, first_maze).then_some(ProgramDoubt::MisreadsInput),
    }
}

/// Our call may have given a wrong start, size or argument. Success on the exit that we meant shows that it has not.
fn may_be_our_call(experiment: &Experiment, examination: &Examination) -> bool {
    let Some(call) = experiment.project().called_by_us else { return false };
    let own = &examination.reading.own;
    let is_our_exit = call.made_up.is_none() || own.exits() == [own.grid.corner()];
    match &examination.findings {
        Findings::Correct | Findings::Unclear(Doubt::Program(ProgramDoubt::DownAndRight { .. })) => false,
        Findings::Unclear(_) => true,
        Findings::Wrong(diagnosis) => {
            diagnosis.fault.cause.id == MistakeId::WrongStart
                || !is_our_exit
                || !examination.succeeds_on_its_exit()
        }
    }
}

/// Holds a correct program to what the assignment fixes, and withholds a verdict that rests on what it leaves open.
pub(super) fn apply(experiment: &Experiment, examination: &mut Examination) {
    let changed = if let Some(doubt) =
        unsure_wall(experiment, examination).or_else(|| may_be_our_input(experiment, examination))
    {
        Some(doubt.into())
    } else if examination.is_correct()
        && examination.behaviour.odd_steps.iter().any(|&step| step != Pos::default())
    {
        // A diagonal may do no harm on these mazes, and yet cut a corner in another.
        Some(ProgramDoubt::OtherSteps.into())
    } else if examination.is_correct() {
        let seen = experiment.observations(&examination.reading, &examination.behaviour, &examination.trials);
        output::contradiction(&seen)
            .or_else(|| lacking_direction(experiment, examination).map(Findings::Wrong))
            .or_else(|| style_fault(experiment, examination).map(Findings::Wrong))
    } else {
        other_task(experiment, examination).map(Findings::from)
    };
    if let Some(findings) = changed {
        if let Some(Diagnosis { trial, .. }) =
            findings.diagnosis().filter(|_| findings.mistake() == Some(MistakeId::WrongReport))
        {
            let is_misreported = examination.trials[*trial].maze.is_solvable();
            let runs = examination.passed.iter_mut().zip(&examination.trials);
            runs.for_each(|(passed, run)| *passed &= run.maze.is_solvable() != is_misreported);
        }
        examination.findings = findings;
    }
    if may_be_our_call(experiment, examination) {
        examination.findings = ProgramDoubt::NoMain.into();
    }
}
