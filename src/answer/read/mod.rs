//! Reads a written answer: a list or table of calls, a final grid, a path, or several of them.
//!
//! It records what the student claims, without the maze's walls, so it can't read an answer into a
//! right one. Positions are as written: which coordinate is the row is for the judge to find.

mod exercises;
mod grid;
mod limit;
mod line;
mod patterns;
mod returns;
mod table;
mod typed;
mod vocabulary;

use std::collections::HashSet;

use serde_json::Value;

pub(crate) use vocabulary::Claim;

use self::line::{Item, Role};
use super::document::{self, Purpose};
use crate::base::error::{Error, error};
use crate::base::lines::{self, Line, Lines};
use crate::base::message::{Message, Place, message};
use crate::base::text::excerpt;
use crate::course::doubt::{Doubt, Result};
use crate::course::file::File;
use crate::maze::{Dir, Pos};

/// One call, with whatever the student says about it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Call {
    pub line: usize,
    /// `None` for a line that looks like a call but can't be read.
    pub pos: Option<Pos>,
    pub claim: Option<Claim>,
    pub value: Option<bool>,
    /// Only a table gives these three.
    pub number: Option<u32>,
    pub caller: Option<u32>,
    pub dir: Option<Dir>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Route {
    Cells(Vec<Pos>),
    Moves(Vec<Dir>),
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Answer {
    /// The calls under each way of telling a return's line from a call's. Empty if there are none.
    pub readings: Vec<Vec<Call>>,
    /// Whether the calls are bare cells, which may be meant as a path.
    pub is_bare: bool,
    /// Whether positions are known to be row first.
    pub is_row_first: bool,
    /// The first line and the digits.
    pub grid: Option<(usize, Vec<Vec<u8>>)>,
    pub path: Option<(usize, Route)>,
    pub result: Option<bool>,
    /// Lines that look like calls but can't be read.
    pub unread: Vec<(usize, String)>,
    /// Sentences that mention a cell, and were not taken as calls.
    pub passed_over: Vec<usize>,
}

impl Answer {
    /// `size` is the rows and columns of the maze, which tell a grid from other numbers.
    pub fn read(file: &File, size: (usize, usize)) -> Result<Self> {
        let text = document::text(file, Purpose::Answer)?;
        let text = lines::tidy(&text);
        limit::check_text(&text, size)?;
        if matches!(file.extension().as_str(), "csv" | "tsv") {
            document::check_csv(&text)?;
        }
        let answer = match serde_json::from_str::<Value>(&text).ok().filter(|json| json["frames"].is_array())
        {
            Some(json) => Self::from_json(&json),
            None if text.trim_start().starts_with('{') && text.contains("\"frames\"") => {
                return Err(error!("answer-damaged-json").into());
            }
            None => Self::from_text(&text, size)?,
        };
        limit::check_answer(&answer)?;
        // Lost characters matter only where they may have been an outcome.
        let garbled =
            Lines::new(&text).filter(|line| line.text.contains('\u{fffd}')).map(|line| line.place.line);
        let call_lines: HashSet<usize> = answer.calls().iter().map(|call| call.line).collect();
        if let Some(line) = garbled.into_iter().find(|line| call_lines.contains(line)) {
            return Err(error!("not-utf8").at(Place::line(line)).into());
        }
        let unread_calls = answer.calls().iter().filter(|call| call.pos.is_none()).count();
        match answer.unread.first() {
            // What is mostly unreadable is more likely something else than a very poor list of calls.
            Some(unread) if unread_calls * 2 > answer.calls().len() => {
                Err(Error::new(unreadable_line(unread)).into())
            }
            _ if answer.calls().iter().any(|call| call.pos.is_some())
                || answer.grid.is_some()
                || answer.path.is_some() =>
            {
                Ok(answer)
            }
            Some(unread) => Err(Error::new(unreadable_line(unread)).into()),
            None if answer.result == Some(false) => {
                Ok(Self { path: Some((1, Route::Cells(Vec::new()))), ..answer })
            }
            None if text.trim().is_empty() => Err(error!("answer-empty").into()),
            None => Err(Doubt::NoAnswer),
        }
    }

    pub fn calls(&self) -> &[Call] {
        self.readings.first().map_or(&[], Vec::as_slice)
    }

    /// Two files of one student as one answer, unless they hold the same part.
    pub fn joined(&self, other: &Self) -> Option<Self> {
        let clash = (!self.readings.is_empty() && !other.readings.is_empty())
            || (self.grid.is_some() && other.grid.is_some())
            || (self.path.is_some() && other.path.is_some());
        let (main, rest) = if self.readings.is_empty() { (other, self) } else { (self, other) };
        (!clash).then(|| Self {
            grid: main.grid.clone().or(rest.grid.clone()),
            path: main.path.clone().or(rest.path.clone()),
            ..main.clone()
        })
    }

    /// Our own format, read without its checks: a student's trace may well be wrong.
    fn from_json(json: &Value) -> Self {
        let int = |value: &Value| value.as_i64().and_then(|number| i32::try_from(number).ok());
        let call = |frame: &Value| Call {
            line: 0,
            pos: int(&frame["row"]).zip(int(&frame["col"])).map(|(row, col)| Pos::new(row, col)),
            claim: frame["outcome"].as_str().and_then(vocabulary::claim),
            value: frame["returned"].as_bool(),
            ..Call::default()
        };
        let calls: Vec<Call> = json["frames"].as_array().into_iter().flatten().map(call).collect();
        let unread = (1..)
            .zip(&calls)
            .filter(|(_, call)| call.pos.is_none())
            .map(|(number, _)| (0, format!("frames[{number}]")))
            .collect();
        let digits =
            |row: &Value| row.as_str()?.chars().map(|c| c.to_digit(4).map(|digit| digit as u8)).collect();
        let grid: Option<Vec<Vec<u8>>> =
            json["final_grid"].as_array().and_then(|rows| rows.iter().map(digits).collect());
        let readings = Some(calls).into_iter().filter(|calls| !calls.is_empty()).collect();
        Self {
            readings,
            is_row_first: true,
            grid: grid.map(|grid| (0, grid)),
            result: json["result"].as_bool(),
            unread,
            ..Self::default()
        }
    }

    fn from_text(text: &str, size: (usize, usize)) -> Result<Self> {
        let mut answer = Self::default();
        let mut lines: Vec<Line> = Lines::new(text).filter(|line| !line.text.trim().is_empty()).collect();
        let table = table::take(&mut lines).or_else(|| typed::take(&mut lines));
        answer.grid = grid::take(&mut lines, size, table.is_some())?;
        let items = line::read(&lines, &mut answer);
        limit::check_items(&items)?;
        answer.is_bare = table.is_none() && items.iter().all(Item::is_bare);
        if table.is_some() {
            answer
                .passed_over
                .extend(items.iter().filter(|item| item.call.pos.is_some()).map(|item| item.call.line));
            answer.passed_over.sort_unstable();
            answer.passed_over.dedup();
        } else if let Some(line) = line::first_of_prose(&lines, &items) {
            return Err(error!("answer-is-prose").at(Place::line(line)).into());
        }
        answer.readings = table.map_or_else(|| returns::readings(&items), |calls| vec![calls]);
        answer.readings.retain(|calls| !calls.is_empty());
        let unreadable: HashSet<usize> =
            answer.calls().iter().filter(|call| call.pos.is_none()).map(|call| call.line).collect();
        let quoted = Lines::new(text).filter(|line| unreadable.contains(&line.place.line)).take(20);
        answer.unread = quoted.map(|line| (line.place.line, excerpt(line.text.trim(), 60))).collect();
        if let [Item { call, .. }] =
            items.iter().filter(|item| item.role == Role::Value).collect::<Vec<_>>()[..]
        {
            answer.result = answer
                .result
                .or(call.value.filter(|_| items.last().is_some_and(|last| last.role == Role::Value)));
        }
        Ok(answer)
    }
}

pub(crate) fn unreadable_line((line, text): &(usize, String)) -> Message {
    let cause = message!("answer-unreadable-line", text = text);
    if *line == 0 { cause } else { cause.at(Place::line(*line)) }
}
