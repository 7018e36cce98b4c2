//! Greedy best-first search: the state with the least h comes first.

use super::{About, Algorithm, Engine, Found, Way};
use crate::problem::{Cost, Problem};
use crate::run::Run;
use crate::store::HashedClosedSet;
use crate::traversal::{Order, best_first};

/// `greedy`: always expands the state that looks nearest a goal. It finds some solution.
#[derive(Clone, Copy, Debug)]
pub struct Greedy;

impl<P: Problem> Engine<P> for Greedy {
    fn about(&self) -> About {
        About::of(Algorithm::Greedy, Way::Fast)
    }

    fn search(&self, problem: &P, run: &mut Run<'_, P::State>) -> Found<P::State> {
        // Under a cap, a cheaper way to a known state may be the only one that fits.
        let reopens = run.max_cost() < Cost::MAX;
        let closed = HashedClosedSet { reopens, ..HashedClosedSet::new(run) };
        best_first(problem, run, closed, Order::Greedy)
    }
}
