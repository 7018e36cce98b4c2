//! The plan under a timeout, which must not end empty-handed.

use std::cell::Cell;
use std::ops::ControlFlow;
use std::time::Duration;

use super::attempt::Attempt;
use super::facts::Facts;
use super::plan::{Flow, Try};
use crate::engines::{About, Algorithm, Guarantee, Way};
use crate::problem::Cost;

/// The share of the timeout after which the proof is paused.
const PROOF_SHARE: f64 = 0.5;

/// The share after which a greedy search that has found nothing leaves the rest to beam search.
const GREEDY_ENDS: f64 = 0.85;

/// The shares of two beam searches, which tell whether more time still buys a better solution.
const TRIALS: [f64; 2] = [0.02, 0.08];

/// A proof is out of reach if the bound is less than this share of the best cost.
const WIDE_GAP: f64 = 0.8;

/// Where a search stands after its attempts so far.
#[derive(Clone, Copy, Default)]
pub(crate) struct Standing {
    pub best: Option<Cost>,
    pub bound: Cost,
    pub elapsed: Duration,
}

impl Standing {
    /// Whether the bound has come near enough to the best solution for a proof to be in reach.
    pub(super) fn is_closing(self) -> bool {
        self.best.is_some_and(|best| self.bound as f64 >= WIDE_GAP * best as f64)
    }
}

/// What gets the rest of the time, once there has been a look for any solution.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Rest {
    Proof,
    Beam,
    /// The look has settled the search.
    Nothing,
}

impl Facts<'_> {
    /// The whole plan for solving. Whoever pauses the proof calls [`Facts::look_for_any`] meanwhile,
    /// and puts its result in `rest`.
    pub fn solve(&self, rest: &Cell<Option<Rest>>, attempt: Try<'_>) -> Flow {
        let Some(timeout) = self.limits.timeout.filter(|_| self.seeks_optimum() && !self.is_blind)
        else {
            return self.prove(attempt);
        };
        let pause = Some(timeout.mul_f64(PROOF_SHARE));
        let mut flow = ControlFlow::Continue(Standing::default());
        let _ = self.prove(&mut |next| {
            flow = match rest.get() {
                None => attempt(Attempt { pause, ..next }),
                Some(Rest::Proof) => attempt(next),
                Some(_) => return ControlFlow::Break(()),
            };
            flow
        });
        flow?;
        // Building tables and searching on threads cannot be paused, and so are ended. Finished
        // tables are kept.
        match rest.get().map_or_else(|| self.look_for_any(attempt), |_| Rest::Beam) {
            Rest::Proof => self.prove(attempt),
            Rest::Beam => attempt(self.beam()),
            Rest::Nothing => ControlFlow::Break(()),
        }
    }

    /// Finds some solution, improves it a little, and decides what to do next.
    pub(super) fn look_for_any(&self, attempt: Try<'_>) -> Rest {
        let timeout = self.limits.timeout.unwrap_or_default();
        let greedy =
            self.cheaply(Algorithm::Greedy, "a proof is taking long, and any solution beats none");
        let mut look = || {
            let deadline = Some(timeout.mul_f64(GREEDY_ENDS));
            let mut standing = attempt(Attempt { is_provisional: true, deadline, ..greedy })?;
            let mut before = None;
            for trial in TRIALS {
                let Some(best) = standing.best else { break };
                before = Some(best);
                let deadline = Some(standing.elapsed.saturating_add(timeout.mul_f64(trial)));
                standing = attempt(Attempt { deadline, ..self.beam() })?;
            }
            let is_near = |cost| Some(cost) == before || standing.is_closing();
            ControlFlow::<(), _>::Continue(if standing.best.is_some_and(is_near) {
                Rest::Proof
            } else {
                Rest::Beam
            })
        };
        look().continue_value().unwrap_or(Rest::Nothing)
    }

    fn beam(&self) -> Attempt {
        self.cheaply(Algorithm::Beam, "a proof is out of reach, and it finds ever better solutions")
    }

    /// An attempt that waits for no tables.
    fn cheaply(&self, algorithm: Algorithm, reason: &'static str) -> Attempt {
        let heuristic = self.hints.escalation.map(|both| both.cheap);
        Attempt { heuristic, ..Attempt::new(About::of(algorithm, Way::Fast), reason) }
    }

    /// False if the model prefers an engine that does not promise the least cost.
    fn seeks_optimum(&self) -> bool {
        self.preferred.is_none_or(|about| match about.guarantee {
            Guarantee::FewestMoves => self.has_equal_costs,
            promise => promise == Guarantee::LeastCost,
        })
    }
}
