//! Grids in C and C++, where the right rewriting depends on the declared type.
//!
//! Both languages turn a pointer into a character, and back, without complaint, so a wrong guess
//! would compile and spoil the maze. Where the declaration does not show the type, both ways are
//! given, and `Program::build` keeps the one that leaves the program's calls as they were.

use tree_sitter::Node;

use super::rewrite::Rewriter;
use super::rows::{Row, content, unquoted};
use crate::course::language::Language;
use crate::program::functions::declarators;
use crate::program::source::{Edit, ancestors, children, nodes};

pub(super) struct Declared<'a> {
    pub literal: Node<'a>,
    /// The declarator that has the literal in its value.
    pub holder: Node<'a>,
    pub declaration: Node<'a>,
    pub name: &'a str,
    pub rows: &'a [Row<'a>],
}

impl Declared<'_> {
    fn count(&self, kind: &str) -> usize {
        declarators(self.holder).filter(|node| node.kind() == kind).count()
    }

    fn has_text(&self) -> bool {
        self.rows.iter().any(|row| matches!(row, Row::Text(..)))
    }

    fn is_whole_value(&self) -> bool {
        self.literal.parent() == Some(self.holder)
    }

    /// Whether its declarator tells its whole shape: no typedef or struct hides any of it.
    fn is_plain(&self) -> bool {
        let built_in = ["primitive_type", "sized_type_specifier", "enum_specifier"];
        self.is_whole_value()
            && self
                .declaration
                .child_by_field_name("type")
                .is_some_and(|base| built_in.contains(&base.kind()))
    }

    /// Whether each cell is a string in an array of its own, as in `char maze[8][8][4] = {{"■", …`.
    fn has_arrays_for_cells(&self, rewriter: &Rewriter) -> bool {
        self.is_plain() && self.count("pointer_declarator") == 0 && rewriter.tokens[0].starts_with('"')
    }

    /// The edits of each way to rewrite it that may be right.
    pub fn forms(&self, rewriter: &Rewriter) -> Vec<Vec<Edit>> {
        let base = self.declaration.child_by_field_name("type").map_or("", |base| rewriter.source.of(base));
        let is_string = base.split(|c: char| !c.is_alphanumeric() && c != '_').any(|word| word == "string");
        let as_array: &[bool] = match self.count("pointer_declarator") {
            _ if !self.has_text() || is_string => &[false],
            // The array goes first. Taken for pointers, it would give a maze of rubbish and not a crash.
            _ if !self.is_plain() => &[true, false],
            0 => &[true],
            _ => &[false],
        };
        as_array
            .iter()
            .map(|&is_char_array| self.edits(Rewriter { is_char_array, ..rewriter.clone() }))
            .collect()
    }

    /// C allows only constants in a static array, so an array is filled just after its declaration.
    fn edits(&self, mut rewriter: Rewriter) -> Vec<Edit> {
        let (source, declaration, name) = (rewriter.source, self.declaration, self.name);
        let is_global = ancestors(declaration).all(|outer| outer.kind() != "function_definition");
        let is_static = children(declaration).into_iter().any(|word| source.of(word) == "static");
        let must_wait = rewriter.language == Language::C || self.has_arrays_for_cells(&rewriter);
        let value = self
            .holder
            .child_by_field_name("value")
            .filter(|_| must_wait && declaration.kind() == "declaration");
        let looped = value.and_then(|_| self.filling_loop(&rewriter));
        let in_place = self.rows.iter().flat_map(|row| rewriter.row(row));
        let words = |kind: &'static str, with: &'static str| {
            nodes(declaration)
                .filter(move |node| node.kind() == kind)
                .map(move |node| (node.byte_range(), with.to_owned()))
        };
        let fill = match (looped, value) {
            (Some(looped), _) => looped,
            (None, Some(value)) if is_global || (is_static && self.is_whole_value()) => {
                let comments = nodes(value).filter(|node| node.kind() == "comment");
                let edits = in_place.chain(comments.map(|node| (node.byte_range(), String::new())));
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
            .chain([(end..end, format!("{head} {{ {fill} }}"))])
            .collect()
    }

    /// The element of the array for cell number `@`, and the test that the array has it. C drops the cells
    /// for which an array has no room.
    fn element(&self, width: usize, dimensions: usize) -> Option<(String, String)> {
        let length = |array: &str| format!("(sizeof {array} / sizeof *{array})");
        let (height, room) = (length(self.name), length(&format!("*{}", self.name)));
        let by_rows = |width: &str, fits: &str| {
            Some((format!("[@ / {width}][@ % {width}]"), format!("@ / {width} < {height}{fits}")))
        };
        let are_pointers =
            children(self.literal).iter().all(|row| row.kind() == "compound_literal_expression");
        match (self.rows.len(), dimensions) {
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
    fn filling_loop(&self, rewriter: &Rewriter) -> Option<String> {
        let source = rewriter.source;
        let mark = |text: &str| if rewriter.terrain.iter().any(|symbol| symbol == text) { '1' } else { '0' };
        let marks = |row: &Row| match row {
            Row::Cells(cells) => Some(cells.iter().map(|&cell| mark(unquoted(source.of(cell)))).collect()),
            Row::Text(string, _) => rewriter.is_char_array.then(|| {
                let text = content(source, rewriter.language, *string);
                text.bytes().map(|byte| mark(&char::from(byte).to_string())).collect()
            }),
        };
        let marks: Vec<String> = self.rows.iter().map(marks).collect::<Option<_>>()?;
        let width = marks.iter().map(String::len).max()?;
        let marks: String = marks.iter().map(|row| format!("{row:0<width$}")).collect();
        let are_arrays = self.has_arrays_for_cells(rewriter);
        let (element, fits) =
            self.element(width, self.count("array_declarator").checked_sub(are_arrays.into())?)?;
        let [cell, fits] =
            [format!("{}{element}", self.name), fits].map(|text| text.replace('@', "mazetrace_at"));
        let [first, second] = if self.has_text() { rewriter.codes() } else { rewriter.tokens.clone() };
        let choice = format!("mazetrace_bit(mazetrace_next - 1) ? {first} : {second}");
        let set = if are_arrays {
            format!("__builtin_strncpy((char *){cell}, {choice}, sizeof {cell})")
        } else {
            format!("{cell} = {choice}")
        };
        Some(format!(
            "unsigned mazetrace_at = 0, mazetrace_next = {}; for (; mazetrace_at < {}; mazetrace_at++) \
             if (\"{marks}\"[mazetrace_at] == '1' && (mazetrace_next++, {fits})) {set};",
            rewriter.bit,
            marks.len()
        ))
    }
}
