//! A tracing table with headings: CSV, a workbook's rows, or a Markdown table.

use super::answer::WrittenCall;
use super::patterns::PATTERNS;
use super::{cell, grid, vocabulary};
use crate::base::lines::Line;
use crate::base::spreadsheet::{self, Row};
use crate::maze::{Dir, Pos};

/// Bounds on the search for headings, so that a long answer with no table is quickly passed.
const MAX_LINES_ABOVE: usize = 200;
const MAX_LINES_BETWEEN: usize = 20;
const MAX_HEADING_BYTES: usize = 500;
const MAX_SIDE_BY_SIDE: usize = 16;
/// Each is judged, and the best counts.
const MAX_ATTEMPTS: usize = 4;

/// The headings of each column, as `spreadsheet::heading` gives them. An earlier one is preferred.
mod headings {
    #[rustfmt::skip]
    pub const CELL: &[&str] = &[
        "xy", "findxy", "cell", "position", "pos", "rowcol", "coordinates", "좌표", "칸", "위치",
        "call", "호출", "find",
    ];
    pub const X: &[&str] = &["x", "row", "행", "x행"];
    pub const Y: &[&str] = &["y", "col", "column", "열", "y열"];
    pub const NUMBER: &[&str] = &["#", "no", "call#", "id", "step", "n", "번호", "호출번호", "call", "호출"];
    pub const CALLER: &[&str] = &["caller", "calledby", "parent", "부른호출", "호출자"];
    pub const DIR: &[&str] = &["dir", "direction", "via", "방향"];
    pub const OUTCOME: &[&str] = &["outcome", "guard", "reason", "status", "case", "판정", "이유", "상태"];
    pub const VALUE: &[&str] =
        &["returns", "return", "returned", "returnvalue", "value", "반환값", "반환", "리턴", "리턴값"];
    /// It may hold the outcome, the value or both.
    pub const RESULT: &[&str] = &["result", "결과"];
}

/// Takes a table out of `lines`, and gives the calls of each attempt in it. A draft, or a copy on another sheet,
/// begins again with the same call.
pub(super) fn take(lines: &mut Vec<Line>, size: (usize, usize)) -> Option<Vec<Vec<WrittenCall>>> {
    let first = Head::find(lines)?;
    let (calls, mut end) = first.calls(lines, size);
    let (mut attempts, mut captions) = (vec![calls], Vec::new());
    while let Some(head) = Head::next_in_exercise(lines, end) {
        let (calls, own_end) = head.calls(lines, size);
        let last = attempts.len() - 1;
        let may_be_attempt = head.headings == first.headings && attempts.len() < MAX_ATTEMPTS;
        if may_be_attempt && attempts.iter().any(|earlier| begins_again(earlier, &calls)) {
            attempts.push(calls);
        } else if head.index == end || goes_on(&attempts[last], &calls) {
            attempts[last].extend(calls);
        } else if may_be_attempt {
            // It may be a page with numbers of its own.
            attempts.push([&attempts[last][..], &calls].concat());
        } else {
            break;
        }
        captions.extend_from_slice(&lines[end..head.index]);
        end = own_end;
    }
    attempts.retain(|calls| calls.iter().any(|call| call.pos.is_some()));
    if attempts.is_empty() {
        return None;
    }
    lines.splice(first.index..end, captions);
    Some(attempts)
}

fn begins_again(earlier: &[WrittenCall], calls: &[WrittenCall]) -> bool {
    let first = |calls: &[WrittenCall]| calls.first().map(|call| (call.number, call.pos, call.claim));
    first(earlier).is_some() && first(earlier) == first(calls)
}

/// Whether the numbers go on after a caption or a remark.
fn goes_on(earlier: &[WrittenCall], calls: &[WrittenCall]) -> bool {
    let (last, next) =
        (earlier.last().and_then(|call| call.number), calls.first().and_then(|call| call.number));
    last.zip(next).is_some_and(|(last, next)| next > last)
}

fn is_total(row: &Row) -> bool {
    ["total", "sum", "합계"].contains(&spreadsheet::heading(row.cell(Some(0))).as_str())
}

/// A note, or a line with no separator. A number alone is still a row, which was left blank.
fn is_below_table(line: &Line, row: &Row) -> bool {
    let filled = row.cells.iter().filter(|field| !field.trim().is_empty()).count();
    let is_note = filled == 1 && row.cells.iter().any(|field| field.contains(char::is_alphabetic));
    is_note || (row.cells.len() < 2 && line.text.trim().parse::<u8>().is_err())
}

/// Markdown's `|---|---|`.
fn is_rule(line: &Line) -> bool {
    line.text.contains("--") && !line.text.contains(char::is_alphanumeric)
}

/// A line's fields. A cell such as (0, 1) stays whole even if it was typed without quotes.
fn split(line: &Line, separator: u8) -> Row {
    let opens = |field: &str| field.contains('(') && !field.contains(')');
    let closes = |field: &str| field.contains(')') && !field.contains('(');
    let mut fields: Vec<String> = Vec::new();
    // A quotation mark that is a whole field is a ditto mark, and opens no quotation.
    let parts =
        line.text.split(char::from(separator)).map(|part| if part.trim() == "\"" { "〃" } else { part });
    let text = parts.collect::<Vec<_>>().join(&char::from(separator).to_string());
    for field in spreadsheet::rows(&text, separator).flat_map(|row| row.cells) {
        match fields.last_mut() {
            Some(last) if opens(last) && closes(&field) => *last += &format!(",{field}"),
            _ => fields.push(field),
        }
    }
    Row { line: line.place.line, offset: 0, cells: fields }
}

/// The row of headings.
struct Head {
    /// Its place among the lines.
    index: usize,
    /// In lines.
    height: usize,
    separator: u8,
    /// Those of its first line.
    headings: Vec<String>,
    /// The worksheet prints two side by side.
    tables: Vec<Columns>,
}

impl Head {
    fn find(lines: &[Line]) -> Option<Self> {
        (0..lines.len()).take(MAX_LINES_ABOVE).find_map(|index| Self::at(lines, index))
    }

    /// The next one from `start` on, unless another exercise begins before it.
    fn next_in_exercise(lines: &[Line], start: usize) -> Option<Self> {
        let near = (start..lines.len()).take(MAX_LINES_BETWEEN);
        near.take_while(|&index| !PATTERNS.section.is_match(lines[index].text))
            .find_map(|index| Self::at(lines, index))
    }

    /// Whether the line after a remark is the next row of the table.
    fn goes_on_in(&self, next: Option<&Line>, calls: &[WrittenCall]) -> bool {
        let call = next.and_then(|line| self.tables.first()?.call(&split(line, self.separator)));
        goes_on(calls, call.filter(|call| call.pos.is_some()).as_slice())
    }

    /// A second row of headings, such as `x` and `y` under `position`, completes the first.
    fn at(lines: &[Line], index: usize) -> Option<Self> {
        let head = Self::read(index, &lines[index])?;
        let Some(next) = lines.get(index + 1).filter(|next| Self::read(index + 1, next).is_some()) else {
            return Some(head);
        };
        let mut both = split(&lines[index], head.separator);
        for (upper, lower) in both.cells.iter_mut().zip(split(next, head.separator).cells) {
            if !lower.trim().is_empty() && !vocabulary::is_ditto(&lower) {
                *upper = lower;
            }
        }
        Some(Self { height: 2, tables: tables_under(&both), ..head })
    }

    /// The calls under it, and the place of the line after them.
    fn calls(&self, lines: &[Line], size: (usize, usize)) -> (Vec<WrittenCall>, usize) {
        // Of two tables side by side, the left is read to the foot of the page before the right.
        let mut page: Vec<Vec<WrittenCall>> = vec![Vec::new(); self.tables.len()];
        let mut end = self.index + self.height;
        let mut above = split(&lines[self.index], self.separator).cells;
        for line in &lines[self.index + self.height..] {
            let mut row = split(line, self.separator);
            if is_below_table(line, &row)
                && page.first().is_some_and(|calls| self.goes_on_in(lines.get(end + 1), calls))
            {
                end += 1;
                continue;
            }
            for (field, above) in
                row.cells.iter_mut().zip(&above).filter(|(field, _)| vocabulary::is_ditto(field))
            {
                field.clone_from(above);
            }
            above.clone_from(&row.cells);
            if is_total(&row) {
                end += 1;
                break;
            }
            if is_below_table(line, &row)
                || Self::read(end, line).is_some()
                || grid::is_at(&lines[end..], size)
            {
                break;
            }
            end += 1;
            if !is_rule(line) && tables_under(&row).is_empty() {
                for (columns, table) in self.tables.iter().zip(&mut page) {
                    table.extend(columns.call(&row));
                }
            }
        }
        (page.concat(), end)
    }

    fn read(index: usize, line: &Line) -> Option<Self> {
        let bytes = line.text.as_bytes();
        let has_call = bytes.windows(2).any(|pair| pair[0].is_ascii_digit() && pair[1] == b')');
        if has_call || bytes.len() >= MAX_HEADING_BYTES {
            return None;
        }
        b"\t|;,".iter().filter(|separator| bytes.contains(separator)).find_map(|&separator| {
            let row = split(line, separator);
            let tables = tables_under(&row);
            let headings = row.cells.iter().map(|cell| spreadsheet::heading(cell));
            let headings = headings.filter(|heading| !heading.is_empty()).collect();
            (!tables.is_empty()).then_some(Self { index, height: 1, separator, headings, tables })
        })
    }
}

/// The tables that a row heads, if it is one of headings. A new one begins where the first heading recurs.
fn tables_under(row: &Row) -> Vec<Columns> {
    let all: Vec<String> = row.cells.iter().map(|field| spreadsheet::heading(field)).collect();
    let first = all.iter().find(|heading| !heading.is_empty());
    let starts: Vec<usize> = (0..all.len()).filter(|&column| Some(&all[column]) == first).collect();
    let ends = starts.iter().skip(1).copied().chain([all.len()]);
    let spans = starts.iter().copied().zip(ends).take(MAX_SIDE_BY_SIDE);
    spans.filter_map(|(start, end)| Columns::new(&all[start..end], start)).collect()
}

/// The columns of one table.
struct Columns {
    /// The first that holds a cell is the call's.
    cells: Vec<usize>,
    /// Where each coordinate has a column of its own.
    coordinates: Option<Coordinates>,
    number: Option<usize>,
    caller: Option<usize>,
    dir: Option<usize>,
    outcome: Option<usize>,
    value: Option<usize>,
}

#[derive(Clone, Copy)]
struct Coordinates {
    x: usize,
    y: usize,
}

impl Columns {
    /// `None` unless the headings, which begin in column `start`, are those of a tracing table.
    fn new(written: &[String], start: usize) -> Option<Self> {
        let column = |name: &&str| Some(start + written.iter().position(|heading| heading == name)?);
        let first_of = |names: &[&str]| names.iter().find_map(column);
        let result = first_of(headings::RESULT);
        let columns = Self {
            cells: headings::CELL.iter().filter_map(column).collect(),
            coordinates: first_of(headings::X).zip(first_of(headings::Y)).map(|(x, y)| Coordinates { x, y }),
            number: first_of(headings::NUMBER),
            caller: first_of(headings::CALLER),
            dir: first_of(headings::DIR),
            outcome: first_of(headings::OUTCOME).or(result),
            value: first_of(headings::VALUE).or(result),
        };
        // One word such as "cell" or "call" may stand in any line.
        let mut others = [columns.number, columns.outcome, columns.value].into_iter().flatten();
        let has_cells_and_more =
            !columns.cells.is_empty() && others.any(|other| !columns.cells.contains(&other));
        (columns.coordinates.is_some() || has_cells_and_more).then_some(columns)
    }

    /// `None` for a row with nothing but its printed number.
    fn call(&self, row: &Row) -> Option<WrittenCall> {
        let whole = |column: Option<usize>| spreadsheet::whole(row.cell(column));
        let cell = self.cells.iter().find_map(|&column| position(row.cell(Some(column))));
        if cell.is_none() && self.is_blank(row) {
            return None;
        }
        let from_coordinates = self
            .coordinates
            .and_then(|Coordinates { x, y }| Some(Pos::new(whole(Some(x))?, whole(Some(y))?)));
        Some(WrittenCall {
            line: row.line,
            pos: from_coordinates.or(cell),
            claim: vocabulary::claim(row.cell(self.outcome)),
            value: vocabulary::value_in_column(row.cell(self.value)),
            number: whole(self.number).and_then(|number| number.try_into().ok()),
            caller: whole(self.caller).and_then(|number| number.try_into().ok()),
            dir: direction(row.cell(self.dir)),
        })
    }

    /// Whether nothing is written for the cell or the outcome.
    fn is_blank(&self, row: &Row) -> bool {
        let cells = self.cells.iter().copied().filter(|&column| Some(column) != self.number);
        let coordinates = self.coordinates.into_iter().flat_map(|Coordinates { x, y }| [x, y]);
        cells.chain(coordinates).chain(self.outcome).all(|column| row.cell(Some(column)).is_empty())
    }
}

/// What stands in the column of cells. Only there is `0-1` or `1/2` surely a position.
pub(super) fn position(field: &str) -> Option<Pos> {
    if let Some(pair) = PATTERNS.dashed_cell.captures(field) {
        return Some(Pos::new(pair[1].parse().ok()?, pair[2].parse().ok()?));
    }
    Some(cell::find_all(field).first()?.pos)
}

/// What stands in the column of directions. Not every word with an S is south: "start" is none.
pub(super) fn direction(field: &str) -> Option<Dir> {
    const WORDS: [&str; 8] = ["north", "east", "south", "west", "up", "right", "down", "left"];
    let is_short = field.chars().count() < 3;
    if !is_short && !WORDS.contains(&field.to_lowercase().as_str()) {
        return None;
    }
    Dir::from_letter(field.chars().next()?)
}
