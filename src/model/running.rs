//! Solving, exploring and checking a model.

use std::time::Duration;

use super::choice::Attempt;
use super::{Estimate, Heuristic, Model};
use crate::check::{CheckReport, Subject};
use crate::engines::Guarantee;
use crate::problem::Problem;
use crate::run::{Budget, Halt, Instant, Limits, Observer, Stats, Stop};
use crate::search::{Error, Exploration, Outcome, Report, Search, stop_or_error};

/// A heuristic with its tables built.
struct Prepared<P: Problem> {
    variant: Option<P>,
    estimate: Option<Estimate<P>>,
}

impl<P: Problem> Model<P> {
    /// Runs the engine of this name, or `"auto"`.
    pub fn solve(&self, engine: &str, limits: &Limits) -> Result<Report<P::State, P::Move>, Error> {
        self.solve_with(engine, limits, None)
    }

    /// [`Model::solve`], with `observer` told of each expansion.
    pub fn solve_observed(
        &self,
        engine: &str,
        limits: &Limits,
        observer: &mut dyn Observer<P::State>,
    ) -> Result<Report<P::State, P::Move>, Error> {
        self.solve_with(engine, limits, Some(observer))
    }

    /// Counts the reachable states by depth, with the engine of this name, or `"auto"`.
    pub fn explore(&self, engine: &str, limits: &Limits) -> Result<Exploration, Error> {
        Search::new(&self.problem).limits(limits).explore(self.find_engine(engine, true)?)
    }

    /// Tests the problem, the chosen heuristic and every declared capability on all reachable
    /// states. Give it a limit unless they are known to be few enough.
    pub fn check(&self, limits: &Limits) -> Result<CheckReport, Error> {
        let budget = limits.start();
        let prepared = match stop_or_error(
            "pdb",
            self.prepare(self.chosen_heuristic.unwrap_or(0), &budget),
        )? {
            Ok(prepared) => prepared,
            Err(stop) => {
                let (laws, findings) = (Vec::new(), Vec::new());
                return Ok(CheckReport {
                    states: 0,
                    laws,
                    findings,
                    informedness: None,
                    stopped: Some(stop),
                });
            }
        };
        let problem = prepared.variant.as_ref().unwrap_or(&self.problem);
        let heuristic = |state: &P::State| match &prepared.estimate {
            Some(estimate) => estimate(problem, state),
            None => problem.heuristic(state),
        };
        let describe = |state: &P::State| self.describe(state);
        Ok(Subject { problem, heuristic: &heuristic, rules: &self.rules, describe: &describe }
            .check(&budget))
    }

    /// A state as text: drawn if possible.
    pub(crate) fn describe(&self, state: &P::State) -> String {
        match &self.artist {
            Some(artist) => (artist.describe)(&self.problem, state),
            None => format!("{state:?}"),
        }
    }

    fn solve_with(
        &self,
        name: &str,
        limits: &Limits,
        mut observer: Option<&mut dyn Observer<P::State>>,
    ) -> Result<Report<P::State, P::Move>, Error> {
        let (opening @ (engine, _), patience) = self.first_attempt(name, observer.is_some())?;
        let (mut budget, allowed) = (limits.start(), limits.max_expanded.unwrap_or(u64::MAX));
        let Some(patience) = patience.filter(|&patience| patience < allowed) else {
            return self.attempt(opening, &budget, &mut observer);
        };
        budget.limits.max_expanded = Some(patience);
        let first = self.attempt(opening, &budget, &mut observer)?;
        if !matches!(first.outcome, Outcome::Stopped(Stop::MaxExpanded)) {
            return Ok(first);
        }
        budget.limits.max_expanded = Some(allowed - first.stats.expanded);
        let mut second = self.attempt(self.second_attempt(engine)?, &budget, &mut observer)?;
        second.stats.expanded += first.stats.expanded;
        second.stats.generated += first.stats.generated;
        second.stats.time += first.stats.time;
        Ok(second)
    }

    fn attempt(
        &self,
        (engine, heuristic): Attempt<'_, P>,
        budget: &Budget,
        observer: &mut Option<&mut dyn Observer<P::State>>,
    ) -> Result<Report<P::State, P::Move>, Error> {
        let about = engine.about();
        let name = about.is_informed.then_some(self.heuristics[heuristic].0);
        let is_needed = about.is_informed && !self.problem.is_hopeless();
        let started = Instant::now();
        let prepared =
            stop_or_error(about.name, self.prepare(if is_needed { heuristic } else { 0 }, budget))?;
        // A variant with no tables is ready at once, and should not look as if it had some.
        let setup_time = Some(started.elapsed())
            .filter(|time| time.as_micros() >= 500)
            .unwrap_or(Duration::ZERO);
        let prepared = match prepared {
            Ok(prepared) => prepared,
            Err(stop) => {
                let (guarantee, stats) =
                    (about.guarantee.on(&self.problem), Stats { setup_time, ..Stats::default() });
                return Ok(Report {
                    engine: about.name,
                    guarantee,
                    heuristic: name,
                    outcome: Outcome::Stopped(stop),
                    stats,
                });
            }
        };
        let problem = prepared.variant.as_ref().unwrap_or(&self.problem);
        let estimate = prepared
            .estimate
            .as_ref()
            .map(|estimate| move |state: &P::State| estimate(problem, state));
        let mut search = Search::new(problem).limits(&budget.limits);
        search.started = Some(budget.started);
        search.heuristic = estimate.as_ref().map(|estimate| estimate as _);
        search.observer = observer.as_mut().map(|observer| &mut **observer as _);
        let mut report = search.solve(engine)?;
        report.heuristic = name;
        if name.is_some() && name == self.overestimating {
            report.guarantee = Guarantee::None;
        }
        report.stats.setup_time += setup_time;
        Ok(report)
    }

    fn prepare(&self, heuristic: usize, budget: &Budget) -> Result<Prepared<P>, Halt> {
        let (variant, estimate) = match &self.heuristics[heuristic].1 {
            Heuristic::Own => (None, None),
            Heuristic::Function(estimate) => (None, Some(estimate.clone())),
            Heuristic::Tables(build) => (None, Some(build(&self.problem, budget)?)),
            Heuristic::Variant(build) => (Some(build(&self.problem, budget)?), None),
        };
        Ok(Prepared { variant, estimate })
    }
}
