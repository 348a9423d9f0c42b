//! An answer in our own trace JSON. It is read without that format's checks, since it may well be wrong.

use serde_json::Value;

use super::answer::{Answer, UnreadLine, WrittenCall, WrittenGrid};
use super::vocabulary;
use crate::base::error::{Result, error};
use crate::maze::Pos;

/// `None` if the text is not meant as a trace in JSON.
pub(super) fn read(text: &str) -> Result<Option<Answer>> {
    if let Ok(json) = serde_json::from_str::<Value>(text)
        && let Some(frames) = json["frames"].as_array()
    {
        return Ok(Some(answer(&json, frames)));
    }
    if text.trim_start().starts_with('{') && text.contains("\"frames\"") {
        return Err(error!("answer-damaged-json"));
    }
    Ok(None)
}

fn answer(json: &Value, frames: &[Value]) -> Answer {
    let calls: Vec<WrittenCall> = frames.iter().map(call).collect();
    let unread = (1..)
        .zip(&calls)
        .filter(|(_, call)| call.pos.is_none())
        .map(|(number, _)| UnreadLine { line: 0, text: format!("frames[{number}]") })
        .collect();
    Answer {
        call_lists: if calls.is_empty() { Vec::new() } else { vec![calls] },
        is_row_first: true,
        grid: grid(&json["final_grid"]),
        result: json["result"].as_bool(),
        unread,
        ..Answer::default()
    }
}

fn call(frame: &Value) -> WrittenCall {
    let coordinate = |key: &str| i32::try_from(frame[key].as_i64()?).ok();
    WrittenCall {
        pos: coordinate("row").zip(coordinate("col")).map(|(row, col)| Pos::new(row, col)),
        claim: frame["outcome"].as_str().and_then(vocabulary::claim),
        value: frame["returned"].as_bool(),
        ..WrittenCall::default()
    }
}

fn grid(rows: &Value) -> Option<WrittenGrid> {
    let digits = |row: &Value| row.as_str()?.chars().map(vocabulary::grid_digit).collect();
    let rows = rows.as_array()?.iter().map(digits).collect::<Option<_>>()?;
    Some(WrittenGrid { first_line: None, rows })
}
