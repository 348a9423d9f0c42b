//! Reads what the probes wrote. A program can write there too, so nothing in it is trusted.
//!
//! `E call function name=number…` enters, `R call line value` returns, `L call` leaves by an
//! exception, `B` says that the budget of calls is used up, and `D` that the recursion is too deep.
//! A C or C++ program first writes `S`, to show that it has started.

use crate::course::doubt::Limit;

/// What a call returned.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Value {
    Bool(bool),
    Number(i64),
    /// Void, None, null, or an exception that a caller caught.
    Nothing,
    /// A list or a string with nothing in it.
    Empty,
    Object,
    /// A C function reached its end without a `return`.
    Missing,
}

#[derive(Clone, Debug)]
pub(crate) struct Call {
    pub parent: Option<usize>,
    /// In the order of `Observed::names`.
    pub numbers: Vec<Option<i32>>,
    /// The value and the line. `None` if it never returned.
    pub end: Option<(Value, u32)>,
}

/// The first call of one function, and all its calls inside that one.
#[derive(Clone, Debug, Default)]
pub(crate) struct Observed {
    pub names: Vec<String>,
    pub calls: Vec<Call>,
    /// The limit at which the probes ended the program.
    pub limit: Option<Limit>,
    /// Whether its first call is made inside a call of another recursive function.
    pub is_inner: bool,
    /// Whether the program afterwards starts it again with other numbers.
    pub is_restarted: bool,
}

const MAX_NAMES: usize = 24;

fn value(text: &str) -> Value {
    match text {
        "t" | "f" => Value::Bool(text == "t"),
        "n" => Value::Nothing,
        "e" => Value::Empty,
        "z" => Value::Missing,
        _ => text.parse().map_or(Value::Object, Value::Number),
    }
}

impl Observed {
    pub fn parse(events: &str, function: usize) -> Self {
        let mut observed = Self::default();
        // The probes' own number for each open call, and its index.
        let mut open: Vec<(u64, usize)> = Vec::new();
        // How many open calls an exception has left. That counts only if the program then goes on.
        let mut unwound = 0;
        let mut others_open = 0_usize;
        for line in events.split_inclusive('\n').filter_map(|line| line.strip_suffix('\n')) {
            let mut words = line.split(' ');
            let (kind, id) = (words.next(), words.next().and_then(|id| id.parse::<u64>().ok()));
            let is_top = |open: &[(u64, usize)], unwound: usize| {
                open.len() > unwound && Some(open[open.len() - 1 - unwound].0) == id
            };
            let settle = |open: &mut Vec<(u64, usize)>, unwound: &mut usize, calls: &mut [Call]| {
                open.drain(open.len() - std::mem::take(unwound)..)
                    .for_each(|(_, index)| calls[index].end = Some((Value::Nothing, 0)));
            };
            match (kind, id) {
                (Some("B"), _) => observed.limit = Some(Limit::Calls),
                (Some("D"), _) => observed.limit = Some(Limit::Depth),
                (Some("L"), _) if is_top(&open, unwound) => unwound += 1,
                (Some("E"), Some(id))
                    if words.next().and_then(|number| number.parse().ok()) == Some(function) =>
                {
                    let pairs: Vec<(&str, &str)> =
                        words.filter_map(|pair| pair.split_once('=')).take(MAX_NAMES).collect();
                    if observed.calls.is_empty() {
                        observed.is_inner = others_open > 0;
                        observed.names = pairs.iter().map(|(name, _)| name.to_string()).collect();
                    }
                    let number = |name: &String| {
                        pairs
                            .iter()
                            .find(|(own, _)| own == name)?
                            .1
                            .parse::<i64>()
                            .ok()
                            .map(|number| number as i32)
                    };
                    let numbers = observed.names.iter().map(number).collect();
                    if let Some(first) = observed.calls.first().filter(|_| unwound == open.len()) {
                        observed.is_restarted = first.numbers != numbers;
                        break;
                    }
                    settle(&mut open, &mut unwound, &mut observed.calls);
                    observed.calls.push(Call {
                        parent: open.last().map(|&(_, index)| index),
                        numbers,
                        end: None,
                    });
                    open.push((id, observed.calls.len() - 1));
                }
                (Some("R"), _) if is_top(&open, unwound) => {
                    settle(&mut open, &mut unwound, &mut observed.calls);
                    let line = words.next().and_then(|line| line.parse().ok()).unwrap_or(0);
                    if let Some((_, index)) = open.pop() {
                        observed.calls[index].end = Some((value(words.next().unwrap_or_default()), line));
                    }
                }
                (Some("E"), _) => others_open += 1,
                (Some("R" | "L"), _) => others_open = others_open.saturating_sub(1),
                _ => {}
            }
        }
        observed
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::Observed;

    proptest! {
        #![proptest_config(Config { cases: 3000, rng_seed: RngSeed::Fixed(8), failure_persistence: None, ..Config::default() })]

        #[test]
        fn any_events_give_a_tree(events in "((E [1-4] [01]( [xy]=-?[0-9]{1,20}){0,2}|R [1-4] [0-9] [tfnez7]|L [1-4]|B|[ERL ]{0,3}|.{0,4})\n){0,14}") {
            let observed = Observed::parse(&events, 0);
            for (index, call) in observed.calls.iter().enumerate() {
                prop_assert_eq!(call.parent.is_none(), index == 0);
                prop_assert_eq!(call.numbers.len(), observed.names.len());
                // A call returns before its caller does.
                prop_assert!(call.parent.is_none_or(|parent| parent < index && (call.end.is_some() || observed.calls[parent].end.is_none())));
            }
        }
    }
}
