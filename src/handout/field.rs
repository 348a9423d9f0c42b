//! The controls of a sheet that is filled in on a screen.

use serde::Serialize;

use crate::course::question::{Question, Right};
use crate::render::exercise;
use crate::render::voice::Voice;

/// A question as the template draws it.
#[derive(Serialize)]
pub(super) struct Field {
    key: String,
    label: String,
    /// `cell`, `stack`, `choice` or `line`.
    kind: &'static str,
    options: Vec<FieldOption>,
}

#[derive(Serialize)]
struct FieldOption {
    value: &'static str,
    label: String,
}

impl Field {
    pub fn new(voice: Voice, question: &Question) -> Self {
        let (kind, options) = match question.right {
            Right::Cell(_) => ("cell", &[][..]),
            Right::Stack(_) => ("stack", &[][..]),
            Right::Line(_) => ("line", &[][..]),
            Right::Choice { options, .. } => ("choice", options),
        };
        let options =
            options.iter().map(|&value| FieldOption { value, label: exercise::option(voice, value) });
        Self {
            key: question.key.clone(),
            label: exercise::label(voice, question),
            kind,
            options: options.collect(),
        }
    }
}
