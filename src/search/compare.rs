//! Noticing when engines contradict each other.

use super::{Outcome, Report};
use crate::engines::Guarantee;

/// Describes the first contradiction among reports on one problem, if there is any: one engine
/// beats what another guarantees, or solves what another calls unsolvable.
pub fn disagreement<S, M>(reports: &[Report<S, M>]) -> Option<String> {
    let mut pairs = reports.iter().flat_map(|a| reports.iter().map(move |b| (a, b)));
    pairs.find_map(|(claimant, rival)| {
        let (a, b, better) = (claimant.engine, rival.engine, rival.solution()?);
        match (&claimant.outcome, claimant.guarantee) {
            (Outcome::Unsolvable, _) => Some(format!("{a} calls it unsolvable, but {b} solved it")),
            (Outcome::Solved(own), Guarantee::LeastCost) if better.cost < own.cost => {
                Some(format!("{a} promises the least cost, but {b} found a cheaper path"))
            }
            (Outcome::Solved(own), Guarantee::FewestMoves)
                if better.moves.len() < own.moves.len() =>
            {
                Some(format!("{a} promises the fewest moves, but {b} needed fewer"))
            }
            _ => None,
        }
    })
}
