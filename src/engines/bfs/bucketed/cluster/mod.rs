//! Breadth-first search on several machines.
//!
//! Each state has one owner, chosen by its bytes. Each process searches its own states just as
//! `disk-bfs` would, except that after each round of expansions it sends each successor to its
//! owner.

mod dataflow;
mod handshake;
mod joining;
mod peers;
mod sockets;

use std::sync::Arc;

use self::peers::Peers;
use super::disk::digest::{self, BAD_BYTES, encoded, next_state};
use super::disk::folder::Folder;
use super::disk::journal::Purpose;
use super::disk::memory_plan::MemoryPlan;
use super::disk::on_disk::OnDisk;
use super::disk::outbox::Shard;
use super::disk::stop_or_fail;
use super::{Layer, Layers, search_layers};
use crate::capability::{Encode, Storable};
use crate::engines::{About, Algorithm, Engine, Found, Way};
use crate::run::{Halt, Hosts, Run};

/// `cluster-bfs`: BFS on `timely`, with the states shared among processes that each keep theirs on
/// disk. It finds the fewest moves. It needs [`Storable`].
///
/// Run the same search in each process, with [`Limits::hosts`](crate::Limits::hosts). Each gets the
/// whole result. With no hosts there is one process.
///
/// Unless all are on the loopback address, they must share a [key](Hosts::key). It keeps strangers
/// from joining, but the traffic is not encrypted.
///
/// ```
/// use statesearch::{engines::ClusterBfs, puzzles::hanoi::Hanoi, solve};
///
/// assert_eq!(solve(&Hanoi::new(4, 4)?, &ClusterBfs)?.cost(), Some(9));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct ClusterBfs;

impl<P: Storable> Engine<P> for ClusterBfs {
    fn about(&self) -> About {
        About::of(Algorithm::Bfs, Way::Cluster)
    }

    fn search(&self, problem: &P, run: &mut Run<'_, P::State>) -> Found<P::State> {
        let mut limits = run.budget().limits.clone();
        let hosts = limits.hosts.clone().unwrap_or_else(Hosts::alone);
        let shard = Shard { process: hosts.process, processes: hosts.addresses.len().max(1) };
        let mut peers =
            Peers::join(hosts, run.budget()).map_err(|error| stop_or_fail(error, run))?;
        // This process gets an equal share of the expansions, and stops if a peer does.
        let share = run.expansions_left() / shard.processes as u64;
        limits.max_expanded = limits.max_expanded.map(|_| run.stats.expanded + share);
        limits.alarm = Some(Arc::clone(&peers.alarm));
        let found = run.within(limits, |run| {
            let mut layers = Sharded::new(problem, shard, &mut peers, run)?;
            let found = search_layers(&mut layers, 0, run);
            run.stats.expanded += layers.their_work.0;
            run.stats.generated += layers.their_work.1;
            found
        });
        found.map_err(|halt| peers.quit(halt, run))
    }
}

/// A thread generates at most about this many bytes in a round, so that they stay in cache.
const ROUND: usize = 2 << 20;

/// To make sure that all have the same puzzle, each process compares its moves with every peer's at
/// this many states of each layer.
const SAMPLE: usize = 64;

/// Layers that are spread over the processes.
struct Sharded<'a, P: Storable> {
    problem: &'a P,
    shard: Shard,
    own: OnDisk<'a, P>,
    peers: &'a mut Peers,
    /// The bytes of successors that a process may generate in a round. The process with the least
    /// memory decides.
    round: usize,
    /// The other processes' counts of states expanded and generated.
    their_work: (u64, u64),
}

impl<'a, P: Storable> Sharded<'a, P> {
    /// Makes sure that all the processes are asking the same thing.
    fn new(
        problem: &'a P,
        shard: Shard,
        peers: &'a mut Peers,
        run: &mut Run<'_, P::State>,
    ) -> Result<Self, Halt> {
        let purpose = Purpose::of(problem, run.aim)?;
        let plan = MemoryPlan::within(run.budget());
        // A round's successors are copied several times on their way.
        let mut round = (plan.outbox / 6).min(ROUND) * plan.threads;
        let message = encoded(&(round, purpose.line().into_bytes()));
        for (process, message) in peers.all_gather(message, run)?.iter().enumerate() {
            let (their_round, line): (usize, Vec<u8>) = next_state(&mut &message[..])?;
            if let Some(mismatch) = purpose.mismatch(&Purpose::parse(&line).ok_or(BAD_BYTES)?) {
                return Err(run.fail(format!("{} {mismatch}", peers.hosts.name(process))));
            }
            round = round.min(their_round);
        }
        let folder = Folder::temporary(run.budget().limits.work_dir.as_deref(), purpose);
        let folder = folder.map_err(|error| run.fail(error))?;
        let own = OnDisk::new(problem, folder, shard, plan);
        Ok(Self { problem, shard, own, peers, round, their_work: (0, 0) })
    }

    /// Expands a round's part of the layer, and sends the successors to their owners.
    fn send_round(&mut self, run: &mut Run<'_, P::State>) -> Result<(), Halt> {
        let branching = run.stats.generated.div_ceil(run.stats.expanded.max(1)).max(1);
        let has_more = self.own.expand(self.round as u64 / branching, run)?;
        let mut payloads: Vec<Vec<u8>> = vec![encoded(&has_more); self.shard.processes];
        for (process, payload) in payloads.iter_mut().enumerate() {
            if process != self.shard.process {
                self.own.outboxes.iter_mut().for_each(|outbox| outbox.pack(process, payload));
            }
        }
        self.peers.send(payloads);
        Ok(())
    }

    /// Receives a round's successors, and says whether any process had more to expand after it.
    fn receive_round(&mut self, run: &mut Run<'_, P::State>) -> Result<bool, Halt> {
        let mut is_unfinished = false;
        for payload in self.peers.receive(run)? {
            let mut payload: &[u8] = &payload;
            is_unfinished |= next_state::<bool>(&mut payload)?;
            self.own.outboxes[0].unpack(payload).map_err(|error| run.fail(error))?;
        }
        Ok(is_unfinished)
    }
}

impl<P: Storable> Layers<P::State> for Sharded<'_, P> {
    fn make(&mut self, depth: usize, run: &mut Run<'_, P::State>) -> Result<Layer<P::State>, Halt> {
        if depth == 0 {
            self.own.add_starts(run)?;
        } else {
            // One round is made while the one before it travels.
            self.send_round(run)?;
            self.send_round(run)?;
            while self.receive_round(run)? {
                self.send_round(run)?;
            }
            self.receive_round(run)?;
        }
        let Layer { states, goal } = self.own.dedup(run)?;
        // Every process tells the others its counts, its goal and a sample of its rules.
        let mut sample = self.own.sample(run)?;
        sample.truncate(SAMPLE);
        let rules = digest::of_rules(self.problem, &sample)?;
        let mut message = encoded(&[states, run.stats.expanded, run.stats.generated, rules]);
        (sample, goal).encode(&mut message);
        let (mut whole, mut their_work) = (Layer { states: 0, goal: None }, (0, 0));
        for (process, message) in self.peers.all_gather(message, run)?.iter().enumerate() {
            let mut message = &message[..];
            let [states, expanded, generated, rules]: [u64; 4] = next_state(&mut message)?;
            let is_ours = |(sample, _): &(Vec<P::State>, Option<P::State>)| {
                digest::of_rules(self.problem, sample) == Ok(rules)
            };
            let Some((_, goal)) = Encode::decode(&mut message).filter(is_ours) else {
                let peer = self.peers.hosts.name(process);
                let cause =
                    format!("{peer} has another puzzle: moves or goals differ at depth {depth}");
                return Err(run.fail(cause));
            };
            whole = Layer { states: whole.states + states, goal: whole.goal.or(goal) };
            if process != self.shard.process {
                their_work = (their_work.0 + expanded, their_work.1 + generated);
            }
        }
        self.their_work = their_work;
        self.own.states += whole.states - states;
        Ok(whole)
    }

    fn parent(
        &mut self,
        depth: usize,
        state: &P::State,
        run: &mut Run<'_, P::State>,
    ) -> Result<Option<P::State>, Halt> {
        let message = encoded(&self.own.parent(depth, state, run)?);
        let messages = self.peers.all_gather(message, run)?;
        messages.iter().find_map(|message| next_state(&mut &message[..]).transpose()).transpose()
    }
}
