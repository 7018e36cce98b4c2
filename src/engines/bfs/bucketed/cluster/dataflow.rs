//! The dataflow: it carries messages between the processes, and tells when all those of a round
//! have arrived.
//!
//! It has a thread of its own, so that a process answers its peers however long it takes to
//! deduplicate a layer.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, Sender, TryRecvError};
use std::time::Duration;

use serde_bytes::ByteBuf;
use timely::communication::Allocator;
use timely::dataflow::operators::vec::Map;
use timely::dataflow::operators::{Exchange, Input, Probe};
use timely::dataflow::{InputHandleVec, ProbeHandle};
use timely::worker::Worker;

use super::sockets::NetworkStatus;
use crate::run::Instant;

/// A process that ends early waits this long for the others to hear why.
const GRACE: Duration = Duration::from_secs(2);
const POLL_INTERVAL: Duration = Duration::from_millis(20);

/// The receiver, the sender, the kind and the payload. The kind is the number of a round,
/// [`HEARTBEAT`] or [`QUIT`].
type Message = (usize, usize, u64, ByteBuf);

/// The sender is still alive.
const HEARTBEAT: u64 = u64::MAX;

/// The sender has ended early, and the payload says why.
const QUIT: u64 = u64::MAX - 1;

/// What the search asks of the dataflow.
pub enum Command {
    /// Send each process its payload, as the next round.
    Send(Vec<Vec<u8>>),
    /// Tell every process why this process ends early.
    Quit(Vec<u8>),
}

/// What the dataflow tells the search.
pub enum Event {
    /// The payloads of a round, by sender.
    Payloads(Vec<Vec<u8>>),
    /// A process has ended early, and why.
    Quit(usize, Vec<u8>),
    /// A connection has broken, and why.
    Lost(String),
}

pub struct Dataflow {
    /// The dataflow ends when this closes.
    pub commands: Receiver<Command>,
    pub events: Sender<Event>,
    /// Set when a peer quits or is lost, to interrupt the search.
    pub alarm: Arc<AtomicBool>,
    pub status: Arc<NetworkStatus>,
    pub patience: Duration,
    /// The time between signs of life, which must suit the least patient process.
    pub heartbeat: Duration,
}

impl Dataflow {
    pub fn serve(self, allocator: Allocator) {
        // Without a clock, or with time to spin, an idle worker would take a core from the search.
        let config = timely::WorkerConfig::default().idle_spin(Duration::ZERO);
        let mut worker = Worker::new(config, allocator, Some(Instant::now()));
        let (me, processes) = (worker.index(), worker.peers());
        let (mut input, probe) = (InputHandleVec::<u64, Message>::new(), ProbeHandle::new());
        let inbox: Rc<RefCell<Vec<Message>>> = Rc::default();
        worker.dataflow(|scope| {
            let inbox = Rc::clone(&inbox);
            scope
                .input_from(&mut input)
                // `exchange` holds messages back until its source flushes it. An operator does so
                // at once, but an input only when the round ends, too late for a heartbeat.
                .map(|message: Message| message)
                .exchange(|&(to, ..): &Message| to as u64)
                .map(move |message: Message| inbox.borrow_mut().push(message))
                .probe_with(&probe);
        });
        let to_all = |input: &mut InputHandleVec<u64, Message>, kind: u64, payload: &[u8]| {
            (0..processes).for_each(|to| input.send((to, me, kind, ByteBuf::from(payload))));
            input.flush();
        };
        let (mut last_heartbeat, mut awaited): (Instant, u64) = (Instant::now(), 0);
        let grace = loop {
            match self.commands.try_recv() {
                Ok(Command::Send(payloads)) => {
                    let round: u64 = *input.time();
                    for (to, payload) in payloads.into_iter().enumerate() {
                        input.send((to, me, round, ByteBuf::from(payload)));
                    }
                    input.advance_to(round + 1);
                    continue;
                }
                Ok(Command::Quit(cause)) => {
                    to_all(&mut input, QUIT, &cause);
                    break GRACE;
                }
                Err(TryRecvError::Disconnected) => break self.patience,
                Err(TryRecvError::Empty) => {}
            }
            if last_heartbeat.elapsed() > self.heartbeat {
                last_heartbeat = Instant::now();
                to_all(&mut input, HEARTBEAT, &[]);
            }
            worker.step_or_park(Some(POLL_INTERVAL));
            let mut inbox = inbox.borrow_mut();
            inbox.retain(|&(_, _, kind, _)| kind != HEARTBEAT);
            while !probe.less_equal(&awaited) {
                let round = inbox.extract_if(.., |(_, _, kind, _)| *kind == awaited);
                let mut messages = Vec::from_iter(round);
                awaited += 1;
                messages.sort_by_key(|&(_, from, ..)| from);
                // A process that has quit lets the round end without its payload.
                if messages.len() == processes {
                    let payloads = messages.into_iter().map(|(.., payload)| payload.into_vec());
                    let _ = self.events.send(Event::Payloads(payloads.collect()));
                }
            }
            let quit = inbox.iter().find(|&&(_, _, kind, _)| kind == QUIT);
            let quit = quit.map(|(_, from, _, cause)| Event::Quit(*from, cause.to_vec()));
            if let Some(failure) = quit.or(self.status.fault.get().cloned().map(Event::Lost)) {
                let _ = self.events.send(failure);
                self.alarm.store(true, Ordering::Relaxed);
                break GRACE;
            }
        };
        // The dataflow ends when every process has closed its input, and so needs no more messages.
        // If a peer is lost that never happens, so wait only long enough for the others to notice.
        drop(input);
        let (left, is_lost) = (Instant::now(), || self.status.fault.get().is_some());
        let was_lost = is_lost();
        while worker.step_or_park(Some(POLL_INTERVAL))
            && left.elapsed() < if was_lost { 10 * POLL_INTERVAL } else { grace }
            && is_lost() == was_lost
        {}
    }
}
