//! Solving, exploring and checking a model.

use std::cell::OnceCell;

use super::Model;
use super::engines::is_auto;
use super::heuristics::{OWN, Prepared};
use crate::check::{CheckReport, Subject};
use crate::engines::{Attempt, Facts, Found, NO_SUCH_ENGINE, follow, launch};
use crate::problem::Problem;
use crate::run::{Limits, Observer, Run};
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
        let name = if is_auto(engine) { self.facts(limits).explore().name } else { engine };
        Search::new(&self.problem).limits(limits).explore(self.find_engine(name, true)?.engine())
    }

    /// Tests the problem, the chosen heuristic and every declared capability on all reachable
    /// states. Give it a limit unless they are known to be few enough.
    pub fn check(&self, limits: &Limits) -> Result<CheckReport, Error> {
        crate::search::needs_clock(limits)?;
        let budget = limits.start();
        let prepared =
            match self.heuristics.prepare(self.heuristics.in_use(), &self.problem, &budget) {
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

    fn solve_with(
        &self,
        name: &str,
        limits: &Limits,
        observer: Option<&mut dyn Observer<P::State>>,
    ) -> Result<Report<P::State, P::Move>, Error> {
        self.offers(name, false)?;
        let mut search = Search::new(&self.problem).limits(limits);
        search.observer = observer.map(|observer| observer as _);
        let run = &mut search.start()?;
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
        let heuristic = self.heuristic_of(&last)?;
        let is_informed = last.about.is_informed && run.substitute.is_none();
        run.trusts_heuristic = self.heuristics.is_trusted(heuristic, &self.problem);
        let replay = |run: &mut Run<'_, P::State>| conclude(&self.problem, last.about, run, found);
        let mut report = match ready[heuristic].get().filter(|_| heuristic != OWN) {
            Some(prepared) => run.with_heuristic(&|state| prepared.heuristic(state), replay),
            None => replay(run),
        }?;
        report.reason = report.reason.or(is_auto(name).then_some(last.reason));
        report.heuristic = is_informed.then(|| self.heuristics.names[heuristic]);
        Ok(report)
    }

    /// Runs one engine with one heuristic. `ready` keeps each heuristic that has been prepared.
    fn attempt<'a>(
        &'a self,
        attempt: &Attempt,
        may_prune: bool,
        ready: &[OnceCell<Prepared<'a, P>>],
        run: &mut Run<'_, P::State>,
    ) -> Found<P::State> {
        let engine = self.engines.named(attempt.engine).ok_or(NO_SUCH_ENGINE)?.engine();
        let heuristic = self.heuristic_of(attempt).or(Err(NO_SUCH_ENGINE))?;
        let is_needed = attempt.about.is_informed && !self.problem.is_hopeless();
        let heuristic = if is_needed { heuristic } else { OWN };
        let prepared = match ready[heuristic].get() {
            Some(prepared) => prepared,
            None => {
                let mut prepared = self.heuristics.prepare_for(heuristic, &self.problem, run)?;
                // Tables that `auto` turns to unasked may know less than the problem's own heuristic.
                prepared.keeps_own = attempt.heuristic.is_some() && self.hints.escalation.is_none();
                if let Some(prune) = self.prune.filter(|_| may_prune) {
                    prepared.variant = Some(prune(prepared.problem()));
                }
                ready[heuristic].get_or_init(|| prepared)
            }
        };
        run.trusts_heuristic = self.heuristics.is_trusted(heuristic, &self.problem);
        let search = |run: &mut Run<'_, P::State>| launch(engine, prepared.problem(), run);
        match prepared.estimate {
            Some(_) => run.with_heuristic(&|state| prepared.heuristic(state), search),
            None => search(run),
        }
    }

    fn heuristic_of(&self, attempt: &Attempt) -> Result<usize, Error> {
        attempt.heuristic.map_or(Ok(self.heuristics.in_use()), |name| self.heuristics.find(name))
    }
}
