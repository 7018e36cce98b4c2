//! How many pushes are still needed, at least.

use pathfinding::kuhn_munkres::{Weights, kuhn_munkres};

use super::wide;
use crate::board::{Board, Cell, Flood};
use crate::{Cost, DEAD_END};

/// More than any matching that is possible costs.
const NEVER: i32 = 1 << 23;

/// The pushes that take a lone box from each cell to each goal.
#[derive(Clone, Debug)]
pub(super) struct PushDistances {
    goals: usize,
    /// By cell, then by goal. `u16::MAX` if there is no way.
    pushes: Vec<u16>,
    /// By cell: whether no goal can be reached from it.
    dead: Vec<bool>,
}

impl PushDistances {
    pub fn new(board: &Board, goals: &[u16]) -> Self {
        let (mut pushes, mut dead) =
            (vec![u16::MAX; board.index_len() * goals.len()], vec![true; board.index_len()]);
        let mut flood = Flood::new(board);
        for (number, &goal) in goals.iter().enumerate() {
            // Pull the box away from the goal: the player needs room beyond it.
            let reached = flood
                .fill(board, wide(goal), |cell, direction| {
                    board.is_free(board.step(cell, direction))
                })
                .to_vec();
            for cell in reached {
                pushes[cell.index() * goals.len() + number] =
                    flood.distance(cell).unwrap_or(u16::MAX);
                dead[cell.index()] = false;
            }
        }
        Self { goals: goals.len(), pushes, dead }
    }

    #[inline]
    pub fn is_dead(&self, cell: Cell) -> bool {
        self.dead.get(cell.index()).is_none_or(|&dead| dead)
    }

    pub fn cheapest_matching(&self, boxes: &[u16]) -> Cost {
        match -kuhn_munkres(&Savings { distances: self, boxes, sign: -1 }).0 {
            NEVER.. => DEAD_END,
            pushes => pushes as Cost,
        }
    }
}

/// Distances negated, because the Hungarian method finds the matching of most weight.
struct Savings<'a> {
    distances: &'a PushDistances,
    boxes: &'a [u16],
    sign: i32,
}

impl Weights<i32> for Savings<'_> {
    fn rows(&self) -> usize {
        self.boxes.len()
    }

    fn columns(&self) -> usize {
        self.distances.goals
    }

    #[inline]
    fn at(&self, row: usize, goal: usize) -> i32 {
        match self.distances.pushes[usize::from(self.boxes[row]) * self.distances.goals + goal] {
            u16::MAX => self.sign * NEVER,
            pushes => self.sign * i32::from(pushes),
        }
    }

    fn neg(&self) -> Self {
        Self { sign: -self.sign, ..*self }
    }
}
