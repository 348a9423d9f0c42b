//! What passes between the page and the core, apart from the requests themselves.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};

use serde::Serialize;
use serde_json::{Value, json};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::base::choice::choice;
use crate::base::error::Error;
use crate::base::memory::Memory;
use crate::course::doubt::Doubt;
use crate::render::words::Lang;

choice! {
    /// A place on the page that takes files, and beside which a refusal is shown.
    Field {
        /// A maze to open
        Maze = "maze",
        /// What My code is to open
        Code = "code",
        /// A starter's check
        Check = "check",
        /// A class list
        Roster = "roster",
        /// The teacher's program
        Solution = "solution",
        /// Its files of input
        Tests = "tests",
        /// What was set for a class
        Set = "set",
        /// What the class has handed in
        Answers = "answers",
        /// The gradebook
        Gradebook = "gradebook",
        /// A marks file
        Merge = "merge",
        /// An assignment that the page has saved
        Saved = "saved",
    }
}

pub(super) type Given = HashMap<Field, Memory>;

/// The file of a field that takes one.
pub(super) fn only_file(given: &Given, field: Field) -> Option<(&Memory, PathBuf)> {
    let files = given.get(&field)?;
    Some((files, files.top().pop()?))
}

pub(super) struct Reply {
    pub value: Value,
    /// Names and contents.
    pub files: Vec<(String, Vec<u8>)>,
}

impl Reply {
    pub fn of(value: impl Serialize) -> Self {
        Self { value: json!(value), files: Vec::new() }
    }

    pub fn file(name: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Self {
        Self::of(()).with_file(name, bytes)
    }

    pub fn with_file(mut self, name: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Self {
        self.files.push((name.into(), bytes.into()));
        self
    }
}

/// What is told of a set that has just been made.
#[derive(Serialize)]
pub(super) struct Made {
    /// The name of its program, if it has one.
    pub about: Option<String>,
    pub lines: Vec<String>,
}

pub(super) type Result<T> = std::result::Result<T, Refusal>;

pub(super) struct Refusal {
    cause: Box<Error>,
    /// `None` if it is about the request as a whole.
    field: Option<Field>,
}

impl Field {
    pub fn refuses(self, cause: Error) -> Refusal {
        Refusal { cause: cause.into(), field: Some(self) }
    }
}

impl Refusal {
    pub fn worded(&self, lang: Lang) -> Value {
        json!({
            "field": self.field,
            "options": self.cause.message.options(),
            "message": self.cause.message.sentence(lang),
            "output": self.cause.output,
            "question": self.cause.question,
            "line": self.cause.message.place.map(|place| place.line),
        })
    }
}

impl From<Error> for Refusal {
    fn from(cause: Error) -> Self {
        Self { cause: cause.into(), field: None }
    }
}

impl From<Doubt> for Refusal {
    fn from(doubt: Doubt) -> Self {
        doubt.to_error().into()
    }
}

#[wasm_bindgen(js_namespace = mazetraceHost)]
extern "C" {
    fn progress(share: f64);
}

/// Tells the page how far the work is. It is to be called for each piece that is done, with the number of them all.
pub(super) fn progress_counter() -> impl Fn(usize) + Sync {
    let done = AtomicUsize::new(0);
    move |total| progress((done.fetch_add(1, Ordering::Relaxed) + 1) as f64 / total as f64)
}

/// Runs `work`, which ticks `total` times, and tells the page how far it is.
pub(super) fn with_progress<T>(total: usize, work: impl FnOnce(&(dyn Fn() + Sync)) -> T) -> T {
    let count = progress_counter();
    work(&|| count(total))
}
