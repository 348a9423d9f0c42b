//! Grids in C and C++, where the right rewriting depends on the declared type.
//!
//! Both languages turn a pointer into a character, and back, without complaint, so a wrong guess
//! would compile and spoil the maze. Where the declaration does not show the type, both ways are
//! given, and `Program::build` keeps the one that leaves the program's calls as they were.

use super::grid::{GridSyntax, WrittenGrid, in_place};
use crate::program::syntax::rows::{Row, content, unquoted};
use crate::program::syntax::source::Edit;
use crate::program::syntax::tree::{ancestors, children, declarators, nodes};

pub(crate) struct NativeGrid<'a> {
    pub grid: &'a WrittenGrid<'a>,
    pub syntax: &'a dyn GridSyntax,
    /// C allows only constants in a static array, so there it is filled just after its declaration.
    pub needs_constants: bool,
}

impl NativeGrid<'_> {
    fn count(&self, kind: &str) -> usize {
        declarators(self.grid.holder).filter(|node| node.kind() == kind).count()
    }

    fn has_text(&self) -> bool {
        self.grid.rows.iter().any(|row| matches!(row, Row::Text(..)))
    }

    fn is_whole_value(&self) -> bool {
        self.grid.literal.parent() == Some(self.grid.holder)
    }

    /// Whether its declarator tells its whole shape: no typedef or struct hides any of it.
    fn is_plain(&self) -> bool {
        let built_in = ["primitive_type", "sized_type_specifier", "enum_specifier"];
        self.is_whole_value()
            && self
                .grid
                .declaration
                .child_by_field_name("type")
                .is_some_and(|base| built_in.contains(&base.kind()))
    }

    /// Whether each cell is a string in an array of its own, as in `char maze[8][8][4] = {{"■", …`.
    fn has_arrays_for_cells(&self) -> bool {
        self.is_plain() && self.count("pointer_declarator") == 0 && self.grid.tokens[0].starts_with('"')
    }

    /// The edits of each way to rewrite it that may be right.
    pub fn forms(&self) -> Vec<Vec<Edit>> {
        let grid = self.grid;
        // A character of more than one byte does not fit a `char`.
        if matches!(grid.rows[0], Row::Text(..)) && !grid.terrain.iter().all(|symbol| symbol.is_ascii()) {
            return Vec::new();
        }
        let base = grid.declaration.child_by_field_name("type").map_or("", |base| grid.source.of(base));
        let is_string = base.split(|c: char| !c.is_alphanumeric() && c != '_').any(|word| word == "string");
        if !self.has_text() || is_string {
            vec![self.edits(false)]
        } else if self.is_plain() {
            vec![self.edits(self.count("pointer_declarator") == 0)]
        } else {
            // The array goes first. Taken for pointers, it would give a maze of rubbish and not a crash.
            vec![self.edits(true), self.edits(false)]
        }
    }

    fn edits(&self, is_char_array: bool) -> Vec<Edit> {
        let WrittenGrid { source, declaration, name, .. } = *self.grid;
        let is_global = ancestors(declaration).all(|outer| outer.kind() != "function_definition");
        let is_static = children(declaration).into_iter().any(|word| source.of(word) == "static");
        let must_wait =
            (self.needs_constants || self.has_arrays_for_cells()) && declaration.kind() == "declaration";
        let value = if must_wait { self.grid.holder.child_by_field_name("value") } else { None };
        let looped = value.and_then(|_| self.filling_loop(is_char_array));
        let in_place = in_place(self.grid, self.syntax, is_char_array).into_iter();
        let words = |kind: &'static str, with: &'static str| {
            nodes(declaration)
                .filter(move |node| node.kind() == kind)
                .map(move |node| Edit::replace(node.byte_range(), with))
        };
        let fill = match (looped, value) {
            (Some(looped), _) => looped,
            (None, Some(value)) if is_global || (is_static && self.is_whole_value()) => {
                let comments = nodes(value).filter(|node| node.kind() == "comment");
                let edits = in_place.chain(comments.map(|node| Edit::replace(node.byte_range(), "")));
                let cells = source.edited(value.byte_range(), edits.collect()).replace('\n', " ");
                format!(
                    "__typeof__({name}) mazetrace_copy = {cells}; __builtin_memcpy(&{name}, &mazetrace_copy, sizeof {name});"
                )
            }
            _ => return in_place.chain(words("constexpr", "const")).collect(),
        };
        let head = if is_global {
            format!(" __attribute__((constructor)) static void mazetrace_fill_{name}(void)")
        } else {
            String::new()
        };
        let end = declaration.end_byte();
        words("const", "")
            .chain(words("constexpr", ""))
            .chain([Edit::insert(end, format!("{head} {{ {fill} }}"))])
            .collect()
    }

    /// The element of the array for cell number `@`, and the test that the array has it. C drops the cells
    /// for which an array has no room.
    fn element(&self, width: usize, dimensions: usize) -> Option<(String, String)> {
        let length = |array: &str| format!("(sizeof {array} / sizeof *{array})");
        let (height, room) = (length(self.grid.name), length(&format!("*{}", self.grid.name)));
        let by_rows = |width: &str, fits: &str| {
            Some((format!("[@ / {width}][@ % {width}]"), format!("@ / {width} < {height}{fits}")))
        };
        let are_pointers =
            children(self.grid.literal).iter().all(|row| row.kind() == "compound_literal_expression");
        match (self.grid.rows.len(), dimensions) {
            (2.., _) if are_pointers && self.is_whole_value() && !self.has_text() => {
                by_rows(&width.to_string(), "")
            }
            _ if !self.is_plain() => None,
            (1, 1) => Some(("[@]".to_owned(), format!("@ < {height}"))),
            // A flat list runs on from one row of the array to the next.
            (1, 2) => by_rows(&room, ""),
            (_, 2) => by_rows(&width.to_string(), &format!(" && @ % {width} < {room}")),
            _ => None,
        }
    }

    /// For an array of a plain shape, a loop that sets its cells. It compiles far faster than a choice for each.
    fn filling_loop(&self, is_char_array: bool) -> Option<String> {
        let source = self.grid.source;
        let mark = |text: &str| if self.grid.is_terrain(text) { '1' } else { '0' };
        let marks = |row: &Row| match row {
            Row::Cells(cells) => Some(cells.iter().map(|&cell| mark(unquoted(source.of(cell)))).collect()),
            Row::Text(string, _) => is_char_array.then(|| {
                let text = content(source, *string);
                text.bytes().map(|byte| mark(&char::from(byte).to_string())).collect()
            }),
        };
        let marks: Vec<String> = self.grid.rows.iter().map(marks).collect::<Option<_>>()?;
        let width = marks.iter().map(String::len).max()?;
        let marks: String = marks.iter().map(|row| format!("{row:0<width$}")).collect();
        let are_arrays = self.has_arrays_for_cells();
        let (element, fits) =
            self.element(width, self.count("array_declarator").checked_sub(are_arrays.into())?)?;
        let [cell, fits] =
            [format!("{}{element}", self.grid.name), fits].map(|text| text.replace('@', "mazetrace_index"));
        let [first, second] = if self.has_text() { self.grid.codes() } else { self.grid.tokens.clone() };
        let choice = format!("mazetrace_bit(mazetrace_next - 1) ? {first} : {second}");
        let set = if are_arrays {
            format!("__builtin_strncpy((char *){cell}, {choice}, sizeof {cell})")
        } else {
            format!("{cell} = {choice}")
        };
        Some(format!(
            "unsigned mazetrace_index = 0, mazetrace_next = {}; for (; mazetrace_index < {}; mazetrace_index++) \
             if (\"{marks}\"[mazetrace_index] == '1' && (mazetrace_next++, {fits})) {set};",
            self.grid.first_bit,
            marks.len()
        ))
    }
}
