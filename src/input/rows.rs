//! A rectangle of characters.

use std::fmt::Display;

use super::lines::is_separator;
use super::{Entries, Entry, InputError, Line, content, json, lines, quote};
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
}

impl Rows {
    /// Reads one rectangle of up to [`Board::MAX_SIDE`] a side. `alphabet` lists the ASCII
    /// characters that a cell may be.
    ///
    /// The text is a JSON array of rows, or a row to a line. Lines may have spaces, tabs, commas or
    /// semicolons between cells, and may follow a title and a size line (`N` or `ROWS COLUMNS`).
    /// Blank lines and comments are skipped. A letter in the wrong case is read as the right one.
    pub fn parse(text: &str, alphabet: &str) -> Result<Self, InputError> {
        let mut data = content(text, alphabet).peekable();
        let Some(&first) = data.peek() else {
            return Err(match lines(text).next() {
                Some(line) => line.error(format!(
                    "expected rows of {}, not {}",
                    list(alphabet),
                    quote(line.text)
                )),
                None => InputError::new("there is no board: the input is empty").at_line(1),
            });
        };
        if first.is_json() {
            return Self::from_json(data, alphabet).and_then(|rows| rows.non_empty(first));
        }
        // A line such as `10` could also be a row. It is one if it is as wide as the next.
        let second = data.clone().nth(1);
        let is_row = cells(first).all(|cell| alphabet.contains(cell))
            && (first.text.trim_start().starts_with('0')
                || second.is_none_or(|next| cells(next).count() == cells(first).count()));
        match size_line(first).filter(|_| !is_row) {
            Some(size) => Self::sized(first, size?, data.skip(1), alphabet),
            None => Self::from_lines(data, alphabet),
        }
    }

    /// Reads a judge's series of cases, each a size line and its rows, up to `0 0` or the end, and
    /// has `build` make a puzzle of each. `alphabet` must have no digits.
    pub fn parse_cases<P>(
        text: &str,
        alphabet: &str,
        build: impl Fn(&Self) -> Result<P, InputError>,
    ) -> Entries<P> {
        let data: Vec<_> = lines(text).filter(|line| !line.is_prose(alphabet)).collect();
        let is_end = |line: &Line<'_>| line.fields().all(|field| field == "0");
        let (cases, rest) = data.split_at(data.iter().position(is_end).unwrap_or(data.len()));
        let case = |lines: &[Line<'_>]| match size_line(lines[0]) {
            Some(size) => Self::sized(lines[0], size?, lines[1..].iter().copied(), alphabet),
            None => Self::from_lines(lines.iter().copied(), alphabet),
        };
        let cases = cases.chunk_by(|_, below| size_line(*below).is_none());
        let mut entries: Entries<P> =
            cases.map(|lines| build(&case(lines)?).map(Entry::new)).collect();
        entries.extend(
            rest.get(1)
                .map(|line| Err(line.error("there is more after the closing line of zeros"))),
        );
        entries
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
    /// If the position is below the last row.
    #[inline]
    pub fn get(&self, at: Position) -> char {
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
        InputError::new(cause).at_line(self.lines.first().copied().unwrap_or(1))
    }

    /// An error about one cell.
    pub fn error_at(&self, at: Position, cause: impl Display) -> InputError {
        let error =
            InputError::new(format!("{cause}, in row {}, cell {}", at.row + 1, at.column + 1));
        error.at_line(self.lines.get(at.row).copied().unwrap_or(1))
    }

    /// Reads each line as a row.
    fn from_lines<'a>(
        lines: impl Iterator<Item = Line<'a>>,
        alphabet: &str,
    ) -> Result<Self, InputError> {
        let mut reader = Reader::new(alphabet);
        for (row, line) in lines.enumerate() {
            let has_gaps = line.fields().nth(1).is_some();
            reader.has_gaps |= has_gaps;
            // Where cells are spaced out, `10` is one wrong cell and not two right ones.
            if has_gaps && line.fields().any(|field| field.len() == 1) {
                line.fields().try_for_each(|cell| reader.push(row, line, cell))?;
            } else {
                cells(line).try_for_each(|cell| reader.push(row, line, cell))?;
            }
        }
        reader.finish()
    }

    /// Reads rows that must have the size that `header` gives.
    pub(crate) fn sized<'a>(
        header: Line<'_>,
        (height, width): (usize, usize),
        lines: impl Iterator<Item = Line<'a>>,
        alphabet: &str,
    ) -> Result<Self, InputError> {
        let rows = Self::from_lines(lines, alphabet)?.non_empty(header)?;
        if (rows.rows(), rows.columns) == (height, width) {
            return Ok(rows);
        }
        Err(header.error(format!(
            "the size is given as {height}x{width}, but {} rows of {} follow",
            rows.rows(),
            rows.columns
        )))
    }

    fn from_json<'a>(
        lines: impl Iterator<Item = Line<'a>>,
        alphabet: &str,
    ) -> Result<Self, InputError> {
        let mut reader = Reader::new(alphabet);
        json::for_each_number(lines, |row, line, cell| reader.push(row, line, cell))?;
        reader.finish()
    }

    fn non_empty(self, line: Line<'_>) -> Result<Self, InputError> {
        if self.cells.is_empty() { Err(line.error("the board has no rows")) } else { Ok(self) }
    }
}

/// Takes in cells one at a time, and refuses the first that is wrong or one too many.
struct Reader<'a> {
    alphabet: &'a str,
    /// By byte: the character that it is read as, or 0.
    meanings: [u8; 256],
    rows: Rows,
    in_this_row: usize,
    has_gaps: bool,
}

impl<'a> Reader<'a> {
    fn new(alphabet: &'a str) -> Self {
        let meaning = |byte: u8| {
            let cases = [byte, byte.to_ascii_uppercase(), byte.to_ascii_lowercase()];
            cases.into_iter().find(|case| alphabet.as_bytes().contains(case)).unwrap_or(0)
        };
        Self {
            alphabet,
            meanings: std::array::from_fn(|byte| meaning(byte as u8)),
            rows: Rows::default(),
            in_this_row: 0,
            has_gaps: false,
        }
    }

    #[inline]
    fn push(&mut self, row: usize, line: Line<'_>, cell: &str) -> Result<(), InputError> {
        if row >= self.rows.rows() {
            self.end_row()?;
            self.rows.lines.push(line.number);
        }
        match *cell.as_bytes() {
            [byte] if self.meanings[usize::from(byte)] != 0 => {
                self.rows.cells.push(self.meanings[usize::from(byte)])
            }
            _ => {
                return Err(line.error_at(
                    cell,
                    format!("unexpected {}: a cell is one of {}", quote(cell), list(self.alphabet)),
                ));
            }
        }
        self.in_this_row += 1;
        if row >= Board::MAX_SIDE || self.in_this_row > Board::MAX_SIDE {
            return Err(line.error(too_large()));
        }
        Ok(())
    }

    fn end_row(&mut self) -> Result<(), InputError> {
        let (found, expected) = (std::mem::take(&mut self.in_this_row), self.rows.columns);
        match self.rows.lines[..] {
            [_] => self.rows.columns = found,
            [_, .., line] if found != expected => {
                let gaps = if self.has_gaps { " (a space is not a cell)" } else { "" };
                let cause = format!(
                    "row {} has {found} cells, but the first has {expected}{gaps}",
                    self.rows.rows()
                );
                return Err(InputError::new(cause).at_line(line));
            }
            _ => {}
        }
        Ok(())
    }

    fn finish(mut self) -> Result<Rows, InputError> {
        self.end_row().map(|()| self.rows)
    }
}

/// Each character that is no separator.
fn cells(line: Line<'_>) -> impl Iterator<Item = &str> {
    line.text.matches(|c| !is_separator(c))
}

/// The rows and columns that a line of one or two numbers gives.
fn size_line(line: Line<'_>) -> Option<Result<(usize, usize), InputError>> {
    let fields: Vec<_> = line.fields().take(3).collect();
    if fields.len() > 2
        || !fields.iter().all(|field| field.bytes().all(|byte| byte.is_ascii_digit()))
    {
        return None;
    }
    let side = |field: &str| {
        let side = field.parse().ok().filter(|&side| side <= Board::MAX_SIDE);
        side.ok_or_else(|| {
            line.error(format!("as a size, {} is refused: {}", quote(field), too_large()))
        })
    };
    let (first, last) = (fields.first()?, fields.last()?);
    Some(side(first).and_then(|rows| Ok((rows, side(last)?))))
}

fn too_large() -> String {
    format!("a board may be at most {0}x{0}", Board::MAX_SIDE)
}

fn list(alphabet: &str) -> String {
    Vec::from_iter(alphabet.chars().map(String::from)).join(" ")
}
