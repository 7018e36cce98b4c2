//! Connecting each process to every other. Each dials those with lower numbers, and answers the rest.

use std::io::{self, ErrorKind};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, TcpListener, TcpStream, ToSocketAddrs};
use std::time::Duration;

use super::handshake::{self, ATTEMPT, Peer, Refusal};
use crate::run::{Budget, Hosts, Instant};

const PAUSE: Duration = Duration::from_millis(10);

/// Returns a socket for each process but this one, and the shortest patience of them all.
pub fn connect(hosts: &Hosts, budget: &Budget) -> io::Result<(Vec<Option<TcpStream>>, Duration)> {
    hosts.require_key().map_err(io::Error::other)?;
    let (me, started) = (hosts.process, Instant::now());
    let may_wait = || budget.check().is_ok() && started.elapsed() <= hosts.patience;
    let listener = listen(hosts).map_err(|error| {
        io::Error::other(format!("cannot listen on {}: {error}", hosts.addresses[me]))
    })?;
    let mut sockets = Vec::from_iter(hosts.addresses.iter().map(|_| None));
    let mut shortest = hosts.patience;
    let no_call = format!("no call from it reached {}", listener.local_addr()?);
    let mut cause = no_call.clone();
    while let Some(missing) = (0..sockets.len()).find(|&p| p != me && sockets[p].is_none()) {
        let name = hosts.name(missing);
        budget.check().map_err(io::Error::other)?;
        if started.elapsed() > hosts.patience {
            let patience = hosts.patience;
            return Err(io::Error::other(format!(
                "{name} did not arrive within {patience:?}: {cause}"
            )));
        }
        let mut arrival = None;
        if missing < me {
            match dial(hosts, missing) {
                Ok(socket) => match handshake::call(&socket, hosts, missing, &may_wait) {
                    Ok(peer) => arrival = Some((socket, peer)),
                    Err(refusal @ Refusal::Stranger(_)) => cause = format!("it {refusal}"),
                    Err(refusal) => return Err(io::Error::other(format!("{name} {refusal}"))),
                },
                Err(error) => cause = error.to_string(),
            }
        } else if let Ok((socket, from)) = listener.accept() {
            // Anyone may call, so a refusal must not end the search.
            match prepare(&socket)
                .map_err(Refusal::from)
                .and_then(|()| handshake::answer(&socket, hosts))
            {
                Ok(peer) => arrival = Some((socket, peer)),
                Err(refusal) => cause = format!("a caller from {} {refusal}", from.ip()),
            }
        }
        let Some((socket, Peer { process, processes, patience })) = arrival else {
            std::thread::sleep(PAUSE);
            continue;
        };
        let is_awaited = process != me && matches!(sockets.get(process), Some(None));
        if !is_awaited || processes != sockets.len() {
            return Err(io::Error::other(format!(
                "a peer says that it is process {process} of {processes}, which does not fit: \
                 each needs the same hosts, and a number of its own"
            )));
        }
        sockets[process] = Some(socket);
        shortest = shortest.min(patience);
        cause.clone_from(&no_call);
    }
    Ok((sockets, shortest))
}

/// The addresses that a process's line stands for. With no key, only the loopback will do.
fn resolve(hosts: &Hosts, process: usize) -> io::Result<Vec<SocketAddr>> {
    let all = hosts.addresses[process].to_socket_addrs()?;
    Ok(all.filter(|address| hosts.has_key() || address.ip().is_loopback()).collect())
}

fn listen(hosts: &Hosts) -> io::Result<TcpListener> {
    let me = hosts.process;
    let is_elsewhere = |process: usize| {
        !hosts.is_loopback(process)
            && !resolve(hosts, process).is_ok_and(|all| all.iter().any(|at| at.ip().is_loopback()))
    };
    let has_far_caller =
        || !hosts.is_loopback(me) && (me + 1..hosts.addresses.len()).any(is_elsewhere);
    let listener = TcpListener::bind(&where_to_listen(resolve(hosts, me)?, has_far_caller)[..])?;
    listener.set_nonblocking(true)?;
    Ok(listener)
}

/// Debian resolves a machine's own name to 127.0.1.1, which other machines cannot reach, and which
/// does not tell what the name means to them. Only then must a process listen on every interface.
fn where_to_listen(own: Vec<SocketAddr>, has_far_caller: impl Fn() -> bool) -> Vec<SocketAddr> {
    match own.iter().filter(|address| address.ip().is_loopback()).min() {
        Some(address) if has_far_caller() => {
            let any: IpAddr = match address {
                SocketAddr::V4(_) => Ipv4Addr::UNSPECIFIED.into(),
                SocketAddr::V6(_) => Ipv6Addr::UNSPECIFIED.into(),
            };
            vec![SocketAddr::new(any, address.port())]
        }
        _ => own,
    }
}

fn dial(hosts: &Hosts, process: usize) -> io::Result<TcpStream> {
    let mut cause = io::Error::from(ErrorKind::AddrNotAvailable);
    for address in resolve(hosts, process)? {
        match TcpStream::connect_timeout(&address, ATTEMPT) {
            // A socket that dials a free port on its own machine may be connected to itself.
            Ok(socket) if socket.local_addr()? == address => {}
            Ok(socket) => return prepare(&socket).map(|()| socket),
            Err(error) => cause = io::Error::other(format!("cannot reach {address}: {error}")),
        }
    }
    Err(cause)
}

fn prepare(socket: &TcpStream) -> io::Result<()> {
    socket.set_nonblocking(false)?;
    socket.set_nodelay(true)?;
    socket.set_read_timeout(Some(ATTEMPT))
}

#[cfg(test)]
mod tests {
    use super::where_to_listen;

    #[test]
    fn a_process_listens_widely_only_if_a_caller_could_not_reach_it_otherwise() {
        for (own, has_far_caller, expected) in [
            ("127.0.1.1:7", true, "0.0.0.0:7"),
            ("[::1]:7 127.0.1.1:7", true, "0.0.0.0:7"),
            ("[::1]:7", true, "[::]:7"),
            ("127.0.1.1:7", false, "127.0.1.1:7"),
            ("192.0.2.1:7", true, "192.0.2.1:7"),
        ] {
            let own = own.split(' ').map(|address| address.parse().unwrap()).collect();
            assert_eq!(where_to_listen(own, || has_far_caller), [expected.parse().unwrap()]);
        }
    }
}
