//! Model a puzzle once, then solve it with any search algorithm.

// Lets `engines::jps` name this crate as any other would.
extern crate self as statesearch;

pub mod board;
pub mod capability;
mod check;
#[cfg(feature = "cli")]
pub mod cli;
pub mod engines;
pub mod input;
mod model;
mod pattern;
pub mod picture;
mod problem;
#[cfg(feature = "puzzles")]
pub mod puzzles;
mod render;
mod run;
mod search;
mod store;

pub use check::{CheckReport, Finding, Law, Verdict, check};
pub use engines::{About, Engine, Found, Guarantee};
pub use model::Model;
pub use pattern::{PatternCache, PatternDatabase};
pub use problem::{Cost, DEAD_END, Problem};
pub use run::{Budget, Halt, Level, Limits, Observer, Progress, Run, Stats, Stop};
pub use search::{Error, Exploration, Outcome, Report, Search, Solution, disagreement, solve};
