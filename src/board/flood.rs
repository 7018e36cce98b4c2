//! The region that can be walked to from a cell.

use super::{Board, Cell, Direction};

/// A flood fill whose buffers serve one fill after another.
///
/// ```
/// use statesearch::board::{Board, Direction, Flood, Position};
///
/// let board = Board::new(2, 2, |at| at != Position::new(0, 1));
/// let (from, to) = (board.cell(Position::new(0, 0)), board.cell(Position::new(1, 1)));
/// let mut flood = Flood::new(&board);
/// assert_eq!(flood.fill(&board, [from], |_, _| true).len(), 3);
/// assert_eq!(flood.distance(to), Some(2));
/// assert_eq!(flood.route(&board, to), [Direction::Down, Direction::Right]);
/// ```
#[derive(Clone, Debug)]
pub struct Flood {
    /// By cell: one more than the steps that reach it, or 0.
    marks: Vec<u32>,
    reached: Vec<Cell>,
}

impl Flood {
    /// Buffers for boards of the size of this one.
    pub fn new(board: &Board) -> Self {
        Self { marks: vec![0; board.index_len()], reached: Vec::with_capacity(board.index_len()) }
    }

    /// Spreads from `starts` to the free cells that `may_enter` allows in the direction of travel.
    /// Returns the cells reached, nearest first.
    ///
    /// # Panics
    /// If a start is off the board, or the board is larger than the one that the flood was made for.
    pub fn fill(
        &mut self,
        board: &Board,
        starts: impl IntoIterator<Item = Cell>,
        may_enter: impl Fn(Cell, Direction) -> bool,
    ) -> &[Cell] {
        for cell in self.reached.drain(..) {
            self.marks[cell.index()] = 0;
        }
        for start in starts {
            if std::mem::replace(&mut self.marks[start.index()], 1) == 0 {
                self.reached.push(start);
            }
        }
        let mut done = 0;
        while let Some(&cell) = self.reached.get(done) {
            done += 1;
            for direction in Direction::ALL {
                let next = board.step(cell, direction);
                if board.is_free(next)
                    && self.marks[next.index()] == 0
                    && may_enter(next, direction)
                {
                    self.marks[next.index()] = self.marks[cell.index()] + 1;
                    self.reached.push(next);
                }
            }
        }
        &self.reached
    }

    /// The steps that the last fill took to a cell, if it got there.
    #[inline]
    pub fn distance(&self, cell: Cell) -> Option<u32> {
        self.marks.get(cell.index())?.checked_sub(1)
    }

    /// A shortest walk to a cell that the last fill reached, if it ignored directions.
    pub fn route(&self, board: &Board, mut cell: Cell) -> Vec<Direction> {
        let mut route = Vec::new();
        for left in (0..self.distance(cell).unwrap_or(0)).rev() {
            let is_nearer = |back: &Direction| self.distance(board.step(cell, *back)) == Some(left);
            let Some(back) = Direction::ALL.into_iter().find(is_nearer) else { break };
            route.push(back.opposite());
            cell = board.step(cell, back);
        }
        route.reverse();
        route
    }
}
