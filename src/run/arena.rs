//! What a run knows of packed states. `store::Packed` implements it, where `serde` is at hand.

use std::borrow::Cow;

use super::{Budget, Stop};

/// A set of states `S` that keeps them as bytes, and numbers them in order of arrival.
pub(crate) trait Arena<S>: Send + Sync {
    fn len(&self) -> usize;

    /// Starts to load the place of a hash.
    fn prefetch(&self, key: u64);

    /// Makes room to intern `more` states.
    fn make_room(&mut self, more: usize, budget: &Budget) -> Result<(), Stop>;

    /// The id of a state with this hash, and whether it is new.
    fn intern(&mut self, key: u64, state: S) -> (u32, bool);

    fn find(&self, key: u64, state: &S) -> Option<u32>;

    fn state(&self, id: u32) -> Cow<'_, S>
    where
        S: Clone;

    /// Every state, unpacked on the first call. That gives up the saving in memory.
    fn unpacked(&self) -> &[S];
}

/// Makes an empty arena.
pub(crate) type NewArena<S> = fn() -> Box<dyn Arena<S>>;
