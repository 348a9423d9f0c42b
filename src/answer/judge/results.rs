//! Judges what a search leaves, its final grid and its path, in the style that suits them best.

use std::collections::HashMap;

use super::part::JudgedPart;
use super::{grid, path};
use crate::answer::read::{Answer, Route};
use crate::course::judgement::Slip;
use crate::course::style::Style;
use crate::engine::solve::{self, solve};
use crate::maze::{Cell, Grid, Maze, Pos};
use crate::solver::{Checks, Goal, Marks, Solver};

/// Between styles of about the same credit, the one with a part that is wholly right wins.
const COST_OF_WRONG_PART: f64 = 0.01;

pub(super) struct JudgedResults {
    pub style: Style,
    /// `None` for a part that the answer does not have.
    pub grid: Option<JudgedPart>,
    pub path: Option<JudgedPart>,
}

impl JudgedResults {
    pub fn slips(&self) -> impl Iterator<Item = &Slip> {
        self.parts().flat_map(|part| &part.slips)
    }

    fn parts(&self) -> impl Iterator<Item = &JudgedPart> {
        self.grid.iter().chain(&self.path)
    }

    fn merit(&self) -> f64 {
        let merit = |part: &JudgedPart| part.credit - if part.is_right() { 0.0 } else { COST_OF_WRONG_PART };
        self.parts().map(merit).sum()
    }
}

/// Judges in the first of the `styles` under which the grid and the path are best.
///
/// `own_board` is what the student's wrong calls lead to. What follows from them is not wrong again.
pub(super) fn judge(
    answer: &Answer,
    maze: &Maze,
    styles: &[Style],
    own_board: Option<&Grid>,
) -> JudgedResults {
    let nothing = JudgedResults { style: styles[0], grid: None, path: None };
    if answer.grid.is_none() && answer.path.is_none() {
        return nothing;
    }
    let mut solutions: HashMap<Solver, Option<Solution>> = HashMap::new();
    let mut best: Option<JudgedResults> = None;
    for style in styles {
        // Unmarking finds the same first path as keeping marks, but with exponential work.
        let solver =
            Solver { checks: Checks::BeforeCall, marks: Marks::Keep, goal: Goal::First, ..style.solver };
        let Some(solution) = solutions.entry(solver).or_insert_with(|| Solution::of(solver, maze)) else {
            continue;
        };
        let judged = judge_in(style, solution, answer, maze, own_board);
        if best.as_ref().is_some_and(|best| judged.merit() <= best.merit()) {
            continue;
        }
        if judged.parts().all(JudgedPart::is_right) {
            return judged;
        }
        best = Some(judged);
    }
    best.unwrap_or(nothing)
}

fn judge_in(
    style: &Style,
    solution: &Solution,
    answer: &Answer,
    maze: &Maze,
    own_board: Option<&Grid>,
) -> JudgedResults {
    let axes = style.axes;
    let grid = answer.grid.as_ref().map(|written| {
        if own_board.is_some_and(|board| grid::judge(written, board, maze, axes).is_right()) {
            return JudgedPart::RIGHT;
        }
        grid::judge(written, &solution.grid_left_by(&style.solver), maze, axes)
    });
    let path = answer.path.as_ref().map(|written| {
        if own_board.is_some_and(|board| path::is_path_of(written, board, axes)) {
            return JudgedPart::RIGHT;
        }
        path::judge(written, &solution.path, maze, axes)
    });
    JudgedResults { style: *style, grid, path }
}

/// What a solver leaves that keeps its marks and stops at the first path.
struct Solution {
    grid: Grid,
    path: Vec<Pos>,
}

impl Solution {
    fn of(solver: Solver, maze: &Maze) -> Option<Self> {
        let trace = solve(maze.clone(), solver, Some(solve::default_budget(maze))).ok()?;
        Some(Self { grid: trace.final_grid(), path: trace.path() })
    }

    /// The grid without the marks that a solver of the same order removes.
    fn grid_left_by(&self, solver: &Solver) -> Grid {
        let is_removed =
            |cell: Cell| cell == Cell::Blocked || (cell == Cell::Kept && solver.goal == Goal::All);
        let mut grid = self.grid.clone();
        if solver.marks == Marks::Unmark {
            for pos in self.grid.positions().filter(|&pos| is_removed(self.grid.get(pos))) {
                grid.set(pos, Cell::Open);
            }
        }
        grid
    }
}

/// Whether the grid has this maze's walls, or the path leads through it.
pub(super) fn may_fit(answer: &Answer, maze: &Maze) -> bool {
    if let Some(written) = &answer.grid {
        return grid::has_walls_of(written, maze);
    }
    match answer.path.as_ref().map(|written| &written.route) {
        Some(Route::Cells(cells)) => path::leads_through(cells, maze),
        Some(Route::Moves(moves)) => path::leads_through(&path::cells_of_moves(maze.start, moves), maze),
        None => answer.is_bare && path::leads_through(&answer.called_cells(), maze),
    }
}
