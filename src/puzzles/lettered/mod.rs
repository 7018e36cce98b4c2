//! Small boards on which each piece is a letter, as Rush Hour and Klotski write them.

mod read;
mod rows;

use std::fmt;

use statesearch::board::{Direction, Position};
use statesearch::input::{InputError, quote};
use statesearch::picture::Piece;

pub(super) use self::read::{FromLetters, in_arrays, in_table, on_lines};
pub(super) use self::rows::in_rows;

pub(super) const MAX_SIDE: usize = 12;

/// What a cell says: mostly one character, and at most eight bytes.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Name([u8; 8]);

/// One board, as it is written.
pub(super) struct Lettered {
    pub cells: Vec<Name>,
    pub columns: usize,
    pub exit: Option<Exit>,
    /// The piece that must leave, if a line above the board names it.
    pub red: Option<String>,
    /// The line of each row.
    lines: Vec<usize>,
    /// What stands beside the board, by name.
    fields: Vec<(&'static str, String)>,
}

/// A way out: the side of the board, and the row or column that leads to it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Exit {
    pub side: Direction,
    pub lane: usize,
}

/// A piece: its name, top left cell and size.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Block {
    pub name: Name,
    pub corner: Position,
    pub height: usize,
    pub width: usize,
}

impl Name {
    pub fn new(text: &str) -> Result<Self, InputError> {
        let mut bytes = [0; 8];
        let place = bytes.get_mut(..text.len()).filter(|_| !text.is_empty());
        let cause = || InputError::new(format!("a name has 1 to 8 letters, not {}", quote(text)));
        place.ok_or_else(cause)?.copy_from_slice(text.as_bytes());
        Ok(Self(bytes))
    }

    /// The name of a piece that has none of its own: `A` for the first, and so on.
    pub fn numbered(number: u8) -> Self {
        match number {
            1..=26 => char::from(b'@' + number).into(),
            _ => Self([b'0' + number / 10, b'0' + number % 10, 0, 0, 0, 0, 0, 0]),
        }
    }

    pub fn as_str(&self) -> &str {
        str::from_utf8(&self.0).unwrap_or("").trim_end_matches('\0')
    }

    /// Whether this is one of the characters of `marks`.
    pub fn is_in(self, marks: &str) -> bool {
        marks.chars().any(|mark| self == mark.into())
    }

    pub fn to_uppercase(self) -> Self {
        Self(self.0.map(|byte| byte.to_ascii_uppercase()))
    }
}

impl From<char> for Name {
    fn from(letter: char) -> Self {
        let mut bytes: [u8; 8] = [0; 8];
        letter.encode_utf8(&mut bytes);
        Self(bytes)
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.as_str())
    }
}

impl fmt::Debug for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "'{}'", self.as_str().escape_debug())
    }
}

/// The width of some rows, each with its line, if they are alike.
fn width<P: FromLetters>(rows: &[(usize, Vec<Name>)]) -> Result<usize, InputError> {
    let mut widths = Vec::from_iter(rows.iter().map(|(_, cells)| cells.len()));
    widths.sort_unstable();
    // Any row may be the one with a slip in it, so the median is the best example.
    let median = widths.get(widths.len() / 2).filter(|_| P::IS_ANY_SHAPE);
    let width = median.copied().unwrap_or(P::SIZE.1);
    match rows.iter().find(|(_, cells)| cells.len() != width) {
        Some((line, cells)) => {
            Err(InputError::new(format!("a row has {width} cells, not {}", cells.len()))
                .at_line(*line))
        }
        None => Ok(width),
    }
}

/// Rows of cells as text, with spaces between them if some name is longer than a letter.
pub(super) fn write(rows: &[Vec<Name>]) -> String {
    let widest = rows.iter().flatten().map(|name| name.as_str().chars().count()).max().unwrap_or(1);
    let gap = if widest > 1 { " " } else { "" };
    let line = |row: &Vec<Name>| {
        let cells = Vec::from_iter(row.iter().map(|name| format!("{:widest$}", name.as_str())));
        format!("{}\n", cells.join(gap).trim_end())
    };
    rows.iter().map(line).collect()
}

impl Lettered {
    fn new<P: FromLetters>(rows: &[(usize, Vec<Name>)]) -> Result<Self, InputError> {
        let (columns, height) = (width::<P>(rows)?, rows.len());
        let fault = if !P::IS_ANY_SHAPE && height != P::SIZE.0 {
            format!("this board has {height} rows, not {}", P::SIZE.0)
        } else if height.max(columns) > MAX_SIDE || height * columns == 0 {
            format!("a board may be at most {MAX_SIDE}x{MAX_SIDE}, and not empty")
        } else {
            let cells = rows.iter().flat_map(|(_, cells)| cells).copied().collect();
            let lines = rows.iter().map(|&(line, _)| line).collect();
            return Ok(Self { cells, columns, exit: None, red: None, lines, fields: Vec::new() });
        };
        Err(InputError::new(fault).at_line(rows.first().map_or(1, |&(line, _)| line)))
    }

    pub fn has(&self, mark: char) -> bool {
        self.cells.contains(&mark.into())
    }

    /// The pieces, in reading order. Each name must fill a rectangle.
    pub fn blocks(&self, is_piece: impl Fn(Name) -> bool) -> Result<Vec<Block>, InputError> {
        let mut blocks: Vec<Block> = Vec::new();
        for (first, &name) in self.cells.iter().enumerate() {
            if is_piece(name) && blocks.iter().all(|block| block.name != name) {
                let cause = format!("piece {name:?} is bent or in parts: it must fill a rectangle");
                blocks
                    .push(self.block(name).ok_or_else(|| self.error(first / self.columns, cause))?);
            }
        }
        Ok(blocks)
    }

    /// The cells of this name, if they are a rectangle.
    pub fn block(&self, name: Name) -> Option<Block> {
        let cells = (0..self.cells.len()).filter(|&cell| self.cells[cell] == name);
        let covered: Vec<Position> = cells.map(|cell| self.position(cell)).collect();
        let (corner, last) = (*covered.first()?, *covered.last()?);
        let (height, width) =
            (last.row - corner.row + 1, (last.column + 1).saturating_sub(corner.column));
        let block = Block { name, corner, height, width };
        block.cells(corner).eq(covered).then_some(block)
    }

    pub fn position(&self, cell: usize) -> Position {
        Position::new(cell / self.columns, cell % self.columns)
    }

    /// The line on which the board begins.
    pub fn line(&self) -> usize {
        self.lines[0]
    }

    /// An error in one of the rows. The text has the shape of a board, so its format is not in doubt.
    pub fn error(&self, row: usize, cause: impl fmt::Display) -> InputError {
        InputError::new(cause).at_line(self.lines[row]).certain()
    }

    /// The field of this name, unless it is missing or empty.
    pub fn field(&self, name: &str) -> Option<&str> {
        let (_, field) =
            self.fields.iter().find(|(own, field)| *own == name && !field.is_empty())?;
        Some(field)
    }

    /// The same, as a number.
    pub fn number(&self, name: &str) -> Result<Option<u64>, InputError> {
        let what = format!("the number of {name}");
        let number =
            self.field(name).map(|field| super::columns::number(self.line(), field, &what));
        number.transpose().map_err(InputError::certain)
    }
}

impl Block {
    /// The piece with its top left cell at `corner`, to be drawn.
    pub fn piece(&self, corner: Position) -> Piece {
        let far = Position::new(corner.row + self.height - 1, corner.column + self.width - 1);
        Piece::new(corner, far).label(self.name)
    }

    /// The cells that it covers from `corner`.
    pub fn cells(&self, corner: Position) -> impl Iterator<Item = Position> + use<> {
        Position::all(self.height, self.width)
            .map(move |at| Position::new(corner.row + at.row, corner.column + at.column))
    }
}
