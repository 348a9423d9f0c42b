//! What is found of one piece of work: its slips, its score, and what feedback shows of them.

use serde::{Deserialize, Serialize};

use super::assignment::Fixed;
use super::counterexample::Counterexample;
use super::mistake::MistakeId;
use super::program_settings::Report;
use super::sheet::{ExerciseMark, Total};
use super::style::Style;
use super::verdict::Verdict;
use crate::base::message::Message;
use crate::maze::{Cell, Grid, Maze, Pos};
use crate::trace::Trace;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Slip {
    pub id: MistakeId,
    /// Counted in the student's own calls.
    pub call: Option<u32>,
    pub line: Option<usize>,
    pub cell: Option<Pos>,
    /// What the student did. It never tells what they should have done.
    pub what: Message,
}

/// What feedback shows of the first mistake.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Evidence {
    /// The nearest correct run.
    #[serde(with = "crate::trace::stored")]
    pub right: Trace,
    /// Its step at which the student's work parts from it.
    pub step: Option<u32>,
    pub own: Option<OwnRun>,
}

/// A program's own run on the maze of the evidence.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct OwnRun {
    #[serde(with = "crate::trace::stored")]
    pub trace: Trace,
    /// Its step at which it parts from the correct run, if the two can be compared.
    pub step: Option<u32>,
    /// Where the teacher has the program.
    pub path: String,
    /// What `record` needs besides, to repeat the run.
    pub options: Vec<String>,
}

/// What the search for a program's fix has come to.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Repair {
    /// The line of the first mistake, as the student wrote it.
    pub line: Option<String>,
    /// A unified diff that mends the mistakes. After it the program is correct, unless the score is an estimate.
    pub patch: Option<String>,
    /// Whether no fix was found, so that the score rests only on what was seen to work.
    pub is_estimate: bool,
    /// How the score comes about.
    pub scoring: Vec<Message>,
}

impl Repair {
    /// The patch, unless it mends only a slip that stopped the compiler, and the rest has no fix.
    pub fn fix(&self) -> Option<&str> {
        self.patch.as_deref().filter(|_| !self.is_estimate)
    }
}

impl OwnRun {
    /// The call in which it parts from the correct run.
    pub fn parting_call(&self) -> Option<u32> {
        let step = self.trace.cursor().take(self.step? as usize).last();
        Some(step.and_then(|step| step.call()).unwrap_or(1))
    }

    pub fn command(&self) -> String {
        let words = ["mazetrace", "record", &self.path];
        shlex::try_join(words.into_iter().chain(self.options.iter().map(String::as_str))).unwrap_or_default()
    }
}

/// What a piece of work turned out to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Content {
    /// With what it had to report.
    Program(Report),
    /// A program that is compared with the teacher's solution, and has no maze.
    Function,
    /// Written calls, perhaps with a grid and a path.
    Calls,
    GridOrPath,
    /// The sheet of a quiz on a program. Its maze and its style mean nothing.
    Quiz,
    /// Only the teacher has seen it.
    Paper,
}

impl Content {
    pub fn is_program(self) -> bool {
        matches!(self, Self::Program(_) | Self::Function)
    }
}

/// The judgement of one piece of work.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Judgement {
    pub content: Content,
    pub score: f64,
    pub style: Style,
    /// Whether the work shows the order of `style`, which otherwise is only one that fits.
    pub shows_order: bool,
    #[serde(with = "crate::maze::stored")]
    pub maze: Maze,
    /// False for a program that is given its mazes. `maze` is then only one of those.
    pub is_about_one_maze: bool,
    /// The root cause first.
    pub slips: Vec<Slip>,
    /// Whether one misconception explains every slip.
    pub is_one_idea: bool,
    /// How the work was read.
    pub reading: Vec<Message>,
    pub evidence: Option<Box<Evidence>>,
    pub counterexample: Option<Box<Counterexample>>,
    pub repair: Repair,
    /// Empty unless the assignment is a worksheet, and only programs are stored.
    #[serde(skip)]
    pub exercises: Vec<ExerciseMark>,
}

impl Judgement {
    /// With full marks, and with a maze and a style that say nothing.
    pub fn blank(content: Content) -> Self {
        Self {
            content,
            score: 1.0,
            style: Fixed::default().style(),
            shows_order: false,
            maze: Maze::corner_to_corner(Grid::new(1, vec![Cell::Open])),
            is_about_one_maze: false,
            slips: Vec::new(),
            is_one_idea: false,
            reading: Vec::new(),
            evidence: None,
            counterexample: None,
            repair: Repair::default(),
            exercises: Vec::new(),
        }
    }

    /// A sheet of which only the marks of its exercises are known.
    pub fn of_sheet(
        content: Content,
        style: Style,
        maze: Option<&Maze>,
        exercises: Vec<ExerciseMark>,
    ) -> Self {
        let blank = Self::blank(content);
        let maze = maze.cloned().unwrap_or_else(|| blank.maze.clone());
        Self { score: 0.0, style, shows_order: true, is_about_one_maze: true, maze, ..blank }
            .with_exercises(exercises)
    }

    /// Whether all that was marked is right.
    pub fn is_right(&self) -> bool {
        match Total::of(&self.exercises) {
            Some(_) => self.exercises.iter().all(|mark| mark.verdict() != Verdict::Wrong),
            None => self.slips.is_empty(),
        }
    }

    /// Whether some exercise of a worksheet is still to be marked.
    pub fn is_partial(&self) -> bool {
        self.exercises.iter().any(|mark| mark.points.is_none())
    }

    /// The score is then that of the exercises that are marked.
    pub fn with_exercises(self, exercises: Vec<ExerciseMark>) -> Self {
        let score = Total::of(&exercises).map_or(self.score, |total| total.points / total.out_of);
        Self { exercises, score, ..self }
    }

    /// What repeats the run that feedback shows.
    pub fn command(&self) -> Option<String> {
        self.own_run().map(OwnRun::command).or_else(|| self.counterexample.as_ref()?.command.clone())
    }

    pub fn own_run(&self) -> Option<&OwnRun> {
        self.evidence.as_ref()?.own.as_ref()
    }
}

/// One of a student's programs, judged.
pub(crate) struct JudgedProgram {
    /// Its source files, the solver's first.
    pub files: Vec<String>,
    /// Their texts.
    pub sources: Vec<String>,
    pub judgement: super::doubt::Result<Judgement>,
}
