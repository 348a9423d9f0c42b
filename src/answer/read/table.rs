//! A tracing table with headings: CSV, a workbook's rows, or a Markdown table.

use super::patterns::PATTERNS;
use super::{Call, line, vocabulary};
use crate::base::lines::Line;
use crate::base::spreadsheet::{self, Row};
use crate::maze::{Dir, Pos};

/// The columns of one table. The worksheet prints two side by side.
struct Columns {
    /// The first that holds a cell is the call's.
    cells: Vec<usize>,
    pair: Option<(usize, usize)>,
    number: Option<usize>,
    caller: Option<usize>,
    dir: Option<usize>,
    outcome: Option<usize>,
    value: Option<usize>,
}

impl Columns {
    fn new(headings: &[&str]) -> Option<Self> {
        let column =
            |names: &[&str]| names.iter().find_map(|name| headings.iter().position(|each| each == name));
        let cells = [
            "xy",
            "findxy",
            "cell",
            "position",
            "pos",
            "rowcol",
            "coordinates",
            "좌표",
            "칸",
            "위치",
            "call",
            "호출",
            "find",
        ];
        let value = column(&[
            "returns",
            "return",
            "returned",
            "returnvalue",
            "value",
            "반환값",
            "반환",
            "리턴",
            "리턴값",
        ]);
        let outcome = column(&["outcome", "guard", "reason", "status", "case", "판정", "이유", "상태"]);
        let result = column(&["result", "결과"]);
        let columns = Self {
            cells: cells.iter().filter_map(|name| column(&[name])).collect(),
            pair: column(&["x", "row", "행", "x행"]).zip(column(&["y", "col", "column", "열", "y열"])),
            number: column(&["#", "no", "call#", "id", "step", "n", "번호", "호출번호", "call", "호출"]),
            caller: column(&["caller", "calledby", "parent", "부른호출", "호출자"]),
            dir: column(&["dir", "direction", "via", "방향"]),
            outcome: outcome.or(result),
            value: value.or(result),
        };
        let has_more = [columns.number, columns.outcome, columns.value]
            .iter()
            .flatten()
            .any(|column| !columns.cells.contains(column));
        (columns.pair.is_some() || !columns.cells.is_empty() && has_more).then_some(columns)
    }

    /// `None` for a row with nothing but its printed number.
    fn call(&self, row: &Row) -> Option<Call> {
        let whole = |column: Option<usize>| spreadsheet::whole(row.cell(column));
        let paired = self.pair.and_then(|(x, y)| Some(Pos::new(whole(Some(x))?, whole(Some(y))?)));
        let written = self.cells.iter().find_map(|&column| position(row.cell(Some(column))));
        let places = self
            .cells
            .iter()
            .copied()
            .filter(|&column| Some(column) != self.number)
            .chain(self.pair.into_iter().flat_map(<[usize; 2]>::from));
        let is_filled = places.chain(self.outcome).any(|column| !row.cell(Some(column)).is_empty());
        let value = truth(row.cell(self.value));
        let dir = row.cell(self.dir);
        let known_dir = dir.chars().count() < 3
            || ["north", "east", "south", "west", "up", "right", "down", "left"]
                .contains(&dir.to_lowercase().as_str());
        (is_filled || written.is_some()).then(|| Call {
            line: row.line,
            pos: paired.or(written),
            claim: vocabulary::claim(row.cell(self.outcome)),
            value,
            number: whole(self.number).and_then(|number| number.try_into().ok()),
            caller: whole(self.caller).and_then(|number| number.try_into().ok()),
            dir: dir.chars().next().filter(|_| known_dir).and_then(Dir::from_letter),
        })
    }
}

/// What stands in the column of cells. Only there is `0-1` or `1/2` surely a position.
fn position(cell: &str) -> Option<Pos> {
    if let Some(pair) = PATTERNS.dashed_cell.captures(cell) {
        return Some(Pos::new(pair[1].parse().ok()?, pair[2].parse().ok()?));
    }
    Some(line::cells(cell).first()?.0)
}

/// What stands in the column of return values.
pub(super) fn truth(cell: &str) -> Option<bool> {
    match cell.to_uppercase().as_str() {
        "1" | "O" | "○" | "YES" => Some(true),
        "0" | "X" | "✕" | "×" | "NO" => Some(false),
        text => vocabulary::value(text),
    }
}

/// A line's fields. A cell such as (0, 1) stays whole even if it was typed without quotes.
fn split(line: &Line, separator: u8) -> Row {
    let mut cells: Vec<String> = Vec::new();
    for cell in spreadsheet::rows(line.text, separator).flat_map(|row| row.cells) {
        match cells.last_mut().filter(|last| {
            last.contains('(') && !last.contains(')') && cell.contains(')') && !cell.contains('(')
        }) {
            Some(last) => *last += &format!(",{cell}"),
            None => cells.push(cell),
        }
    }
    Row { line: line.place.line, offset: 0, cells }
}

/// One `Columns` for each table that the heading row begins.
fn headings(row: &Row) -> Vec<Columns> {
    let all: Vec<String> = row.cells.iter().map(|cell| spreadsheet::heading(cell)).collect();
    let first = all.iter().find(|heading| !heading.is_empty());
    let starts: Vec<usize> = (0..all.len()).filter(|&column| Some(&all[column]) == first).collect();
    let table = |(index, &start): (usize, &usize)| {
        let span = start..starts.get(index + 1).copied().unwrap_or(all.len());
        let own = (0..all.len()).map(|column| if span.contains(&column) { all[column].as_str() } else { "" });
        Columns::new(&own.collect::<Vec<_>>())
    };
    starts.iter().take(16).enumerate().filter_map(table).collect()
}

/// Takes a table out of `lines`, and gives its calls.
pub(super) fn take(lines: &mut Vec<Line>) -> Option<Vec<Call>> {
    let is_head = |(index, line): (usize, &Line)| {
        let has_call =
            line.text.as_bytes().windows(2).any(|pair| pair[0].is_ascii_digit() && pair[1] == b')');
        let separators = b"\t|;,".iter().filter(|separator| {
            !has_call && line.text.len() < 500 && line.text.as_bytes().contains(separator)
        });
        separators
            .map(|&separator| (index, separator, headings(&split(line, separator))))
            .find(|(.., tables)| !tables.is_empty())
    };
    let (head, separator, tables) = lines.iter().enumerate().take(200).find_map(is_head)?;
    let mut blocks: Vec<Vec<Call>> = vec![Vec::new(); tables.len()];
    let (mut calls, mut end) = (Vec::new(), head + 1);
    for line in &lines[head + 1..] {
        let row = split(line, separator);
        let filled = row.cells.iter().filter(|cell| !cell.trim().is_empty()).count();
        let is_total = ["total", "sum", "합계"].contains(&spreadsheet::heading(row.cell(Some(0))).as_str());
        let is_note =
            is_total || filled == 1 && row.cells.iter().any(|cell| cell.contains(char::is_alphabetic));
        if row.cells.len() < 2 && line.text.trim().parse::<u8>().is_err() || is_note {
            end += usize::from(is_total);
            break;
        } else if !headings(&row).is_empty() {
            blocks.iter_mut().for_each(|block| calls.append(block));
        } else if !line.text.contains("--") || line.text.contains(char::is_alphanumeric) {
            tables.iter().zip(&mut blocks).for_each(|(columns, block)| block.extend(columns.call(&row)));
        }
        end += 1;
    }
    calls.extend(blocks.concat());
    calls.iter().any(|call| call.pos.is_some()).then(|| {
        lines.drain(head..end);
        calls
    })
}
