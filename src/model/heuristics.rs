//! A model's heuristics by name, and making one ready for use.

use std::sync::Arc;
use std::time::Duration;

use super::Model;
use crate::problem::{Cost, Problem};
use crate::run::{Budget, Halt, Instant, Run};
use crate::search::Error;

/// The number of the problem's own heuristic.
pub(super) const OWN: usize = 0;

pub(super) type Estimate<P> = Arc<dyn Fn(&P, &<P as Problem>::State) -> Cost + Send + Sync>;

/// Makes something that needs tables.
type Builder<P, T> = Box<dyn Fn(&P, &Budget) -> Result<T, Halt> + Send + Sync>;

pub(super) enum Heuristic<P: Problem> {
    Own,
    Function(Estimate<P>),
    Tables(Builder<P, Estimate<P>>),
    /// The same problem with another heuristic of its own, which in-place moves can update.
    Variant(Builder<P, P>),
}

pub(super) struct Heuristics<P: Problem> {
    pub names: Vec<&'static str>,
    all: Vec<Heuristic<P>>,
    /// The one that was asked for by name, if any.
    pub chosen: Option<usize>,
    /// Those that are known to overestimate, and so prove nothing.
    pub overestimating: Vec<&'static str>,
}

impl<P: Problem> Heuristics<P> {
    pub fn new() -> Self {
        let all = vec![Heuristic::Own, Heuristic::Function(Arc::new(|_, _| 0))];
        Self { names: vec!["default", "zero"], all, chosen: None, overestimating: Vec::new() }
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

    pub fn in_use(&self) -> usize {
        self.chosen.unwrap_or(OWN)
    }

    pub fn is_trusted(&self, number: usize, problem: &P) -> bool {
        let is_known_too_high = number == OWN && problem.overestimates();
        !is_known_too_high && !self.overestimating.contains(&self.names[number])
    }

    /// Builds whatever tables a heuristic needs.
    pub fn prepare<'a>(
        &self,
        number: usize,
        problem: &'a P,
        budget: &Budget,
    ) -> Result<Prepared<'a, P>, Halt> {
        let mut prepared =
            Prepared { own: problem, variant: None, estimate: None, keeps_own: false };
        match &self.all[number] {
            Heuristic::Own => {}
            Heuristic::Function(estimate) => prepared.estimate = Some(estimate.clone()),
            Heuristic::Tables(build) => prepared.estimate = Some(build(problem, budget)?),
            Heuristic::Variant(build) => prepared.variant = Some(build(problem, budget)?),
        }
        Ok(prepared)
    }

    /// [`Heuristics::prepare`], with the time counted as the run's set-up.
    pub fn prepare_for<'a>(
        &self,
        number: usize,
        problem: &'a P,
        run: &mut Run<'_, P::State>,
    ) -> Result<Prepared<'a, P>, Halt> {
        let started = (number != OWN).then(Instant::now);
        let prepared = self.prepare(number, problem, run.budget());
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
    pub estimate: Option<Estimate<P>>,
    /// Whether the problem's own heuristic still counts where it is the greater.
    pub keeps_own: bool,
}

impl<P: Problem> Prepared<'_, P> {
    pub fn problem(&self) -> &P {
        self.variant.as_ref().unwrap_or(self.own)
    }

    pub fn heuristic(&self, state: &P::State) -> Cost {
        let problem = self.problem();
        match &self.estimate {
            None => problem.heuristic(state),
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
