//! Layers on disk.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use super::super::workers::Workers;
use super::super::{BUCKETS, Layer, Layers, leads_to};
use super::dedup::Dedup;
use super::digest::{self, BAD_BYTES, add_to, bucket_of, digest, encoded, next_state, owner_of};
use super::folder::{Folder, refusal};
use super::journal::Record;
use super::layer::{FRAME, HEADER, LayerFile};
use super::memory_plan::MemoryPlan;
use super::outbox::{Outbox, Shard};
use super::stop_or_fail;
use crate::capability::{Encode, Storable};
use crate::problem::UpToSymmetry;
use crate::run::{Aim, Halt, Level, Progress, Run, lock};

/// To tell puzzles apart, the journal has a digest of the moves from this many states of each layer.
/// It is part of the stored format.
const SAMPLE: usize = 256;

/// A round gives each thread this many bytes of a layer to expand.
const ROUND: u64 = 4 << 20;

/// A layer's file is held in memory up to this length.
const MOST_HELD: u64 = 8 << 20;

pub struct OnDisk<'a, P: Storable> {
    problem: &'a P,
    shard: Shard,
    plan: MemoryPlan,
    workers: Workers,
    pub outboxes: Vec<Outbox>,
    dedups: Vec<Dedup<P::State>>,
    /// The layers that successors may repeat. The last is the one to expand.
    live: Vec<LayerFile>,
    /// Where in its file to go on expanding.
    cursor: u64,
    /// The states of all layers so far.
    pub states: u64,
    /// Last, so that its files are closed before a temporary one is removed.
    folder: Folder,
}

impl<'a, P: Storable> OnDisk<'a, P> {
    pub fn new(problem: &'a P, folder: Folder, shard: Shard, plan: MemoryPlan) -> Self {
        let outbox = |_| Outbox::new(&folder.path, plan.outbox, shard);
        Self {
            problem,
            shard,
            plan,
            workers: Workers::new(plan.threads),
            outboxes: (0..plan.threads).map(outbox).collect(),
            dedups: (0..plan.threads).map(|_| Dedup::new(plan.dedup)).collect(),
            live: Vec::new(),
            cursor: HEADER as u64,
            states: 0,
            folder,
        }
    }

    /// Puts the starts that this process owns in an outbox.
    pub fn add_starts(&mut self, run: &mut Run<'_, P::State>) -> Result<(), Halt> {
        for start in self.problem.canonical_starts() {
            if owner_of(digest(&encoded(&start)), self.shard.processes) == self.shard.process {
                self.outboxes[0].push(&start);
                self.outboxes[0].spill_if_full().map_err(|error| run.fail(error))?;
            }
        }
        Ok(())
    }

    /// Expands about `bytes` more of the last layer into the outboxes, and says whether any is left.
    pub fn expand(&mut self, bytes: u64, run: &mut Run<'_, P::State>) -> Result<bool, Halt> {
        let (Some(layer), problem) = (self.live.last(), self.problem) else { return Ok(false) };
        let level = Level::Depth(self.folder.records.len() as u64 - 1);
        let most = layer.states.min(bytes + FRAME as u64);
        let outboxes: &mut [Outbox] = &mut self.outboxes[..self.workers.count_to_expand(most, run)];
        let mut reader = layer.frames(self.cursor..layer.bytes.min(self.cursor + bytes.max(1)));
        self.workers.share(run, outboxes, reader.by_ref(), |outbox, frame, run| {
            let frame = frame.map_err(|error| run.fail(error))?;
            let (mut rest, mut generated): (&[u8], u64) = (&frame.bytes, 0);
            let end = (0..frame.states).try_for_each(|_| {
                let state: P::State = next_state(&mut rest)?;
                run.expand(&state, level)?;
                problem.canonical_successors(
                    &state,
                    #[inline(always)]
                    |_, next| {
                        outbox.push(&next);
                        generated += 1;
                    },
                );
                outbox.spill_if_full().map_err(|error| run.fail(error))
            });
            run.generated(generated);
            end.and(if rest.is_empty() { Ok(()) } else { Err(BAD_BYTES) })
        })?;
        self.cursor = reader.rest.start;
        self.report(run);
        Ok(self.cursor < layer.bytes)
    }

    /// Turns the successors in the outboxes into the next layer, and records it.
    pub fn dedup(&mut self, run: &mut Run<'_, P::State>) -> Result<Layer<P::State>, Halt> {
        let writer = Mutex::new(self.folder.begin_layer().map_err(|error| run.fail(error))?);
        let (problem, aim, has_goal) = (self.problem, run.aim, AtomicBool::new(false));
        let (outboxes, earlier): (&[Outbox], &[LayerFile]) = (&self.outboxes, &self.live);
        // Their lengths are in bytes, and a typical state takes 8.
        let threads = self.workers.count_for(outboxes.iter().map(Outbox::len).sum::<u64>() / 8);
        let buckets =
            (0..BUCKETS).filter(|&bucket| outboxes.iter().any(|outbox| outbox.has_any(bucket)));
        self.workers.share(run, &mut self.dedups[..threads], buckets, |dedup, bucket, run| {
            let inspect = |state: &P::State| {
                if aim == Aim::Solve && problem.is_goal(state) {
                    has_goal.store(true, Ordering::Relaxed);
                }
            };
            let write = |new: &_| lock(&writer).append(new);
            dedup.write_new(bucket, (outboxes, earlier), run, inspect, &write)
        })?;
        let sums = self.outboxes.iter().map(|outbox| outbox.sum);
        let sum = sums.fold(problem.can_undo_moves().into(), u64::wrapping_add);
        self.outboxes.iter_mut().for_each(Outbox::clear);
        let writer = writer.into_inner().unwrap_or_else(std::sync::PoisonError::into_inner);
        let layer = writer.finish(self.folder.is_durable()).map_err(|error| run.fail(error))?;
        let rules = digest::of_rules(problem, &sample(&layer, run)?)?;
        let successors = self.folder.has_successors.then_some(sum);
        let record = Record { states: layer.states, bytes: layer.bytes, rules, successors };
        self.folder.commit(record).map_err(|error| run.fail(error))?;
        if !self.keeps_all(run.aim) {
            let depth = self.folder.records.len().saturating_sub(2);
            self.folder.forget_before(depth).map_err(|error| run.fail(error))?;
        }
        self.set_current(layer, has_goal.into_inner(), run)
    }

    /// Whether every layer's file is needed: for the path, to find repeats in, or to be verified.
    fn keeps_all(&self, aim: Aim) -> bool {
        aim == Aim::Solve || !self.problem.can_undo_moves() || self.folder.has_successors
    }

    /// Uses a layer that an earlier run made, after checking that it is whole and of this puzzle.
    fn resume(
        &mut self,
        depth: usize,
        run: &mut Run<'_, P::State>,
    ) -> Result<Layer<P::State>, Halt> {
        let record = self.folder.records[depth];
        if !self.keeps_all(run.aim) && depth + 2 < self.folder.records.len() {
            self.states += record.states;
            return Ok(Layer { states: record.states, goal: None });
        }
        let layer = self.open_layer(depth, run)?;
        match self.would_make(&layer, record, run) {
            Ok(true) => self.set_current(layer, run.aim == Aim::Solve, run),
            Ok(false) | Err(Halt::BrokenLaw(_)) => {
                let cause = format!("has another puzzle: moves or goals differ at depth {depth}");
                Err(run.fail(refusal(&self.folder.path, &cause)))
            }
            Err(halt) => Err(halt),
        }
    }

    /// Whether this puzzle gives the digests that were recorded with the next layer.
    fn would_make(
        &mut self,
        layer: &LayerFile,
        record: Record,
        run: &mut Run<'_, P::State>,
    ) -> Result<bool, Halt> {
        // The same successors, less the same earlier layers, leave the same layer.
        if let Some(recorded) = record.successors
            && let Some(before) = self.live.pop()
        {
            let problem = self.problem;
            let total = AtomicU64::new(problem.can_undo_moves().into());
            let add_successors = |state: &P::State| {
                let mut sum = 0;
                problem.canonical_successors(state, |_, next| {
                    sum = add_to(sum, digest(&encoded(&next)));
                });
                total.fetch_add(sum, Ordering::Relaxed);
                false
            };
            // No state is wanted, so every one is visited.
            self.find(&before, &Vec::from_iter(0..BUCKETS), &add_successors, run)?;
            self.live.push(before);
            if total.into_inner() != recorded {
                return Ok(false);
            }
        }
        Ok(digest::of_rules(self.problem, &sample(layer, run)?)? == record.rules)
    }

    fn open_layer(&self, depth: usize, run: &mut Run<'_, P::State>) -> Result<LayerFile, Halt> {
        self.folder.open_layer(depth, run.budget()).map_err(|error| stop_or_fail(error, run))
    }

    /// Makes `layer` the one to expand next.
    fn set_current(
        &mut self,
        mut layer: LayerFile,
        may_have_goal: bool,
        run: &mut Run<'_, P::State>,
    ) -> Result<Layer<P::State>, Halt> {
        if self.problem.can_undo_moves() && self.live.len() == 2 {
            self.live.remove(0);
        }
        let held: usize = self.live.iter().map(LayerFile::footprint).sum();
        if layer.bytes <= MOST_HELD && held + layer.bytes as usize <= self.plan.layers {
            layer.hold().map_err(|error| run.fail(error))?;
        }
        let (problem, states) = (self.problem, layer.states);
        let buckets: Vec<usize> = (0..if may_have_goal { BUCKETS } else { 0 }).collect();
        let goal = self.find(&layer, &buckets, &|state| problem.is_goal(state), run)?;
        self.live.push(layer);
        (self.cursor, self.states) = (HEADER as u64, self.states + states);
        self.report(run);
        Ok(Layer { states, goal })
    }

    /// A wanted state from the first of these buckets that has any. It picks the one whose bytes
    /// sort first, because the order within a file depends on the threads.
    fn find(
        &mut self,
        layer: &LayerFile,
        buckets: &[usize],
        is_wanted: &(dyn Fn(&P::State) -> bool + Sync),
        run: &mut Run<'_, P::State>,
    ) -> Result<Option<P::State>, Halt> {
        let best: Mutex<Option<(usize, Vec<u8>)>> = Mutex::new(None);
        let buckets = buckets.iter().take_while(|_| lock(&best).is_none());
        let frames = buckets.flat_map(|&bucket| layer.bucket(bucket));
        let mut locals: Vec<()> = vec![(); self.workers.count_for(layer.states)];
        self.workers.share(run, &mut locals, frames, |(), frame, run| {
            let frame = frame.map_err(|error| run.fail(error))?;
            let mut rest: &[u8] = &frame.bytes;
            while !rest.is_empty() {
                let state: P::State = next_state(&mut rest)?;
                if is_wanted(&state) {
                    let (found, mut best) = ((frame.bucket, encoded(&state)), lock(&best));
                    best.take_if(|best| *best > found);
                    best.get_or_insert(found);
                }
            }
            Ok(())
        })?;
        lock(&best).take().map(|(_, bytes)| next_state(&mut &bytes[..])).transpose()
    }

    /// The states at which the rules are sampled in the last layer.
    #[cfg(feature = "cluster")]
    pub fn sample(&self, run: &mut Run<'_, P::State>) -> Result<Vec<P::State>, Halt> {
        self.live.last().map_or(Ok(Vec::new()), |layer| sample(layer, run))
    }

    fn report(&self, run: &Run<'_, P::State>) {
        let spilled: u64 = self.outboxes.iter().map(|outbox| outbox.file_bytes).sum();
        run.budget().report(Progress::Storing {
            depth: self.folder.records.len() as u64 - 1,
            states: self.states,
            bytes: self.folder.bytes + spilled,
        });
    }
}

impl<P: Storable> Layers<P::State> for OnDisk<'_, P> {
    fn make(&mut self, depth: usize, run: &mut Run<'_, P::State>) -> Result<Layer<P::State>, Halt> {
        if depth < self.folder.records.len() {
            return self.resume(depth, run);
        }
        if depth == 0 {
            self.add_starts(run)?;
        }
        while self.expand(ROUND * self.plan.threads as u64, run)? {}
        self.dedup(run)
    }

    fn parent(
        &mut self,
        depth: usize,
        state: &P::State,
        run: &mut Run<'_, P::State>,
    ) -> Result<Option<P::State>, Halt> {
        let problem = self.problem;
        // The last live layer holds `state`. The path goes backwards, so it is not needed again.
        self.live.pop();
        if self.live.is_empty() {
            self.live.push(self.open_layer(depth - 1, run)?);
        }
        let live = std::mem::take(&mut self.live);
        let layer: &LayerFile = &live[live.len() - 1];
        let parent = if problem.can_undo_moves() {
            // The parent is one of the successors, so only their buckets need be read.
            let mut near: Vec<P::State> = Vec::new();
            problem.canonical_successors(state, |_, next| near.push(next));
            let mut buckets = Vec::from_iter(near.iter().map(|s| bucket_of(digest(&encoded(s)))));
            buckets.sort_unstable();
            buckets.dedup();
            self.find(layer, &buckets, &|from| near.contains(from), run)
        } else {
            let buckets: Vec<usize> = (0..BUCKETS).collect();
            self.find(layer, &buckets, &|from| leads_to(problem, from, state), run)
        };
        self.live = live;
        parent
    }
}

/// The first states in a layer's file.
fn sample<S: Encode>(layer: &LayerFile, run: &mut Run<'_, S>) -> Result<Vec<S>, Halt> {
    let mut states: Vec<S> = Vec::new();
    let mut frames = layer.frames(HEADER as u64..layer.bytes);
    while let Some(frame) = (states.len() < SAMPLE).then(|| frames.next()).flatten() {
        let frame = frame.map_err(|error| run.fail(error))?.bytes;
        let mut rest: &[u8] = &frame;
        while !rest.is_empty() && states.len() < SAMPLE {
            states.push(next_state(&mut rest)?);
        }
    }
    Ok(states)
}
