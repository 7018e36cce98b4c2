//! `auto`: a plan of attempts by other engines, and the following of it.

mod anytime;
mod attempt;
mod facts;
mod plan;

use std::ops::ControlFlow;

pub(crate) use self::anytime::Standing;
pub use self::attempt::Attempt;
use self::attempt::Until;
pub(crate) use self::facts::{Escalation, Facts, Hints, Probe, Tables};
use super::{About, Aim, Algorithm, Beam, Engine, FastAStar, FastBfs, Found, Greedy, Way, launch};
use crate::problem::{Problem, path_cost};
use crate::run::{Halt, Limits, Run, Stop};

/// Chooses among `fast-bfs`, `fast-astar`, `greedy` and `beam`, and finds the least cost.
///
/// A bare problem cannot say what capabilities it has, so this is only a part of `auto`. For the
/// whole, give `"auto"` to [`Model::solve`](crate::Model::solve).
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
        About { name: "auto", ..About::of(Algorithm::AStar, Way::Fast).exploring() }
    }

    fn search(&self, problem: &P, run: &mut Run<'_, P::State>) -> Found<P::State> {
        if run.aim == Aim::Explore {
            return FastBfs.search(problem, run);
        }
        let limits = run.budget().limits.clone();
        let facts = Facts::new(problem, &|state| run.heuristic(problem, state), &limits, self);
        let (last, found) = follow(&facts, problem, run, &mut |attempt, run| {
            let engine: &dyn Engine<P> = match attempt.about.algorithm {
                Algorithm::Bfs => &FastBfs,
                Algorithm::Greedy => &Greedy,
                Algorithm::Beam => &Beam,
                _ => &FastAStar,
            };
            launch(engine, problem, run)
        });
        run.substitute = Some((last.engine, last.reason));
        found
    }
}

/// It has none of the engines that a plan may do without.
impl Probe for Auto {
    fn able(&self, _: &str) -> Option<About> {
        None
    }
}

pub(crate) const NO_SUCH_ENGINE: Halt = Halt::BrokenLaw("its plan names what is not on offer");

type Attempter<'a, S> = &'a mut dyn FnMut(&Attempt, &mut Run<'_, S>) -> Found<S>;

/// Makes the plan's attempts in turn, each within its share of the limits, until one settles the
/// search. They share one run, so each knows the best solution of those before it. Returns the last
/// attempt, and what it found.
pub(crate) fn follow<P: Problem>(
    facts: &Facts<'_>,
    problem: &P,
    run: &mut Run<'_, P::State>,
    search: Attempter<'_, P::State>,
) -> (Attempt, Found<P::State>) {
    let (mut last, mut found) = (None, Ok(None));
    let _ = facts.solve(&mut |attempt| {
        if attempt.until == Until::Done && attempt.deadline.is_none() {
            (last, found) = (Some(attempt), search(&attempt, run));
            return ControlFlow::Break(());
        }
        let is_late = attempt.deadline.is_some_and(|end| run.budget().started.elapsed() >= end);
        if !is_late || last.is_none() {
            let (share, own_stops) = share(&run.budget().limits, &attempt, run.stats.expanded);
            (last, found) = (Some(attempt), run.within(share, |run| search(&attempt, run)));
            match &mut found {
                Err(Halt::Stopped(stop)) if own_stops.contains(&Some(*stop)) => {}
                Ok(Some(path)) if attempt.is_provisional => {
                    let cost = path_cost(problem, path);
                    run.offer(std::mem::take(path), cost);
                }
                _ => return ControlFlow::Break(()),
            }
        }
        ControlFlow::Continue(Standing {
            best: run.best.as_ref().map(|&(_, cost)| cost),
            bound: run.bound.unwrap_or(0),
            elapsed: run.budget().started.elapsed(),
        })
    });
    (last.expect("every plan has an attempt"), found)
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
