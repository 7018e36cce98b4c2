//! Asking a model the other [questions](crate::questions).

use super::Model;
use super::heuristics::OWN;
use crate::problem::Problem;
use crate::questions::{self, AllBest, Closest, Distances, Hardest, Onward, Ranking};
use crate::run::{Limits, Run};
use crate::search::{Error, needs_costs, stop_or_error};

impl<P: Problem> Model<P> {
    /// The least cost from the starts to each reachable state, those beyond a goal too.
    /// [`Distances`] has an example.
    pub fn distances(&self, limits: &Limits) -> Result<Distances<'_, P>, Error> {
        questions::distances(&self.problem, &mut self.start(limits, None)?)
    }

    /// The least cost to a goal from each reachable state that has a way to one. It must first
    /// visit every reachable state, so if it meets a limit there, it has no distances.
    pub fn distances_to_goals(&self, limits: &Limits) -> Result<Distances<'_, P>, Error> {
        questions::distances_to_goals(&self.problem, &mut self.start(limits, None)?)
    }

    /// Finds all the solutions of the least cost, without listing them. [`AllBest`] has an example.
    pub fn all_best(&self, limits: &Limits) -> Result<AllBest<'_, P>, Error> {
        let mut all = self.ask(limits, &mut |run| questions::all_best(&self.problem, run))?;
        all.report.heuristic = self.trusted_heuristic();
        Ok(all)
    }

    /// The `k` cheapest solutions that repeat no state. It visits no more than about twice the
    /// states that could lie on one of them. [`Ranking`] has an example.
    pub fn top(&self, k: usize, limits: &Limits) -> Result<Ranking<P::State, P::Move>, Error> {
        let ranking = self.ask(limits, &mut |run| questions::top(&self.problem, run, k))?;
        Ok(Ranking { heuristic: self.trusted_heuristic(), ..ranking })
    }

    /// A* that remembers how near a goal it came. Under [`Limits::max_cost`], that is the nearest
    /// that so much cost can get. [`Closest`] has an example.
    pub fn closest(&self, limits: &Limits) -> Result<Closest<P::State, P::Move>, Error> {
        let mut closest = self.ask(limits, &mut |run| questions::closest(&self.problem, run))?;
        closest.report.heuristic = self.trusted_heuristic();
        Ok(closest)
    }

    /// Of the reachable states, one that is farthest from a goal. A cap on cost does not apply.
    /// [`Hardest`] has an example.
    pub fn hardest(&self, limits: &Limits) -> Result<Hardest<P::State>, Error> {
        needs_costs(&self.problem, "the hardest state")?;
        let mut limits = limits.clone();
        limits.max_cost = None;
        Ok(questions::hardest(&self.problem, &self.distances_to_goals(&limits)?))
    }

    /// A cheapest path to a goal from a reachable state.
    pub(crate) fn onward(&self, state: &P::State, limits: &Limits) -> Result<Onward<P>, Error> {
        self.ask(limits, &mut |run| questions::onward(&self.problem, state, run))
    }

    /// The name of the heuristic in use, unless it overestimates, so that a question does without it.
    fn trusted_heuristic(&self) -> Option<&'static str> {
        let number = self.heuristics.in_use();
        self.heuristics.is_trusted(number, &self.problem).then(|| self.heuristics.names[number])
    }

    /// Lends `question` a run with the heuristic in use.
    fn ask<T>(&self, limits: &Limits, question: Question<'_, P::State, T>) -> Result<T, Error> {
        let run = &mut self.start(limits, None)?;
        let heuristic = self.heuristics.in_use();
        let prepared = match self.heuristics.prepare_for(heuristic, &self.equipped(), run) {
            Ok(prepared) => Some(prepared).filter(|_| heuristic != OWN),
            // If a limit stops the building of tables, it stops the search too, which reports it.
            Err(halt) => stop_or_error("pdb", halt, None).map(|_| None)?,
        };
        run.trusts_heuristic = self.trusted_heuristic().is_some();
        match prepared {
            Some(prepared) => run.with_heuristic(&|state| prepared.heuristic(state), question),
            None => question(run),
        }
    }
}

type Question<'a, S, T> = &'a mut dyn FnMut(&mut Run<'_, S>) -> Result<T, Error>;
