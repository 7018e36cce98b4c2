//! Turning an engine's states into a solution, which also validates them.

use super::{Error, Solution};
use crate::problem::{Cost, Played, Problem, cheapest_move};

/// Plays a path from the start that it begins at, and returns the states that it really passes.
/// They differ from the engine's where it stored another state in place of one that is alike.
pub(crate) fn play<P: Problem>(
    problem: &P,
    engine: &'static str,
    mut states: Vec<P::State>,
) -> Result<Solution<P::State, P::Move>, Error> {
    let broken = |cause: String| Error::Broken { engine, cause };
    let first = states.first().map(|first| problem.canonical(first.clone()));
    let is_first = |start: &P::State| Some(problem.canonical(start.clone())) == first;
    let Some(start) = problem.starts().into_iter().find(is_first) else {
        return Err(broken("its path does not begin at a start".into()));
    };
    states[0] = start;
    let (mut moves, mut total) = (Vec::with_capacity(states.len() - 1), 0);
    for place in 1..states.len() {
        let (from, to) = (&states[place - 1], &states[place]);
        let Some(Played { step, cost, next }) = cheapest_move(problem, from, to) else {
            return Err(broken(format!("its path goes from {from:?} to {to:?}, and no move does")));
        };
        states[place] = next;
        moves.push(step);
        total = cost.saturating_add(total);
    }
    if total == Cost::MAX {
        Err(Error::Overflow)
    } else {
        Ok(Solution { states, moves, cost: total })
    }
}

/// [`play`], for a path that must end at a goal.
pub(super) fn replay<P: Problem>(
    problem: &P,
    engine: &'static str,
    states: Vec<P::State>,
) -> Result<Solution<P::State, P::Move>, Error> {
    let solution = play(problem, engine, states)?;
    if solution.states.last().is_some_and(|last| problem.is_goal(last)) {
        Ok(solution)
    } else {
        Err(Error::Broken { engine, cause: "its path does not end at a goal".into() })
    }
}
