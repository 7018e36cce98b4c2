//! Breadth-first search: always expand the state that has waited longest.

use std::collections::VecDeque;

use super::tree::{Tree, Visit};
use crate::problem::{Cost, Problem, UpToSymmetry};
use crate::run::{Level, Run, Stop};

#[derive(Clone, Debug, Default)]
pub(super) struct Bfs {
    /// The numbers of the states that wait to be expanded.
    queue: VecDeque<usize>,
}

impl Bfs {
    /// Returns the number of a goal, or `None` if there is no way to one.
    pub fn resume<P: Problem>(
        &mut self,
        problem: &P,
        run: &mut Run<'_, P::State>,
        tree: &mut Tree<P::State>,
    ) -> Result<Option<usize>, Stop> {
        let reach = |queue: &mut VecDeque<usize>, tree: &mut Tree<_>, state, parent, g: Cost| {
            // The first path to a state has the fewest moves, so later ones are of no use.
            if tree.find(&state).is_none() {
                queue.push_back(tree.reach(state, parent, g, 0));
            }
        };
        if tree.visits.is_empty() {
            for start in problem.canonical_starts() {
                reach(&mut self.queue, tree, start, None, 0);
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
                let g: Cost = g.saturating_add(problem.cost(&state, &step));
                reach(&mut self.queue, tree, next, Some(current), g);
            });
        }
        Ok(None)
    }

    pub fn frontier(&self) -> Vec<usize> {
        self.queue.iter().copied().collect()
    }
}
