//! Limits hold while pattern tables are built.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Barrier};
use std::time::Duration;

use statesearch::puzzles::hanoi::Hanoi;
use statesearch::{Halt, Limits, PatternCache, Stop};

#[test]
fn a_thread_that_waits_for_anothers_tables_keeps_its_timeout() {
    let (tower, cache) = (Hanoi::new(10, 4).unwrap(), PatternCache::new());
    let (meeting, cancel) = (Arc::new(Barrier::new(2)), Arc::new(AtomicBool::new(false)));
    let (inside, is_done) = (Arc::clone(&meeting), Arc::clone(&cancel));
    // The builder pauses at its first report, until the waiter has given up.
    let builder = Limits::new().cancel_on(Arc::clone(&cancel)).on_progress(move |_| {
        if !is_done.load(Relaxed) {
            inside.wait();
            inside.wait();
        }
    });
    std::thread::scope(|scope| {
        scope.spawn(|| cache.database(&tower, &builder.start()).is_ok());
        meeting.wait();
        let waited =
            cache.database(&tower, &Limits::new().timeout(Duration::from_millis(5)).start());
        cancel.store(true, Relaxed);
        meeting.wait();
        assert_eq!(waited.err(), Some(Halt::from(Stop::Timeout)));
    });
}

#[test]
fn a_batch_on_rayon_can_share_a_cache() {
    let (tower, cache) = (Hanoi::new(8, 5).unwrap(), PatternCache::new());
    let limits = Limits::new().threads(2).timeout(Duration::from_secs(20));
    let build = || cache.database(&tower, &limits.start()).map(|built| built.tables().count());
    // If the one thread began the second job while it waited for the first's tables, the second
    // would wait for the cache until its time ran out.
    let batch = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    let (first, second) = batch.join(build, build);
    assert!(first.is_ok_and(|tables| tables > 1), "the tables must be built on several threads");
    assert_eq!(second, first);
}
