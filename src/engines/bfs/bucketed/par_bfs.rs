//! Breadth-first search on several threads.

use super::memory::{InMemory, is_wide};
use super::sweep;
use crate::engines::bfs::fast::find_goal;
use crate::engines::{About, Aim, Algorithm, Engine, Found, Way};
use crate::problem::Problem;
use crate::run::{Halt, Run};
use crate::store::Id;
use crate::traversal::BreadthFirst;

/// `par-bfs`: BFS on `rayon`. It finds the fewest moves, and the same ones at any thread count.
/// It needs a problem and states that threads can share.
///
/// If the problem says [`Problem::can_undo_moves`], exploring keeps only the last layers.
#[derive(Clone, Copy, Debug)]
pub struct ParBfs;

impl<P: Problem<State: Send + Sync> + Sync> Engine<P> for ParBfs {
    fn about(&self) -> About {
        About::of(Algorithm::Bfs, Way::Parallel)
    }

    fn search(&self, problem: &P, run: &mut Run<'_, P::State>) -> Found<P::State> {
        search(problem, run, &mut Vec::new(), Aim::Solve)
    }

    fn explore(
        &self,
        problem: &P,
        run: &mut Run<'_, P::State>,
        depths: &mut Vec<u64>,
    ) -> Result<(), Halt> {
        search(problem, run, depths, Aim::Explore).map(drop)
    }
}

/// Buckets only slow a narrow layer down, so this is `fast-bfs` until the layers are wide.
fn search<P: Problem<State: Send + Sync> + Sync>(
    problem: &P,
    run: &mut Run<'_, P::State>,
    depths: &mut Vec<u64>,
    aim: Aim,
) -> Found<P::State> {
    run.aim = aim;
    let mut search = BreadthFirst::new(problem, run)?;
    // One wide layer among narrow ones would not repay the move, so this follows a running mean.
    let mut width: usize = 0;
    let mut is_narrow = |layer: usize| {
        depths.push(layer as u64);
        width = width - width / 8 + layer / 8;
        !is_wide::<P::State>(width)
    };
    if let Some(goal) = find_goal(problem, run, &mut search, &mut is_narrow)? {
        return Ok(Some(search.tree.path_to(goal)));
    }
    let states: &[P::State] = search.tree.states();
    let Some(wide) = depths.pop_if(|_| is_wide::<P::State>(width)) else { return Ok(None) };
    let (earlier, layer) = states.split_at(states.len() - wide as usize);
    let skipped: usize = match depths.last() {
        Some(&previous) if problem.can_undo_moves() => earlier.len() - previous as usize,
        _ => 0,
    };
    let (known, first) = (&earlier[skipped..], (depths.len(), layer));
    let mut layers = InMemory::new(problem, aim, known, first, run.budget())?;
    let Some(rest) = sweep(&mut layers, run, depths)? else { return Ok(None) };
    let joint: usize = earlier.len() + layer.iter().take_while(|&state| *state != rest[0]).count();
    Ok(Some(search.tree.path_to(joint as Id).into_iter().chain(rest.into_iter().skip(1)).collect()))
}
