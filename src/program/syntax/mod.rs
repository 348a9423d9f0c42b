//! What a program's text says: its syntax trees, its recursive functions and the grids that are written in it.
//!
//! It knows a language only by its `Grammar`.

pub(crate) mod bindings;
pub(crate) mod boards;
pub(crate) mod caller;
pub(crate) mod cells;
pub(crate) mod constants;
pub(crate) mod effects;
pub(crate) mod fates;
pub(crate) mod formulas;
pub(crate) mod functions;
pub(crate) mod grammar;
pub(crate) mod node;
mod parsing;
pub(crate) mod reach;
pub(crate) mod roles;
pub(crate) mod rows;
pub(crate) mod shapes;
pub(crate) mod sites;
pub(crate) mod source;
pub(crate) mod tree;
pub(crate) mod trial_code;
pub(crate) mod variables;
pub(crate) mod written_call;
