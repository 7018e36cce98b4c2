//! Breadth-first search: the states fewest moves away come first. This file has the plain way to
//! run it, and the others in this folder are faster ways.

mod bits;
#[cfg(feature = "parallel")]
mod bucketed;
mod capped;
mod dense;
mod fast;
#[cfg(feature = "serde")]
pub(crate) mod packed;
#[cfg(all(feature = "disk", feature = "serde"))]
pub(crate) mod packed_disk;

use pathfinding::prelude::{bfs, bfs_reach};

pub use self::bits::BitBfs;
pub(crate) use self::bits::Rules as LatticeRules;
#[cfg(feature = "cluster")]
pub use self::bucketed::ClusterBfs;
#[cfg(feature = "disk")]
pub use self::bucketed::DiskBfs;
#[cfg(feature = "parallel")]
pub use self::bucketed::ParBfs;
pub(crate) use self::capped::CAPPED_BFS;
pub(super) use self::capped::capped_bfs;
pub use self::dense::DenseBfs;
pub use self::fast::FastBfs;
use super::adapter::{Keeps, Order, adapt};
use super::{About, Algorithm, Engine, Found, Way};
use crate::problem::Problem;
use crate::run::{Halt, Run};

/// `bfs`: breadth-first search. It finds the fewest moves.
///
/// It tests a state for the goal on generating it, so it can stop a layer earlier than A*.
#[derive(Clone, Copy, Debug)]
pub struct Bfs;

impl<P: Problem> Engine<P> for Bfs {
    fn about(&self) -> About {
        About::of(Algorithm::Bfs, Way::Plain)
    }

    fn search(&self, problem: &P, run: &mut Run<'_, P::State>) -> Found<P::State> {
        adapt(problem, run, Order::Depth, Keeps::States, &mut |root, a| {
            bfs(root, |n| a.neighbours(n), |n| a.is_done(n))
        })
    }

    fn explore(
        &self,
        problem: &P,
        run: &mut Run<'_, P::State>,
        depths: &mut Vec<u64>,
    ) -> Result<(), Halt> {
        let found = adapt(problem, run, Order::Depth, Keeps::States, &mut |root, a| {
            let mut reach = bfs_reach(root.clone(), |n| a.neighbours(n));
            // The root's turn only queues the other starts.
            if !a.has_one_start() {
                reach.next();
            }
            let mut layer: usize = reach.remaining_nodes_low_bound();
            depths.push(layer as u64 + u64::from(!a.has_one_start()));
            // When a layer has been expanded, the queue holds exactly the next one.
            while layer > 0 && (0..layer).all(|_| reach.next().is_some() && !a.is_stopped()) {
                layer = reach.remaining_nodes_low_bound();
                depths.extend((layer > 0).then_some(layer as u64));
            }
            None
        });
        found.map(drop)
    }
}
