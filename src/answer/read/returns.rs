//! Tells the lines that report a return from the calls, and gives each value to its call.
//!
//! `find(0, 1) → false` may be a call on a visited cell, or the return of the call that explored it.
//! Students keep to one habit, so each habit gives one list of calls, and the judge takes the best.

use super::answer::WrittenCall;
use super::statement::{Role, Statement};
use crate::maze::Pos;
use crate::trace::Finding;

/// How far back to look for a call, so that a long list with no returns is read in linear time.
const LOOK_BACK: usize = 2000;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Habit {
    /// Only a line that says so is a return.
    Explicit,
    /// A value on the innermost open cell is its return.
    Innermost,
    /// Calls carry no values, so a value on any open cell is a return.
    AnyOpen,
}

/// The different lists of calls that the habits give.
pub(super) fn call_lists(statements: &[Statement]) -> Vec<Vec<WrittenCall>> {
    let mut lists = Vec::new();
    for habit in [Habit::Explicit, Habit::Innermost, Habit::AnyOpen] {
        let calls = calls(statements, habit);
        if !lists.contains(&calls) {
            lists.push(calls);
        }
    }
    lists
}

fn calls(statements: &[Statement], habit: Habit) -> Vec<WrittenCall> {
    // Lone values count only if they close every call. Otherwise whose they are is a guess.
    let list = CallList::of(statements.iter(), habit);
    if list.open.is_empty() && !list.has_stray_value {
        return list.calls;
    }
    CallList::of(statements.iter().filter(|statement| statement.role != Role::Value), habit).calls
}

struct CallList {
    habit: Habit,
    calls: Vec<WrittenCall>,
    /// The indexes of the calls that have not returned, the innermost last.
    open: Vec<usize>,
    /// Whether a lone value came with no call open.
    has_stray_value: bool,
}

impl CallList {
    fn of<'a>(statements: impl Iterator<Item = &'a Statement>, habit: Habit) -> Self {
        let mut list = Self { habit, calls: Vec::new(), open: Vec::new(), has_stray_value: false };
        for statement in statements {
            list.add(statement);
        }
        list
    }

    fn add(&mut self, statement: &Statement) {
        let &Statement { role, call, .. } = statement;
        if role == Role::Value {
            match self.open.pop() {
                Some(index) => self.calls[index].value = call.value,
                None => self.has_stray_value = true,
            }
            return;
        }
        if self.add_to_last_call(statement) {
            return;
        }
        // A rejected call is over by the next line, whether or not its value was written.
        self.open.pop_if(|&mut index| self.calls[index].is_rejected());

        let reach = self.reach(statement);
        if let Some(depth) = self.depth_of_open_call(call.pos, reach) {
            self.calls[self.open[depth]].value = call.value;
            if ends_its_call(statement) {
                self.open.truncate(depth);
            }
            return;
        }
        // The call that a remark speaks of is not open if its value was written beside it.
        let is_about_closed_call = role == Role::Remark && reach > 0 && self.has_call_on(call.pos);
        if role == Role::Return || is_about_closed_call {
            return;
        }
        if call.value.is_none() {
            self.open.push(self.calls.len());
        }
        self.calls.push(call);
    }

    /// A program may print a call, and on the next line what came of it: "visiting 0,2", "wall at 0,2".
    /// Gives whether this is such a second line.
    fn add_to_last_call(&mut self, statement: &Statement) -> bool {
        let said = statement.call;
        let Some(last) = self.calls.last_mut() else { return false };
        if said.pos.is_none() || last.pos != said.pos || last.value.is_some() {
            return false;
        }
        let is_vague =
            last.claim.is_none_or(|claim| claim.allows(Finding::Exit) && claim.allows(Finding::Explore));
        let adds_claim = is_vague && said.claim.is_some() && said.claim != last.claim;
        if !adds_claim && !ends_its_call(statement) {
            return false;
        }
        if adds_claim && statement.role == Role::Call {
            last.claim = said.claim;
        }
        last.value = said.value;
        if ends_its_call(statement) {
            self.open.pop();
        }
        true
    }

    /// How many of the open calls, from the innermost, the statement may be about.
    fn reach(&self, statement: &Statement) -> usize {
        let &Statement { role, call, .. } = statement;
        if role == Role::Return {
            return LOOK_BACK;
        }
        let could_be_return = role == Role::Remark || (call.value.is_some() && !call.is_rejected());
        if !could_be_return {
            return 0;
        }
        match (self.habit, role) {
            (Habit::Explicit, _) => 0,
            (Habit::AnyOpen, _) | (Habit::Innermost, Role::Remark) => LOOK_BACK,
            (Habit::Innermost, _) => 1,
        }
    }

    /// The place in `open` of the call on a cell, if it is within reach.
    fn depth_of_open_call(&self, pos: Option<Pos>, reach: usize) -> Option<usize> {
        let mut depths = self.open.len().saturating_sub(reach)..self.open.len();
        let is_on_cell = |&depth: &usize| self.calls[self.open[depth]].pos == pos;
        let innermost = depths.next_back().filter(is_on_cell);
        // Failing that the outermost, because a later call on the same cell only found it visited.
        innermost.or_else(|| depths.find(is_on_cell))
    }

    fn has_call_on(&self, pos: Option<Pos>) -> bool {
        self.calls.iter().rev().take(LOOK_BACK).any(|call| call.pos == pos)
    }
}

/// A remark with no value does not: "Backtracking at (3, 6)" may be said by a call that goes on.
fn ends_its_call(statement: &Statement) -> bool {
    statement.role == Role::Return || statement.call.value.is_some()
}
