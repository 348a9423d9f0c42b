//! Finds the grids that are written out in a program, and could be its maze.

use std::collections::HashMap;
use std::hash::Hash;

use super::grid::{GridSyntax, WrittenGrid};
use crate::program::syntax::functions;
use crate::program::syntax::node::Node;
use crate::program::syntax::rows::{self, JOINS, Row, unquoted};
use crate::program::syntax::source::{Edit, Source};
use crate::program::syntax::tree::{ancestors, declarators, nodes};

/// As many as `probe.c` has room for.
pub(crate) const MAX_BITS: usize = 30_000;
pub(crate) const MAX_SYMBOLS: usize = 8;
const MAX_LITERALS: usize = 32;

#[derive(Clone, Debug)]
pub(crate) struct Literal {
    /// The variable that it is given to, if any.
    pub name: String,
    pub line: u32,
    pub cols: usize,
    /// Row by row, without quotes.
    pub cells: Vec<String>,
    /// The commonest symbol and the next.
    pub terrain: [String; 2],
    /// Where its cells begin among the bits of all literals.
    pub first_bit: usize,
    pub source: usize,
    /// The edits that let a run choose its cells, in each way that may suit its type.
    pub forms: Vec<Vec<Edit>>,
}

impl Literal {
    pub fn is_terrain(&self, cell: &str) -> bool {
        self.terrain.iter().any(|symbol| symbol == cell)
    }

    /// The bits that give the literal as it is written.
    pub fn own_bits(&self) -> String {
        self.cells
            .iter()
            .filter(|cell| self.is_terrain(cell))
            .map(|cell| if *cell == self.terrain[0] { '1' } else { '0' })
            .collect()
    }
}

/// The declaration or assignment that a literal is the value of, and the name in it.
fn holder<'a>(source: &'a Source, node: Node<'a>) -> Option<(Node<'a>, &'a str)> {
    ancestors(node).take(5).find_map(|outer| {
        let target = declarators(outer)
            .last()
            .or_else(|| ["left", "name"].iter().find_map(|field| outer.child_by_field_name(field)))?;
        let is_holder = outer.kind().contains("declarator")
            || outer.kind().contains("assignment")
            || outer.kind() == "field_declaration";
        is_holder.then(|| (outer, source.of(target).rsplit('.').next().unwrap_or_default()))
    })
}

/// The symbols of a grid, the commonest first.
pub(crate) fn by_frequency<T: Hash + Ord + ToString>(cells: &[T]) -> Vec<&T> {
    let mut counts: HashMap<&T, usize> = HashMap::new();
    cells.iter().for_each(|cell| *counts.entry(cell).or_default() += 1);
    let mut ranked: Vec<&T> = counts.keys().copied().collect();
    // A maze may have as few walls as it has exits.
    let is_marker = |symbol: &T| ["S", "E", "G", "F"].contains(&symbol.to_string().to_uppercase().as_str());
    ranked.sort_by_key(|&symbol| (std::cmp::Reverse(counts[symbol]), is_marker(symbol), symbol));
    ranked
}

/// The two symbols that may be the wall and the floor.
fn terrain(ranked: &[&str], name: &str) -> Option<[String; 2]> {
    // A maze may have no wall yet. Only its name tells it from a table of visited cells.
    let is_named_maze = ["maze", "grid", "map", "board", "miro"].contains(&name.to_lowercase().as_str());
    let pair = match *ranked {
        [first, second, ..] => [first, second],
        ["0"] if is_named_maze => ["0", "1"],
        ["1"] if is_named_maze => ["1", "0"],
        _ => return None,
    };
    Some(pair.map(str::to_owned))
}

/// `index` is that of the source.
fn read(
    source: &Source,
    index: usize,
    node: Node,
    first_bit: usize,
    syntax: &dyn GridSyntax,
) -> Option<Literal> {
    let (rows, cols) = rows::of(source, node)?;
    let (mut cells, mut tokens) = (Vec::new(), Vec::new());
    for row in &rows {
        match row {
            Row::Cells(nodes) => {
                cells.extend(nodes.iter().map(|&cell| unquoted(source.of(cell)).to_owned()));
                tokens.extend(nodes.iter().map(|&cell| source.of(cell)));
            }
            Row::Text(_, chars) => {
                cells.extend(chars.iter().map(char::to_string));
                tokens.resize(cells.len(), "");
            }
        }
    }
    let (holder, name) = holder(source, node).unwrap_or((node, ""));
    let ranked: Vec<&str> = by_frequency(&cells).into_iter().map(String::as_str).collect();
    let terrain = terrain(&ranked, name)?;
    let is_steps = ranked.contains(&"-1") && cols.min(cells.len() / cols.max(1)) <= 2;
    if cols < 2 || is_steps || ranked.len() > MAX_SYMBOLS || first_bit + cells.len() > MAX_BITS {
        return None;
    }
    let declaration =
        ancestors(holder).take(2).find(|outer| outer.kind().ends_with("declaration")).unwrap_or(holder);
    let tokens = terrain.clone().map(|symbol| match cells.iter().position(|cell| *cell == symbol) {
        Some(index) => tokens[index].to_owned(),
        None => tokens[0].replace(&cells[0], &symbol),
    });
    let grid =
        WrittenGrid { source, literal: node, holder, declaration, name, rows, terrain, tokens, first_bit };
    let forms = Some(syntax.forms(&grid)).filter(|forms| !forms.is_empty())?;
    let (name, terrain) = (name.to_owned(), grid.terrain);
    Some(Literal { name, line: node.line(), cols, cells, terrain, first_bit, source: index, forms })
}

pub(crate) fn find(sources: &[Source], syntax: &dyn GridSyntax) -> Vec<Literal> {
    let (mut literals, mut first_bit) = (Vec::new(), 0);
    for (index, source) in sources.iter().enumerate() {
        let recursive = functions::recursive(std::slice::from_ref(source));
        let kinds = [source.grammar.lists, source.grammar.strings, &JOINS];
        let may_be_grid =
            |node: &Node| node.is_named() && kinds.iter().any(|kinds| kinds.contains(&node.kind()));
        let mut last_end = 0;
        for node in nodes(source.root()).filter(may_be_grid) {
            if node.start_byte() < last_end {
                continue;
            }
            let Some(literal) = read(source, index, node, first_bit, syntax) else { continue };
            // A grid inside the recursion is a list of its steps.
            if ancestors(node).any(|outer| recursive.iter().any(|function| function.node == outer.id())) {
                continue;
            }
            (last_end, first_bit) = (node.end_byte(), first_bit + literal.own_bits().len());
            literals.push(literal);
            if literals.len() == MAX_LITERALS {
                return literals;
            }
        }
    }
    literals
}
