//! The state that comes nearest a goal.

use super::{ABOUT, about};
use crate::problem::{Cost, DEAD_END, Problem};
use crate::run::{Run, Stop};
use crate::search::{Error, Report, Solution, conclude, needs_costs, play};
use crate::store::{HashedClosedSet, Id};
use crate::traversal::{BestFirst, Order};

/// A search that has a path to show even when it has no solution, with states `S` and moves `M`.
///
/// ```
/// use statesearch::{Limits, Model, Outcome, Puzzle};
///
/// // Steps of 3 never land on 10.
/// let puzzle = Puzzle::new(0, |&n: &u64| (n < 20).then_some(n + 3), |&n| n == 10)
///     .heuristic(|&n| n.abs_diff(10).div_ceil(3) + n.abs_diff(10) % 3);
/// let closest = Model::new(puzzle).closest(&Limits::new())?;
/// assert_eq!(closest.report.outcome, Outcome::Unsolvable);
/// assert_eq!(closest.path.unwrap().states, [0, 3, 6, 9]);
/// # Ok::<(), statesearch::Error>(())
/// ```
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Closest<S, M> {
    /// How the search ended.
    pub report: Report<S, M>,
    /// Unless it is solved, the path to the expanded state with the least heuristic, and among
    /// those to the cheapest. A problem with no start has none.
    pub path: Option<Solution<S, M>>,
    /// The heuristic at the end of that path.
    pub estimate: Cost,
}

pub(crate) fn closest<P: Problem>(
    problem: &P,
    run: &mut Run<'_, P::State>,
) -> Result<Closest<P::State, P::Move>, Error> {
    needs_costs(problem, "the closest state")?;
    let mut search = BestFirst::new(run, HashedClosedSet::new(run), Order::least_cost(run));
    let mut nearest = None;
    let goal = match find_goal(problem, run, &mut search, &mut nearest) {
        Err(Stop::MaxCost) if problem.is_hopeless() => Ok(None),
        goal => goal,
    };
    // Past the cap, states are taken only for being near, and their f proves nothing.
    run.bound = Some(search.latest_f.min(run.max_cost()));
    let tree = &search.closed.tree;
    run.stored(tree.len());
    let found = goal.map(|goal| goal.map(|goal| tree.path_to(goal))).map_err(Into::into);
    let report = conclude(problem, about(run), run, found)?;
    // If every start is a dead end, none is expanded, and the first is as close as any.
    let (estimate, _, id) = nearest.unwrap_or((DEAD_END, 0, 0));
    if report.solution().is_some() || tree.len() == 0 {
        return Ok(Closest { report, path: None, estimate: 0 });
    }
    Ok(Closest { report, path: Some(play(problem, ABOUT.name, tree.path_to(id))?), estimate })
}

/// A* that keeps the least h, and then the least g, with its state in `nearest`. The cap is on g
/// and not on f, because a state may be worth reaching though no solution through it fits.
fn find_goal<P: Problem>(
    problem: &P,
    run: &mut Run<'_, P::State>,
    search: &mut BestFirst<P::State, HashedClosedSet<P::State>>,
    nearest: &mut Option<(Cost, Cost, Id)>,
) -> Result<Option<Id>, Stop> {
    let mut end = Ok(None);
    search.start(problem, run)?;
    while let Some(current) = search.pop(problem, run)? {
        if current.g > run.max_cost() {
            end = Err(Stop::MaxCost);
            continue;
        } else if problem.is_goal(&current.state) {
            return Ok(Some(current.id));
        }
        let this = (run.heuristic(problem, &current.state), current.g, current.id);
        *nearest = Some(nearest.map_or(this, |known| known.min(this)));
        search.expand(problem, run, &current)?;
    }
    end
}
