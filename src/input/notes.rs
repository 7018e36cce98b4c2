//! What a reader skipped, for the user to see.

use std::fmt::Display;

use super::{Line, quote};

/// What a reader has to tell beside its result. Notes that differ only in their line, and in what
/// they put in double quotes, are told as one.
///
/// ```
/// let mut notes = statesearch::input::Notes::default();
/// notes.at(2, "rounded: \"0.12345\"");
/// notes.at(5, "rounded: \"6.78901\"");
/// assert_eq!(notes.messages(), ["line 2: rounded: \"0.12345\" (likewise line 5)"]);
/// ```
#[derive(Clone, Debug, Default)]
pub struct Notes(Vec<Note>);

/// One kind of note.
#[derive(Clone, Debug)]
struct Note {
    text: String,
    first_line: Option<usize>,
    last_line: Option<usize>,
    repeats: usize,
}

/// How many of the latest notes a new one is compared with, so that adding stays quick.
const RECENT: usize = 32;

impl Notes {
    /// Adds a note on the input as a whole.
    pub fn add(&mut self, text: impl Display) {
        let text = text.to_string();
        if !self.0.iter().rev().take(RECENT).any(|known| known.text == text) {
            self.0.push(Note { text, first_line: None, last_line: None, repeats: 0 });
        }
    }

    /// Adds a note on a line.
    pub fn at(&mut self, line: usize, text: impl Display) {
        let (text, line) = (text.to_string(), Some(line));
        let is_alike = |known: &&mut Note| {
            known.last_line.is_some()
                && known.last_line < line
                && known.text.split('"').next() == text.split('"').next()
        };
        match self.0.iter_mut().rev().take(RECENT).find(is_alike) {
            Some(known) => (known.repeats, known.last_line) = (known.repeats + 1, line),
            None => self.0.push(Note { text, first_line: line, last_line: line, repeats: 0 }),
        }
    }

    /// Notes that a line is skipped as a title.
    pub fn skip(&mut self, line: Line<'_>) {
        self.at(line.number, format_args!("skipped as a title: {}", quote(line.text.trim_start())));
    }

    /// Adds all the notes of `other`.
    pub fn append(&mut self, other: &Self) {
        self.0.extend_from_slice(&other.0);
    }

    /// The notes, as they are shown.
    pub fn messages(&self) -> Vec<String> {
        self.0.iter().map(Note::message).collect()
    }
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
