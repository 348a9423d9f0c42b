//! Which symbol is the wall, by experiment: the maze is filled with one symbol, and the search gets on or it does not.

use std::collections::BTreeSet;

use super::holder::{Basis, Holder, Legend, Place};
use super::tester::{Extent, Tester};
use crate::course::doubt::Result;
use crate::program::instrument::lines::Mark;
use crate::program::project::Project;
use crate::program::record::events::{Observed, Value};
use crate::program::record::grids::{SeenGrid, Symbol};
use crate::program::run::outcome::{Finish, Run};
use crate::program::syntax::constants::{self, Short};
use crate::program::syntax::shapes::{self, Shape};
use crate::program::syntax::sites::Site;

/// Each costs a run.
const MAX_CONSTANTS: usize = 12;
const USUAL_WALLS: [&str; 9] = ["1", "0", "#", "X", "x", "*", "W", "true", "false"];
/// A start with a marker of its own makes calls, whatever is around it. A call from one of those shows a floor.
pub(super) const ENTERED: usize = 3;

/// What a search does in a maze of one symbol.
#[derive(Clone, Debug)]
pub(crate) struct Response {
    /// How deep its calls go, up to `ENTERED`.
    pub depth: usize,
    /// Whether it came to an end without claiming success.
    is_refusal: bool,
    pub grids: Vec<SeenGrid>,
    pub run: Run,
}

pub(super) fn depth(observed: &Observed) -> usize {
    let of = |call: usize| {
        std::iter::successors(Some(call), |&call| observed.calls[call].parent).take(ENTERED).count()
    };
    (0..observed.calls.len().min(Extent::GLIMPSE.calls as usize)).map(of).max().unwrap_or(0)
}

impl Response {
    /// With no `function`, that of the function which gets furthest.
    pub fn of(run: Run, project: &Project, function: Option<usize>) -> Self {
        let functions =
            (0..project.functions.len()).filter(|&index| function.is_none_or(|only| only == index));
        let observed = functions
            .map(|index| Observed::parse(&run.events, index))
            .max_by_key(|each| (depth(each), each.names.len().min(2)))
            .unwrap_or_default();
        let is_refusal = match &observed.calls[..] {
            // `return -1` from main says "no way", and an error would say more.
            [] => run.finish == Finish::Normal || run.has_failed_silently(),
            // A first call that is turned back may be more than the program is ready for.
            [only] if only.end.is_none() => run.finish == Finish::Failed,
            [first, ..] => first.end.is_some_and(|end| end.value != Value::Bool(true)),
        };
        Self { depth: depth(&observed), is_refusal, grids: SeenGrid::all(&run.events), run }
    }

    pub fn is_floor(&self) -> bool {
        self.depth >= ENTERED
    }

    /// The statements that have run and set a variable, as sites.
    fn statements(&self, project: &Project) -> BTreeSet<usize> {
        let observed =
            (0..project.functions.len()).map(|function| Observed::parse(&self.run.events, function));
        let sets_variable = |&site: &usize| {
            let Some(Site { source, range, .. }) = project.sites.get(site) else { return false };
            let source = &project.sources[*source];
            let node = source.named_node_at(range);
            let effect = shapes::effect(node).unwrap_or(node);
            matches!(shapes::shape(source, effect), Shape::Assignment | Shape::Count)
        };
        let marks = observed.flat_map(|each| each.calls).flat_map(|call| call.marks);
        marks.map(Mark::site).collect::<BTreeSet<_>>().into_iter().filter(sets_variable).collect()
    }

    /// Whether the search is stopped here, and gets further in `other`.
    pub fn is_wall_beside(&self, other: &Self) -> bool {
        self.depth < other.depth && self.is_refusal
    }
}

/// The program's own short constants, and the usual symbols. A grid of a fixed type takes only its own kind.
pub(crate) fn spare_symbols(project: &Project, like: Option<&Symbol>) -> Vec<Symbol> {
    let own = constants::short(&project.sources).into_iter().map(|constant| match constant {
        Short::Digit(digit) => Symbol::Number(digit.into()),
        Short::Character(character) => Symbol::Text(character.into()),
    });
    let usual = [Symbol::Truth(true), Symbol::Truth(false), Symbol::text("#"), Symbol::text(".")];
    let is_alike = |symbol: &Symbol| {
        like.is_none_or(|like| std::mem::discriminant(like) == std::mem::discriminant(symbol))
    };
    let mut symbols = Vec::new();
    let own: Vec<Symbol> = own.filter(is_alike).take(MAX_CONSTANTS).collect();
    for symbol in [0, 1].map(Symbol::Number).into_iter().chain(own).chain(usual).filter(is_alike) {
        if !symbols.contains(&symbol) {
            symbols.push(symbol);
        }
    }
    symbols
}

/// Experiments on one way into a program. `respond` gives `None` for a symbol that can't be put there.
pub(super) struct Trials<'a> {
    respond: &'a dyn Fn(&Symbol) -> Result<Option<Response>>,
    known: Vec<(Symbol, Option<Response>)>,
    pub marks: BTreeSet<Symbol>,
}

impl<'a> Trials<'a> {
    pub fn new(respond: &'a dyn Fn(&Symbol) -> Result<Option<Response>>) -> Self {
        Self { respond, known: Vec::new(), marks: BTreeSet::new() }
    }

    pub fn of(&mut self, symbol: &Symbol) -> Result<Option<Response>> {
        if let Some((_, response)) = self.known.iter().find(|(known, _)| known == symbol) {
            return Ok(response.clone());
        }
        let response = (self.respond)(symbol)?;
        self.marks.extend(response.iter().flat_map(|each| &each.grids).flat_map(|grid| grid.marks.clone()));
        self.known.push((symbol.clone(), response.clone()));
        Ok(response)
    }

    /// If the program tells the two apart.
    pub fn between(&mut self, first: &Symbol, second: &Symbol) -> Result<Option<Legend>> {
        let (Some(on_first), Some(on_second)) = (self.of(first)?, self.of(second)?) else { return Ok(None) };
        let legend = |floor: &Symbol, wall: &Symbol| Legend {
            floor: floor.clone(),
            wall: wall.clone(),
            basis: Basis::Experiment,
        };
        Ok(match (on_first.is_wall_beside(&on_second), on_second.is_wall_beside(&on_first)) {
            (true, _) => Some(legend(second, first)),
            (_, true) => Some(legend(first, second)),
            _ => None,
        })
    }

    pub fn first_floor(&mut self, symbols: &[Symbol]) -> Result<Option<Symbol>> {
        for symbol in symbols {
            if self.of(symbol)?.is_some_and(|response| response.is_floor()) {
                return Ok(Some(symbol.clone()));
            }
        }
        Ok(None)
    }

    /// Any search refuses its own marks, so another symbol that it refuses is likelier to be the wall.
    pub fn best_wall(&mut self, floor: &Symbol, symbols: &[Symbol]) -> Result<Option<Legend>> {
        let is_usual = |symbol: &Symbol| USUAL_WALLS.contains(&symbol.to_string().as_str());
        let mut symbols: Vec<&Symbol> = symbols.iter().filter(|symbol| *symbol != floor).collect();
        self.of(floor)?;
        symbols.sort_by_key(|symbol| (!is_usual(symbol), self.marks.contains(symbol)));
        for symbol in symbols {
            if let Some(legend) = self.between(floor, symbol)?.filter(|legend| legend.floor == *floor) {
                let is_sure = is_usual(symbol) || !self.marks.contains(symbol);
                return Ok(Some(Legend {
                    basis: if is_sure { Basis::Experiment } else { Basis::Unsure },
                    ..legend
                }));
            }
        }
        Ok(None)
    }
}

/// The symbol of this name in a grid, or else one of the same kind as its cells.
fn named(holder: &Holder, name: &str) -> Option<Symbol> {
    let is_it = |cell: &&Symbol| match cell {
        Symbol::Truth(truth) => truth.to_string().eq_ignore_ascii_case(name),
        _ => cell.to_string() == name,
    };
    holder.cells.iter().find(is_it).cloned().or(match (&holder.place, holder.cells.first()?) {
        (Place::Running { .. }, Symbol::Number(_)) => name.parse().ok().map(Symbol::Number),
        (Place::Running { .. }, Symbol::Truth(_)) => name.to_lowercase().parse().ok().map(Symbol::Truth),
        (Place::Running { .. }, Symbol::Text(_)) => Some(Symbol::text(name)),
        _ => None,
    })
}

fn conventions(terrain: &[Symbol]) -> Vec<Legend> {
    let [first, second] = terrain else { return Vec::new() };
    let legend = |floor: &Symbol, wall: &Symbol| Legend {
        floor: floor.clone(),
        wall: wall.clone(),
        basis: Basis::Convention,
    };
    vec![legend(first, second), legend(second, first)]
}

/// The legend for the wall that the teacher has named, if the grid can have it.
fn with_given_wall(
    trials: &mut Trials,
    holder: &Holder,
    terrain: &[Symbol],
    name: &str,
) -> Result<Option<Legend>> {
    let in_terrain = terrain.iter().find(|symbol| symbol.to_string() == name).cloned();
    let Some(wall) = in_terrain.or_else(|| named(holder, name)) else { return Ok(None) };
    let Some(floor) = terrain.iter().find(|symbol| **symbol != wall).cloned() else { return Ok(None) };
    let confirmed = trials.between(&floor, &wall)?.filter(|legend| legend.wall == wall);
    Ok(confirmed.or(terrain.contains(&wall).then_some(Legend { floor, wall, basis: Basis::Convention })))
}

/// Whether anyone would take one of the two symbols for a wall: the 1 beside a 0, or a `#`.
fn is_plain_maze(terrain: &[Symbol]) -> bool {
    let names: Vec<String> = terrain.iter().map(|symbol| symbol.to_string().to_lowercase()).collect();
    let has = |name: &str| names.iter().any(|each| each == name);
    terrain.len() == 2 && ((has("0") && has("1")) || has("#") || has("wall"))
}

/// For a grid that does not show its wall or its floor: a legend with one of the program's constants.
fn with_spare_symbol(
    trials: &mut Trials,
    project: &Project,
    holder: &Holder,
    terrain: &[Symbol],
) -> Result<Option<Legend>> {
    let mut spare = spare_symbols(project, Some(&terrain[0]));
    spare.retain(|symbol| holder.count(symbol) == 0);
    let Some(floor) = trials.first_floor(&terrain[..1])? else {
        // Every cell is a wall, as in an array that is yet to be read.
        let floor = if terrain.len() == 1 { trials.first_floor(&spare)? } else { None };
        return floor.map_or(Ok(None), |floor| trials.between(&floor, &terrain[0]));
    };
    let legend = trials.best_wall(&floor, &spare)?;
    if terrain.get(1).is_none_or(|second| holder.is_rare(second)) {
        return Ok(legend);
    }
    // The search enters both symbols of its maze. The second may be a coin, or a wall that it fails to test for.
    let legend = legend.filter(|legend| !trials.marks.contains(&legend.wall));
    let [on_floor, on_second] = [&floor, &terrain[1]].map(|symbol| trials.of(symbol));
    let on_floor = on_floor?.map(|response| response.statements(project)).unwrap_or_default();
    let is_coin = on_second?.is_some_and(|response| response.statements(project) != on_floor);
    Ok(legend.map(|legend| if is_coin { legend } else { Legend { basis: Basis::Unsure, ..legend } }))
}

/// The legends that a grid may have. None of them rests on an experiment if the search takes no notice of it.
pub(super) fn of_holder(tester: &Tester, holder: &Holder, function: usize) -> Result<Vec<Legend>> {
    let project = &tester.program.project;
    let terrain = holder.terrain(project);
    let respond = |symbol: &Symbol| {
        let fill = |cell: &Symbol| if terrain.contains(cell) { symbol.clone() } else { cell.clone() };
        let cells: Vec<Symbol> = holder.cells.iter().map(fill).collect();
        Ok(Some(Response::of(tester.with_cells(holder, &cells, Extent::GLIMPSE)?, project, Some(function))))
    };
    let mut trials = Trials::new(&respond);
    trials.marks = holder.marks.clone();
    if let Some(name) = &tester.settings.wall {
        return Ok(Vec::from_iter(with_given_wall(&mut trials, holder, &terrain, name)?));
    }
    let mut legends = Vec::new();
    if let [first, second] = &terrain[..] {
        legends.extend(trials.between(first, second)?);
    }
    // A lone 1 on which the search succeeds is its exit.
    let is_exit = |response: Response| !response.is_refusal && !response.is_floor();
    let has_exit =
        terrain.len() == 2 && holder.is_rare(&terrain[1]) && trials.of(&terrain[1])?.is_some_and(is_exit);
    let is_plain = is_plain_maze(&terrain) && !has_exit;
    let is_settled = is_plain || legends.first().is_some_and(|legend| !holder.is_rare(&legend.wall));
    if !is_settled && matches!(holder.place, Place::Running { .. }) {
        legends.extend(with_spare_symbol(&mut trials, project, holder, &terrain)?);
    }
    if legends.is_empty() && (is_plain || !terrain.iter().any(|symbol| holder.is_rare(symbol))) {
        return Ok(conventions(&terrain));
    }
    Ok(legends)
}
