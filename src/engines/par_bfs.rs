//! Breadth-first search on several threads.
//!
//! States are split by hash among shards. In each round, threads first expand parts of the layer
//! and sort the successors by shard, and then each shard takes in its own. Nothing is locked, and
//! each shard gets its states in the same order however the work was shared.

use std::hash::Hash;
use std::ops::Range;
use std::time::{Duration, Instant};

use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use super::{About, Engine, Found, Guarantee};
use crate::problem::Problem;
use crate::run::{Budget, Halt, Level, Run, Stop};
use crate::store::{Hashed, Id, NO_PARENT, hash, lineage};

/// `par-bfs`: BFS on `rayon`. It finds the fewest moves, and the same ones at any thread count.
/// It needs a problem and states that threads can share.
#[derive(Clone, Copy, Debug)]
pub struct ParBfs;

/// An id is a place in a shard times this, plus the shard.
const SHARDS: usize = 16;

/// A thread expands at most this many states at a time.
const PART: usize = 1024;

/// A round is sized to take less than this, so that limits are looked at often enough.
const ROUND_TIME: Duration = Duration::from_millis(20);
const MAX_ROUND: usize = 64 * PART;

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
    /// What is left of the current layer.
    layer: Range<usize>,
    goal: Option<usize>,
}

/// A shard, and a stretch of its states.
type Part = (usize, Range<usize>);

/// The successors of one part, each with the id of its parent, by the shard that they are for.
type Outbox<S> = [Vec<(S, Id)>; SHARDS];

struct Sweep<'a, P: Problem> {
    problem: &'a P,
    budget: Budget,
    wants_goal: bool,
    shards: Vec<Shard<P::State>>,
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
            layer: 0..0,
            goal: None,
        };
        let shards = (0..SHARDS).map(shard).collect();
        Self {
            problem,
            budget: budget.clone(),
            wants_goal,
            shards,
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
        self.deliver(1, false)?;
        let (mut depth, mut round) = (0, 1);
        loop {
            run.stored(self.shards.iter().map(|shard| shard.table.states().len()).sum());
            // Goals wait for the end of a layer, so that the size of a round cannot change the path.
            let goal = self
                .shards
                .iter()
                .zip(0..)
                .find_map(|(shard, number)| Some(shard.goal? * SHARDS + number));
            for shard in &mut self.shards {
                shard.layer = shard.layer.end..shard.table.states().len();
            }
            let mut left: usize = self.shards.iter().map(|shard| shard.layer.len()).sum();
            if goal.is_some() || left == 0 {
                return Ok(goal.map(|goal| goal as Id));
            }
            on_layer(left);
            while left > 0 {
                let started = Instant::now();
                let size = run.expansions_left().clamp(1, round.min(left) as u64) as usize;
                self.round(run, size, Level::Depth(depth))?;
                left -= size;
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
        size: usize,
        level: Level,
    ) -> Result<(), Halt> {
        let parts = self.take_parts(size);
        let (problem, shards) = (self.problem, &self.shards);
        let states = |(shard, part): &Part| &shards[*shard].table.states()[part.clone()];
        run.expand_many(size as u64, level, || parts.iter().flat_map(states).cloned())?;
        let is_shared = size >= PART;
        if is_shared && self.pool.is_none() {
            // If no threads are to be had, this one does the work.
            self.pool = ThreadPoolBuilder::new().num_threads(self.budget.threads()).build().ok();
        }
        self.outboxes.resize_with(parts.len().max(self.outboxes.len()), Outbox::default);
        let expand = |(part, outbox): (&Part, &mut Outbox<P::State>)| {
            // On this thread's stack, the lengths share no cache line with another's.
            let mut mail = std::mem::take(outbox);
            mail.iter_mut().for_each(Vec::clear);
            for (state, place) in states(part).iter().zip(part.1.clone()) {
                let id = (place * SHARDS + part.0) as Id;
                problem.successors(state, |_, next| mail[shard_of(&next)].push((next, id)));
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
        self.deliver(parts.len(), is_shared)
    }

    /// The next `size` states of the layer.
    fn take_parts(&mut self, mut size: usize) -> Vec<Part> {
        let mut parts = Vec::new();
        for (number, Shard { layer, .. }) in self.shards.iter_mut().enumerate() {
            while let taken @ 1.. = layer.len().min(size).min(PART) {
                parts.push((number, layer.start..layer.start + taken));
                layer.start += taken;
                size -= taken;
            }
        }
        parts
    }

    /// Has each shard take in its mail from the first `senders` outboxes.
    fn deliver(&mut self, senders: usize, is_shared: bool) -> Result<(), Halt> {
        let Self { problem, budget, wants_goal, shards, outboxes, pool } = self;
        let receive = |(number, shard): (usize, &mut Shard<P::State>)| {
            let mut batch = Vec::new();
            for mail in outboxes[..senders].iter().flat_map(|outbox| outbox[number].chunks(128)) {
                batch.clear();
                batch.extend(mail.iter().map(|item| (shard.table.announce(&item.0), item)));
                let kept = shard.table.sift(
                    &mut batch,
                    budget,
                    |(key, item)| (*key, &item.0),
                    |_, _| true,
                )?;
                for &(key, (state, parent)) in &batch[..kept] {
                    let (place, is_new) = shard.table.intern(key, state.clone());
                    if is_new && *wants_goal {
                        shard.parents.push(*parent);
                        shard.goal =
                            shard.goal.or_else(|| problem.is_goal(state).then_some(place as usize));
                    }
                }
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
