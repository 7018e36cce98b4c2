//! Sharing one pass of a depth-first search among threads.
//!
//! Every thread walks the top of the tree in the same order, so all give the same numbers to the
//! subtrees below it. A thread claims a number from a shared counter, searches that subtree, and
//! skips the rest until it claims again. The solution in the lowest-numbered subtree wins, so the
//! result is the one that a single thread would find.

use std::sync::Mutex;
use std::sync::OnceLock;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};

use crate::problem::{Cost, DEAD_END};
use crate::run::{Budget, Level, Pool, Progress, Run, Stop, lock};

/// How a depth-first pass within a bound ends.
pub(super) enum Pass<S> {
    Solved(Vec<S>),
    /// The least bound that would go further, or `DEAD_END` if none would.
    Beyond(Cost),
}

/// What a depth-first pass reports to: the [`Run`] on one thread, or a [`ThreadWorker`] on several.
pub(super) trait Worker<S> {
    /// Counts an expansion, or fails if the pass must end.
    fn expand(&mut self, level: Level, state: impl FnOnce() -> S) -> Result<(), Stop>;

    fn generated(&mut self, count: u64);

    /// Whether to enter the next subtree, whose root is at this depth.
    fn enters(&mut self, depth: usize) -> bool;
}

impl<S> Worker<S> for Run<'_, S> {
    #[inline(always)]
    fn expand(&mut self, level: Level, state: impl FnOnce() -> S) -> Result<(), Stop> {
        self.expand_many(1, level, || [state()])
    }

    #[inline(always)]
    fn generated(&mut self, count: u64) {
        Run::generated(self, count);
    }

    #[inline(always)]
    fn enters(&mut self, _: usize) -> bool {
        true
    }
}

/// A pass of fewer expansions than this is over before threads would have started.
pub(super) const WORTH_SHARING: u64 = 1 << 13;

/// A thread takes this many expansions at a time from those that the limit allows.
const QUOTA: u64 = 256;

/// What the threads of a pass have in common.
struct Shared {
    /// The number of the first subtree that no thread has claimed. They count from 1.
    next: AtomicUsize,
    /// Subtrees from this number on need no search. Setting it to 0 stops every thread.
    end: AtomicUsize,
    /// The expansions that the limit allows, and that no thread has taken yet.
    allowance: AtomicU64,
    generated: AtomicU64,
    /// The first limit that was reached.
    stop: OnceLock<Stop>,
}

/// One thread's progress through a pass.
pub(super) struct ThreadWorker<'a> {
    shared: &'a Shared,
    /// The depth of the subtrees' roots.
    split: usize,
    /// The number of the last subtree that it came to, whether it entered or not.
    current: usize,
    /// The number of the last subtree that it claimed.
    claimed: usize,
    /// The expansions that it has taken and not yet made.
    quota: u64,
    generated: u64,
}

impl<S> Worker<S> for ThreadWorker<'_> {
    #[inline(always)]
    fn expand(&mut self, _: Level, _: impl FnOnce() -> S) -> Result<(), Stop> {
        if self.quota == 0 {
            self.quota = self.shared.take_quota()?;
        }
        if self.current >= self.shared.end.load(Relaxed) {
            return Err(Stop::Cancelled);
        }
        self.quota -= 1;
        Ok(())
    }

    #[inline(always)]
    fn generated(&mut self, count: u64) {
        self.generated += count;
    }

    #[inline(always)]
    fn enters(&mut self, depth: usize) -> bool {
        if depth != self.split {
            return true;
        }
        self.current += 1;
        if self.claimed < self.current {
            self.claimed = self.shared.next.fetch_add(1, Relaxed);
        }
        self.claimed == self.current
    }
}

impl Drop for ThreadWorker<'_> {
    fn drop(&mut self) {
        self.shared.allowance.fetch_add(self.quota, Relaxed);
        self.shared.generated.fetch_add(self.generated, Relaxed);
        if std::thread::panicking() {
            self.shared.end.store(0, Relaxed);
        }
    }
}

impl Shared {
    #[cold]
    fn take_quota(&self) -> Result<u64, Stop> {
        let take = |left: u64| Some(left.saturating_sub(QUOTA));
        match self.allowance.fetch_update(Relaxed, Relaxed, take) {
            Ok(left @ 1..) => Ok(left.min(QUOTA)),
            _ => Err(self.halt(Stop::MaxExpanded)),
        }
    }

    fn halt(&self, stop: Stop) -> Stop {
        self.end.store(0, Relaxed);
        *self.stop.get_or_init(|| stop)
    }

    /// Runs `work` on each thread, while this one checks the limits and reports the progress.
    fn run(&self, budget: &Budget, expanded: u64, may_never_end: bool, work: &(dyn Fn() + Sync)) {
        let allowed = self.allowance.load(Relaxed);
        Pool::new(budget.threads()).run(work, &mut || {
            if let Err(stop) = budget.check() {
                self.halt(stop);
            }
            let expanded = expanded + (allowed - self.allowance.load(Relaxed));
            budget.report(Progress::Searching { expanded, best: None, bound: None, may_never_end });
        });
    }
}

/// What each thread does in a pass over a problem `P`. The job `J` holds the pass's bound.
pub(super) type Work<P, J, S> = fn(&P, &J, &mut ThreadWorker<'_>) -> Result<Pass<S>, Stop>;

/// A pointer to [`share`]. Code that is given one can use threads without the bounds `Send` and
/// `Sync`, because they were checked where the pointer was made.
pub(super) type Share<P, J, S> =
    fn(&P, &J, usize, Work<P, J, S>, &mut Run<'_, S>) -> Result<Pass<S>, Stop>;

/// Makes a pass on every thread, sharing out the subtrees at depth `split`.
pub(super) fn share<P: Sync, J: Sync, S: Send>(
    problem: &P,
    job: &J,
    split: usize,
    work: Work<P, J, S>,
    run: &mut Run<'_, S>,
) -> Result<Pass<S>, Stop> {
    let allowed = run.expansions_left();
    let shared = &Shared {
        next: AtomicUsize::new(1),
        end: AtomicUsize::new(usize::MAX),
        allowance: AtomicU64::new(allowed),
        generated: AtomicU64::new(0),
        stop: OnceLock::new(),
    };
    // The best solution so far, with the number of its subtree.
    let solution = Mutex::new(None::<(usize, Vec<S>)>);
    let beyond = AtomicU64::new(DEAD_END);
    shared.run(run.budget(), run.stats.expanded, run.is_open_ended(), &|| {
        let mut worker =
            ThreadWorker { shared, split, current: 0, claimed: 0, quota: 0, generated: 0 };
        match work(problem, job, &mut worker) {
            Ok(Pass::Solved(path)) => {
                shared.end.fetch_min(worker.current + 1, Relaxed);
                // A goal above the split gets the number of the subtree before it. One thread would
                // meet a goal inside that subtree first, so on a tie the longer path wins.
                let mut best = lock(&solution);
                best.take_if(|(number, old)| (worker.current, old.len()) < (*number, path.len()));
                best.get_or_insert((worker.current, path));
            }
            Ok(Pass::Beyond(bound)) => _ = beyond.fetch_min(bound, Relaxed),
            // Either `shared` has the limit, or an earlier subtree has a solution.
            Err(_) => {}
        }
    });
    run.stats.expanded += allowed - shared.allowance.load(Relaxed);
    run.generated(shared.generated.load(Relaxed));
    match (lock(&solution).take(), shared.stop.get()) {
        (Some((_, path)), _) => Ok(Pass::Solved(path)),
        (None, Some(&stop)) => Err(stop),
        (None, None) => Ok(Pass::Beyond(beyond.into_inner())),
    }
}
