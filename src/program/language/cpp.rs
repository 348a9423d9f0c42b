//! C++. What it shares with C is in `native`.

use super::dialect::{
    C_WORDS, Dialect, Homework, Import, Look, OwnFile, Toolchain, Words, has_main_function, template,
};
use super::lab_syntax::{Given, LabSyntax, Trials};
use super::native_tools::{Compiler, Wanted};
use super::{native, native_caller, native_values};
use crate::program::instrument::grid::{GridSyntax, WrittenGrid};
use crate::program::instrument::native_grid::NativeGrid;
use crate::program::instrument::probes::{ProbeSyntax, Probed};
use crate::program::project::Project;
use crate::program::syntax::boards::BoardSite;
use crate::program::syntax::caller::{Caller, FirstCalls, Owner};
use crate::program::syntax::functions::is_constexpr;
use crate::program::syntax::grammar::Grammar;
use crate::program::syntax::node::Node;
use crate::program::syntax::source::{Around, Edit, Source};
use crate::program::syntax::tree::nodes;
use crate::program::syntax::variables::Variable;

static GRAMMAR: Grammar = native::grammar(|| tree_sitter_cpp::LANGUAGE.into());

/// C++17, C++20 and C++14. Visual Studio and Apple's clang take the last unless they are told otherwise, and there
/// a global may be called `visit`, `size` or `data` after `using namespace std`.
const STANDARDS: &[&str] = &["-std=gnu++17", "-std=gnu++2a", "-std=gnu++14"];

pub(super) struct Cpp;

impl Dialect for Cpp {
    fn grammar(&self) -> &'static Grammar {
        &GRAMMAR
    }

    fn has_entry(&self, source: &Source) -> bool {
        has_main_function(source)
    }

    fn allows_two_entries(&self) -> bool {
        false
    }

    fn probes(&self) -> Option<&dyn ProbeSyntax> {
        Some(self)
    }

    fn caller(&self, caller: &Caller, source: &Source) -> Option<Vec<Edit>> {
        Some(native_caller::edits(caller, source))
    }

    fn words(&self) -> Words {
        Words { has_references: true, ..C_WORDS }
    }

    fn usual_imports(&self) -> &'static [Import] {
        &[
            ("using namespace std;", &["cout", "cin", "endl", "vector", "string", "pair"]),
            ("#include <vector>", &["vector"]),
            ("#include <iostream>", &["cout", "cin"]),
            ("#include <string>", &["string"]),
            ("#include <set>", &["set"]),
            ("#include <stack>", &["stack"]),
        ]
    }

    fn extents(&self, grid: &str, _cell: &str, source: &Source) -> Option<[String; 2]> {
        let is_vector =
            source.all(&["declaration", "parameter_declaration", "field_declaration"]).any(|declared| {
                let has = |word: &str| nodes(declared).any(|node| source.of(node) == word);
                has("vector") && has(grid.rsplit(['.', '>']).next().unwrap_or(grid))
            });
        is_vector.then(|| [format!("(int){grid}.size()"), format!("(int){grid}[0].size()")])
    }

    fn grids(&self) -> &dyn GridSyntax {
        self
    }

    fn labs(&self) -> &dyn LabSyntax {
        self
    }

    fn first_calls(&self, first: &FirstCalls, source: &Source) -> Edit {
        native_caller::main(&first.statements(), source)
    }

    fn shares_stored_lists(&self) -> bool {
        false
    }

    fn receiver(&self, owner: &Owner) -> String {
        format!("{}{}", owner.name, if owner.is_static { "::" } else { "()." })
    }

    fn board_probe(&self, number: usize, site: &BoardSite, look: Look) -> String {
        let count = site.declared_length.as_ref().map(|count| format!(", {count}")).unwrap_or_default();
        let list = format!("mazetrace_board({}{count}, {})", site.expression, site.indices);
        native_values::list(number, site, look, &list)
    }

    fn header_extensions(&self) -> &'static [&'static str] {
        native::HEADERS
    }

    fn adaptations(&self, project: &Project, source: &Source) -> Vec<Edit> {
        native::adaptations(project, source)
    }

    fn own_files(&self, _project: &Project) -> Vec<OwnFile> {
        native::own_files()
    }

    fn find_toolchain(&self) -> Result<Box<dyn Toolchain>, &'static str> {
        let commands = &["g++", "c++", "clang++"];
        let wanted = Wanted { commands, language: "c++", standards: STANDARDS, options: Vec::new() };
        Ok(Box::new(Compiler::find(&wanted).ok_or("g++ / clang++")?))
    }

    fn signs_of_bad_index(&self) -> &'static [&'static str] {
        &["__n < this->size()", "out_of_range", "index out of"]
    }

    fn homework(&self) -> Homework {
        Homework {
            starter: OwnFile::new("solver.cpp", template!("assignment/starters/solver.cpp")),
            driver: OwnFile::new("driver.cpp", template!("assignment/starters/driver.cpp")),
            function: "find",
            command: "g++ solver.cpp -o solver\n./solver",
            needs_mark: true,
            solution: OwnFile::new("maze.cpp", template!("doctor/maze.cpp")),
        }
    }
}

impl GridSyntax for Cpp {
    fn runtime(&self) -> &'static str {
        native::RUNTIME
    }

    fn forms(&self, grid: &WrittenGrid) -> Vec<Vec<Edit>> {
        NativeGrid { grid, syntax: self, needs_constants: false }.forms()
    }
}

impl ProbeSyntax for Cpp {
    fn around_body(&self, function: &Probed, last_line: u32, end: &str) -> Around {
        // The templates of probe.h tell which of these really are whole numbers.
        let numbers = native::whole_numbers(function, |type_name| type_name != "bool");
        let probes = native::around_body(
            function,
            &numbers,
            |name| format!("mazetrace_whole({name}, 0)"),
            last_line,
            end,
        );
        match function
            .node
            .child_by_field_name("body")
            .filter(|_| is_constexpr(function.source, function.node))
        {
            // The compiler runs a copy of the body. The probes stand in a lambda, which need not be constant.
            Some(body) => Around {
                before: format!(
                    "if (__builtin_is_constant_evaluated()) {} else return [&]() -> {} {{ {}",
                    function.source.on_one_line(body),
                    function.result_type(),
                    probes.before
                ),
                after: format!("{} }}();", probes.after),
            },
            None => probes,
        }
    }

    fn without_chance(&self, source: &Source, node: Node) -> Option<Edit> {
        native::without_chance(source, node)
    }

    fn locals(&self, variables: &[Variable], is_last: bool) -> String {
        native_values::locals(variables, is_last)
    }

    fn shown(&self, function: &Probed, path: &str) -> Option<String> {
        native_values::shown(function, path)
    }

    fn give(&self, function: &Probed, line: u32, value: Option<&str>) -> String {
        match value {
            Some(value) if function.tells_values => {
                native_values::result(function, value) + &native::give(line, "'o'", "0")
            }
            Some(value) => format!("mazetrace_value(mazetrace_call, {line}, {value}, 0);"),
            None => native::give(line, "'n'", "0"),
        }
    }
}

/// Prints a list, and the lists in it, for a starter.
const SHOW: &str = "\
template <class T> auto show(const T &value, int) -> decltype(std::cout << value, void()) { std::cout << value; }
template <class T> void show(const T &items, long) {
    const char *comma = \"\";
    std::cout << \"{\";
    for (const auto &item : items) std::cout << comma, show(item, 0), comma = \", \";
    std::cout << \"}\";
}

";

impl LabSyntax for Cpp {
    fn is_changeable(&self, source: &Source, argument: Node) -> bool {
        let is_array = source.of(argument).starts_with('(');
        ["compound_literal_expression", "call_expression"].contains(&argument.kind()) && !is_array
    }

    fn lasting(&self, argument: &str) -> String {
        format!("*new auto({argument})")
    }

    fn has_sets_in_braces(&self) -> bool {
        false
    }

    fn stand_in(&self, result_type: &str) -> String {
        match result_type {
            "void" => "",
            "bool" => "return false;",
            _ if native_values::is_whole(result_type) => "return 0;",
            _ => "return {};",
        }
        .to_owned()
    }

    fn declare(&self, Given { name, value, .. }: &Given) -> String {
        format!("auto {name} = {value};")
    }

    fn print_text(&self, literal: &str) -> String {
        format!("std::cout << {literal};")
    }

    fn print_value(&self, expression: &str, type_name: &str) -> String {
        match () {
            () if type_name.contains("pair") || type_name.contains("map") => {
                format!("(void){expression}; std::cout << \"?\\n\";")
            }
            () if type_name.contains('<') => format!("show({expression}, 0); std::cout << \"\\n\";"),
            () => format!("std::cout << std::boolalpha << {expression} << \"\\n\";"),
        }
    }

    fn trials(&self, trials: &Trials, starter: &Source) -> String {
        let header = if starter.has_tokens(&["<iostream>"]) { "" } else { "#include <iostream>\n\n" };
        let show = if trials.uses("show(") { SHOW } else { "" };
        format!("{header}// {}\n{show}int main() {{\n{}}}\n", trials.remark, trials.indented("    "))
    }
}
