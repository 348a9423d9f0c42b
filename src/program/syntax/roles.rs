//! What to hand a function that nothing calls, going by each parameter's type, name and use.
//!
//! These are guesses. A verdict rests on them only if the search then finds the exit where they put it.

use std::sync::LazyLock;

use super::cells::GridSite;
use super::node::Node;
use super::source::Source;
use super::tree::{declarators, nodes};
use regex::Regex;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Maze,
    /// A blank grid of the maze's size.
    Table,
    Rows,
    Cols,
    /// One number of the start's position, or of the exit's. `true` for the row.
    Start(bool),
    Exit(bool),
    /// A whole position.
    StartCell,
    ExitCell,
    Zero,
    False,
    Text,
    List,
    Set,
}

#[derive(Clone, Debug)]
pub(crate) struct Parameter {
    pub name: String,
    /// Its declaration without the name, as `int [][8]`. Empty in a language without types.
    pub type_name: String,
    pub role: Role,
}

struct Names {
    table: Regex,
    maze: Regex,
    rows: Regex,
    cols: Regex,
    exit: Regex,
    row: Regex,
    axis: Regex,
    start_cell: Regex,
    exit_cell: Regex,
    counter: Regex,
}

static NAMES: LazyLock<Names> = LazyLock::new(|| {
    let pattern = |text: &str| Regex::new(text).expect("a valid pattern");
    Names {
        table: pattern("(?i)vis|seen|sol|path|mark|dp|memo|ans|res|out|used|check|route|track|been|^v$"),
        maze: pattern("(?i)maze|grid|mat|board|lab|map|miro|field|^(m|a|g|arr|array)$"),
        rows: pattern(
            "^(R|H)$|(?i)^(n|h|size|len|length|dim|height|(n|num|max|total)?_?rows|(n|num|max)_?row|row_?(s|count|size|max))$",
        ),
        cols: pattern(
            "^(C|W)$|(?i)^(m|w|width|(n|num|max|total)?_?(cols|columns)|(n|num|max)_?col|col_?(s|count|size|max))$",
        ),
        exit: pattern("(?i)^[edtfg]_?[xyrcij]$|end|des|dst|goal|target|exit|fin|last|^to|2$"),
        row: pattern("(?i)[xri]\\d?$|row|^[xri]_"),
        axis: pattern("(?i)^\\w?_?[xyrcij]\\d?$|row|col|[a-z_][xy]$|_[rcij]$|^[xy]_|(?-i)[a-z][RCIJ]$"),
        start_cell: pattern("(?i)start|pos|cur|loc|src|source|begin|point|cell|node|entr|^(p|s|from)$"),
        exit_cell: pattern("(?i)end|dest|dst|goal|target|exit|fin|^(e|to)$"),
        counter: pattern("(?i)depth|step|move|count|cnt|dist|level|cost|index|^k$"),
    }
});

const WHOLE: [&str; 7] = ["int", "long", "short", "size_t", "unsigned", "Integer", "ll"];

/// The node of a parameter's or a field's name.
fn name_node(parameter: Node<'_>) -> Option<Node<'_>> {
    let declared =
        declarators(parameter).last().map(|inner| inner.child_by_field_name("name").unwrap_or(inner));
    parameter
        .child_by_field_name("name")
        .or(declared)
        .or_else(|| nodes(parameter).find(|node| node.kind() == "identifier"))
}

/// How many indices a type takes.
fn dimensions(type_name: &str) -> usize {
    let text = usize::from(type_name.to_lowercase().contains("string"));
    text + type_name.matches(['[', '<', '*']).count() + usize::from(type_name.contains("[,"))
}

fn of_number(name: &str) -> Role {
    match name {
        _ if NAMES.rows.is_match(name) => Role::Rows,
        _ if NAMES.cols.is_match(name) => Role::Cols,
        _ if NAMES.counter.is_match(name) => Role::Zero,
        _ if NAMES.exit.is_match(name) => Role::Exit(NAMES.row.is_match(name)),
        _ => Role::Start(NAMES.row.is_match(name)),
    }
}

fn of_cell(name: &str) -> Option<Role> {
    (NAMES.exit_cell.is_match(name).then_some(Role::ExitCell))
        .or(NAMES.start_cell.is_match(name).then_some(Role::StartCell))
}

fn of_typed(name: &str, type_name: &str, is_indexed: bool) -> Role {
    let has_word = |words: &[&str]| {
        type_name.split(|c: char| !c.is_alphanumeric() && c != '_').any(|word| words.contains(&word))
    };
    let is_text = has_word(&["string", "String"]);
    match dimensions(type_name) {
        2.. if !NAMES.table.is_match(name) && (is_indexed || NAMES.maze.is_match(name) || !is_text) => {
            Role::Maze
        }
        2.. if is_indexed || (type_name.contains('[') && !is_text) => Role::Table,
        0 if has_word(&WHOLE) => of_number(name),
        0 if has_word(&["bool", "boolean"]) => Role::False,
        1 if is_text => Role::Text,
        _ if type_name.to_lowercase().contains("set<") => Role::Set,
        _ => of_cell(name).filter(|_| !NAMES.table.is_match(name)).unwrap_or(Role::List),
    }
}

fn of_untyped(source: &Source, name: &str, is_indexed: bool, has_maze: bool) -> Role {
    let is_used = |how: &[&str]| source.has_tokens(&[&[name], how].concat());
    match of_number(name) {
        _ if is_indexed && NAMES.table.is_match(name) => Role::Table,
        _ if is_indexed || (!has_maze && NAMES.maze.is_match(name)) => Role::Maze,
        _ if is_used(&[".", "add"]) => Role::Set,
        _ if [[".", "append"], [".", "push"], ["+", "["], [".", "concat"]].iter().any(|how| is_used(how)) => {
            Role::List
        }
        role @ (Role::Rows | Role::Cols | Role::Zero) => role,
        role if NAMES.axis.is_match(name) => role,
        _ if NAMES.table.is_match(name) && !is_used(&["+"]) && !is_used(&["+="]) => Role::List,
        _ => of_cell(name).filter(|_| !NAMES.table.is_match(name)).unwrap_or(Role::Text),
    }
}

/// One with a default value is left out, and so is `self`.
pub(crate) fn of(source: &Source, declared: &[Node], sites: &[GridSite], is_typed: bool) -> Vec<Parameter> {
    let mut parameters: Vec<Parameter> = Vec::new();
    for &node in declared {
        let Some(name_node) = name_node(node) else { continue };
        let (name, text) = (source.of(name_node), source.of(node));
        if ["self", "cls"].contains(&name) || text.contains('=') || text.starts_with(['*', '.']) {
            continue;
        }
        let is_indexed = sites.iter().any(|site| site.name == name);
        let has_maze = parameters.iter().any(|each| each.role == Role::Maze);
        let around = [node.start_byte()..name_node.start_byte(), name_node.end_byte()..node.end_byte()];
        let is_part = |word: &&str| {
            !["private", "public", "protected", "static", "final", "const", "ref"].contains(word)
        };
        let type_name = around.map(|part| &source.text[part]).join(" ").replace(['&', ';'], " ");
        let type_name = if is_typed {
            type_name.split_whitespace().filter(is_part).collect::<Vec<_>>().join(" ")
        } else {
            String::new()
        };
        let role = match if is_typed {
            of_typed(name, &type_name, is_indexed)
        } else {
            of_untyped(source, name, is_indexed, has_maze)
        } {
            Role::Maze if has_maze => Role::Table,
            role => role,
        };
        parameters.push(Parameter { name: name.to_owned(), type_name, role });
    }
    settle_numbers(&mut parameters);
    parameters
}

/// A position has two numbers. Others with no telling name are sizes, and a second pair is the exit.
fn settle_numbers(parameters: &mut [Parameter]) {
    let mut starts: Vec<&mut Parameter> =
        parameters.iter_mut().filter(|each| matches!(each.role, Role::Start(_))).collect();
    if starts.len() > 2 && starts.iter().filter(|each| NAMES.axis.is_match(&each.name)).count() >= 2 {
        starts
            .extract_if(.., |each| !NAMES.axis.is_match(&each.name))
            .for_each(|each| each.role = Role::Rows);
    }
    if let [_, _, row, col] = &mut starts[..] {
        (row.role, col.role) = (Role::Exit(true), Role::Exit(false));
    }
}
