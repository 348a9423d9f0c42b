//! Follows a written list of calls with a correct solver, and finds each place where they part.
//!
//! At a difference it tries each deviation that could explain it, keeps the one after which the most
//! calls agree, and carries on from the student's own state. The look-ahead is bounded, so the
//! work is linear in the length of the answer.

use super::deviation::{Deviation, Parting};
use super::walker::{Checkpoint, Expected, Treatment, Walker};
use crate::answer::read::WrittenCall;
use crate::course::style::Style;
use crate::maze::{Axes, Pos};
use crate::trace::Finding;

/// The calls after a deviation that are compared, to tell how well it explains the answer.
const LOOK_AHEAD: i32 = 24;
/// How much further to look when the answer's end is that near.
const END_MARGIN: i32 = 4;
/// If fewer calls agree after a deviation, a second one is looked for behind it.
const FEW_CALLS: i32 = 6;
/// What a second deviation takes from the merit of the first, in calls.
const SECOND_DEVIATION_COST: i32 = 4;
/// The most calls in a row that may be left out as one slip.
const MAX_OMITTED: usize = 64;
/// The most frames that a wrong resume may jump over.
const MAX_JUMP: usize = 64;
const TREATMENTS: [Treatment; 3] = [Treatment::Explore, Treatment::Reject, Treatment::Exit];

/// A written call that stands for a call of the solver.
#[derive(Clone, Copy, Debug)]
pub(super) struct Placed {
    pub index: usize,
    pub treatment: Treatment,
    pub caller: Option<Caller>,
    before: Checkpoint,
    expected: Expected,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Caller {
    pub pos: Pos,
    /// Its place among the written calls, unless it was left out.
    index: Option<usize>,
}

impl Placed {
    pub fn follows_backtrack(&self) -> bool {
        self.before.status.backtracked
    }

    pub fn caller_index(&self) -> Option<usize> {
        self.caller?.index
    }
}

/// A deviation, and about how many calls agree after it.
#[derive(Clone, Copy)]
struct Guess {
    deviation: Deviation,
    merit: i32,
}

/// Whether a deviation is tried for its own sake, or to weigh the one before it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Turn {
    First,
    Second,
}

pub(super) struct Aligner<'a, 'm> {
    pub walker: &'a mut Walker<'m>,
    pub calls: &'a [WrittenCall],
    axes: Axes,
    /// The written call that comes next.
    index: usize,
    pub placed: Vec<Placed>,
    pub partings: Vec<Parting>,
}

impl<'a, 'm> Aligner<'a, 'm> {
    /// Restarts the walker, which is lent because making one costs the size of the maze.
    pub fn new(walker: &'a mut Walker<'m>, calls: &'a [WrittenCall], style: &Style) -> Self {
        walker.restart(style);
        Self { walker, calls, axes: style.axes, index: 0, placed: Vec::new(), partings: Vec::new() }
    }

    /// Aligns until the answer ends or has `limit` partings. Gives whether it reached the end.
    pub fn run(&mut self, limit: usize) -> bool {
        loop {
            self.agree(usize::MAX);
            if self.calls_left() == 0 {
                self.settle_last_call();
                return true;
            }
            if self.partings.len() >= limit {
                return false;
            }
            // Deviations use up different numbers of calls. To compare them fairly, the end of the answer
            // must be in sight of all of them or of none.
            let is_near_end = self.calls_left() < (LOOK_AHEAD + END_MARGIN) as usize;
            let look_ahead = if is_near_end { LOOK_AHEAD + END_MARGIN } else { LOOK_AHEAD };
            let best = self.best_guess(look_ahead, Turn::First);
            self.part(best.map_or(Deviation::Extra, |guess| guess.deviation));
        }
    }

    pub fn calls_left(&self) -> usize {
        self.calls.len() - self.index
    }

    /// The cell of a written call, as a row and a column.
    pub fn pos_of(&self, index: usize) -> Option<Pos> {
        self.calls.get(index)?.pos.map(|pos| self.axes.apply(pos))
    }

    fn next_pos(&self) -> Option<Pos> {
        self.pos_of(self.index)
    }

    fn fits(&self, expected: &Expected) -> bool {
        self.next_pos() == Some(expected.pos)
            && self.calls[self.index].claim.is_none_or(|claim| claim.allows(expected.finding))
    }

    /// Takes up to `limit` calls that are right, and gives how many there were.
    fn agree(&mut self, limit: usize) -> usize {
        for count in 0..limit {
            match self.walker.peek() {
                Some(expected) if self.fits(&expected) => self.place(expected, expected.treatment()),
                _ => return count,
            }
        }
        limit
    }

    /// Lets the next written call stand for `expected`.
    fn place(&mut self, expected: Expected, treatment: Treatment) {
        let caller = self.walker.stack.last().map(|top| Caller { pos: top.pos, index: top.written_index });
        let before = self.walker.checkpoint();
        self.placed.push(Placed { index: self.index, treatment, caller, before, expected });
        self.walker.call(expected, treatment, Some(self.index));
        self.index += 1;
    }

    /// Goes back to a call that has been taken off `placed`, and makes it anew.
    fn place_again(&mut self, call: Placed, treatment: Treatment) {
        self.walker.wind_back(call.before);
        self.index = call.index;
        self.place(call.expected, treatment);
    }

    /// Records a deviation, and goes on as the student did.
    fn part(&mut self, deviation: Deviation) {
        let parting = match (deviation, self.placed.last()) {
            (Deviation::MistreatPrevious(_), Some(last)) => {
                Parting { index: last.index, deviation, expected: Some(last.expected) }
            }
            _ => Parting { index: self.index, deviation, expected: self.walker.peek() },
        };
        self.partings.push(parting);
        self.apply(deviation);
    }

    /// An answer that stops at a rejected call, and says that it returns true, takes that cell for the exit.
    fn settle_last_call(&mut self) {
        let Some(last) = self.previous_call() else { return };
        let has_parting = self.partings.last().is_some_and(|parting| parting.index == last.index);
        let is_false_exit = last.treatment == Treatment::Reject
            && last.expected.finding != Finding::Exit
            && self.calls[last.index].value == Some(true);
        if is_false_exit && !has_parting && self.walker.peek().is_some() {
            let deviation = Deviation::MistreatPrevious(Treatment::Exit);
            self.partings.push(Parting { index: last.index, deviation, expected: Some(last.expected) });
            self.placed.pop();
            self.place_again(last, Treatment::Exit);
        }
    }

    /// The written call before the next one, if it was placed.
    fn previous_call(&self) -> Option<Placed> {
        self.placed.last().copied().filter(|last| last.index + 1 == self.index)
    }

    /// The call that a deviation makes anew, if it is one that goes back.
    fn call_undone_by(&self, deviation: Deviation) -> Option<Placed> {
        let Deviation::MistreatPrevious(treatment) = deviation else { return None };
        self.previous_call().filter(|previous| previous.treatment != treatment)
    }
}

/// Choosing a deviation.
impl Aligner<'_, '_> {
    fn best_guess(&mut self, look_ahead: i32, turn: Turn) -> Option<Guess> {
        let mut best: Option<Guess> = None;
        for deviation in self.possible_deviations() {
            // Going back would undo the first deviation, which is still being weighed.
            if turn == Turn::Second && matches!(deviation, Deviation::MistreatPrevious(_)) {
                continue;
            }
            let Some(merit) = self.try_out(deviation, look_ahead, turn) else { continue };
            if best.is_none_or(|best| merit > best.merit) {
                best = Some(Guess { deviation, merit });
            }
            let explains_all = merit > look_ahead;
            if explains_all {
                break;
            }
        }
        best
    }

    /// The deviations worth trying here, the simplest first: a tie goes to the earlier.
    fn possible_deviations(&mut self) -> Vec<Deviation> {
        let expected = self.walker.peek();
        let Some(pos) = self.next_pos() else {
            return vec![Deviation::Unread { is_call: true }, Deviation::Unread { is_call: false }];
        };
        let previous_pos = self.index.checked_sub(1).and_then(|previous| self.pos_of(previous));
        let backtracked = self.walker.status.backtracked;

        let mut deviations = Vec::new();
        if expected.is_some_and(|expected| expected.pos == pos) {
            deviations.push(Deviation::Mislabel);
            deviations.extend(TREATMENTS.map(Deviation::Mistreat));
        }
        self.add_skipped_dead_ends(pos, &mut deviations);
        deviations.push(Deviation::Omit(1));
        if backtracked && previous_pos != Some(pos) {
            deviations.push(Deviation::Restart { is_written: true, starts_over: false });
        }
        deviations.extend([Deviation::Extra, Deviation::Typo]);
        if previous_pos.is_some() {
            deviations.extend(TREATMENTS.map(Deviation::MistreatPrevious));
        }
        deviations.push(Deviation::Swap);
        if backtracked {
            self.add_resumes(pos, &mut deviations);
            deviations.push(Deviation::Restart { is_written: false, starts_over: true });
            deviations.push(Deviation::Restart { is_written: true, starts_over: true });
        }
        deviations.extend([Deviation::Skip(1), Deviation::Skip(2), Deviation::Skip(3), Deviation::Stray]);
        self.add_long_omissions(&mut deviations);
        deviations
    }

    /// If the written call comes next once the dead ends before it are passed by.
    fn add_skipped_dead_ends(&mut self, pos: Pos, deviations: &mut Vec<Deviation>) {
        let (before, mut count) = (self.walker.checkpoint(), 0);
        while let Some(next) = self.walker.peek().filter(|next| next.pos != pos)
            && self.walker.is_dead_end(next)
        {
            self.walker.pass(next.slot);
            count += 1;
        }
        deviations.extend((count > 0).then_some(Deviation::SkipDeadEnds(count)));
        self.walker.wind_back(before);
    }

    /// One for each outer frame that is on `pos` or beside it.
    fn add_resumes(&self, pos: Pos, deviations: &mut Vec<Deviation>) {
        for (frames_out, frame) in self.walker.stack.iter().rev().enumerate().skip(1).take(MAX_JUMP) {
            if frame.pos == pos || frame.pos.dir_to(pos).is_some() {
                deviations.push(Deviation::Resume(frames_out));
            }
        }
    }

    /// One for each later call of the solver that fits the next written call.
    fn add_long_omissions(&mut self, deviations: &mut Vec<Deviation>) {
        let before = self.walker.checkpoint();
        for count in 1..=MAX_OMITTED {
            if !self.walker.advance() {
                break;
            }
            if count > 1 && self.walker.peek().is_some_and(|next| self.fits(&next)) {
                deviations.push(Deviation::Omit(count));
            }
        }
        self.walker.wind_back(before);
    }

    /// The merit of a deviation, if it is possible. The state is left as it was.
    fn try_out(&mut self, deviation: Deviation, look_ahead: i32, turn: Turn) -> Option<i32> {
        let (before, index, placed) = (self.walker.checkpoint(), self.index, self.placed.len());
        let undone = self.call_undone_by(deviation);
        let merit = self.apply(deviation).map(|()| self.merit(look_ahead, turn));
        if let Some(call) = undone {
            // The walker went back further than the checkpoint, so it must come forward to it again.
            self.placed.truncate(placed - 1);
            self.place_again(call, call.treatment);
            self.walker.peek();
        } else {
            self.walker.wind_back(before);
            self.placed.truncate(placed);
            self.index = index;
        }
        merit
    }

    /// How well the answer goes on from here.
    fn merit(&mut self, look_ahead: i32, turn: Turn) -> i32 {
        let agreed = self.agree(look_ahead as usize) as i32;
        if self.calls_left() == 0 {
            // Best of all is that the search ends where the answer does.
            return if self.walker.peek().is_none() { look_ahead + 1 } else { look_ahead - 2 };
        }
        // Of two slips close together, the first is known only by what follows the second.
        if turn == Turn::First
            && agreed < FEW_CALLS
            && let Some(second) = self.best_guess(look_ahead - agreed, Turn::Second)
        {
            return agreed + (second.merit - SECOND_DEVIATION_COST).max(0);
        }
        agreed
    }
}

/// Making a deviation. Each step gives `None` if it is not possible here.
impl Aligner<'_, '_> {
    fn apply(&mut self, deviation: Deviation) -> Option<()> {
        let (expected, pos) = (self.walker.peek(), self.next_pos());
        match deviation {
            Deviation::Extra | Deviation::Unread { is_call: false } => self.index += 1,
            Deviation::Typo | Deviation::Mislabel | Deviation::Unread { is_call: true } => {
                self.place(expected?, expected?.treatment());
            }
            Deviation::Omit(count) => (0..count).all(|_| self.walker.advance()).then_some(())?,
            Deviation::Mistreat(treatment) => {
                self.place(expected.filter(|expected| expected.treatment() != treatment)?, treatment);
            }
            Deviation::MistreatPrevious(treatment) => {
                let previous = self.call_undone_by(deviation)?;
                self.placed.pop();
                self.place_again(previous, treatment);
            }
            Deviation::Swap => {
                let slot = self.walker.untried_slot_to(pos?)?;
                self.call_instead(pos?, Some(slot), expected)?;
            }
            Deviation::Stray => self.call_instead(pos?, expected?.slot, expected)?,
            Deviation::Resume(frames_out) => self.resume(frames_out, pos?)?,
            Deviation::Restart { is_written, starts_over } => self.restart(is_written, starts_over)?,
            Deviation::Skip(count) | Deviation::SkipDeadEnds(count) => {
                for _ in 0..count {
                    let next = self.walker.peek()?;
                    self.walker.pass(next.slot);
                }
            }
        }
        // A deviation that uses up no written call must at least lead to the one that is there.
        if deviation.precedes_the_call() && Some(self.walker.peek()?.pos) != pos {
            return None;
        }
        Some(())
    }

    /// Calls on another cell than the expected one, and treats it rightly.
    fn call_instead(&mut self, pos: Pos, slot: Option<usize>, expected: Option<Expected>) -> Option<()> {
        if expected.is_some_and(|expected| expected.pos == pos) {
            return None;
        }
        let call = Expected { pos, slot, finding: self.walker.finding(pos) };
        self.place(call, call.treatment());
        Some(())
    }

    /// The written call at `pos` either repeats the outer frame's cell, or is that frame's next call.
    fn resume(&mut self, frames_out: usize, pos: Pos) -> Option<()> {
        for _ in 0..frames_out {
            self.walker.leave();
        }
        if self.walker.stack.last()?.pos == pos {
            self.index += 1;
        } else {
            let slot = self.walker.slot_to(pos)?;
            self.walker.go_on_from(slot);
        }
        Some(())
    }

    fn restart(&mut self, is_written: bool, starts_over: bool) -> Option<()> {
        let caller_pos = self.walker.stack.last()?.pos;
        if is_written {
            if self.next_pos() != Some(caller_pos) {
                return None;
            }
            self.index += 1;
        }
        if starts_over {
            self.walker.go_on_from(0);
        }
        Some(())
    }
}
