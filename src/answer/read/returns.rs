//! Tells the lines that report a return from the calls, and gives each value to its call.
//!
//! `find(0, 1) → false` may be a call on a visited cell, or the return of the call that explored it.
//! Students keep to one habit, so each habit gives one reading, and the judge takes the best.

use super::Call;
use super::line::{Item, Role};
use crate::trace::Finding;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Habit {
    /// Only a line that says so is a return.
    Marked,
    /// A value on the innermost open cell is its return.
    Innermost,
    /// Calls carry no values, so a value on any open cell is a return.
    AnyOpen,
}

pub(super) fn readings(items: &[Item]) -> Vec<Vec<Call>> {
    let mut readings: Vec<Vec<Call>> = Vec::new();
    for habit in [Habit::Marked, Habit::Innermost, Habit::AnyOpen] {
        // Bare values count only if they close every call; otherwise whose they are is a guess.
        let (calls, is_balanced) = read(items, habit, true);
        let calls = if is_balanced { calls } else { read(items, habit, false).0 };
        readings.extend(Some(calls).filter(|calls| !readings.contains(calls)));
    }
    readings
}

/// How far down the open calls to look, so that a long list with no returns stays linear.
const REACH: usize = 2000;

fn read(items: &[Item], habit: Habit, use_values: bool) -> (Vec<Call>, bool) {
    let (mut calls, mut open): (Vec<Call>, Vec<usize>) = (Vec::new(), Vec::new());
    let mut is_balanced = true;
    for &Item { role, call, .. } in items {
        let rejects = |call: &Call| call.claim.is_some_and(|claim| claim.is_rejection());
        if role == Role::Value {
            match open.pop_if(|_| use_values) {
                Some(index) => calls[index].value = call.value,
                None => is_balanced = false,
            }
            continue;
        }
        // A program may print a call, and then on the next line what came of it.
        if let Some(last) =
            calls.last_mut().filter(|last| last.pos == call.pos && call.pos.is_some() && last.value.is_none())
        {
            let is_vague =
                last.claim.is_none_or(|claim| claim.allows(Finding::Exit) && claim.allows(Finding::Explore));
            let adds_claim = call.claim.is_some() && is_vague && call.claim != last.claim;
            if adds_claim || call.value.is_some() || role == Role::Return {
                (last.claim, last.value) =
                    (if adds_claim && role == Role::Call { call.claim } else { last.claim }, call.value);
                open.pop_if(|_| call.value.is_some() || role == Role::Return);
                continue;
            }
        }
        // A rejected call is over by the next line, whether or not its value was written.
        open.pop_if(|&mut index| rejects(&calls[index]));
        let could_return = role == Role::Message || (call.value.is_some() && !rejects(&call));
        let reach = match (role, habit) {
            (Role::Return, _) => REACH,
            (Role::Message, Habit::Innermost) | (_, Habit::AnyOpen) if could_return => REACH,
            (_, Habit::Innermost) if could_return => 1,
            _ => 0,
        };
        // The outermost, because a later call on the same cell found it visited.
        let near = open.len().saturating_sub(reach);
        match open[near..].iter().position(|&index| calls[index].pos == call.pos) {
            Some(depth) => {
                let depth = if open.last().is_some_and(|&last| calls[last].pos == call.pos) {
                    open.len() - 1
                } else {
                    near + depth
                };
                calls[open[depth]].value = call.value;
                // "Backtracking at (3, 6)" may be said by a call that goes on.
                open.truncate(if call.value.is_some() || role == Role::Return { depth } else { open.len() });
            }
            None if role == Role::Return => {}
            // The call that it speaks of has had its value written beside it.
            None if role == Role::Message
                && reach > 0
                && calls.iter().rev().take(REACH).any(|each| each.pos == call.pos) => {}
            None => {
                open.extend(call.value.is_none().then_some(calls.len()));
                calls.push(call);
            }
        }
    }
    (calls, is_balanced && open.is_empty())
}
