//! Finds the list of calls and the style that fit each other with the fewest slips.
//!
//! There are hundreds of candidates, and aligning a wrong one to its end is slow. So the search goes
//! in rounds, each of which allows more slips to fewer candidates.

use std::collections::HashSet;

use super::align::Aligner;
use super::check::{CheckedCalls, check};
use super::deviation::{Deviation, Parting};
use super::styles;
use super::walker::Walker;
use crate::answer::read::WrittenCall;
use crate::course::assignment::Fixed;
use crate::course::style::{CallsOn, Style};
use crate::engine::solve;
use crate::maze::{Axes, Cell, Maze};
use crate::solver::{Checks, Solver};
use crate::trace::Outcome;

struct Round {
    max_slips: usize,
    /// How many of the best candidates go on to the next round.
    survivors: usize,
}

const EARLY_ROUNDS: [Round; 3] = [
    Round { max_slips: 0, survivors: usize::MAX },
    Round { max_slips: 1, survivors: 24 },
    Round { max_slips: 5, survivors: 4 },
];
/// The slips allowed in the last round. An answer with more is not followed to its end.
const MAX_SLIPS: usize = 200;
/// An early slip stops every style alike, so this many of the most usual always go on.
const USUAL_CANDIDATES: usize = 2;
/// Up to so many unreadable lines do not count against a round's slips.
const MAX_UNREAD: usize = 50;
/// A gap is one slip, but ranks as one more for every so many calls in it.
const OMITTED_CALLS_PER_SLIP: usize = 4;
/// The calls that are counted beyond an answer's end.
const MAX_MISSING: usize = 100_000;
/// Styles in which the answer lacks so many calls more than it has are equally far from it.
const MISSING_WHILE_RANKING: usize = 400;

pub(super) struct Fit {
    pub written: Vec<WrittenCall>,
    /// The calls, checked in the first of the styles.
    pub checked: CheckedCalls,
    /// The styles that fit equally well, the likeliest first.
    pub styles: Vec<Style>,
}

/// `result` is what the answer says the whole search returns.
pub(super) fn best_fit(
    call_lists: &[Vec<WrittenCall>],
    result: Option<bool>,
    maze: &Maze,
    fixed: &Fixed,
) -> Fit {
    let candidates = candidates(call_lists, maze, fixed);
    let mut search = Search { call_lists, result, maze, walker: Walker::new(maze, &candidates[0].style) };
    let best = search.narrow_down(candidates);

    let Candidate { list, style } = best[0];
    let mut aligner = Aligner::new(&mut search.walker, &call_lists[list], &style);
    aligner.run(MAX_SLIPS);
    Fit {
        written: call_lists[list].clone(),
        checked: check(&mut aligner, maze, result, MAX_MISSING),
        styles: best.into_iter().map(|candidate| candidate.style).collect(),
    }
}

/// Whether the calls are just those of an allowed style. Much quicker than judging them.
pub(super) fn fits_exactly(calls: &[WrittenCall], maze: &Maze, fixed: &Fixed) -> bool {
    let styles = styles::allowed(fixed);
    let mut walker = Walker::new(maze, &styles[0]);
    styles.iter().any(|style| Aligner::new(&mut walker, calls, style).run(0) && walker.peek().is_none())
}

/// How many calls are right in a style before the first that is not.
pub(super) fn agreeing(calls: &[WrittenCall], maze: &Maze, style: &Style) -> usize {
    let mut walker = Walker::new(maze, style);
    let mut aligner = Aligner::new(&mut walker, calls, style);
    aligner.run(0);
    calls.len() - aligner.calls_left()
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct Candidate {
    /// The index of a list of calls.
    list: usize,
    style: Style,
}

/// The most usual come first.
fn candidates(call_lists: &[Vec<WrittenCall>], maze: &Maze, fixed: &Fixed) -> Vec<Candidate> {
    let mut candidates = Vec::new();
    for axes in styles::axes(fixed) {
        let fixed = Fixed { axes: Some(axes), ..*fixed };
        for (list, calls) in call_lists.iter().enumerate() {
            let styles = styles::allowed_with(&fixed, mixed_calls(calls, maze, axes));
            candidates.extend(styles.into_iter().map(|style| Candidate { list, style }));
        }
    }
    candidates
}

/// The kinds of rejected cell that an answer calls on, if it has some kinds and leaves others out entirely.
fn mixed_calls(calls: &[WrittenCall], maze: &Maze, axes: Axes) -> Option<CallsOn> {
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

/// How badly a candidate fits. Less is better, and an earlier variant or field decides first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Misfit {
    Aligned { slips: usize, wrong_calls: usize, contradicts_result: bool, due_calls: usize },
    Stuck { calls_left: usize },
}

struct Ranked {
    candidate: Candidate,
    misfit: Misfit,
}

struct Search<'a> {
    call_lists: &'a [Vec<WrittenCall>],
    result: Option<bool>,
    maze: &'a Maze,
    walker: Walker<'a>,
}

impl Search<'_> {
    /// The candidates that tie for the best fit, in the order in which they came.
    fn narrow_down(&mut self, mut candidates: Vec<Candidate>) -> Vec<Candidate> {
        for Round { max_slips, survivors } in EARLY_ROUNDS {
            let ranking = self.rank(&candidates, max_slips);
            if matches!(ranking[0].misfit, Misfit::Aligned { slips, .. } if slips <= max_slips) {
                return tied_for_first(&ranking);
            }
            let mut kept: Vec<Candidate> =
                ranking.iter().take(survivors).map(|each| each.candidate).collect();
            kept.extend(candidates.iter().take(USUAL_CANDIDATES));
            candidates.retain(|candidate| kept.contains(candidate));
        }
        tied_for_first(&self.rank(&candidates, MAX_SLIPS))
    }

    /// The best first.
    fn rank(&mut self, candidates: &[Candidate], max_slips: usize) -> Vec<Ranked> {
        let ranked = |&candidate: &Candidate| Ranked { candidate, misfit: self.misfit(candidate, max_slips) };
        let mut ranking: Vec<Ranked> = candidates.iter().map(ranked).collect();
        ranking.sort_by_key(|each| each.misfit);
        ranking
    }

    fn misfit(&mut self, Candidate { list, style }: Candidate, max_slips: usize) -> Misfit {
        let calls = &self.call_lists[list];
        let unread = calls.iter().filter(|call| call.pos.is_none()).count().min(MAX_UNREAD);
        let mut aligner = Aligner::new(&mut self.walker, calls, &style);
        if !aligner.run(max_slips + unread) || leaves_out_a_single_call(&style, self.maze) {
            return Misfit::Stuck { calls_left: aligner.calls_left() };
        }
        let for_gaps: usize = aligner.partings.iter().map(extra_slips_for_gap).sum();
        let checked = check(&mut aligner, self.maze, self.result, calls.len() + MISSING_WHILE_RANKING);
        let stated_result = self.result.or(calls[0].value);
        Misfit::Aligned {
            slips: checked.slips.len() + for_gaps,
            wrong_calls: calls.len() - checked.right.calls,
            contradicts_result: stated_result.is_some_and(|stated| stated != checked.result),
            due_calls: checked.due,
        }
    }
}

fn tied_for_first(ranking: &[Ranked]) -> Vec<Candidate> {
    ranking.iter().take_while(|each| each.misfit == ranking[0].misfit).map(|each| each.candidate).collect()
}

fn extra_slips_for_gap(parting: &Parting) -> usize {
    match parting.deviation {
        Deviation::Omit(count) => count / OMITTED_CALLS_PER_SLIP,
        _ => 0,
    }
}

/// Whether a mixed style leaves out a kind of call of which this maze has just one. That is a slip:
/// only leaving out several of a kind shows that the solver tests for it before the call.
fn leaves_out_a_single_call(style: &Style, maze: &Maze) -> bool {
    if !style.calls_on.is_mixed() {
        return false;
    }
    let calling_on_all = Solver { checks: Checks::OnEntry, ..style.solver };
    let (stats, _) = solve::count(maze, &calling_on_all, solve::calls_with_marks_kept(maze));
    [Outcome::OutOfBounds, Outcome::Wall, Outcome::Visited]
        .into_iter()
        .any(|kind| !style.calls_on.includes(kind) && stats.count(kind) == 1)
}
