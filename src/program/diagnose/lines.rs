//! The line to blame. Each is one that was seen to run, or else the function's first.

use std::collections::HashSet;

use super::observations::Observations;
use crate::maze::{Cell, Pos};
use crate::program::infer::flow::{Decision, Try};
use crate::program::infer::trial::{Call, Trial};
use crate::program::infer::ways::Tried;
use crate::program::instrument::lines::Mark;
use crate::program::syntax::sites::Site;

pub(super) struct Lines<'a>(pub &'a Observations<'a>);

impl Lines<'_> {
    /// Only the function's own file is shown.
    fn site(&self, mark: Mark) -> Option<&Site> {
        self.0.project.sites.get(mark.site()).filter(|site| site.source == self.0.function.source)
    }

    fn or_first(&self, site: Option<&Site>) -> u32 {
        site.map_or(self.0.function.line, |site| site.line)
    }

    fn deciding(&self, decision: Decision) -> Option<&Site> {
        self.site(decision.innermost).or(self.site(decision.test))
    }

    /// The test that made a call return.
    pub fn guard(&self, call: &Call) -> Option<&Site> {
        self.deciding(call.flow.decision?)
    }

    pub fn of_guard(&self, call: &Call) -> u32 {
        let returned_on = call.return_line().filter(|&line| line > 0);
        self.guard(call).map(|site| site.line).or(returned_on).unwrap_or(self.0.function.line)
    }

    /// Where the search is started, and its result comes back.
    pub fn of_start(&self) -> u32 {
        let function = self.0.function;
        let source = &self.0.project.sources[function.source];
        let mut own = function.outer.iter().filter(|site| site.source == function.source);
        own.find(|site| !source.has_added_to(site.line as usize)).map_or(function.line, |site| site.line)
    }

    pub fn of_first_call(&self) -> u32 {
        self.0.function.inner.first().map_or(self.0.function.line, |site| site.line)
    }

    /// The line on which a call was made.
    pub fn of_call(&self, call: &Call) -> u32 {
        call.chance.map_or(self.0.function.line, |chance| self.0.function.inner[chance.place].line)
    }

    /// Each cell that a run turned down, on entry or before a call, and the test that did it.
    fn refusals<'t>(&'t self, trial: &'t Trial) -> impl Iterator<Item = (Pos, Decision)> + 't {
        trial.calls.iter().flat_map(|call| {
            let tested = self.0.behaviour.ways.tried(call).filter_map(|each| match each {
                Tried::TurnedDown(dir, decision) => Some((call.pos.step(dir), decision)),
                Tried::Called(_) => None,
            });
            let on_entry = call.flow.decision.filter(|_| call.flow.tries.is_empty() && call.end.is_some());
            tested.chain(on_entry.map(|decision| (call.pos, decision)))
        })
    }

    /// The test that turned down an open cell which the search should have entered.
    pub fn of_refusing(&self, trial: &Trial) -> u32 {
        let neglected: HashSet<Pos> = self.0.neglected(trial).iter().map(|each| each.pos).collect();
        let mut refusals = self.refusals(trial).filter(|(pos, _)| neglected.contains(pos));
        self.or_first(refusals.find_map(|(_, decision)| self.deciding(decision)))
    }

    /// Of some marks, the first test that turns down cells outside the maze in some run.
    fn bounds_test(&self, marks: &[Mark]) -> Option<&Site> {
        let outside = self.0.trials.iter().flat_map(|trial| {
            self.refusals(trial).filter(|&(pos, _)| trial.maze.grid.get(pos) == Cell::Outside)
        });
        let tests: HashSet<usize> = outside.map(|(_, decision)| decision.innermost.site()).collect();
        marks
            .iter()
            .filter(|mark| mark.is_outcome() && tests.contains(&mark.site()))
            .find_map(|&mark| self.site(mark))
    }

    fn cell_test(&self, marks: &[Mark]) -> Option<&Site> {
        marks
            .iter()
            .filter_map(|&mark| self.site(mark))
            .find(|site| site.test().is_some_and(|test| test.reads_cell))
    }

    /// In a solver that tests each direction by itself, the caller's test of the cell that it then called.
    fn test_before(&self, trial: &Trial, call: &Call) -> Option<&Site> {
        let mut tries = self.0.trials.iter().flat_map(|each| &each.calls).flat_map(|each| &each.flow.tries);
        tries.find(|tried| matches!(tried, Try::TurnedDown(..)))?;
        let (places, place) = (&self.0.function.inner, call.chance?.place);
        let stretch = places[place.checked_sub(1)?].offset..places[place].offset;
        let is_it = |site: &&Site| {
            stretch.contains(&site.range.start) && site.test().is_some_and(|test| test.reads_cell)
        };
        trial.calls[call.parent?].marks.iter().filter_map(|&mark| self.site(mark)).find(is_it)
    }

    /// The test that should have kept a call from exploring a wall, or a place outside.
    pub fn of_letting_in(&self, trial: &Trial, call: &Call) -> u32 {
        let callers = call.parent.map_or(&[][..], |parent| &trial.calls[parent].marks);
        let marks = [&call.marks[..], callers].concat();
        let is_outside = trial.maze.grid.get(call.pos) == Cell::Outside;
        let bounds_test = if is_outside { self.bounds_test(&marks) } else { None };
        self.or_first(
            bounds_test.or_else(|| self.test_before(trial, call)).or_else(|| self.cell_test(&marks)),
        )
    }

    /// Where a call stopped. A bounds test that has just let the cell through is itself at fault.
    pub fn of_crash(&self, call: &Call) -> u32 {
        let recent = &call.marks[call.flow.last_stretch..];
        self.or_first(
            self.bounds_test(recent).or_else(|| recent.iter().rev().find_map(|&mark| self.site(mark))),
        )
    }

    /// The first test that a call on the exit ran, and that never turns down a wall or a place outside.
    pub fn of_exit_test(&self, trial: &Trial) -> u32 {
        let closed = self.0.trials.iter().flat_map(|each| {
            self.refusals(each).filter(|&(pos, _)| !each.maze.grid.is_open(pos)).map(|(_, decision)| decision)
        });
        let used: HashSet<u32> = closed
            .flat_map(|decision| [decision.test, decision.innermost])
            .filter_map(|mark| Some(self.site(mark)?.line))
            .collect();
        let is_other = |site: &&Site| {
            site.test().is_some_and(|test| test.is_guard && !test.reads_cell) && !used.contains(&site.line)
        };
        let on_exit = trial.calls.iter().find(|call| trial.maze.is_exit(call.pos));
        self.or_first(
            on_exit.and_then(|call| call.marks.iter().filter_map(|&mark| self.site(mark)).find(is_other)),
        )
    }
}
