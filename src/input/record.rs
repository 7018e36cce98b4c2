//! Rows of cells, and CSV.

use std::fmt::Display;
use std::ops::Index;
use std::str::FromStr;

use super::{InputError, Line};

/// One row of cells, from a line, a table or an array. `record[i]` is a cell.
///
/// ```
/// let record = statesearch::input::Record::new(7, ["Oslo", "3"]);
/// assert_eq!((&record[0], record.parse(1, "the cost")), ("Oslo", Ok(3)));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    /// The line on which it begins, from 1.
    pub line: usize,
    /// The cells, end to end. A board has too many for a `String` each.
    text: String,
    ends: Vec<usize>,
}

impl Record {
    /// A record of these cells.
    pub fn new<S: AsRef<str>>(line: usize, cells: impl IntoIterator<Item = S>) -> Self {
        let mut text = String::new();
        let end = |cell: S| {
            text.push_str(cell.as_ref());
            text.len()
        };
        let ends = cells.into_iter().map(end).collect();
        Self { line, text, ends }
    }

    /// The number of cells.
    pub fn len(&self) -> usize {
        self.ends.len()
    }

    /// Whether it has no cells.
    pub fn is_empty(&self) -> bool {
        self.ends.is_empty()
    }

    /// The cells, from left to right.
    pub fn cells(&self) -> impl Iterator<Item = &str> + Clone {
        (0..self.len()).map(|index| &self[index])
    }

    /// Reads a cell as a number. `what` names it in the error.
    pub fn parse<T: FromStr>(&self, index: usize, what: &str) -> Result<T, InputError> {
        match self.cells().nth(index).filter(|cell| !cell.is_empty()) {
            Some(cell) => Line::new(self.line, "").parse(cell, what),
            None => Err(self.error(format!("{what} is missing"))),
        }
    }

    /// An error on this record's line.
    pub fn error(&self, cause: impl Display) -> InputError {
        InputError::new(cause).at_line(self.line)
    }
}

impl Index<usize> for Record {
    type Output = str;

    fn index(&self, index: usize) -> &str {
        let start = index.checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.text[start..self.ends[index]]
    }
}

/// Splits CSV whose cells are parted by commas, semicolons or tabs.
///
/// Cells are trimmed. Empty cells at the end of a record are dropped, and so are empty records.
///
/// ```
/// let records = statesearch::input::csv("from;to\n\"Paris; Nord\";Lyon")?;
/// assert_eq!((&records[1][0], records[1].line), ("Paris; Nord", 2));
/// # Ok::<(), statesearch::input::InputError>(())
/// ```
#[cfg(feature = "formats")]
pub fn csv(text: &str) -> Result<Vec<Record>, InputError> {
    let text = text.trim_start_matches('\u{feff}');
    let delimiter = delimiter(text).ok_or_else(|| {
        InputError::new("expected cells between commas, semicolons or tabs").at_line(1)
    })?;
    // The parser would take the rest of the text into a cell whose quote is never closed. A last
    // record of our own shows whether it did.
    const LAST: &str = "\0";
    let ended = std::io::Read::chain(text.as_bytes(), &b"\n\0"[..]);
    let mut builder = csv::ReaderBuilder::new();
    builder.delimiter(delimiter).has_headers(false).flexible(true).trim(csv::Trim::All);
    let (starts, mut records) = (super::lines::LineStarts::new(text), Vec::new());
    for cells in builder.from_reader(ended).records() {
        let cells = cells.map_err(InputError::new)?;
        // A record's position is that of the empty lines before it.
        let rest = text.get(cells.position().map_or(0, |at| at.byte() as usize)..).unwrap_or("");
        let line = starts.line_of(text.len() - rest.trim_start_matches(['\r', '\n']).len());
        let used = cells.len() - cells.iter().rev().take_while(|cell| cell.is_empty()).count();
        let is_markup = used == 1 && (cells[0].starts_with("```") || &cells[0] == "sep=");
        if used > 0 && !is_markup {
            records.push(Record::new(line, cells.iter().take(used)));
        }
    }
    match records.pop() {
        Some(last) if last.text != LAST => Err(last.error("a quote is never closed")),
        _ => Ok(records),
    }
}

/// The delimiter that Excel's first line names, or else the one that the most lines hold.
#[cfg(feature = "formats")]
fn delimiter(text: &str) -> Option<u8> {
    if let [b's', b'e', b'p', b'=', named @ (b',' | b';' | b'\t'), ..] = text.as_bytes() {
        return Some(*named);
    }
    let unquoted = String::from_iter(text.split('"').step_by(2).flat_map(|part| [part, "_"]));
    let count = |mark: u8| {
        super::lines(&unquoted).filter(|line| line.text.trim().as_bytes().contains(&mark)).count()
    };
    // Of equals the last wins: beside semicolons or tabs, a comma is part of a cell.
    let counts = [b',', b';', b'\t'].map(|mark| (mark, count(mark)));
    let (mark, lines) = counts.into_iter().max_by_key(|&(_, lines)| lines)?;
    (lines > 0).then_some(mark)
}
