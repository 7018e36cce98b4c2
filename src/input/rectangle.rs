//! Gathering the cells of a board.

use super::lines::{as_whole, is_separator};
use super::{InputError, Line, Rows, quote};
use crate::board::Board;

/// Takes in cells, and refuses the first that is wrong or one too many.
pub(super) struct Rectangle<'a> {
    alphabet: &'a str,
    /// By byte: the character that it is read as, or 0.
    meanings: [u8; 256],
    cells: Vec<u8>,
    /// By row: the line on which it begins, and its width.
    rows: Vec<(usize, usize)>,
    is_in_row: bool,
    has_gaps: bool,
}

impl<'a> Rectangle<'a> {
    pub fn new(alphabet: &'a str) -> Self {
        let meaning = |byte: u8| {
            let cases = [byte, byte.to_ascii_uppercase(), byte.to_ascii_lowercase()];
            let is_known = |case: &u8| case.is_ascii() && alphabet.as_bytes().contains(case);
            cases.into_iter().find(is_known).unwrap_or(0)
        };
        Self {
            alphabet,
            meanings: std::array::from_fn(|byte| meaning(byte as u8)),
            cells: Vec::new(),
            rows: Vec::new(),
            is_in_row: false,
            has_gaps: false,
        }
    }

    pub fn is_in_row(&self) -> bool {
        self.is_in_row
    }

    pub fn height(&self) -> usize {
        self.rows.len()
    }

    /// Adds a line as a row, or as several if semicolons end them.
    pub fn push_line(&mut self, line: Line<'_>) -> Result<(), InputError> {
        let is_cells = |text: &str| text.bytes().all(|byte| self.meaning(byte) != 0);
        if self.alphabet.contains(' ') && is_cells(line.whole) {
            return self.push_row(line, line.whole);
        } else if is_cells(line.text)
            || (self.alphabet.contains(' ') && !line.text.contains([',', ';', '\t', '"']))
        {
            return self.push_row(line, line.text);
        }
        let parts = line.text.split_terminator(';').map(|text| Line { text, ..line });
        let is_row = |part: Line<'_>| part.fields().nth(1).is_some();
        if line.text.contains(';') && parts.clone().all(is_row) {
            return { parts }.try_for_each(|part| self.push_fields(part));
        }
        self.push_fields(line)
    }

    /// Where cells are spaced out, `10` is one wrong cell and not two right ones.
    fn push_fields(&mut self, line: Line<'_>) -> Result<(), InputError> {
        let mut fields = line.cells()?;
        if line.text.trim_end_matches('"').ends_with(is_separator) {
            line.note("the empty cells at the end of the row are left out");
        }
        if fields.clone().nth(1).is_none() {
            return self.push_row(line, fields.next().unwrap_or(""));
        }
        self.has_gaps = true;
        fields.try_for_each(|cell| self.push(line, cell))?;
        self.end_row()
    }

    /// Adds a row with a cell for each character of `text`, which is a slice of `line`.
    pub fn push_row(&mut self, line: Line<'_>, text: &str) -> Result<(), InputError> {
        self.end_row()?;
        if let Some(place) = text.bytes().position(|byte| self.meaning(byte) == 0) {
            let length: usize = text[place..].chars().next().map_or(0, char::len_utf8);
            return Err(self.unexpected(line, &text[place..place + length]));
        }
        self.grow(line, text.len())?;
        self.cells.extend(text.bytes().map(|byte| self.meanings[usize::from(byte)]));
        self.end_row()
    }

    /// Adds a cell to the current row.
    #[inline]
    pub fn push(&mut self, line: Line<'_>, cell: &str) -> Result<(), InputError> {
        match *cell.as_bytes() {
            [byte] if self.meaning(byte) != 0 => {
                self.cells.push(self.meaning(byte));
                self.grow(line, 1)
            }
            _ => self.push_number(line, cell),
        }
    }

    #[cold]
    fn push_number(&mut self, line: Line<'_>, cell: &str) -> Result<(), InputError> {
        match as_whole(cell).as_deref().map(str::as_bytes) {
            Some(&[digit])
                if self.meaning(digit) != 0 && cell.len() > 2 && !cell.starts_with('.') =>
            {
                self.cells.push(digit);
                self.grow(line, 1)
            }
            _ => Err(self.unexpected(line, cell)),
        }
    }

    pub fn end_row(&mut self) -> Result<(), InputError> {
        self.is_in_row = false;
        match self.rows[..] {
            [(_, expected), .., (line, found)]
                if found != expected && !self.alphabet.contains(' ') =>
            {
                let gaps: &str = if self.has_gaps { " (a space is not a cell)" } else { "" };
                let row: usize = self.rows.len();
                let cause =
                    format!("row {row} has {found} cells, but the first has {expected}{gaps}");
                Err(InputError::new(cause).at_line(line))
            }
            _ => Ok(()),
        }
    }

    /// Editors drop the spaces that end a line. So if a space is a cell, rows are filled up with
    /// it, to the widest row or to `width`.
    pub fn finish(self, width: usize) -> Rows {
        let least: usize = if self.alphabet.contains(' ') { width.min(Board::MAX_SIDE) } else { 0 };
        let columns: usize = self.rows.iter().map(|&(_, width)| width).fold(least, usize::max);
        let mut cells: Vec<u8> = self.cells;
        if let Some(&(line, _)) = self.rows.iter().find(|&&(_, width)| width < columns) {
            Line::new(line, "").note("rows that are short are filled up with spaces");
            let mut ragged = std::mem::take(&mut cells).into_iter();
            for (row, &(_, width)) in (1..).zip(&self.rows) {
                cells.extend(ragged.by_ref().take(width));
                cells.resize(row * columns, b' ');
            }
        }
        Rows { columns, cells, lines: self.rows.iter().map(|&(line, _)| line).collect() }
    }

    #[inline]
    fn meaning(&self, byte: u8) -> u8 {
        self.meanings[usize::from(byte)]
    }

    #[inline]
    fn grow(&mut self, line: Line<'_>, cells: usize) -> Result<(), InputError> {
        if !std::mem::replace(&mut self.is_in_row, true) {
            self.rows.push((line.number, 0));
        }
        let height: usize = self.rows.len();
        let width: &mut usize = &mut self.rows[height - 1].1;
        *width += cells;
        if height.max(*width) > Board::MAX_SIDE { Err(line.error(too_large())) } else { Ok(()) }
    }

    fn unexpected(&self, line: Line<'_>, cell: &str) -> InputError {
        let known: String = list(self.alphabet);
        line.error_at(cell, format!("unexpected {}: a cell is one of {known}", quote(cell)))
    }
}

pub(super) fn too_large() -> String {
    format!("a board may be at most {0}x{0}", Board::MAX_SIDE)
}

pub(super) fn list(alphabet: &str) -> String {
    let name = |c: char| if c == ' ' { "(space)".into() } else { String::from(c) };
    Vec::from_iter(alphabet.chars().map(name)).join(" ")
}
