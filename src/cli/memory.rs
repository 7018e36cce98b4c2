//! The default memory limit.

use sysinfo::System;

/// Half of what the machine, the container and the process's own limits allow.
pub(super) fn default_limit() -> Option<u64> {
    let mut system = System::new();
    system.refresh_memory();
    let container = system.cgroup_limits().map(|limits| limits.total_memory);
    let ceilings = [Some(system.total_memory()), container, address_space()];
    ceilings.into_iter().flatten().filter(|&bytes| bytes > 0).min().map(|bytes| bytes / 2)
}

/// `ulimit` counts memory that is only reserved, and a table that has just doubled has reserved
/// twice what it holds. So only half of what is left can be relied on.
#[cfg(unix)]
fn address_space() -> Option<u64> {
    use rustix::process::{Resource, getrlimit};
    /// Each thread reserves a stack and a heap of its own.
    const THREADS: u64 = 256 << 20;
    let limit = [Resource::As, Resource::Data]
        .into_iter()
        .filter_map(|resource| getrlimit(resource).current)
        .min()?;
    Some(limit.saturating_sub(THREADS).max(limit / 4) / 2)
}

#[cfg(not(unix))]
fn address_space() -> Option<u64> {
    None
}
