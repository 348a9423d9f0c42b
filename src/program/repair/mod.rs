//! Small, named edits that may mend a solver. It proposes them and spells them, and runs nothing.
//!
//! The edits are made of the student's own words: the names, tests and constants that the program has already.

mod bounds;
pub(crate) mod candidate;
mod cells;
mod exits;
mod layout;
mod limits;
pub(crate) mod patch;
mod results;
mod sets;
mod sharing;
mod size;
pub(crate) mod solver;
mod step_tables;
mod steps;
pub(crate) mod switches;

use self::candidate::{Candidate, Change, Reach, reaching, tokens};
use self::solver::{Known, SolverText};
use super::project::Project;
use super::syntax::bindings::Unpacked;
use crate::course::mistake::MistakeId;

/// Far more than a solver of the usual size has. Each costs the compiler time.
const MAX_CANDIDATES: usize = 400;

/// Those for the mistake that was observed come first, and of those the smallest.
pub(crate) fn candidates(solver: &SolverText, observed: MistakeId) -> Vec<Candidate> {
    let mut all = [
        bounds::candidates(solver),
        size::candidates(solver),
        steps::candidates(solver),
        results::candidates(solver),
        exits::candidates(solver),
        cells::candidates(solver),
        sets::added_tests(solver),
        sets::turned_tests(solver),
    ]
    .concat();
    if observed == MistakeId::WrongStart {
        all.extend(reaching(Reach::Task, steps::of_start(solver)));
    }
    all.retain(|each| each.changes.iter().all(|change| solver.can_see(&change.text, &change.range)));
    let displays = solver.displays();
    let is_in_display = |change: &Change| displays.iter().any(|range| range.contains(&change.range.start));
    all.retain(|each| !each.changes.iter().any(is_in_display));
    let own = solver.watched.iter().flat_map(|&function| tokens(solver.of(function))).collect();
    all.sort_by_cached_key(|each| {
        (!each.ids.contains(&observed), each.is_makeshift, each.size(solver, &own))
    });
    // These are seldom there, and then nearly always a mistake, whatever was observed.
    all.splice(..0, sharing::candidates(solver));
    let mut known = std::collections::HashSet::from([solver.source.text.clone()]);
    all.retain(|each| known.insert(each.applied(solver)));
    all.truncate(MAX_CANDIDATES);
    all
}

/// The solver's text, with all that the edits need to know of it.
pub(crate) fn read(project: &Project, known: Known) -> Option<SolverText<'_>> {
    let mut solver = SolverText::new(project, known)?;
    let unpacked = Unpacked::of(solver.source, solver.function);
    solver.known.row = unpacked.name_of(&solver.known.row);
    solver.known.col = unpacked.name_of(&solver.known.col);
    solver.limits = limits::find(&solver);
    Some(solver)
}
