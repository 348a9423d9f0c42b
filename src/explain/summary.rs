//! What happens in a step, without where or to whom. Steps with one summary share their sentences.

use crate::maze::{Cell, Dir};
use crate::solver::{Checks, Decision, Order, Plan};
use crate::trace::{Attempt, Finding, ProgramFacts, Return, Step, Trace};

/// What the caller does after it receives a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Next {
    /// It tries this direction, or a cell that is not a neighbour.
    Tries(Option<Dir>),
    /// It has tried every direction.
    Exhausted,
    /// It returns although it has directions left.
    Leaves,
    /// There is no caller.
    Over,
}

impl Next {
    pub const ALL: [Next; 8] = [
        Next::Tries(Some(Dir::N)),
        Next::Tries(Some(Dir::E)),
        Next::Tries(Some(Dir::S)),
        Next::Tries(Some(Dir::W)),
        Next::Tries(None),
        Next::Exhausted,
        Next::Leaves,
        Next::Over,
    ];

    /// Its place in `ALL`.
    #[inline]
    pub fn index(self) -> usize {
        match self {
            Next::Tries(dir) => dir.map_or(4, |dir| dir as usize),
            Next::Exhausted => 5,
            Next::Leaves => 6,
            Next::Over => 7,
        }
    }

    #[inline(always)]
    pub fn after(ret: &Return, plan: &Plan) -> Self {
        match ret.caller {
            None => Next::Over,
            Some(_) if ret.next.is_some() => Next::Tries(ret.next_dir()),
            Some(caller) if caller.untried(plan).next().is_none() => Next::Exhausted,
            Some(_) => Next::Leaves,
        }
    }

    pub fn id(self) -> &'static str {
        match self {
            Next::Tries(_) => "tries",
            Next::Exhausted => "exhausted",
            Next::Leaves => "leaves",
            Next::Over => "over",
        }
    }
}

/// Why an exploring call returns what it does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Cause {
    /// A correct solver has tried every direction in vain.
    DeadEnd,
    /// A doubtful solver returns false, which proves nothing about the cell.
    GivesUp,
    LosesTrue,
    /// True is passed on at once.
    Relays,
    /// True is returned after all the calls, for a path that one of them found.
    Collected,
    /// A program returns true of its own accord.
    Finds,
}

impl Cause {
    #[inline(always)]
    pub fn of(ret: &Return, trace: &Trace) -> Self {
        match ret.value {
            true if ret.finds_true() => Cause::Finds,
            true if ret.early => Cause::Relays,
            true => Cause::Collected,
            false if ret.loses_true() => Cause::LosesTrue,
            false if trace.is_sound() => Cause::DeadEnd,
            false => Cause::GivesUp,
        }
    }

    pub fn id(self) -> &'static str {
        ["dead-end", "gives-up", "loses-true", "relays", "collected", "finds"][self as usize]
    }
}

/// The part of the solver's code that a step runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Role {
    Head,
    /// The first and the last line of the function that tests a cell before the call.
    TestHead,
    TestEnd,
    /// A guard that rejects, by its place among the plan's guards.
    Guard(usize),
    Exit,
    Mark,
    Move(usize),
    /// The lines after the calls.
    Tail,
    /// A line of somebody's own program.
    Line(u32),
    Other,
}

/// The marks are `None` for a program, whose own are not observed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum StepSummary {
    Try {
        called: bool,
        first: bool,
        via: Option<Dir>,
        finding: Finding,
        returned: Option<bool>,
        cell: Cell,
        marks: Option<bool>,
        is_exit: bool,
        /// The line of a program's test that turns the cell down, or finds the exit.
        guard: Option<u32>,
    },
    Return {
        cause: Cause,
        mark: Option<Cell>,
        next: Next,
        untried: Option<Order>,
        guard: Option<u32>,
    },
}

fn guard_line(step: &Step, program: &ProgramFacts) -> Option<u32> {
    match step {
        Step::Attempt(Attempt { call: None, caller, via, .. }) => program
            .tests_of(caller.as_ref()?.id)
            .iter()
            .find(|test| Some(test.dir) == *via)
            .map(|test| test.line),
        Step::Attempt(attempt) if attempt.returned.is_none() => None,
        _ => program.guard_line(step.call()?),
    }
}

impl StepSummary {
    /// Says who gets a value, but not what they go on to do.
    pub fn without_next(mut self) -> Self {
        if let StepSummary::Return { next: next @ (Next::Tries(_) | Next::Exhausted), .. } = &mut self {
            *next = Next::Leaves;
        }
        self
    }

    pub fn of(step: &Step, trace: &Trace, plan: &Plan) -> Self {
        let guard = trace.program().and_then(|program| guard_line(step, program));
        match *step {
            Step::Attempt(Attempt { call, caller, via, finding, returned, cell, pos, .. }) => {
                let marks = if finding == Finding::Exit {
                    plan.marks_exit
                } else {
                    finding == Finding::Explore && plan.marks_path
                };
                StepSummary::Try {
                    called: call.is_some(),
                    first: caller.is_none(),
                    via,
                    finding,
                    returned,
                    cell,
                    marks: Some(marks).filter(|_| trace.program().is_none()),
                    is_exit: trace.maze.is_exit(pos),
                    guard,
                }
            }
            Step::Return(ret) => StepSummary::Return {
                cause: Cause::of(&ret, trace),
                mark: Some(ret.mark).filter(|_| trace.program().is_none()),
                next: Next::after(&ret, plan),
                untried: Order::new(&ret.frame.untried(plan).map(|step| step.dir).collect::<Vec<_>>()),
                guard,
            },
        }
    }
}

impl Role {
    pub fn of(step: &Step, trace: &Trace, plan: &Plan) -> Self {
        if let Some(program) = trace.program() {
            let line = match step {
                Step::Attempt(attempt) if attempt.call.is_none() => guard_line(step, program),
                Step::Attempt(attempt) if attempt.explores() => Some(program.line),
                _ => step.call().and_then(|call| program.return_line(call)).or(Some(program.line)),
            };
            return line.map_or(Role::Other, Role::Line);
        }
        match step {
            Step::Attempt(attempt) => match plan.verdict(attempt.cell, trace.maze.is_exit(attempt.pos)) {
                Decision::Explore if plan.marks_path => Role::Mark,
                Decision::Explore => Role::Head,
                Decision::Crash(guard) if guard.is_exit() && plan.checks == Checks::OnEntry => Role::Exit,
                Decision::Exit(_) => Role::Exit,
                Decision::Reject(guard) | Decision::Crash(guard) => {
                    plan.guards.iter().position(|&each| each == guard).map_or(Role::Other, Role::Guard)
                }
            },
            Step::Return(ret) if ret.early => {
                Role::Move((plan.moves.len() - ret.frame.untried(plan).count()).saturating_sub(1))
            }
            Step::Return(_) => Role::Tail,
        }
    }

    /// How the player's script and the page's code lines name it.
    pub fn id(self) -> String {
        match self {
            Role::Guard(index) => format!("guard-{index}"),
            Role::Move(slot) => format!("move-{slot}"),
            Role::Line(number) => format!("line-{number}"),
            Role::Head => "head".into(),
            Role::TestHead => "test-head".into(),
            Role::TestEnd => "test-end".into(),
            Role::Exit => "exit".into(),
            Role::Mark => "mark".into(),
            Role::Tail => "tail".into(),
            Role::Other => "other".into(),
        }
    }
}
