//! The exercises. Each is worked out from the trace, and is not set where it has no answer.

use crate::base::choice::choice;
use crate::base::text::stable_hash;
use crate::engine::compare::{CompareOptions, Divergence};
use crate::engine::solve::{self, solve};
use crate::explain::{self, Fault, Harm, View};
use crate::maze::{Cell, Dir, Maze, Pos};
use crate::solver::{Checks, Mistake, Order, Solver};
use crate::trace::{Attempt, Callers, Step, Trace};

/// Nobody traces more than this by hand.
const MAX_TABLE: u32 = 200;
/// Enough for any solver that keeps its marks on a handout's maze.
const BUDGET: u32 = 2000;

choice! {
    /// A kind of exercise.
    Exercise {
        /// Complete the tracing table
        Table = "table",
        /// Draw the stack at a given call
        Stack = "stack",
        /// Explain the first backtrack
        Backtrack = "backtrack",
        /// Colour the final grid
        Grid = "grid",
        /// Predict the effect of another order
        Order = "order",
        /// Find the bug in a faulty copy
        Bug = "bug",
        /// Add one wall to get a stated effect
        Wall = "wall",
        /// Write what a program prints
        Output = "output",
        /// Count a program's calls, and how deep they go
        Count = "count",
        /// Fill in a program's call tree
        Tree = "tree",
    }
}

/// An exercise on one maze, with what its answer is made from.
pub(crate) enum Task {
    Table,
    Stack(Attempt, Callers),
    Backtrack(Box<explain::Backtrack>),
    Grid,
    Order(Box<Divergence>),
    Bug(Box<Trace>),
    /// Every cell that does it, and the calls that are then made. `blocks` if the effect is false.
    Wall {
        cells: Vec<Pos>,
        calls: u32,
        blocks: bool,
    },
}

/// How many calls a sheet fills in, as a worked start.
pub(crate) fn given_calls(trace: &Trace) -> usize {
    (trace.stats.calls as usize / 3).min(4)
}

/// What a filled-in sheet says of its maze, so that it is never marked on another.
pub(crate) fn fingerprint(maze: &Maze) -> String {
    let text = format!(
        "{:?} {:?} {:?}",
        maze.grid.lines().collect::<Vec<_>>(),
        maze.start.pair(),
        maze.exits().iter().map(|exit| exit.pair()).collect::<Vec<_>>()
    );
    format!("{:08x}", stable_hash(&text) >> 32)
}

impl Exercise {
    pub(crate) const ON_MAZES: [Self; 7] =
        [Self::Table, Self::Stack, Self::Backtrack, Self::Grid, Self::Order, Self::Bug, Self::Wall];
    pub(crate) const ON_PROGRAMS: [Self; 6] =
        [Self::Table, Self::Stack, Self::Output, Self::Count, Self::Tree, Self::Bug];

    /// The table is most of the work.
    pub(crate) fn usual_points(self) -> f64 {
        match self {
            Exercise::Table => 4.0,
            Exercise::Output | Exercise::Tree => 2.0,
            _ => 1.0,
        }
    }

    /// Whether it has a box for a reason in the student's own words.
    pub(crate) fn asks_why(self) -> bool {
        matches!(self, Exercise::Backtrack | Exercise::Order | Exercise::Bug | Exercise::Wall)
    }

    pub(crate) fn has_answer(self, trace: &Trace) -> bool {
        self.task(trace).is_some()
    }

    pub(crate) fn task(self, trace: &Trace) -> Option<Task> {
        let explores = trace.stats.max_depth > 1;
        match self {
            Exercise::Table => (explores && trace.stats.calls <= MAX_TABLE).then_some(Task::Table),
            Exercise::Stack => stack(trace, given_calls(trace)),
            Exercise::Backtrack => {
                let retreat = explain::retreats(trace, View::default(), 1, 1).retreats.pop()?;
                retreat.backtracks.into_iter().next().map(Box::new).map(Task::Backtrack)
            }
            Exercise::Grid => (trace.final_grid() != trace.maze.grid).then_some(Task::Grid),
            Exercise::Order => other_order(trace),
            Exercise::Bug => bug(trace),
            Exercise::Wall => wall(trace),
            Exercise::Output | Exercise::Count | Exercise::Tree => None,
        }
    }
}

/// The first step forward after a backtrack, where frames have left the stack; else one half way.
fn stack(trace: &Trace, given: usize) -> Option<Task> {
    let (mut cursor, mut backtracked) = (trace.cursor(), false);
    let mut chosen = None;
    while let Some(step) = cursor.next() {
        match step {
            Step::Return(ret) => backtracked |= !ret.value,
            Step::Attempt(attempt)
                if attempt.explores() && attempt.depth > 2 && cursor.calls() as usize > given =>
            {
                if backtracked || chosen.is_none() || cursor.calls() <= trace.stats.calls / 2 {
                    chosen = Some(Task::Stack(
                        attempt,
                        Callers::all(&cursor.stack()[..cursor.stack().len() - 1], attempt.via),
                    ));
                }
                if backtracked {
                    break;
                }
            }
            Step::Attempt(_) => {}
        }
    }
    chosen
}

/// The order that changes the calls most, among those that turn another way at some junction.
fn other_order(trace: &Trace) -> Option<Task> {
    let (maze, own) = (&trace.maze, trace.solver.order);
    let options = CompareOptions {
        solver: trace.solver,
        orders: Order::all().collect(),
        max_calls: Some(BUDGET),
        pair: None,
    };
    let mut runs = options.run(maze.clone(), false, &|| ()).ok()?.runs;
    runs.retain(|run| run.result().is_some() && run.order != own && run.stats.calls != trace.stats.calls);
    // Otherwise the answer would nearly always be "more".
    let wants_fewer = stable_hash(&maze.to_text()) >> 32 & 1 == 1;
    runs.sort_by_key(|run| {
        std::cmp::Reverse((
            (run.stats.calls < trace.stats.calls) == wants_fewer,
            run.stats.calls.abs_diff(trace.stats.calls),
        ))
    });
    let mut divergences =
        runs.iter().filter_map(|run| Divergence::new(&options, maze, [own, run.order]).ok());
    divergences.find(first_turn_tells).map(Box::new).map(Task::Order)
}

/// The question is why the first turn changes the work, so the quicker order must not be the one that turns wrongly.
fn first_turn_tells(divergence: &Divergence) -> bool {
    let quicker = usize::from(divergence.traces[1].stats.calls < divergence.traces[0].stats.calls);
    let [Some(one), Some(other)] = divergence.branches else { return false };
    one.from == other.from && [one, other][quicker].returned != Some(false)
}

/// The faulty solver is written in another style, so that comparing lines with the sheet's does not find the bug.
fn bug(trace: &Trace) -> Option<Task> {
    use Mistake::{Bounds, ExitTest, NoBacktrack, ResultDropped, ThroughWall, Visited};
    let mut mistakes = [ResultDropped, Visited, NoBacktrack, Bounds, ThroughWall, ExitTest];
    let turn = stable_hash(&trace.maze.to_text()) % mistakes.len() as u64;
    mistakes.rotate_left(turn as usize);
    let checks = if trace.solver.checks == Checks::OnEntry { Checks::BeforeCall } else { Checks::OnEntry };
    let order = Order::all().find(|order| order.dirs()[0] == Dir::E && *order != trace.solver.order)?;
    let runs = mistakes.into_iter().map(|mistake| Solver {
        order,
        checks,
        mistake: Some(mistake),
        ..Solver::default()
    });
    let mut traces = runs.filter_map(|solver| solve(trace.maze.clone(), solver, Some(BUDGET)).ok());
    let shows = |fault: Fault| !matches!(fault.harm, Harm::Hidden { .. } | Harm::Invisible | Harm::Unknown);
    traces
        .find(|faulty| faulty.stats.calls > 0 && Fault::new(faulty).is_some_and(shows))
        .map(Box::new)
        .map(Task::Bug)
}

fn wall(trace: &Trace) -> Option<Task> {
    let maze = &trace.maze;
    let free = maze
        .grid
        .positions()
        .filter(|&pos| maze.grid.is_open(pos) && pos != maze.start && !maze.is_exit(pos));
    let effect = |pos: Pos| {
        let mut changed = maze.clone();
        changed.grid.set(pos, Cell::Wall);
        let (stats, ending) = solve::count(&changed, &trace.solver, BUDGET);
        Some((pos, ending.result(&stats)?, stats.calls))
    };
    let effects: Vec<(Pos, bool, u32)> = free.filter_map(effect).collect();
    let task = |result: bool, calls: Option<u32>, blocks: bool| {
        let cells = effects
            .iter()
            .filter(|&&(_, own, made)| own == result && Some(made) == calls)
            .map(|effect| effect.0);
        Some(Task::Wall { cells: cells.collect(), calls: calls?, blocks })
    };
    let calls_giving =
        |result: bool| effects.iter().filter(move |effect| effect.1 == result).map(|effect| effect.2);
    let result = trace.result()?;
    task(result, calls_giving(result).min().filter(|&calls| calls < trace.stats.calls), false)
        .or_else(|| task(false, calls_giving(false).max().filter(|_| result), true))
}
