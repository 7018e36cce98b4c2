//! Breadth-first search on packed states, from one end or from both.
//!
//! A layer is made in rounds. Threads unpack states, expand them, pack the successors and drop those
//! that are known, and then one thread stores the rest. Only bytes pass between threads, so none
//! frees what another allocated.

use std::ops::Range;
use std::sync::Mutex;

use crate::capability::Reversible;
use crate::engines::{Aim, Found};
use crate::problem::{Problem, UpToSymmetry};
use crate::run::{Arena, Budget, Halt, Instant, Level, Pool, Run, lock};
use crate::store::{Id, NO_PARENT, Packable, Packed, hash, path_to};

const NOT_PACKABLE: Halt = Halt::BrokenLaw("a state does not come back from its packed bytes");

/// The states that a thread expands at a time, and the most that a round has.
const CHUNK: usize = 64;
const ROUND: usize = 64 * CHUNK;

/// Calls its second argument with each state that is one move from the first.
type Neighbours<'a, S> = &'a (dyn Fn(&S, &mut dyn FnMut(S)) + Sync);

/// The state that ends a search.
enum Wanted<'a, S> {
    Nothing,
    Goal(&'a (dyn Fn(&S) -> bool + Sync)),
    /// Any that the search from the other end has reached.
    In(&'a Packed<S>),
}

impl<S> Clone for Wanted<'_, S> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<S> Copy for Wanted<'_, S> {}

/// Packed states that wait to be stored.
#[derive(Default)]
struct Chunk {
    bytes: Vec<u8>,
    successors: Vec<Successor>,
    generated: u64,
    fault: Option<Halt>,
}

struct Successor {
    key: u64,
    bytes: Range<usize>,
    parent: Id,
    is_wanted: bool,
}

struct PackedSearch<S> {
    states: Packed<S>,
    parents: Vec<Id>,
    frontier: Range<Id>,
    depth: u64,
    chunks: Vec<Chunk>,
}

/// `fast-bfs` or, with several threads, `par-bfs`.
pub(crate) fn from_start<P: Problem<State: Packable> + Sync>(
    problem: &P,
    run: &mut Run<'_, P::State>,
    threads: usize,
) -> Found<P::State> {
    let is_goal = |state: &P::State| problem.is_goal(state);
    let wanted = if run.aim == Aim::Solve { Wanted::Goal(&is_goal) } else { Wanted::Nothing };
    let (mut search, pool) = (PackedSearch::new(), &Pool::new(threads - 1));
    let mut goal = search.start(&mut problem.canonical_starts(), wanted, run)?;
    while goal.is_none() && !search.frontier.is_empty() {
        run.count_layer(search.frontier.len() as u64);
        run.prove_moves(search.depth + 1)?;
        let end = search.next_layer(&successors(problem), wanted, pool, run);
        run.stored(search.states.len());
        goal = end?;
    }
    goal.map(|goal| search.path_to(goal)).transpose()
}

/// `fast-bidirectional`, where all moves cost the same. It adds layers to the narrower side.
pub(crate) fn from_both_ends<P: Reversible<State: Packable> + Sync>(
    problem: &P,
    run: &mut Run<'_, P::State>,
    threads: usize,
) -> Found<P::State> {
    let predecessors = |state: &P::State, emit: &mut dyn FnMut(P::State)| {
        problem.predecessors(state, |previous| emit(problem.canonical(previous)));
    };
    let (mut start, mut goal, pool) =
        (PackedSearch::new(), PackedSearch::new(), &Pool::new(threads - 1));
    let mut goals = problem.goals().into_iter().map(|goal| problem.canonical(goal));
    goal.start(&mut goals, Wanted::Nothing, run)?;
    let mut met = start.start(&mut problem.canonical_starts(), Wanted::In(&goal.states), run)?;
    let mut is_forwards = true;
    while met.is_none() && !start.frontier.is_empty() && !goal.frontier.is_empty() {
        run.prove_moves(start.depth + goal.depth + 1)?;
        is_forwards = start.frontier.len() <= goal.frontier.len();
        run.is_from_start = false;
        let end = if is_forwards {
            start.next_layer(&successors(problem), Wanted::In(&goal.states), pool, run)
        } else {
            goal.next_layer(&predecessors, Wanted::In(&start.states), pool, run)
        };
        run.is_from_start = true;
        run.stored(start.states.len() + goal.states.len());
        met = end?;
    }
    let Some(met) = met else { return Ok(None) };
    let middle = if is_forwards { start.unpack(met) } else { goal.unpack(met) }?;
    let half = |side: &PackedSearch<P::State>| {
        side.path_to(side.states.find(hash(&middle), &middle).ok_or(NOT_PACKABLE)?)
    };
    Ok(Some(half(&start)?.into_iter().chain(half(&goal)?.into_iter().rev().skip(1)).collect()))
}

fn successors<P: Problem + Sync>(
    problem: &P,
) -> impl Fn(&P::State, &mut dyn FnMut(P::State)) + Sync {
    |state, emit| problem.canonical_successors(state, |_, next| emit(next))
}

impl<S: Packable> PackedSearch<S> {
    fn new() -> Self {
        Self {
            states: Packed::new(),
            parents: Vec::new(),
            frontier: 0..0,
            depth: 0,
            chunks: Vec::new(),
        }
    }

    /// Stores the first layer, and returns a wanted state of it.
    fn start(
        &mut self,
        starts: &mut dyn Iterator<Item = S>,
        wanted: Wanted<'_, S>,
        run: &Run<'_, S>,
    ) -> Result<Option<Id>, Halt> {
        let mut starts = starts.peekable();
        while starts.peek().is_some() {
            let mut chunk = Chunk::default();
            starts.by_ref().take(ROUND).for_each(|start| chunk.add(&start, NO_PARENT, wanted));
            chunk.drop_known(&self.states, wanted);
            if let Some(found) = self.store(&chunk, run)? {
                return Ok(Some(found));
            }
            run.budget().check_clock(Instant::now())?;
        }
        self.frontier = 0..self.states.len() as Id;
        Ok(None)
    }

    /// Expands the frontier into the next layer. A wanted state cuts that short, and is returned.
    fn next_layer(
        &mut self,
        neighbours: Neighbours<'_, S>,
        wanted: Wanted<'_, S>,
        pool: &Pool,
        run: &mut Run<'_, S>,
    ) -> Result<Option<Id>, Halt> {
        let (mut first, end) = (self.frontier.start, self.frontier.end);
        while first < end {
            // A small search takes small rounds, so as not to overshoot its goal.
            let size = (self.states.len() / 16).min(ROUND).min((end - first) as usize);
            let size = run.expansions_left().min(size as u64).max(1) as Id;
            let (round, level) = (first..first + size, Level::Depth(self.depth));
            run.expand_many(size.into(), level, || {
                round.clone().filter_map(|id| self.unpack(id).ok())
            })?;
            let mut chunks = std::mem::take(&mut self.chunks);
            let count = round.len().div_ceil(CHUNK);
            chunks.resize_with(chunks.len().max(count), Chunk::default);
            let jobs = Mutex::new(round.clone().step_by(CHUNK).zip(&mut chunks));
            let work = |budget: &Budget| {
                while let Some((first, chunk)) = { lock(&jobs).next() } {
                    let ids = first..round.end.min(first + CHUNK as Id);
                    chunk.fault =
                        self.expand(ids, chunk, neighbours, wanted, budget).err().or(chunk.fault);
                }
            };
            let budget = run.budget();
            if count > 1 {
                pool.run(&|| work(budget), &mut || work(budget))
            } else {
                work(budget)
            }
            for chunk in &chunks[..count] {
                run.generated(chunk.generated);
                if let Some(found) = self.store(chunk, run)? {
                    return Ok(Some(found));
                }
            }
            (self.chunks, first) = (chunks, round.end);
        }
        (self.frontier, self.depth) = (end..self.states.len() as Id, self.depth + 1);
        Ok(None)
    }

    /// Fills `chunk` with the successors of some states that were not known when the round began.
    fn expand(
        &self,
        ids: Range<Id>,
        chunk: &mut Chunk,
        neighbours: Neighbours<'_, S>,
        wanted: Wanted<'_, S>,
        budget: &Budget,
    ) -> Result<(), Halt> {
        chunk.bytes.clear();
        chunk.successors.clear();
        budget.check_clock(Instant::now())?;
        for id in ids {
            neighbours(&self.unpack(id)?, &mut |next| {
                chunk.add(&next, id, wanted);
                self.states.prefetch(chunk.successors[chunk.successors.len() - 1].key);
            });
        }
        chunk.generated = chunk.successors.len() as u64;
        chunk.drop_known(&self.states, wanted);
        Ok(())
    }

    fn store(&mut self, chunk: &Chunk, run: &Run<'_, S>) -> Result<Option<Id>, Halt> {
        chunk.fault.map_or(Ok(()), Err)?;
        self.states.make_room(chunk.successors.len(), run.budget())?;
        chunk.successors.iter().for_each(|next| self.states.prefetch(next.key));
        for Successor { key, bytes, parent, is_wanted } in &chunk.successors {
            let bytes = &chunk.bytes[bytes.clone()];
            if self.states.find_bytes(*key, bytes).is_none() {
                let id = self.states.push_bytes(*key, bytes);
                self.parents.extend((run.aim == Aim::Solve).then_some(*parent));
                if *is_wanted {
                    return Ok(Some(id));
                }
            }
        }
        Ok(None)
    }

    /// A state that has lost a part of itself in packing no longer has the hash that it is kept under.
    fn unpack(&self, id: Id) -> Result<S, Halt> {
        let is_whole = |state: &S| self.states.candidates(hash(state)).any(|other| other == id);
        S::unpack(self.states.bytes_of(id)).filter(is_whole).ok_or(NOT_PACKABLE)
    }

    fn path_to(&self, last: Id) -> Result<Vec<S>, Halt> {
        path_to(last, |id| (self.unpack(id as Id), self.parents[id])).into_iter().collect()
    }
}

impl Chunk {
    #[inline]
    fn add<S: Packable>(&mut self, state: &S, parent: Id, wanted: Wanted<'_, S>) {
        let first = self.bytes.len();
        if !state.pack(&mut self.bytes) {
            self.fault = Some(NOT_PACKABLE);
        }
        let is_wanted = matches!(wanted, Wanted::Goal(is_goal) if is_goal(state));
        let bytes = first..self.bytes.len();
        self.successors.push(Successor { key: hash(state), bytes, parent, is_wanted });
    }

    /// Each pass is a short loop of reads that do not depend on each other, so their waits overlap.
    fn drop_known<S: Packable>(&mut self, known: &Packed<S>, wanted: Wanted<'_, S>) {
        let Self { bytes, successors, .. } = self;
        successors.iter().for_each(|next| known.prefetch_candidate(next.key, false));
        successors.iter().for_each(|next| known.prefetch_candidate(next.key, true));
        successors.retain(|next| known.find_bytes(next.key, &bytes[next.bytes.clone()]).is_none());
        if let Wanted::In(other) = wanted {
            successors.iter().for_each(|next| other.prefetch(next.key));
            for next in successors {
                next.is_wanted = other.find_bytes(next.key, &bytes[next.bytes.clone()]).is_some();
            }
        }
    }
}
