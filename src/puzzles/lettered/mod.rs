//! Small boards on which each piece is a letter, as Rush Hour and Klotski write them.

mod line;
mod read;

use std::fmt;

use statesearch::board::Position;
use statesearch::input::{InputError, Line};
use statesearch::picture::Piece;

pub(super) use self::read::{Form, read};
use super::table::Fields;

/// What a cell says: mostly one character, and at most eight bytes.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Name([u8; 8]);

/// One board: a line that holds all its cells, or a line for each row.
pub(super) struct Lettered<'a> {
    pub cells: Vec<Name>,
    pub columns: usize,
    lines: Vec<Line<'a>>,
    /// What stands beside a board that is on one line, and what each of these is called.
    fields: Fields<'a>,
    header: Fields<'a>,
}

/// A piece: its name, top left cell and size.
#[derive(Clone, Copy, Debug)]
pub(super) struct Block {
    pub name: Name,
    pub corner: Position,
    pub height: usize,
    pub width: usize,
}

impl Name {
    pub fn new(text: &str) -> Option<Self> {
        let mut bytes: [u8; 8] = [0; 8];
        bytes.get_mut(..text.len())?.copy_from_slice(text.as_bytes());
        Some(Self(bytes))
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

impl<'a> Lettered<'a> {
    pub fn has(&self, mark: char) -> bool {
        self.cells.contains(&mark.into())
    }

    /// The pieces, in reading order. Each name must fill a rectangle.
    pub fn blocks(&self, is_piece: impl Fn(Name) -> bool) -> Result<Vec<Block>, InputError> {
        let mut blocks: Vec<Block> = Vec::new();
        for (first, &name) in self.cells.iter().enumerate() {
            if is_piece(name) && blocks.iter().all(|block| block.name != name) {
                let cause =
                    || format!("piece {name:?} is bent or in parts: it must fill a rectangle");
                blocks.push(
                    self.block(name)
                        .ok_or_else(|| self.line(self.position(first)).error(cause()))?,
                );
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

    /// The line that holds a position.
    pub fn line(&self, at: Position) -> Line<'a> {
        *self.lines.get(at.row).unwrap_or(&self.lines[0])
    }

    pub fn first_line(&self) -> Line<'a> {
        self.lines[0]
    }

    /// The field of this name, unless it is missing or empty.
    pub fn field(&self, name: &str) -> Option<&str> {
        let field: &str = self.fields.get(super::table::column(&self.header, &[name])?)?;
        Some(field).filter(|field| !field.is_empty())
    }

    /// The same, as a number.
    pub fn number(&self, name: &str) -> Result<Option<u64>, InputError> {
        let what: String = format!("the number of {name}");
        self.field(name).map(|field| self.lines[0].parse(field, &what)).transpose()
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
