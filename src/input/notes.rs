//! What a reader skipped or guessed.
//!
//! Notes travel beside the result and not in it, so that a reader which returns only a puzzle
//! still passes on the notes of [`Rows`](super::Rows) and [`Scanner`](super::Scanner).

use std::cell::RefCell;
use std::fmt::Display;

/// Nobody reads more kinds of note than this.
const MAX_KINDS: usize = 32;

/// One kind of note: those that differ only in their line and in what they quote.
struct Note {
    text: String,
    first_line: Option<usize>,
    last_line: Option<usize>,
    repeats: usize,
}

thread_local! {
    /// `None` while nobody is listening.
    static NOTES: RefCell<Option<Vec<Note>>> = const { RefCell::new(None) };
}

/// Calls `read`, and also returns the notes that it made on this thread.
///
/// ```
/// use statesearch::input::{Rows, with_notes};
///
/// let (rows, notes) = with_notes(|| Rows::parse("My maze\nS.E", ".#SE"));
/// assert_eq!(rows?.columns(), 3);
/// assert_eq!(notes, ["line 1: skipped as a title: \"My maze\""]);
/// # Ok::<(), statesearch::input::InputError>(())
/// ```
pub fn with_notes<T>(read: impl FnOnce() -> T) -> (T, Vec<String>) {
    let outer: Option<Vec<Note>> = NOTES.replace(Some(Vec::new()));
    let result: T = read();
    (result, NOTES.replace(outer).iter().flatten().map(Note::message).collect())
}

/// Tells the user of a guess about the input as a whole. [`Line::note`](super::Line::note) names
/// a line too.
///
/// ```
/// use statesearch::input::{note, with_notes};
///
/// assert_eq!(with_notes(|| note("1 is taken for a wall")).1, ["1 is taken for a wall"]);
/// ```
pub fn note(text: impl Display) {
    record(None, text.to_string());
}

pub(super) fn record(line: Option<usize>, text: String) {
    NOTES.with_borrow_mut(|notes| {
        let Some(notes) = notes else { return };
        let is_alike = |known: &&mut Note| known.text.split('"').next() == text.split('"').next();
        if let Some(known) = notes.iter_mut().find(is_alike) {
            // A reader that looks ahead meets a line twice.
            known.repeats += usize::from(line > known.last_line);
            known.last_line = known.last_line.max(line);
        } else if notes.len() <= MAX_KINDS {
            let text: String =
                if notes.len() < MAX_KINDS { text } else { "further notes are left out".into() };
            notes.push(Note { text, first_line: line, last_line: line, repeats: 0 });
        }
    });
}

impl Note {
    fn message(&self) -> String {
        let place: String = self.first_line.map_or(String::new(), |line| format!("line {line}: "));
        match (self.repeats, self.last_line) {
            (1, Some(last)) => format!("{place}{} (likewise line {last})", self.text),
            (more @ 2.., Some(last)) => {
                format!("{place}{} (likewise {more} more lines, up to line {last})", self.text)
            }
            _ => format!("{place}{}", self.text),
        }
    }
}
