//! `auto`: a plan of attempts by other engines, and the following of it.

mod anytime;
mod attempt;
mod facts;
mod follow;
mod plan;

pub(crate) use self::anytime::Standing;
pub use self::attempt::Attempt;
pub(crate) use self::facts::{Escalation, Facts, Hints, Probe, Tables};
pub(crate) use self::follow::follow;
use super::{About, Aim, Algorithm, Beam, Engine, FastAStar, FastBfs, Found, Greedy, Way, launch};
use crate::problem::Problem;
use crate::run::{Halt, Run};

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
        let (last, found) = follow(&facts, problem, run, &|attempt, run| {
            let engine: &dyn Engine<P> = match attempt.about.algorithm {
                Algorithm::Bfs => &FastBfs,
                Algorithm::Greedy => &Greedy,
                Algorithm::Beam => &Beam,
                _ => &FastAStar,
            };
            launch(engine, problem, run)
        });
        run.substitute.get_or_insert((last.engine, last.reason));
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
