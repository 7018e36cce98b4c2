//! Where the processes of a cluster are.

use std::time::Duration;

use crate::input::{InputError, lines, quote};

/// For each of its peers, a process keeps a list of states for every bucket, and two threads.
const MOST_HOSTS: usize = 1024;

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
}

impl Hosts {
    /// Reads an `ADDRESS:PORT` from each line, skipping blank ones and comments after `#`. This
    /// process is number `process` among them, from 0, and listens only at that address.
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

    pub(crate) fn alone() -> Self {
        Self { addresses: Vec::new(), process: 0, patience: Duration::from_secs(30) }
    }

    /// A process as messages name it.
    pub(crate) fn name(&self, process: usize) -> String {
        format!("process {process} at {}", self.addresses.get(process).map_or("home", |at| at))
    }
}
