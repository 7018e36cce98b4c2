//! Layers in memory.

use std::hash::Hash;
use std::ops::Range;

use super::bucket::{Bucket, Stale};
use super::crew::{Crew, WORTH_SHARING};
use super::{BATCH, BUCKETS, Layer, Layers, admit, leads_to};
use crate::engines::Aim;
use crate::problem::{Problem, UpToSymmetry};
use crate::run::{Budget, Halt, Instant, Level, Run, Stop};
use crate::store::{hash, prefetch_ahead};

/// A round is cut into this many parts for each thread, so that none waits long for another.
const PARTS: usize = 8;

/// A smaller part would have too little mail for each bucket.
const LEAST_PART: usize = 512;

/// A round may always make this much mail, in bytes.
const LEAST_MAIL: usize = 4 << 20;

/// Whether a layer of this many states is worth sharing. The work that a state takes is guessed from
/// its size. A clock would make the path depend on the machine.
pub fn is_wide<S>(states: usize) -> bool {
    states >= ((64 << 10) / size_of::<S>().max(4)).max(WORTH_SHARING as usize)
}

/// The high bits of a hash choose the slot and the low ones tag it, so these are from the middle.
#[inline]
fn bucket_of(key: u64) -> usize {
    (key >> 32) as usize % BUCKETS
}

/// The successors of one part of a layer, by bucket. Buckets read their mail part by part, and so
/// get it in the same order however the work was shared.
type Outbox<S> = Box<[Vec<S>; BUCKETS]>;

/// A layer: buckets, each with the places of its states. A state's *position* is its number in it.
type Shares = Vec<(usize, Range<usize>)>;

pub struct InMemory<'a, P: Problem> {
    problem: &'a P,
    aim: Aim,
    stale: Stale,
    crew: Crew,
    buckets: Vec<Bucket<P::State>>,
    outboxes: Vec<Outbox<P::State>>,
    latest: Option<Shares>,
    /// The layers before the latest, if a path is wanted.
    earlier: Vec<Shares>,
}

impl<'a, P: Problem<State: Send + Sync> + Sync> InMemory<'a, P> {
    /// Takes over a search at `layer`, with the `known` states that its successors may repeat.
    pub fn new(
        problem: &'a P,
        aim: Aim,
        known: &[P::State],
        (depth, layer): (usize, &[P::State]),
        budget: &Budget,
    ) -> Result<Self, Stop> {
        budget.reserve_if_large(2 * size_of_val(known))?;
        let mut lists: Vec<Vec<P::State>> = vec![Vec::new(); BUCKETS];
        known.iter().for_each(|state| lists[bucket_of(hash(state))].push(state.clone()));
        let sizes: Vec<usize> = lists.iter().map(Vec::len).collect();
        layer.iter().for_each(|state| lists[bucket_of(hash(state))].push(state.clone()));
        let bucket = |(states, known)| Bucket::new(states, known, depth, budget);
        Ok(Self {
            problem,
            aim,
            stale: match (problem.can_undo_moves(), aim) {
                (false, _) => Stale::Kept,
                (true, Aim::Solve) => Stale::Archived,
                (true, Aim::Explore) => Stale::Dropped,
            },
            crew: Crew::new(budget.threads()),
            buckets: lists.into_iter().zip(sizes).map(bucket).collect::<Result<_, _>>()?,
            outboxes: Vec::new(),
            latest: None,
            earlier: Vec::new(),
        })
    }

    /// Follows a narrow layer on one thread, with no mail. Returns the buckets that it touched.
    fn follow_narrow(
        &mut self,
        layer: &Shares,
        depth: usize,
        run: &mut Run<'_, P::State>,
    ) -> Result<Vec<usize>, Halt> {
        let mut successors: Vec<(u64, P::State)> = Vec::with_capacity(4 * size(layer));
        let buckets: &[Bucket<P::State>] = &self.buckets;
        for state in
            layer.iter().flat_map(|(number, places)| buckets[*number].states(places.clone()))
        {
            run.expand(state, Level::Depth(depth as u64 - 1))?;
            let before: usize = successors.len();
            self.problem.canonical_successors(state, |_, next| {
                let key: u64 = hash(&next);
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
            bucket.set_origin(bucket.end(), 0);
        }
        for (key, state) in successors {
            let bucket: &mut Bucket<P::State> = &mut self.buckets[bucket_of(key)];
            bucket.table.make_room(1, run.budget())?;
            let (id, is_new) = bucket.table.intern(key, state);
            let state: &P::State = &bucket.table.states()[id as usize];
            if self.aim == Aim::Solve && is_new && self.problem.is_goal(state) {
                bucket.goal.get_or_insert_with(|| state.clone());
            }
        }
        Ok(touched)
    }

    /// Follows a wide layer in rounds, each of which sifts its mail before there is too much of it.
    fn follow_wide(
        &mut self,
        layer: &Shares,
        depth: usize,
        run: &mut Run<'_, P::State>,
    ) -> Result<(), Halt> {
        let (mut done, width) = (0, size(layer));
        // A goal ends the layer early. Rounds do not depend on the threads, and so neither does that.
        while done < width && self.buckets.iter().all(|bucket| bucket.goal.is_none()) {
            // A round draws every table through the cache, which enough mail must pay for.
            let known: usize = self.buckets.iter().map(|bucket| bucket.table.states().len()).sum();
            let mail: usize = if self.stale == Stale::Kept { known / 4 } else { known };
            let mail: usize = mail.max(LEAST_MAIL / size_of::<P::State>().max(1));
            let branching: u64 = run.stats.generated.div_ceil(run.stats.expanded.max(1));
            let rounds: usize = (width - done).div_ceil((mail / branching.max(1) as usize).max(1));
            let round: Range<usize> = done..done + (width - done).div_ceil(rounds);
            done = round.end;
            let parts: Vec<usize> = self.expand(layer, round, depth - 1, run)?;
            self.sift(&parts, depth, run)?;
        }
        Ok(())
    }

    /// Fills an outbox from each part of `round`, and returns the positions where the parts begin.
    fn expand(
        &mut self,
        layer: &Shares,
        round: Range<usize>,
        depth: usize,
        run: &mut Run<'_, P::State>,
    ) -> Result<Vec<usize>, Halt> {
        let threads: usize = self.crew.size_to_expand(round.len() as u64, run);
        let size: usize = round.len().div_ceil(threads * PARTS).max(LEAST_PART);
        let parts: Vec<usize> = round.clone().step_by(size).collect();
        let outbox = || Box::new([const { Vec::new() }; BUCKETS]);
        self.outboxes.resize_with(parts.len().max(self.outboxes.len()), outbox);
        let (problem, buckets) = (self.problem, &self.buckets);
        let jobs = parts.iter().zip(&mut self.outboxes);
        self.crew.share(run, &mut vec![(); threads], jobs, |(), (&start, outbox), run| {
            for states in stretch(buckets, layer, start..round.end.min(start + size)) {
                for state in states {
                    run.expand(state, Level::Depth(depth as u64))?;
                    problem.canonical_successors(state, |_, next| {
                        let mail: &mut Vec<P::State> = &mut outbox[bucket_of(hash(&next))];
                        mail.push(next);
                        prefetch_ahead(mail);
                    });
                }
            }
            run.generated(outbox.iter().map(|mail| mail.len() as u64).sum());
            Ok(())
        })?;
        Ok(parts)
    }

    /// Has each bucket take in its mail from `parts`, for the layer at `depth`.
    fn sift(
        &mut self,
        parts: &[usize],
        depth: usize,
        run: &mut Run<'_, P::State>,
    ) -> Result<(), Halt> {
        let (problem, aim, stale) = (self.problem, self.aim, self.stale);
        let mut outboxes: Vec<_> =
            self.outboxes[..parts.len()].iter_mut().map(|outbox| outbox.iter_mut()).collect();
        let mut mail: Vec<&mut Vec<P::State>> = Vec::with_capacity(BUCKETS * parts.len());
        (0..BUCKETS).for_each(|_| mail.extend(outboxes.iter_mut().filter_map(Iterator::next)));
        let threads: usize = self.crew.size_for(mail.iter().map(|mail| mail.len() as u64).sum());
        let jobs = self.buckets.iter_mut().zip(mail.chunks_mut(parts.len()));
        self.crew.share(run, &mut vec![(); threads], jobs, |(), (bucket, mail), run| {
            if bucket.layer(depth).is_none() {
                bucket.begin_layer(depth, stale, run.budget())?;
            }
            let (first, mut batch) = (bucket.end(), Vec::with_capacity(BATCH));
            for (mail, &part) in mail.iter_mut().zip(parts) {
                if aim == Aim::Solve && batch.is_empty() {
                    bucket.set_origin(bucket.end(), part);
                }
                for state in mail.drain(..) {
                    batch.push((bucket.table.announce(&state), state));
                    if batch.len() == BATCH {
                        admit(&mut bucket.table, &mut batch, run.budget())?;
                        if aim == Aim::Solve {
                            bucket.set_origin(bucket.end(), part);
                        }
                    }
                }
            }
            admit(&mut bucket.table, &mut batch, run.budget())?;
            if aim == Aim::Solve && bucket.goal.is_none() {
                let new: &[P::State] = bucket.states(first..bucket.end());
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
                touched = Some(self.follow_narrow(&before, depth, run)?);
            } else {
                self.follow_wide(&before, depth, run)?;
            }
            self.earlier.extend((self.aim == Aim::Solve).then_some(before));
        }
        let touched: Vec<usize> = touched.unwrap_or_else(|| (0..BUCKETS).collect());
        let mut layer: Shares = Vec::with_capacity(touched.len());
        for number in touched {
            let places = self.buckets[number].layer(depth).filter(|places| !places.is_empty());
            layer.extend(places.map(|places| (number, places)));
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
        let layer: Option<Shares> = std::mem::replace(&mut self.latest, self.earlier.pop());
        let number: usize = bucket_of(hash(state));
        let bucket: &Bucket<P::State> = &self.buckets[number];
        let parent = || {
            let (_, places) = layer?.into_iter().find(|share| share.0 == number)?;
            let offset: usize = bucket.states(places.clone()).iter().position(|s| s == state)?;
            let rest: Range<usize> = bucket.origin(places.start + offset)..usize::MAX;
            let mut rest = stretch(&self.buckets, self.latest.as_ref()?, rest).flatten();
            rest.find(|from| leads_to(self.problem, from, state)).cloned()
        };
        Ok(parent())
    }
}

fn size(layer: &Shares) -> usize {
    layer.iter().map(|(_, places)| places.len()).sum()
}

/// The states at some positions of a layer.
fn stretch<'a, S: Eq + Hash>(
    buckets: &'a [Bucket<S>],
    layer: &'a Shares,
    positions: Range<usize>,
) -> impl Iterator<Item = &'a [S]> {
    let mut passed: usize = 0;
    layer.iter().filter_map(move |(number, places)| {
        let place = |n: usize| places.start + n.saturating_sub(passed).min(places.len());
        let common: Range<usize> = place(positions.start)..place(positions.end);
        passed += places.len();
        (!common.is_empty()).then(|| buckets[*number].states(common))
    })
}
