//! A Bloom filter, to put before a large table in which most look-ups find nothing.

use std::hash::Hash;

use super::hash;
use super::hints::{filled_huge, prefetch};

/// A word serves this many states at most. Then about one absent state in thirty gets past.
const STATES_A_WORD: usize = 8;

/// Three bits in one word for each state. It is a fraction of the size of a table's buckets, and so
/// more often in cache.
pub(crate) struct Filter {
    words: Vec<u64>,
    /// A hash shifted right by this much is its word.
    shift: u32,
}

impl Filter {
    pub fn of<S: Hash>(states: &[S]) -> Self {
        let len: usize = (states.len() / STATES_A_WORD).next_power_of_two().max(2);
        let mut filter = Self { words: filled_huge(0, len), shift: u64::BITS - len.ilog2() };
        let mut keys: Vec<u64> = Vec::new();
        for batch in states.chunks(64) {
            keys.extend(batch.iter().map(|state| filter.announce(state)));
            keys.drain(..)
                .for_each(|key| filter.words[(key >> filter.shift) as usize] |= bits(key));
        }
        filter
    }

    /// The hash of a state that is about to be tested. Its word starts to load.
    #[inline(always)]
    pub fn announce<S: Hash>(&self, state: &S) -> u64 {
        let key: u64 = hash(state);
        prefetch(&self.words[(key >> self.shift) as usize]);
        key
    }

    /// `false` if no state has this hash.
    #[inline(always)]
    pub fn may_hold(&self, key: u64) -> bool {
        bits(key) & !self.words[(key >> self.shift) as usize] == 0
    }
}

#[inline(always)]
fn bits(key: u64) -> u64 {
    1 << (key % 64) | 1 << ((key >> 6) % 64) | 1 << ((key >> 12) % 64)
}
