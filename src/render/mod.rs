//! Turns facts into words and pictures. One small file for each format.

pub(crate) mod code;
pub(crate) mod comparison;
pub(crate) mod exercise;
pub(crate) mod grades;
mod graph;
pub(crate) mod mistakes;
pub(crate) mod picture;
mod player;
mod report;
pub(crate) mod retreat;
pub(crate) mod sentence;
mod svg;
pub(crate) mod table;
pub(crate) mod templates;
mod text;
pub(crate) mod tree;
pub(crate) mod verdict;
pub(crate) mod voice;
pub(crate) mod words;

use std::io::Write;

pub use code::CodeLanguage;
pub use templates::Templates;
pub(crate) use voice::Voice;

use self::words::Lang;
use crate::base::choice::choice;
use crate::base::error::{Result, error};
use crate::explain::{View, json};
use crate::maze::Axes;
use crate::trace::Trace;

choice! {
    /// The forms in which a trace can be shown.
    #[derive(Default)]
    Format {
        /// The indented call tree
        #[default]
        Text = "text",
        /// Every frame as data, which `render` reads back
        Json = "json",
        /// A report that explains each backtrack
        Markdown = "markdown" | "md",
        /// The same report with a player, as one offline file
        Html = "html",
        /// A figure of the call tree, or with --step of the maze
        Svg = "svg",
        /// The call tree for Graphviz
        Dot = "dot",
        /// The call tree as a Mermaid flowchart
        Mermaid = "mermaid",
    }
}

/// A moment of a run. A step is one call, one test before a call, or one return of an exploring call.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Moment {
    /// After this many steps.
    Step(u32),
    /// After the last step.
    End,
}

impl Moment {
    fn number(self, trace: &Trace) -> Result<u32> {
        let steps = trace.cursor().finish().steps();
        match self {
            Moment::Step(step) if step > steps => Err(error!("no-such-step", step = step, steps = steps)),
            Moment::Step(step) => Ok(step),
            Moment::End => Ok(steps),
        }
    }
}

/// How to show a trace. The default is the whole tree as plain English text.
#[derive(Clone, Debug, Default)]
pub struct RenderOptions {
    /// The form of the output.
    pub format: Format,
    /// Which calls to show.
    pub view: View,
    /// The language of the sentences.
    pub lang: Lang,
    /// Which coordinate is written first.
    pub axes: Axes,
    /// The language of the solver's code in reports.
    pub code: CodeLanguage,
    /// The moment that an SVG draws, or at which the player opens.
    pub step: Option<Moment>,
    /// The first backtrack that a report explains.
    pub from_backtrack: Option<u32>,
    /// Whether text has terminal colours.
    pub color: bool,
    /// The templates of the reports.
    pub templates: Templates,
}

impl RenderOptions {
    fn voice(&self) -> Voice {
        Voice { lang: self.lang, axes: self.axes }
    }

    fn check(&self, trace: &Trace) -> Result<()> {
        let is_report = matches!(self.format, Format::Markdown | Format::Html);
        if self.step.is_some() && !matches!(self.format, Format::Svg | Format::Html) {
            return Err(error!("option-needs-format", option = "--step", formats = "svg, html"));
        }
        match self.from_backtrack {
            Some(_) if !is_report => {
                Err(error!("option-needs-format", option = "--from-backtrack", formats = "markdown, html"))
            }
            Some(number) if !(1..=trace.stats.backtracks).contains(&number) => {
                Err(error!("no-such-backtrack", number = number, count = trace.stats.backtracks))
            }
            _ => self.view.check(trace),
        }
    }
}

/// Writes a trace in one format. `out` gets many small writes, so it should be buffered.
pub fn render(trace: &Trace, options: &RenderOptions, out: &mut impl Write) -> Result<()> {
    options.check(trace)?;
    let whole = match options.format {
        Format::Text => return Ok(text::write(trace, options, out)?),
        Format::Json => return Ok(json::write(trace, options.view, out)?),
        Format::Markdown | Format::Html => report::render(trace, options)?,
        Format::Svg => svg::render(trace, options)?,
        Format::Dot => graph::dot(trace, options),
        Format::Mermaid => graph::mermaid(trace, options),
    };
    Ok(out.write_all(whole.as_bytes())?)
}
