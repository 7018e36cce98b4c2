//! The threads of a search, and how they share its jobs and its limits.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::run::{Budget, Halt, Instant, Run};

/// Work on fewer states than this is done before another thread would wake.
pub const WORTH_SHARING: u64 = 1024;

/// Limits are looked at between jobs, about this often.
const CHECK_INTERVAL: Duration = Duration::from_millis(2);

/// The calling thread and its helpers, which start when they are first needed.
pub struct Crew {
    threads: usize,
    pool: Option<ThreadPool>,
}

impl Crew {
    pub fn new(threads: usize) -> Self {
        Self { threads, pool: None }
    }

    /// How many threads should share work on this many states.
    pub fn size_for(&self, states: u64) -> usize {
        if states < WORTH_SHARING { 1 } else { self.threads }
    }

    /// The same for expanding them. One thread tells an observer in order, and stops at exactly the
    /// limit on expansions.
    pub fn size_to_expand<S>(&self, states: u64, run: &Run<'_, S>) -> usize {
        if run.is_observed() || states > run.expansions_left() { 1 } else { self.size_for(states) }
    }

    /// Does the jobs on a thread for each of `desks`, which hold what a thread keeps to itself. The
    /// first error ends the work. Helpers report to runs of their own, which `run` then takes in.
    pub fn share<S, D: Send, J>(
        &mut self,
        run: &mut Run<'_, S>,
        desks: &mut [D],
        jobs: impl Iterator<Item = J> + Send,
        work: impl Fn(&mut D, J, &mut Run<'_, S>) -> Result<(), Halt> + Sync,
    ) -> Result<(), Halt> {
        let Some((own, others)) = desks.split_first_mut() else { return Ok(()) };
        let jobs = Mutex::new(Some(jobs));
        let serve = |desk: &mut D, run: &mut Run<'_, S>| -> Result<(), Halt> {
            let next = || lock(&jobs).as_mut()?.next();
            let mut checked = Instant::now();
            let end = std::iter::from_fn(next).try_for_each(|job| {
                work(desk, job, run)?;
                if checked.elapsed() > CHECK_INTERVAL {
                    checked = Instant::now();
                    run.budget().check()?;
                }
                Ok(())
            });
            *lock(&jobs) = None;
            end
        };
        if others.is_empty() {
            return serve(own, run);
        }
        let budget: Budget = run.budget().for_helper();
        let (helpers, desks) = (others.len(), Mutex::new(others.iter_mut()));
        let (shifts, mut end) = (Mutex::new(Vec::new()), Ok(()));
        let help = || {
            let Some(desk) = lock(&desks).next() else { return };
            let mut run: Run<'_, S> = Run::new(budget.clone(), None, None);
            let end = serve(desk, &mut run);
            lock(&shifts).push((end, run.stats, run.failure));
        };
        self.together(helpers, &help, &mut || end = serve(own, run));
        for (their_end, stats, failure) in lock(&shifts).drain(..) {
            run.stats.expanded += stats.expanded;
            run.stats.generated += stats.generated;
            run.failure = run.failure.take().or(failure);
            end = end.and(their_end);
        }
        end
    }

    fn together(&mut self, helpers: usize, help: &(dyn Fn() + Sync), own: &mut dyn FnMut()) {
        if self.pool.is_none() {
            self.pool = ThreadPoolBuilder::new().num_threads(self.threads - 1).build().ok();
        }
        // If no threads are to be had, this one does the work.
        let Some(pool) = &self.pool else { return own() };
        pool.in_place_scope(|scope| {
            (0..helpers).for_each(|_| scope.spawn(|_| help()));
            own();
        });
    }
}

/// A panic in a model reaches the caller when the threads join, so poison adds nothing.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
