//! Judges a written answer: finds the correct solver that is nearest to it, and gives credit by parts.

mod align;
mod calls;
mod marks;
mod results;
mod walker;

use self::align::Aligner;
use self::marks::Marked;
use self::walker::Walker;
use super::read::{Answer, Call, Route, unreadable_line};
use crate::base::error::Error;
use crate::base::message::{Message, message};
use crate::course::assignment::{Assignment, Fixed, Part};
use crate::course::doubt::{Doubt, Result};
use crate::course::judgement::{Content, Evidence, Judgement, Slip};
use crate::course::mistake::MistakeId;
use crate::course::style::{CallsOn, Style, reference};
use crate::engine::solve;
use crate::maze::{Axes, Maze};
use crate::solver::{Checks, Goal, Marks, Order, Solver};
use crate::trace::Step;

/// Every style that the assignment allows, the lesson's first.
pub(super) fn styles(fixed: &Fixed, mixed: Option<CallsOn>) -> Vec<Style> {
    fn allowed<T: Copy>(fixed: Option<T>, all: impl IntoIterator<Item = T>) -> Vec<T> {
        fixed.map_or_else(|| all.into_iter().collect(), |only| vec![only])
    }
    let goal = fixed.goal.unwrap_or(Goal::First);
    let checks = allowed(fixed.checks, Checks::ALL.iter().copied())
        .into_iter()
        .map(|checks| (checks, CallsOn::of(checks)));
    let checks: Vec<_> = checks
        .chain(mixed.filter(|_| fixed.checks.is_none()).map(|calls_on| (Checks::BeforeCall, calls_on)))
        .collect();
    let mut styles = Vec::new();
    for axes in allowed(fixed.axes, Axes::ALL.iter().copied()) {
        for marks in allowed(
            if goal == Goal::All { Some(Marks::Unmark) } else { fixed.marks },
            Marks::ALL.iter().copied(),
        ) {
            for &(checks, calls_on) in &checks {
                let solvers = allowed(fixed.order, Order::all()).into_iter().map(|order| Solver {
                    order,
                    checks,
                    marks,
                    goal,
                    ..Solver::default()
                });
                styles.extend(solvers.map(|solver| Style { solver, axes, calls_on }));
            }
        }
    }
    styles
}

/// One part of an answer, judged.
struct Share {
    weight: f64,
    credit: f64,
    slips: Vec<Slip>,
}

pub(crate) fn judge(answer: &Answer, maze: &Maze, assignment: &Assignment) -> Result<Judgement> {
    let mut answer = answer.clone();
    let fixed = Fixed {
        axes: if answer.is_row_first { Some(Axes::RowCol) } else { assignment.fixed.axes },
        ..assignment.fixed
    };
    let mut found =
        (!answer.readings.is_empty()).then(|| calls::nearest(&answer, maze, &fixed, assignment.given_calls));
    // Bare cells that are not exactly the calls, but run from neighbour to neighbour, are meant as a path.
    if answer.is_bare
        && answer.path.is_none()
        && found.as_ref().is_some_and(|found| !found.marked.slips.is_empty())
        && results::looks_like_path(answer.calls())
    {
        if let Some(unread) = answer.unread.first() {
            return Err(Error::new(unreadable_line(unread)).into());
        }
        answer.path = Some((
            answer.calls()[0].line,
            Route::Cells(answer.calls().iter().filter_map(|call| call.pos).collect()),
        ));
        found = None;
    }
    let candidates = found.as_ref().map_or_else(|| styles(&fixed, None), |found| found.styles.clone());
    let own = found.as_ref().filter(|found| !found.marked.slips.is_empty()).map(|found| &found.marked.board);
    let (style, [grid, path]) = results::nearest(&answer, maze, &candidates, own)?;
    let (weights, requires) = (assignment.weights, |part: Part| assignment.require.contains(&part));
    let absent = |weight: f64, what: &'static str| Share {
        weight,
        credit: 0.0,
        slips: vec![Slip {
            id: MistakeId::Incomplete,
            call: None,
            line: None,
            cell: None,
            what: message!(what),
        }],
    };
    let mut shares = match &found {
        Some(found) => call_shares(found, maze, assignment),
        None => {
            let due = [
                (Part::Calls, weights.calls),
                (Part::Outcomes, weights.outcomes),
                (Part::Returns, weights.returns),
            ];
            let is_due = due.iter().any(|&(part, _)| requires(part));
            let weight = due
                .iter()
                .filter(|&&(part, _)| part == Part::Calls || requires(part))
                .map(|(_, weight)| weight)
                .sum();
            is_due.then(|| absent(weight, "slip-no-calls")).into_iter().collect()
        }
    };
    // The calls show the path, and so does the grid.
    let implied = shares
        .first()
        .filter(|_| found.is_some())
        .map(|share| share.credit)
        .or(grid.as_ref().map(|(credit, _)| *credit));
    let judged = |weight: f64, (credit, slips): (f64, Vec<Slip>)| Share { weight, credit, slips };
    shares.extend(
        grid.map(|grid| judged(weights.grid, grid))
            .or_else(|| requires(Part::Grid).then(|| absent(weights.grid, "slip-no-grid"))),
    );
    let implied = implied.filter(|_| !assignment.require.is_empty()).map(|credit| (credit, Vec::new()));
    shares.extend(path.or(implied).map(|path| judged(weights.path, path)));
    let score = shares.iter().map(|share| share.weight * share.credit).sum::<f64>()
        / shares.iter().map(|share| share.weight).sum::<f64>();
    let mut slips: Vec<Slip> = shares.into_iter().flat_map(|share| share.slips).collect();
    slips.sort_by_key(|slip| slip.id == MistakeId::Incomplete && slip.call.is_none());
    if let Some(unread) = answer
        .unread
        .first()
        .filter(|_| slips.is_empty() && found.as_ref().is_some_and(|found| found.marked.has_unread_call))
    {
        return Err(Doubt::RightButUnread { line: unread.0, text: unread.1.clone() });
    }
    let evidence = slips
        .first()
        .map(|slip| evidence(slip, maze, found.as_ref().map_or(&style, |found| &found.asked)))
        .transpose()?;
    Ok(Judgement {
        score,
        style,
        maze: maze.clone(),
        is_one_idea: found
            .as_ref()
            .is_some_and(|found| found.marked.is_one_idea && slips.len() == found.marked.slips.len()),
        slips,
        shows_order: true,
        content: if found.is_some() { Content::Calls } else { Content::GridOrPath },
        reading: reading(&answer, found.as_ref()),
        evidence,
    })
}

/// The credit for the calls, and for their outcomes and values where those are given or required.
fn call_shares(found: &calls::Found, maze: &Maze, assignment: &Assignment) -> Vec<Share> {
    let Marked { slips, right, due, silent, .. } = &found.marked;
    // A slip may cut the search short. What follows is right, but it is not the whole task.
    let whole =
        solve::count(maze, &Solver { marks: Marks::Keep, ..found.asked.solver }, solve::default_budget(maze))
            .0
            .calls as usize;
    let given = assignment.given_calls.min(due.saturating_sub(1));
    let due = (*due).max(if slips.is_empty() { 0 } else { whole / 2 });
    let credit =
        |right: usize| found.factor * right.saturating_sub(given) as f64 / (due - given).max(1) as f64;
    let mut shares =
        vec![Share { weight: assignment.weights.calls, credit: credit(right[0]), slips: slips.clone() }];
    let parts = [
        (Part::Outcomes, assignment.weights.outcomes, MistakeId::WrongOutcome, "slip-no-outcome"),
        (Part::Returns, assignment.weights.returns, MistakeId::WrongReturn, "slip-no-value"),
    ];
    for (index, (part, weight, id, what)) in parts.into_iter().enumerate() {
        if assignment.require.contains(&part) {
            let lacking = silent[index].map(|at| {
                let call = found.calls[at];
                let what = message!(what, n = at + 1, cell = call.pos.unwrap_or_default());
                Slip {
                    id: MistakeId::Incomplete,
                    call: None,
                    line: Some(call.line).filter(|&line| line > 0),
                    cell: None,
                    what,
                }
            });
            shares.push(Share {
                weight,
                credit: credit(right[index + 1]),
                slips: lacking.into_iter().collect(),
            });
        } else {
            // What is not required can only cost where it is wrong.
            let wrong = slips.iter().filter(|slip| slip.id == id).count();
            shares.extend((wrong > 0).then(|| Share {
                weight,
                credit: credit(right[0].saturating_sub(wrong)),
                slips: Vec::new(),
            }));
        }
    }
    shares
}

fn evidence(slip: &Slip, maze: &Maze, style: &Style) -> Result<Box<Evidence>> {
    let right = reference(maze, style)?;
    let is_there = |step: &Step| match step {
        Step::Attempt(attempt) => {
            slip.call.is_some()
                && attempt.call == slip.call
                && !(slip.id == MistakeId::WrongReturn && attempt.explores())
        }
        Step::Return(ret) => Some(ret.frame.id) == slip.call,
    };
    let own_step = right.cursor().position(|step| is_there(&step));
    // Going on from the wrong frame, or after the exit, is explained by the return just before.
    let step = match (slip.id, own_step) {
        (MistakeId::WrongResume | MistakeId::NoBacktrack, Some(index)) => {
            let before = right
                .cursor()
                .take(index)
                .enumerate()
                .filter(|(_, step)| matches!(step, Step::Return(_)))
                .last();
            Some(before.filter(|(at, _)| index - at <= 4).map_or(index, |(at, _)| at))
        }
        (MistakeId::ResultDropped, Some(index)) => Some(index + 1),
        (_, index) => index,
    };
    Ok(Box::new(Evidence { step: step.map(|index| index as u32 + 1), right, own: None }))
}

fn reading(answer: &Answer, found: Option<&calls::Found>) -> Vec<Message> {
    let mut reading = Vec::new();
    if let Some(calls) = found.map(|found| &found.calls) {
        let count = |has: fn(&Call) -> bool| calls.iter().filter(|call| has(call)).count();
        reading.push(message!(
            "read-calls",
            calls = calls.len(),
            outcomes = count(|call| call.claim.is_some()),
            values = count(|call| call.value.is_some())
        ));
    }
    reading.extend(answer.grid.as_ref().map(|_| message!("read-grid")));
    reading.extend(answer.path.as_ref().map(|(_, route)| match route {
        Route::Cells(cells) if cells.is_empty() => message!("read-no-path"),
        Route::Cells(cells) => message!("read-path", count = cells.len()),
        Route::Moves(moves) => message!("read-moves", count = moves.len()),
    }));
    reading.extend(answer.unread.iter().map(unreadable_line));
    let lines: Vec<String> = answer.passed_over.iter().take(10).map(usize::to_string).collect();
    reading.extend((!lines.is_empty()).then(|| message!("read-passed-over", lines = lines.join(", "))));
    reading
}

/// Whether the answer has no slip on this maze. Most mazes are ruled out without the work of judging.
pub(crate) fn is_right_on(answer: &Answer, maze: &Maze, assignment: &Assignment) -> bool {
    let fixed = &assignment.fixed;
    let are_its_calls = |calls: &Vec<Call>| {
        let fits = |calls: &Vec<Call>| is_exactly(calls, maze, fixed);
        fits(calls) || calls::with_given(calls, maze, fixed, assignment.given_calls)[1..].iter().any(fits)
    };
    let may_fit = answer.readings.iter().any(are_its_calls) || results::may_fit(answer, maze);
    // A part that is missing is missing on every maze, and so tells nothing.
    let lenient = Assignment { fixed: *fixed, given_calls: assignment.given_calls, ..Assignment::default() };
    may_fit && judge(answer, maze, &lenient).is_ok_and(|judgement| judgement.slips.is_empty())
}

/// Whether the calls are just those of an allowed style. Much quicker than judging them.
pub(super) fn is_exactly(calls: &[Call], maze: &Maze, fixed: &Fixed) -> bool {
    let styles = styles(fixed, None);
    let mut walker = Walker::new(maze, &styles[0]);
    styles.iter().any(|style| {
        walker.restart(style);
        Aligner::new(&mut walker, calls, style.axes).run(0) && walker.peek().is_none()
    })
}
