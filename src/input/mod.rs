//! Reading puzzle files as people save them, with errors that name the place and the cause.
//!
//! | To read | Use |
//! |---|---|
//! | one board of characters | [`Rows`] |
//! | numbers, words and boards in an order that you know | [`Scanner`] |
//! | any other form | [`content`] or [`lines`], and the methods of [`Line`] |
//!
//! All of them keep one rule: nothing is dropped or guessed in silence. A title, a label or a
//! remark that is skipped leaves a note, as does every guess. The command line prints the notes,
//! and [`with_notes`] returns them.

mod array;
mod content;
mod error;
mod foreign;
mod lines;
mod notes;
mod rectangle;
mod rows;
mod scanner;

pub use content::content;
pub use error::{InputError, quote};
pub use lines::{Line, lines};
pub use notes::{note, with_notes};
pub use rows::Rows;
pub use scanner::Scanner;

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
