//! Asking for memory ahead of its use. This is the crate's only `unsafe` code, and
//! `docs/performance.md` has its measured gain.

/// Starts loading `value` into cache, and does not wait for it.
#[cfg(all(target_arch = "x86_64", target_feature = "sse"))]
#[allow(unsafe_code)]
#[inline(always)]
pub(super) fn prefetch<T>(value: &T) {
    use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
    // SAFETY: the instruction needs SSE, which the `cfg` ensures. It is only a hint: it reads
    // nothing into the program and cannot fault.
    unsafe { _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(value).cast()) }
}

#[cfg(not(all(target_arch = "x86_64", target_feature = "sse")))]
#[inline(always)]
pub(super) fn prefetch<T>(_: &T) {}
