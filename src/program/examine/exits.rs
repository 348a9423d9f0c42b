//! Where a program's exit is, when nothing says: a correct program may aim for any cell.

use std::collections::{BTreeSet, HashMap};

use super::hypothesis::Ends;
use super::results::Results;
use super::setup::Setup;
use crate::course::doubt::Result;
use crate::maze::{Cell, Pos};
use crate::program::infer::behaviour::Behaviour;
use crate::program::infer::reading::ExitsFrom;
use crate::program::infer::signal::Signal;
use crate::program::infer::tester::TEST_CALLS;
use crate::program::infer::trial::Trial;
use crate::program::instrument::lines::Mark;
use crate::program::project::Project;
use crate::program::syntax::cells::indexed;
use crate::program::syntax::node::Node;
use crate::program::syntax::source::Source;
use crate::program::syntax::tree::{children, nodes};

fn is_next_to(pos: Pos, corner: Pos) -> bool {
    pos.row.abs_diff(corner.row).max(pos.col.abs_diff(corner.col)) == 1
}

/// A cell on which the program succeeds, and which may be an exit for all that we know.
pub(super) fn possible_exit(results: &Results) -> Option<Pos> {
    let Results { reading, behaviour, trials, .. } = results;
    let own = &reading.own;
    let success = |trial: &Trial| {
        let call = behaviour.origin(trial)?;
        let is_new_floor =
            call.parent.is_some() && !call.is_repeat && trial.maze.grid.get(call.pos) != Cell::Wall;
        // A solver that tests on entry finds its exit in a call that makes no others.
        (is_new_floor && (!call.makes_calls() || !behaviour.style.calls_on.wall)).then_some(call.pos)
    };
    let cells: BTreeSet<Pos> = trials.iter().filter_map(success).filter(|pos| !own.is_exit(*pos)).collect();
    // "or" in place of "and" makes the last row and the last column succeed, and nothing else.
    let corner = own.exits()[0];
    let (in_row, in_col) = (|pos: &Pos| pos.row == corner.row, |pos: &Pos| pos.col == corner.col);
    let is_or = cells.iter().any(in_row)
        && cells.iter().any(in_col)
        && cells.iter().all(|pos| in_row(pos) || in_col(pos));
    // The one cell beside the corner has a question of its own.
    let is_beside = cells.len() == 1 && cells.iter().all(|&pos| is_next_to(pos, corner));
    if reading.exits_from != ExitsFrom::Guess || is_or || is_beside {
        return None;
    }
    // Stepping off the edge can't be the way out of a maze whose start is on it.
    let starts_on_edge = own.grid.border().any(|pos| pos == own.start);
    cells.into_iter().find(|&pos| own.grid.index(pos).is_some() || !starts_on_edge)
}

/// The other ends that the runs suggest.
pub(super) fn others(setup: &Setup, results: &Results) -> Result<Vec<Ends>> {
    let Results { reading, behaviour, trials, .. } = results;
    if reading.exits_from == ExitsFrom::Teacher {
        return Ok(Vec::new());
    }
    // An S may stand for salida or sortie. It is the exit of a program that starts elsewhere and succeeds on it.
    let is_other_start = |&start: &Pos| {
        setup.tester.settings.start.is_none() && start != reading.own.start && reading.own.grid.is_open(start)
    };
    let start = trials.iter().find_map(|trial| Some(trial.calls.first()?.pos)).filter(is_other_start);
    // A program that succeeds on these exits, and nowhere else, is not looking for others.
    let is_settled = results.succeeds_only_on_its_exit() && behaviour.style.calls_on.wall;
    let exits = if is_settled || behaviour.dirs.is_empty() { Vec::new() } else { own_exits(setup, results)? };
    Ok(start.map(Ends::StartingAt).into_iter().chain(exits.into_iter().map(Ends::Exits)).collect())
}

/// A void function's exit is an open cell on which something runs that runs on no other cell.
fn cells_apart<'a>(trials: impl Iterator<Item = &'a Trial>) -> BTreeSet<Pos> {
    // `None` for a mark that is seen on several cells.
    let mut cells: HashMap<Mark, Option<Pos>> = HashMap::new();
    for trial in trials {
        for call in trial.calls.iter().take(5000) {
            let own = Some(call.pos).filter(|&pos| trial.maze.grid.is_open(pos));
            for &mark in &call.marks {
                cells.entry(mark).and_modify(|known| *known = known.filter(|_| *known == own)).or_insert(own);
            }
        }
    }
    cells.into_values().flatten().collect()
}

/// The cell on which a run succeeds, or from which it steps outside to succeed.
fn success_cell(trial: &Trial, behaviour: &Behaviour) -> Option<Pos> {
    // Success on a wall is no evidence of an exit.
    let call = behaviour.origin(trial).filter(|call| trial.maze.grid.get(call.pos) != Cell::Wall)?;
    Some(match call.parent {
        Some(parent) if trial.maze.grid.index(call.pos).is_none() => trial.calls[parent].pos,
        _ => call.pos,
    })
}

/// The exits that the program itself seems to aim for, if they are not those of the reading.
fn own_exits(setup: &Setup, results: &Results) -> Result<Vec<Vec<Pos>>> {
    let Results { reading, behaviour, trials, .. } = results;
    // With every free cell open, a search finds its exit wherever that is.
    let mut open = reading.own.clone();
    reading
        .own
        .grid
        .positions()
        .zip(&reading.free)
        .filter(|(_, free)| **free)
        .for_each(|(pos, _)| open.grid.set(pos, Cell::Open));
    let open = setup.tester.trial(reading, &open, TEST_CALLS)?;
    let (grid, all) = (&reading.own.grid, || trials.iter().chain([&open]));
    let mut cells: BTreeSet<Pos> = all().filter_map(|trial| success_cell(trial, behaviour)).collect();
    if !matches!(behaviour.signal, Signal::Value { .. }) {
        cells.extend(cells_apart(all()));
    }
    // A wall that no test maze opens can be reached only by a mistake.
    cells.retain(|&pos| open.maze.grid.is_open(pos) && pos != reading.own.start);
    let Some(&first) = cells.first() else { return Ok(Vec::new()) };
    let mut exits: Vec<Vec<Pos>> = if cells.len() == 1 { vec![vec![first]] } else { Vec::new() };
    // A caller that tests for the exit succeeds next to it.
    for exit in first.neighbours() {
        let is_next_to_all =
            grid.index(exit).is_some() && cells.iter().all(|cell| cell.dir_to(exit).is_some());
        if is_next_to_all && open.calls.iter().all(|call| call.pos != exit) {
            exits.push(vec![exit]);
        }
    }
    let on_border = |pos: &Pos| grid.border().any(|each| each == *pos);
    if cells.len() > 1 && cells.iter().all(on_border) && !on_border(&reading.own.start) {
        exits.push(
            grid.border()
                .filter(|&pos| grid.is_open(pos) || reading.free[grid.index(pos).unwrap_or(0)])
                .collect(),
        );
    }
    if (2..=3).contains(&cells.len()) {
        exits.push(cells.into_iter().collect());
    }
    exits.retain(|exits| exits != reading.own.exits());
    exits.truncate(3);
    Ok(exits)
}

/// Whether a comparison that comes out true on the exit names that cell, as `r == goalRow` does and `r == n - 2` does not.
fn names_its_exit(project: &Project, Results { behaviour, trials, .. }: &Results) -> bool {
    let marks = trials.iter().filter_map(|trial| behaviour.origin(trial)).flat_map(|call| &call.marks);
    let sites: BTreeSet<usize> = marks.filter(|mark| mark.is_outcome()).map(|mark| mark.site()).collect();
    let limit = |index: usize| {
        let site =
            project.sites.get(index).filter(|site| site.test().is_some_and(|test| !test.reads_cell))?;
        let source = &project.sources[site.source];
        let test = source.node_at(&site.range);
        let is_equality = test.child(1).is_some_and(|sign| sign.kind().starts_with("=="));
        Some((source, children(test).pop().filter(|_| is_equality)?))
    };
    let is_name = |(source, limit): (&Source, Node)| {
        indexed(source, limit).is_some() || nodes(limit).all(|part| source.of(part).parse::<i32>().is_err())
    };
    let limits: Vec<_> = sites.into_iter().filter_map(limit).collect();
    !limits.is_empty() && limits.into_iter().all(is_name)
}

/// The exit of a program that aims next to the far corner, which may as well be a slip of one.
pub(super) fn beside_corner(project: &Project, results: &Results) -> Option<Pos> {
    let own = &results.reading.own;
    let (corner, &[exit]) = (own.grid.corner(), own.exits()) else { return None };
    let may_be_slip = results.reading.exits_from == ExitsFrom::Guess
        && own.start == Pos::default()
        && own.grid.is_open(corner)
        && is_next_to(exit, corner);
    (may_be_slip && !names_its_exit(project, results)).then_some(exit)
}
