//! The reachable states as an explicit graph, and the true distances in it.

use crate::problem::Cost;
use crate::run::{Budget, Stop};
use crate::store::{Id, OpenList};

/// Edges, chained by the state that they lead to.
#[derive(Default)]
pub(super) struct ReverseGraph {
    /// By state: its latest incoming edge plus one, or 0.
    latest: Vec<u32>,
    /// The source, the previous edge to the same state plus one, and the cost.
    edges: Vec<(Id, u32, Cost)>,
}

impl ReverseGraph {
    pub fn add(&mut self, from: Id, to: Id, cost: Cost) -> Result<(), Stop> {
        let number = u32::try_from(self.edges.len() + 1).map_err(|_| Stop::MaxMemory)?;
        self.latest.resize(self.latest.len().max(to as usize + 1), 0);
        self.edges.push((from, std::mem::replace(&mut self.latest[to as usize], number), cost));
        Ok(())
    }

    /// Lowers `distances`, in which goals are 0 and the rest `Cost::MAX`, to the cost of the
    /// cheapest way to a goal. Even after a stop, each value is the cost of some real path.
    pub fn settle(&self, distances: &mut [Cost], budget: &Budget) -> Result<(), Stop> {
        let mut open = OpenList::new(1);
        (0..)
            .zip(&*distances)
            .filter(|&(_, &distance)| distance == 0)
            .for_each(|(goal, _)| open.push(0, 0, goal));
        let mut popped = 0_u64;
        while let Some((distance, _, id)) = open.pop() {
            popped += 1;
            if popped.is_multiple_of(1 << 14) {
                budget.check()?;
            }
            if distance > distances[id as usize] {
                continue;
            }
            let mut number = self.latest.get(id as usize).copied().unwrap_or(0);
            while number != 0 {
                let (from, previous, cost) = self.edges[number as usize - 1];
                let through = distance.saturating_add(cost).min(Cost::MAX - 1);
                if through < distances[from as usize] {
                    distances[from as usize] = through;
                    open.push(through, 0, from);
                }
                number = previous;
            }
        }
        Ok(())
    }
}
