//! Turns a program's run into an ordinary trace.

use std::collections::HashSet;

use crate::course::doubt::Limit;
use crate::course::style::CallsOn;
use crate::engine::solve;
use crate::maze::Cell;
use crate::program::infer::behaviour::Behaviour;
use crate::program::infer::reading::Reading;
use crate::program::infer::signal::Signal;
use crate::program::infer::trial::{Call, Stop, Trial};
use crate::program::infer::ways::Tried;
use crate::program::instrument::lines::Mark;
use crate::program::project::Project;
use crate::program::run::outcome::error_message;
use crate::trace::{FlatCall, Halt, Maker, Nesting, Outcome, ProgramFacts, Recorder, SeenTest, Trace};

/// What a call did with its cell. `tails` are the lines from which calls return after exploring.
fn outcome(trial: &Trial, call: &Call, behaviour: &Behaviour, tails: &HashSet<u32>) -> Outcome {
    if call.makes_calls() || (behaviour.ways.has_tested(call) && !trial.maze.is_exit(call.pos)) {
        return Outcome::Explore;
    }
    if behaviour.ways.is_too_late(call) {
        return Outcome::Refused;
    }
    let (succeeds, calls_on) = (behaviour.is_success(trial, call), behaviour.style.calls_on);
    let ends_the_program = call.end.is_none() && trial.stop == Some(Stop::Exited);
    if trial.maze.is_exit(call.pos) && (succeeds || ends_the_program) {
        return Outcome::Exit;
    }
    // A call with no calls of its own may still have looked around, if this solver tests before calling.
    let looked_around = calls_on != CallsOn::ALL
        && (!behaviour.shows_tries || succeeds || behaviour.ways.has_tested(call))
        && !behaviour.dirs.is_empty()
        && (succeeds || !calls_on.wall || call.return_line().is_some_and(|line| tails.contains(&line)));
    match trial.maze.grid.get(call.pos) {
        Cell::Open if call.end.is_none() => Outcome::Explore,
        Cell::Open if call.is_on_stack || (call.is_repeat && calls_on.visited) => Outcome::Visited,
        Cell::Open if looked_around => Outcome::Explore,
        cell => Outcome::rejecting(cell),
    }
}

/// How many calls make two laps, if the search circles.
fn two_laps(trial: &Trial) -> Option<usize> {
    let mut laps = trial
        .calls
        .iter()
        .enumerate()
        .filter(|(_, call)| call.is_on_stack && call.end.is_none() && call.makes_calls());
    let (_, again) = laps.next()?;
    laps.find(|(_, call)| call.pos == again.pos).map(|(index, _)| index + 1)
}

/// What each call returns. For a void function, true stands for "the exit was reached inside this call".
fn values(trial: &Trial, calls: &[Call], behaviour: &Behaviour) -> Vec<Option<bool>> {
    let passes_exit =
        |call: &Call| behaviour.signal == Signal::Output && trial.is_open_exit(call.pos) && !call.is_repeat;
    let own_value = |call: &Call| call.end.map(|_| behaviour.is_success(trial, call) || passes_exit(call));
    let mut values: Vec<Option<bool>> = calls.iter().map(own_value).collect();
    if matches!(behaviour.signal, Signal::Value { .. }) {
        return values;
    }
    for (index, call) in calls.iter().enumerate().rev() {
        if let (Some(parent), Some(true)) = (call.parent, values[index]) {
            values[parent] = values[parent].map(|_| true);
        }
    }
    values
}

fn halt(stop: Stop, is_cut: bool) -> Halt {
    match stop {
        _ if is_cut => Halt::Calls,
        Stop::Crashed | Stop::Limit(Limit::Memory) => Halt::Error,
        Stop::Exited => Halt::Exit,
        Stop::Limit(Limit::Calls | Limit::Depth) => Halt::Calls,
        Stop::Limit(Limit::CpuTime | Limit::Clock | Limit::Output) => Halt::Limit,
    }
}

/// The directions that each exploring call turned down without a call, and one in whose test it crashed.
fn seen_tests(
    trial: &Trial,
    outcomes: &[Outcome],
    behaviour: &Behaviour,
    line: impl Fn(Mark) -> u32,
) -> Vec<SeenTest> {
    let mut tests = Vec::new();
    let explorers =
        trial.calls.iter().zip(outcomes).zip(1..).filter(|((_, outcome), _)| **outcome == Outcome::Explore);
    for ((call, _), number) in explorers {
        let mut after = number;
        for tried in behaviour.ways.tried(call) {
            match tried {
                Tried::Called(child) => after = trial.calls[child].last_inside as u32 + 1,
                Tried::TurnedDown(dir, decision) => tests.push(SeenTest {
                    call: number,
                    after,
                    dir,
                    line: line(decision.test),
                    crashes: false,
                }),
            }
        }
        let interrupted = call.flow.interrupted.and_then(|chance| behaviour.ways.dir_of(chance));
        if let (Some(dir), Some(&last), Some(Stop::Crashed)) = (interrupted, call.marks.last(), trial.stop)
            && trial.maze.grid.get(call.pos.step(dir)) == Cell::Outside
        {
            tests.push(SeenTest { call: number, after, dir, line: line(last), crashes: true });
        }
    }
    // A run that circles is cut short.
    tests.retain(|test| test.after as usize <= outcomes.len());
    tests
}

pub(super) fn trace(project: &Project, reading: &Reading, behaviour: &Behaviour, trial: &Trial) -> Trace {
    let cut = two_laps(trial);
    let calls = &trial.calls[..cut.unwrap_or(trial.calls.len())];
    let tails: HashSet<u32> = trial.explorers().filter_map(Call::return_line).collect();
    let mut nesting = Nesting::<Recorder>::default();
    let outcomes: Vec<Outcome> = calls.iter().map(|call| outcome(trial, call, behaviour, &tails)).collect();
    for (id, (call, returned)) in calls.iter().zip(values(trial, calls, behaviour)).enumerate() {
        nesting.add(FlatCall { id, caller: call.parent, pos: call.pos, outcome: outcomes[id], returned });
    }
    let function = &project.functions[reading.function];
    let source = &project.sources[function.source];
    let line = |mark: Mark| {
        let site = project.sites.get(mark.site()).filter(|site| site.source == function.source);
        site.map_or(0, |site| site.line)
    };
    let origin = behaviour.origin(trial);
    // A test long before the end of an exploring call may be about something else.
    let guard_line = |(call, &outcome): (&Call, &Outcome)| {
        let is_cause = outcome != Outcome::Explore || origin.is_some_and(|origin| std::ptr::eq(origin, call));
        call.flow.decision.filter(|_| is_cause).map_or(0, |decision| line(decision.test))
    };
    let halt = trial.stop.map(|stop| halt(stop, cut.is_some()));
    let mut return_lines: Vec<u32> = calls.iter().map(|call| call.return_line().unwrap_or(0)).collect();
    let mut error = None;
    if halt == Some(Halt::Error) {
        error = error_message(&trial.stderr);
        if let Some(stuck) = calls.iter().rposition(|call| call.end.is_none()) {
            return_lines[stuck] =
                calls[stuck].marks.iter().rev().map(|&mark| line(mark)).find(|&line| line > 0).unwrap_or(0);
        }
    }
    let facts = ProgramFacts {
        file: source.name.clone(),
        language: project.language.id().to_owned(),
        function: function.name.clone(),
        source: source.own_text().to_owned(),
        line: function.line,
        call_lines: function.inner.iter().map(|site| site.line).collect(),
        axes: reading.axes,
        void: !matches!(behaviour.signal, Signal::Value { .. }),
        order_known: behaviour.is_order_known,
        halt,
        error,
        return_lines,
        guard_lines: calls.iter().zip(&outcomes).map(guard_line).collect(),
        tests: (behaviour.shows_tries && !trial.lacks_marks)
            .then(|| seen_tests(trial, &outcomes, behaviour, line)),
        overflow: None,
        is_sound: false,
    };
    solve::with_soundness_checked(nesting.finish().finish(
        trial.maze.clone(),
        behaviour.style.solver,
        Maker::Program(Box::new(facts)),
        Halt::ending(halt),
    ))
}
