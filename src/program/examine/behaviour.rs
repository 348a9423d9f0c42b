//! What a program's runs show of its style, and how it tells that it has found the exit.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use super::trial::{Call, Stop, Trial};
use crate::course::style::{CallsOn, Style};
use crate::maze::{Axes, Cell, Dir, Pos};
use crate::program::{Function, Value};
use crate::solver::{Checks, Goal, Marks, Order, Solver};

/// How a program's answer can be seen.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Signal {
    /// It returns something other than the `failures`. With other values than truths, that is only a guess.
    Value { failures: BTreeSet<Value>, is_certain: bool },
    /// It returns nothing, but a call on the exit ends there, on one of these lines.
    Arrival(BTreeSet<u32>),
    /// Its calls treat the exit like any other cell, so only what it prints can tell.
    Output,
}

#[derive(Clone, Debug)]
pub(super) struct Behaviour {
    pub style: Style,
    pub is_order_known: bool,
    /// The orders that agree with every run.
    pub orders: Vec<Order>,
    pub dirs: BTreeSet<Dir>,
    pub odd_steps: BTreeSet<Pos>,
    pub signal: Signal,
}

fn signal(trials: &[Trial], function: &Function) -> Signal {
    let values = |trials: &mut dyn Iterator<Item = &Trial>| {
        let mut counts: BTreeMap<Value, usize> = BTreeMap::new();
        trials
            .flat_map(|trial| &trial.calls)
            .filter_map(|call| call.end)
            .for_each(|(value, _)| *counts.entry(value).or_default() += 1);
        counts
    };
    let all = values(&mut trials.iter());
    let on_exit = || {
        trials.iter().flat_map(|trial| {
            trial.calls.iter().filter(|call| {
                trial.maze.is_exit(call.pos) && trial.maze.grid.is_open(call.pos) && !call.is_repeat
            })
        })
    };
    let stops_at_exit = on_exit().next().is_some() && on_exit().all(|call| call.children.is_empty());
    let is_ignored = !function.outer.iter().any(|site| site.is_used);
    let says_nothing = |value: &Value| matches!(value, Value::Nothing | Value::Missing);
    // A function whose result nobody reads, and which has none to give, is a void one.
    let has_no_result = trials
        .iter()
        .filter_map(|trial| trial.calls.first()?.end)
        .all(|(value, _)| says_nothing(&value) || all.len() == 1 && stops_at_exit);
    // So is one that hands back the same kind of thing, such as the list that it fills, whatever it finds.
    let only_collects = stops_at_exit
        && trials.iter().all(|trial| {
            trial.calls.first().and_then(|first| first.end).is_none_or(|(value, _)| value == Value::Object)
        });
    if all.keys().all(says_nothing) || (is_ignored && has_no_result) || only_collects {
        let lines = on_exit().filter_map(|call| call.end).map(|(_, line)| line);
        return if stops_at_exit { Signal::Arrival(lines.collect()) } else { Signal::Output };
    }
    let hopeless = values(&mut trials.iter().filter(|trial| !trial.maze.is_solvable()));
    let has_truths = all.keys().any(|value| matches!(value, Value::Bool(_)));
    // Codes and lengths: whatever comes back on a maze with no way out, if no way out ever gives the same.
    let mut successes =
        trials.iter().filter(|trial| trial.maze.is_solvable()).filter_map(|trial| trial.calls.first()?.end);
    if !has_truths && hopeless.len() > 1 && successes.all(|(value, _)| !hopeless.contains_key(&value)) {
        return Signal::Value { failures: hopeless.into_keys().collect(), is_certain: false };
    }
    let usual = hopeless.iter().filter(|(value, _)| !says_nothing(value)).max_by_key(|&(_, count)| count);
    let failure = match usual {
        _ if has_truths => Value::Bool(false),
        Some((&value, _)) if all.len() > 1 || value != Value::Number(1) || !function.returns_one => value,
        _ => Value::Number(0),
    };
    let is_plain = |value: &Value| {
        !matches!(value, Value::Number(number) if !(0..=1).contains(number))
            && (*value != Value::Object || failure != Value::Object)
    };
    // An empty list is no path, unless it is the path from the exit to itself.
    let is_found = |call: &Call| call.end.is_some_and(|(value, _)| value == Value::Empty);
    let is_empty_a_path = !hopeless.contains_key(&Value::Empty) && on_exit().any(is_found);
    let failures = [failure].into_iter().chain((!is_empty_a_path).then_some(Value::Empty)).collect();
    Signal::Value { failures, is_certain: all.keys().all(is_plain) }
}

impl Behaviour {
    pub fn new(trials: &[Trial], function: &Function, axes: Axes, goal: Option<Goal>) -> Self {
        let (mut dirs, mut odd_steps, mut before) = (BTreeSet::new(), BTreeSet::new(), HashSet::new());
        let (mut calls_on, mut unmarks, mut goes_on) = (CallsOn::NONE, false, false);
        for trial in trials {
            for step in trial.steps() {
                match Pos::default().dir_to(step) {
                    Some(dir) => dirs.insert(dir),
                    None => odd_steps.insert(step),
                };
            }
            let mut explored = HashSet::new();
            for call in &trial.calls {
                let taken: Vec<Dir> = call
                    .children
                    .iter()
                    .filter_map(|&child| call.pos.dir_to(trial.calls[child].pos))
                    .collect();
                before.extend(
                    (0..taken.len().min(8))
                        .flat_map(|later| taken[..later].iter().map(move |&dir| (dir, later)))
                        .map(|(dir, later)| (dir, taken[later])),
                );
                match trial.maze.grid.get(call.pos) {
                    Cell::Outside => calls_on.outside = true,
                    Cell::Wall => calls_on.wall |= !trial.maze.is_exit(call.pos),
                    _ => {
                        calls_on.visited |= call.is_on_stack && call.children.is_empty() && call.end.is_some()
                    }
                }
                unmarks |= !call.is_on_stack && !call.children.is_empty() && !explored.insert(call.pos);
            }
            goes_on |= trial
                .calls
                .iter()
                .filter(|call| trial.maze.is_exit(call.pos) && trial.maze.grid.is_open(call.pos))
                .count()
                > 1;
        }
        // Inside a frame of walls nothing is ever outside, and a solver that only goes down and right never looks back.
        let at_edge = trials.iter().any(|trial| {
            trial
                .explorers()
                .any(|call| dirs.iter().any(|&dir| trial.maze.grid.index(call.pos.step(dir)).is_none()))
        });
        calls_on.outside |= !at_edge && calls_on.wall;
        // One that circles has no test for marks, which would stand with its test for walls.
        let circles =
            trials.iter().any(|trial| trial.explorers().any(|call| call.is_on_stack && call.end.is_none()));
        calls_on.visited |= (dirs.len() < 3 || circles) && calls_on.wall;
        let mut orders: Vec<Order> = Order::all()
            .filter(|order| {
                before.iter().all(|(first, second)| {
                    order.dirs().iter().position(|dir| dir == first)
                        <= order.dirs().iter().position(|dir| dir == second)
                })
            })
            .collect();
        let own = |order: &Order| {
            Order::new(&order.dirs().iter().copied().filter(|dir| dirs.contains(dir)).collect::<Vec<_>>())
        };
        let distinct: BTreeSet<Option<Order>> = orders.iter().map(own).collect();
        orders.sort_by_key(|order| order.dirs().iter().map(|dir| !dirs.contains(dir)).collect::<Vec<_>>());
        let full = orders.first().copied().unwrap_or(Order::NESW);
        let solver = Solver {
            order: own(&full).filter(|_| dirs.len() > 1 && odd_steps.is_empty()).unwrap_or(full),
            checks: if calls_on != CallsOn::ALL { Checks::BeforeCall } else { Checks::OnEntry },
            marks: if unmarks { Marks::Unmark } else { Marks::Keep },
            goal: if unmarks && (goes_on || goal == Some(Goal::All)) { Goal::All } else { Goal::First },
            ..Solver::default()
        };
        let is_order_known = distinct.len() == 1 && odd_steps.is_empty();
        Self {
            style: Style { solver, axes, calls_on },
            is_order_known,
            orders,
            dirs,
            odd_steps,
            signal: signal(trials, function),
        }
    }

    /// Whether a call says, by its own return, that the exit was found.
    pub fn is_success(&self, trial: &Trial, call: &Call) -> bool {
        match (&self.signal, call.end) {
            (Signal::Value { failures, .. }, Some((value, _))) => {
                !failures.contains(&value) && !matches!(value, Value::Nothing | Value::Missing)
            }
            (Signal::Arrival(lines), Some((_, line)))
                if trial.maze.is_exit(call.pos) && call.children.is_empty() =>
            {
                // If walls are turned down on the very same line, a walled exit was too.
                let is_shared = || {
                    trial.calls.iter().any(|other| {
                        !trial.maze.is_exit(other.pos)
                            && other.children.is_empty()
                            && other.end.is_some_and(|end| end.1 == line)
                    })
                };
                trial.maze.grid.is_open(call.pos) || (lines.contains(&line) && !is_shared())
            }
            _ => false,
        }
    }

    /// The call in which success first appears, or in which the program ends itself.
    pub fn origin<'a>(&self, trial: &'a Trial) -> Option<&'a Call> {
        let is_first = |call: &&Call| {
            self.is_success(trial, call)
                && !call.children.iter().any(|&child| self.is_success(trial, &trial.calls[child]))
        };
        trial
            .calls
            .iter()
            .find(is_first)
            .or_else(|| trial.last_open().filter(|_| trial.stop == Some(Stop::Exited)))
    }

    /// The program's answer, if its calls show one.
    pub fn answer(&self, trial: &Trial) -> Option<bool> {
        match (&self.signal, trial.calls.first()) {
            (_, None) => Some(false),
            _ if trial.stop == Some(Stop::Exited) => Some(true),
            (Signal::Value { .. }, Some(first)) => Some(self.is_success(trial, first)),
            (Signal::Arrival(_), _) => Some(self.origin(trial).is_some()),
            (Signal::Output, _) => None,
        }
    }
}
