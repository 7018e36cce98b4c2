//! Sharing one pass of a depth-first search among threads.
//!
//! Every thread walks the top of the tree, and so numbers the subtrees below it alike. A thread
//! enters only those whose numbers it draws from a shared counter. No state changes hands, and
//! the first solution in that order wins, as it would on one thread.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};
use std::sync::{Mutex, PoisonError, mpsc};
use std::time::Duration;

use crate::problem::Cost;
use crate::run::{Budget, Level, Progress, Run, Stop};

/// How a depth-first pass within a bound ends.
pub(super) enum Pass<S> {
    Solved(Vec<S>),
    /// The least bound that would go further, or `DEAD_END` if none would.
    Beyond(Cost),
}

/// What a depth-first pass reports to: the [`Run`] itself, or one [`Member`] of a team.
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

/// A member takes this many expansions at a time from those that the limit allows.
const DRAW: u64 = 256;

/// The calling thread looks at the other limits this often.
const WATCH_INTERVAL: Duration = Duration::from_millis(2);

struct Team {
    /// The depth of the subtrees that are shared out.
    split: usize,
    /// The number of the next subtree that nobody has, from 1.
    next: AtomicUsize,
    /// Subtrees from this number on need no search.
    end: AtomicUsize,
    /// The expansions that have not been drawn.
    allowance: AtomicU64,
    generated: AtomicU64,
    stop: Mutex<Option<Stop>>,
}

/// One thread of a team.
pub(super) struct Member<'a> {
    team: &'a Team,
    split: usize,
    /// How many subtrees it has come to.
    passed: usize,
    /// The number that it drew last.
    drawn: usize,
    allowance: u64,
    generated: u64,
}

impl<S> Worker<S> for Member<'_> {
    #[inline(always)]
    fn expand(&mut self, _: Level, _: impl FnOnce() -> S) -> Result<(), Stop> {
        if self.allowance == 0 {
            self.allowance = self.team.draw()?;
        }
        if self.passed >= self.team.end.load(Relaxed) {
            return Err(Stop::Cancelled);
        }
        self.allowance -= 1;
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
        self.passed += 1;
        if self.drawn < self.passed {
            self.drawn = self.team.next.fetch_add(1, Relaxed);
        }
        self.drawn == self.passed
    }
}

impl Drop for Member<'_> {
    fn drop(&mut self) {
        self.team.allowance.fetch_add(self.allowance, Relaxed);
        self.team.generated.fetch_add(self.generated, Relaxed);
        if std::thread::panicking() {
            self.team.end.store(0, Relaxed);
        }
    }
}

impl Team {
    #[cold]
    fn draw(&self) -> Result<u64, Stop> {
        match self.allowance.fetch_update(Relaxed, Relaxed, |left| Some(left.saturating_sub(DRAW)))
        {
            Ok(left @ 1..) => Ok(left.min(DRAW)),
            _ => Err(self.halt(Stop::MaxExpanded)),
        }
    }

    fn halt(&self, stop: Stop) -> Stop {
        self.end.store(0, Relaxed);
        *self.stop.lock().unwrap_or_else(PoisonError::into_inner).get_or_insert(stop)
    }

    /// Runs `work` on each thread, while this one watches the limits and reports the progress.
    fn work(&self, budget: &Budget, expanded: u64, work: &(dyn Fn(&mut Member<'_>) + Sync)) {
        let allowed = self.allowance.load(Relaxed);
        let work = || {
            let split = self.split;
            work(&mut Member {
                team: self,
                split,
                passed: 0,
                drawn: 0,
                allowance: 0,
                generated: 0,
            });
        };
        std::thread::scope(|scope| {
            // Nothing is sent. The channel closes when the last thread ends.
            let (alive, watch) = mpsc::channel::<()>();
            let spawn = |alive| {
                let thread = std::thread::Builder::new();
                thread.spawn_scoped(scope, move || drop((alive, work()))).ok()
            };
            if std::iter::repeat_n(alive, budget.threads()).map_while(spawn).count() == 0 {
                // If no threads are to be had, this one does the work.
                return work();
            }
            while watch.recv_timeout(WATCH_INTERVAL) == Err(mpsc::RecvTimeoutError::Timeout) {
                if let Err(stop) = budget.check() {
                    self.halt(stop);
                }
                let expanded = expanded + (allowed - self.allowance.load(Relaxed));
                budget.report(Progress::Searching { expanded, best: None, bound: None });
            }
        });
    }
}

/// One thread's part in a pass over problem `P`, which `J` describes.
pub(super) type Work<P, J, S> = fn(&P, &J, &mut Member<'_>) -> Result<Pass<S>, Stop>;

/// [`share`] for some types. Whoever holds one needs no bounds to use threads.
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
    let team = Team {
        split,
        next: AtomicUsize::new(1),
        end: AtomicUsize::new(usize::MAX),
        allowance: AtomicU64::new(allowed),
        generated: AtomicU64::new(0),
        stop: Mutex::new(None),
    };
    // The best pass so far, and the subtree in which it ended.
    let best = Mutex::new((Pass::Beyond(Cost::MAX), 0));
    team.work(run.budget(), run.stats.expanded, &|member| {
        let Ok(pass) = work(problem, job, member) else { return };
        let mut best = best.lock().unwrap_or_else(PoisonError::into_inner);
        let is_better = match (&pass, &best.0) {
            // A goal above the subtrees comes after one inside the subtree before it.
            (Pass::Solved(new), Pass::Solved(old)) => {
                (member.passed, old.len()) < (best.1, new.len())
            }
            (Pass::Beyond(new), Pass::Beyond(old)) => new < old,
            (new, _) => matches!(new, Pass::Solved(_)),
        };
        if matches!(pass, Pass::Solved(_)) {
            team.end.fetch_min(member.passed + 1, Relaxed);
        }
        if is_better {
            *best = (pass, member.passed);
        }
    });
    run.stats.expanded += allowed - team.allowance.into_inner();
    run.generated(team.generated.into_inner());
    let stop = team.stop.into_inner().unwrap_or_else(PoisonError::into_inner);
    match (best.into_inner().unwrap_or_else(PoisonError::into_inner).0, stop) {
        (Pass::Beyond(_), Some(stop)) => Err(stop),
        (pass, _) => Ok(pass),
    }
}
