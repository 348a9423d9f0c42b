//! The maze of a function that nothing calls. Our call hands it a blank grid, and experiments find its symbols.

use std::collections::BTreeSet;
use std::rc::Rc;

use super::holder::{Holder, Legend, Place};
use super::legend::{Response, Trials, spare_symbols};
use super::tester::{Extent, Tester};
use crate::course::doubt::{ProgramDoubt, Result};
use crate::program::record::grids::Symbol;
use crate::program::syntax::caller::MAZE;

/// A grid of the given size with a winding way through it, and its legend.
pub(crate) fn maze(tester: &Tester, (rows, cols): (usize, usize)) -> Result<(Rc<Holder>, Legend)> {
    let project = &tester.program.project;
    let site = project.grid_sites.iter().position(|site| site.name == MAZE).ok_or(ProgramDoubt::NoMain)?;
    let mut holder = Holder {
        names: Vec::new(),
        line: 0,
        cols,
        cells: Vec::new(),
        place: Place::Running { site, seen: vec![Symbol::Other; rows * cols] },
        marks: BTreeSet::new(),
        may_set_exit: project.called_by_us.is_some_and(|call| call.is_shortcut),
    };
    let respond = |symbol: &Symbol| {
        let run = tester.with_cells(&holder, &vec![symbol.clone(); rows * cols], Extent::GLIMPSE)?;
        let response = Response::of(run, project, None);
        // A grid of one type does not take the symbols of another. In C a truth is a number.
        let is_there = response.grids.first().and_then(|grid| grid.rows.first()?.first()) == Some(symbol);
        Ok(is_there.then_some(response))
    };
    let mut trials = Trials::new(&respond);
    let symbols = spare_symbols(project, None);
    let is_wall = |symbol: &Symbol| tester.settings.wall.as_ref().map(|wall| *wall == symbol.to_string());
    let those = |wanted: bool| {
        symbols.iter().filter(|symbol| is_wall(symbol) != Some(!wanted)).cloned().collect::<Vec<_>>()
    };
    let floor = trials.first_floor(&those(false))?.ok_or(ProgramDoubt::NoMain)?;
    let legend = trials.best_wall(&floor, &those(true))?.ok_or(ProgramDoubt::NoMain)?;
    // An open room would take a search that lists all paths a long time.
    let gap = |row: usize| if row % 4 == 1 { cols - 1 } else { 0 };
    let is_walled = |at: usize| at / cols % 2 == 1 && at / cols < rows - 1 && at % cols != gap(at / cols);
    holder.cells =
        (0..rows * cols).map(|at| if is_walled(at) { legend.wall.clone() } else { floor.clone() }).collect();
    Ok((Rc::new(holder), legend))
}
