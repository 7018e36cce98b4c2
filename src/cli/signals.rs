//! Ctrl-C, and the other signals that ask a program to end.

use std::sync::Once;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use super::terminal::CANCELLED;
use crate::query::Status;

/// Signals this close together are one Ctrl-C: `timeout` signals both its child and its group.
const SAME_INTERRUPT: Duration = Duration::from_millis(100);

/// The first signal asks searches to stop and report. A second one leaves at once.
pub(super) fn catch() {
    static ONCE: Once = Once::new();
    let mut first = None;
    let handler = move || {
        CANCELLED.store(true, Relaxed);
        if first.get_or_insert_with(Instant::now).elapsed() > SAME_INTERRUPT {
            #[cfg(feature = "disk")]
            crate::run::temporary::remove_all();
            std::process::exit(Status::Stopped as i32);
        }
    };
    // If it fails, a signal just ends the process.
    ONCE.call_once(|| drop(set_handler(handler)));
}

#[cfg(windows)]
use ctrlc::try_set_handler as set_handler;

/// Leaves alone a signal that the program handles itself, or ignores, as it does under `nohup`.
#[cfg(unix)]
fn set_handler(mut handler: impl FnMut() + Send + 'static) -> std::io::Result<()> {
    use libc::{SIG_DFL, SIG_IGN, SIGHUP, SIGINT, SIGTERM};

    let is_free = |&signal: &libc::c_int| match handler_of(signal) {
        // A shell has every background job of a script ignore this one, unasked.
        SIG_IGN => signal == SIGINT,
        other => other == SIG_DFL,
    };
    let free = [SIGINT, SIGTERM, SIGHUP].into_iter().filter(is_free);
    let mut signals = signal_hook::iterator::Signals::new(free)?;
    std::thread::Builder::new().spawn(move || signals.forever().for_each(|_| handler()))?;
    Ok(())
}

/// No safe interface tells this without changing it.
#[cfg(unix)]
#[allow(unsafe_code)]
fn handler_of(signal: libc::c_int) -> libc::sighandler_t {
    // SAFETY: all zeros is a valid `sigaction`. Given no new action, the call only fills it in.
    unsafe {
        let mut current: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut current);
        current.sa_sigaction
    }
}
