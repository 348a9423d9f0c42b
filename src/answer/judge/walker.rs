//! A solver that can be steered and wound back, to follow a student through their slips.
//!
//! The engine only runs forward and is always right. This one can be told that a wall is open, and
//! then says what a correct solver would do next, which is how later calls keep their credit.

use crate::course::style::{CallsOn, Style};
use crate::maze::{Cell, Grid, Maze, Pos};
use crate::solver::{Decision, Plan};
use crate::trace::Finding;

#[derive(Clone, Copy, Debug)]
pub(super) struct Frame {
    pub pos: Pos,
    /// One bit for each of the plan's moves.
    pub tried: u8,
    /// The student's call that opened it.
    pub entry: Option<usize>,
    leaving: bool,
    found: bool,
}

/// The call that comes next.
#[derive(Clone, Copy, Debug)]
pub(super) struct Expected {
    pub pos: Pos,
    pub slot: Option<usize>,
    pub finding: Finding,
}

/// What a call does with its cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Treat {
    Reject,
    Explore,
    Exit,
}

impl Treat {
    pub fn of(finding: Finding) -> Self {
        match finding {
            Finding::Explore => Treat::Explore,
            Finding::Exit => Treat::Exit,
            _ => Treat::Reject,
        }
    }
}

enum Undo {
    Mark(Pos, Cell),
    Pushed,
    Popped(Frame),
    Top(Frame),
}

/// The small parts of the state, which are saved whole.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Status {
    has_begun: bool,
    /// Whether a call has backtracked since the last one was made.
    pub backtracked: bool,
    pub backtracks: u32,
    pub result: bool,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Checkpoint(usize, usize, Status);

pub(super) struct Walker<'a> {
    maze: &'a Maze,
    pub plan: Plan,
    calls_on: CallsOn,
    pub board: Grid,
    pub stack: Vec<Frame>,
    pub status: Status,
    /// The student's exploring calls that have returned, in order, with their values.
    pub returns: Vec<(usize, bool)>,
    journal: Vec<Undo>,
}

impl<'a> Walker<'a> {
    pub fn new(maze: &'a Maze, style: &Style) -> Self {
        let (plan, board) = (Plan::new(&style.solver), maze.grid.clone());
        Self {
            maze,
            plan,
            calls_on: style.calls_on,
            board,
            stack: Vec::new(),
            status: Status::default(),
            returns: Vec::new(),
            journal: Vec::new(),
        }
    }

    /// Begins again in another style. That costs only what was done, not the size of the maze.
    pub fn restart(&mut self, style: &Style) {
        self.wind_back(Checkpoint(0, 0, Status::default()));
        (self.plan, self.calls_on) = (Plan::new(&style.solver), style.calls_on);
    }

    pub fn checkpoint(&self) -> Checkpoint {
        Checkpoint(self.journal.len(), self.returns.len(), self.status)
    }

    pub fn wind_back(&mut self, Checkpoint(length, returns, status): Checkpoint) {
        for undo in self.journal.drain(length..).rev() {
            match undo {
                Undo::Mark(pos, cell) => self.board.set(pos, cell),
                Undo::Pushed => self.stack.truncate(self.stack.len() - 1),
                Undo::Popped(frame) => self.stack.push(frame),
                Undo::Top(frame) => self.stack.last_mut().into_iter().for_each(|top| *top = frame),
            }
        }
        self.returns.truncate(returns);
        self.status = status;
    }

    fn mark(&mut self, pos: Pos, cell: Cell) {
        self.journal.push(Undo::Mark(pos, self.board.get(pos)));
        self.board.set(pos, cell);
    }

    pub fn change_top(&mut self, change: impl FnOnce(&mut Frame)) {
        if let Some(top) = self.stack.last_mut() {
            self.journal.push(Undo::Top(*top));
            change(top);
        }
    }

    pub fn finding(&self, pos: Pos) -> Finding {
        let cell = self.board.get(pos);
        match self.plan.verdict(cell, self.maze.is_exit(pos)) {
            Decision::Explore => Finding::Explore,
            Decision::Exit(_) => Finding::Exit,
            _ => Finding::rejecting(cell),
        }
    }

    fn receive(&mut self, value: bool) {
        let leaving = self.plan.returns_early(value);
        self.status.result = value;
        self.change_top(|top| (top.leaving, top.found) = (leaving, top.found || value));
    }

    /// The innermost call returns.
    pub fn leave(&mut self) {
        let Some(frame) = self.stack.pop() else { return };
        self.journal.push(Undo::Popped(frame));
        self.mark(frame.pos, self.plan.mark_left(frame.leaving));
        self.returns.extend(frame.entry.map(|entry| (entry, frame.found)));
        self.status.backtracked |= !frame.found;
        self.status.backtracks += u32::from(!frame.found);
        self.receive(frame.found);
    }

    /// Runs on to the next call that this style writes down. `None` when the search is over.
    pub fn peek(&mut self) -> Option<Expected> {
        loop {
            let (pos, slot) = match self.stack.last() {
                None if self.status.has_begun => return None,
                None => (self.maze.start, None),
                Some(top) => {
                    match (0..self.plan.moves.len()).find(|slot| !top.leaving && top.tried >> slot & 1 == 0) {
                        Some(slot) => (top.pos.plus(self.plan.moves[slot].delta), Some(slot)),
                        None => {
                            self.leave();
                            continue;
                        }
                    }
                }
            };
            let finding = self.finding(pos);
            if self.calls_on.includes(finding.outcome()) {
                return Some(Expected { pos, slot, finding });
            }
            self.pass(slot);
        }
    }

    /// Counts a direction as tried.
    pub fn pass(&mut self, slot: Option<usize>) {
        self.status.has_begun = true;
        self.change_top(|top| top.tried |= slot.map_or(0, |slot| 1 << slot));
    }

    pub fn call(&mut self, pos: Pos, slot: Option<usize>, treat: Treat, entry: Option<usize>) {
        self.pass(slot);
        self.status.backtracked = false;
        if treat == Treat::Explore || (treat == Treat::Exit && self.plan.marks_exit) {
            self.mark(pos, if treat == Treat::Exit { Cell::Kept } else { Cell::Path });
        }
        if treat == Treat::Explore {
            self.stack.push(Frame { pos, tried: 0, entry, leaving: false, found: false });
            self.journal.push(Undo::Pushed);
        } else {
            self.receive(treat == Treat::Exit);
        }
    }

    /// Makes the next call as it should be made. False when the search is over.
    pub fn advance(&mut self) -> bool {
        self.peek().map(|next| self.call(next.pos, next.slot, Treat::of(next.finding), None)).is_some()
    }

    /// The move of the innermost call that leads to `pos`.
    pub fn slot_to(&self, pos: Pos) -> Option<usize> {
        self.plan.slot(pos.minus(self.stack.last()?.pos))
    }
}
