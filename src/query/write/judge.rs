//! The bare answer that a judge wants.

use crate::Stop;
use crate::query::answer::{Ending, Records};
use crate::query::search::Search;
use crate::query::{Answer, Status, Summary};

/// Stands for the ranks that a limit left unknown, and for a missing answer in a batch.
pub(crate) const UNKNOWN: &str = "?";

/// The answer, if it is known. `unsolvable` is the judge's word for no solution.
pub(crate) fn answer(answer: &Answer<'_>, unsolvable: &str) -> Option<String> {
    let of_search = |search: &Search| match (search.ending, &search.all_best) {
        (Ending::Solved, Some(all_best)) => all_best.solutions.clone(),
        (Ending::Unsolvable | Ending::Stopped(Stop::MaxCost), _) => Some(unsolvable.into()),
        _ => search.cost.map(|cost| cost.to_string()),
    };
    match &answer.records {
        Records::Searches { searches, .. } => of_search(Search::best(searches)),
        Records::Ranking(ranks) => {
            let lines = ranks.iter().map(|rank| of_search(rank).unwrap_or(UNKNOWN.into()));
            of_search(&ranks[0]).map(|_| Vec::from_iter(lines).join("\n"))
        }
        Records::Explorations(all) => {
            Some(all.iter().find(|one| one.ending == Ending::Complete)?.states.to_string())
        }
        Records::Check(check) => Some(check.status.into()),
        Records::Hardest(hardest) if hardest.ending == Ending::Unsolvable => {
            Some(unsolvable.into())
        }
        Records::Hardest(hardest) => hardest.cost.map(|cost| cost.to_string()),
        Records::Judged(judged) => Some(judged.status.to_string()),
        // Under a cap, the states to count are those within it.
        Records::Distances(distances) => {
            let totals = distances.totals.get();
            matches!(totals.ending, Ending::Complete | Ending::Stopped(Stop::MaxCost))
                .then(|| totals.states.to_string())
        }
    }
}

/// To a judge, "no solution", or none within a cap, is an answer like any other.
pub(crate) fn status(summary: &Summary) -> Status {
    match (summary.status, summary.stop) {
        (Status::Unsolvable, _) | (Status::Stopped, Some(Stop::MaxCost)) => Status::Success,
        (status, _) => status,
    }
}
