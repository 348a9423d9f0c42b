//! Grades a class: tells whose each file is, has each student's work judged, and accounts for the rest.
//!
//! A student's mistake is a result, and our own failure never costs a mark.

#[cfg(any(feature = "programs", feature = "web"))]
pub(crate) mod check;
mod class;
mod copying;
pub(crate) mod gather;
#[cfg(any(feature = "programs", feature = "web"))]
mod likeness;
mod merge;
mod owners;
#[cfg(any(feature = "programs", feature = "web"))]
mod pasted;
pub(crate) mod programs;
mod quiz;
mod run;
#[cfg(feature = "programs")]
pub(crate) mod store;
mod student;
#[cfg(not(feature = "programs"))]
mod unparsed;

pub(crate) use class::{Class, Likeness, Side};
pub(crate) use run::{Input, Outcome, Run, TableOptions};
#[cfg(not(feature = "programs"))]
pub(crate) use run::{Refused, Source};
pub(crate) use student::Assessor;
