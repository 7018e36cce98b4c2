//! What an engine is.

use std::fmt;

use super::{Algorithm, Way};
use crate::problem::Problem;
use crate::run::{Aim, Halt, Run};

/// What an engine returns: the states from a start to a goal, or `None` if it proved that there
/// is no such path.
pub type Found<S> = Result<Option<Vec<S>>, Halt>;

/// A search algorithm. Bound an implementation on the capabilities that it needs.
///
/// An engine returns only states. The caller replays them to find the moves and the cost, which
/// also validates the path.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot search `{P}`",
    note = "the engine's documentation names the capability that it needs"
)]
pub trait Engine<P: Problem> {
    /// The engine's name and promise.
    fn about(&self) -> About;

    /// Looks for a path. Call [`Run::expand`] before each expansion.
    fn search(&self, problem: &P, run: &mut Run<'_, P::State>) -> Found<P::State>;

    /// What this instance lacks, if the engine cannot run on it: a phrase to follow "needs".
    fn lacks(&self, _problem: &P) -> Option<&'static str> {
        None
    }

    /// Visits every reachable state, and pushes the number of states at each depth as it becomes
    /// known. It is called only on engines that say [`About::exploring`].
    fn explore(
        &self,
        problem: &P,
        run: &mut Run<'_, P::State>,
        depths: &mut Vec<u64>,
    ) -> Result<(), Halt> {
        explore_by_searching(run, depths, &mut |run| self.search(problem, run))
    }
}

/// This crate's engines do both jobs in their search, and ask the run which one is wanted.
pub(crate) fn explore_by_searching<S>(
    run: &mut Run<'_, S>,
    depths: &mut Vec<u64>,
    search: &mut dyn FnMut(&mut Run<'_, S>) -> Found<S>,
) -> Result<(), Halt> {
    run.aim = Aim::Explore;
    let end = search(run);
    depths.append(&mut run.depths);
    match end {
        Ok(Some(_)) => Err(CANNOT_EXPLORE),
        Ok(None) if depths.is_empty() && run.stats.expanded > 0 => Err(CANNOT_EXPLORE),
        end => end.map(drop),
    }
}

const CANNOT_EXPLORE: Halt =
    Halt::BrokenLaw("the engine offers to explore, but does not implement `explore`");

/// An engine's description of itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct About {
    /// The name that `--algo` takes.
    pub name: &'static str,
    /// What it searches.
    pub algorithm: Algorithm,
    /// How it runs that algorithm.
    pub way: Way,
    /// What it promises of a solution.
    pub guarantee: Guarantee,
    /// The crate that implements it.
    pub source: &'static str,
    /// Whether it uses the heuristic.
    pub is_informed: bool,
    /// Whether it implements [`Engine::explore`].
    pub can_explore: bool,
}

impl About {
    /// An engine of the crate `source` that uses no heuristic and cannot explore.
    pub const fn new(name: &'static str, guarantee: Guarantee, source: &'static str) -> Self {
        let (algorithm, way) = (Algorithm::Other, Way::Plain);
        Self { name, algorithm, way, guarantee, source, is_informed: false, can_explore: false }
    }

    /// Says that the engine is a way to run a known algorithm, so that it is listed under that one.
    #[must_use]
    pub const fn runs(self, algorithm: Algorithm, way: Way) -> Self {
        Self { algorithm, way, ..self }
    }

    /// Says that the engine uses the heuristic.
    #[must_use]
    pub const fn informed(self) -> Self {
        Self { is_informed: true, ..self }
    }

    /// Says that the engine implements [`Engine::explore`].
    #[must_use]
    pub const fn exploring(self) -> Self {
        Self { can_explore: true, ..self }
    }
}

/// What an engine promises of a solution. Informed engines assume an admissible heuristic.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum Guarantee {
    /// No solution costs less.
    LeastCost,
    /// No solution has fewer moves, though one may cost less.
    FewestMoves,
    /// It costs at most a stated multiple of the least.
    Bounded,
    /// It is a solution.
    None,
}

impl Guarantee {
    /// What the promise is worth on `problem`: the fewest moves cost least if all cost the same.
    pub(crate) fn on(self, problem: &impl Problem) -> Self {
        if self == Self::FewestMoves && problem.has_equal_costs() { Self::LeastCost } else { self }
    }
}

impl fmt::Display for Guarantee {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::LeastCost => "least-cost",
            Self::FewestMoves => "fewest-moves",
            Self::Bounded => "bounded",
            Self::None => "none",
        })
    }
}
