//! Breadth-first search on several machines.
//!
//! Each state has one owner, chosen by its bytes. Each process searches its own states just as
//! `disk-bfs` would, except that after each round of expansions the processes swap their mail.

mod courier;
mod lines;
mod peers;

use std::sync::Arc;

use self::peers::Peers;
use super::disk::digest::{self, BAD_BYTES, encoded, next_state};
use super::disk::folder::Folder;
use super::disk::journal::Purpose;
use super::disk::mail::Seat;
use super::disk::on_disk::OnDisk;
use super::disk::room::Room;
use super::{Layer, Layers, sweep};
use crate::capability::{Encode, Storable};
use crate::engines::{About, Aim, Algorithm, Engine, Found, Way};
use crate::run::{Halt, Hosts, Limits, Run};

/// `cluster-bfs`: BFS on `timely`, with the states shared among processes that each keep theirs on
/// disk. It finds the fewest moves. It needs [`Storable`].
///
/// Run the same search in each process, with [`Limits::hosts`]. Each gets the whole result. With no
/// hosts there is one process.
///
/// The traffic is neither authenticated nor encrypted, so it belongs on a trusted network.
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
        search(problem, run, &mut Vec::new(), Aim::Solve)
    }

    fn explore(
        &self,
        problem: &P,
        run: &mut Run<'_, P::State>,
        depths: &mut Vec<u64>,
    ) -> Result<(), Halt> {
        search(problem, run, depths, Aim::Explore).map(drop)
    }
}

/// A thread makes at most about this many bytes of mail in a round, so that they stay in cache.
const ROUND: usize = 2 << 20;

/// Each process tests the rules at this many states of every peer, in each layer.
const SAMPLE: usize = 64;

fn search<P: Storable>(
    problem: &P,
    run: &mut Run<'_, P::State>,
    depths: &mut Vec<u64>,
    aim: Aim,
) -> Found<P::State> {
    let limits: Limits = run.budget().limits.clone();
    let hosts: Hosts = limits.hosts.clone().unwrap_or_else(Hosts::alone);
    let seat = Seat { process: hosts.process, processes: hosts.addresses.len().max(1) };
    let mut peers: Peers = match Peers::join(hosts, run.budget()) {
        Ok(peers) => peers,
        Err(error) => {
            return Err(run.budget().check().map_or_else(Halt::from, |()| run.fail(error)));
        }
    };
    let share: u64 = run.expansions_left() / seat.processes as u64;
    let mut own: Limits = limits.clone();
    own.max_expanded = limits.max_expanded.map(|_| run.stats.expanded + share);
    own.alarm = Some(Arc::clone(&peers.alarm));
    run.set_limits(own);
    let found = Spread::new(problem, aim, seat, &mut peers, run).and_then(|mut layers| {
        let found: Found<P::State> = sweep(&mut layers, run, depths);
        run.stats.expanded += layers.their_work.0;
        run.stats.generated += layers.their_work.1;
        found
    });
    run.set_limits(limits);
    found.map_err(|halt| peers.quit(halt, run))
}

/// Layers that are spread over the processes.
struct Spread<'a, P: Storable> {
    problem: &'a P,
    seat: Seat,
    own: OnDisk<'a, P>,
    peers: &'a mut Peers,
    /// The bytes of mail that a process may make in a round: what the smallest has room for.
    round: usize,
    /// The other processes' counts of states expanded and generated.
    their_work: (u64, u64),
}

impl<'a, P: Storable> Spread<'a, P> {
    /// Makes sure that all the processes are asking the same thing.
    fn new(
        problem: &'a P,
        aim: Aim,
        seat: Seat,
        peers: &'a mut Peers,
        run: &mut Run<'_, P::State>,
    ) -> Result<Self, Halt> {
        let purpose = Purpose::new(aim, digest::of_puzzle(problem)?, &problem.identity());
        let room: Room = Room::within(run.budget());
        // A round's mail is copied several times on its way.
        let mut round: usize = (room.mail / 6).min(ROUND) * room.threads;
        let note: Vec<u8> = encoded(&(round, purpose.line().into_bytes()));
        for (process, note) in peers.gather(note, run)?.iter().enumerate() {
            let (their_round, line): (usize, Vec<u8>) = next_state(&mut &note[..])?;
            if let Some(clash) = purpose.clash(&Purpose::parse(&line).ok_or(BAD_BYTES)?) {
                return Err(run.fail(format!("{} {clash}", peers.hosts.name(process))));
            }
            round = round.min(their_round);
        }
        let folder = Folder::temporary(run.budget().limits.work_dir.as_deref(), purpose);
        let folder: Folder = folder.map_err(|error| run.fail(error))?;
        let own = OnDisk::new(problem, aim, folder, seat, room);
        Ok(Self { problem, seat, own, peers, round, their_work: (0, 0) })
    }

    /// Expands a round's part of the layer, and sends the others their mail.
    fn send_round(&mut self, run: &mut Run<'_, P::State>) -> Result<(), Halt> {
        let branching: u64 = run.stats.generated.div_ceil(run.stats.expanded.max(1)).max(1);
        let has_more: bool = self.own.expand(self.round as u64 / branching, run)?;
        let mut parcels: Vec<Vec<u8>> = vec![encoded(&has_more); self.seat.processes];
        for (process, parcel) in parcels.iter_mut().enumerate() {
            if process != self.seat.process {
                self.own.mails.iter_mut().for_each(|mail| mail.pack(process, parcel));
            }
        }
        self.peers.send(parcels);
        Ok(())
    }

    /// Takes in a round's mail, and says whether any process had more to expand after it.
    fn receive_round(&mut self, run: &mut Run<'_, P::State>) -> Result<bool, Halt> {
        let mut is_unfinished: bool = false;
        for parcel in self.peers.receive(run)? {
            let mut parcel: &[u8] = &parcel;
            is_unfinished |= next_state::<bool>(&mut parcel)?;
            self.own.mails[0].unpack(parcel).map_err(|error| run.fail(error))?;
        }
        Ok(is_unfinished)
    }
}

impl<P: Storable> Layers<P::State> for Spread<'_, P> {
    fn make(&mut self, depth: usize, run: &mut Run<'_, P::State>) -> Result<Layer<P::State>, Halt> {
        if depth == 0 {
            self.own.post_starts(run)?;
        } else {
            // One round is made while the one before it travels.
            self.send_round(run)?;
            self.send_round(run)?;
            while self.receive_round(run)? {
                self.send_round(run)?;
            }
            self.receive_round(run)?;
        }
        let Layer { states, goal } = self.own.sift(run)?;
        let mut sample: Vec<P::State> = self.own.sample(run)?;
        sample.truncate(SAMPLE);
        let rules: u64 = digest::of_rules(self.problem, &sample)?;
        let mut note: Vec<u8> = encoded(&[states, run.stats.expanded, run.stats.generated, rules]);
        (sample, goal).encode(&mut note);
        let (mut whole, mut their_work) = (Layer { states: 0, goal: None }, (0, 0));
        for (process, note) in self.peers.gather(note, run)?.iter().enumerate() {
            let mut note: &[u8] = note;
            let [states, expanded, generated, rules]: [u64; 4] = next_state(&mut note)?;
            let is_ours = |(sample, _): &(Vec<P::State>, Option<P::State>)| {
                digest::of_rules(self.problem, sample) == Ok(rules)
            };
            let Some((_, goal)) = Encode::decode(&mut note).filter(is_ours) else {
                let peer: String = self.peers.hosts.name(process);
                let cause =
                    format!("{peer} has another puzzle: moves or goals differ at depth {depth}");
                return Err(run.fail(cause));
            };
            whole = Layer { states: whole.states + states, goal: whole.goal.or(goal) };
            if process != self.seat.process {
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
        let note: Vec<u8> = encoded(&self.own.parent(depth, state, run)?);
        let notes: Vec<Vec<u8>> = self.peers.gather(note, run)?;
        notes.iter().find_map(|note| next_state(&mut &note[..]).transpose()).transpose()
    }
}
