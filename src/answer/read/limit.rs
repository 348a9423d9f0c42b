//! The limit on an answer's length, which holds for calls, returns and the steps of a path alike.

use super::line::{Item, Role};
use super::{Answer, Route};
use crate::base::error::{Result, error};

const MAX_CALLS: usize = 200_000;

fn refuse_if(is_too_long: bool) -> Result<()> {
    if is_too_long { Err(error!("answer-too-long", limit = MAX_CALLS)) } else { Ok(()) }
}

/// Refuses a text with far more in it than the most calls need, before reading it takes any memory.
pub(super) fn check_text(text: &str, (rows, cols): (usize, usize)) -> Result<()> {
    let bytes = text.as_bytes();
    let count = |is_one: fn(&[u8]) -> bool| bytes.windows(2).filter(|pair| is_one(pair)).count();
    refuse_if(count(|pair| pair[0] == b'\n' || pair[0] == b'\r' && pair[1] != b'\n') > 3 * MAX_CALLS)?;
    refuse_if(count(|pair| b"([{".contains(&pair[0])) > 5 * MAX_CALLS)?;
    refuse_if(count(|pair| b",;|\t".contains(&pair[0])) > 12 * MAX_CALLS)?;
    refuse_if(count(|pair| pair[0].is_ascii_digit() && !pair[1].is_ascii_digit()) > 10 * MAX_CALLS)?;
    // Moves and packed grids need no separators. A program may print the grid before and after.
    refuse_if(bytes.split(u8::is_ascii_digit).any(|stretch| stretch.len() > 15 * MAX_CALLS))?;
    refuse_if(count(|pair| pair[0].is_ascii_digit()) > 50 * MAX_CALLS + 2 * rows * cols)
}

/// Each return is looked up among the open calls, so they are counted before that.
pub(super) fn check_items(items: &[Item]) -> Result<()> {
    let count = |role: Role| items.iter().filter(|item| item.role == role).count();
    refuse_if([Role::Return, Role::Value, Role::Message].into_iter().any(|role| count(role) > MAX_CALLS))
}

pub(super) fn check_answer(answer: &Answer) -> Result<()> {
    let steps = match &answer.path {
        Some((_, Route::Cells(cells))) => cells.len(),
        Some((_, Route::Moves(moves))) => moves.len(),
        None => 0,
    };
    refuse_if(answer.calls().len().max(steps) > MAX_CALLS)
}
