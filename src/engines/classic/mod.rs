//! The `pathfinding` crate's algorithms, as engines.

mod adapter;
mod bidirectional;
mod capped;
mod starts;

use pathfinding::prelude::{astar, bfs, bfs_reach, dfs, dijkstra, fringe, idastar, iddfs};

use self::adapter::{Keeps, Order, adapt};
pub use self::bidirectional::Bidirectional;
use super::{About, Engine, Found, Guarantee};
use crate::problem::Problem;
use crate::run::{Halt, Run};

const fn about(name: &'static str, guarantee: Guarantee) -> About {
    About::new(name, guarantee, "pathfinding")
}

/// `bfs`: breadth-first search. It finds the fewest moves.
///
/// It tests a state for the goal on generating it, so it can stop a layer earlier than A*.
#[derive(Clone, Copy, Debug)]
pub struct Bfs;

impl<P: Problem> Engine<P> for Bfs {
    fn about(&self) -> About {
        about("bfs", Guarantee::FewestMoves).exploring()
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

/// `astar`: A*. It finds the least cost, prefers greater g on ties, and reopens states.
#[derive(Clone, Copy, Debug)]
pub struct AStar;

impl<P: Problem> Engine<P> for AStar {
    fn about(&self) -> About {
        about("astar", Guarantee::LeastCost).informed()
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

/// `dijkstra`: uniform-cost search. It finds the least cost, whatever the heuristic says.
#[derive(Clone, Copy, Debug)]
pub struct Dijkstra;

impl<P: Problem> Engine<P> for Dijkstra {
    fn about(&self) -> About {
        about("dijkstra", Guarantee::LeastCost)
    }

    fn search(&self, problem: &P, run: &mut Run<'_, P::State>) -> Found<P::State> {
        adapt(problem, run, Order::Cost, Keeps::States, &mut |root, a| {
            a.bounded(dijkstra(root, |n| a.edges(n), |n| a.is_done(n)), &|_, g| g)
        })
    }
}

/// `idastar`: iterative-deepening A*. It finds the least cost while storing only one path, so it
/// repeats work wherever paths cross.
#[derive(Clone, Copy, Debug)]
pub struct IdaStar;

impl<P: Problem> Engine<P> for IdaStar {
    fn about(&self) -> About {
        about("idastar", Guarantee::LeastCost).informed()
    }

    fn search(&self, problem: &P, run: &mut Run<'_, P::State>) -> Found<P::State> {
        adapt(problem, run, Order::Estimate, Keeps::Path, &mut |root, a| {
            let found = idastar(root, |n| a.edges(n), |n| a.heuristic(n), |n| a.is_done(n));
            a.bounded(found, &|_, f| f)
        })
    }
}

/// `fringe`: fringe search. It finds the least cost with two lists in place of A*'s heap.
#[derive(Clone, Copy, Debug)]
pub struct Fringe;

impl<P: Problem> Engine<P> for Fringe {
    fn about(&self) -> About {
        about("fringe", Guarantee::LeastCost).informed()
    }

    fn search(&self, problem: &P, run: &mut Run<'_, P::State>) -> Found<P::State> {
        adapt(problem, run, Order::Estimate, Keeps::States, &mut |root, a| {
            fringe(root, |n| a.edges(n), |n| a.heuristic(n), |n| a.is_done(n)).map(|(path, _)| path)
        })
    }
}

/// `iddfs`: iterative-deepening depth-first search. It finds the fewest moves while storing only
/// one path.
#[derive(Clone, Copy, Debug)]
pub struct Iddfs;

impl<P: Problem> Engine<P> for Iddfs {
    fn about(&self) -> About {
        about("iddfs", Guarantee::FewestMoves)
    }

    fn search(&self, problem: &P, run: &mut Run<'_, P::State>) -> Found<P::State> {
        adapt(problem, run, Order::Depth, Keeps::Path, &mut |root, a| {
            iddfs(root.clone(), |n| a.neighbours(n), |n| a.is_done(n))
        })
    }
}

/// `dfs`: depth-first search. It finds some solution.
#[derive(Clone, Copy, Debug)]
pub struct Dfs;

impl<P: Problem> Engine<P> for Dfs {
    fn about(&self) -> About {
        about("dfs", Guarantee::None)
    }

    fn search(&self, problem: &P, run: &mut Run<'_, P::State>) -> Found<P::State> {
        adapt(problem, run, Order::Unknown, Keeps::States, &mut |root, a| {
            dfs(root.clone(), |n| a.neighbours(n), |n| a.is_done(n))
        })
    }
}
