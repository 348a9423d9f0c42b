//! C. What it shares with C++ is in `native`.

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
use crate::program::syntax::caller::{Caller, FirstCalls};
use crate::program::syntax::grammar::Grammar;
use crate::program::syntax::node::Node;
use crate::program::syntax::source::{Around, Edit, Source};
use crate::program::syntax::variables::Variable;

static GRAMMAR: Grammar = native::grammar(|| tree_sitter_c::LANGUAGE.into());

/// Linking is half the work for a C program, and each shared library adds to it.
const OPTIONS: &[&str] = if cfg!(target_os = "linux") { &["-static-libgcc"] } else { &[] };
/// C17 only corrects C11, which older compilers know too. In C23, `bool` needs no header and can't be defined.
const STANDARDS: &[&str] = &["-std=gnu11", "-std=gnu2x"];
/// Clang refuses these by default. Older compilers and Visual Studio take them, so students' programs have them.
const LENIENT: [&str; 4] = [
    "-Wno-implicit-function-declaration",
    "-Wno-implicit-int",
    "-Wno-int-conversion",
    "-Wno-incompatible-pointer-types",
];

pub(super) struct C;

impl Dialect for C {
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

    /// `true` needs a header.
    fn words(&self) -> Words {
        Words { truths: ["0", "1"], ..C_WORDS }
    }

    fn usual_imports(&self) -> &'static [Import] {
        &[
            ("#include <stdbool.h>", &["bool", "true", "false"]),
            ("#include <stdio.h>", &["FILE", "NULL", "stdin"]),
        ]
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

    fn board_probe(&self, number: usize, site: &BoardSite, look: Look) -> String {
        let list = &site.expression;
        let count = site.declared_length.clone().unwrap_or_else(|| format!("mazetrace_length({list})"));
        let shape = if site.indices == 2 { "table" } else { "strip" };
        native_values::list(number, site, look, &format!("mazetrace_{shape}({list}, ({count}))"))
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
        let options = [&LENIENT, OPTIONS].concat();
        let wanted =
            Wanted { commands: &["gcc", "cc", "clang"], language: "c", standards: STANDARDS, options };
        Ok(Box::new(Compiler::find(&wanted).ok_or("gcc / clang")?))
    }

    fn homework(&self) -> Homework {
        Homework {
            starter: OwnFile::new("solver.c", template!("assignment/starters/solver.c")),
            driver: OwnFile::new("driver.c", template!("assignment/starters/driver.c")),
            function: "find",
            command: "gcc solver.c -o solver\n./solver",
            needs_mark: true,
            solution: OwnFile::new("maze.c", template!("doctor/maze.c")),
        }
    }
}

impl GridSyntax for C {
    fn runtime(&self) -> &'static str {
        native::RUNTIME
    }

    fn forms(&self, grid: &WrittenGrid) -> Vec<Vec<Edit>> {
        NativeGrid { grid, syntax: self, needs_constants: true }.forms()
    }
}

impl ProbeSyntax for C {
    fn around_body(&self, function: &Probed, last_line: u32, end: &str) -> Around {
        let numbers = native::whole_numbers(function, native_values::is_whole);
        native::around_body(function, &numbers, |name| format!("(long long)({name})"), last_line, end)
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
        let Some(value) = value else { return native::give(line, "'n'", "0") };
        let type_name = function.result_type();
        if function.tells_values {
            native_values::result(function, value) + &native::give(line, "'o'", "0")
        } else if type_name.ends_with('*') {
            native::give(line, &format!("{value} ? 'o' : 'n'"), "0")
        } else if type_name.to_lowercase().contains("bool") {
            native::give(line, &format!("{value} ? 't' : 'f'"), "0")
        } else if native_values::is_whole(&type_name) || type_name == "char" {
            native::give(line, "0", value)
        } else {
            native::give(line, "'o'", "0")
        }
    }
}

/// What `printf` is given for a value of a type. `None` for one that it can't print.
fn printed(expression: &str, type_name: &str) -> Option<String> {
    let (format, cast) = match type_name.trim_start_matches("const ") {
        "char" => ("%c", ""),
        "char*" => ("%s", ""),
        "float" | "double" => ("%g", ""),
        "int" | "bool" | "_Bool" => ("%d", ""),
        whole if whole.contains("unsigned") && !whole.contains('*') => ("%llu", "(unsigned long long)"),
        whole if native_values::is_whole(whole) && !whole.contains('*') => ("%lld", "(long long)"),
        _ => return None,
    };
    Some(format!("printf(\"{format} \", {cast}{expression});"))
}

/// The parts of `(int[]){1, 2}`: `int`, `[]` and `{1, 2}`.
fn array_parts(literal: &str) -> [&str; 3] {
    let (cast, items) = literal.split_at(literal.find('{').unwrap_or(0));
    let cast = cast.trim().trim_start_matches('(').trim_end_matches(')');
    let (item_type, lengths) = cast.split_at(cast.find('[').unwrap_or(cast.len()));
    [item_type.trim(), lengths, items]
}

impl LabSyntax for C {
    fn is_changeable(&self, source: &Source, argument: Node) -> bool {
        let [_, lengths, _] = array_parts(source.of(argument));
        argument.kind() == "compound_literal_expression" && (1..=2).contains(&lengths.matches('[').count())
    }

    fn kept(&self, runtime: &str, argument: &str) -> String {
        let [_, lengths, _] = array_parts(argument);
        let shape = if lengths.matches('[').count() == 2 { "rows" } else { "items" };
        format!("{runtime}kept({shape}, ({argument}))")
    }

    fn has_sets_in_braces(&self) -> bool {
        false
    }

    fn stand_in(&self, result_type: &str) -> String {
        match result_type {
            "void" => String::new(),
            "char*" | "const char*" => "return \"\";".to_owned(),
            _ if result_type.ends_with('*') || printed("", result_type).is_some() => "return 0;".to_owned(),
            _ => format!("return ({result_type}){{0}};"),
        }
    }

    fn declare(&self, Given { name, value, .. }: &Given) -> String {
        let [item_type, lengths, items] = array_parts(value);
        format!("{item_type} {name}{lengths} = {items};")
    }

    fn print_text(&self, literal: &str) -> String {
        format!("fputs({literal}, stdout);")
    }

    fn print_value(&self, expression: &str, type_name: &str) -> String {
        printed(expression, type_name)
            .map_or(format!("{expression}; puts(\"?\");"), |own| own.replacen(" \"", "\\n\"", 1))
    }

    fn print_given(&self, Given { name, value, .. }: &Given) -> String {
        let [item_type, ..] = array_parts(value);
        let each = format!("for (size_t i = 0; i < sizeof {name} / sizeof({item_type}); i++)");
        match printed(&format!("(({item_type} *){name})[i]"), item_type) {
            Some(_) if item_type == "char" => format!("puts((char *){name});"),
            Some(item) => format!("{each} {{ {item} }} puts(\"\");"),
            None => "puts(\"?\");".to_owned(),
        }
    }

    fn trials(&self, trials: &Trials, starter: &Source) -> String {
        let header = if starter.has_tokens(&["<stdio.h>"]) { "" } else { "#include <stdio.h>\n\n" };
        format!(
            "{header}// {}\nint main(void) {{\n{}    return 0;\n}}\n",
            trials.remark,
            trials.indented("    ")
        )
    }
}
