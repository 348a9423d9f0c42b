//! Judges a final grid and a path against what each allowed solver leaves.

use std::collections::{HashMap, HashSet};

use crate::answer::read::{Answer, Call, Route};
use crate::base::error::Result;
use crate::base::message::message;
use crate::course::judgement::Slip;
use crate::course::mistake::MistakeId;
use crate::course::style::Style;
use crate::engine::solve::{self, solve};
use crate::maze::{Axes, Cell, Dir, Grid, Maze, Pos};
use crate::solver::{Checks, Goal, Marks, Solver};
use crate::trace::Trace;

/// A share of credit and the slips, for a part that the answer has.
type Judged = Option<(f64, Vec<Slip>)>;

pub(super) fn looks_like_path(calls: &[Call]) -> bool {
    let cells: Vec<Pos> = calls.iter().filter_map(|call| call.pos).collect();
    let joined = cells.windows(2).filter(|pair| pair[0].dir_to(pair[1]).is_some()).count();
    let distinct = cells.iter().collect::<HashSet<_>>().len();
    cells.iter().all(|pos| pos.row >= 0 && pos.col >= 0)
        && joined + 3 >= cells.len() - cells.len() / 8
        && distinct + 1 >= cells.len() - cells.len() / 8
}

/// Whether the grid has this maze's walls, or the path leads through it from end to end.
pub(super) fn may_fit(answer: &Answer, maze: &Maze) -> bool {
    let has_its_walls = |digits: &[Vec<u8>]| {
        let is_wall =
            |pos: Pos| digits.get(pos.row as usize).and_then(|row| row.get(pos.col as usize)) == Some(&1);
        maze.grid.positions().all(|pos| is_wall(pos) != maze.grid.is_open(pos))
    };
    let leads_through = |cells: &[Pos]| {
        Axes::ALL.iter().any(|axes| {
            let cells = || cells.iter().map(|&pos| axes.apply(pos));
            cells().all(|pos| maze.grid.is_open(pos)) && cells().any(|pos| maze.is_exit(pos))
        })
    };
    let bare: Vec<Pos> = answer.calls().iter().filter_map(|call| call.pos).collect();
    match (&answer.grid, &answer.path) {
        (Some((_, digits)), _) => has_its_walls(digits),
        (None, Some((_, Route::Cells(cells)))) => leads_through(cells),
        (None, Some((_, Route::Moves(moves)))) => leads_through(&walked(maze.start, moves)),
        (None, None) => answer.is_bare && leads_through(&bare),
    }
}

fn walked(start: Pos, moves: &[Dir]) -> Vec<Pos> {
    let mut cells = vec![start];
    moves.iter().for_each(|&dir| cells.push(cells[cells.len() - 1].step(dir)));
    cells
}

fn grid(line: usize, digits: &[Vec<u8>], right: &Grid, style: &Style) -> (f64, Vec<Slip>) {
    let written = |pos: Pos| {
        digits
            .get(pos.row as usize)
            .and_then(|row| row.get(pos.col as usize))
            .map_or('?', |&digit| char::from(b'0' + digit))
    };
    let marked = right
        .positions()
        .filter(|&pos| right.get(pos).digit() > '1' || written(pos) != right.get(pos).digit())
        .count();
    let wrong: Vec<Pos> = right.positions().filter(|&pos| written(pos) != right.get(pos).digit()).collect();
    let slip = |&pos: &Pos| {
        let what = message!("slip-mark", cell = style.axes.apply(pos), digit = written(pos));
        Slip {
            id: MistakeId::WrongMark,
            call: None,
            line: (line > 0).then(|| line + pos.row as usize),
            cell: Some(pos),
            what,
        }
    };
    (1.0 - wrong.len() as f64 / marked.max(1) as f64, wrong.iter().take(200).map(slip).collect())
}

fn path(line: usize, route: &Route, right: &[Pos], maze: &Maze, style: &Style) -> (f64, Vec<Slip>) {
    let ways: Vec<Vec<Pos>> = match route {
        Route::Cells(cells) => {
            let forward: Vec<Pos> = cells.iter().map(|&pos| style.axes.apply(pos)).collect();
            vec![forward.clone(), forward.into_iter().rev().collect()]
        }
        Route::Moves(moves) => vec![walked(maze.start, moves)],
    };
    let judge = |cells: &Vec<Pos>| {
        let front = cells.iter().zip(right).take_while(|(own, right)| own == right).count();
        if front == cells.len() && front == right.len() {
            return (1.0, Vec::new());
        }
        // After one wrong move every cell is off, so moves are compared as moves.
        let steps =
            |cells: &[Pos]| cells.windows(2).map(|pair| pair[1].minus(pair[0])).rev().collect::<Vec<_>>();
        let shared = match route {
            Route::Moves(_) => {
                front
                    + steps(cells).iter().zip(steps(right)).take_while(|(own, right)| **own == *right).count()
            }
            Route::Cells(_) => {
                right.iter().collect::<HashSet<_>>().intersection(&cells.iter().collect()).count()
            }
        };
        let longest = cells.len().max(right.len());
        let (cell, what) = match cells.get(front) {
            Some(&cell) => {
                (Some(cell), if maze.grid.get(cell) == Cell::Open { "slip-path" } else { "slip-path-closed" })
            }
            None => (cells.last().copied(), if cells.is_empty() { "slip-no-path" } else { "slip-path-ends" }),
        };
        let what = message!(what, n = front + 1, cell = style.axes.apply(cell.unwrap_or_default()));
        let slip = Slip { id: MistakeId::WrongPath, call: None, line: Some(line), cell, what };
        // The start is no achievement, and the nearer direction of reading wins a tie.
        (
            shared.min(longest - 1).saturating_sub(usize::from(shared < 2)) as f64 / longest as f64
                + front as f64 * 1e-9,
            vec![slip],
        )
    };
    ways.iter().map(judge).reduce(|best, next| if next.0 > best.0 { next } else { best }).unwrap_or_default()
}

/// The first of the styles under which the grid and the path are best. `own` is the board that the
/// student's own wrong calls lead to: a grid or a path that follows from them is not wrong again.
pub(super) fn nearest(
    answer: &Answer,
    maze: &Maze,
    styles: &[Style],
    own: Option<&Grid>,
) -> Result<(Style, [Judged; 2])> {
    let mut best = (styles[0], [None, None], -1.0);
    let mut runs: HashMap<Solver, Option<(Grid, Vec<Pos>)>> = HashMap::new();
    for style in styles.iter().filter(|_| answer.grid.is_some() || answer.path.is_some()) {
        // Unmarking finds the same first path as keeping marks, without the exponential work.
        let solver =
            Solver { checks: Checks::BeforeCall, marks: Marks::Keep, goal: Goal::First, ..style.solver };
        let run = || {
            solve(maze.clone(), solver, Some(solve::default_budget(maze)))
                .ok()
                .map(|trace: Trace| (trace.final_grid(), trace.path()))
        };
        let Some((marks, cells)) = runs.entry(solver).or_insert_with(run) else { continue };
        let mut marks = marks.clone();
        let is_removed = |cell: Cell| {
            style.solver.marks == Marks::Unmark
                && (cell == Cell::Blocked || cell == Cell::Kept && style.solver.goal == Goal::All)
        };
        maze.grid.positions().for_each(|pos| {
            marks.set(pos, if is_removed(marks.get(pos)) { Cell::Open } else { marks.get(pos) })
        });
        let judged_grid = answer.grid.as_ref().map(|(line, digits)| {
            let follows =
                own.map(|own| grid(*line, digits, own, style)).filter(|(_, slips)| slips.is_empty());
            follows.unwrap_or_else(|| grid(*line, digits, &marks, style))
        });
        let judged_path = answer.path.as_ref().map(|(line, route)| {
            let on_own = |own: &Grid| {
                let Route::Cells(written) = route else { return false };
                let kept = own.cells().iter().filter(|&&cell| cell == Cell::Kept).count();
                kept > 0
                    && written.len() == kept
                    && written.iter().all(|&pos| own.get(style.axes.apply(pos)) == Cell::Kept)
            };
            if own.is_some_and(on_own) { (1.0, Vec::new()) } else { path(*line, route, cells, maze, style) }
        });
        let parts = [judged_grid, judged_path];
        let merit: f64 =
            parts.iter().flatten().map(|(credit, slips)| credit - slips.len().min(1) as f64 * 0.01).sum();
        if merit > best.2 {
            best = (*style, parts, merit);
        }
        if best.1.iter().flatten().all(|(_, slips)| slips.is_empty()) {
            break;
        }
    }
    Ok((best.0, best.1))
}
