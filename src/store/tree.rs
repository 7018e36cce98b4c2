//! The search tree: each state that has been reached, and the state that it was reached from.

use std::borrow::Cow;
use std::hash::Hash;

use super::{Hashed, Id, hash, path_to};
use crate::run::{Arena, Budget, NewArena, Stop};

/// States are numbered in the order of their discovery.
pub(crate) struct Tree<S> {
    pub table: Hashed<S>,
    /// If there is one, it holds the states, and the table stays empty.
    pub arena: Option<Box<dyn Arena<S>>>,
    /// By id. A search that only counts states leaves this empty.
    pub parents: Vec<Id>,
}

impl<S: Clone + Eq + Hash> Tree<S> {
    pub fn new(new_arena: Option<NewArena<S>>) -> Self {
        Self { table: Hashed::new(), arena: new_arena.map(|new| new()), parents: Vec::new() }
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.arena.as_ref().map_or(self.table.states().len(), |arena| arena.len())
    }

    /// The states, by id. Packed ones must all be unpacked for this.
    #[inline]
    pub fn states(&self) -> &[S] {
        self.arena.as_ref().map_or(self.table.states(), |arena| arena.unpacked())
    }

    #[inline(always)]
    pub fn state(&self, id: Id) -> Cow<'_, S> {
        match &self.arena {
            None => Cow::Borrowed(&self.table.states()[id as usize]),
            Some(arena) => arena.state(id),
        }
    }

    #[inline]
    pub fn find(&self, state: &S) -> Option<Id> {
        match &self.arena {
            None => self.table.find(hash(state), state),
            Some(arena) => arena.find(hash(state), state),
        }
    }

    /// The hash of a state that is about to be looked up. Its place starts to load.
    #[inline(always)]
    pub fn hash_and_prefetch(&self, state: &S) -> u64 {
        let key = hash(state);
        match &self.arena {
            None => self.table.prefetch(key),
            Some(arena) => arena.prefetch(key),
        }
        key
    }

    /// Makes room to intern `more` states.
    pub fn make_room(&mut self, more: usize, budget: &Budget) -> Result<(), Stop> {
        match &mut self.arena {
            None => self.table.make_room(more, budget),
            Some(arena) => arena.make_room(more, budget),
        }
    }

    /// The id of a state that there is room for, and whether it is new. Its parent is not recorded.
    #[inline(always)]
    pub fn intern(&mut self, key: u64, state: S) -> (Id, bool) {
        match &mut self.arena {
            None => self.table.intern(key, state),
            Some(arena) => arena.intern(key, state),
        }
    }

    /// The states from a start to `last`, which are none if it is `NO_PARENT`.
    pub fn path_to(&self, last: Id) -> Vec<S> {
        path_to(last, |id| (self.state(id as Id).into_owned(), self.parents[id]))
    }
}
