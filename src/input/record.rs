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
    csv_records(text)?.collect()
}

/// The same a record at a time, for a table too large to hold twice.
///
/// ```
/// let mut records = statesearch::input::csv_records("a,b\nc,\"d")?;
/// assert!(records.next().unwrap().is_ok() && records.next().unwrap().is_err());
/// # Ok::<(), statesearch::input::InputError>(())
/// ```
#[cfg(feature = "formats")]
pub fn csv_records(
    text: &str,
) -> Result<impl Iterator<Item = Result<Record, InputError>>, InputError> {
    let text = text.trim_start_matches('\u{feff}');
    let delimiter = delimiter(text).ok_or_else(|| {
        InputError::new("expected cells between commas, semicolons or tabs").at_line(1)
    })?;
    // The parser would take the rest of the text into a cell whose quote is never closed. A last
    // record of our own shows whether it did.
    let bytes = std::io::Cursor::new(quotes_first(text, delimiter));
    let ended = std::io::Read::chain(bytes, &b"\n\0"[..]);
    let mut builder = csv::ReaderBuilder::new();
    let mut reader =
        builder.delimiter(delimiter).has_headers(false).flexible(true).from_reader(ended);
    let (starts, mut cells) = (super::lines::LineStarts::new(text), csv::StringRecord::new());
    Ok(std::iter::from_fn(move || {
        // The text is UTF-8 and in memory, so reading cannot fail.
        while reader.read_record(&mut cells).ok()? {
            // A record's position is that of the empty lines before it.
            let rest =
                text.get(cells.position().map_or(0, |at| at.byte() as usize)..).unwrap_or("");
            let line = starts.line_of(text.len() - rest.trim_start_matches(['\r', '\n']).len());
            let used =
                cells.len() - cells.iter().rev().take_while(|cell| cell.trim().is_empty()).count();
            let record = Record::new(line, cells.iter().take(used).map(str::trim));
            let is_markup = used == 1 && (record.text.starts_with("```") || record.text == "sep=");
            if reader.position().byte() > text.len() as u64 + 1 {
                return (record.text != "\0").then(|| Err(record.error("a quote is never closed")));
            } else if used > 0 && !is_markup {
                return Some(Ok(record));
            }
        }
        None
    }))
}

/// People type a space before a quote, as in `A, "B, C"`, but to the parser a quote opens a cell
/// only at its start. So the spaces are moved inside.
#[cfg(feature = "formats")]
fn quotes_first(text: &str, delimiter: u8) -> std::borrow::Cow<'_, [u8]> {
    let mut bytes = std::borrow::Cow::from(text.as_bytes());
    for (quote, _) in text.match_indices('"').step_by(2) {
        let start = text[..quote].trim_end_matches(' ').len();
        if start < quote && (start == 0 || [delimiter, b'\n', b'\r'].contains(&bytes[start - 1])) {
            bytes.to_mut().swap(start, quote);
        }
    }
    bytes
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
