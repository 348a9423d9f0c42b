//! What the open calls have in common when a recursion reaches the limit on depth.

use std::collections::BTreeMap;
use std::ops::Range;

use super::reasons::{Open, Reasons};
use crate::trace::calls::{CUT, Call, CallTree, Drift, Runaway, Test};

/// So many levels are kept, or two laps of a cycle if that is more.
const KEPT_LEVELS: usize = 12;
const LONGEST_LAP: usize = 1000;
const FIRST_VALUES: usize = 4;
const MAX_UNMET: usize = 4;

/// The levels of the first lap, if the deepest calls go round with the same arguments.
fn first_lap(stack: &[&Call]) -> Option<Range<usize>> {
    let is_same = |level: usize, lap: usize| {
        let (one, other) = (stack[level], stack[level + lap]);
        one.function == other.function
            && one.args == other.args
            && !one.args.iter().any(|arg| arg.contains(CUT))
    };
    (1..=LONGEST_LAP.min(stack.len() / 4)).find_map(|lap| {
        let alike = (0..stack.len() - lap).rev().take_while(|&level| is_same(level, lap)).count();
        let start = stack.len() - lap - alike;
        (alike >= stack.len() / 2).then_some(start..start + lap)
    })
}

/// The arguments of the deepest function that are not the same in all its open calls.
fn drifts(tree: &CallTree, stack: &[&Call]) -> Vec<Drift> {
    let Some(deepest) = stack.last() else { return Vec::new() };
    let own: Vec<&&Call> = stack.iter().filter(|call| call.function == deepest.function).collect();
    let drift = |(slot, parameter): (usize, &String)| {
        let values: Vec<&String> = own.iter().map(|call| &call.args[slot]).collect();
        let difference = |pair: &[&String]| pair[1].parse::<i64>().ok()?.checked_sub(pair[0].parse().ok()?);
        let by = values.windows(2).next().and_then(difference);
        values.iter().any(|value| *value != values[0]).then(|| Drift {
            parameter: parameter.clone(),
            first: values.iter().take(FIRST_VALUES).map(|&value| value.clone()).collect(),
            last: deepest.args[slot].clone(),
            by: by.filter(|_| values.windows(2).all(|pair| difference(pair) == by)),
        })
    };
    tree.functions[deepest.function].parameters.iter().enumerate().filter_map(drift).collect()
}

fn unmet(open: &[Open], reasons: &Reasons) -> Vec<Test> {
    let mut outcomes = BTreeMap::new();
    for mark in open.iter().flat_map(|open| reasons.chances(&open.marks)) {
        let only = outcomes.entry(mark.site()).or_insert(Some(mark));
        *only = only.filter(|&first| first == mark);
    }
    outcomes.into_values().flatten().take(MAX_UNMET).map(|mark| reasons.test(mark)).collect()
}

/// Also cuts the tree down to its first calls.
pub(super) fn explain(tree: &mut CallTree, open: &[Open], reasons: &Reasons) {
    let Some(deepest) = tree.stuck() else { return };
    let mut indices: Vec<usize> = tree.chain(deepest).collect();
    indices.reverse();
    let stack: Vec<&Call> = indices.iter().map(|&index| &tree.calls[index]).collect();
    let lap = first_lap(&stack);
    let kept = lap.as_ref().map_or(0, |lap| lap.end + lap.len() + 1).max(KEPT_LEVELS).min(stack.len());
    tree.runaway = Some(Runaway {
        depth: stack.len() as u32,
        drifts: if lap.is_some() { Vec::new() } else { drifts(tree, &stack) },
        cycle: lap
            .map(|lap| (lap.start..=lap.end).map(|level| indices[level] as u32 + 1).collect())
            .unwrap_or_default(),
        unmet: unmet(open, reasons),
        is_untested: open[open.len().saturating_sub(KEPT_LEVELS)..]
            .iter()
            .all(|open| reasons.has_no_choice(open.function)),
    });
    tree.cut_after(indices[kept - 1]);
}
