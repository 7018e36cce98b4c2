//! The law of symmetry: states that a search takes for one must behave as one.

use super::laws::{Edges, edges};
use crate::problem::{Cost, Problem};

/// How two states differ, if they do in a way that matters.
pub(super) fn difference<P: Problem>(problem: &P, a: &P::State, b: &P::State) -> Option<String> {
    let fault: String = if problem.is_goal(a) != problem.is_goal(b) {
        "only one of them is a goal".into()
    } else if problem.canonical(b.clone()) != *b {
        "`canonical` changes the second again".into()
    } else {
        let (next, cost) = unmatched(ways(problem, a), ways(problem, b))?;
        format!("their moves of cost {cost} to {next:?} do not match")
    };
    Some(format!("{a:?} is taken to be like {b:?}, but {fault}"))
}

fn ways<P: Problem>(problem: &P, state: &P::State) -> Edges<P::State> {
    let mut ways: Edges<P::State> = Vec::new();
    for (next, cost) in edges(problem, state) {
        ways.push((problem.canonical(next), cost));
    }
    ways
}

/// Pairs equal edges off, and returns one that is left over.
fn unmatched<S: Eq>(some: Edges<S>, mut others: Edges<S>) -> Option<(S, Cost)> {
    for edge in some {
        let Some(twin) = others.iter().position(|other| *other == edge) else { return Some(edge) };
        others.swap_remove(twin);
    }
    others.pop()
}
