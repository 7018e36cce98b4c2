//! What a search optimises.

use super::Cost;

/// What makes one solution better than another, for states `S`. Engines always seek the least cost.
/// The objective says what that cost means.
///
/// ```
/// use statesearch::{Problem, Puzzle};
///
/// let puzzle = Puzzle::new(1, |&n: &u32| [n + 1], |&n| n == 3);
/// assert!(!puzzle.objective().is_profit());
/// ```
#[non_exhaustive]
pub enum Objective<'a, S> {
    /// A cost is a cost.
    LeastCost,
    /// A cost is a profit given up, as in [`Maximise`](crate::Maximise). Reports show the profit.
    GreatestProfit(&'a dyn Profits<S>),
}

/// How the costs of a problem with states `S` stand for profits. [`Maximise`](crate::Maximise)
/// implements it, and [`Gains`](crate::Gains) has an example.
pub trait Profits<S> {
    /// The profit of a solution that costs nothing. Any other gains this less its cost.
    fn ceiling(&self) -> Cost;

    /// The most that can still be gained from a state.
    fn left(&self, state: &S) -> Cost;

    /// How a path breaks the law of [`Gains`](crate::Gains), if it does.
    fn breach(&self, path: &[S]) -> Option<String>;
}

impl<'a, S> Objective<'a, S> {
    /// Whether the problem maximises.
    pub fn is_profit(&self) -> bool {
        self.profits().is_some()
    }

    #[inline(always)]
    pub(crate) fn profits(&self) -> Option<&'a dyn Profits<S>> {
        match *self {
            Self::LeastCost => None,
            Self::GreatestProfit(profits) => Some(profits),
        }
    }

    /// [`Profits::left`], if the problem maximises.
    #[inline(always)]
    pub(crate) fn left(&self, state: &S) -> Option<Cost> {
        self.profits().map(|profits| profits.left(state))
    }
}
