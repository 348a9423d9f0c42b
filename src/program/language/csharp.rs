//! C#, built by the .NET SDK or else by Mono.

use std::sync::OnceLock;

use super::csharp_tools::{Dotnet, IMPLICIT_USINGS, Mono};
use super::dialect::{
    C_WORDS, Dialect, Homework, Import, OwnFile, Toolchain, Words, has_main_function, template, without_main,
};
use super::driven::{driven_class, opened_to_support, referring_to};
use super::lab_syntax::{Given, LabSyntax, Trials};
use crate::program::instrument::grid::{GridSyntax, WrittenGrid, in_place, narrowed_choice};
use crate::program::instrument::probes::{ProbeSyntax, Probed};
use crate::program::instrument::steady::with_seeded_generator;
use crate::program::project::{Location, Project};
use crate::program::syntax::caller::{Caller, FirstCalls, MAZE};
use crate::program::syntax::grammar::{BRACED_STATEMENTS, Grammar};
use crate::program::syntax::node::Node;
use crate::program::syntax::roles::{Parameter, Role};
use crate::program::syntax::source::{Around, Edit, Source};
use crate::program::syntax::tree::{ancestors, children};
use crate::program::syntax::variables::Variable;

static GRAMMAR: Grammar = Grammar {
    parser: || tree_sitter_c_sharp::LANGUAGE.into(),
    names: OnceLock::new(),
    functions: &[
        "method_declaration",
        "local_function_statement",
        "constructor_declaration",
        "lambda_expression",
        "anonymous_method_expression",
    ],
    unprobed: &["constructor_declaration", "lambda_expression"],
    statements: BRACED_STATEMENTS,
    calls: &["invocation_expression"],
    lists: &["initializer_expression", "collection_expression"],
    strings: &["string_literal", "verbatim_string_literal"],
};

const RUNTIME: &str = "global::MazetraceProbe.";

pub(super) struct CSharp;

/// Adds the implicit usings to a file that relies on them. Mono has no other way to be told.
fn implicit_usings(source: &Source) -> Option<Edit> {
    if source.has_tokens(&["using", "System", ";"]) || source.has_tokens(&["global", "using"]) {
        return None;
    }
    let first = children(source.root()).into_iter().find(|node| !node.kind().starts_with("preproc"))?;
    Some(Edit::insert(first.start_byte(), IMPLICIT_USINGS.map(|name| format!("using {name}; ")).concat()))
}

/// A class's name with its namespaces. `namespace Lab;` holds the rest of its file without standing around it.
fn full_name(source: &Source, class: Node) -> String {
    let around = ancestors(class).filter(|outer| outer.kind() == "namespace_declaration");
    let holders = [class].into_iter().chain(around).chain(source.all(&["file_scoped_namespace_declaration"]));
    let mut names: Vec<&str> =
        holders.filter_map(|each| each.child_by_field_name("name")).map(|name| source.of(name)).collect();
    names.reverse();
    names.join(".")
}

/// An empty grid of a type such as `char[,]`, `int[][]` or `string[]`.
fn blank(type_name: &str, Caller { rows, cols, .. }: &Caller) -> String {
    let element = type_name.split('[').next().unwrap_or_default();
    let row = match type_name.matches('[').count() {
        _ if type_name.contains(',') => return format!("new {element}[{rows}, {cols}]"),
        1 => format!("new string(' ', {cols})"),
        _ => format!("new {element}[{cols}]"),
    };
    format!("new[] {{{}}}", vec![row; *rows].join(", "))
}

fn argument(Parameter { type_name, role, .. }: &Parameter, caller: &Caller) -> String {
    let (numbers, element) =
        (caller.numbers(*role).unwrap_or_default(), type_name.split('[').next().unwrap_or_default());
    match role {
        Role::Maze => MAZE.to_owned(),
        Role::Table => blank(type_name, caller),
        Role::False => "false".to_owned(),
        Role::Text => "\"\"".to_owned(),
        Role::List if type_name.contains('[') && !type_name.contains('<') => {
            format!("new {element}[{}]", caller.rows * caller.cols)
        }
        Role::StartCell | Role::ExitCell if type_name.contains('[') => format!("new[] {{{numbers}}}"),
        Role::List | Role::Set | Role::StartCell | Role::ExitCell => {
            format!("new {}({numbers})", type_name.replace("IList", "List"))
        }
        _ => numbers,
    }
}

impl Dialect for CSharp {
    fn grammar(&self) -> &'static Grammar {
        &GRAMMAR
    }

    fn has_entry(&self, source: &Source) -> bool {
        source.all(&["global_statement"]).next().is_some() || has_main_function(source)
    }

    fn names_files(&self) -> bool {
        false
    }

    fn name_of_main(&self) -> &'static str {
        "Main"
    }

    fn allows_two_entries(&self) -> bool {
        false
    }

    fn probes(&self) -> Option<&dyn ProbeSyntax> {
        Some(self)
    }

    fn caller(&self, caller: &Caller, source: &Source) -> Option<Vec<Edit>> {
        let owner = caller.owner.as_ref()?;
        let maze = caller.maze().map(|Parameter { type_name, .. }| {
            let cell = if type_name.contains(',') { "[0, 0]" } else { "[0][0]" };
            format!("var {MAZE} = {}; object mazetrace_cell = {MAZE}{cell}; ", blank(type_name, caller))
        });
        let call = caller.managed_call(owner, |parameter| argument(parameter, caller));
        let main = format!("static void Main() {{ {}{call} }} ", maze.unwrap_or_default());
        Some(without_main(source, self.name_of_main()).chain([Edit::insert(owner.end, main)]).collect())
    }

    fn words(&self) -> Words {
        Words {
            dead_end: Some("throw null;"),
            copy: Some("{}.ToList()"),
            printers: &["Write", "WriteLine"],
            usual: &[
                "return",
                "else",
                "bool",
                "static",
                "Length",
                "GetLength",
                "Count",
                "Console",
                "WriteLine",
            ],
            ..C_WORDS
        }
    }

    fn usual_imports(&self) -> &'static [Import] {
        &[("using System.Collections.Generic;", &["List", "HashSet", "Dictionary", "Stack"])]
    }

    fn first_calls(&self, first: &FirstCalls, source: &Source) -> Edit {
        match first.end_of_class {
            Some(end) => Edit::insert(end, format!("static void Main() {{ {}}} ", first.statements())),
            None => Edit::insert(source.text.len(), format!("\n{}\n", first.statements())),
        }
    }

    /// Mono names a line near the right one.
    fn place_of_error(&self, _places: &[Location]) -> Option<Location> {
        None
    }

    fn extents(&self, grid: &str, cell: &str, _source: &Source) -> Option<[String; 2]> {
        Some(match cell.contains("][") {
            true => [format!("{grid}.Length"), format!("{grid}[0].Length")],
            false => [0, 1].map(|nth| format!("{grid}.GetLength({nth})")),
        })
    }

    fn grids(&self) -> &dyn GridSyntax {
        self
    }

    fn labs(&self) -> &dyn LabSyntax {
        self
    }

    fn adaptations(&self, project: &Project, source: &Source) -> Vec<Edit> {
        let mut edits = Vec::from_iter(implicit_usings(source));
        if source.is_support
            && let Some((holder, class)) = driven_class(project)
            && !holder.is_support
        {
            edits.extend(referring_to(&full_name(holder, class), project, source));
        } else if !source.is_support {
            edits.extend(opened_to_support(project, source));
        }
        edits
    }

    fn find_toolchain(&self) -> Result<Box<dyn Toolchain>, &'static str> {
        if let Some(dotnet) = Dotnet::find() {
            return Ok(Box::new(dotnet));
        }
        Ok(Box::new(Mono::find().ok_or(".NET SDK (dotnet) / Mono (mcs)")?))
    }

    fn stack_errors(&self) -> &'static [&'static str] {
        &["StackOverflowException", "Stack overflow"]
    }

    fn own_frames(&self) -> &'static [&'static str] {
        &["MazetraceProbe", "MazetraceHost", "System.Reflection."]
    }

    fn signs_of_bad_index(&self) -> &'static [&'static str] {
        &["IndexOutOfRange", "Index was out of range"]
    }

    fn homework(&self) -> Homework {
        Homework {
            starter: OwnFile::new("Solver.cs", template!("assignment/starters/Solver.cs")),
            driver: OwnFile::new("Driver.cs", template!("assignment/starters/Driver.cs")),
            function: "Find",
            command: "dotnet run Solver.cs",
            needs_mark: true,
            solution: OwnFile::new("Maze.cs", template!("doctor/Maze.cs")),
        }
    }
}

impl GridSyntax for CSharp {
    fn runtime(&self) -> &'static str {
        RUNTIME
    }

    fn choice(&self, grid: &WrittenGrid, test: &str, first: &str, second: &str) -> String {
        narrowed_choice(grid, test, first, second)
    }

    fn forms(&self, grid: &WrittenGrid) -> Vec<Vec<Edit>> {
        vec![in_place(grid, self, false)]
    }
}

/// An expression without the namespace `System`, if it is a member or a call.
fn member<'a>(source: &'a Source, node: Node) -> Option<&'a str> {
    let is_member = ["member_access_expression", "invocation_expression"].contains(&node.kind());
    is_member.then(|| source.of(node).trim_start_matches("System."))
}

impl ProbeSyntax for CSharp {
    fn without_chance(&self, source: &Source, node: Node) -> Option<Edit> {
        let is_generator = |declaration: Node| {
            declaration.child_by_field_name("type").is_some_and(|class| source.of(class) == "Random")
        };
        let stand_in = match member(source, node) {
            Some("Guid.NewGuid()") => format!("new global::System.Guid({RUNTIME}seed(), 0, 0, new byte[8])"),
            Some("Random.Shared") => format!("new global::System.Random({RUNTIME}seed())"),
            _ if node.kind() == "implicit_object_creation_expression"
                && ancestors(node).take(3).any(is_generator) =>
            {
                format!("new({RUNTIME}seed())")
            }
            _ => return with_seeded_generator(source, node, RUNTIME),
        };
        Some(source.replace_keeping_lines(node.byte_range(), stand_in))
    }

    fn without_clock(&self, source: &Source, node: Node) -> Option<Edit> {
        let stand_in = match member(source, node)? {
            "DateTime.Now" | "DateTime.UtcNow" => format!("{RUNTIME}now()"),
            "Environment.TickCount" => format!("{RUNTIME}clock()"),
            _ => return None,
        };
        Some(Edit::replace(node.byte_range(), stand_in))
    }

    fn allows_returning_void(&self) -> bool {
        false
    }

    fn around_body(&self, function: &Probed, _last_line: u32, end: &str) -> Around {
        let end = if function.result_type() == "void" { end } else { "" };
        Around {
            before: format!("{} try {{", function.managed_entry(RUNTIME, "object")),
            after: format!("{end} }} finally {{ {RUNTIME}leave(mazetrace_call); }}"),
        }
    }

    fn locals(&self, variables: &[Variable], _is_last: bool) -> String {
        Probed::managed_locals(variables, RUNTIME, "object")
    }

    fn shown(&self, function: &Probed, path: &str) -> Option<String> {
        function.root_of(path)?;
        Some(format!(
            "try {{ {RUNTIME}shown(\"{path}\", {path}); }} catch (global::System.NullReferenceException) {{}}"
        ))
    }

    fn give(&self, _function: &Probed, line: u32, value: Option<&str>) -> String {
        format!(
            "{RUNTIME}give(mazetrace_call, {line}{});",
            value.map(|value| format!(", {value}")).unwrap_or_default()
        )
    }

    /// The body has the arrow in it, and a semicolon follows.
    fn expression_body<'a>(&self, function: &Probed<'a>, body: Node<'a>) -> (Node<'a>, usize) {
        (children(body).pop().unwrap_or(body), function.node.end_byte())
    }
}

/// Spells a list, and the lists in it, for a starter.
const SHOW: &str = "
    static string Show(object value)
    {
        var items = value as System.Collections.IEnumerable;
        if (items == null || value is string) return value + \"\";
        var shown = new System.Collections.Generic.List<string>();
        foreach (object item in items) shown.Add(Show(item));
        return \"[\" + string.Join(\", \", shown) + \"]\";
    }
";

impl LabSyntax for CSharp {
    fn is_changeable(&self, _source: &Source, argument: Node) -> bool {
        let kinds =
            ["array_creation_expression", "implicit_array_creation_expression", "object_creation_expression"];
        kinds.contains(&argument.kind()) || GRAMMAR.calls.contains(&argument.kind())
    }

    fn stand_in(&self, result_type: &str) -> String {
        match result_type {
            "void" => String::new(),
            "bool" => "return false;".to_owned(),
            "int" | "long" | "double" => "return 0;".to_owned(),
            _ => format!("return default({result_type});"),
        }
    }

    fn in_place_of(&self, call: &str) -> Option<String> {
        Some(format!("(int.Parse(\"\") > 0 ? {call} : {call})"))
    }

    fn declare(&self, Given { name, value, .. }: &Given) -> String {
        format!("var {name} = {value};")
    }

    fn print_text(&self, literal: &str) -> String {
        format!("System.Console.Write({literal});")
    }

    fn print_value(&self, expression: &str, type_name: &str) -> String {
        match type_name.contains(['[', '<']) {
            true => format!("System.Console.WriteLine(Show({expression}));"),
            false => format!("System.Console.WriteLine({expression});"),
        }
    }

    fn starts_in_a_class(&self) -> bool {
        true
    }

    fn trials(&self, trials: &Trials, _starter: &Source) -> String {
        let (body, show) = (trials.indented("        "), if trials.uses("(Show(") { SHOW } else { "" });
        format!("    // {}\n    static void Main()\n    {{\n{body}    }}\n{show}", trials.remark)
    }
}
