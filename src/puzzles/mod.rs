//! The built-in puzzles. Each has a reader, its rules, and a `model` with all that it offers.

mod columns;
pub mod graph;
pub mod grid;
pub mod hanoi;
pub mod klotski;
mod lettered;
// The robot and the log are written once, as their examples. Only an example uses its `main`.
#[allow(dead_code)]
#[path = "../../examples/log.rs"]
pub mod log;
pub mod piece;
#[allow(dead_code)]
#[path = "../../examples/robot.rs"]
pub mod robot;
pub mod rushhour;
pub mod sokoban;
pub mod tiles;
