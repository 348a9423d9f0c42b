//! The call to write for a search that nothing starts.

use super::cells::GridSite;
use super::functions::{self, Function, callee, parameters};
use super::node::Node;
use super::roles::{self, Parameter, Role};
use super::source::Source;
use super::tree::{ancestors, children, nodes};
use crate::maze::Pos;

/// What our code calls the maze that it makes.
pub(crate) const MAZE: &str = "mazetrace_maze";
/// Large enough for every test maze to be drawn.
const USUAL_SIZE: usize = 7;
const CLASSES: [&str; 4] = ["class_declaration", "class_definition", "class_specifier", "struct_specifier"];
const CONSTRUCTORS: [&str; 2] = ["__init__", "constructor"];

/// The class that a function belongs to.
#[derive(Clone)]
pub(crate) struct Owner {
    pub name: String,
    /// Where its closing brace stands.
    pub end: usize,
    pub is_static: bool,
    pub constructor: Vec<Parameter>,
    /// Its grids and sizes that have no value yet, if the constructor gets none.
    pub fields: Vec<Parameter>,
}

#[derive(Clone)]
pub(crate) struct Caller {
    pub function: String,
    pub owner: Option<Owner>,
    pub parameters: Vec<Parameter>,
    pub rows: usize,
    pub cols: usize,
    pub start: Pos,
}

/// The maze that the program holds, as far as its text shows.
#[derive(Clone, Copy)]
pub(crate) struct Written {
    pub rows: usize,
    pub cols: usize,
    pub start: Pos,
}

fn is_function(source: &Source, node: Node) -> bool {
    source.grammar.functions.contains(&node.kind()) && node.child_by_field_name("body").is_some()
}

/// The recursion and the functions that lead to it, the outermost first, without those that nothing could call.
pub(crate) fn ways_in<'a>(source: &'a Source, recursion: &Function) -> Vec<Node<'a>> {
    let all: Vec<Node> = nodes(source.root()).filter(|&node| is_function(source, node)).collect();
    let mut chain: Vec<Node> = all.iter().copied().filter(|node| node.id() == recursion.node).collect();
    while let Some(name) = chain.last().and_then(|&inner| functions::name(source, inner)) {
        let calls_it = |node: &&Node| {
            let is_call = |call: Node| {
                source.grammar.calls.contains(&call.kind()) && callee(source, call) == Some(name)
            };
            let is_main = functions::name(source, **node).is_none_or(|own| own.eq_ignore_ascii_case("main"));
            !chain.contains(node) && !is_main && nodes(**node).any(is_call)
        };
        let Some(&outer) = all.iter().find(calls_it) else { break };
        chain.push(outer);
    }
    let can_be_called = |&node: &Node| {
        !ancestors(node).any(|outer| is_function(source, outer))
            && !source.grammar.unprobed.contains(&node.kind())
            && functions::name(source, node).is_some_and(|name| !CONSTRUCTORS.contains(&name))
    };
    chain.into_iter().rev().filter(can_be_called).collect()
}

/// The value after `#define N 8` or `N = 8`, for the first of these names that has one.
fn value_of(source: &Source, names: &[&str]) -> Option<usize> {
    source.tokens().windows(4).find_map(|tokens| match *tokens {
        // The parser leaves a remark in the value of a macro.
        ["#define", name, value, _] if names.contains(&name) => value.split('/').next()?.trim().parse().ok(),
        [name, "=", value, next] if names.contains(&name) && !["+", "-", "*", "/"].contains(&next) => {
            value.parse().ok()
        }
        _ => None,
    })
}

/// The size that the maze's type or the program's constants demand.
fn size(source: &Source, all: &[&Parameter]) -> (usize, usize) {
    let maze = all.iter().find(|each| each.role == Role::Maze).map_or("", |maze| &maze.type_name);
    let inside = |text: &str| {
        let size = text.split(']').next()?.trim();
        size.parse().ok().or_else(|| value_of(source, &[size]))
    };
    let declared: Vec<usize> = maze.split('[').skip(1).filter_map(inside).collect();
    let named = |names: &[&str]| value_of(source, names).filter(|size| (2..=40).contains(size));
    let square = named(&["N", "SIZE", "n", "size", "MAZE_SIZE"]);
    let (height, width) = (named(&["ROW", "ROWS", "R", "HEIGHT"]), named(&["COL", "COLS", "C", "WIDTH"]));
    let is_told = all.iter().any(|each| matches!(each.role, Role::Rows | Role::Cols));
    match declared[..] {
        _ if is_told => {
            let side = declared.iter().copied().fold(USUAL_SIZE, usize::min);
            (side, side)
        }
        [rows, cols] => (rows, cols),
        [cols] => (height.unwrap_or(cols), cols),
        _ => height.zip(width).or(square.zip(square)).unwrap_or((USUAL_SIZE, USUAL_SIZE)),
    }
}

fn owner(source: &Source, function: Node, sites: &[GridSite], is_typed: bool) -> Option<Owner> {
    let class = ancestors(function).find(|outer| CLASSES.contains(&outer.kind()))?;
    let name = source.of(class.child_by_field_name("name")?);
    let members = children(class.child_by_field_name("body")?);
    let is_constructor = |node: &&Node| {
        is_function(source, **node)
            && functions::name(source, **node).is_some_and(|own| own == name || CONSTRUCTORS.contains(&own))
    };
    let has_maze = |given: &Vec<Parameter>| given.iter().any(|each| each.role == Role::Maze);
    let constructors = members
        .iter()
        .filter(is_constructor)
        .map(|&node| roles::of(source, &parameters(node), sites, is_typed));
    let constructor = constructors.min_by_key(|given| (!has_maze(given), given.len())).unwrap_or_default();
    let is_single = |node: &Node| {
        node.kind() == "field_declaration" && !source.of(*node).replace("[,", "").contains([',', '('])
    };
    let declared: Vec<Node> =
        members.iter().copied().filter(|node| is_single(node) && constructor.is_empty()).collect();
    let mut fields = roles::of(source, &declared, sites, is_typed);
    fields.retain(|field| matches!(field.role, Role::Maze | Role::Table | Role::Rows | Role::Cols));
    let head = &source.text[function.start_byte()..function.child_by_field_name("body")?.start_byte()];
    let is_static = head.split_whitespace().any(|word| word == "static");
    Some(Owner { name: name.to_owned(), end: class.end_byte() - 1, is_static, constructor, fields })
}

/// The class that a function belongs to, without regard to any maze.
pub(crate) fn owner_of(source: &Source, function: Node) -> Option<Owner> {
    owner(source, function, &[], false)
}

/// Calls that the user has written, each on one line.
pub(crate) struct FirstCalls {
    pub calls: Vec<String>,
    /// Where the closing brace of the first one's class stands.
    pub end_of_class: Option<usize>,
}

impl FirstCalls {
    pub fn statements(&self) -> String {
        self.calls.iter().map(|call| format!("{call}; ")).collect()
    }
}

impl Caller {
    /// The same call, for any text of its source.
    pub fn placed_in(&self, source: &Source) -> Self {
        let mut caller = self.clone();
        if let Some(owner) = &mut caller.owner {
            let is_it = |class: &Node| {
                class.child_by_field_name("name").is_some_and(|name| source.of(name) == owner.name)
            };
            let mut classes =
                source.all(&CLASSES).filter(|class| class.child_by_field_name("body").is_some());
            owner.end = classes.find(is_it).map_or(owner.end, |class| class.end_byte() - 1);
        }
        caller
    }

    pub fn new(
        source: &Source,
        function: Node,
        sites: &[GridSite],
        is_typed: bool,
        written: Option<Written>,
    ) -> Option<Self> {
        let mut caller = Self {
            function: functions::name(source, function)?.to_owned(),
            owner: owner(source, function, sites, is_typed),
            parameters: roles::of(source, &parameters(function), sites, is_typed),
            rows: 0,
            cols: 0,
            start: Pos::default(),
        };
        (caller.rows, caller.cols) = size(source, &caller.all());
        if let Some(Written { rows, cols, start }) = written.filter(|_| caller.maze().is_none()) {
            (caller.rows, caller.cols, caller.start) = (rows, cols, start);
        }
        (caller.rows.min(caller.cols) > 1 && caller.rows * caller.cols <= 2500).then_some(caller)
    }

    /// The same with the size that its tests name, as in `row < 8`, if that is another.
    pub fn with_written_size(&self, source: &Source) -> Option<Self> {
        let tokens = source.tokens();
        let is_coordinate = |name: &str| name.to_lowercase().contains(['x', 'y', 'r', 'c', 'w']);
        let bounds =
            tokens.windows(3).filter(|test| is_coordinate(test[0]) && ["<", ">="].contains(&test[1]));
        let mut sizes = bounds.filter_map(|test| test[2].parse().ok()).filter(|size| (3..=40).contains(size));
        let rows = sizes.next()?;
        let cols = sizes.next().unwrap_or(rows);
        (self.maze().is_some() && (rows, cols) != (self.rows, self.cols)).then(|| Self {
            rows,
            cols,
            ..self.clone()
        })
    }

    /// The same with a wall around the maze that we make, and the ends just inside it.
    pub fn in_frame(&self) -> Option<Self> {
        (self.maze().is_some() && self.rows.min(self.cols) > 5)
            .then(|| Self { start: Pos::new(1, 1), ..self.clone() })
    }

    /// Every variable that gets a value.
    pub fn all(&self) -> Vec<&Parameter> {
        let owners = self.owner.iter().flat_map(|owner| owner.constructor.iter().chain(&owner.fields));
        owners.chain(&self.parameters).collect()
    }

    /// The first that wants the maze, if we are to make one.
    pub fn maze(&self) -> Option<&Parameter> {
        self.all().into_iter().find(|each| each.role == Role::Maze)
    }

    /// The numbers that a role stands for: one, or two for a position.
    pub fn numbers(&self, role: Role) -> Option<String> {
        let exit = Pos::new(self.rows as i32 - 1, self.cols as i32 - 1)
            .minus(if self.start == Pos::new(1, 1) { self.start } else { Pos::default() });
        let part = |pos: Pos, is_row: bool| if is_row { pos.row } else { pos.col }.to_string();
        Some(match role {
            Role::Rows => self.rows.to_string(),
            Role::Cols => self.cols.to_string(),
            Role::Start(is_row) => part(self.start, is_row),
            Role::Exit(is_row) => part(exit, is_row),
            Role::StartCell => format!("{}, {}", self.start.row, self.start.col),
            Role::ExitCell => format!("{}, {}", exit.row, exit.col),
            Role::Zero => "0".to_owned(),
            _ => return None,
        })
    }

    /// The call itself. `value` spells what a parameter gets, and `new` what stands before a class's name.
    pub fn call(&self, new: &str, value: impl Fn(&Parameter) -> String) -> String {
        let list = |given: &[Parameter]| given.iter().map(&value).collect::<Vec<_>>().join(", ");
        let receiver = match &self.owner {
            Some(owner) if owner.is_static => format!("{}.", owner.name),
            Some(owner) => format!("{new}{}({}).", owner.name, list(&owner.constructor)),
            None => String::new(),
        };
        format!("{receiver}{}({})", self.function, list(&self.parameters))
    }

    /// For Java and C#: the statements that make an object if one is needed, set its fields, and call the function.
    pub fn managed_call(&self, owner: &Owner, value: impl Fn(&Parameter) -> String) -> String {
        let list = |given: &[Parameter]| given.iter().map(&value).collect::<Vec<_>>().join(", ");
        let Owner { name, is_static, constructor, fields, .. } = owner;
        let (making, receiver) = match is_static {
            true => (String::new(), name.as_str()),
            false => (format!("{name} mazetrace_it = new {name}({}); ", list(constructor)), "mazetrace_it"),
        };
        let set: String =
            fields.iter().map(|field| format!("{receiver}.{} = {}; ", field.name, value(field))).collect();
        format!("{making}{set}{receiver}.{}({});", self.function, list(&self.parameters))
    }
}
