//! Iterative-deepening A* on several threads.

use crate::capability::InPlace;
use crate::engines::idastar::fast::{Iteration, deepen, probe};
use crate::engines::parallel_dfs::{Pass, Share, WORTH_SHARING, Work, Worker, share};
use crate::engines::{About, Algorithm, Engine, Found, Way};
use crate::run::{Level, Run, Stop};

/// `par-idastar`: [`FastIdaStar`](crate::engines::FastIdaStar) with each iteration shared among
/// threads. It finds the same solution at any thread count. It needs [`InPlace`], and a problem and
/// states that threads can share.
///
/// Threads cannot share an observer, or a heuristic that stands in for the problem's own, so with
/// either it runs on one. A heuristic that is a [variant](crate::Model::variant) keeps every thread.
///
/// ```
/// # #[cfg(feature = "puzzles")] {
/// use statesearch::puzzles::tiles::{Layout, Tiles};
/// use statesearch::{Limits, Search, engines::ParIdaStar};
///
/// let layout = Layout::parse_all("8 6 7\n2 5 4\n3 0 1", None).remove(0)?.puzzle;
/// let tiles = Tiles::packed(&layout).unwrap();
/// let report = Search::new(&tiles).limits(&Limits::new().threads(4)).solve(&ParIdaStar)?;
/// assert_eq!(report.cost(), Some(31));
/// # }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct ParIdaStar;

impl<P: InPlace<State: Send + Sync> + Sync> Engine<P> for ParIdaStar {
    fn about(&self) -> About {
        About::of(Algorithm::IdaStar, Way::Parallel)
    }

    fn search(&self, problem: &P, run: &mut Run<'_, P::State>) -> Found<P::State> {
        search(problem, run, Some(share))
    }
}

/// Subtrees differ greatly in size. With this many for each thread, all finish at about one time.
const SUBTREES_PER_THREAD: u64 = 512;

/// Every thread walks the top of the tree, which is wasted work. So the split goes no deeper once
/// the top is more than one part in this many of the last iteration.
const TOP_SHARE: u64 = 16;

pub(in crate::engines) fn search<P: InPlace>(
    problem: &P,
    run: &mut Run<'_, P::State>,
    share: Option<Share<P, Iteration<P::State>, P::State>>,
) -> Found<P::State> {
    let (threads, swapped) = (run.budget().threads() as u64, run.swapped_heuristic());
    let share = share.filter(|_| threads > 1 && swapped.is_none() && !run.is_observed());
    let work: Work<P, _, _> = |problem, iteration, worker| probe(problem, iteration, None, worker);
    let mut split = 1;
    deepen(problem, run, |run, iteration, last_size| match share {
        Some(share) if last_size >= WORTH_SHARING => {
            // Move the split down until there are enough subtrees below it.
            loop {
                let before = run.stats.expanded;
                let mut counter = SubtreeCounter { run, split, subtrees: 0 };
                let pass = probe(problem, iteration, None, &mut counter)?;
                if counter.subtrees == 0 {
                    // The whole tree lay above the split.
                    return Ok(pass);
                }
                let is_enough = counter.subtrees >= SUBTREES_PER_THREAD * threads
                    || run.stats.expanded - before > last_size / TOP_SHARE;
                if is_enough || matches!(pass, Pass::Solved(_)) {
                    break;
                }
                split += 1 + split / 8;
            }
            share(problem, iteration, split, work, run)
        }
        _ => probe(problem, iteration, swapped, run),
    })
}

/// Counts the subtrees at one depth, and enters none.
struct SubtreeCounter<'r, 'a, S> {
    run: &'r mut Run<'a, S>,
    split: usize,
    subtrees: u64,
}

impl<S> Worker<S> for SubtreeCounter<'_, '_, S> {
    fn expand(&mut self, level: Level, state: impl FnOnce() -> S) -> Result<(), Stop> {
        Worker::expand(self.run, level, state)
    }

    fn generated(&mut self, count: u64) {
        self.run.generated(count);
    }

    fn enters(&mut self, depth: usize) -> bool {
        self.subtrees += u64::from(depth == self.split);
        depth != self.split
    }
}
