//! Solving, exploring and checking a model.

use std::time::Duration;

use super::choice::is_auto;
use super::{Estimate, Heuristic, Model};
use crate::check::{CheckReport, Subject};
use crate::engines::{About, Engine, Found, Guarantee, NO_SUCH_ENGINE, follow, launch};
use crate::problem::Problem;
use crate::run::{Budget, Halt, Instant, Limits, Observer, Run};
use crate::search::{Error, Exploration, Report, Search, conclude, stop_or_error};

type Work<'a, P, T> = &'a mut dyn FnMut(&P, &mut Run<'_, <P as Problem>::State>) -> Result<T, Halt>;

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
        let mut name: &str = engine;
        if is_auto(engine) {
            self.with_facts(limits, false, &mut |facts| name = facts.explore().engine);
        }
        Search::new(&self.problem).limits(limits).explore(self.find_engine(name, true)?)
    }

    /// Tests the problem, the chosen heuristic and every declared capability on all reachable
    /// states. Give it a limit unless they are known to be few enough.
    pub fn check(&self, limits: &Limits) -> Result<CheckReport, Error> {
        let budget = limits.start();
        let prepared = match stop_or_error(
            "pdb",
            self.prepare(self.chosen_heuristic.unwrap_or(0), &budget),
            None,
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
        Ok(Subject {
            problem,
            heuristic: &heuristic,
            rules: &self.rules,
            dominance: self.dominance,
            pruned: self.prune.map(|prune| prune(problem)),
            describe: &describe,
        }
        .check(&budget))
    }

    /// Lends `ask` a search with the chosen heuristic, unless that overestimates.
    #[cfg(any(feature = "cli", feature = "web"))]
    pub(crate) fn search<T>(
        &self,
        limits: &Limits,
        ask: impl FnOnce(Search<'_, P>) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let (budget, chosen) = (limits.start(), self.chosen_heuristic.unwrap_or(0));
        let is_admissible: bool = !self.overestimating.contains(&self.heuristics[chosen].0);
        // If a limit stops the building of tables, it stops the search too, which reports it.
        let Prepared { variant, estimate } =
            stop_or_error("pdb", self.prepare(chosen, &budget), None)?
                .unwrap_or(Prepared { variant: None, estimate: None });
        let problem: &P = variant.as_ref().unwrap_or(&self.problem);
        let heuristic = |state: &P::State| match &estimate {
            Some(estimate) if is_admissible => estimate(problem, state),
            _ => 0,
        };
        let mut search: Search<'_, P> = Search::new(problem).limits(limits);
        search.started = Some(budget.started);
        search.heuristic = (estimate.is_some() || !is_admissible).then_some(&heuristic);
        ask(search)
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
        observer: Option<&mut dyn Observer<P::State>>,
    ) -> Result<Report<P::State, P::Move>, Error> {
        self.offers(name, false)?;
        let chosen: usize = self.chosen_heuristic.unwrap_or(0);
        let mut search: Search<'_, P> = Search::new(&self.problem).limits(limits);
        search.observer = observer.map(|observer| observer as _);
        let mut run: Run<'_, P::State> = search.start()?;
        // The engine and the heuristic of the latest attempt.
        let mut latest: (About, usize) = (About::new("auto", Guarantee::None, ""), chosen);
        let mut attempt = |engine: &str, heuristic: Option<&str>, run: &mut Run<'_, P::State>| {
            let engine: &dyn Engine<P> = self.named(engine).ok_or(NO_SUCH_ENGINE)?;
            // Tables that `auto` turns to unasked may know less than the problem's own heuristic.
            let adds_tables: bool = heuristic.is_some() && self.escalation.is_none();
            let heuristic = heuristic.map_or(Ok(chosen), |name| self.find_heuristic(name));
            latest = (engine.about(), heuristic.or(Err(NO_SUCH_ENGINE))?);
            let is_needed: bool = latest.0.is_informed && !self.problem.is_hopeless();
            let heuristic: usize = if is_needed { latest.1 } else { 0 };
            self.with_heuristic_ready(heuristic, run, &mut |problem, run| {
                let pruned: Option<P> =
                    self.prune.filter(|_| is_auto(name)).map(|prune| prune(problem));
                let problem: &P = pruned.as_ref().unwrap_or(problem);
                match run.swapped_heuristic().filter(|_| adds_tables) {
                    Some(tables) => {
                        let greater =
                            |state: &P::State| tables(state).max(problem.heuristic(state));
                        run.with_heuristic(&greater, |run| launch(engine, problem, run))
                    }
                    None => launch(engine, problem, run),
                }
            })
        };
        let mut found: Found<P::State> = Ok(None);
        if is_auto(name) {
            self.with_facts(limits, run.is_observed(), &mut |facts| {
                found = follow(facts, &self.problem, &mut run, &mut |next, run| {
                    attempt(next.engine, next.heuristic, run)
                });
            });
        } else {
            found = attempt(name, None, &mut run);
        }
        let (about, heuristic) = (latest.0, self.heuristics[latest.1].0);
        let mut report = conclude(&self.problem, about, run, found)?;
        report.heuristic = about.is_informed.then_some(heuristic);
        if about.is_informed && self.overestimating.contains(&heuristic) {
            (report.guarantee, report.bound) = (Guarantee::None, None);
        }
        Ok(report)
    }

    /// Builds a heuristic's tables, and gives `search` a problem and a run that use it.
    pub(super) fn with_heuristic_ready<T>(
        &self,
        heuristic: usize,
        run: &mut Run<'_, P::State>,
        search: Work<'_, P, T>,
    ) -> Result<T, Halt> {
        if let Heuristic::Own = self.heuristics[heuristic].1 {
            return search(&self.problem, run);
        }
        let started = Instant::now();
        let prepared = self.prepare(heuristic, run.budget());
        // A variant with no tables is ready at once, and should not look as if it had some.
        if started.elapsed() >= Duration::from_micros(500) {
            run.stats.setup_time += started.elapsed();
        }
        let Prepared { variant, estimate } = prepared?;
        let problem: &P = variant.as_ref().unwrap_or(&self.problem);
        match estimate {
            Some(estimate) => {
                run.with_heuristic(&|s| estimate(problem, s), |run| search(problem, run))
            }
            None => search(problem, run),
        }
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
