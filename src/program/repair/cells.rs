//! Edits to what a solver tests in a cell, and to the marks that it makes there.

use tree_sitter::Node;

use super::candidate::{Candidate, Change, Kind, Reach, reaching};
use super::sets::additions;
use super::solver::{SolverText, without_repeats};
use crate::course::mistake::MistakeId::{
    self, AlwaysFalse, ExitBeforeWall, ExitTest, NoUnmark, ResultDropped, ThroughWall, Visited,
};
use crate::program::syntax::bindings::assigned;
use crate::program::syntax::cells::grid_of;
use crate::program::syntax::functions::callee;
use crate::program::syntax::tree::{children, nodes};

const FLOOR_NAMES: [&str; 5] = ["open", "pathway", "empty", "free", "road"];
const MARK_NAMES: [&str; 5] = ["path", "visit", "mark", "seen", "trail"];

/// One of the solver's grids.
pub(super) struct Table {
    pub name: String,
    /// The cell of the call itself, as the solver would name it.
    pub own_cell: String,
    /// What its cells are compared with, and what is written into them.
    compared: Vec<String>,
    written: Vec<String>,
}

impl Table {
    pub fn holds_truths(&self) -> bool {
        let is_truth = |value: &String| ["true", "false"].contains(&value.to_lowercase().as_str());
        self.compared.iter().chain(&self.written).any(is_truth)
            || (self.compared.is_empty() && self.written.is_empty())
    }
}

fn is_constant(solver: &SolverText, node: Node) -> bool {
    let is_local = [&solver.known.row, &solver.known.col].iter().any(|name| *name == solver.of(node));
    !is_local
        && grid_of(solver.source, node).is_none()
        && !nodes(node).any(|part| solver.source.grammar.calls.contains(&part.kind()))
}

/// The grid whose cell a node is, or holds a copy of, as after `here = m[r][c]`.
fn grid_name<'a>(solver: &SolverText<'a>, node: Node<'a>) -> Option<&'a str> {
    let copied = || {
        let mut values = nodes(solver.home(node)).filter_map(|each| assigned(solver.source, each));
        values.find_map(|(name, value)| {
            grid_of(solver.source, value).filter(|_| solver.of(name) == solver.of(node))
        })
    };
    grid_of(solver.source, node).or_else(copied).map(|cell| solver.of(cell.base))
}

/// Each test of a cell against a constant: the test, the grid's name and the constant.
fn comparisons<'a>(solver: &SolverText<'a>) -> Vec<(Node<'a>, &'a str, Node<'a>)> {
    let by_sign = solver
        .comparisons
        .iter()
        .copied()
        .flat_map(|each| [(each.whole, each.left, each.right), (each.whole, each.right, each.left)]);
    let by_method = solver
        .all()
        .filter(|&node| node.kind() == "method_invocation" && callee(solver.source, node) == Some("equals"));
    let by_method = by_method.filter_map(|call| {
        Some((
            call,
            call.child_by_field_name("object")?,
            *children(call.child_by_field_name("arguments")?).first()?,
        ))
    });
    let all = by_sign.chain(by_method).filter(|&(_, _, value)| is_constant(solver, value));
    all.filter_map(|(test, cell, value)| Some((test, grid_name(solver, cell)?, value))).collect()
}

pub(super) fn tables(solver: &SolverText) -> Vec<Table> {
    let (mut tables, compared): (Vec<Table>, _) = (Vec::new(), comparisons(solver));
    let writes: Vec<(Node, Node)> = solver.all().filter_map(|node| assigned(solver.source, node)).collect();
    for (cell, indexed) in solver.watched.iter().flat_map(|&function| solver.cells_in(function)) {
        let name = solver.of(indexed.base);
        // A table of steps is read at fixed places.
        let is_steps = solver.of(indexed.indices[1]).parse::<i32>().is_ok();
        if is_steps || tables.iter().any(|table| table.name == name) {
            continue;
        }
        let position =
            [(indexed.indices[0], solver.known.row.clone()), (indexed.indices[1], solver.known.col.clone())];
        let written = writes.iter().filter(|&&(target, value)| {
            grid_of(solver.source, target).is_some_and(|cell| solver.of(cell.base) == name)
                && is_constant(solver, value)
        });
        tables.push(Table {
            name: name.to_owned(),
            own_cell: solver.with(cell, &position),
            compared: without_repeats(
                compared
                    .iter()
                    .filter(|(_, grid, _)| *grid == name)
                    .map(|(_, _, value)| solver.of(*value).to_owned()),
            ),
            written: without_repeats(written.map(|(_, value)| solver.of(*value).to_owned())),
        });
    }
    tables
}

/// The program's own constants with a name like PATH or WALL.
pub(super) fn named(solver: &SolverText, words: &[&str]) -> Vec<String> {
    let is_it = |name: &&str| {
        !name.contains(char::is_lowercase) && words.iter().any(|word| name.to_lowercase().contains(word))
    };
    without_repeats(
        solver.source.all(&["identifier"]).map(|node| solver.of(node)).filter(is_it).map(str::to_owned),
    )
}

/// The wall as a constant, for a grid that may be the maze.
pub(super) fn walls(solver: &SolverText, table: &Table) -> Vec<String> {
    let own = named(solver, &["wall"]).into_iter().take(1).chain([solver.constant(&solver.known.wall)]);
    if table.holds_truths() { Vec::new() } else { own.take(1).collect() }
}

/// What could be written into a cell as a mark, or to take one off.
fn marks(solver: &SolverText, table: &Table) -> Vec<String> {
    if table.holds_truths() {
        return solver.words.truths.iter().rev().map(|truth| truth.to_string()).collect();
    }
    let own = [&table.written[..], &table.compared].concat();
    let spare: &[&str] =
        match own.iter().find_map(|value| value.chars().next().filter(|first| "'\"".contains(*first))) {
            Some('"') => &["\"*\""],
            Some(_) => &["'*'"],
            None => &["2", "1", "0"],
        };
    without_repeats(
        named(solver, &MARK_NAMES).into_iter().chain(own).chain(spare.iter().map(|value| value.to_string())),
    )
}

/// A mark is added before the calls, or taken off after them.
fn added_marks(solver: &SolverText, tables: &[Table]) -> Vec<Candidate> {
    let writes: Vec<String> = tables
        .iter()
        .flat_map(|table| marks(solver, table).into_iter().map(|mark| format!("{} = {mark}", table.own_cell)))
        .collect();
    let mut candidates = Vec::new();
    let mut add = |ids: &'static [MistakeId], kind: Kind, anchors: Vec<Node>, texts: Vec<String>| {
        for (anchor, text) in
            anchors.into_iter().rev().take(3).flat_map(|anchor| texts.iter().map(move |text| (anchor, text)))
        {
            candidates.push(Candidate::new(ids, vec![Change::new(kind, anchor, solver.statement(text))]));
        }
    };
    add(
        &[Visited],
        Kind::Before,
        solver.around(solver.calls.first()),
        [writes.clone(), additions(solver, false)].concat(),
    );
    let mut last = solver.around(solver.calls.last());
    last.retain(|statement| {
        statement.kind() != "return_statement" && statement.child_by_field_name("alternative").is_none()
    });
    add(&[NoUnmark], Kind::After, last, [writes, additions(solver, true)].concat());
    candidates
}

/// A mark that was meant, but is a comparison, goes into a copy, or has the wrong value.
fn mended_marks(solver: &SolverText, tables: &[Table]) -> Vec<Candidate> {
    let mut candidates = Vec::new();
    for statement in solver.all().filter(|node| node.kind() == "expression_statement") {
        let Some(&inner) = children(statement).first() else { continue };
        let kind = if solver.is_anchor(statement) { Kind::Statement } else { Kind::Text };
        let mut add = |ids, text: String| {
            candidates.push(Candidate::new(ids, vec![Change::new(kind, statement, text)]))
        };
        if let Some(comparison) = solver.comparisons.iter().copied().find(|each| each.whole == inner) {
            let ids: &[MistakeId] = if solver.reads_cell(inner) { &[Visited] } else { &[ResultDropped] };
            add(ids, solver.with(statement, &[(comparison.sign, "=".to_owned())]));
        }
        let Some((target, value)) =
            assigned(solver.source, inner).filter(|&(_, value)| is_constant(solver, value))
        else {
            continue;
        };
        let Some(table) = tables.iter().find(|table| grid_name(solver, target) == Some(&table.name)) else {
            continue;
        };
        add(&[Visited], solver.with(statement, &[(target, table.own_cell.clone())]));
        let is_late = solver.calls.first().is_some_and(|call| call.start_byte() < statement.start_byte());
        for mark in marks(solver, table).into_iter().filter(|_| kind == Kind::Statement) {
            add(
                if is_late { &[NoUnmark, Visited] } else { &[Visited, AlwaysFalse] },
                solver.with(statement, &[(value, mark)]),
            );
        }
    }
    candidates
}

/// A test of a cell has the wrong sign or the wrong constant.
fn mended_tests(solver: &SolverText, tables: &[Table]) -> Vec<Candidate> {
    const IDS: &[MistakeId] = &[AlwaysFalse, ThroughWall, Visited, ExitTest, ExitBeforeWall];
    let mut candidates = Vec::new();
    for (test, grid, value) in comparisons(solver) {
        let sign = solver.comparisons.iter().copied().find(|each| each.whole == test).map(|each| each.sign);
        let flipped: Vec<(Node, String)> =
            sign.map(|sign| (sign, opposite(solver.of(sign)))).into_iter().collect();
        candidates.push(Candidate::new(IDS, vec![Change::expression(test, solver.with(test, &flipped))]));
        let Some(table) = tables.iter().find(|table| table.name == grid) else { continue };
        let marker = solver.known.exit_marker.iter().map(|marker| solver.constant(marker));
        for other in without_repeats(
            [&table.compared[..], &table.written, &walls(solver, table)]
                .concat()
                .into_iter()
                .chain(marker)
                .chain([solver.constant(&solver.known.floor)]),
        ) {
            candidates.push(Candidate::new(
                IDS,
                vec![Change::expression(test, solver.with(test, &[(value, other)]))],
            ));
        }
    }
    for &test in solver.tests.iter().filter(|&&test| grid_of(solver.source, test).is_some()) {
        let (whole, text) =
            match test.parent().filter(|outer| solver.of(*outer).starts_with(solver.words.not)) {
                Some(negation) => (negation, solver.of(test).to_owned()),
                None => (test, format!("{}{}", solver.words.not, solver.of(test))),
            };
        candidates.push(Candidate::new(IDS, vec![Change::expression(whole, text)]));
    }
    candidates
}

/// "Is the floor" becomes "is not the wall", which lets a marked exit in. Or the reverse, which keeps marks out.
fn widened_tests(solver: &SolverText, tables: &[Table]) -> Vec<Candidate> {
    let mut candidates = Vec::new();
    for comparison in solver
        .comparisons
        .iter()
        .copied()
        .filter(|each| solver.of(each.sign).contains("=") && !solver.of(each.sign).contains(['<', '>']))
    {
        let Some(table) = tables.iter().find(|table| grid_name(solver, comparison.left) == Some(&table.name))
        else {
            continue;
        };
        let (walls, own) = (walls(solver, table), solver.of(comparison.right));
        let is_of_wall = walls.iter().any(|wall| wall == own) || own == solver.constant(&solver.known.wall);
        let floor =
            named(solver, &FLOOR_NAMES).into_iter().next().unwrap_or(solver.constant(&solver.known.floor));
        let (others, ids): (_, &[MistakeId]) = match is_of_wall {
            true => (vec![floor], &[Visited, ThroughWall]),
            false => ([walls, vec![floor]].concat(), &[AlwaysFalse, ExitTest, ThroughWall, Visited]),
        };
        for other in others.into_iter().filter(|other| other != own && !table.holds_truths()) {
            let parts = [(comparison.sign, opposite(solver.of(comparison.sign))), (comparison.right, other)];
            candidates.push(Candidate::new(
                ids,
                vec![Change::expression(comparison.whole, solver.with(comparison.whole, &parts))],
            ));
        }
    }
    candidates
}

fn opposite(sign: &str) -> String {
    if sign.starts_with('!') { sign.replacen('!', "=", 1) } else { sign.replacen("==", "!=", 1) }
}

/// That a cell holds a value, or else that it does not.
pub(super) fn holds(solver: &SolverText, cell: &str, value: &str, is_so: bool) -> String {
    match value.to_lowercase().parse::<bool>() {
        Ok(truth) if truth == is_so => cell.to_owned(),
        Ok(_) => format!("{}{cell}", solver.words.not),
        Err(_) => format!("{cell} {} {value}", if is_so { "==" } else { "!=" }),
    }
}

/// A test for a wall or for a mark is added: to a test of a cell, or as a statement before the calls.
fn added_tests(solver: &SolverText, tables: &[Table]) -> Vec<Candidate> {
    let (mut candidates, words) = (Vec::new(), &solver.words);
    for table in tables {
        let for_marks = table.written.iter().map(|value| (value.clone(), &[Visited, ThroughWall][..]));
        let values = walls(solver, table)
            .into_iter()
            .map(|value| (value, &[ThroughWall, Visited][..]))
            .chain(for_marks);
        for (value, ids) in values {
            let mut together: [Vec<Change>; 2] = Default::default();
            for &test in solver.tests.iter().filter(|&&test| !solver.has_call(test)) {
                let Some((cell, indexed)) = solver.cells_in(test).next() else { continue };
                let cell = solver.with(cell, &[(indexed.base, table.name.clone())]);
                for (word, is_so) in [(words.and, false), (words.or, true)] {
                    let change = Change::expression(
                        test,
                        solver.joined(test, solver.of(test), word, &holds(solver, &cell, &value, is_so)),
                    );
                    together[usize::from(is_so)]
                        .extend(solver.of(test).contains(['+', '-']).then(|| change.clone()));
                    candidates.push(Candidate::new(ids, vec![change]));
                }
            }
            candidates.extend(together.map(|changes| Candidate::new(ids, changes)));
            let guard = solver.guard(&holds(solver, &table.own_cell, &value, true), &solver.returning(false));
            let anchors = solver.lead_up().into_iter().take(2).flatten().take(8);
            candidates.extend(
                anchors.map(|anchor| Candidate::new(ids, vec![Change::new(Kind::Before, anchor, &guard)])),
            );
        }
    }
    candidates
}

/// The beginning and the end of each statement that makes a cell a wall. Such a mark stops the circling, but teaches
/// the wrong thing.
fn wall_building<'a>(solver: &SolverText, tables: &'a [Table]) -> Vec<(&'a str, String)> {
    let walls = named(solver, &["wall"]).into_iter().chain([solver.constant(&solver.known.wall)]);
    let endings: Vec<String> = walls.map(|wall| solver.statement(&format!("] = {wall}"))).collect();
    // In a table of visits, 1 is no wall.
    let is_maze = |table: &&Table| !MARK_NAMES.iter().any(|word| table.name.to_lowercase().contains(word));
    let mazes = tables.iter().filter(is_maze);
    mazes.flat_map(|maze| endings.iter().map(|ending| (maze.name.as_str(), ending.clone()))).collect()
}

pub(super) fn candidates(solver: &SolverText) -> Vec<Candidate> {
    let tables = tables(solver);
    let wall_building = wall_building(solver, &tables);
    let builds_wall = |Change { text, .. }: &Change| {
        wall_building.iter().any(|(maze, ending)| text.starts_with(maze) && text.ends_with(ending))
    };
    let of_search = [added_marks, mended_marks, added_tests, widened_tests]
        .into_iter()
        .flat_map(|kind| kind(solver, &tables))
        .map(|each| Candidate { is_makeshift: each.changes.iter().any(builds_wall), ..each });
    of_search.chain(reaching(Reach::Task, mended_tests(solver, &tables))).collect()
}
