//! The memory that the process holds, and giving back what no search needs.

use std::any::Any;
use std::sync::Mutex;

use super::{allocator, lock};

/// The most that the spare arrays of all threads may take together.
const MAX_SPARE_BYTES: usize = 256 << 20;

/// An array that one search has left for the next, and its size in bytes.
type Spare = (Box<dyn Any + Send>, usize);

/// The newest last.
static SPARES: Mutex<Vec<Spare>> = Mutex::new(Vec::new());

/// Gives back the memory that finished searches have left behind, on any thread.
///
/// The dense engines keep up to 256 MiB of arrays, so that a short search on a large board costs
/// little, and the allocator keeps freed memory too. A search that meets its memory limit calls
/// this by itself.
///
/// ```
/// statesearch::release_memory();
/// ```
pub fn release_memory() {
    lock(&SPARES).clear();
    allocator::trim();
}

/// An array of this length that [`keep_spare`] was given.
pub(crate) fn take_spare<T: 'static>(len: usize) -> Option<Vec<T>> {
    let mut spares = lock(&SPARES);
    let fits =
        |(array, _): &Spare| array.downcast_ref().is_some_and(|array: &Vec<T>| array.len() == len);
    // With none that fits, the oldest makes way. So there are no more spares than searches at once.
    let place: usize = spares.iter().rposition(fits).or((!spares.is_empty()).then_some(0))?;
    let array: Box<Vec<T>> = spares.remove(place).0.downcast().ok()?;
    Some(*array).filter(|array| array.len() == len)
}

pub(crate) fn keep_spare<T: Send + 'static>(array: Vec<T>) {
    let (mut spares, bytes) = (lock(&SPARES), size_of_val(&array[..]));
    if spares.iter().map(|(_, bytes)| bytes).sum::<usize>() + bytes <= MAX_SPARE_BYTES {
        spares.push((Box::new(array), bytes));
    }
}

/// Asking the system sees every byte, also those inside `pathfinding` and behind users' states,
/// and leaves programs free to choose their allocator. `None` if the system does not tell.
#[cfg(all(feature = "memory-limit", not(target_os = "macos")))]
pub(super) fn resident_bytes() -> Option<u64> {
    memory_stats::memory_stats().map(|usage| usage.physical_mem as u64)
}

/// On macOS the resident size leaves out compressed pages and keeps freed ones, so this reads the
/// footprint, as Activity Monitor does. The `libproc` crate would add `bindgen` to every build.
#[cfg(all(feature = "memory-limit", target_os = "macos"))]
#[allow(unsafe_code)]
pub(super) fn resident_bytes() -> Option<u64> {
    let mut usage = std::mem::MaybeUninit::<libc::rusage_info_v0>::uninit();
    // SAFETY: `RUSAGE_INFO_V0` asks for just this struct, which is read only if the call filled it.
    unsafe {
        let buffer = usage.as_mut_ptr().cast();
        let status = libc::proc_pid_rusage(libc::getpid(), libc::RUSAGE_INFO_V0, buffer);
        (status == 0).then(|| usage.assume_init().ri_phys_footprint)
    }
}

#[cfg(not(feature = "memory-limit"))]
pub(super) fn resident_bytes() -> Option<u64> {
    None
}

#[cfg(feature = "memory-limit")]
pub(super) use super::machine::default_limit;

#[cfg(not(feature = "memory-limit"))]
pub(super) fn default_limit() -> Option<u64> {
    None
}
