//! Where a program's exit is, when nothing says: a correct program may aim for any cell.

use std::collections::BTreeSet;

use super::behaviour::Signal;
use super::examiner::{Examination, Examiner};
use super::reading::{ExitsFrom, Reading};
use super::trial::{TEST_CALLS, Trial};
use crate::course::doubt::{ProgramDoubt, Result};
use crate::course::mistake::MistakeId;
use crate::maze::{Cell, Maze, Pos};
use crate::program::{Program, Project, Run};

impl Examination {
    /// A cell on which the program succeeds, and which may be an exit for all that we know.
    pub fn possible_exit(&self) -> Option<Pos> {
        let own = &self.reading.own;
        let origins = self.trials.iter().filter_map(|trial| {
            self.behaviour.origin(trial).filter(|call| {
                call.parent.is_some() && !call.is_repeat && trial.maze.grid.get(call.pos) != Cell::Wall
            })
        });
        // A solver that tests on entry finds its exit in a call that makes no others.
        let origins = origins.filter(|call| call.children.is_empty() || !self.behaviour.style.calls_on.wall);
        let cells: BTreeSet<Pos> = origins.map(|call| call.pos).filter(|pos| !own.is_exit(*pos)).collect();
        // "or" in place of "and" makes the last row and the last column succeed, and nothing else.
        let corner = own.exits()[0];
        let (in_row, in_col) = (|pos: &Pos| pos.row == corner.row, |pos: &Pos| pos.col == corner.col);
        let is_or = cells.iter().any(in_row)
            && cells.iter().any(in_col)
            && cells.iter().all(|pos| in_row(pos) || in_col(pos));
        // So does "size - 2" for the one cell beside the corner, which `settle_exit` has decided.
        let is_beside = cells.len() == 1
            && cells.iter().all(|pos| pos.row.abs_diff(corner.row).max(pos.col.abs_diff(corner.col)) == 1);
        // Stepping off the edge can't be the way out of a maze whose start is on it.
        let starts_on_edge = own.grid.border().any(|pos| pos == own.start);
        let is_possible = |pos: &Pos| own.grid.index(*pos).is_some() || !starts_on_edge;
        cells
            .iter()
            .copied()
            .find(is_possible)
            .filter(|_| self.reading.exits_from == ExitsFrom::Guess && !is_or && !is_beside)
    }
}

impl Examiner {
    /// An S may stand for salida or sortie. It is the exit of a program that starts elsewhere and succeeds on it.
    pub(super) fn with_ends_swapped(
        &self,
        program: &Program,
        examination: Examination,
        first: &Run,
        mazes: &[Maze],
    ) -> Result<Examination> {
        let (reading, own) = (&examination.reading, &examination.reading.own);
        let start = examination.trials.iter().find_map(|trial| Some(trial.calls.first()?.pos));
        let is_left_to_us = self.settings.start.is_none() && reading.exits_from != ExitsFrom::Teacher;
        let Some(start) =
            start.filter(|&start| is_left_to_us && start != own.start && own.grid.is_open(start))
        else {
            return Ok(examination);
        };
        let own = Maze::new(own.grid.clone(), start, vec![own.start], own.origin.clone());
        let swapped = self.under(
            program,
            Reading { own, exits_from: ExitsFrom::Markers, ..reading.clone() },
            first,
            mazes,
        )?;
        // A program that only passes by makes calls from that cell.
        let stops_there =
            swapped.trials.iter().all(|trial| trial.explorers().all(|call| !trial.maze.is_exit(call.pos)));
        Ok(if swapped.is_correct() || (stops_there && swapped.succeeds_on_its_exit()) {
            swapped
        } else {
            examination
        })
    }

    /// The examination under the exit that suits the program best.
    pub(super) fn with_best_exit(
        &self,
        program: &Program,
        mut examination: Examination,
        first: &Run,
        mazes: &[Maze],
    ) -> Result<Examination> {
        // A program that succeeds on these exits, and nowhere else, is not looking for others.
        let is_astray = |trial: &Trial| {
            examination.behaviour.origin(trial).is_some_and(|call| !trial.maze.is_exit(call.pos))
        };
        let is_settled = examination.succeeds_on_its_exit()
            && !examination.trials.iter().any(is_astray)
            && examination.behaviour.style.calls_on.wall;
        if examination.is_correct() || is_settled {
            return Ok(examination);
        }
        let reading = examination.reading.clone();
        for exits in self.own_exits(program, &examination)? {
            let own =
                Maze::new(reading.own.grid.clone(), reading.own.start, exits, reading.own.origin.clone());
            let other = self.under(program, Reading { own, ..reading.clone() }, first, mazes)?;
            // A few cells are the exits only if that explains everything. They may as well be part of an edge.
            let is_few = (2..=3).contains(&other.reading.own.exits().len());
            let is_about_exit = |each: &Examination| {
                each.verdict.as_ref().map_or(true, |found| {
                    found.as_ref().is_some_and(|diagnosis| diagnosis.id == MistakeId::ExitTest)
                })
            };
            if !examination.is_correct()
                && (other.is_correct()
                    || !is_few
                        && !examination.succeeds_on_its_exit()
                        && !is_about_exit(&other)
                        && (is_about_exit(&examination) || other.score() > examination.score()))
            {
                examination = self.settle_exit(&program.project, examination, other);
            }
        }
        Ok(examination)
    }

    /// The exits that the program itself seems to aim for, if they are not those of the reading.
    fn own_exits(&self, program: &Program, examination: &Examination) -> Result<Vec<Vec<Pos>>> {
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
        let open = self.trial(program, reading, &open, TEST_CALLS)?;
        let mut origins = BTreeSet::new();
        for trial in trials.iter().chain([&open]) {
            let usual_lines: BTreeSet<u32> = trial
                .calls
                .iter()
                .filter(|call| {
                    call.is_repeat || !call.children.is_empty() || !trial.maze.grid.is_open(call.pos)
                })
                .filter_map(|call| call.end)
                .map(|end| end.1)
                .collect();
            // A void function's exit is the open cell on which it returns from a line of its own.
            let apart = trial.calls.iter().find(|call| {
                trial.maze.grid.is_open(call.pos)
                    && call.end.is_some_and(|end| {
                        !usual_lines.contains(&end.1)
                            && end.1 != program.project.functions[reading.function].last_line
                    })
            });
            let origin = if matches!(behaviour.signal, Signal::Value { .. }) {
                behaviour.origin(trial)
            } else {
                behaviour.origin(trial).or(apart)
            };
            origins.extend(origin.map(|call| {
                call.parent
                    .filter(|_| trial.maze.grid.index(call.pos).is_none())
                    .map_or(call.pos, |parent| trial.calls[parent].pos)
            }));
        }
        let grid = &reading.own.grid;
        origins.retain(|&pos| grid.index(pos).is_some() && pos != reading.own.start);
        let Some(&first) = origins.first() else { return Ok(Vec::new()) };
        // A caller that tests for the exit succeeds next to it.
        let beside = first.neighbours().into_iter().filter(|&exit| {
            grid.index(exit).is_some() && origins.iter().all(|origin| origin.dir_to(exit).is_some())
        });
        let mut exits: Vec<Vec<Pos>> = (origins.len() == 1)
            .then(|| vec![first])
            .into_iter()
            .chain(
                beside.filter(|&exit| open.calls.iter().all(|call| call.pos != exit)).map(|exit| vec![exit]),
            )
            .collect();
        let on_border = |pos: &Pos| grid.border().any(|each| each == *pos);
        let is_inside = !on_border(&reading.own.start);
        exits.extend((origins.len() > 1 && origins.iter().all(on_border) && is_inside).then(|| {
            grid.border()
                .filter(|&pos| grid.is_open(pos) || reading.free[grid.index(pos).unwrap_or(0)])
                .collect()
        }));
        exits.extend((2..=3).contains(&origins.len()).then(|| origins.iter().copied().collect()));
        exits.retain(|exits| exits != reading.own.exits());
        Ok(exits.into_iter().take(3).collect())
    }

    /// Chooses between the usual exit, under which the program is wrong, and its own, under which it does better.
    fn settle_exit(&self, project: &Project, usual: Examination, own: Examination) -> Examination {
        let (corner, exit) = (usual.reading.own.grid.corner(), own.reading.own.exits()[0]);
        let is_slip = own.reading.own.exits().len() == 1
            && usual.reading.own.exits() == [corner]
            && usual.reading.own.start == Pos::default()
            && usual.reading.own.grid.is_open(corner)
            && exit.row.abs_diff(corner.row).max(exit.col.abs_diff(corner.col)) == 1;
        let text = &project.sources[project.functions[own.reading.function].source].text;
        let has = |pattern: String| regex::Regex::new(&pattern).is_ok_and(|pattern| pattern.is_match(text));
        let is_named =
            has(format!(r"(?i)(exit|end|goal|dest|target|finish)\w*\W{{1,6}}({}|{})\b", exit.row, exit.col));
        match is_slip && !is_named {
            // The cell next to the corner, reached by arithmetic on the size, is an off-by-one.
            true if has(r"- *2\b".to_owned()) => usual,
            true if !own.is_correct() => own,
            true => Examination { verdict: Err(ProgramDoubt::WhichExit { cell: exit }.into()), ..own },
            false => own,
        }
    }
}
