//! The way that one call took through its function: which test turned it back, and where it made each call.
//!
//! A test turns a direction down when, straight after it, the run passes one recursive call by.

use crate::program::instrument::lines::Mark;
use crate::program::syntax::functions::Function;
use crate::program::syntax::sites::Site;

/// One chance to make a call: a place in the source, in one round of the loop around it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Chance {
    /// An index into the function's calls of itself.
    pub place: usize,
    round: usize,
}

/// A test that has come out one way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Decision {
    /// In the function itself.
    pub test: Mark,
    /// The same, or the last test in a helper that it called.
    pub innermost: Mark,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Try {
    /// `None` if the call went through another function.
    Called(Option<Chance>),
    TurnedDown(Chance, Decision),
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Flow {
    /// In order. There is a `Called` for each of its calls.
    pub tries: Vec<Try>,
    /// The last guard, if no try came after it.
    pub decision: Option<Decision>,
    /// The chance whose test was running when the call stopped.
    pub interrupted: Option<Chance>,
    /// Where the marks after its last try begin.
    pub last_stretch: usize,
}

struct Follower<'a> {
    function: &'a Function,
    sites: &'a [Site],
    flow: Flow,
    /// The last site that began, and how far into the text the run has got.
    last_site: Option<usize>,
    offset: usize,
    round: usize,
    in_helper: Option<Mark>,
}

impl Follower<'_> {
    fn next_chance(&self) -> Option<Chance> {
        let place = self.function.inner.iter().position(|call| call.offset >= self.offset)?;
        Some(Chance { place, round: self.round })
    }

    /// The run has gone on to `end` without a call.
    fn pass_to(&mut self, end: usize, marks_so_far: usize) {
        let calls = &self.function.inner;
        let passed = calls.iter().filter(|call| (self.offset..end).contains(&call.offset)).count();
        let (1, Some(chance), Some(decision)) = (passed, self.next_chance(), self.flow.decision) else {
            return;
        };
        // A test before a loop is about the call's own cell, and not about one direction.
        let tested_at = self.sites[decision.test.site()].range.start;
        let mut around = self.function.loops.iter().filter(|text| text.contains(&calls[chance.place].offset));
        if around.all(|text| text.contains(&tested_at)) {
            self.flow.tries.push(Try::TurnedDown(chance, decision));
            (self.flow.decision, self.flow.last_stretch) = (None, marks_so_far);
        }
    }

    fn begin(&mut self, index: usize, marks_so_far: usize) {
        let start = self.sites[index].range.start;
        if let Some(last) = self.last_site.filter(|&last| index <= last) {
            let holds_both = |text: &&std::ops::Range<usize>| {
                text.contains(&start) && text.contains(&self.sites[last].range.start)
            };
            let end = self.function.loops.iter().filter(holds_both).map(|text| text.end).min();
            self.pass_to(end.unwrap_or(0), marks_so_far);
            (self.round, self.flow.decision) = (self.round + 1, None);
        } else {
            self.pass_to(start, marks_so_far);
        }
        (self.last_site, self.offset, self.in_helper) = (Some(index), start, None);
    }

    fn see(&mut self, mark: Mark, marks_so_far: usize) {
        let Some(site) = self.sites.get(mark.site()) else { return };
        if site.function != self.function.node {
            self.in_helper = if mark.is_outcome() { Some(mark) } else { self.in_helper };
        } else if mark.is_outcome() {
            let decision = Decision { test: mark, innermost: self.in_helper.unwrap_or(mark) };
            self.flow.decision = site.test().is_some_and(|test| test.is_guard).then_some(decision);
            self.offset = site.range.end;
        } else {
            self.begin(mark.site(), marks_so_far);
        }
    }

    fn finish(mut self, has_returned: bool, marks: usize) -> Flow {
        let Some(last) = self.last_site.map(|site| &self.sites[site]) else { return self.flow };
        let leaving = self.function.returns.iter().find(|text| text.contains(&last.range.start));
        match leaving {
            _ if !has_returned => {
                let is_in_test = last.test().is_some() && self.offset == last.range.start;
                self.flow.interrupted = self.next_chance().filter(|_| is_in_test);
            }
            None => self.pass_to(usize::MAX, marks),
            // As in `return … || is_free(…) && find(…)`.
            Some(statement) if last.test().is_some() => self.pass_to(statement.end, marks),
            Some(_) => {}
        }
        self.flow
    }

    fn call(&mut self, marks_so_far: usize) {
        let running = self.last_site.map(|site| &self.sites[site].range);
        let is_running =
            |place: usize| running.is_some_and(|text| text.contains(&self.function.inner[place].offset));
        let mut chance = self.next_chance().filter(|chance| is_running(chance.place));
        // One place can make several calls with no mark between them, as in `any(find(…) for …)`.
        if let (None, Some(&Try::Called(Some(last)))) = (chance, self.flow.tries.last()) {
            self.round += 1;
            chance = is_running(last.place).then_some(Chance { round: self.round, ..last });
        }
        self.offset = chance.map_or(self.offset, |chance| self.function.inner[chance.place].offset + 1);
        self.flow.tries.push(Try::Called(chance));
        (self.flow.decision, self.flow.last_stretch) = (None, marks_so_far);
    }
}

impl Flow {
    /// `calls` has, for each call that it made, how many marks came before.
    pub fn of(
        function: &Function,
        sites: &[Site],
        marks: &[Mark],
        calls: &[usize],
        has_returned: bool,
    ) -> Self {
        let flow = Flow::default();
        let mut follower =
            Follower { function, sites, flow, last_site: None, offset: 0, round: 0, in_helper: None };
        let mut calls = calls.iter().peekable();
        for (count, &mark) in marks.iter().enumerate() {
            while calls.next_if(|&&before| before <= count).is_some() {
                follower.call(count);
            }
            follower.see(mark, count);
        }
        calls.for_each(|_| follower.call(marks.len()));
        follower.finish(has_returned, marks.len())
    }
}
