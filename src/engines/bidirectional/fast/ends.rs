//! What the two searches know when they end.

use std::hash::Hash;
use std::ops::Range;

use crate::problem::Cost;
use crate::run::Stop;
use crate::store::{Costs, Id, Tree};

/// A solution, and its length in the unit of the sides' distances.
pub(super) type Best<S> = Option<(Cost, Vec<S>)>;

pub(super) struct Ends<S> {
    pub start: Side<S>,
    pub goal: Side<S>,
    pub best: Best<S>,
    /// Why they ended before `best` was proved the best, if they did.
    pub stop: Option<Stop>,
}

/// The states near the starts, or near the goals.
pub(super) struct Side<S> {
    pub tree: Tree<S>,
    pub distances: Distances,
    /// Every state that is nearer than this has been expanded.
    pub radius: Cost,
}

/// How far each state is from its side's end.
pub(super) enum Distances {
    /// In moves. Ids rise with depth, so it is enough to know where each layer ends.
    Layers(Vec<Id>),
    /// In cost. Beyond the radius, a cheaper way may yet be found.
    Costs(Costs),
}

impl<S: Clone + Eq + Hash> Side<S> {
    #[inline]
    pub fn distance(&self, id: Id) -> Cost {
        match &self.distances {
            Distances::Layers(ends) => ends.partition_point(|&end| end <= id) as Cost,
            Distances::Costs(costs) => costs.get(id),
        }
    }

    /// Ids among which are all the states that have not been expanded.
    pub fn frontier(&self) -> Range<usize> {
        let first = match &self.distances {
            Distances::Layers(ends) => ends.iter().rev().nth(1).copied().unwrap_or(0),
            Distances::Costs(_) => 0,
        };
        first as usize..self.tree.len()
    }
}

/// Continues `path` with the state `id` of the `other` tree, and on to that tree's root.
#[cold]
pub(super) fn join<S: Clone + Eq + Hash>(mut path: Vec<S>, other: &Tree<S>, id: Id) -> Vec<S> {
    path.extend(other.path_to(id).into_iter().rev());
    path
}
