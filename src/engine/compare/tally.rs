//! How each order does over several mazes.

use super::{Comparison, Run};
use crate::solver::Order;

#[derive(Clone, Debug)]
pub(crate) struct Tally {
    pub order: Order,
    /// The mean, least and most calls, over the mazes on which it gave an answer.
    pub calls: Option<(f64, u32, u32)>,
    /// The mazes on which no order did better.
    pub wins: usize,
    pub solved: usize,
    /// The mazes on which it crashed or was cut off.
    pub unfinished: usize,
}

impl Tally {
    /// One for each order: those that solve most first, and among them, the fewest calls.
    pub fn all(orders: &[Order], comparisons: &[Comparison]) -> Vec<Self> {
        let mut tallies: Vec<Self> = orders.iter().map(|&order| Self::new(order, comparisons)).collect();
        let mean = |tally: &Self| tally.calls.map_or(f64::INFINITY, |(mean, ..)| mean);
        tallies.sort_by(|a, b| {
            (b.solved, a.unfinished).cmp(&(a.solved, b.unfinished)).then(mean(a).total_cmp(&mean(b)))
        });
        tallies
    }

    fn new(order: Order, comparisons: &[Comparison]) -> Self {
        let runs: Vec<(&Comparison, &Run)> = comparisons
            .iter()
            .filter_map(|each| Some((each, each.runs.iter().find(|run| run.order == order)?)))
            .collect();
        let calls: Vec<u32> =
            runs.iter().filter(|(_, run)| run.result().is_some()).map(|(_, run)| run.stats.calls).collect();
        let mean = calls.iter().copied().map(f64::from).sum::<f64>() / calls.len() as f64;
        Self {
            order,
            calls: calls.iter().min().zip(calls.iter().max()).map(|(&least, &most)| (mean, least, most)),
            wins: runs.iter().filter(|(comparison, run)| comparison.wins(run)).count(),
            solved: runs.iter().filter(|(_, run)| run.result() == Some(true)).count(),
            unfinished: runs.len() - calls.len(),
        }
    }
}
