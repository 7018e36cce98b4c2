//! A*: the state with the least g + h comes first. This file has the plain way to run it.

pub(super) mod fast;

use pathfinding::prelude::astar;

use super::adapter::{Keeps, Order, adapt};
use super::{About, Algorithm, Engine, Found, Way};
use crate::problem::Problem;
use crate::run::Run;

/// `astar`: A*. It finds the least cost, prefers greater g on ties, and reopens states.
#[derive(Clone, Copy, Debug)]
pub struct AStar;

impl<P: Problem> Engine<P> for AStar {
    fn about(&self) -> About {
        About::of(Algorithm::AStar, Way::Plain)
    }

    fn search(&self, problem: &P, run: &mut Run<'_, P::State>) -> Found<P::State> {
        adapt(problem, run, Order::Estimate, Keeps::States, &mut |root, a| {
            // `astar` never estimates its start, which may be a dead end.
            a.heuristic(root);
            let found = astar(root, |n| a.edges(n), |n| a.heuristic(n), |n| a.is_done(n));
            a.bounded(found, &|last, g| g + a.heuristic(last))
        })
    }
}
