//! How two processes learn who is at the other end of a connection.
//!
//! Each sends a hello with a random challenge in it. Then each proves that it has the key, by
//! sending a keyed hash of both hellos. The key itself is never sent, and a proof that was overheard
//! fits no later challenge.

use std::io::{self, ErrorKind, Read, Write};
use std::net::TcpStream;
use std::time::Duration;

use hmac::{Hmac, KeyInit, Mac};
use sha2::Sha256;

use super::super::disk::digest::encoded;
use super::sockets::is_timeout;
use crate::capability::Encode;
use crate::run::Hosts;

/// The longest wait for one attempt to connect or to read. The limits are checked between attempts.
pub const ATTEMPT: Duration = Duration::from_millis(500);

const PROTOCOL: [u8; 16] = *b"statesearch bfs2";

/// The protocol; the sender's number, the number of processes and the sender's patience in
/// milliseconds; and the challenge.
type Hello = ([u8; 16], (usize, usize, u64), [u8; 32]);
const HELLO: usize = 72;
const PROOF: usize = 32;

/// What a peer that has the key says of itself.
pub struct Peer {
    pub process: usize,
    pub processes: usize,
    pub patience: Duration,
}

/// Why a connection is of no use.
#[derive(Debug, thiserror::Error)]
pub enum Refusal {
    #[error("is silent, or is not this version of statesearch")]
    Stranger(#[from] io::Error),
    #[error("does not have the same key")]
    WrongKey,
    #[error("says that it is process {0}: each needs the same hosts, and a number of its own")]
    WrongProcess(usize),
}

/// The side that dialled `process`. It speaks first, and waits for answers while `may_wait` holds,
/// because the other side answers only when it has dialled its own peers.
pub fn call(
    mut socket: &TcpStream,
    hosts: &Hosts,
    process: usize,
    may_wait: &dyn Fn() -> bool,
) -> Result<Peer, Refusal> {
    let wait = move || while socket.peek(&mut [0]).is_err_and(|e| is_timeout(&e)) && may_wait() {};
    let ours = hello(hosts)?;
    socket.write_all(&ours)?;
    wait();
    let (theirs, peer) = read_hello(socket)?;
    // Otherwise whoever answered could hand our proof on to the process that it is good for.
    if peer.process != process {
        return Err(Refusal::WrongProcess(peer.process));
    }
    socket.write_all(&proof(hosts, b"caller", &ours, &theirs).finalize().into_bytes())?;
    wait();
    verify(socket, proof(hosts, b"answer", &ours, &theirs))?;
    Ok(peer)
}

/// The side that was dialled. It gives its proof only to a caller that has given one.
pub fn answer(mut socket: &TcpStream, hosts: &Hosts) -> Result<Peer, Refusal> {
    let (theirs, peer) = read_hello(socket)?;
    let ours = hello(hosts)?;
    socket.write_all(&ours)?;
    if let Err(refusal) = verify(socket, proof(hosts, b"caller", &theirs, &ours)) {
        if let Refusal::WrongKey = refusal {
            // A false proof tells the caller that it is no use trying again.
            socket.write_all(&[0; PROOF])?;
        }
        return Err(refusal);
    }
    socket.write_all(&proof(hosts, b"answer", &theirs, &ours).finalize().into_bytes())?;
    Ok(peer)
}

fn hello(hosts: &Hosts) -> io::Result<Vec<u8>> {
    let mut challenge = [0; 32];
    getrandom::fill(&mut challenge).map_err(|error| io::Error::other(error.to_string()))?;
    let patience = u64::try_from(hosts.patience.as_millis()).unwrap_or(u64::MAX);
    let hello: Hello = (PROTOCOL, (hosts.process, hosts.addresses.len(), patience), challenge);
    Ok(encoded(&hello))
}

fn read_hello(mut socket: &TcpStream) -> io::Result<([u8; HELLO], Peer)> {
    let mut bytes = [0; HELLO];
    socket.read_exact(&mut bytes)?;
    let Some((PROTOCOL, (process, processes, patience), _)) = Hello::decode(&mut &bytes[..]) else {
        return Err(ErrorKind::InvalidData.into());
    };
    Ok((bytes, Peer { process, processes, patience: Duration::from_millis(patience) }))
}

/// The side is hashed too, so that a proof cannot be sent back as the answer to itself.
fn proof(hosts: &Hosts, side: &[u8; 6], first_hello: &[u8], second_hello: &[u8]) -> Hmac<Sha256> {
    let hash = Hmac::<Sha256>::new_from_slice(&hosts.key.0).expect("HMAC takes any length of key");
    hash.chain_update(side).chain_update(first_hello).chain_update(second_hello)
}

/// Reads a proof, and compares it in constant time.
fn verify(mut socket: &TcpStream, expected: Hmac<Sha256>) -> Result<(), Refusal> {
    let mut given = [0; PROOF];
    socket.read_exact(&mut given)?;
    expected.verify_slice(&given).map_err(|_| Refusal::WrongKey)
}
