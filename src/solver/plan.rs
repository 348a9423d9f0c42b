//! A solver spelled out as the statements of its program.
//!
//! The engine, the replay and the code listing all read this one plan, so the code that a
//! student sees is the code that ran.

use super::{Checks, Form, Goal, Marks, Mistake, Solver};
use crate::maze::{Cell, Dir, Pos};

/// A test at the top of `find`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Guard {
    Bounds,
    Wall,
    Visited,
    /// One test for walls and marks: the cell's value is not "open".
    NotOpen,
    /// Two `!=` tests joined by "or", which every cell meets.
    Everything,
    /// Compares the position with the exit's.
    ExitPosition,
    /// Reads the cell, which holds a value of its own at the exit.
    ExitValue,
}

impl Guard {
    pub fn is_exit(self) -> bool {
        matches!(self, Guard::ExitPosition | Guard::ExitValue)
    }
}

/// What the guards decide about a cell, and which guard decides it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Decision {
    Reject(Guard),
    Exit(Guard),
    /// The guard reads a cell outside the grid.
    Crash(Guard),
    Explore,
}

/// What a call does with the results of its own calls.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Flow {
    StopAtTrue,
    /// Makes every call, and returns whether any gave true.
    Collect,
    /// Makes every call, and returns false.
    Drop,
    /// Returns whatever its first call returns.
    FirstOnly,
}

/// One recursive call. `delta` differs from the direction's own only in a wrong step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Move {
    pub dir: Dir,
    pub delta: Pos,
}

#[derive(Clone, Debug)]
pub(crate) struct Plan {
    pub guards: Vec<Guard>,
    pub checks: Checks,
    /// Whether a cell is marked as path before its calls.
    pub marks_path: bool,
    pub marks_exit: bool,
    pub moves: Vec<Move>,
    pub flow: Flow,
    /// What the line after the calls writes into the cell, if there is such a line.
    pub last_mark: Option<Cell>,
    /// Added to the maze's start for the first call.
    pub start_shift: Pos,
}

impl Plan {
    pub fn new(solver: &Solver) -> Self {
        let mut plan = Self {
            guards: match solver.form {
                Form::Classic => vec![Guard::Bounds, Guard::Wall, Guard::Visited, Guard::ExitPosition],
                Form::ExitFirst => vec![Guard::ExitValue, Guard::Bounds, Guard::NotOpen],
            },
            checks: solver.checks,
            marks_path: true,
            marks_exit: solver.goal == Goal::First,
            moves: solver.order.dirs().iter().map(|&dir| Move { dir, delta: dir.delta() }).collect(),
            flow: match solver.goal {
                Goal::First => Flow::StopAtTrue,
                Goal::All => Flow::Collect,
            },
            last_mark: match (solver.marks, solver.goal) {
                (Marks::Unmark, _) => Some(Cell::Open),
                (Marks::Keep, Goal::First) => Some(Cell::Blocked),
                (Marks::Keep, Goal::All) => None,
            },
            start_shift: Pos::default(),
        };
        if let Some(mistake) = solver.mistake {
            plan.spoil(mistake);
        }
        plan
    }

    fn spoil(&mut self, mistake: Mistake) {
        match mistake {
            Mistake::Bounds => self.guards.retain(|&guard| guard != Guard::Bounds),
            Mistake::Visited => self.marks_path = false,
            Mistake::ThroughWall => {
                self.guards.retain(|&guard| guard != Guard::Wall);
                self.replace_wall_test(Guard::Visited);
            }
            Mistake::ExitBeforeWall => self.guards[1..].rotate_right(1),
            Mistake::ExitTest => self.guards.retain(|guard| !guard.is_exit()),
            Mistake::ResultDropped => self.flow = Flow::Drop,
            Mistake::NoBacktrack => self.flow = Flow::FirstOnly,
            Mistake::MissingDirection => self.moves = self.moves.split_off(1),
            Mistake::AlwaysFalse => self.replace_wall_test(Guard::Everything),
            Mistake::WrongStart => self.start_shift = Pos::new(1, 1),
            Mistake::WrongStep => {
                let delta = &mut self.moves[0].delta;
                *delta = Pos::new(delta.row + delta.col, delta.row + delta.col);
            }
            Mistake::NoUnmark => self.last_mark = None,
            Mistake::WrongOrder => self.moves.swap(0, 1),
        }
    }

    fn replace_wall_test(&mut self, with: Guard) {
        for guard in &mut self.guards {
            if matches!(guard, Guard::Wall | Guard::NotOpen) {
                *guard = with;
            }
        }
    }

    /// Runs the guards on a cell.
    pub fn verdict(&self, cell: Cell, is_exit: bool) -> Decision {
        for &guard in &self.guards {
            let reads_cell = !matches!(guard, Guard::Bounds | Guard::ExitPosition);
            if reads_cell && cell == Cell::Outside {
                return Decision::Crash(guard);
            }
            let met = match guard {
                Guard::Bounds => cell == Cell::Outside,
                Guard::Wall => cell == Cell::Wall,
                Guard::Visited => matches!(cell, Cell::Blocked | Cell::Path | Cell::Kept),
                Guard::NotOpen => cell != Cell::Open || is_exit,
                Guard::Everything => true,
                Guard::ExitPosition => is_exit,
                Guard::ExitValue => is_exit && cell == Cell::Open,
            };
            if met {
                return if guard.is_exit() { Decision::Exit(guard) } else { Decision::Reject(guard) };
            }
        }
        Decision::Explore
    }

    /// Which of the moves makes this step.
    pub fn slot(&self, delta: Pos) -> Option<usize> {
        self.moves.iter().position(|step| step.delta == delta)
    }

    /// Whether a call returns at once when one of its own calls gives `value`.
    #[inline]
    pub fn returns_early(&self, value: bool) -> bool {
        self.flow == Flow::FirstOnly || (self.flow == Flow::StopAtTrue && value)
    }

    /// What a call leaves in its cell. An early return skips the line after the calls.
    #[inline]
    pub fn mark_left(&self, early: bool) -> Cell {
        let untouched = if self.marks_path { Cell::Kept } else { Cell::Open };
        if early { untouched } else { self.last_mark.unwrap_or(untouched) }
    }
}
