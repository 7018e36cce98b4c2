//! Layers in memory.

use std::hash::Hash;
use std::ops::Range;

use super::bucket::{Bucket, Stale};
use super::workers::{WORTH_SHARING, Workers};
use super::{BATCH, BUCKETS, Layer, Layers, insert_batch, leads_to};
use crate::problem::{Problem, UpToSymmetry};
use crate::run::{Aim, Halt, Instant, Level, Run, Stop};
use crate::store::{hash, prefetch_ahead};

/// A round is cut into this many parts for each thread, so that none waits long for another.
const PARTS: usize = 8;

/// A smaller part would have too few successors for each bucket.
const LEAST_PART: usize = 512;

/// A round may always generate this many bytes of successors.
const LEAST_ROUND: usize = 4 << 20;

/// Whether a layer of this many states is worth sharing. The work that a state takes is guessed from
/// its size. Timing it would make the path that is found depend on the machine.
pub fn is_wide<S>(states: usize) -> bool {
    states >= ((64 << 10) / size_of::<S>().max(4)).max(WORTH_SHARING as usize)
}

/// A bucket's table uses the high and the low bits of a hash, so the middle ones choose the bucket.
#[inline]
fn bucket_of(key: u64) -> usize {
    (key >> 32) as usize % BUCKETS
}

/// The successors of one part of a layer, by bucket. A bucket reads the outboxes in turn, and so
/// gets its states in the same order however the work was shared.
type Outbox<S> = Box<[Vec<S>; BUCKETS]>;

/// Where a layer lies: buckets, each with the indices of its states. A state's *position* is its
/// number in the whole layer.
type LayerIndex = Vec<(usize, Range<usize>)>;

pub struct InMemory<'a, P: Problem> {
    problem: &'a P,
    stale: Stale,
    workers: Workers,
    buckets: Vec<Bucket<P::State>>,
    outboxes: Vec<Outbox<P::State>>,
    latest: Option<LayerIndex>,
    /// The layers before the latest, if a path is wanted.
    earlier: Vec<LayerIndex>,
}

impl<'a, P: Problem<State: Send + Sync> + Sync> InMemory<'a, P> {
    /// Takes over a search at `layer`, which comes after those counted in `run.depths`. Its
    /// successors may repeat the `known` states.
    pub fn new(
        problem: &'a P,
        known: &[P::State],
        layer: &[P::State],
        run: &Run<'_, P::State>,
    ) -> Result<Self, Stop> {
        let (depth, budget) = (run.depths.len(), run.budget());
        budget.reserve_if_large(2 * size_of_val(known))?;
        let mut lists: Vec<Vec<P::State>> = vec![Vec::new(); BUCKETS];
        known.iter().for_each(|state| lists[bucket_of(hash(state))].push(state.clone()));
        let sizes: Vec<usize> = lists.iter().map(Vec::len).collect();
        layer.iter().for_each(|state| lists[bucket_of(hash(state))].push(state.clone()));
        let bucket = |(states, known)| Bucket::new(states, known, depth, budget);
        Ok(Self {
            problem,
            stale: match (problem.can_undo_moves(), run.aim) {
                (false, _) => Stale::Kept,
                (true, Aim::Solve) => Stale::Archived,
                (true, Aim::Explore) => Stale::Dropped,
            },
            workers: Workers::new(budget.threads()),
            buckets: lists.into_iter().zip(sizes).map(bucket).collect::<Result<_, _>>()?,
            outboxes: Vec::new(),
            latest: None,
            earlier: Vec::new(),
        })
    }

    /// Makes the layer after a narrow one, on one thread and with no outbox. Returns the buckets
    /// that got any successors.
    fn after_narrow(
        &mut self,
        layer: &LayerIndex,
        depth: usize,
        run: &mut Run<'_, P::State>,
    ) -> Result<Vec<usize>, Halt> {
        let mut successors = Vec::with_capacity(4 * size(layer));
        let buckets: &[Bucket<P::State>] = &self.buckets;
        for state in
            layer.iter().flat_map(|(number, indices)| buckets[*number].states(indices.clone()))
        {
            run.expand(state, Level::Depth(depth as u64 - 1))?;
            let before = successors.len();
            self.problem.canonical_successors(state, |_, next| {
                let key = hash(&next);
                buckets[bucket_of(key)].table.prefetch(key);
                successors.push((key, next));
            });
            run.generated((successors.len() - before) as u64);
        }
        let mut is_touched: [bool; BUCKETS] = [false; BUCKETS];
        successors.iter().for_each(|&(key, _)| is_touched[bucket_of(key)] = true);
        let touched: Vec<usize> = (0..BUCKETS).filter(|&number| is_touched[number]).collect();
        for &number in &touched {
            let bucket: &mut Bucket<P::State> = &mut self.buckets[number];
            bucket.begin_layer(depth, self.stale, run.budget())?;
            bucket.set_parent_hint(bucket.end(), 0);
        }
        for (key, state) in successors {
            let bucket: &mut Bucket<P::State> = &mut self.buckets[bucket_of(key)];
            bucket.table.make_room(1, run.budget())?;
            let (id, is_new) = bucket.table.intern(key, state);
            let state: &P::State = &bucket.table.states()[id as usize];
            if run.aim == Aim::Solve && is_new && self.problem.is_goal(state) {
                bucket.goal.get_or_insert_with(|| state.clone());
            }
        }
        Ok(touched)
    }

    /// Makes the layer after a wide one. It expands and deduplicates in rounds, so that the outboxes
    /// never hold a whole layer's successors.
    fn after_wide(
        &mut self,
        layer: &LayerIndex,
        depth: usize,
        run: &mut Run<'_, P::State>,
    ) -> Result<(), Halt> {
        let (mut done, width) = (0, size(layer));
        // A goal ends the layer early. Rounds do not depend on the thread count, so nor does the goal.
        while done < width && self.buckets.iter().all(|bucket| bucket.goal.is_none()) {
            // Each round reads every table into the cache, so larger tables call for larger rounds.
            let known: usize = self.buckets.iter().map(|bucket| bucket.table.states().len()).sum();
            let limit = if self.stale == Stale::Kept { known / 4 } else { known };
            let limit = limit.max(LEAST_ROUND / size_of::<P::State>().max(1));
            let branching = run.stats.generated.div_ceil(run.stats.expanded.max(1));
            let rounds = (width - done).div_ceil((limit / branching.max(1) as usize).max(1));
            let round = done..done + (width - done).div_ceil(rounds);
            done = round.end;
            let parts = self.expand(layer, round, depth - 1, run)?;
            self.dedup(&parts, depth, run)?;
        }
        Ok(())
    }

    /// Fills an outbox from each part of `round`, and returns the positions where the parts begin.
    fn expand(
        &mut self,
        layer: &LayerIndex,
        round: Range<usize>,
        depth: usize,
        run: &mut Run<'_, P::State>,
    ) -> Result<Vec<usize>, Halt> {
        let threads = self.workers.count_to_expand(round.len() as u64, run);
        let size = round.len().div_ceil(threads * PARTS).max(LEAST_PART);
        let parts: Vec<usize> = round.clone().step_by(size).collect();
        let outbox = || Box::new([const { Vec::new() }; BUCKETS]);
        self.outboxes.resize_with(parts.len().max(self.outboxes.len()), outbox);
        let (problem, buckets) = (self.problem, &self.buckets);
        let jobs = parts.iter().zip(&mut self.outboxes);
        self.workers.share(run, &mut vec![(); threads], jobs, |(), (&start, outbox), run| {
            for states in states_at(buckets, layer, start..round.end.min(start + size)) {
                for state in states {
                    run.expand(state, Level::Depth(depth as u64))?;
                    problem.canonical_successors(state, |_, next| {
                        let list = &mut outbox[bucket_of(hash(&next))];
                        list.push(next);
                        prefetch_ahead(list);
                    });
                }
            }
            run.generated(outbox.iter().map(|list| list.len() as u64).sum());
            Ok(())
        })?;
        Ok(parts)
    }

    /// Moves the new states from the outboxes of `parts` into the buckets, as the layer at `depth`.
    fn dedup(
        &mut self,
        parts: &[usize],
        depth: usize,
        run: &mut Run<'_, P::State>,
    ) -> Result<(), Halt> {
        let (problem, aim, stale) = (self.problem, run.aim, self.stale);
        let mut outboxes: Vec<_> =
            self.outboxes[..parts.len()].iter_mut().map(|outbox| outbox.iter_mut()).collect();
        // Regroup the lists by bucket, so that a thread can take all of one bucket's.
        let mut lists = Vec::with_capacity(BUCKETS * parts.len());
        (0..BUCKETS).for_each(|_| lists.extend(outboxes.iter_mut().filter_map(Iterator::next)));
        let threads: usize =
            self.workers.count_for(lists.iter().map(|list| list.len() as u64).sum());
        let jobs = self.buckets.iter_mut().zip(lists.chunks_mut(parts.len()));
        self.workers.share(run, &mut vec![(); threads], jobs, |(), (bucket, lists), run| {
            if bucket.layer(depth).is_none() {
                bucket.begin_layer(depth, stale, run.budget())?;
            }
            let (first, mut batch) = (bucket.end(), Vec::with_capacity(BATCH));
            for (list, &part) in lists.iter_mut().zip(parts) {
                if aim == Aim::Solve && batch.is_empty() {
                    bucket.set_parent_hint(bucket.end(), part);
                }
                for state in list.drain(..) {
                    batch.push((bucket.table.hash_and_prefetch(&state), state));
                    if batch.len() == BATCH {
                        insert_batch(&mut bucket.table, &mut batch, run.budget())?;
                        if aim == Aim::Solve {
                            bucket.set_parent_hint(bucket.end(), part);
                        }
                    }
                }
            }
            insert_batch(&mut bucket.table, &mut batch, run.budget())?;
            if aim == Aim::Solve && bucket.goal.is_none() {
                let new = bucket.states(first..bucket.end());
                bucket.goal = new.iter().find(|state| problem.is_goal(state)).cloned();
            }
            Ok(())
        })
    }
}

impl<P: Problem<State: Send + Sync> + Sync> Layers<P::State> for InMemory<'_, P> {
    fn make(&mut self, depth: usize, run: &mut Run<'_, P::State>) -> Result<Layer<P::State>, Halt> {
        let mut touched: Option<Vec<usize>> = None;
        if let Some(before) = self.latest.take() {
            if !is_wide::<P::State>(size(&before)) {
                touched = Some(self.after_narrow(&before, depth, run)?);
            } else {
                self.after_wide(&before, depth, run)?;
            }
            self.earlier.extend((run.aim == Aim::Solve).then_some(before));
        }
        let touched: Vec<usize> = touched.unwrap_or_else(|| (0..BUCKETS).collect());
        let mut layer = Vec::with_capacity(touched.len());
        for number in touched {
            let indices = self.buckets[number].layer(depth).filter(|indices| !indices.is_empty());
            layer.extend(indices.map(|indices| (number, indices)));
        }
        let goal = layer.iter().find_map(|&(number, _)| self.buckets[number].goal.take());
        Ok(Layer { states: size(self.latest.insert(layer)) as u64, goal })
    }

    fn parent(
        &mut self,
        _: usize,
        state: &P::State,
        run: &mut Run<'_, P::State>,
    ) -> Result<Option<P::State>, Halt> {
        run.budget().check_clock(Instant::now())?;
        let layer = std::mem::replace(&mut self.latest, self.earlier.pop());
        let number = bucket_of(hash(state));
        let bucket: &Bucket<P::State> = &self.buckets[number];
        let parent = || {
            let (_, indices) = layer?.into_iter().find(|part| part.0 == number)?;
            let offset = bucket.states(indices.clone()).iter().position(|s| s == state)?;
            let rest = bucket.parent_hint(indices.start + offset)..usize::MAX;
            let mut rest = states_at(&self.buckets, self.latest.as_ref()?, rest).flatten();
            rest.find(|from| leads_to(self.problem, from, state)).cloned()
        };
        Ok(parent())
    }
}

fn size(layer: &LayerIndex) -> usize {
    layer.iter().map(|(_, indices)| indices.len()).sum()
}

/// The states at some positions of a layer.
fn states_at<'a, S: Eq + Hash>(
    buckets: &'a [Bucket<S>],
    layer: &'a LayerIndex,
    positions: Range<usize>,
) -> impl Iterator<Item = &'a [S]> {
    let mut passed: usize = 0;
    layer.iter().filter_map(move |(number, indices)| {
        let index = |n: usize| indices.start + n.saturating_sub(passed).min(indices.len());
        let common = index(positions.start)..index(positions.end);
        passed += indices.len();
        (!common.is_empty()).then(|| buckets[*number].states(common))
    })
}
