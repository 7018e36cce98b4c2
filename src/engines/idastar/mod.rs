//! Iterative-deepening A*: depth-first searches with a rising bound on g + h. This file has the
//! plain way to run it.

pub(super) mod fast;
pub(super) mod parallel;

use pathfinding::prelude::idastar;

use super::adapter::{Keeps, Order, adapt};
use super::{About, Algorithm, Engine, Found, Way};
use crate::problem::Problem;
use crate::run::Run;

/// `idastar`: iterative-deepening A*. It finds the least cost while storing only one path, so it
/// repeats work wherever paths cross.
#[derive(Clone, Copy, Debug)]
pub struct IdaStar;

impl<P: Problem> Engine<P> for IdaStar {
    fn about(&self) -> About {
        About::of(Algorithm::IdaStar, Way::Plain)
    }

    fn search(&self, problem: &P, run: &mut Run<'_, P::State>) -> Found<P::State> {
        adapt(problem, run, Order::Estimate, Keeps::Path, &mut |root, a| {
            let found = idastar(root, |n| a.edges(n), |n| a.heuristic(n), |n| a.is_done(n));
            a.bounded(found, &|_, f| f)
        })
    }
}
