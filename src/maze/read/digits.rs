//! Which of 0 and 1 is the wall. Courses differ, and a maze reads as a maze either way.

use std::collections::BTreeSet;

use super::marked_grid::MarkedGrid;
use super::{End, ReadOptions, ends};
use crate::base::error::{Result, error};
use crate::maze::{Cell, Dir, Grid, Pos};

/// The first rule that applies decides which digit is the wall. In `grid`, 1 is the wall.
pub(super) fn zero_is_wall(
    grid: &Grid,
    border_zeros: usize,
    has_markers: bool,
    options: &ReadOptions,
    inverse: impl Fn() -> Grid,
) -> Result<bool> {
    let ask = Err(error!("maze-which-wall").offering("wall", [1, 0]));
    if has_markers {
        let has_ones = grid.cells().contains(&Cell::Wall);
        return if has_ones && border_zeros * 5 >= grid.border().count() * 4 { ask } else { Ok(false) };
    }
    let cell = |end: &End| if let End::At(pos) = end { grid.get(*pos) } else { Cell::Outside };
    let shared = options.start.as_ref().map(cell).filter(|&start| {
        start != Cell::Outside
            && !options.exits.is_empty()
            && options.exits.iter().all(|exit| cell(exit) == start)
    });
    if grid.is_open(Pos::default()) {
        return if shared == Some(Cell::Wall) { ask } else { Ok(false) };
    }
    if let Some(cell) = shared {
        return Ok(cell == Cell::Wall);
    }
    let connects =
        |grid: &Grid, from: Pos, to: Pos| grid.distance(from, &Dir::ALL, |pos| pos == to).is_some();
    let gaps: Vec<Pos> = grid.border().filter(|&pos| grid.is_open(pos)).take(3).collect();
    match gaps[..] {
        [first, second] if connects(grid, first, second) => Ok(false),
        [_, _, _] if connects(&inverse(), Pos::default(), grid.corner()) => Ok(true),
        _ => ask,
    }
}

/// Whether a marked grid, read with 1 as the wall, has no way out but along its 1s.
///
/// Having no way out is not enough, since teachers set such mazes on purpose.
pub(super) fn ones_may_be_open(
    reading: &MarkedGrid,
    start: Pos,
    exits: &[Pos],
    options: &ReadOptions,
) -> bool {
    let grid = &reading.grid;
    let markers: Vec<Pos> = (reading.start_marker.iter().chain(&reading.exit_markers))
        .chain(reading.replaced_start.iter().chain(&reading.replaced_exits))
        .copied()
        .collect();
    let ones = grid.cells().iter().filter(|&&cell| cell == Cell::Wall).count();
    let digits = grid.area() - markers.len();
    // The online judges that mark the ends with 2 and 3 have 1 as the wall.
    let is_suspect = !reading.has_numbered_ends || ones * 2 >= digits || grid.ways(start) == 0;
    if !is_suspect || has_frame(grid, &markers) || has_way_out(grid, start, exits) {
        return false;
    }
    let inverse = MarkedGrid {
        grid: inverted(grid, &markers),
        wall: "0".to_owned(),
        exit_markers: reading.exit_markers.clone(),
        replaced_exits: reading.replaced_exits.clone(),
        ..*reading
    };
    ends::find(&inverse, options).is_ok_and(|(start, exits)| has_way_out(&inverse.grid, start, &exits))
}

/// Whether the 1s of the border are a frame. No maze starts or ends in the corner of its frame.
fn has_frame(grid: &Grid, markers: &[Pos]) -> bool {
    let last = grid.corner();
    let is_corner = |pos: &Pos| [0, last.row].contains(&pos.row) && [0, last.col].contains(&pos.col);
    let open = grid.border().filter(|&pos| grid.is_open(pos)).count();
    let is_nearly_closed = open <= 2 || open * 5 <= grid.border().count();
    is_nearly_closed && !markers.iter().any(is_corner)
}

fn has_way_out(grid: &Grid, start: Pos, exits: &[Pos]) -> bool {
    let exits: BTreeSet<&Pos> = exits.iter().collect();
    grid.distance(start, &Dir::ALL, |pos| exits.contains(&pos)).is_some()
}

fn inverted(grid: &Grid, markers: &[Pos]) -> Grid {
    let flip = |&cell: &Cell| if cell == Cell::Wall { Cell::Open } else { Cell::Wall };
    let mut inverse = Grid::new(grid.cols(), grid.cells().iter().map(flip).collect());
    markers.iter().for_each(|&pos| inverse.set(pos, Cell::Open));
    inverse
}
