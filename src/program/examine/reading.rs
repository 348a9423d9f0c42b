//! Works out how a program is to be read: its function, its position, its maze and its wall.

use std::collections::HashSet;

use super::Examiner;
use super::own_maze::usual_wall;
use crate::course::doubt::{Doubt, ProgramDoubt, Result};
use crate::maze::{Axes, Cell, Grid, Maze, Pos};
use crate::program::{Observed, Program, Project, Run};

/// How a maze gets into the program.
#[derive(Clone, Debug)]
pub(super) enum Supply {
    /// The literal's index, and which of its two symbols is the wall.
    Literal(usize, usize),
    Input,
}

/// How a reading came by its exits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum ExitsFrom {
    /// The options, the assignment or a given maze, so that no others need be considered.
    Teacher,
    Markers,
    Guess,
}

#[derive(Clone, Debug)]
pub(super) struct Reading {
    pub function: usize,
    /// The names of the numbers that are the row and the column.
    pub position: [String; 2],
    pub axes: Axes,
    /// Where the program's own coordinates put the top-left cell. Some pad the maze, or count from 1.
    pub origin: Pos,
    pub supply: Supply,
    /// The maze that it holds, or the first that it was given.
    pub own: Maze,
    /// The cells that a test maze may change.
    pub free: Vec<bool>,
    pub exits_from: ExitsFrom,
}

impl Reading {
    /// Of a program about which nothing is known yet.
    pub fn blank() -> Self {
        let own = Maze::corner_to_corner(Grid::filled(1, 1, Cell::Open));
        Self {
            function: 0,
            position: Default::default(),
            axes: Axes::RowCol,
            origin: Pos::default(),
            supply: Supply::Input,
            own,
            free: Vec::new(),
            exits_from: ExitsFrom::Teacher,
        }
    }

    /// The cell of each call. `None` if a call lacks the position.
    pub fn cells(&self, observed: &Observed) -> Option<Vec<Pos>> {
        let slot = |name: &String| observed.names.iter().position(|own| own == name);
        let (row, col) = (slot(&self.position[0]), slot(&self.position[1]));
        observed
            .calls
            .iter()
            .map(|call| Some(Pos::new(call.numbers[row?]?, call.numbers[col?]?).minus(self.origin)))
            .collect()
    }
}

/// The pair of a function's numbers that moves by single steps, and how sure that is.
fn position(observed: &Observed) -> Option<([String; 2], (bool, usize, bool))> {
    let known = [
        "x y",
        "r c",
        "i j",
        "row col",
        "row column",
        "y x",
        "col row",
        "first second",
        "0 1",
        "item1 item2",
    ];
    let last_word = |name: &str| name.rsplit('.').next().unwrap_or(name).to_lowercase();
    let judge = |(first, second): (usize, usize)| {
        let step = |call: &crate::program::Call| {
            let parent = &observed.calls[call.parent?];
            Some(
                Pos::new(call.numbers[first]?, call.numbers[second]?)
                    .minus(Pos::new(parent.numbers[first]?, parent.numbers[second]?)),
            )
        };
        let steps: Vec<Pos> = observed.calls.iter().take(2000).filter_map(step).collect();
        let units: Vec<&Pos> = steps
            .iter()
            .filter(|step| step.row.unsigned_abs().saturating_add(step.col.unsigned_abs()) == 1)
            .collect();
        // A depth counter beside a constant also changes by single steps, but only one of the two ever moves.
        let both_move = units.iter().any(|step| step.row != 0) && units.iter().any(|step| step.col != 0);
        let [a, b] = [first, second].map(|slot| last_word(&observed.names[slot]));
        let is_named = known
            .iter()
            .filter_map(|pair| pair.split_once(' '))
            .any(|(one, other)| a.ends_with(one) && b.ends_with(other));
        let is_plausible = units.len() * 3 >= steps.len() && (both_move || is_named || second == first + 1);
        is_plausible.then(|| {
            (
                [first, second].map(|slot| observed.names[slot].clone()),
                (both_move, if both_move { units.len() } else { 0 }, is_named),
            )
        })
    };
    let pairs = (0..observed.names.len())
        .flat_map(|first| (first + 1..observed.names.len()).map(move |second| (first, second)));
    pairs.filter_map(judge).reduce(|best, next| if next.1 > best.1 { next } else { best })
}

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

impl Examiner {
    /// The function and the two numbers that are the position, as they stand in its parameters.
    fn function(&self, project: &Project, run: &Run) -> Result<(usize, Observed, [String; 2])> {
        let observed =
            (0..project.functions.len()).map(|function| (function, Observed::parse(&run.events, function)));
        let observed: Vec<(usize, Observed)> =
            observed.filter(|(_, observed)| !observed.calls.is_empty()).collect();
        let Some((_, first)) = observed.first() else { return Err(super::trial::no_calls(project, run)) };
        let names = first.names.join(", ");
        let given: Option<Vec<&str>> =
            self.settings.position.as_deref().map(|text| text.split(',').map(str::trim).collect());
        let with_position = observed.into_iter().filter_map(|(function, observed)| {
            let is_solver = ["solve", "find", "search", "path", "dfs", "maze", "exit", "escape", "travers"]
                .iter()
                .any(|word| project.functions[function].name.to_lowercase().contains(word));
            let is_maker = ["gen", "carve", "creat", "make", "build", "print"]
                .iter()
                .any(|word| project.functions[function].name.to_lowercase().contains(word));
            let (pair, (both_move, steps, _)) = match given.as_deref() {
                Some(&[row, col]) => {
                    Some(([row.to_owned(), col.to_owned()], (true, observed.calls.len(), true)))
                        .filter(|(pair, _)| pair.iter().all(|name| observed.names.contains(name)))?
                }
                Some(_) => return None,
                None => position(&observed)?,
            };
            Some(((!is_maker, both_move, !observed.is_inner, is_solver, steps), (function, observed, pair)))
        });
        let best = with_position.reduce(|best, next| if next.0 > best.0 { next } else { best });
        best.map(|(_, found)| found).ok_or_else(|| {
            Doubt::from(ProgramDoubt::NoPosition {
                names: if names.is_empty() { "–".to_owned() } else { names },
            })
        })
    }

    /// The readings that the first run leaves open, the likeliest first.
    pub(super) fn readings(
        &self,
        program: &Program,
        run: &Run,
        first_maze: Option<&Maze>,
        mazes: &[Maze],
    ) -> Result<Vec<Reading>> {
        let project = &program.project;
        let (function, observed, pair) = self.function(project, run)?;
        let file = &project.sources[project.functions[function].source];
        let source: String = file.text.split_whitespace().collect();
        let mut readings: Vec<Candidate> = Vec::new();
        let mut misfit = None;
        let in_order = observed.names.iter().position(|name| *name == pair[0])
            < observed.names.iter().position(|name| *name == pair[1]);
        let is_indexed = |row: &str, col: &str, less: &str| {
            ["][", ","].iter().any(|between| source.contains(&format!("[{row}{less}{between}{col}{less}]")))
        };
        let has_index =
            |less: &str| is_indexed(&pair[0], &pair[1], less) || is_indexed(&pair[1], &pair[0], less);
        let counts_from_one = has_index("-1") && !has_index("");
        for swap in [false, true].into_iter().filter(|&swap| !swap || self.settings.position.is_none()) {
            let position = if swap { [pair[1].clone(), pair[0].clone()] } else { pair.clone() };
            let axes = if swap == in_order { Axes::ColRow } else { Axes::RowCol };
            let is_indexed_so =
                is_indexed(&position[0], &position[1], if counts_from_one { "-1" } else { "" });
            for origin in [Pos::default(), Pos::new(1, 1)] {
                let base = Reading { function, position: position.clone(), axes, origin, ..Reading::blank() };
                let fits_origin = |cells: &Vec<Pos>| match origin.row {
                    0 => !counts_from_one || cells[0] != Pos::new(1, 1),
                    _ => cells[0] == Pos::default(),
                };
                let Some(cells) = base.cells(&observed).filter(fits_origin) else { continue };
                let tracks = Tracks::new(&cells, &observed);
                let mut add = |reading: Reading, is_usual: bool| {
                    let habit = i64::from(is_usual) * 4 + i64::from(is_indexed_so) * 2 + i64::from(!swap)
                        - i64::from(origin.row) * 8;
                    let grid = &reading.own.grid;
                    let (agreement, is_possible) = (tracks.agreement(grid), tracks.keep_to_open_cells(grid));
                    readings.push(Candidate { reading, agreement, habit, is_possible });
                };
                if let Some(maze) = first_maze {
                    add(Reading { own: maze.clone(), ..base.clone() }, true);
                }
                let chosen = project.literals.iter().enumerate().filter(|(_, literal)| {
                    self.settings.literal.as_ref().is_none_or(|name| *name == literal.name)
                });
                for (index, literal) in chosen {
                    let usual_wall = usual_wall(literal, tracks.first);
                    for wall in (0..2).filter(|&wall| {
                        self.settings.wall.as_ref().is_none_or(|symbol| *symbol == literal.terrain[wall])
                    }) {
                        // A grid that the given exit does not fit is some other table, if there is a maze beside it.
                        let read = self.literal_maze(
                            literal,
                            file.name.clone(),
                            wall,
                            &cells,
                            &tracks.explored,
                            mazes,
                        );
                        let Ok((own, free, exits_from)) = read.map_err(|cause| misfit = Some(cause)) else {
                            continue;
                        };
                        add(
                            Reading {
                                supply: Supply::Literal(index, wall),
                                own,
                                free,
                                exits_from,
                                ..base.clone()
                            },
                            usual_wall == wall,
                        );
                    }
                }
            }
        }
        readings.sort_by_key(|each| std::cmp::Reverse((each.agreement, each.habit)));
        let Some(best) = readings.first().map(|each| each.agreement) else {
            let names = project
                .literals
                .iter()
                .map(|literal| format!("{} ({}, {})", literal.name, literal.terrain[0], literal.terrain[1]));
            let found = names.collect::<Vec<_>>().join("; ");
            return Err(misfit.unwrap_or(Doubt::from(ProgramDoubt::NoSuchLiteral { found })));
        };
        // One call says nothing of the walls, so then the usual reading goes first.
        let is_lone = observed.calls.len() == 1;
        if is_lone {
            readings.sort_by_key(|each| std::cmp::Reverse(each.habit));
        }
        let is_likely = |(index, each): &(usize, Candidate)| {
            *index == 0 || each.is_possible || (!is_lone && each.agreement >= best - 2)
        };
        Ok(readings.into_iter().enumerate().filter(is_likely).map(|(_, each)| each.reading).take(4).collect())
    }
}
