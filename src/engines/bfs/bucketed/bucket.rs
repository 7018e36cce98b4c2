//! One bucket in memory.

use std::collections::VecDeque;
use std::hash::Hash;
use std::ops::Range;

use crate::run::{Budget, Stop};
use crate::store::Hashed;

/// Fewer stale states than this are not worth a new table.
const WORTH_RETIRING: usize = 128;

/// What becomes of states that lie more than two layers back.
#[derive(Clone, Copy, PartialEq)]
pub enum Stale {
    /// They stay in the table, because a one-way move may lead back to them.
    Kept,
    /// They are set aside for the path.
    Archived,
    Dropped,
}

/// States in the order of their discovery. A state's *place* is its number in that order.
///
/// It is aligned, so that threads never write to the same cache line.
#[repr(align(128))]
pub struct Bucket<S> {
    /// The states that mail is sifted against: all but the first `retired`.
    pub table: Hashed<S>,
    retired: usize,
    archive: Vec<S>,
    /// The depth and the first place of its latest layers.
    recent: VecDeque<(usize, usize)>,
    /// The states from a place on have parents from a position on, in the layer before theirs.
    origins: Vec<(usize, usize)>,
    pub goal: Option<S>,
}

impl<S: Eq + Hash> Bucket<S> {
    /// A bucket of distinct `states`, of which all but the `earlier` ones lie at `depth`. Those
    /// count as the layer before it.
    pub fn new(
        states: Vec<S>,
        earlier: usize,
        depth: usize,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        Ok(Self {
            table: Hashed::of_distinct(states, budget)?,
            retired: 0,
            archive: Vec::new(),
            recent: VecDeque::from([(depth.saturating_sub(1), 0), (depth, earlier)]),
            origins: Vec::new(),
            goal: None,
        })
    }

    /// The place of the next new state.
    pub fn end(&self) -> usize {
        self.retired + self.table.states().len()
    }

    /// The states at some places of one layer.
    pub fn states(&self, places: Range<usize>) -> &[S] {
        match places.start.checked_sub(self.retired) {
            Some(start) => &self.table.states()[start..][..places.len()],
            None => &self.archive[places],
        }
    }

    /// The places of the layer at `depth`, if that is its latest.
    #[inline]
    pub fn layer(&self, depth: usize) -> Option<Range<usize>> {
        self.recent.back().filter(|latest| latest.0 == depth).map(|latest| latest.1..self.end())
    }

    /// Makes the states that come next part of the layer at `depth`.
    #[inline]
    pub fn begin_layer(&mut self, depth: usize, stale: Stale, budget: &Budget) -> Result<(), Stop> {
        while self.recent.front().is_some_and(|&(layer, _)| layer + 2 < depth) {
            self.recent.pop_front();
        }
        self.recent.push_back((depth, self.end()));
        let count: usize = self.recent[0].1 - self.retired;
        if stale == Stale::Kept || count < WORTH_RETIRING.max(self.table.states().len() / 4) {
            return Ok(());
        }
        self.retire(count, stale, budget)
    }

    fn retire(&mut self, count: usize, stale: Stale, budget: &Budget) -> Result<(), Stop> {
        self.retired += count;
        // Two layers are left, and the third will be much like them.
        let more: usize = (self.table.states().len() - count) * 5 / 8 + 2 * WORTH_RETIRING;
        self.table.remove_oldest(count, more, budget, |old| {
            if stale == Stale::Archived {
                self.archive.extend(old);
            }
        })
    }

    /// Notes that the states from `place` on have parents from `position` on.
    pub fn set_origin(&mut self, place: usize, position: usize) {
        if self.origins.last().map_or(0, |last| last.1) != position {
            self.origins.push((place, position));
        }
    }

    /// The position in the layer before from which to look for the parent of a state.
    pub fn origin(&self, place: usize) -> usize {
        let passed: usize = self.origins.partition_point(|origin| origin.0 <= place);
        self.origins[..passed].last().map_or(0, |origin| origin.1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::run::Limits;

    #[test]
    fn a_layer_is_sifted_against_exactly_the_two_before_it() {
        let budget: Budget = Limits::new().start();
        let layer = |depth: usize| depth * 1000..(depth + 1) * 1000;
        let mut bucket = Bucket::new((0..2000).collect(), 1000, 1, &budget).unwrap();
        for depth in 2..6 {
            bucket.begin_layer(depth, Stale::Archived, &budget).unwrap();
            let expected: Vec<usize> = layer(depth - 2).chain(layer(depth - 1)).collect();
            assert_eq!(bucket.table.states(), expected);
            layer(depth).for_each(|state| _ = bucket.table.insert(state, &budget).unwrap());
        }
        assert!((0..6).all(|depth| bucket.states(layer(depth)) == Vec::from_iter(layer(depth))));
    }
}
