//! The state that comes nearest a goal.

use super::graph::{ABOUT, Graph, Keep, Pause};
use crate::problem::{Cost, Problem};
use crate::run::Stop;
use crate::search::{Error, Report, Search, Solution, conclude, play};

/// A search that has a path to show even when it has no solution, with states `S` and moves `M`.
///
/// ```
/// use statesearch::{Outcome, Puzzle, Search};
///
/// // Steps of 3 never land on 10.
/// let puzzle = Puzzle::new(0, |&n: &u64| (n < 20).then_some(n + 3), |&n| n == 10)
///     .heuristic(|&n| n.abs_diff(10).div_ceil(3) + n.abs_diff(10) % 3);
/// let closest = Search::new(&puzzle).closest()?;
/// assert_eq!(closest.report.outcome, Outcome::Unsolvable);
/// assert_eq!(closest.path.unwrap().states, [0, 3, 6, 9]);
/// # Ok::<(), statesearch::Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Closest<S, M> {
    /// How the search ended.
    pub report: Report<S, M>,
    /// Unless it is solved, the path to the reached state with the least heuristic, and among
    /// those to the cheapest. A problem with no start has none.
    pub path: Option<Solution<S, M>>,
    /// The heuristic at the end of that path.
    pub estimate: Cost,
}

impl<P: Problem> Search<'_, P> {
    /// A* that remembers how near a goal it came. Under [`Limits::max_cost`](crate::Limits::max_cost),
    /// that is the nearest that so much cost can get.
    pub fn closest(self) -> Result<Closest<P::State, P::Move>, Error> {
        let (problem, mut run) = (self.problem, self.start_minimising("the closest state")?);
        let mut graph: Graph<P::State> = Graph::new(problem, Keep::Nothing, true);
        let found = match graph.grow(problem, &mut run, Cost::MAX, u64::MAX) {
            Ok(Pause::Goal(goal)) => Ok(Some(graph.path_to(goal))),
            _ if problem.is_hopeless() => Ok(None),
            Ok(_) if graph.is_cut => Err(Stop::MaxCost.into()),
            Ok(_) => Ok(None),
            Err(stop) => Err(stop.into()),
        };
        // Past the cap, states are taken only for being near, and their f proves nothing.
        run.bound = run.bound.min(Some(run.max_cost()));
        let report: Report<P::State, P::Move> = conclude(problem, ABOUT, run, found)?;
        let closest = graph.closest.filter(|_| report.solution().is_none());
        let path =
            closest.map(|(_, id)| play(problem, ABOUT.name, graph.path_to(id))).transpose()?;
        Ok(Closest { report, path, estimate: closest.map_or(0, |(estimate, _)| estimate) })
    }
}
