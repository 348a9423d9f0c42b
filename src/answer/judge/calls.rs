//! Finds the style, and the reading of a list of calls, that need the fewest slips.

use std::collections::HashSet;

use super::align::{Aligner, Repair};
use super::marks::{Marked, mark};
use super::styles;
use super::walker::Walker;
use crate::answer::read::{Answer, Call};
use crate::base::message::message;
use crate::course::assignment::Fixed;
use crate::course::judgement::Slip;
use crate::course::mistake::MistakeId;
use crate::course::style::{CallsOn, Style};
use crate::engine::solve;
use crate::explain::{Outline, RowKind, View};
use crate::maze::{Axes, Cell, Maze};
use crate::solver::{Checks, Order, Solver};
use crate::trace::Outcome;

/// Rounds of alignment: the slips allowed, and how many candidates go on to the next round.
const ROUNDS: [(usize, usize); 4] = [(0, usize::MAX), (1, 24), (5, 4), (200, 1)];
/// The credit that is kept by right work in a style other than the one that was set.
const OTHER_STYLE: f64 = 0.7;
/// Less, for leaving out all the rejected calls, which are most of the work.
const OTHER_CHECKS: f64 = 0.5;

pub(super) struct Found {
    pub calls: Vec<Call>,
    pub marked: Marked,
    /// The styles that fit equally well, the likeliest first.
    pub styles: Vec<Style>,
    /// The allowed style that is nearest.
    pub asked: Style,
    pub factor: f64,
}

/// The kinds of rejected cell that an answer has, if it has some kinds and leaves others out entirely.
fn mixed(calls: &[Call], maze: &Maze, axes: Axes) -> Option<CallsOn> {
    let (mut kinds, mut seen) = (CallsOn::NONE, HashSet::new());
    for pos in calls.iter().filter_map(|call| call.pos).map(|pos| axes.apply(pos)) {
        match maze.grid.get(pos) {
            Cell::Outside => kinds.outside = true,
            Cell::Wall => kinds.wall = true,
            _ => kinds.visited |= !seen.insert(pos),
        }
    }
    kinds.is_mixed().then_some(kinds)
}

/// Leaving out one call is a slip. Only leaving out several of a kind shows where the checks are.
fn is_a_habit(maze: &Maze, style: &Style) -> bool {
    let (stats, _) =
        solve::count(maze, &Solver { checks: Checks::OnEntry, ..style.solver }, solve::default_budget(maze));
    let kinds = [Outcome::OutOfBounds, Outcome::Wall, Outcome::Visited];
    !style.calls_on.is_mixed()
        || kinds.iter().all(|&kind| style.calls_on.includes(kind) || stats.count(kind) != 1)
}

fn search(answer: &Answer, readings: &[Vec<Call>], maze: &Maze, fixed: &Fixed) -> Found {
    let mut candidates: Vec<(&Vec<Call>, Style)> = Vec::new();
    for &axes in Axes::ALL.iter().filter(|&&axes| fixed.axes.is_none_or(|only| only == axes)) {
        for calls in readings {
            let allowed = styles(&Fixed { axes: Some(axes), ..*fixed }, mixed(calls, maze, axes));
            candidates.extend(allowed.into_iter().map(|style| (calls, style)));
        }
    }
    let mut walker = Walker::new(maze, &candidates[0].1);
    for (round, (limit, survivors)) in ROUNDS.into_iter().enumerate() {
        // Lower is better: not reaching the end, the slips, the written calls that are wrong,
        // ending with another result than the answer's own, and the calls that are due.
        let mut rank = |&(calls, style): &(&Vec<Call>, Style)| {
            walker.restart(&style);
            let mut aligner = Aligner::new(&mut walker, calls, style.axes);
            let unread = calls.iter().filter(|call| call.pos.is_none()).count().min(50);
            if !aligner.run(limit + unread) || !is_a_habit(maze, &style) {
                return (true, 0, calls.len() - aligner.index, false, 0);
            }
            let omitted = aligner
                .partings
                .iter()
                .map(|parting| if let Repair::Omit(count) = parting.repair { count / 4 } else { 0 })
                .sum::<usize>();
            let marked = mark(&mut aligner, calls, maze, &style, answer.result);
            (
                false,
                marked.slips.len() + omitted,
                calls.len() - marked.right[0],
                answer.result.or(calls[0].value).is_some_and(|said| said != aligner.walker.status.result),
                marked.due,
            )
        };
        let mut ranked: Vec<_> = candidates.iter().map(|candidate| (rank(candidate), *candidate)).collect();
        let best = ranked.iter().map(|(rank, _)| *rank).min().unwrap_or_default();
        if (!best.0 && best.1 <= limit) || round + 1 == ROUNDS.len() {
            candidates = ranked
                .into_iter()
                .filter(|(rank, _)| *rank == best)
                .map(|(_, candidate)| candidate)
                .collect();
            break;
        }
        // An early slip stops every style alike, so the first few of the usual styles always go on.
        let usual: Vec<_> = candidates.iter().take(2).copied().collect();
        ranked.sort_by_key(|(rank, _)| *rank);
        let kept: Vec<_> = ranked.into_iter().take(survivors).map(|(_, candidate)| candidate).collect();
        candidates.retain(|(calls, style)| {
            kept.iter().chain(&usual).any(|(own, each)| std::ptr::eq(*own, *calls) && each == style)
        });
    }
    let (calls, style) = candidates[0];
    walker.restart(&style);
    let mut aligner = Aligner::new(&mut walker, calls, style.axes);
    aligner.run(ROUNDS[ROUNDS.len() - 1].0);
    let marked = mark(&mut aligner, calls, maze, &style, answer.result);
    Found {
        calls: calls.clone(),
        marked,
        styles: candidates.into_iter().map(|(_, style)| style).collect(),
        asked: style,
        factor: 1.0,
    }
}

/// The calls as they stand, and after those that the worksheet filled in, wherever among them they may begin.
pub(super) fn with_given(calls: &[Call], maze: &Maze, fixed: &Fixed, given: usize) -> Vec<Vec<Call>> {
    let style = styles(fixed, None)[0];
    let right = if given > 0 { crate::course::style::reference(maze, &style).ok() } else { None };
    let rows = right.iter().flat_map(|right| Outline::new(right, View::default())).filter_map(|row| {
        let RowKind::Call(row) = row.kind else { return None };
        let claim = Some(row.attempt.finding.into());
        Some(Call {
            pos: Some(style.axes.apply(row.attempt.pos)),
            claim,
            value: row.returned,
            number: Some(row.attempt.call?),
            ..Call::default()
        })
    });
    let rows: Vec<Call> = rows.take(given + 1).collect();
    let could_begin = |index: &usize| {
        calls[0].number.map_or(rows[*index].pos == calls[0].pos, |number| number as usize == index + 1)
    };
    [0].into_iter()
        .chain((1..rows.len()).filter(could_begin))
        .map(|skipped| [&rows[..skipped], calls].concat())
        .collect()
}

/// Whether the calls are just those of a solver that never tries one of the directions.
fn lacks_a_direction(calls: &[Call], maze: &Maze, fixed: &Fixed) -> bool {
    let orders = fixed.order.map_or_else(|| Order::all().collect(), |only| vec![only]);
    let without =
        |order: &Order, slot: usize| Order::new(&[&order.dirs()[..slot], &order.dirs()[slot + 1..]].concat());
    let shorter: HashSet<Order> = orders
        .iter()
        .flat_map(|order| (0..order.dirs().len()).filter_map(move |slot| without(order, slot)))
        .collect();
    shorter.into_iter().any(|order| super::is_exactly(calls, maze, &Fixed { order: Some(order), ..*fixed }))
}

pub(super) fn nearest(answer: &Answer, maze: &Maze, fixed: &Fixed, given: usize) -> Found {
    let readings: Vec<Vec<Call>> =
        answer.readings.iter().flat_map(|calls| with_given(calls, maze, fixed, given)).collect();
    let mut asked = search(answer, &readings, maze, fixed);
    if asked.marked.slips.len() > 1 && lacks_a_direction(&asked.calls, maze, fixed) {
        (asked.marked.slips[0].id, asked.marked.is_one_idea) = (MistakeId::MissingDirection, true);
        return asked;
    }
    let free =
        Fixed { goal: fixed.goal, axes: fixed.axes.filter(|_| answer.is_row_first), ..Fixed::default() };
    let Some(first) = asked.marked.slips.first().filter(|_| free != *fixed) else { return asked };
    // Work that is right in a style that was not set has one misconception, not many slips.
    let mut other = search(answer, &readings, maze, &free);
    let distance = |style: &Style| {
        let Solver { order, marks, .. } = style.solver;
        let set = asked.asked;
        [
            style.calls_on != set.calls_on && fixed.checks.is_some(),
            order != set.solver.order && fixed.order.is_some(),
            style.axes != set.axes && fixed.axes.is_some(),
            marks != set.solver.marks && fixed.marks.is_some(),
        ]
    };
    other.styles.sort_by_key(|style| distance(style).iter().filter(|&&differs| differs).count());
    let (id, what, factor) = match distance(&other.styles[0]) {
        _ if other.marked.slips.len() * 2 >= asked.marked.slips.len() => return asked,
        _ if !other.marked.slips.is_empty() && other.marked.slips.len() + 2 >= asked.marked.slips.len() => {
            return asked;
        }
        [true, ..] if other.styles[0].calls_on != CallsOn::ALL => {
            (MistakeId::SkippedCall, "slip-other-checks", OTHER_CHECKS)
        }
        [true, ..] => (MistakeId::ExtraCall, "slip-other-checks", OTHER_STYLE),
        [_, true, ..] => (MistakeId::WrongOrder, "slip-other-order", OTHER_STYLE),
        [_, _, true, _] => (MistakeId::WrongStep, "slip-other-axes", OTHER_STYLE),
        [.., true] => (MistakeId::WrongOutcome, "slip-other-marks", OTHER_STYLE),
        _ => return asked,
    };
    // One skipped call can also be read as another order. It stays one slip.
    if asked.marked.slips.len() == 1 && id != MistakeId::WrongOrder
        || asked.marked.slips.len() == 1 && first.id != MistakeId::WrongStep
    {
        return asked;
    }
    let what = message!(what, order = other.styles[0].solver.order);
    other.marked.is_one_idea = other.marked.slips.is_empty();
    other.marked.slips.insert(0, Slip { id, what, ..first.clone() });
    let own_credit = asked.marked.right[0] as f64 / asked.marked.due.max(1) as f64;
    Found { asked: asked.asked, factor: factor.max(own_credit.min(0.9)), ..other }
}
