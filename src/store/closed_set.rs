//! The closed set of best-first search: each state seen, with its least g so far and its parent.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::hash::Hash;

use super::hints::{prefetch, reserve_huge};
use super::{Id, NO_PARENT, OpenList, Tree, path_to};
use crate::problem::Cost;
use crate::run::{Budget, Halt, Run, Stop};

/// A state, with the cost g of one path to it and the state before it on that path.
pub(crate) struct Node<S> {
    /// From [`ClosedSet::key`].
    pub key: u64,
    pub state: S,
    pub g: Cost,
    pub parent: Id,
    /// What the move from the parent costs.
    pub cost: Cost,
}

/// Keeps the node with the least g for each state, open ones too, so that one look-up tells whether
/// a new path is any use.
pub(crate) trait ClosedSet<S: Clone>: Sized {
    /// What stands for a node on the open list.
    type Entry;

    /// Whether nodes must wait in a batch, and be passed to `prepare`.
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

    fn state_of<'a>(&'a self, entry: &'a Self::Entry) -> Cow<'a, S>;

    /// Takes an entry from the open list for expanding, unless a lesser g has been found since.
    fn close(&mut self, entry: Self::Entry, g: Cost) -> Option<(Id, S)>;

    /// The parent of `id`, if a move back to it can be skipped. That is far cheaper to spot than
    /// to look up.
    #[inline(always)]
    fn way_back(&self, _id: Id) -> Option<Id> {
        None
    }

    fn state(&self, id: Id) -> Cow<'_, S>;

    fn parent(&self, id: Id) -> Id;

    /// The number of distinct states.
    fn count(&self) -> usize;

    /// The states from a start to `last`, which are none if it is `NO_PARENT`.
    fn path_to(&self, last: Id) -> Vec<S> {
        path_to(last, |id| (self.state(id as Id).into_owned(), self.parent(id as Id)))
    }

    /// Ends a search that left this open list. Fails if the problem broke a law.
    fn finish(self, _open: OpenList<Self::Entry>) -> Result<(), Halt> {
        Ok(())
    }
}

/// Hears of the moves that a best-first search finds. `()` hears of none.
pub(crate) trait Listener {
    /// Whether it wants a move that is no use to the search, since the new path to its state
    /// compares like this with the known one.
    #[inline(always)]
    fn wants(&self, _path: Ordering) -> bool {
        false
    }

    /// Gets ready to hear of this many moves.
    #[inline(always)]
    fn reserve(&mut self, _moves: usize) -> Result<(), Stop> {
        Ok(())
    }

    /// A move, and how its path compares with the known one. The first path to a state is `Less`.
    #[inline(always)]
    fn edge(&mut self, _from: Id, _to: Id, _cost: Cost, _path: Ordering) {}
}

impl Listener for () {}

/// A closed set in a hash table: the search tree, with the cost of each state's path.
pub(crate) struct HashedClosedSet<S, L = ()> {
    pub tree: Tree<S>,
    pub costs: Costs,
    pub listener: L,
    /// If not, the first path to a state is the only one that is kept.
    pub reopens: bool,
}

/// A cost for each id, in four bytes while costs are small.
#[derive(Default)]
pub(crate) struct Costs {
    low: Vec<u32>,
    /// The high halves. Those beyond its end are 0.
    high: Vec<u32>,
}

impl Costs {
    #[inline]
    pub fn get(&self, id: Id) -> Cost {
        let high = self.high.get(id as usize).copied().unwrap_or(0);
        Cost::from(high) << 32 | Cost::from(self.low[id as usize])
    }

    #[cfg(feature = "serde")]
    #[inline]
    pub fn len(&self) -> usize {
        self.low.len()
    }

    #[inline]
    pub fn prefetch(&self, id: Id) {
        prefetch(&self.low[id as usize]);
    }

    /// Adds the cost of the next id.
    #[inline]
    pub fn push(&mut self, cost: Cost) {
        self.low.push(0);
        self.set(self.low.len() as Id - 1, cost);
    }

    #[inline]
    pub fn set(&mut self, id: Id, cost: Cost) {
        self.low[id as usize] = cost as u32;
        if cost >> 32 != 0 || (id as usize) < self.high.len() {
            self.high.resize(self.low.len(), 0);
            self.high[id as usize] = (cost >> 32) as u32;
        }
    }
}

impl<S: Clone + Eq + Hash> HashedClosedSet<S> {
    pub fn new(run: &Run<'_, S>) -> Self {
        Self::with_listener(run, ())
    }
}

impl<S: Clone + Eq + Hash, L> HashedClosedSet<S, L> {
    pub fn with_listener(run: &Run<'_, S>, listener: L) -> Self {
        Self { tree: Tree::new(run.new_arena), costs: Costs::default(), listener, reopens: true }
    }
}

impl<S: Clone + Eq + Hash, L: Listener> ClosedSet<S> for HashedClosedSet<S, L> {
    type Entry = Id;
    const IS_BATCHED: bool = true;

    #[inline]
    fn key(&self, state: &S) -> u64 {
        self.tree.hash_and_prefetch(state)
    }

    #[inline]
    fn prepare(&mut self, batch: &mut Vec<Node<S>>, budget: &Budget) -> Result<(), Stop> {
        let Self { tree, costs, listener, .. } = self;
        if tree.arena.is_some() {
            return tree
                .make_room(batch.len(), budget)
                .and_then(|()| listener.reserve(batch.len()));
        }
        let is_useless = |node: &Node<S>, id| {
            let known = costs.get(id);
            (known <= node.g) & !listener.wants(node.g.cmp(&known))
        };
        let fetch = |id| costs.prefetch(id);
        let kept = tree.table.drop_known(
            batch,
            budget,
            |node| (node.key, &node.state),
            is_useless,
            fetch,
        )?;
        reserve_huge(&mut costs.low, kept);
        reserve_huge(&mut tree.parents, kept);
        batch.truncate(kept);
        listener.reserve(kept)
    }

    #[inline]
    fn fetch(&self, next: &[(u32, Id)]) {
        let (ids, states) = (next.iter().rev().map(|&(_, id)| id), self.tree.table.states());
        for id in ids.clone() {
            self.costs.prefetch(id);
            prefetch(&self.tree.parents[id as usize]);
            states.get(id as usize).into_iter().for_each(prefetch);
        }
        ids.filter_map(|id| states.get(self.parent(id) as usize)).for_each(prefetch);
    }

    #[inline(always)]
    fn improve(&mut self, Node { key, state, g, parent, cost }: Node<S>) -> Option<Id> {
        let (id, is_new) = self.tree.intern(key, state);
        let path = if is_new { Ordering::Less } else { g.cmp(&self.costs.get(id)) };
        self.listener.edge(parent, id, cost, path);
        if is_new {
            self.tree.parents.push(parent);
            self.costs.low.push(0);
        } else if path.is_lt() && self.reopens {
            self.tree.parents[id as usize] = parent;
        } else {
            return None;
        }
        self.costs.set(id, g);
        Some(id)
    }

    #[inline(always)]
    fn state_of(&self, &id: &Id) -> Cow<'_, S> {
        self.state(id)
    }

    #[inline]
    fn close(&mut self, id: Id, g: Cost) -> Option<(Id, S)> {
        (self.costs.get(id) == g).then(|| (id, self.state(id).into_owned()))
    }

    #[inline(always)]
    fn way_back(&self, id: Id) -> Option<Id> {
        // If moves are free, the way back costs no more than the parent's own path. And a packed parent
        // is no cheaper to compare with than to look up.
        let can_skip = !self.listener.wants(Ordering::Equal) && self.tree.arena.is_none();
        Some(self.parent(id)).filter(|&parent| parent != NO_PARENT && can_skip)
    }

    #[inline(always)]
    fn state(&self, id: Id) -> Cow<'_, S> {
        self.tree.state(id)
    }

    #[inline]
    fn parent(&self, id: Id) -> Id {
        self.tree.parents[id as usize]
    }

    #[inline]
    fn count(&self) -> usize {
        self.tree.len()
    }
}
