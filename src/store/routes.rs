//! The cheapest known way to each state, for best-first search.

use std::hash::Hash;

use super::hints::{prefetch, reserve_huge};
use super::{Hashed, Id};
use crate::problem::Cost;
use crate::run::{Budget, Halt, Stop};

/// A way to a state.
pub(crate) struct Route<S> {
    /// From [`Routes::key`].
    pub key: u64,
    pub state: S,
    pub g: Cost,
    pub parent: Id,
}

/// Keeps the cheapest route to each state.
pub(crate) trait Routes<S>: Sized {
    /// What stands for a route while it waits in the queue.
    type Ticket;

    /// Whether routes must wait in a batch, and be announced with `prepare`.
    const IS_BATCHED: bool;

    /// What finds a state here.
    fn key(&self, state: &S) -> u64;

    /// Makes room for these routes, and may drop those that are no better than known ones.
    fn prepare(&mut self, _batch: &mut Vec<Route<S>>, _budget: &Budget) -> Result<(), Stop> {
        Ok(())
    }

    /// Fetches the memory that expanding these will need.
    fn fetch(&self, _next: &[(u32, Self::Ticket)]) {}

    /// Keeps a route to a new state, or a cheaper one to a known state.
    fn keep(&mut self, route: Route<S>) -> Option<Self::Ticket>;

    fn destination<'a>(&'a self, ticket: &'a Self::Ticket) -> &'a S;

    /// Where a route of cost `g` ends, unless a cheaper one has replaced it.
    fn redeem(&mut self, ticket: Self::Ticket, g: Cost) -> Option<(Id, S)>;

    fn state(&self, id: Id) -> &S;

    fn parent(&self, id: Id) -> Id;

    /// The number of distinct states.
    fn count(&self) -> usize;

    /// Ends a search that left these tickets waiting. Fails if the problem broke a law.
    fn finish(self, _waiting: impl Iterator<Item = Self::Ticket>) -> Result<(), Halt> {
        Ok(())
    }
}

/// Routes by hash.
pub(crate) struct HashedRoutes<S> {
    table: Hashed<S>,
    links: Links,
    /// If not, the first route to a state is the only one that is kept.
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

impl<S: Eq + Hash> HashedRoutes<S> {
    pub fn new(reopens: bool) -> Self {
        Self { table: Hashed::new(), links: Links::default(), reopens }
    }
}

impl<S: Clone + Eq + Hash> Routes<S> for HashedRoutes<S> {
    type Ticket = Id;
    const IS_BATCHED: bool = true;

    #[inline]
    fn key(&self, state: &S) -> u64 {
        self.table.announce(state)
    }

    #[inline]
    fn prepare(&mut self, batch: &mut Vec<Route<S>>, budget: &Budget) -> Result<(), Stop> {
        let is_spent = |route: &Route<S>, id| self.links.cost(id) <= route.g;
        let fetch = |id| prefetch(&self.links.low[id as usize]);
        let kept =
            self.table.sift(batch, budget, |route| (route.key, &route.state), is_spent, fetch)?;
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
    fn keep(&mut self, Route { key, state, g, parent }: Route<S>) -> Option<Id> {
        let (id, is_new) = self.table.intern(key, state);
        let is_better = is_new || (self.reopens && g < self.links.cost(id));
        is_better.then(|| self.links.set(id, parent, g))?;
        Some(id)
    }

    #[inline]
    fn destination(&self, &id: &Id) -> &S {
        self.state(id)
    }

    #[inline]
    fn redeem(&mut self, id: Id, g: Cost) -> Option<(Id, S)> {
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
