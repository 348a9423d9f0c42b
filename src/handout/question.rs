//! An exercise as the sheet asks it, and as the key answers it.
//!
//! No question names a cell, a count or a result that another one asks for.

use serde::Serialize;

use super::{Handout, Variant};
use crate::course::exercise::{Exercise, Task};
use crate::explain::{Conclusion, Outline, RowKind, View};
use crate::maze::Dir;
use crate::render::code::{self, Listing};
use crate::render::comparison::DivergenceView;
use crate::render::picture::Picture;
use crate::render::retreat::BacktrackView;
use crate::render::voice::{Prose, truth};
use crate::render::words::say;
use crate::render::{mistakes, verdict};
use crate::solver::Marks;
use crate::trace::{Scene, Trace};

pub(super) const SIDE: usize = 21;

/// A row of the tracing table: the number, the caller, the direction, the call, the outcome and the value.
type TableRow = [String; 6];

#[derive(Default, Serialize)]
pub(super) struct ExerciseView {
    heading: String,
    prompt: Vec<Prose>,
    code: Option<Listing>,
    /// A maze to draw on, or in the key, the one drawn on.
    picture: Option<Picture>,
    table: Vec<TableRow>,
    /// Lines to write on.
    lines: usize,
    answer: Option<Answer>,
}

#[derive(Default, Serialize)]
struct Answer {
    paragraphs: Vec<Prose>,
    frames: Vec<Prose>,
    backtrack: Option<BacktrackView>,
    /// Users' templates know it by this name.
    #[serde(rename = "duel")]
    divergence: Option<DivergenceView>,
}

impl ExerciseView {
    pub fn new(
        exercise: Exercise,
        number: usize,
        handout: &Handout,
        variant: &Variant,
        is_key: bool,
    ) -> Option<Self> {
        let task = exercise.task(&variant.trace)?;
        let mut view = Self::question(&task, handout, variant);
        view.heading = format!("{number}. {}", say!(handout.voice, format!("exercise-{}", exercise.id())));
        if is_key {
            view.lines = 0;
            view.answer = Some(view.solve(&task, handout, &variant.trace));
        }
        Some(view)
    }

    fn question(task: &Task, handout: &Handout, variant: &Variant) -> Self {
        let (voice, trace) = (handout.voice, &variant.trace);
        let blank = || {
            Some(Picture::new(
                voice,
                handout.medium(),
                &Scene::before(&trace.maze, SIDE),
                say!(voice, "sheet-maze"),
            ))
        };
        let ask = |prompt: Prose, lines: usize| Self { prompt: vec![prompt], lines, ..Self::default() };
        match task {
            Task::Table => {
                let given = variant.given_calls();
                // Spare rows, and the same number for all, so that the table does not tell the count.
                let length = (trace.stats.calls as usize + 4).max(44).next_multiple_of(22);
                let mut table = table(handout, trace, given, false);
                table.extend((given + 1..=length).map(|number| {
                    [
                        number.to_string(),
                        String::new(),
                        String::new(),
                        String::new(),
                        String::new(),
                        String::new(),
                    ]
                }));
                let outcomes = say!(voice, format!("ask-table-{}", trace.solver.checks.id()));
                Self {
                    prompt: vec![say!(voice, "ask-table"), outcomes],
                    picture: blank(),
                    table,
                    ..Self::default()
                }
            }
            Task::Stack(attempt, _) => ask(say!(voice, "ask-stack", n = attempt.call), 5),
            Task::Backtrack(_) => ask(say!(voice, "ask-backtrack"), 6),
            Task::Grid if trace.solver.marks == Marks::Unmark => {
                Self { picture: blank(), ..ask(say!(voice, "ask-grid-unmark"), 0) }
            }
            Task::Grid => Self { picture: blank(), ..ask(say!(voice, "ask-grid"), 0) },
            Task::Order(divergence) => {
                let order = divergence.traces[1].solver.order;
                ask(
                    say!(
                        voice,
                        "ask-order",
                        dirs = order
                            .dirs()
                            .iter()
                            .map(|&dir| voice.dir(Some(dir)))
                            .collect::<Vec<_>>()
                            .join(", "),
                        order = order.to_string()
                    ),
                    4,
                )
            }
            Task::Bug(faulty) => Self {
                code: Some(code::listing(voice, handout.code, &faulty.maze, &faulty.plan())),
                ..ask(say!(voice, "ask-bug"), 4)
            },
            Task::Wall { blocks, .. } => Self {
                picture: blank(),
                ..ask(say!(voice, if *blocks { "ask-wall-false" } else { "ask-wall-fewest" }), 3)
            },
        }
    }

    /// Fills in the table or the picture, and gives the rest of the answer.
    fn solve(&mut self, task: &Task, handout: &Handout, trace: &Trace) -> Answer {
        let (voice, medium) = (handout.voice, handout.medium());
        let words = |paragraphs: Vec<Prose>| Answer { paragraphs, ..Answer::default() };
        let ending = |trace: &Trace| {
            format!(
                "{} {}",
                verdict::result(voice, trace.ending, trace.result()),
                verdict::reasons(voice, trace, &Conclusion::new(trace))[0]
            )
        };
        match task {
            Task::Table => {
                (self.table, self.picture) = (table(handout, trace, usize::MAX, true), None);
                words(vec![format!("{} {}", ending(trace), verdict::counts(voice, trace))])
            }
            Task::Stack(attempt, callers) => {
                let waiting = callers.shown.iter().rev().map(|&(frame, dir)| {
                    say!(
                        voice,
                        "answer-waiting",
                        who = voice.subject(frame.id, frame.pos),
                        dir = voice.dir(dir)
                    )
                });
                let top = say!(
                    voice,
                    "answer-running",
                    who = voice.subject(attempt.call.unwrap_or(0), attempt.pos)
                );
                Answer {
                    frames: [top].into_iter().chain(waiting).collect(),
                    ..words(vec![say!(voice, "answer-stack")])
                }
            }
            Task::Backtrack(backtrack) => Answer {
                backtrack: Some(BacktrackView::new(voice, medium, trace, backtrack)),
                ..Answer::default()
            },
            Task::Grid => {
                self.picture = Some(Picture::new(
                    voice,
                    medium,
                    &Scene::at_end(trace, SIDE),
                    say!(voice, "picture-after"),
                ));
                words(vec![say!(
                    voice,
                    "answer-grid",
                    rows = trace
                        .final_grid()
                        .lines()
                        .map(|row| format!("`{row}`"))
                        .collect::<Vec<_>>()
                        .join(" ")
                )])
            }
            Task::Order(divergence) => {
                let fewer = divergence.traces[1].stats.calls < trace.stats.calls;
                Answer {
                    divergence: Some(DivergenceView::new(voice, medium, divergence)),
                    ..words(vec![say!(voice, if fewer { "answer-fewer" } else { "answer-more" })])
                }
            }
            Task::Bug(faulty) => {
                let fault = verdict::fault(voice, faulty);
                // The first paragraph names the bug. A last one, after the two about the parting, tells the harm.
                let harm = fault.iter().skip(3).cloned();
                let mend = faulty.solver.mistake.and_then(mistakes::remedy).map(|id| say!(voice, id));
                // An answer of false already says why it is wrong.
                let harm = harm.filter(|_| faulty.result() != Some(false));
                words(
                    fault
                        .first()
                        .cloned()
                        .into_iter()
                        .chain(mend)
                        .chain([ending(faulty)])
                        .chain(harm)
                        .collect(),
                )
            }
            Task::Wall { cells, calls, .. } => {
                let scene = Scene { focus: cells.first().copied(), ..Scene::before(&trace.maze, SIDE) };
                self.picture = Some(Picture::new(voice, medium, &scene, say!(voice, "sheet-maze")));
                let list = voice.lang.list(cells.iter().map(|&cell| voice.cell(cell)));
                words(vec![say!(
                    voice,
                    "answer-wall",
                    count = cells.len(),
                    cells = list,
                    calls = calls,
                    before = trace.stats.calls
                )])
            }
        }
    }
}

/// The first `length` rows. What an exploring call returns is known only at the end, so only a key has it.
fn table(handout: &Handout, trace: &Trace, length: usize, is_key: bool) -> Vec<TableRow> {
    let voice = handout.voice;
    let rows = Outline::new(trace, View::default()).filter_map(|row| {
        let RowKind::Call(call) = row.kind else { return None };
        let attempt = call.attempt;
        Some([
            attempt.call?.to_string(),
            attempt.caller.map_or("–".to_owned(), |caller| caller.id.to_string()),
            attempt.via.map_or("–", Dir::letter).to_owned(),
            voice.cell(attempt.pos),
            say!(voice, format!("outcome-{}", attempt.finding.outcome().id())),
            call.returned.filter(|_| is_key || !attempt.explores()).map_or("", truth).to_owned(),
        ])
    });
    rows.take(length).collect()
}
