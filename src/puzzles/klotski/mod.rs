//! Klotski: slide blocks until the 2×2 reaches the middle of the bottom edge.

mod naming;
mod read;

use std::fmt;

use statesearch::board::{Position, bits};
use statesearch::{Cost, Model, Problem};

use super::lettered::Block;

const ROWS: usize = 5;
const COLUMNS: usize = 4;

/// Sets of cells have a bit for each, row by row.
const ALL: u32 = (1 << (ROWS * COLUMNS)) - 1;
const LEFT_EDGE: u32 = ALL / ((1 << COLUMNS) - 1);

/// Where the 2×2's top left cell belongs.
const EXIT: Position = Position::new(3, 1);

/// What counts as one move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Metric {
    /// One piece going any distance, round corners too.
    Moves,
    /// One piece going one cell.
    Steps,
}

/// A layout. A state has three bits for each cell: the kind of piece whose top left cell it is,
/// from 1, or else 0. Like pieces are of one kind, so swapping them gives the same state.
#[derive(Clone, Debug, PartialEq)]
pub struct Klotski {
    /// The user's pieces, where they start.
    blocks: Vec<Block>,
    /// The first is the 2×2 that must leave, alone. Twenty cells have room for no more than seven.
    kinds: Vec<Kind>,
    metric: Metric,
    start: u64,
    /// The farthest that A can go in one move.
    stride: Cost,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Kind {
    /// The cells that it covers from the top left of the board.
    cells: u32,
    /// The cells that can be its top left one on an empty board.
    corners: u32,
}

/// A piece's move, by its top left cell. It prints as `r4c1-r4c3`, counted from 1, because a state
/// has no names: [`Klotski::notation`] has them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    from: u32,
    to: u32,
}

/// The top left cell of each piece, with its kind counted from 0.
#[inline]
fn pieces(state: u64) -> impl Iterator<Item = (u32, usize)> {
    const ONES: u64 = u64::MAX / 2 / 7;
    bits((state | state >> 1 | state >> 2) & ONES)
        .map(move |bit| (bit / 3, (state >> bit & 7) as usize - 1))
}

fn position(cell: u32) -> Position {
    Position::new(cell as usize / COLUMNS, cell as usize % COLUMNS)
}

fn cell(at: Position) -> u32 {
    (at.row * COLUMNS + at.column) as u32
}

impl Problem for Klotski {
    type State = u64;
    type Move = Move;

    fn starts(&self) -> impl IntoIterator<Item = u64> {
        [self.start]
    }

    fn successors(&self, &state: &u64, mut emit: impl FnMut(Move, u64)) {
        let empty = self.empty(state);
        for (from, kind) in pieces(state) {
            let room = self.room(empty, from, kind);
            let spread = |cells: u32| {
                cells
                    | room
                        & (cells << COLUMNS
                            | cells >> COLUMNS
                            | cells << 1 & !LEFT_EDGE
                            | (cells & !LEFT_EDGE) >> 1)
            };
            let mut reached = spread(1 << from);
            while self.metric == Metric::Moves && spread(reached) != reached {
                reached = spread(reached);
            }
            for to in bits((reached ^ 1 << from).into()) {
                emit(
                    Move { from, to },
                    state ^ ((kind as u64 + 1) * (1 << (3 * from) | 1 << (3 * to))),
                );
            }
        }
    }

    fn is_goal(&self, &state: &u64) -> bool {
        state >> (3 * cell(EXIT)) & 7 == 1
    }

    /// A's Manhattan distance from the exit, in moves.
    fn heuristic(&self, &state: &u64) -> Cost {
        let big = pieces(state).find(|&(_, kind)| kind == 0);
        big.map_or(0, |(cell, _)| position(cell).manhattan(EXIT).div_ceil(self.stride))
    }

    fn has_equal_costs(&self) -> bool {
        true
    }
}

impl Klotski {
    /// The puzzle with all that it offers.
    #[inline]
    pub fn model(self) -> Model<Self> {
        Model::new(self)
            .heuristic_name("manhattan")
            .parallel()
            .drawn()
            .writable()
            .notation(Self::notation, " ")
            .prefer("fast-bfs")
    }

    /// The first block is the 2×2 that must leave.
    fn new(blocks: Vec<Block>, metric: Metric) -> Self {
        let (mut kinds, mut start) = (Vec::new(), 0);
        for block in &blocks {
            let corners = Position::all(ROWS + 1 - block.height, COLUMNS + 1 - block.width)
                .map(|at| 1 << cell(at))
                .sum();
            let kind = Kind {
                cells: block.cells(Position::new(0, 0)).map(|at| 1 << cell(at)).sum(),
                corners,
            };
            let number =
                (1..kinds.len()).find(|&number| kinds[number] == kind).unwrap_or_else(|| {
                    kinds.push(kind);
                    kinds.len() - 1
                });
            start |= (number as u64 + 1) << (3 * cell(block.corner));
        }
        // To go two cells in one move, A needs four that are empty.
        let covered: usize = blocks.iter().map(|block| block.height * block.width).sum();
        let is_roomy = metric == Metric::Moves && ROWS * COLUMNS - covered >= 4;
        let stride = if is_roomy { (ROWS + COLUMNS) as Cost } else { 1 };
        Self { blocks, kinds, metric, start, stride }
    }

    #[inline]
    fn empty(&self, state: u64) -> u32 {
        pieces(state).fold(ALL, |empty, (cell, kind)| empty ^ self.kinds[kind].cells << cell)
    }

    /// Where the top left cell of the piece at `from` could be, with the others staying put.
    #[inline]
    fn room(&self, empty: u32, from: u32, kind: usize) -> u32 {
        let Kind { cells, corners } = self.kinds[kind];
        let free = empty | cells << from;
        bits(cells.into()).fold(corners, |room, offset| room & free >> offset)
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (from, to) = (position(self.from), position(self.to));
        write!(f, "r{}c{}-r{}c{}", from.row + 1, from.column + 1, to.row + 1, to.column + 1)
    }
}
