//! The cheapest known way to each state, for best-first search.

use std::hash::Hash;

use super::prefetch::prefetch;
use super::{Hashed, Id};
use crate::problem::Cost;
use crate::run::{Budget, Stop};

/// A way to a state.
pub(crate) struct Route<S> {
    /// From [`Routes::key`].
    pub key: u64,
    pub state: S,
    pub g: Cost,
    pub parent: Id,
}

/// Keeps the cheapest route to each state, under an [`Id`].
pub(crate) trait Routes<S> {
    /// Whether routes must wait in a batch, and be announced with `prepare`.
    const IS_BATCHED: bool;

    /// What finds a state here.
    fn key(&self, state: &S) -> u64;

    /// Makes room for these routes, and may drop those that are no better than known ones.
    fn prepare(&mut self, _batch: &mut Vec<Route<S>>, _budget: &Budget) -> Result<(), Stop> {
        Ok(())
    }

    /// Fetches the memory that expanding these will need.
    fn fetch(&self, _ids: impl Iterator<Item = Id> + Clone) {}

    /// Keeps a route to a new state, or a cheaper one to a known state if `may_replace`.
    fn keep(&mut self, route: Route<S>, may_replace: bool) -> Option<Id>;

    /// Whether no cheaper route has replaced the one that was kept as `id` at cost `g`.
    fn is_current(&self, id: Id, g: Cost) -> bool;

    fn state(&self, id: Id) -> &S;

    fn parent(&self, id: Id) -> Id;

    /// The number of distinct states.
    fn count(&self) -> usize;
}

/// Routes by hash.
pub(crate) struct HashedRoutes<S> {
    table: Hashed<S>,
    links: Links,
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

impl<S: Eq + Hash> HashedRoutes<S> {
    pub fn new() -> Self {
        Self { table: Hashed::new(), links: Links::default() }
    }
}

impl<S: Eq + Hash> Routes<S> for HashedRoutes<S> {
    const IS_BATCHED: bool = true;

    #[inline]
    fn key(&self, state: &S) -> u64 {
        self.table.announce(state)
    }

    #[inline]
    fn prepare(&mut self, batch: &mut Vec<Route<S>>, budget: &Budget) -> Result<(), Stop> {
        let is_spent = |route: &Route<S>, id| self.links.cost(id) <= route.g;
        let kept = self.table.sift(batch, budget, |route| (route.key, &route.state), is_spent)?;
        batch.truncate(kept);
        Ok(())
    }

    #[inline]
    fn fetch(&self, ids: impl Iterator<Item = Id> + Clone) {
        for id in ids.clone() {
            prefetch(&self.links.low[id as usize]);
            prefetch(self.state(id));
        }
        ids.filter_map(|id| self.table.states().get(self.parent(id) as usize)).for_each(prefetch);
    }

    #[inline(always)]
    fn keep(&mut self, Route { key, state, g, parent }: Route<S>, may_replace: bool) -> Option<Id> {
        let (id, is_new) = self.table.intern(key, state);
        let is_better = is_new || (may_replace && g < self.links.cost(id));
        is_better.then(|| self.links.set(id, parent, g))?;
        Some(id)
    }

    #[inline]
    fn is_current(&self, id: Id, g: Cost) -> bool {
        self.links.cost(id) == g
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
