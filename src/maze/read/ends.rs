//! Finds the start and the exits: from options, markers, the corners or the gaps in the border.

use super::marked_grid::MarkedGrid;
use super::{End, ReadOptions};
use crate::base::error::{Result, error};
use crate::maze::Pos;

pub(super) fn find(reading: &MarkedGrid, options: &ReadOptions) -> Result<(Pos, Vec<Pos>)> {
    let grid = &reading.grid;
    let is_marker =
        |pos: &Pos| reading.start_marker == Some(*pos) || reading.exit_markers.binary_search(pos).is_ok();
    let gaps = || grid.border().filter(|&pos| grid.is_open(pos));
    // What the file itself says. An option then replaces its own end and leaves the other.
    let (own_start, own_exits) = match (reading.start_marker, &reading.exit_markers[..]) {
        _ if reading.lone_two => return Err(error!("maze-lone-two")),
        (Some(start), []) => (Some(start), gaps().filter(|pos| !is_marker(pos)).collect()),
        (Some(start), exits) => (Some(start), exits.to_vec()),
        (None, []) if reading.replaced_start.is_some() => {
            (None, gaps().filter(|&pos| Some(pos) != reading.replaced_start).collect())
        }
        (None, []) if !reading.replaced_exits.is_empty() => {
            (only(gaps().filter(|pos| reading.replaced_exits.binary_search(pos).is_err())), Vec::new())
        }
        (None, []) if grid.is_open(Pos::default()) => (Some(Pos::default()), vec![grid.corner()]),
        (None, []) => match gaps().take(3).collect::<Vec<_>>()[..] {
            // Two open cells side by side are one wide gap.
            [first, second] if first.dir_to(second).is_none() => (Some(first), vec![second]),
            _ => (None, Vec::new()),
        },
        (None, exits) => (only(gaps().filter(|pos| !is_marker(pos))), exits.to_vec()),
    };
    let start = match &options.start {
        Some(End::At(pos)) => Some(*pos),
        Some(End::Border) => return Err(error!("maze-start-on-border")),
        Some(End::Symbol(_)) | None => own_start,
    };
    let mut exits = if options.exits.is_empty() { own_exits } else { reading.exit_markers.clone() };
    for end in &options.exits {
        match end {
            End::At(pos) if grid.index(*pos).is_none() => {
                return Err(error!("maze-exit-outside", exit = pos, rows = grid.rows(), cols = grid.cols()));
            }
            End::At(pos) => exits.push(*pos),
            End::Border => exits.extend(gaps().filter(|&pos| Some(pos) != start)),
            End::Symbol(_) => {}
        }
    }
    match start {
        Some(start) if !exits.is_empty() => Ok((start, exits)),
        _ if exits.is_empty() && options.exits.contains(&End::Border) => Err(error!("maze-closed-border")),
        _ => Err(error!("maze-no-ends")),
    }
}

fn only(mut cells: impl Iterator<Item = Pos>) -> Option<Pos> {
    cells.next().filter(|_| cells.next().is_none())
}
