//! Puts a statement into a text, or takes one out, as its author would have: on a line of its own, indented alike.

use std::ops::Range;

use crate::program::syntax::source::Edit;

fn line_start(text: &str, offset: usize) -> usize {
    text[..offset].rfind('\n').map_or(0, |end| end + 1)
}

fn line_end(text: &str, offset: usize) -> usize {
    text[offset..].find('\n').map_or(text.len(), |end| offset + end)
}

/// The blanks before a statement, if it is the first on its line.
pub(super) fn indent(text: &str, offset: usize) -> Option<&str> {
    Some(&text[line_start(text, offset)..offset]).filter(|before| before.trim().is_empty())
}

/// Whether nothing but a comment follows on the line.
pub(super) fn ends_line(text: &str, offset: usize) -> bool {
    let rest = text[offset..line_end(text, offset)].trim_start_matches([' ', '\t', ';']);
    rest.is_empty()
        || rest.starts_with("//")
        || rest.starts_with('#')
        || (rest.starts_with("/*") && rest.trim_end().ends_with("*/"))
}

pub(super) fn before(text: &str, anchor: &Range<usize>, statement: &str) -> Edit {
    let gap = indent(text, anchor.start).map_or(" ".to_owned(), |indent| format!("\n{indent}"));
    Edit::insert(anchor.start, format!("{statement}{gap}"))
}

pub(super) fn after(text: &str, anchor: &Range<usize>, statement: &str) -> Edit {
    match indent(text, anchor.start).filter(|_| ends_line(text, anchor.end)) {
        Some(indent) => Edit::insert(line_end(text, anchor.end), format!("\n{indent}{statement}")),
        None => Edit::insert(anchor.end, format!(" {statement}")),
    }
}

/// Its lines go with it, unless they hold something else.
pub(super) fn removal(text: &str, statement: &Range<usize>) -> Edit {
    let end = line_end(text, statement.end);
    if indent(text, statement.start).is_some() && text[statement.end..end].trim().is_empty() {
        return Edit::replace(line_start(text, statement.start)..text.len().min(end + 1), "");
    }
    Edit::replace(statement.clone(), "")
}

/// A statement with the comment that ends its line, to be moved as one.
pub(super) fn with_comment(text: &str, statement: Range<usize>) -> Range<usize> {
    if ends_line(text, statement.end) { statement.start..line_end(text, statement.end) } else { statement }
}
