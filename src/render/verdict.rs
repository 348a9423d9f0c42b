//! The result of a run in words: the answer, why, the counts, and what a mistake did.

use super::voice::{Prose, Voice, truth};
use super::words::say;
use super::{mistakes, sentence};
use crate::explain::{Conclusion, Fault, Harm};
use crate::maze::{Cell, Pos};
use crate::solver::Goal;
use crate::trace::{Ending, Halt, Outcome, Trace};

/// The most cells of a circle that are named.
const LAP: usize = 12;

pub(crate) fn result(voice: Voice, ending: Ending, result: Option<bool>) -> String {
    let id = match (result, ending) {
        (Some(value), _) => truth(value),
        (None, Ending::Crashed) => "crashed",
        (None, _) => "cut-off",
    };
    say!(voice, format!("result-{id}"))
}

pub(crate) fn counts(voice: Voice, trace: &Trace) -> String {
    let stats = &trace.stats;
    let kinds = [
        (Outcome::Explore, "count-explore"),
        (Outcome::Wall, "count-wall"),
        (Outcome::Visited, "count-visited"),
        (Outcome::OutOfBounds, "count-outside"),
        (Outcome::Exit, "count-exit"),
        (Outcome::Refused, "count-refused"),
    ];
    let seen = kinds.into_iter().filter(|&(outcome, _)| stats.count(outcome) > 0);
    let parts: Vec<String> =
        seen.map(|(outcome, id)| say!(voice, id, count = stats.count(outcome))).collect();
    let outcomes = if parts.is_empty() { String::new() } else { format!(" ({})", parts.join(", ")) };
    say!(
        voice,
        "counts",
        calls = stats.calls,
        outcomes = outcomes,
        backtracks = stats.backtracks,
        depth = stats.max_depth
    )
}

/// Cells joined by arrows. A long chain keeps its first cells and its last.
pub(crate) fn chain(voice: Voice, first: &[Pos], last: Pos, length: usize) -> String {
    let mut cells: Vec<String> = first.iter().map(|&pos| voice.cell(pos)).collect();
    if length > first.len() {
        cells.extend(
            ["…".to_owned(), voice.cell(last)].into_iter().skip(usize::from(length == first.len() + 1)),
        );
    }
    cells.join(" → ")
}

/// The reason for the result, then any further remarks.
pub(crate) fn reasons(voice: Voice, trace: &Trace, conclusion: &Conclusion) -> Vec<Prose> {
    let (start, calls) = (voice.cell(trace.maze.start), trace.stats.calls);
    let reason = match conclusion {
        Conclusion::Found { length } => say!(voice, "end-found", length = length),
        Conclusion::AllPaths { count } => say!(voice, "end-all-paths", count = count),
        Conclusion::Unfounded => say!(voice, "end-unfounded"),
        Conclusion::ExploresExit => say!(voice, "end-explores-exit"),
        Conclusion::NextDoor => say!(voice, "end-next-door"),
        Conclusion::Halted { halt: Halt::Exit, call, .. } => say!(voice, "end-program-exit", n = call),
        Conclusion::Halted { halt: Halt::Error, last: Some(attempt), call }
            if attempt.cell == Cell::Outside && attempt.call.is_some() =>
        {
            say!(voice, "end-program-outside", who = voice.subject(*call, attempt.pos))
        }
        Conclusion::Halted { halt: Halt::Error, call, .. } => {
            match trace.program().and_then(|program| program.return_line(*call)) {
                Some(line) => say!(voice, "end-program-crash-line", n = call, line = line),
                None => say!(voice, "end-program-crash", n = call),
            }
        }
        Conclusion::Halted { .. } => say!(voice, "end-program-limit", calls = calls),
        Conclusion::StartOutside => say!(voice, "end-start-outside", cell = start),
        Conclusion::StartOnWall => say!(voice, "end-start-on-wall", cell = start),
        Conclusion::ExitWalled => say!(voice, "end-exit-walled"),
        Conclusion::NoWay => say!(voice, "end-no-way"),
        Conclusion::NeedsOtherDirections => {
            say!(voice, "end-other-directions", dirs = voice.dirs(trace.solver.order.dirs()))
        }
        Conclusion::Missed => say!(voice, "end-missed"),
        Conclusion::Crashed => say!(voice, "end-crashed", calls = calls),
        Conclusion::Circle { first, again, cells } => {
            let lap = chain(voice, &cells[..cells.len().min(LAP)], again.pos, cells.len());
            say!(
                voice,
                "end-circle",
                cells = lap,
                again = again.call,
                cell = voice.cell(again.pos),
                first = first.id
            )
        }
        Conclusion::OutOfCalls => {
            let found = Some(trace.stats.count(Outcome::Exit)).filter(|_| trace.solver.goal == Goal::All);
            let so_far = found.map(|count| say!(voice, "end-paths-so-far", count = count));
            return [say!(voice, "end-out-of-calls", calls = calls)].into_iter().chain(so_far).collect();
        }
        Conclusion::ReadOutside { attempt, repaired } => {
            let read = format!("maze[{}][{}]", attempt.pos.row, attempt.pos.col);
            let crash = match attempt.call {
                Some(id) => {
                    say!(voice, "end-read-outside", who = voice.subject(id, attempt.pos), read = read)
                }
                None => say!(voice, "end-read-outside-test", cell = voice.cell(attempt.pos), read = read),
            };
            let waiting = say!(voice, "end-never-return", count = attempt.depth - 1);
            let repaired = repaired
                .map(|(result, calls)| say!(voice, "end-repaired", result = truth(result), calls = calls));
            let remarks = repaired.into_iter().chain([say!(voice, "end-other-languages")]);
            return [format!("{crash} {waiting}")].into_iter().chain(remarks).collect();
        }
    };
    vec![reason]
}

/// What a program said as it crashed, or would say with its usual stack. It is the program's own text, not prose.
pub(crate) fn program_error(voice: Voice, trace: &Trace) -> Option<String> {
    let program = trace.program()?;
    let overflow = program.overflow.as_ref().map(|error| say!(voice, "program-overflow", error = error));
    overflow.or_else(|| Some(format!("{}: {}", say!(voice, "program-error"), program.error.as_ref()?)))
}

/// The mistake, where it first shows, and what it costs.
pub(crate) fn fault(voice: Voice, trace: &Trace) -> Vec<Prose> {
    let Some(Fault { mistake, parting, harm }) = Fault::new(trace) else { return Vec::new() };
    let order = trace.solver.order;
    let dir = voice.dir(order.dirs().first().copied());
    let mut paragraphs =
        vec![say!(voice, mistakes::description(mistake), dir = dir, order = order.to_string())];
    if let Some((step, own, right)) = parting {
        let sound = Trace { solver: trace.solver.repaired(), log: Default::default(), ..trace.clone() };
        paragraphs.push(say!(
            voice,
            "fault-parting",
            step = step,
            happens = sentence::of_step(voice, trace, &own)
        ));
        paragraphs.push(say!(voice, "fault-instead", should = sentence::of_step(voice, &sound, &right)));
    }
    paragraphs.extend(match harm {
        Harm::NoAnswer => None,
        Harm::WrongAnswer { right } => Some(say!(voice, "harm-wrong-answer", right = truth(right))),
        Harm::PathStartsElsewhere(pos) => Some(say!(voice, "harm-starts-elsewhere", cell = voice.cell(pos))),
        Harm::PathCrossesWall(pos) => Some(say!(voice, "harm-crosses-wall", cell = voice.cell(pos))),
        Harm::PathJumps(from, to) => {
            Some(say!(voice, "harm-jumps", from = voice.cell(from), to = voice.cell(to)))
        }
        Harm::WrongCount { found, right } => {
            Some(say!(voice, "harm-wrong-count", found = found, right = right))
        }
        Harm::Hidden { calls } => Some(say!(voice, "harm-hidden", calls = calls)),
        Harm::Invisible => Some(say!(voice, "harm-invisible")),
        Harm::Unknown => Some(say!(voice, "harm-unknown")),
    });
    paragraphs
}
