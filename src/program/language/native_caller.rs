//! A `main` for a C or C++ search that nothing calls.

use super::dialect::without_main;
use crate::program::syntax::caller::{Caller, MAZE};
use crate::program::syntax::roles::{Parameter, Role};
use crate::program::syntax::source::{Edit, Source};

/// Declares an empty grid of a type such as `int [][8]`, `char **`, `string []` or `vector<vector<int>>`.
/// A maze also has a cell named, by which the runtime finds it.
fn grid(name: &str, type_name: &str, Caller { rows, cols, .. }: &Caller) -> String {
    let base = type_name.split(['[', '*', '(']).next().unwrap_or_default();
    let sizes: Vec<&str> =
        type_name.split('[').skip(1).map(|text| text.split(']').next().unwrap_or_default().trim()).collect();
    let each_row = |statement: &str| {
        format!("for (signed mazetrace_row = 0; mazetrace_row < {rows}; mazetrace_row++) {statement};")
    };
    let declaration = match sizes[..] {
        _ if base.contains("vector") => {
            format!("{base} {name}({rows}); {}", each_row(&format!("{name}[mazetrace_row].resize({cols})")))
        }
        _ if base.contains("string") => {
            format!("{base} {name}[{rows}]; {}", each_row(&format!("{name}[mazetrace_row].resize({cols})")))
        }
        [.., width] if !width.is_empty() && (sizes.len() > 1 || type_name.contains('(')) => {
            // A width that is a parameter has a small letter for its name.
            let width =
                if width.starts_with(char::is_lowercase) { cols.to_string() } else { width.to_owned() };
            format!("static {base} {name}[{rows}][{width}];")
        }
        // The rows have room for the zero that ends a string.
        _ => {
            let link = each_row(&format!("{name}_rows[mazetrace_row] = {name}[mazetrace_row]"));
            format!("static {base} {name}[{rows}][{cols} + 1]; {base} *{name}_rows[{rows}]; {link}")
        }
    };
    format!("{declaration} (void){name}[0][0]; ")
}

/// Gives the statements that make a parameter's value, and the expression for it.
fn argument(nth: usize, Parameter { type_name, role, .. }: &Parameter, caller: &Caller) -> (String, String) {
    let (name, numbers) = (format!("mazetrace_{nth}"), caller.numbers(*role).unwrap_or_default());
    let base = type_name.split(['[', '*']).next().unwrap_or_default();
    let is_pointer = type_name.contains(['[', '*']);
    match role {
        Role::Maze | Role::Table => {
            let name = if *role == Role::Maze { MAZE.to_owned() } else { name };
            let declaration = grid(&name, type_name, caller);
            let suffix = if declaration.contains("_rows[") { "_rows" } else { "" };
            (declaration, format!("{name}{suffix}"))
        }
        Role::StartCell | Role::ExitCell if is_pointer => {
            (format!("{base} {name}[] = {{{numbers}}}; "), name)
        }
        Role::StartCell | Role::ExitCell => (format!("{base} {name} = {{{numbers}}}; "), name),
        _ if is_pointer => (format!("static {base} {name}[{}]; ", 2 * caller.rows * caller.cols), name),
        Role::Text | Role::List | Role::Set | Role::False => (format!("static {base} {name}; "), name),
        _ => (format!("{base} {name} = {numbers}; "), name),
    }
}

pub(super) fn edits(caller: &Caller, source: &Source) -> Vec<Edit> {
    let constructor = caller.owner.iter().flat_map(|owner| &owner.constructor);
    let given: Vec<&Parameter> = constructor.chain(&caller.parameters).collect();
    let (mut statements, mut values) = (String::new(), Vec::new());
    for (nth, parameter) in given.iter().enumerate() {
        let (making, value) = argument(nth, parameter, caller);
        if !statements.contains(&making) {
            statements += &making;
        }
        values.push(value);
    }
    let (first, rest) = values.split_at(given.len() - caller.parameters.len());
    let receiver = caller.owner.as_ref().map(|owner| format!("{}({}).", owner.name, first.join(", ")));
    let call = format!("{}{}({})", receiver.unwrap_or_default(), caller.function, rest.join(", "));
    without_main(source, "main").chain([main(&format!("{statements}{call}; "), source)]).collect()
}

pub(super) fn main(statements: &str, source: &Source) -> Edit {
    Edit::insert(source.text.len(), format!("\nsigned main() {{ {statements}return 0; }}\n"))
}
