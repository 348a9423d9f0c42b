//! Turns a program's run into an ordinary trace.

use std::collections::HashSet;

use super::behaviour::{Behaviour, Signal};
use super::reading::Reading;
use super::trial::{Call, Stop, Trial};
use crate::base::text::excerpt;
use crate::course::doubt::Limit;
use crate::course::style::CallsOn;
use crate::engine::solve;
use crate::maze::Cell;
use crate::program::Program;
use crate::trace::{Ending, Event, Halt, Hop, Maker, Outcome, ProgramFacts, Recorder, Sink, Trace};

/// What a call did with its cell. `tails` are the lines from which calls return after exploring.
fn outcome(trial: &Trial, call: &Call, behaviour: &Behaviour, tails: &HashSet<u32>) -> Outcome {
    let (maze, succeeds) = (&trial.maze, behaviour.is_success(trial, call));
    let is_on_entry = behaviour.style.calls_on == CallsOn::ALL;
    match maze.grid.get(call.pos) {
        _ if !call.children.is_empty() => Outcome::Explore,
        _ if maze.is_exit(call.pos)
            && (succeeds || call.end.is_none() && trial.stop == Some(Stop::Exited)) =>
        {
            Outcome::Exit
        }
        Cell::Open if call.end.is_none() => Outcome::Explore,
        Cell::Open if call.is_on_stack || call.is_repeat && behaviour.style.calls_on.visited => {
            Outcome::Visited
        }
        // A call with no calls of its own may still have looked around, if this solver tests before calling.
        Cell::Open
            if !is_on_entry
                && !behaviour.dirs.is_empty()
                && (succeeds
                    || !behaviour.style.calls_on.wall
                    || call.end.is_some_and(|end| tails.contains(&end.1))) =>
        {
            Outcome::Explore
        }
        cell => Outcome::rejecting(cell),
    }
}

pub(super) fn trace(program: &Program, reading: &Reading, behaviour: &Behaviour, trial: &Trial) -> Trace {
    // A search that circles is shown for two laps.
    let mut laps = trial
        .calls
        .iter()
        .enumerate()
        .filter(|(_, call)| call.is_on_stack && call.end.is_none() && !call.children.is_empty());
    let cut = laps
        .next()
        .and_then(|(_, again)| laps.find(|(_, call)| call.pos == again.pos))
        .map(|(index, _)| index + 1);
    let calls = &trial.calls[..cut.unwrap_or(trial.calls.len())];
    let tails: HashSet<u32> = trial.explorers().filter_map(|call| call.end).map(|(_, line)| line).collect();
    let is_void = !matches!(behaviour.signal, Signal::Value { .. });
    // For a void function, true stands for "the exit was reached inside this call".
    let mut values: Vec<Option<bool>> = calls
        .iter()
        .map(|call| {
            call.end.map(|_| {
                behaviour.is_success(trial, call)
                    || behaviour.signal == Signal::Output
                        && trial.maze.is_exit(call.pos)
                        && trial.maze.grid.is_open(call.pos)
                        && !call.is_repeat
            })
        })
        .collect();
    for (index, call) in calls.iter().enumerate().rev().filter(|_| is_void) {
        if let Some(parent) = call.parent.filter(|_| values[index] == Some(true)) {
            values[parent] = values[parent].map(|_| true);
        }
    }
    let (mut recorder, mut stack) = (Recorder::default(), Vec::<usize>::new());
    for (index, call) in calls.iter().enumerate() {
        while let Some(done) = stack.pop_if(|top| Some(*top) != call.parent) {
            recorder.event(Event::Return(values[done] == Some(true)));
        }
        let outcome = outcome(trial, call, behaviour, &tails);
        let hop = Hop::between(call.parent.map(|parent| calls[parent].pos), call.pos);
        recorder.event(Event::Call {
            hop,
            outcome,
            returned: values[index].filter(|_| outcome != Outcome::Explore),
        });
        stack.extend((outcome == Outcome::Explore).then_some(index));
    }
    stack
        .iter()
        .rev()
        .map_while(|&index| values[index])
        .for_each(|value| recorder.event(Event::Return(value)));
    let (project, function) = (&program.project, &program.project.functions[reading.function]);
    let source = &project.sources[function.source];
    let (ending, halt) = match trial.stop {
        None => (Ending::Returned, None),
        _ if cut.is_some() => (Ending::CutOff, Some(Halt::Calls)),
        Some(Stop::Crashed | Stop::Limit(Limit::Memory)) => (Ending::Crashed, Some(Halt::Error)),
        Some(Stop::Exited) => (Ending::CutOff, Some(Halt::Exit)),
        Some(Stop::Limit(Limit::Calls | Limit::Depth)) => (Ending::CutOff, Some(Halt::Calls)),
        Some(Stop::Limit(Limit::CpuTime | Limit::Clock | Limit::Output)) => {
            (Ending::CutOff, Some(Halt::Limit))
        }
    };
    let error = trial
        .stderr
        .lines()
        .rfind(|line| {
            (line.contains("Error") || line.contains("Exception")) && !line.trim_start().starts_with("at ")
        })
        .filter(|_| halt == Some(Halt::Error));
    let named: Vec<usize> = project
        .places(&trial.stderr)
        .filter(|&(own, _)| own == function.source)
        .map(|(_, line)| line)
        .collect();
    let crash_line = if trial.stderr.contains("Traceback") { named.last() } else { named.first() }
        .map_or(0, |&line| line as u32);
    let stuck = calls.iter().rposition(|call| call.end.is_none()).filter(|_| halt == Some(Halt::Error));
    let line = |(index, call): (usize, &Call)| {
        call.end.map_or(if Some(index) == stuck { crash_line } else { 0 }, |end| end.1)
    };
    let facts = ProgramFacts {
        file: source.name.clone(),
        language: project.language.id().to_owned(),
        function: function.name.clone(),
        source: source.text.clone(),
        line: function.line,
        call_lines: function.inner.iter().map(|site| site.line).collect(),
        axes: reading.axes,
        void: is_void,
        order_known: behaviour.is_order_known,
        halt,
        error: error.map(|text| excerpt(text.trim(), 200)),
        return_lines: calls.iter().enumerate().map(line).collect(),
        is_sound: false,
    };
    solve::with_soundness_checked(recorder.finish(
        trial.maze.clone(),
        behaviour.style.solver,
        Maker::Program(Box::new(facts)),
        ending,
    ))
}
