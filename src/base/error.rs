//! Why a command could not proceed.

use std::io;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::message::{Message, Place};

/// The result of anything that can meet unusable input.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Unusable input, or a failure of the machine. A maze with no way through is not an error.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Error {
    pub(crate) message: Message,
    /// What a compiler or a program printed, cut to a length that can be shown.
    pub(crate) output: Option<String>,
    /// Set if it comes from writing our output.
    #[serde(skip)]
    pub(crate) write_failure: Option<io::ErrorKind>,
    /// Set if the input can be read in several ways, and the user knows which is meant.
    #[serde(skip)]
    pub(crate) question: Option<Box<Question>>,
}

/// What an option could say to settle a refusal.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Question {
    /// Without its dashes.
    pub option: &'static str,
    /// Empty if the answer is a number.
    pub answers: Vec<Answer>,
    /// Whether the message names the answers itself.
    pub is_in_message: bool,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Answer {
    /// The option's value.
    pub value: String,
    /// Some of what it stands for, such as a column's heading and its first cells.
    pub preview: Vec<String>,
}

/// Builds an [`Error`] from a message id and the message's values.
macro_rules! error {
    ($($message:tt)+) => {
        $crate::base::error::Error::new($crate::base::message::message!($($message)+))
    };
}
pub(crate) use error;

impl Error {
    pub(crate) fn new(message: Message) -> Self {
        Self { message, output: None, write_failure: None, question: None }
    }

    /// The stable name of what went wrong, such as `maze-short-row`.
    pub fn id(&self) -> &'static str {
        self.message.id
    }

    pub(crate) fn at(self, place: Place) -> Self {
        Self { message: self.message.at(place), ..self }
    }

    /// Names the file, unless a step nearer to the cause has named one.
    pub(crate) fn in_file(self, file: impl AsRef<Path>) -> Self {
        Self { message: self.message.in_file(file), ..self }
    }

    pub(crate) fn with_output(self, output: Option<String>) -> Self {
        Self { output, ..self }
    }

    pub(crate) fn asking(self, option: &'static str, answers: Vec<Answer>) -> Self {
        Self { question: Some(Box::new(Question { option, answers, is_in_message: false })), ..self }
    }

    /// For values that the message names itself. The page makes a button of each.
    pub(crate) fn offering(
        self,
        option: &'static str,
        values: impl IntoIterator<Item = impl ToString>,
    ) -> Self {
        let answer = |value: String| Answer { value, preview: Vec::new() };
        let answers = values.into_iter().map(|value| answer(value.to_string())).collect();
        Self { question: Some(Box::new(Question { option, answers, is_in_message: true })), ..self }
    }

    /// For where the file is named anyway.
    pub(crate) fn without_file(mut self) -> Self {
        self.message.file = None;
        self
    }
}

impl From<io::Error> for Error {
    /// A bare I/O error comes from writing; `files` words the ones that come from reading.
    fn from(cause: io::Error) -> Self {
        let error = match cause.kind() {
            io::ErrorKind::BrokenPipe => error!("pipe-closed"),
            _ => error!("cannot-write", cause = cause),
        };
        Self { write_failure: Some(cause.kind()), ..error }
    }
}
