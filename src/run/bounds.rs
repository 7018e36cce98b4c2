//! Closing in on the least cost from both sides: solutions found, and bounds proved.

use super::{Run, Stop};
use crate::problem::Cost;

impl<S> Run<'_, S> {
    /// The most that a solution may cost and still be of use: within the cap on cost, and less than
    /// the best so far. It is `Cost::MAX` if there is neither. An engine may prune all beyond it.
    #[inline]
    pub fn max_cost(&self) -> Cost {
        let cap: Cost = self.budget.limits.max_cost.unwrap_or(Cost::MAX);
        self.best.as_ref().map_or(cap, |(_, cost)| cap.min(cost.saturating_sub(1)))
    }

    /// Keeps a solution, as the states from a start to a goal, unless it is over
    /// [`Run::max_cost`]. If the search is stopped, its report carries the best one. If the engine
    /// returns `None`, or proves that nothing is cheaper, the best one is its answer.
    ///
    /// ```
    /// use statesearch::{About, Engine, Found, Guarantee, Level, Limits, Problem, Puzzle, Run, Search};
    ///
    /// /// Knows one solution, and a bound, and then searches in vain.
    /// struct Guess;
    ///
    /// impl<P: Problem<State = u8>> Engine<P> for Guess {
    ///     fn about(&self) -> About {
    ///         About::new("guess", Guarantee::None, "my-crate")
    ///     }
    ///
    ///     fn search(&self, _: &P, run: &mut Run<'_, u8>) -> Found<u8> {
    ///         run.offer(vec![0, 1, 2], 2);
    ///         run.prove(1)?;
    ///         loop {
    ///             run.expand(&0, Level::Unknown)?;
    ///         }
    ///     }
    /// }
    ///
    /// let puzzle = Puzzle::new(0, |&n: &u8| [n + 1, n + 2], |&n| n == 2);
    /// let report = Search::new(&puzzle).limits(&Limits::new().max_expanded(9)).solve(&Guess)?;
    /// assert_eq!((report.bound, report.best.unwrap().cost), (Some(1), 2));
    /// # Ok::<(), statesearch::Error>(())
    /// ```
    pub fn offer(&mut self, path: Vec<S>, cost: Cost) {
        if cost <= self.max_cost() {
            self.best = Some((path, cost));
        }
    }

    /// Records that no solution within [`Run::max_cost`] costs less than `bound`. It fails once
    /// that leaves none to look for. Pass the error on.
    pub fn prove(&mut self, bound: Cost) -> Result<(), Stop> {
        self.bound = self.bound.max(Some(bound));
        if bound > self.max_cost() { Err(Stop::MaxCost) } else { Ok(()) }
    }

    /// [`Run::prove`] for an engine that counts moves: no solution has fewer than `moves`.
    #[inline]
    pub(crate) fn prove_moves(&mut self, moves: u64) -> Result<(), Stop> {
        self.min_moves = self.min_moves.max(Some(moves));
        if moves > self.max_moves { Err(Stop::MaxCost) } else { Ok(()) }
    }
}
