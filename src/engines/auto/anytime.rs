//! The plan under a timeout, which must not end empty-handed.

use std::ops::ControlFlow;
use std::time::Duration;

use super::attempt::Attempt;
use super::facts::Facts;
use super::plan::{Flow, Try};
use crate::engines::{About, Algorithm, Guarantee, Way};
use crate::problem::Cost;

/// When the first try at a proof ends, and the search for any solution, as shares of the timeout.
const PROOF_ENDS: f64 = 0.1;
const GREEDY_ENDS: f64 = 0.6;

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

impl Facts<'_> {
    /// The whole plan for solving.
    pub fn solve(&self, attempt: Try<'_>) -> Flow {
        let Some(timeout) = self.limits.timeout.filter(|_| self.seeks_optimum() && !self.is_blind)
        else {
            return self.prove(attempt);
        };
        let share = |share: f64| timeout.mul_f64(share);
        self.prove_by(share(PROOF_ENDS), attempt)?;

        let heuristic = self.hints.escalation.map(|both| both.cheap);
        let cheaply = |algorithm: Algorithm, reason: &'static str| Attempt {
            heuristic,
            ..Attempt::new(About::of(algorithm, Way::Fast), reason)
        };
        let greedy =
            cheaply(Algorithm::Greedy, "a proof is taking long, and any solution beats none");
        let deadline = Some(share(GREEDY_ENDS));
        let mut standing = attempt(Attempt { deadline, is_provisional: true, ..greedy })?;

        let beam =
            cheaply(Algorithm::Beam, "a proof is out of reach, and it finds ever better solutions");
        let mut before = None;
        for trial in TRIALS {
            let Some(best) = standing.best else { break };
            before = Some(best);
            let deadline = Some(standing.elapsed.saturating_add(share(trial)).min(timeout));
            standing = attempt(Attempt { deadline, ..beam })?;
        }
        match standing.best {
            Some(cost)
                if Some(cost) == before || standing.bound as f64 >= WIDE_GAP * cost as f64 =>
            {
                self.prove(attempt)
            }
            _ => attempt(beam),
        }
    }

    /// False if the model prefers an engine that does not promise the least cost.
    fn seeks_optimum(&self) -> bool {
        self.preferred.is_none_or(|about| match about.guarantee {
            Guarantee::FewestMoves => self.has_equal_costs,
            promise => promise == Guarantee::LeastCost,
        })
    }

    /// The plan for finding the optimum, cut short at `deadline`.
    fn prove_by(&self, deadline: Duration, attempt: Try<'_>) -> Flow {
        let mut flow = ControlFlow::Continue(Standing::default());
        let _ = self.prove(&mut |next| {
            flow = attempt(Attempt { deadline: Some(deadline), ..next });
            flow
        });
        flow
    }
}
