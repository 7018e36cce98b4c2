//! Turning an engine's states into a solution, which also validates them.

use super::{Error, Solution};
use crate::problem::{Cost, Played, Problem, Scale, cheapest_move, real_start};
use crate::run::Run;

/// Plays a path from the start that it begins at, and returns the states that it really passes.
/// They differ from the engine's where it stored another state in place of one that is alike.
pub(crate) fn play<P: Problem>(
    problem: &P,
    engine: &'static str,
    mut states: Vec<P::State>,
) -> Result<Solution<P::State, P::Move>, Error> {
    let Some(start) = states.first().and_then(|first| real_start(problem, first)) else {
        return Err(Error::Broken { engine, cause: "its path does not begin at a start".into() });
    };
    states[0] = start;
    play_from(problem, engine, states)
}

/// [`play`], from the path's own first state.
pub(crate) fn play_from<P: Problem>(
    problem: &P,
    engine: &'static str,
    mut states: Vec<P::State>,
) -> Result<Solution<P::State, P::Move>, Error> {
    let (mut moves, mut total) = (Vec::with_capacity(states.len() - 1), 0);
    for place in 1..states.len() {
        let (from, to) = (&states[place - 1], &states[place]);
        let Some(Played { step, cost, next }) = cheapest_move(problem, from, to) else {
            let cause: String = format!("its path goes from {from:?} to {to:?}, and no move does");
            return Err(Error::Broken { engine, cause });
        };
        states[place] = next;
        moves.push(step);
        total = cost.saturating_add(total);
    }
    Solution::new(problem, states, moves, total)
}

impl<S, M> Solution<S, M> {
    /// A path that has been played, and whose moves cost `total`.
    pub(crate) fn new<P: Problem<State = S, Move = M>>(
        problem: &P,
        states: Vec<S>,
        moves: Vec<M>,
        total: Cost,
    ) -> Result<Self, Error> {
        match problem.objective().profits().and_then(|profits| profits.breach(&states)) {
            Some(breach) => Err(Error::Refused(breach)),
            None if total == Cost::MAX => Err(Error::Overflow),
            None => Ok(Self { states, moves, cost: Scale::of(problem).flip(total) }),
        }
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

/// Whether h is above the cost that is left at some state of `solution`, which proves that it
/// overestimates.
pub(crate) fn meets_overestimate<P: Problem>(
    problem: &P,
    run: &Run<'_, P::State>,
    solution: &Solution<P::State, P::Move>,
) -> bool {
    let mut left: Cost = 0;
    for (place, state) in solution.states.iter().enumerate().rev() {
        if let Some(step) = solution.moves.get(place) {
            left = left.saturating_add(problem.cost(state, step));
        }
        if run.heuristic(problem, state) > left {
            return true;
        }
    }
    false
}
