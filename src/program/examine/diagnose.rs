//! Whether a run is demonstrably wrong, and which of a program's faults is the root cause.

use std::collections::HashSet;

use super::behaviour::{Behaviour, Signal};
use super::trial::{Call, Stop, Trial};
use crate::base::message::{Message, message};
use crate::course::doubt::{Doubt, Limit, ProgramDoubt, Result};
use crate::course::mistake::MistakeId;
use crate::course::style::CallsOn;
use crate::engine::solve;
use crate::maze::{Cell, Dir, Pos};
use crate::program::{Function, Project, Value};
use crate::solver::{Goal, Marks, Order, Solver};
use crate::trace::Outcome;

#[derive(Clone, Debug)]
pub(super) struct Diagnosis {
    pub id: MistakeId,
    pub line: u32,
    pub what: Message,
    /// The index of the trial that shows it.
    pub trial: usize,
}

/// Everything that is known of a program, against which one run is judged.
pub(super) struct Doctor<'a> {
    pub project: &'a Project,
    pub function: &'a Function,
    pub behaviour: &'a Behaviour,
    pub trials: &'a [Trial],
    /// The directions that a way out may take.
    pub dirs: Order,
    pub must_list_all: bool,
}

type Finding = Option<(MistakeId, u32, Message)>;

impl Doctor<'_> {
    fn cell(&self, pos: Pos) -> Pos {
        self.behaviour.style.axes.apply(pos)
    }

    pub fn is_solvable(&self, trial: &Trial) -> bool {
        trial.maze.shortest(self.dirs.dirs()).is_some()
    }

    /// Whether a call got past its guards, as far as can be seen.
    pub fn goes_in(&self, trial: &Trial, call: &Call) -> bool {
        !call.children.is_empty()
            || self.behaviour.is_success(trial, call)
            || !self.behaviour.style.calls_on.wall && call.parent.is_some()
    }

    /// Open cells that the search stood next to, and gave up without entering.
    pub fn neglected(&self, trial: &Trial) -> Vec<(Pos, Dir)> {
        // With no test on entry, a first call that stays alone in this maze and not in others got past its guards.
        let is_stuck = trial.calls.len() == 1
            && self.behaviour.style.calls_on == CallsOn::NONE
            && self.trials.iter().any(|other| other.calls.len() > 1);
        let goes_in = |call: &Call| is_stuck || self.goes_in(trial, call);
        let entered: HashSet<Pos> =
            trial.calls.iter().filter(|call| goes_in(call)).map(|call| call.pos).collect();
        let given_up = trial.calls.iter().filter(|call| {
            goes_in(call)
                && call.end.is_some()
                && !self.behaviour.is_success(trial, call)
                && !trial.maze.is_exit(call.pos)
        });
        let beside = given_up.flat_map(|call| self.dirs.dirs().iter().map(|&dir| (call.pos.step(dir), dir)));
        // A dead end has no calls to make in a solver that tests the bounds first, or has only two directions.
        let has_way_on = |pos: Pos| {
            trial.maze.is_exit(pos)
                || self.behaviour.style.calls_on == CallsOn::ALL
                || !trial.calls.iter().any(|call| call.pos == pos)
        };
        beside
            .filter(|&(pos, _)| trial.maze.grid.is_open(pos) && !entered.contains(&pos) && has_way_on(pos))
            .collect()
    }

    /// `Ok(None)` if the run is right, and `Err` if it proves nothing either way.
    pub fn check(&self, trial: &Trial) -> Result<Finding> {
        let (maze, solvable) = (&trial.maze, self.is_solvable(trial));
        let Some(first) = trial.calls.first() else {
            if let Some(limit) = trial.limit() {
                return Err(ProgramDoubt::RunLimit(limit).into());
            }
            return if solvable || trial.stop.is_some() {
                Err(ProgramDoubt::SkipsMaze { output: trial.stderr.clone() }.into())
            } else {
                Ok(None)
            };
        };
        if first.pos != maze.start {
            let line = self
                .function
                .outer
                .iter()
                .find(|site| site.source == self.function.source)
                .map_or(self.function.line, |site| site.line);
            // If that cell is open in no maze, the start may be only our guess.
            let is_ever_open = self.trials.iter().any(|other| other.maze.grid.is_open(first.pos));
            let what = match self.cell(first.pos) {
                cell if is_ever_open => message!("fault-start", cell = cell, start = self.cell(maze.start)),
                cell => message!("fault-start-closed", cell = cell),
            };
            return Ok(Some((MistakeId::WrongStart, line, what)));
        }
        if let Some(found) = self.trespass(trial)? {
            return Ok(Some(found));
        }
        match trial.stop {
            Some(Stop::Crashed | Stop::Limit(_))
                if trial.explorers().filter(|call| call.is_on_stack && call.end.is_none()).count() > 2 =>
            {
                return Ok(self.circle(trial));
            }
            Some(Stop::Limit(limit)) => return Err(ProgramDoubt::RunLimit(limit).into()),
            Some(Stop::Crashed) => return self.crash(trial).map(Some),
            Some(Stop::Exited)
                if !trial.last_open().is_some_and(|call| {
                    maze.is_exit(call.pos) || call.pos.neighbours().iter().any(|&pos| maze.is_exit(pos))
                }) =>
            {
                return self.crash(trial).map(Some);
            }
            _ => {}
        }
        let falls_off = trial.calls.iter().find(|call| matches!(call.end, Some((Value::Missing, _))));
        if falls_off.is_some() && matches!(self.behaviour.signal, Signal::Value { .. }) {
            let line = self
                .function
                .inner
                .iter()
                .find(|site| !site.is_used)
                .map_or(self.function.last_line, |site| site.line);
            return Ok(Some((MistakeId::ResultDropped, line, message!("fault-falls-off"))));
        }
        match self.behaviour.answer(trial) {
            Some(answer) if answer != solvable => {
                let (id, line) = if answer { self.false_success(trial)? } else { self.false_failure(trial)? };
                Ok(Some((id, line, message!("fault-answer", own = answer, right = solvable))))
            }
            None if solvable
                && !self.neglected(trial).iter().all(|&(pos, _)| maze.is_exit(pos))
                && !trial.calls.iter().any(|call| {
                    maze.is_exit(call.pos) || call.pos.neighbours().iter().any(|&pos| maze.is_exit(pos))
                }) =>
            {
                let (id, line) = self.false_failure(trial)?;
                Ok(Some((id, line, message!("fault-never-arrives"))))
            }
            _ => Ok(self.stops_short(trial).or_else(|| self.miscount(trial))),
        }
    }

    /// A call that explores a wall or a place outside.
    fn trespass(&self, trial: &Trial) -> Result<Finding> {
        let on = |cell: Cell| trial.explorers().find(|call| trial.maze.grid.get(call.pos) == cell);
        // A program that walks through some walls and turns down some open cells is not using our maze.
        let is_consistent = || {
            self.neglected(trial).is_empty()
                || self.behaviour.dirs.len() < 4
                    && trial.calls.iter().all(|call| {
                        call.is_repeat
                            || !call.children.is_empty()
                            || !trial.maze.grid.is_open(call.pos)
                            || trial.maze.is_exit(call.pos)
                    })
        };
        // Nor is one that tests on entry, and turns down one wall but not another.
        let CallsOn { outside: tests_outside, visited: tests_marks, .. } = self.behaviour.style.calls_on;
        let is_refused = |call: &Call| {
            trial.maze.grid.get(call.pos) == Cell::Wall
                && !trial.maze.is_exit(call.pos)
                && !call.is_repeat
                && call.children.is_empty()
                && call.end.is_some()
        };
        let picks_walls = || tests_outside && tests_marks && trial.calls.iter().any(is_refused);
        let first_outside =
            on(Cell::Outside).filter(|call| [call.pos.row, call.pos.col].iter().any(|&index| index < 0));
        match (on(Cell::Wall), first_outside.or(on(Cell::Outside))) {
            (Some(_), _) if !is_consistent() || picks_walls() => Err(ProgramDoubt::OtherMaze.into()),
            (Some(call), _) => Ok(Some((
                MistakeId::ThroughWall,
                self.line_like(r"if.*\w\[[a-z]").unwrap_or(self.function.line),
                message!("fault-wall", cell = self.cell(call.pos)),
            ))),
            (None, Some(call)) => Ok(Some((
                MistakeId::Bounds,
                self.bounds_line(),
                message!("fault-outside", cell = self.cell(call.pos)),
            ))),
            (None, None) => Ok(None),
        }
    }

    fn circle(&self, trial: &Trial) -> Finding {
        let index = trial.calls.iter().position(|call| call.is_on_stack && !call.children.is_empty())?;
        let again = &trial.calls[index];
        let parent = &trial.calls[again.parent?];
        let id = if again.pos == parent.pos { MistakeId::WrongStep } else { MistakeId::Visited };
        Some((id, self.line_of(trial, parent, index), message!("fault-circle", cell = self.cell(again.pos))))
    }

    fn crash(&self, trial: &Trial) -> Result<(MistakeId, u32, Message)> {
        let unclear = || Doubt::from(ProgramDoubt::Crashes { output: trial.stderr.clone() });
        let call = trial.last_open().ok_or_else(unclear)?;
        let grid = &trial.maze.grid;
        let signs = [
            "IndexOutOf",
            "IndexError",
            "index out of",
            "properties of undefined",
            "property '",
            "__n < this->size()",
            "out_of_range",
            "ArgumentOutOfRange",
        ];
        // C says nothing when it is stopped.
        let is_index = signs.iter().any(|sign| trial.stderr.contains(sign)) || trial.stderr.trim().is_empty();
        let at_edge =
            [call.pos].into_iter().chain(call.pos.neighbours()).any(|pos| grid.index(pos).is_none());
        let named: Vec<u32> = self
            .project
            .places(&trial.stderr)
            .filter(|&(source, _)| source == self.function.source)
            .map(|(_, line)| line as u32)
            .collect();
        let innermost = if trial.stderr.contains("Traceback") { named.last() } else { named.first() };
        let line = innermost
            .copied()
            .or_else(|| self.line_like(r"\w\[[a-z][^\]]*\]\["))
            .unwrap_or(self.function.line);
        // A test that comes before the read, and still lets the cell through, is itself at fault.
        let line =
            self.bounds_test().filter(|test| (self.function.line..line).contains(test)).unwrap_or(line);
        // A crash on the exit is more likely in the code that prints the path. One that we may have caused proves nothing.
        match is_index
            && at_edge
            && !trial.maze.is_exit(call.pos)
            && !trial.stderr.contains("SetCursorPosition")
        {
            true => Ok((MistakeId::Bounds, line, message!("fault-crash", cell = self.cell(call.pos)))),
            false => Err(unclear()),
        }
    }

    pub fn is_value_certain(&self) -> Result<()> {
        match self.behaviour.signal {
            Signal::Value { is_certain: false, .. } => Err(ProgramDoubt::UnclearValue.into()),
            _ => Ok(()),
        }
    }

    /// The right answer by luck: success on a cell that is not the exit, before the exit is known to be in reach.
    fn stops_short(&self, trial: &Trial) -> Finding {
        let origin = self.behaviour.origin(trial).filter(|_| self.is_value_certain().is_ok())?;
        let is_near = |pos: Pos| {
            trial.maze.is_exit(pos) || pos.neighbours().iter().any(|&next| trial.maze.is_exit(next))
        };
        let is_remembered = trial.calls.iter().any(|call| is_near(call.pos));
        let id = match trial.maze.grid.get(origin.pos) {
            Cell::Open => MistakeId::ExitTest,
            Cell::Outside => MistakeId::Bounds,
            _ => MistakeId::Unknown,
        };
        (!is_near(origin.pos) && !is_remembered).then(|| {
            (id, self.guard_line(origin), message!("fault-wrong-exit", cell = self.cell(origin.pos)))
        })
    }

    fn miscount(&self, trial: &Trial) -> Finding {
        let all = Solver { order: self.dirs, goal: Goal::All, marks: Marks::Unmark, ..Solver::default() };
        let (stats, ending) =
            solve::count(&trial.maze, &all, if self.must_list_all { super::trial::TEST_CALLS } else { 1 });
        let right = Some(stats.count(Outcome::Exit)).filter(|_| {
            self.must_list_all && ending.result(&stats).is_some() && trial.maze.exits().len() == 1
        })?;
        let is_arrival = |call: &&Call| trial.maze.is_exit(call.pos) && trial.maze.grid.is_open(call.pos);
        let sees_exit =
            self.trials.iter().any(|other| other.calls.iter().any(|call| other.maze.is_exit(call.pos)));
        let found = trial.calls.iter().filter(is_arrival).count() as u32;
        (sees_exit && found < right).then(|| {
            (
                MistakeId::NoUnmark,
                self.function.inner.last().map_or(self.function.line, |site| site.line),
                message!("fault-count", found = found, right = right),
            )
        })
    }

    /// The root cause, if any run is wrong, and how many runs are right.
    pub fn diagnose(&self) -> (Result<Option<Diagnosis>>, Vec<bool>) {
        let checks: Vec<Result<Finding>> = self.trials.iter().map(|trial| self.check(trial)).collect();
        let mut passed: Vec<bool> = checks.iter().map(|check| matches!(check, Ok(None))).collect();
        let found = checks.iter().enumerate().filter_map(|(trial, check)| {
            check.as_ref().ok()?.clone().map(|(id, line, what)| Diagnosis { id, line, what, trial })
        });
        // A mistake that spoils the search itself hides those about its answer.
        use MistakeId::*;
        let rank = |diagnosis: &Diagnosis| {
            [
                WrongStart,
                AlwaysFalse,
                ThroughWall,
                Visited,
                Bounds,
                WrongStep,
                ResultDropped,
                NoBacktrack,
                MissingDirection,
                ExitTest,
                ExitBeforeWall,
                NoUnmark,
            ]
            .iter()
            .position(|&id| id == diagnosis.id)
            .unwrap_or(usize::MAX)
        };
        let doubts: Vec<&Doubt> = checks.iter().filter_map(|check| check.as_ref().err()).collect();
        // The program's own maze may be too open for a correct solver that unmarks.
        let is_mostly_right = doubts.len() <= 2 && passed.iter().filter(|&&passed| passed).count() >= 4;
        let is_excused = |trial: &Trial| {
            let is_long =
                matches!(trial.limit(), Some(Limit::Calls | Limit::Depth | Limit::CpuTime | Limit::Output));
            is_mostly_right && is_long && !trial.calls.is_empty()
        };
        let doubt = self
            .trials
            .iter()
            .zip(&checks)
            .filter(|(trial, _)| !is_excused(trial))
            .find_map(|(_, check)| check.as_ref().err());
        let verdict = match (
            found.min_by_key(|diagnosis| {
                // A walled exit would distract from any other mistake.
                let maze = &self.trials[diagnosis.trial].maze;
                (rank(diagnosis), !maze.grid.is_open(maze.exits()[0]), super::suite::open_cells(maze))
            }),
            doubt,
        ) {
            (_, Some(doubt))
                if doubts
                    .iter()
                    .filter(|each| matches!(each, Doubt::Program(ProgramDoubt::OtherMaze)))
                    .count()
                    > 1 =>
            {
                Err(doubt.clone())
            }
            (Some(diagnosis), _) => Ok(Some(diagnosis)),
            (None, Some(doubt)) => Err(doubt.clone()),
            (None, None)
                if matches!(self.behaviour.signal, Signal::Value { .. }) || self.trials.is_empty() =>
            {
                Ok(None)
            }
            (None, None) => {
                let verdict = self.check_output();
                if matches!(verdict, Ok(Some(_))) {
                    passed = self.trials.iter().map(|trial| !self.is_solvable(trial)).collect();
                }
                verdict
            }
        };
        (verdict, passed)
    }
}
