//! The other processes, as a search sees them: parcels go out and come back, or the search ends.

use std::io;
use std::net::Shutdown;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::JoinHandle;
use std::time::Duration;

use timely::communication::allocator::ProcessBuilder;
use timely::communication::allocator::zero_copy::initialize::initialize_networking_from_sockets;
use timely::communication::allocator::zero_copy::stream::Stream;
use timely::communication::{Allocator, Hooks};

use super::courier::{Courier, News, Order};
use super::lines::{self, Line, Switchboard};
use crate::run::{Budget, Halt, Hosts, Run, Stop};

/// A stop travels as its place here, and any other cause as text.
const STOPS: [Stop; 5] =
    [Stop::Timeout, Stop::MaxExpanded, Stop::MaxMemory, Stop::Cancelled, Stop::MaxCost];

const CHECK_INTERVAL: Duration = Duration::from_millis(20);

pub struct Peers {
    pub hosts: Hosts,
    /// Set when the search should end because of a peer.
    pub alarm: Arc<AtomicBool>,
    orders: Option<Sender<Order>>,
    news: Receiver<News>,
    courier: Option<JoinHandle<()>>,
    has_bad_news: bool,
}

impl Peers {
    /// Waits until all the processes have arrived.
    pub fn join(hosts: Hosts, budget: &Budget) -> io::Result<Self> {
        let board: Arc<Switchboard> = Arc::default();
        let (mut builder, mut spares) = (None, Vec::new());
        if hosts.addresses.len() > 1 {
            let lines: Vec<Option<Line>> = lines::connect(&hosts, &board, budget)?;
            spares = lines.iter().flatten().map(Line::try_clone).collect::<io::Result<_>>()?;
            let hooks = Hooks::default();
            let worker = ProcessBuilder::new_typed_vector(1, hooks.refill.clone(), None);
            let (mut builders, threads) =
                initialize_networking_from_sockets(worker, lines, hosts.process, 1, hooks)?;
            // They end when their lines do, and joining them would report that as a panic.
            std::mem::forget(threads);
            builder = builders.pop();
        }
        let ((orders, their_orders), (their_news, news)) = (mpsc::channel(), mpsc::channel());
        let alarm: Arc<AtomicBool> = Arc::default();
        let courier = Courier {
            orders: their_orders,
            news: their_news,
            alarm: Arc::clone(&alarm),
            board: Arc::clone(&board),
            patience: hosts.patience,
        };
        let courier: JoinHandle<()> = std::thread::Builder::new().spawn(move || {
            courier.serve(match builder {
                Some(builder) => Allocator::Tcp(builder.build()),
                None => Allocator::Thread(Default::default()),
            });
            board.closed.get_or_init(|| ());
            spares.iter().for_each(|line: &Line| drop(line.shutdown(Shutdown::Both)));
        })?;
        let (orders, courier) = (Some(orders), Some(courier));
        Ok(Self { hosts, alarm, orders, news, courier, has_bad_news: false })
    }

    /// Sends each process its parcel, as the next round.
    pub fn send(&self, parcels: Vec<Vec<u8>>) {
        self.order(Order::Send(parcels));
    }

    /// Waits for the oldest round, and returns the parcel that each process has sent in it.
    pub fn receive<S>(&mut self, run: &mut Run<'_, S>) -> Result<Vec<Vec<u8>>, Halt> {
        loop {
            match self.news.recv_timeout(CHECK_INTERVAL) {
                Ok(news) => return self.hear(news, run),
                Err(RecvTimeoutError::Timeout) => run.budget().check()?,
                Err(RecvTimeoutError::Disconnected) => return Err(run.fail("the dataflow failed")),
            }
        }
    }

    /// Sends every process the same note, and returns the one that each has sent.
    pub fn gather<S>(&mut self, note: Vec<u8>, run: &mut Run<'_, S>) -> Result<Vec<Vec<u8>>, Halt> {
        self.send(vec![note; self.hosts.addresses.len().max(1)]);
        self.receive(run)
    }

    /// Ends the search of every process, and returns the true cause: a peer's, if it came first.
    pub fn quit<S>(mut self, halt: Halt, run: &mut Run<'_, S>) -> Halt {
        while let Ok(news) = self.news.try_recv() {
            if let Err(cause) = self.hear(news, run) {
                return cause;
            }
        }
        if !self.has_bad_news {
            self.order(Order::Quit(match halt {
                Halt::Stopped(stop) => vec![STOPS.iter().take_while(|&&s| s != stop).count() as u8],
                Halt::BrokenLaw(cause) => cause.into(),
                Halt::Failed => run.failure.clone().unwrap_or_default().into(),
            }));
        }
        halt
    }

    fn hear<S>(&mut self, news: News, run: &mut Run<'_, S>) -> Result<Vec<Vec<u8>>, Halt> {
        self.has_bad_news = !matches!(news, News::Parcels(_));
        match news {
            News::Parcels(parcels) => Ok(parcels),
            News::Lost(cause) => Err(run.fail(cause)),
            News::Quit(process, cause) => Err(match cause[..] {
                [stop] if usize::from(stop) < STOPS.len() => STOPS[usize::from(stop)].into(),
                _ => {
                    let (peer, cause) = (self.hosts.name(process), String::from_utf8_lossy(&cause));
                    run.fail(format!("{peer} gave up: {cause}"))
                }
            }),
        }
    }

    fn order(&self, order: Order) {
        if let (Some(orders), Some(courier)) = (&self.orders, &self.courier) {
            // If the courier has gone, its news says why.
            let _ = orders.send(order);
            courier.thread().unpark();
        }
    }
}

impl Drop for Peers {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.order(Order::Quit("it panicked".into()));
        }
        self.orders = None;
        if let Some(courier) = self.courier.take() {
            courier.thread().unpark();
            let _ = courier.join();
        }
    }
}
