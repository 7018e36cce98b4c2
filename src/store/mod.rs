//! Where this crate's engines keep the states that they have seen.

mod dense;
mod hashed;
mod queue;
mod tree;

pub(crate) use dense::{Dense, OUT_OF_RANGE, dense_lacks};
pub(crate) use hashed::{Hashed, hash};
pub(crate) use queue::Queue;
pub(crate) use tree::{Tree, lineage};

use crate::run::{Budget, Stop};

/// States are numbered in the order of their discovery.
pub(crate) type Id = u32;

/// The parent of a start.
pub(crate) const NO_PARENT: Id = Id::MAX;

/// A set of states that gives each an [`Id`].
pub(crate) trait Table<S> {
    /// Whether states must wait in a batch and be announced with `prepare`.
    const IS_BATCHED: bool;

    /// What finds a state in this table.
    fn key(&self, state: &S) -> u64;

    /// Makes room for these keys, and fetches the memory that they will need.
    fn prepare(
        &mut self,
        keys: impl ExactSizeIterator<Item = u64>,
        budget: &Budget,
    ) -> Result<(), Stop>;

    /// The id of a state, and whether it is new.
    fn intern(&mut self, key: u64, state: S) -> (Id, bool);

    /// The states, by id.
    fn states(&self) -> &[S];
}
