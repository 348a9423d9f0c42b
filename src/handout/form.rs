//! What the sheet's script is given: the maze to click on, and its fields. Only a practice sheet gets the answers.

use std::collections::BTreeMap;

use serde::Serialize;

use super::question::table;
use super::{Handout, Variant};
use crate::base::error::Result;
use crate::course::exercise::{Task, fingerprint};
use crate::course::question::{Question, Right};
use crate::maze::{Axes, Cell, Pos};
use crate::render::templates::{inline_html, script_json};
use crate::render::voice::{Voice, truth};
use crate::render::words::say;
use crate::render::{exercise, sentence};
use crate::solver::{Checks, Marks};
use crate::trace::{Outcome, Step, Trace};

/// What a practice sheet holds one reply against.
#[derive(Serialize)]
struct Check {
    right: Vec<String>,
    /// HTML.
    why: String,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Data<'a> {
    sheet: &'a str,
    name: &'a str,
    title: &'a str,
    maze: String,
    /// In 0 and 1.
    rows: Vec<String>,
    start: [i32; 2],
    exits: Vec<[i32; 2]>,
    is_column_first: bool,
    /// Whether the solver marks dead ends.
    blocks: bool,
    outcomes: Vec<String>,
    /// By the key of a field, of a table's row and column, or of a grid's cell.
    checks: Option<BTreeMap<String, Check>>,
}

fn table_checks(handout: &Handout, trace: &Trace) -> Vec<(String, Check)> {
    let told = |step: &Step| inline_html(&sentence::of_step(handout.voice, trace, step));
    let (mut on_call, mut on_return) = (BTreeMap::new(), BTreeMap::new());
    for step in trace.cursor() {
        let sentences = if matches!(step, Step::Attempt(_)) { &mut on_call } else { &mut on_return };
        sentences.extend(step.call().map(|call| (call, told(&step))));
    }
    let mut checks = Vec::new();
    for (call, [_, parts @ ..]) in (1..).zip(table(handout, trace, usize::MAX, true)) {
        for (column, right) in parts.into_iter().enumerate() {
            let is_value = [true, false].map(truth).contains(&right.as_str());
            let why =
                on_return.get(&call).filter(|_| is_value).or(on_call.get(&call)).cloned().unwrap_or_default();
            checks.push((format!("row-{call}/{column}"), Check { right: vec![right], why }));
        }
    }
    checks
}

fn grid_checks(voice: Voice, trace: &Trace) -> Vec<(String, Check)> {
    let marks = trace.final_grid();
    let check = |pos: Pos| {
        let why = inline_html(&sentence::of_mark(voice, trace, pos));
        (format!("grid/{}", voice.cell(pos)), Check { right: vec![marks.get(pos).digit().to_string()], why })
    };
    marks.positions().filter(|&pos| marks.get(pos) != Cell::Wall).map(check).collect()
}

fn checks(handout: &Handout, task: &Task, trace: &Trace) -> Vec<(String, Check)> {
    let voice = handout.voice;
    let of_question = |Question { key, right, .. }: Question| {
        let cells = |cells: &[Pos]| cells.iter().map(|&cell| voice.cell(cell)).collect();
        let right = match &right {
            Right::Cell(right) | Right::Stack(right) => cells(right),
            Right::Choice { right, .. } => vec![right.to_string()],
            Right::Line(roles) => roles.iter().map(|role| role.id()).collect(),
        };
        (key, Check { right, why: inline_html(&exercise::explanation(voice, task, trace).join(" ")) })
    };
    match task {
        Task::Table => table_checks(handout, trace),
        Task::Grid => grid_checks(voice, trace),
        _ => task.questions().into_iter().map(of_question).collect(),
    }
}

/// As JSON that can stand in a script element.
pub(super) fn data(handout: &Handout, variant: &Variant) -> Result<String> {
    let (trace, maze) = (&variant.trace, &variant.trace.maze);
    let outcomes: &[Outcome] = match trace.solver.checks {
        Checks::OnEntry => {
            &[Outcome::OutOfBounds, Outcome::Wall, Outcome::Visited, Outcome::Exit, Outcome::Explore]
        }
        Checks::BeforeCall => &[Outcome::Exit, Outcome::Explore],
    };
    let all_checks = || {
        let tasks = handout.lesson.exercises().filter_map(|exercise| exercise.task(trace));
        tasks.flat_map(|task| checks(handout, &task, trace)).collect()
    };
    script_json(&Data {
        sheet: &variant.file,
        name: variant.student.as_ref().map_or("", |student| &student.name),
        title: handout.lesson.title.as_deref().unwrap_or_default(),
        maze: fingerprint(maze),
        rows: maze.grid.lines().collect(),
        start: maze.start.pair(),
        exits: maze.exits().iter().map(|exit| exit.pair()).collect(),
        is_column_first: handout.voice.axes == Axes::ColRow,
        blocks: trace.solver.marks == Marks::Keep,
        outcomes: outcomes
            .iter()
            .map(|outcome| say!(handout.voice, format!("outcome-{}", outcome.id())))
            .collect(),
        checks: handout.is_practice.then(all_checks),
    })
}
