//! Breadth-first search under a cap on cost.

use rustc_hash::FxHashMap;

use crate::engines::{About, Algorithm, Found, Guarantee, Way};
use crate::problem::{Cost, Problem, UpToSymmetry};
use crate::run::{Level, Run, Stop};
use crate::store::{Id, NO_PARENT, path_to};

/// It runs only in place of another engine, and so is not in their table.
pub(crate) const CAPPED_BFS: About =
    About::new("capped-bfs", Guarantee::FewestMoves, "statesearch").runs(Algorithm::Bfs, Way::Fast);

/// The fewest moves among the solutions that are within the run's cap.
///
/// An engine that ignores costs keeps only its first path to a state, and so may miss the one that
/// is cheap enough. This BFS stands in for it, and queues a state again when it gets there cheaper.
/// So one state may have several parents, which the shared search tree cannot hold.
pub(in crate::engines) fn capped_bfs<P: Problem>(
    problem: &P,
    run: &mut Run<'_, P::State>,
) -> Found<P::State> {
    let cap = run.max_cost();
    let mut least: FxHashMap<P::State, Cost> = FxHashMap::default();
    // Each state with its g, its depth and its parent's place here.
    let mut queue: Vec<(P::State, Cost, u64, Id)> = Vec::new();
    let mut successors: Vec<(P::State, Cost)> = Vec::new();
    for start in problem.canonical_starts() {
        successors.push((start, 0));
    }
    let (mut too_dear, mut parent, mut depth) = (Vec::new(), NO_PARENT, 0);
    loop {
        for (state, g) in successors.drain(..) {
            match least.get(&state) {
                Some(&known) if known <= g || cap == Cost::MAX => {}
                _ if g > cap => too_dear.push(state),
                _ => {
                    run.reached(&state, g);
                    least.insert(state.clone(), g);
                    queue.push((state, g, depth, parent));
                }
            }
        }
        run.stored(least.len());
        parent = parent.wrapping_add(1);
        let Some((state, g, steps, _)) = queue.get(parent as usize) else { break };
        if problem.is_goal(state) {
            return Ok(Some(path_to(parent, |id| (queue[id].0.clone(), queue[id].3))));
        }
        run.expand(state, Level::Depth(*steps))?;
        problem.canonical_successors(state, |step, next| {
            successors.push((next, g.saturating_add(problem.cost(state, &step))));
        });
        run.generated(successors.len() as u64);
        depth = steps + 1;
    }
    if too_dear.iter().all(|state| least.contains_key(state)) {
        Ok(None)
    } else {
        Err(Stop::MaxCost.into())
    }
}
