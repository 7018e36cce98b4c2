//! Model a puzzle once, then solve it with any search algorithm, compare them, and check the model.
//!
//! A whole puzzle: get from 1 to 100 by adding one and doubling.
//!
//! ```
//! use statesearch::{Limits, Model, Problem};
//!
//! struct Reach(u32);
//!
//! impl Problem for Reach {
//!     type State = u32;
//!     type Move = &'static str;
//!
//!     fn starts(&self) -> impl IntoIterator<Item = u32> {
//!         [1]
//!     }
//!
//!     fn successors(&self, &n: &u32, mut emit: impl FnMut(&'static str, u32)) {
//!         if n < self.0 {
//!             emit("+1", n + 1);
//!             emit("x2", n * 2);
//!         }
//!     }
//!
//!     fn is_goal(&self, &n: &u32) -> bool {
//!         n == self.0
//!     }
//! }
//!
//! let (model, limits) = (Model::new(Reach(100)), Limits::new());
//! let report = model.solve("bfs", &limits)?;
//! assert_eq!(report.solution().unwrap().states, [1, 2, 3, 6, 12, 24, 25, 50, 100]);
//! assert_eq!(model.solve("astar", &limits)?.cost(), Some(8));
//! assert!(model.check(&limits)?.passed());
//! # Ok::<(), statesearch::Error>(())
//! ```
//!
//! | To | Use |
//! |---|---|
//! | describe a puzzle | [`Problem`], or closures in a [`Puzzle`], or [`Gains`] to maximise; and [`board`] if it has one |
//! | solve it, with any of the [`engines`] | [`Model::solve`], and [`Limits`] |
//! | ask for distances, all best solutions or the next best | [`Model`]'s other [`questions`] |
//! | compare engines over many instances | [`experiment`] |
//! | test it and its heuristic | [`Model::check`] |
//! | pause a search and look inside | [`Stepper`] |
//! | compile only one engine | [`solve`], [`Search`] |
//! | unlock faster engines | [`capability`], [`PatternCache`] |
//! | read and draw it | [`input`], [`picture`] |
//! | make random instances of it | [`generate`] |
//! | give it a command line | `cli::run`, `cli::App` |
//! | add an engine | [`Engine`], [`Run`] |
//!
//! # Features
//!
//! All but `cluster` and `web` are on by default. Without them, the crate needs only what `pathfinding` and
//! `smallvec` bring, and runs on `wasm32-unknown-unknown`, where `set_clock` lends it a clock.
//!
//! | Feature | Adds |
//! |---|---|
//! | `cli` | the `cli` module, with SVG and HTML pictures |
//! | `puzzles` | the `puzzles` module; with `cli`, the `statesearch` program |
//! | `formats` | reading CSV and JSON |
//! | `parallel` | threads, for `par-bfs`, `par-idastar` and building pattern databases |
//! | `disk` | the `disk-bfs` engine |
//! | `cluster` | the `cluster-bfs` engine, on `timely` |
//! | `memory-limit` | `Limits::max_memory`, and its default of half the memory |
//! | `serde` | `Model::packed`, and `Serialize` for reports |
//! | `huge-pages` | on Linux, faster large searches |
//! | `web` | no API: it is the module behind the book's live diagrams |

// Lets `engines::jps` and the puzzles name this crate as any other would.
extern crate self as statesearch;

pub mod board;
pub mod capability;
#[cfg(all(feature = "puzzles", any(feature = "cli", feature = "web")))]
mod catalogue;
mod check;
#[cfg(feature = "cli")]
pub mod cli;
pub mod engines;
pub mod experiment;
#[cfg_attr(not(feature = "cli"), allow(dead_code))]
pub mod game;
pub mod generate;
pub mod input;
// How a model is shown matters only to the command line and the book.
#[cfg_attr(not(feature = "cli"), allow(dead_code))]
mod model;
mod pattern;
pub mod picture;
mod problem;
#[cfg(feature = "puzzles")]
pub mod puzzles;
#[cfg(any(feature = "cli", feature = "web"))]
#[cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]
mod query;
pub mod questions;
mod render;
mod run;
mod search;
mod stepping;
mod store;
mod traversal;
#[cfg(all(feature = "web", target_family = "wasm", target_os = "unknown"))]
mod web;

pub use check::{CheckReport, Finding, Law, Verdict, check};
pub use engines::{About, Engine, Found, Guarantee};
pub use model::Model;
pub use pattern::{PatternCache, PatternDatabase, SharedTables};
pub use problem::{
    Choice, Cost, DEAD_END, Gains, Maximise, Objective, Problem, Profits, Prospect, Puzzle, Step,
};
#[cfg(feature = "cluster")]
pub use run::Hosts;
#[cfg(all(target_family = "wasm", target_os = "unknown"))]
pub use run::set_clock;
pub use run::{Budget, Halt, Level, Limits, Observer, Progress, Run, Stats, Stop, release_memory};
pub use search::{Error, Exploration, Outcome, Report, Search, Solution, disagreement, solve};
pub use stepping::{Stepper, Visit};

/// Runs the Rust blocks of the manual as doctests.
#[cfg(all(doctest, feature = "cli", feature = "disk", feature = "puzzles"))]
mod manual {
    #[doc = include_str!("../README.md")]
    struct Readme;
    #[doc = include_str!("../docs/tutorial/1-move-the-log.md")]
    struct Chapter1;
    #[doc = include_str!("../docs/tutorial/2-model-the-robot.md")]
    struct Chapter2;
    #[doc = include_str!("../docs/tutorial/3-from-bfs-to-astar.md")]
    struct Chapter3;
    #[doc = include_str!("../docs/tutorial/4-run-an-experiment.md")]
    struct Chapter4;
    #[doc = include_str!("../docs/tutorial/5-when-astar-loses.md")]
    struct Chapter5;
    #[doc = include_str!("../docs/tutorial/6-is-my-heuristic-right.md")]
    struct Chapter6;
    #[doc = include_str!("../docs/tutorial/7-your-own-puzzle.md")]
    struct Chapter7;
    #[doc = include_str!("../docs/tutorial/8-cheaper-states.md")]
    struct Chapter8;
    #[doc = include_str!("../docs/tutorial/9-idastar.md")]
    struct Chapter9;
    #[doc = include_str!("../docs/tutorial/10-pattern-databases.md")]
    struct Chapter10;
    #[doc = include_str!("../docs/tutorial/11-other-questions.md")]
    struct Chapter11;
    #[doc = include_str!("../docs/tutorial/12-good-enough.md")]
    struct Chapter12;
    #[doc = include_str!("../docs/tutorial/13-meeting-in-the-middle.md")]
    struct Chapter13;
    #[doc = include_str!("../docs/library.md")]
    struct Library;
    #[doc = include_str!("../docs/experiments.md")]
    struct Experiments;
    #[doc = include_str!("../docs/plain-states.md")]
    struct PlainStates;
    #[doc = include_str!("../docs/questions.md")]
    struct Questions;
    #[doc = include_str!("../docs/adding-an-engine.md")]
    struct AddingAnEngine;
    #[doc = include_str!("../docs/beyond-memory.md")]
    struct BeyondMemory;
    #[doc = include_str!("../docs/from-pathfinding.md")]
    struct FromPathfinding;
    #[doc = include_str!("../docs/pictures.md")]
    struct Pictures;
    #[doc = include_str!("../docs/puzzles.md")]
    struct Puzzles;
}
