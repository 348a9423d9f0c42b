//! The other values that each field of a hypothesis may have. An unusual value needs a sign in the runs, or some
//! hypothesis would acquit every slip. What the teacher has set has no rivals.

use super::exits;
use super::hypothesis::{Field, Hypothesis, WayIn};
use super::results::Results;
use super::setup::{Setup, budget};
use super::verdict::Standing;
use crate::course::doubt::{Doubt, ProgramDoubt, Result};
use crate::course::mistake::MistakeId::{
    AlwaysFalse, Bounds, ExitBeforeWall, ThroughWall, Unknown, WrongStart,
};
use crate::course::program_settings::{MazeKind, Settings};
use crate::maze::{Cell, Maze};
use crate::program::assemble::FRAMED_CALL;
use crate::program::diagnose::fault::Findings;
use crate::program::infer::holder::Place;
use crate::program::infer::legend::spare_symbols;
use crate::program::infer::reading::Supply;
use crate::program::infer::tester::Extent;
use crate::program::infer::trial::{Call, Stop};
use crate::program::project::Project;
use crate::program::record::grids::{SeenGrid, Symbol};
use crate::program::suite::open_cells;
use crate::program::syntax::tree::nodes;

const MAX_EXIT_MARKERS: usize = 3;
/// As tasks and online judges have them.
const USUAL_LAYOUTS: [&str; 6] = [
    r"{rows} {cols}\n{grid}",
    r"{rows} {cols}\n{packed}",
    r"{rows}\n{grid}",
    r"{rows}\n{packed}",
    "{packed}",
    "{grid}",
];

/// The best hypothesis so far.
pub(super) struct Leader<'a> {
    /// Without any call of ours.
    pub project: &'a Project,
    /// The teacher's.
    pub given: &'a Settings,
    pub hypothesis: &'a Hypothesis,
    pub standing: &'a Standing,
}

impl Leader<'_> {
    fn doubt(&self) -> Option<&ProgramDoubt> {
        if let Findings::Unclear(Doubt::Program(doubt)) = &self.standing.search { Some(doubt) } else { None }
    }

    /// For a search that nothing starts. `calls` gives the numbers of those that we can write.
    pub fn other_calls(&self, calls: impl FnOnce() -> Vec<usize>) -> Vec<Hypothesis> {
        let is_uncalled =
            matches!(self.doubt(), Some(ProgramDoubt::NoMain | ProgramDoubt::NeverCalled { .. }));
        if !is_uncalled || self.given.must_read() || matches!(self.hypothesis.feed.way_in, WayIn::Layout(_)) {
            return Vec::new();
        }
        // A search with no bounds test at all can be meant only for a maze with a frame.
        let mut calls = calls();
        calls.retain(|&nth| nth != FRAMED_CALL || !has_bounds_test(self.project));
        calls.sort_by_key(|&nth| nth != FRAMED_CALL);
        calls.into_iter().map(|nth| Hypothesis::default().fed(|feed| feed.call = Some(nth))).collect()
    }

    /// A class that is to read its mazes may have programs that hold their own, or open a file that lies beside them.
    pub fn own_maze(&self) -> Vec<Hypothesis> {
        let may_have_one = match self.doubt() {
            Some(ProgramDoubt::IgnoresInput) => !self.given.must_read(),
            _ => !self.project.data.is_empty() && !self.project.is_driven(),
        };
        Vec::from_iter(
            (self.hypothesis.feed.way_in == WayIn::Input && may_have_one).then(Hypothesis::default),
        )
    }

    /// A program that does not get to its search may be waiting for a maze.
    pub fn layouts(&self) -> Vec<Hypothesis> {
        let may_read = self.standing.never_searches()
            && !self.project.grid_sites.is_empty()
            && self.project.has_entry
            && self.given.input.is_none();
        let reading = |layout| Hypothesis::default().fed(|feed| feed.way_in = WayIn::Layout(layout));
        USUAL_LAYOUTS.into_iter().filter(|_| may_read).map(reading).collect()
    }

    /// For the fields whose values show only in a suite of runs.
    pub fn after_runs(&self, field: Field, setup: &Setup, results: &Results) -> Result<Vec<Hypothesis>> {
        let own = self.hypothesis;
        let one = |is_possible: bool, rival: Hypothesis| Vec::from_iter(is_possible.then_some(rival));
        Ok(match field {
            Field::Ends => exits::others(setup, results)?
                .into_iter()
                .map(|ends| Hypothesis { ends, ..own.clone() })
                .collect(),
            Field::Reading => (1..setup.readings()?.len())
                .map(|reading| Hypothesis { reading, ..own.fed(|_| ()) })
                .collect(),
            Field::Literal => {
                one(may_copy_first(setup, results), own.fed(|feed| feed.way_in = WayIn::Literal))
            }
            Field::Symbols => {
                one(setup.guesses_symbols(self.given), own.fed(|feed| feed.swaps_symbols = true))
            }
            Field::ExitMarker => {
                let marked = |marker| own.fed(|feed| feed.exit_marker = Some(marker));
                exit_markers(setup, results)?.into_iter().map(marked).collect()
            }
            Field::Frame => one(may_need_frame(setup, results), own.fed(|feed| feed.is_framed = true)),
            Field::OpensExit => one(opens_its_exit(setup, results)?, own.fed(|feed| feed.opens_exit = true)),
            Field::KeepsLiterals => {
                let is_spoilt = may_have_rubbish(results) && setup.tester.program.is_spoilt_by_rewriting()?;
                one(is_spoilt, own.fed(|feed| feed.keeps_literals = true))
            }
            Field::OwnMaze | Field::Call | Field::Layout => Vec::new(),
        })
    }
}

/// Whether some guard of the search compares sizes.
fn has_bounds_test(project: &Project) -> bool {
    project.sites.iter().filter(|site| site.test().is_some_and(|test| test.is_guard)).any(|site| {
        let test = project.sources[site.source].node_at(&site.range);
        nodes(test).any(|node| ["<", "<=", ">", ">="].contains(&node.kind()))
    })
}

/// A copy that is made before the search first names a cell keeps the program's own maze. A literal comes earlier.
fn may_copy_first(setup: &Setup, Results { reading, findings, .. }: &Results) -> bool {
    let is_running =
        matches!(&reading.supply, Supply::Held(holder, _) if matches!(holder.place, Place::Running { .. }));
    let may_have_two_mazes = matches!(findings.mistake(), Some(ThroughWall | ExitBeforeWall | Unknown))
        || matches!(
            findings,
            Findings::Unclear(Doubt::Program(ProgramDoubt::OtherMaze | ProgramDoubt::SkipsMaze { .. }))
        );
    is_running && may_have_two_mazes && !setup.project().literals.is_empty()
}

/// For a program that never succeeds on our exit: the symbols that it treats there as neither floor nor wall.
fn exit_markers(setup: &Setup, results: &Results) -> Result<Vec<Symbol>> {
    let solvable = results.trials.iter().filter(|trial| trial.maze.is_solvable() && trial.stop.is_none());
    let is_ours_to_find = setup.has_our_mazes() && setup.tester.settings.exit.is_none();
    let simplest = solvable.min_by_key(|trial| open_cells(&trial.maze));
    let Some(plain) = simplest.filter(|_| is_ours_to_find && !results.succeeds_on_its_exit()) else {
        return Ok(Vec::new());
    };
    let mut walled = plain.maze.clone();
    walled.grid.set(plain.maze.exits()[0], Cell::Wall);
    let walled = setup.tester.trial(&results.reading, &walled, budget(&walled))?;
    let mut markers = Vec::new();
    for symbol in spare_symbols(setup.project(), None) {
        let marked =
            setup.tester.marking_exit(&symbol).trial(&results.reading, &plain.maze, budget(&plain.maze))?;
        if marked.calls.len() > 1 && !marked.is_like(plain) && !marked.is_like(&walled) {
            markers.push(symbol);
        }
    }
    markers.truncate(MAX_EXIT_MARKERS);
    Ok(markers)
}

/// A program that is sent its mazes may rely on a frame of walls, unless one of the assignment's has none.
fn may_need_frame(setup: &Setup, results: &Results) -> bool {
    let has_open_edge = |maze: &Maze| maze.grid.border().filter(|&pos| maze.grid.is_open(pos)).count() > 2;
    matches!(results.findings.mistake(), None | Some(Bounds | WrongStart))
        && setup.input.is_some()
        && setup.has_our_mazes()
        && !setup.tester.settings.skip.contains(&MazeKind::OpenEdge)
        && !setup.mazes.iter().any(has_open_edge)
}

/// Whether its search sees the same grids with a wall on the exit as without.
fn opens_its_exit(setup: &Setup, Results { reading, trials, findings, .. }: &Results) -> Result<bool> {
    let Some(diagnosis) = findings.diagnosis().filter(|found| found.fault.cause.id == ExitBeforeWall) else {
        return Ok(false);
    };
    let walled = &trials[diagnosis.trial].maze;
    let mut open = walled.clone();
    walled.exits().iter().for_each(|&exit| open.grid.set(exit, Cell::Open));
    let seen = |maze| -> Result<Vec<_>> {
        let run = setup.tester.run(&reading.supply, maze, Extent::GLIMPSE)?;
        Ok(SeenGrid::all(&run.events).into_iter().map(|grid| grid.rows).collect())
    };
    let with_wall = seen(walled)?;
    let has_walls =
        |rows: &Vec<Vec<_>>| rows.iter().flatten().filter(|cell| **cell != rows[0][0]).count() > 2;
    Ok(with_wall.iter().any(has_walls) && with_wall == seen(&open)?)
}

/// Whether it goes wrong as it would if our rewriting had turned its maze into rubbish.
fn may_have_rubbish(Results { trials, findings, .. }: &Results) -> bool {
    let Some(diagnosis) = findings.diagnosis() else {
        return matches!(findings, Findings::Unclear(Doubt::Program(ProgramDoubt::OtherMaze)));
    };
    let trial = &trials[diagnosis.trial];
    let is_inside = |call: &Call| trial.maze.grid.index(call.pos).is_some();
    matches!(diagnosis.fault.cause.id, ThroughWall | AlwaysFalse | Unknown)
        || (trial.stop == Some(Stop::Crashed) && trial.last_open().is_some_and(is_inside))
        || trial.calls.len() == 1
}
