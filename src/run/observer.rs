//! Watching a search as it happens.

use crate::problem::Cost;

/// Is told of each expansion, in order. Any `FnMut(&S, Level)` is one.
///
/// See [`Search::observer`](crate::Search::observer).
pub trait Observer<S> {
    /// The engine is about to generate the successors of `state`.
    fn expanded(&mut self, state: &S, level: Level);

    /// The engine now keeps a path to `state` that costs `g`, in place of any earlier one.
    ///
    /// It comes after the expansion that found the path. Engines that keep no costs, such as `dfs`
    /// and `fast-bfs`, say nothing while they search. Once any engine has finished, this is called
    /// for each state of its solution.
    fn reached(&mut self, _state: &S, _g: Cost) {}
}

impl<S, F: FnMut(&S, Level)> Observer<S> for F {
    fn expanded(&mut self, state: &S, level: Level) {
        self(state, level);
    }
}

/// How far out an expanded state lies, by the measure that orders the engine's work.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Level {
    /// The engine cannot tell.
    Unknown,
    /// Moves from the start.
    Depth(u64),
    /// The priority f of a best-first engine: g + h in A*, g in Dijkstra, h in greedy search.
    Priority(Cost),
}
