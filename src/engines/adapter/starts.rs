//! Several starts, for algorithms that take one.
//!
//! One start is the *root*, and leads to the others for free. A node above them all would be
//! plainer, but is a second type of node, for which every algorithm would be compiled again.

use super::Order;
use crate::problem::{Cost, Problem, UpToSymmetry, cheapest_move};
use crate::run::Run;

pub(in crate::engines) struct Starts<S> {
    /// The root is first.
    all: Vec<S>,
    /// An algorithm that counts moves takes the step from the root to another start for a move, and
    /// so puts those starts at depth 1. To treat the root alike, its real moves are put off by one
    /// layer: they are generated together with those of the second start.
    root_waits: bool,
}

impl<S: Clone + Eq> Starts<S> {
    /// `None` if there are none.
    pub fn of<P: Problem<State = S>>(problem: &P, run: &Run<'_, S>, order: Order) -> Option<Self> {
        let mut all: Vec<S> = Vec::new();
        for start in problem.canonical_starts() {
            // The second start must differ from the root.
            if all.first() != Some(&start) {
                all.push(start);
            }
        }
        // Unless the root has the least h, its h could overestimate the way through another start.
        if order == Order::Estimate && all.len() > 1 {
            let mut least: (Cost, usize) = (Cost::MAX, 0);
            for (place, start) in all.iter().enumerate() {
                least = least.min((run.heuristic(problem, start), place));
            }
            all.swap(0, least.1);
        }
        (!all.is_empty()).then_some(Self { all, root_waits: order == Order::Depth })
    }

    pub fn all(&self) -> &[S] {
        &self.all
    }

    /// Whether `state` has other edges than its own moves.
    #[inline]
    pub fn is_special(&self, state: &S) -> bool {
        self.all.len() > 1 && (*state == self.all[0] || *state == self.all[1])
    }

    /// The states whose moves `state` makes, and the starts that it leads to for free.
    pub fn edges_of<'a>(&'a self, state: &'a S) -> (&'a [S], &'a [S]) {
        let (all, own): (&[S], &[S]) = (&self.all, std::slice::from_ref(state));
        match all {
            [root, _, ..] if state == root => (if self.root_waits { &[] } else { own }, &all[1..]),
            [_, second, ..] if state == second && self.root_waits => (&all[..2], &[]),
            _ => (own, &[]),
        }
    }

    /// Makes a path from the root begin at the start that it really comes from.
    pub fn trim<P: Problem<State = S>>(&self, problem: &P, path: &mut Vec<S>) {
        if path.len() > 1 && self.all[1..].contains(&path[1]) {
            let root: S = path.remove(0);
            let is_roots_move: bool = self.root_waits
                && path.len() > 1
                && path[0] == self.all[1]
                && cheapest_move(problem, &root, &path[1]).is_some();
            if is_roots_move {
                path[0] = root;
            }
        }
    }
}
