//! Running a solver: on one maze, to make mazes that meet a target, and to compare orders.

pub(crate) mod compare;
pub(crate) mod generate;
pub(crate) mod solve;
