//! The readings that a program's first run leaves open.

use std::cmp::Reverse;
use std::collections::HashSet;

use super::own_maze::Symbols;
use super::own_maze::{OwnMaze, usual_wall};
use super::position;
use super::reading::{Position, Reading, Supply};
use crate::course::doubt::{Doubt, ProgramDoubt, Result};
use crate::course::program_settings::Settings;
use crate::maze::{Axes, Grid, Maze, Pos};
use crate::program::instrument::literal::Literal;
use crate::program::project::Project;
use crate::program::record::events::Observed;
use crate::program::record::program::Program;
use crate::program::run::runner::Run;

const MAX_READINGS: usize = 4;

/// What a run shows of the walls, whichever grid it was in.
struct Tracks {
    first: Pos,
    /// The cells of the calls that make calls of their own.
    explored: HashSet<Pos>,
    /// The cells that were tried and not explored, and so were probably seen to be walls.
    passed: HashSet<Pos>,
}

impl Tracks {
    fn new(cells: &[Pos], observed: &Observed) -> Self {
        let moves =
            || observed.calls.iter().zip(cells).filter_map(|(call, &to)| Some((cells[call.parent?], to)));
        let explored: HashSet<Pos> = moves().map(|(from, _)| from).collect();
        // The program may lack the directions that it was not seen to take.
        let steps: &HashSet<Pos> = &moves().map(|(from, to)| to.minus(from)).collect();
        // The calls that were waiting when the search ended may not have tried all theirs.
        let last = cells.len() - 1;
        let waiting: HashSet<Pos> = std::iter::successors(Some(last), |&call| observed.calls[call].parent)
            .map(|call| cells[call])
            .collect();
        let passed = explored
            .difference(&waiting)
            .flat_map(|&pos| {
                pos.neighbours().into_iter().filter(move |next| steps.contains(&next.minus(pos)))
            })
            .chain(cells[..last].iter().copied())
            .filter(|pos| !explored.contains(pos))
            .collect();
        Self { first: cells[0], explored, passed }
    }

    /// How well a maze explains them.
    fn agreement(&self, grid: &Grid) -> i64 {
        let count = |cells: &HashSet<Pos>, open: i64, closed: i64| {
            cells.iter().map(|&pos| if grid.is_open(pos) { open } else { closed }).sum::<i64>()
        };
        count(&self.explored, 2, -6)
            + count(&self.passed, -1, 0)
            + if grid.is_open(self.first) { 0 } else { -3 * self.explored.len() as i64 }
    }

    fn keep_to_open_cells(&self, grid: &Grid) -> bool {
        self.explored.iter().chain([&self.first]).all(|&pos| grid.is_open(pos))
    }
}

/// A reading, and what speaks for it.
struct Candidate {
    reading: Reading,
    agreement: i64,
    /// How usual it is to write a program so.
    habit: i64,
    /// Whether the program keeps to open cells. Then it may be the true reading, however many it passes by.
    is_possible: bool,
}

/// How the source spells a cell, as far as its text shows.
struct Indexing {
    /// The source without blanks.
    text: String,
    counts_from_one: bool,
}

impl Indexing {
    fn new(source: &str, position: &Position) -> Self {
        let mut indexing = Self { text: source.split_whitespace().collect(), counts_from_one: false };
        let either_way = |less: &str| indexing.has(position, less) || indexing.has(&position.swapped(), less);
        indexing.counts_from_one = either_way("-1") && !either_way("");
        indexing
    }

    /// Whether it has `[row][col]` or `[row,col]`, with `less` after each.
    fn has(&self, Position { row, col }: &Position, less: &str) -> bool {
        ["][", ","].iter().any(|between| self.text.contains(&format!("[{row}{less}{between}{col}{less}]")))
    }

    fn has_row_first(&self, position: &Position) -> bool {
        self.has(position, if self.counts_from_one { "-1" } else { "" })
    }
}

/// What is known before any reading is chosen.
pub(crate) struct Given<'a> {
    pub program: &'a Program<'a>,
    pub settings: &'a Settings,
    /// The maze of the first run, for a program that reads its maze.
    pub first_maze: Option<&'a Maze>,
    /// The assignment's.
    pub mazes: &'a [Maze],
}

/// The candidates so far, and the last reason for which a grid was no maze.
#[derive(Default)]
struct Pool {
    candidates: Vec<Candidate>,
    misfit: Option<Doubt>,
}

impl Pool {
    /// Adds `base` with each maze that the program may have. `habit` is how usual its position is.
    fn add_mazes(&mut self, given: &Given, base: &Reading, tracks: &Tracks, habit: i64) {
        let mut add = |reading: Reading, has_usual_wall: bool| {
            let grid = &reading.own.grid;
            let (agreement, is_possible) = (tracks.agreement(grid), tracks.keep_to_open_cells(grid));
            self.candidates.push(Candidate {
                reading,
                agreement,
                habit: habit + i64::from(has_usual_wall) * 4,
                is_possible,
            });
        };
        if let Some(maze) = given.first_maze {
            add(Reading { own: maze.clone(), ..base.clone() }, true);
        }
        let (project, settings) = (&given.program.project, given.settings);
        let file = &project.sources[project.functions[base.function].source].name;
        for (index, literal) in project.literals.iter().enumerate() {
            if settings.literal.as_ref().is_some_and(|name| *name != literal.name) {
                continue;
            }
            let usual_wall = usual_wall(literal, tracks.first);
            for wall in (0..2)
                .filter(|&wall| settings.wall.as_ref().is_none_or(|symbol| *symbol == literal.terrain[wall]))
            {
                let symbols = Symbols::new(literal, wall, &tracks.explored);
                match symbols.maze(file, tracks.first, settings, given.mazes) {
                    Ok(OwnMaze { maze, free, exits_from }) => {
                        let supply = Supply::Literal { index, wall };
                        add(
                            Reading { supply, own: maze, free, exits_from, ..base.clone() },
                            usual_wall == wall,
                        );
                    }
                    // A grid that the given exit does not fit is some other table, if there is a maze beside it.
                    Err(doubt) => self.misfit = Some(doubt),
                }
            }
        }
    }

    /// `is_lone` if the run made a single call, which says nothing of the walls.
    fn into_likeliest(mut self, project: &Project, is_lone: bool) -> Result<Vec<Reading>> {
        self.candidates.sort_by_key(|each| Reverse((each.agreement, each.habit)));
        let Some(best) = self.candidates.first().map(|each| each.agreement) else {
            let describe = |literal: &Literal| {
                format!("{} ({}, {})", literal.name, literal.terrain[0], literal.terrain[1])
            };
            let found = project.literals.iter().map(describe).collect::<Vec<_>>().join("; ");
            return Err(self.misfit.unwrap_or(ProgramDoubt::NoSuchLiteral { found }.into()));
        };
        if is_lone {
            self.candidates.sort_by_key(|each| Reverse(each.habit));
        }
        let is_likely = |(index, each): &(usize, Candidate)| {
            *index == 0 || each.is_possible || (!is_lone && each.agreement >= best - 2)
        };
        let likely = self.candidates.into_iter().enumerate().filter(is_likely);
        Ok(likely.map(|(_, each)| each.reading).take(MAX_READINGS).collect())
    }
}

/// The likeliest first.
pub(crate) fn readings(given: &Given, run: &Run) -> Result<Vec<Reading>> {
    let project = &given.program.project;
    let position::Search { function, observed, position } =
        position::find(given.program, run, given.settings)?;
    let indexing = Indexing::new(&project.sources[project.functions[function].source].text, &position);
    let slot = |name: &String| observed.names.iter().position(|own| own == name);
    let swaps: &[bool] = if given.settings.position.is_some() { &[false] } else { &[false, true] };
    let mut pool = Pool::default();
    for &is_swapped in swaps {
        let is_row_first = (slot(&position.row) < slot(&position.col)) != is_swapped;
        let position = if is_swapped { position.swapped() } else { position.clone() };
        let axes = if is_row_first { Axes::RowCol } else { Axes::ColRow };
        for origin in [Pos::default(), Pos::new(1, 1)] {
            let base = Reading { function, position: position.clone(), axes, origin, ..Reading::blank() };
            let Some(cells) = base.cells(&observed) else { continue };
            let fits_origin = match origin.row {
                0 => !indexing.counts_from_one || cells[0] != Pos::new(1, 1),
                _ => cells[0] == Pos::default(),
            };
            if fits_origin {
                let habit = i64::from(indexing.has_row_first(&position)) * 2 + i64::from(!is_swapped)
                    - i64::from(origin.row) * 8;
                pool.add_mazes(given, &base, &Tracks::new(&cells, &observed), habit);
            }
        }
    }
    pool.into_likeliest(project, observed.calls.len() == 1)
}
