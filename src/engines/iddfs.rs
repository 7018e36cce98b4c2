//! Iterative deepening: depth-first searches with a rising bound on the depth.

use pathfinding::prelude::iddfs;

use super::adapter::{Keeps, Order, adapt};
use super::{About, Algorithm, Engine, Found, Way};
use crate::problem::Problem;
use crate::run::Run;

/// `iddfs`: iterative-deepening depth-first search. It finds the fewest moves while storing only
/// one path.
#[derive(Clone, Copy, Debug)]
pub struct Iddfs;

impl<P: Problem> Engine<P> for Iddfs {
    fn about(&self) -> About {
        About::of(Algorithm::Iddfs, Way::Plain)
    }

    fn search(&self, problem: &P, run: &mut Run<'_, P::State>) -> Found<P::State> {
        adapt(problem, run, Order::Depth, Keeps::Path, &mut |root, a| {
            iddfs(root.clone(), |n| a.neighbours(n), |n| a.is_done(n))
        })
    }
}
