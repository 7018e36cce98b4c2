//! Geometry for puzzles on a rectangle of free and blocked cells.

mod flood;
mod geometry;
mod scanlines;

pub use flood::Flood;
pub use geometry::{Axis, Cell, Direction, Pose, Position};
pub use scanlines::Scanlines;

/// The quotient is exact while a cell times the stride fits in this many bits, and it takes 37.
const FRACTION_BITS: u32 = 40;

/// A rectangle of free and blocked cells.
///
/// Everything up to [`Board::REACH`] steps beyond an edge counts as blocked, so a successor
/// function needs no bounds checks.
///
/// ```
/// use statesearch::board::{Board, Direction, Position};
///
/// let board = Board::new(2, 3, |at| at != Position::new(1, 0));
/// let corner = board.cell(Position::new(0, 0));
/// assert!(board.is_free(board.step(corner, Direction::Right)));
/// assert!(!board.is_free(board.step(corner, Direction::Down)));
/// assert!(!board.is_free(board.step(corner, Direction::Up)));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    rows: usize,
    columns: usize,
    /// Cells from one row to the next. Each row ends in a blocked margin.
    stride: u32,
    /// Multiplying by this, in fixed point, divides by the stride. Heuristics do that all the time.
    reciprocal: u64,
    /// What a step in each direction adds to a cell, wrapping.
    steps: [u32; 4],
    free: Vec<bool>,
    /// The keys of the blocked cells, combined by XOR. It tells boards apart without reading them.
    fingerprint: u64,
}

/// A number that looks random, for each cell.
#[inline]
fn key(index: usize) -> u64 {
    let mix = |bits: u64| (bits ^ bits >> 31).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    mix(mix(mix(index as u64 + 1)))
}

/// The numbers of a word's set bits, for sets of cells that have a bit for each.
///
/// ```
/// assert!(statesearch::board::bits(0b1010).eq([1, 3]));
/// ```
#[inline]
pub fn bits(word: u64) -> impl Iterator<Item = u32> + Clone {
    let remaining = std::iter::successors(Some(word), |word| Some(word & word.wrapping_sub(1)));
    remaining.take_while(|&word| word != 0).map(u64::trailing_zeros)
}

impl Board {
    /// The most rows, and the most columns, that a board may have.
    pub const MAX_SIDE: usize = 4096;

    /// How many steps beyond an edge are sure to read as blocked.
    pub const REACH: usize = 3;

    /// Builds a board by asking `is_free` about each position.
    ///
    /// # Panics
    /// If a side is longer than [`Board::MAX_SIDE`].
    pub fn new(rows: usize, columns: usize, mut is_free: impl FnMut(Position) -> bool) -> Self {
        assert!(rows.max(columns) <= Self::MAX_SIDE, "a board's side is over Board::MAX_SIDE");
        let stride = columns + Self::REACH;
        let (mut free, mut fingerprint) = (Vec::with_capacity(rows * stride), 0);
        for row in 0..rows {
            free.extend((0..columns).map(|column| {
                let free = is_free(Position { row, column });
                fingerprint ^= u64::from(!free) * key(row * stride + column);
                free
            }));
            free.extend([false; Self::REACH]);
        }
        let stride = stride as u32;
        let reciprocal = (1_u64 << FRACTION_BITS).div_ceil(stride.into());
        let steps = [stride.wrapping_neg(), stride, u32::MAX, 1];
        Self { rows, columns, stride, reciprocal, steps, free, fingerprint }
    }

    /// The height.
    #[inline]
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The width.
    #[inline]
    pub fn columns(&self) -> usize {
        self.columns
    }

    /// A bound on [`Cell::index`] for the cells of this board.
    #[inline]
    pub fn index_len(&self) -> usize {
        self.free.len()
    }

    /// The cell at a position on the board.
    #[inline]
    pub fn cell(&self, at: Position) -> Cell {
        Cell((at.row * self.stride as usize + at.column) as u32)
    }

    /// The position of a cell on the board.
    #[inline]
    pub fn position(&self, cell: Cell) -> Position {
        let row = (u64::from(cell.0).wrapping_mul(self.reciprocal) >> FRACTION_BITS) as u32;
        Position::new(row as usize, cell.0.wrapping_sub(row.wrapping_mul(self.stride)) as usize)
    }

    /// The next cell in a direction, which may be off the board.
    #[inline]
    pub fn step(&self, cell: Cell, direction: Direction) -> Cell {
        Cell(cell.0.wrapping_add(self.steps[direction as usize]))
    }

    /// Whether a cell is on the board and not blocked.
    #[inline]
    pub fn is_free(&self, cell: Cell) -> bool {
        self.free.get(cell.index()).is_some_and(|&free| free)
    }

    /// Frees or blocks a cell, in constant time. If you keep [`Scanlines`] of this board, call
    /// [`Scanlines::update`] next.
    ///
    /// ```
    /// use statesearch::board::{Board, Position};
    ///
    /// let mut board = Board::new(2, 3, |_| true);
    /// let door = board.cell(Position::new(1, 2));
    /// board.set_free(door, false);
    /// assert!(!board.is_free(door));
    /// ```
    ///
    /// # Panics
    /// If the cell is off the board.
    #[inline]
    pub fn set_free(&mut self, cell: Cell, free: bool) {
        let is_on_board =
            cell.index() < self.free.len() && self.position(cell).column < self.columns;
        assert!(is_on_board, "a cell off the board cannot be edited");
        let was_free = std::mem::replace(&mut self.free[cell.index()], free);
        self.fingerprint ^= u64::from(was_free != free) * key(cell.index());
    }

    /// Which cells of a row are free.
    pub(crate) fn row(&self, row: usize) -> &[bool] {
        &self.free[row * self.stride as usize..][..self.columns]
    }
}
