//! How many pushes are still needed, at least.

use std::sync::OnceLock;

use statesearch::board::{Board, Cell, Flood};
use statesearch::{Cost, DEAD_END};

use super::matching::{self, MAX_BOXES, NO_WAY};
use super::{Sokoban, wide};

/// The pushes that take a lone box from a cell to a goal, or `NO_WAY` if there is no way.
///
/// The tables are built when a search first needs them, so reading a collection builds none.
#[derive(Clone, Debug, Default)]
pub(super) struct PushDistances {
    /// By cell.
    to_nearest: OnceLock<Vec<u16>>,
    /// By cell, then by goal.
    to_each: OnceLock<Vec<u16>>,
}

impl Sokoban {
    /// Whether no goal can be reached from a cell.
    #[inline]
    pub(super) fn is_dead(&self, cell: Cell) -> bool {
        self.to_nearest().get(cell.index()).is_none_or(|&pushes| pushes == NO_WAY)
    }

    pub(super) fn cheapest_matching(&self, boxes: &[u16]) -> Cost {
        if boxes.len() > MAX_BOXES {
            let pushes = |&cell: &u16| match self.to_nearest()[usize::from(cell)] {
                NO_WAY => DEAD_END,
                pushes => pushes.into(),
            };
            return boxes.iter().map(pushes).fold(0, Cost::saturating_add);
        }
        matching::cheapest(self.to_each(), boxes).unwrap_or(DEAD_END)
    }

    #[inline]
    fn to_nearest(&self) -> &[u16] {
        self.distances.to_nearest.get_or_init(|| pulls(&self.board, &self.goals))
    }

    fn to_each(&self) -> &[u16] {
        self.distances.to_each.get_or_init(|| {
            let tables: Vec<Vec<u16>> =
                self.goals.chunks(1).map(|goal| pulls(&self.board, goal)).collect();
            let cells = 0..self.board.index_len();
            cells.flat_map(|cell| tables.iter().map(move |table| table[cell])).collect()
        })
    }
}

/// By cell: the fewest pulls that bring a box there from any of `goals`.
fn pulls(board: &Board, goals: &[u16]) -> Vec<u16> {
    let mut flood = Flood::new(board);
    // To pull a box on to a cell, the player needs room beyond it.
    flood.fill(board, goals.iter().copied().map(wide), |cell, way| {
        board.is_free(board.step(cell, way))
    });
    let distance = |cell: usize| flood.distance(Cell::from_index(cell));
    (0..board.index_len()).map(|cell| distance(cell).map_or(NO_WAY, |pulls| pulls as u16)).collect()
}
