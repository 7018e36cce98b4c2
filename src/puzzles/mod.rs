//! The built-in puzzles. Each has a reader, its rules, and a `model` with all that it offers.

pub mod graph;
pub mod grid;
pub mod hanoi;
pub mod klotski;
mod lettered;
pub mod log;
pub mod robot;
pub mod rushhour;
pub mod sokoban;
pub mod tiles;
