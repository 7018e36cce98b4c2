//! Running one engine on one problem.

mod compare;
mod replay;
mod report;

pub use compare::disagreement;
#[cfg(any(feature = "cli", feature = "web"))]
pub(crate) use compare::first_disagreement;
pub(crate) use replay::{play, play_from};
pub use report::{Error, Exploration, Outcome, Report, Solution};

use crate::engines::{About, Engine, Found, launch};
use crate::problem::{Cost, Objective, Problem, move_cost};
use crate::run::{Budget, Estimator, Halt, Instant, Limits, Observer, Run, Stop};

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
    pub(crate) limits: Limits,
    /// When the clock began, if some set-up has already used it.
    pub(crate) started: Option<Instant>,
    pub(crate) heuristic: Option<Estimator<'a, P::State>>,
    pub(crate) trusts_heuristic: bool,
    pub(crate) observer: Option<&'a mut dyn Observer<P::State>>,
}

impl<'a, P: Problem> Search<'a, P> {
    /// A search with no limits and the problem's own heuristic.
    pub fn new(problem: &'a P) -> Self {
        Self {
            problem,
            limits: Limits::new(),
            started: None,
            heuristic: None,
            trusts_heuristic: true,
            observer: None,
        }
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
        conclude(problem, engine.about(), run, found)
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
        let objective = Objective::of(self.problem);
        if objective.ceiling.is_some() && self.limits.max_cost.is_some() {
            return Err(needs_costs("a cap on cost"));
        }
        let started: Instant = self.started.unwrap_or_else(Instant::now);
        let mut run =
            Run::new(Budget { limits: self.limits, started }, self.heuristic, self.observer);
        (run.objective, run.trusts_heuristic) = (objective, self.trusts_heuristic);
        Ok(run)
    }

    /// [`Search::start`], for a `question` that means nothing with profits.
    pub(crate) fn start_minimising(self, question: &str) -> Result<Run<'a, P::State>, Error> {
        if self.problem.profits().is_some() { Err(needs_costs(question)) } else { self.start() }
    }
}

fn needs_costs(what: &str) -> Error {
    Error::Unavailable(format!("this puzzle maximises a profit, so {what} cannot be asked for"))
}

/// The report of a run that has ended, with each path in it replayed.
pub(crate) fn conclude<P: Problem>(
    problem: &P,
    about: About,
    mut run: Run<'_, P::State>,
    found: Found<P::State>,
) -> Result<Report<P::State, P::Move>, Error> {
    let (stats, engine) = (run.final_stats(), run.choice.map_or(about.name, |(engine, _)| engine));
    let (path, stop) = match found {
        Ok(path) => (path, None),
        Err(halt) => (None, Some(stop_or_error(engine, halt, run.failure.take())?)),
    };
    let objective: Objective = run.objective;
    let cost = |solution: &Solution<P::State, P::Move>| objective.flip(solution.cost);
    let mut best: Option<Solution<P::State, P::Move>> = None;
    for path in path.into_iter().chain(run.best.take().map(|(path, _)| path)) {
        let solution = replay::replay(problem, engine, path)?;
        if best.as_ref().is_none_or(|best| cost(&solution) < cost(best)) {
            best = Some(solution);
        }
    }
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
                bound.filter(|&bound| bound < Cost::MAX).map(|bound| objective.flip(bound)),
            )
        }
    };
    let (guarantee, reason) = (about.guarantee.on(problem), run.choice.map(|(_, reason)| reason));
    let (is_profit, report) = (objective.ceiling.is_some(), Report::new(about, outcome, stats));
    Ok(Report { engine, guarantee, reason, best, bound, is_profit, ..report })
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
