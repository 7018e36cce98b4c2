//! The options that say where a search keeps its states: in which folder, and on which machines.

use std::path::PathBuf;
use std::time::Duration;

use clap::Args;

use super::options::seconds;
use super::{Failure, terminal};
use crate::Limits;
use crate::engines::Way;
use crate::query::Query;

#[derive(Args, Debug)]
#[command(about = None, long_about = None, next_help_heading = "Beyond memory")]
pub(super) struct Places {
    /// Where disk-bfs keeps its layers; the same command goes on from them [default: a temporary folder]
    #[arg(long, value_name = "DIR")]
    pub work_dir: Option<PathBuf>,
    /// For cluster-bfs: a file with an ADDRESS:PORT on each line, one for each process
    #[arg(long, value_name = "FILE", requires = "process")]
    pub hosts: Option<PathBuf>,
    /// Which of the hosts this process is, from 0. Process 0 prints the result
    #[arg(long, value_name = "N", requires = "hosts", allow_negative_numbers = true)]
    process: Option<usize>,
    /// A file with the key that the hosts share, needed unless all are on the loopback [default: the text of $STATESEARCH_CLUSTER_KEY]
    #[arg(long, value_name = "FILE", requires = "hosts")]
    pub key_file: Option<PathBuf>,
    /// How long to wait for a peer to arrive or to answer [default: 30]
    #[arg(long, value_name = "SECONDS", requires = "hosts", value_parser = seconds, allow_negative_numbers = true)]
    #[cfg_attr(not(feature = "cluster"), allow(dead_code))]
    peer_timeout: Option<Duration>,
}

/// Gives one of a file's several instances a folder of its own, inside the work folder.
pub(super) fn enter_instance(limits: &mut Limits, number: usize) {
    limits.batch_dir = limits.work_dir.take();
    limits.work_dir = limits.batch_dir.as_ref().map(|dir| dir.join(format!("instance-{number}")));
}

impl Places {
    /// Adds them to a query's limits. To ignore one that no engine uses would leave the user
    /// believing that the work is being saved or shared, so that is an error.
    pub fn apply(&self, mut query: Query) -> Result<Query, Failure> {
        if self.work_dir.is_some() && !query.runs(Way::writes_files) {
            return Err(Failure::usage("--work-dir goes only with --algo disk-bfs or cluster-bfs"));
        }
        query.limits.work_dir.clone_from(&self.work_dir);
        if self.hosts.is_some() && !query.runs(|way| way == Way::Cluster) {
            return Err(Failure::usage("--hosts goes only with --algo cluster-bfs"));
        }
        #[cfg(feature = "cluster")]
        if let (Some(file), Some(process)) = (&self.hosts, self.process) {
            let hosts = crate::Hosts::parse(super::Input::file(file, |_| None)?.text(), process);
            let hosts = hosts.map_err(|error| error.in_file(file.display()))?;
            let hosts = self.peer_timeout.into_iter().fold(hosts, crate::Hosts::patience);
            query.limits = query.limits.hosts(self.with_key(hosts)?);
        }
        if !self.shows_the_result() {
            terminal::mute();
        }
        Ok(query)
    }

    /// No option takes the key itself, because other users can read a command line.
    #[cfg(feature = "cluster")]
    fn with_key(&self, hosts: crate::Hosts) -> Result<crate::Hosts, Failure> {
        use std::{fs::File, io::Read};

        const VARIABLE: &str = "STATESEARCH_CLUSTER_KEY";
        let (key, source) = match (&self.key_file, std::env::var_os(VARIABLE)) {
            (Some(file), _) => {
                // The file may be endless, as /dev/urandom is.
                let mut key = Vec::new();
                let read =
                    File::open(file).and_then(|file| file.take(1 << 16).read_to_end(&mut key));
                // The error leaves out the name, in case the key itself was typed in its place.
                read.map_err(|error| Failure::usage(format!("cannot read --key-file: {error}")))?;
                (encoding_rs::UTF_8.decode(&key).0.into_owned(), file.display().to_string())
            }
            (None, Some(key)) => (key.to_string_lossy().into_owned(), VARIABLE.to_owned()),
            (None, None) => return Ok(hosts),
        };
        Ok(hosts.key(&key).map_err(|error| error.in_file(source))?)
    }

    /// In a cluster, only the first process does.
    pub fn shows_the_result(&self) -> bool {
        self.process.unwrap_or(0) == 0
    }
}
