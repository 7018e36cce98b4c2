//! The search tree: each state that has been reached, and the state that it was reached from.

use std::hash::Hash;

use super::{Hashed, Id, hash, path_to};

/// States are numbered in the order of their discovery.
pub(crate) struct Tree<S> {
    pub table: Hashed<S>,
    /// By id. A search that only counts states leaves this empty.
    pub parents: Vec<Id>,
}

impl<S: Clone + Eq + Hash> Tree<S> {
    pub fn new() -> Self {
        Self { table: Hashed::new(), parents: Vec::new() }
    }

    /// The states, by id.
    #[inline]
    pub fn states(&self) -> &[S] {
        self.table.states()
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.states().len()
    }

    #[inline]
    pub fn state(&self, id: Id) -> &S {
        &self.states()[id as usize]
    }

    #[inline]
    pub fn find(&self, state: &S) -> Option<Id> {
        self.table.find(hash(state), state)
    }

    /// The states from a start to `last`, which are none if it is `NO_PARENT`.
    pub fn path_to(&self, last: Id) -> Vec<S> {
        path_to(last, |id| (self.states()[id].clone(), self.parents[id]))
    }
}
