//! Published answers to other people's puzzles, which are not part of this repository. They run
//! the programs and hold no engine, so they are quick to compile with optimisation.
//!
//!     STATESEARCH_DATA=FOLDER cargo test --release --test public -- --ignored

mod collections;
mod depths;
mod hard;
#[allow(dead_code)]
#[path = "../suite/plain/mod.rs"]
mod plain;
#[allow(dead_code)]
#[path = "../suite/support.rs"]
mod support;
