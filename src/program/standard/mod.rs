//! Labs whose standard is the teacher's own solution. Each file uses only those before it in this list:
//!
//! - `same` compares answers, `reply` reads one run, and `answerer` builds a text and runs it on inputs.
//! - `solving` makes the key from the solution, and `terms` holds that.
//! - `tried` is a program's runs beside the key. `unwatched` and `manner` say whether they recurse, `again` whether
//!   a second call is right, and `evidence` what feedback shows.
//! - `mend` is this task's side of the search for a fix, and `judge` gives the judgement.
//! - `adequacy`, `starter` and `samples` are for setting a lab.

mod adequacy;
mod again;
mod answerer;
mod evidence;
mod judge;
mod manner;
mod mend;
mod reply;
mod same;
mod samples;
mod solving;
mod starter;
mod terms;
mod tried;
mod unwatched;

pub(crate) use adequacy::warnings;
pub(crate) use judge::Comparison;
pub(crate) use samples::{Remarks, starter_of_program};
pub(crate) use terms::{KeyStore, Standard};
