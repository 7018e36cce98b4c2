//! Breadth-first search over a table that doubles as the queue.

use super::{About, Engine, Found, Guarantee};
use crate::problem::{Problem, UpToSymmetry};
use crate::run::{Halt, Level, Run};
use crate::store::{Hashed, Id, NO_PARENT, hash, lineage};

/// `fast-bfs`: BFS with batched look-ups, for any problem. It finds the fewest moves.
#[derive(Clone, Copy, Debug)]
pub struct FastBfs;

impl<P: Problem> Engine<P> for FastBfs {
    fn about(&self) -> About {
        About::ours("fast-bfs", Guarantee::FewestMoves).exploring()
    }

    fn search(&self, problem: &P, run: &mut Run<'_, P::State>) -> Found<P::State> {
        let (mut table, mut parents) = (Hashed::new(), Vec::new());
        let is_goal = |state: &P::State, parent| {
            parents.push(parent);
            problem.is_goal(state)
        };
        let goal = sweep(problem, run, &mut table, is_goal, |_| true);
        run.stored(table.states().len());
        let state = |id| table.states()[id as usize].clone();
        Ok(goal?.map(|goal| lineage(goal, |id| parents[id as usize]).map(state).collect()))
    }

    fn explore(
        &self,
        problem: &P,
        run: &mut Run<'_, P::State>,
        depths: &mut Vec<u64>,
    ) -> Result<(), Halt> {
        let mut table = Hashed::new();
        let count = |layer: usize| {
            depths.push(layer as u64);
            true
        };
        let end = sweep(problem, run, &mut table, |_, _| false, count);
        run.stored(table.states().len());
        end.map(drop)
    }
}

/// The successors gathered for one look-up. Small searches gather fewer, to overshoot the goal less.
const BATCH: usize = 128;

/// Visits states layer by layer, until `is_wanted` accepts a new state, given with its parent, or
/// `on_layer`, given the size of a layer, declines to go on.
pub(super) fn sweep<P: Problem>(
    problem: &P,
    run: &mut Run<'_, P::State>,
    table: &mut Hashed<P::State>,
    mut is_wanted: impl FnMut(&P::State, Id) -> bool,
    mut on_layer: impl FnMut(usize) -> bool,
) -> Result<Option<Id>, Halt> {
    let mut batch: Vec<_> =
        problem.canonical_starts().map(|start| (hash(&start), start, NO_PARENT)).collect();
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
            if is_new && is_wanted(&table.states()[id as usize], parent) {
                return Ok(Some(id));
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
