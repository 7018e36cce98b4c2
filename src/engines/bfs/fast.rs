//! Breadth-first search over a table that doubles as the queue.

use std::hash::Hash;

use crate::engines::{About, Aim, Algorithm, Engine, Found, Way};
use crate::problem::{Problem, UpToSymmetry};
use crate::run::{Halt, Level, Run};
use crate::store::{Hashed, Id, NO_PARENT, hash, lineage};

/// `fast-bfs`: BFS with batched look-ups, for any problem. It finds the fewest moves.
#[derive(Clone, Copy, Debug)]
pub struct FastBfs;

impl<P: Problem> Engine<P> for FastBfs {
    fn about(&self) -> About {
        About::of(Algorithm::Bfs, Way::Fast)
    }

    fn search(&self, problem: &P, run: &mut Run<'_, P::State>) -> Found<P::State> {
        let mut tree: Tree<P::State> = Tree::new(Aim::Solve);
        let goal: Option<Id> = sweep(problem, run, &mut tree, &mut |_| true)?;
        Ok(goal.map(|goal| tree.path_to(goal)))
    }

    fn explore(
        &self,
        problem: &P,
        run: &mut Run<'_, P::State>,
        depths: &mut Vec<u64>,
    ) -> Result<(), Halt> {
        let mut count = |layer: usize| {
            depths.push(layer as u64);
            true
        };
        sweep(problem, run, &mut Tree::new(Aim::Explore), &mut count).map(drop)
    }
}

/// The successors gathered for one look-up. Small searches gather fewer, to overshoot the goal less.
const BATCH: usize = 128;

/// The states in the order of their discovery and, if a goal is wanted, the parent of each.
pub(in crate::engines) struct Tree<S> {
    pub table: Hashed<S>,
    parents: Vec<Id>,
    aim: Aim,
}

impl<S: Clone + Eq + Hash> Tree<S> {
    pub fn new(aim: Aim) -> Self {
        Self { table: Hashed::new(), parents: Vec::new(), aim }
    }

    pub fn path_to(&self, last: Id) -> Vec<S> {
        lineage(last, |id| (self.table.states()[id].clone(), self.parents[id]))
    }
}

/// Visits states layer by layer, until it meets a goal that is wanted or `on_layer`, given the size
/// of a layer, declines to go on.
pub(in crate::engines) fn sweep<P: Problem>(
    problem: &P,
    run: &mut Run<'_, P::State>,
    tree: &mut Tree<P::State>,
    on_layer: &mut dyn FnMut(usize) -> bool,
) -> Result<Option<Id>, Halt> {
    let goal = find_goal(problem, run, tree, on_layer);
    run.stored(tree.table.states().len());
    goal
}

#[inline(never)]
fn find_goal<P: Problem>(
    problem: &P,
    run: &mut Run<'_, P::State>,
    Tree { table, parents, aim }: &mut Tree<P::State>,
    on_layer: &mut dyn FnMut(usize) -> bool,
) -> Result<Option<Id>, Halt> {
    let mut batch: Vec<(u64, P::State, Id)> = Vec::new();
    for start in problem.canonical_starts() {
        batch.push((hash(&start), start, NO_PARENT));
    }
    let (mut next, mut layer_end, mut layers) = (0, 0, 0);
    loop {
        let kept = table.sift(
            &mut batch,
            run.budget(),
            |(key, state, _)| (*key, state),
            |_, _| true,
            drop,
        )?;
        batch.truncate(kept);
        for (key, state, parent) in batch.drain(..) {
            let (id, is_new) = table.intern(key, state);
            if is_new && *aim == Aim::Solve {
                parents.push(parent);
                if problem.is_goal(&table.states()[id as usize]) {
                    return Ok(Some(id));
                }
            }
        }
        if next == layer_end {
            layer_end = table.states().len();
            if next == layer_end || !on_layer(layer_end - next) {
                return Ok(None);
            }
            layers += 1;
            run.prove_moves(layers)?;
        }
        while next < layer_end && batch.len() < (next / 16).clamp(1, BATCH) {
            let state = &table.states()[next];
            run.expand(state, Level::Depth(layers - 1))?;
            let before = batch.len();
            problem.canonical_successors(state, |_, successor| {
                batch.push((table.announce(&successor), successor, next as Id))
            });
            run.generated((batch.len() - before) as u64);
            next += 1;
        }
    }
}
