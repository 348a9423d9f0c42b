//! Rewrites a grid so that a run can choose its cells.
//!
//! Each cell that holds one of the two commonest symbols becomes a choice between the student's
//! own two tokens, since some programs compare strings with `==`. Markers stay where they are.

use std::ops::Range;

use tree_sitter::Node;

use super::rows::{Row, content, unquoted};
use crate::submission::program::Language;
use crate::submission::program::functions::declarators;
use crate::submission::program::source::{Edit, Source, ancestors, children, nodes};

pub(super) struct Rewriter<'a> {
    pub source: &'a Source,
    pub language: Language,
    pub terrain: &'a [String; 2],
    /// The source text of each.
    pub tokens: [String; 2],
    /// The source from the start of the declaration to the literal.
    pub declaration: &'a str,
    pub bit: usize,
}

impl Rewriter<'_> {
    fn choice(&mut self, [first, second]: &[String; 2]) -> String {
        let test = format!("{}bit({})", self.language.runtime(), self.bit);
        self.bit += 1;
        let is_managed =
            matches!(self.language, Language::Java | Language::CSharp) && first.parse::<u8>().is_ok();
        // A constant may narrow by itself, but a choice between two may not.
        let narrow = ["byte", "short", "char"].iter().find(|name| {
            is_managed && self.declaration.split(|c: char| !c.is_alphabetic()).any(|word| word == **name)
        });
        match self.language {
            Language::Python => format!("({first} if {test} else {second})"),
            _ => format!(
                "{}({test} ? {first} : {second})",
                narrow.map(|name| format!("({name})")).unwrap_or_default()
            ),
        }
    }

    /// A C array of characters can't be set from a pointer.
    fn is_char_array(&self) -> bool {
        self.language.is_native()
            && self.declaration.contains("char")
            && self.declaration.contains('[')
            && (self.declaration.matches('[').count() > 1 || !self.declaration.contains('*'))
    }

    fn codes(&self) -> [String; 2] {
        self.terrain.clone().map(|symbol| symbol.bytes().next().unwrap_or(0).to_string())
    }

    /// The replacements within one row.
    pub fn row(&mut self, row: &Row) -> Vec<Edit> {
        let (source, terrain) = (self.source, self.terrain);
        let is_terrain = |text: &str| terrain.iter().any(|symbol| symbol == text);
        match row {
            Row::Cells(cells) => {
                let tokens = self.tokens.clone();
                cells
                    .iter()
                    .filter(|&&cell| is_terrain(unquoted(source.of(cell))))
                    .map(|cell| (cell.byte_range(), self.choice(&tokens)))
                    .collect()
            }
            Row::Text(string, _) if self.is_char_array() => {
                let codes = self.codes();
                let end = (self.declaration.matches('[').count() == 1 && self.declaration.contains("[]"))
                    .then_some(0);
                let cells: Vec<String> = content(source, self.language, *string)
                    .bytes()
                    .chain(end)
                    .map(|byte| {
                        if is_terrain(&char::from(byte).to_string()) {
                            self.choice(&codes)
                        } else {
                            byte.to_string()
                        }
                    })
                    .collect();
                let braces = string
                    .parent()
                    .filter(|list| list.kind() == "initializer_list" && children(*list).len() == 1);
                let whole = braces.unwrap_or(*string);
                let line_ends = "\n".repeat(source.of(whole).matches('\n').count());
                vec![(whole.byte_range(), format!("{{{}}}{line_ends}", cells.join(",")))]
            }
            Row::Text(string, chars) => {
                let [first, second] =
                    terrain.clone().map(|symbol| symbol.chars().next().map_or(0, u32::from));
                let Range { start, end } = string.byte_range();
                let edits = vec![
                    (start..start, format!("{}text({}, ", self.language.runtime(), self.bit)),
                    (end..end, format!(", {first}, {second})")),
                ];
                self.bit += chars.iter().filter(|c| is_terrain(&c.to_string())).count();
                edits
            }
        }
    }

    /// A C loop that sets the cells of an array. It compiles far faster than a choice for each cell does.
    fn filling_loop(&self, name: &str, rows: &[Row], brackets: usize) -> String {
        let mark = |text: &str| if self.terrain.iter().any(|symbol| symbol == text) { '1' } else { '0' };
        let marks = |row: &Row| match row {
            Row::Cells(cells) => cells.iter().map(|&cell| mark(unquoted(self.source.of(cell)))).collect(),
            Row::Text(string, _) => content(self.source, self.language, *string)
                .bytes()
                .map(|byte| mark(&char::from(byte).to_string()))
                .collect::<String>(),
        };
        let marks: Vec<String> = rows.iter().map(marks).collect();
        let width = marks.iter().map(String::len).max().unwrap_or(1);
        let marks: String = marks.iter().map(|row| format!("{row:0<width$}")).collect();
        let [first, second] = if rows.iter().any(|row| matches!(row, Row::Text(..))) {
            self.codes()
        } else {
            self.tokens.clone()
        };
        let length = |array: &str| format!("(sizeof {array} / sizeof *{array})");
        let (height, room) = (length(name), length(&format!("*{name}")));
        // C drops the cells for which an array has no room. A lone row runs on from one of its rows to the next.
        let (cell, fits) = match (rows.len(), brackets) {
            (1, 1) => ("[@]".to_owned(), format!("@ < {height}")),
            (1, _) => (format!("[@ / {room}][@ % {room}]"), format!("@ / {room} < {height}")),
            (_, 1) if self.declaration.contains('*') => {
                (format!("[@ / {width}][@ % {width}]"), format!("@ / {width} < {height}"))
            }
            _ => (
                format!("[@ / {width}][@ % {width}]"),
                format!("@ / {width} < {height} && @ % {width} < {room}"),
            ),
        };
        let head = format!(
            "unsigned @ = 0, mazetrace_next = {}; for (; @ < {}; @++) if (\"{marks}\"[@] == '1' && (mazetrace_next++, {fits})) {name}{cell}",
            self.bit,
            marks.len()
        );
        format!(
            "{} = mazetrace_bit(mazetrace_next - 1) ? {first} : {second};",
            head.replace('@', "mazetrace_at")
        )
    }

    /// C allows only constants in a static array, so the array is filled just after its declaration.
    pub fn filled_afterwards(
        &mut self,
        declaration: Node,
        holder: Node,
        name: &str,
        rows: &[Row],
    ) -> Vec<Edit> {
        let fill = if self.is_char_array() || rows.iter().all(|row| matches!(row, Row::Cells(_))) {
            let brackets = declarators(holder).filter(|node| node.kind() == "array_declarator").count();
            self.filling_loop(name, rows, brackets)
        } else {
            let pointer = |(index, row): (usize, &Row)| match (row, &self.row(row)[..]) {
                (Row::Text(string, _), [(_, before), (_, after)]) => {
                    format!("{name}[{index}] = {before}{}{after};", self.source.of(*string))
                }
                _ => String::new(),
            };
            rows.iter().enumerate().map(pointer).collect()
        };
        let is_global = ancestors(declaration).all(|outer| outer.kind() != "function_definition");
        let head = if is_global {
            format!(" __attribute__((constructor)) static void mazetrace_fill_{name}(void)")
        } else {
            String::new()
        };
        let qualifiers = nodes(declaration)
            .filter(|node| node.kind() == "const")
            .map(|node| (node.byte_range(), String::new()));
        let end = declaration.end_byte();
        qualifiers.chain([(end..end, format!("{head} {{ {} }}", fill.replace('\n', " ")))]).collect()
    }
}
