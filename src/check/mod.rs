//! Testing a model and its heuristic on every reachable state.

mod alike;
pub(crate) mod dominance;
mod hubs;
pub(crate) mod laws;
mod report;
pub(crate) mod steps;
pub(crate) mod stored;
mod subject;
mod survey;

pub use report::{CheckReport, Finding, Law, Verdict};
pub(crate) use subject::Subject;

use self::subject::Numbering;
use self::survey::{Claims, survey};
use crate::problem::Problem;
use crate::run::{Budget, Limits};

/// Where a check stops if it is given no other end.
pub(crate) const DEFAULT_STATES: u64 = 5_000_000;

/// Tests `problem` and its heuristic, on up to five million states.
///
/// [`Model::check`](crate::Model::check) also tests capabilities, and takes limits.
///
/// ```
/// # #[cfg(feature = "puzzles")] {
/// let robot = statesearch::puzzles::robot::Robot::parse("000\n000\n100")?;
/// let report = statesearch::check(&robot);
/// assert!(report.passed(), "{report}");
/// # }
/// # Ok::<(), statesearch::input::InputError>(())
/// ```
pub fn check<P: Problem>(problem: &P) -> CheckReport {
    let subject = Subject {
        problem,
        heuristic: &|state| problem.heuristic(state),
        dominance: None,
        pruned: None,
        describe: &|state| format!("{state:?}"),
    };
    subject.check(
        laws::begin(&laws::basic(problem), problem),
        &Limits::new().max_expanded(DEFAULT_STATES).start(),
    )
}

impl<P: Problem> Subject<'_, P> {
    pub fn check<'a>(
        &'a self,
        tests: Vec<(Law, laws::Test<'a, P::State>)>,
        budget: &Budget,
    ) -> CheckReport {
        let mut claims = Claims {
            laws: Vec::new(),
            cost_unit: self.problem.cost_unit(),
            is_profit: self.problem.objective().is_profit(),
            has_dominance: self.dominance.is_some(),
            is_pruned: self.pruned.is_some(),
        };
        for &(law, _) in &tests {
            claims.laws.push(law);
        }
        survey(&mut Numbering::new(self, tests), claims, budget)
    }
}

impl Law {
    /// With either of these faults the states cannot be told apart or counted, and may never end.
    fn spoils(self) -> bool {
        matches!(self, Self::Hash | Self::Repeatable)
    }
}
