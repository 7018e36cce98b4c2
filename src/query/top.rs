//! What are the k cheapest solutions?

use std::rc::Rc;

use super::moves::{Style, named};
use super::search::Search;
use crate::questions::{ABOUT, Ranking};
use crate::{Error, Limits, Model, Outcome, Problem, Report, Stop};

pub(super) fn ask<P: Problem>(
    model: &Model<P>,
    limits: &Limits,
    k: usize,
) -> Result<Vec<Search>, Error> {
    let Ranking { solutions, stopped, guarantee, heuristic, stats } = model.top(k, limits)?;
    let solutions = solutions.iter().map(|solution| named(model, solution)).collect();
    let ranking = Ranking { solutions, stopped, guarantee, heuristic, stats };
    Ok(ranked(ranking, model.problem().objective().is_profit(), Style::of(model)))
}

/// A record for each solution. A last one has none if there are none, or a limit cut them short.
fn ranked(ranking: Ranking<(), Rc<str>>, is_profit: bool, style: Style) -> Vec<Search> {
    let Ranking { solutions, stopped, guarantee, heuristic, stats } = ranking;
    let last = match stopped {
        // The cap only says which solutions count, so finding fewer within it is no failure.
        None | Some(Stop::MaxCost) if !solutions.is_empty() => None,
        None => Some(Outcome::Unsolvable),
        Some(stop) => Some(Outcome::Stopped(stop)),
    };
    let record = |(rank, outcome)| {
        let report =
            Report { guarantee, heuristic, is_profit, ..Report::new(ABOUT, outcome, stats) };
        Search { rank: report.solution().map(|_| rank), ..Search::new(report, style) }
    };
    let outcomes = solutions.into_iter().map(Outcome::Solved).chain(last);
    (1..).zip(outcomes).map(record).collect()
}
