//! The law of symmetry: states that a search takes for one must behave as one.

use crate::problem::{Cost, Played, Problem, moves};

/// How two states differ, if they do in a way that matters.
pub(super) fn difference<P: Problem>(problem: &P, a: &P::State, b: &P::State) -> Option<String> {
    let ways = |state: &P::State| -> Vec<(P::State, Cost)> {
        let way = |played: Played<P>| (problem.canonical(played.next), played.cost);
        moves(problem, state).into_iter().map(way).collect()
    };
    let (of_a, of_b) = (ways(a), ways(b));
    let count = |ways: &[(P::State, Cost)], way| ways.iter().filter(|&other| other == way).count();
    let fault: String = if problem.is_goal(a) != problem.is_goal(b) {
        "only one of them is a goal".into()
    } else if problem.canonical(b.clone()) != *b {
        "`canonical` changes the second again".into()
    } else {
        let (next, cost) =
            of_a.iter().chain(&of_b).find(|&way| count(&of_a, way) != count(&of_b, way))?;
        format!("their moves of cost {cost} to {next:?} do not match")
    };
    Some(format!("{a:?} is taken to be like {b:?}, but {fault}"))
}
