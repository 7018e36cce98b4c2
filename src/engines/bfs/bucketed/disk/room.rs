//! How a search on disk divides its memory.

use crate::run::Budget;

/// What a thread takes if there is no limit, and the least that it is worth starting one for.
const USUAL: u64 = 512 << 20;
const LEAST: u64 = 4 << 20;

/// With this much mail, a bucket's blocks are long enough for any disk to read well.
const MOST_MAIL: usize = 64 << 20;

/// Sizes are in bytes.
#[derive(Clone, Copy)]
pub struct Room {
    pub threads: usize,
    /// For each thread's mail. Its lists double, so they may take twice this.
    pub mail: usize,
    /// For each thread's sieve.
    pub sieve: usize,
    /// For copies of narrow layers.
    pub layers: usize,
}

impl Room {
    /// Plans for two thirds of what the limit leaves. The rest is for the allocator's waste.
    pub fn within(budget: &Budget) -> Self {
        let threads: u64 = budget.threads() as u64;
        let all: u64 = budget.memory_left().map_or(USUAL * threads, |left| left / 3 * 2);
        let threads: u64 = threads.min(all / LEAST).max(1);
        let each: usize = usize::try_from(all / threads).unwrap_or(usize::MAX).max(1 << 18);
        Self {
            threads: threads as usize,
            mail: MOST_MAIL.min(each / 8),
            sieve: each / 2,
            layers: (each / 8).min(MOST_MAIL),
        }
    }
}
