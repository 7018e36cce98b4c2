//! Filling tables by searching backwards from the abstract goals.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use super::UNREACHED;
use crate::capability::Pattern;
use crate::problem::Cost;
use crate::run::{Budget, Halt, Instant, Pool, Progress, lock};

const OUT_OF_RANGE: Halt = Halt::BrokenLaw("an abstract state is not below its pattern's `size`");

/// States settled between two looks at the memory.
const STRIDE: usize = 1 << 14;

/// States settled between two looks at the clock. A state may have thousands of predecessors.
const CLOCK_STRIDE: usize = 1 << 6;

/// The table of each pattern, in order.
pub(super) fn tables<S, A: Pattern<S>>(
    patterns: &[&A],
    budget: &Budget,
) -> Vec<Result<Arc<[u8]>, Halt>> {
    if patterns.is_empty() {
        return Vec::new();
    }
    // How many abstract states are reachable is not known in advance, so progress is measured
    // against the patterns' sizes. A finished table counts as its whole size.
    let total: f64 = patterns.iter().map(|pattern| pattern.size() as f64).sum();
    let done = AtomicUsize::new(0);
    let advance = |states: usize| {
        budget.report(Progress::Building {
            share: (done.fetch_add(states, Relaxed) + states) as f64 / total,
        });
    };
    let mut tables = vec![None; patterns.len()];
    let jobs = Mutex::new(patterns.iter().zip(&mut tables));
    let work = || {
        for (&pattern, built) in std::iter::from_fn(|| lock(&jobs).next()) {
            *built = Some(table(pattern, budget, &advance));
        }
    };
    let threads = budget.threads().min(patterns.len());
    Pool::new(if threads > 1 { threads } else { 0 }).run(&work, &mut || ());
    tables.into_iter().flatten().collect()
}

/// Dijkstra's algorithm, with a bucket for each distance.
fn table<S>(
    pattern: &impl Pattern<S>,
    budget: &Budget,
    advance: &impl Fn(usize),
) -> Result<Arc<[u8]>, Halt> {
    if u32::try_from(pattern.size()).is_err() {
        return Err(Halt::BrokenLaw("a pattern has 2^32 states or more"));
    }
    budget.check()?;
    budget.reserve(pattern.size())?;
    let mut distances = vec![UNREACHED; pattern.size()];
    let mut buckets = vec![Vec::new(); UNREACHED.into()];
    for goal in pattern.goals() {
        *distances.get_mut(goal).ok_or(OUT_OF_RANGE)? = 0;
        buckets[0].push(goal as u32);
    }
    let (mut settled, mut is_broken) = (0, false);
    for distance in 0..UNREACHED {
        while let Some(state) = buckets[usize::from(distance)].pop() {
            if distances[state as usize] != distance {
                continue;
            }
            pattern.predecessors(state as usize, |previous, cost| {
                let through =
                    cost.saturating_add(distance.into()).min(Cost::from(UNREACHED - 1)) as u8;
                match distances.get_mut(previous) {
                    Some(known) if through < *known => {
                        *known = through;
                        buckets[usize::from(through)].push(previous as u32);
                    }
                    Some(_) => {}
                    None => is_broken = true,
                }
            });
            settled += 1;
            if settled % STRIDE == 0 {
                budget.check()?;
                advance(STRIDE);
            } else if settled % CLOCK_STRIDE == 0 {
                budget.check_clock(Instant::now())?;
            }
        }
        buckets[usize::from(distance)] = Vec::new();
    }
    if is_broken {
        return Err(OUT_OF_RANGE);
    }
    advance(pattern.size() - settled / STRIDE * STRIDE);
    let entries = distances.chunks(1 << pattern.forgotten_bits());
    Ok(entries.map(|entry| entry.iter().copied().fold(UNREACHED, u8::min)).collect())
}
