//! A rectangle of characters.

use std::fmt::Display;

use super::lines::{AllLines, is_separator};
use super::rectangle::{Rectangle, list, too_large};
use super::{Entries, Entry, InputError, Line, array, content, lines, quote};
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
    pub(super) columns: usize,
    pub(super) cells: Vec<u8>,
    /// The line on which each row begins.
    pub(super) lines: Vec<usize>,
}

impl Rows {
    /// Reads one rectangle of up to [`Board::MAX_SIDE`] a side. `alphabet` lists the ASCII
    /// characters that a cell may be.
    ///
    /// The text is an array of rows, or a row to a line, perhaps after a size line (`N` or
    /// `ROWS COLUMNS`). Cells may be in quotes, with spaces, tabs, commas or semicolons between
    /// them; then `10` is one wrong cell, and not two. Titles, comments and remarks are skipped as
    /// [`content`] says. A letter in the wrong case is read as the right one.
    ///
    /// If `alphabet` has a space, every space is a cell, and short rows are filled up with them.
    pub fn parse(text: &str, alphabet: &str) -> Result<Self, InputError> {
        let takes = || format!("rows of {}", list(alphabet));
        Self::read(text, alphabet)
            .map_err(|error| InputError::foreign(text, &takes()).unwrap_or(error))
    }

    /// Reads a judge's series of cases, each a size line and its rows, up to `0 0` or the end, and
    /// has `build` make a puzzle of each. `alphabet` must have no digits.
    pub fn parse_cases<P>(
        text: &str,
        alphabet: &str,
        build: impl Fn(&Self) -> Result<P, InputError>,
    ) -> Entries<P> {
        let is_data = |line: &Line<'_>| {
            let is_title: bool = line.is_title(alphabet, None);
            if is_title && !line.is_comment(alphabet) {
                line.skip();
            }
            !is_title
        };
        let data: Vec<Line<'_>> = content(text, alphabet).filter(is_data).collect();
        let is_end = |line: &Line<'_>| line.fields().all(|field| field == "0");
        let (cases, rest) = data.split_at(data.iter().position(is_end).unwrap_or(data.len()));
        let case = |lines: &[Line<'_>]| match size_line(lines[0]) {
            Some(size) => Self::sized(lines[0], size?, lines[1..].iter().copied(), alphabet),
            None => Self::from_lines(lines.iter().copied(), 0, alphabet),
        };
        let cases = cases.chunk_by(|_, below| size_line(*below).is_none());
        let mut entries: Entries<P> =
            cases.map(|lines| build(&case(lines)?).map(Entry::new)).collect();
        entries.extend(
            rest.get(1)
                .map(|line| Err(line.error("there is more after the closing line of zeros"))),
        );
        let takes = || format!("cases that are each a size and rows of {}", list(alphabet));
        match entries.iter().all(Result::is_err).then(|| InputError::foreign(text, &takes())) {
            Some(Some(error)) => vec![Err(error)],
            _ => entries,
        }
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
        InputError::new(cause).at_line(self.lines.first().copied().unwrap_or(1))
    }

    /// An error about one cell.
    pub fn error_at(&self, at: Position, cause: impl Display) -> InputError {
        let error =
            InputError::new(format!("{cause}, in row {}, cell {}", at.row + 1, at.column + 1));
        error.at_line(self.lines.get(at.row).copied().unwrap_or(1))
    }

    fn read(text: &str, alphabet: &str) -> Result<Self, InputError> {
        let mut data = content(text, alphabet);
        let Some(first) = data.next() else {
            return Err(match lines(text).next() {
                Some(line) => line.error(format!(
                    "expected rows of {}, not {}",
                    list(alphabet),
                    quote(line.text)
                )),
                None => InputError::new("there is no board: the input is empty").at_line(1),
            });
        };
        // A line such as `10` could also be a row. It is one if it is as wide as the next.
        let width = |line: Line<'_>| line.fields().map(str::len).sum::<usize>();
        let is_row: bool = first.fields().flat_map(str::chars).all(|cell| alphabet.contains(cell))
            && (first.text.trim_start().starts_with('0')
                || data.clone().next().is_none_or(|next| width(next) == width(first)));
        let size: Option<(usize, usize)> = size_line(first).filter(|_| !is_row).transpose()?;
        let rows = size.is_none().then_some(first).into_iter().chain(data);
        let mut rows: Vec<Line<'_>> = match rows.clone().next().and_then(|top| top.array(alphabet))
        {
            Some(top) => {
                let rows: Self = Self::from_array(top, rows.skip(1), alphabet)?.non_empty(first)?;
                return match size {
                    Some((height, width)) => rows.of_size(first, height, width),
                    None => Ok(rows),
                };
            }
            None => rows.take(Board::MAX_SIDE + 1).collect(),
        };
        add_empty_rows(text, &mut rows, alphabet);
        match size {
            Some(size) => Self::sized(first, size, rows.into_iter(), alphabet),
            None => Self::from_lines(rows.into_iter(), 0, alphabet),
        }
    }

    /// Reads each line as a row.
    fn from_lines<'a>(
        mut lines: impl Iterator<Item = Line<'a>>,
        width: usize,
        alphabet: &str,
    ) -> Result<Self, InputError> {
        let mut board = Rectangle::new(alphabet);
        lines.try_for_each(|line| board.push_line(line))?;
        Ok(board.finish(width))
    }

    /// Reads rows that must have the size that `header` gives.
    fn sized<'a>(
        header: Line<'_>,
        (height, width): (usize, usize),
        lines: impl Iterator<Item = Line<'a>> + Clone,
        alphabet: &str,
    ) -> Result<Self, InputError> {
        let rows = Self::from_lines(lines.clone(), width, alphabet).map_err(|error| {
            // What follows a whole board is no faulty row of it.
            let board = Self::from_lines(lines.clone().take(height), width, alphabet);
            match lines.clone().nth(height).filter(|_| board.is_ok()) {
                Some(line) => line.error(format!(
                    "there is more after the {height} rows that line {} announces: {}",
                    header.number,
                    quote(line.text)
                )),
                None => error,
            }
        });
        rows?.non_empty(header)?.of_size(header, height, width)
    }

    fn from_array<'a>(
        first: Line<'a>,
        mut more: impl Iterator<Item = Line<'a>> + Clone,
        alphabet: &str,
    ) -> Result<Self, InputError> {
        let mut board = Rectangle::new(alphabet);
        array::read(first, &mut more, &mut board)?;
        match more.find(|line| !line.text.chars().all(|c| is_separator(c) || ")}".contains(c))) {
            Some(line) => Err(line.error("there is more after the end of the array")),
            None => Ok(board.finish(0)),
        }
    }

    pub(super) fn of_size(
        self,
        header: Line<'_>,
        height: usize,
        width: usize,
    ) -> Result<Self, InputError> {
        let (rows, columns) = (self.rows(), self.columns);
        if rows == height && (columns == width || rows == 0) {
            return Ok(self);
        }
        Err(header.error(format!(
            "the size is given as {height}x{width}, but {rows} rows of {columns} follow"
        )))
    }

    fn non_empty(self, line: Line<'_>) -> Result<Self, InputError> {
        if self.cells.is_empty() { Err(line.error("the board has no rows")) } else { Ok(self) }
    }
}

/// Where a space is a cell, a line that looks empty is a row: if it lies among the rows, or is as
/// wide as they are. A line of empty cells is no row, which is worth a note.
fn add_empty_rows<'a>(text: &'a str, rows: &mut Vec<Line<'a>>, alphabet: &str) {
    let [Line { number: top, .. }, ..] = rows[..] else { return };
    let bottom: usize = rows[rows.len() - 1].number;
    let is_among = |line: &Line<'_>| (top..bottom).contains(&line.number);
    if bottom - top >= rows.len() {
        let is_empty_cells = |line: &Line<'_>| line.is_blank() && line.text.contains([',', ';']);
        let empty = AllLines::new(text).filter(is_among).filter(is_empty_cells);
        empty.for_each(|line| line.note("a row of empty cells is left out"));
    }
    if !alphabet.contains(' ') {
        return;
    }
    let width: usize = rows.iter().map(|row| row.text.len()).max().unwrap_or(0);
    let is_double_spaced: bool =
        rows.len() > 2 && rows.windows(2).all(|pair| pair[1].number - pair[0].number == 2);
    if is_double_spaced {
        rows[0].note("the empty line after each row is left out");
    }
    let is_row = |line: &Line<'_>| {
        line.text.is_empty() && (line.whole.len() >= width || (is_among(line) && !is_double_spaced))
    };
    rows.extend(AllLines::new(text).filter(is_row).take(Board::MAX_SIDE));
    rows.sort_by_key(|row| row.number);
}

/// The rows and columns that a line of one or two numbers gives.
fn size_line(line: Line<'_>) -> Option<Result<(usize, usize), InputError>> {
    let fields: Vec<_> = line.fields().filter(|field| !field.is_empty()).take(3).collect();
    if fields.len() > 2
        || line.cells().is_err()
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
