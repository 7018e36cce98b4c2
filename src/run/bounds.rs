//! Closing in on the least cost from both sides: solutions found, and bounds proved.

use super::{Run, Stop};
use crate::problem::Cost;

impl<S> Run<'_, S> {
    /// The most that a solution may cost and still be of use: within the cap on cost, and less than
    /// the best so far. It is `Cost::MAX` if there is neither. An engine may prune all beyond it.
    #[inline]
    pub fn max_cost(&self) -> Cost {
        let cap: Cost = self.budget.limits.max_cost.unwrap_or(Cost::MAX);
        self.best.as_ref().map_or(cap, |(_, cost)| cap.min(cost.saturating_sub(1)))
    }

    /// Keeps a solution, as the states from a start to a goal, unless it is over
    /// [`Run::max_cost`]. If the search is stopped, its report carries the best one. If the engine
    /// returns `None`, or proves that nothing is cheaper, the best one is its answer.
    ///
    /// `docs/adding-an-engine.md` has an example.
    pub fn offer(&mut self, path: Vec<S>, cost: Cost) {
        if cost <= self.max_cost() {
            self.best = Some((path, cost));
        }
    }

    /// Records that no solution within [`Run::max_cost`] costs less than `bound`. It fails once
    /// that leaves none to look for. Pass the error on.
    pub fn prove(&mut self, bound: Cost) -> Result<(), Stop> {
        self.bound = self.bound.max(Some(bound));
        if bound > self.max_cost() { Err(Stop::MaxCost) } else { Ok(()) }
    }

    /// [`Run::prove`] for an engine that counts moves: no solution has fewer than `moves`.
    #[inline]
    pub(crate) fn prove_moves(&mut self, moves: u64) -> Result<(), Stop> {
        self.min_moves = self.min_moves.max(Some(moves));
        if moves > self.max_moves { Err(Stop::MaxCost) } else { Ok(()) }
    }
}
