//! A model's heuristic, made ready for use.

use super::{Estimate, Heuristic, Model};
use crate::problem::{Cost, Problem};
use crate::run::{Budget, Halt};

/// The problem to search and the heuristic to search it with, once any tables are built.
pub(super) struct Prepared<'a, P: Problem> {
    own: &'a P,
    variant: Option<P>,
    estimate: Option<Estimate<P>>,
    /// Whether the problem's own heuristic still counts where it is the greater.
    pub(super) keeps_own: bool,
}

impl<P: Problem> Model<P> {
    pub(super) fn prepare(
        &self,
        heuristic: usize,
        budget: &Budget,
    ) -> Result<Prepared<'_, P>, Halt> {
        let mut prepared: Prepared<'_, P> = Prepared::as_it_is(&self.problem);
        match &self.heuristics[heuristic].1 {
            Heuristic::Own => {}
            Heuristic::Function(estimate) => prepared.estimate = Some(estimate.clone()),
            Heuristic::Tables(build) => prepared.estimate = Some(build(&self.problem, budget)?),
            Heuristic::Variant(build) => prepared.variant = Some(build(&self.problem, budget)?),
        }
        Ok(prepared)
    }
}

impl<'a, P: Problem> Prepared<'a, P> {
    pub(super) fn as_it_is(own: &'a P) -> Self {
        Self { own, variant: None, estimate: None, keeps_own: false }
    }

    pub(super) fn prune(&mut self, prune: fn(&P) -> P) {
        self.variant = Some(prune(self.problem()));
    }

    pub(super) fn problem(&self) -> &P {
        self.variant.as_ref().unwrap_or(self.own)
    }

    /// Whether [`Prepared::heuristic`] is other than the problem's own.
    pub(super) fn is_swapped(&self) -> bool {
        self.estimate.is_some()
    }

    pub(super) fn heuristic(&self, state: &P::State) -> Cost {
        let problem: &P = self.problem();
        match &self.estimate {
            None => problem.heuristic(state),
            Some(estimate) if self.keeps_own => {
                estimate(problem, state).max(problem.heuristic(state))
            }
            Some(estimate) => estimate(problem, state),
        }
    }
}
