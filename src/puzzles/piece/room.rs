//! Where on a board each move is legal, worked out once so that the piece's size does not matter.

use statesearch::board::{Board, Cell, Position, bits};
use statesearch::capability::Placement;

use super::shape::{Offset, Rule, Shape};
use super::{Move, Piece, State};

/// How many of a shape's moves have a bit in its table. The slides are always among them.
const TABLED: usize = u8::BITS as usize;

/// No move looks this many rows or columns from the anchor.
const MARGIN: isize = 2 * Piece::MAX_SIDE as isize;

#[derive(Clone, Debug)]
pub(super) struct Room {
    /// By cell, between two margins of zeros: the side of the largest free square that has its top
    /// left corner there.
    clearance: Vec<u8>,
    /// Cells from one row to the next.
    stride: isize,
    /// By shape.
    tables: Vec<Table>,
}

#[derive(Clone, Debug)]
struct Table {
    /// By the cell of the anchor: a bit for each of the first moves that is legal there.
    legal: Vec<u8>,
    /// By move: what it adds to a state, wrapping.
    jumps: Vec<u32>,
}

impl Room {
    pub fn new(board: &Board, shapes: &[Shape]) -> Self {
        let stride = stride(board);
        let (below, margin) = (stride as usize, (MARGIN * stride + MARGIN) as usize);
        let mut clearance = vec![0_u8; board.index_len() + 2 * margin];
        let sides = &mut clearance[margin..];
        for at in (0..board.index_len()).rev().filter(|&at| board.is_free(Cell::from_index(at))) {
            let beyond = sides[at + 1].min(sides[at + below]).min(sides[at + below + 1]);
            sides[at] = beyond.saturating_add(1);
        }
        let mut room = Self { clearance, stride, tables: Vec::new() };
        room.tables = (0..shapes.len()).map(|n| room.table(board, n, &shapes[n].rules)).collect();
        room
    }

    fn table(&self, board: &Board, shape: usize, rules: &[Rule]) -> Table {
        let tabled = rules.len().min(TABLED);
        let mut legal = vec![u8::MAX >> (TABLED - tabled); board.index_len()];
        for (bit, rule) in rules[..tabled].iter().enumerate() {
            for square in &rule.needs {
                for (moves, &side) in legal.iter_mut().zip(self.clearance_at(square.corner)) {
                    *moves &= !(u8::from(side < square.side) << bit);
                }
            }
        }
        let origin = Cell::from_index(0);
        let jump = |&Rule { end: (shift, to), .. }: &Rule| {
            let end = State::place(shifted(board, origin, shift), to);
            end.0.wrapping_sub(State::place(origin, shape).0)
        };
        Table { legal, jumps: rules.iter().map(jump).collect() }
    }

    /// By cell: the clearance at this offset from it.
    #[inline]
    fn clearance_at(&self, (down, right): Offset) -> &[u8] {
        &self.clearance[((MARGIN + down) * self.stride + MARGIN + right) as usize..]
    }

    /// One look-up gives the first moves, and each further turn takes two.
    #[inline(always)]
    pub fn moves(&self, shapes: &[Shape], state: State, mut emit: impl FnMut(Move, State)) {
        let (anchor, shape) = state.locate();
        let (Table { legal, jumps }, rules) = (&self.tables[shape], &shapes[shape].rules);
        for n in bits(legal[anchor.index()].into()).map(|bit| bit as usize) {
            emit(rules[n].step, State(state.0.wrapping_add(jumps[n])));
        }
        for n in TABLED..jumps.len() {
            let mut needs = rules[n].needs.iter();
            if needs.all(|square| self.clearance_at(square.corner)[anchor.index()] >= square.side) {
                emit(rules[n].step, State(state.0.wrapping_add(jumps[n])));
            }
        }
    }
}

fn stride(board: &Board) -> isize {
    board.cell(Position::new(1, 0)).index() as isize
}

/// The cell at an offset. Far beyond a side it is a cell of another row, but whatever reaches there
/// in one part also crosses the board's blocked margin.
pub(super) fn shifted(board: &Board, cell: Cell, (down, right): Offset) -> Cell {
    Cell::from_index(cell.index().wrapping_add_signed(down * stride(board) + right))
}
