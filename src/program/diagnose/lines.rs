//! The line to blame, as far as the source and the calls suggest it.

use regex::Regex;

use super::observations::Observations;
use crate::course::style::CallsOn;
use crate::program::infer::trial::{Call, Trial};

pub(super) struct Lines<'a>(pub &'a Observations<'a>);

impl Lines<'_> {
    /// The line of the `if` that a call returned from.
    pub fn of_guard(&self, call: &Call) -> u32 {
        let line = call.return_line().filter(|&line| line > 0).unwrap_or(self.0.function.line);
        self.0.function.guards.get(&line).copied().unwrap_or(line)
    }

    /// The line of a function's nth recursive call, or of its only one.
    pub fn of_nth_call(&self, nth: usize) -> u32 {
        self.0
            .function
            .inner
            .get(nth)
            .or(self.0.function.inner.first())
            .map_or(self.0.function.line, |site| site.line)
    }

    /// The line on which a call makes one of its own, as far as that can be told.
    pub fn of_call(&self, trial: &Trial, parent: &Call, child: usize) -> u32 {
        let (behaviour, dir) = (self.0.behaviour, parent.pos.dir_to(trial.calls[child].pos));
        let nth = if behaviour.style.calls_on == CallsOn::ALL {
            parent.children.iter().position(|&each| each == child)
        } else {
            behaviour
                .style
                .solver
                .order
                .dirs()
                .iter()
                .position(|&each| behaviour.is_order_known && Some(each) == dir)
        };
        self.of_nth_call(nth.unwrap_or(0))
    }

    /// The first line that matches: in the function if any does, else anywhere in its file.
    pub fn like(&self, pattern: &str) -> Option<u32> {
        let pattern = Regex::new(pattern).ok()?;
        let lines = (1..).zip(self.0.project.sources[self.0.function.source].text.lines());
        let found: Vec<u32> = lines
            .filter(|(_, text)| pattern.is_match(text) && !text.trim_start().starts_with("for"))
            .map(|(line, _)| line)
            .collect();
        found
            .iter()
            .copied()
            .find(|line| (self.0.function.line + 1..=self.0.function.last_line).contains(line))
            .or(found.first().copied())
    }

    pub fn bounds_test(&self) -> Option<u32> {
        self.like(r"[<>]=? *-?[01]\b|\b-?[01] *[<>]")
    }

    pub fn of_bounds(&self) -> u32 {
        self.bounds_test().or_else(|| self.like(r"\w\[[a-z]")).unwrap_or(self.0.function.line)
    }
}
