//! Breadth-first search with its buckets in files.

mod dedup;
pub(super) mod digest;
pub(super) mod folder;
pub(super) mod journal;
mod layer;
pub(super) mod memory_plan;
pub(super) mod on_disk;
pub(super) mod outbox;
#[cfg(test)]
mod tests;

use std::io;
use std::path::Path;

use self::folder::{Folder, refusal};
use self::journal::Purpose;
use self::memory_plan::MemoryPlan;
use self::on_disk::OnDisk;
use self::outbox::Shard;
use super::search_layers;
use crate::capability::Storable;
use crate::engines::{About, Algorithm, Engine, Found, Way};
use crate::run::{Halt, Run, Stop};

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
        let purpose = Purpose::of(problem, run.aim)?;
        let limits = &run.budget().limits;
        let folder = match (&limits.work_dir, &limits.batch_dir) {
            (Some(own), Some(batch))
                if Folder::layers_in(batch, &purpose) > Folder::layers_in(own, &purpose) =>
            {
                Folder::open(batch, purpose)
            }
            (Some(own), _) => Folder::open(own, purpose),
            (None, _) => Folder::temporary(None, purpose),
        };
        let folder = folder.map_err(|error| run.fail(error))?;
        let plan = MemoryPlan::within(run.budget());
        search_layers(&mut OnDisk::new(problem, folder, Shard::WHOLE, plan), 0, run)
    }
}

/// For work that checks the limits as it goes, and so may fail with a [`Stop`] inside its error.
pub(super) fn stop_or_fail<S>(error: io::Error, run: &mut Run<'_, S>) -> Halt {
    error.downcast::<Stop>().map_or_else(|error| run.fail(error), Halt::from)
}

fn cannot(verb: &str, path: &Path, error: io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("cannot {verb} {}: {error}", path.display()))
}

/// `fault` is the rest of a sentence about a file of the work folder.
fn damaged(file: &Path, fault: &str) -> io::Error {
    let name = file.file_name().unwrap_or_default().display();
    refusal(file.parent().unwrap_or(file), &format!("is damaged: {name} {fault}"))
}
