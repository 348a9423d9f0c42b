//! One run of a program on one maze, as a tree of calls on cells.

use std::collections::HashSet;

use super::Examiner;
use super::reading::{Reading, Supply};
use crate::course::doubt::{Doubt, Limit, ProgramDoubt, Result};
use crate::course::language::Language;
use crate::maze::{Cell, Maze, Pos};
use crate::program::{Finish, Input, Observed, Program, Project, Run, Value};

/// Plenty for a narrow test maze, even for a solver that unmarks.
pub(super) const TEST_CALLS: u32 = 40_000;

#[derive(Clone, Debug)]
pub(super) struct Call {
    pub pos: Pos,
    pub parent: Option<usize>,
    pub children: Vec<usize>,
    /// The value and the line. `None` if it never returned.
    pub end: Option<(Value, u32)>,
    /// Whether a waiting call has its cell.
    pub is_on_stack: bool,
    /// Whether an earlier call has been on its cell.
    pub is_repeat: bool,
}

/// Why the first call did not return.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stop {
    /// The program ended itself, or caught an exception outside the search.
    Exited,
    Crashed,
    Limit(Limit),
}

#[derive(Clone, Debug)]
pub(super) struct Trial {
    pub maze: Maze,
    pub calls: Vec<Call>,
    pub stop: Option<Stop>,
    /// Whether more searches follow, from other cells or with other limits. Only the first is in `calls`.
    pub is_restarted: bool,
    pub stdout: String,
    pub stderr: String,
}

/// Why a run made no call at all.
pub(super) fn no_calls(project: &Project, run: &Run) -> Doubt {
    let is_syntax = project.language == Language::JavaScript && run.stderr.contains("SyntaxError");
    match run.finish {
        _ if is_syntax => project.compile_error(&run.stderr),
        Finish::Stopped(limit) => ProgramDoubt::RunLimit(limit).into(),
        Finish::Normal => Doubt::from(ProgramDoubt::NeverCalled { name: project.functions[0].name.clone() }),
        _ => Doubt::from(ProgramDoubt::FailsFirst { output: run.stderr.clone() }),
    }
}

impl Examiner {
    fn layout(&self, maze: &Maze) -> String {
        let (settings, exit) = (&self.settings, maze.exits()[0]);
        let wall = settings.wall.as_deref().unwrap_or("1");
        let open = settings.open.as_deref().unwrap_or(match wall {
            "1" => "0",
            "0" => "1",
            _ => ".",
        });
        let [start_marker, exit_marker] = settings.markers();
        let symbol = |pos: Pos| {
            let marker = start_marker.as_deref().filter(|_| pos == maze.start);
            let marker = marker.or(exit_marker.as_deref().filter(|_| maze.is_exit(pos)));
            marker.unwrap_or(if maze.grid.is_open(pos) { open } else { wall })
        };
        let symbols: Vec<&str> = maze.grid.positions().map(symbol).collect();
        let grid = |gap: &str| {
            symbols.chunks(maze.grid.cols()).map(|row| row.join(gap)).collect::<Vec<_>>().join("\n")
        };
        let numbers = [
            ("rows", maze.grid.rows() as i32),
            ("cols", maze.grid.cols() as i32),
            ("start_row", maze.start.row),
            ("start_col", maze.start.col),
            ("exit_row", exit.row),
            ("exit_col", exit.col),
        ];
        let values = numbers
            .map(|(name, number)| (name, number.to_string()))
            .into_iter()
            .chain([("grid", grid(" ")), ("packed", grid(""))]);
        let layout = settings.input.as_deref().unwrap_or_default().replace("\\n", "\n");
        values
            .fold(layout, |text, (name, value)| text.replace(&format!("{{{name}}}"), &value))
            .trim_end()
            .to_owned()
            + "\n"
    }

    /// Runs the program as it is written, or with `maze` in place of its own.
    pub(super) fn run(
        &self,
        program: &Program,
        given: Option<(&Supply, &Maze)>,
        max_calls: u32,
    ) -> Result<Run> {
        let literals = &program.project.literals;
        let mut bits: String = literals.iter().map(|literal| literal.own_bits()).collect();
        if let Some((&Supply::Literal(index, wall), maze)) = given {
            let literal = &literals[index];
            let cells =
                literal.cells.iter().zip(maze.grid.cells()).filter(|(symbol, _)| literal.is_terrain(symbol));
            let own: String =
                cells.map(|(_, &cell)| if (cell == Cell::Wall) == (wall == 0) { '1' } else { '0' }).collect();
            bits.replace_range(literal.first_bit..literal.first_bit + own.len(), &own);
        }
        // Some programs wait for Enter before they end.
        let stdin = given
            .filter(|(supply, _)| matches!(supply, Supply::Input))
            .map(|(_, maze)| self.layout(maze))
            .unwrap_or_default()
            + "\n\n";
        let cells = literals
            .iter()
            .map(|literal| literal.cells.len())
            .chain(given.map(|(_, maze)| maze.grid.area()))
            .max()
            .unwrap_or(0);
        let cpu_time = self.settings.cpu_time() * if max_calls > TEST_CALLS { 6 } else { 1 };
        // No path is longer than the maze has cells. Helpers that recurse add frames of their own.
        program.run(&Input { bits, stdin, max_calls, max_depth: 3 * cells + 100, cpu_time })
    }

    pub(super) fn trial(
        &self,
        program: &Program,
        reading: &Reading,
        maze: &Maze,
        max_calls: u32,
    ) -> Result<Trial> {
        Trial::new(reading, maze, &self.run(program, Some((&reading.supply, maze)), max_calls)?)
    }
}

impl Trial {
    pub fn new(reading: &Reading, maze: &Maze, run: &Run) -> Result<Self> {
        let observed = Observed::parse(&run.events, reading.function);
        let cells = reading
            .cells(&observed)
            .ok_or_else(|| Doubt::from(ProgramDoubt::NoPosition { names: observed.names.join(", ") }))?;
        let (mut calls, mut stack): (Vec<Call>, Vec<usize>) = (Vec::new(), Vec::new());
        let (mut waiting, mut seen) = (std::collections::HashMap::<Pos, u32>::new(), HashSet::new());
        for (index, (call, &pos)) in observed.calls.iter().zip(&cells).enumerate() {
            while let Some(done) = stack.pop_if(|top| Some(*top) != call.parent) {
                *waiting.entry(cells[done]).or_default() -= 1;
            }
            call.parent.inspect(|&parent| calls[parent].children.push(index));
            let frames = waiting.entry(pos).or_default();
            calls.push(Call {
                pos,
                parent: call.parent,
                children: Vec::new(),
                end: call.end,
                is_on_stack: *frames > 0,
                is_repeat: !seen.insert(pos),
            });
            *frames += 1;
            stack.push(index);
        }
        let stop = match run.finish {
            _ if calls.first().is_some_and(|first| first.end.is_some()) => None,
            _ if let Some(limit) = observed.limit => Some(Stop::Limit(limit)),
            Finish::Stopped(limit) => Some(Stop::Limit(limit)),
            Finish::Normal => Some(Stop::Exited).filter(|_| !calls.is_empty()),
            // `exit(1)` says nothing, and an error always does.
            Finish::Failed if run.stderr.trim().is_empty() => Some(Stop::Exited),
            Finish::Failed | Finish::Killed => Some(Stop::Crashed),
        };
        Ok(Self {
            maze: maze.clone(),
            calls,
            stop,
            is_restarted: observed.is_restarted,
            stdout: run.stdout.clone(),
            stderr: run.stderr.clone(),
        })
    }

    /// The limit that ended its search.
    pub fn limit(&self) -> Option<Limit> {
        match self.stop {
            Some(Stop::Limit(limit)) => Some(limit),
            _ => None,
        }
    }

    /// The calls that make calls.
    pub fn explorers(&self) -> impl Iterator<Item = &Call> {
        self.calls.iter().filter(|call| !call.children.is_empty())
    }

    /// Each call's step from its caller.
    pub fn steps(&self) -> impl Iterator<Item = Pos> + '_ {
        self.calls.iter().filter_map(|call| Some(call.pos.minus(self.calls[call.parent?].pos)))
    }

    /// The innermost call that never returned.
    pub fn last_open(&self) -> Option<&Call> {
        self.calls.iter().rfind(|call| call.end.is_none())
    }
}
