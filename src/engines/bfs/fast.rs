//! Breadth-first search on this crate's own tree.

use crate::engines::{About, Aim, Algorithm, Engine, Found, Way};
use crate::problem::Problem;
use crate::run::{Run, Stop};
use crate::store::Id;
use crate::traversal::BreadthFirst;

/// `fast-bfs`: BFS with batched look-ups, for any problem. It finds the fewest moves.
#[derive(Clone, Copy, Debug)]
pub struct FastBfs;

impl<P: Problem> Engine<P> for FastBfs {
    fn about(&self) -> About {
        About::of(Algorithm::Bfs, Way::Fast)
    }

    fn search(&self, problem: &P, run: &mut Run<'_, P::State>) -> Found<P::State> {
        let mut search = BreadthFirst::new(problem, run)?;
        let goal = find_goal(problem, run, &mut search, &mut |_| true)?;
        Ok(goal.map(|goal| search.tree.path_to(goal)))
    }
}

/// Adds layers until one holds a goal or is empty, or `goes_on` declines one, given its size.
pub(super) fn find_goal<P: Problem>(
    problem: &P,
    run: &mut Run<'_, P::State>,
    search: &mut BreadthFirst<P::State>,
    goes_on: &mut dyn FnMut(usize) -> bool,
) -> Result<Option<Id>, Stop> {
    let seeks_goal = run.aim == Aim::Solve;
    let find = |states: &[P::State], _: &[u64]| {
        if seeks_goal { states.iter().position(|state| problem.is_goal(state)) } else { None }
    };
    let mut end = Ok(find(search.tree.states(), &[]).map(|start| start as Id));
    while end == Ok(None) && !search.frontier().is_empty() && goes_on(search.frontier().len()) {
        run.count_layer(search.frontier().len() as u64);
        end = run
            .prove_moves(search.depth() + 1)
            .and_then(|()| search.next_layer(problem, run, &find));
    }
    run.stored(search.tree.len());
    end
}
