//! What holds for every engine: a hopeless problem is not searched, and a cap on cost is kept.

use super::bfs::capped_bfs;
use super::{Engine, Found, Guarantee};
use crate::problem::{Problem, move_cost, path_cost};
use crate::run::{Halt, Run, Stop};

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
