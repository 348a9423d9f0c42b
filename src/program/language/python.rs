//! Python. A function's own probes are put in by `mazetrace_compile.py`, which has Python's syntax tree at hand.

use std::sync::OnceLock;

#[cfg(feature = "programs")]
use super::dialect::Toolchain;
use super::dialect::{Dialect, Homework, OwnFile, Words, calls_at_top_level, template};
use super::lab_syntax::{Given, LabSyntax, Trials};
use crate::program::instrument::grid::{GridSyntax, WrittenGrid, in_place};
use crate::program::instrument::probes::ProbeSyntax;
use crate::program::project::Location;
use crate::program::syntax::caller::{Caller, FirstCalls, MAZE, Owner};
use crate::program::syntax::grammar::Grammar;
use crate::program::syntax::node::Node;
use crate::program::syntax::roles::{Parameter, Role};
use crate::program::syntax::shapes::shape;
use crate::program::syntax::source::{Edit, Source};
use crate::program::syntax::tree::nodes;

static GRAMMAR: Grammar = Grammar {
    parser: || tree_sitter_python::LANGUAGE.into(),
    names: OnceLock::new(),
    functions: &["function_definition"],
    unprobed: &[],
    statements: &[
        "expression_statement",
        "return_statement",
        "break_statement",
        "continue_statement",
        "raise_statement",
        "delete_statement",
        "assert_statement",
        "pass_statement",
    ],
    calls: &["call"],
    lists: &["list", "tuple"],
    strings: &["string"],
};

pub(super) struct Python;

impl Dialect for Python {
    fn grammar(&self) -> &'static Grammar {
        &GRAMMAR
    }

    fn has_entry(&self, source: &Source) -> bool {
        calls_at_top_level(source)
    }

    fn allows_two_entries(&self) -> bool {
        true
    }

    fn probes(&self) -> Option<&dyn ProbeSyntax> {
        None
    }

    fn draws_lots(&self, source: &Source) -> bool {
        source
            .all(&["import_statement", "import_from_statement"])
            .flat_map(nodes)
            .any(|name| source.of(name) == "random")
    }

    fn words(&self) -> Words {
        Words {
            and: "and",
            or: "or",
            not: "not ",
            truths: ["False", "True"],
            has_braces: false,
            has_references: false,
            dead_end: None,
            copy: Some("{}[:]"),
            printers: &["print", "pprint"],
            usual: &["return", "elif", "else", "while", "def"],
        }
    }

    fn is_typed(&self) -> bool {
        false
    }

    fn caller(&self, caller: &Caller, source: &Source) -> Option<Vec<Edit>> {
        let blank = format!("[[0] * {} for _ in range({})]", caller.cols, caller.rows);
        let value = |parameter: &Parameter| match parameter.role {
            Role::Maze => MAZE.to_owned(),
            Role::Table => blank.clone(),
            Role::False => "False".to_owned(),
            Role::Text => "''".to_owned(),
            Role::List => "[]".to_owned(),
            Role::Set => "set()".to_owned(),
            role => format!("({})", caller.numbers(role).unwrap_or_default()),
        };
        let maze = caller.maze().map(|_| format!("{MAZE} = {blank}; {MAZE}[0][0]; ")).unwrap_or_default();
        // A class's static method may be called on an object as well.
        Some(vec![Edit::insert(source.text.len(), format!("\n{maze}print({})\n", caller.call("", value)))])
    }

    fn first_calls(&self, first: &FirstCalls, source: &Source) -> Edit {
        Edit::insert(source.text.len(), format!("\n{}\n", first.calls.join("\n")))
    }

    /// A static method may be called on an object as well.
    fn receiver(&self, owner: &Owner) -> String {
        format!("{}().", owner.name)
    }

    fn place_of_error(&self, places: &[Location]) -> Option<Location> {
        places.last().copied()
    }

    fn extents(&self, grid: &str, _cell: &str, _source: &Source) -> Option<[String; 2]> {
        Some([format!("len({grid})"), format!("len({grid}[0])")])
    }

    fn grids(&self) -> &dyn GridSyntax {
        self
    }

    fn labs(&self) -> &dyn LabSyntax {
        self
    }

    fn is_syntax_error(&self, stderr: &str) -> bool {
        ["SyntaxError", "IndentationError", "TabError"].iter().any(|name| stderr.contains(name))
    }

    #[cfg(feature = "programs")]
    fn find_toolchain(&self) -> Result<Box<dyn Toolchain>, &'static str> {
        Ok(Box::new(super::python_tools::Interpreter::find().ok_or("python3 (3.9+)")?))
    }

    fn stack_errors(&self) -> &'static [&'static str] {
        &["RecursionError"]
    }

    fn own_frames(&self) -> &'static [&'static str] {
        &["<frozen "]
    }

    fn signs_of_bad_index(&self) -> &'static [&'static str] {
        &["IndexError"]
    }

    fn counts_back_from_end(&self) -> bool {
        true
    }

    fn homework(&self) -> Homework {
        Homework {
            starter: OwnFile::new("solver.py", template!("assignment/starters/solver.py")),
            driver: OwnFile::new("driver.py", template!("assignment/starters/driver.py")),
            function: "find",
            command: "python solver.py",
            needs_mark: false,
            solution: OwnFile::new("maze.py", template!("doctor/maze.py")),
        }
    }
}

impl GridSyntax for Python {
    fn runtime(&self) -> &'static str {
        "_mazetrace_."
    }

    fn choice(&self, _grid: &WrittenGrid, test: &str, first: &str, second: &str) -> String {
        format!("({first} if {test} else {second})")
    }

    fn forms(&self, grid: &WrittenGrid) -> Vec<Vec<Edit>> {
        vec![in_place(grid, self, false)]
    }
}

impl LabSyntax for Python {
    fn is_changeable(&self, source: &Source, argument: Node) -> bool {
        let is_fixed = ["keyword_argument", "list_splat", "dictionary_splat", "lambda", "float", "none"];
        !shape(source, argument).is_constant() && !is_fixed.contains(&argument.kind())
    }

    fn stand_in(&self, _result_type: &str) -> String {
        "pass".to_owned()
    }

    fn in_place_of(&self, _call: &str) -> Option<String> {
        Some("()".to_owned())
    }

    fn declare(&self, Given { name, value, .. }: &Given) -> String {
        format!("{name} = {value}")
    }

    fn print_text(&self, literal: &str) -> String {
        format!("print({literal}, end=\"\")")
    }

    fn print_value(&self, expression: &str, _type_name: &str) -> String {
        format!("print(repr({expression}))")
    }

    fn trials(&self, trials: &Trials, _starter: &Source) -> String {
        format!("\n# {}\nif __name__ == \"__main__\":\n{}", trials.remark, trials.indented("    "))
    }
}
