//! Dijkstra's algorithm: the state with the least g comes first.

use pathfinding::prelude::dijkstra;

use super::adapter::{Keeps, Order, adapt};
use super::{About, Algorithm, Engine, Found, Way};
use crate::problem::Problem;
use crate::run::Run;

/// `dijkstra`: uniform-cost search. It finds the least cost, whatever the heuristic says.
#[derive(Clone, Copy, Debug)]
pub struct Dijkstra;

impl<P: Problem> Engine<P> for Dijkstra {
    fn about(&self) -> About {
        About::of(Algorithm::Dijkstra, Way::Plain)
    }

    fn search(&self, problem: &P, run: &mut Run<'_, P::State>) -> Found<P::State> {
        adapt(problem, run, Order::Cost, Keeps::States, &mut |root, a| {
            a.bounded(dijkstra(root, |n| a.edges(n), |n| a.is_done(n)), &|_, g| g)
        })
    }
}
