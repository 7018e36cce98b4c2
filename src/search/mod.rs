//! Running one engine on one problem.

mod compare;
mod replay;
mod report;

pub use compare::disagreement;
pub(crate) use replay::{meets_overestimate, play, play_from};
pub use report::{Error, Exploration, Outcome, Report, Solution};

use crate::engines::{About, CAPPED_BFS, Engine, Found, Guarantee, launch};
use crate::problem::{Cost, Problem, Scale, move_cost};
use crate::run::{Estimator, Halt, Limits, Observer, Run, Stop};

/// Runs `engine` on `problem`, with no limits. It compiles only that engine, which suits a program
/// that has settled on one. To choose by name, or to let `auto` choose, use a [`Model`](crate::Model).
pub fn solve<P: Problem>(
    problem: &P,
    engine: &dyn Engine<P>,
) -> Result<Report<P::State, P::Move>, Error> {
    Search::new(problem).solve(engine)
}

/// [`solve`] with options: one search of a borrowed problem, with its limits, heuristic and observer.
///
/// ```
/// # #[cfg(feature = "puzzles")] {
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
/// # }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[must_use]
pub struct Search<'a, P: Problem> {
    pub(crate) problem: &'a P,
    limits: Limits,
    heuristic: Option<Estimator<'a, P::State>>,
    pub(crate) observer: Option<&'a mut dyn Observer<P::State>>,
}

impl<'a, P: Problem> Search<'a, P> {
    /// A search with no limits and the problem's own heuristic.
    pub fn new(problem: &'a P) -> Self {
        Self { problem, limits: Limits::new(), heuristic: None, observer: None }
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
        let (problem, mut run) = (self.problem, self.start_for(engine)?);
        let found: Found<P::State> = launch(engine, problem, &mut run);
        conclude(problem, engine.about(), &mut run, found)
    }

    /// Visits every reachable state, those beyond a goal too, and counts them by depth. A cap on
    /// cost does not apply.
    pub fn explore(mut self, engine: &dyn Engine<P>) -> Result<Exploration, Error> {
        let (problem, about, mut depths) = (self.problem, engine.about(), Vec::new());
        if !about.can_explore {
            return Err(Error::Unavailable(format!("{} cannot explore", about.name)));
        }
        self.limits.max_cost = None;
        let mut run: Run<'_, P::State> = self.start_for(engine)?;
        let stopped: Option<Stop> = match engine.explore(problem, &mut run, &mut depths) {
            Ok(()) => None,
            Err(halt) => Some(stop_or_error(about.name, halt, run.failure.take())?),
        };
        Ok(Exploration { engine: about.name, depths, stopped, stats: run.final_stats() })
    }

    fn start_for(self, engine: &dyn Engine<P>) -> Result<Run<'a, P::State>, Error> {
        match engine.lacks(self.problem) {
            Some(lack) => Err(Error::Unavailable(format!("{} needs {lack}", engine.about().name))),
            None => self.start(),
        }
    }

    /// Starts the clock.
    pub(crate) fn start(self) -> Result<Run<'a, P::State>, Error> {
        let scale = Scale::of(self.problem);
        if self.limits.max_cost.is_some() {
            needs_costs(self.problem, "a cap on cost")?;
        }
        needs_clock(&self.limits)?;
        let is_trusted = self.heuristic.is_some() || !self.problem.overestimates();
        let mut run = Run::new(self.limits.start(), self.heuristic, self.observer);
        (run.scale, run.trusts_heuristic) = (scale, is_trusted);
        Ok(run)
    }
}

/// Fails if the problem maximises, since `what` then means nothing.
pub(crate) fn needs_costs(problem: &impl Problem, what: &str) -> Result<(), Error> {
    if problem.objective().is_profit() {
        let why = format!("this puzzle maximises a profit, so {what} cannot be asked for");
        return Err(Error::Unavailable(why));
    }
    Ok(())
}

/// The report of a run that has ended, with each path in it replayed.
pub(crate) fn conclude<P: Problem>(
    problem: &P,
    about: About,
    run: &mut Run<'_, P::State>,
    found: Found<P::State>,
) -> Result<Report<P::State, P::Move>, Error> {
    let about = run.substitute.map_or(about, |(name, _)| About::named(name).unwrap_or(CAPPED_BFS));
    let (stats, engine) = (run.final_stats(), about.name);
    let (path, stop) = match found {
        Ok(path) => (path, None),
        Err(halt) => (None, Some(stop_or_error(engine, halt, run.failure.take())?)),
    };
    let scale: Scale = run.scale;
    let cost = |solution: &Solution<P::State, P::Move>| scale.flip(solution.cost);
    let mut best: Option<Solution<P::State, P::Move>> = None;
    for path in path.into_iter().chain(run.best.take().map(|(path, _)| path)) {
        let solution = replay::replay(problem, engine, path)?;
        if best.as_ref().is_none_or(|best| cost(&solution) < cost(best)) {
            best = Some(solution);
        }
    }
    if let Some(Solution { states, moves, .. }) = best.as_ref().filter(|_| run.is_observed()) {
        let mut g: Cost = 0;
        for (pair, step) in states.windows(2).zip(moves) {
            g = g.saturating_add(problem.cost(&pair[0], step));
            run.reached(&pair[1], g);
        }
    }
    let is_misled = about.is_informed
        && (!run.trusts_heuristic
            || best.as_ref().is_some_and(|best| meets_overestimate(problem, run, best)));
    let (outcome, best, bound) = match (stop, best) {
        // Having ruled out everything cheaper than the best so far is having solved it.
        (None | Some(Stop::MaxCost), Some(best)) => (Outcome::Solved(best), None, None),
        (None, None) => (Outcome::Unsolvable, None, None),
        (Some(stop), best) => {
            let by_moves = run.min_moves.and_then(|moves| move_cost(problem)?.checked_mul(moves));
            let by_cap = (stop == Stop::MaxCost).then(|| run.max_cost().saturating_add(1));
            let ceiling: Cost = best.as_ref().map_or(Cost::MAX, cost);
            let bound = run.bound.max(by_moves).max(by_cap).map(|bound| bound.min(ceiling));
            (
                Outcome::Stopped(stop),
                best,
                bound
                    .filter(|&bound| bound < Cost::MAX && !is_misled)
                    .map(|bound| scale.flip(bound)),
            )
        }
    };
    let guarantee = if is_misled { Guarantee::None } else { about.guarantee.on(problem) };
    let reason = run.substitute.map(|(_, why)| why);
    let (is_profit, report) = (scale.ceiling.is_some(), Report::new(about, outcome, stats));
    Ok(Report { guarantee, reason, best, bound, is_profit, ..report })
}

/// A stop is one of the outcomes, while a broken law or a failure is an error.
pub(crate) fn stop_or_error(
    engine: &'static str,
    halt: Halt,
    failure: Option<String>,
) -> Result<Stop, Error> {
    match halt {
        Halt::Stopped(stop) => Ok(stop),
        Halt::BrokenLaw(cause) => Err(Error::Broken { engine, cause: cause.into() }),
        Halt::Failed => Err(Error::Failed(failure.unwrap_or(format!("{engine} failed")))),
    }
}

/// Refuses a timeout that could never expire.
pub(crate) fn needs_clock(limits: &Limits) -> Result<(), Error> {
    if limits.timeout.is_some() && !crate::run::has_clock() {
        let cause = "a timeout needs a clock: lend one with `statesearch::set_clock`";
        return Err(Error::Unavailable(cause.into()));
    }
    Ok(())
}
