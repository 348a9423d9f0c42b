//! What every part needs, and nothing about mazes: messages, errors, files, text and spreadsheets.

pub(crate) mod archive;
pub(crate) mod choice;
#[cfg(any(feature = "programs", feature = "pdf"))]
pub(crate) mod cleanup;
pub(crate) mod error;
pub(crate) mod files;
#[cfg(any(feature = "programs", feature = "pdf"))]
pub(crate) mod group;
pub(crate) mod lines;
pub(crate) mod memory;
pub(crate) mod message;
pub(crate) mod range;
pub(crate) mod spreadsheet;
pub(crate) mod text;
pub(crate) mod threads;
