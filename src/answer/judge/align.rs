//! Follows a written list of calls with a correct solver, and names each place where they part.
//!
//! At a difference it tries each slip that could explain it, keeps the one after which the most
//! calls agree, and carries on from the student's own state. The look-ahead is bounded, so the
//! work is linear in the length of the answer.

use super::walker::{Checkpoint, Expected, Treat, Walker};
use crate::answer::read::Call;
use crate::maze::{Axes, Pos};
use crate::trace::Finding;

const LOOK_AHEAD: i32 = 24;
/// The most calls in a row that may be left out as one slip.
const MAX_OMITTED: usize = 64;
/// The most frames that a wrong resume may jump over.
const MAX_JUMP: usize = 64;

/// A way in which a student's calls may part from the right ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Repair {
    /// The line can't be read, and may be the right call or nothing.
    Unread {
        is_call: bool,
    },
    /// So many calls were made, but not written.
    Omit(usize),
    Extra,
    /// The right call with the wrong cell written.
    Typo,
    /// The right call with the wrong outcome written.
    Label,
    /// The cell is treated as something that it is not.
    Believe(Treat),
    /// The same, seen only at the call after it.
    Flip(Treat),
    /// A later direction is tried first.
    Swap,
    /// After a backtrack, the search goes on so many frames too far out.
    Resume(usize),
    /// After a backtrack, the caller is called anew or starts its directions again.
    Restart {
        is_written: bool,
        forgets: bool,
    },
    /// So many directions are not tried.
    Skip(usize),
    /// The wrong cell, from which the search goes on.
    Stray,
}

/// A repair that was made at one of the student's calls.
#[derive(Clone, Copy, Debug)]
pub(super) struct Parting {
    pub index: usize,
    pub repair: Repair,
    /// What a correct solver does there, from the student's own state.
    pub expected: Option<Expected>,
}

/// A student's call that stands for a call of the solver.
#[derive(Clone, Copy, Debug)]
pub(super) struct Placed {
    pub index: usize,
    pub treat: Treat,
    /// The caller's cell, and the student's call that opened it.
    pub caller: Option<(Pos, Option<usize>)>,
    before: Checkpoint,
    expected: Expected,
}

pub(super) struct Aligner<'a, 'm> {
    pub walker: &'a mut Walker<'m>,
    calls: &'a [Call],
    axes: Axes,
    pub index: usize,
    pub placed: Vec<Placed>,
    pub partings: Vec<Parting>,
}

impl<'a, 'm> Aligner<'a, 'm> {
    pub fn new(walker: &'a mut Walker<'m>, calls: &'a [Call], axes: Axes) -> Self {
        Self { walker, calls, axes, index: 0, placed: Vec::new(), partings: Vec::new() }
    }

    fn pos(&self) -> Option<Pos> {
        self.calls.get(self.index)?.pos.map(|pos| self.axes.apply(pos))
    }

    fn place(&mut self, expected: Expected, treat: Treat) {
        let caller = self.walker.stack.last().map(|top| (top.pos, top.entry));
        self.placed.push(Placed {
            index: self.index,
            treat,
            caller,
            before: self.walker.checkpoint(),
            expected,
        });
        self.walker.call(expected.pos, expected.slot, treat, Some(self.index));
        self.index += 1;
    }

    fn fits(&self, expected: &Expected) -> bool {
        self.pos() == Some(expected.pos)
            && self.calls[self.index].claim.is_none_or(|claim| claim.allows(expected.finding))
    }

    /// Takes up to `limit` calls that are right, and gives how many there were.
    fn agree(&mut self, limit: usize) -> usize {
        for count in 0..limit {
            match self.walker.peek() {
                Some(expected) if self.fits(&expected) => self.place(expected, Treat::of(expected.finding)),
                _ => return count,
            }
        }
        limit
    }

    /// The repairs worth trying here, the simplest first: a tie goes to the earlier.
    fn repairs(&mut self) -> Vec<Repair> {
        let (expected, before) = (self.walker.peek(), self.walker.checkpoint());
        let Some(pos) = self.pos() else {
            return vec![Repair::Unread { is_call: true }, Repair::Unread { is_call: false }];
        };
        let treats = [Treat::Explore, Treat::Reject, Treat::Exit];
        let mut repairs = Vec::new();
        if expected.is_some_and(|expected| expected.pos == pos) {
            repairs.push(Repair::Label);
            repairs.extend(treats.map(Repair::Believe));
        }
        let repeats = self.index > 0 && self.calls[self.index - 1].pos == self.calls[self.index].pos;
        let backtracked = self.walker.status.backtracked;
        repairs.push(Repair::Omit(1));
        repairs.extend(
            (backtracked && !repeats).then_some(Repair::Restart { is_written: true, forgets: false }),
        );
        repairs.extend([Repair::Extra, Repair::Typo]);
        let knows_last = self.index > 0 && self.calls[self.index - 1].pos.is_some();
        repairs.extend(treats.map(Repair::Flip).into_iter().filter(|_| knows_last));
        repairs.push(Repair::Swap);
        if backtracked {
            let outward = self.walker.stack.iter().rev().enumerate().skip(1).take(MAX_JUMP);
            repairs.extend(
                outward
                    .filter(|(_, frame)| frame.pos.dir_to(pos).is_some() || frame.pos == pos)
                    .map(|(up, _)| Repair::Resume(up)),
            );
            repairs.extend([false, true].map(|is_written| Repair::Restart { is_written, forgets: true }));
        }
        repairs.extend((1..=3).map(Repair::Skip).chain([Repair::Stray]));
        for count in 1..=MAX_OMITTED {
            if !self.walker.advance() {
                break;
            }
            repairs.extend(
                self.walker.peek().filter(|next| count > 1 && self.fits(next)).map(|_| Repair::Omit(count)),
            );
        }
        self.walker.wind_back(before);
        repairs
    }

    /// Changes the state as if the slip had been made. `None` if it could not have been.
    fn apply(&mut self, repair: Repair) -> Option<()> {
        let (expected, pos) = (self.walker.peek(), self.pos());
        let elsewhere = |walker: &Walker, slot: Option<usize>| {
            Some(Expected { pos: pos?, slot, finding: walker.finding(pos?) })
        };
        match repair {
            Repair::Extra | Repair::Unread { is_call: false } => self.index += 1,
            Repair::Typo | Repair::Label | Repair::Unread { is_call: true } => {
                self.place(expected?, Treat::of(expected?.finding))
            }
            Repair::Omit(count) => (0..count).all(|_| self.walker.advance()).then_some(())?,
            Repair::Believe(treat) => {
                self.place(expected.filter(|each| Treat::of(each.finding) != treat)?, treat)
            }
            Repair::Flip(treat) => {
                let last = self.placed.pop_if(|last| last.treat != treat && last.index + 1 == self.index)?;
                self.walker.wind_back(last.before);
                self.index = last.index;
                self.place(last.expected, treat);
            }
            Repair::Swap | Repair::Stray => {
                let top = self.walker.stack.last().copied();
                let untried = |slot: &usize| top.is_some_and(|top| top.tried >> slot & 1 == 0);
                let slot = if repair == Repair::Swap {
                    Some(self.walker.slot_to(pos?).filter(untried)?)
                } else {
                    expected?.slot
                };
                let call = elsewhere(self.walker, slot)
                    .filter(|call| Some(call.pos) != expected.map(|each| each.pos))?;
                self.place(call, Treat::of(call.finding));
            }
            Repair::Resume(up) => {
                (0..up).for_each(|_| self.walker.leave());
                if self.walker.stack.last()?.pos == pos? {
                    self.index += 1;
                } else {
                    let slot = self.walker.slot_to(pos?)?;
                    self.walker.change_top(|top| top.tried = (1 << slot) - 1);
                }
            }
            Repair::Restart { is_written, forgets } => {
                self.walker.stack.last().filter(|top| !is_written || Some(top.pos) == pos)?;
                self.walker.change_top(|top| top.tried = if forgets { 0 } else { top.tried });
                self.index += usize::from(is_written);
            }
            Repair::Skip(count) => {
                (0..count).try_for_each(|_| self.walker.peek().map(|next| self.walker.pass(next.slot)))?
            }
        }
        let consumes = !matches!(
            repair,
            Repair::Omit(_) | Repair::Skip(_) | Repair::Flip(_) | Repair::Restart { is_written: false, .. }
        );
        // A repair that takes no call must at least lead to the one that is there.
        (consumes || self.walker.peek().is_some_and(|next| Some(next.pos) == pos)).then_some(())
    }

    /// How well the answer goes on after a repair. The state is left as it was.
    fn try_out(&mut self, repair: Repair, room: i32, depth: u32) -> Option<i32> {
        let (before, index, count, last) =
            (self.walker.checkpoint(), self.index, self.placed.len(), self.placed.last().copied());
        let merit = self.apply(repair).map(|()| {
            let agreed = self.agree(room as usize) as i32;
            let is_read = self.index == self.calls.len();
            match is_read {
                true if self.walker.peek().is_none() => room + 1,
                true => room - 2,
                // Two slips close together: the first is known only by what follows the second.
                false if depth > 0 && agreed < 6 => self
                    .best(room - agreed, depth - 1)
                    .map_or(agreed, |(_, merit)| agreed + (merit - 4).max(0)),
                false => agreed,
            }
        });
        // A flip has wound back past the call before, which must be made again.
        match last.filter(|last| {
            matches!(repair, Repair::Flip(treat) if last.treat != treat) && last.index + 1 == index
        }) {
            Some(last) => {
                self.walker.wind_back(last.before);
                self.placed.truncate(count - 1);
                self.index = last.index;
                self.place(last.expected, last.treat);
                self.walker.peek();
            }
            None => {
                self.walker.wind_back(before);
                self.placed.truncate(count);
                self.index = index;
            }
        }
        merit
    }

    fn best(&mut self, room: i32, depth: u32) -> Option<(Repair, i32)> {
        let mut best: Option<(Repair, i32)> = None;
        // Looking further ahead, a flip would wind back into the repair that is being tried.
        for repair in
            self.repairs().into_iter().filter(|repair| depth > 0 || !matches!(repair, Repair::Flip(_)))
        {
            if let Some(merit) =
                self.try_out(repair, room, depth).filter(|&merit| best.is_none_or(|(_, known)| merit > known))
            {
                best = Some((repair, merit));
            }
            if best.is_some_and(|(_, merit)| merit > room) {
                break;
            }
        }
        best
    }

    /// Aligns until the answer ends or has `limit` slips. Gives whether it reached the end.
    pub fn run(&mut self, limit: usize) -> bool {
        loop {
            self.agree(usize::MAX);
            if self.index == self.calls.len() {
                self.settle_last();
                return true;
            } else if self.partings.len() >= limit {
                return false;
            }
            // The end of the answer must be in sight of every repair or of none, however many calls each takes.
            let is_near_end = self.calls.len() - self.index < LOOK_AHEAD as usize + 4;
            let repair = self
                .best(LOOK_AHEAD + 4 * i32::from(is_near_end), 1)
                .map_or(Repair::Extra, |(repair, _)| repair);
            let flipped = self.placed.last().filter(|_| matches!(repair, Repair::Flip(_)));
            let (index, expected) = match flipped {
                Some(last) => (last.index, Some(last.expected)),
                None => (self.index, self.walker.peek()),
            };
            self.partings.push(Parting { index, repair, expected });
            self.apply(repair);
        }
    }

    /// An answer that stops at a call which it says returns true has taken that cell for the exit.
    fn settle_last(&mut self) {
        let Some(&last) = self
            .placed
            .last()
            .filter(|last| last.index + 1 == self.calls.len() && last.treat == Treat::Reject)
        else {
            return;
        };
        let is_new = self.partings.last().is_none_or(|parting| parting.index != last.index);
        if is_new
            && self.calls[last.index].value == Some(true)
            && last.expected.finding != Finding::Exit
            && self.walker.peek().is_some()
        {
            self.partings.push(Parting {
                index: last.index,
                repair: Repair::Flip(Treat::Exit),
                expected: Some(last.expected),
            });
            self.walker.wind_back(last.before);
            self.placed.pop();
            self.index = last.index;
            self.place(last.expected, Treat::Exit);
        }
    }
}
