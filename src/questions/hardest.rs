//! The reachable state that is farthest from a goal.

use super::Distances;
use crate::problem::{Cost, Problem};
use crate::run::{Stats, Stop};

/// The hardest start that a puzzle's reachable states `S` offer.
///
/// ```
/// use statesearch::{Limits, Model, Puzzle};
///
/// // Step up or down to 2, but fall for good at 9.
/// let successors = |&n: &u32| [n.saturating_sub(1), n + 1].into_iter().filter(move |_| n < 9);
/// let hardest = Model::new(Puzzle::new(3, successors, |&n| n == 2)).hardest(&Limits::new())?;
/// assert_eq!(hardest.farthest, Some((8, 6)));
/// assert_eq!((hardest.states, hardest.dead_ends), (10, Some(1)));
/// # Ok::<(), statesearch::Error>(())
/// ```
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Hardest<S> {
    /// The state whose cheapest solution costs the most, with that cost. It is a start if one is
    /// as hard as any. There is none after a stop, or if no state has a solution.
    pub farthest: Option<(S, Cost)>,
    /// How many states are reachable. After a stop, how many were reached.
    pub states: u64,
    /// How many of them have no way to a goal. It is unknown after a stop.
    pub dead_ends: Option<u64>,
    /// Why it stopped, unless it is complete.
    pub stopped: Option<Stop>,
    /// What it took.
    pub stats: Stats,
}

pub(crate) fn hardest<P: Problem>(problem: &P, to_goals: &Distances<'_, P>) -> Hardest<P::State> {
    let &Distances { stopped, stats, .. } = to_goals;
    let states = stats.stored.unwrap_or(0);
    let mut farthest = None;
    if let (None, Some((last, cost))) = (stopped, to_goals.iter().last()) {
        let start = problem.starts().into_iter().find(|start| to_goals.get(start) == Some(cost));
        farthest = Some((start.unwrap_or_else(|| last.clone()), cost));
    }
    let dead_ends = stopped.is_none().then(|| states - to_goals.iter().len() as u64);
    Hardest { farthest, states, dead_ends, stopped, stats }
}
