//! A rectangle of characters.

use std::fmt::Display;

use super::drawing::too_large;
use super::lines::as_whole;
use super::{
    Drawing, Entries, Entry, Format, InputError, Line, Notes, drawings, only, quote, read,
};
use crate::board::{Board, Position};

/// A rectangle of characters from a known alphabet, which remembers the lines that it came from.
///
/// ```
/// use statesearch::{board::Position, input::Rows};
///
/// let rows = Rows::parse("My maze\r\n2 3\r\ns . #\r\n. . e\r\n", ".#SE")?;
/// assert_eq!(rows.find('E'), [Position::new(1, 2)]);
/// let error = Rows::parse("S.#\n.?E", ".#SE").unwrap_err();
/// assert!(error.to_string().starts_with("line 2, column 2: unexpected \"?\""));
/// # Ok::<(), statesearch::input::InputError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Rows {
    columns: usize,
    cells: Vec<u8>,
    /// The line on which each row begins.
    lines: Vec<usize>,
    notes: Notes,
}

impl Rows {
    /// The ways to write boards: `rows`, a row to a line, and `json`, an array of rows. Their
    /// option is the alphabet: the ASCII characters that a cell may be.
    pub const FORMATS: &[Format<Self, str>] = &[
        Format { name: "rows", read: in_lines },
        #[cfg(feature = "formats")]
        Format { name: "json", read: in_arrays },
    ];

    /// Reads one rectangle of up to [`Board::MAX_SIDE`] a side, in any of the [`Rows::FORMATS`].
    ///
    /// A size line (`N` or `ROWS COLUMNS`) may come first. Cells may be in quotes, with spaces,
    /// tabs, commas or semicolons between them; then `10` is one wrong cell, and not two. A letter
    /// in the wrong case is read as the right one.
    ///
    /// If `alphabet` has a space, every space is a cell, and short rows are filled up with them.
    pub fn parse(text: &str, alphabet: &str) -> Result<Self, InputError> {
        let reading = read(text, Self::FORMATS, alphabet, None);
        Ok(Self { notes: reading.notes, ..only(reading.entries)? })
    }

    /// Reads any number of boards, such as a judge's series of cases up to `0 0`, and has `build`
    /// make a puzzle of each.
    pub fn parse_cases<P>(
        text: &str,
        alphabet: &str,
        build: impl Fn(&Self) -> Result<P, InputError>,
    ) -> Entries<P> {
        let boards = read(text, Self::FORMATS, alphabet, None).entries;
        boards.into_iter().map(|entry| entry?.try_map(|rows| build(&rows))).collect()
    }

    /// Reads exactly these lines, each as a row.
    pub fn from_lines(lines: &[Line<'_>], alphabet: &str) -> Result<Self, InputError> {
        Self::from_drawing(&Drawing { rows: lines.to_vec(), width: None }, alphabet)
    }

    /// A board as judges write it: a size line, and a character for each position.
    ///
    /// ```
    /// use statesearch::input::Rows;
    ///
    /// assert_eq!(Rows::write(2, 3, |at| if at.row == 0 { '#' } else { '.' }), "2 3\n###\n...\n");
    /// ```
    pub fn write(rows: usize, columns: usize, cell: impl Fn(Position) -> char) -> String {
        let mut text =
            if rows == columns { format!("{rows}\n") } else { format!("{rows} {columns}\n") };
        for row in 0..rows {
            text.extend((0..columns).map(|column| cell(Position::new(row, column))));
            text.push('\n');
        }
        text
    }

    /// What [`Rows::parse`] skipped.
    pub fn notes(&self) -> &Notes {
        &self.notes
    }

    /// The height.
    pub fn rows(&self) -> usize {
        self.lines.len()
    }

    /// The width.
    pub fn columns(&self) -> usize {
        self.columns
    }

    /// The character at a position.
    ///
    /// # Panics
    /// If the position is below the last row, or beyond the last column.
    #[inline]
    pub fn get(&self, at: Position) -> char {
        assert!(at.column < self.columns, "the position is beyond the last column");
        self.cells[at.row * self.columns + at.column].into()
    }

    /// Every position of a character, in reading order.
    pub fn find(&self, wanted: char) -> Vec<Position> {
        Position::all(self.rows(), self.columns).filter(|&at| self.get(at) == wanted).collect()
    }

    /// The position of a character that must appear exactly once. `what` names it in the error.
    pub fn find_one(&self, wanted: char, what: &str) -> Result<Position, InputError> {
        match self.find(wanted)[..] {
            [only] => Ok(only),
            [] => Err(self.error(format!("the board has no {what} ({wanted})"))),
            [_, second, ..] => {
                Err(self.error_at(second, format!("the board has a second {what} ({wanted})")))
            }
        }
    }

    /// A board on which the characters of `blocked` are blocked, and all others free.
    pub fn board(&self, blocked: &str) -> Board {
        let is_free: [bool; 256] =
            std::array::from_fn(|byte| !blocked.as_bytes().contains(&(byte as u8)));
        Board::new(self.rows(), self.columns, |at| is_free[self.get(at) as usize])
    }

    /// An error about the whole board, at its first line.
    pub fn error(&self, cause: impl Display) -> InputError {
        InputError::new(cause).at_line(self.lines.first().copied().unwrap_or(1)).certain()
    }

    /// An error about one cell.
    pub fn error_at(&self, at: Position, cause: impl Display) -> InputError {
        let error =
            InputError::new(format!("{cause}, in row {}, cell {}", at.row + 1, at.column + 1));
        error.at_line(self.lines.get(at.row).copied().unwrap_or(1)).certain()
    }

    pub(super) fn from_drawing(drawing: &Drawing<'_>, alphabet: &str) -> Result<Self, InputError> {
        let (mut board, has_spaces) = (Self::default(), alphabet.contains(' '));
        let is_drawn = |line: &Line<'_>| has_spaces && !line.text.contains([',', ';', '\t', '"']);
        let drawn = |line: &Line<'_>| line.whole.trim_end_matches(['\t', '\x1a']).len();
        let widest = drawing.rows.iter().filter(|line| is_drawn(line)).map(drawn).max();
        let width = drawing.width.or(widest).unwrap_or(0).min(Board::MAX_SIDE);
        for line in &drawing.rows {
            if is_drawn(line) {
                let padding = " ".repeat(width.saturating_sub(line.text.len()));
                board.push(*line, characters(line.text).chain(characters(&padding)), alphabet)?;
            } else {
                board.push_cells(*line, line.cells()?, alphabet)?;
            }
        }
        match drawing.width {
            Some(width) if width != board.columns && board.rows() > 0 => Err(board.error(format!(
                "the size line gives {width} columns, but the rows have {}",
                board.columns
            ))),
            _ => Ok(board),
        }
    }

    /// Adds a row of cells, or of the characters of its only cell.
    pub(super) fn push_cells<'a>(
        &mut self,
        line: Line<'_>,
        mut cells: impl Iterator<Item = &'a str> + Clone,
        alphabet: &str,
    ) -> Result<(), InputError> {
        match cells.clone().nth(1) {
            Some(_) => self.push(line, cells, alphabet),
            None => self.push(line, characters(cells.next().unwrap_or("")), alphabet),
        }
    }

    fn push<'a>(
        &mut self,
        line: Line<'_>,
        cells: impl Iterator<Item = &'a str>,
        alphabet: &str,
    ) -> Result<(), InputError> {
        let before = self.cells.len();
        for cell in cells.take(Board::MAX_SIDE + 1) {
            self.cells.push(symbol(cell, alphabet).ok_or_else(|| {
                let name = |c: char| if c == ' ' { "(space)".into() } else { String::from(c) };
                let known = Vec::from_iter(alphabet.chars().map(name)).join(" ");
                line.error_at(cell, format!("unexpected {}: a cell is one of {known}", quote(cell)))
            })?);
        }
        self.lines.push(line.number);
        let (row, found) = (self.rows(), self.cells.len() - before);
        if row == 1 {
            self.columns = found;
        }
        match self.columns {
            _ if row.max(found) > Board::MAX_SIDE => Err(line.error(too_large())),
            0 => Err(line.error("the board has no rows")),
            first if first != found => {
                Err(line.error(format!("row {row} has {found} cells, but the first has {first}")))
            }
            _ => Ok(()),
        }
    }
}

/// Boards are equal if their cells are, wherever they were written.
impl PartialEq for Rows {
    fn eq(&self, other: &Self) -> bool {
        (self.columns, &self.cells) == (other.columns, &other.cells)
    }
}

fn characters(text: &str) -> impl Iterator<Item = &str> {
    text.split_inclusive(|_| true)
}

/// The character of `alphabet` that a cell spells, perhaps in the other case, or as `1.0`.
fn symbol(cell: &str, alphabet: &str) -> Option<u8> {
    match *cell.as_bytes() {
        [byte] if alphabet.as_bytes().contains(&byte) => Some(byte),
        [byte] => alphabet.bytes().find(|known| known.eq_ignore_ascii_case(&byte)),
        [b'0'..=b'9', b'.', _, ..] | [b'0'..=b'9', b'e' | b'E', ..] => {
            symbol(&as_whole(cell)?, alphabet)
        }
        _ => None,
    }
}

fn in_lines(text: &str, alphabet: &str, notes: &mut Notes) -> Result<Entries<Rows>, InputError> {
    let boards = drawings(text, alphabet, notes).into_iter().map(|drawing| {
        let mut drawing = drawing?;
        drawing.rows[0] = drawing.rows[0].unlabelled(alphabet, notes);
        Rows::from_drawing(&drawing, alphabet).map(Entry::new)
    });
    Ok(boards.collect())
}

#[cfg(feature = "formats")]
fn in_arrays(text: &str, alphabet: &str, notes: &mut Notes) -> Result<Entries<Rows>, InputError> {
    let board = |records: &[Vec<super::Record>]| {
        let mut board = Rows::default();
        for record in records.iter().flatten() {
            let line = Line::new(record.line, "");
            if record.cells().all(|cell| symbol(cell, alphabet).is_none()) && is_flat(&records[0]) {
                record.cells().try_for_each(|row| board.push(line, characters(row), alphabet))?;
            } else {
                board.push_cells(line, record.cells(), alphabet)?;
            }
        }
        if board.rows() == 0 { Err(board.error("the board has no rows")) } else { Ok(board) }
    };
    fn is_flat(array: &[super::Record]) -> bool {
        array.len() == 1
    }
    // Lists of cells on one line after another are the rows of one board.
    let arrays = super::json(text, notes)?;
    let boards = arrays.chunk_by(|above, below| {
        [above, below]
            .iter()
            .all(|array| is_flat(array) && array[0].cells().all(|cell| cell.len() == 1))
            && above[0].line + 1 == below[0].line
    });
    Ok(boards.map(|arrays| board(arrays).map(Entry::new).map_err(InputError::certain)).collect())
}
