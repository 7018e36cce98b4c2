//! Moves between numbered states, kept by the state that they lead to.

use std::iter::successors;

use super::{Id, NO_PARENT};
use crate::problem::Cost;
use crate::run::Stop;

/// What lies beyond the states. An edge from it marks a start, and an edge to it a goal.
pub(crate) const OUTSIDE: Id = NO_PARENT;

#[derive(Clone, Copy)]
pub(crate) struct Edge {
    /// Edges are numbered from 1 as they are added.
    number: u32,
    pub from: Id,
    pub to: Id,
    pub cost: Cost,
}

#[derive(Default)]
pub(crate) struct Edges {
    /// For [`OUTSIDE`] and then each state: the number of the latest edge to it, or 0.
    latest: Vec<u32>,
    /// The source, the number of the previous edge to the same state, and the cost.
    edges: Vec<(Id, u32, Cost)>,
}

/// The place of a state in a table that begins with [`OUTSIDE`].
#[inline]
pub(crate) fn slot(id: Id) -> usize {
    id.wrapping_add(1) as usize
}

impl Edges {
    /// Fails unless this many more edges can be numbered.
    pub fn reserve(&self, more: usize) -> Result<(), Stop> {
        u32::try_from(self.edges.len() + more).map(drop).map_err(|_| Stop::MaxMemory)
    }

    #[inline]
    pub fn add(&mut self, from: Id, to: Id, cost: Cost) {
        let number = self.edges.len() as u32 + 1;
        if self.latest.len() <= slot(to) {
            self.latest.resize(slot(to) + 1024, 0);
        }
        self.edges.push((from, std::mem::replace(&mut self.latest[slot(to)], number), cost));
    }

    /// Forgets the edges to a state.
    #[inline]
    pub fn clear(&mut self, to: Id) {
        self.latest.get_mut(slot(to)).into_iter().for_each(|latest| *latest = 0);
    }

    /// The edges to a state, the latest first.
    pub fn to(&self, to: Id) -> impl Iterator<Item = Edge> {
        successors(self.latest_to(to), |edge| self.before(edge))
    }

    pub fn latest_to(&self, to: Id) -> Option<Edge> {
        self.edge(self.latest.get(slot(to)).copied()?, to)
    }

    /// The previous edge to the same state.
    pub fn before(&self, edge: &Edge) -> Option<Edge> {
        self.edge(self.edges[edge.number as usize - 1].1, edge.to)
    }

    /// How many edges that are just like this one came before it. The edges from one state are
    /// added together.
    pub fn rank(&self, edge: Edge) -> usize {
        let earlier = successors(self.before(&edge), |edge| self.before(edge));
        let parallel = earlier.take_while(|other| other.from == edge.from);
        parallel.filter(|other| other.cost == edge.cost).count()
    }

    fn edge(&self, number: u32, to: Id) -> Option<Edge> {
        let &(from, _, cost) = self.edges.get(number.checked_sub(1)? as usize)?;
        Some(Edge { number, from, to, cost })
    }
}
