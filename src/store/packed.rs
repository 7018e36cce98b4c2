//! States as bytes, one after another in one arena.
//!
//! A state is found by its own `Hash`, and not by a hash of its bytes. So two states that are equal
//! but are written differently, as `HashSet`s are, still meet, and `Eq` then shows them to be one.

use std::borrow::Cow;
use std::hash::Hash;
use std::sync::OnceLock;

use rustc_hash::FxHashMap;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::hints::{filled_huge, prefetch, reserve_huge};
use super::{Costs, Id, hash};
use crate::run::{Arena, Budget, Stop};

/// What it takes to pack a state.
pub(crate) trait Packable:
    Clone + Eq + Hash + Serialize + DeserializeOwned + Send + Sync + 'static
{
    /// Appends the bytes, and says whether that worked.
    #[inline]
    fn pack(&self, bytes: &mut Vec<u8>) -> bool {
        postcard::to_io(self, bytes).is_ok()
    }

    #[inline]
    fn unpack(bytes: &[u8]) -> Option<Self> {
        postcard::from_bytes(bytes).ok()
    }
}

impl<S: Clone + Eq + Hash + Serialize + DeserializeOwned + Send + Sync + 'static> Packable for S {}

pub(crate) struct Packed<S> {
    bytes: Vec<u8>,
    /// By id: where a state's bytes end.
    ends: Costs,
    /// A hash table with linear probing. A slot is 0 if empty. Otherwise it holds the high half of
    /// a state's hash, and its id plus one.
    slots: Vec<u64>,
    /// The states that do not come back from their bytes, and so are kept as they are.
    whole: FxHashMap<Id, S>,
    /// The state that was last interned, since its heuristic is usually asked for next.
    latest: Option<(Id, S)>,
    scratch: Vec<u8>,
    unpacked: OnceLock<Vec<S>>,
}

const HIGH: u64 = !0 << 32;

impl<S: Packable> Packed<S> {
    pub fn new() -> Self {
        Self {
            bytes: Vec::new(),
            ends: Costs::default(),
            slots: vec![0; 64],
            whole: FxHashMap::default(),
            latest: None,
            scratch: Vec::new(),
            unpacked: OnceLock::new(),
        }
    }

    #[inline]
    pub fn bytes_of(&self, id: Id) -> &[u8] {
        let start = id.checked_sub(1).map_or(0, |before| self.ends.get(before));
        &self.bytes[start as usize..self.ends.get(id) as usize]
    }

    /// The states that may have this hash.
    #[inline]
    pub fn candidates(&self, key: u64) -> impl Iterator<Item = Id> {
        let (before, after) = self.slots.split_at(self.home(key));
        let slots = after.iter().chain(before).take_while(|&&slot| slot != 0);
        slots.filter(move |&&slot| slot & HIGH == key & HIGH).map(|&slot| slot as Id - 1)
    }

    /// Starts to load the ends of the first candidate, or if `bytes` is true, its bytes.
    #[inline]
    pub fn prefetch_candidate(&self, key: u64, bytes: bool) {
        match self.candidates(key).next() {
            Some(id) if bytes => self.bytes_of(id).first().into_iter().for_each(prefetch),
            Some(id) => self.ends.prefetch(id),
            None => {}
        }
    }

    /// The id of the state with this hash and these bytes.
    #[inline]
    pub fn find_bytes(&self, key: u64, bytes: &[u8]) -> Option<Id> {
        let is_equal =
            |id| S::unpack(bytes).is_some_and(|state| Some(state) == S::unpack(self.bytes_of(id)));
        self.candidates(key).find(|&id| self.bytes_of(id) == bytes || is_equal(id))
    }

    /// Adds a state that is not here, and that there is room for.
    #[inline]
    pub fn push_bytes(&mut self, key: u64, bytes: &[u8]) -> Id {
        let id = self.len() as Id;
        reserve_huge(&mut self.bytes, bytes.len());
        self.bytes.extend_from_slice(bytes);
        self.ends.push(self.bytes.len() as u64);
        self.place(key & HIGH | u64::from(id + 1));
        id
    }

    #[inline]
    fn place(&mut self, slot: u64) {
        let mut at = self.home(slot);
        while self.slots[at] != 0 {
            at = if at + 1 == self.slots.len() { 0 } else { at + 1 };
        }
        self.slots[at] = slot;
    }

    #[inline]
    fn home(&self, key: u64) -> usize {
        (((key >> 32) * self.slots.len() as u64) >> 32) as usize
    }

    /// `bytes` are those of `state`, or none if it cannot be packed.
    fn find_with(&self, key: u64, state: &S, bytes: Option<&[u8]>) -> Option<Id> {
        let has_bytes = |id| Some(self.bytes_of(id)) == bytes && !self.whole.contains_key(&id);
        self.candidates(key).find(|&id| has_bytes(id) || *self.state(id) == *state)
    }
}

impl<S: Packable> Arena<S> for Packed<S> {
    #[inline]
    fn len(&self) -> usize {
        self.ends.len()
    }

    #[inline]
    fn prefetch(&self, key: u64) {
        prefetch(&self.slots[self.home(key)]);
    }

    /// The table is kept at most four fifths full, and grows by half.
    fn make_room(&mut self, more: usize, budget: &Budget) -> Result<(), Stop> {
        let needed = (self.len() + more) / 4 * 5 + 8;
        if needed > self.slots.len() {
            let len = needed.max(self.slots.len() / 2 * 3);
            Id::try_from(len).map_err(|_| Stop::MaxMemory)?;
            budget.reserve_if_large(len * size_of::<u64>())?;
            let old = std::mem::replace(&mut self.slots, filled_huge(0, len));
            old.into_iter().filter(|&slot| slot != 0).for_each(|slot| self.place(slot));
        }
        Ok(())
    }

    fn intern(&mut self, key: u64, state: S) -> (Id, bool) {
        let mut bytes = std::mem::take(&mut self.scratch);
        bytes.clear();
        let is_packed = state.pack(&mut bytes);
        let known = self.find_with(key, &state, is_packed.then_some(&bytes));
        let id = known.unwrap_or_else(|| self.push_bytes(key, &bytes));
        if known.is_none() && !(is_packed && S::unpack(&bytes).as_ref() == Some(&state)) {
            self.whole.insert(id, state.clone());
        }
        (self.scratch, self.latest) = (bytes, Some((id, state)));
        (id, known.is_none())
    }

    fn find(&self, key: u64, state: &S) -> Option<Id> {
        self.candidates(key).next()?;
        let mut bytes = Vec::with_capacity(self.scratch.capacity());
        let is_packed = state.pack(&mut bytes);
        self.find_with(key, state, is_packed.then_some(&bytes))
    }

    fn state(&self, id: Id) -> Cow<'_, S> {
        let latest = self.latest.as_ref().filter(|latest| latest.0 == id).map(|latest| &latest.1);
        match latest.or_else(|| self.whole.get(&id)) {
            Some(state) => Cow::Borrowed(state),
            None => Cow::Owned(S::unpack(self.bytes_of(id)).expect("it has been unpacked before")),
        }
    }

    fn unpacked(&self) -> &[S] {
        let all = || (0..self.len() as Id).map(|id| self.state(id).into_owned()).collect();
        self.unpacked.get_or_init(all)
    }
}

/// Says how a state breaks the law of packing, if it does. `seen` holds the states so far.
pub(crate) fn packing_fault<S: Packable + std::fmt::Debug>(
    seen: &mut Packed<S>,
    state: &S,
    budget: &Budget,
) -> Result<Option<String>, Stop> {
    let (key, mut bytes) = (hash(state), Vec::new());
    if !state.pack(&mut bytes) {
        return Ok(Some(format!(
            "{state:?} cannot be packed: a length must be known before the items"
        )));
    }
    seen.make_room(1, budget)?;
    let id = seen.find_bytes(key, &bytes).unwrap_or_else(|| seen.push_bytes(key, &bytes));
    Ok(match S::unpack(&bytes) {
        None => Some(format!(
            "{state:?} cannot be unpacked: its type must not need self-describing data"
        )),
        Some(back) if back != *state => Some(format!("{state:?} is unpacked as {back:?}")),
        _ if seen.bytes_of(id) != bytes => Some(format!(
            "{state:?} is packed in one way, and an equal state in another, as happens with a `HashSet`"
        )),
        _ => None,
    })
}
