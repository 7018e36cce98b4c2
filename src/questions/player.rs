//! Playing solutions that are given as a graph's edges. Unlike a list of states, edges tell parallel
//! moves apart.

use rustc_hash::FxHashMap;

use super::ABOUT;
use super::graph::Graph;
use crate::problem::{Cost, Played, Problem, moves};
use crate::search::{Error, Solution};
use crate::store::{Edge, Id};

/// The moves of a state that has more than this many are kept for the next solution through it.
const MANY_MOVES: usize = 64;

/// A state's moves, in the order of the ids that they lead to. One that has been played is gone.
type Moves<P> = Vec<(Id, Cost, Option<Played<P>>)>;

pub(super) struct Player<'a, P: Problem> {
    problem: &'a P,
    graph: &'a Graph<P::State>,
    kept: FxHashMap<Id, (P::State, Moves<P>)>,
}

impl<'a, P: Problem> Player<'a, P> {
    pub fn new(problem: &'a P, graph: &'a Graph<P::State>) -> Self {
        Self { problem, graph, kept: FxHashMap::default() }
    }

    /// The edges run from the one that marks the goal back to the one that marks the start.
    pub fn play(&mut self, backwards: &[Edge]) -> Result<Solution<P::State, P::Move>, Error> {
        let broken =
            || Error::Broken { engine: ABOUT.name, cause: "a path does not replay".into() };
        let (&first, edges) = backwards.split_last().ok_or_else(broken)?;
        let mut starts =
            distinct_starts(self.problem).into_iter().filter(|start| self.arrives(start, first));
        let start = starts.nth(self.graph.edges().rank(first)).ok_or_else(broken)?;
        let (mut states, mut steps, mut total) = (vec![start], Vec::new(), 0);
        for &edge in edges.iter().skip(1).rev() {
            let Played { step, cost, next } =
                self.take(&states[states.len() - 1], edge).ok_or_else(broken)?;
            total = cost.saturating_add(total);
            steps.push(step);
            states.push(next);
        }
        Solution::new(self.problem, states, steps, total)
    }

    /// The move from `from` that `edge` stands for.
    fn take(&mut self, from: &P::State, edge: Edge) -> Option<Played<P>> {
        let rank = self.graph.edges().rank(edge);
        if let Some((_, kept)) = self.kept.get_mut(&edge.from).filter(|(state, _)| state == from) {
            let first = kept.partition_point(|&(to, cost, _)| (to, cost) < (edge.to, edge.cost));
            if let Some(played) = kept.get_mut(first + rank)?.2.take() {
                return Some(played);
            }
        }
        let all = moves(self.problem, from);
        if all.len() <= MANY_MOVES || self.kept.contains_key(&edge.from) {
            let fits = |one: &Played<P>| one.cost == edge.cost && self.arrives(&one.next, edge);
            return all.into_iter().filter(fits).nth(rank);
        }
        let mut kept: Moves<P> = Vec::new();
        for played in all {
            let to = self.graph.tree().find(&self.problem.canonical(played.next.clone()))?;
            kept.push((to, played.cost, Some(played)));
        }
        kept.sort_by_cached_key(|&(to, cost, _)| (to, cost));
        self.kept.insert(edge.from, (from.clone(), kept));
        self.take(from, edge)
    }

    fn arrives(&self, state: &P::State, edge: Edge) -> bool {
        self.problem.canonical(state.clone()) == *self.graph.tree().state(edge.to)
    }
}

/// A start that is listed twice is one start, but two that are only alike begin different solutions.
pub(super) fn distinct_starts<P: Problem>(problem: &P) -> Vec<P::State> {
    // A map, because a set would be one more kind of table to compile for each problem.
    let mut seen: FxHashMap<P::State, Cost> = FxHashMap::default();
    let mut starts = Vec::new();
    for start in problem.starts() {
        if seen.insert(start.clone(), 0).is_none() {
            starts.push(start);
        }
    }
    starts
}
