//! Solving, exploring and checking a model.

use super::Model;
use super::engines::is_auto;
use super::heuristics::OWN;
use crate::check::{CheckReport, Subject};
use crate::engines::{Attempt, Facts, Found, Guarantee, NO_SUCH_ENGINE, follow, launch};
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
        crate::run::needs_clock(limits)?;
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
        let (last, found) = if is_auto(name) {
            let facts = Facts { is_observed: run.is_observed(), ..self.facts(limits) };
            follow(&facts, &self.problem, run, &mut |next, run| self.attempt(next, true, run))
        } else {
            let only = Attempt::new(self.find_engine(name, false)?.about, "");
            (only, self.attempt(&only, false, run))
        };
        let mut report = conclude(&self.problem, last.about, run, found)?;
        report.reason = is_auto(name).then_some(last.reason);
        if last.about.is_informed {
            let heuristic = self.heuristic_of(&last)?;
            report.heuristic = Some(self.heuristics.names[heuristic]);
            if !self.heuristics.is_trusted(heuristic) {
                (report.guarantee, report.bound) = (Guarantee::None, None);
            }
        }
        Ok(report)
    }

    /// Runs one engine with one heuristic.
    fn attempt(
        &self,
        attempt: &Attempt,
        may_prune: bool,
        run: &mut Run<'_, P::State>,
    ) -> Found<P::State> {
        let engine = self.engines.named(attempt.engine).ok_or(NO_SUCH_ENGINE)?.engine();
        let heuristic = self.heuristic_of(attempt).or(Err(NO_SUCH_ENGINE))?;
        let is_needed = attempt.about.is_informed && !self.problem.is_hopeless();
        let heuristic = if is_needed { heuristic } else { OWN };
        let mut prepared = self.heuristics.prepare_for(heuristic, &self.problem, run)?;
        // Tables that `auto` turns to unasked may know less than the problem's own heuristic.
        prepared.keeps_own = attempt.heuristic.is_some() && self.hints.escalation.is_none();
        if let Some(prune) = self.prune.filter(|_| may_prune) {
            prepared.variant = Some(prune(prepared.problem()));
        }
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
