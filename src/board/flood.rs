//! The region that can be walked to from a cell.

use super::{Board, Cell, Direction};

/// A flood fill whose buffers serve one fill after another.
pub(crate) struct Flood {
    /// By cell: one more than the steps that reach it, or 0.
    marks: Vec<u16>,
    reached: Vec<Cell>,
}

impl Flood {
    /// For boards of fewer than 65,536 cells.
    pub fn new(board: &Board) -> Self {
        Self { marks: vec![0; board.index_len()], reached: Vec::with_capacity(board.index_len()) }
    }

    /// Spreads from `start` to the free cells that `may_enter` allows in the direction of travel.
    /// Returns the cells reached, nearest first.
    pub fn fill(
        &mut self,
        board: &Board,
        start: Cell,
        may_enter: impl Fn(Cell, Direction) -> bool,
    ) -> &[Cell] {
        for cell in self.reached.drain(..) {
            self.marks[cell.index()] = 0;
        }
        self.marks[start.index()] = 1;
        self.reached.push(start);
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

    /// The steps that the last fill took to a cell.
    pub fn distance(&self, cell: Cell) -> Option<u16> {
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
