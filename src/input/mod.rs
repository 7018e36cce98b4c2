//! Reading puzzle files as people save them, with errors that name the place and the cause.

mod error;
mod json;
mod lines;
mod rows;

pub use error::InputError;
#[cfg(feature = "puzzles")]
pub(crate) use json::for_each_number as for_each_json_number;
#[cfg(feature = "puzzles")]
pub(crate) use lines::all_lines;
pub(crate) use lines::{Line, content, lines, quote};
pub use rows::Rows;

/// One of the puzzles in a file that may hold several.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Entry<P> {
    /// The puzzle.
    pub puzzle: P,
    /// Its name in the file, if it has one.
    pub title: Option<String>,
    /// The answers that the file gives.
    pub stated: Stated,
}

/// What a file says about one of its puzzles.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Stated {
    /// The least cost, in the puzzle's own unit. Infinite if there is said to be no solution.
    pub optimum: Option<f64>,
    /// The number of reachable states.
    pub states: Option<u64>,
}

/// The puzzles of a file, in order. A malformed one has its own error and spoils no other.
pub type Entries<P> = Vec<Result<Entry<P>, InputError>>;

impl<P> Entry<P> {
    /// An entry with no title and no stated answer.
    pub fn new(puzzle: P) -> Self {
        Self { puzzle, title: None, stated: Stated::default() }
    }
}
