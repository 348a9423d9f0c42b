//! Why a piece of work is ungraded. A doubt is a result, and never costs a mark.
//!
//! Decisions are made on these types. The message is looked up only to show one.

mod program;

use serde::{Deserialize, Serialize};

pub(crate) use program::{Limit, ProgramDoubt, SourceLine};

use crate::base::error::Error;
use crate::base::message::{Message, Place, message};
use crate::base::text::abridged_output;

/// The result of a step in judging, which may find that the work can't be judged.
pub(crate) type Result<T> = std::result::Result<T, Doubt>;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Doubt {
    /// A file can't be opened, is damaged or is past a limit.
    Unusable(Box<Error>),
    /// The text was read, and has no calls, grid or path in it.
    NoAnswer,
    /// The one line that can't be read is all that could be wrong.
    RightButUnread {
        line: usize,
        text: String,
    },
    Program(ProgramDoubt),
    /// It is or may be a program, and this build runs none.
    #[cfg(not(feature = "programs"))]
    NeedsCommand,
    NoFiles,
    /// Only the marks file has the student.
    NothingHandedIn,
    NoMaze,
    /// Each student has their own maze, and it is not known whose work this is.
    Unmatched,
    ProgramWanted,
    WrittenWanted,
    /// There are both kinds of work, and nothing says which counts.
    WhichWork,
    RightOnAnothersMaze,
    /// The saved sheet is not of the paper that this student was given in this quiz.
    OtherQuiz,
    /// The file that would count may be a classmate's.
    WhoseFile,
    /// The saved sheet says that it is a classmate's.
    WhoseSheet,
    OurFault,
}

impl Doubt {
    /// How it is worded. The message's id is the `reason_id` of grade JSON.
    pub fn to_error(&self) -> Error {
        let message: Message = match self {
            Self::Unusable(cause) => return (**cause).clone(),
            Self::Program(doubt) => {
                let error = Error::new(doubt.message()).with_output(doubt.output().and_then(abridged_output));
                return doubt.with_offer(error);
            }
            Self::NoAnswer => message!("answer-not-found"),
            Self::RightButUnread { line, text } => {
                let message = message!("answer-right-but-unread", text = text);
                // JSON has no lines.
                if *line == 0 { message } else { message.at(Place::line(*line)) }
            }
            #[cfg(not(feature = "programs"))]
            Self::NeedsCommand => message!("grade-needs-command"),
            Self::NoFiles => message!("submission-empty"),
            Self::NothingHandedIn => message!("grade-nothing-handed-in"),
            Self::NoMaze => message!("grade-needs-maze"),
            Self::Unmatched => message!("grade-unmatched"),
            Self::ProgramWanted => message!("grade-wants-program"),
            Self::WrittenWanted => message!("grade-wants-written"),
            Self::WhichWork => message!("grade-which-work"),
            Self::RightOnAnothersMaze => message!("grade-other-maze"),
            Self::OtherQuiz => message!("quiz-other-sheet"),
            Self::WhoseFile => message!("grade-whose-file"),
            Self::WhoseSheet => message!("grade-whose-sheet"),
            Self::OurFault => message!("grader-fault"),
        };
        Error::new(message)
    }

    /// Whether it is about the work itself. The others name settings, or matters of the class, for the teacher.
    pub fn can_student_act(&self) -> bool {
        use ProgramDoubt::*;
        match self {
            Self::Unusable(_) | Self::NoAnswer | Self::RightButUnread { .. } | Self::NoFiles => true,
            Self::ProgramWanted | Self::WrittenWanted | Self::NothingHandedIn => true,
            Self::Program(doubt) => matches!(
                doubt,
                CompileError { .. }
                    | DriverMisfit { .. }
                    | NoRecursion
                    | SkipsMaze { .. }
                    | Crashes { .. }
                    | RunLimit(Limit::Memory | Limit::Output | Limit::Calls | Limit::Depth)
                    | SameOutput
                    | OppositeOutput { .. }
                    | FailsWithoutWay { .. }
                    | SeveralSearches
                    | Inverted
                    | FalseOnExit
                    | OtherSteps
                    | NoSolver
                    | ReadsNoMaze
                    | Reenters { .. }
                    | Unsteady
                    | OtherLanguage(_)
                    | LacksFunction { .. }
                    | CallMisfit { .. }
                    | EndsEarly { .. }
                    | TooSlow { .. }
                    | OtherBlanks { .. }
                    | SecondCall { .. }
                    | UnsteadyAnswer { .. }
            ),
            _ => false,
        }
    }

    /// Whether the machine failed, so that another try may give a grade. No other work may count in its place.
    pub fn is_mishap(&self) -> bool {
        use ProgramDoubt::*;
        matches!(
            self,
            Self::Program(
                CannotRun { .. }
                    | DiskFull { .. }
                    | NoTemporaryFolder { .. }
                    | Killed
                    | CompilerStopped { .. }
                    | CompilerLimit { limit: Limit::Clock, .. }
            )
        )
    }

    /// Whether the same files may get a grade on another day.
    pub fn depends_on_the_machine(&self) -> bool {
        use ProgramDoubt::*;
        self.is_mishap()
            || matches!(self, Self::Unusable(_) | Self::OurFault)
            || matches!(
                self,
                Self::Program(NoToolchain { .. } | NoConfinement | RunLimit(Limit::Clock) | TooSlow { .. })
            )
    }

    /// For where the file is named anyway.
    pub fn without_file(self) -> Self {
        match self {
            Self::Unusable(cause) => cause.without_file().into(),
            other => other,
        }
    }
}

impl From<Error> for Doubt {
    fn from(cause: Error) -> Self {
        Self::Unusable(Box::new(cause))
    }
}

impl From<ProgramDoubt> for Doubt {
    fn from(doubt: ProgramDoubt) -> Self {
        Self::Program(doubt)
    }
}

/// In `record`, what would leave a program ungraded stops the command.
impl From<Doubt> for Error {
    fn from(doubt: Doubt) -> Self {
        doubt.to_error()
    }
}
