//! Asking glibc's allocator to give freed memory back to the system. Left alone it keeps up to
//! 64 MiB for each thread, which would count against the next search's limit.
#![allow(unsafe_code)]

#[cfg(all(target_os = "linux", target_env = "gnu"))]
mod glibc {
    use std::ffi::c_int;

    // SAFETY: these are glibc's own signatures. Both take only integers, may be called from any
    // thread, and never touch memory that is in use.
    unsafe extern "C" {
        pub safe fn malloc_trim(pad: usize) -> c_int;
        #[cfg(feature = "cli")]
        pub safe fn mallopt(parameter: c_int, value: c_int) -> c_int;
    }
}

/// Gives back the free pages inside every heap, and at the end of the main thread's.
pub(super) fn trim() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    glibc::malloc_trim(0);
}

/// Lets no thread keep more than about `bytes` at the end of its heap, where [`trim`] does not
/// reach. This is a setting of the whole process, so only the command line makes it.
#[cfg(feature = "cli")]
#[cfg_attr(not(all(target_os = "linux", target_env = "gnu")), allow(unused_variables))]
pub(crate) fn keep_at_most(bytes: u64) {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    if bytes < 64 << 20 {
        const M_TRIM_THRESHOLD: i32 = -1;
        const M_MMAP_THRESHOLD: i32 = -3;
        glibc::mallopt(M_TRIM_THRESHOLD, bytes as i32);
        glibc::mallopt(M_MMAP_THRESHOLD, bytes as i32 / 2);
    }
}
