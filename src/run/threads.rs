//! The one kind of thread pool, which parallel searches and the building of pattern tables use.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

/// While threads work, the limits are checked about this often.
#[cfg_attr(not(feature = "parallel"), allow(dead_code))]
pub(crate) const CHECK_INTERVAL: Duration = Duration::from_millis(2);

/// Threads that help the calling thread. Each search has its own, so that it gets as many as its
/// limits say, whatever else the program is running.
pub(crate) struct Pool {
    #[cfg(feature = "parallel")]
    threads: Option<rayon::ThreadPool>,
}

#[cfg_attr(not(feature = "parallel"), allow(unused_variables))]
impl Pool {
    /// Starts this many threads, or none if the system refuses.
    pub fn new(helpers: usize) -> Self {
        #[cfg(feature = "parallel")]
        let start = || rayon::ThreadPoolBuilder::new().num_threads(helpers).build().ok();
        Self {
            #[cfg(feature = "parallel")]
            threads: (helpers > 0).then(start).flatten(),
        }
    }

    /// Calls `work` once on each of the pool's threads, or on this thread if it has none.
    ///
    /// Until they have finished, this thread calls `meanwhile`: at once, and then after each
    /// [`CHECK_INTERVAL`].
    pub fn run(&self, work: &(dyn Fn() + Sync), meanwhile: &mut dyn FnMut()) {
        #[cfg(feature = "parallel")]
        if let Some(threads) = &self.threads {
            use std::sync::mpsc::{RecvTimeoutError, channel};
            return threads.in_place_scope(|scope| {
                scope.spawn_broadcast(|_, _| work());
                // Wait on a channel, which closes when every thread is past `work`. If the scope
                // did the waiting, a caller that is itself a `rayon` thread would start other jobs
                // of its own pool, and one of those may need a lock that the caller holds.
                let (running, finished) = channel::<()>();
                // This job does nothing but own the sender, until the last thread has run it.
                threads.spawn_broadcast(move |_| drop(running.clone()));
                meanwhile();
                while finished.recv_timeout(CHECK_INTERVAL) == Err(RecvTimeoutError::Timeout) {
                    meanwhile();
                }
            });
        }
        work();
    }
}

/// Ignores poisoning: a panic on one thread reaches the caller anyway, once the others end.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
