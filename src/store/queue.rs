//! The open list of best-first search.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::Id;
use crate::problem::Cost;

const RING: usize = 64;

/// In a bucket smaller than this, newest-first breaks ties as well as sorting does.
const WORTH_SORTING: usize = 256;

/// A priority queue by least f, which prefers greater g.
///
/// Priorities just above the current one, which is all of them in most puzzles, go into a ring
/// of buckets in constant time. Any other goes into a heap.
pub(crate) struct Queue {
    /// The bucket of priority `f`, for `base <= f < base + RING`, is `f % RING`. It holds g and id.
    ring: [Vec<(u32, Id)>; RING],
    /// Bit `n` is set if the bucket of `base + n` may hold anything.
    occupied: u64,
    base: Cost,
    /// The least f, then the greatest g, as one number.
    heap: BinaryHeap<Far>,
}

struct Far {
    rank: Reverse<u128>,
    id: Id,
}

impl Queue {
    pub fn new() -> Self {
        Self { ring: [const { Vec::new() }; RING], occupied: 0, base: 0, heap: BinaryHeap::new() }
    }

    #[inline(always)]
    pub fn push(&mut self, f: Cost, g: Cost, id: Id) {
        match (f.checked_sub(self.base), u32::try_from(g)) {
            (Some(ahead), Ok(g)) if ahead < RING as Cost => {
                self.ring[f as usize % RING].push((g, id));
                self.occupied |= 1 << ahead;
            }
            _ => self.heap.push(Far { rank: Reverse(u128::from(f) << 64 | u128::from(!g)), id }),
        }
    }

    /// Removes the best entry, and returns its f, g and id.
    #[inline(always)]
    pub fn pop(&mut self) -> Option<(Cost, Cost, Id)> {
        loop {
            if self.heap.peek().is_some_and(|far| far.f() < self.base || self.occupied == 0) {
                return self.pop_far();
            }
            if let Some((g, id)) = self.ring[self.base as usize % RING].pop() {
                return Some((self.base, g.into(), id));
            }
            self.occupied &= !1;
            if self.occupied != 0 {
                self.advance();
            } else if self.heap.is_empty() {
                return None;
            }
        }
    }

    /// The ids that are next in line at priority `f`, the very next one last.
    #[inline]
    pub fn waiting_at(&self, f: Cost) -> impl DoubleEndedIterator<Item = Id> {
        let bucket = if f == self.base { &self.ring[f as usize % RING][..] } else { &[] };
        bucket.iter().map(|&(_, id)| id)
    }

    fn pop_far(&mut self) -> Option<(Cost, Cost, Id)> {
        let far = self.heap.pop()?;
        if self.occupied == 0 {
            self.base = far.f();
        }
        Some((far.f(), !(far.rank.0 as Cost), far.id))
    }

    #[inline]
    fn advance(&mut self) {
        let ahead = self.occupied.trailing_zeros();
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

impl Far {
    #[inline]
    fn f(&self) -> Cost {
        (self.rank.0 >> 64) as Cost
    }
}

impl PartialEq for Far {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.rank == other.rank
    }
}

impl Eq for Far {}

impl PartialOrd for Far {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<std::cmp::Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for Far {
    #[inline]
    fn cmp(&self, other: &Self) -> std::cmp::Ordering {
        self.rank.cmp(&other.rank)
    }
}
