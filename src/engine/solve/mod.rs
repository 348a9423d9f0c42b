//! The one engine. It runs any solver on its own stack, so depth is bounded only by memory.

mod lane;

use self::lane::Lane;
use crate::base::error::{Result, error};
use crate::maze::{Cell, Grid, Maze, Pos};
use crate::solver::{Checks, Decision, Flow, Goal, Plan, Solver};
use crate::trace::{Ending, Event, Hop, Maker, Outcome, Recorder, Sink, Stats, Trace};

/// The largest call budget that may be asked for.
pub const MAX_CALLS: u32 = 200_000_000;

/// Runs a solver and keeps every call.
///
/// A run that needs more than `max_calls` is cut off. The default is a million calls, or more
/// on a large maze: enough for any correct solver that keeps its marks.
pub fn solve(maze: Maze, solver: Solver, max_calls: Option<u32>) -> Result<Trace> {
    let solver = solver.settled()?;
    let budget = budget(&maze, max_calls)?;
    let mut recorder = Recorder::with_room(maze.grid.area().min(budget as usize / 4) * 5);
    let (ending, _) = run(&maze, &solver, budget, &mut recorder);
    Ok(recorder.finish(maze, solver, Maker::Engine, ending))
}

/// Notes in a program's trace whether its calls are those of the correct solver of its style.
pub(crate) fn with_soundness_checked(mut trace: Trace) -> Trace {
    let solver = Solver { checks: Checks::OnEntry, ..trace.solver };
    let right =
        solve(trace.maze.clone(), solver, Some(trace.stats.calls.saturating_mul(5).clamp(1, MAX_CALLS)));
    // Whichever rejected calls it makes, it must step forward and return just as that solver does.
    fn moves(trace: &Trace) -> impl Iterator<Item = Event> {
        let mut is_over = false;
        trace.log.events().filter(move |event| match *event {
            Event::Call { outcome: Outcome::Exit, .. } => {
                is_over = trace.solver.goal == Goal::First;
                true
            }
            Event::Call { returned: Some(false), outcome, .. } => outcome == Outcome::Refused && !is_over,
            _ => true,
        })
    }
    let is_sound = right.is_ok_and(|right| {
        right.is_sound() && right.ending == trace.ending && moves(&right).eq(moves(&trace))
    });
    if let Maker::Program(program) = &mut trace.maker {
        program.is_sound = is_sound;
    }
    trace
}

pub(crate) const DEFAULT_CALLS: u32 = 1_000_000;

pub(crate) fn checked_budget(calls: u32) -> Result<u32> {
    if (1..=MAX_CALLS).contains(&calls) { Ok(calls) } else { Err(error!("bad-budget", limit = MAX_CALLS)) }
}

pub(crate) fn budget(maze: &Maze, max_calls: Option<u32>) -> Result<u32> {
    max_calls.map_or(Ok(default_budget(maze)), checked_budget)
}

/// A solver that keeps its marks explores each cell once, and makes four calls from it.
pub(crate) fn calls_with_marks_kept(maze: &Maze) -> u32 {
    4 * maze.grid.area() as u32 + 1
}

pub(crate) fn default_budget(maze: &Maze) -> u32 {
    calls_with_marks_kept(maze).max(DEFAULT_CALLS)
}

/// Runs a settled solver for its counts alone.
pub(crate) fn count(maze: &Maze, solver: &Solver, budget: u32) -> (Stats, Ending) {
    let mut stats = Stats::default();
    let (ending, _) = run(maze, solver, budget, &mut stats);
    (stats, ending)
}

/// Set in the board's byte for an exit, beside the cell's code.
const EXIT: u8 = 8;
/// Set once a cell has been explored, whatever becomes of its mark.
const EXPLORED: u8 = 16;
/// Set for a cell that has a neighbour outside the grid.
const EDGE: u8 = 32;

/// A board's byte with another mark.
#[inline(always)]
fn marked(code: u8, cell: Cell) -> u8 {
    code & (EXIT | EXPLORED | EDGE) | if cell == Cell::Path { EXPLORED } else { 0 } | cell as u8
}

/// What the engine does on a cell. The guards are run once for each kind of cell, not for each call.
#[derive(Clone, Copy)]
enum Action {
    Reject(Outcome),
    Exit,
    Crash,
    Explore,
    /// Explores a cell that is still on the stack: from here on the search repeats itself.
    Circle,
}

fn actions(plan: &Plan) -> [Action; 16] {
    let mut table = [Action::Crash; 16];
    for cell in Cell::ALL {
        // The engine notes the cells on its stack even for a solver that forgets to mark them.
        let seen = if cell == Cell::Path && !plan.marks_path { Cell::Open } else { cell };
        for flag in [0, EXIT] {
            table[usize::from(cell as u8 | flag)] = match plan.verdict(seen, flag == EXIT) {
                Decision::Reject(_) => Action::Reject(Outcome::rejecting(seen)),
                Decision::Exit(_) => Action::Exit,
                Decision::Crash(_) => Action::Crash,
                Decision::Explore if cell == Cell::Path => Action::Circle,
                Decision::Explore => Action::Explore,
            };
        }
    }
    table
}

/// An exploring call. Its position is not stored: undoing a child's move gives it back.
#[derive(Clone, Copy, Default)]
struct Frame {
    tried: u8,
    found: bool,
}

struct Engine<'a, S> {
    maze: &'a Maze,
    plan: &'a Plan,
    actions: [Action; 16],
    board: Vec<u8>,
    calls_left: u32,
    /// The first cell that was entered while on the stack.
    circle: Option<Pos>,
    sink: &'a mut S,
}

/// What came of trying a cell.
enum Tried {
    /// Turned down by the caller, with no call.
    Skipped,
    Returned(bool),
    Entered,
    Stopped(Ending),
}

impl<S: Sink> Engine<'_, S> {
    #[inline(always)]
    fn mark(&mut self, pos: Pos, cell: Cell) {
        if let Some(index) = self.maze.grid.index(pos) {
            self.board[index] = marked(self.board[index], cell);
        }
    }

    #[inline(always)]
    fn attempt(&mut self, hop: Hop, pos: Pos) -> Tried {
        let code = self.maze.grid.index(pos).map_or(Cell::Outside as u8, |index| self.board[index]);
        let action = self.actions[usize::from(code & 15)];
        match action {
            Action::Reject(_) if self.plan.checks == Checks::BeforeCall => return Tried::Skipped,
            Action::Crash if self.plan.checks == Checks::BeforeCall => {
                return Tried::Stopped(Ending::Crashed);
            }
            _ if self.calls_left == 0 => return Tried::Stopped(Ending::CutOff),
            _ => self.calls_left -= 1,
        }
        let call = |outcome, returned| Event::Call { hop, outcome, returned };
        match action {
            Action::Reject(outcome) => {
                self.sink.event(call(outcome, Some(false)));
                Tried::Returned(false)
            }
            Action::Explore => {
                self.sink.event(call(Outcome::Explore, None));
                self.mark(pos, Cell::Path);
                Tried::Entered
            }
            Action::Exit => {
                self.sink.event(call(Outcome::Exit, Some(true)));
                if self.plan.marks_exit {
                    self.mark(pos, Cell::Kept);
                }
                Tried::Returned(true)
            }
            Action::Crash => {
                self.sink.event(call(Outcome::OutOfBounds, None));
                Tried::Stopped(Ending::Crashed)
            }
            Action::Circle => {
                self.sink.event(call(Outcome::Explore, None));
                // A second lap shows the reader that it repeats; a third would add nothing.
                if self.circle == Some(pos) {
                    return Tried::Stopped(Ending::CutOff);
                }
                self.circle.get_or_insert(pos);
                Tried::Entered
            }
        }
    }

    /// Runs on for as long as it can in a `Lane`.
    fn dash(&mut self, lane: &Lane, pos: Pos, frame: &mut Frame, waiting: &mut Vec<Frame>) -> Pos {
        let grid = &self.maze.grid;
        grid.index(pos).filter(|&index| self.board[index] & EDGE == 0).map_or(pos, |index| {
            grid.position(lane.run(index, frame, waiting, &mut self.board, &mut self.calls_left, self.sink))
        })
    }

    fn search(&mut self) -> Ending {
        let plan = self.plan;
        let mut pos = self.maze.start.plus(plan.start_shift);
        match self.attempt(Hop::Jump(pos), pos) {
            Tried::Entered => {}
            Tried::Stopped(ending) => return ending,
            Tried::Skipped | Tried::Returned(_) => return Ending::Returned,
        }
        let mut waiting: Vec<Frame> = Vec::new();
        let mut frame = Frame::default();
        let mut early = false;
        let lane = Lane::new(plan, self.actions, self.maze.grid.cols());
        loop {
            if let Some(lane) = lane.as_ref().filter(|_| !early) {
                pos = self.dash(lane, pos, &mut frame, &mut waiting);
            }
            let result = match plan.moves.get(usize::from(frame.tried)) {
                Some(step) if !early => {
                    frame.tried += 1;
                    let next = pos.plus(step.delta);
                    let hop =
                        if step.delta != step.dir.delta() { Hop::Jump(next) } else { Hop::Step(step.dir) };
                    match self.attempt(hop, next) {
                        Tried::Returned(value) => value,
                        Tried::Skipped => continue,
                        Tried::Stopped(ending) => return ending,
                        Tried::Entered => {
                            waiting.push(std::mem::take(&mut frame));
                            pos = next;
                            continue;
                        }
                    }
                }
                _ => {
                    let value = frame.found && plan.flow != Flow::Drop;
                    self.mark(pos, plan.mark_left(early));
                    self.sink.event(Event::Return(value));
                    let Some(caller) = waiting.pop() else { return Ending::Returned };
                    frame = caller;
                    pos = pos.minus(plan.moves[usize::from(frame.tried) - 1].delta);
                    value
                }
            };
            frame.found |= result;
            early = plan.returns_early(result);
        }
    }
}

/// Runs a settled solver, and sends each call and return to `sink`.
pub(crate) fn run(maze: &Maze, solver: &Solver, budget: u32, sink: &mut impl Sink) -> (Ending, Footprint) {
    let plan = Plan::new(solver);
    let mut board: Vec<u8> = maze.grid.cells().iter().map(|&cell| cell as u8).collect();
    for index in maze.exits().iter().filter_map(|&exit| maze.grid.index(exit)) {
        board[index] |= EXIT;
    }
    for index in maze.grid.border().filter_map(|pos| maze.grid.index(pos)) {
        board[index] |= EDGE;
    }
    let mut engine =
        Engine { maze, plan: &plan, actions: actions(&plan), board, calls_left: budget, circle: None, sink };
    (engine.search(), Footprint(engine.board))
}

/// Where a run has been, known without a trace.
pub(crate) struct Footprint(Vec<u8>);

impl Footprint {
    /// One bit for each cell that was explored.
    pub fn explored(&self) -> Vec<u64> {
        let bits =
            |cells: &[u8]| cells.iter().fold(0, |word, &code| word << 1 | u64::from(code & EXPLORED != 0));
        self.0.chunks(64).map(bits).collect()
    }

    /// The maze with the marks that are left as path, and every other explored cell as blocked.
    pub fn grid(&self, cols: usize) -> Grid {
        let cell = |&code: &u8| match Cell::ALL[usize::from(code % EXIT)] {
            Cell::Open if code & EXPLORED != 0 => Cell::Blocked,
            cell => cell,
        };
        Grid::new(cols, self.0.iter().map(cell).collect())
    }
}
