//! JavaScript.

use std::sync::OnceLock;

#[cfg(feature = "programs")]
use super::dialect::Toolchain;
use super::dialect::{C_WORDS, Dialect, Homework, OwnFile, Words, calls_at_top_level, template};
use super::javascript_modules::module_kind;
use super::lab_syntax::{Given, LabSyntax, Trials};
use crate::program::instrument::grid::{GridSyntax, WrittenGrid, in_place};
use crate::program::instrument::probes::{ProbeSyntax, Probed};
use crate::program::project::Project;
use crate::program::syntax::caller::{Caller, FirstCalls, MAZE};
use crate::program::syntax::functions::parameters;
use crate::program::syntax::grammar::{BRACED_STATEMENTS, Grammar};
use crate::program::syntax::node::Node;
use crate::program::syntax::roles::{Parameter, Role};
use crate::program::syntax::source::{Around, Edit, Source};
use crate::program::syntax::tree::nodes;
use crate::program::syntax::variables::Variable;

static GRAMMAR: Grammar = Grammar {
    parser: || tree_sitter_javascript::LANGUAGE.into(),
    names: OnceLock::new(),
    functions: &[
        "function_declaration",
        "method_definition",
        "function_expression",
        "arrow_function",
        "generator_function_declaration",
        "generator_function",
    ],
    unprobed: &["generator_function_declaration", "generator_function"],
    statements: BRACED_STATEMENTS,
    calls: &["call_expression"],
    lists: &["array"],
    strings: &["string", "template_string"],
};

const RUNTIME: &str = "_mazetrace_.";

pub(super) struct JavaScript;

impl Dialect for JavaScript {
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
        Some(self)
    }

    fn draws_lots(&self, source: &Source) -> bool {
        source.has_tokens(&["Math", ".", "random"])
    }

    fn is_typed(&self) -> bool {
        false
    }

    fn caller(&self, caller: &Caller, source: &Source) -> Option<Vec<Edit>> {
        let blank = format!("Array.from(Array({}), () => Array({}).fill(0))", caller.rows, caller.cols);
        let value = |parameter: &Parameter| match parameter.role {
            Role::Maze => MAZE.to_owned(),
            Role::Table => blank.clone(),
            Role::False => "false".to_owned(),
            Role::Text => "''".to_owned(),
            Role::List => "[]".to_owned(),
            Role::Set => "new Set()".to_owned(),
            role @ (Role::StartCell | Role::ExitCell) => {
                let pair = caller.numbers(role).unwrap_or_default();
                format!("((x, y) => Object.assign([x, y], {{x, y, row: x, col: y}}))({pair})")
            }
            role => caller.numbers(role).unwrap_or_default(),
        };
        let maze =
            caller.maze().map(|_| format!("const {MAZE} = {blank}; {MAZE}[0][0]; ")).unwrap_or_default();
        Some(vec![Edit::insert(
            source.text.len(),
            format!("\n;{maze}console.log({});\n", caller.call("new ", value)),
        )])
    }

    fn words(&self) -> Words {
        Words {
            copy: Some("[...{}]"),
            printers: &["log", "write", "table", "alert"],
            usual: &["return", "else", "function", "const"],
            ..C_WORDS
        }
    }

    fn first_calls(&self, first: &FirstCalls, source: &Source) -> Edit {
        Edit::insert(source.text.len(), format!("\n;{}\n", first.statements()))
    }

    fn extents(&self, grid: &str, _cell: &str, _source: &Source) -> Option<[String; 2]> {
        Some([format!("{grid}.length"), format!("{grid}[0].length")])
    }

    fn grids(&self) -> &dyn GridSyntax {
        self
    }

    fn labs(&self) -> &dyn LabSyntax {
        self
    }

    fn own_files(&self, project: &Project) -> Vec<OwnFile> {
        vec![
            OwnFile::new("package.json", format!(r#"{{"type": "{}"}}"#, module_kind(project))),
            OwnFile::new("mazetrace/host.cjs", template!("probes/host.cjs")),
            OwnFile::new("mazetrace/habits.cjs", template!("probes/habits.cjs")),
            OwnFile::new("mazetrace/grids.cjs", template!("probes/grids.cjs")),
            OwnFile::new("mazetrace/values.cjs", template!("probes/values.cjs")),
            OwnFile::new("mazetrace/state.cjs", template!("probes/state.cjs")),
            OwnFile::new("mazetrace/probe.cjs", template!("probes/probe.cjs")),
        ]
    }

    fn is_syntax_error(&self, stderr: &str) -> bool {
        stderr.contains("SyntaxError")
    }

    #[cfg(feature = "programs")]
    fn find_toolchain(&self) -> Result<Box<dyn Toolchain>, &'static str> {
        Ok(Box::new(super::javascript_tools::NodeJs::find().ok_or("node (16+)")?))
    }

    fn stack_errors(&self) -> &'static [&'static str] {
        &["RangeError: Maximum call stack size exceeded"]
    }

    fn own_frames(&self) -> &'static [&'static str] {
        &["node:internal"]
    }

    fn signs_of_bad_index(&self) -> &'static [&'static str] {
        &["properties of undefined", "property '"]
    }

    fn homework(&self) -> Homework {
        Homework {
            starter: OwnFile::new("solver.js", template!("assignment/starters/solver.js")),
            driver: OwnFile::new("driver.js", template!("assignment/starters/driver.js")),
            function: "find",
            command: "node solver.js",
            needs_mark: false,
            solution: OwnFile::new("maze.js", template!("doctor/maze.js")),
        }
    }
}

impl GridSyntax for JavaScript {
    fn runtime(&self) -> &'static str {
        RUNTIME
    }

    fn forms(&self, grid: &WrittenGrid) -> Vec<Vec<Edit>> {
        vec![in_place(grid, self, false)]
    }
}

/// The variables that a parameter brings in, also by a pattern such as `{x, y}`.
fn variables(parameter: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    let pattern = parameter.child_by_field_name("left").unwrap_or(parameter);
    nodes(pattern)
        .filter(|node| matches!(node.kind(), "identifier" | "shorthand_property_identifier_pattern"))
}

impl ProbeSyntax for JavaScript {
    fn around_body(&self, function: &Probed, _last_line: u32, end: &str) -> Around {
        let names: Vec<&str> = parameters(function.node)
            .into_iter()
            .flat_map(variables)
            .map(|name| function.source.of(name))
            .collect();
        let names = function.or_receiver(names.join(","));
        Around {
            before: format!(
                "const mazetrace_call = {RUNTIME}enter({}, {{{}}}); try {{",
                function.number,
                if names == "this" { "this: this" } else { &names }
            ),
            after: format!(";{end} }} finally {{ {RUNTIME}leave(mazetrace_call); }}"),
        }
    }

    fn locals(&self, variables: &[Variable], _is_last: bool) -> String {
        let names: Vec<&str> = variables.iter().map(|each| each.name.as_str()).collect();
        format!("{RUNTIME}locals(() => ({{{}}}));", names.join(","))
    }

    /// A name that stands for nothing may be a field. The runtime catches what fails.
    fn shown(&self, _function: &Probed, path: &str) -> Option<String> {
        let read = format!(
            "try {{ return {path}; }} catch (none) {{ if (\"{path}\" in this) return this[\"{path}\"]; throw none; }}"
        );
        (!path.contains('-')).then(|| format!("{RUNTIME}shown(\"{path}\", () => {{ {read} }});"))
    }

    fn give(&self, _function: &Probed, line: u32, value: Option<&str>) -> String {
        format!("{RUNTIME}give(mazetrace_call, {line}, {});", value.unwrap_or("void 0"))
    }

    fn around_value(&self, _function: &Probed, line: u32) -> Around {
        Around {
            before: format!("{{ return {RUNTIME}give(mazetrace_call, {line}, ("),
            after: ")); }".to_owned(),
        }
    }
}

impl LabSyntax for JavaScript {
    fn is_changeable(&self, _source: &Source, argument: Node) -> bool {
        ["array", "object", "new_expression", "call_expression", "identifier"].contains(&argument.kind())
    }

    fn stand_in(&self, _result_type: &str) -> String {
        String::new()
    }

    fn in_place_of(&self, _call: &str) -> Option<String> {
        Some("[]".to_owned())
    }

    fn declare(&self, Given { name, value, .. }: &Given) -> String {
        format!("const {name} = {value};")
    }

    fn print_text(&self, literal: &str) -> String {
        format!("process.stdout.write({literal});")
    }

    fn print_value(&self, expression: &str, _type_name: &str) -> String {
        format!("console.log({expression});")
    }

    fn trials(&self, trials: &Trials, _starter: &Source) -> String {
        format!(
            "// {}\nfunction trySamples() {{\n{}}}\n\ntrySamples();\n",
            trials.remark,
            trials.indented("  ")
        )
    }
}
