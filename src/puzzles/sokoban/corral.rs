//! Corrals: floor that the player cannot reach, fenced off by boxes.
//!
//! Suppose that a corral is unfinished, so that some box of its fence must move. Suppose too that
//! every push which could be the first of those goes into the corral, and can be made right now.
//! Such a push is in no other's way, so a shortest solution can be reordered to begin with it, and
//! all other pushes can wait. This is known as PI-corral pruning.

use smallvec::SmallVec;
use statesearch::board::{Board, Cell, Direction, Flood};

use super::{Sokoban, narrow, wide};

/// Each push as the cell of its box, and its direction.
pub(super) type Pushes = SmallVec<[(Cell, Direction); 8]>;

/// One position, and the corrals that have been traced in it.
struct Tracer<'a> {
    level: &'a Sokoban,
    /// The board, with boxes blocked.
    floor: &'a Board,
    /// Where the player can walk.
    region: &'a Flood,
    /// By cell: the latest corral that it belongs to, from 1.
    corrals: Vec<u16>,
    current: u16,
    /// Cells of the current corral that have yet to be looked at.
    inside: Vec<Cell>,
    fence: Vec<Cell>,
    is_unfinished: bool,
}

impl Sokoban {
    /// The fewest pushes of which some shortest solution begins with one, if a corral tells. With
    /// none at all, there is no solution.
    pub(super) fn urgent_pushes(
        &self,
        floor: &Board,
        region: &Flood,
        boxes: &[u16],
    ) -> Option<Pushes> {
        let beside =
            boxes.iter().flat_map(|&cell| Direction::ALL.map(|way| floor.step(wide(cell), way)));
        let mut seeds = beside
            .filter(|&cell| floor.is_free(cell) && region.distance(cell).is_none())
            .peekable();
        seeds.peek()?;
        let (corrals, inside, fence) = (vec![0; floor.index_len()], Vec::new(), Vec::new());
        let mut tracer = Tracer {
            level: self,
            floor,
            region,
            corrals,
            current: 0,
            inside,
            fence,
            is_unfinished: false,
        };
        seeds.filter_map(|seed| tracer.trace(seed)).min_by_key(Pushes::len)
    }
}

impl Tracer<'_> {
    /// The pushes into the corral round `seed`, if they are all that need to be tried. The corral
    /// grows to take in whatever blocks a push of its fence.
    fn trace(&mut self, seed: Cell) -> Option<Pushes> {
        if self.corrals[seed.index()] != 0 {
            return None;
        }
        (self.current, self.is_unfinished) = (self.current + 1, false);
        self.fence.clear();
        self.add(seed);
        let mut pushes = Pushes::new();
        loop {
            while let Some(cell) = self.inside.pop() {
                Direction::ALL.into_iter().for_each(|way| self.add(self.floor.step(cell, way)));
            }
            let Some(cell) = self.fence.pop() else { return self.is_unfinished.then_some(pushes) };
            for way in Direction::ALL {
                let (behind, to) =
                    (self.floor.step(cell, way.opposite()), self.floor.step(cell, way));
                let is_blocked: bool =
                    self.level.is_dead(to) || (self.has(to) && !self.floor.is_free(to));
                if is_blocked || !self.level.board.is_free(behind) {
                    continue;
                } else if self.region.distance(behind).is_none() {
                    // Once that is a part of the corral, the player cannot stand there first.
                    self.add(behind);
                } else if self.region.distance(to).is_some() {
                    self.inside.clear();
                    return None;
                } else {
                    self.add(to);
                    pushes.extend(self.floor.is_free(to).then_some((cell, way)));
                }
            }
        }
    }

    fn has(&self, cell: Cell) -> bool {
        self.corrals.get(cell.index()) == Some(&self.current)
    }

    fn add(&mut self, cell: Cell) {
        if self.level.board.is_free(cell) && !self.has(cell) {
            self.corrals[cell.index()] = self.current;
            let is_empty: bool = self.floor.is_free(cell);
            // An empty goal, or a box that is on none.
            self.is_unfinished |= is_empty == self.level.goals.binary_search(&narrow(cell)).is_ok();
            if is_empty { &mut self.inside } else { &mut self.fence }.push(cell);
        }
    }
}
