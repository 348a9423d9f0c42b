//! Java.

use std::sync::OnceLock;

use super::dialect::{C_WORDS, Dialect, Homework, Import, OwnFile, Toolchain, Words, template, without_main};
use super::driven::{driven_class, opened_to_support, referring_to};
use super::java_classes::{main_class, own_package, package};
use super::java_tools::Jdk;
use super::lab_syntax::{Given, LabSyntax, Trials};
use crate::program::instrument::grid::{GridSyntax, WrittenGrid, in_place, narrowed_choice};
use crate::program::instrument::probes::{ProbeSyntax, Probed};
use crate::program::instrument::steady::with_seeded_generator;
use crate::program::project::Project;
use crate::program::syntax::caller::{Caller, FirstCalls, MAZE};
use crate::program::syntax::grammar::{BRACED_STATEMENTS, Grammar};
use crate::program::syntax::node::Node;
use crate::program::syntax::roles::{Parameter, Role};
use crate::program::syntax::source::{Around, Edit, Source};
use crate::program::syntax::tree::children;
use crate::program::syntax::variables::Variable;

static GRAMMAR: Grammar = Grammar {
    parser: || tree_sitter_java::LANGUAGE.into(),
    names: OnceLock::new(),
    functions: &["method_declaration", "constructor_declaration", "lambda_expression"],
    unprobed: &["constructor_declaration", "lambda_expression"],
    statements: BRACED_STATEMENTS,
    calls: &["method_invocation"],
    lists: &["array_initializer"],
    strings: &["string_literal"],
};

const RUNTIME: &str = "mazetrace.Probe.";

pub(super) struct Java;

/// An empty grid of a type such as `char[][]`, `String[]` or `List<List<Integer>>`.
fn blank(type_name: &str, Caller { rows, cols, .. }: &Caller) -> String {
    let element = type_name.split('[').next().unwrap_or_default().trim();
    if type_name.contains('<') {
        let zeros = [("Character", "' '"), ("Boolean", "false"), ("String", "\"\"")];
        let zero = zeros.iter().find(|(name, _)| type_name.contains(name)).map_or("0", |(_, zero)| zero);
        let row = format!("new java.util.ArrayList<>(java.util.Collections.nCopies({cols}, {zero}))");
        format!("new java.util.ArrayList<>(java.util.Arrays.asList({}))", vec![row; *rows].join(", "))
    } else if type_name.matches('[').count() == 1 {
        format!("java.util.Collections.nCopies({rows}, \"{}\").toArray(new String[0])", " ".repeat(*cols))
    } else {
        format!("new {element}[{rows}][{cols}]")
    }
}

fn argument(Parameter { type_name, role, .. }: &Parameter, caller: &Caller) -> String {
    let (numbers, element) =
        (caller.numbers(*role).unwrap_or_default(), type_name.split('[').next().unwrap_or_default());
    match role {
        Role::Maze => MAZE.to_owned(),
        Role::Table => blank(type_name, caller),
        Role::False => "false".to_owned(),
        Role::Text => "\"\"".to_owned(),
        Role::Set => "new java.util.HashSet<>()".to_owned(),
        Role::List if type_name.contains('[') && !type_name.contains('<') => {
            format!("new {element}[{}]", caller.rows * caller.cols)
        }
        Role::List if type_name.starts_with("List") => "new java.util.ArrayList<>()".to_owned(),
        Role::StartCell | Role::ExitCell if type_name.contains('[') => format!("new int[] {{{numbers}}}"),
        Role::List | Role::StartCell | Role::ExitCell => format!("new {type_name}({numbers})"),
        _ => numbers,
    }
}

impl Dialect for Java {
    fn grammar(&self) -> &'static Grammar {
        &GRAMMAR
    }

    fn has_entry(&self, source: &Source) -> bool {
        main_class(source).is_some()
    }

    fn names_files(&self) -> bool {
        false
    }

    fn allows_two_entries(&self) -> bool {
        true
    }

    fn probes(&self) -> Option<&dyn ProbeSyntax> {
        Some(self)
    }

    fn caller(&self, caller: &Caller, source: &Source) -> Option<Vec<Edit>> {
        let owner = caller.owner.as_ref()?;
        let maze = caller.maze().map(|Parameter { type_name, .. }| {
            let cell = if type_name.contains('<') {
                ".get(0).get(0)"
            } else if type_name.matches('[').count() == 1 {
                "[0].charAt(0)"
            } else {
                "[0][0]"
            };
            format!(
                "{type_name} {MAZE} = {}; Object mazetrace_cell = {MAZE}{cell}; ",
                blank(type_name, caller)
            )
        });
        let call = caller.managed_call(owner, |parameter| argument(parameter, caller));
        let main = format!(
            "public static void main(String[] mazetrace_words) throws Exception {{ {}{call} }} ",
            maze.unwrap_or_default()
        );
        Some(without_main(source, self.name_of_main()).chain([Edit::insert(owner.end, main)]).collect())
    }

    fn words(&self) -> Words {
        Words {
            dead_end: Some("throw null;"),
            copy: Some("new ArrayList<>({})"),
            printers: &["print", "println", "printf"],
            usual: &["return", "else", "boolean", "static", "length", "size", "String", "System", "println"],
            ..C_WORDS
        }
    }

    fn usual_imports(&self) -> &'static [Import] {
        &[(
            "import java.util.*;",
            &["List", "ArrayList", "Arrays", "Set", "HashSet", "Map", "HashMap", "Stack", "Scanner"],
        )]
    }

    fn first_calls(&self, first: &FirstCalls, source: &Source) -> Edit {
        let head = "public static void main(String[] mazetrace_words) throws Exception";
        Edit::insert(
            first.end_of_class.unwrap_or(source.text.len()),
            format!("{head} {{ {}}} ", first.statements()),
        )
    }

    fn extents(&self, grid: &str, cell: &str, _source: &Source) -> Option<[String; 2]> {
        cell.contains("][").then(|| [format!("{grid}.length"), format!("{grid}[0].length")])
    }

    fn grids(&self) -> &dyn GridSyntax {
        self
    }

    fn labs(&self) -> &dyn LabSyntax {
        self
    }

    /// Eclipse adds it to every project. In a module, our probes' package would be out of reach.
    fn ignores(&self, name: &str) -> bool {
        name == "module-info.java"
    }

    fn adaptations(&self, project: &Project, source: &Source) -> Vec<Edit> {
        if !source.is_support {
            return opened_to_support(project, source);
        }
        let name = driven_class(project)
            .and_then(|(holder, class)| Some(holder.of(class.child_by_field_name("name")?)));
        let mut edits = name.map(|name| referring_to(name, project, source)).unwrap_or_default();
        if let (None, Some(package)) = (own_package(source), package(project, source)) {
            edits.push(Edit::insert(0, format!("package {package}; ")));
        }
        edits
    }

    /// A file is named after its public class.
    fn required_name(&self, source: &Source) -> Option<String> {
        let is_public = |node: &Node| {
            node.parent().is_some_and(|parent| parent.kind() == "program")
                && node.child(0).is_some_and(|first| source.of(first).contains("public"))
        };
        let mut types = source.all(&[
            "class_declaration",
            "record_declaration",
            "enum_declaration",
            "interface_declaration",
        ]);
        Some(format!("{}.java", source.of(types.find(is_public)?.child_by_field_name("name")?)))
    }

    fn find_toolchain(&self) -> Result<Box<dyn Toolchain>, &'static str> {
        Ok(Box::new(Jdk::find().ok_or("JDK (java, javac)")?))
    }

    fn stack_errors(&self) -> &'static [&'static str] {
        &["StackOverflowError"]
    }

    fn own_frames(&self) -> &'static [&'static str] {
        &[
            "at mazetrace.",
            "jdk.internal.reflect.",
            "sun.reflect.",
            "reflect.Method.invoke",
            "lang.Thread.run",
        ]
    }

    fn signs_of_bad_index(&self) -> &'static [&'static str] {
        &["IndexOutOfBounds"]
    }

    fn homework(&self) -> Homework {
        Homework {
            starter: OwnFile::new("Solver.java", template!("assignment/starters/Solver.java")),
            driver: OwnFile::new("Driver.java", template!("assignment/starters/Driver.java")),
            function: "find",
            command: "javac -encoding UTF-8 Solver.java\njava Solver",
            needs_mark: false,
            solution: OwnFile::new("Maze.java", template!("doctor/Maze.java")),
        }
    }
}

impl GridSyntax for Java {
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

/// The class and the name of a method that is called, as `Math` and `random`.
fn static_call<'a>(source: &'a Source, node: Node) -> Option<(&'a str, &'a str)> {
    let part = |field: &str| Some(source.of(node.child_by_field_name(field)?));
    (node.kind() == "method_invocation").then_some(())?;
    Some((part("object")?.rsplit('.').next()?, part("name")?))
}

impl ProbeSyntax for Java {
    fn without_chance(&self, source: &Source, node: Node) -> Option<Edit> {
        match static_call(source, node) {
            Some(("Math", "random")) => {
                Some(source.replace_keeping_lines(node.byte_range(), format!("{RUNTIME}random()")))
            }
            Some(("Collections", "shuffle"))
                if children(node.child_by_field_name("arguments")?).len() == 1 =>
            {
                Some(Edit::insert(node.end_byte() - 1, format!(", new java.util.Random({RUNTIME}seed())")))
            }
            _ => with_seeded_generator(source, node, RUNTIME),
        }
    }

    fn without_clock(&self, source: &Source, node: Node) -> Option<Edit> {
        let ticks_in_a_millisecond = match static_call(source, node)? {
            ("System", "currentTimeMillis") => 1,
            ("System", "nanoTime") => 1_000_000,
            _ => return None,
        };
        Some(
            source.replace_keeping_lines(
                node.byte_range(),
                format!("{RUNTIME}clock({ticks_in_a_millisecond})"),
            ),
        )
    }

    fn allows_returning_void(&self) -> bool {
        false
    }

    fn around_body(&self, function: &Probed, _last_line: u32, end: &str) -> Around {
        // `if (true)` keeps Java from calling the last probe unreachable.
        let (block, end) = if function.result_type() == "void" { ("if (true) {", end) } else { ("{", "") };
        Around {
            before: format!("{} try {{ {block}", function.managed_entry(RUNTIME, "Object")),
            after: format!("}} {end} }} finally {{ {RUNTIME}leave(mazetrace_call); }}"),
        }
    }

    fn locals(&self, variables: &[Variable], _is_last: bool) -> String {
        Probed::managed_locals(variables, RUNTIME, "Object")
    }

    fn around_last(&self, function: &Probed, declares: bool, locals: &str) -> Option<Around> {
        let (before, after) = if declares { ("", "") } else { ("if (true) { ", " }") };
        (function.result_type() == "void")
            .then(|| Around { before: before.to_owned(), after: format!("{after} {locals}") })
    }

    fn shown(&self, function: &Probed, path: &str) -> Option<String> {
        function.root_of(path)?;
        Some(format!(
            "try {{ {RUNTIME}shown(\"{path}\", {path}); }} catch (NullPointerException mazetrace_none) {{}}"
        ))
    }

    fn give(&self, _function: &Probed, line: u32, value: Option<&str>) -> String {
        format!(
            "{RUNTIME}give(mazetrace_call, {line}{});",
            value.map(|value| format!(", {value}")).unwrap_or_default()
        )
    }
}

impl LabSyntax for Java {
    fn is_changeable(&self, _source: &Source, argument: Node) -> bool {
        ["array_creation_expression", "object_creation_expression", "method_invocation"]
            .contains(&argument.kind())
    }

    fn stand_in(&self, result_type: &str) -> String {
        match result_type {
            "void" => "",
            "boolean" => "return false;",
            "byte" | "short" | "char" | "int" | "long" | "float" | "double" => "return 0;",
            _ => "return null;",
        }
        .to_owned()
    }

    fn in_place_of(&self, call: &str) -> Option<String> {
        Some(format!("(true ? null : {call})"))
    }

    fn declare(&self, Given { name, type_name, value }: &Given) -> String {
        format!("{type_name} {name} = {value};")
    }

    fn print_text(&self, literal: &str) -> String {
        format!("System.out.print({literal});")
    }

    fn print_value(&self, expression: &str, type_name: &str) -> String {
        match () {
            () if type_name.ends_with("[][]") => {
                format!("System.out.println(java.util.Arrays.deepToString({expression}));")
            }
            () if type_name.ends_with(']') => {
                format!("System.out.println(java.util.Arrays.toString({expression}));")
            }
            () => format!("System.out.println({expression});"),
        }
    }

    fn starts_in_a_class(&self) -> bool {
        true
    }

    fn trials(&self, trials: &Trials, _starter: &Source) -> String {
        let head = "public static void main(String[] args) throws Exception";
        format!("    // {}\n    {head} {{\n{}    }}\n", trials.remark, trials.indented("        "))
    }
}
