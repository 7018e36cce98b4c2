//! Solving, exploring and checking a model.

use std::time::Duration;

use super::choice::is_auto;
use super::prepared::Prepared;
use super::{Heuristic, Model};
use crate::check::{CheckReport, Subject};
use crate::engines::{About, Engine, Found, Guarantee, NO_SUCH_ENGINE, follow, launch};
use crate::problem::Problem;
use crate::run::{Halt, Instant, Limits, Observer, Run};
use crate::search::{Error, Exploration, Report, Search, conclude, stop_or_error};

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
        let prepared = match self.prepare(self.chosen_heuristic.unwrap_or(0), &budget) {
            Ok(prepared) => prepared,
            Err(halt) => return Ok(CheckReport::stopped(stop_or_error("pdb", halt, None)?)),
        };
        let subject = Subject {
            problem: prepared.problem(),
            heuristic: &|state| prepared.heuristic(state),
            rules: &self.rules,
            dominance: self.dominance,
            pruned: self.prune.map(|prune| prune(prepared.problem())),
            describe: &|state| self.describe(state),
        };
        Ok(subject.check(&budget))
    }

    /// The chosen heuristic's name, if a question may rely on it. None relies on one that
    /// overestimates or, unless it was chosen by name, on one that `auto` is told to do without.
    #[cfg(any(feature = "cli", feature = "web"))]
    pub(crate) fn trusted_heuristic(&self) -> Option<&'static str> {
        let preferred = self.preferred.and_then(|name| self.named(name));
        let is_wanted: bool = self.chosen_heuristic.is_some()
            || preferred.is_none_or(|engine| engine.about().is_informed);
        let name: &'static str = self.heuristics[self.chosen_heuristic.unwrap_or(0)].0;
        (is_wanted && !self.overestimating.contains(&name)).then_some(name)
    }

    /// Lends `ask` a search with the chosen heuristic.
    #[cfg(any(feature = "cli", feature = "web"))]
    pub(crate) fn search<T>(
        &self,
        limits: &Limits,
        ask: &mut dyn FnMut(Search<'_, P>) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let (budget, chosen) = (limits.start(), self.chosen_heuristic.unwrap_or(0));
        let prepared: Prepared<'_, P> = match self.prepare(chosen, &budget) {
            Ok(prepared) => prepared,
            // If a limit stops the building of tables, it stops the search too, which reports it.
            Err(halt) => {
                stop_or_error("pdb", halt, None).map(|_| Prepared::as_it_is(&self.problem))?
            }
        };
        let heuristic = |state: &P::State| prepared.heuristic(state);
        let mut search: Search<'_, P> = Search::new(prepared.problem()).limits(limits);
        search.started = Some(budget.started);
        search.heuristic = prepared.is_swapped().then_some(&heuristic);
        search.trusts_heuristic = self.trusted_heuristic().is_some();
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
            let number = heuristic.map_or(Ok(chosen), |name| self.find_heuristic(name));
            latest = (engine.about(), number.or(Err(NO_SUCH_ENGINE))?);
            let is_needed: bool = latest.0.is_informed && !self.problem.is_hopeless();
            let mut prepared = self.prepare_timed(if is_needed { latest.1 } else { 0 }, run)?;
            // Tables that `auto` turns to unasked may know less than the problem's own heuristic.
            prepared.keeps_own = heuristic.is_some() && self.escalation.is_none();
            if let Some(prune) = self.prune.filter(|_| is_auto(name)) {
                prepared.prune(prune);
            }
            let search = |run: &mut Run<'_, P::State>| {
                run.trusts_heuristic = !self.overestimating.contains(&self.heuristics[latest.1].0);
                launch(engine, prepared.problem(), run)
            };
            if prepared.is_swapped() {
                run.with_heuristic(&|state| prepared.heuristic(state), search)
            } else {
                search(run)
            }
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

    /// Prepares a heuristic, and counts the time as the run's set-up.
    fn prepare_timed(
        &self,
        heuristic: usize,
        run: &mut Run<'_, P::State>,
    ) -> Result<Prepared<'_, P>, Halt> {
        if let Heuristic::Own = self.heuristics[heuristic].1 {
            return Ok(Prepared::as_it_is(&self.problem));
        }
        let started = Instant::now();
        let prepared = self.prepare(heuristic, run.budget());
        // A variant with no tables is ready at once, and should not look as if it had some.
        if started.elapsed() >= Duration::from_micros(500) {
            run.stats.setup_time += started.elapsed();
        }
        prepared
    }
}
