//! Judges what students hand in. A student's mistake is a result, and our own failure never costs a mark.

mod align;
mod assignment;
mod class;
pub(crate) mod columns;
mod copying;
pub(crate) mod gather;
pub(crate) mod gradebook;
mod marks;
pub(crate) mod program;
pub(crate) mod roll;
mod student;
mod walker;
mod written;

pub(crate) use assignment::{Assignment, Fixed, Part, Student, Work};
pub(crate) use class::{Class, Grader};

use crate::choice::choice;
use crate::error::Error;
use crate::input::printable;
use crate::maze::{Axes, Maze, Pos};
use crate::solver::Solver;
use crate::trace::Trace;

choice! {
    /// What went wrong.
    MistakeId {
        /// The bounds test is missing, late or off by one
        Bounds = "bounds",
        /// The search circles
        Visited = "visited",
        /// A wall is explored
        ThroughWall = "through-wall",
        /// An exit that is a wall counts as reached
        ExitBeforeWall = "exit-before-wall",
        /// The exit test is missing or tests the wrong cell
        ExitTest = "exit-test",
        /// True is lost on the way up, or the search goes on after it
        ResultDropped = "result-dropped",
        /// Only the first open direction is tried
        NoBacktrack = "no-backtrack",
        /// A direction is never tried
        MissingDirection = "missing-direction",
        /// A guard rejects every cell
        AlwaysFalse = "always-false",
        /// The first call gets the wrong cell
        WrongStart = "wrong-start",
        /// A recursive call gets the wrong cell
        WrongStep = "wrong-step",
        /// Marks are not removed when listing all paths
        NoUnmark = "no-unmark",
        /// A consistent order, but not the one that was set
        WrongOrder = "wrong-order",
        /// A call is left out
        SkippedCall = "skipped-call",
        /// A call that is never made
        ExtraCall = "extra-call",
        /// The wrong outcome for a call
        WrongOutcome = "wrong-outcome",
        /// The wrong value for a call
        WrongReturn = "wrong-return",
        /// After a dead end, the trace goes on in the wrong frame
        WrongResume = "wrong-resume",
        /// The answer stops early, or lacks a required part
        Incomplete = "incomplete",
        /// A wrong cell in a final grid
        WrongMark = "wrong-mark",
        /// A wrong cell in a path
        WrongPath = "wrong-path",
        /// Demonstrably wrong, but none of the others
        Unknown = "unknown",
    }
}

/// A message id with its values, like an error, but about a student's work.
pub(crate) type Remark = Error;

#[derive(Clone, Debug)]
pub(crate) struct Slip {
    pub id: MistakeId,
    /// Counted in the student's own calls.
    pub call: Option<u32>,
    pub line: Option<usize>,
    pub cell: Option<Pos>,
    /// What the student did. It never tells what they should have done.
    pub what: Remark,
}

/// A correct way to solve a maze and to write it down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Style {
    pub solver: Solver,
    pub axes: Axes,
    /// Whether a cell that is outside, a wall, or visited gets a call. With mixed checks, some do.
    pub calls_on: [bool; 3],
}

impl Style {
    pub fn checks_id(&self) -> &'static str {
        if self.calls_on.contains(&true) && self.calls_on.contains(&false) {
            "mixed"
        } else {
            self.solver.checks.id()
        }
    }
}

/// What feedback shows of the first mistake.
#[derive(Clone, Debug)]
pub(crate) struct Evidence {
    /// The nearest correct run.
    pub right: Trace,
    /// Its step at which the student's work parts from it.
    pub step: Option<u32>,
    pub own: Option<OwnRun>,
}

/// A program's own run on the maze of the evidence.
#[derive(Clone, Debug)]
pub(crate) struct OwnRun {
    pub trace: Trace,
    /// Its step at which it parts from the correct run, if the two can be compared.
    pub step: Option<u32>,
    /// The program as the teacher has it, and as its student does.
    pub paths: [String; 2],
    /// What `record` needs besides, to repeat the run.
    pub options: Vec<String>,
}

impl OwnRun {
    pub fn command(&self, for_student: bool) -> String {
        let words = ["mazetrace", "record", &self.paths[usize::from(for_student)]];
        shlex::try_join(words.into_iter().chain(self.options.iter().map(String::as_str))).unwrap_or_default()
    }
}

/// The judgement of one piece of work. With no slips, it is correct.
#[derive(Clone, Debug)]
pub(crate) struct Judgement {
    pub score: f64,
    pub style: Style,
    /// Whether the work shows the order of `style`, which otherwise is only one that fits.
    pub shows_order: bool,
    pub maze: Maze,
    /// The root cause first.
    pub slips: Vec<Slip>,
    /// Whether one misconception explains every slip.
    pub is_one_idea: bool,
    /// How the work was read.
    pub reading: Vec<Remark>,
    pub evidence: Option<Box<Evidence>>,
}

impl Judgement {
    /// Whether it is about a list of calls, and not only a grid or a path.
    fn shows_calls(&self) -> bool {
        self.reading.iter().any(|remark| remark.id() == "read-calls")
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Grade {
    pub student: String,
    pub name: String,
    /// What the names of the files say, and who that is on the class list. Both help to find a gradebook's row.
    pub author: roll::Author,
    pub listed: Option<Student>,
    /// What the grade rests on. Never empty: the file that feedback is about comes first.
    pub files: Vec<String>,
    /// `Err` is the reason why it is ungraded.
    pub judgement: Result<Judgement, Error>,
    /// For the teacher.
    pub notes: Vec<Remark>,
}

impl Grade {
    /// The same grade, under a student's id and name from the class list.
    fn given_to(self, student: &Student) -> Self {
        let name = if student.name.is_empty() { self.name } else { printable(&student.name) };
        Self { student: printable(&student.id), name, listed: Some(student.clone()), ..self }
    }

    /// The id, and the name if that says more.
    pub fn who(&self) -> String {
        if self.name.is_empty() || self.name == self.student {
            self.student.clone()
        } else {
            format!("{} {}", self.student, self.name)
        }
    }

    pub fn verdict(&self) -> &'static str {
        match &self.judgement {
            Ok(judgement) if judgement.slips.is_empty() => "correct",
            Ok(_) => "wrong",
            Err(_) => "ungraded",
        }
    }

    /// To three places, and never rounded up to full marks.
    pub fn score(&self) -> Option<f64> {
        let judgement = self.judgement.as_ref().ok()?;
        Some(if judgement.slips.is_empty() {
            1.0
        } else {
            ((judgement.score * 1000.0).round() / 1000.0).clamp(0.0, 0.999)
        })
    }

    /// To two places, out of `full`.
    pub fn points(&self, full: f64) -> Option<f64> {
        self.score().map(|score| (score * full * 100.0 + 1e-6).floor() / 100.0)
    }
}
