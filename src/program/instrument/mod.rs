//! The changes to a copy of a program: probes in its functions, and grids whose cells a run can choose.
//!
//! No change adds a line, so compilers' and runtimes' line numbers stay the student's. Each language spells
//! them through `ProbeSyntax` and `GridSyntax`.

pub(crate) mod grid;
pub(crate) mod lines;
pub(crate) mod literal;
pub(crate) mod native_grid;
pub(crate) mod probes;
pub(crate) mod steady;
