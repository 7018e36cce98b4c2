//! Breadth-first search on several threads.

use super::memory::{InMemory, is_wide};
use super::sweep;
use crate::engines::{About, Engine, Found, Guarantee, fast_bfs};
use crate::problem::Problem;
use crate::run::{Halt, Run};
use crate::store::{Hashed, Id, lineage};

/// `par-bfs`: BFS on `rayon`. It finds the fewest moves, and the same ones at any thread count.
/// It needs a problem and states that threads can share.
///
/// If the problem says [`Problem::can_undo_moves`], exploring keeps only the last layers.
#[derive(Clone, Copy, Debug)]
pub struct ParBfs;

impl<P: Problem<State: Send + Sync> + Sync> Engine<P> for ParBfs {
    fn about(&self) -> About {
        About::ours("par-bfs", Guarantee::FewestMoves).exploring()
    }

    fn search(&self, problem: &P, run: &mut Run<'_, P::State>) -> Found<P::State> {
        search(problem, run, &mut Vec::new(), true)
    }

    fn explore(
        &self,
        problem: &P,
        run: &mut Run<'_, P::State>,
        depths: &mut Vec<u64>,
    ) -> Result<(), Halt> {
        search(problem, run, depths, false).map(drop)
    }
}

/// Buckets only slow a narrow layer down, so this is `fast-bfs` until the layers are wide.
fn search<P: Problem<State: Send + Sync> + Sync>(
    problem: &P,
    run: &mut Run<'_, P::State>,
    depths: &mut Vec<u64>,
    wants_goal: bool,
) -> Found<P::State> {
    let (mut table, mut parents): (Hashed<P::State>, Vec<Id>) = (Hashed::new(), Vec::new());
    let is_wanted = |state: &P::State, parent: Id| {
        wants_goal && {
            parents.push(parent);
            problem.is_goal(state)
        }
    };
    // One wide layer among narrow ones would not repay the move, so this follows a running mean.
    let mut width: usize = 0;
    let is_narrow = |layer: usize| {
        depths.push(layer as u64);
        width = width - width / 8 + layer / 8;
        !is_wide::<P::State>(width)
    };
    let goal = fast_bfs::sweep(problem, run, &mut table, is_wanted, is_narrow);
    let states: &[P::State] = table.states();
    run.stored(states.len());
    let path_to =
        |id: Id| lineage(id, |id| parents[id as usize]).map(|id| states[id as usize].clone());
    if let Some(goal) = goal? {
        return Ok(Some(path_to(goal).collect()));
    }
    let Some(wide) = depths.pop_if(|_| is_wide::<P::State>(width)) else { return Ok(None) };
    let (earlier, layer) = states.split_at(states.len() - wide as usize);
    let skipped: usize = match depths.last() {
        Some(&previous) if problem.can_undo_moves() => earlier.len() - previous as usize,
        _ => 0,
    };
    let (known, first) = (&earlier[skipped..], (depths.len(), layer));
    let mut layers = InMemory::new(problem, wants_goal, known, first, run.budget())?;
    let Some(rest) = sweep(&mut layers, run, depths)? else { return Ok(None) };
    let joint: usize = earlier.len() + layer.iter().take_while(|&state| *state != rest[0]).count();
    Ok(Some(path_to(joint as Id).chain(rest.into_iter().skip(1)).collect()))
}
