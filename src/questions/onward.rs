//! The best way on from a state that need not be a start.

use super::ABOUT;
use crate::problem::{Problem, Puzzle, moves};
use crate::run::{Run, Stop};
use crate::search::{Error, Solution, play_from, stop_or_error};
use crate::store::HashedClosedSet;
use crate::traversal::{Order, best_first};

/// What a search has found, or `None` if there is no solution, or else why it cannot tell.
pub(crate) type Known<T> = Result<Option<T>, Stop>;

pub(crate) type Onward<P> = Known<Solution<<P as Problem>::State, <P as Problem>::Move>>;

/// A cheapest path to a goal from `state`, which must be reachable.
pub(crate) fn onward<P: Problem>(
    problem: &P,
    state: &P::State,
    run: &mut Run<'_, P::State>,
) -> Result<Onward<P>, Error> {
    if problem.is_hopeless() {
        return Ok(Ok(None));
    }
    let successors = |state: &P::State| {
        moves(problem, state).into_iter().map(|played| (played.next, played.cost))
    };
    let rest = Puzzle::weighted(state.clone(), successors, |state| problem.is_goal(state))
        .heuristic(|state| problem.heuristic(state))
        .canonical(|state| problem.canonical(state));
    let order = Order::least_cost(run);
    let closed = HashedClosedSet::new(run);
    Ok(match best_first(&rest, run, closed, order) {
        Ok(Some(mut states)) => {
            states[0] = state.clone();
            Ok(Some(play_from(problem, ABOUT.name, states)?))
        }
        Ok(None) => Ok(None),
        Err(halt) => Err(stop_or_error(ABOUT.name, halt, None)?),
    })
}
