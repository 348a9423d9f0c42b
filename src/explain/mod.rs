//! Facts about a trace, and the choice of what to show. No sentences: `render` has those.
//!
//! Every fact comes from what the trace shows, never from what a solver ought to have done.

mod backtrack;
pub(crate) mod calls;
mod conclusion;
mod fault;
pub(crate) mod json;
mod outline;
mod recording;
mod summary;
mod unwinding;
mod view;

pub(crate) use backtrack::{Backtrack, Retreat, Then, Tried, retreats};
pub(crate) use conclusion::Conclusion;
pub(crate) use fault::{Fault, Harm};
pub(crate) use outline::{CallRow, Extent, Outline, Row, RowKind};
pub(crate) use recording::Recording;
pub(crate) use summary::{Cause, Next, Role, StepSummary};
pub(crate) use unwinding::{Unwinding, paths};
pub(crate) use view::Scope;
pub use view::View;
