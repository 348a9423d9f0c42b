//! Reads a program's calls as a search in a maze: which function and position, which maze, and in what style.

pub(crate) mod behaviour;
pub(crate) mod candidates;
pub(crate) mod flow;
pub(crate) mod holder;
pub(crate) mod input;
pub(crate) mod legend;
pub(crate) mod made_up;
mod own_maze;
pub(crate) mod position;
pub(crate) mod reading;
pub(crate) mod replies;
pub(crate) mod signal;
pub(crate) mod tester;
pub(crate) mod trial;
pub(crate) mod ways;
