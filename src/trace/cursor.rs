//! Replays a trace step by step, keeping the call stack and the marks of each moment.
//!
//! The log holds only calls and returns. The cursor adds what follows from the solver's style:
//! the marks, and the neighbours that a caller tests without calling.

use super::log::Events;
use super::{Ending, Event, Hop, Outcome, ProgramFacts, Trace};
use crate::maze::{Cell, Dir, Grid, Pos};
use crate::solver::{Checks, Decision, Flow, Move, Plan};

/// An exploring call that has not returned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Frame {
    pub id: u32,
    pub pos: Pos,
    /// The direction that led here.
    pub via: Option<Dir>,
    /// One bit for each of the plan's moves that has been tried.
    tried: u8,
    /// Its last call gave a result that makes it return at once.
    leaving: bool,
    got_true: bool,
}

impl Frame {
    /// The moves that this call has not tried, in order.
    pub fn untried<'a>(&self, plan: &'a Plan) -> impl Iterator<Item = Move> + use<'a> {
        let tried = self.tried;
        plan.moves.iter().enumerate().filter(move |(slot, _)| tried >> slot & 1 == 0).map(|(_, &step)| step)
    }
}

/// An outcome, with the reasons for "visited" told apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Finding {
    OutOfBounds,
    Wall,
    OnPath,
    Blocked,
    /// Marked as path by a call that has since returned.
    StillMarked,
    Exit,
    Explore,
    Refused,
    /// A program's test stops the call, and is not about its cell.
    Stopped,
}

impl Finding {
    pub const ALL: [Finding; 9] = [
        Finding::OutOfBounds,
        Finding::Wall,
        Finding::OnPath,
        Finding::Blocked,
        Finding::StillMarked,
        Finding::Exit,
        Finding::Explore,
        Finding::Refused,
        Finding::Stopped,
    ];

    #[inline(always)]
    fn new(outcome: Outcome, cell: Cell) -> Self {
        match (outcome, cell) {
            (Outcome::OutOfBounds, _) => Finding::OutOfBounds,
            (Outcome::Wall, _) => Finding::Wall,
            (Outcome::Visited, Cell::Path) => Finding::OnPath,
            (Outcome::Visited, Cell::Blocked) => Finding::Blocked,
            (Outcome::Visited, _) => Finding::StillMarked,
            (Outcome::Exit, _) => Finding::Exit,
            (Outcome::Explore, _) => Finding::Explore,
            (Outcome::Refused, Cell::Open) => Finding::Refused,
            (Outcome::Refused, _) => Finding::Stopped,
        }
    }

    /// What a correct solver finds in a cell that it does not enter.
    pub fn rejecting(cell: Cell) -> Self {
        Self::new(Outcome::rejecting(cell), cell)
    }

    pub fn outcome(self) -> Outcome {
        match self {
            Finding::OutOfBounds => Outcome::OutOfBounds,
            Finding::Wall => Outcome::Wall,
            Finding::OnPath | Finding::Blocked | Finding::StillMarked => Outcome::Visited,
            Finding::Exit => Outcome::Exit,
            Finding::Explore => Outcome::Explore,
            Finding::Refused | Finding::Stopped => Outcome::Refused,
        }
    }

    /// Used in message ids and as a class name.
    pub fn id(self) -> &'static str {
        ["outside", "wall", "on-path", "blocked", "marked", "exit", "explore", "refused", "stopped"]
            [self as usize]
    }
}

/// A cell is tried: by a call, or by a test before the call that turns it down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Attempt {
    /// The call's number, if there was a call.
    pub call: Option<u32>,
    pub caller: Option<Frame>,
    pub depth: u32,
    pub pos: Pos,
    /// `None` for the first call, and for a step that is not to a neighbour.
    pub via: Option<Dir>,
    /// Which of the plan's moves this is, if any.
    pub slot: Option<usize>,
    /// What the cell held just before.
    pub cell: Cell,
    pub finding: Finding,
    /// `None` while an exploring call is open, and when the run stopped here.
    pub returned: Option<bool>,
}

impl Attempt {
    pub fn explores(&self) -> bool {
        self.finding == Finding::Explore
    }

    /// Whether it came to nothing at once.
    pub fn is_rejected(&self) -> bool {
        self.returned == Some(false)
    }

    /// Whether the run stopped inside it.
    pub fn is_stuck(&self) -> bool {
        self.returned.is_none() && !self.explores()
    }
}

/// An exploring call returns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Return {
    pub frame: Frame,
    pub caller: Option<Frame>,
    pub depth: u32,
    pub value: bool,
    /// Which backtrack this is, from 1, if it returns false.
    pub backtrack: Option<u32>,
    /// It returned from the line of one of its calls, not from the end.
    pub early: bool,
    /// What it left in its cell.
    pub mark: Cell,
    /// The cell that the caller tries next, if it tries another.
    pub next: Option<Pos>,
}

impl Return {
    /// The direction of `next`, if that is a neighbour of the caller.
    #[inline(always)]
    pub fn next_dir(&self) -> Option<Dir> {
        self.caller?.pos.dir_to(self.next?)
    }

    /// Whether it returns true although none of its calls did.
    pub fn finds_true(&self) -> bool {
        self.value && !self.frame.got_true
    }

    /// Whether it returns false although one of its calls gave true.
    pub fn loses_true(&self) -> bool {
        !self.value && self.frame.got_true
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Step {
    Attempt(Attempt),
    Return(Return),
}

impl Step {
    /// The call that is made, that returns, or that tests a neighbour.
    pub fn call(&self) -> Option<u32> {
        match self {
            Step::Attempt(attempt) => attempt.call.or(attempt.caller.map(|caller| caller.id)),
            Step::Return(ret) => Some(ret.frame.id),
        }
    }

    /// Whether two runs do the same thing here, whatever marks they have made.
    pub fn does_the_same(&self, other: &Step) -> bool {
        match (self, other) {
            (Step::Attempt(a), Step::Attempt(b)) => {
                (a.pos, a.finding.outcome(), a.returned) == (b.pos, b.finding.outcome(), b.returned)
            }
            (Step::Return(a), Step::Return(b)) => (a.frame.pos, a.value) == (b.frame.pos, b.value),
            _ => false,
        }
    }
}

/// Between steps, the stack and the board show the moment after the last one.
#[derive(Clone)]
pub(crate) struct Cursor<'a> {
    trace: &'a Trace,
    plan: Plan,
    /// Which of the plan's moves each direction is.
    slots: [Option<usize>; 4],
    /// The moves that a call may have tried unseen, so that none is said to have left them out.
    unseen: u8,
    events: Events<'a>,
    stack: Vec<Frame>,
    board: Grid,
    calls: u32,
    steps: u32,
    backtracks: u32,
    stuck: bool,
}

impl<'a> Cursor<'a> {
    pub fn new(trace: &'a Trace) -> Self {
        let (board, plan) = (trace.maze.grid.clone(), trace.plan());
        Self {
            trace,
            slots: Dir::ALL.map(|dir| plan.slot(dir.delta())),
            unseen: if trace.shows_tries() { 0 } else { u8::MAX },
            plan,
            events: trace.log.events(),
            stack: Vec::new(),
            board,
            calls: 0,
            steps: 0,
            backtracks: 0,
            stuck: false,
        }
    }

    pub fn stack(&self) -> &[Frame] {
        &self.stack
    }

    pub fn into_stack(self) -> Vec<Frame> {
        self.stack
    }

    /// The cells of the waiting calls, from the start.
    pub fn trail(&self) -> impl Iterator<Item = Pos> + '_ {
        self.stack.iter().map(|frame| frame.pos)
    }

    pub fn board(&self) -> &Grid {
        &self.board
    }

    pub fn into_board(self) -> Grid {
        self.board
    }

    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    pub fn calls(&self) -> u32 {
        self.calls
    }

    pub fn steps(&self) -> u32 {
        self.steps
    }

    pub fn finish(mut self) -> Self {
        while self.step(drop).is_some() {}
        self
    }

    #[inline(always)]
    fn upcoming(&self) -> Option<Event> {
        self.events.clone().next()
    }

    /// The position of the next call in the log, if a call comes next.
    #[inline(always)]
    fn upcoming_call(&self) -> Option<Pos> {
        let Event::Call { hop, .. } = self.upcoming()? else { return None };
        Some(hop.from(self.stack.last().map_or(Pos::default(), |frame| frame.pos)))
    }

    /// The cell that the plan would try next.
    fn planned(&self) -> Option<Pos> {
        match self.stack.last() {
            Some(frame) if frame.leaving => None,
            Some(frame) => frame.untried(&self.plan).next().map(|step| frame.pos.plus(step.delta)),
            None => (self.steps == 0).then(|| self.trace.maze.start.plus(self.plan.start_shift)),
        }
    }

    /// The cell that is next turned down without a call, and whether testing it crashes.
    #[inline(always)]
    fn upcoming_test(&self) -> Option<(Pos, bool)> {
        if self.plan.checks == Checks::OnEntry || self.stuck { None } else { self.planned_test() }
    }

    /// The same for a program whose tests were seen.
    fn seen_test(&self, program: &ProgramFacts) -> Option<(Pos, bool)> {
        let frame = self.stack.last()?;
        let is_untried = |dir: Dir| self.slots[dir as usize].is_some_and(|slot| frame.tried >> slot & 1 == 0);
        let test = program
            .tests_of(frame.id)
            .iter()
            .find(|test| test.after == self.calls && is_untried(test.dir))?;
        Some((frame.pos.step(test.dir), test.crashes))
    }

    fn planned_test(&self) -> Option<(Pos, bool)> {
        if let Some(program) = self.trace.program().filter(|program| program.tests.is_some()) {
            return self.seen_test(program);
        }
        let pos = self.planned().filter(|&pos| Some(pos) != self.upcoming_call())?;
        match self.plan.verdict(self.board.get(pos), self.trace.maze.is_exit(pos)) {
            Decision::Reject(_) => Some((pos, false)),
            Decision::Crash(_) if self.upcoming().is_none() && self.trace.ending == Ending::Crashed => {
                Some((pos, true))
            }
            _ => None,
        }
    }

    #[inline(always)]
    fn attempt(&mut self, call: Option<u32>, hop: Hop, outcome: Outcome, returned: Option<bool>) -> Attempt {
        let depth = self.stack.len() as u32 + 1;
        let mut caller = self.stack.last().copied();
        let from = caller.map_or(Pos::default(), |frame| frame.pos);
        let pos = hop.from(from);
        let via = if let Hop::Step(dir) = hop { Some(dir) } else { None };
        let mut slot = None;
        if let Some((frame, stored)) = caller.as_mut().zip(self.stack.last_mut()) {
            slot = via.map_or_else(|| self.plan.slot(pos.minus(from)), |dir| self.slots[dir as usize]);
            (frame.tried, frame.leaving) = (frame.tried | slot.map_or(0, |slot| 1 << slot), false);
            (stored.tried, stored.leaving) = (frame.tried, false);
        }
        let cell = self.board.get(pos);
        match (call, returned) {
            (Some(id), _) if outcome == Outcome::Explore => {
                self.stack.push(Frame { id, pos, via, tried: 0, leaving: false, got_true: false });
                if self.plan.marks_path {
                    self.board.set(pos, Cell::Path);
                }
            }
            (Some(_), Some(value)) => self.receive(value),
            (_, None) => self.stuck = true,
            (None, Some(_)) => {}
        }
        if outcome == Outcome::Exit && self.plan.marks_exit {
            self.board.set(pos, Cell::Kept);
        }
        Attempt { call, caller, depth, pos, via, slot, cell, finding: Finding::new(outcome, cell), returned }
    }

    #[inline(always)]
    fn receive(&mut self, value: bool) {
        if let Some(frame) = self.stack.last_mut() {
            frame.leaving = self.plan.returns_early(value);
            frame.got_true |= value;
        }
    }

    #[inline(always)]
    fn leave(&mut self, value: bool) -> Option<Return> {
        let depth = self.stack.len() as u32;
        let mut frame = self.stack.pop()?;
        // A program may go on with its calls after one of them has found the exit.
        let went_on = frame.got_true && !frame.leaving;
        let early = if value {
            self.plan.flow != Flow::Collect && !went_on
        } else {
            frame.leaving && !frame.got_true
        };
        frame.tried |= self.unseen;
        let mark = self.plan.mark_left(early);
        self.board.set(frame.pos, mark);
        self.receive(value);
        let next = match (self.upcoming_test(), self.upcoming()) {
            (Some((pos, _)), _) => Some(pos),
            (None, Some(_)) => self.upcoming_call(),
            (None, None) => self.planned().filter(|_| self.trace.program().is_none()),
        };
        self.backtracks += u32::from(!value);
        let backtrack = (!value).then_some(self.backtracks);
        Some(Return { frame, caller: self.stack.last().copied(), depth, value, backtrack, early, mark, next })
    }

    /// Takes a step and gives it to `see`, which is compiled once for each kind of step.
    /// Loops that may run for millions of steps use this, since `next` is slower.
    #[inline(always)]
    pub fn step<R>(&mut self, see: impl FnOnce(Step) -> R) -> Option<R> {
        if let Some((pos, crashes)) = self.upcoming_test() {
            let hop = Hop::between(self.stack.last().map(|frame| frame.pos), pos);
            let outcome = Outcome::rejecting(self.board.get(pos));
            self.steps += 1;
            return Some(see(Step::Attempt(self.attempt(None, hop, outcome, (!crashes).then_some(false)))));
        }
        let event = self.events.next()?;
        self.steps += 1;
        match event {
            Event::Call { hop, outcome, returned } => {
                self.calls += 1;
                Some(see(Step::Attempt(self.attempt(Some(self.calls), hop, outcome, returned))))
            }
            Event::Return(value) => Some(see(Step::Return(self.leave(value)?))),
        }
    }
}

impl Iterator for Cursor<'_> {
    type Item = Step;

    fn next(&mut self) -> Option<Step> {
        self.step(|step| step)
    }
}
