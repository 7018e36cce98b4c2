//! Weighted A*: the state with the least g + weight × h comes first.

use super::{About, Algorithm, Engine, Found, Way};
use crate::problem::Problem;
use crate::run::Run;
use crate::store::HashedClosedSet;
use crate::traversal::{Order, best_first};

/// `weighted-astar`: A* that trusts the heuristic more. A solution costs at most the weight times
/// the least.
#[derive(Clone, Copy, Debug)]
pub struct WeightedAStar {
    weight: f64,
}

impl WeightedAStar {
    /// Orders states by g + `weight` × h. A weight below 1 counts as 1.
    pub fn new(weight: f64) -> Self {
        Self { weight: weight.max(1.0) }
    }
}

/// A weight of 2.
impl Default for WeightedAStar {
    fn default() -> Self {
        Self::new(2.0)
    }
}

impl<P: Problem> Engine<P> for WeightedAStar {
    fn about(&self) -> About {
        About::of(Algorithm::WeightedAStar, Way::Fast)
    }

    fn search(&self, problem: &P, run: &mut Run<'_, P::State>) -> Found<P::State> {
        let closed = HashedClosedSet::new(run);
        best_first(problem, run, closed, Order::weighted(self.weight))
    }
}
