//! The sockets that `timely` talks over.
//!
//! `timely` can open them itself, but then it waits for ever for a missing peer, prints to standard
//! output, and panics if a socket breaks. So it is given open sockets, wrapped so that it never sees
//! an error. Errors go to a [`NetworkStatus`] instead.

use std::io::{self, ErrorKind, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::sync::{Arc, OnceLock};

use timely::communication::allocator::zero_copy::stream::Stream;

use crate::run::Hosts;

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

/// Wraps the socket to each peer.
pub fn wrap(
    sockets: Vec<Option<TcpStream>>,
    hosts: &Hosts,
    status: &Arc<NetworkStatus>,
) -> io::Result<Vec<Option<Connection>>> {
    let connection = |(process, socket): (usize, Option<TcpStream>)| {
        let Some(socket) = socket else { return Ok(None) };
        socket.set_read_timeout(Some(hosts.patience))?;
        Ok(Some(Connection { socket, peer: hosts.name(process), status: Arc::clone(status) }))
    };
    sockets.into_iter().enumerate().map(connection).collect()
}

pub fn is_timeout(error: &io::Error) -> bool {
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
