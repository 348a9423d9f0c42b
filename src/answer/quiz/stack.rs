//! Marks the stack at a call, and the counts of the calls.

use super::finding::{Marked, quoted};
use super::table::Traced;
use super::typed::{self, Reader};
use super::walk::Frame;
use crate::answer::judge::stack_credit;
use crate::base::message::{Message, message};
use crate::course::quiz::{MAX_CALLS, Paper, Run};
use crate::course::sheet::Remark;
use crate::sketch::{Sketch, Value};

/// The calls of a reply: one for each line, or several in a row. A function that does not recur may be among them,
/// since it is on the real stack.
fn written_calls(reply: &str, run: &Run, sketch: &Sketch) -> Vec<String> {
    let mut text = typed::tidy(reply).replace("->", "⏎").replace('→', "⏎");
    for function in &run.functions {
        text = text.replace(&format!(" {}(", function.name), &format!("⏎{}(", function.name));
    }
    let is_other = |line: &str| {
        let name = line.split('(').next().unwrap_or_default().trim();
        name == "main" || sketch.routines.iter().any(|routine| !routine.is_recursive && routine.name == name)
    };
    let lines: Vec<&str> =
        text.split('⏎').map(|line| line.trim().trim_end_matches([',', '>', '/'])).collect();
    // What is left of "1. f(3)" before its call.
    let numbers_the_next = |at: usize| {
        lines[at].ends_with(['.', ':', ')'])
            && !lines[at].contains('(')
            && lines.get(at + 1).is_some_and(|next| next.contains('('))
    };
    let kept =
        (0..lines.len()).filter(|&at| !lines[at].is_empty() && !is_other(lines[at]) && !numbers_the_next(at));
    kept.take(MAX_CALLS as usize).map(|at| lines[at].to_owned()).collect()
}

/// The chain of rows that ends in this one, by one of the two kinds of caller that a frame has.
fn own_stack(frames: &[Frame], number: usize, kind: usize) -> Vec<&Frame> {
    let row = |number: usize| frames.iter().find(|frame| frame.number == number);
    let caller = |frame: &&Frame| row(frame.callers[kind].filter(|&caller| caller < frame.number)?);
    let mut open: Vec<&Frame> = std::iter::successors(row(number), caller).collect();
    open.reverse();
    open
}

/// Why the first wrong frame is wrong.
fn fault(given: &[String], run: &Run, asked: usize) -> Message {
    let is_call =
        |text: &str, call: usize| Reader::new(run).is_call(text, run.function_of(call), &run.arguments(call));
    let open = run.stack(asked);
    let agreeing = given.iter().zip(&open).take_while(|(text, call)| is_call(text, **call)).count();
    let Some(text) = given.get(agreeing) else {
        return if given.is_empty() { message!("quiz-blank") } else { message!("quiz-stack-short") };
    };
    let has_returned =
        !open.iter().any(|&call| is_call(text, call)) && (0..asked).any(|call| is_call(text, call));
    match has_returned {
        true => message!("quiz-stack-returned", given = quoted(text), n = asked + 1),
        false => message!("quiz-stack-wrong", given = quoted(text), place = agreeing + 1),
    }
}

pub(super) fn mark(paper: &Paper, sketch: &Sketch, reply: &str, table: Option<&Traced>) -> Marked {
    let (run, asked, reader) = (&paper.run, paper.stack_call(), Reader::new(&paper.run));
    let (given, open) = (written_calls(reply, run, sketch), run.stack(asked));
    let is_call =
        |text: &String, &call: &usize| reader.is_call(text, run.function_of(call), &run.arguments(call));
    let credit = stack_credit(&given, &open, is_call);
    if credit == 1.0 {
        let is_upside_down = !given.iter().zip(&open).all(|(text, call)| is_call(text, call));
        let remark =
            is_upside_down.then(|| Remark { what: message!("quiz-stack-upside-down"), should: None });
        return Marked { remarks: Vec::from_iter(remark), ..Marked::right() };
    }
    let is_frame = |text: &String, frame: &&Frame| {
        let arguments: Vec<Value> =
            frame.arguments.iter().map(|text| Value::recorded(text, run.family)).collect();
        reader.is_call(text, &run.functions[frame.function], &arguments)
    };
    let follows = |table: &&Traced| {
        let fits = |kind: usize| {
            stack_credit(&given, &own_stack(&table.tally.frames, asked + 1, kind), is_frame) == 1.0
        };
        !given.is_empty() && (fits(0) || fits(1))
    };
    let labels: Vec<String> = open.iter().map(|&call| run.label(call)).collect();
    let should = message!("quiz-stack-is", right = labels.join(" → "));
    match table.filter(follows) {
        Some(table) => Marked::followed(table.worth_of_following().max(credit), should),
        None => Marked::wrong(credit, fault(&given, run, asked), should),
    }
}

/// `own` are the numbers that follow from the student's table.
fn count(
    reply: &str,
    right: usize,
    own: &[usize],
    table: Option<&Traced>,
    [what, should]: [Message; 2],
) -> Marked {
    match (typed::count(reply), table) {
        (Some(given), _) if given == right => Marked::right(),
        (Some(given), Some(table)) if own.contains(&given) => {
            Marked::followed(table.worth_of_following(), should)
        }
        _ if reply.is_empty() => Marked::wrong(0.0, message!("quiz-blank"), should),
        _ => Marked::wrong(0.0, what, should),
    }
}

pub(super) fn counts(run: &Run, [calls, depth]: [&str; 2], table: Option<&Traced>) -> Marked {
    let frames = table.map_or(&[][..], |table| &table.tally.frames);
    let own_depth = |kind: usize| {
        frames.iter().map(|frame| own_stack(frames, frame.number, kind).len()).max().unwrap_or(0)
    };
    let (made, deepest) = (run.calls.len(), run.depth());
    let about_calls =
        [message!("quiz-wrong-count", given = quoted(calls)), message!("quiz-count-is", count = made)];
    let about_depth =
        [message!("quiz-wrong-depth", given = quoted(depth)), message!("quiz-depth-is", count = deepest)];
    let calls = count(calls, made, &Vec::from_iter(table.map(|table| table.rows)), table, about_calls);
    // In a chain, a row that is too many is one call deeper too.
    let of_chain = table.filter(|_| made == deepest).map(|table| table.rows);
    let own_depths = Vec::from_iter([own_depth(0), own_depth(1)].into_iter().chain(of_chain));
    let depth = count(depth, deepest, &own_depths, table, about_depth);
    let credit = calls.credit.zip(depth.credit).map(|(calls, depth)| (calls + depth) / 2.0);
    Marked { credit, remarks: [calls.remarks, depth.remarks].concat(), mistake: None }
}
