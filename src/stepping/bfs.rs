//! Breadth-first search: always expand the state that has waited longest.

use std::collections::VecDeque;

use super::tree::{Tree, Visit};
use crate::problem::{Cost, Problem, UpToSymmetry};
use crate::run::{Level, Run, Stop};

#[derive(Clone, Debug, Default)]
pub(super) struct Bfs {
    /// The numbers of the states that wait to be expanded.
    queue: VecDeque<usize>,
    /// Whether a path has been left out for costing more than the cap.
    has_met_cap: bool,
}

impl Bfs {
    /// Returns the number of a goal, or `None` if there is no way to one.
    pub fn resume<P: Problem>(
        &mut self,
        problem: &P,
        run: &mut Run<'_, P::State>,
        tree: &mut Tree<P::State>,
    ) -> Result<Option<usize>, Stop> {
        let cap = run.max_cost();
        if tree.visits.is_empty() {
            for start in problem.canonical_starts() {
                self.reach(tree, start, None, 0, cap);
            }
        }

        while let Some(&current) = self.queue.front() {
            let Visit { state, g, depth, .. } = tree.visits[current].clone();
            run.prove_moves(depth)?;
            if problem.is_goal(&state) {
                return Ok(Some(current));
            }
            // A limit pauses the search here, with the state still in the queue.
            run.expand(&state, Level::Depth(depth))?;
            self.queue.pop_front();
            tree.visits[current].is_closed = true;

            problem.canonical_successors(&state, |step, next| {
                run.generated(1);
                let g = g.saturating_add(problem.cost(&state, &step));
                self.reach(tree, next, Some(current), g, cap);
            });
        }
        if self.has_met_cap { Err(Stop::MaxCost) } else { Ok(None) }
    }

    /// Queues a state, unless this path to it is of no use.
    fn reach<S: Clone + Eq + std::hash::Hash>(
        &mut self,
        tree: &mut Tree<S>,
        state: S,
        parent: Option<usize>,
        g: Cost,
        cap: Cost,
    ) {
        match tree.find(&state) {
            // The first path to a state has the fewest moves. Only a cap makes a cheaper one matter.
            Some(known) if cap == Cost::MAX || tree.visits[known].g <= g => {}
            _ if g > cap => self.has_met_cap = true,
            _ => self.queue.push_back(tree.add(state, parent, g, 0)),
        }
    }

    pub fn frontier(&self) -> Vec<usize> {
        self.queue.iter().copied().collect()
    }
}
