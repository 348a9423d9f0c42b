//! The first calls, which the worksheet fills in and an answer may leave out.

use super::styles;
use crate::answer::read::WrittenCall;
use crate::course::assignment::Fixed;
use crate::course::style::reference;
use crate::explain::{Outline, RowKind, View};
use crate::maze::Maze;
use crate::trace::Finding;

/// The calls with given ones put before them, once for each row at which the answer may begin.
pub(super) fn completions(
    calls: &[WrittenCall],
    maze: &Maze,
    fixed: &Fixed,
    given: usize,
) -> Vec<Vec<WrittenCall>> {
    if given == 0 {
        return Vec::new();
    }
    // The answer may repeat some of the given rows, or begin with the one after them.
    let rows = first_rows(maze, fixed, given + 1);
    let could_begin_at = |&index: &usize| match calls[0].number {
        Some(number) => number as usize == index + 1,
        None => calls[0].pos == rows[index].pos,
    };
    (1..rows.len()).filter(could_begin_at).map(|index| [&rows[..index], calls].concat()).collect()
}

/// The calls with the rows that the sheet printed as it printed them, if some were copied wrongly.
pub(super) fn as_printed(
    calls: &[WrittenCall],
    maze: &Maze,
    fixed: &Fixed,
    given: usize,
) -> Option<Vec<WrittenCall>> {
    let rows = if given == 0 { Vec::new() } else { first_rows(maze, fixed, given) };
    let printed = |call: &WrittenCall| {
        let row = rows.iter().find(|row| row.number == call.number)?;
        // The value of a call that explores is the student's to fill in.
        let is_open = row.claim.is_some_and(|claim| claim.allows(Finding::Explore));
        Some(WrittenCall { line: call.line, value: if is_open { call.value } else { row.value }, ..*row })
    };
    let mended: Vec<WrittenCall> = calls.iter().map(|call| printed(call).unwrap_or(*call)).collect();
    (mended != calls).then_some(mended)
}

/// The first rows of the tracing table, rightly filled in.
fn first_rows(maze: &Maze, fixed: &Fixed, count: usize) -> Vec<WrittenCall> {
    let style = styles::allowed(fixed)[0];
    let Ok(right) = reference(maze, &style) else { return Vec::new() };
    let calls = Outline::new(&right, View::default()).filter_map(|row| {
        let RowKind::Call(row) = row.kind else { return None };
        Some(WrittenCall {
            pos: Some(style.axes.apply(row.attempt.pos)),
            claim: Some(row.attempt.finding.into()),
            value: row.returned,
            number: Some(row.attempt.call?),
            caller: row.attempt.caller.map(|caller| caller.id),
            dir: row.attempt.via,
            ..WrittenCall::default()
        })
    });
    calls.take(count).collect()
}
