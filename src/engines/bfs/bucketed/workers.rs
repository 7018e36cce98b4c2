//! The threads of a search, and how they share its jobs and its limits.

use std::sync::Mutex;

use crate::run::{CHECK_INTERVAL, Halt, Instant, Pool, Run, lock};

/// Work on fewer states than this is done before another thread would wake.
pub const WORTH_SHARING: u64 = 1024;

/// The calling thread and its helpers, which start when they are first needed.
pub struct Workers {
    threads: usize,
    helpers: Option<Pool>,
}

impl Workers {
    pub fn new(threads: usize) -> Self {
        Self { threads, helpers: None }
    }

    /// How many threads should share work on this many states.
    pub fn count_for(&self, states: u64) -> usize {
        if states < WORTH_SHARING { 1 } else { self.threads }
    }

    /// How many threads should expand this many states. Only a single thread can tell an observer
    /// of them in order, or stop at exactly the limit on expansions.
    pub fn count_to_expand<S>(&self, states: u64, run: &Run<'_, S>) -> usize {
        if run.is_observed() || states > run.expansions_left() { 1 } else { self.count_for(states) }
    }

    /// Calls `work` on every job, until one fails. It uses a thread for each item of `locals`, which
    /// is that thread's own working memory.
    pub fn share<S, L: Send, J>(
        &mut self,
        run: &mut Run<'_, S>,
        locals: &mut [L],
        jobs: impl Iterator<Item = J> + Send,
        work: impl Fn(&mut L, J, &mut Run<'_, S>) -> Result<(), Halt> + Sync,
    ) -> Result<(), Halt> {
        let Some((own, others)) = locals.split_first_mut() else { return Ok(()) };
        let jobs = Mutex::new(Some(jobs));
        let do_jobs = |local: &mut L, run: &mut Run<'_, S>| -> Result<(), Halt> {
            let next = || lock(&jobs).as_mut()?.next();
            let mut checked = Instant::now();
            let end = std::iter::from_fn(next).try_for_each(|job| {
                work(local, job, run)?;
                if checked.elapsed() > CHECK_INTERVAL {
                    checked = Instant::now();
                    run.budget().check()?;
                }
                Ok(())
            });
            // After an error, this stops the other threads too.
            *lock(&jobs) = None;
            end
        };
        if others.is_empty() {
            return do_jobs(own, run);
        }
        // Threads cannot share a `Run`, so each helper counts in its own, and they are added up.
        let (budget, others) = (run.budget().for_helper(), Mutex::new(others.iter_mut()));
        let (results, mut end) = (Mutex::new(Vec::new()), Ok(()));
        let help = || {
            let Some(local) = lock(&others).next() else { return };
            let mut run = Run::new(budget.clone(), None, None);
            let end = do_jobs(local, &mut run);
            lock(&results).push((end, run.stats, run.failure));
        };
        let helpers = self.helpers.get_or_insert_with(|| Pool::new(self.threads - 1));
        helpers.run(&help, &mut || end = end.and(do_jobs(own, run)));
        for (their_end, stats, failure) in lock(&results).drain(..) {
            run.stats.expanded += stats.expanded;
            run.stats.generated += stats.generated;
            run.failure = run.failure.take().or(failure);
            end = end.and(their_end);
        }
        end
    }
}
