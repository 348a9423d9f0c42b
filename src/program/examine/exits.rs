//! Where a program's exit is, when nothing says: a correct program may aim for any cell.

use std::collections::{BTreeSet, HashMap};

use tree_sitter::Node;

use super::examination::Examination;
use super::experiment::Experiment;
use crate::course::doubt::{ProgramDoubt, Result};
use crate::course::mistake::MistakeId;
use crate::maze::{Cell, Maze, Pos};
use crate::program::diagnose::fault::Findings;
use crate::program::infer::behaviour::Behaviour;
use crate::program::infer::reading::{ExitsFrom, Reading};
use crate::program::infer::signal::Signal;
use crate::program::infer::tester::TEST_CALLS;
use crate::program::infer::trial::Trial;
use crate::program::instrument::lines::Mark;
use crate::program::project::Project;
use crate::program::syntax::source::Source;
use crate::program::syntax::tree::{children, nodes};

fn is_next_to(pos: Pos, corner: Pos) -> bool {
    pos.row.abs_diff(corner.row).max(pos.col.abs_diff(corner.col)) == 1
}

/// A cell on which the program succeeds, and which may be an exit for all that we know.
pub(super) fn possible_exit(examination: &Examination) -> Option<Pos> {
    let Examination { reading, behaviour, trials, .. } = examination;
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
    // So does "size - 2" for the one cell beside the corner, which `settle_exit` has decided.
    let is_beside = cells.len() == 1 && cells.iter().all(|&pos| is_next_to(pos, corner));
    if reading.exits_from != ExitsFrom::Guess || is_or || is_beside {
        return None;
    }
    // Stepping off the edge can't be the way out of a maze whose start is on it.
    let starts_on_edge = own.grid.border().any(|pos| pos == own.start);
    cells.into_iter().find(|&pos| own.grid.index(pos).is_some() || !starts_on_edge)
}

/// An S may stand for salida or sortie. It is the exit of a program that starts elsewhere and succeeds on it.
pub(super) fn with_ends_swapped(experiment: &Experiment, examination: Examination) -> Result<Examination> {
    let (reading, own) = (&examination.reading, &examination.reading.own);
    let start = examination.trials.iter().find_map(|trial| Some(trial.calls.first()?.pos));
    let is_left_to_us =
        experiment.tester.settings.start.is_none() && reading.exits_from != ExitsFrom::Teacher;
    let Some(start) = start.filter(|&start| is_left_to_us && start != own.start && own.grid.is_open(start))
    else {
        return Ok(examination);
    };
    let own = Maze::new(own.grid.clone(), start, vec![own.start], own.origin.clone());
    let swapped = experiment.under(Reading { own, exits_from: ExitsFrom::Markers, ..reading.clone() })?;
    // A program that only passes by makes calls from that cell.
    let stops_there =
        swapped.trials.iter().all(|trial| trial.explorers().all(|call| !trial.maze.is_exit(call.pos)));
    Ok(if swapped.is_correct() || (stops_there && swapped.succeeds_on_its_exit()) {
        swapped
    } else {
        examination
    })
}

fn is_about_exit(examination: &Examination) -> bool {
    matches!(examination.findings, Findings::Unclear(_))
        || examination.findings.mistake() == Some(MistakeId::ExitTest)
}

/// Whether the program does better under the exits of `other`.
fn does_better(usual: &Examination, other: &Examination) -> bool {
    // A few cells are the exits only if that explains everything. They may as well be part of an edge.
    let are_few = (2..=3).contains(&other.reading.own.exits().len());
    let may_explain = !are_few && !usual.succeeds_on_its_exit() && !is_about_exit(other);
    other.is_correct() || (may_explain && (is_about_exit(usual) || other.score() > usual.score()))
}

/// The examination under the exit that suits the program best.
pub(super) fn with_best_exit(experiment: &Experiment, mut examination: Examination) -> Result<Examination> {
    // A program that succeeds on these exits, and nowhere else, is not looking for others.
    let is_astray =
        |trial: &Trial| examination.behaviour.origin(trial).is_some_and(|call| !trial.maze.is_exit(call.pos));
    let is_settled = examination.succeeds_on_its_exit()
        && !examination.trials.iter().any(is_astray)
        && examination.behaviour.style.calls_on.wall;
    if examination.has_right_search() || is_settled {
        return Ok(examination);
    }
    let reading = examination.reading.clone();
    for exits in own_exits(experiment, &examination)? {
        let own = Maze::new(reading.own.grid.clone(), reading.own.start, exits, reading.own.origin.clone());
        let other = experiment.under(Reading { own, ..reading.clone() })?;
        if !examination.is_correct() && does_better(&examination, &other) {
            examination = settle_exit(experiment.project(), examination, other);
        }
    }
    Ok(examination)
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
    let call = behaviour.origin(trial)?;
    Some(match call.parent {
        Some(parent) if trial.maze.grid.index(call.pos).is_none() => trial.calls[parent].pos,
        _ => call.pos,
    })
}

/// The exits that the program itself seems to aim for, if they are not those of the reading.
fn own_exits(experiment: &Experiment, examination: &Examination) -> Result<Vec<Vec<Pos>>> {
    let Examination { reading, behaviour, trials, .. } = examination;
    if reading.exits_from == ExitsFrom::Teacher || behaviour.dirs.is_empty() {
        return Ok(Vec::new());
    }
    // With every free cell open, a search finds its exit wherever that is.
    let mut open = reading.own.clone();
    reading
        .own
        .grid
        .positions()
        .zip(&reading.free)
        .filter(|(_, free)| **free)
        .for_each(|(pos, _)| open.grid.set(pos, Cell::Open));
    let open = experiment.tester.trial(reading, &open, TEST_CALLS)?;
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

/// How a program's test names the cell on which it succeeds.
enum Spelling {
    /// `r == goalRow`: that is its exit.
    ByName,
    /// `r == n - 2`: beside the corner, that is one off.
    FromSize,
    Unknown,
}

/// Looks at the comparisons that were seen to come out true on the exit, or next to it.
fn how_exit_is_written(project: &Project, Examination { behaviour, trials, .. }: &Examination) -> Spelling {
    let marks = trials.iter().filter_map(|trial| behaviour.origin(trial)).flat_map(|call| &call.marks);
    let sites: BTreeSet<usize> = marks.filter(|mark| mark.is_outcome()).map(|mark| mark.site()).collect();
    let limit = |index: usize| {
        let site =
            project.sites.get(index).filter(|site| site.test().is_some_and(|test| !test.reads_cell))?;
        let source = &project.sources[site.source];
        let test = source.root().descendant_for_byte_range(site.range.start, site.range.end)?;
        let limit = children(test)
            .pop()
            .filter(|_| test.child(1).is_some_and(|sign| sign.kind().starts_with("==")))?;
        Some((source, limit))
    };
    let limits: Vec<_> = sites.into_iter().filter_map(limit).collect();
    let has_number =
        |source: &Source, limit: Node| nodes(limit).any(|part| source.of(part).parse::<i32>().is_ok());
    let takes_two_off = |source: &Source, limit: Node| {
        nodes(limit)
            .any(|part| part.kind() == "-" && part.next_sibling().is_some_and(|next| source.of(next) == "2"))
    };
    if limits.iter().any(|&(source, limit)| takes_two_off(source, limit)) {
        Spelling::FromSize
    } else if limits.iter().any(|&(source, limit)| {
        !has_number(source, limit) || limit.kind().contains("subscript") || limit.kind().contains("access")
    }) {
        Spelling::ByName
    } else {
        Spelling::Unknown
    }
}

/// Chooses between the usual exit, under which the program is wrong, and its own, under which it does better.
fn settle_exit(project: &Project, usual: Examination, own: Examination) -> Examination {
    let (corner, exit) = (usual.reading.own.grid.corner(), own.reading.own.exits()[0]);
    let is_slip = own.reading.own.exits().len() == 1
        && usual.reading.own.exits() == [corner]
        && usual.reading.own.start == Pos::default()
        && usual.reading.own.grid.is_open(corner)
        && is_next_to(exit, corner);
    if !is_slip {
        return own;
    }
    match how_exit_is_written(project, &own) {
        Spelling::ByName => return own,
        Spelling::FromSize => return usual,
        Spelling::Unknown => {}
    }
    if own.is_correct() {
        Examination { findings: ProgramDoubt::WhichExit { cell: exit }.into(), ..own }
    } else {
        own
    }
}
