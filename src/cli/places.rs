//! The options that say where a search keeps its states: in which folder, and on which machines.

use std::path::PathBuf;
use std::time::Duration;

use clap::Args;

use super::options::seconds;
use super::{Failure, console};
use crate::query::{AnyModel, Query, Question};
use crate::{Limits, Stop};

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
    /// How long to wait for a peer to arrive or to answer [default: 30]
    #[arg(long, value_name = "SECONDS", requires = "hosts", value_parser = seconds, allow_negative_numbers = true)]
    #[cfg_attr(not(feature = "cluster"), allow(dead_code))]
    peer_timeout: Option<Duration>,
}

impl Places {
    /// Adds them to `limits`. To ignore one that no engine uses would leave the user believing that
    /// the work is being saved or shared, so that is an error.
    pub fn apply(&self, mut limits: Limits, engines: &[String]) -> Result<Limits, Failure> {
        if self.work_dir.is_some()
            && !engines
                .iter()
                .any(|name| crate::About::named(name).is_some_and(|about| about.way.writes_files()))
        {
            return Err(Failure::usage("--work-dir goes only with --algo disk-bfs or cluster-bfs"));
        }
        limits.work_dir.clone_from(&self.work_dir);
        if self.hosts.is_some() && !engines.iter().any(|name| name == "cluster-bfs") {
            return Err(Failure::usage("--hosts goes only with --algo cluster-bfs"));
        }
        #[cfg(feature = "cluster")]
        if let (Some(file), Some(process)) = (&self.hosts, self.process) {
            let hosts = crate::Hosts::parse(super::Input::file(file)?.text(), process);
            let hosts = hosts.map_err(|error| error.in_file(file.display()))?;
            limits =
                limits.hosts(self.peer_timeout.into_iter().fold(hosts, crate::Hosts::patience));
        }
        if !self.shows_the_result() {
            console::mute();
        }
        Ok(limits)
    }

    /// In a cluster, only the first process does.
    pub fn shows_the_result(&self) -> bool {
        self.process.unwrap_or(0) == 0
    }
}

/// Says what the disk can do about a stop.
pub(super) fn hint_at_disk(stop: Option<Stop>, query: &Query, model: &dyn AnyModel) {
    let is_on_disk: bool = query
        .engines
        .iter()
        .any(|name| crate::About::named(name).is_some_and(|about| about.way.writes_files()));
    let is_sweep: bool = matches!(query.question, Question::Solve | Question::Explore);
    match stop {
        Some(Stop::MaxMemory)
            if is_sweep && !is_on_disk && model.offers("disk-bfs", false).is_ok() =>
        {
            console::note("--algo disk-bfs keeps its states on disk, and stays within the limit");
        }
        Some(Stop::Timeout | Stop::Cancelled | Stop::MaxExpanded)
            if query.engines.iter().any(|name| name == "disk-bfs") && is_sweep =>
        {
            console::note(match query.limits.work_dir {
                Some(_) => "the same command goes on from the last whole layer",
                None => "with --work-dir, disk-bfs keeps its layers and can go on from them",
            });
        }
        _ => {}
    }
}
