//! Solving, exploring and checking a model.

use std::cell::OnceCell;

use super::Model;
use super::engines::is_auto;
use super::heuristics::{OWN, Prepared};
use crate::check::dominance::Standing;
use crate::check::{CheckReport, Subject, laws};
use crate::engines::{Attempt, Equipped, Facts, Found, NO_SUCH_ENGINE, follow, launch};
use crate::problem::Problem;
use crate::run::{Budget, Limits, Observer, Run};
use crate::search::{Error, Exploration, Report, Search, conclude, stop_or_error};

const NO_SEARCH: &str = "the model rules out a solution, so no search is needed";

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
        let name = if is_auto(engine) { self.facts(limits).explore().name } else { engine };
        Search::new(&self.problem)
            .limits(limits)
            .explore(&self.chosen(self.find_engine(name, true)?))
    }

    /// Tests the problem, the chosen heuristic and every declared capability on all reachable
    /// states. Give it a limit unless they are known to be few enough.
    pub fn check(&self, limits: &Limits) -> Result<CheckReport, Error> {
        crate::search::needs_clock(limits)?;
        let budget = limits.start();
        let prepared =
            match self.heuristics.prepare(self.heuristics.in_use(), &self.equipped(), &budget) {
                Ok(prepared) => prepared,
                Err(halt) => return Ok(CheckReport::stopped(stop_or_error("pdb", halt, None)?)),
            };
        let it = Equipped { problem: prepared.problem(), declared: &self.declared };
        let mut tests = laws::begin(&self.rules, it.problem);
        tests.extend(self.equipped_rules.iter().map(|&(law, begin)| (law, begin(&it))));
        let breaches = |states: &[P::State], standings: &[Standing], budget: &Budget| {
            self.dominance.map_or(Ok(Vec::new()), |find| find(&it, states, standings, budget))
        };
        let subject = Subject {
            problem: it.problem,
            heuristic: &|state| prepared.heuristic(state),
            dominance: self.dominance.map(|_| &breaches as _),
            pruned: self.prune.map(|prune| prune(it.problem)),
            describe: &|state| self.describe(state),
        };
        Ok(subject.check(tests, &budget))
    }

    /// Starts the clock.
    pub(super) fn start<'a>(
        &'a self,
        limits: &Limits,
        observer: Option<&'a mut dyn Observer<P::State>>,
    ) -> Result<Run<'a, P::State>, Error> {
        let mut search = Search::new(&self.problem).limits(limits);
        search.observer = observer;
        let mut run = search.start()?;
        run.new_arena = self.declared.packing.as_ref().map(|packing| packing.new_arena);
        Ok(run)
    }

    fn solve_with(
        &self,
        name: &str,
        limits: &Limits,
        observer: Option<&mut dyn Observer<P::State>>,
    ) -> Result<Report<P::State, P::Move>, Error> {
        self.offers(name, false)?;
        let run = &mut self.start(limits, observer.map(|observer| observer as _))?;
        let ready = Vec::from_iter(self.heuristics.names.iter().map(|_| OnceCell::new()));
        let attempt = |next: &Attempt, run: &mut Run<'_, P::State>| {
            self.attempt(next, is_auto(name), &ready, run)
        };
        let (last, found) = if is_auto(name) {
            let facts = Facts { is_observed: run.is_observed(), ..self.facts(limits) };
            follow(&facts, &self.problem, run, &attempt)
        } else {
            let only = Attempt::new(self.find_engine(name, false)?.about, "");
            (only, attempt(&only, run))
        };
        let heuristic = self.heuristic_of(&last, is_auto(name))?;
        let is_informed = last.about.is_informed && run.substitute.is_none();
        run.trusts_heuristic = self.heuristics.is_trusted(heuristic, &self.problem);
        let replay = |run: &mut Run<'_, P::State>| conclude(&self.problem, last.about, run, found);
        let mut report = match ready[heuristic].get().filter(|_| heuristic != OWN) {
            Some(prepared) => run.with_heuristic(&|state| prepared.heuristic(state), replay),
            None => replay(run),
        }?;
        let reason = if self.problem.is_hopeless() { NO_SEARCH } else { last.reason };
        report.reason = report.reason.or(is_auto(name).then_some(reason));
        report.heuristic = is_informed.then(|| self.heuristics.names[heuristic]);
        Ok(report)
    }

    /// Runs one engine with one heuristic. `ready` keeps each heuristic that has been prepared.
    fn attempt<'a>(
        &'a self,
        attempt: &Attempt,
        is_auto: bool,
        ready: &[OnceCell<Prepared<'a, P>>],
        run: &mut Run<'_, P::State>,
    ) -> Found<P::State> {
        let engine = &self.chosen(self.engines.named(attempt.engine).ok_or(NO_SUCH_ENGINE)?);
        let heuristic = self.heuristic_of(attempt, is_auto).or(Err(NO_SUCH_ENGINE))?;
        let is_needed = attempt.about.is_informed && !self.problem.is_hopeless();
        let heuristic = if is_needed { heuristic } else { OWN };
        let prepared = match ready[heuristic].get() {
            Some(prepared) => prepared,
            None => {
                let mut prepared = self.heuristics.prepare_for(heuristic, &self.equipped(), run)?;
                // Tables that `auto` turns to unasked may know less than the problem's own heuristic.
                prepared.keeps_own = attempt.heuristic.is_some() && self.hints.escalation.is_none();
                if let Some(prune) = self.prune.filter(|_| is_auto) {
                    prepared.variant = Some(prune(prepared.problem()));
                }
                ready[heuristic].get_or_init(|| prepared)
            }
        };
        run.trusts_heuristic = self.heuristics.is_trusted(heuristic, &self.problem);
        let search = |run: &mut Run<'_, P::State>| launch(engine, prepared.problem(), run);
        if prepared.is_swapped() {
            run.with_heuristic(&|state| prepared.heuristic(state), search)
        } else {
            search(run)
        }
    }

    /// `auto` builds no tables until its plan names them.
    fn heuristic_of(&self, attempt: &Attempt, is_auto: bool) -> Result<usize, Error> {
        let usual =
            if is_auto { self.heuristics.chosen.unwrap_or(OWN) } else { self.heuristics.in_use() };
        attempt.heuristic.map_or(Ok(usual), |name| self.heuristics.find(name))
    }
}
