//! Rewrites a grid so that a run can choose its cells.
//!
//! Each cell that holds one of the two commonest symbols becomes a choice between the student's
//! own two tokens, since some programs compare strings with `==`. Markers stay where they are.

use crate::program::syntax::node::Node;
use crate::program::syntax::rows::{Row, content, unquoted};
use crate::program::syntax::source::{Around, Edit, Source};
use crate::program::syntax::tree::children;

/// A grid as it stands in the source.
pub(crate) struct WrittenGrid<'a> {
    pub source: &'a Source,
    pub literal: Node<'a>,
    /// The declarator or assignment that has the literal in its value.
    pub holder: Node<'a>,
    pub declaration: Node<'a>,
    pub name: &'a str,
    pub rows: Vec<Row<'a>>,
    /// The commonest symbol and the next, and the source text of each.
    pub terrain: [String; 2],
    pub tokens: [String; 2],
    /// Where its cells begin among the bits of all grids.
    pub first_bit: usize,
}

impl WrittenGrid<'_> {
    /// The source from the start of the declaration to the literal.
    pub fn declared_as(&self) -> &str {
        &self.source.text[self.declaration.start_byte()..self.literal.start_byte()]
    }

    pub fn is_terrain(&self, text: &str) -> bool {
        self.terrain.iter().any(|symbol| symbol == text)
    }

    /// The two symbols as C's character codes.
    pub fn codes(&self) -> [String; 2] {
        self.terrain.clone().map(|symbol| symbol.bytes().next().unwrap_or(0).to_string())
    }
}

/// How a language lets a run choose a grid's cells.
pub(crate) trait GridSyntax {
    /// What stands before the name of one of the runtime's functions.
    fn runtime(&self) -> &'static str;

    /// An expression that is `first` if `test` holds, and else `second`.
    fn choice(&self, _grid: &WrittenGrid, test: &str, first: &str, second: &str) -> String {
        format!("({test} ? {first} : {second})")
    }

    /// The edits of each way to rewrite the grid that may suit its type. Empty if there is no way.
    fn forms(&self, grid: &WrittenGrid) -> Vec<Vec<Edit>>;
}

/// Replaces each cell where it stands. `is_char_array` is for text that fills a C array of characters.
pub(crate) fn in_place(grid: &WrittenGrid, syntax: &dyn GridSyntax, is_char_array: bool) -> Vec<Edit> {
    let mut rewriter = Rewriter { grid, syntax, bit: grid.first_bit };
    let row = |row: &Row| match row {
        Row::Cells(cells) => rewriter.cells(cells),
        Row::Text(string, _) if is_char_array => vec![rewriter.char_array(*string)],
        Row::Text(string, chars) => rewriter.text(*string, chars),
    };
    grid.rows.iter().flat_map(row).collect()
}

/// In Java and C# a constant may narrow by itself, but a choice between two may not.
pub(crate) fn narrowed_choice(grid: &WrittenGrid, test: &str, first: &str, second: &str) -> String {
    let is_declared =
        |name: &&str| grid.declared_as().split(|c: char| !c.is_alphabetic()).any(|word| word == *name);
    match ["byte", "short", "char"].into_iter().find(is_declared) {
        Some(narrow) if first.parse::<u8>().is_ok() => format!("({narrow})({test} ? {first} : {second})"),
        _ => format!("({test} ? {first} : {second})"),
    }
}

struct Rewriter<'a> {
    grid: &'a WrittenGrid<'a>,
    syntax: &'a dyn GridSyntax,
    /// The bit of the next cell.
    bit: usize,
}

impl Rewriter<'_> {
    fn choice(&mut self, [first, second]: &[String; 2]) -> String {
        let test = format!("{}bit({})", self.syntax.runtime(), self.bit);
        self.bit += 1;
        self.syntax.choice(self.grid, &test, first, second)
    }

    fn cells(&mut self, cells: &[Node]) -> Vec<Edit> {
        let grid = self.grid;
        let changeable = cells.iter().filter(|&&cell| grid.is_terrain(unquoted(grid.source.of(cell))));
        changeable.map(|cell| Edit::replace(cell.byte_range(), self.choice(&grid.tokens))).collect()
    }

    /// An array of characters can't be set from a pointer, so `"01"` becomes `{(… ? 48 : 49), (… ? 48 : 49)}`.
    fn char_array(&mut self, string: Node) -> Edit {
        let (grid, codes) = (self.grid, self.grid.codes());
        let braces =
            string.parent().filter(|list| list.kind() == "initializer_list" && children(*list).len() == 1);
        let whole = braces.unwrap_or(string);
        // An array that takes its size from one string has room for the zero that ends it.
        let is_sized_by_it = grid.declared_as().contains("[]")
            && whole.parent().is_some_and(|parent| parent.kind() == "init_declarator");
        let cell = |byte: u8| {
            if grid.is_terrain(&char::from(byte).to_string()) {
                self.choice(&codes)
            } else {
                byte.to_string()
            }
        };
        let cells: Vec<String> =
            content(grid.source, string).bytes().chain(is_sized_by_it.then_some(0)).map(cell).collect();
        grid.source.replace_keeping_lines(whole.byte_range(), format!("{{{}}}", cells.join(",")))
    }

    /// A string is handed to the runtime, which swaps its characters.
    fn text(&mut self, string: Node, chars: &[char]) -> Vec<Edit> {
        let [first, second] =
            self.grid.terrain.clone().map(|symbol| symbol.chars().next().map_or(0, u32::from));
        let before = format!("{}text({}, ", self.syntax.runtime(), self.bit);
        self.bit += chars.iter().filter(|c| self.grid.is_terrain(&c.to_string())).count();
        Edit::around(&string.byte_range(), Around { before, after: format!(", {first}, {second})") }).into()
    }
}
