//! What the runs have shown of a solver, in the words of one of its sources.

use super::super::tested::Tested;
use crate::maze::Pos;
use crate::program::infer::holder::Place;
use crate::program::infer::reading::{Position, Supply};
use crate::program::record::grids::Symbol;
use crate::program::repair::code::{Code, without_repeats};
use crate::program::syntax::bindings::Unpacked;
use crate::program::syntax::functions::name;
use crate::program::syntax::node::Node;

pub(super) const MARK_NAMES: [&str; 6] = ["path", "visit", "mark", "seen", "trail", "tried"];
const FLOOR_NAMES: [&str; 6] = ["open", "pathway", "empty", "free", "road", "floor"];

/// The program's own constants with a name like PATH or WALL.
pub(super) fn named(code: &Code, words: &[&str]) -> Vec<String> {
    let names = code.scopes.declarations.iter().map(|&name| code.of(name));
    let is_it = |name: &&str| {
        !name.contains(char::is_lowercase) && words.iter().any(|word| name.to_lowercase().contains(word))
    };
    without_repeats(names.filter(is_it).map(str::to_owned))
}

pub(super) struct Known<'a> {
    /// The search, if it is in this source.
    pub function: Option<Node<'a>>,
    /// Its row and its column.
    pub position: [String; 2],
    /// The rows and columns of its maze, and its exit, if these are the same in all its mazes.
    pub size: Option<Pos>,
    pub exit: Option<Pos>,
    /// The most rows or columns of any of its mazes.
    pub longest_side: usize,
    /// The symbols of its maze, as constants. The exit may have none of its own.
    pub wall: String,
    pub floor: String,
    pub exit_marker: Option<String>,
    /// The same, by their names if they have any.
    pub named_wall: String,
    pub named_floor: String,
    /// Whether some direction is seen in none of its calls.
    pub lacks_direction: bool,
}

fn constant(code: &Code, symbol: &Symbol) -> String {
    let is_written = |constant: &str| code.source.tokens().contains(&constant);
    match symbol {
        Symbol::Truth(truth) => code.words.truths[usize::from(*truth)].to_owned(),
        Symbol::Text(text) if is_written(&format!("\"{text}\"")) && !code.dialect.is_typed() => {
            format!("\"{text}\"")
        }
        Symbol::Text(text) if is_written(&format!("'{text}'")) => format!("'{text}'"),
        Symbol::Text(text) if is_written(&format!("\"{text}\"")) => format!("\"{text}\""),
        Symbol::Text(text) if text.parse::<i64>().is_err() => format!("'{text}'"),
        other => other.to_string(),
    }
}

impl<'a> Known<'a> {
    pub fn of(tested: &Tested, code: &Code<'a>) -> Self {
        let known = Self::by_symbols(tested, code);
        let name =
            |words: &[&str], symbol: &String| named(code, words).into_iter().next().unwrap_or(symbol.clone());
        Self {
            named_wall: name(&["wall"], &known.wall),
            named_floor: name(&FLOOR_NAMES, &known.floor),
            ..known
        }
    }

    fn by_symbols(Tested { setup, results, .. }: &Tested, code: &Code<'a>) -> Self {
        let (reading, tester) = (&results.reading, &setup.tester);
        let search = &setup.project().functions[reading.function];
        let is_search = |&function: &Node| {
            let lines = function.line()..=function.last_line();
            search.source == code.index
                && name(code.source, function) == Some(&search.name)
                && lines.contains(&search.line)
        };
        let function = code.watched.iter().copied().find(is_search);
        let Position { row, col } = reading.position.as_code();
        let as_named =
            |part: String| function.map_or(part.clone(), |own| Unpacked::of(code.source, own).name_of(&part));
        let [floor, wall] = tester.settings.symbols().map(|text| constant(code, &Symbol::text(text)));
        let typed = |text: &str| constant(code, &text.parse().map_or(Symbol::text(text), Symbol::Number));
        let sides = results.trials.iter().map(|trial| trial.maze.grid.rows().max(trial.maze.grid.cols()));
        let on_input = Self {
            function,
            position: [row, col].map(as_named),
            size: None,
            exit: None,
            longest_side: sides.max().unwrap_or(0),
            wall,
            floor,
            exit_marker: tester.settings.markers()[1].as_deref().map(typed),
            named_wall: String::new(),
            named_floor: String::new(),
            lacks_direction: results.behaviour.dirs.len() < setup.dirs().dirs().len(),
        };
        let Supply::Held(holder, legend) = &reading.supply else { return on_input };
        let (grid, exit) = (&reading.own.grid, reading.own.exits()[0]);
        let on_exit = grid.index(exit).map(|index| &holder.cells[index]);
        let marker = on_exit.filter(|symbol| ![&legend.floor, &legend.wall, &Symbol::Other].contains(symbol));
        let as_written = |symbol: &Symbol| match (&holder.place, symbol) {
            // In a literal, a longer text is the name of a constant.
            (Place::Literal(_), _) if symbol.to_string().chars().count() > 1 => symbol.to_string(),
            (Place::Running { .. }, Symbol::Text(text)) if text.parse::<i64>().is_ok() => format!("'{text}'"),
            _ => constant(code, symbol),
        };
        let has_own_size = !holder.names.is_empty();
        Self {
            size: has_own_size.then(|| grid.corner().plus(Pos::new(1, 1))),
            exit: has_own_size.then(|| exit.plus(reading.origin)),
            wall: as_written(&legend.wall),
            floor: as_written(&legend.floor),
            exit_marker: tester.exit_marker.as_ref().or(marker).map(as_written),
            ..on_input
        }
    }
}
