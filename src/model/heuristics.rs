//! A model's heuristics by name, and making one ready for use.

use std::sync::Arc;
use std::time::Duration;

use super::Model;
use crate::capability::Goals;
use crate::engines::Equipped;
use crate::pattern::{Lookup, Rules, Simplification};
use crate::problem::{Cost, Problem};
use crate::run::{Budget, Halt, Instant, Run, Stop};
use crate::search::Error;

/// The number of the problem's own heuristic.
pub(super) const OWN: usize = 0;

pub(super) const SIMPLIFIED: &str = "simplified";

pub(super) type Estimate<P> = Arc<dyn Fn(&P, &<P as Problem>::State) -> Cost + Send + Sync>;

/// Makes something that needs tables.
type Builder<P, T> = Box<dyn Fn(&P, &Budget) -> Result<T, Halt> + Send + Sync>;

pub(super) enum Heuristic<P: Problem> {
    Own,
    Function(Estimate<P>),
    Tables(Builder<P, Estimate<P>>),
    /// The same problem with another heuristic of its own, which in-place moves can update.
    Variant(Builder<P, P>),
    /// The greatest of the problem's own and the simplifications' tables.
    Simplified,
}

pub(super) struct Heuristics<P: Problem> {
    pub names: Vec<&'static str>,
    all: Vec<Heuristic<P>>,
    /// The one that was asked for by name, if any.
    pub chosen: Option<usize>,
    /// Those that are known to overestimate, and so prove nothing.
    pub overestimating: Vec<&'static str>,
    pub simplifications: Vec<Box<dyn Simplification<P::State>>>,
}

impl<P: Problem> Heuristics<P> {
    pub fn new() -> Self {
        let all = vec![Heuristic::Own, Heuristic::Function(Arc::new(|_, _| 0))];
        Self {
            names: vec!["default", "zero"],
            all,
            chosen: None,
            overestimating: Vec::new(),
            simplifications: Vec::new(),
        }
    }

    /// Adds a heuristic, in place of any other of its name.
    pub fn put(&mut self, name: &'static str, heuristic: Heuristic<P>) {
        match self.names.iter().position(|&known| known == name) {
            Some(number) => self.all[number] = heuristic,
            None => {
                self.names.push(name);
                self.all.push(heuristic);
            }
        }
    }

    pub fn find(&self, name: &str) -> Result<usize, Error> {
        find(&self.names, name)
    }

    /// The one that was chosen, or else `simplified` if there is one, or else the problem's own.
    pub fn in_use(&self) -> usize {
        let simplified = || self.all.iter().position(|one| matches!(one, Heuristic::Simplified));
        self.chosen.or_else(simplified).unwrap_or(OWN)
    }

    /// Works on the simplifications' tables for about this many expansions, and returns them if
    /// they are all finished.
    pub fn build_tables(
        &self,
        it: &Equipped<'_, P>,
        expansions: u64,
        budget: &Budget,
    ) -> Result<Option<Vec<Lookup<P::State>>>, Stop> {
        let (problem, mut goals) = (it.problem, it.declared.goals.as_ref().map(|_| Vec::new()));
        if let Some(goals) = &mut goals {
            for goal in it.goals() {
                goals.push(goal);
                if goals.len().is_multiple_of(1 << 12) {
                    budget.check()?;
                }
            }
        }
        let rules = Rules {
            starts: problem.starts().into_iter().collect(),
            successors: &|state, emit| {
                problem.successors(state, |step, next| emit(next, problem.cost(state, &step)))
            },
            goals,
            is_goal: &|state| problem.is_goal(state),
            new_arena: it.declared.packing.as_ref().map(|packing| packing.new_arena),
        };
        let mut tables = Vec::new();
        for one in &self.simplifications {
            let Some(table) = one.build(&rules, expansions, budget)? else { return Ok(None) };
            tables.push(table);
        }
        Ok(Some(tables))
    }

    pub fn is_trusted(&self, number: usize, problem: &P) -> bool {
        let is_known_too_high = number == OWN && problem.overestimates();
        !is_known_too_high && !self.overestimating.contains(&self.names[number])
    }

    /// Builds whatever tables a heuristic needs.
    pub fn prepare<'a>(
        &self,
        number: usize,
        it: &Equipped<'a, P>,
        budget: &Budget,
    ) -> Result<Prepared<'a, P>, Halt> {
        let problem = it.problem;
        let mut prepared = Prepared {
            tables: Vec::new(),
            own: problem,
            variant: None,
            estimate: None,
            keeps_own: false,
        };
        match &self.all[number] {
            Heuristic::Own => {}
            Heuristic::Function(estimate) => prepared.estimate = Some(estimate.clone()),
            Heuristic::Tables(build) => prepared.estimate = Some(build(problem, budget)?),
            Heuristic::Variant(build) => prepared.variant = Some(build(problem, budget)?),
            Heuristic::Simplified => {
                prepared.tables = self.build_tables(it, u64::MAX, budget)?.unwrap_or_default()
            }
        }
        Ok(prepared)
    }

    /// [`Heuristics::prepare`], with the time counted as the run's set-up.
    pub fn prepare_for<'a>(
        &self,
        number: usize,
        it: &Equipped<'a, P>,
        run: &mut Run<'_, P::State>,
    ) -> Result<Prepared<'a, P>, Halt> {
        let started = (number != OWN).then(Instant::now);
        let prepared = self.prepare(number, it, run.budget());
        // A variant with no tables is ready at once, and should not look as if it had some.
        let time = started.map(|started| started.elapsed());
        run.stats.setup_time +=
            time.filter(|&time| time >= Duration::from_micros(500)).unwrap_or_default();
        prepared
    }
}

fn find(names: &[&str], name: &str) -> Result<usize, Error> {
    names.iter().position(|known| known.eq_ignore_ascii_case(name)).ok_or_else(|| {
        Error::Unavailable(format!(
            "there is no heuristic {name:?}; on offer: {}",
            names.join(", ")
        ))
    })
}

/// The problem to search and the heuristic to search it with, once any tables are built.
pub(super) struct Prepared<'a, P: Problem> {
    own: &'a P,
    pub variant: Option<P>,
    estimate: Option<Estimate<P>>,
    tables: Vec<Lookup<P::State>>,
    /// Whether the problem's own heuristic still counts where it is the greater.
    pub keeps_own: bool,
}

impl<P: Problem> Prepared<'_, P> {
    pub fn problem(&self) -> &P {
        self.variant.as_ref().unwrap_or(self.own)
    }

    /// Whether [`Prepared::heuristic`] is other than that of [`Prepared::problem`].
    pub fn is_swapped(&self) -> bool {
        self.estimate.is_some() || !self.tables.is_empty()
    }

    pub fn heuristic(&self, state: &P::State) -> Cost {
        let problem = self.problem();
        match &self.estimate {
            None => self
                .tables
                .iter()
                .map(|table| table(state))
                .fold(problem.heuristic(state), Cost::max),
            Some(estimate) if self.keeps_own => {
                estimate(problem, state).max(problem.heuristic(state))
            }
            Some(estimate) => estimate(problem, state),
        }
    }
}

impl<P: Problem> Model<P> {
    /// The names of the heuristics. The first is the problem's own.
    pub fn heuristics(&self) -> Vec<&'static str> {
        self.heuristics.names.clone()
    }

    /// Uses the heuristic of this name from now on.
    pub fn use_heuristic(&mut self, name: &str) -> Result<(), Error> {
        self.heuristics.chosen = Some(self.heuristics.find(name)?);
        Ok(())
    }
}
