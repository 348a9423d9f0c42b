//! Explore and Compare: the lesson's solver on the page's maze.

use serde::{Deserialize, Serialize};

use super::maze::Drawn;
use super::pages;
use super::reply::{Reply, Result, with_progress};
use crate::base::error;
use crate::engine::compare::CompareOptions;
use crate::engine::solve::solve;
use crate::explain::Recording;
use crate::maze::Axes;
use crate::render::comparison::{self, ComparisonFormat};
use crate::render::report::Opening;
use crate::render::words::Lang;
use crate::render::{
    CodeLanguage, Figure, Format, Moment, RenderOptions, Templates, Voice, render_recording,
};
use crate::solver::{Checks, Choices, Form, Goal, Marks, Order, Solver};
use crate::trace::Trace;

#[derive(Deserialize)]
pub(super) struct Search {
    maze: Drawn,
    #[serde(flatten)]
    choices: Choices,
    #[serde(default)]
    axes: Axes,
}

#[derive(Serialize)]
struct Played {
    html: String,
    settled: Settled,
}

/// The style that has run, which a mistake may have changed.
#[derive(Serialize)]
struct Settled {
    solver: Form,
    order: Order,
    checks: Checks,
    marks: Marks,
    goal: Goal,
    axes: Axes,
}

/// A download of a run, with the options of the command.
#[derive(Clone, Copy, Deserialize)]
pub(super) struct Shape {
    format: Format,
    figure: Option<Figure>,
    step: Option<u32>,
    #[serde(default)]
    code: CodeLanguage,
}

impl Shape {
    /// A run as a whole page.
    pub const PAGE: Self =
        Self { format: Format::Html, figure: None, step: None, code: CodeLanguage::Pseudocode };

    pub fn render(
        self,
        recording: &Recording,
        lang: Lang,
        axes: Axes,
        templates: Templates,
    ) -> error::Result<Vec<u8>> {
        let Self { format, figure, step, code } = self;
        let step = step.map(Moment::Step);
        let options =
            RenderOptions { format, figure, step, code, lang, axes, templates, ..RenderOptions::default() };
        let mut bytes = Vec::new();
        render_recording(recording, &options, &mut bytes)?;
        Ok(bytes)
    }
}

impl Search {
    fn trace(&self) -> error::Result<Trace> {
        solve(self.maze.maze()?, self.choices.solver()?, None)
    }

    /// For a link, before it replaces what the user has.
    pub fn check(&self) -> Result<Reply> {
        self.maze.maze()?;
        self.choices.solver()?;
        Ok(Reply::of(()))
    }

    /// The player alone, which must follow a click at once.
    pub fn player(&self, lang: Lang) -> Result<Reply> {
        let trace = self.trace()?;
        let options =
            RenderOptions { format: Format::Html, lang, axes: self.axes, ..RenderOptions::default() };
        let html = pages::player(lang, &Opening::alone(&trace, &options)?)?;
        let Solver { form, order, checks, marks, goal, .. } = trace.solver;
        Ok(Reply::of(Played {
            html,
            settled: Settled { solver: form, order, checks, marks, goal, axes: self.axes },
        }))
    }

    /// The explanations that stand under the player.
    pub fn report(&self, lang: Lang) -> Result<Reply> {
        let page = Shape::PAGE.render(&self.trace()?.into(), lang, self.axes, pages::without_player())?;
        Ok(Reply::of(String::from_utf8_lossy(&page)))
    }
}

#[derive(Deserialize)]
pub(super) struct Comparing {
    #[serde(flatten)]
    search: Search,
    /// The two orders whose difference is to be told, once the user has chosen.
    pair: Option<[Order; 2]>,
}

impl Comparing {
    fn compared(&self, format: ComparisonFormat, lang: Lang, templates: &Templates) -> error::Result<String> {
        let Search { maze, choices, axes } = &self.search;
        let orders = Order::all().collect();
        let options = CompareOptions { solver: choices.solver()?, orders, max_calls: None, pair: self.pair };
        let (maze, with_pictures) = (maze.maze()?, format == ComparisonFormat::Html);
        let comparison = with_progress(options.orders.len(), |tick| options.run(maze, with_pictures, tick))?;
        comparison::render(&options, &[comparison], format, Voice::new(lang, *axes), templates)
    }

    pub fn page(&self, lang: Lang) -> Result<Reply> {
        Ok(Reply::of(self.compared(ComparisonFormat::Html, lang, &pages::embedded())?))
    }
}

#[derive(Deserialize)]
pub(super) struct TraceFile {
    #[serde(flatten)]
    search: Search,
    /// `None` for the maze itself.
    shape: Option<Shape>,
}

impl TraceFile {
    pub fn make(&self, lang: Lang) -> Result<Reply> {
        let Self { search, shape } = self;
        let bytes = match shape {
            Some(shape) => shape.render(&search.trace()?.into(), lang, search.axes, Templates::default())?,
            None => search.maze.maze()?.to_text().into_bytes(),
        };
        Ok(Reply::file("download", bytes))
    }
}

#[derive(Deserialize)]
pub(super) struct CompareFile {
    #[serde(flatten)]
    comparing: Comparing,
    format: ComparisonFormat,
}

impl CompareFile {
    pub fn make(&self, lang: Lang) -> Result<Reply> {
        Ok(Reply::file("download", self.comparing.compared(self.format, lang, &Templates::default())?))
    }
}
