//! The closed set of best-first search: each state seen, with its least g so far and its parent.

use std::hash::Hash;

use super::hints::{prefetch, reserve_huge};
use super::{Hashed, Id, OpenList, lineage};
use crate::problem::Cost;
use crate::run::{Budget, Halt, Stop};

/// A state, with the cost g of one path to it and the state before it on that path.
pub(crate) struct Node<S> {
    /// From [`ClosedSet::key`].
    pub key: u64,
    pub state: S,
    pub g: Cost,
    pub parent: Id,
}

/// Keeps the node with the least g for each state, open ones too, so that one look-up tells whether
/// a new path is any use.
pub(crate) trait ClosedSet<S>: Sized {
    /// What stands for a node on the open list.
    type Entry;

    /// Whether nodes must wait in a batch, and be announced with `prepare`.
    const IS_BATCHED: bool;

    /// What finds a state here.
    fn key(&self, state: &S) -> u64;

    /// Makes room for these nodes, and may drop those that are no better than known ones.
    fn prepare(&mut self, _batch: &mut Vec<Node<S>>, _budget: &Budget) -> Result<(), Stop> {
        Ok(())
    }

    /// Fetches the memory that expanding these will need.
    fn fetch(&self, _next: &[(u32, Self::Entry)]) {}

    /// Keeps a node if its state is new, or its g is less than the known one.
    fn improve(&mut self, node: Node<S>) -> Option<Self::Entry>;

    fn state_of<'a>(&'a self, entry: &'a Self::Entry) -> &'a S;

    /// Takes an entry from the open list for expanding, unless a lesser g has been found since.
    fn close(&mut self, entry: Self::Entry, g: Cost) -> Option<(Id, S)>;

    fn state(&self, id: Id) -> &S;

    fn parent(&self, id: Id) -> Id;

    /// The number of distinct states.
    fn count(&self) -> usize;

    /// The states from a start to `last`, which are none if it is `NO_PARENT`.
    fn path_to(&self, last: Id) -> Vec<S>
    where
        S: Clone,
    {
        lineage(last, |id| (self.state(id as Id).clone(), self.parent(id as Id)))
    }

    /// Ends a search that left this open list. Fails if the problem broke a law.
    fn finish(self, _open: OpenList<Self::Entry>) -> Result<(), Halt> {
        Ok(())
    }
}

/// A closed set in a hash table.
pub(crate) struct HashedClosedSet<S> {
    table: Hashed<S>,
    links: Links,
    /// If not, the first path to a state is the only one that is kept.
    reopens: bool,
}

/// The parent and the cost of each state, in eight bytes while costs are small.
#[derive(Default)]
struct Links {
    /// By id: the parent, and the low half of the cost.
    low: Vec<(Id, u32)>,
    /// The high halves. Those beyond its end are 0.
    high: Vec<u32>,
}

impl Links {
    #[inline]
    fn cost(&self, id: Id) -> Cost {
        let high = self.high.get(id as usize).copied().unwrap_or(0);
        Cost::from(high) << 32 | Cost::from(self.low[id as usize].1)
    }

    /// Links a known state, or the next new one.
    #[inline]
    fn set(&mut self, id: Id, parent: Id, cost: Cost) {
        match self.low.get_mut(id as usize) {
            Some(link) => *link = (parent, cost as u32),
            None => self.low.push((parent, cost as u32)),
        }
        if cost >> 32 != 0 || (id as usize) < self.high.len() {
            self.high.resize(self.low.len(), 0);
            self.high[id as usize] = (cost >> 32) as u32;
        }
    }
}

impl<S: Eq + Hash> HashedClosedSet<S> {
    pub fn new(reopens: bool) -> Self {
        Self { table: Hashed::new(), links: Links::default(), reopens }
    }
}

impl<S: Clone + Eq + Hash> ClosedSet<S> for HashedClosedSet<S> {
    type Entry = Id;
    const IS_BATCHED: bool = true;

    #[inline]
    fn key(&self, state: &S) -> u64 {
        self.table.announce(state)
    }

    #[inline]
    fn prepare(&mut self, batch: &mut Vec<Node<S>>, budget: &Budget) -> Result<(), Stop> {
        let is_spent = |node: &Node<S>, id| self.links.cost(id) <= node.g;
        let fetch = |id| prefetch(&self.links.low[id as usize]);
        let kept =
            self.table.sift(batch, budget, |node| (node.key, &node.state), is_spent, fetch)?;
        reserve_huge(&mut self.links.low, kept);
        batch.truncate(kept);
        Ok(())
    }

    #[inline]
    fn fetch(&self, next: &[(u32, Id)]) {
        let ids = next.iter().rev().map(|&(_, id)| id);
        for id in ids.clone() {
            prefetch(&self.links.low[id as usize]);
            prefetch(self.state(id));
        }
        ids.filter_map(|id| self.table.states().get(self.parent(id) as usize)).for_each(prefetch);
    }

    #[inline(always)]
    fn improve(&mut self, Node { key, state, g, parent }: Node<S>) -> Option<Id> {
        let (id, is_new) = self.table.intern(key, state);
        let is_better = is_new || (self.reopens && g < self.links.cost(id));
        is_better.then(|| self.links.set(id, parent, g))?;
        Some(id)
    }

    #[inline]
    fn state_of(&self, &id: &Id) -> &S {
        self.state(id)
    }

    #[inline]
    fn close(&mut self, id: Id, g: Cost) -> Option<(Id, S)> {
        (self.links.cost(id) == g).then(|| (id, self.state(id).clone()))
    }

    #[inline]
    fn state(&self, id: Id) -> &S {
        &self.table.states()[id as usize]
    }

    #[inline]
    fn parent(&self, id: Id) -> Id {
        self.links.low[id as usize].0
    }

    #[inline]
    fn count(&self) -> usize {
        self.links.low.len()
    }
}
