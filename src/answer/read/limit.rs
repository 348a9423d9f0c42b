//! The limit on an answer's length, which holds for calls, returns and the steps of a path alike.

use super::answer::{Answer, Route};
use super::statement::{Role, Statement};
use crate::base::error::{Result, error};

const MAX_CALLS: usize = 200_000;

fn refuse_if(is_too_long: bool) -> Result<()> {
    if is_too_long { Err(error!("answer-too-long", limit = MAX_CALLS)) } else { Ok(()) }
}

/// Refuses a text with far more in it than the most calls need, before reading it takes any memory.
pub(super) fn check_text(text: &str, (rows, cols): (usize, usize)) -> Result<()> {
    let bytes = text.as_bytes();
    let count = |is_one: fn(&[u8]) -> bool| bytes.windows(2).filter(|pair| is_one(pair)).count();
    let lines = count(|pair| pair[0] == b'\n' || (pair[0] == b'\r' && pair[1] != b'\n'));
    refuse_if(lines > 3 * MAX_CALLS)?;
    let brackets = count(|pair| b"([{".contains(&pair[0]));
    refuse_if(brackets > 5 * MAX_CALLS)?;
    let separators = count(|pair| b",;|\t".contains(&pair[0]));
    refuse_if(separators > 12 * MAX_CALLS)?;
    let numbers = count(|pair| pair[0].is_ascii_digit() && !pair[1].is_ascii_digit());
    refuse_if(numbers > 10 * MAX_CALLS)?;
    // Moves and packed grids need no separators. A program may print the grid before and after.
    refuse_if(bytes.split(u8::is_ascii_digit).any(|stretch| stretch.len() > 15 * MAX_CALLS))?;
    let digits = count(|pair| pair[0].is_ascii_digit());
    refuse_if(digits > 50 * MAX_CALLS + 2 * rows * cols)
}

/// Each return is looked up among the open calls, so they are counted before that.
pub(super) fn check_statements(statements: &[Statement]) -> Result<()> {
    let count = |role: Role| statements.iter().filter(|statement| statement.role == role).count();
    refuse_if([Role::Return, Role::Value, Role::Remark].into_iter().any(|role| count(role) > MAX_CALLS))
}

pub(super) fn check_answer(answer: &Answer) -> Result<()> {
    let steps = match answer.path.as_ref().map(|path| &path.route) {
        Some(Route::Cells(cells)) => cells.len(),
        Some(Route::Moves(moves)) => moves.len(),
        None => 0,
    };
    let calls = answer.other_attempts.iter().map(Vec::len).fold(answer.calls().len(), usize::max);
    refuse_if(calls.max(steps) > MAX_CALLS)
}
