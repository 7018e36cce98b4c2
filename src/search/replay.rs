//! Turning an engine's states into a solution, which also validates them.

use super::{Error, Solution};
use crate::problem::{Cost, Problem};

/// The cheapest move from one state to another, with its cost.
pub(crate) fn cheapest_move<P: Problem>(
    problem: &P,
    from: &P::State,
    to: &P::State,
) -> Option<(P::Move, Cost)> {
    let mut best: Option<(P::Move, Cost)> = None;
    problem.successors(from, |step, next| {
        if next == *to {
            let cost = problem.cost(from, &step);
            if best.as_ref().is_none_or(|&(_, least)| cost < least) {
                best = Some((step, cost));
            }
        }
    });
    best
}

pub(super) fn replay<P: Problem>(
    problem: &P,
    engine: &'static str,
    states: Vec<P::State>,
) -> Result<Solution<P::State, P::Move>, Error> {
    let broken = |cause: String| Error::Broken { engine, cause };
    if !problem.starts().into_iter().any(|start| states.first() == Some(&start)) {
        return Err(broken("its path does not begin at a start".into()));
    }
    if !states.last().is_some_and(|last| problem.is_goal(last)) {
        return Err(broken("its path does not end at a goal".into()));
    }
    let (mut moves, mut total) = (Vec::with_capacity(states.len() - 1), 0);
    for (from, to) in states.iter().zip(&states[1..]) {
        let (step, cost) = cheapest_move(problem, from, to).ok_or_else(|| {
            broken(format!("its path goes from {from:?} to {to:?}, and no move does"))
        })?;
        moves.push(step);
        total = cost.saturating_add(total);
    }
    if total == Cost::MAX {
        Err(Error::Overflow)
    } else {
        Ok(Solution { states, moves, cost: total })
    }
}
