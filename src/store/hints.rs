//! Hints to the processor and the system, which change no result.
//! `docs/performance.md` has the measured gain of each.
#![allow(unsafe_code)]

/// Starts loading `value` into cache, and does not wait for it.
#[cfg(all(target_arch = "x86_64", target_feature = "sse"))]
#[inline(always)]
pub(crate) fn prefetch<T>(value: &T) {
    use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
    // SAFETY: the instruction needs SSE, which the `cfg` ensures. It is only a hint: it reads
    // nothing into the program and cannot fault.
    unsafe { _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(value).cast()) }
}

#[cfg(not(all(target_arch = "x86_64", target_feature = "sse")))]
#[inline(always)]
pub(crate) fn prefetch<T>(_: &T) {}

/// Starts loading the cache line after the one that is being pushed to. The processor does so by
/// itself for a few vectors, but not for hundreds that are filled in turn.
#[cfg(feature = "parallel")]
#[inline(always)]
pub(crate) fn prefetch_ahead<T>(items: &mut Vec<T>) {
    items.spare_capacity_mut().get(64 / size_of::<T>().max(1)).into_iter().for_each(prefetch);
}

/// [`Vec::reserve`] for a vector that will be filled, so that huge pages waste nothing.
#[inline]
pub(crate) fn reserve_huge<T>(items: &mut Vec<T>, more: usize) {
    if items.capacity() - items.len() < more {
        items.reserve(more);
        ask_for_huge_pages(items.as_mut_ptr().cast(), items.capacity() * size_of::<T>());
    }
}

/// `vec![item; len]`, on huge pages.
pub(crate) fn filled_huge<T: Clone>(item: T, len: usize) -> Vec<T> {
    let mut items = Vec::new();
    reserve_huge(&mut items, len);
    items.resize(len, item);
    items
}

#[cfg(all(target_os = "linux", feature = "huge-pages"))]
fn ask_for_huge_pages(start: *mut u8, bytes: usize) {
    const WORTH_ASKING: usize = 4 << 20;
    if bytes >= WORTH_ASKING {
        // Rounding outwards keeps the allocator's mapping whole, so that it can grow with no copy.
        let lead = start.addr() % rustix::param::page_size();
        let (start, advice) = (start.wrapping_sub(lead), rustix::mm::Advice::LinuxHugepage);
        // SAFETY: each of these pages holds part of a live allocation, and this advice changes
        // neither their contents nor their protection. A refusal is harmless.
        let _ = unsafe { rustix::mm::madvise(start.cast(), lead + bytes, advice) };
    }
}

#[cfg(not(all(target_os = "linux", feature = "huge-pages")))]
fn ask_for_huge_pages(_: *mut u8, _: usize) {}
