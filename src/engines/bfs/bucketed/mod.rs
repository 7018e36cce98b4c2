//! Breadth-first search over buckets: the design behind `par-bfs`, `disk-bfs` and `cluster-bfs`.
//!
//! Plain BFS looks each successor up at once, at a random place in one large table. Here the
//! look-up is put off. States are split by hash among buckets, and a layer is made in two steps:
//!
//! 1. **Expand.** Each successor is only appended to a list for its bucket, in an *outbox*.
//! 2. **Dedup.** Each bucket drops the repeats in its lists, and the states of earlier layers.
//!
//! Equal states meet in one bucket, so buckets need nothing from each other. One can be deduplicated
//! in a core's cache, while the others lie in memory, on disk or on another machine. The three
//! engines differ only in where the buckets lie, and [`Layers`] hides that.

mod bucket;
#[cfg(feature = "cluster")]
mod cluster;
#[cfg(feature = "disk")]
mod disk;
mod memory;
mod par_bfs;
mod workers;

use std::hash::Hash;

#[cfg(feature = "cluster")]
pub use cluster::ClusterBfs;
#[cfg(feature = "disk")]
pub use disk::DiskBfs;
pub use par_bfs::ParBfs;

use super::Found;
use crate::problem::{Problem, UpToSymmetry};
use crate::run::{Budget, Halt, Run, Stop};
use crate::store::Hashed;

/// Few enough that the ends of all an outbox's lists stay in cache. It is part of the stored format.
const BUCKETS: usize = 256;

/// A place to keep the layers of a search.
trait Layers<S> {
    /// Makes the layer at `depth`, from the one before if there is one.
    fn make(&mut self, depth: usize, run: &mut Run<'_, S>) -> Result<Layer<S>, Halt>;

    /// A state of the layer before `depth` with a move to `state`, which lies at `depth`.
    fn parent(&mut self, depth: usize, state: &S, run: &mut Run<'_, S>) -> Result<Option<S>, Halt>;
}

/// What the search needs to know of a new layer.
struct Layer<S> {
    states: u64,
    /// One of its goals, if any are wanted. The choice never depends on how the work was shared.
    goal: Option<S>,
}

/// Makes layers from the depth `first` on, and puts their sizes in `run.depths`. If one holds a
/// goal, returns the path to it from the first of them.
fn search_layers<S>(layers: &mut dyn Layers<S>, first: usize, run: &mut Run<'_, S>) -> Found<S> {
    run.depths.truncate(first);
    let mut total: u64 = run.depths.iter().sum();
    let goal = loop {
        let Layer { states, goal } = layers.make(run.depths.len(), run)?;
        if states == 0 {
            return Ok(None);
        }
        run.depths.push(states);
        total += states;
        run.stats.stored = Some(total);
        if let Some(goal) = goal {
            break goal;
        }
        run.prove_moves(run.depths.len() as u64)?;
    };
    // States carry no link to a parent, which would double the size of small ones. So each
    // parent is searched for, in the layer before.
    let mut path: Vec<S> = vec![goal];
    for depth in (first + 1..run.depths.len()).rev() {
        let parent = layers.parent(depth, &path[path.len() - 1], run)?;
        path.push(parent.ok_or(Halt::BrokenLaw("a move that was made cannot be found again"))?);
    }
    path.reverse();
    Ok(Some(path))
}

/// The successors that are looked up together.
const BATCH: usize = 128;

/// Empties a batch of successors, each with its hash, into a bucket's table. Repeats are dropped.
#[inline]
fn insert_batch<S: Eq + Hash>(
    table: &mut Hashed<S>,
    batch: &mut Vec<(u64, S)>,
    budget: &Budget,
) -> Result<(), Stop> {
    let kept = table.drop_known(batch, budget, |(key, state)| (*key, state), |_, _| true, drop)?;
    batch.truncate(kept);
    for (key, state) in batch.drain(..) {
        table.intern(key, state);
    }
    Ok(())
}

fn leads_to<P: Problem>(problem: &P, from: &P::State, to: &P::State) -> bool {
    let mut is_found = false;
    problem.canonical_successors(from, |_, next| is_found |= next == *to);
    is_found
}
