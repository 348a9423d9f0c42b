//! Why a command could not proceed: a message id, its values and a place.
//!
//! An error holds no sentence. `words` turns it into one in the reader's language.

use std::path::Path;

/// The result of anything that can meet unusable input.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// A position in a text file. Both numbers count from 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Place {
    pub line: usize,
    /// In characters; 0 when the whole line is meant.
    pub column: usize,
}

impl Place {
    /// The place of a byte offset in a text.
    pub fn of(text: &str, offset: usize) -> Self {
        let before = &text[..text.floor_char_boundary(offset)];
        let line = before.matches('\n').count() + 1;
        Self { line, column: before.rsplit('\n').next().map_or(0, |start| start.chars().count()) + 1 }
    }

    pub fn line(line: usize) -> Self {
        Self { line, column: 0 }
    }
}

/// Unusable input, or a failure of the machine. A maze with no way through is not an error.
#[derive(Clone, Debug)]
pub struct Error {
    pub(crate) id: &'static str,
    pub(crate) values: Vec<(&'static str, String)>,
    pub(crate) file: Option<String>,
    pub(crate) place: Option<Place>,
    /// What a compiler or a program printed, line by line.
    pub(crate) output: Option<String>,
}

/// Builds an [`Error`] from a message id and the message's values.
macro_rules! error {
    ($id:expr $(, $name:ident = $value:expr)* $(,)?) => {
        $crate::base::error::Error {
            id: $id,
            values: vec![$((stringify!($name), $value.to_string())),*],
            file: None,
            place: None, output: None,
        }
    };
}
pub(crate) use error;

impl Error {
    /// The stable name of what went wrong, such as `maze-short-row`.
    pub fn id(&self) -> &'static str {
        self.id
    }

    pub(crate) fn at(mut self, place: Place) -> Self {
        self.place = Some(place);
        self
    }

    /// Names the file, unless a step nearer to the cause has named one.
    pub(crate) fn in_file(mut self, file: impl AsRef<Path>) -> Self {
        self.file.get_or_insert_with(|| file.as_ref().display().to_string());
        self
    }
}

impl From<std::io::Error> for Error {
    /// A bare I/O error comes from writing; `input` words the ones that come from reading.
    fn from(cause: std::io::Error) -> Self {
        match cause.kind() {
            std::io::ErrorKind::BrokenPipe => error!("pipe-closed"),
            _ => error!("cannot-write", cause = cause),
        }
    }
}
