//! Layers on disk.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

use super::super::crew::{Crew, lock};
use super::super::{BUCKETS, Layer, Layers, leads_to};
use super::digest::{self, BAD_BYTES, bucket_of, digest, encoded, next_state, owner_of};
use super::folder::{Folder, refusal};
use super::journal::Record;
use super::layer::{FRAME, HEADER, LayerFile};
use super::mail::{Mail, Seat};
use super::room::Room;
use super::sieve::Sieve;
use crate::capability::{Encode, Storable};
use crate::engines::Aim;
use crate::problem::UpToSymmetry;
use crate::run::{Halt, Level, Progress, Run};

/// The rules are sampled at this many states of each layer. The stored format fixes it.
const SAMPLE: usize = 256;

/// A round gives each thread this many bytes of a layer to expand.
const ROUND: u64 = 4 << 20;

/// A layer's file is held in memory up to this length.
const NARROW: u64 = 8 << 20;

pub struct OnDisk<'a, P: Storable> {
    problem: &'a P,
    aim: Aim,
    seat: Seat,
    room: Room,
    crew: Crew,
    pub mails: Vec<Mail>,
    sieves: Vec<Sieve<P::State>>,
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
    pub fn new(problem: &'a P, aim: Aim, folder: Folder, seat: Seat, room: Room) -> Self {
        Self {
            problem,
            aim,
            seat,
            room,
            crew: Crew::new(room.threads),
            mails: (0..room.threads).map(|_| Mail::new(&folder.path, room.mail, seat)).collect(),
            sieves: (0..room.threads).map(|_| Sieve::new(room.sieve)).collect(),
            live: Vec::new(),
            cursor: HEADER as u64,
            states: 0,
            folder,
        }
    }

    /// Posts the starts that are this process's own.
    pub fn post_starts(&mut self, run: &mut Run<'_, P::State>) -> Result<(), Halt> {
        for start in self.problem.canonical_starts() {
            if owner_of(digest(&encoded(&start)), self.seat.processes) == self.seat.process {
                self.mails[0].post(&start);
                self.mails[0].make_room().map_err(|error| run.fail(error))?;
            }
        }
        Ok(())
    }

    /// Expands about `bytes` more of the last layer into the mail, and says whether any is left.
    pub fn expand(&mut self, bytes: u64, run: &mut Run<'_, P::State>) -> Result<bool, Halt> {
        let (Some(layer), problem) = (self.live.last(), self.problem) else { return Ok(false) };
        let level = Level::Depth(self.folder.records.len() as u64 - 1);
        let most: u64 = layer.states.min(bytes + FRAME as u64);
        let mails: &mut [Mail] = &mut self.mails[..self.crew.size_to_expand(most, run)];
        let mut reader = layer.frames(self.cursor..layer.bytes.min(self.cursor + bytes.max(1)));
        self.crew.share(run, mails, reader.by_ref(), |mail, frame, run| {
            let frame = frame.map_err(|error| run.fail(error))?;
            let (mut rest, mut generated): (&[u8], u64) = (&frame.bytes, 0);
            let end = (0..frame.states).try_for_each(|_| {
                let state: P::State = next_state(&mut rest)?;
                run.expand(&state, level)?;
                problem.canonical_successors(
                    &state,
                    #[inline(always)]
                    |_, next| {
                        mail.post(&next);
                        generated += 1;
                    },
                );
                mail.make_room().map_err(|error| run.fail(error))
            });
            run.generated(generated);
            end.and(if rest.is_empty() { Ok(()) } else { Err(BAD_BYTES) })
        })?;
        self.cursor = reader.rest.start;
        self.report(run);
        Ok(self.cursor < layer.bytes)
    }

    /// Turns the mail into the next layer, and records it.
    pub fn sift(&mut self, run: &mut Run<'_, P::State>) -> Result<Layer<P::State>, Halt> {
        let writer = Mutex::new(self.folder.begin_layer().map_err(|error| run.fail(error))?);
        let (problem, aim, has_goal) = (self.problem, self.aim, AtomicBool::new(false));
        let (mails, earlier): (&[Mail], &[LayerFile]) = (&self.mails, &self.live);
        let threads: usize = self.crew.size_for(mails.iter().map(Mail::len).sum::<u64>() / 8);
        let buckets = (0..BUCKETS).filter(|&bucket| mails.iter().any(|mail| mail.has_any(bucket)));
        self.crew.share(run, &mut self.sieves[..threads], buckets, |sieve, bucket, run| {
            let inspect = |state: &P::State| {
                if aim == Aim::Solve && problem.is_goal(state) {
                    has_goal.store(true, Ordering::Relaxed);
                }
            };
            sieve.sift(bucket, (mails, earlier), run, inspect, &|new| lock(&writer).append(new))
        })?;
        self.mails.iter_mut().for_each(Mail::clear);
        let writer = writer.into_inner().unwrap_or_else(std::sync::PoisonError::into_inner);
        let layer = writer.finish(self.folder.is_durable()).map_err(|error| run.fail(error))?;
        let rules: u64 = digest::of_rules(problem, &sample(&layer, run)?)?;
        let record = Record { states: layer.states, bytes: layer.bytes, rules };
        self.folder.commit(record).map_err(|error| run.fail(error))?;
        if !self.keeps_all() {
            let depth: usize = self.folder.records.len().saturating_sub(2);
            self.folder.forget_before(depth).map_err(|error| run.fail(error))?;
        }
        self.adopt(layer, has_goal.into_inner(), run)
    }

    fn keeps_all(&self) -> bool {
        self.aim == Aim::Solve || !self.problem.can_undo_moves()
    }

    /// Takes up a layer that an earlier run made, once it has proved whole and of this puzzle.
    fn resume(
        &mut self,
        depth: usize,
        run: &mut Run<'_, P::State>,
    ) -> Result<Layer<P::State>, Halt> {
        let record: Record = self.folder.records[depth];
        if !self.keeps_all() && depth + 2 < self.folder.records.len() {
            self.states += record.states;
            return Ok(Layer { states: record.states, goal: None });
        }
        let layer: LayerFile = self.open_layer(depth, run)?;
        match sample(&layer, run).and_then(|sample| digest::of_rules(self.problem, &sample)) {
            Ok(rules) if rules == record.rules => self.adopt(layer, self.aim == Aim::Solve, run),
            Err(Halt::Failed) => Err(Halt::Failed),
            _ => {
                let cause = format!("has another puzzle: moves or goals differ at depth {depth}");
                Err(run.fail(refusal(&self.folder.path, &cause)))
            }
        }
    }

    fn open_layer(&self, depth: usize, run: &mut Run<'_, P::State>) -> Result<LayerFile, Halt> {
        let mut check = run.budget().check();
        let layer = self.folder.open_layer(depth, &mut || {
            check = run.budget().check();
            check.is_ok()
        });
        check?;
        layer.map_err(|error| run.fail(error))?.ok_or(Halt::Failed)
    }

    /// Makes `layer` the one to expand next.
    fn adopt(
        &mut self,
        mut layer: LayerFile,
        may_have_goal: bool,
        run: &mut Run<'_, P::State>,
    ) -> Result<Layer<P::State>, Halt> {
        if self.problem.can_undo_moves() && self.live.len() == 2 {
            self.live.remove(0);
        }
        let held: usize = self.live.iter().map(LayerFile::footprint).sum();
        if layer.bytes <= NARROW && held + layer.bytes as usize <= self.room.layers {
            layer.hold().map_err(|error| run.fail(error))?;
        }
        let (problem, states) = (self.problem, layer.states);
        let buckets: Vec<usize> = (0..if may_have_goal { BUCKETS } else { 0 }).collect();
        let goal = self.first(&layer, &buckets, &|state| problem.is_goal(state), run)?;
        self.live.push(layer);
        (self.cursor, self.states) = (HEADER as u64, self.states + states);
        self.report(run);
        Ok(Layer { states, goal })
    }

    /// The wanted state with the least bytes, in the first of these buckets that has any. The order
    /// within a file depends on the threads, and this does not.
    fn first(
        &mut self,
        layer: &LayerFile,
        buckets: &[usize],
        is_wanted: &(dyn Fn(&P::State) -> bool + Sync),
        run: &mut Run<'_, P::State>,
    ) -> Result<Option<P::State>, Halt> {
        let best: Mutex<Option<(usize, Vec<u8>)>> = Mutex::new(None);
        let buckets = buckets.iter().take_while(|_| lock(&best).is_none());
        let frames = buckets.flat_map(|&bucket| layer.bucket(bucket));
        let mut desks: Vec<()> = vec![(); self.crew.size_for(layer.states)];
        self.crew.share(run, &mut desks, frames, |(), frame, run| {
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
        let mail: u64 = self.mails.iter().map(|mail| mail.file_bytes).sum();
        run.budget().report(Progress::Storing {
            depth: self.folder.records.len() as u64 - 1,
            states: self.states,
            bytes: self.folder.bytes + mail,
        });
    }
}

impl<P: Storable> Layers<P::State> for OnDisk<'_, P> {
    fn make(&mut self, depth: usize, run: &mut Run<'_, P::State>) -> Result<Layer<P::State>, Halt> {
        if depth < self.folder.records.len() {
            return self.resume(depth, run);
        }
        if depth == 0 {
            self.post_starts(run)?;
        }
        while self.expand(ROUND * self.room.threads as u64, run)? {}
        self.sift(run)
    }

    fn parent(
        &mut self,
        depth: usize,
        state: &P::State,
        run: &mut Run<'_, P::State>,
    ) -> Result<Option<P::State>, Halt> {
        let problem: &P = self.problem;
        // The path goes back a layer at a time, so the last that is live is the state's own.
        self.live.pop();
        if self.live.is_empty() {
            self.live.push(self.open_layer(depth - 1, run)?);
        }
        let live: Vec<LayerFile> = std::mem::take(&mut self.live);
        let layer: &LayerFile = &live[live.len() - 1];
        let parent = if problem.can_undo_moves() {
            let mut near: Vec<P::State> = Vec::new();
            problem.canonical_successors(state, |_, next| near.push(next));
            let mut buckets = Vec::from_iter(near.iter().map(|s| bucket_of(digest(&encoded(s)))));
            buckets.sort_unstable();
            buckets.dedup();
            self.first(layer, &buckets, &|from| near.contains(from), run)
        } else {
            let buckets: Vec<usize> = (0..BUCKETS).collect();
            self.first(layer, &buckets, &|from| leads_to(problem, from, state), run)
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
        let frame: Vec<u8> = frame.map_err(|error| run.fail(error))?.bytes;
        let mut rest: &[u8] = &frame;
        while !rest.is_empty() && states.len() < SAMPLE {
            states.push(next_state(&mut rest)?);
        }
    }
    Ok(states)
}
