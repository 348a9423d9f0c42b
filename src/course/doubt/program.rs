//! Why a program can't be traced or judged.

use serde::{Deserialize, Serialize};

use crate::base::error::Error;
use crate::base::message::{Message, Name, Place, message};
use crate::course::language::Language;
use crate::course::program_settings::Report;
use crate::maze::Pos;
use crate::solver::Order;

/// What a compiler or a program is stopped at.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Limit {
    CpuTime,
    /// The wall clock. Reaching it may be the machine's fault, so it must never cost marks.
    Clock,
    Memory,
    Output,
    Calls,
    /// The depth of the recursion.
    Depth,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct SourceLine {
    pub file: String,
    pub line: usize,
}

/// `output` is what a compiler or the program printed. The messages say what each doubt means.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum ProgramDoubt {
    CompileError {
        at: Option<SourceLine>,
        output: String,
    },
    /// The only errors are in the assignment's own files.
    DriverMisfit {
        output: String,
    },
    CompilerLimit {
        limit: Limit,
        output: String,
    },
    RunLimit(Limit),
    NoConfinement,
    #[serde(skip)]
    NoToolchain {
        tools: Name,
    },
    CannotRun {
        cause: String,
    },
    DiskFull {
        folder: String,
    },
    NoTemporaryFolder {
        folder: String,
        cause: String,
    },
    Killed,
    TooDeepForBrowser,
    NoRecursion,
    NoSuchFunction {
        name: String,
    },
    NoMain,
    CompilerStopped {
        output: String,
    },
    ProbesFail {
        output: String,
    },
    NoMaze,
    NoSuchLiteral {
        found: String,
    },
    NoPosition {
        names: String,
    },
    NeverCalled {
        name: String,
    },
    FailsFirst {
        output: String,
    },
    SkipsMaze {
        output: String,
    },
    Crashes {
        output: String,
    },
    OtherMaze,
    UnclearValue,
    SameOutput,
    NoReport(Report),
    OppositeOutput {
        text: String,
    },
    FailsWithoutWay {
        error: String,
    },
    SeveralSearches,
    Inverted,
    FalseOnExit,
    OtherExits {
        cell: Pos,
    },
    WhichExit {
        cell: Pos,
    },
    DownAndRight {
        order: Order,
    },
    OtherSteps,
    WhichWall {
        wall: String,
    },
    WhichSymbols,
    WhichEnds,
    NeedsFrame,
    MisreadsInput,
    IgnoresInput,
    /// The task is to read a maze, and it has its own or starts no search.
    ReadsNoMaze,
    NoRoom,
    NoSolver,
    /// It searches a maze if it is sent one in this layout.
    WhichLayout {
        layout: String,
    },
    Reenters {
        cell: Pos,
    },
    Unsteady,
    /// The lab's calls are in this language.
    OtherLanguage(Language),
    LacksFunction {
        name: String,
    },
    /// A call that the user has written does not compile.
    FirstCallMisfit {
        output: String,
    },
    /// The same for a lab's call, which fits the solution.
    CallMisfit {
        call: String,
        output: String,
    },
    /// A script ends before the lab's call is made.
    EndsEarly {
        output: String,
    },
    TooSlow {
        input: String,
    },
    /// It differs from the solution only in what it leaves in its arguments, which may be mere notes.
    OtherMarks {
        input: String,
    },
    /// The same in a student's check, which can't know what the teacher will make of it.
    LeftInArguments {
        input: String,
    },
    /// It prints what the solution prints, but not in the same shape.
    OtherBlanks {
        input: String,
        own: String,
        right: String,
    },
    /// It is right only on its first call.
    SecondCall {
        input: String,
    },
    UnsteadyAnswer {
        input: String,
    },
}

impl ProgramDoubt {
    pub(super) fn message(&self) -> Message {
        match self {
            Self::CompileError { at, .. } => {
                let message = message!("program-compile-error");
                match at {
                    Some(at) => message.in_file(&at.file).at(Place::line(at.line)),
                    None => message,
                }
            }
            Self::DriverMisfit { .. } => message!("program-driver-misfit"),
            Self::CompilerLimit { limit, .. } => match limit {
                Limit::CpuTime => message!("program-compiler-time"),
                Limit::Clock => message!("program-compiler-clock"),
                Limit::Memory => message!("program-compiler-memory"),
                Limit::Output => message!("program-compiler-output"),
                Limit::Calls | Limit::Depth => message!("program-compiler-stopped"),
            },
            Self::RunLimit(limit) => match limit {
                Limit::CpuTime => message!("program-limit"),
                Limit::Clock => message!("program-limit-clock"),
                Limit::Memory => message!("program-limit-memory"),
                Limit::Output => message!("program-limit-output"),
                Limit::Calls => message!("program-limit-calls"),
                Limit::Depth => message!("program-limit-depth"),
            },
            Self::NoConfinement => message!("program-no-confinement"),
            Self::NoToolchain { tools } => message!("program-no-toolchain", tools = tools),
            Self::CannotRun { cause } => message!("program-cannot-run", cause = cause),
            Self::DiskFull { folder } => message!("program-disk-full", folder = folder),
            Self::NoTemporaryFolder { folder, cause } => {
                message!("program-no-temporary-folder", folder = folder, cause = cause)
            }
            Self::Killed => message!("program-killed"),
            Self::TooDeepForBrowser => message!("app-too-deep"),
            Self::NoRecursion => message!("program-no-recursion"),
            Self::NoSuchFunction { name } => message!("program-no-such-function", name = name),
            Self::NoMain => message!("program-no-main"),
            Self::CompilerStopped { .. } => message!("program-compiler-stopped"),
            Self::ProbesFail { .. } => message!("program-probes-fail"),
            Self::NoMaze => message!("program-no-maze"),
            Self::NoSuchLiteral { found } => message!("program-no-such-literal", found = found),
            Self::NoPosition { names } => message!("program-no-position", names = names),
            Self::NeverCalled { name } => message!("program-never-called", name = name),
            Self::FailsFirst { .. } => message!("program-fails-first"),
            Self::SkipsMaze { .. } => message!("program-skips-maze"),
            Self::Crashes { .. } => message!("program-crashes"),
            Self::OtherMaze => message!("program-other-maze"),
            Self::UnclearValue => message!("program-unclear-value"),
            Self::OppositeOutput { text } => message!("program-opposite-output", text = text),
            Self::FailsWithoutWay { error } => message!("program-fails-without-way", error = error),
            Self::NoReport(report) => message!("program-no-report", what = report.id()),
            Self::SameOutput => message!("program-same-output"),
            Self::SeveralSearches => message!("program-several-searches"),
            Self::Inverted => message!("program-inverted"),
            Self::FalseOnExit => message!("program-false-on-exit"),
            Self::OtherExits { cell } => message!("program-other-exits", cell = cell),
            Self::WhichExit { cell } => message!("program-which-exit", cell = cell),
            Self::DownAndRight { order } => message!("program-down-and-right", order = order),
            Self::OtherSteps => message!("program-other-steps"),
            Self::WhichWall { wall } => message!("program-no-walls", wall = wall),
            Self::WhichSymbols => message!("program-which-symbols"),
            Self::WhichEnds => message!("program-which-ends"),
            Self::NeedsFrame => message!("program-needs-frame"),
            Self::MisreadsInput => message!("program-misreads-input"),
            Self::IgnoresInput => message!("program-ignores-input"),
            Self::ReadsNoMaze => message!("lab-reads-no-maze"),
            Self::NoSolver => message!("program-no-solver"),
            Self::WhichLayout { layout } => message!("program-which-layout", layout = layout),
            Self::Reenters { cell } => message!("program-reenters", cell = cell),
            Self::Unsteady => message!("program-unsteady"),
            Self::NoRoom => message!("program-no-room"),
            Self::OtherLanguage(language) => {
                message!("lab-other-language", extension = language.extensions()[0])
            }
            Self::LacksFunction { name } => message!("lab-lacks-function", name = name),
            Self::FirstCallMisfit { .. } => message!("first-call-misfit"),
            Self::CallMisfit { call, .. } => message!("lab-call-misfit", call = call),
            Self::EndsEarly { .. } => message!("lab-ends-early"),
            Self::TooSlow { input } => message!("lab-too-slow", input = input),
            Self::OtherMarks { input } => message!("lab-other-marks", input = input),
            Self::LeftInArguments { input } => message!("check-left-in-arguments", input = input),
            Self::OtherBlanks { input, own, right } => {
                message!("lab-other-blanks", input = input, own = own, right = right)
            }
            Self::SecondCall { input } => message!("lab-second-call", input = input),
            Self::UnsteadyAnswer { input } => message!("lab-unsteady", input = input),
        }
    }

    /// Adds the setting that would settle it, where the runs have shown one.
    pub(super) fn with_offer(&self, error: Error) -> Error {
        match self {
            Self::WhichLayout { layout } => error.offering("input", [layout]),
            Self::WhichWall { wall } => error.offering("wall", [wall]),
            Self::WhichExit { cell } | Self::OtherExits { cell } => {
                error.offering("exit", [format!("{},{}", cell.row, cell.col)])
            }
            _ => error,
        }
    }

    pub(super) fn output(&self) -> Option<&str> {
        match self {
            Self::CompileError { output, .. }
            | Self::DriverMisfit { output }
            | Self::CompilerLimit { output, .. }
            | Self::CompilerStopped { output }
            | Self::ProbesFail { output }
            | Self::FailsFirst { output }
            | Self::SkipsMaze { output }
            | Self::FirstCallMisfit { output }
            | Self::CallMisfit { output, .. }
            | Self::EndsEarly { output }
            | Self::Crashes { output } => Some(output),
            _ => None,
        }
    }
}
