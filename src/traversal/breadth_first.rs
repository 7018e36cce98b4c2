//! Breadth-first search, one layer at a time.

use std::hash::Hash;
use std::ops::Range;

use super::STARTS_AT_A_TIME;
use crate::problem::{Problem, UpToSymmetry};
use crate::run::{Aim, Budget, Level, Run, Stop};
use crate::store::{Hashed, Id, NO_PARENT, Tree, hash, reserve_huge};

/// A state that waits to be looked up: its hash, itself, and its parent.
type Successor<S> = (u64, S, Id);

/// Picks the place of one of some states, given them and their hashes.
type Find<'a, S> = &'a dyn Fn(&[S], &[u64]) -> Option<usize>;

/// How many successors are looked up together, so that their waits for memory overlap.
const BATCH: usize = 128;

/// A BFS between two layers. Ids rise with depth, so the tree is also the queue.
pub(crate) struct BreadthFirst<S> {
    pub tree: Tree<S>,
    /// By depth: the id at which that layer ends. A layer that was cut short has no entry.
    pub layer_ends: Vec<Id>,
    batch: Vec<Successor<S>>,
    /// The hashes of the states that the last batch added.
    new_keys: Vec<u64>,
    aim: Aim,
}

impl<S: Clone + Eq + Hash> BreadthFirst<S> {
    /// A search whose only layer holds the starts.
    pub fn new<P: Problem<State = S>>(problem: &P, run: &Run<'_, S>) -> Result<Self, Stop> {
        let (layer_ends, batch, new_keys) = (Vec::new(), Vec::new(), Vec::new());
        let mut search = Self { tree: Tree::new(None), layer_ends, batch, new_keys, aim: run.aim };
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
    /// a few at a time, with their hashes. If it picks one, the layer is cut short there and
    /// that state is returned.
    #[inline(never)]
    pub fn next_layer<P: Problem<State = S>>(
        &mut self,
        problem: &P,
        run: &mut Run<'_, S>,
        find: Find<'_, S>,
    ) -> Result<Option<Id>, Stop> {
        let mut frontier = self.frontier();
        while !frontier.is_empty() {
            self.expand_some(problem, run, &mut frontier, Hashed::hash_and_prefetch)?;
            let first_new = self.tree.len();
            self.store_batch(run.budget())?;
            if let Some(place) = find(&self.tree.states()[first_new..], &self.new_keys) {
                return Ok(Some((first_new + place) as Id));
            }
        }
        self.layer_ends.push(self.tree.len() as Id);
        Ok(None)
    }

    /// Expands the first few states of `frontier`, and returns their successors, hashed by `key`.
    #[inline(always)]
    pub fn expand_some<P: Problem<State = S>>(
        &mut self,
        problem: &P,
        run: &mut Run<'_, S>,
        frontier: &mut Range<Id>,
        key: impl Fn(&Hashed<S>, &S) -> u64,
    ) -> Result<&[Successor<S>], Stop> {
        // A small search takes small batches, so as not to overshoot its goal.
        let (size, level) = ((self.tree.len() / 32).clamp(1, BATCH), Level::Depth(self.depth()));
        let (Self { tree, batch, .. }, mut hashed) = (self, 0);
        let hash_all = |successors: &mut [Successor<S>]| {
            successors.iter_mut().for_each(|(hash, state, _)| *hash = key(&tree.table, state));
        };
        batch.clear();
        while batch.len() < size
            && let Some(id) = frontier.next()
        {
            let (state, before) = (&tree.table.states()[id as usize], batch.len());
            run.expand(state, level)?;
            problem.canonical_successors(state, |_, next| batch.push((0, next, id)));
            run.generated((batch.len() - before) as u64);
            // Hashing is one expansion behind: to read a state as it is being written would stall.
            hash_all(&mut batch[hashed..before]);
            hashed = before;
        }
        hash_all(&mut batch[hashed..]);
        Ok(batch)
    }

    #[inline]
    fn store_batch(&mut self, budget: &Budget) -> Result<(), Stop> {
        let Self { tree: Tree { table, parents, .. }, batch, new_keys, aim, .. } = self;
        let kept =
            table.drop_known(batch, budget, |(key, state, _)| (*key, state), |_, _| true, drop)?;
        batch.truncate(kept);
        if *aim == Aim::Solve {
            reserve_huge(parents, kept);
        }
        new_keys.clear();
        for (key, state, parent) in batch.drain(..) {
            if let (_, true) = table.intern(key, state) {
                new_keys.push(key);
                if *aim == Aim::Solve {
                    parents.push(parent);
                }
            }
        }
        Ok(())
    }
}
