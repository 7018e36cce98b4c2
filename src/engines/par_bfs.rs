//! Breadth-first search on several threads.
//!
//! States are split by hash among shards. In each round, threads first expand parts of the layer
//! and sort the successors by shard, and then each shard takes in its own. Nothing is locked, and
//! each shard gets its states in the same order however the work was shared.

use std::hash::Hash;
use std::ops::Range;
use std::time::Duration;

use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use super::{About, Engine, Found, Guarantee};
use crate::problem::Problem;
use crate::run::{Budget, Halt, Instant, Level, Run, Stop};
use crate::store::{Hashed, Id, NO_PARENT, hash, lineage};

/// `par-bfs`: BFS on `rayon`. It finds the fewest moves, and the same ones at any thread count.
/// It needs a problem and states that threads can share.
#[derive(Clone, Copy, Debug)]
pub struct ParBfs;

/// An id is a place in a shard times this, plus the shard.
const SHARDS: usize = 16;

/// A layer is cut into blocks of this many states, and a thread expands at most one at a time.
const BLOCK: usize = 1024;

/// The successors looked up together.
const BATCH: usize = 128;

/// A round is sized to take less than this, so that limits are looked at often enough.
const ROUND_TIME: Duration = Duration::from_millis(20);
const MAX_ROUND: usize = 64 * BLOCK;

impl<P: Problem<State: Send + Sync> + Sync> Engine<P> for ParBfs {
    fn about(&self) -> About {
        About::ours("par-bfs", Guarantee::FewestMoves).exploring()
    }

    fn search(&self, problem: &P, run: &mut Run<'_, P::State>) -> Found<P::State> {
        let mut sweep = Sweep::new(problem, run.budget(), true);
        let goal = sweep.run(run, |_| {})?;
        let shard = |id: Id| &sweep.shards[id as usize % SHARDS];
        let parent = |id| shard(id).parents[id as usize / SHARDS];
        let state = |id| shard(id).table.states()[id as usize / SHARDS].clone();
        Ok(goal.map(|goal| lineage(goal, parent).map(state).collect()))
    }

    fn explore(
        &self,
        problem: &P,
        run: &mut Run<'_, P::State>,
        depths: &mut Vec<u64>,
    ) -> Result<(), Halt> {
        Sweep::new(problem, run.budget(), false)
            .run(run, |layer| depths.push(layer as u64))
            .map(drop)
    }
}

/// Aligned, so that threads never write to the same cache line.
#[repr(align(128))]
struct Shard<S> {
    table: Hashed<S>,
    parents: Vec<Id>,
    /// Its size at the start of this layer, and after the mail of each block since.
    sizes: Vec<usize>,
    goal: Option<usize>,
}

/// A stretch of the layer, within one block.
type Part = Range<usize>;

/// The successors of one part, each with the id of its parent, by the shard that they are for.
type Outbox<S> = [Vec<(S, Id)>; SHARDS];

struct Sweep<'a, P: Problem> {
    problem: &'a P,
    budget: Budget,
    wants_goal: bool,
    shards: Vec<Shard<P::State>>,
    layer: Vec<Id>,
    outboxes: Vec<Outbox<P::State>>,
    pool: Option<ThreadPool>,
}

/// The high bits of a hash choose the slot and the low ones tag it, so these are from the middle.
#[inline]
fn shard_of(state: &impl Hash) -> usize {
    (hash(state) >> 32) as usize % SHARDS
}

impl<'a, P: Problem<State: Send + Sync> + Sync> Sweep<'a, P> {
    fn new(problem: &'a P, budget: &Budget, wants_goal: bool) -> Self {
        let shard = |_| Shard {
            table: Hashed::one_of(SHARDS),
            parents: Vec::new(),
            sizes: vec![0],
            goal: None,
        };
        let shards = (0..SHARDS).map(shard).collect();
        Self {
            problem,
            budget: budget.clone(),
            wants_goal,
            shards,
            layer: Vec::new(),
            outboxes: vec![Outbox::default()],
            pool: None,
        }
    }

    fn run(
        &mut self,
        run: &mut Run<'_, P::State>,
        mut on_layer: impl FnMut(usize),
    ) -> Result<Option<Id>, Halt> {
        for start in self.problem.starts() {
            self.outboxes[0][shard_of(&start)].push((start, NO_PARENT));
        }
        self.deliver(&[Part::default()], false)?;
        let (mut depth, mut round) = (0, 1);
        loop {
            run.stored(self.shards.iter().map(|shard| shard.table.states().len()).sum());
            // Goals wait for the end of a layer, so that the size of a round cannot change the path.
            let goal = self
                .shards
                .iter()
                .zip(0..)
                .find_map(|(shard, number)| Some(shard.goal? * SHARDS + number));
            self.next_layer();
            if goal.is_some() || self.layer.is_empty() {
                return Ok(goal.map(|goal| goal as Id));
            }
            on_layer(self.layer.len());
            let mut done = 0;
            while let left @ 1.. = self.layer.len() - done {
                let started = Instant::now();
                let size = run.expansions_left().clamp(1, round.min(left) as u64) as usize;
                self.round(run, done..done + size, Level::Depth(depth))?;
                done += size;
                round =
                    if started.elapsed() < ROUND_TIME { round.max(size * 2) } else { round / 2 };
                round = round.clamp(1, MAX_ROUND);
            }
            depth += 1;
        }
    }

    fn round(
        &mut self,
        run: &mut Run<'_, P::State>,
        round: Range<usize>,
        level: Level,
    ) -> Result<(), Halt> {
        let part = |block| round.start.max(block * BLOCK)..round.end.min((block + 1) * BLOCK);
        let parts: Vec<Part> = (round.start / BLOCK..round.end.div_ceil(BLOCK)).map(part).collect();
        let (problem, shards, layer) = (self.problem, &self.shards, &self.layer);
        let state = |id: Id| &shards[id as usize % SHARDS].table.states()[id as usize / SHARDS];
        let states = || layer[round.clone()].iter().map(|&id| state(id).clone());
        run.expand_many(round.len() as u64, level, states)?;
        let is_shared = round.len() >= BLOCK;
        if is_shared && self.pool.is_none() {
            // If no threads are to be had, this one does the work.
            self.pool = ThreadPoolBuilder::new().num_threads(self.budget.threads()).build().ok();
        }
        self.outboxes.resize_with(parts.len().max(self.outboxes.len()), Outbox::default);
        let expand = |(part, outbox): (&Part, &mut Outbox<P::State>)| {
            // On this thread's stack, the lengths share no cache line with another's.
            let mut mail = std::mem::take(outbox);
            mail.iter_mut().for_each(Vec::clear);
            for &id in &layer[part.clone()] {
                problem.successors(state(id), |_, next| mail[shard_of(&next)].push((next, id)));
            }
            *outbox = mail;
            outbox.iter().map(|mail| mail.len() as u64).sum::<u64>()
        };
        run.generated(match self.pool.as_ref().filter(|_| is_shared) {
            Some(pool) => {
                pool.install(|| parts.par_iter().zip(&mut self.outboxes).map(expand).sum())
            }
            None => parts.iter().zip(&mut self.outboxes).map(expand).sum(),
        });
        self.deliver(&parts, is_shared)
    }

    /// Lists the new states block by block. Neighbours stay together, and so their buckets in cache.
    fn next_layer(&mut self) {
        self.layer.clear();
        for block in 1..self.shards[0].sizes.len() {
            for (number, Shard { sizes, .. }) in self.shards.iter().enumerate() {
                let places = sizes[block - 1]..sizes[block];
                self.layer.extend(places.map(|place| (place * SHARDS + number) as Id));
            }
        }
        self.shards.iter_mut().for_each(|shard| drop(shard.sizes.drain(..shard.sizes.len() - 1)));
    }

    /// Has each shard take in its mail from these parts.
    fn deliver(&mut self, parts: &[Part], is_shared: bool) -> Result<(), Halt> {
        let Self { problem, budget, wants_goal, shards, outboxes, pool, .. } = self;
        let receive = |(number, shard): (usize, &mut Shard<P::State>)| {
            let mut batch = Vec::new();
            for (part, outbox) in parts.iter().zip(&*outboxes) {
                for mail in outbox[number].chunks(BATCH) {
                    batch.clear();
                    batch.extend(mail.iter().map(|item| (shard.table.announce(&item.0), item)));
                    let kept = shard.table.sift(
                        &mut batch,
                        budget,
                        |(key, item)| (*key, &item.0),
                        |_, _| true,
                        drop,
                    )?;
                    for &(key, (state, parent)) in &batch[..kept] {
                        let (place, is_new) = shard.table.intern(key, state.clone());
                        if is_new && *wants_goal {
                            shard.parents.push(*parent);
                            shard.goal = shard
                                .goal
                                .or_else(|| problem.is_goal(state).then_some(place as usize));
                        }
                    }
                }
                shard.sizes.truncate(part.start / BLOCK + 1);
                shard.sizes.push(shard.table.states().len());
            }
            let is_full = shard.table.states().len() >= NO_PARENT as usize / SHARDS;
            if is_full { Err(Stop::MaxMemory.into()) } else { Ok(()) }
        };
        match pool.as_ref().filter(|_| is_shared) {
            Some(pool) => pool.install(|| shards.par_iter_mut().enumerate().try_for_each(receive)),
            None => shards.iter_mut().enumerate().try_for_each(receive),
        }
    }
}
