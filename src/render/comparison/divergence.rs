//! Two orders on one maze, in words and pictures: where they part, and what each spends its calls on.

use serde::Serialize;

use crate::engine::compare::{Account, Branch, Divergence};
use crate::render::picture::{Medium, Picture};
use crate::render::voice::{Prose, Voice, truth};
use crate::render::words::say;
use crate::trace::{Ending, Scene, Trace};

/// The most dead ends that are named one by one.
const NAMED: usize = 6;

#[derive(Clone, Debug, Serialize)]
pub(crate) struct DivergenceView {
    pub heading: String,
    pictures: [Picture; 2],
    /// The pictures as one block of text. Empty for a page.
    pub side_by_side: String,
    pub key: Prose,
    pub paragraphs: Vec<Prose>,
}

impl DivergenceView {
    pub fn new(voice: Voice, medium: Medium, divergence: &Divergence) -> Self {
        let [first, second] = divergence.traces.each_ref().map(|trace| trace.solver.order.to_string());
        let junction = match divergence.branches {
            [Some(one), Some(other)] if one.from == other.from => Some((one, other)),
            _ => None,
        };
        let centre = junction.map(|(branch, _)| branch.from);
        let pictures = divergence.traces.each_ref().map(|trace| {
            let scene = Scene::at_end_around(trace, centre, if medium == Medium::Html { 41 } else { 15 });
            Picture::new(
                voice,
                medium,
                &scene,
                say!(
                    voice,
                    "compare-picture",
                    order = trace.solver.order.to_string(),
                    calls = trace.stats.calls
                ),
            )
        });
        let mut paragraphs = vec![match divergence.first_difference {
            None => say!(voice, "duel-same-calls"),
            Some((n, [Some(one), Some(other)])) => {
                say!(
                    voice,
                    "duel-first-call",
                    n = n,
                    first = &first,
                    second = &second,
                    one = voice.call(one.pos),
                    other = voice.call(other.pos)
                )
            }
            Some((n, [one, _])) => {
                say!(voice, "duel-one-stops", n = n, order = if one.is_some() { &first } else { &second })
            }
        }];
        paragraphs.extend(match junction {
            Some((one, other)) => Some(say!(
                voice,
                "duel-junction",
                cell = voice.cell(one.from),
                first = &first,
                second = &second,
                one = voice.dir(one.via),
                other = voice.dir(other.via)
            )),
            None if divergence.branches.iter().all(Option::is_none) => {
                divergence.first_difference.map(|_| say!(voice, "duel-same-walk"))
            }
            None => None,
        });
        paragraphs.extend(
            divergence
                .traces
                .iter()
                .zip(divergence.branches)
                .filter_map(|(trace, branch)| Some(cost(voice, trace, &branch?))),
        );
        let [one, other] = divergence
            .traces
            .each_ref()
            .map(|trace| (trace.stats.calls, result(voice, trace.result(), trace.ending)));
        let total = say!(
            voice,
            "duel-total",
            first = &first,
            second = &second,
            one = one.0,
            other = other.0,
            answer = one.1,
            other_answer = other.1
        );
        let accounts = accounts(voice, divergence);
        paragraphs.extend(if accounts.is_empty() { vec![total] } else { accounts });
        Self {
            heading: say!(voice, "duel-heading", first = first, second = second),
            side_by_side: if medium == Medium::Html { String::new() } else { super::side_by_side(&pictures) },
            pictures,
            key: say!(voice, "key-text"),
            paragraphs,
        }
    }
}

fn cost(voice: Voice, trace: &Trace, branch: &Branch) -> Prose {
    let id = match branch.returned {
        Some(false) if trace.is_sound() && trace.solver.order.is_full() => "duel-no-exit",
        Some(false) => "duel-false",
        Some(true) if branch.wasted > 0 && trace.is_sound() => "duel-true-after-dead-ends",
        Some(true) => "duel-true",
        None => "duel-never",
    };
    say!(
        voice,
        id,
        order = trace.solver.order.to_string(),
        dir = voice.dir(branch.via),
        cell = voice.cell(branch.from),
        calls = branch.calls,
        wasted = branch.wasted,
        total = trace.stats.calls
    )
}

fn dead_ends(voice: Voice, account: &Account) -> String {
    let mut largest = account.dead_ends.clone();
    largest.sort_by_key(|dead_end| std::cmp::Reverse(dead_end.calls));
    let rest: u32 = largest.iter().skip(NAMED).map(|dead_end| dead_end.calls).sum();
    let named = largest
        .iter()
        .take(NAMED)
        .map(|each| say!(voice, "duel-dead-end", calls = each.calls, cell = voice.cell(each.entrance)));
    let others =
        (rest > 0).then(|| say!(voice, "duel-other-dead-ends", calls = rest, count = largest.len() - NAMED));
    named.chain(others).collect::<Vec<_>>().join(", ")
}

/// Every call of each order, and then the difference, part by part. Empty unless both have found a path.
pub(crate) fn accounts(voice: Voice, Divergence { traces, .. }: &Divergence) -> Vec<Prose> {
    let [Some(first), Some(second)] = traces.each_ref().map(Account::of) else { return Vec::new() };
    let of_one = |trace: &Trace, account: &Account| {
        let list = Some(dead_ends(voice, account)).filter(|list| !list.is_empty());
        say!(
            voice,
            "duel-account",
            order = trace.solver.order.to_string(),
            calls = trace.stats.calls,
            path = account.path,
            rejected = account.rejected,
            wasted = account.in_dead_ends(),
            list = list.map(|list| format!(" ({list})")).unwrap_or_default()
        )
    };
    let change = |from: u32, to: u32| {
        if from == to { "0".to_owned() } else { format!("{:+}", i64::from(to) - i64::from(from)) }
    };
    let difference = say!(
        voice,
        "duel-difference",
        first = traces[0].solver.order.to_string(),
        second = traces[1].solver.order.to_string(),
        calls = change(traces[0].stats.calls, traces[1].stats.calls),
        path = change(first.path, second.path),
        rejected = change(first.rejected, second.rejected),
        wasted = change(first.in_dead_ends(), second.in_dead_ends())
    );
    vec![of_one(&traces[0], &first), of_one(&traces[1], &second), difference]
}

pub(super) fn result(voice: Voice, result: Option<bool>, ending: Ending) -> String {
    match (result, ending) {
        (Some(value), _) => truth(value).to_owned(),
        (None, Ending::Crashed) => say!(voice, "tree-crash"),
        (None, _) => say!(voice, "compare-cut-off"),
    }
}
