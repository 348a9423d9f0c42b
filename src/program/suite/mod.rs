//! Test mazes for a program: a few that between them expose each mistake, and some random ones.

pub(crate) mod blueprint;
mod draw;
mod features;

use std::cmp::{Ordering, Reverse};
use std::sync::{Mutex, PoisonError};

use self::blueprint::Blueprint;
use self::draw::Drawn;
use self::features::Features;
use crate::maze::{Cell, Maze};

const RANDOM: usize = 4;
const FRESH: usize = 6;

pub(crate) fn open_cells(maze: &Maze) -> usize {
    maze.grid.cells().iter().filter(|&&cell| cell == Cell::Open).count()
}

/// The suites made so far. A class's mazes mostly have one size, start and exit, and so one suite.
#[derive(Default)]
pub(crate) struct Suites(Mutex<Vec<(Vec<Blueprint>, Vec<Maze>)>>);

impl Suites {
    pub fn of(&self, blueprints: &[Blueprint]) -> Vec<Maze> {
        let blanks: Vec<Blueprint> = blueprints.iter().map(Blueprint::blank).collect();
        let suites = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let known = suites().iter().find(|(known, _)| *known == blanks).map(|(_, suite)| suite.clone());
        let mut suite = known.unwrap_or_else(|| {
            let suite = build(&blanks);
            suites().push((blanks, suite.clone()));
            suite
        });
        suite.iter_mut().for_each(|maze| maze.origin = blueprints[0].maze.origin.clone());
        suite
    }
}

/// Of the mazes of one shape: few that have all their features, the simplest with a way out, and the last `random`.
fn choose(pool: &[Drawn], random: usize) -> Vec<Maze> {
    let (mut chosen, mut covered) = (Vec::new(), Features::default());
    let merit = |covered: Features, Drawn { maze, features }: &Drawn| {
        (features.count_beyond(covered), Reverse((maze.grid.area(), open_cells(maze))))
    };
    while let Some(best) = pool.iter().max_by_key(|each| merit(covered, each))
        && best.features.count_beyond(covered) > 0
    {
        covered = covered.and(best.features);
        chosen.push(&best.maze);
    }
    let mazes = || pool.iter().map(|each| &each.maze);
    chosen.extend(mazes().filter(|maze| maze.is_solvable()).min_by_key(|maze| open_cells(maze)));
    chosen.extend(mazes().rev().take(random));
    chosen.into_iter().cloned().collect()
}

/// The same blueprints always give the same mazes, the simplest first.
fn build(blueprints: &[Blueprint]) -> Vec<Maze> {
    let mut suite: Vec<Maze> = Vec::new();
    // Square, wide and tall mazes each cover the features anew.
    for shape in [Ordering::Equal, Ordering::Less, Ordering::Greater] {
        let has_shape =
            |blueprint: &&Blueprint| blueprint.maze.grid.rows().cmp(&blueprint.maze.grid.cols()) == shape;
        let pool: Vec<Drawn> = blueprints.iter().filter(has_shape).flat_map(draw::pool).collect();
        suite.extend(choose(&pool, RANDOM.div_ceil(blueprints.len())));
    }
    suite.extend(
        blueprints.iter().filter(|blueprint| blueprint.needs_many_ways).flat_map(draw::with_many_ways),
    );
    suite.sort_by_cached_key(|maze| (open_cells(maze), maze.to_text()));
    suite.dedup();
    suite
}

/// Random mazes that no suite has, to show that a fix has not merely fitted the suite.
pub(crate) fn fresh(blueprints: &[Blueprint]) -> Vec<Maze> {
    blueprints
        .iter()
        .flat_map(|blueprint| draw::fresh(blueprint).take(FRESH.div_ceil(blueprints.len())))
        .collect()
}
