//! The engine's fast lane: the calls that are turned down, explore, or backtrack, away from the edge.
//!
//! On a large maze that is nearly all of them. The lane needs no row or column, and it stops just
//! before anything else, which the engine then does.

use super::{Action, EDGE, EXIT, Frame, marked};
use crate::maze::{Cell, Dir};
use crate::solver::{Checks, Plan};
use crate::trace::{Event, Hop, Outcome, Sink};

pub(super) struct Lane {
    /// Each move, and how far it leads on the board.
    moves: Vec<(Dir, isize)>,
    /// A bit for each code of a cell that is turned down as the wall or the mark that it is.
    rejected: u32,
    calls_to_reject: bool,
    /// What a backtrack leaves in its cell.
    mark: Cell,
}

impl Lane {
    /// `None` for a solver that steps oddly, stops at a false, or refuses open cells.
    pub fn new(plan: &Plan, actions: [Action; 16], cols: usize) -> Option<Self> {
        let is_plain = plan.moves.iter().all(|step| step.delta == step.dir.delta())
            && !plan.returns_early(false)
            && matches!(actions[Cell::Open as usize], Action::Explore);
        let is_rejected =
            |code: &usize| matches!(actions[*code], Action::Reject(Outcome::Wall | Outcome::Visited));
        let moves = plan
            .moves
            .iter()
            .map(|step| (step.dir, step.delta.row as isize * cols as isize + step.delta.col as isize));
        is_plain.then(|| Self {
            moves: moves.collect(),
            rejected: (0..16).filter(is_rejected).map(|code| 1 << code).sum(),
            calls_to_reject: plan.checks == Checks::OnEntry,
            mark: plan.mark_left(false),
        })
    }

    /// Goes on from the call at `index`, and gives the index of the call in which it stops.
    #[inline(never)]
    pub fn run(
        &self,
        mut index: usize,
        top: &mut Frame,
        waiting: &mut Vec<Frame>,
        board: &mut [u8],
        calls_left: &mut u32,
        sink: &mut impl Sink,
    ) -> usize {
        let (moves, rejected, mut frame, mut budget) = (&self.moves[..], self.rejected, *top, *calls_left);
        'calls: while board[index] & EDGE == 0 && budget >= 4 {
            while let Some(&(dir, offset)) = moves.get(usize::from(frame.tried)) {
                let (next, hop) = (index.wrapping_add_signed(offset), Hop::Step(dir));
                let code = board[next] & 15;
                if code == Cell::Open as u8 {
                    sink.event(Event::Call { hop, outcome: Outcome::Explore, returned: None });
                    board[next] = marked(board[next], Cell::Path);
                    waiting.push(Frame { tried: frame.tried + 1, ..frame });
                    (index, frame, budget) = (next, Frame::default(), budget - 1);
                    continue 'calls;
                } else if rejected >> code & 1 == 0 {
                    break 'calls;
                } else if self.calls_to_reject {
                    let outcome =
                        if code % EXIT == Cell::Wall as u8 { Outcome::Wall } else { Outcome::Visited };
                    sink.event(Event::Call { hop, outcome, returned: Some(false) });
                    budget -= 1;
                }
                frame.tried += 1;
            }
            let Some(caller) = waiting.pop_if(|_| !frame.found) else { break };
            board[index] = marked(board[index], self.mark);
            sink.event(Event::Return(false));
            (index, frame) = (index.wrapping_add_signed(-moves[usize::from(caller.tried) - 1].1), caller);
        }
        (*top, *calls_left) = (frame, budget);
        index
    }
}
