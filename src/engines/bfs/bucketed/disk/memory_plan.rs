//! How a search on disk divides its memory.

use crate::run::Budget;

/// The bytes that a thread takes if there is no limit.
const USUAL: u64 = 512 << 20;

/// With fewer bytes than this for each thread, fewer threads are used.
const LEAST: u64 = 4 << 20;

/// An outbox of this size writes blocks that are long enough for any disk to read well.
const MOST_OUTBOX: usize = 64 << 20;

/// Sizes are in bytes.
#[derive(Clone, Copy)]
pub struct MemoryPlan {
    pub threads: usize,
    /// For each thread's outbox. Its lists double, so they may take twice this.
    pub outbox: usize,
    /// For the table in which each thread deduplicates a bucket.
    pub dedup: usize,
    /// For copies of narrow layers.
    pub layers: usize,
}

impl MemoryPlan {
    /// Plans for two thirds of what the limit leaves. The rest is for the allocator's waste.
    pub fn within(budget: &Budget) -> Self {
        let threads = budget.threads() as u64;
        let all = budget.memory_left().map_or(USUAL * threads, |left| left / 3 * 2);
        let threads = threads.min(all / LEAST).max(1);
        let each = usize::try_from(all / threads).unwrap_or(usize::MAX).max(1 << 18);
        Self {
            threads: threads as usize,
            outbox: MOST_OUTBOX.min(each / 8),
            dedup: each / 2,
            layers: (each / 8).min(MOST_OUTBOX),
        }
    }
}
