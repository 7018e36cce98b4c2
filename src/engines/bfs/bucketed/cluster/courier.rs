//! The dataflow: it carries letters to their processes, and tells when a round's have all arrived.
//!
//! It has a thread of its own, so that a process answers its peers however long it sifts.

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

use super::lines::Switchboard;
use crate::run::Instant;

/// A process that ends early waits this long for the others to hear why.
const LINGER: Duration = Duration::from_secs(2);
const NAP: Duration = Duration::from_millis(20);

/// To whom, from whom, a round or one of the two numbers below, and the contents.
type Letter = (usize, usize, u64, ByteBuf);

/// A sign of life.
const PULSE: u64 = u64::MAX;

/// The sender has ended early, and the contents say why.
const QUIT: u64 = u64::MAX - 1;

pub enum Order {
    /// Send each process its parcel, as the next round.
    Send(Vec<Vec<u8>>),
    /// Tell them why this process ends early.
    Quit(Vec<u8>),
}

pub enum News {
    /// The parcels of a round, by sender.
    Parcels(Vec<Vec<u8>>),
    /// A process has ended early, and why.
    Quit(usize, Vec<u8>),
    /// A line has broken.
    Lost(String),
}

pub struct Courier {
    /// It leaves when this closes.
    pub orders: Receiver<Order>,
    pub news: Sender<News>,
    /// Set with any bad news, to interrupt the search.
    pub alarm: Arc<AtomicBool>,
    pub board: Arc<Switchboard>,
    pub patience: Duration,
}

impl Courier {
    pub fn serve(self, allocator: Allocator) {
        // Without a clock, or with time to spin, an idle worker would take a core from the search.
        let config = timely::WorkerConfig::default().idle_spin(Duration::ZERO);
        let mut worker = Worker::new(config, allocator, Some(Instant::now()));
        let (me, processes) = (worker.index(), worker.peers());
        let (mut input, probe) = (InputHandleVec::<u64, Letter>::new(), ProbeHandle::new());
        let inbox: Rc<RefCell<Vec<Letter>>> = Rc::default();
        worker.dataflow(|scope| {
            let inbox = Rc::clone(&inbox);
            scope
                .input_from(&mut input)
                .exchange(|letter: &Letter| letter.0 as u64)
                .map(move |letter: Letter| inbox.borrow_mut().push(letter))
                .probe_with(&probe);
        });
        let to_all = |input: &mut InputHandleVec<u64, Letter>, kind: u64, contents: &[u8]| {
            (0..processes).for_each(|to| input.send((to, me, kind, ByteBuf::from(contents))));
            input.flush();
        };
        let (mut pulsed, mut awaited): (Instant, u64) = (Instant::now(), 0);
        let linger: Duration = loop {
            match self.orders.try_recv() {
                Ok(Order::Send(parcels)) => {
                    let round: u64 = *input.time();
                    for (to, parcel) in parcels.into_iter().enumerate() {
                        input.send((to, me, round, ByteBuf::from(parcel)));
                    }
                    input.advance_to(round + 1);
                    continue;
                }
                Ok(Order::Quit(cause)) => {
                    to_all(&mut input, QUIT, &cause);
                    break LINGER;
                }
                Err(TryRecvError::Disconnected) => break self.patience,
                Err(TryRecvError::Empty) => {}
            }
            if pulsed.elapsed() > self.patience / 8 {
                pulsed = Instant::now();
                to_all(&mut input, PULSE, &[]);
            }
            worker.step_or_park(Some(NAP));
            let mut inbox = inbox.borrow_mut();
            inbox.retain(|letter| letter.2 != PULSE);
            while !probe.less_equal(&awaited) {
                let mut letters =
                    Vec::from_iter(inbox.extract_if(.., |letter| letter.2 == awaited));
                awaited += 1;
                letters.sort_by_key(|letter| letter.1);
                // A process that has quit lets the round end without its parcel.
                if letters.len() == processes {
                    let parcels = letters.into_iter().map(|letter| letter.3.into_vec());
                    let _ = self.news.send(News::Parcels(parcels.collect()));
                }
            }
            let quit: Option<&Letter> = inbox.iter().find(|letter| letter.2 == QUIT);
            let bad: Option<News> = quit.map(|letter| News::Quit(letter.1, letter.3.to_vec()));
            if let Some(bad) = bad.or_else(|| self.board.fault.get().cloned().map(News::Lost)) {
                let _ = self.news.send(bad);
                self.alarm.store(true, Ordering::Relaxed);
                break LINGER;
            }
        };
        // The dataflow ends when every process has closed its input, and so needs no more letters.
        // After a loss it never does, and the others are only given time to see the loss too.
        drop(input);
        let (left, is_lost) = (Instant::now(), || self.board.fault.get().is_some());
        let was_lost: bool = is_lost();
        while worker.step_or_park(Some(NAP))
            && left.elapsed() < if was_lost { 10 * NAP } else { linger }
            && is_lost() == was_lost
        {}
    }
}
