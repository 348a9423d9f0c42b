//! Array literals from C, Java, C#, Python and JSON: lists of rows, or lists of strings.

use super::symbol_grid::{Margins, SymbolGrid};
use super::{Found, settings, tokens};
use crate::base::error::{Result, error};
use crate::base::lines::{Line, Lines};
use crate::base::message::Place;
use crate::base::text::excerpt;

const MAX_NESTING: usize = 64;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    /// Outside every bracket.
    Top,
    List,
    /// Parentheses: a tuple, or the arguments of a call.
    Round,
    /// `maze[8]`.
    Subscript,
}

/// An open bracket, and what has been seen directly inside it.
struct Level<'a> {
    kind: Kind,
    place: Place,
    starts_line: bool,
    values: Vec<Line<'a>>,
    quoted: usize,
    /// Where the values of the element being read begin, and whether it has a list in it.
    element: (usize, bool),
    rows: Option<SymbolGrid>,
    /// The first element that is not a row, in case others are.
    not_a_row: Option<Line<'a>>,
    holds_lists: bool,
    is_code: bool,
}

impl<'a> Level<'a> {
    fn new(kind: Kind, place: Place, starts_line: bool) -> Self {
        Self {
            kind,
            place,
            starts_line,
            values: Vec::new(),
            quoted: 0,
            element: (0, false),
            rows: None,
            not_a_row: None,
            holds_lists: false,
            is_code: kind == Kind::Top,
        }
    }

    /// Words before a row, like `new int[]`, are its wrapping. Words with no row are not.
    fn end_element(&mut self) {
        let (start, has_list) = self.element;
        let repeat =
            self.values[start..].iter().find(|value| value.text.starts_with('*') || value.text == "for");
        let odd = if has_list { repeat } else { self.values.get(start) };
        self.not_a_row = self.not_a_row.or(odd.copied());
        self.element = (self.values.len(), false);
    }
}

struct Parser<'a> {
    top: Level<'a>,
    open: Vec<Level<'a>>,
    found: Vec<SymbolGrid>,
    in_comment: bool,
}

impl<'a> Parser<'a> {
    fn level(&mut self) -> &mut Level<'a> {
        self.open.last_mut().unwrap_or(&mut self.top)
    }

    /// A statement ends, or a name is given: rows before this are not continued after it.
    fn interrupt(&mut self) {
        let level = self.level();
        let rows = level.rows.take().filter(|sheet| sheet.size().0 > 1);
        *level = Level { is_code: true, ..Level::new(level.kind, level.place, false) };
        self.found.extend(rows);
    }

    fn value(&mut self, value: Line<'a>, quoted: bool) {
        if self.level().is_code {
            return self.interrupt();
        }
        let level = self.level();
        level.values.push(value);
        level.quoted += usize::from(quoted);
    }

    fn close(&mut self, end: Place) -> Result<()> {
        let Some(mut list) = self.open.pop().filter(|list| list.kind != Kind::Subscript) else {
            return Ok(());
        };
        list.end_element();
        let parent = self.open.last_mut().unwrap_or(&mut self.top);
        let has_strings = list.quoted > 0 && list.values.iter().any(|value| value.text.chars().count() > 1);
        if let Some(rows) = list.rows.filter(|rows| !list.is_code || rows.size().0 > 1) {
            match list.not_a_row {
                Some(odd) if list.kind == Kind::List && !list.is_code => {
                    return Err(error!("maze-not-a-row", text = excerpt(odd.text, 20)).at(odd.place));
                }
                _ if list.kind == Kind::List || rows.size().0 > 1 => self.found.push(rows),
                _ => {}
            }
        } else if list.is_code || list.holds_lists || list.values.is_empty() {
            return Ok(());
        } else if has_strings && list.quoted == list.values.len() && list.quoted > 1 {
            self.found.push(tokens::sheet(list.values.iter().copied(), Margins::None)?);
        } else if !parent.is_code || (list.starts_line && list.kind == Kind::List) {
            let rows = parent.rows.get_or_insert_with(|| SymbolGrid::new(Margins::None));
            match list.values[..] {
                [text] if has_strings => tokens::unpack(rows, text, 1)?,
                _ => list.values.iter().try_for_each(|value| rows.push(value.text, value.place))?,
            }
            rows.end_row(end)?;
        }
        (parent.element.1, parent.holds_lists) = (true, true);
        Ok(())
    }

    fn line(&mut self, line: Line<'a>) -> Result<()> {
        let text = line.text.trim_start();
        let mut rest = [">>>", "... "].iter().find_map(|prompt| text.strip_prefix(prompt)).unwrap_or(text);
        let mut index = line.text.chars().count() - rest.chars().count();
        let (mut starts_line, mut after_name) = (true, false);
        while let Some(c) = rest.chars().next() {
            let place = line.at(index);
            let mut length = c.len_utf8();
            let mut is_name = false;
            match c {
                _ if self.in_comment => {
                    self.in_comment = !rest.contains("*/");
                    length = rest.find("*/").map_or(rest.len(), |end| end + 2);
                }
                '/' if rest.starts_with("/*") => (self.in_comment, length) = (true, 2),
                '/' if rest.starts_with("//") => break,
                // Java prints a row of characters without quotes: `[#, ., #]`.
                '#' if !rest[1..].starts_with([',', ']', '}']) => break,
                '"' | '\'' => {
                    let Some(end) = rest[1..].find(c) else { break };
                    self.value(Line { text: &rest[1..=end], place: line.at(index + 1) }, true);
                    length = end + 2;
                }
                '[' | '{' | '(' if self.open.len() == MAX_NESTING => {
                    return Err(error!("maze-too-deep", limit = MAX_NESTING).at(place));
                }
                '[' if after_name => self.open.push(Level::new(Kind::Subscript, place, false)),
                '[' | '{' => self.open.push(Level::new(Kind::List, place, starts_line)),
                '(' => self.open.push(Level::new(Kind::Round, place, starts_line)),
                ']' | '}' | ')' => {
                    is_name = self.level().kind == Kind::Subscript;
                    self.close(place)?;
                }
                ',' => self.level().end_element(),
                ';' | '=' | ':' => self.interrupt(),
                _ if c.is_whitespace() || c == '\\' => {}
                _ => {
                    length = rest
                        .find(|c: char| c.is_whitespace() || "[]{}(),;=:\"'/".contains(c))
                        .unwrap_or(rest.len())
                        .max(length);
                    is_name = c.is_alphabetic() || c == '_';
                    // A method such as `.toCharArray()` leaves the string before it as it is.
                    if !(c == '.' && rest[length..].starts_with('(')) {
                        self.value(Line { text: &rest[..length], place }, false);
                    }
                }
            }
            starts_line &= c.is_whitespace();
            after_name = is_name;
            index += rest[..length].chars().count();
            rest = &rest[length..];
        }
        Ok(())
    }
}

/// Every grid that is written as a literal. None, if the text is not source code.
pub(super) fn find(text: &str) -> Result<Vec<Found>> {
    if memchr::memchr3(b'[', b'{', b'(', text.as_bytes()).is_none() {
        return Ok(Vec::new());
    }
    let top = Level::new(Kind::Top, Place::default(), false);
    let mut parser = Parser { top, open: Vec::new(), found: Vec::new(), in_comment: false };
    for line in Lines::new(text).filter(|line| !settings::is_setting(line.text)) {
        if line.text.trim().is_empty() && parser.open.is_empty() {
            parser.interrupt();
        }
        parser.line(line)?;
    }
    if let Some(list) = parser.open.iter().rev().find(|list| list.rows.is_some() || list.quoted > 1) {
        return Err(error!("maze-unclosed").at(list.place));
    }
    parser.open.clear();
    parser.interrupt();
    // A table of steps, like {{-1, 0}, {0, 1}, …}, often stands beside the maze.
    let is_steps = |sheet: &SymbolGrid| sheet.code("-1").is_some() && sheet.size().0.min(sheet.size().1) <= 2;
    let is_words = |sheet: &SymbolGrid| {
        sheet.size().0 == 1 && sheet.symbols.iter().any(|symbol| symbol.key.chars().count() > 1)
    };
    let mut grids = parser.found;
    grids.retain(|sheet| sheet.size().0 > 0 && !is_words(sheet));
    if !grids.iter().all(is_steps) {
        grids.retain(|sheet| !is_steps(sheet));
    }
    Ok(grids.into_iter().map(Found::from).collect())
}
