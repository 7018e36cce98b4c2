//! An open-addressing table built for batches.
//!
//! A large search spends its time waiting for memory and recovering from branches guessed wrong.
//! General hash maps pay for both at each look-up. This one asks for the buckets of a whole batch
//! first, so that the waits overlap, and then drops the known states without a branch.

use std::hash::{BuildHasher, Hash};
use std::hint::select_unpredictable;

use rustc_hash::FxBuildHasher;

use super::Id;
use super::hints::{filled_huge, prefetch, reserve_huge};
use crate::run::{Budget, Instant, Stop};

/// Tables of up to this many buckets stay in cache.
const SMALL: usize = 1 << 13;

/// Up to this many buckets (64 MiB), growing fourfold saves more time than it wastes memory.
const MODEST: usize = 1 << 21;

const LANES: usize = 8;

/// Filled from the left. An entry is 0 if empty. Otherwise its low bits hold an id plus one, and
/// the rest a tag: a part of the state's hash.
#[derive(Clone, Copy)]
#[repr(align(32))]
struct Bucket([u32; LANES]);

impl Bucket {
    #[inline(always)]
    fn used(&self) -> usize {
        self.0.iter().map(|&entry| u32::from(entry != 0)).sum::<u32>() as usize
    }

    /// The id plus one under this tag, or 0. Where several entries have it, a meaningless blend.
    #[inline(always)]
    fn tagged(&self, tag: u32, id_mask: u32) -> u32 {
        self.0.iter().fold(0, |all, &entry| all | if entry & !id_mask == tag { entry } else { 0 })
            & id_mask
    }
}

/// A hash whose high and low bits are both well mixed, even for packed states.
#[inline]
pub(crate) fn hash<S: Hash>(state: &S) -> u64 {
    let wide = u128::from(FxBuildHasher.hash_one(state)) * 0x9E37_79B9_7F4A_7C15;
    wide as u64 ^ (wide >> 64) as u64
}

/// Few full buckets matter most while the table is in cache, and memory once it is not.
fn room_in(buckets: usize) -> usize {
    buckets * if buckets > SMALL { LANES * 3 / 4 } else { LANES / 2 }
}

/// A set of states that gives each an [`Id`].
pub(crate) struct Hashed<S> {
    states: Vec<S>,
    buckets: Vec<Bucket>,
    /// A hash shifted right by this much is its first bucket.
    shift: u32,
    id_mask: u32,
    /// The states that there is room for.
    room: usize,
    /// Below this many buckets it grows fourfold.
    modest: usize,
}

impl<S: Eq + Hash> Hashed<S> {
    pub fn new() -> Self {
        let (states, buckets, modest) = (Vec::new(), Vec::new(), MODEST);
        let mut table = Self { states, buckets, shift: 0, id_mask: 0, room: 0, modest };
        table.allocate(8);
        table
    }

    /// The states, by id.
    #[inline]
    pub fn states(&self) -> &[S] {
        &self.states
    }

    /// The hash of a state that is about to be looked up. Its bucket starts to load.
    #[inline(always)]
    pub fn hash_and_prefetch(&self, state: &S) -> u64 {
        let key = hash(state);
        self.prefetch(key);
        key
    }

    /// Starts to load the bucket of a hash.
    #[inline(always)]
    pub fn prefetch(&self, key: u64) {
        prefetch(&self.buckets[self.home(key)]);
    }

    /// The id of a state with this hash, if it is here.
    #[inline(always)]
    pub fn find(&self, key: u64, state: &S) -> Option<Id> {
        let bucket = &self.buckets[self.home(key)];
        // One branch, which is easy to guess, dismisses most states that are absent.
        let guess: Id = bucket.tagged(self.tag(key), self.id_mask);
        if guess | bucket.0[LANES - 1] == 0 {
            return None;
        }
        let id: Id = guess.wrapping_sub(1);
        if self.states.get(id as usize) == Some(state) { Some(id) } else { self.probe(key, state) }
    }

    fn probe(&self, key: u64, state: &S) -> Option<Id> {
        let (mut number, tag) = (self.home(key), self.tag(key));
        loop {
            let bucket = &self.buckets[number];
            let mut ids = bucket.0.iter().map(|entry| (entry ^ tag).wrapping_sub(1));
            let found = ids.find(|&id| self.states.get(id as usize) == Some(state));
            if found.is_some() || bucket.0[LANES - 1] == 0 {
                return found;
            }
            number = (number + 1) & (self.buckets.len() - 1);
        }
    }

    /// Adds one state outside any batch.
    pub fn insert(&mut self, state: S, budget: &Budget) -> Result<(Id, bool), Stop> {
        self.make_room(1, budget)?;
        Ok(self.intern(hash(&state), state))
    }

    /// Makes room for a batch, and moves to its front, in order, the items still to be interned.
    /// Returns how many they are. Most of the others are known states that `is_useless` rejects.
    /// `fetch` hears of each id well before `is_useless` does.
    #[inline(always)]
    pub fn drop_known<T>(
        &mut self,
        batch: &mut [T],
        budget: &Budget,
        parts: impl Fn(&T) -> (u64, &S),
        is_useless: impl Fn(&T, Id) -> bool,
        fetch: impl Fn(Id),
    ) -> Result<usize, Stop> {
        self.make_room(batch.len(), budget)?;
        if self.states.is_empty() {
            return Ok(batch.len());
        }
        let mut kept = 0;
        for first in (0..batch.len()).step_by(64) {
            // Each pass is a short loop of reads that do not depend on each other.
            let (items, mut guesses) = (&batch[first..batch.len().min(first + 64)], [0; 64]);
            for (guess, item) in guesses.iter_mut().zip(items) {
                let key = parts(item).0;
                let id = self.buckets[self.home(key)]
                    .tagged(self.tag(key), self.id_mask)
                    .wrapping_sub(1);
                *guess = select_unpredictable((id as usize) < self.states.len(), id, 0);
                prefetch(&self.states[*guess as usize]);
                fetch(*guess);
            }
            let mut keepers =
                items.iter().zip(&guesses).rev().fold(0, |keepers: u64, (item, &id)| {
                    2 * keepers
                        + u64::from(
                            !((self.states[id as usize] == *parts(item).1) & is_useless(item, id)),
                        )
                });
            while keepers != 0 {
                batch.swap(kept, first + keepers.trailing_zeros() as usize);
                (kept, keepers) = (kept + 1, keepers & (keepers - 1));
            }
        }
        Ok(kept)
    }

    /// The id of a state that `drop_known` has made room for, and whether it is new.
    #[inline(always)]
    pub fn intern(&mut self, key: u64, state: S) -> (Id, bool) {
        let (mut number, tag) = (self.home(key), self.tag(key));
        loop {
            let bucket = &mut self.buckets[number];
            if bucket.tagged(tag, self.id_mask) != 0 {
                // Another tag leaves high bits set, and so an id beyond the end.
                let mut ids = bucket.0.iter().map(|entry| (entry ^ tag).wrapping_sub(1));
                if let Some(id) = ids.find(|&id| self.states.get(id as usize) == Some(&state)) {
                    return (id, false);
                }
            }
            let lane = bucket.used();
            if let Some(entry) = bucket.0.get_mut(lane) {
                let id = self.states.len() as Id;
                *entry = tag | (id + 1);
                self.states.push(state);
                return (id, true);
            }
            number = (number + 1) & (self.buckets.len() - 1);
        }
    }

    #[inline]
    fn home(&self, key: u64) -> usize {
        (key >> self.shift) as usize
    }

    #[inline]
    fn tag(&self, key: u64) -> u32 {
        key as u32 & !self.id_mask
    }

    /// Makes room to intern `more` states. If memory is short it fails, and the table is unharmed.
    #[inline]
    pub fn make_room(&mut self, more: usize, budget: &Budget) -> Result<(), Stop> {
        while self.states.len() + more > self.room {
            self.grow(budget)?;
        }
        reserve_huge(&mut self.states, more);
        Ok(())
    }

    fn allocate(&mut self, buckets: usize) {
        if buckets == self.buckets.len() {
            return self.buckets.fill(Bucket([0; LANES]));
        }
        // The states alone can rebuild the buckets, so old and new never exist together.
        self.buckets = Vec::new();
        self.buckets = filled_huge(Bucket([0; LANES]), buckets);
        self.shift = u64::BITS - buckets.ilog2();
        self.id_mask = (buckets * LANES - 1) as u32;
        self.room = room_in(buckets);
    }

    #[cold]
    fn grow(&mut self, budget: &Budget) -> Result<(), Stop> {
        let buckets = self.buckets.len() * if self.buckets.len() < self.modest { 4 } else { 2 };
        self.rebuild(buckets, budget)
    }

    fn rebuild(&mut self, buckets: usize, budget: &Budget) -> Result<(), Stop> {
        if Id::try_from(buckets * LANES).is_err() {
            return Err(Stop::MaxMemory);
        }
        budget
            .reserve_if_large(buckets.saturating_sub(self.buckets.len()) * size_of::<Bucket>())?;
        self.allocate(buckets);
        for (id, state) in self.states.iter().enumerate() {
            if id % (1 << 18) == 1 << 17 {
                budget.check_clock(Instant::now())?;
            }
            self.hash_and_prefetch(self.states.get(id + 32).unwrap_or(state));
            let key = hash(state);
            let mut number = self.home(key);
            while self.buckets[number].0[LANES - 1] != 0 {
                number = (number + 1) & (buckets - 1);
            }
            let lane = self.buckets[number].used();
            self.buckets[number].0[lane] = self.tag(key) | (id as Id + 1);
        }
        Ok(())
    }
}

/// What a bucket of a larger search needs.
#[cfg(feature = "parallel")]
impl<S: Eq + Hash> Hashed<S> {
    /// A table of states that are known to differ. It is one of many, and so grows thriftily.
    pub fn of_distinct(states: Vec<S>, budget: &Budget) -> Result<Self, Stop> {
        let mut table = Self { states, ..Self::new() };
        table.remove_oldest(0, 0, budget, |_| {})?;
        Ok(table)
    }

    /// Hands the first `count` states to `take`, renumbers the rest, and makes room for `more`.
    pub fn remove_oldest(
        &mut self,
        count: usize,
        more: usize,
        budget: &Budget,
        take: impl FnOnce(std::vec::Drain<'_, S>),
    ) -> Result<(), Stop> {
        take(self.states.drain(..count));
        let mut buckets: usize = 2;
        while room_in(buckets) < self.states.len() + more {
            buckets *= 2;
        }
        self.modest = 0;
        self.rebuild(buckets, budget)
    }
}
