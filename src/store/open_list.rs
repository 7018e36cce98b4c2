//! The open list of best-first search.

use super::calendar::{Calendar, Event};
use crate::problem::Cost;

const RING: usize = 64;

/// In a bucket smaller than this, newest-first breaks ties as well as sorting does.
const WORTH_SORTING: usize = 1 << 13;
const WORTH_FREEING: usize = 1 << 16;

/// A priority queue by least f, which prefers greater g.
///
/// Priorities just above the current one, which is all of them in most puzzles, go into a ring
/// of buckets in constant time. Any other goes into a [`Calendar`].
pub(crate) struct OpenList<T> {
    /// The bucket of priority `f`, for `base <= f < base + RING`, is `f % RING`. It holds g too.
    ring: [Vec<(u32, T)>; RING],
    /// Bit `n` is set if the bucket of `base + n` may hold anything.
    occupied: u64,
    base: Cost,
    others: Calendar<T>,
    /// Whether the others need a look. Most searches soon have none.
    has_others: bool,
}

impl<T> OpenList<T> {
    /// `unit` is what a usual move costs.
    pub fn new(unit: Cost) -> Self {
        let (ring, others) = ([const { Vec::new() }; RING], Calendar::new(unit));
        Self { ring, occupied: 0, base: 0, others, has_others: false }
    }

    #[inline(always)]
    pub fn push(&mut self, f: Cost, g: Cost, entry: T) {
        match (f.checked_sub(self.base), u32::try_from(g)) {
            (Some(ahead), Ok(g)) if ahead < RING as Cost => {
                self.ring[f as usize % RING].push((g, entry));
                self.occupied |= 1 << ahead;
            }
            _ => {
                self.others.push(Event { f, g, entry });
                self.has_others = true;
            }
        }
    }

    /// Removes the best entry, and returns its f, g and entry.
    #[inline(always)]
    pub fn pop(&mut self) -> Option<(Cost, Cost, T)> {
        loop {
            if self.has_others {
                if self.occupied == 0 || self.others.least().is_some_and(|f| f < self.base) {
                    return self.pop_far();
                }
                self.has_others = self.others.least().is_some();
            }
            if let Some((g, entry)) = self.ring[self.base as usize % RING].pop() {
                return Some((self.base, g.into(), entry));
            }
            self.occupied &= !1;
            if self.occupied == 0 {
                self.has_others = true;
            } else {
                self.advance();
            }
        }
    }

    /// Up to `count` entries that are next in line at priority `f`, the first of them last.
    #[inline]
    pub fn next_at(&self, f: Cost, count: usize) -> &[(u32, T)] {
        let bucket = if f == self.base { &self.ring[f as usize % RING][..] } else { &[] };
        &bucket[bucket.len().saturating_sub(count)..]
    }

    pub fn into_entries(self) -> impl Iterator<Item = T> {
        self.ring.into_iter().flatten().map(|(_, entry)| entry).chain(self.others.into_entries())
    }

    #[inline(always)]
    fn pop_far(&mut self) -> Option<(Cost, Cost, T)> {
        let far = self.others.pop()?;
        if self.occupied == 0 {
            self.base = far.f;
        }
        Some((far.f, far.g, far.entry))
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
fn sort_by_g<T>(bucket: &mut [(u32, T)]) {
    bucket.sort_unstable_by_key(|&(g, _)| g);
}
