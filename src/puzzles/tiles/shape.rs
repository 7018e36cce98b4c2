//! What the size and the goal of a board fix, whatever the tiles' places.

use smallvec::SmallVec;
use statesearch::board::{Board, Direction, Position};

use super::Layout;

/// Tables have this many entries, so that any byte finds one with no bounds check.
const BYTES: usize = 256;

pub(super) const NO_EXIT: u8 = u8::MAX;

#[derive(Debug, PartialEq)]
pub(super) struct Shape {
    pub rows: usize,
    pub columns: usize,
    /// By cell: the ways that the blank can go, and where to.
    pub neighbours: Vec<SmallVec<[(Direction, u8); 4]>>,
    /// The same cells, last first as a stack wants them, and padded with `NO_EXIT`.
    pub exits: [[u8; 4]; BYTES],
    /// By cell: its row and its column.
    pub lines: [[u8; 2]; BYTES],
    /// By tile: its cell in the goal.
    pub homes: [u8; BYTES],
    /// By tile: the row and the column of that cell. The blank is in none.
    home_lines: [[u8; 2]; BYTES],
    /// By cell, then by tile: how far from home the tile is there. 0 for the blank.
    pub distances: Box<[[u8; BYTES]; 128]>,
}

impl Shape {
    pub fn new(layout: &Layout) -> Self {
        let Layout { rows, columns, .. } = *layout;
        let (board, cells) = (Board::new(rows, columns, |_| true), rows * columns);
        let neighbours = |at: Position| {
            let steps = Direction::ALL
                .into_iter()
                .map(|direction| (direction, board.step(board.cell(at), direction)));
            let inside = steps
                .filter(|&(_, cell)| board.is_free(cell))
                .map(|(direction, cell)| (direction, board.position(cell)));
            inside
                .map(|(direction, to)| (direction, (to.row * columns + to.column) as u8))
                .collect()
        };
        let mut shape = Self {
            rows,
            columns,
            neighbours: Position::all(rows, columns).map(neighbours).collect(),
            exits: [[NO_EXIT; 4]; BYTES],
            lines: std::array::from_fn(|cell| [(cell / columns) as u8, (cell % columns) as u8]),
            homes: std::array::from_fn(|tile| layout.homes.get(tile).copied().unwrap_or(0)),
            home_lines: [[u8::MAX; 2]; BYTES],
            distances: Box::new([[0; BYTES]; 128]),
        };
        for (cell, tile) in (0..cells).flat_map(|cell| (1..cells).map(move |tile| (cell, tile))) {
            shape.distances[cell][tile] =
                shape.position(cell).manhattan(shape.position(shape.homes[tile].into())) as u8;
        }
        for tile in 1..cells {
            shape.home_lines[tile] = shape.lines[usize::from(shape.homes[tile])];
        }
        for (exits, neighbours) in shape.exits.iter_mut().zip(&shape.neighbours) {
            exits
                .iter_mut()
                .zip(neighbours.iter().rev())
                .for_each(|(exit, &(_, cell))| *exit = cell);
        }
        shape
    }

    #[inline]
    pub fn cells(&self) -> usize {
        self.neighbours.len()
    }

    pub fn position(&self, cell: usize) -> Position {
        Position::new(cell / self.columns, cell % self.columns)
    }

    /// The tile that belongs in a cell.
    pub fn owner(&self, cell: usize) -> u8 {
        self.homes.iter().position(|&home| usize::from(home) == cell).unwrap_or(0) as u8
    }

    /// How far from home a tile is in a cell.
    #[inline]
    pub fn distance(&self, cell: usize, tile: u8) -> u8 {
        self.distances[cell % 128][usize::from(tile)]
    }

    /// The extra moves for the tiles that belong in a row (`axis` 0) or column (`axis` 1) and are
    /// in it, but in the wrong order. The fewest that must step aside take two more moves each.
    #[inline(always)]
    pub fn conflicts(&self, axis: usize, line: u8, tile_in: impl Fn(usize) -> u8) -> u8 {
        let line = usize::from(line);
        let (first, stride, length) = if axis == 0 {
            (line * self.columns, 1, self.columns)
        } else {
            (line, self.columns, self.rows)
        };
        // Patience sorting: each set bit is the top of a pile, and a tile that starts no new pile
        // is one more outside the longest run that is in order.
        let (mut tops, mut aside) = (0_u16, 0);
        for place in 0..length {
            // A tile that belongs elsewhere has no bit. That is quicker than a branch to skip it.
            let home: [u8; 2] = self.home_lines[usize::from(tile_in(first + place * stride))];
            let bit: u16 = u16::from(usize::from(home[axis]) == line) << (home[1 - axis] % 16);
            let above: u16 = tops & bit.wrapping_neg();
            tops ^= (above & above.wrapping_neg()) | bit;
            aside += u8::from(above != 0);
        }
        2 * aside
    }
}
