//! The ways in which a grid is written in source: nested lists, strings, and either laid out in lines.

use super::node::Node;
use super::source::Source;
use super::tree::{children, nodes};

pub(crate) const JOINS: [&str; 3] = ["concatenated_string", "binary_expression", "binary_operator"];

/// One row: its cells' nodes, or a string with the characters that are cells.
pub(crate) enum Row<'a> {
    Cells(Vec<Node<'a>>),
    Text(Node<'a>, Vec<char>),
}

pub(crate) fn unquoted(text: &str) -> &str {
    let is_prefix = |c: char| c.is_ascii_alphanumeric() || c == '@' || c == '$';
    let text = text.trim_start_matches(is_prefix).strip_prefix(['"', '\'', '`']).unwrap_or(text);
    let quotes = text.len() - text.trim_end_matches(['"', '\'', '`']).len();
    text.get(quotes.saturating_sub(1)..text.len() - quotes).unwrap_or(text)
}

/// The cells of rows of text. What stands between all of them, as in "0 1 0" or "o, x, o", is only a separator.
fn characters(rows: &[&str]) -> Vec<Vec<char>> {
    let separated = |length: usize| {
        let gap: String = rows.first()?.chars().skip(1).take(length).collect();
        let single = |cell: &str| cell.parse::<char>().ok().filter(|&c| !gap.contains(c));
        // A row may end in a separator.
        let cells = |row: &&str| {
            row.strip_suffix(&gap).unwrap_or(row).split(&gap).map(single).collect::<Option<Vec<char>>>()
        };
        rows.iter().map(cells).collect::<Option<Vec<_>>>().filter(|rows| rows[0].len() > 2)
    };
    (1..=3)
        .rev()
        .find_map(separated)
        .unwrap_or_else(|| rows.iter().map(|row| row.chars().collect()).collect())
}

fn is_cell(source: &Source, node: Node) -> bool {
    source.of(node).len() <= 24 && !source.of(node).contains(['\n', '{', '[', '='])
}

/// A list with no inner lists, laid out with a row on each line: one row of all its cells, and their width.
fn flat<'a>(source: &Source, list: Node<'a>) -> Option<(Vec<Row<'a>>, usize)> {
    let cells = children(list);
    let widths: Vec<usize> = cells.chunk_by(|&a, &b| a.line() == b.line()).map(<[Node]>::len).collect();
    let is_single = |&cell: &Node| {
        let (text, inner) = (source.of(cell), unquoted(source.of(cell)));
        is_cell(source, cell) && !text.contains('(') && (inner == text || inner.chars().count() == 1)
    };
    (widths.len() > 2 && widths.iter().all(|&width| width == widths[0]) && cells.iter().all(is_single))
        .then(|| (vec![Row::Cells(cells)], widths[0]))
}

/// The strings that are joined in a node, side by side or by `+`. `None` if it holds anything else.
fn pieces<'a>(source: &Source, node: Node<'a>) -> Option<Vec<Node<'a>>> {
    let (mut pending, mut pieces) = (vec![node], Vec::new());
    while let Some(node) = pending.pop() {
        match node.kind() {
            kind if JOINS.contains(&kind) => pending.extend(children(node).into_iter().rev()),
            kind if source.grammar.strings.contains(&kind) => pieces.push(node),
            _ => return None,
        }
    }
    Some(pieces)
}

/// The text of a string, or of several that are joined.
pub(crate) fn content(source: &Source, node: Node) -> String {
    let pieces = pieces(source, node).unwrap_or_default();
    pieces.into_iter().map(|piece| unquoted(source.of(piece))).collect::<String>().replace("\\n", "\n")
}

/// Strings that are joined into one, each a row: one row of all their cells, and their width.
fn joined<'a>(source: &Source, node: Node<'a>) -> Option<(Vec<Row<'a>>, usize)> {
    let text = |piece: Node| unquoted(source.of(piece)).trim_start_matches("\\n").trim_end_matches("\\n");
    let rows = characters(&pieces(source, node)?.into_iter().map(text).collect::<Vec<_>>());
    let cols = rows.first()?.len();
    (rows.len() > 2 && rows.iter().all(|row| row.len() == cols && !row.contains(&'\\')))
        .then(|| (vec![Row::Text(node, rows.concat())], cols))
}

fn row<'a>(source: &Source, element: Node<'a>) -> Option<Row<'a>> {
    let grammar = source.grammar;
    let list = nodes(element).find(|node| node.is_named() && grammar.lists.contains(&node.kind()));
    // C allows braces around the string of a row.
    if let Some(cells) = list.map(children).filter(|cells| cells.len() != 1) {
        return cells.iter().all(|&cell| is_cell(source, cell)).then_some(Row::Cells(cells));
    }
    let string = nodes(element).find(|node| node.is_named() && grammar.strings.contains(&node.kind()))?;
    Some(unquoted(source.of(string)))
        .filter(|text| !text.contains(['\\', '\n']))
        .map(|text| Row::Text(string, text.chars().collect()))
}

/// A string of several lines, as one row of all its cells, and their width.
fn block<'a>(source: &Source, string: Node<'a>) -> Option<(Vec<Row<'a>>, usize)> {
    let text = unquoted(source.of(string)).trim_start_matches('\\').replace("\\n", "\n");
    let lines: Vec<&str> = text.lines().filter(|line| !line.trim().is_empty()).collect();
    let trimmed = characters(&lines.iter().map(|line| line.trim()).collect::<Vec<_>>());
    let has_spaces = trimmed.iter().any(|row| row.contains(&' '));
    let rows = if has_spaces { characters(&lines) } else { trimmed };
    let spare_spaces =
        has_spaces && text.matches(' ').count() != rows.concat().iter().filter(|&&c| c == ' ').count();
    let cols = rows.first()?.len();
    (rows.len() > 1 && rows.iter().all(|row| row.len() == cols) && !text.contains('\\') && !spare_spaces)
        .then(|| (vec![Row::Text(string, rows.concat())], cols))
}

/// The rows of the grid that a node is, and their width.
pub(crate) fn of<'a>(source: &Source, node: Node<'a>) -> Option<(Vec<Row<'a>>, usize)> {
    if source.grammar.strings.contains(&node.kind()) {
        return block(source, node);
    } else if JOINS.contains(&node.kind()) {
        return joined(source, node);
    }
    flat(source, node).or_else(|| {
        let mut rows: Vec<Row> =
            children(node).into_iter().map(|element| row(source, element)).collect::<Option<_>>()?;
        let text =
            |row: &Row| if let Row::Text(_, chars) = row { Some(String::from_iter(chars)) } else { None };
        let texts: Vec<String> = rows.iter().filter_map(text).collect();
        let mut cells = characters(&texts.iter().map(String::as_str).collect::<Vec<_>>()).into_iter();
        for row in &mut rows {
            if let Row::Text(_, chars) = row {
                *chars = cells.next()?;
            }
        }
        let width = |row: &Row| match row {
            Row::Cells(cells) => cells.len(),
            Row::Text(_, chars) => chars.len(),
        };
        let cols = width(rows.first()?);
        (rows.len() > 1 && rows.iter().all(|row| width(row) == cols)).then_some((rows, cols))
    })
}
