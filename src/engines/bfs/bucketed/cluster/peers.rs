//! The other processes, as a search sees them: it sends to them and receives from them in rounds.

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

use super::dataflow::{Command, Dataflow, Event};
use super::joining;
use super::sockets::{self, Connection, NetworkStatus};
use crate::run::{Budget, Halt, Hosts, Run, Stop};

/// A stop is sent as its index here, and any other cause of quitting as text.
const STOPS: [Stop; 5] =
    [Stop::Timeout, Stop::MaxExpanded, Stop::MaxMemory, Stop::Cancelled, Stop::MaxCost];

const CHECK_INTERVAL: Duration = Duration::from_millis(20);

pub struct Peers {
    pub hosts: Hosts,
    /// Set when the search should end because of a peer.
    pub alarm: Arc<AtomicBool>,
    commands: Option<Sender<Command>>,
    events: Receiver<Event>,
    dataflow: Option<JoinHandle<()>>,
    is_peer_gone: bool,
}

impl Peers {
    /// Waits until all the processes have arrived.
    pub fn join(hosts: Hosts, budget: &Budget) -> io::Result<Self> {
        let status: Arc<NetworkStatus> = Arc::default();
        let (mut builder, mut copies) = (None, Vec::new());
        let mut shortest_patience = hosts.patience;
        if hosts.addresses.len() > 1 {
            let open;
            (open, shortest_patience) = joining::connect(&hosts, budget)?;
            let connections = sockets::wrap(open, &hosts, &status)?;
            // `timely` takes the connections, so copies are kept to shut them down with.
            let open = connections.iter().flatten();
            copies = open.map(Connection::try_clone).collect::<io::Result<_>>()?;
            let hooks = Hooks::default();
            let worker = ProcessBuilder::new_typed_vector(1, hooks.refill.clone(), None);
            let (mut builders, threads) =
                initialize_networking_from_sockets(worker, connections, hosts.process, 1, hooks)?;
            // They end when their connections do, and joining them would report that as a panic.
            std::mem::forget(threads);
            builder = builders.pop();
        }
        let (commands, their_commands) = mpsc::channel();
        let (their_events, events) = mpsc::channel();
        let alarm: Arc<AtomicBool> = Arc::default();
        let dataflow = Dataflow {
            commands: their_commands,
            events: their_events,
            alarm: Arc::clone(&alarm),
            status: Arc::clone(&status),
            patience: hosts.patience,
            heartbeat: shortest_patience / 8,
        };
        let dataflow: JoinHandle<()> = std::thread::Builder::new().spawn(move || {
            dataflow.serve(match builder {
                Some(builder) => Allocator::Tcp(builder.build()),
                None => Allocator::Thread(Default::default()),
            });
            status.closed.get_or_init(|| ());
            copies.iter().for_each(|copy: &Connection| drop(copy.shutdown(Shutdown::Both)));
        })?;
        let (commands, dataflow) = (Some(commands), Some(dataflow));
        Ok(Self { hosts, alarm, commands, events, dataflow, is_peer_gone: false })
    }

    /// Sends each process its payload, as the next round.
    pub fn send(&self, payloads: Vec<Vec<u8>>) {
        self.command(Command::Send(payloads));
    }

    /// Waits for the oldest round, and returns the payload that each process has sent in it.
    pub fn receive<S>(&mut self, run: &mut Run<'_, S>) -> Result<Vec<Vec<u8>>, Halt> {
        loop {
            match self.events.recv_timeout(CHECK_INTERVAL) {
                Ok(event) => return self.handle(event, run),
                Err(RecvTimeoutError::Timeout) => run.budget().check()?,
                Err(RecvTimeoutError::Disconnected) => return Err(run.fail("the dataflow failed")),
            }
        }
    }

    /// Sends every process the same message, and returns the one that each has sent.
    pub fn all_gather<S>(
        &mut self,
        message: Vec<u8>,
        run: &mut Run<'_, S>,
    ) -> Result<Vec<Vec<u8>>, Halt> {
        self.send(vec![message; self.hosts.addresses.len().max(1)]);
        self.receive(run)
    }

    /// Ends the search of every process, and returns the true cause: a peer's, if it came first.
    pub fn quit<S>(mut self, halt: Halt, run: &mut Run<'_, S>) -> Halt {
        while let Ok(event) = self.events.try_recv() {
            if let Err(cause) = self.handle(event, run) {
                return cause;
            }
        }
        if !self.is_peer_gone {
            self.command(Command::Quit(match halt {
                Halt::Stopped(stop) => vec![STOPS.iter().take_while(|&&s| s != stop).count() as u8],
                Halt::BrokenLaw(cause) => cause.into(),
                Halt::Failed => run.failure.clone().unwrap_or_default().into(),
            }));
        }
        halt
    }

    fn handle<S>(&mut self, event: Event, run: &mut Run<'_, S>) -> Result<Vec<Vec<u8>>, Halt> {
        self.is_peer_gone = !matches!(event, Event::Payloads(_));
        match event {
            Event::Payloads(payloads) => Ok(payloads),
            Event::Lost(cause) => Err(run.fail(cause)),
            Event::Quit(process, cause) => Err(match cause[..] {
                [stop] if usize::from(stop) < STOPS.len() => STOPS[usize::from(stop)].into(),
                _ => {
                    let (peer, cause) = (self.hosts.name(process), String::from_utf8_lossy(&cause));
                    run.fail(format!("{peer} gave up: {cause}"))
                }
            }),
        }
    }

    fn command(&self, command: Command) {
        if let (Some(commands), Some(dataflow)) = (&self.commands, &self.dataflow) {
            // If the dataflow has ended, its last event says why.
            let _ = commands.send(command);
            dataflow.thread().unpark();
        }
    }
}

impl Drop for Peers {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.command(Command::Quit("it panicked".into()));
        }
        self.commands = None;
        if let Some(dataflow) = self.dataflow.take() {
            dataflow.thread().unpark();
            let _ = dataflow.join();
        }
    }
}
