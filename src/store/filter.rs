//! A Bloom filter, to put before a large table in which most look-ups find nothing.

use std::hash::Hash;

use super::hints::{filled_huge, prefetch};
use super::{Hashed, Id, hash};
use crate::board::bits;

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
            keys.extend(batch.iter().map(|state| filter.hash_and_prefetch(state)));
            keys.drain(..)
                .for_each(|key| filter.words[(key >> filter.shift) as usize] |= mask(key));
        }
        filter
    }

    /// The hash of a state that is about to be tested. Its word starts to load.
    #[inline(always)]
    pub fn hash_and_prefetch<S: Hash>(&self, state: &S) -> u64 {
        let key: u64 = hash(state);
        prefetch(&self.words[(key >> self.shift) as usize]);
        key
    }

    /// `false` if no state has this hash.
    #[inline(always)]
    pub fn may_hold(&self, key: u64) -> bool {
        mask(key) & !self.words[(key >> self.shift) as usize] == 0
    }

    /// Those of `items` whose states are in `table`, with their ids. This must be that table's filter.
    #[inline(always)]
    pub fn hits<'a, S: Eq + Hash, T>(
        &'a self,
        table: &'a Hashed<S>,
        items: &'a [T],
        parts: impl Fn(&T) -> (u64, &S) + Copy + 'a,
    ) -> impl Iterator<Item = (&'a T, Id)> {
        items.chunks(64).flat_map(move |items| {
            // With no branch between them, the reads of the filter overlap.
            let passes = items.iter().rev().map(|item| u64::from(self.may_hold(parts(item).0)));
            let passed =
                bits(passes.fold(0, |all, one| 2 * all + one)).map(|place| &items[place as usize]);
            passed.clone().for_each(|item| table.prefetch(parts(item).0));
            passed.filter_map(move |item| Some((item, table.find(parts(item).0, parts(item).1)?)))
        })
    }
}

#[inline(always)]
fn mask(key: u64) -> u64 {
    1 << (key % 64) | 1 << ((key >> 6) % 64) | 1 << ((key >> 12) % 64)
}
