//! A comparison in words, tables and pictures.

use serde::Serialize;

use super::divergence::{DivergenceView, result};
use crate::base::error::Result;
use crate::engine::compare::{CompareOptions, Comparison, Divergence, Run, Tally};
use crate::render::picture::{Medium, Picture};
use crate::render::table::{Bar, Table};
use crate::render::voice::{Prose, Voice};
use crate::render::words::say;
use crate::solver::Goal;

/// The most mazes whose readings are listed.
const READINGS: usize = 12;

#[derive(Clone, Debug, Serialize)]
pub(crate) struct ComparisonView {
    title: String,
    pub(super) readings: Vec<String>,
    pub(super) table: Table,
    pub(super) findings: Vec<Prose>,
    chart: String,
    bars: Vec<Bar>,
    gallery: Vec<Picture>,
    /// Those of the gallery, in its sequence.
    orders: Vec<String>,
    /// The two whose difference is told.
    pair: Vec<String>,
    #[serde(rename = "duel")]
    pub(super) divergence: Option<DivergenceView>,
}

fn or_dash(number: Option<u32>) -> String {
    number.map_or("–".to_owned(), |number| number.to_string())
}

fn group_name(run: &Run) -> String {
    char::from_u32('A' as u32 + run.group as u32)
        .filter(char::is_ascii_uppercase)
        .map_or((run.group + 1).to_string(), String::from)
}

impl ComparisonView {
    pub fn new(
        voice: Voice,
        medium: Medium,
        options: &CompareOptions,
        comparisons: &[Comparison],
    ) -> Result<Self> {
        let reading =
            |each: &Comparison| voice.reading_with(&each.maze, voice.styles(&options.solver), false);
        let mut readings: Vec<String> = comparisons.iter().take(READINGS).map(reading).collect();
        readings.extend(
            (comparisons.len() > READINGS)
                .then(|| say!(voice, "compare-more-mazes", count = comparisons.len() - READINGS)),
        );
        match comparisons {
            [only] => Self::one_maze(voice, medium, options, only, readings),
            _ => Ok(Self::many_mazes(voice, options, comparisons, readings)),
        }
    }

    fn one_maze(
        voice: Voice,
        medium: Medium,
        options: &CompareOptions,
        comparison: &Comparison,
        readings: Vec<String>,
    ) -> Result<Self> {
        let notes = |run: &Run| {
            let notes = [
                (comparison.wins(run) && !comparison.is_tie(), "compare-best"),
                (comparison.is_worst(run), "compare-worst"),
                (run.order == options.solver.form.lesson_order(), "compare-lesson"),
            ];
            notes
                .iter()
                .filter(|(applies, _)| *applies)
                .map(|(_, id)| say!(voice, id))
                .collect::<Vec<_>>()
                .join(", ")
        };
        let row = |run: &Run| {
            let (stats, result) = (&run.stats, result(voice, run.result(), run.ending));
            let counts = [
                Some(stats.calls),
                Some(stats.backtracks),
                Some(stats.max_depth),
                Some(run.explored),
                stats.path_length,
                comparison.shortest,
            ];
            [
                vec![run.order.to_string(), result],
                counts.map(or_dash).to_vec(),
                vec![group_name(run), notes(run)],
            ]
            .concat()
        };
        let head = [
            "column-order",
            "column-result",
            "column-calls",
            "column-backtracks",
            "column-depth",
            "column-explored",
            "column-path",
            "column-shortest",
            "column-group",
            "column-note",
        ];
        let bar = |run: &Run| {
            let (notes, unfinished) =
                (notes(run), run.result().is_none().then(|| result(voice, None, run.ending)));
            let text = [run.stats.calls.to_string()]
                .into_iter()
                .chain(unfinished)
                .chain(Some(notes.clone()).filter(|notes| !notes.is_empty()))
                .collect::<Vec<_>>()
                .join(", ");
            (run.order.to_string(), f64::from(run.stats.calls), text, !notes.is_empty())
        };
        let picture = |run: &Run| {
            let caption = say!(
                voice,
                "compare-picture-group",
                order = run.order.to_string(),
                calls = run.stats.calls,
                group = group_name(run)
            );
            Some(Picture::new(voice, medium, run.scene.as_deref()?, caption))
        };
        let divergence = comparison
            .pair(options)
            .map(|orders| Divergence::new(options, &comparison.maze, orders))
            .transpose()?;
        Ok(Self {
            title: say!(voice, "compare-title", name = comparison.maze.heading()),
            readings,
            table: Table::new(voice.lang, &head, comparison.runs.iter().map(row).collect()),
            findings: findings(voice, options, comparison),
            chart: say!(voice, "compare-chart"),
            bars: Bar::chart(comparison.runs.iter().map(bar)),
            gallery: comparison.runs.iter().filter_map(picture).collect(),
            orders: comparison.runs.iter().map(|run| run.order.to_string()).collect(),
            pair: comparison.pair(options).iter().flatten().map(ToString::to_string).collect(),
            divergence: divergence.map(|divergence| DivergenceView::new(voice, medium, &divergence)),
        })
    }

    fn many_mazes(
        voice: Voice,
        options: &CompareOptions,
        comparisons: &[Comparison],
        readings: Vec<String>,
    ) -> Self {
        let (tallies, mazes) = (Tally::all(&options.orders, comparisons), comparisons.len());
        let is_lesson = |tally: &Tally| tally.order == options.solver.form.lesson_order();
        let note = |tally: &Tally| {
            let unfinished = (tally.unfinished > 0)
                .then(|| say!(voice, "compare-unfinished-on", count = tally.unfinished));
            is_lesson(tally)
                .then(|| say!(voice, "compare-lesson"))
                .into_iter()
                .chain(unfinished)
                .collect::<Vec<_>>()
                .join(", ")
        };
        let mean = |tally: &Tally| tally.calls.map_or("–".to_owned(), |(mean, ..)| format!("{mean:.1}"));
        let row = |tally: &Tally| {
            let range = [tally.calls.map(|calls| calls.1), tally.calls.map(|calls| calls.2)].map(or_dash);
            [
                vec![tally.order.to_string(), mean(tally)],
                range.to_vec(),
                vec![tally.wins.to_string(), tally.solved.to_string(), note(tally)],
            ]
            .concat()
        };
        let head = [
            "column-order",
            "column-mean",
            "column-least",
            "column-most",
            "column-wins",
            "column-solved",
            "column-note",
        ];
        let most_wins = tallies.iter().map(|tally| tally.wins).max().unwrap_or(0);
        let leaders = voice.lang.list(
            tallies.iter().filter(|tally| tally.wins == most_wins).map(|tally| tally.order.to_string()),
        );
        let verdict = match most_wins {
            _ if comparisons.iter().all(Comparison::is_tie) => "compare-all-ties",
            0 => "compare-no-winner",
            wins if wins == mazes => "compare-always-wins",
            _ => "compare-none-always-wins",
        };
        let bar = |tally: &Tally| {
            (
                tally.order.to_string(),
                tally.calls.map_or(0.0, |calls| calls.0),
                format!("{} {}", mean(tally), note(tally)),
                is_lesson(tally),
            )
        };
        Self {
            title: say!(voice, "compare-title-many", count = mazes),
            readings,
            table: Table::new(voice.lang, &head, tallies.iter().map(row).collect()),
            findings: vec![
                say!(voice, verdict, orders = leaders, wins = most_wins, mazes = mazes),
                say!(voice, "compare-wins-mean"),
            ],
            chart: say!(voice, "compare-chart-mean"),
            bars: Bar::chart(tallies.iter().map(bar)),
            gallery: Vec::new(),
            orders: Vec::new(),
            pair: Vec::new(),
            divergence: None,
        }
    }
}

fn findings(voice: Voice, options: &CompareOptions, comparison: &Comparison) -> Vec<Prose> {
    let (runs, best) = (&comparison.runs, &comparison.runs[0]);
    let count = |wanted: Option<bool>| runs.iter().filter(|run| run.result() == wanted).count();
    let sound = options.solver.mistake.is_none() && runs.iter().all(|run| run.order.is_full());
    let mut findings = Vec::new();
    if runs.len() > 1 && comparison.is_tie() {
        let why = match best.result() {
            Some(false) if sound && best.explored > 0 => "compare-tie-no-way",
            _ if sound && options.solver.goal == Goal::All => "compare-tie-all-paths",
            _ => "compare-tie",
        };
        findings.push(say!(voice, why, calls = best.stats.calls));
    }
    if let Some(worst) = comparison.worst() {
        let [best_order, worst_order] = [best, worst].map(|run| run.order.to_string());
        findings.push(say!(
            voice,
            "compare-range",
            least = best.stats.calls,
            best = best_order,
            most = worst.stats.calls,
            worst = worst_order
        ));
        findings.extend((count(best.result()) == runs.len()).then(|| say!(voice, "compare-same-answer")));
    }
    findings.extend(
        (count(Some(true)) > 0 && count(Some(false)) > 0)
            .then(|| say!(voice, "compare-some-miss", count = count(Some(false)))),
    );
    findings.extend((count(None) > 0).then(|| say!(voice, "compare-unfinished", count = count(None))));
    let longer = runs
        .iter()
        .filter(|run| comparison.shortest.is_some() && run.stats.path_length > comparison.shortest)
        .count();
    findings.extend(
        (longer > 0).then(|| say!(voice, "compare-longer", count = longer, shortest = comparison.shortest)),
    );
    findings.push(say!(voice, "compare-groups"));
    findings
}
