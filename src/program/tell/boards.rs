//! Follows the lists and grids that the probes show, and keeps what changes in them.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use crate::base::text::excerpt;
use crate::trace::calls::{Board, CellChange, MAX_BOARD_CELLS};

const CELL: char = '\u{1f}';
const MAX_CELL_TEXT: usize = 16;
const MAX_BOARDS: usize = 3;
/// An array with a longer side may have been declared larger than it is used.
const ROOMY: usize = 12;
/// What an unused element holds.
const BLANKS: [&str; 7] = ["0", "false", "False", "", "\\0", "0.0", "null"];

struct Followed {
    name: String,
    first: Vec<Vec<String>>,
    /// Each row as the probes last wrote it.
    now: Vec<String>,
    changes: Vec<CellChange>,
}

#[derive(Default)]
pub(super) struct Boards {
    lists: BTreeMap<usize, Followed>,
    followed_to: Option<u32>,
}

/// In a cell, a text needs no quotes.
fn cell(spelt: &str) -> String {
    let unquoted = ['\'', '"'].iter().find_map(|&quote| spelt.strip_prefix(quote)?.strip_suffix(quote));
    excerpt(unquoted.unwrap_or(spelt), MAX_CELL_TEXT)
}

fn cells(row: &str) -> Vec<&str> {
    row.split(CELL).filter(|spelt| !spelt.is_empty()).collect()
}

impl Followed {
    /// The rows and columns that are ever used.
    fn size(&self) -> [usize; 2] {
        let extent = |places: &mut dyn Iterator<Item = [usize; 2]>| {
            places.fold([0, 0], |[rows, cols], [row, col]| [rows.max(row + 1), cols.max(col + 1)])
        };
        let given = || {
            let rows = self.first.iter().enumerate();
            rows.flat_map(|(row, cells)| cells.iter().enumerate().map(move |(col, text)| ([row, col], text)))
        };
        let changed = || self.changes.iter().map(|change| [change.row, change.col]);
        let whole = extent(&mut given().map(|(place, _)| place).chain(changed()));
        let filled = given().filter(|(_, text)| !BLANKS.contains(&text.as_str())).map(|(place, _)| place);
        if whole[0].max(whole[1]) > ROOMY { extent(&mut filled.chain(changed())) } else { whole }
    }

    fn into_board(self, followed_to: Option<u32>) -> Option<Board> {
        let [rows, cols] = self.size();
        if rows * cols > MAX_BOARD_CELLS {
            return None;
        }
        let row = |row: usize| (0..cols).map(|col| self.first.get(row)?.get(col).cloned()).collect();
        Some(Board {
            start: (0..rows).map(row).collect(),
            name: self.name,
            changes: self.changes,
            followed_to,
        })
    }
}

impl Boards {
    pub fn see(&mut self, name: &str, list: usize, rows: Option<&str>, step: u32) {
        let rows: Vec<&str> = rows.map(|rows| rows.split('\t').collect()).unwrap_or_default();
        let followed = self.lists.entry(list).or_insert_with(|| Followed {
            name: name.to_owned(),
            first: rows.iter().map(|row| cells(row).into_iter().map(cell).collect()).collect(),
            now: rows.iter().map(|&row| row.to_owned()).collect(),
            changes: Vec::new(),
        });
        followed.now.resize(followed.now.len().max(rows.len()), String::new());
        for (row, last) in followed.now.iter_mut().enumerate() {
            let text = rows.get(row).copied().unwrap_or_default();
            if last != text {
                let (old, new) = (cells(last), cells(text));
                let changed = (0..old.len().max(new.len())).filter(|&col| old.get(col) != new.get(col));
                let change = |col| CellChange { step, row, col, value: new.get(col).copied().map(cell) };
                followed.changes.extend(changed.map(change));
                text.clone_into(last);
            }
        }
    }

    pub fn stop(&mut self, step: u32) {
        self.followed_to = Some(step);
    }

    /// Those that change most often.
    pub fn finish(self) -> Vec<Board> {
        let shared = self.lists.into_values().filter(|list| !list.changes.is_empty());
        let mut boards: Vec<Board> = shared.filter_map(|list| list.into_board(self.followed_to)).collect();
        if boards.len() > MAX_BOARDS {
            boards.sort_by_key(|board| Reverse(board.changes.len()));
            boards.truncate(MAX_BOARDS);
        }
        // Lists that swap places among the parameters, as Hanoi's pegs do, may first be seen under one name.
        for index in (0..boards.len()).rev() {
            let namesakes =
                boards[..index].iter().filter(|earlier| earlier.name == boards[index].name).count();
            if namesakes > 0 {
                boards[index].name += &format!(" ({})", namesakes + 1);
            }
        }
        boards
    }
}
