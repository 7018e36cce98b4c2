//! Noticing when engines contradict each other.

use super::{Outcome, Report};
use crate::engines::Guarantee;

/// Describes the first contradiction among reports on one problem, if there is any: one engine
/// beats what another guarantees, or solves what another calls unsolvable.
pub fn disagreement<'a, S: 'a, M: 'a>(
    reports: impl IntoIterator<Item = &'a Report<S, M>, IntoIter: Clone>,
) -> Option<String> {
    let reports = reports.into_iter();
    let has_two_heuristics = |one: &Report<S, M>| {
        reports.clone().any(|other| other.engine == one.engine && other.heuristic != one.heuristic)
    };
    let mut pairs = reports.clone().flat_map(|a| reports.clone().map(move |b| (a, b)));
    pairs.find_map(|(claimant, rival)| {
        let better = rival.best_solution()?;
        let [a, b] = [claimant, rival].map(|report| match report.heuristic {
            Some(name) if has_two_heuristics(report) => format!("{} ({name})", report.engine),
            _ => report.engine.to_owned(),
        });
        let beats = |cost| claimant.rank(better.cost) < claimant.rank(cost);
        match (&claimant.outcome, claimant.guarantee) {
            (Outcome::Unsolvable, _) => Some(format!("{a} calls it unsolvable, but {b} solved it")),
            (Outcome::Solved(own), Guarantee::LeastCost) if beats(own.cost) => {
                Some(format!("{a} promises the least cost, but {b} found a cheaper path"))
            }
            (Outcome::Solved(own), Guarantee::FewestMoves)
                if better.moves.len() < own.moves.len() =>
            {
                Some(format!("{a} promises the fewest moves, but {b} needed fewer"))
            }
            _ if claimant.bound.is_some_and(beats) => {
                Some(format!("{a} proved a bound, but {b} found a path that beats it"))
            }
            _ => None,
        }
    })
}
