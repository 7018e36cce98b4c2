//! An open-addressing table built for batches.
//!
//! A large search spends its time waiting for memory. General hash maps wait once for each
//! look-up; this one reads the slots of a whole batch first, so that the waits overlap.

use std::hash::{BuildHasher, Hash};
use std::hint::black_box;

use rustc_hash::FxBuildHasher;

use super::{Id, Table};
use crate::run::{Budget, Stop};

/// Tables of up to this many slots stay in cache, and are cheap enough to grow fourfold.
const SMALL: usize = 1 << 16;

/// A hash whose high and low bits are both well mixed, even for packed states.
#[inline]
pub(crate) fn hash<S: Hash>(state: &S) -> u64 {
    let wide = u128::from(FxBuildHasher.hash_one(state)) * 0x9E37_79B9_7F4A_7C15;
    wide as u64 ^ (wide >> 64) as u64
}

pub(crate) struct Hashed<S> {
    states: Vec<S>,
    /// 0 if empty. Otherwise the low `bits` hold an id plus one, and the rest a part of the hash.
    slots: Vec<u32>,
    bits: u32,
}

impl<S: Eq + Hash> Hashed<S> {
    pub fn new() -> Self {
        Self { states: Vec::new(), slots: vec![0; 1 << 8], bits: 8 }
    }

    /// How many successors to gather before looking them up.
    #[inline]
    pub fn batch_size(&self) -> usize {
        if self.slots.len() > SMALL { 128 } else { 1 }
    }

    /// Adds one state outside any batch.
    pub fn insert(&mut self, state: S, budget: &Budget) -> Result<(Id, bool), Stop> {
        let key = hash(&state);
        self.prepare([key].into_iter(), budget)?;
        Ok(self.intern(key, state))
    }

    #[inline]
    fn home(&self, key: u64) -> usize {
        (key >> (64 - self.bits)) as usize
    }

    #[inline]
    fn tag(&self, key: u64) -> u32 {
        (key << self.bits) as u32
    }

    #[inline]
    fn fetch(&self, keys: impl Iterator<Item = u64>) {
        black_box(keys.fold(0, |all, key| all ^ self.slots[self.home(key)]));
    }

    #[inline]
    fn has_room(slots: usize, states: usize) -> bool {
        // Short probes matter most while the table is in cache, and memory once it is not.
        states <= if slots > SMALL { slots / 4 * 3 } else { slots / 4 }
    }

    #[cold]
    fn grow(&mut self, wanted: usize, budget: &Budget) -> Result<(), Stop> {
        let mut bits = self.bits;
        while !Self::has_room(1 << bits, wanted) {
            bits += if 1 << bits > SMALL { 1 } else { 2 };
            if bits > Id::BITS || bits + 3 > usize::BITS {
                return Err(Stop::MaxMemory);
            }
        }
        budget.reserve_if_large(((1 << bits) - self.slots.len()) * size_of::<u32>())?;
        // The states alone can rebuild the slots, so old and new never exist together.
        self.slots = Vec::new();
        (self.slots, self.bits) = (zeroed(1 << bits), bits);
        let mut keys = Vec::new();
        for first in (0..self.states.len()).step_by(128) {
            if first % (1 << 18) == 1 << 17 {
                budget.check()?;
            }
            keys.clear();
            keys.extend(self.states[first..].iter().take(128).map(hash));
            self.fetch(keys.iter().copied());
            for (id, &key) in (first as Id..).zip(&keys) {
                let mut slot = self.home(key);
                while self.slots[slot] != 0 {
                    slot = (slot + 1) & (self.slots.len() - 1);
                }
                self.slots[slot] = self.tag(key) | (id + 1);
            }
        }
        Ok(())
    }
}

/// Zeros that are written now. A fresh page that is read before it is written faults twice.
fn zeroed(len: usize) -> Vec<u32> {
    let mut slots = Vec::with_capacity(len);
    slots.resize(len, black_box(0));
    slots
}

impl<S: Eq + Hash> Table<S> for Hashed<S> {
    const IS_BATCHED: bool = true;

    #[inline]
    fn key(&self, state: &S) -> u64 {
        hash(state)
    }

    #[inline]
    fn prepare(
        &mut self,
        keys: impl ExactSizeIterator<Item = u64>,
        budget: &Budget,
    ) -> Result<(), Stop> {
        let wanted = self.states.len() + keys.len();
        if !Self::has_room(self.slots.len(), wanted) {
            self.grow(wanted, budget)?;
        }
        if self.slots.len() > SMALL {
            self.fetch(keys);
        }
        Ok(())
    }

    #[inline(always)]
    fn intern(&mut self, key: u64, state: S) -> (Id, bool) {
        let (mask, tag) = (self.slots.len() - 1, self.tag(key));
        let mut slot = self.home(key);
        loop {
            let entry = self.slots[slot];
            if entry == 0 {
                let id = self.states.len() as Id;
                self.slots[slot] = tag | (id + 1);
                self.states.push(state);
                return (id, true);
            }
            let id = (entry ^ tag).wrapping_sub(1);
            // A different tag leaves high bits set, and so an id beyond the end.
            if self.states.get(id as usize) == Some(&state) {
                return (id, false);
            }
            slot = (slot + 1) & mask;
        }
    }

    #[inline]
    fn states(&self) -> &[S] {
        &self.states
    }
}
