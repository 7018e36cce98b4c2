//! What holds for every engine: a hopeless problem is not searched, and a cap on cost is kept.

use rustc_hash::FxHashMap;

use super::{Engine, Found, Guarantee};
use crate::problem::{Cost, Problem, UpToSymmetry, move_cost, path_cost};
use crate::run::{Halt, Level, Run, Stop};
use crate::store::{Id, NO_PARENT, lineage};

pub(crate) fn launch<P: Problem>(
    engine: &dyn Engine<P>,
    problem: &P,
    run: &mut Run<'_, P::State>,
) -> Found<P::State> {
    if problem.is_hopeless() {
        return Ok(None);
    }
    let Some(cap) = run.budget().limits.max_cost else { return engine.search(problem, run) };
    let about = engine.about();
    let is_exact: bool = about.guarantee.on(problem) == Guarantee::LeastCost;
    if !is_exact && !about.is_informed {
        return capped_bfs(problem, run, cap);
    }
    run.max_moves = move_cost(problem).and_then(|each| cap.checked_div(each)).unwrap_or(u64::MAX);
    let is_misled: bool = about.is_informed && !run.trusts_heuristic;
    let path: Vec<P::State> = match engine.search(problem, run) {
        Ok(Some(path)) => path,
        // An overestimate may have put a solution that fits over the cap.
        Ok(None) | Err(Halt::Stopped(Stop::MaxCost)) if is_misled && run.best.is_none() => {
            return capped_bfs(problem, run, cap);
        }
        other => return other,
    };
    // An engine that takes no notice of the cap is held to it afterwards.
    match path_cost(problem, &path) {
        cost if cost <= cap => Ok(Some(path)),
        cost if is_exact && !is_misled => {
            run.prove(cost).and(Err(Stop::MaxCost)).map_err(Into::into)
        }
        _ => capped_bfs(problem, run, cap),
    }
}

/// The fewest moves among the solutions that cost at most `cap`.
///
/// An engine that ignores costs keeps only its first path to a state, and so may miss the one that
/// is cheap enough. This BFS stands in for it, and queues a state again when it gets there cheaper.
fn capped_bfs<P: Problem>(problem: &P, run: &mut Run<'_, P::State>, cap: Cost) -> Found<P::State> {
    let mut least: FxHashMap<P::State, Cost> = FxHashMap::default();
    // Each state with its g, its depth and its parent's place here.
    let mut queue: Vec<(P::State, Cost, u64, Id)> = Vec::new();
    let mut arrivals: Vec<(P::State, Cost)> = Vec::new();
    for start in problem.canonical_starts() {
        arrivals.push((start, 0));
    }
    let (mut too_dear, mut parent, mut depth) = (Vec::new(), NO_PARENT, 0);
    loop {
        for (state, g) in arrivals.drain(..) {
            match least.get(&state) {
                Some(&known) if known <= g => {}
                _ if g > cap => too_dear.push(state),
                _ => {
                    least.insert(state.clone(), g);
                    queue.push((state, g, depth, parent));
                }
            }
        }
        run.stored(least.len());
        parent = parent.wrapping_add(1);
        let Some((state, g, steps, _)) = queue.get(parent as usize) else { break };
        if problem.is_goal(state) {
            return Ok(Some(lineage(parent, |id| (queue[id].0.clone(), queue[id].3))));
        }
        run.expand(state, Level::Depth(*steps))?;
        problem.canonical_successors(state, |step, next| {
            arrivals.push((next, g.saturating_add(problem.cost(state, &step))));
        });
        run.generated(arrivals.len() as u64);
        depth = steps + 1;
    }
    if too_dear.iter().all(|state| least.contains_key(state)) {
        Ok(None)
    } else {
        Err(Stop::MaxCost.into())
    }
}
