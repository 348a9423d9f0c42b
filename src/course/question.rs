//! An exercise as choices that can be marked: cells, reasons and lines, each with every right reply.
//!
//! The table and the grid have no questions. They are judged as a written trace is.

use super::exercise::Task;
use crate::engine::compare::Divergence;
use crate::explain::{Backtrack, Role};
use crate::maze::{Cell, Dir, Pos};
use crate::solver::{Checks, Mistake};
use crate::trace::{Ending, Finding, Trace};

const REASONS: &[&str] = &["outside", "wall", "visited", "dead-end"];
const MARKS: &[&str] = &["path", "blocked", "unmarked"];
const NEXT_STEPS: &[&str] = &["try-N", "try-E", "try-S", "try-W", "return-false", "return-true", "over"];
const CHANGES: &[&str] = &["fewer", "more"];
const BUGS: &[&str] = &["bounds", "through-wall", "no-mark", "exit-test", "result-dropped", "no-backtrack"];
const EFFECTS: &[&str] = &["gives-true", "gives-false", "reads-outside", "circles"];

#[derive(Clone, Debug)]
pub(crate) enum Right {
    /// Any one of these. With none, the reply is to be left blank.
    Cell(Vec<Pos>),
    /// From the bottom of the stack to its top.
    Stack(Vec<Pos>),
    Choice {
        options: &'static [&'static str],
        right: &'static str,
    },
    /// Any line of the listing that has one of these roles.
    Line(Vec<Role>),
}

#[derive(Clone, Debug)]
pub(crate) struct Question {
    /// Its name in the file that a sheet saves.
    pub key: String,
    /// Beside the others of its exercise.
    pub weight: f64,
    pub right: Right,
}

fn question(key: &str, weight: f64, right: Right) -> Question {
    Question { key: key.to_owned(), weight, right }
}

fn choice(key: &str, weight: f64, options: &'static [&'static str], right: &'static str) -> Question {
    question(key, weight, Right::Choice { options, right })
}

fn of_backtrack(Backtrack { ret, tried, .. }: &Backtrack) -> Vec<Question> {
    let mut questions = vec![question("backtrack-cell", 2.0, Right::Cell(vec![ret.frame.pos]))];
    for attempt in tried.iter().map(|tried| tried.attempt) {
        let reason = match attempt.finding {
            Finding::OutOfBounds => "outside",
            Finding::Wall => "wall",
            Finding::OnPath | Finding::StillMarked => "visited",
            _ => "dead-end",
        };
        questions.push(choice(
            &format!("backtrack-{}", attempt.via.map_or("", Dir::letter)),
            0.5,
            REASONS,
            reason,
        ));
    }
    let next = match (ret.caller, ret.next_dir()) {
        (None, _) => "over",
        (_, None) => "return-false",
        (_, Some(dir)) => NEXT_STEPS[dir as usize],
    };
    questions.extend([
        choice("backtrack-mark", 1.0, MARKS, if ret.mark == Cell::Blocked { "blocked" } else { "unmarked" }),
        question("backtrack-caller", 1.5, Right::Cell(Vec::from_iter(ret.caller.map(|caller| caller.pos)))),
        choice("backtrack-next", 1.5, NEXT_STEPS, next),
    ]);
    questions
}

fn of_order(Divergence { traces: [own, other], branches, .. }: &Divergence) -> Vec<Question> {
    let junction = Vec::from_iter(branches[0].map(|branch| branch.from));
    vec![
        choice(
            "order-calls",
            1.0,
            CHANGES,
            if other.stats.calls < own.stats.calls { "fewer" } else { "more" },
        ),
        question("order-cell", 1.0, Right::Cell(junction)),
    ]
}

/// The lines that are wrong. For a line that is missing, those on either side of any place where it could go.
fn places_of_bug(faulty: &Trace) -> Vec<Role> {
    let plan = faulty.plan();
    let is_on_entry = plan.checks == Checks::OnEntry;
    let guards = || (0..plan.guards.len()).filter(|&index| !plan.guards[index].is_exit()).map(Role::Guard);
    // The line that the test for the exit follows.
    let before_exit = if is_on_entry { guards().next_back() } else { Some(Role::Head) };
    match faulty.solver.mistake {
        Some(Mistake::Bounds) => vec![if is_on_entry { Role::Head } else { Role::TestHead }, Role::Guard(0)],
        Some(Mistake::ThroughWall) => {
            guards().chain([if is_on_entry { Role::Exit } else { Role::TestEnd }]).collect()
        }
        Some(Mistake::Visited) => before_exit.into_iter().chain([Role::Exit, Role::Move(0)]).collect(),
        Some(Mistake::ExitTest) => before_exit.into_iter().chain([Role::Mark, Role::Move(0)]).collect(),
        _ => (0..plan.moves.len()).map(Role::Move).collect(),
    }
}

fn of_bug(faulty: &Trace) -> Vec<Question> {
    let bug = match faulty.solver.mistake {
        Some(Mistake::Visited) => "no-mark",
        other => other.map_or("", Mistake::id),
    };
    let effect = match (faulty.result(), faulty.ending) {
        (Some(true), _) => "gives-true",
        (Some(false), _) => "gives-false",
        (None, Ending::Crashed) => "reads-outside",
        (None, _) => "circles",
    };
    vec![
        question("bug-line", 1.0, Right::Line(places_of_bug(faulty))),
        choice("bug-kind", 1.0, BUGS, bug),
        choice("bug-effect", 1.0, EFFECTS, effect),
    ]
}

impl Task {
    pub(crate) fn questions(&self) -> Vec<Question> {
        match self {
            Task::Table | Task::Grid => Vec::new(),
            Task::Stack(attempt, callers) => {
                let frames = callers.shown.iter().map(|(frame, _)| frame.pos).chain([attempt.pos]);
                vec![question("stack", 1.0, Right::Stack(frames.collect()))]
            }
            Task::Backtrack(backtrack) => of_backtrack(backtrack),
            Task::Order(divergence) => of_order(divergence),
            Task::Bug(faulty) => of_bug(faulty),
            Task::Wall { cells, .. } => vec![question("wall-cell", 1.0, Right::Cell(cells.clone()))],
        }
    }
}
