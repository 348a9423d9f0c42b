//! A list that holds a choice for each index, such as the column of each queen, drawn as a square.

use std::collections::HashMap;

use crate::trace::calls::{Board, CellChange};

const SIDES: std::ops::RangeInclusive<usize> = 4..=32;
const MARK: &str = "●";

/// A row for each index that is ever set, with a mark in the column of its value.
fn plot(list: &Board) -> Option<Board> {
    let [start] = &list.start[..] else { return None };
    let number = |value: &Option<String>| value.as_deref()?.parse::<usize>().ok();
    let mut writes: HashMap<usize, usize> = HashMap::new();
    list.changes.iter().for_each(|change| *writes.entry(change.col).or_default() += 1);
    let values: Vec<usize> = list.changes.iter().filter_map(|change| number(&change.value)).collect();
    let (top, left) = (*writes.keys().min()?, *values.iter().min()?);
    let (rows, cols) = (writes.keys().max()? + 1 - top, values.iter().max()? - left + 1);
    let is_chosen_again = writes.values().any(|&count| count > 2);
    if !is_chosen_again
        || !SIDES.contains(&rows)
        || !SIDES.contains(&cols)
        || top.max(left) > 1
        || cols > rows + 1
    {
        return None;
    }
    let column = |value: &Option<String>| number(value).filter(|col| (left..left + cols).contains(col));
    let text = |is_marked: bool| Some(if is_marked { MARK } else { "" }.to_owned());
    let mut marked: Vec<Option<usize>> = start[..top + rows].iter().map(column).collect();
    // A program that counts from 1 has no cells in row 0 or column 0.
    let cell =
        |row: usize, col: usize| if row < top || col < left { None } else { text(marked[row] == Some(col)) };
    let start = (0..top + rows).map(|row| (0..left + cols).map(|col| cell(row, col)).collect()).collect();
    let mut changes = Vec::new();
    for change in &list.changes {
        let (row, now) = (change.col, column(&change.value));
        let cell = |col, is_marked| CellChange { step: change.step, row, col, value: text(is_marked) };
        changes.extend(std::mem::replace(&mut marked[row], now).map(|col| cell(col, false)));
        changes.extend(now.map(|col| cell(col, true)));
    }
    Some(Board { name: format!("(i, {}[i])", list.name), start, changes, followed_to: list.followed_to })
}

/// The boards, each followed by its plot if it has one.
pub(crate) fn with_plots(boards: &[Board]) -> Vec<Board> {
    boards.iter().flat_map(|board| [Some(board.clone()), plot(board)]).flatten().collect()
}
