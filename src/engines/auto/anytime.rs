//! The plan under a timeout, which must not end empty-handed.

use std::ops::ControlFlow;
use std::time::Duration;

use super::attempt::Attempt;
use super::plan::{Facts, Try};

/// When each part of the plan ends, as a share of the timeout.
const PROOF_ENDS: f64 = 0.4;
const GREEDY_ENDS: f64 = 0.7;

impl Facts<'_> {
    /// The whole plan for solving.
    pub fn solve(&self, attempt: Try<'_>) -> ControlFlow<()> {
        let Some(timeout) = self.timeout.filter(|_| (self.seeks_optimum)() && !(self.is_blind)())
        else {
            return self.prove(attempt);
        };
        self.prove_by(timeout.mul_f64(PROOF_ENDS), attempt)?;
        let heuristic: Option<&'static str> = self.escalation.map(|both| both.cheap);
        let greedy = Attempt::new("greedy", "a proof is taking long, and any solution beats none");
        let deadline: Option<Duration> = Some(timeout.mul_f64(GREEDY_ENDS));
        attempt(Attempt { heuristic, deadline, is_scout: true, ..greedy })?;
        let beam =
            Attempt::new("beam", "a proof is taking long, and it keeps finding better solutions");
        attempt(Attempt { heuristic, ..beam })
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
