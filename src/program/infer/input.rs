//! What a program must be given before it searches: replies to its questions, a file, and the symbols that it reads.
//!
//! Each is tried, and kept only if the search then gets under way.

use super::legend::{Basis, ENTERED, Legend, Response, Trials, spare_symbols};
use super::tester::{Delivery, Extent, MAZE_FILE, Tester};
use crate::course::doubt::{ProgramDoubt, Result};
use crate::course::program_settings::Settings;
use crate::maze::{Cell, Grid, Maze};
use crate::program::infer::holder::Holder;
use crate::program::project::Project;
use crate::program::record::grids::Symbol;
use crate::program::run::runner::{Finish, Run};

/// Larger than the maze that a program with a fixed size is likely to have.
const LARGE: usize = 24;

fn typing(text: String) -> Delivery {
    Delivery { typed: Some(text), ..Delivery::default() }
}

/// The ways to tell a program the name of a file.
fn naming(file: &str) -> [Delivery; 2] {
    [Delivery { argument: Some(file.to_owned()), ..Delivery::default() }, typing(format!("{file}\n"))]
}

/// What a program with a maze of its own may be waiting for: a start and an exit, a file's name, a size, or luck.
fn deliveries(project: &Project) -> Vec<Delivery> {
    let mut all = Vec::new();
    if let Some(literal) = project.literals.iter().max_by_key(|literal| literal.cells.len()) {
        let (rows, cols) = (literal.cells.len() / literal.cols, literal.cols);
        for inset in [0, 1] {
            let (row, col) = (rows.saturating_sub(1 + inset), cols - 1 - inset);
            all.push(typing(format!("{inset}\n{inset}\n{row}\n{col}\n")));
            all.push(typing(format!("{inset} {inset}\n{row} {col}\n")));
        }
    }
    all.extend(
        project
            .data
            .iter()
            .filter(|(name, _)| name.ends_with(".txt"))
            .take(1)
            .flat_map(|(name, _)| naming(name)),
    );
    if project.draws_lots() {
        for replies in ["", "7\n1\n", "7\n7\n1\n", "7 7\n1\n"] {
            all.extend((0..3).map(|draw| Delivery { draw, ..typing(replies.to_owned()) }));
        }
    }
    all
}

/// The tester with which a program that has its own maze gets furthest, and that first run.
pub(crate) fn for_own_maze<'a>(tester: Tester<'a>) -> Result<(Tester<'a>, Run)> {
    let project = &tester.program.project;
    let mut best = (tester.clone(), Response::of(tester.as_written(Extent::FIRST)?, project, None));
    for delivery in deliveries(project) {
        if best.1.depth >= ENTERED || matches!(best.1.run.finish, Finish::Stopped(_)) {
            break;
        }
        let other = tester.delivering(delivery);
        let response = Response::of(other.as_written(Extent::FIRST)?, project, None);
        if response.depth > best.1.depth {
            best = (other, response);
        }
    }
    Ok((best.0, best.1.run))
}

/// How a program takes the maze that it reads.
#[derive(Clone)]
pub(crate) struct Reader<'a> {
    pub tester: Tester<'a>,
    /// A maze of the one size that it reads, if the layout has none and it has shown its own.
    pub fixed_size: Option<Maze>,
    pub basis: Basis,
}

fn open_room(rows: usize, cols: usize) -> Maze {
    Maze::corner_to_corner(Grid::filled(rows, cols, Cell::Open))
}

fn on_symbol(tester: &Tester, room: &Maze, symbol: &Symbol) -> Result<Response> {
    let settings = Settings { open: Some(symbol.to_string()), ..tester.settings.clone() };
    let request = Tester { settings, ..tester.clone() }.input_request(room, Extent::GLIMPSE);
    Ok(Response::of(tester.program.run(&request)?, &tester.program.project, None))
}

/// The size of the grid into which it reads a large maze, if it is another.
fn own_size(tester: &Tester, symbols: &[Symbol; 2]) -> Result<Option<Maze>> {
    for symbol in symbols {
        let response = on_symbol(tester, &open_room(LARGE, LARGE), symbol)?;
        let mut holders =
            response.grids.iter().flat_map(|grid| Holder::of_seen(&tester.program.project, grid).pop());
        if let Some(holder) = holders.next() {
            let rows = holder.cells.len() / holder.cols;
            // It reads so many lines, however long they are.
            let cols = if holder.cols < LARGE { holder.cols } else { rows };
            return Ok((rows < LARGE).then(|| open_room(rows, cols)));
        }
    }
    Ok(None)
}

/// `usual` are the open cell and the wall that the settings give or imply.
fn legend(tester: &Tester, trials: &mut Trials, usual: &[Symbol; 2]) -> Result<Option<Legend>> {
    let Settings { wall, open, input, .. } = &tester.settings;
    let is_packed = input.as_ref().is_some_and(|layout| layout.contains("{packed}"));
    let mut spare: Vec<Symbol> = Vec::new();
    for symbol in spare_symbols(&tester.program.project, Some(&Symbol::text(""))) {
        if !usual.contains(&symbol) && (is_packed || symbol != Symbol::text(" ")) {
            spare.push(symbol);
        }
    }
    let is_as_given = |legend: &Legend| legend.wall == usual[1] || (wall.is_none() && open.is_none());
    if let Some(legend) = trials.between(&usual[0], &usual[1])? {
        return Ok(Some(legend).filter(is_as_given));
    }
    let floors = if open.is_some() { vec![usual[0].clone()] } else { [&usual[..1], &spare].concat() };
    let Some(floor) = trials.first_floor(&floors)? else { return Ok(None) };
    let walls = if wall.is_some() { vec![usual[1].clone()] } else { [&spare, &usual[1..]].concat() };
    trials.best_wall(&floor, &walls)
}

/// `given` is the first of the assignment's mazes. A driver of the assignment's fixes the symbols.
pub(crate) fn for_input<'a>(tester: Tester<'a>, given: Option<&Maze>) -> Result<Reader<'a>> {
    let (project, settings) = (&tester.program.project, &tester.settings);
    if project.is_driven() {
        return Ok(Reader { tester, fixed_size: None, basis: Basis::Convention });
    }
    let usual = settings.symbols().map(Symbol::text);
    let has_size =
        settings.input.as_ref().is_some_and(|layout| layout.contains("{rows}") || layout.contains("{cols}"));
    let ends = typing("{start_row}\n{start_col}\n{exit_row}\n{exit_col}".to_owned());
    let mut plain = None;
    for delivery in [Delivery::default(), ends].into_iter().chain(naming(MAZE_FILE)) {
        let mut tester = tester.delivering(delivery);
        let fixed_size = if has_size || given.is_some() { None } else { own_size(&tester, &usual)? };
        let mut room =
            given.filter(|_| !has_size).or(fixed_size.as_ref()).cloned().unwrap_or(open_room(5, 5));
        room.grid = Grid::filled(room.grid.rows(), room.grid.cols(), Cell::Open);
        let respond = |symbol: &Symbol| on_symbol(&tester, &room, symbol).map(Some);
        let mut trials = Trials::new(&respond);
        let [Some(on_open), Some(on_wall)] = [trials.of(&usual[0])?, trials.of(&usual[1])?] else { continue };
        let is_stopped = matches!(on_open.run.finish, Finish::Stopped(_)) && on_open.depth == 0;
        if let Some(Legend { floor, wall, basis }) =
            if is_stopped { None } else { legend(&tester, &mut trials, &usual)? }
        {
            (tester.settings.open, tester.settings.wall) = (Some(floor.to_string()), Some(wall.to_string()));
            return Ok(Reader { tester, fixed_size, basis });
        }
        // The grid that it searches stays the same, whatever it is sent.
        let has_own_maze = !project.literals.is_empty() || !on_open.grids.is_empty();
        if on_open.depth > 0 && on_open.run.events == on_wall.run.events && has_own_maze {
            return Err(ProgramDoubt::IgnoresInput.into());
        }
        let is_searching = on_open.depth > 0 || on_wall.depth > 0;
        let reader = Reader { tester, fixed_size, basis: Basis::Convention };
        if is_searching || is_stopped {
            return Ok(reader);
        }
        plain.get_or_insert(reader);
    }
    Ok(plain.unwrap_or(Reader { tester, fixed_size: None, basis: Basis::Convention }))
}
