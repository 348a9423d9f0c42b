//! Rewrites a grid so that a run can choose its cells.
//!
//! Each cell that holds one of the two commonest symbols becomes a choice between the student's
//! own two tokens, since some programs compare strings with `==`. Markers stay where they are.

use std::ops::Range;

use super::rows::{Row, content, unquoted};
use crate::course::language::Language;
use crate::program::source::{Edit, Source, children};

#[derive(Clone)]
pub(super) struct Rewriter<'a> {
    pub source: &'a Source,
    pub language: Language,
    pub terrain: &'a [String; 2],
    /// The source text of each.
    pub tokens: [String; 2],
    /// The source from the start of the declaration to the literal.
    pub declaration: &'a str,
    /// Whether text fills a C array of characters, which can't be set from a pointer.
    pub is_char_array: bool,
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

    pub fn codes(&self) -> [String; 2] {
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
            Row::Text(string, _) if self.is_char_array => {
                let codes = self.codes();
                let braces = string
                    .parent()
                    .filter(|list| list.kind() == "initializer_list" && children(*list).len() == 1);
                let whole = braces.unwrap_or(*string);
                // An array that takes its size from one string has room for the zero that ends it.
                let is_sized_by_it = self.declaration.contains("[]")
                    && whole.parent().is_some_and(|parent| parent.kind() == "init_declarator");
                let end = is_sized_by_it.then_some(0);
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
}
