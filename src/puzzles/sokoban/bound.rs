//! How many pushes are still needed, at least.

use std::sync::OnceLock;

use pathfinding::kuhn_munkres::{Weights, kuhn_munkres};
use statesearch::board::{Board, Cell, Flood};
use statesearch::{Cost, DEAD_END};

use super::{Sokoban, wide};

/// More than any matching that is possible costs.
const NEVER: i32 = 1 << 23;

/// Matching takes cubic time, and a table for each goal. With more boxes than this, one estimate
/// could outlast a time limit.
const MAX_MATCHED: usize = 128;

/// The pushes that take a lone box from a cell to a goal, or `u16::MAX` if there is no way.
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
        self.to_nearest().get(cell.index()).is_none_or(|&pushes| pushes == u16::MAX)
    }

    pub(super) fn cheapest_matching(&self, boxes: &[u16]) -> Cost {
        if boxes.len() > MAX_MATCHED {
            let pushes = |&cell: &u16| match self.to_nearest()[usize::from(cell)] {
                u16::MAX => DEAD_END,
                pushes => pushes.into(),
            };
            return boxes.iter().map(pushes).fold(0, Cost::saturating_add);
        }
        match -kuhn_munkres(&Savings { pushes: self.to_each(), boxes, sign: -1 }).0 {
            NEVER.. => DEAD_END,
            pushes => pushes as Cost,
        }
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
    (0..board.index_len())
        .map(|cell| distance(cell).map_or(u16::MAX, |pulls| pulls as u16))
        .collect()
}

/// Distances negated, because the Hungarian method finds the matching of most weight.
struct Savings<'a> {
    pushes: &'a [u16],
    boxes: &'a [u16],
    sign: i32,
}

impl Weights<i32> for Savings<'_> {
    fn rows(&self) -> usize {
        self.boxes.len()
    }

    fn columns(&self) -> usize {
        self.boxes.len()
    }

    #[inline]
    fn at(&self, row: usize, goal: usize) -> i32 {
        match self.pushes[usize::from(self.boxes[row]) * self.boxes.len() + goal] {
            u16::MAX => self.sign * NEVER,
            pushes => self.sign * i32::from(pushes),
        }
    }

    fn neg(&self) -> Self {
        Self { sign: -self.sign, ..*self }
    }
}
