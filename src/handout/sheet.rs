//! One student's worksheet or key, as the handout templates are given it.

use serde::Serialize;

use super::class::{Dealt, Problem};
use super::class_file::ANY_ID;
use super::lesson::{Block, Kind, Text};
use super::question::{ExerciseView, SIDE};
use super::quiz::{self, QuestionView};
use super::{Handout, SheetFormat, Variant, form};
use crate::base::error::{Result, error};
use crate::base::text::excerpt;
use crate::course::exercise::{Exercise, given_calls};
use crate::engine::compare::CompareOptions;
use crate::engine::solve::solve;
use crate::explain;
use crate::maze::Maze;
use crate::render;
use crate::render::branches::Palette;
use crate::render::calls::{self, Excerpt};
use crate::render::code::{self, Listing};
use crate::render::comparison::ComparisonView;
use crate::render::picture::{Medium, Picture};
use crate::render::retreat::BacktrackView;
use crate::render::sentence;
use crate::render::tree;
use crate::render::voice::{Prose, Voice};
use crate::render::words::say;
use crate::solver::{Order, Solver};
use crate::trace::{Scene, Step, Trace};

const TREE_ROWS: usize = 400;
/// It must fit the foot of a page, beside a name.
const MAX_TITLE: usize = 40;
/// More would push the table off the first page.
const FIRST_STEPS: usize = 4;

#[derive(Serialize)]
pub(super) struct Document {
    title: String,
    paper: &'static str,
    is_key: bool,
    is_practice: bool,
    sheets: Vec<Sheet>,
}

impl Document {
    pub fn new(handout: &Handout, sheets: Vec<Sheet>, is_key: bool) -> Self {
        Self {
            title: handout.title(),
            paper: handout.paper.id(),
            is_key,
            is_practice: handout.is_practice,
            sheets,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Edition {
    Own,
    /// It does not say whose it is.
    InClassFile,
    Key,
}

#[derive(Serialize)]
pub(super) struct Sheet {
    /// Empty if the student is to write it in.
    name: String,
    /// Whether nothing else tells whose it is.
    asks_name: bool,
    is_quiz: bool,
    label: String,
    /// The name and the label as the content of a CSS string, for the foot of each page.
    footer: String,
    parts: Vec<Placed>,
    /// The data of the script, if the sheet can be filled in on a screen.
    form: Option<String>,
}

#[derive(Serialize)]
struct Placed {
    key_only: bool,
    /// Whether the table after it shows it.
    is_beside: bool,
    #[serde(flatten)]
    part: Part,
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
enum Part {
    Text {
        text: Text,
    },
    Maze {
        picture: Picture,
        reading: String,
        is_own: bool,
    },
    Code {
        code: Listing,
        is_own: bool,
    },
    Start {
        sentences: Vec<Prose>,
    },
    Tree {
        lines: String,
        fence: String,
        note: Option<Prose>,
        drawing: Option<String>,
    },
    Explain {
        backtrack: BacktrackView,
    },
    Compare {
        comparison: Box<ComparisonView>,
    },
    Exercise {
        exercise: Box<ExerciseView>,
    },
    /// The code of a quiz.
    Program {
        code: Listing,
    },
    /// An exercise of a quiz.
    Question {
        question: Box<QuestionView>,
    },
}

/// The sheet's own code and maze, and its first steps, go beside the table if they stand just before it.
fn set_beside_table(parts: &mut [Placed]) {
    let is_table =
        |placed: &Placed| matches!(&placed.part, Part::Exercise { exercise } if exercise.solver.is_some());
    let Some(index) = parts.iter().position(is_table) else { return };
    let (before, [Placed { part: Part::Exercise { exercise }, .. }, ..]) = parts.split_at_mut(index) else {
        return;
    };
    for (place, placed) in before.iter_mut().enumerate().rev() {
        match &placed.part {
            Part::Code { is_own: true, .. } => exercise.solver = None,
            Part::Maze { is_own: true, .. } | Part::Start { .. } => {}
            _ => break,
        }
        placed.is_beside = true;
        exercise.beside.insert(0, place);
    }
}

/// What stands at the head and the foot of a sheet. A teacher's own lesson may be an exam, so its title names it.
fn label(handout: &Handout, id: &str, is_key: bool) -> String {
    let voice = handout.voice;
    match handout.lesson.own_title() {
        Some(title) => {
            let message = if is_key { "sheet-titled-key-label" } else { "sheet-titled-label" };
            say!(voice, message, title = excerpt(title, MAX_TITLE), id = id)
        }
        None => say!(voice, if is_key { "sheet-key-label" } else { "sheet-label" }, id = id),
    }
}

fn in_css_string(text: &str) -> String {
    let is_plain = |c: char| c.is_ascii_alphanumeric() || c == '-';
    text.chars().map(|c| if is_plain(c) { c.to_string() } else { format!("\\{:06x}", c as u32) }).collect()
}

fn exercise(
    kind: Exercise,
    number: usize,
    handout: &Handout,
    variant: &Variant,
    is_key: bool,
) -> Option<Part> {
    Some(match &variant.problem {
        Problem::Maze(trace) => {
            Part::Exercise { exercise: ExerciseView::new(kind, number, handout, trace, is_key)?.into() }
        }
        Problem::Quiz(dealt) => Part::Question {
            question: QuestionView::new(kind, number, handout.voice, dealt.paper(), is_key)?.into(),
        },
    })
}

impl Sheet {
    pub fn new(handout: &Handout, variant: &Variant, edition: Edition) -> Result<Self> {
        let (mut parts, mut exercises, is_key) = (Vec::new(), 0, edition == Edition::Key);
        // A key does not repeat the lesson.
        let is_wanted = |block: &&Block| matches!(block.kind, Kind::Exercise(_)) || block.key_only == is_key;
        for block in handout.lesson.blocks.iter().filter(is_wanted) {
            let part = match block.kind {
                Kind::Exercise(kind) => {
                    exercise(kind, exercises + 1, handout, variant, is_key).inspect(|_| exercises += 1)
                }
                _ => {
                    part(block, handout, variant).map_err(|cause| handout.lesson.fault(block.place, cause))?
                }
            };
            parts.extend(part.map(|part| Placed { key_only: block.key_only, is_beside: false, part }));
        }
        if !is_key {
            set_beside_table(&mut parts);
        }
        let own_name = variant.student.as_ref().map_or("", |student| &student.name);
        let (id, name) =
            if edition == Edition::InClassFile { (ANY_ID, "") } else { (&*variant.file, own_name) };
        let can_be_filled = !is_key && handout.format == SheetFormat::Html && exercises > 0;
        let form = can_be_filled.then(|| form::data(handout, variant, id, name)).transpose()?;
        let label = label(handout, id, is_key);
        Ok(Self {
            name: name.to_owned(),
            asks_name: own_name.is_empty(),
            is_quiz: variant.dealt().is_some(),
            footer: in_css_string(format!("{name}  {label}").trim()),
            label,
            parts,
            form,
        })
    }
}

/// In a quiz, a block that names no maze is about the quiz's program.
fn of_program(block: &Block, handout: &Handout, dealt: &Dealt) -> Result<Part> {
    let (run, subject) = (&dealt.paper().run, &block.subject);
    let is_about_a_solver =
        subject.order.is_some() || subject.mistake.is_some() || subject.language.is_some();
    match block.kind {
        Kind::Code if !is_about_a_solver => Ok(Part::Program { code: quiz::listing(&dealt.quiz.program) }),
        Kind::Tree if !block.key_only && handout.lesson.exercises().next().is_some() => {
            Err(error!("quiz-gives-away"))
        }
        Kind::Tree => {
            let (lines, drawing) = (render::quiz::outline(run), render::quiz::tree(run, false));
            let drawing = (handout.medium() == Medium::Html).then_some(drawing);
            Ok(Part::Tree {
                fence: code::fence(&lines),
                lines: if drawing.is_some() { String::new() } else { lines },
                note: None,
                drawing,
            })
        }
        _ => Err(error!("quiz-block-needs-maze")),
    }
}

fn part(block: &Block, handout: &Handout, variant: &Variant) -> Result<Option<Part>> {
    let (voice, medium, subject) = (handout.voice, handout.medium(), &block.subject);
    if let Kind::Text(text) = &block.kind {
        return Ok(Some(Part::Text { text: text.clone() }));
    } else if let Some(path) = &subject.program {
        let tree =
            subject.calls.as_ref().ok_or_else(|| error!("lesson-program-not-run", name = path.display()))?;
        let Excerpt { lines, note, drawing } =
            calls::excerpt(tree, subject.view, voice.lang, medium, TREE_ROWS)?;
        return Ok(Some(Part::Tree { fence: code::fence(&lines), lines, note, drawing }));
    }
    match (&subject.maze, &variant.problem) {
        (Some(maze), _) => of_maze(block, handout, maze, variant.trace()),
        (None, Problem::Maze(own)) => of_maze(block, handout, &own.maze, Some(own)),
        (None, Problem::Quiz(dealt)) => of_program(block, handout, dealt).map(Some),
    }
}

/// The first calls of the sheet's own run, in words.
fn start(voice: Voice, own: &Trace) -> Option<Part> {
    let mut cursor = own.cursor();
    let steps = std::iter::from_fn(|| (cursor.calls() < given_calls(own) as u32).then(|| cursor.next())?);
    // A return would be the backtrack that an exercise asks about.
    let sentences: Vec<Prose> = steps
        .take_while(|step| matches!(step, Step::Attempt(_)))
        .take(FIRST_STEPS)
        .map(|step| sentence::of_step(voice, own, &step))
        .collect();
    (!sentences.is_empty()).then_some(Part::Start { sentences })
}

/// `own` is the run that the sheet's exercises are about.
fn of_maze(block: &Block, handout: &Handout, maze: &Maze, own: Option<&Trace>) -> Result<Option<Part>> {
    let (voice, medium, subject) = (handout.voice, handout.medium(), &block.subject);
    let is_own_maze = own.is_some_and(|own| maze.is_same(&own.maze));
    let shows_the_search = matches!(block.kind, Kind::Tree | Kind::Explain(_) | Kind::Compare);
    if shows_the_search && !block.key_only && is_own_maze && handout.lesson.exercises().next().is_some() {
        return Err(error!("lesson-gives-away"));
    }
    let solver = Solver {
        order: subject.order.unwrap_or(handout.solver.order),
        mistake: subject.mistake,
        ..handout.solver
    }
    .settled()?;
    let is_own = is_own_maze && solver == handout.solver;
    let trace = || solve(maze.clone(), solver, None);
    Ok(Some(match &block.kind {
        Kind::Maze => {
            let exits = voice.lang.list(maze.exits().iter().map(|&exit| voice.cell(exit)));
            let axes = say!(voice, format!("axes-{}", voice.axes.id()));
            Part::Maze {
                is_own,
                picture: Picture::new(voice, medium, &Scene::before(maze, SIDE), say!(voice, "sheet-maze")),
                reading: say!(
                    voice,
                    "sheet-reading",
                    rows = maze.grid.rows(),
                    cols = maze.grid.cols(),
                    start = voice.cell(maze.start),
                    exits = exits,
                    axes = axes
                ),
            }
        }
        Kind::Code => Part::Code {
            is_own,
            code: code::listing(
                voice,
                subject.language.unwrap_or(handout.code),
                maze,
                &crate::solver::Plan::new(&solver),
            ),
        },
        Kind::Start => return Ok(own.and_then(|own| start(voice, own))),
        Kind::Tree => {
            let trace = trace()?;
            subject.view.check(trace.stats.calls)?;
            let (lines, note) = tree::excerpt(&trace, subject.view, voice, &Palette::of(medium), TREE_ROWS);
            Part::Tree { fence: code::fence(&lines), lines, note, drawing: None }
        }
        &Kind::Explain(number) => {
            let trace = trace()?;
            let mut retreats = explain::retreats(&trace, subject.view, number, 1).retreats;
            let backtrack = retreats.pop().and_then(|mut retreat| retreat.backtracks.pop());
            let backtrack = backtrack.ok_or_else(|| {
                error!("no-such-backtrack", number = number, count = trace.stats.backtracks)
            })?;
            Part::Explain { backtrack: BacktrackView::new(voice, medium, &trace, &backtrack) }
        }
        Kind::Compare => {
            let orders =
                if subject.orders.is_empty() { Order::all().collect() } else { subject.orders.clone() };
            let options = CompareOptions { solver, orders, max_calls: None, pair: None };
            Part::Compare {
                comparison: Box::new(ComparisonView::new(
                    voice,
                    medium,
                    &options,
                    &[options.run(maze.clone(), false, &|| ())?],
                )?),
            }
        }
        Kind::Text(_) | Kind::Exercise(_) => return Ok(None),
    }))
}
