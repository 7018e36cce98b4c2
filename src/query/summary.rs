//! What an answer amounts to: an exit status, and whether it agrees with the file.

use super::answer::{Ending, Records};
use super::explore::Exploration;
use super::search::Search;
use crate::input::Stated;
use crate::{Error, Guarantee, Stop, Verdict};

/// How a run ends, as an exit status. A batch ends with the highest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Status {
    #[default]
    Success = 0,
    Unsolvable = 1,
    BadInput = 2,
    Stopped = 3,
    Wrong = 4,
}

impl Status {
    pub fn of(error: &Error) -> Self {
        match error {
            Error::Broken { .. } | Error::Refused(_) => Self::Wrong,
            _ => Self::BadInput,
        }
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Summary {
    pub status: Status,
    /// Why nothing settled the question, if nothing did.
    pub stop: Option<Stop>,
    /// How the engines failed, or contradict each other or the file.
    pub errors: Vec<String>,
    /// How the worst result compares with what the file states, if both are known.
    pub agreement: Option<Agreement>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Agreement {
    Agrees,
    /// From an engine that does not promise the least cost.
    Dearer,
    Differs,
}

impl Summary {
    pub(super) fn of(records: &Records<'_>, stated: Stated) -> Self {
        match records {
            Records::Searches { searches, failed, contradiction } => {
                let best = Self::from(Search::best(searches).ending);
                let mut summary =
                    searches.iter().fold(best, |all, one| all.compare_cost(one, stated));
                if let Some(text) = contradiction {
                    summary
                        .contradict(format!("the engines disagree: {text}; --check may show why"));
                }
                for (engine, error) in failed {
                    match Status::of(error) {
                        Status::Wrong => summary.contradict(error.to_string()),
                        _ => summary.errors.push(format!("{engine}: {error}")),
                    }
                }
                summary
            }
            Records::Ranking(ranks) => {
                Self::from(ranks[ranks.len() - 1].ending).compare_cost(&ranks[0], stated)
            }
            Records::Explorations(all) => Self::of_explorations(all, stated),
            Records::Check(check) => match check.verdict {
                Verdict::Passed => Self::default(),
                Verdict::Failed => Self { status: Status::Wrong, ..Self::default() },
                Verdict::Stopped(stop) => Ending::Stopped(stop).into(),
            },
            Records::Hardest(hardest) => hardest.ending.into(),
            Records::Judged(judged) => judged.summary(),
            Records::Distances(distances) => distances.totals.get().ending.into(),
        }
    }

    fn contradict(&mut self, message: String) {
        self.status = Status::Wrong;
        self.errors.push(message);
    }

    fn of_explorations(all: &[Exploration], stated: Stated) -> Self {
        let mut complete = all.iter().filter(|one| one.ending == Ending::Complete);
        let Some(first) = complete.next() else { return all[all.len() - 1].ending.into() };
        let mut summary = Self::default();
        if let Some(other) = complete.find(|other| other.depths != first.depths) {
            let (a, b) = (first.algo, other.algo);
            summary.contradict(format!("the engines disagree: {a} and {b} count different states"));
        }
        match (first.states, stated.states) {
            (_, None) => {}
            (found, Some(said)) if found == said => summary.agreement = Some(Agreement::Agrees),
            (found, Some(said)) => {
                summary.agreement = Some(Agreement::Differs);
                summary
                    .contradict(format!("{found} states are reachable, but the file says {said}"));
            }
        }
        summary
    }

    /// Adds how a search's result compares with the optimum that the file states.
    fn compare_cost(mut self, search: &Search, stated: Stated) -> Self {
        let is_settled = matches!(search.ending, Ending::Solved | Ending::Unsolvable);
        let Some(stated) = stated.optimum.filter(|_| is_settled) else { return self };
        let found = search.cost.map_or(f64::INFINITY, f64::from);
        // Files round their lengths to six digits.
        let is_equal = found == stated
            || (stated.is_finite() && (found - stated).abs() <= (stated * 1e-5).max(0.01));
        let is_worse = found.is_finite() && (found > stated) != search.is_profit;
        let agreement = if is_equal {
            Agreement::Agrees
        } else if is_worse && search.guarantee != Guarantee::LeastCost {
            Agreement::Dearer
        } else {
            let said = if stated.is_finite() { stated.to_string() } else { "unsolvable".into() };
            let (engine, result) = (&search.name, search.result());
            self.contradict(format!("{engine} gives {result}, but the file says {said}"));
            Agreement::Differs
        };
        Self { agreement: self.agreement.max(Some(agreement)), ..self }
    }
}

impl From<Ending> for Summary {
    fn from(ending: Ending) -> Self {
        let (status, stop) = match ending {
            Ending::Solved | Ending::Complete => (Status::Success, None),
            Ending::Unsolvable => (Status::Unsolvable, None),
            Ending::Stopped(stop) => (Status::Stopped, Some(stop)),
        };
        Self { status, stop, ..Self::default() }
    }
}
