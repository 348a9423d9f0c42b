//! One walk through a run, beside the rows of a student's table.
//!
//! Where a row is not what the program does next, the walk is at a fork, and is told which `Way` to take.

use super::finding::quoted;
use super::typed::{self, Reader};
use crate::base::message::{Message, message};
use crate::course::quiz::{Function, MAX_CALLS, Run};
use crate::course::sheet::Remark;
use crate::sketch::{Observer, Stop, Value};

/// What each cell of a row is worth.
const CALL: f64 = 1.0;
const CALLER: f64 = 0.5;
const RESULT: f64 = 1.0;

pub(super) struct Row {
    /// As the sheet prints it.
    pub number: usize,
    pub caller: String,
    pub call: String,
    pub result: String,
}

pub(super) struct Table<'a> {
    pub run: &'a Run,
    pub reader: Reader<'a>,
    /// The first is the one that the sheet gives. No row is blank.
    pub rows: Vec<Row>,
    pub has_callers: bool,
}

/// How a wrong row is explained.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Way {
    /// The student went on from the wrong value.
    Carried,
    /// They went on from the right one.
    Miswritten,
    /// The call has no row, and nor have those inside it.
    LeftOut,
    /// Only the call itself has none.
    RowLeftOut,
    /// The rows up to that of the call are too many.
    Surplus,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Fault {
    Arguments,
    Caller,
    Result,
    NoResult,
    Missing,
    Surplus,
    Unfinished,
}

pub(super) struct Miss {
    pub fault: Fault,
    pub remark: Remark,
}

/// A call as the student has it.
pub(super) struct Frame {
    pub number: usize,
    pub function: usize,
    pub arguments: Vec<String>,
    /// The number of the row that the program would have made it from, and of the one that the student names.
    pub callers: [Option<usize>; 2],
}

#[derive(Default)]
pub(super) struct Tally {
    pub earned: f64,
    pub lost: f64,
    pub misses: Vec<Miss>,
    pub frames: Vec<Frame>,
    pub printed: Vec<String>,
    /// The ways that are open at the fork where it has stopped.
    pub fork: &'static [Way],
}

struct Open<'a> {
    function: &'a Function,
    label: String,
    row: Option<&'a Row>,
    is_left_out: bool,
    /// What its last call returned, and the row that has that.
    received: Option<(Value, &'a Row)>,
}

pub(super) struct Walk<'a> {
    table: &'a Table<'a>,
    /// For each fork in turn.
    ways: &'a mut dyn Iterator<Item = Way>,
    /// Whether the program goes on from the values that it is given. A recording does not.
    can_steer: bool,
    has_carried: bool,
    next: usize,
    begun: u32,
    open: Vec<Open<'a>>,
    tally: Tally,
}

impl Table<'_> {
    fn worth_of_call(&self) -> f64 {
        CALL + if self.has_callers { CALLER } else { 0.0 }
    }

    /// Of the right table.
    pub fn worth(&self) -> f64 {
        let calls = 0..self.run.calls.len();
        let results = calls.clone().filter(|&call| self.run.function_of(call).has_results).count();
        (calls.len() - 1) as f64 * self.worth_of_call() + results as f64 * RESULT
    }
}

/// A list is changed where it is, so that a caller who shares it has the student's list too.
fn carry(value: &mut Value, given: Value) {
    match (&*value, &given) {
        _ if value.is_same(&given) => {}
        (Value::List(own), Value::List(given)) => own.swap(given),
        _ => *value = given,
    }
}

impl<'a> Walk<'a> {
    pub fn new(table: &'a Table<'a>, ways: &'a mut dyn Iterator<Item = Way>, can_steer: bool) -> Self {
        Self {
            table,
            ways,
            can_steer,
            has_carried: false,
            next: 0,
            begun: 0,
            open: Vec::new(),
            tally: Tally::default(),
        }
    }

    /// For a walk that has stopped at a fork.
    pub fn so_far(self) -> Tally {
        self.tally
    }

    pub fn finished(mut self) -> Tally {
        self.pass_over(self.table.rows.len());
        self.tally
    }

    fn choose(&mut self, fork: &'static [Way]) -> Result<Way, Stop> {
        self.ways.next().ok_or_else(|| {
            self.tally.fork = fork;
            Stop::Asked
        })
    }

    fn miss(&mut self, fault: Fault, cost: f64, what: Message, should: Option<Message>) {
        self.tally.lost += cost;
        self.tally.misses.push(Miss { fault, remark: Remark { what, should } });
    }

    fn should_be(&self, right: &str) -> Option<Message> {
        Some(match self.has_carried {
            true => message!("quiz-should-follow", right = right),
            false => message!("quiz-should-be", right = right),
        })
    }

    /// The rows before this one are too many.
    fn pass_over(&mut self, until: usize) {
        if let Some(first) = self.table.rows[self.next..until].first() {
            let count = until - self.next;
            let what =
                message!("quiz-surplus", row = first.number, given = quoted(&first.call), count = count);
            self.miss(Fault::Surplus, CALL * count as f64, what, None);
        }
        self.next = until;
    }

    fn leave_out(&mut self, label: &str) {
        let (cost, rows) = (self.table.worth_of_call(), &self.table.rows);
        let (row, should) = (rows[self.next - 1].number, Some(message!("quiz-next-call", right = label)));
        if self.next < rows.len() {
            self.miss(Fault::Missing, cost, message!("quiz-missing", row = row), should);
        } else if self.tally.misses.iter().all(|miss| miss.fault != Fault::Unfinished) {
            self.miss(Fault::Unfinished, cost, message!("quiz-unfinished", row = row), should);
        } else {
            self.tally.lost += cost;
        }
    }

    fn spelt(&self, values: &[Value]) -> Vec<String> {
        values.iter().map(|value| value.spelt(self.table.run.family)).collect()
    }

    /// The caller may be named by its number, or by its call.
    fn check_caller(&mut self, row: &Row) -> Option<usize> {
        let caller = self.open.last().map(|open| open.row);
        let named =
            self.table.rows.iter().filter(|other| other.call == row.caller && row.caller.contains('('));
        let named = named.map(|other| other.number).rfind(|&number| number < row.number);
        let given = named.or_else(|| typed::count(&row.caller)).filter(|&number| number > 0);
        match caller {
            _ if !self.table.has_callers || self.next == 0 => {}
            Some(Some(caller)) if given != Some(caller.number) => {
                let what = match row.caller.is_empty() {
                    true => message!("quiz-no-caller", row = row.number),
                    false => message!("quiz-wrong-caller", row = row.number, given = quoted(&row.caller)),
                };
                self.miss(Fault::Caller, CALLER, what, Some(message!("quiz-caller-is", row = caller.number)));
            }
            _ => self.tally.earned += CALLER,
        }
        given
    }

    /// Takes the next row as that of this call.
    fn take_row(&mut self, function: usize, arguments: Vec<String>) -> &'a Row {
        let row = &self.table.rows[self.next];
        let waiting = self.open.iter().rev().find_map(|open| open.row).map(|row| row.number);
        let callers = [waiting, if self.table.has_callers { self.check_caller(row) } else { waiting }];
        self.tally.frames.push(Frame { number: row.number, function, arguments, callers });
        self.next += 1;
        row
    }

    /// The call that the real run has under a row's number, once the walk has left that run by a wrong value.
    /// A row that agrees with it is right, whatever stands before it.
    fn real_call(&self, row: &Row) -> Option<usize> {
        Some(row.number - 1).filter(|&call| self.has_carried && call < self.table.run.calls.len())
    }

    fn real_arguments(&self, row: &Row, function: usize) -> Option<Vec<Value>> {
        let Table { run, reader, .. } = self.table;
        let call = self.real_call(row).filter(|&call| run.calls[call].function == function)?;
        Some(run.arguments(call)).filter(|real| reader.is_call(&row.call, run.function_of(call), real))
    }

    /// Finds the row of a call. `Err` inside says how it has none.
    fn row_of(&mut self, index: usize, arguments: &mut [Value]) -> Result<Result<&'a Row, Way>, Stop> {
        let Table { run, reader, rows, .. } = self.table;
        let (function, right) = (&run.functions[index], self.spelt(arguments));
        let is_its = |row: &Row| reader.is_call(&row.call, function, arguments);
        let way = match rows.get(self.next) {
            Some(_) if self.next == 0 => return Ok(Ok(self.take_row(index, right))),
            Some(row) if is_its(row) => Way::Surplus,
            Some(row) if let Some(real) = self.real_arguments(row, index) => {
                arguments.iter_mut().zip(real).for_each(|(value, real)| carry(value, real));
                self.tally.earned += CALL;
                return Ok(Ok(self.take_row(index, self.spelt(arguments))));
            }
            Some(_) => {
                self.choose(&[Way::Carried, Way::Miswritten, Way::LeftOut, Way::RowLeftOut, Way::Surplus])?
            }
            None => Way::LeftOut,
        };
        match way {
            Way::LeftOut | Way::RowLeftOut => {
                self.leave_out(&function.label(&right));
                Ok(Err(way))
            }
            Way::Surplus => {
                self.pass_over(self.next + rows[self.next..].iter().position(is_its).ok_or(Stop::Fails)?);
                self.tally.earned += CALL;
                Ok(Ok(self.take_row(index, right)))
            }
            Way::Carried | Way::Miswritten => self.wrong_row(index, arguments, way).map(Ok),
        }
    }

    fn wrong_row(&mut self, index: usize, arguments: &mut [Value], way: Way) -> Result<&'a Row, Stop> {
        let (function, row) = (&self.table.run.functions[index], &self.table.rows[self.next]);
        let given = self.table.reader.call(&row.call, function, arguments);
        let what = match row.call.is_empty() {
            true => message!("quiz-no-call", row = row.number),
            false => message!("quiz-wrong-call", row = row.number, given = quoted(&row.call)),
        };
        self.miss(Fault::Arguments, CALL, what, self.should_be(&function.label(&self.spelt(arguments))));
        let written = self.spelt(given.as_deref().unwrap_or(arguments));
        if way == Way::Carried {
            let given = given.ok_or(Stop::Fails)?;
            self.steer()?;
            arguments.iter_mut().zip(given).for_each(|(value, given)| carry(value, given));
        }
        Ok(self.take_row(index, written))
    }

    fn steer(&mut self) -> Result<(), Stop> {
        self.has_carried = true;
        if self.can_steer { Ok(()) } else { Err(Stop::Unknown) }
    }

    fn check_result(&mut self, open: &Open, row: &Row, result: &mut Value) -> Result<(), Stop> {
        let read = |row: &Row| self.table.reader.result(&row.result, result);
        let (given, right) = (read(row), result.spelt(self.table.run.family));
        let is_given = |value: &Value| given.as_ref().is_some_and(|given| given.is_same(value));
        // A recording shows this much of how a result comes about.
        let hands_on = |(received, inner): &(Value, &Row)| {
            received.is_same(result) && read(inner).as_ref().is_some_and(is_given)
        };
        let run = self.table.run;
        let real =
            self.real_call(row).filter(|&call| run.label(call) == open.label).map(|call| run.result(call));
        let (number, call) = (row.number, &open.label);
        if row.result.is_empty() && !matches!(result, Value::Nothing) {
            self.miss(
                Fault::NoResult,
                RESULT,
                message!("quiz-no-result", row = number, call = call),
                self.should_be(&right),
            );
        } else if row.result.is_empty()
            || is_given(result)
            || (!self.can_steer && open.received.as_ref().is_some_and(hands_on))
        {
            self.tally.earned += RESULT;
        } else if let Some(real) = real.filter(is_given) {
            self.tally.earned += RESULT;
            *result = real;
        } else {
            let way = self.choose(&[Way::Carried, Way::Miswritten])?;
            let what = message!("quiz-wrong-result", row = number, call = call, given = quoted(&row.result));
            self.miss(Fault::Result, RESULT, what, self.should_be(&right));
            if way == Way::Carried {
                *result = given.ok_or(Stop::Fails)?;
                self.steer()?;
            }
        }
        Ok(())
    }
}

impl Observer for Walk<'_> {
    fn begin(&mut self, name: &str, arguments: &mut [Value]) -> Result<(), Stop> {
        self.begun += 1;
        if self.begun > 2 * MAX_CALLS {
            return Err(Stop::Fails);
        }
        let index = self.table.run.function_named(name, arguments.len()).ok_or(Stop::Unknown)?;
        let row = if self.open.last().is_some_and(|caller| caller.is_left_out) {
            self.tally.lost += self.table.worth_of_call();
            Err(Way::LeftOut)
        } else {
            self.row_of(index, arguments)?
        };
        let function = &self.table.run.functions[index];
        let (label, is_left_out) = (function.label(&self.spelt(arguments)), matches!(row, Err(Way::LeftOut)));
        self.open.push(Open { function, label, row: row.ok(), is_left_out, received: None });
        Ok(())
    }

    fn end(&mut self, result: &mut Value) -> Result<(), Stop> {
        let open = self.open.pop().ok_or(Stop::Unknown)?;
        match open.row {
            _ if !open.function.has_results => {}
            Some(row) => self.check_result(&open, row, result)?,
            None => self.tally.lost += RESULT,
        }
        if let Some(caller) = self.open.last_mut() {
            caller.received = open.row.map(|row| (result.clone(), row));
        }
        Ok(())
    }

    fn print(&mut self, text: &str) {
        if self.open.last().is_some_and(|open| !open.is_left_out) {
            self.tally.printed.push(text.to_owned());
        }
    }
}
