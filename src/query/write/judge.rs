//! The bare answer that a judge wants.

use crate::Stop;
use crate::query::answer::{Ending, Records};
use crate::query::search::Search;
use crate::query::{Answer, Status, Summary};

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
            Some(ranks.iter().map(of_search).collect::<Option<Vec<_>>>()?.join("\n"))
        }
        Records::Explorations(all) => {
            Some(all.iter().find(|one| one.ending == Ending::Complete)?.states.to_string())
        }
        Records::Check(check) => Some(check.status.into()),
        // Under a cap, the states to count are those within it.
        Records::Distances(distances) => {
            matches!(distances.ending, Ending::Complete | Ending::Stopped(Stop::MaxCost))
                .then(|| distances.states.to_string())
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
