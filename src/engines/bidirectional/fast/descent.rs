//! Iterative deepening from the start's frontier to the table round the goals, in no more memory.
//!
//! The table serves as a heuristic: a state that is not in it is at least its radius from a goal.

use std::collections::BTreeSet;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::ends::{Best, Ends, Side, join};
use crate::engines::parallel_dfs::{Pass, Share, WORTH_SHARING, Work, Worker};
use crate::problem::{Cost, DEAD_END, Problem, UpToSymmetry};
use crate::run::{Level, Run, Stop, lock};
use crate::store::{Filter, Id, hash};

/// How many successors are looked up together.
const BATCH: usize = 128;

/// The states of the frontier that a thread takes at a time.
const ROOTS: usize = 32;

/// A search that has expanded each state this many times, on average, has no prospect of ending.
const FUTILE_REPEATS: f64 = 256.0;

/// One iteration, as the threads share it.
pub(in crate::engines) struct Descent<S> {
    start: Side<S>,
    goal: Side<S>,
    /// Of the goals' table.
    filter: Filter,
    /// How far from a goal a state must be, at least, to be worth expanding.
    gap: Cost,
    bound: Cost,
    /// The best solution that lies beyond the bound.
    best: Mutex<Best<S>>,
    expanded: DistinctCount,
}

pub(super) fn search<P: Problem>(
    problem: &P,
    run: &mut Run<'_, P::State>,
    Ends { start, goal, best, .. }: Ends<P::State>,
    share: Option<Share<P, Descent<P::State>, P::State>>,
) -> Result<Option<Vec<P::State>>, Stop> {
    let filter = Filter::of(goal.tree.states());
    let gap = goal.radius + Cost::from(problem.has_equal_costs());
    let (bound, mut last_size) = (sum(start.radius, gap), start.frontier().len() as u64);
    let mut descent = Descent {
        start,
        goal,
        filter,
        gap,
        bound,
        best: Mutex::new(best),
        expanded: DistinctCount::new(),
    };
    let share = share.filter(|_| run.budget().threads() > 1 && !run.is_observed());
    let work: Work<P, _, _> = |problem, descent, worker| descend(problem, descent, worker);
    let at_first = run.stats.expanded;
    loop {
        let best = lock(&descent.best).take_if(|(cost, _)| *cost <= descent.bound);
        if best.is_some() || descent.bound == DEAD_END {
            return Ok(best.map(|(_, path)| path));
        }
        if problem.has_equal_costs() {
            run.prove_moves(descent.bound)?;
        } else {
            run.prove(descent.bound)?;
        }
        let before = run.stats.expanded;
        if (before - at_first) as f64 > FUTILE_REPEATS * descent.expanded.distinct() {
            return Err(Stop::MaxMemory);
        }
        let pass = match share {
            Some(share) if last_size >= WORTH_SHARING => share(problem, &descent, 0, work, run)?,
            _ => descend(problem, &descent, run)?,
        };
        match pass {
            Pass::Solved(path) => return Ok(Some(path)),
            Pass::Beyond(bound) => {
                (descent.bound, last_size) = (bound, run.stats.expanded - before)
            }
        }
    }
}

/// Stays below `DEAD_END`, so that a path whose cost overflows is still found.
#[inline]
fn sum(a: Cost, b: Cost) -> Cost {
    a.saturating_add(b).min(DEAD_END - 1)
}

struct Node<S> {
    key: u64,
    state: S,
    g: Cost,
    /// Its parent's place in the batch above, or its own id if it is on the start's frontier.
    parent: usize,
}

/// States at one depth, and how many of them have been expanded.
struct Batch<S> {
    nodes: Vec<Node<S>>,
    done: usize,
}

/// The nodes from one in the last batch up to the start's frontier.
fn ancestry<S>(stack: &[Batch<S>], place: usize) -> impl Iterator<Item = &Node<S>> {
    stack.iter().rev().scan(place, |place, batch| {
        let node = &batch.nodes[*place];
        *place = node.parent;
        Some(node)
    })
}

/// Searches depth first within the bound. It goes down a batch of states at a time, so that their
/// look-ups overlap.
fn descend<P: Problem>(
    problem: &P,
    descent: &Descent<P::State>,
    worker: &mut impl Worker<P::State>,
) -> Result<Pass<P::State>, Stop> {
    let Descent { start, goal, filter, gap, bound, .. } = descent;
    let (mut stack, mut beyond) = (Vec::<Batch<P::State>>::new(), DEAD_END);
    let (mut roots, mut nodes) = (start.frontier().step_by(ROOTS), Vec::new());
    let mut is_within = |g| {
        let f = sum(g, *gap);
        beyond = beyond.min(if f > *bound { f } else { DEAD_END });
        f <= *bound
    };
    loop {
        match stack.last_mut() {
            None => {
                let Some(first) = roots.find(|_| worker.enters(0)) else { break };
                for parent in first..start.tree.len().min(first + ROOTS) {
                    let (state, g) = (&start.tree.states()[parent], start.distance(parent as Id));
                    if g >= start.radius && is_within(g) {
                        nodes.push(Node { key: hash(state), state: state.clone(), g, parent });
                    }
                }
            }
            Some(batch) if batch.done == batch.nodes.len() => drop(stack.pop()),
            Some(batch) => {
                expand(problem, descent, batch, &mut nodes, worker)?;
                for (node, far) in
                    filter.hits(&goal.tree.table, &nodes, |node| (node.key, &node.state))
                {
                    if let Some(path) = descent.meet(&stack, node, far) {
                        return Ok(Pass::Solved(path));
                    }
                }
                nodes.retain(|node| is_within(node.g));
                nodes.iter().for_each(|node| start.tree.table.prefetch(node.key));
                nodes.retain(|node| descent.is_new(&stack, node));
            }
        }
        if !nodes.is_empty() {
            stack.push(Batch { nodes: std::mem::take(&mut nodes), done: 0 });
        }
    }
    Ok(Pass::Beyond(beyond))
}

/// Fills `nodes` with the successors of the next few states of `batch`.
#[inline]
fn expand<P: Problem>(
    problem: &P,
    descent: &Descent<P::State>,
    batch: &mut Batch<P::State>,
    nodes: &mut Vec<Node<P::State>>,
    worker: &mut impl Worker<P::State>,
) -> Result<(), Stop> {
    let counts_moves = problem.has_equal_costs();
    while nodes.len() < BATCH
        && let Some(from) = batch.nodes.get(batch.done)
    {
        worker.expand(Level::Unknown, || from.state.clone())?;
        descent.expanded.count(from.key);
        problem.canonical_successors(&from.state, |step, state| {
            let cost = if counts_moves { 1 } else { problem.cost(&from.state, &step) };
            nodes.push(Node { key: 0, state, g: from.g.saturating_add(cost), parent: batch.done });
        });
        batch.done += 1;
    }
    worker.generated(nodes.len() as u64);
    nodes.iter_mut().for_each(|node| node.key = descent.filter.hash_and_prefetch(&node.state));
    Ok(())
}

impl<S: Clone + Eq + std::hash::Hash> Descent<S> {
    /// Whether neither the start's table nor the way down has reached this state as cheaply.
    #[inline]
    fn is_new(&self, stack: &[Batch<S>], node: &Node<S>) -> bool {
        let known = self.start.tree.table.find(node.key, &node.state);
        known.is_none_or(|id| node.g < self.start.distance(id))
            && !ancestry(stack, node.parent)
                .any(|above| above.key == node.key && above.state == node.state)
    }

    /// Returns the path through `node`, which is `far` in the goals' table, if it is within the
    /// bound. If not, keeps it if it is the best so far.
    #[cold]
    fn meet(&self, stack: &[Batch<S>], node: &Node<S>, far: Id) -> Option<Vec<S>> {
        let path = || {
            let mut way_down = Vec::from_iter(ancestry(stack, node.parent));
            let mut path = way_down
                .pop()
                .map_or(Vec::new(), |root| self.start.tree.path_to(root.parent as Id));
            path.extend(way_down.iter().rev().map(|node| node.state.clone()));
            join(path, &self.goal.tree, far)
        };
        let total = sum(node.g, self.goal.distance(far));
        if total <= self.bound {
            return Some(path());
        }
        let mut best = lock(&self.best);
        if best.as_ref().is_none_or(|(least, _)| total < *least) {
            *best = Some((total, path()));
        }
        None
    }
}

/// Estimates how many distinct states it has been shown, from the least of their hashes: the more
/// states, the closer to 0 those lie.
struct DistinctCount {
    least: Mutex<BTreeSet<u64>>,
    /// No greater hash is among the least.
    threshold: AtomicU64,
}

impl DistinctCount {
    const SAMPLE: usize = 64;

    fn new() -> Self {
        Self { least: Mutex::default(), threshold: AtomicU64::new(u64::MAX) }
    }

    #[inline]
    fn count(&self, key: u64) {
        if key < self.threshold.load(Relaxed) {
            self.sample(key);
        }
    }

    #[cold]
    fn sample(&self, key: u64) {
        let mut least = lock(&self.least);
        least.insert(key);
        if least.len() > Self::SAMPLE
            && let Some(greatest) = least.pop_last()
        {
            self.threshold.store(greatest, Relaxed);
        }
    }

    fn distinct(&self) -> f64 {
        lock(&self.least).len() as f64 * u64::MAX as f64 / self.threshold.load(Relaxed) as f64
    }
}
