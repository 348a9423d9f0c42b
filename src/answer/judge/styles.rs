//! The styles that an assignment allows. The lesson's own comes first, and so wins a tie.

use crate::course::assignment::Fixed;
use crate::course::style::{CallsOn, Style};
use crate::maze::Axes;
use crate::solver::{Checks, Goal, Marks, Order, Solver};

pub(super) fn allowed(fixed: &Fixed) -> Vec<Style> {
    allowed_with(fixed, None)
}

/// Also those that make a `mixed` set of rejected calls, unless the place of the checks is fixed.
pub(super) fn allowed_with(fixed: &Fixed, mixed: Option<CallsOn>) -> Vec<Style> {
    let goal = fixed.goal.unwrap_or(Goal::First);
    // Every path can be found only by unmarking.
    let fixed_marks = if goal == Goal::All { Some(Marks::Unmark) } else { fixed.marks };
    let mut placements: Vec<CallsOn> =
        choices(fixed.checks, Checks::ALL.iter().copied()).into_iter().map(CallsOn::of).collect();
    if fixed.checks.is_none() {
        placements.extend(mixed);
    }
    let orders = orders(fixed);

    let mut styles = Vec::new();
    for axes in axes(fixed) {
        for marks in choices(fixed_marks, Marks::ALL.iter().copied()) {
            for &calls_on in &placements {
                let checks = if calls_on == CallsOn::ALL { Checks::OnEntry } else { Checks::BeforeCall };
                for &order in &orders {
                    let solver = Solver { order, checks, marks, goal, ..Solver::default() };
                    styles.push(Style { solver, axes, calls_on });
                }
            }
        }
    }
    styles
}

pub(super) fn axes(fixed: &Fixed) -> Vec<Axes> {
    choices(fixed.axes, Axes::ALL.iter().copied())
}

pub(super) fn orders(fixed: &Fixed) -> Vec<Order> {
    choices(fixed.order, Order::all())
}

fn choices<T>(fixed: Option<T>, all: impl Iterator<Item = T>) -> Vec<T> {
    fixed.map_or_else(|| all.collect(), |only| vec![only])
}
