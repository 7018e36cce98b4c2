//! Reading puzzle files as people save them, with errors that name the place and the cause.
//!
//! | To read | Use |
//! |---|---|
//! | boards of characters | [`Rows`] |
//! | numbers, words and boards in an order that you know | [`Scanner`] |
//! | a puzzle that people write in several ways | a [`Format`] for each, and [`read`] |
//!
//! A format splits the text once: into lines with [`data`], [`blocks`] or [`drawings`], or with
//! `csv` or `json`. It forgives spelling, and never guesses meaning. What it skips is returned as
//! [`Notes`].

mod drawing;
mod error;
mod foreign;
#[cfg(feature = "formats")]
mod json;
mod lines;
mod notes;
mod pipeline;
mod record;
mod rows;
mod scanner;
mod text;

pub use drawing::{Drawing, drawings};
pub use error::{InputError, quote};
#[cfg(feature = "formats")]
pub use json::json;
pub use lines::{Line, lines};
pub use notes::Notes;
pub use pipeline::{Format, Reading, only, read};
pub use record::Record;
#[cfg(feature = "formats")]
pub use record::{csv, csv_records};
pub use rows::Rows;
pub use scanner::Scanner;
pub use text::{blocks, data};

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

    /// The entries of a file that holds only this puzzle.
    pub fn one(puzzle: P) -> Entries<P> {
        vec![Ok(Self::new(puzzle))]
    }

    /// This entry, with what `build` makes of its puzzle.
    pub fn try_map<Q>(
        self,
        build: impl FnOnce(P) -> Result<Q, InputError>,
    ) -> Result<Entry<Q>, InputError> {
        Ok(Entry { puzzle: build(self.puzzle)?, title: self.title, stated: self.stated })
    }
}
