//! The call tree as flat rows, after a view has been applied. Every tree format draws these rows.

use std::collections::VecDeque;

use super::view::{Scope, View};
use crate::trace::{Attempt, Cursor, Fate, Frame, Return, Step, Trace};

/// Above a focus, a chain of more callers than this keeps only its ends.
const MAX_CALLERS: usize = 20;
const NEAREST_CALLERS: usize = 5;

pub(super) fn callers_left_out(count: usize) -> std::ops::Range<usize> {
    if count > MAX_CALLERS { 1..count - NEAREST_CALLERS } else { 0..0 }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Row {
    /// How far to indent, from 0. A row hangs under the nearest row before it of a lower level.
    pub level: u32,
    pub kind: RowKind,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum RowKind {
    Call(CallRow),
    Return {
        ret: Return,
        /// The far end of the corridor that returns with it.
        from: Option<Frame>,
        /// Rejected tries of this row's calls that are not shown.
        folded: u32,
    },
    /// Callers of the focus that are left out.
    Gap(u32),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct CallRow {
    pub attempt: Attempt,
    /// What it returns in the end, if it ever does.
    pub returned: Option<bool>,
    pub extent: Extent,
}

/// What a call's row stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Extent {
    /// The call alone. If it explores, its calls and its return follow.
    Plain,
    /// The call and all the calls inside it.
    Closed { inside: u32 },
    /// A chain of calls, each with one way on, down to `last`.
    Corridor { last: Frame, cells: u32 },
    /// A call on the wanted cell, out of its place in the tree.
    Hit,
}

/// A row whose calls have not all returned. Kept only when folding.
#[derive(Clone)]
struct OpenRow {
    depth: u32,
    last: Option<Frame>,
    folded: u32,
}

#[derive(Clone)]
pub(crate) struct Outline<'a> {
    cursor: Cursor<'a>,
    fates: std::vec::IntoIter<Fate>,
    view: View,
    scope: Scope,
    /// A step that was read to see where a corridor ends.
    put_back: Option<(Step, Fate)>,
    ready: VecDeque<Row>,
    open: Vec<OpenRow>,
    level: u32,
    has_every_caller: bool,
}

impl<'a> Outline<'a> {
    pub fn new(trace: &'a Trace, view: View) -> Self {
        let fates = if view.summary { Vec::new() } else { trace.log.fates() };
        Self {
            cursor: trace.cursor(),
            fates: fates.into_iter(),
            view,
            scope: Scope::new(view),
            put_back: None,
            ready: VecDeque::new(),
            open: Vec::new(),
            level: 0,
            has_every_caller: false,
        }
    }

    /// Leaves out none of the focus's callers.
    pub fn with_every_caller(self) -> Self {
        Self { has_every_caller: true, ..self }
    }

    /// The replay, for those who need its last moment too.
    pub fn into_cursor(self) -> Cursor<'a> {
        self.cursor
    }

    /// Gives every row to `show`. With nothing to select or fold, each step is a row, which is much quicker.
    #[inline(always)]
    pub fn try_each<E>(&mut self, mut show: impl FnMut(Row) -> Result<(), E>) -> Result<(), E> {
        if !self.view.is_whole() {
            return self.try_for_each(show);
        }
        while let Some(shown) = self.cursor.step(
            #[inline(always)]
            |step| match step {
                Step::Attempt(attempt) => {
                    let returned = if attempt.explores() {
                        self.fates.next().and_then(|fate| fate.returned)
                    } else {
                        attempt.returned
                    };
                    show(Row {
                        level: attempt.depth - 1,
                        kind: RowKind::Call(CallRow { attempt, returned, extent: Extent::Plain }),
                    })
                }
                Step::Return(ret) => {
                    show(Row { level: ret.depth, kind: RowKind::Return { ret, from: None, folded: 0 } })
                }
            },
        ) {
            shown?;
        }
        Ok(())
    }

    /// The next step in view, with the fate of an attempt.
    #[inline]
    fn advance(&mut self) -> Option<(Step, Fate)> {
        if let Some(step) = self.put_back.take() {
            return Some(step);
        }
        let mut callers = Vec::new();
        while !self.scope.is_done() {
            let step = self.cursor.next()?;
            let fate = match &step {
                Step::Attempt(attempt) if attempt.explores() => self.fates.next()?,
                Step::Attempt(attempt) => Fate { returned: attempt.returned, branches: 0 },
                Step::Return(_) => Fate::default(),
            };
            if self.scope.admits(&step) {
                if !callers.is_empty() {
                    self.show_callers(callers);
                }
                return Some((step, fate));
            }
            match step {
                _ if self.scope.has_begun() || self.view.at.is_some() => {}
                Step::Attempt(attempt) if attempt.explores() => {
                    callers.push(CallRow { attempt, returned: fate.returned, extent: Extent::Plain });
                }
                Step::Attempt(_) => {}
                Step::Return(_) => callers.truncate(callers.len() - 1),
            }
        }
        None
    }

    fn show_callers(&mut self, callers: Vec<CallRow>) {
        let left_out = if self.has_every_caller { 0..0 } else { callers_left_out(callers.len()) };
        for (index, call) in callers.into_iter().enumerate() {
            let kind = match left_out.contains(&index) {
                false => RowKind::Call(call),
                true if index == left_out.start => RowKind::Gap(left_out.len() as u32),
                true => continue,
            };
            self.ready.push_back(Row { level: self.level, kind });
            self.level += 1;
        }
    }

    /// Reads on through the calls that have one way on and share the first one's result.
    fn corridor(&mut self, first: &Attempt, mut fate: Fate) -> Extent {
        let mut row = OpenRow { depth: first.depth, last: None, folded: 0 };
        let mut cells = 1;
        while fate.branches == 1 {
            match self.advance() {
                Some((Step::Attempt(next), _)) if next.is_rejected() => row.folded += 1,
                Some((Step::Attempt(next), own))
                    if next.explores()
                        && own.returned == fate.returned
                        && !self.scope.is_floor(next.depth) =>
                {
                    (row.last, fate, cells) = (self.cursor.stack().last().copied(), own, cells + 1);
                }
                other => {
                    self.put_back = other;
                    break;
                }
            }
        }
        let extent = row.last.map_or(Extent::Plain, |last| Extent::Corridor { last, cells });
        self.open.push(row);
        extent
    }

    #[inline]
    fn call(&mut self, attempt: Attempt, fate: Fate) -> Option<Row> {
        let level = self.level;
        let extent =
            if self.view.fold && attempt.is_rejected() && (self.view.at.is_some() || !self.open.is_empty()) {
                self.open.last_mut()?.folded += 1;
                return None;
            } else if self.view.at.is_some() {
                Extent::Hit
            } else if !attempt.explores() {
                Extent::Plain
            } else if self.scope.is_floor(attempt.depth) {
                // The next step in view is this call's own return.
                self.advance();
                Extent::Closed { inside: self.cursor.calls() - attempt.call? }
            } else {
                self.level += 1;
                if self.view.fold { self.corridor(&attempt, fate) } else { Extent::Plain }
            };
        Some(Row { level, kind: RowKind::Call(CallRow { attempt, returned: fate.returned, extent }) })
    }

    #[inline]
    fn leave(&mut self, ret: Return) -> Option<Row> {
        if self.view.at.is_some() || self.open.last().is_some_and(|row| row.depth != ret.depth) {
            return None;
        }
        let (from, folded) = self.open.pop().map_or((None, 0), |row| (row.last, row.folded));
        self.level -= 1;
        Some(Row { level: self.level + 1, kind: RowKind::Return { ret, from, folded } })
    }
}

impl Iterator for Outline<'_> {
    type Item = Row;

    #[inline]
    fn next(&mut self) -> Option<Row> {
        while self.ready.is_empty() {
            let row = match self.advance()? {
                (Step::Attempt(attempt), fate) => self.call(attempt, fate),
                (Step::Return(ret), _) => self.leave(ret),
            };
            match row {
                Some(row) if self.ready.is_empty() => return Some(row),
                _ => self.ready.extend(row),
            }
        }
        self.ready.pop_front()
    }
}
