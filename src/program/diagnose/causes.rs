//! Which mistake, on which line, lies behind a wrong answer.

use super::fault::Cause;
use super::lines::Lines;
use super::observations::Neglected;
use super::observations::Observations;
use crate::course::doubt::{ProgramDoubt, Result};
use crate::course::mistake::MistakeId;
use crate::course::style::CallsOn;
use crate::maze::{Cell, Pos};
use crate::program::infer::trial::{Call, Trial};
use crate::program::syntax::sites::Site;

/// A call that is not one step from its caller, or that repeats an earlier one of that caller.
fn odd_step(seen: &Observations, trial: &Trial) -> Option<Cause> {
    let is_odd = |parent: &Call, nth: usize| {
        let pos = trial.calls[parent.children[nth]].pos;
        parent.pos.dir_to(pos).is_none()
            || parent.children[..nth].iter().any(|&earlier| trial.calls[earlier].pos == pos)
    };
    let odd = trial.explorers().find_map(|parent| {
        let nth = (0..parent.children.len()).find(|&nth| is_odd(parent, nth))?;
        Some(&trial.calls[parent.children[nth]])
    })?;
    Some(Cause::new(MistakeId::WrongStep, Lines(seen).of_call(odd)))
}

/// The mark should come off after the last of the calls.
pub(super) fn no_unmark(seen: &Observations) -> Cause {
    Cause::new(MistakeId::NoUnmark, seen.function.inner.last().map_or(seen.function.line, |site| site.line))
}

/// A call that returns true straight after one of its own, whose false it never looked at.
pub(super) fn ignored_failure(seen: &Observations, trial: &Trial, origin: &Call) -> Option<Cause> {
    let last = trial.children(origin).last()?;
    let is_ignored = !seen.function.inner[last.chance?.place].is_used;
    let has_tested_since = origin.marks[origin.flow.last_stretch..].iter().any(|mark| mark.is_outcome());
    (is_ignored && !has_tested_since).then(|| Cause::new(MistakeId::ResultDropped, Lines(seen).of_call(last)))
}

/// True, though there is no way out.
pub(super) fn of_false_success(seen: &Observations, trial: &Trial) -> Result<Cause> {
    seen.check_value_is_certain()?;
    let (maze, origin) = (&trial.maze, seen.behaviour.origin(trial).ok_or(ProgramDoubt::UnclearValue)?);
    if let Some(cause) = ignored_failure(seen, trial, origin) {
        return Ok(cause);
    }
    let at_its_guard = |id: MistakeId| Ok(Cause::new(id, Lines(seen).of_guard(origin)));
    let is_walled_exit = |pos: Pos| maze.is_exit(pos) && !maze.grid.is_open(pos);
    let tests_next_door = !seen.trials.iter().any(Trial::has_call_on_exit);
    if is_walled_exit(origin.pos)
        || (tests_next_door && origin.pos.neighbours().into_iter().any(is_walled_exit))
    {
        return at_its_guard(MistakeId::ExitBeforeWall);
    }
    if maze.is_exit(origin.pos)
        && let Some(step) = odd_step(seen, trial)
    {
        return Ok(step);
    }
    at_its_guard(match maze.grid.get(origin.pos) {
        Cell::Open if !origin.makes_calls() && !origin.is_repeat => MistakeId::ExitTest,
        Cell::Outside => MistakeId::Bounds,
        _ => MistakeId::Unknown,
    })
}

/// A side of the grid, as a test on cells, that holds every neglected cell of every run and no entered one.
fn refuses_an_edge(seen: &Observations, trial: &Trial) -> bool {
    let (rows, cols) = (trial.maze.grid.rows() as i32, trial.maze.grid.cols() as i32);
    let sides: [&dyn Fn(Pos) -> bool; 6] = [
        &|p| p.row == 0,
        &|p| p.col == 0,
        &|p| p.row == rows - 1,
        &|p| p.col == cols - 1,
        &|p| p.row >= cols,
        &|p| p.col >= rows,
    ];
    let alike = || {
        seen.trials.iter().chain([trial]).filter(|other| other.maze.grid.corner() == trial.maze.grid.corner())
    };
    let is_shut = |side: &&&dyn Fn(Pos) -> bool| {
        alike().all(|other| {
            other.calls.iter().all(|call| {
                !side(call.pos)
                    || !seen.goes_in(other, call)
                    || call.pos == other.maze.start
                    || other.maze.is_exit(call.pos)
            })
        })
    };
    let shut: Vec<_> = sides.iter().filter(is_shut).collect();
    let neglected = seen.neglected(trial);
    neglected.iter().any(|&Neglected { pos, .. }| !trial.maze.is_exit(pos))
        && neglected.iter().all(|&Neglected { pos, .. }| shut.iter().any(|side| side(pos)))
}

/// A call that gets true from one of its own, and does not pass it on.
fn dropped_result(seen: &Observations, trial: &Trial) -> Option<Cause> {
    let (behaviour, lines) = (seen.behaviour, Lines(seen));
    let succeeding_child = |call: &Call| {
        call.children.iter().copied().find(|&child| behaviour.is_success(trial, &trial.calls[child]))
    };
    let mut failing = trial.calls.iter().rev().filter(|call| !behaviour.is_success(trial, call));
    let child = failing.find_map(succeeding_child)?;
    Some(Cause::new(MistakeId::ResultDropped, lines.of_call(&trial.calls[child])))
}

/// The first call makes no other in any maze.
fn of_never_moving(seen: &Observations, trial: &Trial) -> Cause {
    let (lines, first) = (Lines(seen), &trial.calls[0]);
    let is_on_edge = trial.maze.grid.border().any(|pos| pos == first.pos);
    let is_about_position = lines.guard(first).and_then(Site::test).is_some_and(|test| !test.reads_cell);
    let id = if is_on_edge && is_about_position { MistakeId::Bounds } else { MistakeId::AlwaysFalse };
    Cause::new(id, lines.of_guard(first))
}

/// Every call goes on in one direction at most, though the program does solve some maze.
fn gives_up(seen: &Observations, trial: &Trial, neglected: &[Neglected]) -> Option<Cause> {
    let behaviour = seen.behaviour;
    let goes_on = |child: &&Call| child.makes_calls() || !behaviour.style.calls_on.wall;
    let is_one_way =
        |other: &Trial| other.explorers().all(|call| other.children(call).filter(goes_on).count() <= 1);
    if !seen.trials.iter().all(is_one_way)
        || !seen.trials.iter().any(|other| behaviour.answer(other) == Some(true))
    {
        return None;
    }
    let call = trial
        .explorers()
        .filter(|call| neglected.iter().any(|each| call.pos.step(each.dir) == each.pos))
        .last()?;
    Some(Cause::new(MistakeId::NoBacktrack, Lines(seen).of_call(trial.children(call).last()?)))
}

/// The search gets everywhere but to the exit.
fn of_missing_the_exit(seen: &Observations, trial: &Trial) -> Result<Cause> {
    let lines = Lines(seen);
    if let Some(other) = seen.trials.iter().find(|other| refuses_an_edge(seen, other)) {
        return Ok(Cause::new(MistakeId::Bounds, lines.of_refusing(other)));
    }
    seen.check_value_is_certain()?;
    let is_refusal = |call: &&Call| {
        trial.maze.is_exit(call.pos) && !call.makes_calls() && seen.behaviour.style.calls_on.wall
    };
    let line = trial.calls.iter().find(is_refusal).map(|call| lines.of_guard(call));
    Ok(Cause::new(MistakeId::ExitTest, line.unwrap_or_else(|| lines.of_exit_test(trial))))
}

/// False, though there is a way out.
pub(super) fn of_false_failure(seen: &Observations, trial: &Trial) -> Result<Cause> {
    let (behaviour, lines) = (seen.behaviour, Lines(seen));
    if let Some(cause) = dropped_result(seen, trial) {
        seen.check_value_is_certain()?;
        return Ok(cause);
    }
    if seen.trials.iter().all(|other| other.calls.len() <= 1) {
        return Ok(of_never_moving(seen, trial));
    }
    if let Some(cause) = [trial].into_iter().chain(seen.trials).find_map(|each| odd_step(seen, each)) {
        return Ok(cause);
    }
    let neglected = seen.neglected(trial);
    let neglects_a_direction_it_has = neglected.iter().any(|each| behaviour.dirs.contains(&each.dir));
    if neglects_a_direction_it_has {
        if refuses_an_edge(seen, trial) {
            return Ok(Cause::new(MistakeId::Bounds, lines.of_refusing(trial)));
        }
        if let Some(cause) = gives_up(seen, trial, &neglected) {
            return Ok(cause);
        }
    }
    // One that tests before it calls may have had no chance to show its other directions.
    let CallsOn { outside, wall, .. } = behaviour.style.calls_on;
    if behaviour.dirs.len() == 1 && seen.function.inner.len() > 1 && (outside || wall) {
        return Ok(Cause::new(MistakeId::NoBacktrack, lines.of_first_call()));
    }
    if !neglected.is_empty() && !neglects_a_direction_it_has {
        return Ok(Cause::new(MistakeId::MissingDirection, lines.of_first_call()));
    }
    if neglected.iter().all(|each| trial.maze.is_exit(each.pos)) {
        return of_missing_the_exit(seen, trial);
    }
    Err(ProgramDoubt::OtherMaze.into())
}
