//! A list or a grid that the calls change.

use serde::{Deserialize, Serialize};

pub(crate) const MAX_BOARD_CELLS: usize = 10_000;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct CellChange {
    /// How many steps had been taken.
    pub step: u32,
    pub row: usize,
    pub col: usize,
    /// Null if the list no longer reaches so far.
    pub value: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct Board {
    pub name: String,
    /// Its rows before the first change, each as wide as the widest ever is. A list is one row.
    pub start: Vec<Vec<Option<String>>>,
    pub changes: Vec<CellChange>,
    /// The step after which it was no longer followed, because it changed too often.
    pub followed_to: Option<u32>,
}

impl Board {
    pub fn cols(&self) -> usize {
        self.start.first().map_or(0, Vec::len)
    }

    /// Its rows as a step finds them.
    pub fn before(&self, step: u32) -> Vec<Vec<Option<String>>> {
        let mut rows = self.start.clone();
        for change in self.changes.iter().take_while(|change| change.step < step) {
            rows[change.row][change.col].clone_from(&change.value);
        }
        rows
    }

    pub fn is_consistent(&self) -> bool {
        let (rows, cols) = (self.start.len(), self.cols());
        (1..=MAX_BOARD_CELLS).contains(&(rows * cols))
            && self.start.iter().all(|row| row.len() == cols)
            && self.changes.iter().all(|change| change.row < rows && change.col < cols)
            && self.changes.is_sorted_by_key(|change| change.step)
    }
}
