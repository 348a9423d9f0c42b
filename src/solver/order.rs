//! The order in which a solver tries the directions.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::base::error::{Error, error};
use crate::maze::Dir;

/// One to four different directions, such as `NESW` or `SE`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Order {
    /// Slots past `len` hold N, so that equal orders compare equal.
    dirs: [Dir; 4],
    len: u8,
}

impl Order {
    /// The order of the lesson's first solver.
    pub const NESW: Order = Order { dirs: Dir::ALL, len: 4 };
    /// The order of the lesson's second solver.
    pub const SENW: Order = Order { dirs: [Dir::S, Dir::E, Dir::N, Dir::W], len: 4 };

    pub(crate) fn new(list: &[Dir]) -> Option<Self> {
        let repeats = (1..list.len()).any(|i| list[..i].contains(&list[i]));
        if list.is_empty() || repeats {
            return None;
        }
        let mut dirs = [Dir::N; 4];
        dirs[..list.len()].copy_from_slice(list);
        Some(Self { dirs, len: list.len() as u8 })
    }

    /// The 24 orders of all four directions, NESW first.
    pub fn all() -> impl Iterator<Item = Order> {
        (0..256_usize).filter_map(|code| Self::new(&[6, 4, 2, 0].map(|shift| Dir::ALL[code >> shift & 3])))
    }

    /// The directions, first to last.
    pub fn dirs(&self) -> &[Dir] {
        &self.dirs[..usize::from(self.len)]
    }

    pub(crate) fn is_full(self) -> bool {
        self.len == 4
    }
}

impl fmt::Display for Order {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.dirs().iter().try_for_each(|dir| f.write_str(dir.letter()))
    }
}

impl FromStr for Order {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let letters = text.chars().filter(|c| !matches!(c, ',' | ' '));
        let dirs: Option<Vec<Dir>> = letters.map(Dir::from_letter).collect();
        dirs.as_deref().and_then(Self::new).ok_or_else(|| error!("bad-order", text = text))
    }
}

impl From<Order> for String {
    fn from(order: Order) -> String {
        order.to_string()
    }
}

impl TryFrom<String> for Order {
    type Error = Error;

    fn try_from(text: String) -> Result<Self, Error> {
        text.parse()
    }
}
