//! Breadth-first search, one layer at a time.

use std::hash::Hash;
use std::ops::Range;

use super::STARTS_AT_A_TIME;
use crate::problem::{Problem, UpToSymmetry};
use crate::run::{Aim, Budget, Level, Run, Stop};
use crate::store::{Id, NO_PARENT, Tree, hash, reserve_huge};

/// A state that waits to be looked up: its hash, itself, and its parent.
type Successor<S> = (u64, S, Id);

/// How many successors are looked up together, so that their waits for memory overlap.
const BATCH: usize = 128;

/// A BFS between two layers. Ids rise with depth, so the tree is also the queue.
pub(crate) struct BreadthFirst<S> {
    pub tree: Tree<S>,
    /// By depth: the id at which that layer ends. A layer that was cut short has no entry.
    pub layer_ends: Vec<Id>,
    batch: Vec<Successor<S>>,
    aim: Aim,
}

impl<S: Clone + Eq + Hash> BreadthFirst<S> {
    /// A search whose only layer holds the starts.
    pub fn new<P: Problem<State = S>>(problem: &P, run: &Run<'_, S>) -> Result<Self, Stop> {
        let mut search =
            Self { tree: Tree::new(), layer_ends: Vec::new(), batch: Vec::new(), aim: run.aim };
        for start in problem.canonical_starts() {
            search.batch.push((hash(&start), start, NO_PARENT));
            if search.batch.len() == STARTS_AT_A_TIME {
                run.budget().check()?;
                search.store_batch(run.budget())?;
            }
        }
        search.store_batch(run.budget())?;
        search.layer_ends.push(search.tree.len() as Id);
        Ok(search)
    }

    /// The depth of the last whole layer.
    #[inline]
    pub fn depth(&self) -> u64 {
        self.layer_ends.len() as u64 - 1
    }

    /// The ids of the layer at `depth`.
    #[inline]
    pub fn layer(&self, depth: u64) -> Range<Id> {
        let before = self.layer_ends.get((depth as usize).wrapping_sub(1));
        before.copied().unwrap_or(0)..self.layer_ends[depth as usize]
    }

    /// The ids of the last whole layer, which is the next to be expanded.
    #[inline]
    pub fn frontier(&self) -> Range<Id> {
        self.layer(self.depth())
    }

    /// Expands the frontier, and stores the new states as the next layer. They are shown to `find`
    /// a few at a time. If it picks one, the layer is cut short there and that state is returned.
    #[inline(never)]
    pub fn next_layer<P: Problem<State = S>>(
        &mut self,
        problem: &P,
        run: &mut Run<'_, S>,
        find: &dyn Fn(&[S]) -> Option<usize>,
    ) -> Result<Option<Id>, Stop> {
        let mut frontier = self.frontier();
        while !frontier.is_empty() {
            self.expand_some(problem, run, &mut frontier)?;
            for (key, state, _) in &mut self.batch {
                *key = self.tree.table.hash_and_prefetch(state);
            }
            let first_new = self.tree.len();
            self.store_batch(run.budget())?;
            if let Some(place) = find(&self.tree.states()[first_new..]) {
                return Ok(Some((first_new + place) as Id));
            }
        }
        self.layer_ends.push(self.tree.len() as Id);
        Ok(None)
    }

    /// Expands the first few states of `frontier`, and returns their successors for the caller to
    /// hash. To hash a state just as its bytes are being written would stall the processor.
    #[inline(always)]
    pub fn expand_some<P: Problem<State = S>>(
        &mut self,
        problem: &P,
        run: &mut Run<'_, S>,
        frontier: &mut Range<Id>,
    ) -> Result<&mut [Successor<S>], Stop> {
        // A small search takes small batches, so as not to overshoot its goal.
        let (size, level) = ((self.tree.len() / 32).clamp(1, BATCH), Level::Depth(self.depth()));
        self.batch.clear();
        while self.batch.len() < size
            && let Some(id) = frontier.next()
        {
            let (state, before) = (self.tree.state(id), self.batch.len());
            run.expand(state, level)?;
            problem.canonical_successors(state, |_, next| self.batch.push((0, next, id)));
            run.generated((self.batch.len() - before) as u64);
        }
        Ok(&mut self.batch)
    }

    #[inline]
    fn store_batch(&mut self, budget: &Budget) -> Result<(), Stop> {
        let Self { tree: Tree { table, parents }, batch, aim, .. } = self;
        let kept =
            table.drop_known(batch, budget, |(key, state, _)| (*key, state), |_, _| true, drop)?;
        batch.truncate(kept);
        if *aim == Aim::Solve {
            reserve_huge(parents, kept);
        }
        for (key, state, parent) in batch.drain(..) {
            let (_, is_new) = table.intern(key, state);
            if is_new && *aim == Aim::Solve {
                parents.push(parent);
            }
        }
        Ok(())
    }
}
