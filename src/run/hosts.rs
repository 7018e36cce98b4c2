//! Where the processes of a cluster are.

use std::fmt;
use std::net::SocketAddr;
use std::ops::RangeInclusive;
use std::time::Duration;

use crate::input::{InputError, lines, quote};

/// For each of its peers, a process keeps a list of states for every bucket, and two threads.
const MOST_HOSTS: usize = 1024;

/// A shorter key could be guessed from a proof that was overheard.
const KEY_LENGTH: RangeInclusive<usize> = 32..=1024;

const MAKE_A_KEY: &str = "make one with `(umask 077; openssl rand -hex 32 > cluster.key)`";

/// The processes of a `cluster-bfs` search, and which of them this is.
///
/// ```
/// use statesearch::{Hosts, Limits};
///
/// let hosts = Hosts::parse("127.0.0.1:7001\n127.0.0.1:7002", 1)?;
/// let limits = Limits::new().hosts(hosts.patience(std::time::Duration::from_secs(120)));
/// # Ok::<(), statesearch::input::InputError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Hosts {
    /// Empty for a process that is alone.
    pub(crate) addresses: Vec<String>,
    pub(crate) process: usize,
    pub(crate) patience: Duration,
    pub(crate) key: Key,
}

/// The secret that the processes share, or nothing. It is never printed.
#[derive(Clone, Default)]
pub(crate) struct Key(pub Vec<u8>);

impl fmt::Debug for Key {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("..")
    }
}

impl Hosts {
    /// Reads an `ADDRESS:PORT` from each line, skipping blank ones and comments after `#`. This
    /// process is number `process` among them, from 0.
    pub fn parse(text: &str, process: usize) -> Result<Self, InputError> {
        let mut addresses: Vec<String> = Vec::new();
        for line in lines(text) {
            let address: &str = line.text.split('#').next().unwrap_or_default().trim();
            let is_sound = |(host, port): (&str, &str)| {
                let is_word = !host.is_empty() && !host.contains([' ', '\t', ',', '/']);
                is_word && port.parse::<u16>().is_ok_and(|port| port != 0)
            };
            if address.is_empty() {
                continue;
            } else if !address.rsplit_once(':').is_some_and(is_sound) {
                return Err(line.error(format!("expected ADDRESS:PORT, not {}", quote(address))));
            } else if addresses.iter().any(|known| known == address) {
                return Err(line.error(format!("{} is listed twice", quote(address))));
            } else if addresses.len() == MOST_HOSTS {
                return Err(line.error(format!("there may be at most {MOST_HOSTS} hosts")));
            }
            addresses.push(address.to_owned());
        }
        match addresses.len().checked_sub(1) {
            None => Err(InputError::new("there is no ADDRESS:PORT in it")),
            Some(last) if process > last => Err(InputError::new(format!(
                "there is no process {process}: its hosts are numbered from 0 to {last}"
            ))),
            Some(_) => Ok(Self { addresses, process, ..Self::alone() }),
        }
    }

    /// How long to wait for a peer to arrive, and for a sign of life from one. The default is 30
    /// seconds, and the least is one second.
    pub fn patience(self, patience: Duration) -> Self {
        Self { patience: patience.max(Duration::from_secs(1)), ..self }
    }

    /// The secret that each process must prove it has: random text of 32 to 1,024 characters. White
    /// space around it does not count. It is needed unless every address is the loopback.
    ///
    /// ```no_run
    /// let hosts = statesearch::Hosts::parse("first:7001\nsecond:7001", 0)?;
    /// let hosts = hosts.key(&std::fs::read_to_string("cluster.key")?)?;
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn key(self, key: &str) -> Result<Self, InputError> {
        let key = key.trim_start_matches('\u{feff}').trim();
        let is_text = !key.contains(char::REPLACEMENT_CHARACTER);
        if !is_text || !KEY_LENGTH.contains(&key.len()) {
            let (least, most) = KEY_LENGTH.into_inner();
            let cause = format!("a key is text of {least} to {most} characters: {MAKE_A_KEY}");
            return Err(InputError::new(cause));
        }
        Ok(Self { key: Key(key.into()), ..self })
    }

    pub(crate) fn alone() -> Self {
        let patience = Duration::from_secs(30);
        Self { addresses: Vec::new(), process: 0, patience, key: Key::default() }
    }

    pub(crate) fn has_key(&self) -> bool {
        !self.key.0.is_empty()
    }

    /// Whether a process's line is the loopback as it is written, with no name looked up.
    pub(crate) fn is_loopback(&self, process: usize) -> bool {
        let address = &self.addresses[process];
        address.parse().is_ok_and(|address: SocketAddr| address.ip().is_loopback())
            || address.to_ascii_lowercase().starts_with("localhost:")
    }

    /// Refuses a cluster that other machines could join with no proof of who they are.
    pub(crate) fn require_key(&self) -> Result<(), String> {
        match (0..self.addresses.len()).find(|&process| !self.is_loopback(process)) {
            Some(process) if !self.has_key() => Err(format!(
                "{} is not a loopback address, so the cluster needs a key: {MAKE_A_KEY}, copy it \
                 to each machine, and add `--key-file cluster.key` (in Rust, call `Hosts::key`)",
                quote(&self.addresses[process])
            )),
            _ => Ok(()),
        }
    }

    /// A process as messages name it.
    pub(crate) fn name(&self, process: usize) -> String {
        format!("process {process} at {}", self.addresses.get(process).map_or("home", |at| at))
    }
}
