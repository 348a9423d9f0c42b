//! What students hand in: written answers and programs. Judges nothing.

pub(crate) mod answer;
mod document;
mod file;
mod pasted;
pub(crate) mod program;

pub(crate) use file::{File, extension, stem};
