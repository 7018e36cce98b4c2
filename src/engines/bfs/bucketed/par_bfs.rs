//! Breadth-first search on several threads.

use super::memory::{InMemory, is_wide};
use super::search_layers;
use crate::engines::bfs::fast::find_goal;
use crate::engines::{About, Algorithm, Engine, Found, Way};
use crate::problem::Problem;
use crate::run::Run;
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

    /// Buckets only slow a narrow layer down, so this is `fast-bfs` until the layers are wide.
    fn search(&self, problem: &P, run: &mut Run<'_, P::State>) -> Found<P::State> {
        let (mut search, mut depths) = (BreadthFirst::new(problem, run)?, Vec::new());
        // One wide layer among narrow ones is not worth the change to buckets, so it is a running
        // mean of the layers' sizes that decides.
        let mut width = 0;
        let goal = find_goal(problem, run, &mut search, &mut |layer| {
            depths.push(layer as u64);
            width = width - width / 8 + layer / 8;
            !is_wide::<P::State>(width)
        });
        // The buckets need the layers' sizes even when solving.
        run.depths = depths;
        let tree = &search.tree;
        if let Some(goal) = goal? {
            return Ok(Some(tree.path_to(goal)));
        }
        let states = tree.states();
        let Some(wide) = run.depths.pop_if(|_| is_wide::<P::State>(width)) else { return Ok(None) };
        let (earlier, layer) = states.split_at(states.len() - wide as usize);
        let known = match run.depths.last() {
            Some(&last) if problem.can_undo_moves() => &earlier[earlier.len() - last as usize..],
            _ => earlier,
        };
        let mut layers = InMemory::new(problem, known, layer, run)?;
        let Some(rest) = search_layers(&mut layers, run.depths.len(), run)? else {
            return Ok(None);
        };
        // The buckets give the path from the wide layer on, and the tree has the part before that.
        let joint = earlier.len() + layer.iter().take_while(|&state| *state != rest[0]).count();
        Ok(Some(tree.path_to(joint as Id).into_iter().chain(rest.into_iter().skip(1)).collect()))
    }
}
