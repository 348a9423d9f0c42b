//! What the assignment's rules make of a program's verdict.

use std::collections::BTreeSet;

use super::diagnose::Diagnosis;
use super::examiner::{Examination, Examiner};
use super::trial::{Stop, Trial};
use crate::base::message::message;
use crate::course::doubt::{Doubt, ProgramDoubt};
use crate::course::mistake::MistakeId;
use crate::maze::{Cell, Dir, Pos};
use crate::program::Project;
use crate::solver::{Checks, Marks};

/// Diagonals and jumps come in matching pairs. The steps of a slip of the pen do not.
fn has_other_moves(steps: &BTreeSet<Pos>) -> bool {
    let has_each = |partner: fn(Pos) -> Pos| steps.iter().all(|&step| steps.contains(&partner(step)));
    steps.len() > 3 && (has_each(Pos::transposed) || has_each(|step| Pos::default().minus(step)))
}

impl Examination {
    /// Whether what we took for the wall, in a maze with next to none, is the symbol on which the program succeeds.
    fn has_exit_for_wall(&self) -> bool {
        let grid = &self.reading.own.grid;
        let is_on_wall = |trial: &Trial| {
            self.behaviour.origin(trial).is_some_and(|call| {
                trial.maze.grid.get(call.pos) == Cell::Wall && !trial.maze.is_exit(call.pos)
            })
        };
        (1..=2).contains(&grid.positions().filter(|&pos| !grid.is_open(pos)).count())
            && self.trials.iter().any(is_on_wall)
    }

    /// Whether every answer is the opposite of the right one, as from a function that asks "am I stuck?".
    fn is_inverted(&self) -> bool {
        let is_solvable = |trial: &Trial| trial.maze.is_solvable();
        self.trials.iter().any(is_solvable)
            && !self.trials.iter().all(is_solvable)
            && self
                .trials
                .iter()
                .filter(|trial| !trial.calls.is_empty())
                .all(|trial| self.behaviour.answer(trial) == Some(!is_solvable(trial)))
    }
}

impl Examiner {
    /// Holds a correct program to what the assignment fixes, and withholds a verdict that rests on what it leaves open.
    pub(super) fn apply_rules(&self, project: &Project, examination: &mut Examination) {
        let (behaviour, function) =
            (&examination.behaviour, &project.functions[examination.reading.function]);
        let (style, fixed) = (behaviour.style, self.fixed);
        let line = function.inner.first().map_or(function.line, |site| site.line);
        let breaks = [
            (
                fixed.order.is_some_and(|order| {
                    !behaviour.orders.iter().any(|own| {
                        own.dirs().iter().filter(|dir| order.dirs().contains(dir)).eq(order.dirs())
                    })
                }),
                MistakeId::WrongOrder,
                "slip-other-order",
            ),
            (
                fixed.checks == Some(Checks::OnEntry) && !style.calls_on.wall,
                MistakeId::SkippedCall,
                "slip-other-checks",
            ),
            (
                fixed.checks == Some(Checks::BeforeCall) && style.calls_on.wall,
                MistakeId::ExtraCall,
                "slip-other-checks",
            ),
            (
                fixed.marks == Some(Marks::Keep) && style.solver.marks == Marks::Unmark,
                MistakeId::ExtraCall,
                "slip-other-marks",
            ),
        ];
        let doubt = match &examination.verdict {
            Ok(None) => {
                // The largest run is the likeliest to show the difference.
                let trial = (0..examination.trials.len())
                    .filter(|&index| examination.trials[index].stop.is_none())
                    .max_by_key(|&index| examination.trials[index].calls.len().min(200))
                    .unwrap_or(0);
                let broken = breaks.into_iter().find(|(is_broken, ..)| *is_broken);
                examination.verdict = Ok(broken.map(|(_, id, what)| Diagnosis {
                    id,
                    line,
                    what: message!(what, order = style.solver.order),
                    trial,
                }));
                None
            }
            _ if has_other_moves(&behaviour.odd_steps) => Some(Doubt::from(ProgramDoubt::OtherSteps)),
            _ if examination.has_exit_for_wall() => Some(Doubt::from(ProgramDoubt::NoWalls)),
            _ if examination.is_inverted() => Some(Doubt::from(ProgramDoubt::Inverted)),
            // A crash or a circle is one in any search.
            Ok(Some(diagnosis))
                if examination.trials[diagnosis.trial].stop.is_none()
                    && examination.trials.iter().any(|trial| trial.is_restarted) =>
            {
                Some(Doubt::from(ProgramDoubt::SeveralSearches))
            }
            Ok(Some(diagnosis))
                if matches!(diagnosis.id, MistakeId::ExitTest | MistakeId::Bounds)
                    && examination.trials[diagnosis.trial].stop != Some(Stop::Crashed)
                    && let Some(cell) = examination.possible_exit() =>
            {
                Some(Doubt::from(ProgramDoubt::OtherExits { cell }))
            }
            Ok(Some(diagnosis))
                if diagnosis.id == MistakeId::ExitTest
                    && super::output::announces_arrivals(&examination.trials) =>
            {
                Some(Doubt::from(ProgramDoubt::FalseOnExit))
            }
            Ok(Some(diagnosis))
                if diagnosis.id == MistakeId::MissingDirection
                    && self.dirs().is_none()
                    && behaviour.dirs == BTreeSet::from([Dir::E, Dir::S]) =>
            {
                Some(Doubt::from(ProgramDoubt::DownAndRight { order: style.solver.order }))
            }
            _ => None,
        };
        examination.verdict = doubt.map_or(examination.verdict.clone(), Err);
    }
}
