//! Grades a class: tells whose each file is, has each student's work judged, and accounts for the rest.
//!
//! A student's mistake is a result, and our own failure never costs a mark.

mod class;
mod copying;
pub(crate) mod gather;
mod merge;
#[cfg(feature = "programs")]
mod pasted;
mod student;
#[cfg(not(feature = "programs"))]
mod unparsed;

pub(crate) use class::{Class, Grader};
pub(crate) use student::Assessor;
