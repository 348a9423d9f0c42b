//! A tree of any function's calls as flat lines, after a view has been applied.

use std::collections::VecDeque;

use super::patterns::Repeats;
use crate::explain::View;
use crate::explain::outline::callers_left_out;
use crate::trace::calls::CallTree;

#[derive(Clone, Copy)]
pub(crate) struct Line<'a> {
    /// How far to indent, from 0.
    pub level: u32,
    pub kind: LineKind<'a>,
}

#[derive(Clone, Copy)]
pub(crate) enum LineKind<'a> {
    Call {
        call: usize,
        span: Span,
    },
    /// An open line's call ends.
    End {
        call: usize,
    },
    Printed(&'a str),
    /// Callers of the focus that are left out.
    Gap(u32),
}

/// What a call's line stands for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Span {
    /// Its beginning. The calls inside it follow.
    Open,
    /// The call, and any calls inside it.
    Whole,
}

struct Lines<'a> {
    tree: &'a CallTree,
    repeats: &'a Repeats,
    view: View,
    /// The calls that are yet to come.
    rest: std::ops::Range<usize>,
    /// The level of the topmost calls in view.
    top: u32,
    open: Vec<usize>,
    ready: VecDeque<Line<'a>>,
}

impl<'a> Lines<'a> {
    fn add(&mut self, kind: LineKind<'a>) {
        self.ready.push_back(Line { level: self.top + self.open.len() as u32, kind });
    }

    fn add_printed(&mut self, step: u32) {
        // What is printed around the focus is not its own.
        let is_in_view = self.view.focus.is_none() || !self.open.is_empty();
        if let Some(text) = self.tree.printed_after(step).filter(|_| is_in_view) {
            self.add(LineKind::Printed(text));
        }
    }

    fn add_callers(&mut self, focus: usize) {
        let mut callers: Vec<usize> = self.tree.chain(focus).skip(1).collect();
        callers.reverse();
        let left_out = callers_left_out(callers.len());
        for (index, call) in callers.into_iter().enumerate() {
            match left_out.contains(&index) {
                false => self.add(LineKind::Call { call, span: Span::Open }),
                true if index == left_out.start => self.add(LineKind::Gap(left_out.len() as u32)),
                true => continue,
            }
            self.top += 1;
        }
    }

    fn add_call(&mut self, index: usize) {
        let call = &self.tree.calls[index];
        let is_floor = self.view.depth.is_some_and(|levels| self.open.len() as u32 + 1 >= levels);
        let is_folded = self.view.fold && self.repeats.redoes(self.tree, index).is_some();
        self.add_printed(call.first_step - 1);
        if call.inside == 0 || is_floor || is_folded {
            self.add(LineKind::Call { call: index, span: Span::Whole });
            self.rest.start += call.inside;
        } else {
            self.add(LineKind::Call { call: index, span: Span::Open });
            self.open.push(index);
        }
    }

    fn advance(&mut self) -> Option<()> {
        let is_over = |&&call: &&usize| call + self.tree.calls[call].inside < self.rest.start;
        if let Some(&call) = self.open.last().filter(is_over) {
            if let Some(last) = self.tree.calls[call].last_step {
                self.add_printed(last - 1);
                self.add(LineKind::End { call });
            }
            self.open.pop();
        } else {
            let call = self.rest.next()?;
            self.add_call(call);
        }
        // A call that never ends shows its own last words.
        if self.rest.is_empty() && self.open.is_empty() && self.tree.stuck().is_none() {
            self.add_printed(self.tree.steps);
        }
        Some(())
    }
}

impl<'a> Iterator for Lines<'a> {
    type Item = Line<'a>;

    fn next(&mut self) -> Option<Line<'a>> {
        while self.ready.is_empty() {
            self.advance()?;
        }
        self.ready.pop_front()
    }
}

/// Folding closes each call that repeats an earlier one. The view has been checked against the tree.
pub(crate) fn lines<'a>(
    tree: &'a CallTree,
    repeats: &'a Repeats,
    view: View,
) -> impl Iterator<Item = Line<'a>> {
    let rest = 0..if view.summary { 0 } else { tree.calls.len() };
    let mut lines = Lines { tree, repeats, view, rest, top: 0, open: Vec::new(), ready: VecDeque::new() };
    if let Some(focus) = view.focus.filter(|_| !view.summary).map(|number| number as usize - 1) {
        lines.rest = focus..focus + tree.calls[focus].inside + 1;
        lines.add_callers(focus);
    }
    lines
}
