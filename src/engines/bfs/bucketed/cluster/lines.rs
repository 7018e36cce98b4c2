//! The sockets that `timely` talks over.
//!
//! It can open them itself, but then it waits for ever and says so on standard output, and it
//! answers a broken one with panics. So it is handed sockets that are open, and that never fail.

use std::io::{self, ErrorKind, Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream, ToSocketAddrs};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use timely::communication::allocator::zero_copy::stream::Stream;

use crate::capability::Encode;
use crate::run::{Budget, Hosts, Instant};

/// How long one try at anything takes, so that limits are still looked at.
const TRY: Duration = Duration::from_millis(500);
const PAUSE: Duration = Duration::from_millis(10);

/// Who is speaking: the protocol, the process's number, and how many it knows of.
type Hello = ([u8; 16], usize, usize);
const HELLO: usize = 32;
const PROTOCOL: [u8; 16] = *b"statesearch bfs1";

/// What the lines of one process have in common.
#[derive(Default)]
pub struct Switchboard {
    /// Why the first line to break did so.
    pub fault: OnceLock<String>,
    /// Set once `timely`'s worker is gone.
    pub closed: OnceLock<()>,
}

pub struct Line {
    socket: TcpStream,
    peer: String,
    board: Arc<Switchboard>,
}

/// Opens a line to every other process: it calls the earlier ones, and the later ones call it.
/// The error says who is missing, unless it comes from `budget`, which the caller should ask first.
pub fn connect(
    hosts: &Hosts,
    board: &Arc<Switchboard>,
    budget: &Budget,
) -> io::Result<Vec<Option<Line>>> {
    let (me, address, started) = (hosts.process, &hosts.addresses[hosts.process], Instant::now());
    let wait_for = |process: usize| -> io::Result<()> {
        if budget.check().is_err() || started.elapsed() > hosts.patience {
            let (peer, patience) = (hosts.name(process), hosts.patience);
            return Err(io::Error::other(format!("{peer} did not arrive within {patience:?}")));
        }
        std::thread::sleep(PAUSE);
        Ok(())
    };
    let listener: TcpListener = TcpListener::bind(address)
        .map_err(|error| io::Error::other(format!("cannot listen on {address}: {error}")))?;
    listener.set_nonblocking(true)?;
    let mut sockets: Vec<Option<TcpStream>> = hosts.addresses.iter().map(|_| None).collect();
    while let Some(missing) = (0..sockets.len()).find(|&p| p != me && sockets[p].is_none()) {
        let is_caller: bool = missing < me;
        let socket: Option<TcpStream> = if is_caller {
            call(&hosts.addresses[missing])
        } else {
            listener.accept().ok().map(|(socket, _)| socket)
        };
        let hello: Option<Hello> = (socket.as_ref())
            .and_then(|socket| greet(socket, hosts, is_caller, &|| wait_for(missing).is_ok()).ok());
        // A stranger is hung up on. So is an echo: a socket that calls a free port may reach itself.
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
    let line = |(process, socket): (usize, Option<TcpStream>)| {
        let Some(socket) = socket else { return Ok(None) };
        socket.set_read_timeout(Some(hosts.patience))?;
        Ok(Some(Line { socket, peer: hosts.name(process), board: Arc::clone(board) }))
    };
    sockets.into_iter().enumerate().map(line).collect()
}

fn call(address: &str) -> Option<TcpStream> {
    address
        .to_socket_addrs()
        .ok()?
        .find_map(|address| TcpStream::connect_timeout(&address, TRY).ok())
}

/// The caller speaks first. So it gets an answer only on a socket that the other means to keep.
fn greet(
    mut socket: &TcpStream,
    hosts: &Hosts,
    is_caller: bool,
    may_wait: &dyn Fn() -> bool,
) -> io::Result<Hello> {
    socket.set_nonblocking(false)?;
    socket.set_nodelay(true)?;
    socket.set_read_timeout(Some(TRY))?;
    let (mut ours, mut theirs): (Vec<u8>, [u8; HELLO]) = (Vec::new(), [0; HELLO]);
    (PROTOCOL, hosts.process, hosts.addresses.len()).encode(&mut ours);
    if is_caller {
        socket.write_all(&ours)?;
        // The other answers only when it has made its own calls.
        while socket.peek(&mut [0]).is_err_and(|error| is_silence(&error)) && may_wait() {}
    }
    socket.read_exact(&mut theirs)?;
    if !is_caller {
        socket.write_all(&ours)?;
    }
    Hello::decode(&mut &theirs[..]).ok_or(ErrorKind::InvalidData.into())
}

fn is_silence(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::TimedOut)
}

impl Line {
    fn report(&self, error: &io::Error) {
        self.board.fault.get_or_init(|| match self.socket.read_timeout() {
            Ok(Some(patience)) if is_silence(error) => {
                format!("{} has been silent for {patience:.0?}", self.peer)
            }
            _ => format!("{} was lost: {error}", self.peer),
        });
    }
}

impl Read for Line {
    /// At the end of the line this does not return: it ends `timely`'s reading thread without a
    /// word, once there is no worker left for that to upset.
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            match self.socket.read(buffer) {
                Ok(0) => break self.report(&io::Error::other("its connection closed")),
                Ok(count) => return Ok(count),
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => break self.report(&error),
            }
        }
        self.board.closed.wait();
        while cfg!(panic = "abort") {
            std::thread::park();
        }
        std::panic::resume_unwind(Box::new(()))
    }
}

impl Write for Line {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.socket.write_all(bytes).unwrap_or_else(|error| self.report(&error));
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Stream for Line {
    fn try_clone(&self) -> io::Result<Self> {
        let (peer, board) = (self.peer.clone(), Arc::clone(&self.board));
        Ok(Self { socket: self.socket.try_clone()?, peer, board })
    }

    fn set_nonblocking(&self, nonblocking: bool) -> io::Result<()> {
        self.socket.set_nonblocking(nonblocking)
    }

    fn shutdown(&self, how: Shutdown) -> io::Result<()> {
        self.socket.shutdown(how).or(Ok(()))
    }
}
