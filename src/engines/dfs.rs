//! Depth-first search: the newest state comes first.

use pathfinding::prelude::dfs;

use super::adapter::{Keeps, Order, adapt};
use super::{About, Algorithm, Engine, Found, Way};
use crate::problem::Problem;
use crate::run::Run;

/// `dfs`: depth-first search. It finds some solution.
#[derive(Clone, Copy, Debug)]
pub struct Dfs;

impl<P: Problem> Engine<P> for Dfs {
    fn about(&self) -> About {
        About::of(Algorithm::Dfs, Way::Plain)
    }

    fn search(&self, problem: &P, run: &mut Run<'_, P::State>) -> Found<P::State> {
        adapt(problem, run, Order::Unknown, Keeps::States, &mut |root, a| {
            dfs(root.clone(), |n| a.neighbours(n), |n| a.is_done(n))
        })
    }
}
