//! Breadth-first search with its buckets in files.

pub(super) mod digest;
pub(super) mod folder;
pub(super) mod journal;
mod layer;
pub(super) mod mail;
pub(super) mod on_disk;
pub(super) mod room;
mod sieve;
#[cfg(test)]
mod tests;

use std::io;
use std::path::Path;

use self::folder::{Folder, refusal};
use self::journal::Purpose;
use self::mail::Seat;
use self::on_disk::OnDisk;
use self::room::Room;
use super::sweep;
use crate::capability::Storable;
use crate::engines::{About, Aim, Algorithm, Engine, Found, Way};
use crate::run::{Halt, Run};

/// `disk-bfs`: BFS that keeps its layers in files, and so stays within the memory limit. It finds
/// the fewest moves, and the same ones at any thread count. It needs [`Storable`].
///
/// With [`Limits::work_dir`](crate::Limits::work_dir), a search that was stopped goes on from its
/// last whole layer.
///
/// ```
/// use statesearch::{Limits, Search, engines::DiskBfs, puzzles::hanoi::Hanoi};
///
/// let (tower, folder) = (Hanoi::new(5, 4)?, tempfile::tempdir()?);
/// let limits = Limits::new().work_dir(folder.path());
/// let part = Search::new(&tower).limits(&limits.clone().max_expanded(500)).explore(&DiskBfs)?;
/// let rest = Search::new(&tower).limits(&limits).explore(&DiskBfs)?;
/// assert!(part.stopped.is_some());
/// assert_eq!(rest.states(), 1024);
/// assert!(rest.stats.expanded < 1024);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct DiskBfs;

impl<P: Storable> Engine<P> for DiskBfs {
    fn about(&self) -> About {
        About::of(Algorithm::Bfs, Way::Disk)
    }

    fn search(&self, problem: &P, run: &mut Run<'_, P::State>) -> Found<P::State> {
        search(problem, run, &mut Vec::new(), Aim::Solve)
    }

    fn explore(
        &self,
        problem: &P,
        run: &mut Run<'_, P::State>,
        depths: &mut Vec<u64>,
    ) -> Result<(), Halt> {
        search(problem, run, depths, Aim::Explore).map(drop)
    }
}

fn search<P: Storable>(
    problem: &P,
    run: &mut Run<'_, P::State>,
    depths: &mut Vec<u64>,
    aim: Aim,
) -> Found<P::State> {
    let purpose = Purpose::new(aim, digest::of_puzzle(problem)?, &problem.identity());
    let folder: io::Result<Folder> = match &run.budget().limits.work_dir {
        Some(path) => Folder::open(path, purpose),
        None => Folder::temporary(None, purpose),
    };
    let folder: Folder = folder.map_err(|error| run.fail(error))?;
    let (seat, room) = (Seat { process: 0, processes: 1 }, Room::within(run.budget()));
    sweep(&mut OnDisk::new(problem, aim, folder, seat, room), run, depths)
}

fn cannot(verb: &str, path: &Path, error: io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("cannot {verb} {}: {error}", path.display()))
}

/// `fault` is the rest of a sentence about a file of the work folder.
fn damaged(file: &Path, fault: &str) -> io::Error {
    let name = file.file_name().unwrap_or_default().display();
    refusal(file.parent().unwrap_or(file), &format!("is damaged: {name} {fault}"))
}
