//! Telling `auto` what a model offers.

use std::cell::Cell;
use std::ops::ControlFlow;

use super::Model;
use super::engines::AUTO;
use super::heuristics::SIMPLIFIED;
use crate::capability::Goals;
use crate::engines::{About, Attempt, Facts, Hints, Probe, Standing, Tables};
use crate::problem::Problem;
use crate::run::{Budget, Limits, Stop};
use crate::search::Error;

impl<P: Problem> Model<P> {
    /// What `auto` would try under these limits, in order. [`Attempt`] has an example.
    ///
    /// [`Model::prefer`] and [`Model::escalate`] change it.
    pub fn plan(&self, limits: &Limits) -> Result<Vec<Attempt>, Error> {
        self.offers(AUTO, false)?;
        let mut plan = Vec::new();
        let _ = self.facts(limits).solve(&Cell::new(None), &mut |attempt| {
            plan.push(attempt);
            ControlFlow::Continue(Standing::default())
        });
        Ok(plan)
    }

    pub(super) fn facts<'a>(&'a self, limits: &'a Limits) -> Facts<'a> {
        // A heuristic that is chosen by name is taken to say something, and is never replaced.
        let is_chosen = self.heuristics.chosen.is_some();
        let escalation = self.hints.escalation.filter(|_| !is_chosen);
        let heuristic =
            |state: &P::State| if is_chosen { 1 } else { self.problem.heuristic(state) };
        Facts {
            hints: Hints {
                escalation,
                is_packed: self.declared.packing.is_some(),
                simplified: (!is_chosen && !self.heuristics.simplifications.is_empty())
                    .then_some(SIMPLIFIED),
                ..self.hints
            },
            preferred: self.preferred.and_then(|name| self.able(name)),
            ..Facts::new(&self.problem, &heuristic, limits, self)
        }
    }
}

impl<P: Problem> Probe for Model<P> {
    fn able(&self, name: &str) -> Option<About> {
        let offer = self.engines.named(name)?;
        offer.lack(&self.problem).is_none().then_some(offer.about)
    }

    fn first_layers(&self, engine: About, expansions: u64) -> Vec<u64> {
        let seen = self.explore(engine.name, &Limits::new().max_expanded(expansions));
        seen.map(|seen| seen.depths).unwrap_or_default()
    }

    fn has_goals_within(&self, most: usize) -> bool {
        self.declared.goals.is_some() && self.equipped().goals().into_iter().nth(most).is_none()
    }

    fn build_tables(&self, expansions: u64, budget: &Budget) -> Result<bool, Stop> {
        Ok(self.heuristics.build_tables(&self.equipped(), expansions, budget)?.is_some())
    }

    fn tables(&self) -> Option<Tables> {
        let describe = self.describe_tables.filter(|_| self.heuristics.chosen.is_none())?;
        Some(describe(&self.problem))
    }
}
