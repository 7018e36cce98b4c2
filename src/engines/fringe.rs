//! Fringe search: IDA* that keeps its frontier from one round to the next.

use pathfinding::prelude::fringe;

use super::adapter::{Keeps, Order, adapt};
use super::{About, Algorithm, Engine, Found, Way};
use crate::problem::Problem;
use crate::run::Run;

/// `fringe`: fringe search. It finds the least cost with two lists in place of A*'s heap.
#[derive(Clone, Copy, Debug)]
pub struct Fringe;

impl<P: Problem> Engine<P> for Fringe {
    fn about(&self) -> About {
        About::of(Algorithm::Fringe, Way::Plain)
    }

    fn search(&self, problem: &P, run: &mut Run<'_, P::State>) -> Found<P::State> {
        adapt(problem, run, Order::Estimate, Keeps::States, &mut |root, a| {
            fringe(root, |n| a.edges(n), |n| a.heuristic(n), |n| a.is_done(n)).map(|(path, _)| path)
        })
    }
}
