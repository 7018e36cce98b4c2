//! What holds for every engine: a hopeless problem is not searched, a cap on cost is kept, and
//! "no solution" never rests on a heuristic that is known to overestimate.

use super::bfs::{CAPPED_BFS, capped_bfs};
use super::{Engine, Found, Guarantee};
use crate::problem::{Problem, move_cost, path_cost};
use crate::run::{Halt, Run, Stop};

const IGNORES_COSTS: &str = "the engine that was named ignores costs, and so cannot keep to a cap";
const MISLED: &str = "the heuristic overestimates, and led to no solution";

pub(crate) fn launch<P: Problem>(
    engine: &dyn Engine<P>,
    problem: &P,
    run: &mut Run<'_, P::State>,
) -> Found<P::State> {
    if problem.is_hopeless() {
        return Ok(None);
    }
    let (about, cap) = (engine.about(), run.budget().limits.max_cost);
    let is_exact = about.guarantee.on(problem) == Guarantee::LeastCost;
    let is_misled = about.is_informed && !run.trusts_heuristic;
    (run.substitute, run.may_never_end) = (None, about.algorithm.keeps_only_its_path());
    if let Some(cap) = cap {
        if !is_exact && !about.is_informed {
            return substitute(problem, run, IGNORES_COSTS);
        }
        let each = move_cost(problem);
        run.max_moves = each.and_then(|each| cap.checked_div(each)).unwrap_or(u64::MAX);
    }
    match (engine.search(problem, run), cap) {
        (Ok(None) | Err(Halt::Stopped(Stop::MaxCost)), _) if is_misled && run.best.is_none() => {
            substitute(problem, run, MISLED)
        }
        // An engine that takes no notice of the cap is held to it afterwards.
        (Ok(Some(path)), Some(cap)) => match path_cost(problem, &path) {
            cost if cost <= cap => Ok(Some(path)),
            _ if is_misled => substitute(problem, run, MISLED),
            cost if is_exact => run.prove(cost).and(Err(Stop::MaxCost)).map_err(Into::into),
            _ => substitute(problem, run, IGNORES_COSTS),
        },
        (found, _) => found,
    }
}

fn substitute<P: Problem>(
    problem: &P,
    run: &mut Run<'_, P::State>,
    why: &'static str,
) -> Found<P::State> {
    (run.substitute, run.may_never_end) = (Some((CAPPED_BFS.name, why)), false);
    run.bound = None;
    capped_bfs(problem, run)
}
