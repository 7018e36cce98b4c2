//! The law of symmetry: states that a search takes for one must behave as one.

use std::hash::Hash;

use rustc_hash::FxHashMap;

use super::hubs::HUB;
use super::laws::{Edges, edges};
use crate::problem::{Cost, Problem};
use crate::store::hash;

/// How two states differ, if they do in a way that matters. A hub is compared only once, and then
/// kept in `hubs`.
pub(super) fn difference<P: Problem>(
    problem: &P,
    a: &P::State,
    b: &P::State,
    hubs: &mut FxHashMap<P::State, Cost>,
) -> Option<String> {
    if hubs.contains_key(a) {
        return None;
    }
    let fault: String = if problem.is_goal(a) != problem.is_goal(b) {
        "only one of them is a goal".into()
    } else if problem.canonical(b.clone()) != *b {
        "`canonical` changes the second again".into()
    } else {
        let own = ways(problem, a);
        if own.len() > HUB {
            hubs.insert(a.clone(), 0);
        }
        let (next, cost) = unmatched(own, ways(problem, b))?;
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
fn unmatched<S: Eq + Hash>(mut some: Edges<S>, mut others: Edges<S>) -> Option<(S, Cost)> {
    // In the same order, each edge's twin is the first that is tried.
    if some.len() > HUB {
        some.sort_by_cached_key(hash);
        others.sort_by_cached_key(hash);
    }
    while let Some(edge) = some.pop() {
        let Some(twin) = others.iter().rposition(|other| *other == edge) else { return Some(edge) };
        others.swap_remove(twin);
    }
    others.pop()
}
