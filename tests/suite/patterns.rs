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
