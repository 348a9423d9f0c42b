//! A call tree as boxes and lines, for a maze trace and for any other recursion alike.

pub(super) mod drawing;
pub(super) mod graph;
mod layout;
pub(super) mod maze;
mod vertex;

pub(super) use vertex::{Diagram, Look, Steps, Vertex};
