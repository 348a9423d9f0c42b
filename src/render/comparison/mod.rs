//! A comparison of direction orders, in each format.

mod data;
mod divergence;
mod view;

use unicode_width::UnicodeWidthStr;

pub(crate) use divergence::{DivergenceView, accounts};
pub(crate) use view::ComparisonView;

use super::picture::{Medium, Picture};
use super::voice::plain;
use super::{Templates, Voice};
use crate::base::choice::choice;
use crate::base::error::Result;
use crate::engine::compare::{CompareOptions, Comparison};

choice! {
    /// The forms in which a comparison can be shown.
    #[derive(Default)]
    ComparisonFormat {
        /// A table, and why the orders differ
        #[default]
        Text = "text",
        /// Every run as data
        Json = "json",
        /// One row for each run
        Csv = "csv",
        /// The same as text, for GitHub
        Markdown = "markdown" | "md",
        /// With a bar chart and a picture for each order
        Html = "html",
    }
}

pub(crate) fn render(
    options: &CompareOptions,
    comparisons: &[Comparison],
    format: ComparisonFormat,
    voice: Voice,
    templates: &Templates,
) -> Result<String> {
    let view = |medium| ComparisonView::new(voice, medium, options, comparisons);
    match format {
        ComparisonFormat::Text => Ok(text(&view(Medium::Markdown)?)),
        ComparisonFormat::Json => data::json(options, comparisons),
        ComparisonFormat::Csv => data::csv(voice.lang, comparisons),
        ComparisonFormat::Markdown => templates.render("compare.md", voice.lang, &view(Medium::Markdown)?),
        ComparisonFormat::Html => templates.render("compare.html", voice.lang, &view(Medium::Html)?),
    }
}

fn text(view: &ComparisonView) -> String {
    let mut blocks =
        vec![view.readings.join("\n") + "\n", view.table.text(), plain(&view.findings.join("\n")) + "\n"];
    if let Some(divergence) = &view.divergence {
        blocks.push(format!("{}\n", divergence.heading));
        blocks.push(divergence.side_by_side.clone());
        blocks.push(format!("{}\n\n{}\n", plain(&divergence.key), plain(&divergence.paragraphs.join("\n"))));
    }
    blocks.join("\n")
}

/// Two text pictures under their captions.
fn side_by_side([left, right]: &[Picture; 2]) -> String {
    let lines = |picture: &Picture| -> Vec<String> {
        [picture.caption.as_str()].into_iter().chain(picture.body.lines()).map(str::to_owned).collect()
    };
    let (left, right) = (lines(left), lines(right));
    let width = left.iter().map(|line| line.width()).max().unwrap_or(0) + 5;
    left.iter()
        .zip(&right)
        .map(|(left, right)| format!("{left}{}{right}\n", " ".repeat(width - left.width())))
        .collect()
}
