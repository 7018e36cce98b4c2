//! A*: always expand the state with the least f, which is g + h.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::tree::Tree;
use crate::problem::{Cost, DEAD_END, Problem, UpToSymmetry};
use crate::run::{Level, Run, Stop};

/// The heap gives its greatest entry first. So that is the least f, and on a tie the greatest g,
/// which is the nearest a goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Entry {
    f: Reverse<Cost>,
    g: Cost,
    number: usize,
}

#[derive(Clone, Debug, Default)]
pub(super) struct AStar {
    open: BinaryHeap<Entry>,
}

impl AStar {
    /// Returns the number of a goal, or `None` if there is no way to one.
    pub fn resume<P: Problem>(
        &mut self,
        problem: &P,
        run: &mut Run<'_, P::State>,
        tree: &mut Tree<P::State>,
    ) -> Result<Option<usize>, Stop> {
        if tree.visits.is_empty() {
            for start in problem.canonical_starts() {
                self.relax(problem, run, tree, start, None, 0);
            }
        }

        while let Some(&Entry { f: Reverse(f), g, number: current }) = self.open.peek() {
            // A cheaper path has been found since this entry was made, and has its own.
            if g > tree.visits[current].g {
                self.open.pop();
                continue;
            }
            let state: P::State = tree.visits[current].state.clone();
            run.prove(f)?;
            if problem.is_goal(&state) {
                return Ok(Some(current));
            }
            // A limit pauses the search here, with the state still on the open list.
            run.expand(&state, Level::Priority(f))?;
            self.open.pop();
            tree.visits[current].is_closed = true;

            problem.canonical_successors(&state, |step, next| {
                run.generated(1);
                let g: Cost = g.saturating_add(problem.cost(&state, &step));
                self.relax(problem, run, tree, next, Some(current), g);
            });
        }
        Ok(None)
    }

    /// Opens a state if this is the first path to it, or a cheaper one.
    fn relax<P: Problem>(
        &mut self,
        problem: &P,
        run: &mut Run<'_, P::State>,
        tree: &mut Tree<P::State>,
        state: P::State,
        parent: Option<usize>,
        g: Cost,
    ) {
        if tree.find(&state).is_none_or(|known| g < tree.visits[known].g) {
            let h: Cost = run.heuristic(problem, &state);
            run.reached(&state, g);
            let number: usize = tree.reach(state, parent, g, h);
            if h != DEAD_END {
                self.open.push(Entry { f: Reverse(g.saturating_add(h)), g, number });
            }
        }
    }

    pub fn frontier<S>(&self, tree: &Tree<S>) -> Vec<usize> {
        let in_order = self.open.clone().into_sorted_vec().into_iter().rev();
        let current = in_order.filter(|entry| entry.g == tree.visits[entry.number].g);
        current.map(|entry| entry.number).collect()
    }
}
