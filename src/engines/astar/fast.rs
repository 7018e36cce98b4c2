//! The faster ways to run A*.

use crate::capability::Indexed;
use crate::engines::{About, Algorithm, Engine, Found, Way};
use crate::problem::Problem;
use crate::run::Run;
use crate::store::{DenseClosedSet, HashedClosedSet, TOO_NARROW, dense_lacks};
use crate::traversal::{Order, best_first};

/// `fast-astar`: A* with a bucket queue and batched look-ups, for any problem. It finds the least
/// cost, and reopens states if the heuristic is not consistent.
#[derive(Clone, Copy, Debug)]
pub struct FastAStar;

impl<P: Problem> Engine<P> for FastAStar {
    fn about(&self) -> About {
        About::of(Algorithm::AStar, Way::Fast)
    }

    fn search(&self, problem: &P, run: &mut Run<'_, P::State>) -> Found<P::State> {
        let closed = HashedClosedSet::new(run);
        best_first(problem, run, closed, Order::AStar)
    }
}

/// `dense-astar`: [`FastAStar`] with an array for its closed set. It needs [`Indexed`].
#[derive(Clone, Copy, Debug)]
pub struct DenseAStar;

impl<P: Indexed> Engine<P> for DenseAStar {
    fn about(&self) -> About {
        About::of(Algorithm::AStar, Way::Dense)
    }

    fn lacks(&self, problem: &P) -> Option<&'static str> {
        dense_lacks(problem)
    }

    fn search(&self, problem: &P, run: &mut Run<'_, P::State>) -> Found<P::State> {
        // Narrow entries halve the pages that a search touches, and nearly always suffice.
        // If they do not, the search begins again, which an observer should not see.
        if problem.cost_unit() == 1 && !run.is_observed() {
            let before = run.stats;
            let closed = DenseClosedSet::<_, u32>::new(problem, run.budget())?;
            match best_first(problem, run, closed, Order::AStar) {
                Err(TOO_NARROW) => run.stats = before,
                found => return found,
            }
        }
        let closed = DenseClosedSet::<_, u64>::new(problem, run.budget())?;
        best_first(problem, run, closed, Order::AStar)
    }
}
