//! The plan under a timeout, which must not end empty-handed.

use std::ops::ControlFlow;
use std::time::Duration;

use super::attempt::Attempt;
use super::plan::{Facts, Try};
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
    pub fn solve(&self, attempt: Try<'_>) -> ControlFlow<()> {
        let Some(timeout) = self.timeout.filter(|_| (self.seeks_optimum)() && !(self.is_blind)())
        else {
            return self.prove(attempt);
        };
        let share = |share: f64| timeout.mul_f64(share);
        self.prove_by(share(PROOF_ENDS), attempt)?;

        let heuristic: Option<&'static str> = self.escalation.map(|both| both.cheap);
        let greedy = Attempt::new("greedy", "a proof is taking long, and any solution beats none");
        attempt(Attempt {
            heuristic,
            deadline: Some(share(GREEDY_ENDS)),
            is_scout: true,
            ..greedy
        })?;

        let beam =
            Attempt::new("beam", "a proof is out of reach, and it finds ever better solutions");
        let beam = Attempt { heuristic, ..beam };
        let mut before: Option<Cost> = None;
        for trial in TRIALS {
            let Standing { best: best @ Some(_), elapsed, .. } = self.standing.get() else { break };
            before = best;
            attempt(Attempt {
                deadline: Some(elapsed.saturating_add(share(trial)).min(timeout)),
                ..beam
            })?;
        }
        let Standing { best, bound, .. } = self.standing.get();
        match best {
            Some(cost) if best == before || bound as f64 >= WIDE_GAP * cost as f64 => {
                self.prove(attempt)
            }
            _ => attempt(beam),
        }
    }

    /// The plan for finding the optimum, cut short at `deadline`.
    fn prove_by(&self, deadline: Duration, attempt: Try<'_>) -> ControlFlow<()> {
        let mut flow: ControlFlow<()> = ControlFlow::Continue(());
        let _ = self.prove(&mut |next: Attempt| {
            flow = attempt(Attempt { deadline: Some(deadline), ..next });
            flow
        });
        flow
    }
}
