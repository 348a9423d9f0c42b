//! Carves random mazes of any size, odd or even, from the top-left cell to the bottom-right one.
//!
//! A seed must give the same maze on every platform and in every release, so random numbers come
//! from ChaCha and are turned into choices here.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use super::{Cell, Dir, Grid, Maze, Origin, Pos};

pub(crate) struct Dice(ChaCha8Rng);

impl Dice {
    /// Each `stream` of a seed is independent of the others.
    pub fn new(seed: u64, stream: u64) -> Self {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        rng.set_stream(stream);
        Self(rng)
    }

    pub fn below(&mut self, bound: usize) -> usize {
        ((u64::from(self.0.next_u32()) * bound as u64) >> 32) as usize
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        (1..items.len()).rev().for_each(|last| items.swap(last, self.below(last + 1)));
    }
}

/// A grid that is being carved, with a margin all round, so that no look needs a test of the bounds.
struct Quarry {
    width: usize,
    cells: Vec<Cell>,
}

impl Quarry {
    const MARGIN: usize = 2;

    fn new(rows: usize, cols: usize) -> Self {
        let width = cols + 2 * Self::MARGIN;
        let mut cells = vec![Cell::Outside; width * (rows + 2 * Self::MARGIN)];
        for row in cells.chunks_mut(width).skip(Self::MARGIN).take(rows) {
            row[Self::MARGIN..][..cols].fill(Cell::Wall);
        }
        Self { width, cells }
    }

    fn index(&self, row: usize, col: usize) -> usize {
        (row + Self::MARGIN) * self.width + col + Self::MARGIN
    }

    fn step(&self, from: usize, dir: Dir) -> usize {
        let Pos { row, col } = dir.delta();
        from.wrapping_add_signed(row as isize * self.width as isize + col as isize)
    }

    /// For each direction, whether opening the next cell would touch no open cell but `from`, even at a corner.
    fn free_ways(&self, from: usize) -> [bool; 4] {
        let [above_2, above, level, below, below_2] =
            [0, 1, 2, 3, 4].map(|row| &self.cells[from + row * self.width - 2 * self.width - 2..][..5]);
        let is_free = |cell: Cell, around: [Cell; 5]| {
            around.iter().fold(cell == Cell::Wall, |is_free, &each| is_free & (each != Cell::Open))
        };
        [
            is_free(above[2], [above[1], above[3], above_2[1], above_2[2], above_2[3]]),
            is_free(level[3], [above[3], below[3], above[4], level[4], below[4]]),
            is_free(below[2], [below[1], below[3], below_2[1], below_2[2], below_2[3]]),
            is_free(level[1], [above[1], below[1], above[0], level[0], below[0]]),
        ]
    }

    fn carve(&mut self, dice: &mut Dice) {
        let start = self.index(0, 0);
        self.cells[start] = Cell::Open;
        let mut growing = vec![start as u32];
        // Growing from the newest cell makes long corridors, and from any other cell, junctions.
        let branching = [2, 4, 8, 16][dice.below(4)];
        while !growing.is_empty() {
            let last = growing.len() - 1;
            if dice.below(branching) == 0 {
                growing.swap(dice.below(last + 1), last);
            }
            let from = growing[last] as usize;
            let is_free = self.free_ways(from);
            let mut dirs = Dir::ALL;
            dice.shuffle(&mut dirs);
            let free_slots =
                (0..4).fold(0_u32, |slots, slot| slots | u32::from(is_free[dirs[slot] as usize]) << slot);
            match dirs.get(free_slots.trailing_zeros() as usize) {
                Some(&dir) => {
                    let next = self.step(from, dir);
                    self.cells[next] = Cell::Open;
                    growing.push(next as u32);
                }
                None => growing.truncate(last),
            }
        }
    }

    fn into_grid(mut self) -> Grid {
        self.cells.retain(|&cell| cell != Cell::Outside);
        Grid::new(self.width - 2 * Self::MARGIN, self.cells)
    }
}

/// A maze with exactly one path between any two open cells, both corners among them.
/// Carving begins again until the far corner is open, so some seeds take several times as long as others.
pub(crate) fn perfect(rows: usize, cols: usize, dice: &mut Dice) -> Grid {
    loop {
        let mut quarry = Quarry::new(rows, cols);
        quarry.carve(dice);
        if quarry.cells[quarry.index(rows - 1, cols - 1)] == Cell::Open {
            return quarry.into_grid();
        }
    }
}

/// Opens walls that stand between two open cells, each making a loop. False if there is none.
pub(crate) fn add_loops(grid: &mut Grid, dice: &mut Dice) -> bool {
    let divides = |grid: &Grid, pos: Pos| {
        let open = pos.neighbours().map(|next| grid.is_open(next));
        !grid.is_open(pos) && (open == [true, false, true, false] || open == [false, true, false, true])
    };
    let mut walls: Vec<Pos> = grid.positions().filter(|&pos| divides(grid, pos)).collect();
    dice.shuffle(&mut walls);
    for &pos in walls.iter().take(walls.len().div_ceil(6)) {
        if divides(grid, pos) {
            grid.set(pos, Cell::Open);
        }
    }
    !walls.is_empty()
}

/// Whether the open cells have a cycle: more pairs of neighbours than a forest would have.
pub(crate) fn has_loop(grid: &Grid) -> bool {
    let open = || grid.positions().filter(|&pos| grid.is_open(pos));
    let pairs: usize =
        open().map(|pos| [Dir::E, Dir::S].iter().filter(|&&dir| grid.is_open(pos.step(dir))).count()).sum();
    let mut unseen = grid.clone();
    let parts = open().filter(|&pos| unseen.flood(pos, &Dir::ALL, |_, _| false).1 > 0).count();
    pairs + parts > open().count()
}

/// Cuts the exit off, by walling up the ways to it at one distance from the start. Both corners stay open.
pub(crate) fn cut_off(grid: &mut Grid, dice: &mut Dice) -> bool {
    let exit = grid.corner();
    let Some(length) =
        grid.distance(Pos::default(), &Dir::ALL, |pos| pos == exit).filter(|&length| length > 2)
    else {
        return false;
    };
    // In the last third, so that the search has most of the maze to try.
    let cut = length - 1 - dice.below((length as usize - 2).div_ceil(3)) as u32;
    let mut ring = Vec::new();
    grid.clone().flood(Pos::default(), &Dir::ALL, |pos, distance| {
        ring.extend((distance == cut).then_some(pos));
        distance > cut
    });
    let mut beyond = grid.clone();
    ring.iter().for_each(|&pos| beyond.set(pos, Cell::Wall));
    beyond.flood(exit, &Dir::ALL, |_, _| false);
    let borders_exit = |pos: &Pos| pos.neighbours().iter().any(|&next| beyond.get(next) == Cell::Path);
    ring.into_iter().filter(borders_exit).for_each(|pos| grid.set(pos, Cell::Wall));
    true
}

/// Mirrors a maze at random. With `any_exit`, the exit first moves to any open cell of the far edges.
pub(crate) fn vary_ends(grid: &Grid, any_exit: bool, dice: &mut Dice) -> Maze {
    let corner = grid.corner();
    let is_far = |pos: &Pos| (pos.row == corner.row && pos.row > 0) || (pos.col == corner.col && pos.col > 0);
    let exits: Vec<Pos> = grid.border().filter(|pos| any_exit && is_far(pos) && grid.is_open(*pos)).collect();
    let exit = exits.get(dice.below(exits.len())).copied().unwrap_or(corner);
    let [flip_rows, flip_cols] = [(); 2].map(|()| dice.below(2) == 1);
    let mirror = |pos: Pos| {
        Pos::new(
            if flip_rows { corner.row - pos.row } else { pos.row },
            if flip_cols { corner.col - pos.col } else { pos.col },
        )
    };
    let mirrored = Grid::new(grid.cols(), grid.positions().map(|pos| grid.get(mirror(pos))).collect());
    Maze::new(mirrored, mirror(Pos::default()), vec![mirror(exit)], Origin::default())
}
