//! A comparison as JSON and as CSV: facts and stable codes, no sentences.

use serde::Serialize;

use crate::base::error::Result;
use crate::engine::compare::{CompareOptions, Comparison, Divergence, Tally};
use crate::maze::Dir;
use crate::render::table::Table;
use crate::render::words::Lang;
use crate::solver::Order;
use crate::trace::Ending;

#[derive(Serialize)]
struct Document<'a> {
    format: &'static str,
    version: u32,
    runs: Vec<RunRecord<'a>>,
    orders: Vec<OrderRecord>,
    #[serde(skip_serializing_if = "Option::is_none")]
    parting: Option<PartingRecord>,
}

#[derive(Serialize)]
struct RunRecord<'a> {
    maze: &'a str,
    order: Order,
    ending: Ending,
    result: Option<bool>,
    calls: u32,
    max_depth: u32,
    backtracks: u32,
    explored: u32,
    path_length: Option<u32>,
    shortest: Option<u32>,
    group: usize,
}

#[derive(Serialize)]
struct OrderRecord {
    order: Order,
    mean_calls: Option<f64>,
    min_calls: Option<u32>,
    max_calls: Option<u32>,
    wins: usize,
    solved: usize,
    unfinished: usize,
}

#[derive(Serialize)]
struct PartingRecord {
    orders: [Order; 2],
    call: Option<u32>,
    branches: [Option<BranchRecord>; 2],
}

#[derive(Serialize)]
struct BranchRecord {
    from: [i32; 2],
    via: Option<Dir>,
    calls: u32,
    returned: Option<bool>,
}

fn runs(comparisons: &[Comparison]) -> impl Iterator<Item = RunRecord<'_>> {
    comparisons.iter().flat_map(|comparison| {
        comparison.runs.iter().map(|run| RunRecord {
            maze: &comparison.maze.origin.name,
            order: run.order,
            ending: run.ending,
            result: run.result(),
            calls: run.stats.calls,
            max_depth: run.stats.max_depth,
            backtracks: run.stats.backtracks,
            explored: run.explored,
            path_length: run.stats.path_length,
            shortest: comparison.shortest,
            group: run.group + 1,
        })
    })
}

pub(super) fn json(options: &CompareOptions, comparisons: &[Comparison]) -> Result<String> {
    let orders = Tally::all(&options.orders, comparisons).into_iter().map(|tally| OrderRecord {
        order: tally.order,
        mean_calls: tally.calls.map(|calls| calls.0),
        min_calls: tally.calls.map(|calls| calls.1),
        max_calls: tally.calls.map(|calls| calls.2),
        wins: tally.wins,
        solved: tally.solved,
        unfinished: tally.unfinished,
    });
    let mut parting = None;
    if let ([only], &[first, second]) = (comparisons, &options.orders[..]) {
        let divergence = Divergence::new(options, &only.maze, [first, second])?;
        let branches = divergence.branches.map(|branch| {
            branch.map(|b| BranchRecord {
                from: b.from.pair(),
                via: b.via,
                calls: b.calls,
                returned: b.returned,
            })
        });
        parting = Some(PartingRecord {
            orders: [first, second],
            call: divergence.first_difference.map(|(call, _)| call),
            branches,
        });
    }
    let document = Document {
        format: "mazetrace-comparison",
        version: 1,
        runs: runs(comparisons).collect(),
        orders: orders.collect(),
        parting,
    };
    Ok(serde_json::to_string_pretty(&document).map_err(std::io::Error::from)? + "\n")
}

pub(super) fn csv(lang: Lang, comparisons: &[Comparison]) -> Result<String> {
    let head = [
        "csv-maze",
        "csv-order",
        "csv-result",
        "csv-calls",
        "csv-max-depth",
        "csv-backtracks",
        "csv-explored",
        "csv-path-length",
        "csv-shortest",
        "csv-group",
    ];
    let rows = runs(comparisons).map(|run| {
        let result = match (run.result, run.ending) {
            (Some(value), _) => value.to_string(),
            (None, Ending::Crashed) => "crashed".to_owned(),
            (None, _) => "cut_off".to_owned(),
        };
        let counts = [run.calls, run.max_depth, run.backtracks, run.explored].map(Some);
        let numbers = counts.into_iter().chain([run.path_length, run.shortest, Some(run.group as u32)]);
        let numbers = numbers.map(|number| number.map(|number| number.to_string()).unwrap_or_default());
        [run.maze.to_owned(), run.order.to_string(), result].into_iter().chain(numbers).collect()
    });
    Table::new(lang, &head, rows.collect()).csv()
}
