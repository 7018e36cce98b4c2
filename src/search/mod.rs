//! Running one engine on one problem.

mod compare;
mod replay;
mod report;

pub use compare::disagreement;
pub(crate) use replay::cheapest_move;
pub use report::{Error, Exploration, Outcome, Report, Solution};

use crate::engines::Engine;
use crate::problem::{Cost, Problem};
use crate::run::{Budget, Estimator, Halt, Instant, Limits, Observer, Run, Stats, Stop};

/// Runs `engine` on `problem`, with no limits. [`Search`] has the options.
pub fn solve<P: Problem>(
    problem: &P,
    engine: &dyn Engine<P>,
) -> Result<Report<P::State, P::Move>, Error> {
    Search::new(problem).solve(engine)
}

/// One search, with its limits, heuristic and observer.
///
/// ```
/// use statesearch::{Level, Limits, Search, engines::AStar, puzzles::robot::Robot};
///
/// let robot = Robot::parse("00011\n00010\n01011\n11001\n00000")?;
/// let mut seen = 0;
/// let report = Search::new(&robot)
///     .limits(&Limits::new().max_expanded(1000))
///     .heuristic(&|_| 0)
///     .observer(&mut |_: &_, _: Level| seen += 1)
///     .solve(&AStar)?;
/// assert_eq!(report.cost(), Some(7));
/// assert_eq!(report.stats.expanded, seen);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[must_use]
pub struct Search<'a, P: Problem> {
    problem: &'a P,
    pub(crate) limits: Limits,
    /// When the clock began, if some set-up has already used it.
    pub(crate) started: Option<Instant>,
    pub(crate) heuristic: Option<Estimator<'a, P::State>>,
    pub(crate) observer: Option<&'a mut dyn Observer<P::State>>,
}

impl<'a, P: Problem> Search<'a, P> {
    /// A search with no limits and the problem's own heuristic.
    pub fn new(problem: &'a P) -> Self {
        Self { problem, limits: Limits::new(), started: None, heuristic: None, observer: None }
    }

    /// Sets the limits.
    pub fn limits(self, limits: &Limits) -> Self {
        Self { limits: limits.clone(), ..self }
    }

    /// Uses another heuristic. Unlike a wrapper round the problem, this keeps its capabilities.
    pub fn heuristic(self, heuristic: &'a dyn Fn(&P::State) -> Cost) -> Self {
        Self { heuristic: Some(heuristic), ..self }
    }

    /// Tells `observer` of each expansion.
    pub fn observer(self, observer: &'a mut dyn Observer<P::State>) -> Self {
        Self { observer: Some(observer), ..self }
    }

    /// Looks for a solution.
    pub fn solve(self, engine: &dyn Engine<P>) -> Result<Report<P::State, P::Move>, Error> {
        let (problem, about) = (self.problem, engine.about());
        let (found, stats) = self.measure(engine, |run| {
            if problem.is_hopeless() { Ok(None) } else { engine.search(problem, run) }
        })?;
        let outcome = match found {
            Ok(Some(states)) => Outcome::Solved(replay::replay(problem, about.name, states)?),
            Ok(None) => Outcome::Unsolvable,
            Err(stop) => Outcome::Stopped(stop),
        };
        Ok(Report {
            engine: about.name,
            guarantee: about.guarantee.on(problem),
            heuristic: None,
            outcome,
            stats,
        })
    }

    /// Visits every reachable state, those beyond a goal too, and counts them by depth.
    pub fn explore(self, engine: &dyn Engine<P>) -> Result<Exploration, Error> {
        let (problem, about, mut depths) = (self.problem, engine.about(), Vec::new());
        if !about.can_explore {
            return Err(Error::Unavailable(format!("{} cannot explore", about.name)));
        }
        let (end, stats) = self.measure(engine, |run| engine.explore(problem, run, &mut depths))?;
        Ok(Exploration { engine: about.name, depths, stopped: end.err(), stats })
    }

    fn measure<T>(
        self,
        engine: &dyn Engine<P>,
        work: impl FnOnce(&mut Run<'a, P::State>) -> Result<T, Halt>,
    ) -> Result<(Result<T, Stop>, Stats), Error> {
        let name = engine.about().name;
        if let Some(lack) = engine.lacks(self.problem) {
            return Err(Error::Unavailable(format!("{name} needs {lack}")));
        }
        let now = Instant::now();
        let budget = Budget { limits: self.limits, started: self.started.unwrap_or(now) };
        let mut run = Run::new(budget, self.heuristic, self.observer);
        let end = work(&mut run);
        let stats = Stats { time: now.elapsed().saturating_sub(run.stats.setup_time), ..run.stats };
        Ok((stop_or_error(name, end)?, stats))
    }
}

/// A stop is one of the outcomes, while a broken law is an error.
pub(crate) fn stop_or_error<T>(
    engine: &'static str,
    end: Result<T, Halt>,
) -> Result<Result<T, Stop>, Error> {
    match end {
        Ok(value) => Ok(Ok(value)),
        Err(Halt::Stopped(stop)) => Ok(Err(stop)),
        Err(Halt::BrokenLaw(cause)) => Err(Error::Broken { engine, cause: cause.into() }),
    }
}
