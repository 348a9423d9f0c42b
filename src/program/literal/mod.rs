//! Finds the grids that are written out in a program.

mod native;
mod rewrite;
mod rows;

use std::collections::HashMap;

use tree_sitter::Node;

use self::native::Declared;
use self::rewrite::Rewriter;
use self::rows::{JOINS, Row, unquoted};
use super::functions::declarators;
use super::source::{Edit, Source, ancestors, line, nodes};
use crate::course::language::Language;

/// The bits travel in an environment variable.
const MAX_BITS: usize = 30_000;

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
    /// Whether code outside the recursion assigns to one of its cells by fixed indices.
    pub is_stamped: bool,
    pub(super) source: usize,
    /// The edits that let a run choose its cells, in each way that may suit its type.
    pub(super) forms: Vec<Vec<Edit>>,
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

fn read(source: &Source, language: Language, node: Node, first_bit: usize) -> Option<Literal> {
    let (rows, cols) = rows::of(source, language, node)?;
    let texts = rows.iter().flat_map(|row| match row {
        Row::Cells(cells) => cells
            .iter()
            .map(|&cell| (unquoted(source.of(cell)).to_owned(), source.of(cell).to_owned()))
            .collect::<Vec<_>>(),
        Row::Text(_, chars) => chars.iter().map(|c| (c.to_string(), String::new())).collect(),
    });
    let (cells, tokens): (Vec<String>, Vec<String>) = texts.unzip();
    let mut counts: HashMap<&str, usize> = HashMap::new();
    cells.iter().for_each(|cell| *counts.entry(cell).or_default() += 1);
    let mut ranked: Vec<&str> = counts.keys().copied().collect();
    // A maze may have as few walls as it has exits.
    let is_marker = |symbol: &str| ["S", "E", "G", "F"].contains(&symbol.to_uppercase().as_str());
    ranked.sort_by_key(|&symbol| (std::cmp::Reverse(counts[symbol]), is_marker(symbol), symbol));
    let (holder, name) = holder(source, node).unwrap_or((node, ""));
    // A maze may have no wall yet. Only its name tells it from a table of visited cells.
    let is_named_maze = ["maze", "grid", "map", "board", "miro"].contains(&name.to_lowercase().as_str());
    let absent = ["0", "1"].into_iter().zip(["1", "0"]).find(|(own, _)| is_named_maze && ranked == [*own]);
    let terrain =
        [ranked.first()?.to_string(), ranked.get(1).copied().or(absent.map(|(_, other)| other))?.to_string()];
    let is_steps = counts.contains_key("-1") && cols.min(cells.len() / cols.max(1)) <= 2;
    let is_wide_text =
        language.is_native() && tokens[0].is_empty() && !terrain.iter().all(|symbol| symbol.is_ascii());
    if cols < 2 || is_steps || is_wide_text || ranked.len() > 8 || first_bit + cells.len() > MAX_BITS {
        return None;
    }
    let declaration =
        ancestors(holder).take(2).find(|outer| outer.kind().ends_with("declaration")).unwrap_or(holder);
    let tokens = terrain.clone().map(|symbol| match cells.iter().position(|cell| *cell == symbol) {
        Some(index) => tokens[index].clone(),
        None => tokens[0].replace(&cells[0], &symbol),
    });
    let mut rewriter = Rewriter {
        source,
        language,
        terrain: &terrain,
        tokens,
        declaration: &source.text[declaration.start_byte()..node.start_byte()],
        is_char_array: false,
        bit: first_bit,
    };
    let forms = if language.is_native() {
        Declared { literal: node, holder, declaration, name, rows: &rows }.forms(&rewriter)
    } else {
        vec![rows.iter().flat_map(|row| rewriter.row(row)).collect()]
    };
    Some(Literal {
        name: name.to_owned(),
        line: line(node),
        cols,
        cells,
        terrain,
        first_bit,
        is_stamped: false,
        source: 0,
        forms,
    })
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

pub(super) fn find(sources: &[Source], language: Language) -> Vec<Literal> {
    let grammar = language.grammar();
    let (mut literals, mut first_bit): (Vec<Literal>, usize) = (Vec::new(), 0);
    for (index, source) in sources.iter().enumerate() {
        let mut done = 0;
        let recursive = super::functions::find(std::slice::from_ref(source), language);
        // A grid inside the recursion is a list of its steps.
        let is_steps = |node: Node| {
            ancestors(node).any(|outer| recursive.iter().any(|function| function.node == outer.id()))
        };
        for node in nodes(source.tree.root_node()).filter(|node| {
            node.is_named()
                && [grammar.lists, grammar.strings, &JOINS].iter().any(|kinds| kinds.contains(&node.kind()))
        }) {
            let Some(literal) = Some(node)
                .filter(|node| node.start_byte() >= done)
                .and_then(|node| read(source, language, node, first_bit))
                .filter(|_| !is_steps(node))
            else {
                continue;
            };
            let stamp = format!(r"(?m)\b{}\s*\[[^=;\n]*\]\s*=[^=]", regex::escape(&literal.name));
            let writes = regex::Regex::new(&stamp).ok().filter(|_| !literal.name.is_empty());
            let is_outside = |offset: usize| {
                let line = source.text[..offset].matches('\n').count() as u32 + 1;
                recursive.iter().all(|function| !(function.line..=function.last_line).contains(&line))
            };
            let is_stamped = writes.is_some_and(|writes| {
                writes.find_iter(&source.text).any(|found| {
                    is_outside(found.start())
                        && !source.text[source.text.floor_char_boundary(found.end() - 1)..]
                            .trim_start()
                            .starts_with('{')
                })
            });
            (done, first_bit) = (node.end_byte(), first_bit + literal.own_bits().len());
            literals.push(Literal { source: index, is_stamped, ..literal });
            if literals.len() == 32 {
                return literals;
            }
        }
    }
    literals
}
