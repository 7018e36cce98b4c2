//! Filling tables by searching backwards from the abstract goals.

use std::panic::resume_unwind;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread;

use super::UNREACHED;
use crate::capability::Pattern;
use crate::problem::Cost;
use crate::run::{Budget, Halt, Instant, Progress};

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
    // Nobody knows how many abstract states are reachable, so a running table counts as its
    // share of the pattern's size, and a finished one as all of it.
    let total: f64 = patterns.iter().map(|pattern| pattern.size() as f64).sum();
    let (next, done) = (AtomicUsize::new(0), AtomicUsize::new(0));
    let advance = |states: usize| {
        budget.report(Progress::Building {
            share: (done.fetch_add(states, Relaxed) + states) as f64 / total,
        });
    };
    let work = || {
        let turns = std::iter::repeat_with(|| next.fetch_add(1, Relaxed));
        turns
            .map_while(|turn| Some((turn, table(*patterns.get(turn)?, budget, &advance))))
            .collect::<Vec<_>>()
    };
    let mut tables = thread::scope(|scope| {
        let helpers: Vec<_> =
            (1..budget.threads().min(patterns.len())).map(|_| scope.spawn(work)).collect();
        let mut tables = work();
        for helper in helpers {
            tables.extend(helper.join().unwrap_or_else(|panic| resume_unwind(panic)));
        }
        tables
    });
    tables.sort_by_key(|&(turn, _)| turn);
    tables.into_iter().map(|(_, table)| table).collect()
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
