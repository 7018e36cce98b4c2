//! The sockets that `timely` talks over.
//!
//! `timely` can open them itself, but then it waits for ever for a missing peer, prints to standard
//! output, and panics if a socket breaks. So it is given open sockets, wrapped so that it never sees
//! an error. Errors go to a [`NetworkStatus`] instead.

use std::io::{self, ErrorKind, Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream, ToSocketAddrs};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use timely::communication::allocator::zero_copy::stream::Stream;

use crate::capability::Encode;
use crate::run::{Budget, Hosts, Instant};

/// The longest wait for one attempt to connect or to read. The limits are checked between attempts.
const ATTEMPT: Duration = Duration::from_millis(500);
const PAUSE: Duration = Duration::from_millis(10);

/// The first bytes on a connection: the protocol, the sender's number, and the number of processes.
type Hello = ([u8; 16], usize, usize);
const HELLO: usize = 32;
const PROTOCOL: [u8; 16] = *b"statesearch bfs1";

/// What the connections of one process have in common.
#[derive(Default)]
pub struct NetworkStatus {
    /// Why the first connection to break did so.
    pub fault: OnceLock<String>,
    /// Set once `timely`'s worker is gone.
    pub closed: OnceLock<()>,
}

pub struct Connection {
    socket: TcpStream,
    peer: String,
    status: Arc<NetworkStatus>,
}

/// Connects to every other process. Each dials those with lower numbers, and accepts the rest.
pub fn connect(
    hosts: &Hosts,
    status: &Arc<NetworkStatus>,
    budget: &Budget,
) -> io::Result<Vec<Option<Connection>>> {
    let (me, address, started) = (hosts.process, &hosts.addresses[hosts.process], Instant::now());
    let wait_for = |process: usize| -> io::Result<()> {
        budget.check().map_err(io::Error::other)?;
        if started.elapsed() > hosts.patience {
            let (peer, patience) = (hosts.name(process), hosts.patience);
            return Err(io::Error::other(format!("{peer} did not arrive within {patience:?}")));
        }
        std::thread::sleep(PAUSE);
        Ok(())
    };
    let listener = TcpListener::bind(address)
        .map_err(|error| io::Error::other(format!("cannot listen on {address}: {error}")))?;
    listener.set_nonblocking(true)?;
    let mut sockets: Vec<Option<TcpStream>> = hosts.addresses.iter().map(|_| None).collect();
    while let Some(missing) = (0..sockets.len()).find(|&p| p != me && sockets[p].is_none()) {
        let is_caller = missing < me;
        let socket = if is_caller {
            dial(&hosts.addresses[missing])
        } else {
            listener.accept().ok().map(|(socket, _)| socket)
        };
        let hello = (socket.as_ref()).and_then(|socket| {
            handshake(socket, hosts, is_caller, &|| wait_for(missing).is_ok()).ok()
        });
        // Ignore a program that speaks another protocol. Ignore our own hello too: a socket that
        // dials a free port on its own machine may be connected to itself.
        let is_peer = |hello: &Hello| hello.0 == PROTOCOL && !(is_caller && hello.1 == me);
        let Some((_, process, count)) = hello.filter(is_peer) else {
            wait_for(missing)?;
            continue;
        };
        let is_awaited: bool = match sockets.get(process) {
            Some(None) if is_caller => process == missing,
            Some(None) => process > me,
            _ => false,
        };
        if !is_awaited || count != sockets.len() {
            return Err(io::Error::other(format!(
                "a peer says that it is process {process} of {count}, which does not fit: each \
                 needs the same hosts, and a number of its own"
            )));
        }
        sockets[process] = socket;
    }
    let connection = |(process, socket): (usize, Option<TcpStream>)| {
        let Some(socket) = socket else { return Ok(None) };
        socket.set_read_timeout(Some(hosts.patience))?;
        Ok(Some(Connection { socket, peer: hosts.name(process), status: Arc::clone(status) }))
    };
    sockets.into_iter().enumerate().map(connection).collect()
}

fn dial(address: &str) -> Option<TcpStream> {
    address
        .to_socket_addrs()
        .ok()?
        .find_map(|address| TcpStream::connect_timeout(&address, ATTEMPT).ok())
}

/// Exchanges hellos. The side that dialled goes first, so an answer shows that it was accepted.
fn handshake(
    mut socket: &TcpStream,
    hosts: &Hosts,
    is_caller: bool,
    may_wait: &dyn Fn() -> bool,
) -> io::Result<Hello> {
    socket.set_nonblocking(false)?;
    socket.set_nodelay(true)?;
    socket.set_read_timeout(Some(ATTEMPT))?;
    let (mut ours, mut theirs): (Vec<u8>, [u8; HELLO]) = (Vec::new(), [0; HELLO]);
    (PROTOCOL, hosts.process, hosts.addresses.len()).encode(&mut ours);
    if is_caller {
        socket.write_all(&ours)?;
        // The other answers only when it has dialled its own peers.
        while socket.peek(&mut [0]).is_err_and(|error| is_timeout(&error)) && may_wait() {}
    }
    socket.read_exact(&mut theirs)?;
    if !is_caller {
        socket.write_all(&ours)?;
    }
    Hello::decode(&mut &theirs[..]).ok_or(ErrorKind::InvalidData.into())
}

fn is_timeout(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::TimedOut)
}

impl Connection {
    fn report(&self, error: &io::Error) {
        self.status.fault.get_or_init(|| match self.socket.read_timeout() {
            Ok(Some(patience)) if is_timeout(error) => {
                format!("{} has been silent for {patience:.0?}", self.peer)
            }
            _ => format!("{} was lost: {error}", self.peer),
        });
    }
}

impl Read for Connection {
    /// If the connection ends, `timely` would panic, so this does not return. It waits until
    /// `timely`'s worker is gone, and then unwinds the reading thread, which prints nothing.
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            match self.socket.read(buffer) {
                Ok(0) => break self.report(&io::Error::other("its connection closed")),
                Ok(count) => return Ok(count),
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => break self.report(&error),
            }
        }
        self.status.closed.wait();
        while cfg!(panic = "abort") {
            std::thread::park();
        }
        std::panic::resume_unwind(Box::new(()))
    }
}

impl Write for Connection {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.socket.write_all(bytes).unwrap_or_else(|error| self.report(&error));
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Stream for Connection {
    fn try_clone(&self) -> io::Result<Self> {
        let (peer, status) = (self.peer.clone(), Arc::clone(&self.status));
        Ok(Self { socket: self.socket.try_clone()?, peer, status })
    }

    fn set_nonblocking(&self, nonblocking: bool) -> io::Result<()> {
        self.socket.set_nonblocking(nonblocking)
    }

    fn shutdown(&self, how: Shutdown) -> io::Result<()> {
        self.socket.shutdown(how).or(Ok(()))
    }
}
