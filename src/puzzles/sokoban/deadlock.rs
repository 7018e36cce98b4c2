//! Boxes that can never move again.

use smallvec::SmallVec;
use statesearch::board::{Axis, Board, Cell};

use super::{Sokoban, narrow};

/// Boxes to look at for one push. Giving up only prunes less.
const EFFORT: u32 = 64;

/// One look at a clump of boxes.
struct Freeze<'a> {
    level: &'a Sokoban,
    /// The board, with boxes blocked.
    floor: &'a Board,
    /// The boxes that are being asked about. They count as walls for their neighbours.
    asking: SmallVec<[Cell; 8]>,
    effort: u32,
}

impl Sokoban {
    /// Whether the box just pushed to `cell` is frozen, and it or a box that holds it is off goal.
    pub(super) fn is_deadlock(&self, floor: &Board, cell: Cell) -> bool {
        Freeze { level: self, floor, asking: SmallVec::new(), effort: EFFORT }.frozen(cell)
            == Some(true)
    }
}

impl Freeze<'_> {
    /// `None` if the box may yet move. Otherwise, whether it or a box that holds it is off goal.
    fn frozen(&mut self, cell: Cell) -> Option<bool> {
        self.effort = self.effort.checked_sub(1)?;
        self.asking.push(cell);
        let held = self
            .held(cell, Axis::Horizontal)
            .and_then(|first| Some(first | self.held(cell, Axis::Vertical)?));
        self.asking.pop();
        Some(held? || self.level.goals.binary_search(&narrow(cell)).is_err())
    }

    /// The same, along one axis.
    fn held(&mut self, cell: Cell, axis: Axis) -> Option<bool> {
        let sides = axis.directions().map(|direction| self.floor.step(cell, direction));
        let is_wall = |side: &Cell| !self.level.board.is_free(*side) || self.asking.contains(side);
        if sides.iter().any(is_wall) || sides.iter().all(|&side| self.level.is_dead(side)) {
            return Some(false);
        }
        let floor = self.floor;
        sides.into_iter().filter(|&side| !floor.is_free(side)).find_map(|side| self.frozen(side))
    }
}
