//! Places and directions on a board.

use std::fmt;

/// A row and a column, counted from 0 at the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Position {
    /// Rows from the top.
    pub row: usize,
    /// Columns from the left.
    pub column: usize,
}

impl Position {
    /// A position from its row and column.
    #[inline]
    pub const fn new(row: usize, column: usize) -> Self {
        Self { row, column }
    }

    /// The number of steps up, down, left and right between two positions.
    #[inline]
    pub const fn manhattan(self, other: Self) -> u64 {
        (self.row.abs_diff(other.row) + self.column.abs_diff(other.column)) as u64
    }

    /// Every position of a rectangle, in reading order.
    pub fn all(rows: usize, columns: usize) -> impl Iterator<Item = Self> {
        (0..rows).flat_map(move |row| (0..columns).map(move |column| Self { row, column }))
    }
}

/// A cell of one [`Board`](super::Board), in four bytes. Cells sort in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Cell(pub(crate) u32);

impl Cell {
    /// The cell that has this [`index`](Self::index), for a state that packs its cells tighter.
    ///
    /// ```
    /// use statesearch::board::{Board, Cell, Position};
    ///
    /// let cell = Board::new(9, 9, |_| true).cell(Position::new(4, 4));
    /// let packed = cell.index() as u8;
    /// assert_eq!(Cell::from_index(packed.into()), cell);
    /// ```
    #[inline]
    pub const fn from_index(index: usize) -> Self {
        Self(index as u32)
    }

    /// A number of its own, below [`Board::index_len`](super::Board::index_len).
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// One of the four directions. It prints as `U`, `D`, `L` or `R`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Direction {
    /// Towards row 0.
    Up,
    /// Away from row 0.
    Down,
    /// Towards column 0.
    Left,
    /// Away from column 0.
    Right,
}

impl Direction {
    /// All four.
    pub const ALL: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];

    /// The way back.
    #[inline]
    pub const fn opposite(self) -> Self {
        Self::ALL[self as usize ^ 1]
    }

    /// The axis that this direction runs along.
    #[inline]
    pub const fn axis(self) -> Axis {
        match self {
            Self::Up | Self::Down => Axis::Vertical,
            Self::Left | Self::Right => Axis::Horizontal,
        }
    }
}

impl fmt::Display for Direction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(["U", "D", "L", "R"][*self as usize])
    }
}

/// The way that a straight piece lies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Axis {
    /// Along a row.
    Horizontal,
    /// Along a column.
    Vertical,
}

impl Axis {
    /// Both, in the order of their values as numbers.
    pub const ALL: [Self; 2] = [Self::Horizontal, Self::Vertical];

    /// The other axis.
    #[inline]
    pub const fn turned(self) -> Self {
        match self {
            Self::Horizontal => Self::Vertical,
            Self::Vertical => Self::Horizontal,
        }
    }

    /// Backwards and forwards along this axis: left and right, or up and down.
    #[inline]
    pub const fn directions(self) -> [Direction; 2] {
        match self {
            Self::Horizontal => [Direction::Left, Direction::Right],
            Self::Vertical => [Direction::Up, Direction::Down],
        }
    }
}

/// A cell of a board and an axis, packed in four bytes: the state of a straight piece.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Pose(u32);

impl Pose {
    /// Packs a cell and an axis.
    #[inline]
    pub const fn new(cell: Cell, axis: Axis) -> Self {
        Self(cell.0 << 1 | axis as u32)
    }

    /// The cell.
    #[inline]
    pub const fn cell(self) -> Cell {
        Cell(self.0 >> 1)
    }

    /// The axis.
    #[inline]
    pub const fn axis(self) -> Axis {
        if self.0 & 1 == 0 { Axis::Horizontal } else { Axis::Vertical }
    }

    /// A number of its own, below twice [`Board::index_len`](super::Board::index_len).
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

impl fmt::Debug for Pose {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Pose").field(&self.cell()).field(&self.axis()).finish()
    }
}
