//! A solver that can be steered and wound back, to follow a student through their slips.
//!
//! The engine only runs forward and is always right. This one can be told that a wall is open, and
//! then says what a correct solver would do next, which is how later calls keep their credit.

use crate::course::style::{CallsOn, Style};
use crate::maze::{Cell, Grid, Maze, Pos};
use crate::solver::{Decision, Plan};
use crate::trace::Finding;

/// A dead end with more calls than this is not told from other gaps in an answer.
const LARGEST_DEAD_END: usize = 200;

/// A call that explores and has not returned.
#[derive(Clone, Copy, Debug)]
pub(super) struct OpenCall {
    pub pos: Pos,
    /// Its place among the written calls, unless it was left out.
    pub written_index: Option<usize>,
    /// One bit for each of the plan's moves.
    tried: u8,
    /// Whether it returns without trying its other moves.
    returns_early: bool,
    has_found_exit: bool,
}

impl OpenCall {
    fn has_tried(&self, slot: usize) -> bool {
        self.tried >> slot & 1 == 1
    }
}

/// A written call that explored and has returned.
#[derive(Clone, Copy, Debug)]
pub(super) struct Returned {
    pub index: usize,
    pub value: bool,
}

/// The call that comes next.
#[derive(Clone, Copy, Debug)]
pub(super) struct Expected {
    pub pos: Pos,
    /// Which of the plan's moves leads to it. `None` for the first call.
    pub slot: Option<usize>,
    pub finding: Finding,
}

impl Expected {
    /// What a correct solver does with the cell.
    pub fn treatment(&self) -> Treatment {
        match self.finding {
            Finding::Explore => Treatment::Explore,
            Finding::Exit => Treatment::Exit,
            _ => Treatment::Reject,
        }
    }
}

/// What a call does with its cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Treatment {
    Reject,
    Explore,
    Exit,
}

/// A change, with what it replaced.
enum Change {
    Marked(Pos, Cell),
    Pushed,
    Popped(OpenCall),
    ChangedTop(OpenCall),
}

/// The small parts of the state, which are saved whole.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Status {
    has_begun: bool,
    /// Whether a call has backtracked since the last one was made.
    pub backtracked: bool,
    pub backtracks: u32,
    /// The value that was returned last.
    pub result: bool,
}

/// A moment to wind back to. The default is the beginning.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Checkpoint {
    changes: usize,
    returns: usize,
    pub status: Status,
}

pub(super) struct Walker<'a> {
    maze: &'a Maze,
    plan: Plan,
    calls_on: CallsOn,
    pub board: Grid,
    pub stack: Vec<OpenCall>,
    pub status: Status,
    /// In the order in which they returned.
    pub returned: Vec<Returned>,
    journal: Vec<Change>,
}

impl<'a> Walker<'a> {
    pub fn new(maze: &'a Maze, style: &Style) -> Self {
        Self {
            maze,
            plan: Plan::new(&style.solver),
            calls_on: style.calls_on,
            board: maze.grid.clone(),
            stack: Vec::new(),
            status: Status::default(),
            returned: Vec::new(),
            journal: Vec::new(),
        }
    }

    /// Begins again in another style. That costs only what was done, not the size of the maze.
    pub fn restart(&mut self, style: &Style) {
        self.wind_back(Checkpoint::default());
        self.plan = Plan::new(&style.solver);
        self.calls_on = style.calls_on;
    }

    pub fn checkpoint(&self) -> Checkpoint {
        Checkpoint { changes: self.journal.len(), returns: self.returned.len(), status: self.status }
    }

    pub fn wind_back(&mut self, checkpoint: Checkpoint) {
        for change in self.journal.drain(checkpoint.changes..).rev() {
            match change {
                Change::Marked(pos, cell) => self.board.set(pos, cell),
                Change::Pushed => self.stack.truncate(self.stack.len() - 1),
                Change::Popped(call) => self.stack.push(call),
                Change::ChangedTop(call) => {
                    if let Some(top) = self.stack.last_mut() {
                        *top = call;
                    }
                }
            }
        }
        self.returned.truncate(checkpoint.returns);
        self.status = checkpoint.status;
    }

    /// Runs on to the next call that this style writes down. `None` when the search is over.
    pub fn peek(&mut self) -> Option<Expected> {
        loop {
            let (pos, slot) = match self.stack.last() {
                None if self.status.has_begun => return None,
                None => (self.maze.start, None),
                Some(top) => {
                    let Some(slot) = self.next_slot(top) else {
                        self.leave();
                        continue;
                    };
                    (top.pos.plus(self.plan.moves[slot].delta), Some(slot))
                }
            };
            let finding = self.finding(pos);
            if self.calls_on.includes(finding.outcome()) {
                return Some(Expected { pos, slot, finding });
            }
            self.pass(slot);
        }
    }

    fn next_slot(&self, call: &OpenCall) -> Option<usize> {
        if call.returns_early {
            return None;
        }
        (0..self.plan.moves.len()).find(|&slot| !call.has_tried(slot))
    }

    pub fn finding(&self, pos: Pos) -> Finding {
        let cell = self.board.get(pos);
        match self.plan.verdict(cell, self.maze.is_exit(pos)) {
            Decision::Explore => Finding::Explore,
            Decision::Exit(_) => Finding::Exit,
            _ => Finding::rejecting(cell),
        }
    }

    /// Whether the next call would explore and then return false.
    pub fn is_dead_end(&mut self, next: Expected) -> bool {
        if next.finding != Finding::Explore || self.stack.is_empty() {
            return false;
        }
        let (before, depth) = (self.checkpoint(), self.stack.len());
        self.call(next, Treatment::Explore, None);
        let has_returned = |walker: &mut Self| {
            walker.peek();
            walker.stack.len() <= depth || !walker.advance()
        };
        let is_dead_end = (0..LARGEST_DEAD_END).any(|_| has_returned(self)) && !self.status.result;
        self.wind_back(before);
        is_dead_end
    }

    /// Makes the next call as it should be made. False when the search is over.
    pub fn advance(&mut self) -> bool {
        let Some(next) = self.peek() else { return false };
        self.call(next, next.treatment(), None);
        true
    }

    /// Makes a call, and treats its cell as told, rightly or not.
    pub fn call(&mut self, call: Expected, treatment: Treatment, written_index: Option<usize>) {
        let Expected { pos, slot, .. } = call;
        self.pass(slot);
        self.status.backtracked = false;
        match treatment {
            Treatment::Explore => {
                self.mark(pos, Cell::Path);
                let open =
                    OpenCall { pos, written_index, tried: 0, returns_early: false, has_found_exit: false };
                self.stack.push(open);
                self.journal.push(Change::Pushed);
            }
            Treatment::Exit => {
                if self.plan.marks_exit {
                    self.mark(pos, Cell::Kept);
                }
                self.receive(true);
            }
            Treatment::Reject => self.receive(false),
        }
    }

    /// The innermost call returns.
    pub fn leave(&mut self) {
        let Some(call) = self.stack.pop() else { return };
        let value = call.has_found_exit;
        self.journal.push(Change::Popped(call));
        self.mark(call.pos, self.plan.mark_left(call.returns_early));
        if let Some(index) = call.written_index {
            self.returned.push(Returned { index, value });
        }
        if !value {
            self.status.backtracked = true;
            self.status.backtracks += 1;
        }
        self.receive(value);
    }

    /// Counts a move as tried.
    pub fn pass(&mut self, slot: Option<usize>) {
        self.status.has_begun = true;
        if let Some(slot) = slot {
            self.change_top(|top| top.tried |= 1 << slot);
        }
    }

    /// Makes a move the innermost call's next: those before it count as tried, and no others.
    pub fn go_on_from(&mut self, slot: usize) {
        self.change_top(|top| top.tried = (1 << slot) - 1);
    }

    /// The move of the innermost call that leads to `pos`.
    pub fn slot_to(&self, pos: Pos) -> Option<usize> {
        self.plan.slot(pos.minus(self.stack.last()?.pos))
    }

    pub fn untried_slot_to(&self, pos: Pos) -> Option<usize> {
        let top = self.stack.last()?;
        self.slot_to(pos).filter(|&slot| !top.has_tried(slot))
    }

    /// The innermost call gets the value of a call that it made.
    fn receive(&mut self, value: bool) {
        let returns_early = self.plan.returns_early(value);
        self.status.result = value;
        self.change_top(|top| {
            top.returns_early = returns_early;
            top.has_found_exit |= value;
        });
    }

    fn mark(&mut self, pos: Pos, cell: Cell) {
        self.journal.push(Change::Marked(pos, self.board.get(pos)));
        self.board.set(pos, cell);
    }

    fn change_top(&mut self, change: impl FnOnce(&mut OpenCall)) {
        if let Some(top) = self.stack.last_mut() {
            self.journal.push(Change::ChangedTop(*top));
            change(top);
        }
    }
}
