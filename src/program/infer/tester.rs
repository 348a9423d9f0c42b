//! Runs a program on a maze of our choice.

use super::reading::{Reading, Supply};
use super::trial::Trial;
use crate::course::doubt::Result;
use crate::course::program_settings::Settings;
use crate::maze::{Cell, Maze, Pos};
use crate::program::record::program::Program;
use crate::program::record::request::Request;
use crate::program::run::runner::Run;

/// Plenty for a narrow test maze, even for a solver that unmarks.
pub(crate) const TEST_CALLS: u32 = 40_000;

#[derive(Clone, Copy)]
pub(crate) struct Tester<'a> {
    pub program: &'a Program<'a>,
    pub settings: &'a Settings,
}

impl Tester<'_> {
    /// A maze as standard input.
    fn layout(&self, maze: &Maze) -> String {
        let (settings, exit) = (self.settings, maze.exits()[0]);
        let wall = settings.wall.as_deref().unwrap_or("1");
        let open = settings.open.as_deref().unwrap_or(match wall {
            "1" => "0",
            "0" => "1",
            _ => ".",
        });
        let [start_marker, exit_marker] = settings.markers();
        let symbol = |pos: Pos| match (&start_marker, &exit_marker) {
            (Some(marker), _) if pos == maze.start => marker.as_str(),
            (_, Some(marker)) if maze.is_exit(pos) => marker.as_str(),
            _ if maze.grid.is_open(pos) => open,
            _ => wall,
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

    /// The bits of all the program's literals, with `maze` in the one that supplies it.
    fn bits(&self, given: Option<(&Supply, &Maze)>) -> String {
        let literals = &self.program.project.literals;
        let mut bits: String = literals.iter().map(|literal| literal.own_bits()).collect();
        if let Some((&Supply::Literal { index, wall }, maze)) = given {
            let literal = &literals[index];
            let cells =
                literal.cells.iter().zip(maze.grid.cells()).filter(|(symbol, _)| literal.is_terrain(symbol));
            let own: String =
                cells.map(|(_, &cell)| if (cell == Cell::Wall) == (wall == 0) { '1' } else { '0' }).collect();
            bits.replace_range(literal.first_bit..literal.first_bit + own.len(), &own);
        }
        bits
    }

    /// Runs the program as it is written, or with a maze in place of its own.
    pub fn run(&self, given: Option<(&Supply, &Maze)>, max_calls: u32) -> Result<Run> {
        let maze_text = match given {
            Some((Supply::Input, maze)) => self.layout(maze),
            _ => String::new(),
        };
        let sizes = self.program.project.literals.iter().map(|literal| literal.cells.len());
        let cells = sizes.chain(given.map(|(_, maze)| maze.grid.area())).max().unwrap_or(0);
        self.program.run(&Request {
            bits: self.bits(given),
            // Some programs wait for Enter before they end.
            stdin: maze_text + "\n\n",
            max_calls,
            // No path is longer than the maze has cells. Helpers that recurse add frames of their own.
            max_depth: 3 * cells + 100,
            cpu_time: self.settings.cpu_time() * if max_calls > TEST_CALLS { 6 } else { 1 },
        })
    }

    pub fn trial(&self, reading: &Reading, maze: &Maze, max_calls: u32) -> Result<Trial> {
        Trial::new(&self.program.project, reading, maze, &self.run(Some((&reading.supply, maze)), max_calls)?)
    }
}
