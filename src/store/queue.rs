//! The open list of best-first search.

use super::Id;
use super::calendar::{Calendar, Entry};
use crate::problem::Cost;

const RING: usize = 64;

/// In a bucket smaller than this, newest-first breaks ties as well as sorting does.
const WORTH_SORTING: usize = 256;
const WORTH_FREEING: usize = 1 << 16;

/// A priority queue by least f, which prefers greater g.
///
/// Priorities just above the current one, which is all of them in most puzzles, go into a ring
/// of buckets in constant time. Any other goes into a [`Calendar`].
pub(crate) struct Queue {
    /// The bucket of priority `f`, for `base <= f < base + RING`, is `f % RING`. It holds g and id.
    ring: [Vec<(u32, Id)>; RING],
    /// Bit `n` is set if the bucket of `base + n` may hold anything.
    occupied: u64,
    base: Cost,
    others: Calendar,
}

impl Queue {
    /// `unit` is what a usual move costs.
    pub fn new(unit: Cost) -> Self {
        Self {
            ring: [const { Vec::new() }; RING],
            occupied: 0,
            base: 0,
            others: Calendar::new(unit),
        }
    }

    #[inline(always)]
    pub fn push(&mut self, f: Cost, g: Cost, id: Id) {
        match (f.checked_sub(self.base), u32::try_from(g)) {
            (Some(ahead), Ok(g)) if ahead < RING as Cost => {
                self.ring[f as usize % RING].push((g, id));
                self.occupied |= 1 << ahead;
            }
            _ => self.others.push(Entry { f, g, id }),
        }
    }

    /// Removes the best entry, and returns its f, g and id.
    #[inline(always)]
    pub fn pop(&mut self) -> Option<(Cost, Cost, Id)> {
        loop {
            if self.occupied == 0 || self.others.least().is_some_and(|f| f < self.base) {
                return self.pop_far();
            }
            if let Some((g, id)) = self.ring[self.base as usize % RING].pop() {
                return Some((self.base, g.into(), id));
            }
            self.occupied &= !1;
            if self.occupied != 0 {
                self.advance();
            }
        }
    }

    /// The ids that are next in line at priority `f`, in order.
    #[inline]
    pub fn next_at(&self, f: Cost) -> impl ExactSizeIterator<Item = Id> + Clone {
        let bucket = if f == self.base { &self.ring[f as usize % RING][..] } else { &[] };
        bucket.iter().rev().map(|&(_, id)| id)
    }

    #[inline(always)]
    fn pop_far(&mut self) -> Option<(Cost, Cost, Id)> {
        let far = self.others.pop()?;
        if self.occupied == 0 {
            self.base = far.f;
        }
        Some((far.f, far.g, far.id))
    }

    #[inline]
    fn advance(&mut self) {
        let (ahead, drained) =
            (self.occupied.trailing_zeros(), &mut self.ring[self.base as usize % RING]);
        if drained.capacity() > WORTH_FREEING {
            *drained = Vec::new();
        }
        self.occupied >>= ahead;
        self.base += Cost::from(ahead);
        let bucket = &mut self.ring[self.base as usize % RING];
        if bucket.len() >= WORTH_SORTING {
            sort_by_g(bucket);
        }
    }
}

#[inline(never)]
fn sort_by_g(bucket: &mut [(u32, Id)]) {
    bucket.sort_unstable_by_key(|&(g, _)| g);
}
