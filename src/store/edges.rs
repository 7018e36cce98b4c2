//! Moves between numbered states, kept by the state that they lead to.

use std::iter::successors;

use super::{Id, NO_PARENT, OpenList};
use crate::problem::Cost;
use crate::run::{Budget, Stop};

/// What lies beyond the states. An edge from it marks a start, and an edge to it a goal.
pub(crate) const OUTSIDE: Id = NO_PARENT;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Edge {
    /// Edges are numbered from 1 as they are added.
    pub number: u32,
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
    #[inline]
    pub fn add(&mut self, from: Id, to: Id, cost: Cost) -> Result<(), Stop> {
        let number = u32::try_from(self.edges.len() + 1).map_err(|_| Stop::MaxMemory)?;
        if self.latest.len() <= slot(to) {
            self.latest.resize(slot(to) + 1024, 0);
        }
        self.edges.push((from, std::mem::replace(&mut self.latest[slot(to)], number), cost));
        Ok(())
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

    /// How many edges that are just like this one came before it.
    pub fn rank(&self, edge: Edge) -> usize {
        let earlier = successors(self.before(&edge), |edge| self.before(edge));
        earlier.filter(|other| (other.from, other.cost) == (edge.from, edge.cost)).count()
    }

    /// Dijkstra's algorithm backwards. It lowers `distances`, in which goals are 0 and the rest
    /// `Cost::MAX`, to the least total of `weight` on a way to a goal, and tells `lowered` of each
    /// edge that it does so through. Even after a stop, each value is that of some real path.
    pub fn settle(
        &self,
        distances: &mut [Cost],
        budget: &Budget,
        weight: &dyn Fn(Edge) -> Option<Cost>,
        lowered: &mut dyn FnMut(Edge),
    ) -> Result<(), Stop> {
        let mut open: OpenList<Id> = OpenList::new(1);
        let goals = (0..).zip(&*distances).filter(|&(_, &distance)| distance == 0);
        goals.for_each(|(goal, _)| open.push(0, 0, goal));
        let mut popped: u64 = 0;
        while let Some((distance, _, id)) = open.pop() {
            popped += 1;
            if popped.is_multiple_of(1 << 14) {
                budget.check()?;
            }
            if distance > distances[id as usize] {
                continue;
            }
            for edge in self.to(id).filter(|edge| edge.from != OUTSIDE) {
                let Some(weight) = weight(edge) else { continue };
                let through: Cost = distance.saturating_add(weight).min(Cost::MAX - 1);
                if through < distances[edge.from as usize] {
                    distances[edge.from as usize] = through;
                    open.push(through, 0, edge.from);
                    lowered(edge);
                }
            }
        }
        Ok(())
    }

    fn edge(&self, number: u32, to: Id) -> Option<Edge> {
        let &(from, _, cost) = self.edges.get(number.checked_sub(1)? as usize)?;
        Some(Edge { number, from, to, cost })
    }
}
