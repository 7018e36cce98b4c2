//! `auto`: a plan of attempts by other engines, and the following of it.

mod anytime;
mod attempt;
mod plan;

use std::cell::Cell;
use std::ops::ControlFlow;

use self::anytime::Standing;
pub use self::attempt::Attempt;
use self::attempt::Until;
pub(crate) use self::plan::{Escalation, Facts, Tables};
use super::{About, Beam, Engine, FastAStar, FastBfs, Found, Greedy, Guarantee, launch};
use crate::problem::{Problem, path_cost};
use crate::run::{Halt, Limits, Run, Stop};

/// `auto`: chooses among the engines that need no capability, and finds the least cost.
///
/// [`Model::solve`](crate::Model::solve) with `"auto"` also uses what the model declares.
///
/// ```
/// use statesearch::{Puzzle, engines::Auto, solve};
///
/// let report = solve(&Puzzle::new(1, |&n: &u32| [n + 1, n * 2], |&n| n == 100), &Auto)?;
/// assert_eq!((report.engine, report.cost()), ("fast-bfs", Some(8)));
/// # Ok::<(), statesearch::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Auto;

impl<P: Problem> Engine<P> for Auto {
    fn about(&self) -> About {
        About::new("auto", Guarantee::LeastCost, "statesearch").informed().exploring()
    }

    fn search(&self, problem: &P, run: &mut Run<'_, P::State>) -> Found<P::State> {
        let engines: [&dyn Engine<P>; 4] = [&FastBfs, &FastAStar, &Greedy, &Beam];
        let named = |name: &str| engines.into_iter().find(|engine| engine.about().name == name);
        let is_blind: bool = problem.profits().is_none()
            && problem.starts().into_iter().all(|s| run.heuristic(problem, &s) == 0);
        let facts = Facts {
            can_run: &|name| named(name).is_some(),
            is_informed: &|name| named(name).is_some_and(|engine| engine.about().is_informed),
            is_blind: &|| is_blind,
            seeks_optimum: &|| true,
            is_narrow: &|| false,
            grows_fast: &|| false,
            is_better_hashed: &|| false,
            has_goals_within: &|_| false,
            has_threads: &|| false,
            tables: &|| None,
            has_equal_costs: problem.has_equal_costs(),
            has_flat_states: !std::mem::needs_drop::<P::State>(),
            is_lattice: false,
            is_observed: run.is_observed(),
            has_dominance: false,
            timeout: run.budget().limits.timeout,
            standing: Cell::default(),
            size: None,
            preferred: None,
            escalation: None,
        };
        follow(&facts, problem, run, &mut |attempt, run| {
            launch(named(attempt.engine).ok_or(NO_SUCH_ENGINE)?, problem, run)
        })
    }

    fn explore(
        &self,
        problem: &P,
        run: &mut Run<'_, P::State>,
        depths: &mut Vec<u64>,
    ) -> Result<(), Halt> {
        FastBfs.explore(problem, run, depths)
    }
}

pub(crate) const NO_SUCH_ENGINE: Halt = Halt::BrokenLaw("its plan names what is not on offer");

type Attempter<'a, S> = &'a mut dyn FnMut(&Attempt, &mut Run<'_, S>) -> Found<S>;

/// Makes the plan's attempts in turn, each within its share of the limits, until one settles the
/// search. They share one run, so each knows the best solution of those before it.
pub(crate) fn follow<P: Problem>(
    facts: &Facts<'_>,
    problem: &P,
    run: &mut Run<'_, P::State>,
    search: Attempter<'_, P::State>,
) -> Found<P::State> {
    let mut found: Found<P::State> = Ok(None);
    let _ = facts.solve(&mut |attempt: Attempt| {
        if attempt.deadline.is_some_and(|deadline| run.budget().started.elapsed() >= deadline) {
            return ControlFlow::Continue(());
        }
        run.choice = Some((attempt.engine, attempt.reason));
        if attempt.until == Until::Done && attempt.deadline.is_none() {
            found = search(&attempt, run);
            return ControlFlow::Break(());
        }
        let whole: Limits = run.budget().limits.clone();
        let (share, own_stops) = share(&whole, &attempt, run.stats.expanded);
        run.set_limits(share);
        found = search(&attempt, run);
        run.set_limits(whole);
        match &mut found {
            Err(Halt::Stopped(stop)) if own_stops.contains(&Some(*stop)) => {}
            Ok(Some(path)) if attempt.is_scout => {
                let cost = path_cost(problem, path);
                run.offer(std::mem::take(path), cost);
            }
            _ => return ControlFlow::Break(()),
        }
        let (best, elapsed) =
            (run.best.as_ref().map(|&(_, cost)| cost), run.budget().started.elapsed());
        facts.standing.set(Standing { best, bound: run.bound.unwrap_or(0), elapsed });
        ControlFlow::Continue(())
    });
    found
}

/// The limits of one attempt, and the stops which mean only that its share is used up.
fn share(whole: &Limits, attempt: &Attempt, expanded: u64) -> (Limits, [Option<Stop>; 3]) {
    let most: Option<u64> = match attempt.until {
        Until::Expanded(more) => Some(expanded.saturating_add(more)),
        _ => None,
    };
    let most = most.filter(|&own| whole.max_expanded.is_none_or(|all| own < all));
    let mut share: Limits = whole.clone();
    share.max_expanded = most.or(whole.max_expanded);
    share.timeout = attempt.deadline.or(whole.timeout);
    (
        share,
        [
            most.map(|_| Stop::MaxExpanded),
            attempt.deadline.map(|_| Stop::Timeout),
            Some(Stop::MaxMemory),
        ],
    )
}
