//! How each stored state was reached.

use std::iter::successors;

use super::{Id, NO_PARENT};
use crate::problem::Cost;

/// The ids from a start down to `last`.
pub(crate) fn lineage(last: Id, parent: impl Fn(Id) -> Id) -> impl Iterator<Item = Id> {
    let upwards = successors(Some(last), |&id| Some(parent(id)).filter(|&id| id != NO_PARENT));
    upwards.collect::<Vec<_>>().into_iter().rev()
}

/// The parent and the cost so far of each state, by id: eight bytes each while costs are small.
#[derive(Default)]
pub(crate) struct Tree {
    /// A parent, and the low half of a cost.
    links: Vec<(Id, u32)>,
    /// The high halves. Those beyond its end are 0.
    high: Vec<u32>,
}

impl Tree {
    #[inline]
    pub fn parent(&self, id: Id) -> Id {
        self.links[id as usize].0
    }

    #[inline]
    pub fn cost(&self, id: Id) -> Cost {
        let high = self.high.get(id as usize).copied().unwrap_or(0);
        Cost::from(high) << 32 | Cost::from(self.links[id as usize].1)
    }

    /// Links the next new state.
    #[inline]
    pub fn push(&mut self, parent: Id, cost: Cost) {
        if cost >> 32 != 0 {
            self.high.resize(self.links.len(), 0);
            self.high.push((cost >> 32) as u32);
        }
        self.links.push((parent, cost as u32));
    }

    /// Links a state again, at a lower cost.
    #[inline]
    pub fn improve(&mut self, id: Id, parent: Id, cost: Cost) {
        self.links[id as usize] = (parent, cost as u32);
        if let Some(high) = self.high.get_mut(id as usize) {
            *high = (cost >> 32) as u32;
        }
    }
}
