//! Published answers to other people's puzzles, which are not part of this repository, and other
//! long searches. They run the programs and hold no engine, so they are quick to compile with
//! optimisation.
//!
//!     cargo build --release --examples
//!     STATESEARCH_DATA=FOLDER cargo test --release --test public -- --ignored

mod collections;
mod depths;
#[allow(dead_code)]
#[path = "../suite/graphs.rs"]
mod graphs;
mod hard;
#[allow(dead_code)]
#[path = "../suite/plain/mod.rs"]
mod plain;
mod slow;
#[allow(dead_code)]
#[path = "../suite/support.rs"]
mod support;
