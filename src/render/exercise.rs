//! An exercise's questions, right replies and reasons in words: for the key, the practice sheet and the feedback.

use super::code::{self, CodeLanguage};
use super::picture::Medium;
use super::retreat::BacktrackView;
use super::voice::{Prose, Voice};
use super::words::say;
use super::{comparison, mistakes, verdict};
use crate::course::exercise::{Exercise, Task};
use crate::course::question::{Question, Right};
use crate::course::sheet::Reply;
use crate::explain::Conclusion;
use crate::maze::Pos;
use crate::solver::Plan;
use crate::trace::Trace;

pub(crate) fn heading(voice: Voice, number: usize, exercise: Exercise) -> String {
    format!("{number}. {}", say!(voice, format!("exercise-{}", exercise.id())))
}

pub(crate) fn label(voice: Voice, question: &Question) -> String {
    say!(voice, format!("question-{}", question.key))
}

pub(crate) fn option(voice: Voice, id: &str) -> String {
    say!(voice, format!("option-{id}"))
}

fn cells(voice: Voice, cells: &[Pos]) -> Vec<String> {
    cells.iter().map(|&cell| voice.cell(cell)).collect()
}

pub(crate) fn reply(voice: Voice, reply: &Reply) -> String {
    match reply {
        Reply::Blank => say!(voice, "reply-blank"),
        Reply::Cells(given) => cells(voice, &given[..given.len().min(50)]).join(" → "),
        Reply::Choice(id) => option(voice, id),
        Reply::Line(line) => say!(voice, "at-line", line = line),
    }
}

/// `None` for a line, whose number depends on the language of the listing.
pub(crate) fn right_reply(voice: Voice, question: &Question) -> Option<String> {
    match &question.right {
        Right::Cell(right) if right.is_empty() => Some("–".to_owned()),
        Right::Cell(right) => Some(voice.lang.list_or(cells(voice, right))),
        Right::Stack(frames) => Some(cells(voice, frames).join(" → ")),
        Right::Choice { right, .. } => Some(option(voice, right)),
        Right::Line(_) => None,
    }
}

pub(crate) fn ending(voice: Voice, trace: &Trace) -> Prose {
    let reason = &verdict::reasons(voice, trace, &Conclusion::new(trace))[0];
    format!("{} {reason}", verdict::result(voice, trace.ending, trace.result()))
}

/// Why the answer is what it is. `trace` is the run of the sheet's solver.
pub(crate) fn explanation(voice: Voice, task: &Task, trace: &Trace) -> Vec<Prose> {
    match task {
        Task::Table => vec![verdict::counts(voice, trace)],
        Task::Stack(..) => vec![say!(voice, "answer-stack-why")],
        Task::Backtrack(backtrack) => {
            vec![BacktrackView::new(voice, Medium::Markdown, trace, backtrack).in_words()]
        }
        Task::Grid => vec![say!(voice, "answer-grid-why")],
        Task::Order(divergence) => comparison::accounts(voice, divergence),
        Task::Bug(faulty) => {
            let remedy = faulty.solver.mistake.and_then(mistakes::remedy).map(|id| say!(voice, id));
            verdict::fault(voice, faulty).into_iter().take(1).chain(remedy).collect()
        }
        Task::Wall { cells: right, calls, .. } => {
            let list = voice.lang.list(cells(voice, right));
            vec![say!(
                voice,
                "answer-wall",
                count = right.len(),
                cells = list,
                calls = calls,
                before = trace.stats.calls
            )]
        }
    }
}

/// The lines that the solver has once its bug is fixed, and has not with it.
pub(crate) fn corrected_lines(voice: Voice, language: CodeLanguage, faulty: &Trace) -> Vec<String> {
    let lines = |plan: &Plan| {
        code::listing(voice, language, &faulty.maze, plan).lines.into_iter().map(|line| line.text)
    };
    let wrong: Vec<String> = lines(&faulty.plan()).collect();
    let right: Vec<String> = lines(&Plan::new(&faulty.solver.repaired())).collect();
    let is_same = |(one, other): &(&String, &String)| one == other;
    let same_above = right.iter().zip(&wrong).take_while(is_same).count();
    let same_below =
        right[same_above..].iter().rev().zip(wrong[same_above..].iter().rev()).take_while(is_same).count();
    right[same_above..right.len() - same_below]
        .iter()
        .map(|line| line.strip_prefix("    ").unwrap_or(line).to_owned())
        .collect()
}
