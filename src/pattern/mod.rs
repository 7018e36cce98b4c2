//! Pattern databases: the exact distances of simpler problems, as a heuristic.

mod build;
mod simplified;

use std::sync::{Arc, Mutex, TryLockError};
use std::time::Duration;

pub use self::simplified::SharedTables;
pub(crate) use self::simplified::{Lookup, Rules, Simplification, Simplified};
use crate::capability::{Abstracted, Combine, Pattern};
use crate::problem::{Cost, DEAD_END};
use crate::run::{Budget, Halt};

/// A table's entry for a state that reaches no goal. Distances stop growing just below it.
const UNREACHED: u8 = u8::MAX;

/// A finished table of distances, and the pattern that it is for.
type Entry<A> = (A, Arc<[u8]>);

/// The tables of one problem, ready to look states up in. Clones share the tables.
#[derive(Clone)]
pub struct PatternDatabase<A> {
    tables: Vec<Entry<A>>,
    combine: Combine,
}

impl<A> PatternDatabase<A> {
    /// Each pattern with its table, for a heuristic that updates its entries move by move.
    ///
    /// A table's entry `project(state) >> forgotten_bits()` is the distance to a goal, up to 254.
    /// 255 means that there is none. `src/puzzles/tiles/patterns.rs` has an example.
    pub fn tables(&self) -> impl Iterator<Item = (&A, &Arc<[u8]>)> {
        self.tables.iter().map(|(pattern, table)| (pattern, table))
    }

    /// A lower bound on the cost from `state` to a goal. Each table counts up to 254.
    #[inline]
    pub fn estimate<S>(&self, state: &S) -> Cost
    where
        A: Pattern<S>,
    {
        self.combine.of(self.tables.iter().map(|(pattern, table)| {
            match table.get(pattern.project(state) >> pattern.forgotten_bits()) {
                Some(&UNREACHED) => DEAD_END,
                distance => distance.map_or(0, |&distance| distance.into()),
            }
        }))
    }
}

/// Builds tables in memory and keeps them. Clones share them, across threads too.
pub struct PatternCache<A>(Arc<Mutex<Vec<Entry<A>>>>);

impl<A> PatternCache<A> {
    /// An empty cache.
    pub fn new() -> Self {
        Self(Arc::default())
    }

    /// The database for `problem`. Tables that the cache lacks are built now, side by side.
    pub fn database<P>(&self, problem: &P, budget: &Budget) -> Result<PatternDatabase<A>, Halt>
    where
        P: Abstracted<Pattern = A>,
        A: Pattern<P::State>,
    {
        let patterns = problem.patterns();
        let find =
            |built: &[Entry<A>], pattern: &A| built.iter().find(|(key, _)| key == pattern).cloned();
        let mut built = loop {
            match self.0.try_lock() {
                Ok(built) => break built,
                Err(TryLockError::Poisoned(built)) => break built.into_inner(),
                // Another thread is building tables, which may take longer than this one has.
                Err(TryLockError::WouldBlock) => budget.check()?,
            }
            std::thread::sleep(Duration::from_micros(200));
        };
        let missing: Vec<&A> =
            patterns.iter().filter(|pattern| find(&built, pattern).is_none()).collect();
        let mut halt = None;
        // What was finished is kept, even if a limit stopped the rest.
        for (pattern, table) in missing.iter().zip(build::tables(&missing, budget)) {
            match table {
                Ok(table) => built.push(((*pattern).clone(), table)),
                Err(error) => halt = Some(error),
            }
        }
        let tables = patterns.iter().filter_map(|pattern| find(&built, pattern)).collect();
        halt.map_or(Ok(PatternDatabase { tables, combine: P::COMBINE }), Err)
    }
}

impl<A> Default for PatternCache<A> {
    fn default() -> Self {
        Self::new()
    }
}

impl<A> Clone for PatternCache<A> {
    fn clone(&self) -> Self {
        Self(Arc::clone(&self.0))
    }
}
